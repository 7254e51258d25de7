//! The page, and each problem's part of it.

use super::evidence::clipped;
use super::failure::FailureView;
use super::tables::{Badge, CaseRow, LargestRow, TimingView, UsageView};
use crate::judge::Verdict;
use crate::report::{CaseResult, Origin, ProblemReport, Report, ReportKind, Search, Shrinking};
use crate::support::text::{count, one_line, printable, rate};
use itertools::Itertools;
use serde::Serialize;
use std::cmp::Reverse;

/// This many of a problem's failures are shown in full. Its other failures get only a row in its table of cases.
const FAILURES_OF_A_PROBLEM: usize = 5;
/// A table of cases with more rows than this is collapsed when the page opens.
const UNFOLDED_CASES: usize = 40;

/// How many more failures, table rows and bytes of pictures the page may take. These budgets keep the page small,
/// however large the report is.
pub struct PageBudget {
    failures: usize,
    case_rows: usize,
    pub picture_bytes: u64,
}

impl Default for PageBudget {
    fn default() -> Self {
        Self { failures: 50, case_rows: 5000, picture_bytes: 1 << 20 }
    }
}

#[derive(Serialize)]
pub struct Page {
    style: &'static str,
    command: &'static str,
    headline: String,
    /// Whether the report is from `check`. Only then does the table of problems show time and memory.
    is_check: bool,
    problems: Vec<ProblemView>,
    unstarted: String,
}

#[derive(Serialize)]
struct ProblemView {
    name: String,
    verdict: Badge,
    /// How much was run, for the table of problems: the number of cases, runs or timed inputs.
    extent: String,
    /// The most time and the most memory that any run used.
    usage: UsageView,
    /// The time and memory limits, as text. `None` for `bench`, which lets programs exceed those limits.
    limits: Option<String>,
    remarks: Vec<String>,
    compiler_warnings: Option<String>,
    failures: Vec<FailureView>,
    timings: Vec<TimingView>,
    largest: Vec<LargestRow>,
    exposed: Vec<String>,
    cases: Vec<CaseRow>,
    cases_heading: String,
    are_cases_unfolded: bool,
}

impl Page {
    pub fn new(report: &Report) -> Self {
        let mut budget = PageBudget::default();
        let view = |problem| ProblemView::new(problem, report, &mut budget);
        Self {
            style: include_str!("templates/style.css"),
            command: match report.kind {
                ReportKind::Check => "check",
                ReportKind::Stress { .. } => "stress",
                ReportKind::Bench => "bench",
            },
            headline: headline(report),
            is_check: report.kind == ReportKind::Check,
            problems: report.problems.iter().map(view).collect(),
            unstarted: one_line(report.not_started.join(", ")),
        }
    }
}

fn headline(report: &Report) -> String {
    let all = count(report.problems.len(), "problem");
    let failed = report.problems.iter().filter(|p| p.verdict() != Verdict::Accepted).count();
    let unsure = report.problems.iter().filter(|problem| problem.is_unsure()).count();
    match (failed, report.kind) {
        _ if report.problems.is_empty() => "nothing was run".into(),
        (0, _) if unsure > 0 => format!("{unsure} of {all} unsure"),
        (0, ReportKind::Check) => format!("{all} passed"),
        (0, ReportKind::Stress { .. }) => format!("no failure in {all}"),
        (0, ReportKind::Bench) => all,
        _ => format!("{failed} of {all} failed"),
    }
}

impl ProblemView {
    fn new(problem: &ProblemReport, report: &Report, budget: &mut PageBudget) -> Self {
        let limits = &problem.limits;
        let mut remarks = problem.remarks().iter().map(printable).collect_vec();
        if let (Some(search), ReportKind::Stress { seed }) = (&problem.search, report.kind) {
            remarks.splice(..0, describe_search(search, seed));
        }

        remarks.splice(
            ..0,
            problem.reasons_for_unsure().iter().map(|doubt| printable(&doubt.message)),
        );

        let in_full = failures_in_full(problem, budget);
        if let more @ 1.. = problem.failures().len() - in_full.len() {
            remarks.push(format!("not shown in full: {}", count(more, "more failure")));
        }
        let texts = problem.search.as_ref().and_then(|search| search.counterexample.as_ref());
        let failures = in_full.into_iter().filter_map(|r| FailureView::new(r, texts, budget));
        let failures = failures.collect_vec();

        let has_cases = report.kind == ReportKind::Check
            && problem.results.iter().any(|result| result.origin != Origin::Setup);
        let (cases, cases_heading) =
            if has_cases { case_rows(problem, budget) } else { Default::default() };
        let exposed = problem.exposed.iter().map(|wrong| {
            one_line(format!("{} gets {} on {}", wrong.name, wrong.verdict, wrong.case))
        });
        Self {
            name: one_line(&problem.name),
            verdict: Badge::of_problem(problem, report.kind),
            extent: extent(problem, report.kind),
            usage: UsageView::new(problem.slowest(), problem.most_memory(), limits),
            limits: (report.kind != ReportKind::Bench).then(|| {
                format!("{} ms and {} MiB", limits.cpu.as_millis(), limits.memory_bytes >> 20)
            }),
            remarks,
            compiler_warnings: problem.compiler_warnings.as_deref().map(clipped),
            timings: problem.timings.iter().map(TimingView::new).collect(),
            largest: problem.largest.iter().map(|run| LargestRow::new(run, limits)).collect(),
            exposed: exposed.collect(),
            are_cases_unfolded: cases.len() <= UNFOLDED_CASES
                && (report.problems.len() == 1 || !failures.is_empty()),
            failures,
            cases,
            cases_heading,
        }
    }
}

