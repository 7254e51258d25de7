//! Playing rounds on all cores until one fails.
//!
//! The failure that is reported is the one with the lowest number. So the result is the same however many
//! workers there are, but for screening, which goes by how long runs take.

use super::evaluation::{Finding, Status, Worker};
use super::stages::{Plan, Trial};
use super::supply::VALIDATOR;
use super::turns::{Share, Turn, Turns};
use super::{Budget, Target};
use crate::console::Progress;
use crate::inputs::Rejection;
use crate::report::{InputSizes, LargestRun, Rejected, Search, Stage};
use crate::text::{file_size, rate};
use anyhow::Result;
use gridwalk_engine::{Mix, Recipe, Shape};
use gridwalk_exec::{ScratchFile, Stopwatch};
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How many rejected inputs of one shape are replaced, and how many bytes they may take together.
pub const MOST_REPLACEMENTS: usize = 200;
const MOST_REPLACED_BYTES: u64 = 8 << 20;
/// By how much the CPU time of one run varies anyway.
const NOISE: Duration = Duration::from_millis(3);
/// One in this many of screening's mixes is run at full size, whatever its time. Every third mix is a
/// variation, so a multiple of 3 would choose only those.
const CHOSEN_ONE_IN: u64 = 25;

pub type Found<'a> = (Trial<'a>, Box<Finding>);

pub struct Played<'a> {
    pub search: Search,
    /// The largest inputs that broke no limit.
    pub largest: Vec<LargestRun>,
    /// The run that took longest, and its input.
    pub slowest: Option<(LargestRun, Vec<u8>)>,
    pub rejected: Option<Rejected>,
    pub failure: Option<Found<'a>>,
    /// The first failure on an input that the judge may never give.
    pub doubtful: Option<Found<'a>>,
}

/// What the workers gather. The maps are by the number of the round.
#[derive(Default)]
struct Tally<'a> {
    rounds: u64,
    inputs: u64,
    /// How many of those the validator was asked about.
    validated: u64,
    without_verdict: Vec<u64>,
    compared: InputSizes,
    uncompared: InputSizes,
    /// Two at most, which is enough to tell that inputs vary.
    input_hashes: HashSet<u64>,
    largest: BTreeMap<u64, LargestRun>,
    slowest: Option<(LargestRun, Vec<u8>)>,
    /// The same among the reduced inputs of screening.
    slowest_mix: Option<(Duration, Mix)>,
    /// For each line that rejects, how many inputs it has, and why it did in the earliest round.
    rejections: BTreeMap<String, (u64, (u64, String))>,
    failures: BTreeMap<Turn, Found<'a>>,
    doubtful: BTreeMap<u64, Found<'a>>,
}

