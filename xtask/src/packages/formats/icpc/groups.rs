//! The settings that each test group and each case of an ICPC package may have: the validators'
//! flags, and the full score.

use super::scores::Scoring;
use super::{Constants, validators};
use crate::judge::Case;
use crate::packages::formats::{Package, Table, comparison, yaml};
use crate::settings::{self, Setting};
use crate::support::text::{one_line, short_path};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

pub const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// What is needed to work out each case's settings from the YAML files of its test groups.
pub struct Groups {
    pub root: PathBuf,
    /// The output validator's flags from `problem.yaml`. They apply to every case, and are put
    /// before the flags of a group or a case.
    pub common: Vec<String>,
    pub constants: Constants,
    pub scoring: Option<Scoring>,
    /// The sources of the input validators that are used.
    pub validators: Vec<PathBuf>,
}

/// The output validator's flags as one YAML file states them, and the path of that file.
#[derive(Clone)]
struct ValidatorFlags {
    flags: Vec<String>,
    file: PathBuf,
}

impl Groups {
    /// No file in `data/bad` is a case, since those inputs are invalid on purpose. Nor is one in
    /// `NAME.files/`, which holds extra files for the case `NAME`.
    pub fn may_be_a_case(&self, path: &Path) -> bool {
        let inner = path.strip_prefix(&self.root).unwrap_or(path);
        let mut folders = inner.ancestors().skip(1);
        !inner.starts_with("data/bad")
            && !folders.any(|f| f.extension().is_some_and(|e| e == "files"))
    }

    pub fn apply_to(mut self, package: &mut Package, cases: &[Case]) -> Result<()> {
        self.apply_flags(package, cases)?;
        validators::apply_flags(package, &self.validators, cases, &self.root, &self.constants)?;
        if let Some(scoring) = &mut self.scoring {
            let full_score = |Case { input, .. }: &Case| {
                anyhow::Ok((input.clone(), scoring.full_score(input, &self.constants)?))
            };
            package.set_full_scores(cases.iter().map(full_score).try_collect()?);
        }
        Ok(())
    }

    /// Turns the output validator's flags into settings. The problem as a whole gets the flags that
    /// most of the secret cases have.
    ///
    /// If the package has any flags at all, each case also gets its complete settings, even where
    /// they equal the problem's. That is because `--cases` may use these cases for another problem,
    /// whose settings differ.
    fn apply_flags(&self, package: &mut Package, cases: &[Case]) -> Result<()> {
        let has_validator = package.roles().next().is_some();
        let (mut inherited, mut all) = (Inherited::under(&self.root), Vec::new());
        for case in cases {
            let stated = inherited.of(case, |file| self.read(file, package))?;
            if case.input.with_extension("files").is_dir() {
                package.note("the files in a case's NAME.files/ are not given to the solution");
            }
            let none =
                || ValidatorFlags { flags: Vec::new(), file: self.root.join(super::DESCRIPTION) };
            let ValidatorFlags { flags, file } = stated.unwrap_or_else(none);
            let flags = [self.common.clone(), flags].concat();
            package.count_flags(&flags, &file)?;
            let settings =
                settings_for(&flags, has_validator).with_context(|| short_path(&file))?;
            all.push((case, flags, settings));
        }

        let samples = self.root.join("data/sample");
        let secret = all.iter().filter(|(case, ..)| !case.input.starts_with(&samples));
        let counts = secret.counts_by(|(_, flags, _)| flags);
        if let Some((.., usual)) = all.iter().max_by_key(|(_, flags, _)| counts.get(flags)) {
            package.settings.extend(usual.clone());
        }
        if all.iter().any(|(_, flags, _)| !flags.is_empty()) {
            let own = all.into_iter().map(|(case, _, settings)| (case.input.clone(), settings));
            package.listed_settings.extend(own);
        }
        Ok(())
    }

    fn read(&self, file: &Path, package: &mut Package) -> Result<Option<ValidatorFlags>> {
        let document = self.constants.read_yaml(file)?;
        if !yaml::items(&document["args"]).is_empty() {
            package.note("a case's `args` are not given to the solution");
        }
        let keys = ["output_validator_args", "output_validator_flags"];
        let flags = keys.into_iter().find_map(|key| match &document[key] {
            Yaml::BadValue => None,
            named @ Yaml::Hash(_) => Some(yaml::words(&named["flags"])),
            flags => Some(yaml::flags(flags)),
        });
        Ok(flags.map(|flags| ValidatorFlags { flags, file: file.into() }))
    }
}

/// Looks up a value for each case. The value comes from the case's own YAML file if that states it,
/// and otherwise from the nearest group above the case that does.
pub struct Inherited<'a, T> {
    root: &'a Path,
    /// The value that each group states, by the group's folder. It is cached so that each group's
    /// file is read only once.
    groups: HashMap<&'a Path, Option<T>>,
}

impl<'a, T: Clone> Inherited<'a, T> {
    pub fn under(root: &'a Path) -> Self {
        Self { root, groups: HashMap::new() }
    }

    /// The value that applies to `case`. `read` returns the value that a single YAML file states,
    /// if it states one.
    pub fn of(
        &mut self,
        case: &'a Case,
        mut read: impl FnMut(&Path) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut read = |file: PathBuf| if file.is_file() { read(&file) } else { Ok(None) };
        let mut stated = read(case.input.with_extension("yaml"))?;
        for folder in case.input.ancestors().skip(1).take_while(|folder| *folder != self.root) {
            if !self.groups.contains_key(folder) {
                let [new, old] = GROUP_FILES.map(|name| read(folder.join(name)));
                self.groups.insert(folder, new?.or(old?));
            }
            stated = stated.or_else(|| self.groups[folder].clone());
        }
        Ok(stated)
    }
}

fn settings_for(flags: &[String], has_validator: bool) -> Result<Table> {
    if has_validator {
        return Ok(Table::from_iter([(settings::CHECKER_ARGUMENTS.key.into(), flags.into())]));
    }
    let (mut table, mut flags) = (comparison("tokens", true), flags.iter());
    while let Some(flag) = flags.next() {
        let (absolute, relative) = (settings::ABSOLUTE_TOLERANCE, settings::RELATIVE_TOLERANCE);
        let mut tolerance = || {
            let number = flags.next().and_then(|text| text.parse::<f64>().ok());
            let number = number.filter(|number| (0.0..f64::INFINITY).contains(number));
            let number = number.map(settings::tolerance_value);
            number.with_context(|| format!("`{flag}` needs a number that is not negative"))
        };
        let (changed, value): (&[Setting], serde_json::Value) = match flag.as_str() {
            "case_sensitive" => (&[settings::IGNORE_CASE], false.into()),
            "space_change_sensitive" => (&[settings::COMPARE], "exact".into()),
            "float_absolute_tolerance" => (&[absolute], tolerance()?),
            "float_relative_tolerance" => (&[relative], tolerance()?),
            "float_tolerance" => (&[absolute, relative], tolerance()?),
            _ => bail!("the validator flag `{}` is unknown", one_line(flag)),
        };
        table.extend(changed.iter().map(|setting| (setting.key.into(), value.clone())));
    }
    Ok(table)
}
