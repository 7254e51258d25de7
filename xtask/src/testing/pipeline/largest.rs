//! The last part of `check` and of `bundle`: the largest inputs.

use super::findings;
use super::next_input::{Made, make, validate};
use super::planning::Pipeline;
use super::processes::Processes;
use super::programs::{Programs, Validity};
use super::rounds::{self, Goal};
use super::shrinking::Effort;
use super::stages::Stage;
use super::tally::Tally;
use crate::report::ProblemReport;
use crate::support::console::Progress;
use anyhow::Result;

/// At most this many short inputs are given to the validator first, to see whether it accepts any input at all.
const MOST_PROBES: u64 = 40;

/// Runs the solution on the largest inputs, and adds those runs, or the first failure, to the report.
pub fn try_largest(pipeline: &Pipeline, report: &mut ProblemReport) -> Result<()> {
    let mut tally = Tally::default();
    if pipeline.plan.validators.has_program {
        probe_validator(pipeline, &mut tally)?;
    }
    let progress = Progress::quiet(format!("Trying the largest inputs of {}", report.name));
    let shares = [(Stage::Largest, 1, 100)];
    let tally = rounds::play(pipeline, &shares, Goal::Verdict, tally, progress)?;
    pipeline.builds.setup.pool.cancel.check()?;
    if let Some(format) = pipeline.plan.sources.format_of_largest() {
        report.assumptions = format.assumptions();
    }
    report.largest = tally.largest.values().cloned().collect();
    findings::report(pipeline, tally, Effort::Brief, report).map(drop)
}

fn probe_validator(pipeline: &Pipeline, tally: &mut Tally) -> Result<()> {
    let plan = &pipeline.plan;
    let programs = &mut Processes::new(&pipeline.builds, &pipeline.builds.setup.pool)?;
    programs.allow_forks(true);
    for spec in plan.sources.random_specs(0..MOST_PROBES) {
        if let Made::Input(input) = make(plan, programs, &spec.source, false)? {
            let validity = validate(plan, programs, &input, true)?;
            tally.add_probe(&validity);
            if !matches!(validity, Validity::Invalid(_)) {
                break;
            }
        }
    }
    Ok(())
}
