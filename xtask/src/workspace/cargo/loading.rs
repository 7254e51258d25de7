//! Loading the workspace with `cargo metadata`. Of a large workspace, only the part that a command
//! needs is loaded.

use crate::support::build_tools::{cargo_in, output_of};
use crate::support::files;
use crate::workspace::cargo::lock_file;
use crate::workspace::cargo::mirror::{FEW_CRATES, Mirror};
use crate::workspace::manifest;
use crate::workspace::select::select_from_catalog;
use crate::workspace::{CatalogEntry, Workspace, WorkspaceManifest, folder_of};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Metadata, MetadataCommand};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

const RUNNER: &str = env!("CARGO_PKG_NAME");

/// The problems that a command needs, as indices in the catalog. `None` means that the catalog is
/// not enough to tell, so the whole workspace has to be loaded.
type Choice = Option<Vec<usize>>;

impl Workspace {
    /// The whole workspace around the current directory.
    pub fn find(cancel: &CancelToken) -> Result<Self> {
        let loaded = Self::at(Path::new("."), cancel);
        if loaded.is_err()
            && !cancel.is_cancelled()
            && let Ok(manifest) = WorkspaceManifest::find()
            && let Some(why) = manifest.why_unloadable()
        {
            bail!(why);
        }
        loaded
    }

    /// Loads as much of the workspace as [`Workspace::select`] needs to look up these names.
    pub fn find_for(names: &[String], cancel: &CancelToken) -> Result<Self> {
        Self::find_part(|root, all| select_from_catalog(root, names, all).ok(), cancel)
    }

    /// Loads as much of the workspace as is needed to tell whether the current directory selects
    /// one problem or several.
    pub fn find_for_current_folder(cancel: &CancelToken) -> Result<Self> {
        Self::find_part(
            |root, all| {
                Some(select_from_catalog(root, &[], all).ok()?.into_iter().take(2).collect())
            },
            cancel,
        )
    }

    /// Loads a part of the workspace that includes the problems in `folders`, which are relative to
    /// the workspace's root.
    pub fn find_with(folders: &[&Path], cancel: &CancelToken) -> Result<Self> {
        let place = |all: &[CatalogEntry], folder: &Path| {
            all.iter().rposition(|listed| listed.folder.as_os_str() == folder.as_os_str())
        };
        Self::find_part(|_, all| folders.iter().map(|folder| place(all, folder)).collect(), cancel)
    }

    fn find_part(
        choose: impl FnOnce(&Path, &[CatalogEntry]) -> Choice,
        cancel: &CancelToken,
    ) -> Result<Self> {
        match Self::mirrored(choose, cancel) {
            Some(part) => Ok(part),
            None => Self::find(cancel),
        }
    }

    pub fn at(folder: &Path, cancel: &CancelToken) -> Result<Self> {
        let json = metadata_json(cargo_in(folder, "metadata"), &["--no-deps"], cancel);
        Self::from_metadata(&json.context("cannot load the workspace")?)
    }

    fn from_metadata(json: &str) -> Result<Self> {
        let metadata = MetadataCommand::parse(json).context("cannot load the workspace")?;
        let runner = metadata.packages.iter().find(|package| package.name == RUNNER);
        Ok(Self {
            runner: runner.map(|package| folder_of(package).into()),
            root: metadata.workspace_root.into(),
            target: metadata.target_directory.into(),
            packages: metadata.packages,
            metadata: metadata.workspace_metadata,
            observer: None,
            may_build_incrementally: true,
            mirror: None,
        })
    }

