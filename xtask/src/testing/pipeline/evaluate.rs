//! Running the solution on one input, along with whatever can judge its output, and gathering the facts.
//! `conclude.rs` decides what the facts mean.

use super::brute_budget::BruteBudget;
use super::conclude::{Conclusion, conclude};
use super::facts::{Facts, FailedCheck, Ruling};
use super::input::Input;
use super::next_input::TestInput;
use super::plan::{CheckedBuild, Oracle, Plan};
use super::programs::{BruteRun, Build, Programs, Validity};
use super::self_checks;
use super::spec::Source;
use crate::judge::Verdict;
use crate::report::Origin;
use crate::support::text::one_line;
use anyhow::Result;

/// The limit on sizes in the short input that `short_twin` makes from a large input.
const SHORT: u64 = 50;

pub struct Evaluation {
    pub facts: Facts,
    pub conclusion: Conclusion,
    /// Whether a fork server ran any of the programs. The measured times are then too low to be reported.
    pub is_forked: bool,
    /// Whether the input failed when it was run in a fork, but passed in a fresh process.
    pub has_unrepeated_failure: bool,
}

/// Tests the solution on an input, and draws the conclusion. If a fork server was involved in a failure, the test
/// is repeated with fresh processes, and only that result counts.
///
/// While a failure is being shrunk, `focus` is the kind of that failure. Runs that could only show other kinds of
/// failure are then skipped.
pub fn test(
    plan: &Plan,
    programs: &mut dyn Programs,
    test: &TestInput,
    budget: &BruteBudget,
    focus: Option<FailedCheck>,
) -> Result<Evaluation> {
    let facts = evaluate(plan, programs, test, budget, focus)?;
    let conclusion = conclude(&facts);
    let is_forked = programs.take_has_forked();
    if !is_forked || conclusion.finding().is_none() {
        return Ok(Evaluation { facts, conclusion, is_forked, has_unrepeated_failure: false });
    }
    programs.allow_forks(false);
    // The shared budget may have shrunk meanwhile. A brute force that has just answered must be asked again all
    // the same, or a wrong answer would go unconfirmed.
    let patient = BruteBudget::patient();
    let budget = if facts.brute.answer().is_some() { &patient } else { budget };
    let facts = evaluate(plan, programs, test, budget, focus)?;
    let conclusion = conclude(&facts);
    // If the failure did not come again, a program behaves differently in a fork, or fails only now and then. In
    // that case forks stay off.
    programs.allow_forks(conclusion.finding().is_some());
    let has_unrepeated_failure = conclusion.finding().is_none();
    Ok(Evaluation { facts, conclusion, is_forked: false, has_unrepeated_failure })
}

fn evaluate(
    plan: &Plan,
    programs: &mut dyn Programs,
    test: &TestInput,
    budget: &BruteBudget,
    focus: Option<FailedCheck>,
) -> Result<Facts> {
    let input = &test.input;
    // Run the solution first. If it times out, the brute force is skipped, and the user does not wait for both.
    let mut facts = Facts {
        assumptions: input.assumptions,
        validity: test.validity.clone(),
        plain: programs.run(Build::Plain, input)?,
        brute: BruteRun::NotAsked,
        brute_duty: test.spec.brute_duty(),
        ruling: Ruling::None,
        checked: None,
        contradiction: None,
        checkers_objection: None,
        passes_when_short: false,
    };
    let verdict = facts.plain.outcome.verdict();
    let wants_answer = match plan.oracle {
        Oracle::BruteForce { has_checker } => {
            verdict == Verdict::Accepted || has_checker && verdict == Verdict::RuntimeError
        }
        _ => false,
    };
    if wants_answer
        && input.answer.is_none()
        && let Some(wait) = budget.wait_for(input.text.len(), facts.brute_duty)
    {
        facts.brute = programs.brute_force(input, wait)?;
    }

    if verdict == Verdict::Accepted && focus != Some(FailedCheck::PlainRun) {
        judge_output(plan, programs, input, &mut facts)?;
        let is_judged = !matches!(facts.ruling, Ruling::None);
        let wants_checks = match plan.checked_build {
            CheckedBuild::Never => false,
            CheckedBuild::WhenUnjudged => !is_judged,
            CheckedBuild::Always => true,
        };
        if wants_checks && focus != Some(FailedCheck::Ruling) {
            facts.checked = Some(programs.run(Build::Checked, input)?);
        }
        let wants_self_checks = matches!(focus, None | Some(FailedCheck::Contradiction));
        if wants_self_checks && !is_judged && facts.failed_check().is_none() {
            facts.contradiction = self_checks::find_contradiction(plan, programs, input, &facts)?;
        }
    }

    let has_brute_failed = matches!(facts.brute, BruteRun::TimedOut(_) | BruteRun::Crashed(_));
    if (has_brute_failed || facts.failed_check().is_some()) && !input.is_stored_case() {
        gather_facts_against_input(plan, programs, test, &mut facts)?;
    }
    if !matches!(facts.validity, Validity::Invalid(_)) {
        budget.note(input.text.len(), facts.brute_duty, &facts.brute);
    }
    Ok(facts)
}

