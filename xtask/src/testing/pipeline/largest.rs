//! The last part of `check` and of `bundle`: the largest inputs.

use super::findings;
use super::next_input::{Found, Made, Policy, make, next_input, validate};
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
    if tally.fault_of_validator().is_none() {
        let progress = Progress::quiet(format!("Trying the largest inputs of {}", report.name));
        let shares = [(Stage::Largest, 1, 100)];
        tally = rounds::play(pipeline, &shares, Goal::Verdict, tally, progress)?;
    }
    pipeline.builds.setup.pool.cancel.check()?;
    if let Some(format) = pipeline.plan.sources.format_of_largest() {
        report.assumptions = format.assumptions();
    }
    report.largest = tally.largest.values().cloned().collect();
    findings::report(pipeline, tally, Effort::Brief, report).map(drop)
}

/// Looks for one input that the validator accepts. If there is none, the validator is taken to be broken.
fn probe_validator(pipeline: &Pipeline, tally: &mut Tally) -> Result<()> {
    let plan = &pipeline.plan;
    let programs = &mut Processes::new(&pipeline.builds, &pipeline.builds.setup.pool)?;
    programs.allow_forks(true);
    for spec in plan.sources.random_specs(0..MOST_PROBES) {
        if let Made::Input(input) = make(plan, programs, &spec.source, false)? {
            let validity = validate(plan, programs, &input, true)?;
            tally.add_probe(&validity);
            if !matches!(validity, Validity::Invalid(_)) {
                return Ok(());
            }
        }
    }
    tally.validator.rejects_short_inputs = tally.validator.rejected > 0;
    // The validator may only be strict. So it also gets one large input of each shape, and last the replacements
    // for one of them. Those are slow to make, which is why the short inputs went first.
    let largest = plan.sources.large_specs(Stage::Largest);
    let once = Policy { replaces_rejected: false, ..Policy::INSIST };
    let each_once = largest.iter().skip(1).map(|spec| (spec, once));
    for (spec, policy) in each_once.chain(largest.first().map(|spec| (spec, Policy::INSIST))) {
        if tally.fault_of_validator().is_none() {
            break;
        }
        let next = next_input(plan, programs, spec.clone(), policy, None)?;
        for rejection in next.discarded.rejections {
            tally.add_probe(&Validity::Invalid(rejection));
        }
        match next.found {
            Found::Input(test) if test.validity == Validity::Valid => {
                tally.add_probe(&test.validity)
            }
            Found::Nothing | Found::StageIsSpent => {}
            // A helper has crashed, or the validator has run out of time. Further inputs would go the same way.
            Found::Input(_) | Found::Broken(..) => break,
        }
    }
    Ok(())
}
