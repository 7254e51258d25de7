//! What an ICPC, Polygon or Hydro package says about its problem. Reading a package runs none of
//! its code.

mod hydro;
pub mod icpc;
mod polygon;
mod xml;
pub mod yaml;

use crate::judge::Case;
use crate::settings::{self, Role, Setting};
use crate::support::files::{self, LARGEST_TEXT};
use crate::support::text::short_path;
use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

/// The names of the files that describe a package. Every package, of any format, has one of them.
pub fn descriptions() -> Vec<&'static str> {
    [[icpc::DESCRIPTION, icpc::DOMJUDGE_DESCRIPTION, polygon::DESCRIPTION], hydro::CONFIGS].concat()
}

/// The subfolder of a problem's folder that a package's checker or interactor is copied to.
const VALIDATOR_FOLDER: &str = "validator";
/// The subfolder of a problem's folder that a package's input validators are copied to.
const INPUT_VALIDATORS: &str = "input_validators";
/// The time limit for a package that states no time limit. It is long, so that no correct solution
/// gets TLE.
const FALLBACK_SECONDS: f64 = 10.0;
const MOST_NOTES: usize = 100;

pub type Table = Map<String, Value>;

#[derive(Default)]
pub struct Package {
    pub title: String,
    pub url: String,
    /// The settings for the whole problem. Where they name a checker or an interactor, they use its
    /// path in `programs`.
    pub settings: Table,
    /// The files of the checker, the interactor and the validators, by their paths within a problem's folder.
    pub programs: BTreeMap<PathBuf, Contents>,
    /// A checker or an interactor that the package has, but that cannot be used as it is.
    pub needs: Option<Role>,
    /// Messages that tell the user where the runner judges differently from what the package asks
    /// for.
    pub notes: Vec<String>,
    pub(super) cases_folder: PathBuf,
    /// The cases that the package's description lists. Any other cases are found by their file
    /// names.
    pub(super) listed_cases: Vec<Case>,
    /// The settings that the package's description gives to single cases, by the path of each
    /// case's input.
    listed_settings: HashMap<PathBuf, Table>,
    case_rules: Option<CaseRules>,
    /// The total size of the validator flags that cases have been given so far. `count_flags`
    /// limits it.
    flag_bytes: u64,
}

/// The part of a package's description that gives single cases settings of their own.
enum CaseRules {
    Icpc(icpc::Groups),
    Hydro(hydro::CaseLimits),
}

pub enum Contents {
    Text(String),
    CopyOf(PathBuf),
}

impl Package {
    /// Reads the package that `folder` belongs to. `folder` may be the package's root, or a folder
    /// of its cases. Returns `None` if it belongs to no package.
    pub(super) fn around(folder: &Path) -> Result<Option<Self>> {
        Ok(Some(if folder.join(polygon::DESCRIPTION).is_file() {
            polygon::read(folder)?
        } else if let Some(data) = hydro::data_folder(folder) {
            hydro::read(folder, &data)?
        } else if let Some(root) = icpc::root(folder) {
            icpc::read(&root, folder)?
        } else {
            return Ok(None);
        }))
    }

    /// Which of a checker and an interactor the package has, whether or not the program can be used
    /// here.
    pub fn roles(&self) -> impl Iterator<Item = Role> {
        let has =
            |&role: &Role| self.needs == Some(role) || self.settings.contains_key(role.example());
        Role::JUDGING.into_iter().filter(has)
    }

    pub(super) fn may_be_a_case(&self, path: &Path) -> bool {
        match &self.case_rules {
            Some(CaseRules::Icpc(groups)) => groups.may_be_a_case(path),
            _ => true,
        }
    }

    /// For each of `cases`, the table of its own settings, or null if it has none.
    pub(super) fn settings_of(&mut self, cases: &[Case]) -> Result<Vec<Value>> {
        match self.case_rules.take() {
            Some(CaseRules::Icpc(groups)) => groups.apply_to(self, cases)?,
            Some(CaseRules::Hydro(limits)) => limits.apply_to(self, cases),
            None => {}
        }
        let own = |case: &Case| self.listed_settings.get(&case.input).cloned().into();
        Ok(cases.iter().map(own).collect())
    }

    fn set(&mut self, setting: &Setting, value: impl Into<Value>) {
        self.settings.insert(setting.key.into(), value.into());
    }

    fn set_limit(&mut self, setting: &Setting, value: Option<f64>) {
        let limit = self.limit(setting, value);
        self.settings.extend(limit);
    }

    /// Turns a limit into a key and a value for a table of settings. If the setting would refuse
    /// the value, this adds a note for the user and returns `None`.
    fn limit(&mut self, setting: &Setting, value: Option<f64>) -> Option<(String, Value)> {
        let (key, value) = (setting.key, value?);
        let whole = Value::from(value.round() as u64);
        if setting.validate(&whole).is_err() {
            self.note(format!("{value} makes no sense as `{key}`, so the default applies"));
            return None;
        }
        Some((key.into(), whole))
    }

    fn set_time_limit(&mut self, milliseconds: Option<f64>) {
        if milliseconds.is_none() {
            self.note(format!(
                "the package states no time limit, so it gets {FALLBACK_SECONDS} s; set `time-limit-ms`"
            ));
        }
        self.set_limit(&settings::TIME_LIMIT, milliseconds.or(Some(1000.0 * FALLBACK_SECONDS)));
    }

