//! The rows of the page's tables, and their bars.

use crate::judge::Verdict;
use crate::report::{CaseResult, LargestRun, Origin, ProblemReport, ReportKind, Timing};
use crate::support::text::{mebibytes, milliseconds, one_line};
use gridwalk_exec::Limits;
use serde::Serialize;
use std::time::Duration;

/// A row shows this many characters of a failure's message.
const MESSAGE_WIDTH: usize = 100;

#[derive(Serialize)]
pub struct Badge {
    text: String,
    /// The CSS class that gives the badge its colour.
    tone: &'static str,
}

impl Badge {
    pub fn new(verdict: Verdict) -> Self {
        let tone = match verdict {
            Verdict::Accepted => "good",
            Verdict::JudgeError => "doubtful",
            _ => "bad",
        };
        Self { text: verdict.to_string(), tone }
    }

    /// Makes the badge for a whole problem. It says AC only if outputs were really judged, so a pass of `bench`,
    /// or of `stress` with nothing to compare with, gets a neutral word instead.
    pub fn of_problem(problem: &ProblemReport, kind: ReportKind) -> Self {
        if problem.is_unsure() {
            return Self { text: problem.label(), tone: "doubtful" };
        }
        let has_compared = problem.search.as_ref().is_some_and(|search| search.compared.count > 0);
        let text = match (problem.verdict(), kind) {
            (Verdict::Accepted, ReportKind::Bench) if problem.timings.is_empty() => "not timed",
            (Verdict::Accepted, ReportKind::Bench) => "timed",
            (Verdict::Accepted, ReportKind::Stress { .. }) if !has_compared => "not compared",
            _ if problem.is_uncompared() => &problem.label(),
            (verdict, _) => return Self::new(verdict),
        };
        Self { text: text.into(), tone: "neutral" }
    }
}

/// A number, shown with a bar whose length is the number's share of some whole, such as the time limit.
#[derive(Serialize)]
struct Bar {
    text: String,
    /// How much of the bar is filled, from 0 to 100.
    percent: u8,
    is_over: bool,
}

impl Bar {
    fn new(text: String, part: f64, whole: f64) -> Self {
        let percent = (100.0 * part / whole).ceil().min(100.0) as u8;
        Self { text, percent, is_over: part > whole }
    }
}

/// Two bars: the time and the memory that a run used, each as a share of its limit.
#[derive(Serialize)]
pub struct UsageView([Bar; 2]);

impl UsageView {
    pub fn new(cpu: Duration, memory_bytes: u64, limits: &Limits) -> Self {
        Self([
            Bar::new(
                format!("{} ms", cpu.as_millis()),
                cpu.as_secs_f64(),
                limits.cpu.as_secs_f64(),
            ),
            Bar::new(mebibytes(memory_bytes), memory_bytes as f64, limits.memory_bytes as f64),
        ])
    }
}

#[derive(Serialize)]
pub struct CaseRow {
    name: String,
    verdict: Badge,
    message: Option<String>,
    /// `None` if no program ran, as after a failed build.
    usage: Option<UsageView>,
}

impl CaseRow {
    pub fn new(result: &CaseResult, limits: &Limits) -> Self {
        let (outcome, usage) = (&result.outcome, &result.outcome.usage);
        Self {
            name: one_line(&result.name),
            verdict: match outcome.failure {
                None if outcome.is_uncompared => Badge { text: outcome.label(), tone: "neutral" },
                _ => Badge::new(outcome.verdict()),
            },
            message: outcome.failure.as_ref().map(|failure| first_words(&failure.message)),
            usage: (result.origin != Origin::Setup)
                .then(|| UsageView::new(usage.cpu, usage.memory_bytes, limits)),
        }
    }
}

fn first_words(message: &str) -> String {
    let line = one_line(message.lines().next().unwrap_or(""));
    match line.char_indices().nth(MESSAGE_WIDTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

#[derive(Serialize)]
pub struct LargestRow {
    name: String,
    description: String,
    usage: UsageView,
    is_judged: bool,
}

impl LargestRow {
    pub fn new(run: &LargestRun, limits: &Limits) -> Self {
        Self {
            name: one_line(&run.name),
            description: one_line(&run.description),
            usage: UsageView::new(run.usage.cpu, run.usage.memory_bytes, limits),
            is_judged: run.is_judged,
        }
    }
}

#[derive(Serialize)]
pub struct TimingView {
    title: String,
    programs: Vec<ProgramRow>,
}

#[derive(Serialize)]
struct ProgramRow {
    name: String,
    /// The program's least CPU time, as a share of the slowest program's least time.
    least: Bar,
    details: String,
    exceeds: Option<Badge>,
}

impl TimingView {
    pub fn new(timing: &Timing) -> Self {
        let times: Vec<f64> =
            timing.programs.iter().map(|program| milliseconds(program.least).max(0.001)).collect();
        let slowest = times.iter().copied().fold(0.0, f64::max);
        let mut programs = Vec::new();
        for (program, &least) in timing.programs.iter().zip(&times) {
            let (median, memory) = (milliseconds(program.median), mebibytes(program.memory_bytes));
            let ratio = if times.len() > 1 {
                format!("{:.2}×, ", least / times[0])
            } else {
                String::new()
            };
            programs.push(ProgramRow {
                name: one_line(&program.name),
                least: Bar::new(format!("{least:.1} ms"), least, slowest),
                details: format!("{ratio}median {median:.1} ms, {memory}"),
                exceeds: program.exceeds.map(Badge::new),
            });
        }
        let title = format!("{} ({})", one_line(&timing.title), mebibytes(timing.input_bytes));
        Self { title, programs }
    }
}
