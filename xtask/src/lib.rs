//! `cargo xtask`: judges, stress-tests, bundles and times the problems of the workspace that it is
//! run in.
//!
//! This library has no public API, since users reach it only through the command line.
//! `docs/architecture.md` says which module does what.

mod build;
mod bundle;
mod cli;
mod judge;
mod packages;
mod report;
mod scaffold;
mod settings;
mod support;
mod testing;
mod workspace;

use clap::Parser;
use cli::commands::Command;
use gridwalk_exec::CancelToken;
use judge::Status;
use std::process::ExitCode;
use support::console;

/// The exit status that a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Runs the command that the command line names. This is the one place where an error, or Ctrl-C,
/// becomes an exit status.
#[doc(hidden)]
pub fn main() -> ExitCode {
    gridwalk_exec::serve_if_launcher();
    let (mut command, mut cancel) = (Command::parse(), CancelToken::default());
    let result = CancelToken::on_signals().and_then(|token| {
        cancel = token;
        command.run(&cancel)
    });
    gridwalk_exec::wind_down();
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(_) if cancel.is_cancelled() => {
            console::status("Interrupted");
            ExitCode::from(INTERRUPTED)
        }
        Err(error) => {
            console::error(format!("{error:#}"));
            ExitCode::from(Status::CouldNotJudge as u8)
        }
    }
}
