//! What `check` prints as it goes: each failure, and what to do about it.

use super::{advice, evidence, say_verdict, style_of};
use crate::report::{CaseResult, Origin, ProblemReport, Report};
use crate::support::console;
use crate::support::text::{count, one_line};
use itertools::Itertools;
use std::collections::HashSet;

/// At most this many of a problem's failures are printed in full, and only the first failure of each verdict.
const SHOWN_IN_FULL: usize = 3;
const SHOWN_BY_NAME: usize = 10;

/// Prints a report while results are still being added, so that the verdicts on the stored cases appear before
/// the slower work is done.
#[derive(Default)]
pub struct CheckPrinter {
    /// Whether to print the input and output of passing cases too.
    shows_all: bool,
    /// For each problem, how many of its results have been printed.
    printed: Vec<usize>,
    /// Whether `announce` has already printed the first line of the next result.
    has_announced: bool,
    /// The lines of advice that have been printed, each with its problem's name, so that none is printed twice.
    advised: HashSet<(String, String)>,
}

impl CheckPrinter {
    pub fn new(shows_all: bool) -> Self {
        Self { shows_all, ..Self::default() }
    }

    /// Returns the index of the first result that has not been printed yet. `problem` is an index into the
    /// report's problems.
    pub fn first_new(&self, problem: usize) -> usize {
        self.printed.get(problem).copied().unwrap_or(0)
    }

    /// Prints the first line of the next failure straight away. The rest has to wait for the failure's hints, and
    /// finding those may need another build.
    pub fn announce(&mut self, report: &Report) {
        if self.printed.is_empty() {
            let warnings = report.problems.iter().flat_map(|problem| &problem.compiler_warnings);
            warnings.for_each(|text| console::status(text.trim_end()));
            self.printed = vec![0; report.problems.len()];
        }
        let mut problems = report.problems.iter().zip(&self.printed);
        let next = problems.find_map(|(problem, &start)| {
            let (in_full, by_name) = self.choose(problem, start);
            (!in_full.is_empty() || !by_name.is_empty())
                .then(|| (problem, in_full.first().copied()))
        });
        if let Some((problem, Some(result))) = next {
            print_heading(problem, result, usize::MAX);
            self.has_announced = true;
        }
    }

    pub fn print_new_results(&mut self, report: &Report) {
        for (index, problem) in report.problems.iter().enumerate() {
            self.print_results(problem, self.first_new(index));
        }
        self.printed = report.problems.iter().map(|problem| problem.results.len()).collect();
    }

    /// Splits the results from the index `start` on into two lists: the results to print in full, and the
    /// failures to print in one line. Passing results are left out unless `shows_all` is set.
    fn choose<'a>(
        &self,
        problem: &'a ProblemReport,
        start: usize,
    ) -> (Vec<&'a CaseResult>, Vec<&'a CaseResult>) {
        let (earlier, new) = problem.results.split_at(start);
        let mut seen: HashSet<_> =
            earlier.iter().flat_map(|r| &r.outcome.failure).map(|f| f.verdict).collect();
        let shown = new.iter().filter(|result| self.shows_all || result.outcome.failure.is_some());
        shown.partition(|result| {
            self.shows_all
                || result.origin == Origin::Setup
                || seen.len() < SHOWN_IN_FULL && seen.insert(result.outcome.verdict())
        })
    }

    fn print_results(&mut self, problem: &ProblemReport, start: usize) {
        let (in_full, by_name) = self.choose(problem, start);
        for result in in_full {
            if !std::mem::take(&mut self.has_announced) {
                print_heading(problem, result, usize::MAX);
            }
            self.print_advice(problem, result);
            console::say(evidence(result));
        }
        for result in by_name.iter().take(SHOWN_BY_NAME) {
            print_heading(problem, result, 1);
            self.print_advice(problem, result);
        }
        if let Some(more @ 1..) = by_name.len().checked_sub(SHOWN_BY_NAME) {
            console::say(format!("[{} left out]", count(more, "more failure")));
        }
        if !by_name.is_empty() {
            console::say("");
        }
    }

    fn print_advice(&mut self, problem: &ProblemReport, result: &CaseResult) {
        for line in advice(result) {
            if self.advised.insert((problem.name.clone(), line.clone())) {
                console::say(line);
            }
        }
    }
}

pub fn print_failures(problem: &ProblemReport) {
    CheckPrinter::default().print_results(problem, 0);
}

/// Prints a result's verdict and name. For a failure, it also prints at most `lines` lines of the message.
fn print_heading(problem: &ProblemReport, result: &CaseResult, lines: usize) {
    let (outcome, name) = (&result.outcome, one_line(&result.name));
    let subject = format!("{}, {name}", problem.name);
    match &outcome.failure {
        Some(failure) => {
            say_verdict(failure.verdict, &subject, &failure.message.lines().take(lines).join("\n"))
        }
        None => {
            let after = format!(" {subject}: {} ms", outcome.usage.cpu.as_millis());
            console::say_marked("", style_of(outcome.verdict()), outcome.label(), after);
        }
    }
}