    /// Records each case's full score, given with the path of its input. If all cases that are
    /// worth points have the same full score, it also becomes the problem's setting.
    fn set_full_scores(&mut self, cases: Vec<(PathBuf, Option<f64>)>) {
        let mut scored = cases.iter().map(|(_, full)| *full).filter(|full| *full != Some(0.0));
        if let Ok(Some(full)) = scored.all_equal_value() {
            self.set(&settings::FULL_SCORE, full);
        }
        for (input, full) in cases.into_iter().filter_map(|(input, full)| Some((input, full?))) {
            let own = self.listed_settings.entry(input).or_default();
            own.insert(settings::FULL_SCORE.key.into(), full.into());
        }
    }

    /// Adds the size of `flags` to a running total, and fails if the total grows too large. Each
    /// case gets a copy of its group's flags, so a small package could otherwise use any amount of
    /// memory.
    fn count_flags<'a>(
        &mut self,
        flags: impl IntoIterator<Item = &'a String>,
        file: &Path,
    ) -> Result<()> {
        let sizes = flags.into_iter().map(|flag| (size_of::<String>() + flag.len()) as u64);
        self.flag_bytes += sizes.sum::<u64>();
        ensure!(
            self.flag_bytes <= LARGEST_TEXT,
            "{}: the validator's flags for all cases come to more than {} MiB",
            short_path(file),
            LARGEST_TEXT >> 20
        );
        Ok(())
    }

    /// Records each case's arguments for each validator, given with the path of the case's input.
    ///
    /// The last case's arguments also become the problem's setting, which applies to generated
    /// inputs. The last case is chosen because the last subtask usually has the statement's full
    /// limits.
    fn set_validator_arguments(&mut self, cases: Vec<(PathBuf, Vec<Vec<String>>)>) {
        if cases.iter().all(|(_, lists)| lists.iter().all(Vec::is_empty)) {
            return;
        }
        for (input, lists) in cases {
            let value = match lists.iter().all_equal() {
                true => Value::from(lists.into_iter().next().unwrap_or_default()),
                false => lists.into(),
            };
            self.set(&settings::VALIDATOR_ARGUMENTS, value.clone());
            let own = self.listed_settings.entry(input).or_default();
            own.insert(settings::VALIDATOR_ARGUMENTS.key.into(), value);
        }
    }

    /// Adds the validator at `path` to the settings. If the file needs an interpreter such as
    /// checktestdata, `tool` names that interpreter.
    fn add_validator(&mut self, tool: Option<&str>, path: &Path) {
        let words = tool.map(String::from).into_iter().chain([with_slashes(path)]).collect_vec();
        let all = self.settings.entry(settings::VALIDATOR.key).or_insert(Value::Array(Vec::new()));
        if let Some(all) = all.as_array_mut() {
            all.push(words.into());
        }
    }

    fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn note_scoring(&mut self) {
        self.note(
            "the package's scoring is not applied: a solution is AC only if it passes every case",
        );
    }

    /// Records that the package's checker or interactor cannot be used, so the user must write one.
    /// Until then each case gets the verdict JE (judge error). Simply comparing the output with the
    /// answer could give another verdict than the package's program would.
    fn cannot_use(&mut self, role: Role, why: &str) {
        let key = role.example();
        self.needs = Some(role);
        self.note(format!(
            "the package's own {key} {why}; set `{key}`, or write examples/{key}.rs"
        ));
    }

    /// Adds the file `source` to the package as its program for `role`, together with the header
    /// files in the same folder.
    fn add_source(&mut self, role: Role, source: &Path) -> Result<()> {
        ensure!(source.is_file(), "the {} {} is missing", role.name(), short_path(source));
        let beside = super::entries(source.parent().unwrap_or(source)).into_iter();
        let headers =
            beside.filter(|path| ["h", "hpp"].iter().any(|e| super::has_extension(path, e)));
        let folder = if role == Role::Validator { INPUT_VALIDATORS } else { VALIDATOR_FOLDER };
        let copy_of = |path: &Path| Path::new(folder).join(path.file_name().unwrap_or_default());
        for path in headers.chain([source.into()]) {
            self.programs.insert(copy_of(&path), Contents::CopyOf(path));
        }
        match role {
            Role::Validator => self.add_validator(None, &copy_of(source)),
            _ => self.name_program(role, &copy_of(source)),
        }
        let needs_testlib =
            String::from_utf8_lossy(&files::read_bytes(source)?).contains("testlib.h");
        if needs_testlib && !source.with_file_name("testlib.h").is_file() {
            self.note(
                "the package needs testlib.h, and lacks it; put that file in the workspace's root",
            );
        }
        Ok(())
    }

    fn name_program(&mut self, role: Role, path: &Path) {
        self.settings.insert(role.example().into(), with_slashes(path).into());
    }
}

/// Writes a path with `/` between its parts, so that a manifest that holds it works on any
/// operating system.
fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).join("/")
}

/// The settings for comparing outputs in `mode`, with no tolerance. Every key about comparing is
/// set, so that none of a workspace's own defaults can loosen the comparison.
fn comparison(mode: &str, ignores_case: bool) -> Table {
    let entries = [
        (settings::COMPARE, mode.into()),
        (settings::IGNORE_CASE, ignores_case.into()),
        (settings::ABSOLUTE_TOLERANCE, false.into()),
        (settings::RELATIVE_TOLERANCE, false.into()),
    ];
    entries.into_iter().map(|(setting, value)| (setting.key.into(), value)).collect()
}

impl Contents {
    /// Writes the contents to `destination`. A copied file keeps its permissions, so that a
    /// validator's scripts stay executable.
    pub fn write(&self, destination: &Path) -> std::io::Result<()> {
        fs::create_dir_all(destination.parent().unwrap_or(destination))?;
        match self {
            Self::Text(text) => fs::write(destination, text),
            Self::CopyOf(source) => fs::copy(source, destination).map(drop),
        }
    }
}
