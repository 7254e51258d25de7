//! Making valid inputs, and their answers, for `generate` to write to files.

use super::brute_budget::BruteBudget;
use super::conclude::fault_of_brute_force;
use super::input::Rejection;
use super::next_input::{Found, Policy, next_input};
use super::plan::Oracle;
use super::planning::Pipeline;
use super::processes::Processes;
use super::programs::{BruteRun, Programs, Validity};
use super::spec::InputSpec;
use super::stages::Stage;
use anyhow::{Result, bail};
use gridwalk_format::Measures;
use std::ops::Range;

pub struct Exported {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub measures: Option<Box<Measures>>,
    /// If an earlier input for this name was rejected, and this input replaces it, the reason for that rejection.
    pub replaces: Option<Rejection>,
}

/// Calls `write` with one input for each seed. If `seeds` is `None`, calls it with each of the largest inputs
/// instead.
pub fn export<T: Send>(
    pipeline: &Pipeline,
    seeds: Option<Range<u64>>,
    write: impl Fn(Exported) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (sources, pool) = (&pipeline.plan.sources, &pipeline.builds.setup.pool);
    let specs = seeds
        .map_or_else(|| sources.large_specs(Stage::Largest), |seeds| sources.random_specs(seeds));
    let budget = BruteBudget::patient();
    let new_worker = || Processes::new(&pipeline.builds, pool);
    pool.map_with(&specs, new_worker, |programs, spec| {
        write(make(pipeline, programs, spec, &budget)?)
    })
}

fn make(
    pipeline: &Pipeline,
    programs: &mut dyn Programs,
    spec: &InputSpec,
    budget: &BruteBudget,
) -> Result<Exported> {
    let name = spec.name();
    let next = next_input(&pipeline.plan, programs, spec.clone(), Policy::INSIST, None)?;
    pipeline.builds.setup.pool.cancel.check()?;
    let mut rejections = next.discarded.rejections;
    let test = match (next.found, rejections.last()) {
        (Found::Input(test), _) => test,
        (Found::Broken(failure, _), _) => bail!(failure.message),
        (_, Some(rejection)) => bail!("no valid input was found for {name}: {rejection}"),
        (_, None) => bail!("no valid input was found for {name}"),
    };
    if let Validity::TooSlow(failure) = test.validity {
        bail!(failure.message);
    }
    let (bytes, duty, mut brute) =
        (test.input.text.len(), test.spec.brute_duty(), BruteRun::NotAsked);
    if let (Oracle::BruteForce { .. }, Some(wait)) =
        (pipeline.plan.oracle, budget.wait_for(bytes, duty))
    {
        brute = programs.brute_force(&test.input, wait)?;
        budget.note(bytes, duty, &brute);
    }
    if let Some(failure) = fault_of_brute_force(&brute, duty, test.input.assumptions) {
        bail!("{}", failure.message);
    }
    // Drop the answer if the brute force overflowed. It would be wrong, and every correct solution would fail on
    // this case.
    if brute.answer().is_some()
        && duty.may_crash()
        && programs.does_brute_force_overflow(&test.input)?
    {
        brute = BruteRun::Overflowed;
    }
    let answer = brute.answer().map(Vec::from);
    Ok(Exported {
        name,
        input: test.input.text,
        answer,
        measures: test.input.measures,
        replaces: rejections.pop(),
    })
}
