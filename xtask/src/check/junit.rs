//! The results as JUnit XML: a suite for each problem, and a test for each case.

use super::results::Report;
use crate::judge::Verdict;
use crate::text::{one_line, printable};
use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

pub fn render(reports: &[Report]) -> Result<String> {
    let mut junit = quick_junit::Report::new("check");
    for report in reports {
        let mut suite = TestSuite::new(&report.problem);
        for result in &report.results {
            let status =
                result.outcome.failure.as_ref().map_or(TestCaseStatus::success(), |failure| {
                    let mut status = TestCaseStatus::non_success(match failure.verdict {
                        Verdict::JudgeError => NonSuccessKind::Error,
                        _ => NonSuccessKind::Failure,
                    });
                    let message = printable(&failure.message);
                    status.set_type(failure.verdict.to_string());
                    status.set_message(format!(
                        "{}: {}",
                        failure.verdict,
                        message.lines().next().unwrap_or("")
                    ));
                    status.set_description(format!("{message}\n{}", result.details()));
                    status
                });
            let mut test = TestCase::new(one_line(&result.name), status);
            test.set_classname(&report.problem).set_time(result.outcome.usage.wall);
            suite.add_test_case(test);
        }
        junit.add_test_suite(suite);
    }
    Ok(junit.to_string()?)
}
