//! Playing the rounds of a search on all cores, until one fails or the budget is spent.
//!
//! A *round* tries one input: `next_input.rs` makes it, `evaluate.rs` tests it, and `tally.rs` records the
//! result. If several rounds fail, the earliest is reported. So the result is the same however many worker
//! threads there are, unless timings have affected which inputs were tried.

use super::brute_budget::BruteBudget;
use super::conclude::Conclusion;
use super::evaluate;
use super::input::Input;
use super::ledger::{Ledger, Ticket};
use super::next_input::{Found, Policy, next_input};
use super::planning::Pipeline;
use super::processes::Processes;
use super::programs::{Programs, Validity};
use super::scheduler::{Scheduler, Share, Turn};
use super::screening::Screening;
use super::spec::{InputSpec, Source};
use super::stages::{Stage, Stages};
use super::tally::{FailedRound, Round, Tally};
use crate::judge::Verdict;
use crate::report::DoubtKind;
use crate::support::console::Progress;
use crate::support::pool::Pool;
use crate::support::text::rate;
use anyhow::Result;
use gridwalk_exec::Stopwatch;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A validator that has rejected this many inputs, and accepted none, is taken to be broken.
const ENOUGH_REJECTIONS: u64 = 200;

#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u64,
    pub rounds: u64,
    pub time: Option<Duration>,
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// Give a verdict that the user is waiting for, as in `check`. Each run's time is reported, so the
    /// solution is never forked.
    Verdict,
    /// Try as many inputs as the budget allows, as in `stress`.
    Stress(Budget),
}

/// The state of a search, which all the worker threads share.
struct Search<'a> {
    pipeline: &'a Pipeline<'a>,
    goal: Goal,
    stages: Stages<'a>,
    scheduler: Mutex<Scheduler>,
    screening: Mutex<Screening>,
    ledger: Ledger,
    brute_budget: BruteBudget,
    tally: Mutex<Tally>,
    /// Once this is set, no further round is started. Rounds in progress still finish.
    is_over: AtomicBool,
    /// Has a cancel token of its own. Cancelling that token also stops the rounds in progress.
    pool: Pool,
    stopwatch: Stopwatch,
}

