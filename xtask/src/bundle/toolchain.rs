//! The judge's own version of Rust, where rustup has it. Nothing is ever downloaded.

use super::OnlineJudge;
use crate::support::build_tools;
use gridwalk_exec::CancelToken;
use std::process::Command;

#[derive(Clone)]
pub struct Toolchain {
    /// As rustup lists it, such as `1.75.0-x86_64-unknown-linux-gnu`.
    name: String,
}

impl Toolchain {
    /// `None` also where there is no rustup.
    pub fn of(judge: &OnlineJudge, cancel: &CancelToken) -> Option<Self> {
        let version = judge.rust_version?.to_string();
        let listed = build_tools::output_of(rustup().args(["toolchain", "list"]), cancel).ok()?;
        let listed = String::from_utf8_lossy(&listed);
        let is_it = |name: &&str| {
            name.strip_prefix(&version).is_some_and(|rest| rest.starts_with(['.', '-']))
        };
        listed.split_whitespace().rfind(is_it).map(|name| Self { name: name.into() })
    }

    /// `tool` is `rustc` or `cargo`.
    pub fn command(&self, tool: &str) -> Command {
        let mut command = rustup();
        // Cargo would start the compiler that this variable names.
        command.args(["run", &self.name, tool]).env_remove("RUSTC");
        command
    }
}

fn rustup() -> Command {
    let mut rustup = Command::new("rustup");
    rustup.env("RUSTUP_AUTO_INSTALL", "0");
    rustup
}
