//! `check`: choose the problems, build them, judge them, report.

mod github;
mod json;
mod junit;
pub mod plan;
pub mod results;
pub mod schedule;
pub mod terminal;

use crate::cli::{self, Check};
use crate::judge::Status;
use crate::text::short_path;
use crate::workspace::Workspace;
use crate::{console, files, workers};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use plan::Scope;

pub fn run(options: &Check) -> Result<Status> {
    files::remove_report(options.judging.json.as_deref());
    files::remove_report(options.junit.as_deref());
    let (workspace, judging) = (Workspace::find()?, &options.judging);
    let packages = select(&workspace, options)?;
    let problems = workspace.problems(&packages, &judging.overrides())?;
    let program = judging.program()?;
    let mut words = judging.words();
    words.extend(options.cases.iter().flat_map(|folder| cli::option("cases", short_path(folder))));
    let scope = Scope {
        folder: options.cases.as_deref(),
        only: options.only.as_deref(),
        proves_cases: program.is_none()
            && options.cases.is_none()
            && options.only.is_none()
            && !judging.checked,
        jobs: workers::count(judging.jobs),
        words,
    };

    let mut targets = Vec::new();
    for problem in &problems {
        targets.extend(program.is_none().then_some((problem.package, problem.solution)));
        targets.extend(scope.helper_targets(problem)?);
    }
    let built = workspace.build(&targets, judging.profile())?;
    let entries = problems.iter().map(|problem| {
        (problem, program.clone().map_or_else(|| built.program(problem.solution), Ok))
    });
    let reports = schedule::judge_all(&workspace, &built, &entries.collect::<Vec<_>>(), &scope)?;

    terminal::print(&reports);
    if let Some(path) = &judging.json {
        files::write_json(path, &json::render(&reports))?;
    }
    if let Some(path) = &options.junit {
        files::write_whole(path, junit::render(&reports)?.as_bytes())?;
    }
    if console::is_github_actions() {
        github::publish(&reports, &workspace.root)?;
    }
    Ok(reports.iter().map(|report| report.verdict().status()).max().unwrap_or_default())
}

fn select<'a>(workspace: &'a Workspace, options: &Check) -> Result<Vec<&'a Package>> {
    let mut packages = workspace.select(&options.problems)?;
    let is_for_one =
        options.judging.program.is_some() || options.cases.is_some() || options.only.is_some();
    ensure!(
        packages.len() == 1 || !is_for_one,
        "with --program, --cases or --only, name one problem"
    );
    if let Some(shard) = options.shard {
        packages = packages.into_iter().skip(shard.index).step_by(shard.count).collect();
    }
    match &options.since {
        Some(revision) => workspace.affected_since(revision, packages),
        None => Ok(packages),
    }
}
