//! Timing whole processes side by side.
//!
//! A made input has every length at its greatest and uniform numbers. A kit generator gives it a
//! million queries, and a format gives 100,000 rounds to a loop that has no bound.

mod benchmark;
pub mod readers;

pub use benchmark::{Candidate, ample_limits};

use crate::judge::Failure;
use crate::packages;
use crate::report::ProblemReport;
use crate::support::console;
use crate::support::files;
use crate::support::text::short_path;
use crate::testing::helpers::{Generator, HelperWorker, JuryPrograms};
use crate::testing::pipeline::FormatSource;
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use crate::workspace::Problem;
use anyhow::{Context, Result};
use benchmark::{Benchmark, Feed};
use gridwalk_choices::Parameters;
use std::path::{Path, PathBuf};

/// Times a problem's solution and the programs in `rivals` on `input`. Without `input`, it uses a large input
/// from the generator or the format, or else the largest stored case.
pub fn time_solution(
    setup: &Setup,
    prepared: &Prepared,
    rivals: &[Candidate],
    input: Option<&Path>,
    runs: usize,
) -> Result<ProblemReport> {
    let (problem, mut report) = (&prepared.problem, prepared.empty_report());
    let (solution, jury) = match prepared.programs() {
        Ok(programs) => programs,
        Err(failure) => {
            report.add_setup_failure("build", failure);
            return Ok(report);
        }
    };
    if jury.rules.interactor.is_some() {
        console::warn(format!("{} is interactive, and was not timed", problem.name));
        return Ok(report);
    }
    let mut jury = JuryPrograms::clone(jury);
    jury.rules.helper_limits = ample_limits();
    let mut helper_worker = HelperWorker::new(&jury, &setup.pool)?;
    let (title, input) = match input {
        Some(path) => (short_path(path), std::path::absolute(path)?),
        None => match write_large_input(&mut helper_worker)? {
            Ok(true) => ("generated input".into(), helper_worker.input.path.clone()),
            Ok(false) if write_by_format(setup, prepared, &mut helper_worker)? => {
                ("input from its format".into(), helper_worker.input.path.clone())
            }
            Ok(false) => largest_case(problem)?,
            Err(failure) => {
                report.add_setup_failure("generated", failure);
                return Ok(report);
            }
        },
    };
    files::open(&input)?;
    let benchmark = Benchmark {
        title: format!("{}, {title}", problem.name),
        input: &input,
        feed: Feed::File,
        candidates: &[&[Candidate::new(&problem.name, solution.clone())], rivals].concat(),
        rules: &jury.rules,
        has_own_limits: true,
    };
    benchmark.run(runs, &setup.pool, &mut report)?;
    Ok(report)
}

/// Asks the generator to write a large input to `helper_worker.input`, and returns whether it did. Only a
/// generator that is written with the kit can be asked for a large input.
fn write_large_input(helper_worker: &mut HelperWorker) -> Result<Result<bool, Failure>> {
    Ok(match Generator::detect(helper_worker)? {
        Ok(Some(Generator::Kit(_))) => {
            helper_worker.ask_generator(&Parameters::Benchmark, false)?.into_input().map(|_| true)
        }
        other => other.map(|_| false),
    })
}

/// Writes a large input from the problem's format to `helper_worker.input`, and returns whether it did. The
/// format must declare its bounds, and `try-limits` must be on.
fn write_by_format(
    setup: &Setup,
    prepared: &Prepared,
    helper_worker: &mut HelperWorker,
) -> Result<bool> {
    let stored = packages::find(&prepared.problem.cases_folder()).unwrap_or_default();
    let Ok(source) = FormatSource::find(setup, prepared, &stored, None) else { return Ok(false) };
    match source.format.generate(&Parameters::Benchmark, false) {
        Ok(input) if !input.has_guesses && prepared.problem.tries_limits() => {
            helper_worker.input.overwrite(&input.text)?;
            Ok(true)
        }
        _ => Ok(false),
    }
}

fn largest_case(problem: &Problem) -> Result<(String, PathBuf)> {
    let stored = packages::find(&problem.cases_folder()).unwrap_or_default().cases.into_iter();
    let largest =
        stored.max_by_key(|stored| stored.case.input.metadata().map_or(0, |found| found.len()));
    let largest = largest.context(
        "it has no generator made with the kit, no format with bounds, and no stored case",
    )?;
    Ok((format!("its largest case, {}", largest.name), largest.case.input))
}
