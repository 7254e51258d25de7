//! Reading the YAML files in which cargo-compete keeps a problem's samples, its time limit and its
//! way of comparing. cargo-compete calls such a file a test suite.

use super::archive::Unpacked;
use super::formats::{Package, Table, yaml};
use super::{CaseSet, StoredCase, find_in, has_extension, is_hidden_file, relative_text};
use crate::judge::{Answer, Case};
use crate::settings::{self, Role, Settings};
use crate::support::files;
use crate::support::text::{is_hidden, numbered, short_path};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

pub(super) fn is_yaml(path: &Path) -> bool {
    has_extension(path, "yml") || has_extension(path, "yaml")
}

/// Whether the file is a test suite. This looks at the file's text, since a folder of cases may
/// hold other YAML files too.
pub fn is_suite(path: &Path) -> bool {
    if !is_yaml(path) {
        return false;
    }
    let states_suite_type = |line: &str| {
        let value = line.trim_start_matches('\u{FEFF}').strip_prefix("type:");
        value.is_some_and(|value| value.contains("Batch") || value.contains("Interactive"))
    };
    files::read_bytes(path)
        .is_ok_and(|text| String::from_utf8_lossy(&text).lines().any(states_suite_type))
}

/// The test suites directly in `folder`.
pub fn suites_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_visible =
        |path: &PathBuf| !is_hidden_file(&path.file_name().unwrap_or_default().to_string_lossy());
    paths.filter(|path| is_suite(path)).filter(is_visible).sorted().collect()
}

/// The folder beside a test suite that holds the problem's further cases, such as `a` for `a.yml`.
pub fn folder_of_suite(suite: &Path) -> PathBuf {
    suite.with_extension("")
}

/// Adds the cases and the settings of the test suite at `path` to `set`.
pub(super) fn add_suite(mut set: CaseSet, path: &Path) -> Result<CaseSet> {
    let text = files::read_text(path)?;
    let suite = yaml::parse(&text, path)?;
    let mut add = || {
        set.package = Some(package_of(&suite)?);
        let unpacked = Unpacked::empty(path)?;
        let mut cases = Vec::new();
        for (item, number) in list(&suite, "cases")?.iter().zip(1..) {
            let name = yaml::text(&item["name"]).filter(|name| !name.contains(is_hidden));
            let name =
                free_name(name.unwrap_or(number.to_string()), cases.iter().chain(&set.cases));
            let case = write_case(item, &text, &unpacked.folder.join(number.to_string()));
            let (case, settings) = case
                .and_then(|case| Ok((case, own_settings(item)?)))
                .with_context(|| format!("case {number}"))?;
            cases.push(StoredCase { name, case, settings, is_unconfirmed: false });
        }
        set.cases.splice(..0, cases);
        set.unpacked = Some(unpacked);
        list(&suite, "extend")?.iter().try_for_each(|more| extend(&mut set, more, path))
    };
    add().with_context(|| short_path(path))?;
    Ok(set)
}

fn list<'a>(suite: &'a Yaml, key: &str) -> Result<&'a [Yaml]> {
    let value = &suite[key];
    ensure!(value.is_array() || is_absent(value), "`{key}` must be a list");
    Ok(yaml::items(value))
}

fn is_absent(value: &Yaml) -> bool {
    value.is_badvalue() || value.is_null()
}

fn package_of(suite: &Yaml) -> Result<Package> {
    let mut package = Package::default();
    package.settings = settings_of(suite)?;
    if suite["type"].as_str() == Some("Interactive") {
        package.notes.push("the problem is interactive, so its test suite has no cases".into());
    }
    // cargo-compete's checker is a shell command that gets its files through environment variables,
    // so the runner cannot call it.
    if !is_absent(&suite["match"]["Checker"]) {
        package.needs = Some(Role::Checker);
    }
    Ok(package)
}

fn own_settings(item: &Yaml) -> Result<Value> {
    ensure!(is_absent(&item["match"]["Checker"]), "a single case cannot have its own checker");
    let settings = settings_of(item)?;
    Ok(if settings.is_empty() { Value::Null } else { settings.into() })
}

