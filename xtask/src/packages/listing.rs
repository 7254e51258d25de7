//! Listing the cases in one folder: pairing inputs with answers, naming the cases, and reading their
//! own settings.

use super::formats::{self, Package};
use super::paths::{has_extension, is_hidden_file, relative_text};
use super::{
    CaseSet, SETTINGS_EXTENSION, StoredCase, UNCONFIRMED_EXTENSION, layouts, own_settings,
    unconfirmed,
};
use crate::judge::{Answer, Case};
use crate::support::files;
use crate::support::text::{one_line, short_path};
use anyhow::{Result, bail};
use itertools::Itertools;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The folders in which an ICPC package keeps tests for its validators. They lie beside the cases,
/// but hold no cases.
const NOT_CASES: [&str; 8] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
];
/// A note about unpaired files lists at most this many of them by name.
const MOST_NAMED: usize = 5;

pub fn find_in(folder: &Path) -> Result<CaseSet> {
    let mut package = Package::around(folder)?;
    let folder = package.as_ref().map_or(folder, |package| &package.cases_folder).to_owned();
    let is_skipped = |name: &str| is_hidden_file(name) || NOT_CASES.contains(&name);
    let mut paths = files::list(&folder, is_skipped)?;
    let mut cases = Vec::new();
    if let Some(package) = &package {
        cases.clone_from(&package.listed_cases);
        let listed: HashSet<_> =
            cases.iter().flat_map(|c| c.answer.file().into_iter().chain([&*c.input])).collect();
        paths.retain(|path| !listed.contains(&**path) && package.may_be_a_case(path));
    }
    let is_settings = |path: &mut PathBuf| path.to_string_lossy().ends_with(SETTINGS_EXTENSION);
    let settings_files: HashSet<_> = paths.extract_if(.., is_settings).collect();
    let is_mark = |path: &mut PathBuf| has_extension(path, UNCONFIRMED_EXTENSION);
    let has_marks = paths.extract_if(.., is_mark).count() > 0;
    paths.retain(|path| !is_compiled_program(path));

    let mut notes = add_by_layout(&mut cases, &paths, &folder)?;
    let has_flags =
        |path: &&PathBuf| formats::icpc::GROUP_FILES.iter().any(|name| path.ends_with(name));
    if package.is_none()
        && let Some(path) = paths.iter().find(has_flags)
    {
        notes.push(format!("{} is not read; name the package's folder", short_path(path)));
    }
    let settings = match &mut package {
        Some(package) => package.settings_of(&cases)?,
        None => vec![Value::Null; cases.len()],
    };
    let mut stored = Vec::new();
    for ((name, case), mut settings) in
        unique_names(&cases, &folder).into_iter().zip(cases).zip(settings)
    {
        let own = case.input.with_extension(SETTINGS_EXTENSION);
        if settings_files.contains(&own) {
            settings = own_settings::read(&own)?;
        }
        let is_unconfirmed = has_marks && unconfirmed::is_marked(&case);
        stored.push(StoredCase { name, case, settings, is_unconfirmed });
    }
    Ok(CaseSet { cases: stored, notes, package, unpacked: None })
}

/// Pairs the files in `paths` by their names, and adds the resulting cases to `cases`. Returns a
/// note about any files that are named like an input or an answer, but have no partner.
fn add_by_layout(cases: &mut Vec<Case>, paths: &[PathBuf], folder: &Path) -> Result<Vec<String>> {
    let pairing =
        layouts::pair(&paths.iter().map(|path| relative_text(path, folder)).collect_vec());
    let is_stray = |path: &&PathBuf| has_extension(path, "ans") || has_extension(path, "out");
    if let Some(stray) = pairing.lone_answers.iter().map(|&index| &paths[index]).find(is_stray) {
        bail!("{} has no .in file beside it", short_path(stray));
    }
    // An input with no answer may still be a case, since an interactive problem needs no answers.
    // But if the folder has other cases, such a file counts only if its extension is `.in` or
    // `.inp`.
    let is_surely_input = |path: &PathBuf| has_extension(path, "in") || has_extension(path, "inp");
    let has_others =
        !cases.is_empty() || !pairing.pairs.is_empty() || paths.iter().any(is_surely_input);
    let (unanswered, mut left_over): (Vec<_>, Vec<_>) = pairing
        .lone_inputs
        .iter()
        .partition(|&&index| !has_others || is_surely_input(&paths[index]));
    let answered =
        pairing.pairs.iter().map(|&(input, answer)| (input, Answer::File(paths[answer].clone())));
    let found = answered.chain(unanswered.into_iter().map(|input| (input, Answer::Missing)));
    let in_order = found.sorted_by_key(|(input, _)| *input);
    cases.extend(in_order.map(|(input, answer)| Case { input: paths[input].clone(), answer }));

    left_over.extend(pairing.lone_answers);
    let named =
        left_over.iter().take(MOST_NAMED).map(|&i| one_line(short_path(&paths[i]))).join(", ");
    let what = "not judged, for want of a matching input or answer";
    Ok(match left_over.len() {
        0 => Vec::new(),
        1..=MOST_NAMED => vec![format!("{what}: {named}")],
        all => vec![format!("{what}: {named} and {} more", all - MOST_NAMED)],
    })
}

/// Gives each case the shortest name that no other case has. For the input `big/1.in`, the names to
/// choose from are `1`, `big/1` and `big/1.in`.
fn unique_names(cases: &[Case], folder: &Path) -> Vec<String> {
    let choices = |case: &Case| {
        let path = relative_text(&case.input, folder);
        let stem = layouts::stem(&path);
        [stem.rsplit('/').next().unwrap_or_default().to_owned(), stem, path]
    };
    let choices = cases.iter().map(choices).collect_vec();
    let counts: [HashMap<_, _>; 2] =
        [0, 1].map(|kind| choices.iter().counts_by(|names| &names[kind]));
    let choose = |names: &[String; 3]| {
        let kind = (0..2).find(|&kind| counts[kind][&names[kind]] == 1).unwrap_or(2);
        names[kind].replace('/', std::path::MAIN_SEPARATOR_STR)
    };
    choices.iter().map(choose).collect()
}

/// Whether the file is an `a.out` that a compiler made, and not the answer of a case named `a`. The
/// first bytes of a Linux or macOS executable tell them apart.
fn is_compiled_program(path: &Path) -> bool {
    const MARKS: [&[u8; 4]; 3] = [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];
    let mut start = [0; 4];
    path.ends_with("a.out")
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && MARKS.contains(&&start)
}
