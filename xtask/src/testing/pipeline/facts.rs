//! All that was found out about one input. `evaluate.rs` gathers it, and `conclude.rs` says what it means.

use super::brute_budget::BruteDuty;
use super::input::Assumptions;
use super::programs::{BruteRun, Run, Validity};
use crate::judge::{Outcome, Verdict};

#[derive(Clone)]
pub struct Facts {
    pub assumptions: Assumptions,
    pub validity: Validity,
    pub plain: Run,
    pub brute: BruteRun,
    pub brute_duty: BruteDuty,
    /// Whether the output of the run in `plain` is right.
    pub ruling: Ruling,
    /// `None` if the build with checks was not run.
    pub checked: Option<Run>,
    pub contradiction: Option<Contradiction>,
    /// What the checker said, if it rejects even the brute force's answer.
    pub checkers_objection: Option<String>,
    /// Whether a short input of the same shape passes. It is tried only after a broken limit on guessed values.
    pub passes_when_short: bool,
}

#[derive(Clone, Default)]
pub enum Ruling {
    /// No oracle could say.
    #[default]
    None,
    Right,
    /// WA, or JE if the checker is broken.
    Wrong(Box<Outcome>),
}

/// The solution gave two different outputs where it should have given one.
#[derive(Clone)]
pub struct Contradiction {
    /// A WA that shows the two outputs.
    pub outcome: Outcome,
    /// Whether the source draws random numbers, so that both may be right.
    pub may_be_chance: bool,
}

/// Which fact speaks against the solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charge {
    /// The plain build crashed, broke a limit, or was rejected by the interactor.
    PlainRun,
    /// The build with checks crashed.
    CheckedRun,
    Ruling,
    Contradiction,
}

impl Facts {
    /// The gravest thing that the solution did, before it is asked whether the input was fair.
    pub fn charge(&self) -> Option<(Charge, &Outcome)> {
        if self.plain.outcome.failure.is_some() {
            return Some((Charge::PlainRun, &self.plain.outcome));
        }
        // Time and memory mean little under checks, so only a crash counts.
        let checked = self.checked.as_ref().map(|run| &run.outcome);
        if let Some(crash) = checked.filter(|outcome| outcome.verdict() == Verdict::RuntimeError) {
            return Some((Charge::CheckedRun, crash));
        }
        if let Ruling::Wrong(outcome) = &self.ruling {
            return Some((Charge::Ruling, outcome));
        }
        self.contradiction.as_ref().map(|found| (Charge::Contradiction, &found.outcome))
    }
}
