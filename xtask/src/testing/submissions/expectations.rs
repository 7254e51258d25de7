//! What a package expects of a submission: by its folder, and by `submissions.yaml`.

use crate::judge::Verdict::{self, *};
use crate::packages::formats::yaml;
use crate::support::text::{one_line, short_path};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::path::Path;
use yaml_rust2::Yaml;

pub const FILE: &str = "submissions.yaml";
const ANY: &[Verdict] = &[Accepted, WrongAnswer, TimeLimit, RuntimeError];
const FAILURES: &[Verdict] = &[WrongAnswer, TimeLimit, RuntimeError];
/// The keys of `submissions.yaml` that are no pattern of cases.
const KEYS: &str = "language entrypoint authors model_solution permitted required score message use_for_time_limit";

/// A folder, the verdicts that it requires, and those that it permits in a legacy package and in a
/// later one.
type FolderRule<'a> = (&'a str, &'a [Verdict], [&'a [Verdict]; 2]);

/// Scores are not added up here, so a partly accepted submission only has to fail a case.
const FOLDERS: [FolderRule; 7] = [
    ("accepted", ANY, [&[Accepted]; 2]),
    ("partially_accepted", FAILURES, [ANY; 2]),
    ("wrong_answer", &[WrongAnswer], [&[Accepted, WrongAnswer]; 2]),
    (
        "time_limit_exceeded",
        &[TimeLimit],
        [&[Accepted, WrongAnswer, TimeLimit], &[Accepted, TimeLimit]],
    ),
    ("run_time_error", &[RuntimeError], [ANY, &[Accepted, RuntimeError]]),
    ("brute_force", &[TimeLimit, RuntimeError], [&[Accepted, TimeLimit, RuntimeError]; 2]),
    ("rejected", FAILURES, [ANY; 2]),
];

pub struct Expectation {
    /// A pattern of the submissions that it is for.
    submissions: String,
    /// A pattern of the paths under `data/` that it is for, unless it is for all cases.
    pub cases: Option<String>,
    /// Every case must get one of these.
    permitted: Vec<Verdict>,
    /// Some case must get one of these.
    required: Vec<Verdict>,
}

/// The folders' come first, in the order in which their submissions are listed.
pub fn read(folder: &Path, is_legacy: bool) -> Result<Vec<Expectation>> {
    let of_folder = |(name, required, permitted): FolderRule| Expectation {
        submissions: name.into(),
        cases: None,
        permitted: permitted[usize::from(!is_legacy)].into(),
        required: required.into(),
    };
    let (mut all, path) = (Vec::from(FOLDERS.map(of_folder)), folder.join(FILE));
    for (submissions, table) in yaml::pairs(&yaml::read(&path)?) {
        let groups = yaml::pairs(table).filter(|(key, _)| !KEYS.split(' ').contains(key.as_str()));
        for (cases, table) in [(None, table)].into_iter().chain(groups.map(|(k, v)| (Some(k), v))) {
            if table["permitted"].is_badvalue() && table["required"].is_badvalue() {
                continue;
            }
            // A folder's own name changes what the folder expects. Any other pattern adds to that.
            let known = all.iter().position(|e| e.submissions == submissions && e.cases == cases);
            let place = known.unwrap_or_else(|| {
                all.push(Expectation { cases, ..of_folder((&submissions, ANY, [ANY; 2])) });
                all.len() - 1
            });
            all[place].set(table).with_context(|| short_path(&path))?;
        }
    }
    Ok(all)
}

/// Whether the pattern matches the path, or a folder above it.
fn matches(pattern: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.into_iter().any(|end| fast_glob::glob_match(pattern, &path[..end]))
}

/// The format has no verdicts of its own for too much memory or output.
fn in_the_format(verdict: Verdict) -> Verdict {
    match verdict {
        MemoryLimit => RuntimeError,
        OutputLimit => WrongAnswer,
        other => other,
    }
}

impl Expectation {
    fn set(&mut self, table: &Yaml) -> Result<()> {
        let verdict = |word: &String| match word.as_str() {
            "AC" => Ok(Accepted),
            "WA" => Ok(WrongAnswer),
            "TLE" => Ok(TimeLimit),
            "RTE" => Ok(RuntimeError),
            _ => bail!("`{}` is none of AC, WA, TLE and RTE", one_line(word)),
        };
        for (key, list) in [("permitted", &mut self.permitted), ("required", &mut self.required)] {
            if !table[key].is_badvalue() {
                *list = yaml::words(&table[key]).iter().map(verdict).try_collect()?;
            }
        }
        Ok(())
    }

    /// `name` has the submission's folder in front.
    pub fn is_for_submission(&self, name: &str) -> bool {
        matches(&self.submissions, name)
    }

    /// `path` is the case's under `data/`, if that is known.
    pub fn is_for_case(&self, path: Option<&String>) -> bool {
        self.cases.as_ref().is_none_or(|pattern| path.is_some_and(|path| matches(pattern, path)))
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        self.permitted.contains(&in_the_format(verdict))
    }

    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        self.required.contains(&in_the_format(verdict))
    }

    /// Such as `WA` or `TLE/RE`.
    pub fn verdicts(&self) -> String {
        if self.required == ANY { &self.permitted } else { &self.required }.iter().join("/")
    }
}