/// Plays the rounds of a search, and returns their results. If the search is cancelled, returns what it has found
/// by then.
pub fn play(
    pipeline: &Pipeline,
    shares: &[Share],
    goal: Goal,
    mut tally: Tally,
    progress: Progress,
) -> Result<Tally> {
    let (seed, heeds_time, brute_budget) = match goal {
        Goal::Verdict => (None, false, BruteBudget::brief()),
        Goal::Stress(budget) => (Some(budget.seed), budget.time.is_some(), BruteBudget::patient()),
    };
    let search = Search {
        pipeline,
        goal,
        stages: Stages::new(&pipeline.plan.sources, seed),
        scheduler: Mutex::new(Scheduler::new(shares, heeds_time)),
        screening: Mutex::default(),
        ledger: Ledger::default(),
        brute_budget,
        tally: Mutex::new(tally),
        is_over: false.into(),
        pool: pipeline.builds.setup.pool.with_own_token(),
        stopwatch: Stopwatch::start(),
    };
    search.pool.spread(|| {
        let worked = search.work(&progress);
        if worked.is_err() {
            search.is_over.store(true, Relaxed);
        }
        if search.pool.cancel.is_cancelled() { Ok(()) } else { worked }
    })?;
    tally = std::mem::take(&mut *lock(&search.tally));
    tally.elapsed = search.stopwatch.elapsed();
    tally.has_stage_sat_out = lock(&search.scheduler).has_sat_out;
    tally.has_brute_timed_out = search.brute_budget.has_timed_out();
    if search.pool.cancel.is_cancelled() {
        (tally.has_tried_all, tally.has_dealt_all_largest) = (false, false);
    }
    Ok(tally)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Search<'_> {
    fn work(&self, progress: &Progress) -> Result<()> {
        let mut programs = Processes::new(&self.pipeline.builds, &self.pool)?;
        programs.allow_forks(matches!(self.goal, Goal::Stress(_)));
        while let Some((turn, spec)) = self.deal() {
            let (stage, started) = (spec.stage, self.stopwatch.elapsed());
            self.play_round(turn, spec, &mut programs)?;
            let now = self.stopwatch.elapsed();
            lock(&self.scheduler).charge(stage, now.saturating_sub(started));
            progress.update(|| rate(lock(&self.tally).rounds, now));
        }
        Ok(())
    }

    fn deal(&self) -> Option<(Turn, InputSpec)> {
        let slowest = lock(&self.screening).slowest();
        let mut scheduler = lock(&self.scheduler);
        let is_late = match self.goal {
            Goal::Stress(Budget { time: Some(most), .. }) => self.stopwatch.elapsed() >= most,
            _ => false,
        };
        // Even if the time is already up, as on a very slow machine, at least one round is played.
        if self.is_over.load(Relaxed)
            || self.pool.cancel.is_cancelled()
            || is_late && scheduler.has_dealt()
        {
            return None;
        }
        let (turn, spec) =
            scheduler.deal(|stage, number| self.stages.spec(stage, number, slowest))?;
        if spec.stage == Stage::Largest && turn.in_stage + 1 == self.stages.count_largest() {
            lock(&self.tally).has_dealt_all_largest = true;
        }
        let all_inputs = self.pipeline.plan.sources.all_inputs.as_ref();
        if matches!(spec.source, Source::Enumeration(_))
            && all_inputs.is_some_and(|all| turn.in_stage + 1 == all.len() as u64)
        {
            self.is_over.store(true, Relaxed);
            lock(&self.tally).has_tried_all = true;
        }
        Some((turn, spec))
    }

    fn play_round(&self, turn: Turn, spec: InputSpec, programs: &mut Processes) -> Result<()> {
        let mut ticket = self.ledger.ticket(turn.dealt);
        // Number this round now, and not when its input is ready. A large input takes long to make, and the short
        // rounds behind it in the queue should not wait for that.
        if spec.stage.is_large() && matches!(self.goal, Goal::Stress(_)) {
            ticket.take_number();
        }
        let mut next = Some(spec);
        while let Some(spec) = next {
            next = self.try_input(turn, spec, &mut ticket, programs)?;
        }
        Ok(())
    }

    /// Makes and tests one input. The stage `screening` tries its shapes on a smaller input first. If they are worth
    /// trying at full size too, this returns how to make that second input.
    fn try_input(
        &self,
        turn: Turn,
        spec: InputSpec,
        ticket: &mut Ticket,
        programs: &mut Processes,
    ) -> Result<Option<InputSpec>> {
        let plan = &self.pipeline.plan;
        let policy = self.policy(&spec, programs);
        let next = next_input(plan, programs, spec.clone(), policy, Some(ticket))?;
        let has_only_repeats = matches!(next.found, Found::Nothing | Found::StageIsSpent)
            && next.discarded.rejections.is_empty();
        if let Found::StageIsSpent = next.found {
            lock(&self.scheduler).end(spec.stage);
        }
        if has_only_repeats && ticket.number().is_none() {
            lock(&self.tally).add_repeats(&spec, &next.discarded);
            return Ok(None);
        }
        let round = Round { number: ticket.take_number(), in_stage: turn.in_stage, spec };
        let rounds = match self.goal {
            Goal::Verdict => u64::MAX,
            Goal::Stress(budget) => budget.rounds,
        };
        if round.number + 1 >= rounds {
            self.is_over.store(true, Relaxed);
        }
        if round.number >= rounds {
            let tally = &mut *lock(&self.tally);
            tally.has_tried_all = false;
            tally.has_dealt_all_largest &= round.spec.stage != Stage::Largest;
            return Ok(None);
        }

        let mut follow_up = None;
        match next.found {
            Found::Nothing | Found::StageIsSpent => {
                lock(&self.tally).add_round_without_input(&round, &next.discarded)
            }
            Found::Broken(failure, input) => {
                self.is_over.store(true, Relaxed);
                lock(&self.tally).add_failure(FailedRound::of_broken_helper(round, failure, input));
            }
            Found::Input(test) if self.would_only_repeat_a_doubt(&test.input) => {
                lock(&self.tally).add_round_without_input(&round, &next.discarded)
            }
            Found::Input(test) => {
                let evaluation = evaluate::test(plan, programs, &test, &self.brute_budget, None)?;
                self.pool.cancel.check()?;
                if matches!(evaluation.conclusion, Conclusion::Right | Conclusion::Survived) {
                    let cpu = evaluation.facts.plain.outcome.usage.cpu;
                    follow_up = lock(&self.screening).follow_up(&test.spec, cpu, turn.in_stage);
                }
                let conclusion = evaluation.conclusion.clone();
                let is_valid = match evaluation.facts.validity {
                    Validity::NotAsked => {
                        !plan.validators.has_program || round.spec.stage == Stage::Largest
                    }
                    _ => !matches!(conclusion, Conclusion::Invalid(_)),
                };
                if let (Some(measures), true) = (&test.input.measures, is_valid) {
                    lock(&self.tally).measures.add(measures);
                }
                lock(&self.tally).add(round, &next.discarded, *test, evaluation);
                self.end_if_decided(&conclusion);
            }
        }
        let tally = lock(&self.tally);
        if tally.validator.accepted == 0 && tally.validator.rejected >= ENOUGH_REJECTIONS {
            self.is_over.store(true, Relaxed);
        }
        Ok(follow_up)
    }

    /// Decides when this round's input is validated. The validator normally sees each input before the solution
    /// does. But if it is taking over a third of the time of a search that has a time budget, it is run only
    /// after a failure. Only a largest input is replaced when it is rejected, and only within its stage's share of
    /// such a budget.
    fn policy(&self, spec: &InputSpec, programs: &Processes) -> Policy {
        let time_allowed = match self.goal {
            Goal::Stress(Budget { time: Some(time), .. }) => {
                Some(lock(&self.scheduler).time_left(spec.stage, time))
            }
            _ => None,
        };
        let tally = lock(&self.tally);
        let is_affordable = match self.goal {
            Goal::Stress(Budget { time: Some(_), .. }) => {
                programs.time_validating <= self.stopwatch.elapsed() / 3
            }
            _ => true,
        };
        let is_needed = tally.needs_validator_first(spec.stage);
        let validates_first = (is_affordable || is_needed) && tally.validator.too_slow.is_none();
        if spec.stage == Stage::Largest {
            Policy { validates_first, time_allowed, ..tally.policy_for_largest() }
        } else {
            Policy { validates_first, replaces_rejected: false, ..Policy::INSIST }
        }
    }

    /// Whether to skip this input because it has many iterations of a loop with no declared bound, and such an
    /// input has already broken a limit. Each further one would take a whole time limit, and give the same doubt.
    fn would_only_repeat_a_doubt(&self, input: &Input) -> bool {
        input.assumptions.has_many_rounds && lock(&self.tally).has_doubt_of_many_rounds
    }

    fn end_if_decided(&self, conclusion: &Conclusion) {
        let Some(finding) = conclusion.finding() else { return };
        let verdict = finding.outcome.verdict();
        // Some doubtful failures do not end the search, because a certain failure may still follow. After a crash
        // on guessed values, for example, a time-out or a failure on an input with no guesses may be found.
        let may_become_sure = match conclusion {
            Conclusion::Unsure(_, DoubtKind::ManyRounds) => true,
            Conclusion::Unsure(..) => verdict == Verdict::RuntimeError,
            _ => false,
        };
        if may_become_sure {
            return;
        }
        self.is_over.store(true, Relaxed);
        if verdict == Verdict::TimeLimit && matches!(conclusion, Conclusion::Failed(_)) {
            // Stop the other workers too, since each of their inputs would most likely take a whole time limit as
            // well.
            self.pool.cancel.cancel();
        }
    }
}
