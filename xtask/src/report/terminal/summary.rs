//! How `check` ends: a sentence for one problem or a table for several, and then the notes.

use super::{print_doubts, print_notes, reach, style_of};
use crate::report::{ProblemReport, Report};
use crate::support::console;
use crate::support::text::{count, mebibytes, one_line};
use itertools::Itertools;

/// Prints "Passed N stored cases", before slower work starts. Prints nothing if a case failed, since that failure
/// has been printed already.
pub fn print_stored_pass(report: &Report) {
    let results = report.problems.iter().flat_map(|problem| &problem.results).collect_vec();
    if !results.is_empty() && results.iter().all(|result| result.outcome.failure.is_none()) {
        let verb =
            if report.problems.iter().all(ProblemReport::is_uncompared) { "Ran" } else { "Passed" };
        console::status(format!("{verb} {}", count(results.len(), "stored case")));
    }
}

pub fn print_summary(report: &Report) {
    match &report.problems[..] {
        [] if report.not_started.is_empty() => {
            console::say("No problem is selected, so there is nothing to check.")
        }
        [] => {}
        // `print_doubts` prints this problem's verdict below, after the notes.
        [problem] if problem.is_unsure() => {}
        [problem] => print_sentence(problem),
        problems => print_table(problems),
    }
    report.problems.iter().for_each(print_notes);
    if !report.not_started.is_empty() {
        console::say(format!("not started: {}", report.not_started.join(", ")));
    }
    report.problems.iter().for_each(print_doubts);
}

fn print_sentence(problem: &ProblemReport) {
    let (passed, all) = problem.case_counts();
    let has_passed = problem.failures().is_empty();
    let uncompared = problem.results.iter().filter(|result| result.outcome.has_only_run()).count();
    let cases = match all {
        0 => "no case was judged".into(),
        _ if problem.is_uncompared() => {
            format!("ran {}, but no output was compared", count(all, "case"))
        }
        _ if passed == all && (1..all).contains(&uncompared) => {
            format!("passed {}, and ran {uncompared} more", count(all - uncompared, "case"))
        }
        _ if passed == all => format!("passed {}", count(all, "case")),
        _ => format!("passed {passed} of {}", count(all, "case")),
    };
    let found = problem.results.iter().find(|result| result.stage.is_some());
    let largest = match (found, problem.largest.len()) {
        (Some(result), _) => Some(format!("failed on {}", one_line(&result.name))),
        (None, tried @ 1..) if has_passed => {
            Some(format!("{} broke no limit", count(tried, "largest input")))
        }
        _ => None,
    };
    let parts = [cases].into_iter().chain(largest).chain(extras(problem)).join("; ");
    let after = format!(" {}: {parts}", problem.name);
    console::say_marked("", style_of(problem.verdict()), problem.label(), after);
    if let Some(reached) = reach::in_one_line(&problem.reach).filter(|_| has_passed) {
        console::say(reached);
    }
    if let Some(nearest) = nearest_to_a_limit(problem).filter(|_| has_passed) {
        console::say(format!("nearest to a limit: {nearest}"));
    }
}

fn print_table(problems: &[ProblemReport]) {
    let width = problems.iter().map(|problem| problem.name.chars().count()).fold(7, usize::max);
    console::say(format!(
        "{:width$}  {:>9}  verdict  {:>9}  {:>10}",
        "problem", "cases", "slowest", "memory"
    ));
    for problem in problems {
        let (slowest, memory) = (problem.slowest().as_millis(), mebibytes(problem.most_memory()));
        let extras = extras(problem).map(|extra| format!("  {extra}")).join("");
        console::say_marked(
            format!("{:width$}  {:>9}  ", problem.name, problem.cases()),
            if problem.is_unsure() { console::DOUBTFUL } else { style_of(problem.verdict()) },
            format!("{:7}", problem.label()),
            format!("  {slowest:>6} ms  {memory:>10}{extras}"),
        );
    }
}

/// Short remarks to print beside the verdict, such as "no large input was tried".
fn extras(problem: &ProblemReport) -> impl Iterator<Item = String> {
    let caught = problem.exposed.len();
    let caught = (caught > 0).then(|| format!("caught {}", count(caught, "wrong solution")));
    caught
        .into_iter()
        .chain(problem.lacks_large_inputs().then(|| "no large input was tried".into()))
}

/// Finds the run that used the greatest share of the time limit or of the memory limit. Describes it as in "120
/// ms of 1000, on sample".
fn nearest_to_a_limit(problem: &ProblemReport) -> Option<String> {
    let limits = problem.limits;
    let cases = problem.results.iter().map(|result| (result.outcome.usage, &result.name));
    let largest = problem.largest.iter().map(|run| (run.usage, &run.description));
    let shares = cases.chain(largest).flat_map(|(usage, input)| {
        let time = format!("{} ms of {}", usage.cpu.as_millis(), limits.cpu.as_millis());
        let memory = format!("{} of {}", mebibytes(usage.memory_bytes), limits.memory_bytes >> 20);
        let memory_share = usage.memory_bytes as f64 / limits.memory_bytes as f64;
        [(usage.cpu.div_duration_f64(limits.cpu), time, input), (memory_share, memory, input)]
    });
    let (_, used, input) = shares.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(format!("{used}, on {}", one_line(input)))
}
