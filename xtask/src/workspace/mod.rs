//! The workspace around the current directory, and the problems in it.

pub mod cargo;
mod catalog;
mod changes;
pub mod contests;
pub mod links;
mod main_file;
pub mod manifest;
mod mentions;
mod names;
mod plain;
mod problem;
mod programs;
mod recorded_link;
mod select;
mod solution;
mod standalone;
mod started;

pub use cargo::mirror::{MIRRORS, without_mirrors};
pub use catalog::CatalogEntry;
pub use changes::files_of;
pub use manifest::WorkspaceManifest;
pub use mentions::{FOLDER_OPTIONS, FOLDER_VARIABLES, mentioned_by};
pub use plain::{PlainFolder, choose_solution};
pub use problem::Problem;
pub use programs::{CargoTarget, ProgramSource, TargetKind, WrongSolution};
pub use started::{
    EXAMPLE_FORMAT, TEMPLATES, have_same_code, is_example_format, metadata_table, record_solution,
    record_template,
};

use crate::settings::languages::Languages;
use crate::settings::{Overrides, SUBMIT, Settings};
use crate::support::build_tools::BuildLimits;
use crate::support::text::short_path;
use anyhow::{Context, Result};
use cargo::mirror::Mirror;
use cargo_metadata::Package;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The folder of libraries, and of the problems that belong to no contest.
pub const CRATES: &str = "crates";
/// The folder of contests. It has a subfolder for each contest, and that has a subfolder for each
/// of the contest's problems.
pub const CONTESTS: &str = "contests";
/// `cargo-xtask` sets this variable when it starts the runner.
const CALLED_THROUGH_CARGO: &str = "GRIDWALK_CALLED_THROUGH_CARGO";

/// The keys under `[workspace.metadata.judge]` that are not settings of a problem.
const OTHER_KEYS: [&str; 4] = ["build", "judges", "languages", SUBMIT];

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's build folder. The runner keeps its own caches and results there too.
    pub target: PathBuf,
    /// The workspace's members. In a large workspace, this may be only the problems that the
    /// command asked for, and their libraries.
    pub packages: Vec<Package>,
    /// The table `[workspace.metadata]`.
    pub metadata: Value,
    /// Under `--watch`, a callback that is told which files each program is built from.
    pub observer: Option<Observer>,
    /// Whether incremental compilation may be used. It can give slightly different machine code
    /// than an online judge's build does, so `bench` turns it off.
    pub may_build_incrementally: bool,
    /// The folder of this tool's own source code, if the tool is a member of the workspace.
    runner: Option<PathBuf>,
    /// If only a part of the workspace was loaded, the stand-in workspace with fewer members that
    /// Cargo is shown.
    mirror: Option<Mirror>,
}

pub type Observer = Arc<dyn Fn(Vec<PathBuf>) + Send + Sync>;

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

impl Workspace {
    /// Tells the `--watch` observer that a build depends on `paths`. If there is no observer, the
    /// iterator is never run, so a lazy one costs nothing.
    pub fn report_read(&self, paths: impl IntoIterator<Item = PathBuf>) {
        if let Some(observer) = &self.observer {
            observer(paths.into_iter().collect());
        }
    }

    pub fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }

    /// The command that the user types to run this tool, which is `cargo xtask` or just `xtask`.
    pub fn command(&self) -> Vec<String> {
        let has_cargo = self.runner.is_some() || std::env::var_os(CALLED_THROUGH_CARGO).is_some();
        if has_cargo { vec!["cargo".into(), "xtask".into()] } else { vec!["xtask".into()] }
    }

    /// The table under `[workspace.metadata.judge]`.
    pub fn judge_table(&self) -> &Value {
        &self.metadata["judge"]
    }

    /// Describes a table under `[workspace.metadata]` by its file and its name, for an error
    /// message.
    pub fn origin(&self, table: &str) -> String {
        format!("{}, [workspace.metadata.{table}]", short_path(&self.root.join("Cargo.toml")))
    }

    pub fn build_limits(&self) -> Result<BuildLimits> {
        let limits: serde_json::Result<Option<_>> =
            serde_json::from_value(self.judge_table()["build"].clone());
        Ok(limits.with_context(|| self.origin("judge.build"))?.unwrap_or_default())
    }

    pub fn languages(&self) -> Result<Languages> {
        Languages::with(&self.judge_table()["languages"])
            .with_context(|| self.origin("judge.languages"))
    }

    /// The settings that every problem starts with: the built-in defaults, overridden by
    /// `[workspace.metadata.judge]`.
    pub fn default_settings(&self) -> Result<Settings> {
        let (mut defaults, mut table) = (Settings::default(), self.judge_table().clone());
        if let Some(table) = table.as_object_mut() {
            table.retain(|key, _| !OTHER_KEYS.contains(&key.as_str()));
        }
        defaults.apply(&table, &self.root, &self.origin("judge"))?;
        Ok(defaults)
    }

    /// Reads the packages' settings, with `overrides` from the command line on top.
    pub fn problems(&self, packages: &[&Package], overrides: &Overrides) -> Result<Vec<Problem>> {
        let defaults = self.default_settings()?;
        let languages = self.languages()?;
        let read = |package: Package| {
            let name = self.name_of(&package);
            Problem::new(name, package, &self.root, defaults.clone(), languages.clone(), overrides)
        };
        self.without_clashes(packages)?.into_iter().map(read).collect()
    }
}
