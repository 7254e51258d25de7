//! A trait for the programs that the pipeline runs. `processes.rs` implements it with real processes, and
//! `tests.rs` with fakes.

use super::input::{Input, Rejection};
use crate::judge::{Failure, Outcome};
use anyhow::Result;
use gridwalk_choices::Parameters;
use std::time::Duration;

/// The ways in which the pipeline runs a problem's programs. An outer `Err` from any method means that the work
/// was cancelled, or that the runner itself has failed.
pub trait Programs {
    /// Has the generator make an input. The inner `Err` means that the generator failed.
    fn generate(
        &mut self,
        parameters: &Parameters,
        is_recorded: bool,
    ) -> Result<Result<Input, Failure>>;
    /// Runs the solution in a mode in which it reads the input and checks the rules that it declares. Returns the
    /// rejection if a rule is broken.
    fn check_own_rules(&mut self, input: &Input) -> Result<Option<Rejection>>;
    fn validate(&mut self, input: &Input) -> Result<Validity>;
    fn run(&mut self, build: Build, input: &Input) -> Result<Run>;
    fn brute_force(&mut self, input: &Input, wait: Wait) -> Result<BruteRun>;
    /// Whether the brute force crashes on this input when it is built with checks, as it does on an overflow.
    fn does_brute_force_overflow(&mut self, input: &Input) -> Result<bool>;
    /// Compares an output with the answer, or asks the checker. Returns `None` if the output is right.
    fn judge_output(
        &mut self,
        input: &Input,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Outcome>>;

    /// Sets whether fork servers may run short inputs from now on. This does not apply to the validator:
    /// `validate` decides when to fork it.
    fn allow_forks(&mut self, is_allowed: bool);
    /// Whether a fork server has run any program but the validator since the last call.
    fn take_has_forked(&mut self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// Built as the online judge would build it. Time, memory and outputs are judged on this build.
    Plain,
    /// With overflow checks or sanitizers.
    Checked,
}

/// One run of the solution. `outcome` can show a crash, a broken limit or an interactor's rejection, but the
/// output has not been compared with an answer yet.
#[derive(Clone, Default)]
pub struct Run {
    pub outcome: Outcome,
    pub output: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Validity {
    #[default]
    NotAsked,
    Valid,
    Invalid(Rejection),
    /// The validator ran out of time. That is JE if the solution fails on the input, and otherwise a reason for
    /// `UNSURE`.
    TooSlow(Failure),
    /// The validator or the generator is at fault.
    Broken(Failure),
}

/// How long the brute force may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    /// The problem's time limit for helper programs.
    Full,
    /// The solution's own time limit, but at least a second.
    Usual,
    /// This much elapsed time, whether the brute force is working or idle.
    AtMost(Duration),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum BruteRun {
    #[default]
    NotAsked,
    Answered {
        answer: Vec<u8>,
        took: Duration,
    },
    Declined,
    TimedOut(Failure),
    Crashed(Failure),
    /// The brute force answered, but its build with checks crashes on this input, so the answer cannot be
    /// trusted.
    Overflowed,
}

impl BruteRun {
    pub fn answer(&self) -> Option<&[u8]> {
        if let Self::Answered { answer, .. } = self { Some(answer) } else { None }
    }
}