/// The settings for the keys `timelimit` and `match`, which a suite and each of its cases may have.
fn settings_of(item: &Yaml) -> Result<Table> {
    let mut table = Table::new();
    if let Some(text) = yaml::text(&item["timelimit"]) {
        let time = humantime::parse_duration(&text).context("`timelimit`")?;
        table.insert(settings::TIME_LIMIT.key.into(), u64::try_from(time.as_millis())?.into());
    }
    let rule = &item["match"];
    let mode = match rule.as_str() {
        Some("Exact") => Some("exact"),
        Some("Lines") => Some("lines"),
        Some("SplitWhitespace") => Some("tokens"),
        None if rule["Float"].is_hash() => Some("tokens"),
        None if is_absent(rule) || rule["Checker"].is_hash() => None,
        _ => bail!("`match` must be Exact, Lines, SplitWhitespace, Float or Checker"),
    };
    table.extend(mode.map(|mode| (settings::COMPARE.key.into(), mode.into())));
    for (key, setting) in [
        ("absolute_error", settings::ABSOLUTE_TOLERANCE),
        ("relative_error", settings::RELATIVE_TOLERANCE),
    ] {
        if let Some(tolerance) = yaml::number(&rule["Float"][key]) {
            table.insert(setting.key.into(), settings::tolerance_value(tolerance));
        }
    }
    Settings::default().apply(&table.clone().into(), Path::new("."), "as a setting")?;
    Ok(table)
}

/// Returns `name`, with a suffix if one of `cases` has that name.
fn free_name<'a>(name: String, cases: impl Iterator<Item = &'a StoredCase> + Clone) -> String {
    let is_free = |name: &String| cases.clone().all(|case| case.name != *name);
    numbered(name).find(is_free).unwrap_or_default()
}

/// Writes a case's texts to files, whose paths are `base` with an extension. `suite` is the text of
/// the whole YAML file.
fn write_case(item: &Yaml, suite: &str, base: &Path) -> Result<Case> {
    let write = |key: &str| {
        let text = match &item[key] {
            Yaml::String(text) | Yaml::Real(text) => text.clone(),
            // YAML reads `007` as the number 7. So accept a number only if the file spells it
            // exactly as it would be printed.
            Yaml::Integer(number) if suite.contains(&format!("{key}: {number}")) => {
                number.to_string()
            }
            _ => bail!("`{key}` must be a text; write `{key}: |`, and the text on the next lines"),
        };
        let path = base.with_extension(key);
        fs::write(&path, text)?;
        Ok(path)
    };
    let input = write("in")?;
    let answer =
        if is_absent(&item["out"]) { Answer::Missing } else { Answer::File(write("out")?) };
    Ok(Case { input, answer })
}

/// Adds the cases that an entry of `extend` names, unless `set` has them already.
fn extend(set: &mut CaseSet, entry: &Yaml, suite: &Path) -> Result<()> {
    let (Some(path), Some(pattern)) = (entry["path"].as_str(), entry["in"].as_str()) else {
        let note = "has cases in cargo-compete's cache, which are not read; name their folder with --cases";
        set.notes.push(format!("{} {note}", short_path(suite)));
        return Ok(());
    };
    let folder = files::normalize(&suite.with_file_name("").join(path));
    // cargo-compete names this folder in every suite, and leaves it to the user to make the folder.
    if !folder.is_dir() {
        return Ok(());
    }
    // The patterns follow git's rule: one with no slash matches at any depth.
    let pattern = match pattern.contains('/') {
        true => pattern.trim_start_matches('/').to_owned(),
        false => format!("**/{pattern}"),
    };
    let settings = own_settings(entry)?;
    for found in find_in(&folder)?.cases {
        if !fast_glob::glob_match(&pattern, relative_text(&found.case.input, &folder)) {
            continue;
        }
        match set.cases.iter_mut().find(|known| known.case.input == found.case.input) {
            Some(known) if known.settings.is_null() => known.settings = settings.clone(),
            Some(_) => {}
            None => {
                let name = free_name(found.name, set.cases.iter());
                set.cases.push(StoredCase { name, settings: settings.clone(), ..found });
            }
        }
    }
    Ok(())
}
