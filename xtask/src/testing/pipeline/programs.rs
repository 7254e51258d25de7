//! The programs that the pipeline runs, as a trait. `processes.rs` runs real ones, and the tests pretend.

use super::input::{Input, Rejection};
use crate::judge::{Failure, Outcome};
use anyhow::Result;
use gridwalk_choices::Parameters;
use std::time::Duration;

/// An `Err` means that the run was cancelled, or that the runner itself is in trouble.
pub trait Programs {
    /// A failure is the generator's.
    fn generate(
        &mut self,
        parameters: &Parameters,
        is_recorded: bool,
    ) -> Result<Result<Input, Failure>>;
    /// Has the solution's own build read the input, and check its rules.
    fn check_own_rules(&mut self, input: &Input) -> Result<Option<Rejection>>;
    fn validate(&mut self, input: &Input) -> Result<Validity>;
    fn run(&mut self, build: Build, input: &Input) -> Result<Run>;
    fn brute_force(&mut self, input: &Input, wait: Wait) -> Result<BruteRun>;
    /// Whether the brute force's own build with checks crashes, as on an overflow.
    fn does_brute_force_overflow(&mut self, input: &Input) -> Result<bool>;
    /// Compares an output with the answer, or asks the checker. `None` means that it is right.
    fn judge_output(
        &mut self,
        input: &Input,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Outcome>>;

    /// Whether short inputs may be run by fork servers from now on.
    fn allow_forks(&mut self, is_allowed: bool);
    /// Whether a fork server has run anything since the last call.
    fn take_has_forked(&mut self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// As the judge would build it. Time, memory and outputs are judged on this.
    Plain,
    /// With overflow checks or sanitizers.
    Checked,
}

/// One run of the solution. Its outcome has a crash, a broken limit or an interactor's ruling, and no comparison.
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
    /// The validator ran out of time. That is JE, unless the input is a large one that the solution passes.
    TooSlow(Failure),
    /// A helper is at fault.
    Broken(Failure),
}

/// How long the brute force may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    /// The problem's limit for helpers.
    Full,
    /// The solution's own time limit, but at least a second.
    Usual,
    /// This long, whether it works or sleeps.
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
    /// It answered, but with checks it crashes, so the answer means nothing.
    Overflowed,
}

impl BruteRun {
    pub fn answer(&self) -> Option<&[u8]> {
        if let Self::Answered { answer, .. } = self { Some(answer) } else { None }
    }
}