pub fn play<'a>(
    target: &'a Target,
    plan: &Plan<'a>,
    shares: &[Share],
    budget: Budget,
    progress: Progress,
) -> Result<Played<'a>> {
    let (pool, stopwatch) = (&target.supply.setup.pool, Stopwatch::start());
    let (end, tally) = (AtomicU64::new(budget.rounds), Mutex::new(Tally::default()));
    let turns = Mutex::new(Turns::new(shares, budget.searching.is_some()));
    let work = || -> Result<()> {
        let mut worker = Worker::new(target)?;
        while budget.searching.is_none_or(|most| stopwatch.elapsed() < most) {
            let slowest = lock(&tally).slowest_mix.map(|(_, mix)| mix);
            let dealt = lock(&turns).deal(|stage, number| plan.trial(stage, number, slowest));
            let Some((turn, trial)) = dealt.filter(|(turn, _)| turn.round < end.load(Relaxed))
            else {
                break;
            };
            let (stage, started) = (trial.stage, stopwatch.elapsed());
            if play_round(turn, trial, &mut worker, &tally)? {
                end.fetch_min(turn.round, Relaxed);
            }
            lock(&turns).charge(stage, stopwatch.elapsed().saturating_sub(started));
            progress.update(|| rate(turn.round + 1, stopwatch.elapsed()));
        }
        Ok(())
    };
    pool.spread(|| match work() {
        Err(error) if !pool.cancel.is_cancelled() => Err((end.store(0, Relaxed), error).1),
        _ => Ok(()),
    })?;

    let mut tally = std::mem::take(&mut *lock(&tally));
    let failure = tally.failures.pop_first();
    let rounds = failure.as_ref().map_or(tally.rounds, |(turn, _)| turn.round + 1);
    let runs =
        rounds - tally.without_verdict.iter().filter(|&&round| round < rounds).count() as u64;
    let recipe = failure.as_ref().map(|(_, (trial, _))| &trial.recipe);
    let was_chosen_by_time =
        matches!(recipe, Some(Recipe::Mixed(mix)) if mix.variation > 0 || !mix.is_reduced);
    let has_sat_out = lock(&turns).has_sat_out;
    let is_generated = target.supply.generator.is_some();
    let rejected = tally.rejected();
    Ok(Played {
        search: Search {
            rounds,
            runs,
            elapsed: stopwatch.elapsed(),
            were_all_alike: is_generated
                && tally.input_hashes.len() == 1
                && runs > 2
                && failure.is_none(),
            compared: tally.compared,
            uncompared: tally.uncompared,
            is_steered_by_the_clock: was_chosen_by_time || target.supply.has_brute_timed_out(),
            rounds_of_stage: failure
                .as_ref()
                .filter(|_| has_sat_out)
                .map(|(turn, _)| turn.in_stage + 1),
            ..Search::default()
        },
        largest: tally
            .largest
            .into_iter()
            .filter(|(round, _)| *round < rounds)
            .map(|(_, run)| run)
            .collect_vec(),
        slowest: tally.slowest,
        rejected,
        failure: failure.map(|(_, found)| found),
        doubtful: tally.doubtful.pop_first().map(|(_, found)| found),
    })
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays a trial, and those that take its place. Returns whether the round failed.
fn play_round<'a>(
    turn: Turn,
    mut trial: Trial<'a>,
    worker: &mut Worker,
    tally: &Mutex<Tally<'a>>,
) -> Result<bool> {
    let (round, has_brute) = (turn.round, worker.target.supply.jury.brute.is_some());
    let (mut rejected, mut rejected_bytes) = (0, 0);
    loop {
        let status = worker.play(&trial)?;
        worker.target.supply.setup.pool.cancel.check()?;
        let mut tally = lock(tally);
        // A change to a case often breaks its format, which says nothing about the format.
        let is_counted = worker.has_input || trial.stage != Stage::Mutated;
        tally.inputs += u64::from(is_counted);
        // The supply also asks the validator by itself, when the brute force times out.
        let is_refused =
            matches!(&status, Status::Rejected(rejection) if rejection.by == VALIDATOR);
        tally.validated += u64::from(worker.has_input && worker.has_asked_validator || is_refused);
        let (next, has_verdict) = match status {
            Status::Accepted(ref outcome) | Status::Survived(ref outcome) => {
                let is_compared = matches!(status, Status::Accepted(_));
                tally.add_passed(&worker.desk.input, is_compared, trial.stage)?;
                let bytes = worker.desk.input.len()?;
                let run = || {
                    let description = describe(&trial.recipe, &worker.input.sizes, bytes);
                    LargestRun { name: trial.name(), description, usage: outcome.usage }
                };
                if trial.stage == Stage::Largest {
                    tally.largest.insert(round, run());
                }
                if tally
                    .slowest
                    .as_ref()
                    .is_none_or(|(slowest, _)| outcome.usage.cpu > slowest.usage.cpu)
                {
                    tally.slowest = Some((run(), worker.desk.input.contents()?));
                }
                let is_declined = has_brute
                    && !is_compared
                    && matches!(trial.stage, Stage::Small | Stage::Random);
                let at_full_size = tally.screen(&trial.recipe, outcome.usage.cpu, turn);
                let at_full_size = at_full_size.map(|recipe| Trial { recipe, ..trial.clone() });
                (at_full_size.or(trial.smaller().filter(|_| is_declined)), !is_declined)
            }
            Status::Rejected(rejection) => {
                let is_final = rejection.is_final;
                if is_counted {
                    tally.add_rejection(round, rejection);
                }
                // A format has tried hard before it rejects, and leaves no input on the desk.
                let bytes = if worker.has_input {
                    worker.desk.input.len()?
                } else {
                    MOST_REPLACED_BYTES / 3
                };
                (rejected, rejected_bytes) = (rejected + 1, rejected_bytes + bytes);
                let may_go_on = !is_final
                    && rejected < MOST_REPLACEMENTS
                    && rejected_bytes < MOST_REPLACED_BYTES;
                // A random input is simply followed by the next round's.
                (trial.replacement().filter(|_| may_go_on && trial.stage == Stage::Largest), false)
            }
            Status::Failed(finding) if finding.doubt().is_some() => {
                tally.doubtful.insert(round, (trial.clone(), finding));
                if tally.doubtful.len() > 1 {
                    tally.doubtful.pop_last();
                }
                (None, false)
            }
            Status::Failed(finding) => {
                tally.failures.insert(turn, (trial, finding));
                return Ok(true);
            }
        };
        let Some(next) = next else {
            tally.rounds += 1;
            tally.without_verdict.extend((!has_verdict).then_some(round));
            return Ok(false);
        };
        trial = next;
    }
}

