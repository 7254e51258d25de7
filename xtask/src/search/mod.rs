//! The one search for an input on which a solution fails.
//!
//! A [`Supply`] makes valid inputs and their answers. A [`Worker`] evaluates the solution on one, which
//! gives a [`Status`]. The [`Stage`]s say which inputs to try: `check` and `stress` are two lists of
//! them. `turns.rs` deals out a list's rounds, `rounds.rs` plays them on all cores, and `shrinking.rs` shrinks the first failure.

mod evaluation;
mod findings;
mod material;
mod rounds;
mod shrinking;
mod stages;
mod supply;
mod target;
mod turns;

pub use evaluation::{Status, Worker};
pub use rounds::MOST_REPLACEMENTS;
pub use stages::{Trial, large_inputs, named_cases, random_cases};
pub use supply::{Brute, Completed, Depth, Supply};
pub use target::{Target, build_checked};

use crate::console::Progress;
use crate::inputs::{FileInput, NoFormat};
use crate::judge::Failure;
use crate::prepare::{Prepared, Setup};
use crate::project::cases::CaseSet;
use crate::report::{ProblemReport, Stage};
use crate::text::short_path;
use crate::{console, files};
use anyhow::{Result, bail};
use gridwalk_format::MOST_BYTES;
use shrinking::Effort;
use stages::{Material, Plan};
use std::path::Path;
use std::time::Duration;
use turns::Share;

const CHECK: &[Share] = &[(Stage::Largest, 1, 100)];
/// `Small` and `Mutated` are cheap, and get only the time that is left. So the shares of the other stages
/// are kept low.
const STRESS: &[Share] = &[
    (Stage::Stored, u64::MAX, 100),
    (Stage::Small, 5, 50),
    (Stage::Random, 5, 25),
    (Stage::Mutated, 4, 20),
    (Stage::ManyTests, 1, 15),
    (Stage::Constants, 1, 5),
    (Stage::Hostile, 1, 10),
    (Stage::Largest, 1, 15),
    (Stage::Screening, 4, 20),
];
/// A generator's author knows best which inputs matter, and its failures shrink where a stored case's may not.
const STRESS_WITH_A_GENERATOR: &[Share] = &[
    (Stage::Random, 64, 100),
    (Stage::Stored, u64::MAX, 100),
    (Stage::ManyTests, 1, 3),
    (Stage::Constants, 2, 3),
    (Stage::Hostile, 1, 10),
    (Stage::Largest, 1, 10),
    (Stage::Screening, 1, 5),
];

#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u64,
    pub rounds: u64,
    pub searching: Option<Duration>,
}

/// What `stress` is asked for.
pub struct Hunt<'a> {
    pub budget: Budget,
    pub shrinking: Duration,
    /// One input to judge and shrink, in place of a search.
    pub from: Option<&'a Path>,
    /// Whether a problem with no generator may have its inputs made by its format.
    pub may_use_format: bool,
    pub stored: &'a CaseSet,
    /// The only stages to play, if there are any.
    pub stages: &'a [Stage],
}

pub enum Stressed {
    Done(Box<ProblemReport>),
    /// The problem lacks what a search needs, as this explains.
    Unready(String),
}

/// The stages of `check` that follow its cases. The report gets their runs, or their first failure.
pub fn check(target: &Target, report: &mut ProblemReport) -> Result<()> {
    let material = Material::default();
    let plan = Plan::of_check(&target.supply, &material);
    let budget = Budget { seed: 0, rounds: u64::MAX, searching: None };
    let title = format!("Trying the largest inputs of {}", report.name);
    let played = rounds::play(target, &plan, CHECK, budget, Progress::quiet(title))?;
    target.supply.setup.pool.cancel.check()?;
    if let Some(format) = target.supply.largest_format() {
        report.assumptions = format.assumptions();
    }
    report.largest = played.largest.clone();
    findings::conclude(target, played, Effort::Brief, report)?;
    report.search = None;
    Ok(())
}

