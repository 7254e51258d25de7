//! The workspace around the current directory, and the problems in it.

pub mod build;
pub mod cases;
pub mod changes;
mod problem;
pub mod settings;

pub use problem::{Problem, Toolkit};

use crate::text::{one_line, printable, short_path, suggestion};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;
use serde_json::Value;
use settings::Settings;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workspace {
    pub root: PathBuf,
    pub metadata: Metadata,
}

pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Runs a tool to its end and returns what it printed. A failure carries its complaint.
pub fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let name = Path::new(command.get_program()).file_name().unwrap_or_default().to_owned();
    let output = command.output().with_context(|| format!("cannot run {}", name.display()))?;
    crate::interrupt::check()?;
    ensure!(
        output.status.success(),
        "{} failed:\n{}",
        name.display(),
        printable(output.stderr).trim_end()
    );
    Ok(output.stdout)
}

pub fn read_metadata(folder: &Path, options: &[&str]) -> Result<Metadata> {
    let mut command = cargo();
    command.args(["metadata", "--format-version=1"]).args(options).current_dir(folder);
    Ok(MetadataCommand::parse(String::from_utf8(output_of(&mut command)?)?)?)
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let advice = |error: anyhow::Error| match Path::new("Cargo.toml").exists()
            && !Path::new("crates").exists()
        {
            true => error.context("there is no problem yet; make one with `new`"),
            false => error,
        };
        Self::at(Path::new(".")).map_err(advice)
    }

    pub fn at(folder: &Path) -> Result<Self> {
        let metadata =
            read_metadata(folder, &["--no-deps"]).context("cannot load the workspace")?;
        Ok(Self { root: metadata.workspace_root.clone().into(), metadata })
    }

    pub fn target(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub fn package(&self, name: &str) -> Option<&Package> {
        self.metadata.packages.iter().find(|package| package.name == name)
    }

    pub fn failures_folder(&self, problem: &Problem) -> PathBuf {
        self.target().join("failures").join(problem.name())
    }

    /// Stores a generated input where the user can pick it up.
    pub fn keep_input(&self, problem: &Problem, case: &str, input: impl Read) -> Result<PathBuf> {
        let stem = case.replace(|c: char| !c.is_alphanumeric(), "-");
        let path = self.failures_folder(problem).join(stem + ".in");
        crate::files::write_whole(&path, input)?;
        Ok(path)
    }

    /// The words that run this tool here.
    pub fn command(&self) -> Vec<String> {
        let is_member = self.package(env!("CARGO_PKG_NAME")).is_some();
        is_member.then_some("cargo").into_iter().chain(["xtask"]).map(String::from).collect()
    }

    /// Every binary crate under `crates/`, in natural order.
    pub fn problem_packages(&self) -> Vec<&Package> {
        let crates = self.root.join("crates");
        let packages = self.metadata.packages.iter();
        let problems = packages
            .filter(|p| folder_of(p).starts_with(&crates) && p.targets.iter().any(Target::is_bin));
        problems
            .sorted_by(|a, b| alphanumeric_sort::compare_str(a.name.as_str(), b.name.as_str()))
            .collect()
    }

    /// The named problems. With no names: the one whose folder this is, or else all of them.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Package>> {
        let all = self.problem_packages();
        let real = |path: &Path| path.canonicalize().ok();
        let holding = |path: &Path| {
            let path = real(path)?;
            all.iter()
                .copied()
                .find(|package| real(folder_of(package)).is_some_and(|f| path.starts_with(f)))
        };
        if names.is_empty() {
            let crates = short_path(&self.root.join("crates"));
            ensure!(!all.is_empty(), "there is no problem under {crates}; make one with `new`");
            return Ok(holding(Path::new(".")).map_or(all.clone(), |package| vec![package]));
        }
        let find = |name: &String| match all.iter().copied().find(|package| package.name == name) {
            Some(package) => Ok(package),
            None => holding(Path::new(name)).with_context(|| {
                let hint = suggestion(name, all.iter().map(|package| package.name.as_str()));
                format!("there is no problem `{}`{hint}", one_line(name))
            }),
        };
        names
            .iter()
            .map(find)
            .process_results(|found| found.unique_by(|package| &package.id).collect())
    }

    /// The table under `[workspace.metadata.judge]`.
    pub fn judge_table(&self) -> &Value {
        &self.metadata.workspace_metadata["judge"]
    }

    pub fn origin(&self, table: &str) -> String {
        format!("{}, [workspace.metadata.{table}]", short_path(&self.root.join("Cargo.toml")))
    }

    /// Reads the packages' settings, with `overrides` from the command line on top.
    pub fn problems<'a>(
        &'a self,
        packages: &[&'a Package],
        overrides: &Value,
    ) -> Result<Vec<Problem<'a>>> {
        let (mut defaults, mut table) = (Settings::default(), self.judge_table().clone());
        // The table of online judges is `bundle`'s to read.
        table.as_object_mut().map(|table| table.remove("judges"));
        defaults.apply(&table, &self.root, &self.origin("judge"))?;
        self.refuse_clashes(packages)?;
        packages.iter().map(|package| Problem::new(package, defaults.clone(), overrides)).collect()
    }

    /// Cargo builds targets of one kind and name to one path, so one would run in the other's place.
    fn refuse_clashes(&self, selected: &[&Package]) -> Result<()> {
        let targets =
            self.metadata.packages.iter().flat_map(|p| p.targets.iter().map(move |t| (p, t)));
        let programs = targets.filter(|(_, target)| target.is_bin() || target.is_example());
        let namesakes = programs.into_group_map_by(|(_, target)| (&target.name, target.is_bin()));
        for (_, sharers) in namesakes.iter().sorted_by_key(|(key, _)| *key) {
            if let [(first, target), (second, _), ..] = sharers[..]
                && sharers.iter().any(|(package, _)| selected.iter().any(|s| s.id == package.id))
            {
                // A copied problem still has the original's names.
                let stem =
                    target.src_path.file_stem().filter(|_| target.is_example()).unwrap_or("main");
                let ours =
                    if target.name == format!("{}-{stem}", first.name) { second } else { first };
                let kind = if target.is_bin() { "bin" } else { "example" };
                let path =
                    target.src_path.strip_prefix(folder_of(first)).unwrap_or(&target.src_path);
                bail!(
                    "`{}` and `{}` both have a target named `{name}`, and would overwrite each other's; \
                     name it in {}:\n\n[[{kind}]]\nname = \"{}-{stem}\"\npath = \"{path}\"",
                    first.name,
                    second.name,
                    short_path(ours.manifest_path.as_std_path()),
                    ours.name,
                    name = target.name,
                );
            }
        }
        Ok(())
    }
}
