//! The search that `stress` runs. All the stages take turns, until an input fails or the budget of time or rounds
//! is spent.
//!
//! Among published wrong submissions, the search misses those that need one number at its greatest while the others
//! are tiny, a large and hard input that is known to have an answer, a first fault after 10,000 lines, a rare
//! arrangement or polygon, a graph that is built against one heuristic, or a sum that is a multiple of a certain
//! prime. One that needs a long word with runs of equal letters is found only with some seeds.

use super::builds::build_other_profile;
use super::findings;
use super::format_source::NoFormat;
use super::input::Input;
use super::plan::Oracle;
use super::planning::{Pipeline, Purpose, Request};
use super::rounds::{self, Budget, Goal};
use super::scheduler::Share;
use super::shrinking::Effort;
use super::stages::Stage;
use super::tally::Tally;
use crate::packages::CaseSet;
use crate::report::{Origin, ProblemReport};
use crate::support::console::Progress;
use crate::support::files;
use crate::support::text::short_path;
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use anyhow::{Result, bail, ensure};
use gridwalk_format::MOST_BYTES;
use std::path::Path;
use std::time::Duration;

/// The stages' shares when inputs come from a format. Rounds of `Small` and `Mutated` are quick, so in practice
/// those stages get only the time that the others leave. That is why the other stages' percentages are kept low.
const WITH_A_FORMAT: &[Share] = &[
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
/// The stages' shares when there is a generator. Its random inputs come first and get most rounds, because its
/// author knows best which inputs matter, and because they can be shrunk where a stored case may not be.
const WITH_A_GENERATOR: &[Share] = &[
    (Stage::Random, 64, 100),
    (Stage::Stored, u64::MAX, 100),
    (Stage::ManyTests, 1, 3),
    (Stage::Constants, 2, 3),
    (Stage::Hostile, 1, 10),
    (Stage::Largest, 1, 10),
    (Stage::Screening, 1, 5),
];
/// The stages' shares when the format allows so few inputs that `Small` tries them all. The other stages only
/// make sure that the inputs most likely to fail are tried early, in case time runs out.
const WITH_FEW_INPUTS: &[Share] = &[
    (Stage::Stored, u64::MAX, 100),
    (Stage::Small, 16, 100),
    (Stage::Constants, 1, 5),
    (Stage::Largest, 1, 15),
];

/// What `stress` is asked for.
pub struct StressRequest<'a> {
    pub budget: Budget,
    pub shrinking: Duration,
    /// One input to judge and shrink, in place of a search.
    pub from: Option<&'a Path>,
    /// Whether a problem with no generator may have its inputs made by its format.
    pub may_use_format: bool,
    pub stored: &'a CaseSet,
    /// The stages to play. If this is empty, all stages are played.
    pub stages: &'a [Stage],
}

pub enum Stressed {
    Done(Box<ProblemReport>),
    /// The problem lacks something that a search needs, such as a generator or a format. The string explains
    /// what.
    Unready(String),
}

