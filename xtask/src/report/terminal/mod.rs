//! Printing results on the terminal, for a person to read.

mod check;
mod reach;
mod search;
mod summary;
mod timing;

pub use check::{CheckPrinter, print_failures};
pub use reach::print_reach_table;
pub use search::print_search;
pub use summary::{print_stored_pass, print_summary};
pub use timing::print_timing;

use super::{CaseResult, ProblemReport, UNSURE};
use crate::judge::Verdict;
use crate::support::console::{self, BAD, DOUBTFUL, GOOD};
use crate::support::text::{one_line, shell_command, short_path};
use anstyle::Style;
use itertools::Itertools;
use std::fmt::Display;

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::JudgeError => DOUBTFUL,
        _ => BAD,
    }
}

pub fn say_verdict(verdict: Verdict, subject: &str, message: &str) {
    console::say_marked("", style_of(verdict), verdict, format!(" {subject}: {message}"));
}

pub fn print_notes(problem: &ProblemReport) {
    problem
        .remarks()
        .iter()
        .for_each(|note| console::say(format!("note: {}: {note}", problem.name)));
}

/// Prints the `UNSURE` line that ends a problem's output, after any failing input that is in doubt. Prints
/// nothing for a problem that has passed or failed.
pub fn print_doubts(problem: &ProblemReport) {
    let doubts = problem.reasons_for_unsure();
    for doubt in doubts {
        if let Some(texts) = &doubt.texts {
            console::say(search::counterexample(texts, doubt.input_file.as_deref()).trim_end());
        }
    }
    if !doubts.is_empty() {
        let reasons = doubts.iter().map(|doubt| one_line(&doubt.message)).join("; and ");
        console::say_marked("", DOUBTFUL, UNSURE, format!(" {}: {reasons}", problem.name));
    }
}

/// Formats a text under a title. The text is not indented, so that the user can copy it as it is.
fn section(title: &str, text: impl Display) -> String {
    let text = text.to_string();
    format!("--- {title}\n{}\n", text.strip_suffix('\n').unwrap_or(&text))
}

/// Formats all that is shown after a failure's message: advice, excerpts, and the command that reproduces it.
pub fn details(result: &CaseResult) -> String {
    advice(result).into_iter().map(|line| line + "\n").collect::<String>() + &evidence(result)
}

/// Formats the excerpts of input, output and stderr, and for a failure the command that reproduces it.
fn evidence(result: &CaseResult) -> String {
    let mut details = String::new();
    for (name, text) in result.outcome.evidence.parts() {
        let file = result.input_file.as_ref().filter(|_| name == "input");
        let file = file.map_or(String::new(), |path| format!(" ({})", one_line(short_path(path))));
        details += &section(&format!("{name}{file}"), text);
    }
    if result.outcome.failure.is_some() {
        details += &section("repeat with", shell_command(&result.repeat));
    }
    details
}

/// What to do about a failure, with the most useful line first.
fn advice(result: &CaseResult) -> Vec<String> {
    let debug =
        result.debug.iter().map(|words| format!("next: debug it with `{}`", shell_command(words)));
    let hints = result.outcome.failure.iter().flat_map(|failure| &failure.hints);
    let picture =
        result.picture.iter().map(|path| format!("picture: {}", one_line(short_path(path))));
    debug.chain(hints.map(|hint| format!("hint: {hint}"))).chain(picture).collect()
}
