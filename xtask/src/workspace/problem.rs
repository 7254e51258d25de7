//! One problem: its settings, and which of its targets plays which part.

use super::build::Built;
use super::folder_of;
use super::settings::{Role, Settings};
use crate::judge::{Failure, Rules, Verdict};
use crate::process::Program;
use crate::text::short_path;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Package, Target};
use serde_json::Value;
use std::path::{Path, PathBuf};

pub struct Problem<'a> {
    pub package: &'a Package,
    pub solution: &'a Target,
    pub settings: Settings,
}

pub struct WrongSolution<'a> {
    pub name: &'a str,
    pub target: &'a Target,
    pub verdict: Verdict,
}

/// A problem's helpers, built.
pub struct Toolkit {
    pub rules: Rules,
    pub generator: Option<Program>,
    pub brute: Option<Program>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        package: &'a Package,
        mut settings: Settings,
        overrides: &Value,
    ) -> Result<Self> {
        let (folder, manifest) =
            (folder_of(package), short_path(package.manifest_path.as_std_path()));
        let origin = format!("{manifest}, [package.metadata.judge]");
        settings.apply(&package.metadata["judge"], folder, &origin)?;
        settings.apply(overrides, Path::new("."), "the command line")?;
        let binaries = || package.targets.iter().filter(|target| target.is_bin());
        let main = binaries().find(|target| target.src_path == folder.join("src/main.rs"));
        let solution = main.or(binaries().next().filter(|_| binaries().count() == 1));
        let solution =
            solution.with_context(|| format!("{manifest}: the solution must be src/main.rs"))?;
        Ok(Self { package, solution, settings })
    }

    pub fn name(&self) -> &'a str {
        self.package.name.as_str()
    }

    pub fn cases_folder(&self) -> PathBuf {
        folder_of(self.package).join("cases")
    }

    /// The example in `examples/<stem>.rs` or `examples/<stem>/main.rs`.
    fn example(&self, stem: &str) -> Option<&'a Target> {
        let base = folder_of(self.package).join("examples");
        let paths = [format!("{stem}.rs"), format!("{stem}/main.rs")].map(|path| base.join(path));
        let mut examples = self.package.targets.iter().filter(|target| target.is_example());
        examples.find(|target| paths.iter().any(|path| target.src_path == *path))
    }

    /// What has to be built for these roles.
    pub fn helper_targets(&self, roles: &[Role]) -> Vec<&'a Target> {
        let unset = roles.iter().filter(|role| !self.settings.commands.contains_key(role));
        unset.filter_map(|role| self.example(role.example())).collect()
    }

    /// Roles outside `roles` are left empty. A helper that did not compile is the judge's fault.
    pub fn toolkit(&self, built: &Built, roles: &[Role]) -> Result<Toolkit, Failure> {
        let helper =
            |role: Role| match (self.settings.commands.get(&role), self.example(role.example())) {
                _ if !roles.contains(&role) => Ok(None),
                (None, Some(target)) => built
                    .program(target)
                    .map(Some)
                    .map_err(|failure| Failure::of_helper(role.name(), failure.message)),
                (command, _) => Ok(command.cloned()),
            };
        let rules = Rules {
            checker: helper(Role::Checker)?,
            interactor: helper(Role::Interactor)?,
            ..self.settings.rules()
        };
        Ok(Toolkit { rules, generator: helper(Role::Generator)?, brute: helper(Role::Brute)? })
    }

    /// Each file in `examples/wrong` must be declared, or it would prove nothing unnoticed.
    pub fn wrong_solutions(&self) -> Result<Vec<WrongSolution<'_>>> {
        let manifest = short_path(self.package.manifest_path.as_std_path());
        let files = std::fs::read_dir(folder_of(self.package).join("examples/wrong"));
        for path in files.into_iter().flatten().flatten().map(|entry| entry.path()) {
            if let Some(stem) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".rs"))
            {
                ensure!(
                    stem.starts_with('.') || self.settings.wrong.contains_key(stem),
                    "{} has no verdict; add to {manifest}:\n\n[package.metadata.judge.wrong]\n{stem} = \"WA\"",
                    short_path(&path)
                );
            }
        }
        let mut found = Vec::new();
        for (name, &verdict) in &self.settings.wrong {
            let target = self.example(&format!("wrong/{name}")).with_context(|| {
                format!(
                    "{manifest}: the wrong solution `{name}` needs its file, and:\n\n[[example]]\n\
                     name = \"{}-{name}\"\npath = \"examples/wrong/{name}.rs\"",
                    self.name()
                )
            })?;
            found.push(WrongSolution { name, target, verdict });
        }
        Ok(found)
    }
}
