//! `cargo xtask`: judges, stress-tests, bundles and times the problems of the workspace around it.

mod bench;
mod bundle;
mod check;
mod cli;
mod console;
mod files;
mod helpers;
mod interrupt;
mod judge;
mod new;
mod process;
mod stress;
mod text;
mod workers;
mod workspace;

use clap::Parser;
use cli::Command;
use judge::Status;
use std::process::ExitCode;

/// What a shell gives a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    process::serve_if_launcher();
    let result = run(&Command::parse());
    process::wind_down();
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is::<interrupt::Interrupted>() => {
            console::status("Interrupted");
            ExitCode::from(INTERRUPTED)
        }
        Err(error) => {
            console::error(format!("{error:#}"));
            ExitCode::from(Status::CouldNotJudge as u8)
        }
    }
}

fn run(command: &Command) -> anyhow::Result<Status> {
    interrupt::catch_signals()?;
    match command {
        Command::Check(options) => check::run(options),
        Command::Stress(options) => stress::run(options),
        Command::Bundle(options) => bundle::run(options),
        Command::New(options) => new::run(options),
        Command::Listen(options) => new::listen(options),
        Command::Bench(options) => bench::run(options),
    }
}