/// A largest input in a few words.
pub fn describe(recipe: &Recipe, sizes: &str, bytes: u64) -> String {
    let shape = match recipe {
        Recipe::Largest { shape, .. } => shape.description,
        Recipe::Mixed(Mix { plain: Some(shape), variation: 0, .. }) => shape.description,
        Recipe::Mixed(_) => "a mix of shapes",
        _ => return sizes.into(),
    };
    match sizes {
        "" if bytes < 1000 => shape.into(),
        "" => format!("{} of {shape}", file_size(bytes)),
        sizes => format!("{sizes}, {shape}"),
    }
}

impl Tally<'_> {
    /// The validator sees only some inputs, so its share is of those.
    fn rejected(&self) -> Option<Rejected> {
        let of = |by: &str| if by == VALIDATOR { self.validated } else { self.inputs };
        let (by, (_, (_, why))) =
            self.rejections.iter().max_by_key(|(by, (count, _))| count * 1000 / of(by))?;
        let alike =
            self.rejections.iter().filter(|(other, _)| (*other == VALIDATOR) == (by == VALIDATOR));
        Some(Rejected {
            count: alike.map(|(_, (count, _))| count).sum(),
            of: of(by),
            by: by.clone(),
            why: why.clone(),
        })
    }

    /// The same mix at full size, if it is much the slowest so far. Some others go too, since not every
    /// failure is one of time.
    fn screen(&mut self, recipe: &Recipe, cpu: Duration, turn: Turn) -> Option<Recipe> {
        let &Recipe::Mixed(mix @ Mix { is_reduced: true, .. }) = recipe else { return None };
        let before = self.slowest_mix.map_or(Duration::ZERO, |(cpu, _)| cpu);
        if cpu > before {
            self.slowest_mix = Some((cpu, mix));
        }
        let is_chosen =
            cpu > NOISE + before * 5 / 4 || turn.in_stage % CHOSEN_ONE_IN == CHOSEN_ONE_IN - 1;
        // At full size, that is another stage's input.
        let is_largest_input =
            mix.variation == 0 && mix.plain.is_some_and(|shape| Shape::ALL.contains(shape));
        (is_chosen && !is_largest_input).then_some(Recipe::Mixed(Mix { is_reduced: false, ..mix }))
    }

    fn add_passed(&mut self, input: &ScratchFile, is_compared: bool, stage: Stage) -> Result<()> {
        if self.input_hashes.len() < 2 && stage == Stage::Random {
            self.input_hashes.insert(gridwalk_format::fingerprint(&input.contents()?));
        }
        let sizes = if is_compared { &mut self.compared } else { &mut self.uncompared };
        sizes.count += 1;
        if input.len()? > sizes.most_bytes {
            let bytes = input.contents()?;
            (sizes.most_bytes, sizes.most_tokens) =
                (bytes.len() as u64, gridwalk_format::count_tokens(&bytes).max(sizes.most_tokens));
        }
        Ok(())
    }

    fn add_rejection(&mut self, round: u64, Rejection { by, why, .. }: Rejection) {
        let (count, first) = self.rejections.entry(by).or_insert((0, (u64::MAX, String::new())));
        *count += 1;
        if round < first.0 {
            *first = (round, why);
        }
    }
}
