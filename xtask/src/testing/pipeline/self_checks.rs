//! Two ways to find a wrong output without a brute force or a checker. Each compares the solution with itself.
//!
//! - The plain build is compared with the build with checks. Uninitialised memory holds different bytes under a
//!   sanitizer, so a solution that reads such memory gives two different outputs.
//! - The output for an input's last test is compared with the output for that test alone. They differ if the
//!   solution does not reset its state between tests.
//!
//! Both are used only if each input has just one right output. `planning.rs` decides that.

use super::facts::{Contradiction, Facts};
use super::input::Input;
use super::plan::Plan;
use super::programs::{Build, Programs, Run};
use crate::judge::{Outcome, Verdict};
use crate::report::Origin;
use anyhow::Result;
use gridwalk_format::Format;
use std::time::Duration;

/// A difference counts only if the solution gives its first output again in this many more runs, or in as many
/// runs as take `REPETITION_TIME`.
const REPETITIONS: u32 = 8;
const REPETITION_TIME: Duration = Duration::from_secs(1);
/// How many of the samples' tests are run alone, to see whether tests are independent.
const MOST_SAMPLE_TESTS: usize = 24;

const BUILDS_DIFFER: &str =
    "prints one output when built plainly, and another when built with checks";
const BUILDS_HINT: &str =
    "it probably reads memory that it has not written, such as an array that was never cleared";
const TESTS_DIFFER: &str = "answers the last test otherwise than when that is the only test";
const TESTS_HINT: &str = "something is probably left over from an earlier test, or a test's input is not read to its end";

pub fn find_contradiction(
    plan: &Plan,
    programs: &mut dyn Programs,
    input: &Input,
    facts: &Facts,
) -> Result<Option<Contradiction>> {
    let mut outcome = None;
    if plan.self_checks.compares_builds
        && let Some(checked) = facts.checked.as_ref().filter(|run| run.outcome.failure.is_none())
    {
        let difference =
            programs.judge_output(input, &facts.plain.output, Some(&checked.output))?;
        outcome = explained(difference, BUILDS_DIFFER, BUILDS_HINT);
    }
    if outcome.is_none()
        && plan.self_checks.compares_tests_alone
        && let Some(format) = plan.sources.format()
    {
        outcome = compare_last_test_alone(format, programs, input, &facts.plain)?;
    }
    let Some(mut outcome) = outcome else { return Ok(None) };
    if !is_repeatable(programs, input, &facts.plain)? {
        return Ok(None);
    }
    outcome.usage = facts.plain.outcome.usage;
    Ok(Some(Contradiction { outcome, may_be_chance: plan.self_checks.is_randomised }))
}

/// Runs the input's last test by itself, to see whether earlier tests changed its answer.
/// State that a solution forgets to clear has built up most by then.
fn compare_last_test_alone(
    format: &Format,
    programs: &mut dyn Programs,
    input: &Input,
    together: &Run,
) -> Result<Option<Outcome>> {
    let mut tests = tests_of(format, input);
    let Some(last) = tests.pop().filter(|last| !tests.is_empty() && format.validate(last).is_ok())
    else {
        return Ok(None);
    };
    let last = Input::new(last.into(), Origin::Derived);
    let alone = programs.run(Build::Plain, &last)?;
    if alone.outcome.failure.is_some() {
        return Ok(None);
    }
    let ending = last_words(&together.output, crate::support::text::words(&alone.output).count());
    let difference = programs.judge_output(&last, ending, Some(alone.output.trim_ascii()))?;
    Ok(explained(difference, TESTS_DIFFER, TESTS_HINT))
}

/// Whether the samples show that the tests in an input are independent: the outputs of the tests, each run alone,
/// together make up the sample's answer. That is not so if the output numbers the tests, or if they are really
/// queries that build on each other.
pub fn are_tests_independent(
    format: &Format,
    programs: &mut dyn Programs,
    samples: &[Input],
) -> Result<bool> {
    let mut tests_run = 0;
    for sample in samples {
        let tests = tests_of(format, sample);
        if tests.len() < 2 || tests_run + tests.len() > MOST_SAMPLE_TESTS {
            continue;
        }
        tests_run += tests.len();
        let mut outputs = Vec::new();
        for test in tests {
            let run = programs.run(Build::Plain, &Input::new(test.into(), Origin::Derived))?;
            // A test that prints nothing is probably an update, which changes what later queries print. Then they
            // are not independent.
            if run.outcome.failure.is_some() || run.output.trim_ascii().is_empty() {
                return Ok(false);
            }
            outputs.extend(run.output);
        }
        if programs.judge_output(sample, &outputs, sample.answer.as_deref())?.is_some() {
            return Ok(false);
        }
    }
    Ok(tests_run > 0)
}

fn tests_of(format: &Format, input: &Input) -> Vec<String> {
    format.tests_alone(&String::from_utf8_lossy(&input.text))
}

/// Returns the end of `text` that holds its last `count` words.
fn last_words(text: &[u8], count: usize) -> &[u8] {
    let text = text.trim_ascii_end();
    let is_start = |&at: &usize| {
        !text[at].is_ascii_whitespace() && (at == 0 || text[at - 1].is_ascii_whitespace())
    };
    let start = (0..text.len()).rev().filter(is_start).take(count).last();
    &text[start.unwrap_or(text.len())..]
}

/// Whether the solution gives the same output each time that it is run on this input. If its output changes from
/// run to run, a difference between two outputs proves nothing.
fn is_repeatable(programs: &mut dyn Programs, input: &Input, first: &Run) -> Result<bool> {
    let mut spent = Duration::ZERO;
    for _ in 0..REPETITIONS {
        let again = programs.run(Build::Plain, input)?;
        if programs.judge_output(input, &again.output, Some(&first.output))?.is_some() {
            return Ok(false);
        }
        spent += again.outcome.usage.cpu;
        if spent > REPETITION_TIME {
            break;
        }
    }
    Ok(true)
}

/// Replaces the message and the hints of a WA that came from comparing two of the solution's own outputs. The
/// usual wording would mislead, since neither output is known to be the right answer.
fn explained(difference: Option<Outcome>, what: &str, hint: &str) -> Option<Outcome> {
    let mut outcome = difference.filter(|outcome| outcome.verdict() == Verdict::WrongAnswer)?;
    let failure = outcome.failure.as_mut()?;
    failure.message = format!("{what}; that other output is shown as the expected one");
    failure.hints = vec![hint.into()];
    Some(outcome)
}
