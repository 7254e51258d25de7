//! Which problems a command line names.

use super::names::{Meaning, Names, contest_of};
use super::{CONTESTS, CRATES, CatalogEntry, Workspace, contests, folder_of};
use crate::support::console;
use anyhow::{Result, ensure};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A problem's name, and its package.
type NamedProblem<'a> = (String, &'a Package);

/// The three things by which the command line can refer to a problem: its name, its package's name
/// and its folder.
struct ProblemKeys<'a> {
    name: String,
    package: &'a str,
    /// The problem's folder, either absolute or relative to the workspace's root.
    folder: &'a Path,
}

impl Workspace {
    /// `CONTEST/NAME` for a problem of a contest, and otherwise the package's name.
    pub fn name_of(&self, package: &Package) -> String {
        self.name_in_contest(package).unwrap_or_else(|| package.name.to_string())
    }

    fn name_in_contest(&self, package: &Package) -> Option<String> {
        name_in_contest(folder_of(package).strip_prefix(&self.root).ok()?)
    }

    /// Every binary crate under `crates/` or in a contest, in natural order.
    pub fn problem_packages(&self) -> Vec<&Package> {
        self.named_problems().into_iter().map(|(_, package)| package).collect()
    }

    fn named_problems(&self) -> Vec<NamedProblem<'_>> {
        let crates = self.root.join(CRATES);
        let is_problem = |package: &&Package| {
            package.targets.iter().any(Target::is_bin)
                && (folder_of(package).starts_with(&crates)
                    || self.name_in_contest(package).is_some())
        };
        let named = self.packages.iter().filter(is_problem).map(|p| (self.name_of(p), p));
        named.sorted_by(|(a, _), (b, _)| alphanumeric_sort::compare_str(a, b)).collect()
    }

    /// The problems that `names` refer to. With no names, it is the problem or the contest whose
    /// folder holds the current directory, or else every problem.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Package>> {
        let all = self.named_problems();
        ensure!(!all.is_empty(), "there is no problem yet; make one with `new` or `listen`");
        let mut chosen = Vec::new();
        for (place, meaning) in self.meanings(names, &all)?.into_iter().enumerate() {
            match meaning {
                Meaning::Problem(index) => chosen.push(index),
                Meaning::Contest(indices) => chosen.extend(indices),
                Meaning::ShortForm(index) => {
                    console::status(format!("{} is {}", names[place], all[index].0));
                    chosen.push(index);
                }
            }
        }
        Ok(chosen.into_iter().unique().map(|index| all[index].1).collect())
    }

    /// Whether `names` asks for one particular problem. A contest or a workspace that happens to
    /// hold only one problem does not count.
    pub fn names_one_problem(&self, names: &[String]) -> bool {
        let meanings = self.meanings(names, &self.named_problems());
        matches!(meanings.as_deref(), Ok([Meaning::Problem(_) | Meaning::ShortForm(_)]))
    }

    fn meanings(&self, names: &[String], all: &[NamedProblem]) -> Result<Vec<Meaning>> {
        let known = all.iter().map(|(name, package)| ProblemKeys {
            name: name.clone(),
            package: &package.name,
            folder: folder_of(package),
        });
        meanings(&self.root, names, &known.collect_vec())
    }
}

/// Like [`Workspace::select`], but works from the catalog, before Cargo has loaded the workspace.
/// The catalog cannot tell a library from a problem, so the result may include libraries.
pub(super) fn select_from_catalog(
    root: &Path,
    names: &[String],
    all: &[CatalogEntry],
) -> Result<Vec<usize>> {
    let known = all.iter().map(|CatalogEntry { folder, package, .. }| ProblemKeys {
        name: name_in_contest(folder).unwrap_or_else(|| package.clone()),
        package,
        folder,
    });
    let indices = |meaning| match meaning {
        Meaning::Problem(index) | Meaning::ShortForm(index) => vec![index],
        Meaning::Contest(indices) => indices,
    };
    let known = known.collect_vec();
    let chosen = meanings(root, names, &known)?.into_iter().flat_map(indices);
    // Only the chosen problems will be loaded, and the names are then looked up again among them. A
    // short name depends on which contest is the latest. So with several names, also load a problem
    // of the latest contest, or the second lookup could give another result.
    let in_contest = |contest: &String| {
        known.iter().position(|problem| contest_of(&problem.name) == Some(contest))
    };
    let in_last_contest = if names.len() > 1 {
        contests::recorded(root).iter().rev().find_map(in_contest)
    } else {
        None
    };
    Ok(chosen.chain(in_last_contest).sorted().dedup().collect())
}

/// The name `CONTEST/NAME` of the problem in `folder`, if that folder is in a contest. `folder` is
/// relative to the workspace's root.
fn name_in_contest(folder: &Path) -> Option<String> {
    let (contest, name) = folder.strip_prefix(CONTESTS).ok()?.iter().collect_tuple()?;
    Some(format!("{}/{}", contest.display(), name.display()))
}

fn meanings(root: &Path, names: &[String], all: &[ProblemKeys]) -> Result<Vec<Meaning>> {
    let problems = all.iter().map(|problem| problem.name.as_str()).collect_vec();
    let contests: HashSet<_> =
        problems.iter().filter_map(|name| contest_of(name)).dedup().collect();
    let (current, recorded) = (contest_holding(root, Path::new(".")), contests::recorded(root));
    let last = recorded.iter().map(String::as_str).rfind(|contest| contests.contains(contest));
    let known = Names { problems, current: current.as_deref(), last };

    let by_path = |path: &Path| {
        let problem = problem_holding(root, path, all).map(Meaning::Problem);
        problem.or_else(|| known.contest(&contest_holding(root, path)?))
    };
    if names.is_empty() {
        let everything = || Meaning::Contest((0..all.len()).collect());
        return Ok(vec![by_path(Path::new(".")).unwrap_or_else(everything)]);
    }
    let meaning = |name: &String| {
        if let Some(found) =
            known.exact(name.trim_end_matches('/')).or_else(|| by_path(name.as_ref()))
        {
            return Ok(found);
        }
        match all.iter().position(|problem| problem.package == name) {
            Some(index) => Ok(Meaning::Problem(index)),
            None => known.short_form(name),
        }
    };
    names.iter().map(meaning).collect()
}

fn contest_holding(root: &Path, path: &Path) -> Option<String> {
    let (contests, path) = (root.join(CONTESTS).canonicalize().ok()?, path.canonicalize().ok()?);
    Some(path.strip_prefix(contests).ok()?.iter().next()?.display().to_string())
}

fn problem_holding(root: &Path, path: &Path, all: &[ProblemKeys]) -> Option<usize> {
    let path = path.canonicalize().ok()?;
    let folders = all.iter().map(|problem| root.join(problem.folder));
    // Resolving the symbolic links of every problem's folder is slow and seldom needed, so compare
    // the plain paths first.
    let holds = |folder: PathBuf| folder.canonicalize().is_ok_and(|real| path.starts_with(real));
    folders
        .clone()
        .position(|folder| path.starts_with(folder))
        .or_else(|| folders.clone().position(holds))
}
