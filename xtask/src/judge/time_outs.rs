//! Making sure of a time-out, without waiting for it several times over.
//!
//! A run can be slower than at the judge for two reasons: other programs share its caches and cores, or it
//! was built incrementally. Such a run is only *provisional*, and gets a small part of the time limit. Most
//! runs need no more. One that does is run again alone, on a whole build, and only that result counts.

use super::verdict::{Failure, Verdict};
use super::{Case, Judge, Outcome, Rules};
use anyhow::Result;
use gridwalk_exec::Program;
use std::time::Duration;

/// A provisional run gets this part of the limit, or twice as long as the slowest run that has passed.
const PROVISIONAL_PART: u32 = 10;
const SHORTEST_PROVISIONAL: Duration = Duration::from_millis(50);
/// A run that counts may go on for this much of the limit. If it ends within that, it was near, and gets a second try.
const NEAR: f64 = 1.15;

/// What one worker has seen of the solution's speed.
#[derive(Default)]
pub struct Pace {
    slowest_pass: Duration,
    has_just_timed_out: bool,
}

/// Gives a whole build of a solution that was built incrementally.
pub type WholeBuild<'a> = &'a dyn Fn() -> Result<Program>;

impl Judge {
    /// A fault of the case or of a jury program is a JE. An error is the runner's own trouble.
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
        if is_provisional && !self.pace.has_just_timed_out {
            let time = (limit / PROVISIONAL_PART)
                .max(SHORTEST_PROVISIONAL)
                .max(2 * self.pace.slowest_pass);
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
        self.pace.has_just_timed_out = outcome.verdict() == Verdict::TimeLimit;
        if outcome.usage.cpu <= limit {
            self.pace.slowest_pass = self.pace.slowest_pass.max(outcome.usage.cpu);
        }
        Ok(outcome)
    }

    /// For a program whose time is no verdict, such as a build with checks.
    pub fn judge_roughly(&self, rules: &Rules, program: &Program, case: &Case) -> Result<Outcome> {
        self.pool.beside_others(|| self.attempt(rules, rules.limits, program, case))
    }

    fn judge_alone(&self, rules: &Rules, solution: &Program, case: &Case) -> Result<Outcome> {
        // Another worker may have ended the work while this one waited for its turn.
        self.pool.cancel.check()?;
        let limit = rules.limits.cpu;
        let mut stretched = rules.limits;
        stretched.cpu = limit.mul_f64(NEAR);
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
