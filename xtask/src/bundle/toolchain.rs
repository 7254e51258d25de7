//! Using the same version of Rust as the online judge, if rustup has that version installed.
//! Nothing is ever downloaded.
//!
//! Without that toolchain, only newer syntax and newer functions of std are found. What depends on
//! types is missed, such as a newer `impl` in std, an upcast of a `dyn Trait`, or a temporary that
//! lives past its `if`.

use super::OnlineJudge;
use crate::support::build_tools;
use gridwalk_exec::CancelToken;
use std::process::Command;

#[derive(Clone)]
pub struct Toolchain {
    /// The toolchain's name as rustup lists it, such as `1.75.0-x86_64-unknown-linux-gnu`.
    name: String,
}

impl Toolchain {
    /// Finds the installed toolchain with the judge's version of Rust. Returns `None` if there is
    /// no such toolchain, or no rustup.
    pub fn of(judge: &OnlineJudge, cancel: &CancelToken) -> Option<Self> {
        let version = judge.rust_version?.to_string();
        let listed = build_tools::output_of(rustup().args(["toolchain", "list"]), cancel).ok()?;
        let listed = String::from_utf8_lossy(&listed);
        let has_version = |name: &&str| {
            name.strip_prefix(&version).is_some_and(|rest| rest.starts_with(['.', '-']))
        };
        listed.split_whitespace().rfind(has_version).map(|name| Self { name: name.into() })
    }

    /// A command that runs `tool`, which is `rustc` or `cargo`, from this toolchain.
    pub fn command(&self, tool: &str) -> Command {
        let mut command = rustup();
        // Remove `RUSTC`, or Cargo would start the compiler that this variable names in place of
        // the toolchain's own.
        command.args(["run", &self.name, tool]).env_remove("RUSTC");
        command
    }
}

fn rustup() -> Command {
    let mut rustup = Command::new("rustup");
    rustup.env("RUSTUP_AUTO_INSTALL", "0");
    rustup
}
