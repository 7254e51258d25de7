//! Confirming a time-out, without waiting for the whole time limit several times.
//!
//! A run can be slower here than at the online judge for two reasons: other programs share its caches and cores,
//! or the solution was built incrementally. Such a run is only *provisional*, and gets a small part of the time
//! limit, which is enough for most runs. If a provisional run times out, it is repeated with no other program
//! running, on a *whole* (non-incremental) build. Only the result of that second run counts.

use super::verdict::{Failure, Verdict};
use super::{Case, Judge, Outcome, Rules};
use anyhow::Result;
use gridwalk_exec::Program;
use std::time::Duration;

/// A provisional run gets the time limit divided by this number, or twice the time of the slowest run that kept
/// to the limit, whichever is longer.
const PROVISIONAL_PART: u32 = 10;
const SHORTEST_PROVISIONAL: Duration = Duration::from_millis(50);
/// A run that is not provisional is stopped only at this multiple of the time limit. If it ends between the limit
/// and that point, it has missed only narrowly, and is tried a second time.
const NARROW_MISS_FACTOR: f64 = 1.15;

/// What one worker thread has learnt of the solution's speed from earlier cases.
#[derive(Default)]
pub struct SpeedHistory {
    slowest_pass: Duration,
    has_just_timed_out: bool,
}

/// A function that returns a non-incremental build of the solution, to replace an incremental build that may be
/// slower.
pub type WholeBuild<'a> = &'a dyn Fn() -> Result<Program>;

impl Judge {
    /// Runs the solution on the case, and judges the run. A faulty case, checker or interactor gives an outcome
    /// of JE. An `Err` means that the work was cancelled, or that the runner itself has failed.
    pub fn judge(&mut self, rules: &Rules, solution: &Program, case: &Case) -> Result<Outcome> {
        self.judge_incremental(rules, solution, None, case)
    }

    pub fn judge_incremental(
        &mut self,
        rules: &Rules,
        solution: &Program,
        whole_build: Option<WholeBuild>,
        case: &Case,
    ) -> Result<Outcome> {
        let limit = rules.limits.cpu;
        let is_provisional = whole_build.is_some() || self.pool.has_several_at_work();
        let mut outcome = None;
        if is_provisional && !self.speed_history.has_just_timed_out {
            let time = (limit / PROVISIONAL_PART)
                .max(SHORTEST_PROVISIONAL)
                .max(2 * self.speed_history.slowest_pass);
            let limits = rules.limits.with_time(time.min(limit));
            let provisional =
                self.pool.beside_others(|| self.attempt(rules, limits, solution, case))?;
            outcome = (provisional.verdict() != Verdict::TimeLimit).then_some(provisional);
        }
        let outcome = match outcome {
            Some(outcome) => outcome,
            None => {
                let whole = whole_build.map(|build| build()).transpose()?;
                self.pool
                    .alone(|| self.judge_alone(rules, whole.as_ref().unwrap_or(solution), case))?
            }
        };
        self.speed_history.has_just_timed_out = outcome.verdict() == Verdict::TimeLimit;
        if outcome.usage.cpu <= limit {
            self.speed_history.slowest_pass =
                self.speed_history.slowest_pass.max(outcome.usage.cpu);
        }
        Ok(outcome)
    }

    /// Judges a single run, and does not confirm a time-out. This is for a program whose speed decides no
    /// verdict, such as a build with overflow checks.
    pub fn judge_once(&self, rules: &Rules, program: &Program, case: &Case) -> Result<Outcome> {
        self.pool.beside_others(|| self.attempt(rules, rules.limits, program, case))
    }

    fn judge_alone(&self, rules: &Rules, solution: &Program, case: &Case) -> Result<Outcome> {
        // While this worker waited for its turn to run alone, another worker may have cancelled the work.
        self.pool.cancel.check()?;
        let limit = rules.limits.cpu;
        let mut stretched = rules.limits;
        stretched.cpu = limit.mul_f64(NARROW_MISS_FACTOR);
        let mut outcome = self.attempt(rules, stretched, solution, case)?;
        if outcome.usage.cpu > limit && outcome.usage.cpu <= stretched.cpu {
            return self.attempt(rules, rules.limits, solution, case);
        }
        if let Some(failure) = &mut outcome.failure
            && failure.verdict == Verdict::TimeLimit
            && outcome.usage.cpu > limit
        {
            *failure = Failure::time_out(outcome.usage.cpu, limit);
        }
        Ok(outcome)
    }
}
