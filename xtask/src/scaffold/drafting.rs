//! Giving a problem what `gridwalk-draft` has read in its statement: a format file, the settings for
//! comparing outputs, and the reading code. None of these replaces anything that the user wrote.

use super::lock::WorkspaceLock;
use super::part::{Part, RUST};
use super::{reading_code, template};
use crate::packages::CaseSet;
use crate::settings::{ABSOLUTE_TOLERANCE, IGNORE_CASE, RELATIVE_TOLERANCE, Role};
use crate::support::text::{count, one_line, short_path};
use crate::support::{console, files};
use crate::workspace::{self, Problem, is_example_format, manifest, metadata_table};
use anyhow::{Context, Result, ensure};
use gridwalk_analysis::Solution;
use gridwalk_draft::{Draft, Judging, Page};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::collections::HashMap;
use std::path::PathBuf;
use toml_edit::Value;

/// A draft is held against the smallest cases, up to this many bytes of them.
const MOST_SAMPLE_BYTES: u64 = 4 << 20;

pub fn make_draft(page: &Page, cases: &CaseSet) -> Result<Draft> {
    let samples = cases.smallest_inputs(MOST_SAMPLE_BYTES);
    let texts = samples.iter().map(|(_, text)| text.as_str()).collect_vec();
    Ok(gridwalk_draft::draft(page, &texts)?)
}

/// Whether the problem has a format file that was written, or a Rust solution that states bounds.
pub fn declares_bounds(problem: &Problem) -> bool {
    if problem.format_file().is_some_and(|path| !is_example_format(&path)) {
        return true;
    }
    let Some(target) = problem.solution().ok().filter(|_| problem.is_started()) else {
        return false;
    };
    let solution = Solution { root: &target.path, libraries: &HashMap::new(), name_of: short_path };
    let tree = gridwalk_analysis::from_solution(&solution).unwrap_or_else(|unread| unread.so_far);
    tree.fields.iter().any(|field| field.bounds.high.is_some())
}

pub fn install_draft(problem: &Problem, draft: &Draft, cancel: &CancelToken) -> Result<()> {
    let is_a_crate = problem.plain.is_none();
    let _lock = is_a_crate.then(|| WorkspaceLock::acquire(problem.root(), cancel)).transpose()?;
    let path = write_format(problem, &draft.format)?;
    let checked = match draft.samples {
        0 => "but there is no sample to try it on".into(),
        samples => format!("which fits {}", count(samples, "sample")),
    };
    console::say(format!("Drafted {}, {checked}", short_path(&path)));
    if let Some(solution) = write_reading_code(problem, draft)? {
        console::say(format!("Wrote the reading code into {}", short_path(&solution)));
    }
    let settings = settings_of(&draft.judging);
    if is_a_crate {
        add_settings(problem, settings)?;
    } else if !settings.is_empty() {
        let options = settings.iter().map(|(key, value)| format!("--{key}={value}")).join(" ");
        console::status(format!("note: judge it with {options}, as the statement says"));
    }
    say_what_is_left(problem, draft);
    Ok(())
}

/// Says what the draft leaves to the user.
pub fn say_what_is_left(problem: &Problem, draft: &Draft) {
    for sentence in gridwalk_draft::unread_in(&draft.format) {
        console::status(format!("unread: {}", one_line(sentence)));
    }
    if draft.judging.has_several_answers && problem.helper(Role::Checker).is_none() {
        console::status(
            "note: the statement allows several answers; write a checker with `add checker`, or \
             pass `--compare none` to judge only crashes and limits",
        );
    }
}

fn write_format(problem: &Problem, format: &str) -> Result<PathBuf> {
    let usual = || problem.folder_of_parts().join(Part::Format.path(RUST));
    let path = problem.format_file().unwrap_or_else(usual);
    if is_example_format(&path) {
        files::write_whole(&path, format.as_bytes())?;
    } else if !files::write_new(&path, format.as_bytes())? {
        ensure!(
            files::read_text(&path)? == format,
            "{} is there already; delete it to draft again, or see the draft with --stdout",
            short_path(&path)
        );
    }
    Ok(path)
}

/// Returns the solution's path if it has got the code.
fn write_reading_code(problem: &Problem, draft: &Draft) -> Result<Option<PathBuf>> {
    let Some(path) = problem.main_source().ok().and_then(|source| source.main_file()) else {
        return Ok(None);
    };
    // A source that is no text has been touched by the user.
    let Ok(source) = files::read_text(&path) else { return Ok(None) };
    let is_untouched = match problem.plain {
        Some(_) => {
            reading_code::has_placeholder(&source) || template::is_built_in_template(&path, &source)
        }
        None => problem.is_unwritten(),
    };
    let written = reading_code::insert(draft, &path, &source);
    let Some(written) = written.filter(|_| is_untouched) else { return Ok(None) };
    files::write_whole(&path, written.as_bytes())?;
    // The user has still written nothing, so the problem must not count as started.
    if problem.plain.is_none() {
        workspace::record_template(&problem.folder)?;
    }
    Ok(Some(path))
}

fn settings_of(judging: &Judging) -> Vec<(&'static str, Value)> {
    // A small float is easier to read with an exponent.
    let tolerance = |error: f64| format!("{error:e}").parse().ok();
    let settings = [
        (ABSOLUTE_TOLERANCE.key, judging.absolute_tolerance.and_then(tolerance)),
        (RELATIVE_TOLERANCE.key, judging.relative_tolerance.and_then(tolerance)),
        (IGNORE_CASE.key, judging.ignores_case.then(|| true.into())),
    ];
    settings.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// A setting that the problem has already is kept.
fn add_settings(problem: &Problem, settings: Vec<(&str, Value)>) -> Result<()> {
    let path = problem.manifest();
    let mut document = manifest::read(&path)?;
    let table = metadata_table(&mut document, "judge").with_context(|| short_path(&path))?;
    let mut added = Vec::new();
    for (key, value) in settings {
        if !table.contains_key(key) {
            added.push(format!("`{key} = {value}`"));
            table.insert(key, toml_edit::value(value));
        }
    }
    if !added.is_empty() {
        manifest::write(&path, &document)?;
        console::say(format!("Set {} in {}", added.join(" and "), short_path(&path)));
    }
    Ok(())
}
