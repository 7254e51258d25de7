//! Deciding what the facts about one input mean for the solution. This is a pure function, and `tests.rs` has a
//! table of examples.

use super::brute_budget::BruteDuty;
use super::facts::{Facts, FailedCheck, Ruling};
use super::input::{Assumptions, Rejection, Rejector};
use super::programs::{BruteRun, Validity};
use crate::judge::{Failure, Outcome, Panic, Verdict};
use crate::report::DoubtKind;

const OVERFLOW_HINT: &str = "at the judge this arithmetic would wrap around, and give a wrong number. \
                             Use a wider type, or a `wrapping_` method if that is meant";

#[derive(Clone)]
pub enum Conclusion {
    /// The output is known to be right: it matched an answer, or a checker or an interactor accepted it.
    Right,
    /// The solution broke no limit, but nothing could say whether its output is right.
    Survived,
    Invalid(Rejection),
    /// The solution failed on a valid input. Or, if the verdict is JE, a helper program is at fault.
    Failed(Box<Finding>),
    /// The solution failed, but the failure is in doubt, for example because the online judge may never give such
    /// an input.
    Unsure(Box<Finding>, DoubtKind),
}

#[derive(Clone)]
pub struct Finding {
    pub outcome: Outcome,
    /// Which run or comparison showed the solution's failure. `None` if a helper program is at fault.
    pub failed_check: Option<FailedCheck>,
}

impl Conclusion {
    pub fn finding(&self) -> Option<&Finding> {
        match self {
            Self::Failed(finding) | Self::Unsure(finding, _) => Some(finding),
            _ => None,
        }
    }

    fn of_broken_helper(failure: Failure) -> Self {
        Self::Failed(Finding { outcome: failure.into(), failed_check: None }.into())
    }
}

pub fn conclude(facts: &Facts) -> Conclusion {
    let failed_check = facts.failed_check();
    match &facts.validity {
        Validity::Invalid(rejection) => return Conclusion::Invalid(rejection.clone()),
        Validity::Broken(failure) => return Conclusion::of_broken_helper(failure.clone()),
        Validity::TooSlow(failure) if failed_check.is_some() => {
            return Conclusion::of_broken_helper(failure.clone());
        }
        _ => {}
    }
    let Some((failed_check, outcome)) = failed_check else {
        return match (
            fault_of_brute_force(&facts.brute, facts.brute_duty, facts.assumptions),
            &facts.ruling,
        ) {
            (Some(failure), _) => Conclusion::of_broken_helper(failure.clone()),
            (None, Ruling::Right) => Conclusion::Right,
            (None, _) => Conclusion::Survived,
        };
    };

    let mut outcome = outcome.clone();
    let mut hints = Vec::new();
    if let Some(objection) = &facts.checkers_objection {
        // The checker rejects even the brute force's answer, so the input probably has no right answer. Its
        // rejection of the solution's output then proves nothing.
        if failed_check == FailedCheck::Ruling {
            let why = format!("it does not accept the brute force's own answer: {objection}");
            return Conclusion::Invalid(Rejection { by: Rejector::Checker, why });
        }
        hints.push(format!(
            "the brute force's answer to this input fails too, so it may have no answer: {objection}"
        ));
    }
    let panic = Panic::find(&outcome.evidence.stderr.to_string());
    if failed_check == FailedCheck::CheckedRun && panic.is_some_and(|panic| panic.is_overflow()) {
        hints.push(OVERFLOW_HINT.into());
    }
    if let Some(failure) = &mut outcome.failure {
        failure.hints.extend(hints);
    }

    let doubt = doubt_about(facts, failed_check, outcome.verdict());
    let finding = Box::new(Finding { outcome, failed_check: Some(failed_check) });
    match doubt {
        Some(kind) => Conclusion::Unsure(finding, kind),
        None => Conclusion::Failed(finding),
    }
}

pub fn fault_of_brute_force(
    brute: &BruteRun,
    duty: BruteDuty,
    assumptions: Assumptions,
) -> Option<&Failure> {
    let may_crash = duty.may_crash() || assumptions.doubt_the_values();
    match brute {
        BruteRun::TimedOut(failure) if duty == BruteDuty::MustAnswer => Some(failure),
        BruteRun::Crashed(failure) if !may_crash => Some(failure),
        _ => None,
    }
}

fn doubt_about(facts: &Facts, failed_check: FailedCheck, verdict: Verdict) -> Option<DoubtKind> {
    let may_be_chance = facts.contradiction.as_ref().is_some_and(|found| found.may_be_chance);
    if failed_check == FailedCheck::Contradiction && may_be_chance {
        return Some(DoubtKind::Randomised);
    }
    if verdict == Verdict::JudgeError || facts.validity == Validity::Valid {
        return None;
    }
    if verdict.is_broken_limit() && facts.assumptions.has_many_rounds {
        return Some(DoubtKind::ManyRounds);
    }
    // If the solution passes a short input with the same kind of values, the guessed values are not what breaks
    // the limit. The size is, and the size is declared, so the failure is certain.
    let is_due_to_size = verdict.is_broken_limit() && facts.passes_when_short;
    match facts.assumptions {
        _ if is_due_to_size => None,
        Assumptions { has_unread_sentences: true, .. } => Some(DoubtKind::UnreadSentences),
        Assumptions { has_guesses: true, .. } => Some(DoubtKind::GuessedValues),
        _ => None,
    }
}
