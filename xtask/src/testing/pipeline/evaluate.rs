//! Running the solution and the oracles on one input, and gathering the facts. Nothing is decided here.

use super::brute_budget::BruteBudget;
use super::conclude::{Conclusion, conclude};
use super::facts::{Charge, Facts, Ruling};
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

/// The sizes of the short twin of a large input.
const SHORT: u64 = 50;

pub struct Evaluation {
    pub facts: Facts,
    pub conclusion: Conclusion,
    /// Whether a fork server had a part in it. Its times are then too low to be reported.
    pub is_forked: bool,
    /// Whether a fork failed, and a fresh process did not.
    pub has_unrepeated_failure: bool,
}

/// Evaluates an input, and concludes. A failure stands only if fresh processes repeat it.
///
/// While a failure is shrunk, its kind is the `focus`, and the runs that could only show other kinds are saved.
pub fn test(
    plan: &Plan,
    programs: &mut dyn Programs,
    test: &TestInput,
    budget: &BruteBudget,
    focus: Option<Charge>,
) -> Result<Evaluation> {
    let facts = evaluate(plan, programs, test, budget, focus)?;
    let conclusion = conclude(&facts);
    let is_forked = programs.take_has_forked();
    if !is_forked || conclusion.finding().is_none() {
        return Ok(Evaluation { facts, conclusion, is_forked, has_unrepeated_failure: false });
    }
    programs.allow_forks(false);
    let facts = evaluate(plan, programs, test, budget, focus)?;
    let conclusion = conclude(&facts);
    // If they disagree, a program behaves otherwise in a fork, or fails only now and then.
    programs.allow_forks(conclusion.finding().is_some());
    let has_unrepeated_failure = conclusion.finding().is_none();
    Ok(Evaluation { facts, conclusion, is_forked: false, has_unrepeated_failure })
}

fn evaluate(
    plan: &Plan,
    programs: &mut dyn Programs,
    test: &TestInput,
    budget: &BruteBudget,
    focus: Option<Charge>,
) -> Result<Facts> {
    let input = &test.input;
    // The solution goes first, since after its time-out nobody wants to wait for the brute force too.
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

    if verdict == Verdict::Accepted && focus != Some(Charge::PlainRun) {
        judge_output(plan, programs, input, &mut facts)?;
        let is_judged = !matches!(facts.ruling, Ruling::None);
        let wants_checks = match plan.checked_build {
            CheckedBuild::Never => false,
            CheckedBuild::WhenUnjudged => !is_judged,
            CheckedBuild::Always => true,
        };
        if wants_checks && focus != Some(Charge::Ruling) {
            facts.checked = Some(programs.run(Build::Checked, input)?);
        }
        let wants_self_checks = matches!(focus, None | Some(Charge::Contradiction));
        if wants_self_checks && !is_judged && facts.charge().is_none() {
            facts.contradiction = self_checks::find_contradiction(plan, programs, input, &facts)?;
        }
    }

    let has_brute_failed = matches!(facts.brute, BruteRun::TimedOut(_) | BruteRun::Crashed(_));
    if (has_brute_failed || facts.charge().is_some()) && !input.is_stored_case() {
        question_the_input(plan, programs, test, &mut facts)?;
    }
    if !matches!(facts.validity, Validity::Invalid(_)) {
        budget.note(input.text.len(), facts.brute_duty, &facts.brute);
    }
    Ok(facts)
}

/// Sets the ruling, if an oracle can give one.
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
        // Its ruling was part of the run.
        (Oracle::Interactor, _) => None,
        (_, Some(_)) | (Oracle::Checker, None) => programs.judge_output(input, output, answer)?,
        (_, None) if plan.checker_judges_alone => {
            // Without an answer it may pass an output that is valid but not the best, so only its rejection counts.
            let Some(wrong) = programs.judge_output(input, output, None)? else { return Ok(()) };
            Some(wrong)
        }
        (_, None) => return Ok(()),
    };
    let Some(wrong) = wrong else {
        facts.ruling = Ruling::Right;
        return Ok(());
    };
    // If the checker accepts the output as its own answer, all that it missed was an answer.
    if answer.is_none() && programs.judge_output(input, output, Some(output))?.is_none() {
        return Ok(());
    }
    // A brute force is written for small inputs, and on others it may be the one that is wrong.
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

/// A program has failed. This gathers whatever could show that the input is to blame.
fn question_the_input(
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
    // A statement may promise that an answer exists, which no format can say.
    if plan.oracle == (Oracle::BruteForce { has_checker: true })
        && input.origin == Origin::Derived
        && let Some(answer) = facts.brute.answer()
    {
        let objection = programs.judge_output(input, answer, Some(answer))?;
        // A checker that crashes has said nothing against the input.
        let rejection = objection.filter(|outcome| outcome.verdict() == Verdict::WrongAnswer);
        let said = rejection.and_then(|outcome| outcome.failure).map(|failure| failure.message);
        facts.checkers_objection = said.map(|said| one_line(said.lines().next().unwrap_or("")));
    }
    if facts.plain.outcome.verdict().is_broken_limit()
        && input.assumptions.has_guesses
        && facts.validity == Validity::NotAsked
        && let Some(short) = short_twin(plan, test)
    {
        facts.passes_when_short = programs.run(Build::Plain, &short)?.outcome.failure.is_none();
    }
    Ok(())
}

/// A short input of the same shape as a large one, provided that the large one's sizes are declared.
fn short_twin(plan: &Plan, test: &TestInput) -> Option<Input> {
    let (format, Source::Format(parameters)) = (plan.sources.format()?, &test.spec.source) else {
        return None;
    };
    if !test.spec.stage.is_large() || !format.has_bounded_sizes() {
        return None;
    }
    format.generate_within(parameters, SHORT).ok().map(Input::from)
}
