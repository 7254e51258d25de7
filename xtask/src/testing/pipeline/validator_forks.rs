//! Running a validator in forks, and deciding when a fork's word counts.
//!
//! A strict validator is asked hundreds of times for one valid input, and its time is never reported. So it may run
//! in a fork on any made input. But a program can behave differently in a fork, and a wrong rejection would throw
//! away an input on which the solution fails.

use crate::judge::{Judge, NO_REASON, Rules, Validity};
use anyhow::Result;
use std::collections::HashSet;
use std::path::Path;

#[derive(Default)]
pub struct ValidatorForks {
    /// The reasons for a rejection that a fresh process has given. Their digits are left out, since a reason often
    /// quotes the value at fault.
    confirmed_reasons: HashSet<String>,
    /// Whether a fork and a fresh process have disagreed. No fork is used after that.
    has_disagreed: bool,
}

impl ValidatorForks {
    /// Validates the input. If a fork breaks, or rejects it for a new reason, a fresh process decides.
    pub fn validate(&mut self, judge: &mut Judge, rules: &Rules, input: &Path) -> Result<Validity> {
        judge.validator_starter.may_fork = !self.has_disagreed;
        let mut said = judge.validate(rules, input)?;
        if judge.validator_starter.take_has_forked() && !self.is_trusted(&said) {
            judge.validator_starter.may_fork = false;
            said = judge.validate(rules, input)?;
            self.has_disagreed = said == Validity::Valid;
        }
        if let Validity::Invalid(reason) = &said {
            self.confirmed_reasons.insert(without_digits(reason));
        }
        Ok(said)
    }

    fn is_trusted(&self, said_in_fork: &Validity) -> bool {
        match said_in_fork {
            Validity::Valid => true,
            // Silent rejections all look alike, whatever their cause.
            Validity::Invalid(reason) if reason.starts_with(NO_REASON) => false,
            Validity::Invalid(reason) => self.confirmed_reasons.contains(&without_digits(reason)),
            Validity::TooSlow(_) | Validity::Broken(_) => false,
        }
    }
}

fn without_digits(text: &str) -> String {
    text.replace(|letter: char| letter.is_ascii_digit(), "")
}
