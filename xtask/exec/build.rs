//! Compiles the fork server into a shared library, which this crate then embeds with `include_bytes!`.
//!
//! The script calls rustc itself, because Cargo cannot yet hand one crate the shared library that another has
//! built.

use std::env;
use std::path::PathBuf;
use std::process::Command;

const SOURCE: &str = "src/fork_server/library.rs";

#[allow(clippy::print_stdout, reason = "this is how a build script talks to Cargo")]
fn main() {
    println!("cargo::rerun-if-changed=src/fork_server");
    println!("cargo::rustc-check-cfg=cfg(has_fork_server, is_shared_library)");
    let setting = |name| env::var(name).unwrap_or_default();
    if setting("CARGO_CFG_TARGET_OS") != "linux" || setting("CARGO_CFG_TARGET_ENV") != "gnu" {
        return;
    }
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.args([SOURCE, "--edition=2024", "--crate-type=cdylib", "--cfg=is_shared_library"]);
    rustc.args(["-O", "-Cpanic=abort", "-Cstrip=symbols", "--target", &setting("TARGET")]);
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.arg("-o").arg(PathBuf::from(setting("OUT_DIR")).join("fork-server.so"));
    assert!(rustc.status().is_ok_and(|status| status.success()), "cannot compile {SOURCE}");
    println!("cargo::rustc-cfg=has_fork_server");
}
