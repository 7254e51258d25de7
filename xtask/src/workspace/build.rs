//! Building many targets in one call to Cargo. Only what this build names is ever run.

use super::{Workspace, cargo};
use crate::console::Progress;
use crate::interrupt;
use crate::judge::{Failure, Verdict, excerpt};
use crate::process::Program;
use crate::text::{count, printable};
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message, Package, Target};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};
use std::io::{BufReader, Read, Seek};
use std::path::PathBuf;
use std::process::Stdio;

/// More names than this might not fit on a command line, and all the packages' targets are built.
const MOST_NAMED_TARGETS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    /// Release, with overflow checks and debug assertions.
    Checked,
}

/// Keyed by each target's root source file.
#[derive(Default)]
pub struct Built {
    programs: HashMap<PathBuf, Program>,
    errors: BTreeMap<PathBuf, String>,
    /// Why a target with no errors of its own was not built.
    library_errors: String,
    pub libraries: Vec<Artifact>,
}

impl Built {
    pub fn program(&self, target: &Target) -> Result<Program, Failure> {
        let source = target.src_path.as_std_path();
        self.programs.get(source).cloned().ok_or_else(|| {
            let errors = self.errors.get(source).unwrap_or(&self.library_errors);
            compile_error(errors)
        })
    }
}

pub fn compile_error(errors: &str) -> Failure {
    let errors = excerpt::of_bytes(errors.as_bytes());
    Failure::new(Verdict::CompileError, format!("does not compile\n{}", errors.trim_end()))
}

impl Workspace {
    pub fn build(&self, targets: &[(&Package, &Target)], profile: Profile) -> Result<Built> {
        if targets.is_empty() {
            return Ok(Built::default());
        }
        let mut command = cargo();
        command.current_dir(&self.root).args([
            "build",
            "--quiet",
            "--keep-going",
            "--message-format=json",
        ]);
        match profile {
            Profile::Release => command.arg("--release"),
            Profile::Checked => command.arg("--profile=checked").args(
                ["inherits='release'", "overflow-checks=true", "debug-assertions=true"]
                    .map(|setting| format!("--config=profile.checked.{setting}")),
            ),
        };
        for id in targets.iter().map(|(package, _)| &package.id.repr).unique() {
            command.args(["--package", id]);
        }
        let kind = |target: &Target| {
            if target.is_bin() { "--bin" } else { "--example" }
        };
        match targets.len() > MOST_NAMED_TARGETS {
            true => command.args(targets.iter().map(|(_, t)| format!("{}s", kind(t))).unique()),
            false => command.args(targets.iter().map(|(_, t)| format!("{}={}", kind(t), t.name))),
        };

        let progress = Progress::start(format!("Building {}", count(targets.len(), "program")));
        let mut complaints = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(complaints.try_clone()?);
        let mut child = command.spawn().context("cannot run cargo")?;
        let messages = BufReader::new(child.stdout.take().context("cargo has no output")?);
        let (mut built, mut has_finished) = (Built::default(), false);
        for message in Message::parse_stream(messages).map_while(Result::ok) {
            has_finished |= matches!(message, Message::BuildFinished(_));
            built.note(message);
            progress.update(|| format!("{} done", built.programs.len()));
            if interrupt::check().is_err() {
                let _ = child.kill();
            }
        }
        child.wait()?;
        interrupt::check()?;
        let mut stderr = Vec::new();
        complaints.rewind()?;
        complaints.read_to_end(&mut stderr)?;
        ensure!(has_finished, "cargo could not build:\n{}", printable(&stderr).trim_end());
        if built.library_errors.is_empty() {
            built.library_errors = printable(stderr);
        }
        Ok(built)
    }
}

impl Built {
    fn note(&mut self, message: Message) {
        match message {
            Message::CompilerArtifact(artifact) => match artifact.executable {
                Some(path) => {
                    drop(self.programs.insert(artifact.target.src_path.into(), Program::new(path)))
                }
                None => self.libraries.push(artifact),
            },
            Message::CompilerMessage(found)
                if matches!(found.message.level, DiagnosticLevel::Error | DiagnosticLevel::Ice) =>
            {
                let errors = match found.target.is_bin() || found.target.is_example() {
                    true => self.errors.entry(found.target.src_path.into()).or_default(),
                    false => &mut self.library_errors,
                };
                errors.push_str(&found.message.rendered.unwrap_or(found.message.message));
            }
            _ => {}
        }
    }
}
