//! The results for a person: the failures, then one row a problem.

use super::results::Report;
use crate::console::{self, BAD, DOUBTFUL, GOOD};
use crate::judge::Verdict;
use crate::text::{count, mebibytes, one_line};
use anstyle::Style;
use itertools::Itertools;

/// A problem's failures in full: the first of each verdict, up to this many.
const SHOWN_IN_FULL: usize = 3;
const SHOWN_BY_NAME: usize = 10;

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::JudgeError => DOUBTFUL,
        _ => BAD,
    }
}

pub fn say_verdict(verdict: Verdict, subject: &str, message: &str) {
    console::say_marked("", style_of(verdict), verdict, format!(" {subject}: {message}"));
}

pub fn print(reports: &[Report]) {
    if reports.is_empty() {
        return console::say("No problem is selected, so there is nothing to check.");
    }
    reports.iter().for_each(print_failures);
    let width = reports.iter().map(|report| report.problem.chars().count()).fold(7, usize::max);
    console::say(format!(
        "{:width$}  {:>9}  verdict  {:>9}  {:>10}",
        "problem", "cases", "slowest", "memory"
    ));
    for report in reports {
        let (verdict, slowest) = (report.verdict(), report.slowest().as_millis());
        let caught = match report.catches.len() {
            0 => String::new(),
            caught => format!("  caught {}", count(caught, "wrong solution")),
        };
        console::say_marked(
            format!("{:width$}  {:>9}  ", report.problem, report.cases()),
            style_of(verdict),
            format!("{verdict:7}"),
            format!("  {slowest:>6} ms  {:>10}{caught}", mebibytes(report.most_memory())),
        );
    }
    for report in reports {
        report
            .notes
            .iter()
            .for_each(|note| console::say(format!("note: {}: {note}", report.problem)));
    }
}

pub fn print_failures(report: &Report) {
    let failures = report.failures();
    let firsts = (0..failures.len()).unique_by(|&index| failures[index].1.verdict);
    let in_full = firsts.take(SHOWN_IN_FULL).collect_vec();
    let heading = |index: usize, message: &str| {
        let (result, failure) = failures[index];
        let subject = format!("{}, {}", report.problem, one_line(&result.name));
        say_verdict(failure.verdict, &subject, message);
    };
    for &index in &in_full {
        heading(index, &failures[index].1.message);
        console::say(failures[index].0.details());
    }
    let others = (0..failures.len()).filter(|index| !in_full.contains(index)).collect_vec();
    for &index in others.iter().take(SHOWN_BY_NAME) {
        heading(index, failures[index].1.message.lines().next().unwrap_or(""));
    }
    if let Some(more @ 1..) = others.len().checked_sub(SHOWN_BY_NAME) {
        console::say(format!("[{} left out]", count(more, "more failure")));
    }
    if !others.is_empty() {
        console::say("");
    }
}