/// Sets `facts.ruling` to whether the output is right, if an answer, a checker or an interactor can tell.
fn judge_output(
    plan: &Plan,
    programs: &mut dyn Programs,
    input: &Input,
    facts: &mut Facts,
) -> Result<()> {
    let output = &facts.plain.output;
    let answer = input.answer.as_deref().or(facts.brute.answer());
    let wrong = match (plan.oracle, answer) {
        (Oracle::AnyOutputWillDo, _) => return Ok(()),
        // The interactor judged the solution during the run, and the run passed.
        (Oracle::Interactor, _) => None,
        (_, Some(_)) | (Oracle::Checker, None) => programs.judge_output(input, output, answer)?,
        (_, None) if plan.checker_judges_alone => {
            // Without an answer, the checker may accept an output that is valid but not optimal. So only a
            // rejection counts.
            let Some(wrong) = programs.judge_output(input, output, None)? else { return Ok(()) };
            Some(wrong)
        }
        (_, None) => return Ok(()),
    };
    let Some(wrong) = wrong else {
        facts.ruling = Ruling::Right;
        return Ok(());
    };
    // The checker had no answer file. If it accepts the output once that same output is given as the answer, it
    // rejected only because the answer was missing.
    if answer.is_none() && programs.judge_output(input, output, Some(output))?.is_none() {
        return Ok(());
    }
    // A brute force is written for small inputs. On other inputs it may overflow, and then its answer is what is
    // wrong.
    if facts.brute.answer().is_some()
        && facts.brute_duty.may_crash()
        && programs.does_brute_force_overflow(input)?
    {
        facts.brute = BruteRun::Overflowed;
        return Ok(());
    }
    facts.ruling = Ruling::Wrong(wrong.into());
    Ok(())
}

/// Called after the solution or the brute force has failed. Gathers any facts that could show that the input is
/// invalid, and so is to blame for the failure.
fn gather_facts_against_input(
    plan: &Plan,
    programs: &mut dyn Programs,
    test: &TestInput,
    facts: &mut Facts,
) -> Result<()> {
    let input = &test.input;
    if plan.validators.has_program && facts.validity == Validity::NotAsked {
        facts.validity = programs.validate(input)?;
    }
    if matches!(facts.validity, Validity::Invalid(_)) {
        return Ok(());
    }
    // A statement may promise that an answer exists, which a format cannot express. If the checker rejects even
    // the brute force's answer, the input probably breaks that promise.
    if plan.oracle == (Oracle::BruteForce { has_checker: true })
        && input.origin == Origin::Derived
        && let Some(answer) = facts.brute.answer()
    {
        let objection = programs.judge_output(input, answer, Some(answer))?;
        // Only a rejection counts against the input. A crash of the checker says nothing about it.
        let rejection = objection.filter(|outcome| outcome.verdict() == Verdict::WrongAnswer);
        let said = rejection.and_then(|outcome| outcome.failure).map(|failure| failure.message);
        facts.checkers_objection = said.map(|said| one_line(said.lines().next().unwrap_or("")));
    }
    if facts.plain.outcome.verdict().is_broken_limit()
        && input.assumptions.doubt_the_values()
        && facts.validity == Validity::NotAsked
        && let Some(short) = short_twin(plan, test)
    {
        facts.passes_when_short = programs.run(Build::Plain, &short)?.outcome.failure.is_none();
    }
    Ok(())
}

/// Makes a short input of the same shape as a large input, to see whether the solution fails only because of the
/// size. Returns `None` unless the large input is from a format that declares bounds for all its sizes.
fn short_twin(plan: &Plan, test: &TestInput) -> Option<Input> {
    let (format, Source::Format(parameters)) = (plan.sources.format()?, &test.spec.source) else {
        return None;
    };
    if !test.spec.stage.is_large() || !format.has_bounded_sizes() {
        return None;
    }
    format.generate_within(parameters, SHORT).ok().map(Input::from)
}
