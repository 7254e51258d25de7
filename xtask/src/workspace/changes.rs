//! Which files a problem depends on, and so which problems a change can affect.

use super::links::{places_along, with_links};
use super::{OTHER_KEYS, Problem, Workspace, contests, folder_of, manifest, mentioned_by};
use crate::settings::languages::Languages;
use crate::settings::{NamedProgram, Role};
use crate::support::build_tools::output_of;
use crate::support::files;
use crate::support::text::one_line;
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Package};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use serde_json::Value;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The files and folders in the workspace's root that every build depends on.
const BUILD_SETTINGS: [&str; 4] = ["Cargo.toml", ".cargo", "rust-toolchain", "rust-toolchain.toml"];

impl Workspace {
    /// Picks out the `problems` that the changes since a git `revision` can affect. Uncommitted
    /// changes and new files count too. `named` holds the paths that command-line options name, and
    /// a change to one of those affects every problem.
    pub fn affected_since<'a>(
        &self,
        revision: &str,
        problems: Vec<&'a Package>,
        named: &[PathBuf],
        cancel: &CancelToken,
    ) -> Result<Vec<&'a Package>> {
        let git = |arguments: &[&str]| {
            let printed =
                output_of(Command::new("git").args(arguments).current_dir(&self.root), cancel)?;
            anyhow::Ok(String::from_utf8_lossy(&printed).into_owned())
        };
        let commit =
            git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
        let commit = commit.with_context(|| {
            format!(
                "--since: git knows no revision `{}`; a shallow clone may lack it",
                one_line(revision)
            )
        })?;
        let commit = commit.trim();
        let top = self.root.join(git(&["rev-parse", "--show-cdup"])?.trim());
        let top = places_along(&top).pop().unwrap_or(top);
        let names =
            git(&["diff", "--name-only", "--no-relative", "--no-renames", "-z", commit, "--"])?
                + &git(&[
                    "ls-files",
                    "--others",
                    "--exclude-standard",
                    "--full-name",
                    "-z",
                    "--",
                    ":/",
                ])?;
        let changed: Vec<PathBuf> =
            names.split_terminator('\0').map(|name| top.join(name)).collect();
        // A changed path may lie inside an input, or contain an input. The second happens with a
        // submodule, since git names only the submodule and not the changed files in it.
        let touches = |inputs: BTreeSet<PathBuf>| {
            let mut places = inputs.iter().flat_map(|input| places_along(input));
            places.any(|i| changed.iter().any(|file| file.starts_with(&i) || i.starts_with(file)))
        };

        // Adding a problem only adds lines to the lock file, while a new version of a library
        // replaces lines. So only removed lines mean that every problem may be affected.
        let lock_change = git(&["diff", "--numstat", commit, "--", "Cargo.lock"])?;
        let has_new_versions = lock_change.split('\t').nth(1).is_some_and(|removed| removed != "0");
        let languages = self.languages()?;
        let common = [named, &self.common_inputs()?].concat();
        let common = common.iter().flat_map(|path| self.dependencies_of(path, &languages));
        let settings = BUILD_SETTINGS.map(|path| self.root.join(path));
        let runner = self.runner.clone();
        if has_new_versions || touches(common.chain(settings).chain(runner).collect()) {
            return Ok(problems);
        }
        let (mut non_members, mut is_touched) = (HashMap::new(), HashMap::new());
        let is_affected = |problem: &&Package| {
            let mut describe = |folder: &Path| {
                let found = non_members.entry(folder.to_owned()).or_insert_with(|| {
                    let packages = Workspace::at(folder, cancel).ok()?.packages;
                    packages.into_iter().find(|package| folder_of(package) == folder)
                });
                found.clone()
            };
            let named = paths_in(&problem.metadata["judge"], folder_of(problem));
            self.folders_needed_by(problem, &mut describe).into_iter().chain(named).any(|path| {
                *is_touched
                    .entry(path)
                    .or_insert_with_key(|p| touches(self.dependencies_of(p, &languages)))
            })
        };
        let affected = problems.into_iter().filter(is_affected).collect();
        cancel.check()?;
        Ok(affected)
    }

    /// The paths in the root manifest that every problem depends on: programs that its settings
    /// name, such as a checker, and local crates under `[patch]`.
    fn common_inputs(&self) -> Result<Vec<PathBuf>> {
        let document = manifest::read(&self.root.join("Cargo.toml"))?;
        let tables = |item: &toml_edit::Item| {
            let entries = item.as_table_like().into_iter().flat_map(|table| table.iter());
            entries.map(|(_, inner)| inner.clone()).collect_vec()
        };
        let patches = document.get("patch").into_iter().flat_map(tables).flat_map(|t| tables(&t));
        let patches =
            patches.filter_map(|patch| Some(self.root.join(patch.get("path")?.as_str()?)));
        let settings = self.judge_table().as_object().into_iter().flatten();
        let settings = settings.filter(|(key, _)| !OTHER_KEYS.contains(&key.as_str()));
        Ok(patches.chain(settings.flat_map(|(_, value)| paths_in(value, &self.root))).collect())
    }

    /// Everything that a file or a folder depends on: the path itself, the symbolic links under it,
    /// and every file that its sources mention.
    fn dependencies_of(&self, path: &Path, languages: &Languages) -> BTreeSet<PathBuf> {
        let skips = |name: &str| name.starts_with('.') || ["cases", "target"].contains(&name);
        let files = match path.is_dir() {
            true => files::list(path, skips).unwrap_or_default(),
            false => vec![path.into()],
        };
        // Search a crate's Rust files in a single call, so that each is read only once. Every other
        // file is searched as a program of its own.
        let (rust, others): (Vec<_>, _) =
            files.into_iter().partition(|file| file.extension().is_some_and(|e| e == "rs"));
        let programs = others.chunks(1).chain([&rust[..]]);
        let mentioned = programs.flat_map(|sources| mentioned_by(sources, &self.root, languages));
        mentioned.chain(with_links(path)).collect()
    }

    /// The files and folders that the problems' verdicts depend on, for `--watch`. The builds later
    /// report any further files that they read.
    pub fn inputs_of(&self, problems: &[Problem]) -> Vec<PathBuf> {
        let packages = problems.iter().flat_map(|problem| &problem.package);
        let folders = packages.flat_map(|package| self.folders_needed_by(package, &mut |_| None));
        let helpers = problems.iter().flat_map(|p| Role::ALL.map(|role| p.settings.programs(role)));
        let formats = problems.iter().flat_map(Problem::format_path);
        let plain = problems.iter().filter(|problem| problem.plain.is_some());
        let folders = folders.chain(plain.flat_map(|problem| {
            [
                problem.cases_path(),
                problem.cases_folder(),
                problem.folder_of_parts().join("examples"),
            ]
        }));
        let own = folders.chain(helpers.flatten().flat_map(files_of)).chain(formats).unique();
        let mut inputs = BUILD_SETTINGS.map(|path| self.root.join(path)).to_vec();
        // The record of contests is an input too, because a new contest changes which problem a
        // short name such as `a` means.
        inputs.extend([self.root.join("Cargo.lock"), contests::path(&self.root)]);
        inputs.extend(own.flat_map(|path| with_links(&path)));
        inputs
    }

    /// Whether the loaded workspace is still valid after these files have been saved, so that Cargo
    /// need not be asked for it again.
    pub fn is_current_after(&self, saved: &[PathBuf]) -> bool {
        let targets = self.packages.iter().flat_map(|package| &package.targets);
        let is_known = |path: &PathBuf| targets.clone().any(|target| target.src_path == *path);
        // If the workspace was loaded through a mirror, check that the mirror still exists, since
        // `cargo clean` removes it.
        self.mirror.as_ref().is_none_or(|mirror| mirror.manifest().is_file())
            && !saved.is_empty()
            && saved.iter().all(|path| path.is_file() && is_known(path))
    }

    /// The problem's own folder, and the folders of all local libraries that it uses, directly or
    /// not. Libraries that only its helper programs use are included. `describe` is called to load
    /// a library that is not a member of the workspace.
    fn folders_needed_by(
        &self,
        problem: &Package,
        describe: &mut dyn FnMut(&Path) -> Option<Package>,
    ) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::from([folder_of(problem).to_owned()]);
        let mut pending = problem.dependencies.clone();
        while let Some(dependency) = pending.pop() {
            if let Some(path) = dependency.path.map(PathBuf::from)
                && folders.insert(path.clone())
            {
                let member = self.package(&dependency.name).filter(|p| folder_of(p) == path);
                let library = member.cloned().or_else(|| describe(&path));
                let needs = library.into_iter().flat_map(|library| library.dependencies);
                pending.extend(needs.filter(|need| need.kind != DependencyKind::Development));
            }
        }
        folders
    }
}

