//! `bench`: timing whole processes side by side.

mod race;
mod readers;

use crate::cli::Bench;
use crate::helpers::{Fault, Recipe, Workshop};
use crate::judge::Status;
use crate::process::Program;
use crate::text::short_path;
use crate::workspace::build::{Built, Profile};
use crate::workspace::settings::Role;
use crate::workspace::{Problem, Toolkit, Workspace, cases};
use crate::{console, files};
use anyhow::{Context, Result, anyhow, ensure};
use race::{Feed, Race, Racer};
use std::path::PathBuf;

const ROLES: [Role; 3] = [Role::Generator, Role::Checker, Role::Interactor];

pub fn run(options: &Bench) -> Result<Status> {
    let workspace = Workspace::find()?;
    let rival = |path: &PathBuf| Ok(Racer::new(short_path(path), Program::at(path)?));
    let rivals: Vec<Racer> = options.against.iter().map(rival).collect::<Result<_>>()?;
    if options.io {
        return readers::run(&workspace, options, &rivals);
    }
    let packages = workspace.select(&options.problems)?;
    let is_for_one = !rivals.is_empty() || options.input.is_some();
    ensure!(packages.len() == 1 || !is_for_one, "with --against or --input, name one problem");
    let problems = workspace.problems(&packages, &serde_json::Value::Null)?;
    let targets = problems.iter().flat_map(|problem| {
        problem
            .helper_targets(&ROLES)
            .into_iter()
            .chain([problem.solution])
            .map(|target| (problem.package, target))
    });
    let built = workspace.build(&targets.collect::<Vec<_>>(), Profile::Release)?;

    let mut status = Status::Passed;
    for problem in &problems {
        status = status.max(
            time(problem, &built, options, &rivals)
                .with_context(|| format!("cannot time {}", problem.name()))?,
        );
    }
    Ok(status)
}

fn time(problem: &Problem, built: &Built, options: &Bench, rivals: &[Racer]) -> Result<Status> {
    let solution = match built.program(problem.solution) {
        Ok(solution) => Racer::new(problem.name(), solution),
        Err(failure) => return Ok(race::report_failure(problem.name(), &failure)),
    };
    let mut toolkit = problem.toolkit(built, &ROLES).map_err(|failure| anyhow!(failure.message))?;
    if toolkit.rules.interactor.is_some() {
        console::warn(format!("{} is interactive, and was not timed", problem.name()));
        return Ok(Status::Passed);
    }
    toolkit.rules.helper_limits = race::ample_limits();
    let generated = if options.input.is_none() { generate(&toolkit)? } else { None };
    let (title, input) = match (&options.input, &generated) {
        (Some(path), _) => (short_path(path), std::path::absolute(path)?),
        (_, Some(workshop)) => ("generated input".into(), workshop.input.path.clone()),
        _ => largest_case(problem)?,
    };
    files::open(&input)?;
    let racers = [&[solution], rivals].concat();
    let race = Race {
        title: format!("{}, {title}", problem.name()),
        input: &input,
        feed: Feed::File,
        racers: &racers,
    };
    race.run(&toolkit.rules, options.runs.into())
}

/// `None` without a kit generator, since only that can be asked for a large input.
fn generate(toolkit: &Toolkit) -> Result<Option<Workshop>> {
    if toolkit.generator.is_none() {
        return Ok(None);
    }
    let mut workshop = Workshop::new(toolkit)?;
    match workshop.write_input(Recipe::Benchmark) {
        Err(error) if matches!(error.downcast_ref(), Some(Fault::Unwritten(_))) => Ok(None),
        written => written.map(|_| workshop.uses_kit().then_some(workshop)),
    }
}

fn largest_case(problem: &Problem) -> Result<(String, PathBuf)> {
    let stored = cases::find(&problem.cases_folder()).unwrap_or_default().into_iter();
    let largest =
        stored.max_by_key(|stored| stored.case.input.metadata().map_or(0, |found| found.len()));
    let largest = largest.context("it has no generator made with the kit, and no stored case")?;
    Ok((format!("its largest case, {}", largest.name), largest.case.input))
}
