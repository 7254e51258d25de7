//! What `Judge` is given in order to judge a solution: the problem's rules, and one case.

use super::jury::Protocol;
use super::solution_files::SolutionFiles;
use super::validator::{Validator, ValidatorProtocol};
use gridwalk_exec::{Comparison, Limits, Program};
use std::path::{Path, PathBuf};

/// How a problem is judged.
#[derive(Clone)]
pub struct Rules {
    pub limits: Limits,
    pub helper_limits: Limits,
    /// How an output is compared with its answer. `None` under the setting `compare = "none"`.
    pub comparison: Option<Comparison>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub validator: Option<Validator>,
    /// The validators' command-line arguments: either one list for each validator program, or one list for them
    /// all.
    pub validator_arguments: Vec<Vec<String>>,
    pub validator_protocol: ValidatorProtocol,
    pub protocol: Protocol,
    pub full_score: Option<f64>,
    /// More arguments for the checker and the interactor.
    pub checker_arguments: Vec<String>,
    /// The names of the files that the solution opens in place of stdin and stdout.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// Whether the solution may use `catch_unwind`, so that a panic need not be a crash.
    pub catches_panics: bool,
}

impl Rules {
    pub fn need_an_answer(&self) -> bool {
        self.interactor.is_none() && !self.take_any_output()
    }

    /// Whether every output is accepted, so that only a crash or a broken limit can fail a run.
    pub fn take_any_output(&self) -> bool {
        self.comparison.is_none() && self.checker.is_none() && self.interactor.is_none()
    }

    /// The files that the solution uses in place of stdin and stdout. An interactive solution has no such files,
    /// since it talks to the interactor on stdin and stdout.
    pub fn files(&self) -> SolutionFiles {
        match self.interactor {
            Some(_) => SolutionFiles::default(),
            None => {
                SolutionFiles { input: self.input_file.clone(), output: self.output_file.clone() }
            }
        }
    }
}

/// One test case. Its paths must be absolute, since each program runs in a temporary folder of its own.
#[derive(Clone, Debug)]
pub struct Case {
    pub input: PathBuf,
    pub answer: Answer,
}

/// What a solution's output is compared with.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    File(PathBuf),
    /// A stored case lacks its answer. Unless the problem is interactive, that is JE.
    Missing,
    /// There is no answer file. The checker or the interactor judges the output without one.
    LeftToChecker,
    /// The output is not looked at: only a crash or a broken limit fails.
    Unknown,
}

impl Answer {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}
