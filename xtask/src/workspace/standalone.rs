//! Judging a folder of cases that belongs to no problem, perhaps outside any workspace.

use super::{PlainFolder, Problem, Workspace, WorkspaceManifest, folder_of, manifest, plain};
use crate::packages::formats::{Contents, Package};
use crate::packages::{self, CaseSet, SAMPLE_FOLDERS};
use crate::settings::{Overrides, Role};
use crate::support::text::short_path;
use crate::support::{console, files};
use anyhow::{Context, Result, ensure};
use gridwalk_exec::{CancelToken, Scratch};
use serde_json::Value;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3Default;

impl Workspace {
    /// A workspace with no members, for use where there is no Cargo workspace, or none that Cargo
    /// can load. If there is a workspace manifest, its settings and languages still apply.
    pub fn without_members() -> Result<Self> {
        let (root, metadata) = match WorkspaceManifest::search()? {
            Some(manifest) => {
                let tables: Value = toml::from_str(&manifest.document().to_string())?;
                (manifest.root, tables["workspace"]["metadata"].clone())
            }
            None => (std::env::current_dir()?, Value::Null),
        };
        let target = cache_folder()?.join("gridwalk");
        Ok(Self {
            root,
            target,
            packages: Vec::new(),
            metadata,
            observer: None,
            may_build_incrementally: false,
            runner: None,
            mirror: None,
        })
    }

    /// The Cargo workspace that has `source` as one of its binaries, such as a contest of
    /// cargo-compete. Returns `None` for any other source, which is then built without Cargo.
    pub fn of_binary(source: &Path, cancel: &CancelToken) -> Result<Option<Self>> {
        let source = files::normalize(&std::path::absolute(source)?);
        let folder = plain::folder_around(&source);
        let is_in_a_crate = source.extension().is_some_and(|extension| extension == "rs")
            && source.starts_with(folder.join("src"))
            && manifest::read(&folder.join("Cargo.toml"))
                .is_ok_and(|found| found.contains_key("package"));
        if !is_in_a_crate {
            return Ok(None);
        }
        let workspace = Self::at(folder, cancel)?;
        Ok(workspace.package_with_target(&source).is_some().then_some(workspace))
    }

    fn package_with_target(&self, source: &Path) -> Option<&cargo_metadata::Package> {
        self.packages.iter().find(|package| package.targets.iter().any(|t| t.src_path == source))
    }

    /// Makes a problem out of a plain folder. If its cases belong to a problem package, the
    /// package's limits, comparison, checker and validators apply.
    pub fn problem_of_plain_folder(
        &self,
        plain: PlainFolder,
        overrides: &Overrides,
    ) -> Result<Problem> {
        let (mut settings, cases) = (self.default_settings()?, &plain.samples);
        // Ignore errors here. Anything that is wrong with the cases is reported later, when they
        // are judged.
        let set = if packages::may_be_a_package(cases) {
            packages::find(cases).unwrap_or_default()
        } else {
            CaseSet::default()
        };
        if let Some(package) = &set.package {
            let folder = self.keep_programs(package)?;
            settings.apply(&package.settings.clone().into(), &folder, &short_path(cases))?;
            for note in &package.notes {
                console::status(format!("note: {note}"));
            }
        }
        overrides.apply_to(&mut settings)?;
        let package = plain.solution().and_then(|source| self.package_with_target(source));
        let problem = Problem {
            name: name_of_cases(cases),
            folder: package.map_or(&*plain.folder, folder_of).into(),
            settings,
            package: package.cloned(),
            languages: self.languages()?,
            overrides: overrides.clone(),
            root: self.root.clone(),
            plain: Some(plain),
        };
        problem.note_unedited_format();
        if let Some(role) = set.package.and_then(|package| package.needs) {
            let is_uncompared = role == Role::Checker && problem.settings.compare.is_none();
            let (cases, key) = (short_path(&problem.cases_path()), role.example());
            ensure!(
                problem.helper(role).is_some() || is_uncompared,
                "{cases} cannot be judged without --{key}"
            );
        }
        Ok(problem)
    }

    /// Copies the package's programs to a folder that is named after a hash of their contents, and
    /// returns that folder. The copies remain after an unpacked archive is deleted. Their paths are
    /// the same in the next run, so that run finds their builds in the cache.
    fn keep_programs(&self, package: &Package) -> Result<PathBuf> {
        let mut hasher = Xxh3Default::new();
        for (path, contents) in &package.programs {
            match contents {
                Contents::Text(text) => (path, text).hash(&mut hasher),
                Contents::CopyOf(source) => (path, files::read_bytes(source)?).hash(&mut hasher),
            }
        }
        let parent = self.target.join("gridwalk/packages");
        let folder = parent.join(format!("{:032x}", hasher.digest128()));
        let write = || {
            std::fs::create_dir_all(&parent)?;
            let scratch = Scratch::inside(&parent)?;
            let staged = scratch.folder("new")?;
            for (path, contents) in &package.programs {
                contents.write(&staged.join(path))?;
            }
            match std::fs::rename(staged, &folder) {
                // Another run has made the same folder in the meantime, so use that one.
                Err(_) if folder.is_dir() => Ok(()),
                renamed => anyhow::Ok(renamed?),
            }
        };
        if !package.programs.is_empty() && !folder.is_dir() {
            write().with_context(|| format!("cannot write {}", short_path(&folder)))?;
        }
        Ok(folder)
    }
}

/// A name for a problem that is only a set of cases: the name of its folder or zip. For a folder
/// with a name such as `cases` or `test`, the parent folder's name is used.
fn name_of_cases(path: &Path) -> String {
    let path = files::normalize(path);
    let mut names = path.ancestors().filter_map(Path::file_name);
    names
        .find(|name| SAMPLE_FOLDERS.iter().all(|usual| name != usual))
        .unwrap_or("cases".as_ref())
        .display()
        .to_string()
}

/// The current user's cache folder. A folder that users share is never used, since somebody else
/// could put a program there for the runner to execute.
pub(super) fn cache_folder() -> Result<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os);
    let usual = std::env::home_dir().map(|home| home.join(".cache"));
    let folder = named.map(PathBuf::from).chain(usual).find(|folder| folder.is_absolute());
    folder.context("there is no home folder to keep builds in; set XDG_CACHE_HOME")
}
