//! The results for GitHub Actions: an annotation on each failing crate, and a step summary.

use super::terminal::details;
use super::{ProblemReport, Report, UNSURE};
use crate::support::text::{markdown, mebibytes, one_line, printable};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs::File;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

/// The summary gives details for at most this many problems, because GitHub refuses a summary of more than 1 MiB.
const EXPLAINED_PROBLEMS: usize = 50;

pub fn publish(report: &Report, root: &Path) -> Result<()> {
    let reports = &report.problems[..];
    let checkout = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
    for report in reports {
        let within = |base: &Path| report.source.strip_prefix(base).ok();
        let file = checkout.as_deref().and_then(within).or(within(root)).unwrap_or(&report.source);
        let file = property(&file.iter().map(|part| part.to_string_lossy()).join("/"));
        for doubt in report.reasons_for_unsure() {
            let title = property(&format!("{UNSURE} {}", report.name));
            let _ =
                writeln!(stdout(), "::warning file={file},title={title}::{}", data(&doubt.message));
        }
        if let Some((result, failure)) = report.failures().first() {
            let title = property(&format!("{} {}, {}", failure.verdict, report.name, result.name));
            let message = data(&format!("{}\n{}", failure.message, details(result)));
            let _ = writeln!(stdout(), "::error file={file},title={title}::{message}");
        }
    }
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY") {
        let file = File::options().append(true).create(true).open(path);
        file.and_then(|mut file| file.write_all(summary(reports).as_bytes()))
            .context("cannot write the step summary")?;
    }
    Ok(())
}

fn data(text: &str) -> String {
    printable(text.trim_end()).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&one_line(text)).replace(':', "%3A").replace(',', "%2C")
}

fn summary(reports: &[ProblemReport]) -> String {
    let mut summary =
        "| Problem | Cases | Verdict | Slowest | Memory |\n|---|--:|---|--:|--:|\n".to_owned();
    for report in reports {
        let (slowest, memory) = (report.slowest().as_millis(), mebibytes(report.most_memory()));
        let (name, cases, verdict) = (markdown(&report.name), report.cases(), report.label());
        summary += &format!("| {name} | {cases} | {verdict} | {slowest} ms | {memory} |\n");
    }
    let firsts = reports.iter().filter_map(|report| Some((report, *report.failures().first()?)));
    for (report, (result, failure)) in firsts.take(EXPLAINED_PROBLEMS) {
        let title = markdown(&format!("{}, {}", report.name, result.name));
        // Use an indented code block. A fenced block could be closed early by backticks in the program's output.
        let text = printable(format!("{}\n{}", failure.message, details(result)));
        let block = text.lines().map(|line| format!("    {line}\n")).join("");
        summary += &format!("\n### {} {title}\n\n{block}", failure.verdict);
    }
    for report in reports.iter().filter(|report| report.is_unsure()).take(EXPLAINED_PROBLEMS) {
        summary += &format!("\n### {UNSURE} {}\n\n", markdown(&report.name));
        for doubt in &report.doubts {
            summary += &format!("- {}\n", markdown(&doubt.message));
        }
    }
    summary + "\n"
}
