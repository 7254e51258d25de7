//! Compiling a bundle as a judge would: alone, with plain rustc, in an empty folder.

use super::Draft;
use super::judges::OnlineJudge;
use crate::interrupt;
use crate::judge::Failure;
use crate::process::{Program, Scratch};
use crate::workspace::build::{Built, compile_error};
use anyhow::{Context, Result};
use std::env;
use std::process::Command;

/// The program is in `scratch`, and lasts as long as that does.
pub fn compile(
    draft: &Draft,
    judge: &OnlineJudge,
    built: &Built,
    scratch: &Scratch,
) -> Result<Result<Program, Failure>> {
    let folder = scratch.folder(draft.problem.name())?;
    std::fs::write(folder.join("main.rs"), &draft.text)?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let edition = judge.edition(draft.crates[0].edition);
    rustc.current_dir(&folder).args(["-O", "--edition", edition.as_str(), "-Awarnings", "main.rs"]);
    rustc.args(judge.cfg.iter().flat_map(|name| ["--cfg", name]));
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_"))
    {
        rustc.env_remove(name);
    }
    // The judge's own crates are stood in for by those that Cargo built here.
    let offered: Vec<String> =
        draft.packages.iter().map(|package| package.replace('-', "_")).collect();
    for library in built.libraries.iter().filter(|library| offered.contains(&library.target.name)) {
        if let Some(file) = library.filenames.first() {
            rustc.arg("--extern").arg(format!("{}={file}", library.target.name));
            rustc.args(file.parent().map(|folder| format!("-Ldependency={folder}")));
        }
    }
    let output = rustc.output().context("cannot run rustc")?;
    interrupt::check()?;
    Ok(match output.status.success() {
        true => Ok(Program::new(folder.join("main").with_extension(env::consts::EXE_EXTENSION))),
        false => Err(compile_error(&String::from_utf8_lossy(&output.stderr))),
    })
}