/// Cancelling ends the search or the shrinking early, and what was found by then is returned.
pub fn stress(setup: &Setup, prepared: &Prepared, hunt: &Hunt) -> Result<Stressed> {
    let mut report = Box::new(ProblemReport::new(&prepared.problem));
    let mut target = match ready_target(setup, prepared, hunt)? {
        Ok(target) => target,
        Err(failure) => {
            report.add_setup_failure("build", failure);
            return Ok(Stressed::Done(report));
        }
    };
    let bytes = hunt.from.map(|path| files::read_at_most(path, MOST_BYTES as u64)).transpose()?;
    let from = hunt
        .from
        .zip(bytes.as_ref())
        .map(|(path, bytes)| anyhow::Ok((short_path(path), files::text_of(path, bytes)?)))
        .transpose()?;
    let supply = &mut target.supply;
    if (hunt.may_use_format || supply.generator.is_some()) && !supply.has_kit_generator() {
        let also = from.as_ref().map(|(name, text)| (name.as_str(), text.as_str()));
        match supply.read_format(hunt.stored, also) {
            Ok(()) => {}
            Err(why @ NoFormat::Slip(_)) => bail!("{why}"),
            Err(why @ NoFormat::Misfit(_)) if from.is_some() => bail!("{why}"),
            Err(why) if from.is_none() && supply.generator.is_none() => {
                return Ok(Stressed::Unready(format!(
                    "{}, and no format: {why}",
                    supply.why_no_generator()
                )));
            }
            Err(why) => supply.why_no_format = why.to_string(),
        }
    } else if supply.generator.is_none() {
        return Ok(Stressed::Unready(format!(
            "{}; name the problem to use its format",
            supply.why_no_generator()
        )));
    }
    report.notes.extend(supply.settle_answers()?);
    Target::add_builds(setup, &mut [&mut target], build_checked(setup, &[prepared])?)?;
    report.notes.extend(target.probe_checker(hunt.stored)?);

    let (material, stages) = match bytes {
        Some(text) => {
            let file = FileInput { text, answer: None };
            *target.validates_first.get_mut() = true;
            (Material { files: vec![file], ..Material::default() }, &[Stage::Stored][..])
        }
        None => (material::gather(&target.supply, hunt.stored), hunt.stages),
    };
    let mut shares =
        if target.supply.generator.is_some() { STRESS_WITH_A_GENERATOR } else { STRESS }.to_vec();
    shares.retain(|share| stages.is_empty() || stages.contains(&share.0));
    let plan = Plan::of_stress(&target.supply, &material, hunt.budget.seed);
    if let Some(format) = target
        .supply
        .format
        .as_ref()
        .filter(|_| target.supply.generator.is_none() && from.is_none())
    {
        report.assumptions = format.format.assumptions();
    }
    let title = format!("Stressing {} with seed {}", report.name, hunt.budget.seed);
    let played = rounds::play(&target, &plan, &shares, hunt.budget, Progress::start(title))?;
    if let Some((name, _)) =
        from.filter(|_| played.failure.is_none() && played.search.compared.count == 0)
    {
        setup.pool.cancel.check()?;
        if let Some(rejected) = &played.rejected {
            bail!("{name} is not valid: {}: {}", rejected.by, rejected.why);
        }
        bail!(
            "the solution neither crashes nor breaks a limit on {name}, and no brute force or checker could judge its output"
        );
    }
    if played.search.were_all_alike {
        console::warn(format!(
            "every input for {} was the same; does the generator use its seed?",
            report.name
        ));
    }
    findings::conclude(&target, played, Effort::Full(hunt.shrinking), &mut report)?;
    Ok(Stressed::Done(report))
}

fn ready_target<'a>(
    setup: &'a Setup,
    prepared: &'a Prepared,
    hunt: &Hunt,
) -> Result<Result<Target<'a>, Failure>> {
    let mut target = match Target::new(setup, prepared) {
        Ok(target) => target,
        Err(failure) => return Ok(Err(failure)),
    };
    let broken = match (target.supply.jury.unbuilt(), hunt.from) {
        (None, None) => target.supply.meet_generator()?.err(),
        (unbuilt, _) => unbuilt,
    };
    Ok(broken.map_or(Ok(target), Err))
}
