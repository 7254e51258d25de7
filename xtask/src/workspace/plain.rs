//! Finding the samples and the solutions in a plain folder, which is a problem's folder that is no
//! part of a Gridwalk workspace. Another tool has often made it.

use super::{CONTESTS, CRATES, WorkspaceManifest};
use crate::packages::{self, SAMPLE_FOLDERS, entries};
use crate::settings::languages::Languages;
use crate::support::files;
use crate::support::text::{one_line, shell_command, short_path};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// The stems of sources that lie beside a solution, but are no solution.
const NOT_SOLUTIONS: [&str; 9] = [
    "brute",
    "build",
    "checker",
    "gen",
    "generate",
    "generator",
    "interactor",
    "naive",
    "validator",
];
/// A message lists at most this many sources by name.
const MOST_NAMED: usize = 8;

/// What a plain folder holds for one problem. All the paths are absolute.
#[derive(Clone)]
pub struct PlainFolder {
    /// The folder for the problem's `format.txt` and `examples/`.
    pub folder: PathBuf,
    /// The folder, zip or test suite with the samples, for [`packages::find`]. If there are no
    /// samples, this is `cases`, which may not exist.
    pub samples: PathBuf,
    /// The source that the user has named, or else every source that may be the solution.
    pub solutions: Vec<PathBuf>,
}

impl PlainFolder {
    /// Looks in the current directory, or around `source` if that has samples near it. `source` and
    /// `cases` are the solution and the samples, if the user has named them.
    pub fn find(
        source: Option<&Path>,
        cases: Option<&Path>,
        languages: &Languages,
    ) -> Result<Self> {
        let here = std::env::current_dir()?;
        let source = source.map(|path| files::normalize(&here.join(path)));
        let source = source.filter(|path| path.is_file());
        let has_own_cases = cases.is_some() || here.join(SAMPLE_FOLDERS[0]).is_dir();
        let base = match source.as_deref().map(folder_around) {
            Some(folder) if !has_own_cases && packages::samples_in(folder).is_some() => folder,
            _ => &here,
        };
        let solutions = match &source {
            Some(source) => vec![source.clone()],
            None => solutions_in(base, languages),
        };
        let samples = match cases {
            Some(cases) => here.join(cases),
            None => samples_for(base, &solutions),
        };
        // cargo-compete keeps a whole contest in one folder. Each of its problems needs a format
        // and helpers of its own, so those lie with the problem's further cases.
        let is_shared = packages::is_suite(&samples)
            && samples.parent().is_some_and(|parent| packages::suites_in(parent).len() > 1);
        let folder = if is_shared { packages::folder_of_suite(&samples) } else { base.into() };
        Ok(Self { folder, samples, solutions })
    }

    /// The solution's source, if there is exactly one candidate.
    pub fn solution(&self) -> Option<&Path> {
        self.solutions.iter().exactly_one().ok().map(PathBuf::as_path)
    }

    /// Says where else there are cases, for a user whose samples were not found.
    pub fn advice_on_samples(&self) -> String {
        let mut near = [self.folder.clone()].into_iter().chain(entries(&self.folder));
        match near.find(|path| packages::has_cases_at_the_top(path) || packages::is_zip(path)) {
            Some(found) => {
                let found = short_path(&found);
                let option = shell_command(&["--cases".into(), found.clone()]);
                format!("or take those in {found} with `{option}`")
            }
            None => format!("or download them to {}", SAMPLE_FOLDERS[1..].join(", ")),
        }
    }
}

/// The folder that a source belongs to. For a source in `src` or `src/bin`, that is the folder
/// which holds `src`.
pub(super) fn folder_around(source: &Path) -> &Path {
    let parent = source.parent().unwrap_or(source);
    let levels_up = match parent {
        _ if parent.ends_with("src/bin") => 2,
        _ if parent.ends_with("src") => 1,
        _ => 0,
    };
    parent.ancestors().nth(levels_up).unwrap_or(parent)
}

