//! Which verdicts an ICPC problem package expects of a submission. The submission's folder says that, and so may
//! `submissions.yaml`.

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
/// The keys that have a fixed meaning in an entry of `submissions.yaml`. Any other key is a pattern that selects
/// test cases.
const KEYS: &str = "language entrypoint authors model_solution permitted required score message use_for_time_limit";

/// A folder's name, the verdicts of which some case must get one, and two lists of the verdicts that any case may
/// get: for a package in the legacy format, and for a package in a later format.
type FolderRule<'a> = (&'a str, &'a [Verdict], [&'a [Verdict]; 2]);

/// Scores are not added up here, so a submission in `partially_accepted` only has to fail some case.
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
    /// A glob pattern for the submissions that this expectation applies to.
    submissions: String,
    /// A glob pattern for the cases that this expectation applies to, as paths under `data/`. `None` means all
    /// cases.
    pub cases: Option<String>,
    /// Every case must get one of these verdicts.
    permitted: Vec<Verdict>,
    /// At least one case must get one of these verdicts.
    required: Vec<Verdict>,
}

/// Returns the expectations of the standard folders, followed by those in `submissions.yaml`. Submissions are
/// listed in the order of these expectations.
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
            // An entry for exactly a folder's name overrides that folder's expectation. Any other pattern adds a
            // further expectation.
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

/// Maps a verdict to one that the ICPC package format has. That format has neither MLE nor OLE.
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

    /// Whether this expectation applies to a submission. `name` includes its folder, as in `accepted/a.cpp`.
    pub fn is_for_submission(&self, name: &str) -> bool {
        matches(&self.submissions, name)
    }

    /// Whether this expectation applies to a case. `path` is the case's path under `data/`, if that is known.
    pub fn is_for_case(&self, path: Option<&String>) -> bool {
        self.cases.as_ref().is_none_or(|pattern| path.is_some_and(|path| matches(pattern, path)))
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        self.permitted.contains(&in_the_format(verdict))
    }

    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        self.required.contains(&in_the_format(verdict))
    }

    /// The expected verdicts as text, such as `WA` or `TLE/RE`.
    pub fn verdicts(&self) -> String {
        let verdicts = if self.required == ANY { &self.permitted } else { &self.required };
        verdicts.iter().join("/")
    }
}
