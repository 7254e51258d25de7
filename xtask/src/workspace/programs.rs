//! Finding a problem's programs: its solutions, its helpers such as the checker, and its known
//! wrong solutions.

use super::Problem;
use crate::judge::Verdict;
use crate::packages::entries;
use crate::settings::{NamedProgram, Role};
use crate::support::text::{one_line, short_path, suggestion};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// Anything that `build` can turn into a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ProgramSource {
    Target(CargoTarget),
    Named(NamedProgram),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CargoTarget {
    pub package_id: String,
    pub kind: TargetKind,
    pub name: String,
    /// The target's root source file.
    pub path: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TargetKind {
    Bin,
    Example,
}

/// A solution with a known mistake. It tests the cases: at least one of them must make it fail.
#[derive(Clone)]
pub struct WrongSolution {
    pub name: String,
    pub source: ProgramSource,
    pub verdict: Verdict,
}

impl CargoTarget {
    /// A package's binaries and examples.
    pub fn all_of(package: &Package) -> impl Iterator<Item = Self> {
        let of = |target: &Target| Self {
            package_id: package.id.repr.clone(),
            kind: if target.is_bin() { TargetKind::Bin } else { TargetKind::Example },
            name: target.name.clone(),
            path: target.src_path.clone().into(),
        };
        package.targets.iter().filter(|target| target.is_bin() || target.is_example()).map(of)
    }
}

impl Problem {
    fn binaries(&self) -> impl Iterator<Item = CargoTarget> {
        self.targets().filter(|target| target.kind == TargetKind::Bin)
    }

    /// The crate's own solution.
    pub fn solution(&self) -> Result<CargoTarget> {
        // The other binaries of a plain folder's crate solve other problems.
        if let Some(plain) = &self.plain {
            let target = plain.solution().and_then(|source| self.target_at(source));
            return target.context("the solution is no binary of a crate");
        }
        let main = self.binaries().find(|target| target.path == self.folder.join("src/main.rs"));
        main.or_else(|| self.binaries().exactly_one().ok()).with_context(|| {
            format!("{}: the solution must be src/main.rs", short_path(&self.manifest()))
        })
    }

    /// The binary or the example whose root source is `file`.
    pub fn target_at(&self, file: &Path) -> Option<CargoTarget> {
        let file = file.canonicalize().ok()?;
        self.targets().find(|target| target.path.canonicalize().is_ok_and(|path| path == file))
    }

    /// The alternative solution in `src/bin/<name>.rs`.
    pub fn alternative(&self, name: &str) -> Result<CargoTarget> {
        let base = self.folder.join("src/bin");
        let stem = |target: &CargoTarget| {
            let first = target.path.strip_prefix(&base).ok()?.iter().next()?;
            Some(first.to_str()?.trim_end_matches(".rs").to_owned())
        };
        let is_wanted =
            |target: &CargoTarget| target.name == name || stem(target).is_some_and(|s| s == name);
        self.binaries().find(is_wanted).with_context(|| {
            let known = self.binaries().filter_map(|target| stem(&target)).collect_vec();
            let hint = suggestion(name, known.iter().map(String::as_str));
            format!("{} has no src/bin/{}.rs{hint}", self.name, one_line(name))
        })
    }

    /// The program that a setting names, or else the example that is named after the role.
    pub fn helper(&self, role: Role) -> Option<ProgramSource> {
        self.helpers(role).into_iter().next()
    }

    /// Like [`Problem::helper`], but returns every program for the role, since a problem may have
    /// several validators.
    pub fn helpers(&self, role: Role) -> Vec<ProgramSource> {
        match self.settings.programs(role) {
            // Importing a package can leave a checker's template for the user to fill in. Under
            // `compare = "none"`, ignore that unwritten checker, so that the problem can still be
            // run.
            [] if role == Role::Checker
                && self.settings.compare.is_none()
                && self.has_unwritten(role) =>
            {
                Vec::new()
            }
            [] => self.example(role.example()).into_iter().collect(),
            named => named.iter().cloned().map(ProgramSource::Named).collect(),
        }
    }

    /// Whether the program for this role is still an unfilled template, which the user has yet to
    /// write.
    pub fn has_unwritten(&self, role: Role) -> bool {
        self.settings.programs(role).is_empty()
            && self.example(role.example()).is_some_and(|example| is_unwritten(&example))
    }

    /// Finds the program `examples/<stem>`. It may be a Cargo example, or a source file or folder
    /// in another language. If there are several, one that has been written is preferred to an
    /// unfilled template, and a Cargo example is preferred to the others.
    pub fn example(&self, stem: &str) -> Option<ProgramSource> {
        let base = self.folder_of_parts().join("examples").join(stem);
        let paths = [base.with_added_extension("rs"), base.join("main.rs")];
        let is_wanted = |t: &CargoTarget| t.kind == TargetKind::Example && paths.contains(&t.path);
        let others = entries(base.parent()?).into_iter().filter(|path| {
            let name = if path.is_dir() { path.clone() } else { path.with_extension("") };
            name == base && self.is_in_another_language(path)
        });
        let target = self.targets().find(is_wanted).map(ProgramSource::Target);
        let mut found = target.into_iter().chain(others.map(found_at)).collect_vec();
        match found.iter().position(|source| !is_unwritten(source)) {
            Some(written) => Some(found.swap_remove(written)),
            None => found.pop(),
        }
    }

    /// Whether `path` is, or is a folder with, a source in a known language other than Rust. Rust
    /// examples are built by Cargo instead, so that they can use their dependencies.
    fn is_in_another_language(&self, path: &Path) -> bool {
        let is_source =
            |file: &Path| self.languages.of(file).is_some_and(|found| found.name != "rust");
        is_source(path) || entries(path).iter().any(|file| is_source(file))
    }

    /// The wrong solutions that the setting `wrong` declares. A source in `examples/wrong` that is
    /// not declared is an error, because it would otherwise never be run, and nobody would notice.
    pub fn wrong_solutions(&self) -> Result<Vec<WrongSolution>> {
        let manifest = short_path(&self.manifest());
        for path in entries(&self.folder.join("examples/wrong")) {
            if let Some(stem) = path.file_stem().and_then(|stem| stem.to_str())
                && self.languages.of(&path).is_some()
            {
                ensure!(
                    self.settings.wrong.contains_key(stem),
                    "{} has no verdict; add to {manifest}:\n\n[package.metadata.judge.wrong]\n{stem} = \"WA\"",
                    short_path(&path)
                );
            }
        }
        let mut found = Vec::new();
        for (name, &verdict) in &self.settings.wrong {
            let source = self.example(&format!("wrong/{name}")).with_context(|| {
                format!(
                    "{manifest}: the wrong solution `{name}` needs its file, and:\n\n[[example]]\n\
                     name = \"{}-{name}\"\npath = \"examples/wrong/{name}.rs\"",
                    self.file_name()
                )
            })?;
            found.push(WrongSolution { name: name.clone(), source, verdict });
        }
        Ok(found)
    }
}

fn found_at(path: PathBuf) -> ProgramSource {
    ProgramSource::Named(NamedProgram::here(path))
}

/// Whether a helper's source is still an unfilled template. Each template in Rust calls
/// `gridwalk_kit::unwritten()`, and each other template prints that function's message. The user
/// replaces those lines with real code.
fn is_unwritten(source: &ProgramSource) -> bool {
    let mark = match source {
        ProgramSource::Target(_) => "unwritten()",
        ProgramSource::Named(_) => "this program is not written yet",
    };
    source.main_text().is_some_and(|text| text.contains(mark))
}
