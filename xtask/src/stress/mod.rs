//! `stress`: search for a failing input, shrink it, and report it.

mod report;
mod rig;
mod search;
mod shrink;

use crate::cli::{self, Stress};
use crate::console::{self, Progress};
use crate::helpers::{Fault, Workshop};
use crate::interrupt::Interrupted;
use crate::judge::{Status, Verdict};
use crate::text::{count, shell_command};
use crate::workspace::settings::Role;
use crate::workspace::{Problem, Workspace, cases};
use crate::{files, interrupt, workers};
use anyhow::{Result, bail, ensure};
use report::Finding;
use rig::{Counterexample, Subject};
use search::{Budget, Tally};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

const DEFAULT_DURATION: Duration = Duration::from_secs(10);

pub fn run(options: &Stress) -> Result<Status> {
    files::remove_report(options.judging.json.as_deref());
    let (workspace, judging) = (Workspace::find()?, &options.judging);
    let packages = workspace.select(options.problem.as_slice())?;
    let program = judging.program()?;
    ensure!(packages.len() == 1 || program.is_none(), "with --program, name one problem");
    let problems = workspace.problems(&packages, &judging.overrides())?;
    let targets = problems.iter().flat_map(|problem| {
        let solution = program.is_none().then_some(problem.solution);
        problem.helper_targets(&Role::ALL).into_iter().chain(solution).map(|t| (problem.package, t))
    });
    let built = workspace.build(&targets.collect::<Vec<_>>(), judging.profile())?;
    // Short enough to type, and exact in any reader of JSON.
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);

    let (mut runs, mut finding) = (0, None);
    for problem in &problems {
        let solution = program.clone().map_or_else(|| built.program(problem.solution), Ok);
        let subject = solution.and_then(|solution| {
            Ok(Subject { solution, toolkit: problem.toolkit(&built, &Role::ALL)? })
        });
        let stressed = match subject {
            Ok(subject) => stress(&subject, problem, seed, options),
            Err(failure) => Ok(Tally {
                failure: Some(Counterexample::without_input(failure)),
                ..Tally::default()
            }),
        };
        let tally = match stressed {
            Err(error) if error.is::<Unready>() && problems.len() > 1 => {
                console::warn(format!("{error}; skipped"));
                continue;
            }
            tally => tally?,
        };
        runs += tally.runs;
        report::print_search(problem, seed, &tally);
        if let Some(failure) = tally.failure {
            finding = Some(conclude(&workspace, problem, failure, (seed, tally.rounds), options)?);
        }
        if finding.is_some() || interrupt::check().is_err() {
            break;
        }
    }
    finding.iter().for_each(report::print_finding);
    if let Some(path) = &judging.json {
        files::write_json(path, &report::json(seed, runs, finding.as_ref()))?;
    }
    if let Some(finding) = finding {
        return Ok(finding.counterexample.outcome.verdict().status());
    }
    interrupt::check()?;
    ensure!(runs > 0, "no input was judged");
    Ok(Status::Passed)
}

/// The problem lacks a generator or a brute force.
#[derive(Debug)]
struct Unready(String);

impl std::fmt::Display for Unready {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn stress(subject: &Subject, problem: &Problem, seed: u64, options: &Stress) -> Result<Tally> {
    let unready = |why: String| Unready(format!("cannot stress {}: {why}", problem.name()));
    if let Some(missing) = Workshop::missing_from(&subject.toolkit) {
        bail!(unready(missing));
    }
    let budget = Budget {
        rounds: options.runs.map_or(u64::MAX, u64::from),
        duration: options.seconds.or(options.runs.is_none().then_some(DEFAULT_DURATION)),
        max_size: problem.settings.max_size,
        jobs: workers::count(options.judging.jobs),
    };
    let progress = Progress::start(format!("Stressing {} with seed {seed}", problem.name()));
    let mut tally = match search::run(subject, seed, &budget, &progress) {
        Err(error) if error.is::<Fault>() => bail!(unready(error.to_string())),
        tally => tally?,
    };
    drop(progress);
    if let Some(failure) =
        tally.failure.as_mut().filter(|f| f.outcome.verdict() != Verdict::JudgeError)
    {
        match rig::shrink(subject, failure, options.shrink_seconds) {
            Err(error) if error.is::<Interrupted>() => {
                failure.shrinking = "Ctrl-C ended the shrinking".into()
            }
            Err(error) => failure.shrinking = format!("not shrunk further: {error:#}"),
            Ok(Some(attempts)) => {
                failure.shrinking = format!("shrunk in {}", count(attempts, "attempt"))
            }
            Ok(None) => {}
        }
    }
    Ok(tally)
}

fn conclude(
    workspace: &Workspace,
    problem: &Problem,
    counterexample: Counterexample,
    (seed, rounds): (u64, u64),
    options: &Stress,
) -> Result<Finding> {
    let words = [
        workspace.command(),
        vec!["stress".into(), problem.name().into()],
        options.judging.words(),
        cli::option("seed", seed),
        cli::option("runs", rounds.max(1)),
    ];
    let is_saved = options.save && counterexample.outcome.verdict() != Verdict::JudgeError;
    let input_file = match &counterexample.input {
        Some(input) if is_saved => Some(cases::add(
            &problem.cases_folder(),
            "stress",
            input,
            counterexample.expected.as_deref(),
        )?),
        Some(input) => Some(workspace.keep_input(problem, "stress", &input[..])?),
        None => None,
    };
    let (problem, replay) = (problem.name().into(), shell_command(&words.concat()));
    Ok(Finding {
        problem,
        counterexample,
        replay,
        is_saved: is_saved && input_file.is_some(),
        input_file,
    })
}