/// The paths that a program's name refers to: the file or folder itself if the name is a path, or
/// the files among its words if the name is a command.
pub fn files_of(program: &NamedProgram) -> Vec<PathBuf> {
    let (whole, words, folder) = match program {
        NamedProgram::Text { text, folder } => {
            (Some(text), shlex::split(&text.to_string_lossy()).unwrap_or_default(), folder)
        }
        NamedProgram::Words { words, folder } => (None, words.clone(), folder),
    };
    // A folder counts only as the command's first word, where it is a folder of sources. Later
    // words count only if they are files.
    let is_program = |index, path: &Path| path.is_file() || index == 0 && path.is_dir();
    let paths = words.iter().map(|word| folder.join(word)).enumerate();
    let named = paths.filter(|(index, path)| is_program(*index, path)).map(|(_, path)| path);
    named.chain(whole.map(|text| folder.join(text))).collect()
}

/// Treats every string in a table of settings as a possible path or command, and returns the paths
/// that the strings would refer to.
fn paths_in(settings: &Value, folder: &Path) -> Vec<PathBuf> {
    match settings {
        Value::String(text) if !text.is_empty() => {
            files_of(&NamedProgram::Text { text: text.into(), folder: folder.into() })
        }
        Value::Array(items) => items.iter().flat_map(|item| paths_in(item, folder)).collect(),
        Value::Object(table) => table.values().flat_map(|item| paths_in(item, folder)).collect(),
        _ => Vec::new(),
    }
}
