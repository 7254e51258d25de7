//! A program that is ready to start.

use crate::{CancelToken, Exit, Limits, Run, Running, Stream, Usage, scratch, with_stack};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub executable: OsString,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    /// The size of the program's stack, if the stack may not grow to the memory limit.
    pub stack_bytes: Option<u64>,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self {
            executable: executable.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            stack_bytes: None,
        }
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.arguments.extend(arguments.into_iter().map(Into::into));
        program
    }

    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Starts the program in `folder`. `streams` are its stdin, stdout and stderr, in that order.
    ///
    /// A program that the system refuses to start is no error: it ends with [`Exit::NotStarted`].
    pub fn start(&self, limits: Limits, folder: &Path, streams: [Stream; 3]) -> Result<Running> {
        let (program, folder) = (self.clone(), folder.into());
        Running::start(&Job { program, limits, folder, kind: Kind::Judged }, streams)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    program: Program,
    pub limits: Limits,
    folder: OsString,
    pub kind: Kind,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Judged,
    /// Unlike a judged program, a compiler keeps the usual stack size and temporary folder. Its memory use is
    /// that of its largest process, and not the sum over all its processes.
    Compiler {
        /// Environment variables, each with the value to set, or with `None` if the variable is to be removed.
        environment: Vec<(OsString, Option<OsString>)>,
    },
}

impl Job {
    pub fn stack_bytes(&self) -> u64 {
        self.program.stack_bytes.unwrap_or(self.limits.memory_bytes)
    }

    pub fn command(&self) -> Command {
        if let Kind::Compiler { environment } = &self.kind {
            let mut command = Command::new(&self.program.executable);
            command.args(&self.program.arguments).current_dir(&self.folder);
            for (name, value) in environment {
                match value {
                    Some(value) => command.env(name, value),
                    None => command.env_remove(name),
                };
            }
            return command;
        }
        let executable = with_stack(self.program.executable.as_ref(), self.stack_bytes());
        let mut command = Command::new(executable);
        command.args(&self.program.arguments).current_dir(&self.folder);
        // Printing a backtrace takes enough memory and time to change the verdict.
        command.env("RUST_BACKTRACE", "0").envs(self.program.environment.iter().cloned());
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, &self.folder)));
        command
    }

    /// Fails if the disk is full after a judged program has run. The program may have ignored a failed write, and
    /// its truncated output must then not be judged.
    pub fn require_room(&self) -> Result<()> {
        match self.kind {
            Kind::Judged => scratch::require_room_in(self.folder.as_ref(), scratch::LEAST_ROOM),
            Kind::Compiler { .. } => Ok(()),
        }
    }

    pub fn not_started(&self, error: &std::io::Error) -> Run {
        let name = Path::new(&self.program.executable).file_name().unwrap_or_default();
        let why = format!("cannot start {}: {error}", name.display());
        Run { exit: Exit::NotStarted(why), usage: Usage::default() }
    }
}

impl Running {
    /// Starts a compiler, with limits on its memory and on each file that it writes.
    pub fn compiler(
        command: &Command,
        memory_bytes: u64,
        file_bytes: u64,
        streams: [Stream; 3],
    ) -> Result<Self> {
        let (cpu, wall) = (Limits::FOREVER, Limits::FOREVER);
        let variables =
            command.get_envs().map(|(name, value)| (name.into(), value.map(Into::into)));
        let job = Job {
            program: Program::new(command.get_program()).with_arguments(command.get_args()),
            limits: Limits { cpu, wall, memory_bytes, output_bytes: file_bytes },
            folder: command.get_current_dir().unwrap_or(".".as_ref()).into(),
            kind: Kind::Compiler { environment: variables.collect() },
        };
        Self::start(&job, streams)
    }

    pub fn wait(mut self, cancel: &CancelToken) -> Result<Run> {
        loop {
            cancel.check()?;
            if let Some(run) = self.wait_for(Duration::from_millis(20))? {
                return Ok(run);
            }
        }
    }
}
