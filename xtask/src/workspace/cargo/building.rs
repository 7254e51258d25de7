//! Building many targets in one call to Cargo.
//!
//! A failed build leaves the binaries of earlier builds on disk. So a binary is run only if Cargo's
//! messages for this build name it.

use crate::support::console::Progress;
use crate::support::text::{count, printable, short_path};
use crate::support::{build_tools, files};
use crate::workspace::cargo::freshness::Freshness;
use crate::workspace::cargo::sweep;
use crate::workspace::{CargoTarget, TargetKind, Workspace, without_mirrors};
use anyhow::{Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The most targets or packages to name in one Cargo command, since more might not fit on a command
/// line. To build more targets than this, Cargo is asked for all binaries or all examples of their
/// packages.
const MOST_NAMED_TARGETS: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Profile {
    #[default]
    Release,
    /// Like `Release`, but with line numbers and with checks: overflow checks and debug assertions
    /// in Rust, or sanitizers in C and C++.
    Checked,
    /// Like `Checked`, but Cargo targets are not optimised, so that no line is missing from a
    /// backtrace.
    Unoptimised,
}

impl Profile {
    pub fn checked_if(is_checked: bool) -> Self {
        if is_checked { Self::Checked } else { Self::Release }
    }
}

#[derive(Default)]
pub struct CargoBuild {
    /// The result for each target, in the order in which the targets were asked for.
    pub targets: Vec<BuiltTarget>,
    /// The libraries that Cargo built as dependencies of the targets.
    pub libraries: Vec<Artifact>,
}

pub struct BuiltTarget {
    /// The path of the executable, or the compiler's errors if the target was not built.
    pub executable: Result<PathBuf, String>,
    pub warnings: Option<String>,
}

/// Builds `targets` with Cargo. `keep` is called with each executable before another build can
/// replace it. It must put the executable somewhere safe, and return the new path.
pub fn build(
    workspace: &Workspace,
    targets: &[&CargoTarget],
    profile: Profile,
    cancel: &CancelToken,
    keep: &dyn Fn(&Path) -> PathBuf,
) -> Result<CargoBuild> {
    if targets.is_empty() {
        return Ok(CargoBuild::default());
    }
    let progress = Progress::once(format!("Building {}", count(targets.len(), "program")));
    let _lock = lock_profile(workspace, profile, &progress, cancel)?;
    let freshness = Freshness::new(workspace);
    let incremental = incremental_option(workspace, targets, profile);
    let mut cargo = Cargo { workspace, profile, cancel, progress, freshness, incremental };
    let mut messages = cargo.build_without_stale_artifacts(targets)?;
    workspace.copy_versions_to_root_lock(cancel);
    if !messages.has_succeeded {
        build_tools::require_room_in(&workspace.target)?;
        // When a build fails, Cargo does not list the source files even of the programs that did
        // build, and their fingerprints need that list. Building just those programs again compiles
        // nothing, and makes Cargo write the list.
        let is_unrecorded = |target: &&CargoTarget| {
            messages.executables.get(&target.path).is_some_and(|e| cargo.freshness.is_unrecorded(e))
        };
        let unrecorded = targets.iter().copied().filter(is_unrecorded).collect_vec();
        for batch in unrecorded.chunks(MOST_NAMED_TARGETS) {
            cargo.build_without_stale_artifacts(batch)?;
        }
        let failed = messages.errors.keys().chain(&messages.failed_libraries);
        workspace.report_read(failed.flat_map(|source| cargo.freshness.mentioned_by(source)));
    }

    let mut built = Vec::new();
    for &target in targets {
        let executable = messages.executables.get(&target.path).map(|path| keep(path));
        let of_libraries = Some(&messages.library_errors).filter(|text| !text.is_empty());
        let errors = messages.errors.get(&target.path).or(of_libraries).unwrap_or(&messages.stderr);
        let executable = executable.ok_or_else(|| errors.clone());
        built.push(BuiltTarget { executable, warnings: messages.warnings.remove(&target.path) });
    }
    for executable in messages.executables.values() {
        sweep::note_use(workspace, name_of(profile), executable);
    }
    if let Some(any) = messages.executables.values().next() {
        sweep::limit_incremental_caches(any);
    }
    sweep::remove_unused(workspace, name_of(profile));
    Ok(CargoBuild { targets: built, libraries: messages.libraries })
}

/// Waits until no other run of this tool is building with `profile`, and returns the lock. Without
/// the lock, another run could find a new program before its fingerprint is written, take it for
/// out of date, and remove it.
fn lock_profile(
    workspace: &Workspace,
    profile: Profile,
    progress: &Progress,
    cancel: &CancelToken,
) -> Result<Option<File>> {
    let lock =
        File::create(workspace.target.join(format!("gridwalk/{}.lock", name_of(profile)))).ok();
    if let Some(lock) = &lock {
        let announce = || progress.announce("waiting for another run's build to finish");
        files::lock(lock, cancel, announce)?;
    }
    Ok(lock)
}

struct Cargo<'a> {
    workspace: &'a Workspace,
    profile: Profile,
    cancel: &'a CancelToken,
    progress: Progress,
    freshness: Freshness<'a>,
    incremental: Option<String>,
}

