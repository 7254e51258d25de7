//! Calling a checker or an interactor, and reading its ruling, in testlib's or ICPC's protocol.

use super::excerpt;
use super::verdict::{Failure, Verdict, abnormal_end};
use crate::process::{Exit, Limits, Program, Run, Running, Scratch, ScratchFile, Stream};
use anyhow::Result;
use std::ffi::OsString;

use std::path::{MAIN_SEPARATOR_STR, Path};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
}

/// The case, and the file that holds a checker's output to check or takes an interactor's log.
pub struct Papers<'a> {
    pub input: &'a Path,
    pub answer: &'a Path,
    pub output: &'a Path,
}

pub struct Referee<'a> {
    pub role: &'static str,
    pub program: &'a Program,
    pub protocol: Protocol,
    pub limits: Limits,
    pub scratch: &'a Scratch,
    pub stderr: &'a ScratchFile,
}

impl Referee<'_> {
    pub fn start(&self, papers: &Papers, stdin: Stream, stdout: Stream) -> Result<Running> {
        let folder = self.scratch.folder("feedback")?;
        let arguments: [OsString; 3] = match self.protocol {
            Protocol::Testlib => [papers.input, papers.output, papers.answer].map(Into::into),
            Protocol::Icpc => {
                let mut feedback = OsString::from(&folder);
                feedback.push(MAIN_SEPARATOR_STR);
                [papers.input.into(), papers.answer.into(), feedback]
            }
        };
        let streams = [stdin, stdout, self.stderr.emptied()?];
        self.program.with_arguments(arguments).start(self.limits, &folder, streams)
    }

    /// `None` if it accepted.
    pub fn ruling(&self, run: &Run) -> Result<Option<Failure>> {
        let stderr = excerpt::of_stderr(self.stderr)?;
        let message = self.scratch.path().join("feedback/judgemessage.txt");
        let has_message = self.protocol == Protocol::Icpc && message.is_file();
        let said = if has_message { excerpt::of_file(&message)? } else { stderr.clone() };
        let said =
            if said.trim().is_empty() { String::new() } else { format!(": {}", said.trim()) };
        if let Some(failure) = abnormal_end(run, &self.limits, &stderr) {
            return Ok(Some(Failure::of_helper(self.role, failure.message + &said)));
        }
        // An uncaught exception exits with 1, just as a rejection does.
        let has_thrown =
            ["Traceback (most recent call last)", "Exception in thread", "SyntaxError: "]
                .iter()
                .any(|mark| stderr.lines().any(|line| line.starts_with(mark)));
        Ok(match (self.protocol, &run.exit) {
            (Protocol::Testlib, Exit::Status(0)) | (Protocol::Icpc, Exit::Status(42)) => None,
            (Protocol::Testlib, Exit::Status(1 | 2 | 4 | 8))
            | (Protocol::Icpc, Exit::Status(43))
                if !has_thrown =>
            {
                Some(Failure::new(
                    Verdict::WrongAnswer,
                    format!("the {} rejected it{said}", self.role),
                ))
            }
            (_, exit) => {
                let status = if let Exit::Status(status) = exit { *status } else { -1 };
                Some(Failure::of_helper(self.role, format!("failed with status {status}{said}")))
            }
        })
    }
}
