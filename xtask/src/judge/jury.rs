//! Running a checker or an interactor, and reading its *ruling*: whether it accepts the solution's output. Both
//! testlib's protocol and the ICPC's are supported.

use super::excerpt::Excerpt;
use super::score::{FullScore, Score};
use super::thread_crash::crash_report;
use super::verdict::{Failure, Verdict, abnormal_end};
use anyhow::Result;
use gridwalk_exec::{Exit, Limits, Program, Run, Running, Scratch, ScratchFile, Stream};
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path};

/// The name of the scratch folder in which a checker, interactor or validator runs, and writes its feedback
/// files.
pub const FOLDER: &str = "feedback";
/// How much of the end of stderr is searched for a score. testlib prints the score before its message, and cuts
/// the message at 32,000 bytes, so the score is within this distance of the end.
const LONGEST_MESSAGE: u64 = 128 << 10;

/// The error that Python's `input()` raises at the end of stdin. Other errors that empty input causes are not
/// looked for, because they could come from reading any file.
const END_OF_STDIN: &str = "EOFError: EOF when reading a line";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
    /// testlib's protocol as the Hydro judge uses it. Scores have Hydro's own scale, and an interactor's log is
    /// not compared with the answer.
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

/// The files that a checker or an interactor is given. For a checker, `output` holds the solution's output. For
/// an interactor, `output` is where it writes its log.
pub struct CheckerFiles<'a> {
    pub input: &'a Path,
    pub answer: &'a Path,
    pub output: &'a Path,
}

/// A checker or an interactor.
pub struct JuryProgram<'a> {
    pub role: &'static str,
    pub program: &'a Program,
    /// Extra command-line arguments. They follow the three paths that the protocol prescribes.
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

    /// Interprets the finished run of this checker or interactor. Returns `None` if it accepted, WA if it
    /// rejected, and JE if it failed itself.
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

    /// Like [`Self::ruling`], for an interactor whose input was closed because the solution had ended. If the
    /// interactor then fails on reaching the end of its input, the solution has ended too early, and gets WA.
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

    /// Returns the start of the file `name` that an ICPC checker or interactor wrote in its feedback folder, if
    /// any.
    fn feedback(&self, name: &str) -> Result<Option<String>> {
        let path = self.scratch.path().join(FOLDER).join(name);
        if self.protocol != Protocol::Icpc || !path.is_file() {
            return Ok(None);
        }
        Ok(Some(Excerpt::of_file(&path)?.to_string()))
    }
}

/// Whether stderr shows an uncaught exception of Python or Java. The exit status cannot show that, because an
/// uncaught exception exits with 1, which is also testlib's status for a wrong answer.
fn has_thrown(stderr: &str) -> bool {
    let marks = ["Traceback (most recent call last)", "Exception in thread", "SyntaxError: "];
    stderr.lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)))
}
