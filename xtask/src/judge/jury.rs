//! Calling a checker or an interactor, and reading its ruling, in testlib's or ICPC's protocol.

use super::excerpt::Excerpt;
use super::score::{FullScore, Score};
use super::thread_crash::crash_report;
use super::verdict::{Failure, Verdict, abnormal_end};
use anyhow::Result;
use gridwalk_exec::{Exit, Limits, Program, Run, Running, Scratch, ScratchFile, Stream};
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path};

/// The scratch folder in which a jury's program runs, and leaves its feedback.
pub const FOLDER: &str = "feedback";
/// testlib puts a score before its message, which it cuts at 32,000 bytes.
const LONGEST_MESSAGE: u64 = 128 << 10;

/// What Python's `input()` raises at the end of stdin. Other errors of an empty text could be about any file.
const END_OF_STDIN: &str = "EOFError: EOF when reading a line";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
    /// testlib's as Hydro reads it: with its own scale of points, and no use for an interactor's log.
    Hydro,
}

impl Protocol {
    fn accepts(self, status: i32) -> bool {
        matches!((self, status), (Self::Testlib | Self::Hydro, 0) | (Self::Icpc, 42))
    }

    fn rejects(self, status: i32) -> bool {
        matches!((self, status), (Self::Testlib | Self::Hydro, 1 | 2 | 4 | 8) | (Self::Icpc, 43))
    }
}

/// The case, and the file that holds a checker's output to check or takes an interactor's log.
pub struct CheckerFiles<'a> {
    pub input: &'a Path,
    pub answer: &'a Path,
    pub output: &'a Path,
}

/// A checker or an interactor.
pub struct JuryProgram<'a> {
    pub role: &'static str,
    pub program: &'a Program,
    /// These follow the three paths that the protocol gives.
    pub arguments: &'a [String],
    pub protocol: Protocol,
    pub full_score: Option<f64>,
    pub limits: Limits,
    pub scratch: &'a Scratch,
    pub stderr: &'a ScratchFile,
}

impl JuryProgram<'_> {
    pub fn start(&self, files: &CheckerFiles, stdin: Stream, stdout: Stream) -> Result<Running> {
        let streams = [stdin, stdout, self.stderr.emptied()?];
        self.command(files).start(self.limits, &self.scratch.folder(FOLDER)?, streams)
    }

    /// The program, with the arguments that its protocol gives it.
    pub fn command(&self, files: &CheckerFiles) -> Program {
        let arguments: [OsString; 3] = match self.protocol {
            Protocol::Testlib | Protocol::Hydro => {
                [files.input, files.output, files.answer].map(Into::into)
            }
            Protocol::Icpc => {
                let mut feedback = OsString::from(self.scratch.path().join(FOLDER));
                feedback.push(MAIN_SEPARATOR_STR);
                [files.input.into(), files.answer.into(), feedback]
            }
        };
        self.program.with_arguments(arguments).with_arguments(self.arguments)
    }

    /// `None` if it accepted.
    pub fn ruling(&self, run: &Run) -> Result<Option<Failure>> {
        let status = if let Exit::Status(status) = run.exit { status } else { -1 };
        let stderr = Excerpt::of_stderr(self.stderr)?.to_string();
        let said = self.feedback("judgemessage.txt")?.unwrap_or_else(|| stderr.clone());
        let said =
            if said.trim().is_empty() { String::new() } else { format!(": {}", said.trim()) };
        if let Some(failure) = abnormal_end(run, &self.limits, &crash_report(run, self.stderr)?) {
            return Ok(Some(Failure::of_helper(self.role, failure.message + &said)));
        }
        let wrong = |what: &str| {
            Some(Failure::new(Verdict::WrongAnswer, format!("the {} {what}{said}", self.role)))
        };
        let broken = |what: &str| Some(Failure::of_helper(self.role, format!("{what}{said}")));
        Ok(match self.score(status)? {
            Some(Score::Full) => None,
            Some(Score::Partial(score)) => wrong(&format!("gave it a partial score of {score}")),
            Some(Score::OutOfUnknown(score)) => broken(&format!(
                "gave a score of {score}, out of an unknown number; set `full-score`"
            )),
            Some(Score::AboveFull(score, full)) => {
                broken(&format!("gave a score of {score}, though `full-score` is {full}"))
            }
            Some(Score::Invalid(text)) => broken(&format!("gave the invalid score \"{text}\"")),
            None if self.protocol.accepts(status) => None,
            None if self.protocol.rejects(status) && !has_thrown(&stderr) => wrong("rejected it"),
            None => broken(&format!("failed with status {status}")),
        })
    }

    /// As [`Self::ruling`], for an interactor whose input was closed because the solution had ended.
    pub fn ruling_after_solution(&self, run: &Run) -> Result<Option<Failure>> {
        let mut ruling = self.ruling(run)?;
        let Some(fault) = ruling.as_mut().filter(|failure| failure.verdict == Verdict::JudgeError)
        else {
            return Ok(ruling);
        };
        if Excerpt::of_stderr(self.stderr)?.to_string().contains(END_OF_STDIN) {
            let message = "ended while the interactor was waiting to hear more from it";
            return Ok(Some(Failure::new(Verdict::WrongAnswer, message)));
        }
        fault
            .hints
            .push("the solution had ended before that, so it may have left too early".into());
        Ok(ruling)
    }

    fn score(&self, status: i32) -> Result<Option<Score>> {
        let full = match self.full_score {
            Some(points) => FullScore::Points(points),
            None if self.protocol == Protocol::Hydro => FullScore::OneOrHundred,
            None => FullScore::Unknown,
        };
        Ok(match self.protocol {
            Protocol::Testlib | Protocol::Hydro => {
                Score::of_testlib(status, &self.stderr.tail(LONGEST_MESSAGE)?, full)
            }
            Protocol::Icpc if !self.protocol.accepts(status) || self.full_score == Some(0.0) => {
                None
            }
            Protocol::Icpc => match self.feedback("score_multiplier.txt")? {
                Some(multiplier) => Some(Score::of_multiplier(&multiplier)),
                None => self.feedback("score.txt")?.map(|text| Score::of_points(&text, full)),
            },
        })
    }

    /// The start of a file that an ICPC validator left in its feedback folder.
    fn feedback(&self, name: &str) -> Result<Option<String>> {
        let path = self.scratch.path().join(FOLDER).join(name);
        let is_there = self.protocol == Protocol::Icpc && path.is_file();
        is_there.then(|| Ok(Excerpt::of_file(&path)?.to_string())).transpose()
    }
}

/// An uncaught exception exits with 1, just as a rejection does.
fn has_thrown(stderr: &str) -> bool {
    let marks = ["Traceback (most recent call last)", "Exception in thread", "SyntaxError: "];
    stderr.lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)))
}
