//! End-to-end tests of `bundle`, and the helpers that they share.

mod command;
mod fallbacks;
mod judges;
mod libraries;
mod output;
mod registry;
mod sources;

use crate::support::*;

const USES_LIB: &str = "[dependencies]\nlib.path = '../lib'";

/// Runs a command with this shell script in the place of rustup.
#[cfg(unix)]
fn run_with_rustup(
    workspace: &TestWorkspace,
    script: &str,
    command: &str,
) -> assert_cmd::assert::Assert {
    workspace.write("bin/rustup", "").script("bin/rustup", script);
    let path = format!("{}:{}", workspace.path("bin").display(), path_with_utilities().display());
    workspace.xtask(command).env("PATH", path).assert()
}

/// All that the runner printed, on stdout and stderr.
fn all_output(run: &assert_cmd::assert::Assert) -> String {
    stdout(run) + &String::from_utf8_lossy(&run.get_output().stderr)
}
