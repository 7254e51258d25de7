//! The commands. Each command's module holds its options and its few top-level steps, and uses no
//! other command's module.

mod add;
mod bench;
mod bundle;
mod check;
mod draft;
mod generate;
mod init;
mod listen;
mod new;
mod run;
mod show;
mod stress;
mod submit;

use crate::judge::Status;
use anyhow::Result;
use clap::Parser;
use gridwalk_exec::CancelToken;

/// Judge, stress-test, bundle and time online-judge solutions
#[derive(Parser)]
#[command(
    version,
    bin_name = "cargo xtask",
    after_help = "With no PROBLEM: the one whose folder you stand in, otherwise all.\n\
                  A path to a source, such as main.cpp, stands for --program, and needs no workspace.\n\
                  Exit status: 0 all passed, 1 a solution failed, 2 the tool could not do its job."
)]
pub enum Command {
    /// Run a solution, and show what it prints
    #[command(after_long_help = include_str!("help/run.txt"))]
    Run(run::Options),
    /// Judge solutions on their stored and generated cases
    #[command(after_long_help = include_str!("help/check.txt"))]
    Check(check::Options),
    /// Search for a failing input, and shrink it
    #[command(after_long_help = include_str!("help/stress.txt"))]
    Stress(stress::Options),
    /// Write inputs to files, and print the format as it was understood
    Generate(generate::Options),
    /// Write each solution as one file to submit
    #[command(after_long_help = include_str!("help/bundle.txt"))]
    Bundle(bundle::Options),
    /// Bundle and verify a solution, and hand it to your submitting tool or to the browser
    #[command(after_long_help = include_str!("help/submit.txt"))]
    Submit(submit::Options),
    /// Draw the first query of an input, with one best route
    #[command(after_long_help = include_str!("help/show.txt"))]
    Show(show::Options),
    /// Make problems
    #[command(after_long_help = include_str!("help/new.txt"))]
    New(new::Options),
    /// Give a problem a brute force, a checker or the like to fill in
    Add(add::Options),
    /// Draft a problem's format file from its statement
    #[command(after_long_help = include_str!("help/draft.txt"))]
    Draft(draft::Options),
    /// Make a problem for each click of Competitive Companion
    #[command(after_long_help = include_str!("help/listen.txt"))]
    Listen(listen::Options),
    /// Time solutions on large inputs
    Bench(bench::Options),
    /// Start a repository of your own
    Init(init::Options),
}

impl Command {
    pub fn run(&mut self, cancel: &CancelToken) -> Result<Status> {
        match self {
            Self::Run(options) => run::run(options, cancel),
            Self::Check(options) => check::run(options, cancel),
            Self::Stress(options) => stress::run(options, cancel),
            Self::Generate(options) => generate::run(options, cancel),
            Self::Bundle(options) => bundle::run(options, cancel),
            Self::Submit(options) => submit::run(options, cancel),
            Self::Show(options) => show::run(options, cancel),
            Self::New(options) => new::run(options, cancel),
            Self::Add(options) => add::run(options, cancel),
            Self::Draft(options) => draft::run(options, cancel),
            Self::Listen(options) => listen::run(options, cancel),
            Self::Bench(options) => bench::run(options, cancel),
            Self::Init(options) => init::run(options, cancel),
        }
    }
}