/// The path of the samples in `folder`. If there are several test suites, the one with the same
/// stem as the solution is taken.
fn samples_for(folder: &Path, solutions: &[PathBuf]) -> PathBuf {
    let samples = packages::cases_folder_in(folder);
    let suites = packages::suites_in(&samples);
    if let [solution] = solutions
        && !suites.is_empty()
    {
        let stem = solution.file_stem().unwrap_or_default();
        if let Some(suite) = suites.iter().find(|suite| suite.file_stem() == Some(stem)) {
            return suite.clone();
        }
        // Each source in `src/bin` solves a different problem, so do not fall back on another
        // source's test suite.
        if solution.starts_with(folder.join("src/bin")) {
            return samples.join(stem);
        }
    }
    match &suites[..] {
        [only] if !packages::has_cases_at_the_top(&samples) => only.clone(),
        _ => samples,
    }
}

fn solutions_in(folder: &Path, languages: &Languages) -> Vec<PathBuf> {
    let in_a_crate =
        [folder.join("src/main.rs")].into_iter().chain(entries(&folder.join("src/bin")));
    let may_be_a_solution = |path: &PathBuf| {
        let is_helper = NOT_SOLUTIONS.iter().any(|stem| path.file_stem() == Some(stem.as_ref()));
        path.is_file() && languages.of(path).is_some() && !is_helper
    };
    entries(folder).into_iter().chain(in_a_crate).filter(may_be_a_solution).collect()
}

/// Finds the solution that a command means in a plain folder. `name` is a source's stem, or a
/// folder that holds one source. Returns `None` if nothing here looks like a problem.
pub fn choose_solution(name: Option<&str>, languages: &Languages) -> Result<Option<PathBuf>> {
    let here = std::env::current_dir()?;
    let subfolder = name.map(|name| here.join(name)).filter(|path| path.is_dir());
    let folder = subfolder.as_ref().unwrap_or(&here);
    let mut found = solutions_in(folder, languages);
    if found.is_empty() && packages::samples_in(folder).is_none() {
        // A contest's folder has a subfolder for each problem.
        let has_samples =
            |path: &PathBuf| SAMPLE_FOLDERS.iter().any(|name| path.join(name).is_dir());
        let problems = entries(folder).into_iter().filter(has_samples);
        found = problems.flat_map(|problem| solutions_in(&problem, languages)).collect();
        if found.is_empty() {
            return Ok(None);
        }
    }
    let stem = if subfolder.is_some() { None } else { name };
    let is_named =
        |path: &&PathBuf| stem.is_none_or(|stem| path.file_stem() == Some(stem.as_ref()));
    let list = |paths: &[&PathBuf]| {
        let names = paths.iter().take(MOST_NAMED).map(|path| short_path(path)).join(", ");
        if paths.len() > MOST_NAMED { names + " and more" } else { names }
    };
    match found.iter().filter(is_named).collect_vec()[..] {
        [only] => Ok(Some(only.clone())),
        [] if found.is_empty() => bail!(
            "{} has samples, but no source in a known language; name the solution with --program",
            short_path(folder)
        ),
        [] => bail!(
            "there is no solution `{}`; name one of these after the command: {}",
            one_line(stem.unwrap_or_default()),
            list(&found.iter().collect_vec())
        ),
        ref several => bail!(
            "several sources may be the solution; name one of these after the command: {}",
            list(several)
        ),
    }
}

impl WorkspaceManifest {
    /// The path of `path` within the folder of a problem of this workspace, if it lies in one.
    pub fn path_in_a_problem(&self, path: &Path) -> Option<PathBuf> {
        let path = files::normalize(&std::path::absolute(path).ok()?);
        let inside = |top: &str, depth: usize| {
            let mut parts = path.strip_prefix(self.root.join(top)).ok()?.iter();
            parts.nth(depth - 1)?;
            Some(parts.as_path().to_owned())
        };
        inside(CRATES, 1).or_else(|| inside(CONTESTS, 2))
    }

    /// Whether `source` belongs to a plain folder that lies within this workspace: it has samples
    /// of its own, and neither it nor the current directory is in one of the workspace's problems.
    pub fn has_plain_folder_around(&self, source: &Path) -> bool {
        let Ok(source) = std::path::absolute(source) else { return false };
        let source = files::normalize(&source);
        let folder = folder_around(&source);
        [folder, Path::new(".")].iter().all(|path| self.path_in_a_problem(path).is_none())
            && source.is_file()
            && folder != self.root
            && packages::samples_in(folder).is_some()
    }
}