impl Cargo<'_> {
    /// Builds the targets from the files' current contents. If Cargo reuses a build whose
    /// fingerprint shows that a source has changed, this runs `cargo clean` on that package and
    /// builds again.
    fn build_without_stale_artifacts(&mut self, targets: &[&CargoTarget]) -> Result<Messages> {
        let mut removed = BTreeSet::new();
        loop {
            let messages = self.build(targets)?;
            let stale = &self.freshness.take_stale() - &removed;
            if stale.is_empty() {
                if messages.has_succeeded {
                    self.freshness.record_programs(messages.executables.values());
                }
                return Ok(messages);
            }
            for batch in &stale.iter().chunks(MOST_NAMED_TARGETS) {
                let mut clean = self.command("clean");
                clean.args(batch.map(|id| format!("--package={id}")));
                build_tools::output_of(&mut clean, self.cancel)?;
            }
            removed.extend(stale);
        }
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = self.workspace.cargo(subcommand);
        command.arg("--target-dir").arg(&self.workspace.target).args(profile_options(self.profile));
        command
    }

    fn build(&mut self, targets: &[&CargoTarget]) -> Result<Messages> {
        let (mut command, mut messages) = (self.command("build"), Messages::default());
        add_build_options(&mut command, targets);
        command.args(&self.incremental);
        let limits = self.workspace.build_limits()?;
        let ended = build_tools::compile_in_steps(&command, limits, self.cancel, &mut |line| {
            let Ok(message) = serde_json::from_str(&self.workspace.with_real_paths(line)) else {
                show_progress(line, &self.progress);
                return false;
            };
            match &message {
                Message::CompilerArtifact(artifact) => self.freshness.add_artifact(artifact),
                Message::BuildScriptExecuted(run) => self.freshness.add_script_run(run),
                _ => {}
            }
            let has_built_one = matches!(message, Message::CompilerArtifact(_));
            messages.add(message);
            has_built_one
        })?;
        // A build that was stopped at a limit is an error of the tool, and not the verdict CE
        // (compile error), because Cargo does not tell which crate is to blame.
        if let Some(why) = ended.stopped {
            let unbuilt = targets.iter().filter(|t| !messages.executables.contains_key(&t.path));
            bail!("{why}\nnot built: {}", unbuilt.take(10).map(|t| short_path(&t.path)).join(", "));
        }
        messages.stderr = without_mirrors(&printable(ended.output.stderr));
        ensure!(messages.has_finished, "cargo could not build:\n{}", messages.stderr.trim_end());
        Ok(messages)
    }
}

/// Updates the progress line from a line that Cargo has printed. This relies on Cargo's wording,
/// but if that wording changes, only the progress line is affected.
fn show_progress(line: &str, progress: &Progress) {
    if line.contains("Blocking") && line.contains(" directory") {
        progress.announce("waiting for another Cargo, perhaps your editor's, to finish");
    } else if let Some(package) = line.trim().strip_prefix("Compiling ") {
        progress.update(|| package.split(' ').next().unwrap_or("").into());
    }
}

