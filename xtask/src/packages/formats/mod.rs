//! What a package says about its problem. Reading one runs none of its code.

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

/// Every package has one of these files.
pub fn descriptions() -> Vec<&'static str> {
    [[icpc::DESCRIPTION, icpc::DOMJUDGE_DESCRIPTION, polygon::DESCRIPTION], hydro::CONFIGS].concat()
}

/// Within a problem's folder, where a package's checker and interactor go.
const VALIDATOR_FOLDER: &str = "validator";
/// Within a problem's folder, where a package's validators of inputs go.
const INPUT_VALIDATORS: &str = "input_validators";
/// The time limit of a package that states none. It is long, so that no right solution gets TLE.
const AMPLE_SECONDS: f64 = 10.0;
const MOST_NOTES: usize = 100;

pub type Table = Map<String, Value>;

#[derive(Default)]
pub struct Package {
    pub title: String,
    pub url: String,
    /// For the whole problem. A checker or an interactor is named by its path among `programs`.
    pub settings: Table,
    /// The files of the checker, the interactor and the validators, by their paths within a problem's folder.
    pub programs: BTreeMap<PathBuf, Contents>,
    /// A checker or an interactor that the package has, but that cannot be used as it is.
    pub needs: Option<Role>,
    /// Where judging here differs from what the package asks for.
    pub notes: Vec<String>,
    pub(super) cases_folder: PathBuf,
    /// The cases that the description names. The others are found by their layout.
    pub(super) listed_cases: Vec<Case>,
    /// What the description sets for single cases, by their inputs.
    listed_settings: HashMap<PathBuf, Table>,
    case_rules: Option<CaseRules>,
    /// The size of all cases' flags so far.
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
    /// The package that `folder` is, or whose cases it holds.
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

    /// The programs that the package judges with.
    pub fn roles(&self) -> impl Iterator<Item = Role> {
        let has =
            |&role: &Role| self.needs == Some(role) || self.settings.contains_key(role.example());
        Role::JUDGING.into_iter().filter(has)
    }

    pub(super) fn may_be_a_case(&self, path: &Path) -> bool {
        !matches!(&self.case_rules, Some(CaseRules::Icpc(groups)) if !groups.may_be_a_case(path))
    }

    /// Each case's own settings, or null.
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

    /// The entry for a table of settings. A value that the setting would refuse gets a note instead.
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
                "the package states no time limit, so it gets {AMPLE_SECONDS} s; set `time-limit-ms`"
            ));
        }
        self.set_limit(&settings::TIME_LIMIT, milliseconds.or(Some(1000.0 * AMPLE_SECONDS)));
    }

    /// Takes each case's input and full marks. The problem gets them too if all scored cases agree.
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

    /// Bounds the memory that flags take. Each case gets a copy of its group's, so a small package
    /// could otherwise fill any amount.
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

    /// Takes each case's input, and its arguments for each validator. Made inputs get those of the
    /// last case, since the last subtask is as a rule the one with the statement's full limits.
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

    /// `tool` is the program that interprets the file, such as checktestdata, if it needs one.
    fn add_validator(&mut self, tool: Option<&str>, path: &Path) {
        let words = tool.map(String::from).into_iter().chain([with_slashes(path)]).collect_vec();
        let all = self.settings.entry(settings::VALIDATOR.key).or_insert(Value::Array(Vec::new()));
        all.as_array_mut().into_iter().for_each(|all| all.push(words.clone().into()));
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

    /// Records that the user must write this program. Until then each case is JE, since comparing
    /// the output with the answer could give another verdict than the package's program would.
    fn cannot_use(&mut self, role: Role, why: &str) {
        let key = role.example();
        self.needs = Some(role);
        self.note(format!(
            "the package's own {key} {why}; set `{key}`, or write examples/{key}.rs"
        ));
    }

    /// Takes one source, and the headers beside it.
    fn take_source(&mut self, role: Role, source: &Path) -> Result<()> {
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

/// For a manifest, which may be read on any system.
fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).join("/")
}

/// Every key is given, so that none of a workspace's own defaults can loosen the comparison.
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
    /// A copy keeps its permissions, which a validator's scripts need.
    pub fn write(&self, destination: &Path) -> std::io::Result<()> {
        fs::create_dir_all(destination.parent().unwrap_or(destination))?;
        match self {
            Self::Text(text) => fs::write(destination, text),
            Self::CopyOf(source) => fs::copy(source, destination).map(drop),
        }
    }
}
