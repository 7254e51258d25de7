//! Options that several commands have.

use crate::build::Profile;
use crate::report::Destinations;
use crate::settings::{NamedProgram, Overrides};
use crate::support::text::{option, short_path};
use crate::testing::prepare::Solution;
use clap::Args;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Which solution to take.
#[derive(Args, Default)]
pub struct SolutionOptions {
    /// Take this source file, executable or command in place of the crate's binary
    #[arg(long, value_name = "PROGRAM")]
    pub program: Option<PathBuf>,
    /// Take the alternative solution in src/bin/NAME.rs
    #[arg(long, value_name = "NAME", conflicts_with = "program")]
    pub bin: Option<String>,
}

impl SolutionOptions {
    pub fn solution(&self) -> Solution {
        match (&self.program, &self.bin) {
            (Some(program), _) => Solution::Named(NamedProgram::here(program)),
            (_, Some(name)) => Solution::Alternative(name.clone()),
            _ => Solution::Main,
        }
    }

    /// Which of `--program` and `--bin` was given, if either was. Callers need to know, because
    /// both options make sense for only one problem.
    pub fn given(&self) -> Option<&'static str> {
        self.program.as_ref().map(|_| "--program").or(self.bin.as_ref().map(|_| "--bin"))
    }

    pub fn replay_args(&self) -> Vec<String> {
        let program = self.program.iter().flat_map(|path| option("program", short_path(path)));
        program.chain(self.bin.iter().flat_map(|name| option("bin", name))).collect()
    }
}

/// What `check` and `stress` have in common.
#[derive(Args)]
pub struct JudgeOptions {
    #[command(flatten)]
    pub which: SolutionOptions,
    /// Build with overflow checks and debug assertions, or with sanitizers
    #[arg(long)]
    pub checked: bool,
    /// How many programs to run at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Write the results as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the results as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl JudgeOptions {
    pub fn profile(&self) -> Profile {
        Profile::checked_if(self.checked)
    }

    pub fn destinations(&self) -> Destinations<'_> {
        Destinations { json: self.json.as_deref(), html: self.html.as_deref(), junit: None }
    }

    /// The given options that can affect a verdict. They go into the command that is printed for
    /// repeating a failure.
    pub fn replay_args(&self) -> Vec<String> {
        let checked = self.checked.then(|| "--checked".to_owned());
        [self.which.replay_args(), checked.into_iter().collect(), self.overrides.replay_args()]
            .concat()
    }
}