fn add_build_options(command: &mut Command, targets: &[&CargoTarget]) {
    command.args(["--keep-going", "--message-format=json", "--color=never"]);
    for id in targets.iter().map(|target| &target.package_id).unique() {
        command.args(["--package", id]);
    }
    let kind = |target: &CargoTarget| match target.kind {
        TargetKind::Bin => "--bin",
        TargetKind::Example => "--example",
    };
    match targets.len() > MOST_NAMED_TARGETS {
        true => command.args(targets.iter().map(|t| format!("{}s", kind(t))).unique()),
        false => command.args(targets.iter().map(|t| format!("{}={}", kind(t), t.name))),
    };
}

/// The Cargo option that turns on incremental compilation, if all targets belong to one package.
///
/// When only one problem is built, the user is probably editing it. Incremental compilation makes
/// the first build a third slower, but a build after an edit takes less than half as long.
fn incremental_option(
    workspace: &Workspace,
    targets: &[&CargoTarget],
    profile: Profile,
) -> Option<String> {
    if !workspace.may_build_incrementally {
        return None;
    }
    let id = targets.iter().map(|target| &target.package_id).all_equal_value().ok()?;
    let name = &workspace.packages.iter().find(|package| package.id.repr == *id)?.name;
    let option = format!("--config=profile.{}.package.'{name}'.incremental=true", name_of(profile));
    Some(option)
}

fn name_of(profile: Profile) -> &'static str {
    match profile {
        Profile::Release => "release",
        Profile::Checked => "checked",
        Profile::Unoptimised => "unoptimised",
    }
}

/// The Cargo options that define and select a profile. The checked and unoptimised profiles inherit
/// from `release`, and add overflow checks and debug assertions.
fn profile_options(profile: Profile) -> Vec<String> {
    let (name, lines) = (name_of(profile), "debug='line-tables-only'");
    let own: &[&str] = match profile {
        Profile::Release => return vec!["--release".into()],
        Profile::Checked => &[lines],
        Profile::Unoptimised => &[lines, "opt-level=0", "lto=false"],
    };
    // `strip=false` is needed because the user's release profile may strip binaries, which would
    // remove the line numbers.
    let common =
        ["inherits='release'", "overflow-checks=true", "debug-assertions=true", "strip=false"];
    let options =
        common.iter().chain(own).map(|setting| format!("--config=profile.{name}.{setting}"));
    options.chain([format!("--profile={name}")]).collect()
}

/// What Cargo reported during one build. The maps are keyed by the path of each target's root
/// source file.
#[derive(Default)]
struct Messages {
    executables: HashMap<PathBuf, PathBuf>,
    errors: HashMap<PathBuf, String>,
    warnings: HashMap<PathBuf, String>,
    /// The compiler's errors in libraries. They explain why a target with no errors of its own was
    /// not built.
    library_errors: String,
    libraries: Vec<Artifact>,
    failed_libraries: BTreeSet<PathBuf>,
    has_finished: bool,
    has_succeeded: bool,
    stderr: String,
}

impl Messages {
    fn add(&mut self, message: Message) {
        match message {
            Message::CompilerArtifact(artifact) => match artifact.executable {
                Some(path) => {
                    self.executables.insert(artifact.target.src_path.into(), path.into());
                }
                None => self.libraries.push(artifact),
            },
            Message::CompilerMessage(found) => {
                let is_program = found.target.is_bin() || found.target.is_example();
                let path = found.target.src_path.into();
                let texts = match found.message.level {
                    DiagnosticLevel::Error | DiagnosticLevel::Ice if is_program => {
                        self.errors.entry(path).or_default()
                    }
                    DiagnosticLevel::Error | DiagnosticLevel::Ice => {
                        self.failed_libraries.insert(path);
                        &mut self.library_errors
                    }
                    DiagnosticLevel::Warning => self.warnings.entry(path).or_default(),
                    _ => return,
                };
                texts.push_str(&found.message.rendered.unwrap_or(found.message.message));
            }
            Message::BuildFinished(end) => {
                self.has_finished = true;
                self.has_succeeded = end.success;
            }
            _ => {}
        }
    }
}
