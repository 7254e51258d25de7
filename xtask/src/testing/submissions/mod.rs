//! Judging a problem package's sample submissions. Each is in a folder that is named after the verdict that it
//! should get.

mod expectations;
mod folders;

use crate::build::BuildRequest;
use crate::judge::{Failure, Status, Verdict};
use crate::report::terminal::print_failures;
use crate::report::{
    CaseResult, Destinations, ExposedBy, Origin, ProblemReport, Report, ReportKind,
};
use crate::settings::{NamedProgram, Role};
use crate::support::console;
use crate::support::text::{count, one_line, option, short_path};
use crate::testing::prepare::{Needs, Solution};
use crate::testing::setup::Setup;
use crate::testing::suite::{self, Scope};
use crate::workspace::{Problem, ProgramSource};
use anyhow::{Context, Result};
use expectations::Expectation;
use folders::{Folder, Submission};
use gridwalk_exec::Scratch;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

/// A submission, and the result of the case that decided its verdict. If every case passed, that is the slowest
/// case.
struct Row<'a> {
    submission: &'a Submission<'a>,
    result: CaseResult,
    /// The expectation that the submission does not meet. If it meets them all, its first expectation.
    expectation: &'a Expectation,
    is_as_expected: bool,
}

pub fn judge(
    setup: &Setup,
    problem: Problem,
    folder: &Path,
    needs: Needs,
    scope: &Scope,
    destinations: &Destinations,
) -> Result<Status> {
    let folder = Folder::open(folder)?;
    let (submissions, mut notes) = folder.list(&problem.languages)?;
    let (case_paths, copies) = (folder.case_paths()?, Scratch::new()?);
    let mut requests = Vec::new();
    for (number, submission) in submissions.iter().enumerate() {
        let copy = copies.path().join(number.to_string());
        let program = folder.complete(&submission.path, &problem.languages, &copy)?;
        let source = ProgramSource::Named(NamedProgram::here(program));
        requests.push(BuildRequest { source, limits: problem.settings.limits() });
    }
    let mut summary = ProblemReport::new(&problem, None);
    let own_cases = problem.cases_path();
    let needs =
        Needs { solution: Solution::Later, roles: &Role::JUDGING, wrong_solutions: false, ..needs };
    let mut prepared =
        setup.prepare(vec![problem], &needs)?.pop().context("no problem was prepared")?;
    let built = setup.build(&requests, needs.profile)?;

    let mut rows = Vec::new();
    for (submission, request) in submissions.iter().zip(&requests) {
        prepared.replace_solution(built.program(&request.source));
        let scope = Scope {
            cases: scope.cases.or(Some(&own_cases)),
            only: scope.only,
            replay_args: [
                option("program", short_path(&submission.path)),
                scope.replay_args.clone(),
            ]
            .concat(),
            ..Scope::default()
        };
        let report = suite::run(setup, std::slice::from_ref(&prepared), &scope, &mut |_| Ok(()))?;
        let problem = report.problems.into_iter().next().context("no problem was judged")?;
        summary.notes.extend(problem.notes);
        rows.push(Row::new(submission, problem.results, &case_paths, &mut notes)?);
    }
    summary.notes = summary.notes.into_iter().chain(notes).unique().collect();
    rows.iter().for_each(|row| row.add_to(&mut summary));

    print_failures(&summary);
    print_table(&rows);
    summary.notes.iter().for_each(|note| console::say(format!("note: {}: {note}", summary.name)));
    let report = Report { problems: vec![summary], ..Report::new(ReportKind::Check) };
    destinations.write(&report, &setup.workspace.root)?;
    Ok(rows.iter().map(Row::status).max().unwrap_or_default())
}

