//! What `check`, `stress`, `bundle` and `bench` find. The formats only render it.

use crate::judge::{Failure, Outcome, Status, Verdict};
use crate::workspace::Problem;
use gridwalk_exec::{Limits, Usage};
use gridwalk_format::Reach;
use std::path::PathBuf;
use std::time::Duration;

pub const UNSURE: &str = "UNSURE";

pub struct Report {
    pub kind: ReportKind,
    pub problems: Vec<ProblemReport>,
    /// The problems that were left out because they are still as their template made them.
    pub not_started: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReportKind {
    Check,
    Stress { seed: u64 },
    Bench,
}

pub struct ProblemReport {
    pub name: String,
    /// The solution's source file.
    pub source: PathBuf,
    pub limits: Limits,
    /// From `stress` and `bench`, only a failure.
    pub results: Vec<CaseResult>,
    /// The largest inputs that broke no limit. They have no answer, so they are not AC.
    pub largest: Vec<LargestRun>,
    /// How near the valid inputs came to each limit of the format.
    pub reach: Vec<Reach>,
    /// Whether one of them was really large: none of its sizes rested on the samples alone.
    pub has_tried_large: bool,
    /// False for a check of some cases only, from which nobody expects large inputs.
    pub is_whole_check: bool,
    /// What the inputs that were made rest on, beyond what is declared.
    pub assumptions: Vec<String>,
    pub rejected: Option<Rejected>,
    pub doubts: Vec<Doubt>,
    pub exposed: Vec<ExposedBy>,
    pub search: Option<Search>,
    pub timings: Vec<Timing>,
    pub compiler_warnings: Option<String>,
    pub notes: Vec<String>,
}

pub struct CaseResult {
    pub name: String,
    pub origin: Origin,
    /// The stage of a search that found it. A case has none.
    pub stage: Option<String>,
    pub outcome: Outcome,
    pub input_file: Option<PathBuf>,
    /// Whether it is the build with checks that failed.
    pub is_from_checked_build: bool,
    /// For a failure, a drawing of the input.
    pub picture: Option<PathBuf>,
    /// For a failure, the words of the command that repeats it.
    pub repeat: Vec<String>,
    /// For a failure that no hint explains, the words of the command that runs its input.
    pub debug: Option<Vec<String>>,
}

/// Where a result's input came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// There is none: the result is a failed build, say.
    Setup,
    Stored,
    Generated,
    /// Made from a format, so it may break a promise that the format does not state.
    Derived,
}

/// Something that keeps a problem with no failure from being AC.
pub struct Doubt {
    pub kind: DoubtKind,
    pub message: String,
    /// For a failure that is in doubt, its input, and its texts unless they are large.
    pub input_file: Option<PathBuf>,
    pub texts: Option<Counterexample>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoubtKind {
    /// An input failed, but has values whose bounds were guessed from the samples.
    GuessedValues,
    /// An input broke a limit, but a loop with no bound went round very often in it.
    ManyRounds,
    /// The solution disagrees with itself, but it draws random numbers.
    Randomised,
    /// No valid input came near a declared limit.
    LimitNotReached,
    /// A solution states a bound that could not be worked out.
    UnknownBound,
    SlowValidator,
    /// The checker accepted nobody's output.
    NoAnswer,
    /// An output differs from an answer that is only the solution's earlier output.
    UnconfirmedAnswer,
}

impl Doubt {
    pub fn new(kind: DoubtKind, message: String) -> Self {
        Self { kind, message, input_file: None, texts: None }
    }
}

impl DoubtKind {
    /// As JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::GuessedValues => "guessed-values",
            Self::ManyRounds => "many-rounds",
            Self::Randomised => "randomised",
            Self::LimitNotReached => "limit-not-reached",
            Self::UnknownBound => "unknown-bound",
            Self::SlowValidator => "slow-validator",
            Self::NoAnswer => "no-answer",
            Self::UnconfirmedAnswer => "unconfirmed-answer",
        }
    }
}