fn extent(problem: &ProblemReport, kind: ReportKind) -> String {
    match kind {
        ReportKind::Check => problem.cases(),
        ReportKind::Stress { .. } => count(problem.search.as_ref().map_or(0, |s| s.runs), "run"),
        ReportKind::Bench => count(problem.timings.len(), "input"),
    }
}

fn describe_search(search: &Search, seed: u64) -> Vec<String> {
    let mut remarks = vec![format!("seed {seed}: {}", rate(search.runs, search.elapsed))];
    let kinds = [
        ("compared the outputs of", search.compared),
        ("looked only for crashes and broken limits on", search.uncompared),
    ];
    for (what, inputs) in kinds.into_iter().filter(|(_, inputs)| inputs.count > 0) {
        let (number, size) = (count(inputs.count, "input"), count(inputs.most_tokens, "token"));
        remarks.push(format!("{what} {number} of up to {size}"));
    }
    if search.has_tried_all {
        remarks.push("those are all the inputs that the format allows".into());
    }
    remarks.extend(search.shrinking.as_ref().map(|shrinking| match shrinking {
        Shrinking::Finished { attempts } => format!("shrunk in {}", count(*attempts, "attempt")),
        Shrinking::Interrupted => "Ctrl-C ended the shrinking".into(),
        Shrinking::Stopped(why) => format!("not shrunk further: {}", printable(why)),
    }));
    if search.counterexample.as_ref().is_some_and(|texts| texts.is_flaky) {
        remarks.push("the solution does not fail this way on every run of this input".into());
    }
    remarks
}

/// Chooses the failures to show in full: the first failure of each verdict, and then the earliest of the others.
fn failures_in_full<'a>(
    problem: &'a ProblemReport,
    budget: &mut PageBudget,
) -> Vec<&'a CaseResult> {
    let failures = problem.failures().into_iter().map(|(result, _)| result).collect_vec();
    let firsts = (0..failures.len()).unique_by(|&index| failures[index].outcome.verdict());
    let firsts = firsts.collect_vec();
    let most = FAILURES_OF_A_PROBLEM.max(firsts.len()).min(budget.failures);
    let chosen = firsts.into_iter().chain(0..failures.len()).unique().take(most).sorted();
    let chosen = chosen.map(|index| failures[index]).collect_vec();
    budget.failures -= chosen.len();
    chosen
}

/// Returns the rows of the table of cases, and its heading. If the page has no room for all the cases, the failed
/// cases are kept first, and then the slowest.
fn case_rows(problem: &ProblemReport, budget: &mut PageBudget) -> (Vec<CaseRow>, String) {
    const FEWEST_ROWS: usize = 10;
    let results = &problem.results;
    let importance = |&index: &usize| {
        let outcome = &results[index].outcome;
        Reverse((outcome.failure.is_some(), outcome.usage.cpu))
    };
    let by_importance = (0..results.len()).sorted_by_key(importance);
    let kept = by_importance.take(budget.case_rows.max(FEWEST_ROWS)).sorted();
    let rows = kept.map(|index| CaseRow::new(&results[index], &problem.limits)).collect_vec();
    budget.case_rows = budget.case_rows.saturating_sub(rows.len());

    let all = count(results.iter().filter(|result| result.origin != Origin::Setup).count(), "case");
    let heading = match results.len() - rows.len() {
        0 => all,
        _ => format!("{} of {all}: those that failed, then the slowest", rows.len()),
    };
    (rows, heading)
}
