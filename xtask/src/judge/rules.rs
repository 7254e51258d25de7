//! What a judge is given: the problem's rules, and one case.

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
    /// `None` under `compare = "none"`.
    pub comparison: Option<Comparison>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub validator: Option<Validator>,
    /// One list for each of the validator's programs, or one for all.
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

    /// Whether only crashes and limits are judged.
    pub fn take_any_output(&self) -> bool {
        self.comparison.is_none() && self.checker.is_none() && self.interactor.is_none()
    }

    /// An interactive solution has none, since it talks on stdin and stdout.
    pub fn files(&self) -> SolutionFiles {
        match self.interactor {
            Some(_) => SolutionFiles::default(),
            None => {
                SolutionFiles { input: self.input_file.clone(), output: self.output_file.clone() }
            }
        }
    }
}

/// Absolute paths, since programs run in a folder of their own.
#[derive(Clone, Debug)]
pub struct Case {
    pub input: PathBuf,
    pub answer: Answer,
}

/// What an output is held to.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    File(PathBuf),
    /// A stored case lacks its answer. Unless the problem is interactive, that is JE.
    Missing,
    /// The checker or the interactor decides alone.
    LeftToChecker,
    /// The output is not looked at: only a crash or a broken limit fails.
    Unknown,
}

impl Answer {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}