/// The made inputs that were not valid.
pub struct Rejected {
    pub count: u64,
    pub of: u64,
    /// The line or the program that rejected the most, and one of its reasons.
    pub by: String,
    pub why: String,
}

#[derive(Clone)]
pub struct LargestRun {
    pub name: String,
    /// The input in a few words.
    pub description: String,
    pub usage: Usage,
}

/// A wrong solution, and the first case on which it got its verdict.
pub struct ExposedBy {
    pub name: String,
    pub verdict: Verdict,
    pub case: String,
}

/// How `stress` went.
#[derive(Default)]
pub struct Search {
    /// Up to and including the failure.
    pub rounds: u64,
    /// Those rounds that gave a verdict.
    pub runs: u64,
    pub elapsed: Duration,
    /// Whether those were all the inputs that the format allows.
    pub has_tried_all: bool,
    /// Whether the seed alone would not repeat it.
    pub is_steered_by_the_clock: bool,
    /// If stages sat out, only the failing one can be repeated. This is how many rounds that had.
    pub rounds_of_stage: Option<u64>,
    /// If nothing failed.
    pub slowest: Option<Slowest>,
    /// The inputs whose outputs were judged, and those that were run for crashes and limits alone.
    pub compared: InputSizes,
    pub uncompared: InputSizes,
    pub shrinking: Option<Shrinking>,
    pub counterexample: Option<Counterexample>,
}

/// The input on which the solution took longest.
pub struct Slowest {
    pub cpu: Duration,
    /// In a few words, if its sizes are known.
    pub description: String,
    pub file: Option<PathBuf>,
}

#[derive(Clone, Copy, Default)]
pub struct InputSizes {
    pub count: u64,
    /// The size of the largest, in bytes, and in numbers and words.
    pub most_bytes: u64,
    pub most_tokens: u64,
}

pub enum Shrinking {
    Finished {
        attempts: u64,
    },
    Interrupted,
    /// With the reason.
    Stopped(String),
}

/// A failing input and its outputs, whole.
#[derive(Clone, Default)]
pub struct Counterexample {
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub output: Vec<u8>,
    /// Whether it was derived from bounds that were guessed, so that it may be invalid.
    pub is_guessed: bool,
    /// Whether it is now one of the problem's cases.
    pub is_saved: bool,
    /// Whether it passed when it was run again.
    pub is_flaky: bool,
}

/// Several programs timed on one input.
pub struct Timing {
    pub title: String,
    pub input_bytes: u64,
    /// The others are compared with the first.
    pub programs: Vec<ProgramTiming>,
}

pub struct ProgramTiming {
    pub name: String,
    pub least: Duration,
    pub median: Duration,
    pub memory_bytes: u64,
    /// TLE or MLE, if it would get that under the problem's limits.
    pub exceeds: Option<Verdict>,
}

impl Report {
    pub fn new(kind: ReportKind) -> Self {
        Self { kind, problems: Vec::new(), not_started: Vec::new() }
    }

    pub fn status(&self) -> Status {
        self.problems.iter().map(|problem| problem.verdict().status()).max().unwrap_or_default()
    }
}

impl ProblemReport {
    pub fn new(problem: &Problem) -> Self {
        let source = problem.main_source().ok().and_then(|source| source.main_file());
        let source = source.unwrap_or(problem.folder.clone());
        Self { source, ..Self::named(&problem.name, problem.settings.limits()) }
    }

    pub fn named(name: &str, limits: Limits) -> Self {
        Self {
            name: name.into(),
            source: PathBuf::new(),
            limits,
            results: Vec::new(),
            largest: Vec::new(),
            reach: Vec::new(),
            has_tried_large: false,
            is_whole_check: false,
            assumptions: Vec::new(),
            rejected: None,
            doubts: Vec::new(),
            exposed: Vec::new(),
            search: None,
            timings: Vec::new(),
            compiler_warnings: None,
            notes: Vec::new(),
        }
    }

