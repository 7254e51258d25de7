//! Reading the ICPC's problem package format, in its versions `legacy` and `2025-09`.

mod constants;
mod groups;
mod python2;
mod scores;
mod validators;

pub use constants::Constants;
pub use groups::GROUP_FILES;
pub(super) use groups::Groups;

use super::yaml::{self, number, words};
use super::{CaseRules, Package, VALIDATOR_FOLDER};
use crate::packages::{entries, is_hidden_file};
use crate::settings::{self, Role};
use crate::support::files;
use crate::support::text::short_path;
use anyhow::{Result, ensure};
use itertools::Itertools;
use scores::Scoring;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

pub const DESCRIPTION: &str = "problem.yaml";
pub const DOMJUDGE_DESCRIPTION: &str = "domjudge-problem.ini";
/// The limits that apply if a package states none. The format's specification gives these as
/// typical.
const MEMORY_MIB: f64 = 2048.0;
const VALIDATION_SECONDS: f64 = 60.0;

/// The root folder of the ICPC package that `folder` belongs to. `folder` may be the root itself,
/// the package's `data` folder, or a folder under `data`.
pub fn root(folder: &Path) -> Option<PathBuf> {
    let is_root =
        |root: &Path| [DESCRIPTION, DOMJUDGE_DESCRIPTION].iter().any(|n| root.join(n).is_file());
    let folder = files::normalize(folder);
    let above_data =
        folder.ancestors().filter(|data| data.ends_with("data")).filter_map(Path::parent);
    [&*folder].into_iter().chain(above_data).find(|root| is_root(root)).map(PathBuf::from)
}

pub fn is_legacy(description: &Yaml) -> bool {
    words(&description["problem_format_version"]).iter().all(|v| v.starts_with("legacy"))
}

/// Reads the package at `root`. Only the cases under `folder` are taken.
pub(super) fn read(root: &Path, folder: &Path) -> Result<Package> {
    let description = yaml::read(&root.join(DESCRIPTION))?;
    let kinds = [words(&description["validation"]), words(&description["type"])].concat();
    let is = |kind: &str| kinds.iter().any(|found| found == kind);
    for kind in ["multi-pass", "submit-answer"] {
        ensure!(!is(kind), "{} is a {kind} problem, which cannot be judged here", short_path(root));
    }
    let (folder, data) = (files::normalize(folder), root.join("data"));
    let cases_folder = if folder == root && data.is_dir() { data } else { folder };
    let mut package = Package { cases_folder, ..Package::default() };
    set_title_and_url(&mut package, &description);

    let limits = &description["limits"];
    let seconds = number(&limits["time_limit"]).or_else(|| judge_systems_time_limit(root));
    package.set_time_limit(seconds.map(|seconds| 1000.0 * seconds));
    package.set_limit(&settings::MEMORY_LIMIT, number(&limits["memory"]).or(Some(MEMORY_MIB)));
    package.set_limit(&settings::OUTPUT_LIMIT, number(&limits["output"]));

    // A legacy package's output validator is used only if `problem.yaml` asks for it. In later
    // versions of the format, it is used whenever its folder exists.
    let constants = Constants::of(&description);
    let is_legacy = is_legacy(&description);
    let is_asked_for = is("custom") || is("interactive");
    let mut folder_names = vec!["output_validator"];
    if is_asked_for || !is_legacy {
        folder_names.push("output_validators");
    }
    let validator =
        folder_names.iter().map(|name| root.join(name)).find(|folder| !entries(folder).is_empty());
    let role = if is("interactive") { Role::Interactor } else { Role::Checker };
    match &validator {
        Some(folder) => add_output_validator(&mut package, role, folder, &constants)?,
        None if is_asked_for => package.cannot_use(role, "is missing"),
        None => {}
    }
    let validators = validators::add_to_package(&mut package, root, &constants)?;
    let has_output_validator = package.settings.contains_key(role.example());
    if has_output_validator || !validators.is_empty() {
        let seconds = number(&limits["validation_time"]).unwrap_or(VALIDATION_SECONDS);
        package.set_limit(&settings::HELPER_TIME_LIMIT, Some(1000.0 * seconds));
    }
    if !validators.is_empty() {
        package.set(&settings::VALIDATOR_PROTOCOL, "icpc");
    }
    if has_output_validator {
        package.set(&settings::PROTOCOL, "icpc");
    }

    let is_scored = is("scoring") || is("score");
    if is_scored {
        package.note_scoring();
    }
    for (name, what) in
        [("include", "are added only under --submissions"), ("static_validator", "are not run")]
    {
        if !entries(&root.join(name)).is_empty() {
            package.note(format!("the files in the package's {name}/ {what}"));
        }
    }
    if root.join("generators").is_dir() && entries(&root.join("data/secret")).is_empty() {
        package
            .note("data/secret is empty; the package's generators, which may fill it, are not run");
    }
    let common = words(&description["validator_flags"]);
    let scoring =
        if is_scored && validator.is_some() { Scoring::of(root, &description) } else { None };
    let groups = Groups { root: root.into(), common, constants, scoring, validators };
    package.case_rules = Some(CaseRules::Icpc(groups));
    Ok(package)
}

fn set_title_and_url(package: &mut Package, description: &Yaml) {
    let (name, source) = (&description["name"], &description["source"]);
    let any_language = name.as_hash().and_then(|names| names.values().next());
    let mut titles = [name, &name["en"]].into_iter().chain(any_language);
    package.title = titles.find_map(yaml::text).unwrap_or_default();
    let urls = [&description["source_url"], &source["url"], &source[0]["url"]];
    package.url = urls.into_iter().find_map(yaml::text).unwrap_or_default();
}

/// Reads the time limit in seconds from `.timelimit` or `domjudge-problem.ini`. The legacy format
/// has no key for a time limit, so judging systems keep it in those files of their own.
fn judge_systems_time_limit(root: &Path) -> Option<f64> {
    let ini = files::read_text(&root.join(DOMJUDGE_DESCRIPTION)).unwrap_or_default();
    let in_ini =
        ini.lines().find_map(|line| line.trim().strip_prefix("timelimit")).map(String::from);
    let text = files::read_text(&root.join(".timelimit")).ok().or(in_ini)?;
    text.trim_matches(|c: char| c.is_whitespace() || "='\"".contains(c)).parse().ok()
}

fn add_output_validator(
    package: &mut Package,
    role: Role,
    folder: &Path,
    constants: &Constants,
) -> Result<()> {
    let copy_of =
        |path: &Path| Path::new(VALIDATOR_FOLDER).join(path.strip_prefix(folder).unwrap_or(path));
    for source in files::list(folder, is_hidden_file)? {
        package.programs.insert(copy_of(&source), constants.fill_file(&source)?);
    }
    // Each file or folder in `output_validators` is a separate program, except for the header files
    // that some packages also put there.
    let is_header = |path: &PathBuf| path.extension().is_some_and(|e| e == "h" || e == "hpp");
    let entries = entries(folder);
    let programs = entries.iter().filter(|path| !is_header(path)).collect_vec();
    match programs[..] {
        [only] if !only.ends_with("run") && !only.ends_with("build") => {
            package.name_program(role, &copy_of(only));
        }
        [_, _, ..] if folder.ends_with("output_validators") => {
            package.cannot_use(role, "is several programs, now in validator/");
        }
        _ => package.name_program(role, Path::new(VALIDATOR_FOLDER)),
    }
    Ok(())
}
