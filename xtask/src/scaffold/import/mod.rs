//! Importing a problem's cases, settings and programs from Competitive Companion, a folder or zip
//! of cases, or a problem package.

pub mod companion;
mod http;
mod listener;
pub mod userscript;

pub use crate::packages::formats::Contents;
pub use listener::{Message, listen};

use crate::packages::formats::Package;
use crate::packages::{self, CaseSet, StoredCase};
use crate::settings::{self, Role, Setting};
use crate::support::files;
use crate::support::text::{count, is_hidden, is_joiner, numbered, short_path};
use anyhow::{Context, Result, bail, ensure};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const LONGEST_LABEL: usize = 300;

/// The settings and the files that a new problem gets from its source.
#[derive(Default)]
pub struct Import {
    /// The settings to write under `[package.metadata.judge]` in the problem's manifest.
    pub settings: toml::Table,
    /// The files to write, by their paths relative to the problem's folder.
    pub files: BTreeMap<PathBuf, Contents>,
    /// A checker or an interactor that the user has to write.
    pub needs: Option<Role>,
    pub notices: Vec<String>,
    /// Keeps an unpacked archive on disk until its files have been copied.
    _source: CaseSet,
}

impl Import {
    pub fn from_path(path: &Path) -> Result<Self> {
        ensure!(
            !path.to_string_lossy().contains("://"),
            "--from takes a file or a folder; for a web page, use `listen`"
        );
        if !path.is_dir() && !packages::is_zip(path) && !packages::is_suite(path) {
            let is_archive = ["gz", "tgz", "tar", "7z", "rar", "xz", "bz2"]
                .iter()
                .any(|known| path.extension().is_some_and(|found| found == *known));
            ensure!(
                !is_archive,
                "unpack {} first; of archives, only a zip is read",
                short_path(path)
            );
            return companion::parse(files::read_text(path)?.as_bytes()).with_context(|| {
                format!("{} is not a Competitive Companion payload", short_path(path))
            });
        }
        let mut set = packages::find(path)?;
        let package = set.package.take().unwrap_or_default();
        if set.cases.is_empty() {
            let notes =
                set.notes.iter().chain(&package.notes).map(|note| format!("\nnote: {note}"));
            let (path, notes) = (short_path(path), notes.collect::<String>());
            bail!("there are no cases in {path}; a case is NAME.in with NAME.ans{notes}");
        }
        let mut import = Self::default();
        let is_interactive = package.roles().contains(&Role::Interactor);
        for stored in &set.cases {
            ensure!(
                is_interactive || stored.case.answer.file().is_some(),
                "{} has no .ans or .out file beside it",
                set.show(&stored.case.input)
            );
            import.add_case(stored, &package)?;
        }
        import.notices.append(&mut set.notes);
        import.add_package(package)?;
        Ok(Self { _source: set, ..import })
    }

    fn add_case(&mut self, stored: &StoredCase, package: &Package) -> Result<()> {
        let stem = stored.name.replace(|c: char| is_hidden(c) || r#"/\:*?"<>|"#.contains(c), "-");
        let path_of = |stem: &str, extension| PathBuf::from(format!("cases/{stem}.{extension}"));
        let is_free = |stem: &String| !self.files.contains_key(&path_of(stem, "in"));
        let stem = numbered(stem).find(is_free).unwrap_or_default();
        self.files.insert(path_of(&stem, "in"), Contents::CopyOf(stored.case.input.clone()));
        if let Some(answer) = stored.case.answer.file() {
            self.files.insert(path_of(&stem, "ans"), Contents::CopyOf(answer.into()));
            if stored.is_unconfirmed {
                let mark = path_of(&stem, packages::UNCONFIRMED_EXTENSION);
                self.files.insert(mark, Contents::CopyOf(answer.into()));
            }
        }
        let mut own = stored.settings.as_object().cloned().unwrap_or_default();
        own.retain(|key, value| package.settings.get(key) != Some(value));
        if !own.is_empty() {
            let text = Contents::Text(toml::to_string(&own)?);
            self.files.insert(path_of(&stem, packages::SETTINGS_EXTENSION), text);
        }
        Ok(())
    }

    fn add_package(&mut self, mut package: Package) -> Result<()> {
        package.settings.retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
        self.settings = toml::Table::try_from(package.settings)?;
        self.set_label("title", &package.title);
        self.set_label("url", &package.url);
        self.files.extend(package.programs);
        self.needs = package.needs;
        self.notices.extend(package.notes);
        Ok(())
    }

    /// Sets the setting `key`, which is `title` or `url`. The text is first put on one line,
    /// cleared of invisible characters and cut to a maximum length.
    pub fn set_label(&mut self, key: &str, text: &str) {
        let mut words = text
            .split(|c: char| c.is_whitespace() || is_hidden(c) && !is_joiner(c))
            .filter(|word| !word.is_empty());
        let line: String = words.join(" ").chars().take(LONGEST_LABEL).collect();
        if !line.is_empty() {
            self.settings.insert(key.into(), line.trim_end().into());
        }
    }

    pub fn label(&self, key: &str) -> &str {
        self.settings.get(key).and_then(toml::Value::as_str).unwrap_or("")
    }

    pub fn set_limits(&mut self, milliseconds: Option<f64>, mebibytes: Option<f64>) {
        self.set_limit(&settings::TIME_LIMIT, milliseconds);
        self.set_limit(&settings::MEMORY_LIMIT, mebibytes);
    }

    pub fn set_limit(&mut self, setting: &Setting, value: Option<f64>) {
        let key = setting.key;
        match value {
            Some(value) if setting.validate(&(value.round() as u64).into()).is_ok() => {
                self.settings.insert(key.into(), (value.round() as i64).into());
            }
            Some(value) => self
                .notices
                .push(format!("{value} makes no sense as `{key}`, so the default applies")),
            None => {}
        }
    }

    pub fn write_files(&self, folder: &Path, cancel: &CancelToken) -> Result<()> {
        for (path, contents) in &self.files {
            cancel.check()?;
            let written = contents.write(&folder.join(path));
            written.with_context(|| format!("cannot write {}", short_path(path)))?;
        }
        Ok(())
    }

    pub fn summary(&self) -> String {
        let is_input = |path: &&PathBuf| {
            path.starts_with("cases") && path.extension().is_some_and(|e| e == "in")
        };
        match self.files.keys().filter(is_input).count() {
            0 => "no cases yet: add cases/sample.in and cases/sample.ans".into(),
            cases => count(cases, "case"),
        }
    }
}
