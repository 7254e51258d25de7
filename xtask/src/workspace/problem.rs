//! One problem: its name, folder and settings.

use super::started::is_example_format;
use super::{CargoTarget, PlainFolder, folder_of};
use crate::packages::{self, CaseSet};
use crate::settings::languages::Languages;
use crate::settings::{Overrides, Settings};
use crate::support::console;
use crate::support::text::short_path;
use anyhow::Result;
use cargo_metadata::Package;
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Problem {
    /// The name that users type and that reports show, such as `queen` or `abc350/a`.
    pub name: String,
    pub folder: PathBuf,
    pub settings: Settings,
    /// The problem's Cargo package. It is `None` for a folder of cases that is judged without a
    /// problem's crate.
    pub package: Option<Package>,
    /// For a problem that is no member of a Gridwalk workspace, where its files are.
    pub plain: Option<PlainFolder>,
    pub languages: Languages,
    pub overrides: Overrides,
    /// The workspace's root.
    pub(super) root: PathBuf,
}

impl Problem {
    pub(super) fn new(
        name: String,
        package: Package,
        root: &Path,
        mut settings: Settings,
        languages: Languages,
        overrides: &Overrides,
    ) -> Result<Self> {
        let (folder, manifest) = (folder_of(&package), package.manifest_path.as_std_path());
        let origin = format!("{}, [package.metadata.judge]", short_path(manifest));
        settings.apply(&package.metadata["judge"], folder, &origin)?;
        overrides.apply_to(&mut settings)?;
        let problem = Self {
            name,
            folder: folder.into(),
            settings,
            package: Some(package),
            plain: None,
            languages,
            overrides: overrides.clone(),
            root: root.into(),
        };
        problem.note_unedited_format();
        Ok(problem)
    }

    /// A name to use for files about this problem, such as `abc350-a`. It is the Cargo package's
    /// name, which is unique in the workspace.
    pub fn file_name(&self) -> String {
        let name = self.package.as_ref().map(|package| package.name.to_string());
        name.unwrap_or_else(|| self.name.replace('/', "-"))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    /// The name that selects this problem on a command line. A problem in a plain folder has none.
    pub fn name_to_type(&self) -> Option<String> {
        self.plain.is_none().then(|| self.name.clone())
    }

    /// The folder that holds the problem's `format.txt` and `examples/`.
    pub fn folder_of_parts(&self) -> &Path {
        self.plain.as_ref().map_or(&self.folder, |plain| &plain.folder)
    }

    /// The folder, zip or test suite that holds the problem's own cases. It may not exist.
    pub fn cases_path(&self) -> PathBuf {
        match &self.plain {
            Some(plain) => plain.samples.clone(),
            None => packages::cases_folder_in(&self.folder),
        }
    }

    /// The folder that a new case is saved in.
    pub fn cases_folder(&self) -> PathBuf {
        let path = self.cases_path();
        if packages::is_suite(&path) { packages::folder_of_suite(&path) } else { path }
    }

    /// Finds the cases in the folder or zip `instead`, if one is given. Otherwise finds the
    /// problem's own cases, of which there may be none.
    pub fn cases(&self, instead: Option<&Path>) -> Result<CaseSet> {
        match instead {
            Some(folder) => packages::find(folder),
            None if self.cases_path().exists() => packages::find(&self.cases_path()),
            None => Ok(CaseSet::default()),
        }
    }

    /// The file that declares the input's format. That is the file that `input-format` names, or
    /// else `format.txt` in the problem's folder, unless that is still the unedited example.
    pub fn format_file(&self) -> Option<PathBuf> {
        if self.has_unedited_format() { None } else { self.format_path() }
    }

    /// Like [`Problem::format_file`], but an unedited example counts too.
    pub(super) fn format_path(&self) -> Option<PathBuf> {
        if let Some(named) = &self.settings.input_format {
            return Some(named.clone());
        }
        let usual = self.folder_of_parts().join("format.txt");
        usual.is_file().then_some(usual)
    }

    fn has_unedited_format(&self) -> bool {
        self.settings.input_format.is_none()
            && self.format_path().is_some_and(|path| is_example_format(&path))
    }

    pub(super) fn note_unedited_format(&self) {
        if self.has_unedited_format()
            && let Some(path) = self.format_path()
        {
            let path = short_path(&path);
            console::status(format!("note: {path} is still the example, so it is not used"));
        }
    }

    /// Whether `check` runs the largest inputs.
    pub fn tries_limits(&self) -> bool {
        self.settings.try_limits.unwrap_or_else(|| self.format_file().is_some())
    }

    /// The settings for a case that has settings of its `own`. Those override the problem's
    /// settings, and the command line overrides both.
    pub fn settings_with(&self, own: &Value, origin: &str) -> Result<Settings> {
        let mut settings = self.settings.clone();
        settings.apply(own, &self.folder, origin)?;
        self.overrides.apply_to(&mut settings)?;
        Ok(settings)
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = CargoTarget> {
        self.package.iter().flat_map(CargoTarget::all_of)
    }
}
