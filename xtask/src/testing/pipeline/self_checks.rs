//! Two oracles that need no work from the user. Each holds the solution against itself.
//!
//! - Memory that is read before it is written holds other bytes under a sanitizer, so the two builds disagree.
//! - State that is not reset between tests changes a later test's output, so that test disagrees with itself alone.
//!
//! Both are used only where an output has one right form. `planning.rs` decides that.

use super::facts::{Contradiction, Facts};
use super::input::Input;
use super::plan::Plan;
use super::programs::{Build, Programs, Run};
use crate::judge::{Outcome, Verdict};
use crate::report::Origin;
use anyhow::Result;
use gridwalk_format::Format;
use std::time::Duration;

/// Before it is held against the solution, an output must come again this often, or for this long.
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

/// Whether the samples show that tests are independent: each test alone gives its part of the answer.
/// That is not so where the output numbers the tests, or where they are queries that build on each other.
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
            // A query that prints nothing is there to change what later ones print.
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

/// The end of a text, from the first of its last `count` words.
fn last_words(text: &[u8], count: usize) -> &[u8] {
    let text = text.trim_ascii_end();
    let is_start = |&at: &usize| {
        !text[at].is_ascii_whitespace() && (at == 0 || text[at - 1].is_ascii_whitespace())
    };
    let start = (0..text.len()).rev().filter(is_start).take(count).last();
    &text[start.unwrap_or(text.len())..]
}

/// An output that changes from run to run proves nothing by differing from another.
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

/// Rewords a comparison's WA, since neither of the two outputs is known to be the answer.
fn explained(difference: Option<Outcome>, what: &str, hint: &str) -> Option<Outcome> {
    let mut outcome = difference.filter(|outcome| outcome.verdict() == Verdict::WrongAnswer)?;
    let failure = outcome.failure.as_mut()?;
    failure.message = format!("{what}; that other output is shown as the expected one");
    failure.hints = vec![hint.into()];
    Some(outcome)
}