    /// Loads only the chosen problems and their libraries, by showing Cargo a mirror: a stand-in
    /// for the workspace with fewer members.
    ///
    /// Returns `None` if anything is unusual or wrong. The caller then loads the whole workspace,
    /// so that any error is about the real workspace and is in Cargo's own words.
    fn mirrored(
        choose: impl FnOnce(&Path, &[CatalogEntry]) -> Choice,
        cancel: &CancelToken,
    ) -> Option<Self> {
        let manifest = WorkspaceManifest::find().ok()?;
        let folders = manifest.problem_folders();
        if folders.len() <= FEW_CRATES {
            return None;
        }
        let (mut all, is_member) = (manifest.catalog(&folders), manifest.membership()?);
        all.retain(|listed| is_member(&listed.folder));
        let chosen = choose(&manifest.root, &all)?.into_iter().map(|at| &all[at]).collect_vec();
        // A problem that was copied from another has the same package name as the original. Use no
        // mirror then, so that Cargo sees both packages and reports the duplicate.
        let names: HashSet<_> = chosen.iter().map(|listed| &*listed.package).collect();
        let namesakes = all.iter().filter(|listed| names.contains(&*listed.package)).count();
        if namesakes != names.len() || chosen.len() > all.len() / 2 {
            return None;
        }

        let folders = chosen.iter().map(|listed| &*listed.folder).collect_vec();
        let mirror = Mirror::open(&manifest, &folders).ok()?;
        let command = cargo_for(&manifest.root, Some(&mirror), "metadata");
        let json = metadata_json(command, &["--no-deps"], cancel).ok();
        let json = json.filter(|json| !mirror.is_bypassed_in(json))?;
        let part = Self::from_metadata(&mirror.with_real_paths(&json)).ok()?;
        let libraries = part
            .packages
            .iter()
            .flat_map(|package| &package.dependencies)
            .flat_map(|used| &used.path);
        if libraries.into_iter().any(|folder| leads_back_into(&manifest.root, folder.as_ref())) {
            return None;
        }
        // The catalog cannot tell a library from a problem, so check that every chosen package
        // really is a problem.
        let problems = part.problem_packages().into_iter().map(|problem| problem.name.as_str());
        let has_only_problems = names.is_subset(&problems.collect());
        let runner = manifest.has_member(RUNNER).then(|| manifest.root.join(RUNNER));
        has_only_problems.then_some(Self { runner, mirror: Some(mirror), ..part })
    }

    /// A Cargo command for the loaded members, which uses the mirror if there is one. The caller
    /// must pass its JSON output through [`Workspace::with_real_paths`], and must add
    /// `--target-dir` if the command builds anything.
    pub fn cargo(&self, subcommand: &str) -> Command {
        cargo_for(&self.root, self.mirror.as_ref(), subcommand)
    }

    pub fn with_real_paths(&self, json: &str) -> String {
        self.mirror.as_ref().map_or_else(|| json.into(), |mirror| mirror.with_real_paths(json))
    }

    /// Cargo's metadata for the members and all their dependencies. Cargo has to download the
    /// dependencies for this.
    pub fn resolve(&self, options: &[&str], cancel: &CancelToken) -> Result<Metadata> {
        let json = metadata_json(self.cargo("metadata"), options, cancel)?;
        self.copy_versions_to_root_lock(cancel);
        Ok(MetadataCommand::parse(self.with_real_paths(&json))?)
    }

    /// Adds to `Cargo.lock` any entries that the members need and that it lacks.
    pub fn update_lock_file(&self, cancel: &CancelToken) -> Result<()> {
        lock_file::update(|| self.cargo("update"), cancel)?;
        self.copy_versions_to_root_lock(cancel);
        Ok(())
    }

    /// Copies the dependency versions that Cargo chose in a mirror to the workspace's own
    /// `Cargo.lock`. Call this after any Cargo command that may have chosen versions.
    ///
    /// The copying can fail if some other problem's manifest is broken. That error is ignored,
    /// since it is no reason to stop work on the current problem.
    pub fn copy_versions_to_root_lock(&self, cancel: &CancelToken) {
        if let Some(mirror) = &self.mirror {
            let members = self.packages.iter().map(|package| package.name.as_str()).collect_vec();
            let _ = mirror.update_root_lock(&members, cancel);
        }
    }
}

fn cargo_for(root: &Path, mirror: Option<&Mirror>, subcommand: &str) -> Command {
    let mut command = cargo_in(root, subcommand);
    if let Some(mirror) = mirror {
        command.arg("--manifest-path").arg(mirror.manifest());
    }
    command
}

fn metadata_json(mut command: Command, options: &[&str], cancel: &CancelToken) -> Result<String> {
    Ok(String::from_utf8(output_of(command.arg("--format-version=1").args(options), cancel)?)?)
}

/// Whether `library` lies outside the workspace's root, and depends on a crate inside the root.
/// With a mirror, Cargo would see that crate twice: at its real path, and at its path in the
/// mirror.
fn leads_back_into(root: &Path, library: &Path) -> bool {
    if library.starts_with(root) {
        return false;
    }
    let Ok(document) = manifest::read(&library.join("Cargo.toml")) else { return false };
    let Some(dependencies) = document.get("dependencies").and_then(|item| item.as_table_like())
    else {
        return false;
    };
    let mut paths =
        dependencies.iter().filter_map(|(_, dependency)| dependency.get("path")?.as_str());
    paths.any(|path| files::normalize(&library.join(path)).starts_with(root))
}
