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
    /// Whether the solution passes a short input of the same shape. That is tried only if the solution broke a
    /// limit on an input whose values have guessed bounds.
    pub passes_when_short: bool,
}

#[derive(Clone, Default)]
pub enum Ruling {
    /// Nothing could tell whether the output is right.
    #[default]
    None,
    Right,
    /// The output was not accepted. The outcome is WA, or JE if the checker itself failed.
    Wrong(Box<Outcome>),
}

/// The solution gave two different outputs where it should have given one.
#[derive(Clone)]
pub struct Contradiction {
    /// A WA that shows the two outputs.
    pub outcome: Outcome,
    /// Whether the solution seems to use random numbers, in which case both outputs may be right.
    pub may_be_chance: bool,
}

/// The way in which the solution failed on an input: which run or comparison showed the failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FailedCheck {
    /// The plain build crashed, broke a limit, or was rejected by the interactor.
    PlainRun,
    /// The build with checks crashed.
    CheckedRun,
    Ruling,
    Contradiction,
}

impl Facts {
    /// Returns the solution's most serious failure on this input, if it has one. Whether the input is valid is
    /// not considered here.
    pub fn failed_check(&self) -> Option<(FailedCheck, &Outcome)> {
        if self.plain.outcome.failure.is_some() {
            return Some((FailedCheck::PlainRun, &self.plain.outcome));
        }
        // Checks make a program slower and larger, so in the build with checks only a crash counts, and not a
        // broken limit.
        let checked = self.checked.as_ref().map(|run| &run.outcome);
        if let Some(crash) = checked.filter(|outcome| outcome.verdict() == Verdict::RuntimeError) {
            return Some((FailedCheck::CheckedRun, crash));
        }
        if let Ruling::Wrong(outcome) = &self.ruling {
            return Some((FailedCheck::Ruling, outcome));
        }
        self.contradiction.as_ref().map(|found| (FailedCheck::Contradiction, &found.outcome))
    }
}
