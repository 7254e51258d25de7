//! The results as JUnit XML: a suite for each problem, and a test for each case.

use super::terminal::details;
use super::{CaseResult, Doubt, ProblemReport, Report, UNSURE};
use crate::judge::Verdict;
use crate::support::text::{one_line, printable};
use itertools::Itertools;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io::Result;
use std::time::Duration;

type Xml = Writer<Vec<u8>>;

pub fn render(report: &Report) -> Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .with_attribute(("name", "check"))
        .with_attributes(totals(&report.problems).iter().map(|(key, value)| (*key, value.as_str())))
        .write_inner_content(|xml| report.problems.iter().try_for_each(|p| suite(xml, p)))?;
    Ok([xml.into_inner(), b"\n".into()].concat())
}

fn totals(problems: &[ProblemReport]) -> [(&'static str, String); 4] {
    let results = problems.iter().flat_map(|problem| &problem.results).collect_vec();
    let with = |verdict| results.iter().filter(|r| r.outcome.verdict() == verdict).count();
    let (passed, errors) = (with(Verdict::Accepted), with(Verdict::JudgeError));
    let doubts = problems.iter().map(|problem| problem.reasons_for_unsure().len()).sum();
    let failures = results.len() - passed - errors;
    [
        ("tests", results.len() + doubts),
        ("failures", failures),
        ("errors", errors),
        ("skipped", doubts),
    ]
    .map(|(key, count)| (key, count.to_string()))
}

fn suite(xml: &mut Xml, problem: &ProblemReport) -> Result<()> {
    let totals = totals(std::slice::from_ref(problem));
    xml.create_element("testsuite")
        .with_attributes([("name", problem.name.as_str()), ("disabled", "0")])
        .with_attributes(totals.iter().map(|(key, value)| (*key, value.as_str())))
        .write_inner_content(|xml| {
            problem.results.iter().try_for_each(|r| test(xml, &problem.name, r))?;
            problem.reasons_for_unsure().iter().try_for_each(|d| skipped(xml, &problem.name, d))
        })?;
    Ok(())
}

/// Writes one reason for `UNSURE` as a skipped test. JUnit has no such result as "unsure", and a skipped test is
/// the nearest, since it neither passes nor fails.
fn skipped(xml: &mut Xml, problem: &str, doubt: &Doubt) -> Result<()> {
    let name = format!("unsure/{}", doubt.kind.name());
    let message = format!("{UNSURE}: {}", one_line(&doubt.message));
    let inner = |xml: &mut Xml| {
        xml.create_element("skipped").with_attribute(("message", &*message)).write_empty().map(drop)
    };
    let element = xml.create_element("testcase");
    element
        .with_attributes([("name", &*name), ("classname", problem)])
        .write_inner_content(inner)
        .map(drop)
}

fn test(xml: &mut Xml, problem: &str, result: &CaseResult) -> Result<()> {
    let (name, time) = (one_line(&result.name), seconds(result.outcome.usage.wall));
    let element = xml.create_element("testcase");
    let element =
        element.with_attributes([("name", &*name), ("classname", problem), ("time", &time)]);
    let Some(failure) = &result.outcome.failure else {
        return element.write_empty().map(drop);
    };
    let (verdict, message) = (failure.verdict.to_string(), printable(&failure.message));
    let summary = format!("{verdict}: {}", message.lines().next().unwrap_or(""));
    let tag = if failure.verdict == Verdict::JudgeError { "error" } else { "failure" };
    let text = printable(format!("{message}\n{}", details(result)));
    let inner = |xml: &mut Xml| {
        let element =
            xml.create_element(tag).with_attributes([("message", &*summary), ("type", &verdict)]);
        element.write_text_content(BytesText::new(&text)).map(drop)
    };
    element.write_inner_content(inner).map(drop)
}

fn seconds(duration: Duration) -> String {
    format!("{:.3}", duration.as_secs_f64())
}
