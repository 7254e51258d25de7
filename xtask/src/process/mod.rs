//! The one way to run a program: under limits, measured, and leaving nothing behind.
//!
//! Each system's module provides `Running`, whose drop ends the program and all that it started.

mod scratch;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code)]
mod system;

pub use scratch::{Scratch, ScratchFile};
pub use system::{ENDING_SIGNALS, Running, Stream, serve_if_launcher, wind_down};

use crate::{console, interrupt, text};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::time::Duration;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    environment: Vec<(String, String)>,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { executable: executable.into(), arguments: Vec::new(), environment: Vec::new() }
    }

    /// A file that the user named. It is never looked up in `PATH`.
    pub fn at(path: &Path) -> Result<Self> {
        let name = text::short_path(path);
        let advice = if name.contains(' ') {
            "; this takes one file, not a command with arguments"
        } else {
            ""
        };
        ensure!(path.is_file(), "there is no program at {name}{advice}");
        ensure!(
            system::is_executable(path),
            "{name} is not executable; compile it, or give a script a `#!` line and `chmod +x`"
        );
        Ok(Self::new(std::path::absolute(path)?))
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.arguments.extend(arguments.into_iter().map(Into::into));
        program
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Starts the program in `folder`, on stdin, stdout and stderr in that order.
    pub fn start(&self, limits: Limits, folder: &Path, streams: [Stream; 3]) -> Result<Running> {
        static SAID: Once = Once::new();
        interrupt::check()?;
        if let Some(gap) = system::unenforced(&limits) {
            SAID.call_once(|| console::warn(gap));
        }
        let job = Job { program: self.clone(), limits, folder: folder.into() };
        Running::start(&job, streams)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a core does not count, where the system tells it.
    pub wall: Duration,
    /// Resident memory, and the stack's greatest size.
    pub memory_bytes: u64,
    /// stdout and stderr together, where they are files.
    pub output_bytes: u64,
}

impl Limits {
    pub fn new(cpu: Duration, memory_mib: u64, output_mib: u64) -> Self {
        Self {
            cpu,
            wall: 2 * cpu + Duration::from_secs(1),
            memory_bytes: memory_mib << 20,
            output_bytes: output_mib << 20,
        }
    }

    /// About the time that it takes to fill half the memory allowed, from 10 to 100 ms.
    fn pause_between_looks(&self) -> Duration {
        Duration::from_millis((self.memory_bytes >> 23).clamp(10, 100))
    }

    fn are_passed_by(&self, usage: &Usage) -> bool {
        usage.cpu > self.cpu
            || usage.wall > self.wall
            || usage.memory_bytes > self.memory_bytes
            || usage.output_bytes > self.output_bytes
    }
}

/// What a program and everything that it started have used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Status(i32),
    /// By a signal or an exception, which this names.
    Crashed(String),
    /// By the runner.
    Stopped,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub exit: Exit,
    pub usage: Usage,
}

#[derive(Serialize, Deserialize)]
struct Job {
    program: Program,
    limits: Limits,
    folder: OsString,
}

impl Job {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program.executable);
        command.args(&self.program.arguments).current_dir(&self.folder);
        // Printing a backtrace takes enough memory and time to change the verdict.
        command.env("RUST_BACKTRACE", "0").envs(self.program.environment.iter().cloned());
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, &self.folder)));
        command
    }

    fn or_explain<T>(&self, started: std::io::Result<T>) -> Result<T> {
        let executable = PathBuf::from(&self.program.executable);
        started.with_context(|| format!("cannot start {}", text::short_path(&executable)))
    }
}

impl Running {
    pub fn wait(mut self) -> Result<Run> {
        loop {
            if let Some(run) = self.wait_for(Duration::from_millis(50))? {
                return Ok(run);
            }
            interrupt::check()?;
        }
    }
}