/// Cancelling ends the search or the shrinking early, and what was found by then is returned.
pub fn stress(setup: &Setup, prepared: &Prepared, asked: &StressRequest) -> Result<Stressed> {
    let mut report = Box::new(prepared.empty_report());
    if let Err(failure) = prepared.programs() {
        report.add_setup_failure("build", failure);
        return Ok(Stressed::Done(report));
    }
    let from = asked.from.map(read_input).transpose()?;
    let purpose = match &from {
        Some((name, text, input)) => Purpose::Shrink { name, text, input },
        None => Purpose::Search { may_read_solution: asked.may_use_format },
    };
    let other_build = build_other_profile(setup, &[prepared])?;
    let request = Request { stored: asked.stored, purpose, other_build: Some(&other_build) };
    let pipeline = match Pipeline::new(setup, prepared, request)? {
        Ok(pipeline) => pipeline,
        Err(failure) => {
            report.add_setup_failure("build", failure);
            return Ok(Stressed::Done(report));
        }
    };
    if let Some(why) = why_unready(&pipeline, asked)? {
        return Ok(Stressed::Unready(why));
    }
    add_notes(&pipeline, asked, &mut report);

    let progress =
        Progress::start(format!("Stressing {} with seed {}", report.name, asked.budget.seed));
    let shares = shares(&pipeline, asked);
    let tally =
        rounds::play(&pipeline, &shares, Goal::Stress(asked.budget), Tally::default(), progress)?;
    let has_found_nothing = tally.failure.is_none() && tally.doubtful.is_none();
    if has_found_nothing && tally.compared.count == 0 && !setup.pool.cancel.is_cancelled() {
        if let Some((name, ..)) = &from {
            match tally.rejected() {
                Some(rejected) => bail!("{name} is not valid: {}: {}", rejected.by, rejected.why),
                None => bail!(
                    "the solution neither crashes nor breaks a limit on {name}, and no brute force or checker could judge its output"
                ),
            }
        }
        ensure!(tally.declined == 0, "no input was judged: the brute force declined them all");
    }
    let search = findings::report(&pipeline, tally, Effort::Full(asked.shrinking), &mut report)?;
    report.search = Some(search);
    Ok(Stressed::Done(report))
}

/// Reads the input for `stress --from`. Returns the file's name, its decoded text for the format to parse, and an
/// `Input` with its exact bytes.
fn read_input(path: &Path) -> Result<(String, String, Input)> {
    let bytes = files::read_at_most(path, MOST_BYTES as u64)?;
    Ok((short_path(path), files::text_of(path, &bytes)?, Input::new(bytes, Origin::Stored)))
}

/// Returns the reason if this problem cannot be stressed, in which case other problems still can be. An `Err` is
/// a mistake that the user must fix first, such as a syntax error in the format file.
fn why_unready(pipeline: &Pipeline, asked: &StressRequest) -> Result<Option<String>> {
    let gaps = &pipeline.gaps;
    let no_generator = gaps.no_generator.as_ref().filter(|_| asked.from.is_none());
    Ok(match (no_generator, &gaps.no_format) {
        (_, Some(why @ NoFormat::SyntaxError(_))) => bail!("{why}"),
        (_, Some(why @ NoFormat::Mismatch(_))) if asked.from.is_some() => bail!("{why}"),
        (Some(lack), _) if !asked.may_use_format => {
            Some(format!("{lack}; name the problem to use its format"))
        }
        (Some(lack), Some(why)) => Some(format!("{lack}, and no format: {why}")),
        _ => None,
    })
}

fn add_notes(pipeline: &Pipeline, asked: &StressRequest, report: &mut ProblemReport) {
    let Pipeline { plan, gaps, .. } = pipeline;
    if let Some(lack) = &gaps.no_brute_force {
        report.notes.push(match plan.oracle {
            Oracle::Checker => format!("{lack}, so the checker alone judged outputs"),
            _ if gaps.checker_needs_answer => {
                format!("{lack}, and the checker reads the answer, so no output was judged")
            }
            _ => format!("{lack}, so outputs were not judged"),
        });
    }
    if let Some(source) = &plan.sources.format {
        report.notes.extend(source.broken_samples.iter().cloned());
        if plan.sources.generator.is_none() && asked.from.is_none() {
            report.assumptions = source.format.assumptions();
        }
    }
}

fn shares(pipeline: &Pipeline, asked: &StressRequest) -> Vec<Share> {
    let is_wanted = |stage| asked.stages.is_empty() || asked.stages.contains(&stage);
    let sources = &pipeline.plan.sources;
    let all = if asked.from.is_some() {
        &WITH_A_FORMAT[..1]
    } else if sources.generator.is_some() {
        WITH_A_GENERATOR
    } else if sources.all_inputs.is_some() && is_wanted(Stage::Small) {
        WITH_FEW_INPUTS
    } else {
        WITH_A_FORMAT
    };
    all.iter().copied().filter(|share| is_wanted(share.0)).collect()
}