    /// Adds a failure that belongs to no case. `name` stands in for a case's.
    pub fn add_setup_failure(&mut self, name: &str, failure: Failure) {
        self.results.push(CaseResult::new(name, Origin::Setup, failure.into()));
    }

    /// The judge's own faults first, then in the cases' order.
    pub fn failures(&self) -> Vec<(&CaseResult, &Failure)> {
        let failed = self.results.iter().filter_map(|r| Some((r, r.outcome.failure.as_ref()?)));
        let mut failures: Vec<_> = failed.collect();
        failures.sort_by_key(|(_, failure)| failure.verdict != Verdict::JudgeError);
        failures
    }

    pub fn verdict(&self) -> Verdict {
        self.failures().first().map_or(Verdict::Accepted, |(_, failure)| failure.verdict)
    }

    /// Whether it has passed although nothing judged its outputs.
    pub fn is_uncompared(&self) -> bool {
        let is_uncompared = |result: &CaseResult| result.outcome.is_uncompared;
        self.failures().is_empty()
            && !self.results.is_empty()
            && self.results.iter().all(is_uncompared)
    }

    /// Whether it has neither failed nor passed.
    pub fn is_unsure(&self) -> bool {
        !self.doubts.is_empty() && self.failures().is_empty()
    }

    /// The reasons for that.
    pub fn standing_doubts(&self) -> &[Doubt] {
        if self.is_unsure() { &self.doubts } else { &[] }
    }

    /// Its verdict, as users are shown it.
    pub fn label(&self) -> String {
        if self.is_unsure() {
            return UNSURE.into();
        }
        self.verdict().label(self.is_uncompared())
    }

    /// The notes, with the assumptions and the share of inputs that was rejected.
    pub fn remarks(&self) -> Vec<String> {
        let rejected = self.rejected.iter().map(|Rejected { count, of, by, why }| {
            format!(
                "{count} of {of} inputs ({}%) were rejected, most by {by}: {why}",
                count * 100 / of
            )
        });
        self.notes.iter().chain(&self.assumptions).cloned().chain(rejected).collect()
    }

    /// Whether it has passed a check that left its limits untried.
    pub fn lacks_large_inputs(&self) -> bool {
        self.is_whole_check
            && !self.has_tried_large
            && self.failures().is_empty()
            && !self.is_unsure()
    }

    /// How many cases passed, and how many there were.
    pub fn case_counts(&self) -> (usize, usize) {
        let cases = || {
            self.results
                .iter()
                .filter(|result| result.origin != Origin::Setup && result.stage.is_none())
        };
        (cases().filter(|result| result.outcome.failure.is_none()).count(), cases().count())
    }

    /// "12", or "9/12" if only nine passed.
    pub fn cases(&self) -> String {
        match self.case_counts() {
            (passed, all) if passed == all => all.to_string(),
            (passed, all) => format!("{passed}/{all}"),
        }
    }

    /// Of the cases and the largest inputs.
    fn usages(&self) -> impl Iterator<Item = Usage> {
        let cases = self.results.iter().map(|result| result.outcome.usage);
        cases.chain(self.largest.iter().map(|run| run.usage))
    }

    pub fn slowest(&self) -> Duration {
        self.usages().map(|usage| usage.cpu).max().unwrap_or_default()
    }

    pub fn most_memory(&self) -> u64 {
        self.usages().map(|usage| usage.memory_bytes).max().unwrap_or(0)
    }
}

impl CaseResult {
    pub fn new(name: &str, origin: Origin, outcome: Outcome) -> Self {
        Self {
            name: name.into(),
            origin,
            stage: None,
            outcome,
            input_file: None,
            is_from_checked_build: false,
            picture: None,
            repeat: Vec::new(),
            debug: None,
        }
    }
}