impl<'a> Row<'a> {
    fn new(
        submission: &'a Submission,
        mut results: Vec<CaseResult>,
        case_paths: &HashMap<String, String>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let verdict = |&case: &usize| results[case].outcome.verdict();
        // Sort the cases so that the most informative come first: the failures in their own order, and then the
        // passes from the slowest down.
        let most_informative_first = (0..results.len()).sorted_by_key(|case| {
            (verdict(case) == Verdict::Accepted)
                .then_some(Reverse(results[*case].outcome.usage.cpu))
        });
        let (all, first) = (most_informative_first.collect_vec(), submission.expectations[0]);
        // CE and JE never meet an expectation. They are looked for separately, because they may belong to no
        // case, as with a failed build.
        let unjudged =
            all.iter().find(|&c| matches!(verdict(c), Verdict::CompileError | Verdict::JudgeError));
        let mut broken = unjudged.map(|&case| (first, case));
        for &expectation in &submission.expectations {
            let is_covered =
                |&&case: &&usize| expectation.is_for_case(case_paths.get(&results[case].name));
            let cases = all.iter().filter(is_covered).copied().collect_vec();
            if let Some(pattern) = expectation.cases.as_ref().filter(|_| cases.is_empty()) {
                notes.push(format!("no case matches `{}` of submissions.yaml", one_line(pattern)));
            }
            let forbidden = cases.iter().find(|&case| !expectation.permits(verdict(case)));
            let is_met = cases.iter().any(|case| expectation.is_met_by(verdict(case)));
            let at_fault = forbidden.or(cases.first().filter(|_| !is_met));
            broken = broken.or(at_fault.map(|&case| (expectation, case)));
        }
        let meeting = all.iter().find(|&case| first.is_met_by(verdict(case))).or(all.first());
        let (expectation, case) =
            broken.or(meeting.map(|&case| (first, case))).context("no case was judged")?;
        let result = results.swap_remove(case);
        Ok(Self { submission, result, expectation, is_as_expected: broken.is_none() })
    }

    fn status(&self) -> Status {
        match self.result.outcome.verdict() {
            _ if self.is_as_expected => Status::Passed,
            Verdict::JudgeError => Status::CouldNotJudge,
            _ => Status::SolutionFailed,
        }
    }

    /// Adds this row to the report. A submission that fails as expected is listed among the wrong solutions that
    /// were caught. So the report has a failure only where a verdict differs from the expected one.
    fn add_to(&self, summary: &mut ProblemReport) {
        let (name, result) = (self.submission.name.clone(), &self.result);
        let (expected, got) = (self.expectation.verdicts(), result.outcome.verdict());
        match (self.is_as_expected, got == Verdict::Accepted) {
            (true, false) => {
                summary.exposed.push(ExposedBy { name, verdict: got, case: result.name.clone() })
            }
            (false, true) => {
                let failure =
                    Failure::of_helper("submission", format!("gets {expected} on no case"));
                summary.add_setup_failure(&name, failure);
            }
            _ => summary.results.push(CaseResult {
                input_file: result.input_file.clone(),
                repeat: result.repeat.clone(),
                ..CaseResult::new(&name, result.origin, result.outcome.clone())
            }),
        }
    }
}

fn print_table(rows: &[Row]) {
    let width = rows.iter().map(|row| row.submission.name.chars().count()).fold(10, usize::max);
    console::say(format!("{:width$}  expected   got  {:>9}  case", "submission", "time"));
    for Row { submission, result, expectation, is_as_expected } in rows {
        let (expected, got) = (expectation.verdicts(), result.outcome.label());
        let differs = !is_as_expected;
        let case = if result.origin == Origin::Setup { "-".into() } else { one_line(&result.name) };
        console::say_marked(
            format!("{:width$}  {expected:9}  ", submission.name),
            if differs { console::BAD } else { console::GOOD },
            format!("{got:3}"),
            format!(
                "  {:>6} ms  {case}{}",
                result.outcome.usage.cpu.as_millis(),
                if differs { "  <- differs" } else { "" }
            ),
        );
    }
    let agreed = rows.iter().filter(|row| row.is_as_expected).count();
    console::say(format!(
        "{agreed} of {} got the expected verdict",
        count(rows.len(), "submission")
    ));
}
