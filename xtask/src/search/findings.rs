//! Putting what a search found into its report.

use super::Target;
use super::evaluation::Finding;
use super::rounds::{Played, describe};
use super::shrinking::{self, Effort};
use super::stages::Trial;
use crate::judge::{Excerpt, Verdict};
use crate::report::{CaseResult, Origin, ProblemReport, Shrinking, Slowest};
use crate::text::{count, short_path};
use crate::{console, failures};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// How much of a long input or output `check` shows. Its description says more than a page of numbers.
const SHOWN_BYTES: usize = 72;

pub fn conclude(
    target: &Target,
    played: Played,
    effort: Effort,
    report: &mut ProblemReport,
) -> Result<()> {
    let Played { mut search, rejected, failure, doubtful, largest, slowest } = played;
    if let (Some((run, text)), None, Effort::Full(_)) = (slowest, &failure, effort) {
        search.slowest = Some(Slowest {
            cpu: run.usage.cpu,
            description: run.description,
            file: keep(target, "slowest", &text),
        });
    }
    report.rejected = rejected;
    let supply = &target.supply;
    let is_large = supply.largest_format().is_none_or(|format| format.has_bounded_sizes());
    report.has_tried_large = is_large && !largest.is_empty();
    if let Some(format) = supply.largest_format().filter(|_| supply.own_build.is_some()) {
        let places = format.unchecked().iter().map(ToString::to_string);
        let places = Vec::from_iter(places).join(", ");
        report.assumptions.push(format!(
            "the rule at {places} cannot be worked out, so the solution's own build checks it"
        ));
    }
    if let Some((trial, mut finding)) = failure {
        let found_on = description(&trial, &finding);
        let first_input =
            finding.texts.as_ref().map(|texts| texts.input.clone()).unwrap_or_default();
        let first_origin = finding.input.origin;
        if finding.outcome.verdict() != Verdict::JudgeError {
            search.shrinking = Some(
                match shrinking::shrink(target, &trial, &mut finding, effort, &mut report.notes) {
                    Err(_) if supply.setup.pool.cancel.is_cancelled() => Shrinking::Interrupted,
                    shrunk => shrunk?,
                },
            );
        }
        let is_shrunk = finding.texts.as_ref().is_some_and(|texts| texts.input != first_input);
        if let Some(failure) = &mut finding.outcome.failure {
            if trial.stage.is_large() && finding.texts.is_some() {
                let is_reduced = trial.recipe.size() < u64::MAX;
                let input = if is_reduced { "a large input" } else { "one of the largest inputs" };
                let how = if is_shrunk { "shrunk from" } else { "on" };
                failure.message += &format!("\n{how} {input}: {found_on}");
            }
            // A format may know fewer promises than the generator, whose input is then the only valid one.
            if first_origin == Origin::Generated
                && finding.input.origin == Origin::Derived
                && let Some(path) = keep(target, "stress-generated", &first_input)
            {
                failure.hints.push(format!(
                    "the generator's own input, {}, is in {}",
                    count(first_input.len(), "byte"),
                    short_path(&path)
                ));
            }
        }
        add_hints(target, &mut finding);
        let mut result = CaseResult::new("stress", finding.input.origin, finding.outcome);
        result.stage = Some(trial.stage);
        if let (Effort::Brief, Some(texts)) = (effort, &finding.texts) {
            result.input_file = keep(target, &trial.name(), &texts.input);
            result.outcome.evidence.input = Excerpt::of_bytes(&texts.input);
            [&mut result.outcome.evidence.input, &mut result.outcome.evidence.output]
                .into_iter()
                .for_each(shorten);
        }
        result.name = if let Effort::Brief = effort { trial.name() } else { result.name };
        search.counterexample = finding.texts;
        report.results.push(result);
    } else if let Some((trial, finding)) = doubtful {
        warn_of(target, &trial, &finding);
    }
    if target.has_gone_unchecked.load(Relaxed) && report.failures().is_empty() {
        report.notes.push("overflow may have gone unseen: the build with checks did not compile, or did not finish".into());
    }
    report.search = Some(search);
    Ok(())
}

fn description(trial: &Trial, finding: &Finding) -> String {
    let bytes = finding.texts.as_ref().map_or(0, |texts| texts.input.len());
    describe(&trial.recipe, &finding.input.sizes, bytes as u64)
}

fn keep(target: &Target, name: &str, input: &[u8]) -> Option<PathBuf> {
    failures::keep_input(&target.supply.setup.workspace, target.supply.problem(), name, input)
}

fn shorten(excerpt: &mut Excerpt) {
    if let Excerpt::Head { bytes, left_out } = excerpt
        && (*left_out > 0 || bytes.len() > 4 * SHOWN_BYTES)
    {
        *left_out += bytes.drain(bytes.len().min(SHOWN_BYTES)..).len() as u64;
    }
}

/// Tells the user where a failing input came from, and what to do if the statement rules it out.
fn add_hints(target: &Target, finding: &mut Finding) {
    let (Some(failure), Some(format)) = (&mut finding.outcome.failure, &target.supply.format)
    else {
        return;
    };
    if finding.is_validated {
        return;
    }
    if finding.input.has_guesses {
        failure.hints.push(
            "some of its bounds were guessed from the samples, so see that it is valid".into(),
        );
    }
    // A lone number is plainly within its bounds.
    let is_plain = finding
        .texts
        .as_ref()
        .is_some_and(|texts| gridwalk_format::count_tokens(&texts.input) == 1);
    if finding.input.origin == Origin::Derived && !is_plain {
        let source =
            if format.read_from.is_some() { "the solution's reads" } else { "the format file" };
        let advice = match finding.input.has_many_tests {
            true => "if the statement bounds a sum, say `where sum(n) <= 200_000`",
            false => "if the statement rules it out, add a bound, an `as` or a `where`",
        };
        failure.hints.push(format!("the input was made from {source}; {advice}"));
    }
}

fn warn_of(target: &Target, trial: &Trial, finding: &Finding) {
    let file = keep(target, "doubtful", finding.texts.as_ref().map_or(&[], |texts| &texts.input));
    let message =
        finding.outcome.failure.as_ref().and_then(|failure| failure.message.lines().next());
    let sizes = Some(description(trial, finding)).filter(|sizes| !sizes.is_empty());
    console::warn(format!(
        "{} gets {} on {}{}: {}\n{}.",
        target.supply.problem().name,
        finding.outcome.verdict(),
        file.map_or("an input".into(), |path| short_path(&path)),
        sizes.map(|sizes| format!(" ({sizes})")).unwrap_or_default(),
        message.unwrap_or(""),
        finding.doubt().unwrap_or("")
    ));
}
