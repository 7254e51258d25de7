//! The results of `check`, `stress`, `bundle` and `bench`, as plain data. The other modules here only render this
//! data.

use crate::judge::{Failure, Outcome, Status, Verdict};
use crate::workspace::{Problem, ProgramSource};
use gridwalk_exec::{Limits, Usage};
use gridwalk_format::Reach;
use std::path::PathBuf;
use std::time::Duration;

pub const UNSURE: &str = "UNSURE";

pub struct Report {
    pub kind: ReportKind,
    pub problems: Vec<ProblemReport>,
    /// The names of the problems that were left out because their solution is still the unedited template.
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
    /// The source file that was judged, or the problem's folder if there is no one such file.
    pub source: PathBuf,
    pub limits: Limits,
    /// One result for each case. `stress` and `bench` record a result here only if something failed.
    pub results: Vec<CaseResult>,
    /// The runs on the largest inputs that broke no limit. These inputs have no stored answer, so the runs are
    /// not reported as AC.
    pub largest: Vec<LargestRun>,
    /// For each limit that the input format declares, how near the valid inputs came to it.
    pub reach: Vec<Reach>,
    /// Whether a really large input was tried. An input does not count if one of its sizes has no declared bound,
    /// and was only guessed from the samples.
    pub has_tried_large: bool,
    /// False if only some cases were checked, as with `--only`. The report then does not mention the lack of
    /// large inputs.
    pub is_whole_check: bool,
    /// What was assumed in making inputs, beyond what the format declares. Each string is a note for the user.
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
    /// The stage of the search that found this failure, such as "largest". `None` for a stored or a generated
    /// case.
    pub stage: Option<String>,
    pub outcome: Outcome,
    pub input_file: Option<PathBuf>,
    /// Whether the failure came from the build with overflow checks or sanitizers, and not from the plain build.
    pub is_from_checked_build: bool,
    /// For a failure, the path of a picture of the input.
    pub picture: Option<PathBuf>,
    /// For a failure, the command that reproduces it, split into words.
    pub repeat: Vec<String>,
    /// For a failure that no hint explains, the `run` command for debugging on its input, split into words.
    pub debug: Option<Vec<String>>,
}

/// Where a result's input came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The result has no input. For example, it is a failed build.
    Setup,
    Stored,
    Generated,
    /// The input was made from the problem's input format. It may break a rule of the statement that the format
    /// omits.
    Derived,
}

/// A reason to report a problem as `UNSURE` and not as AC, although it has no certain failure.
pub struct Doubt {
    pub kind: DoubtKind,
    pub message: String,
    /// If the doubt is about a failure on an input that may be invalid, the file that holds that input. `texts`
    /// then has the input and outputs too, unless the failure is a broken limit, whose input is usually large.
    pub input_file: Option<PathBuf>,
    pub texts: Option<Counterexample>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoubtKind {
    /// The solution failed on an input, but the bounds of some of its values were only guessed from the samples.
    GuessedValues,
    /// The solution failed on an input from a drafted format, which quotes sentences that it did not understand.
    UnreadSentences,
    /// The solution broke a limit on an input in which a loop with no declared bound has very many iterations.
    ManyRounds,
    /// The solution gave two different outputs for one test, but it uses random numbers, so both may be right.
    Randomised,
    /// No valid input came near a declared limit.
    LimitNotReached,
    /// The solution declares a bound on its input whose value could not be worked out from the source.
    UnknownBound,
    SlowValidator,
    /// The checker accepted no output on any generated input, not even the brute force's.
    NoAnswer,
    /// An output differs from the case's answer, but that answer is only an earlier output that `run --save`
    /// kept.
    UnconfirmedAnswer,
}

impl Doubt {
    pub fn new(kind: DoubtKind, message: String) -> Self {
        Self { kind, message, input_file: None, texts: None }
    }
}

impl DoubtKind {
    /// The name of this kind in the JSON report.
    pub fn name(self) -> &'static str {
        match self {
            Self::GuessedValues => "guessed-values",
            Self::UnreadSentences => "unread-sentences",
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

/// How many of the generated inputs were rejected as invalid: `count` out of `of`.
pub struct Rejected {
    pub count: u64,
    pub of: u64,
    /// The line of the format, or the program, that rejected the greatest share of inputs. `why` is one of its
    /// reasons.
    pub by: String,
    pub why: String,
}

#[derive(Clone)]
pub struct LargestRun {
    pub name: String,
    /// A few words that describe the input, as in "n = 200000, greatest values".
    pub description: String,
    pub usage: Usage,
    /// Whether a brute force, a checker or an interactor found the output to be right.
    pub is_judged: bool,
}

/// A deliberately wrong solution, and the first case on which it got the verdict that it is meant to get.
pub struct ExposedBy {
    pub name: String,
    pub verdict: Verdict,
    pub case: String,
}

/// How `stress` went.
#[derive(Default)]
pub struct Search {
    /// How many rounds were played, up to and including the one that failed. A round tries one input.
    pub rounds: u64,
    /// How many of the rounds had a valid input, and so gave a verdict.
    pub runs: u64,
    pub elapsed: Duration,
    /// Whether the search tried every input that the format allows.
    pub has_tried_all: bool,
    /// Whether timings affected which inputs were tried. The seed alone would then not reproduce the search.
    pub is_steered_by_the_clock: bool,
    /// Set if some stages were skipped for having used up their share of the time. The seed then reproduces only
    /// the inputs of the failing stage, played alone. This is how many rounds that stage had, up to the failure.
    pub rounds_of_stage: Option<u64>,
    /// The input on which the solution took longest. It is set only if nothing failed.
    pub slowest: Option<Slowest>,
    /// The inputs whose outputs were judged. `uncompared` has those that were run only to find crashes and broken
    /// limits.
    pub compared: InputSizes,
    pub uncompared: InputSizes,
    pub shrinking: Option<Shrinking>,
    pub counterexample: Option<Counterexample>,
}

/// The input on which the solution took longest.
pub struct Slowest {
    pub cpu: Duration,
    /// A few words that describe the input. Empty if its sizes are not known.
    pub description: String,
    pub file: Option<PathBuf>,
}

#[derive(Clone, Copy, Default)]
pub struct InputSizes {
    pub count: u64,
    /// The most bytes, and the most tokens, that any of these inputs has.
    pub most_bytes: u64,
    pub most_tokens: u64,
}

pub enum Shrinking {
    Finished {
        attempts: u64,
    },
    Interrupted,
    /// Shrinking stopped early, or could not start. The string gives the reason.
    Stopped(String),
}

/// The full text of a failing input, of the expected output and of the solution's output.
#[derive(Clone, Default)]
pub struct Counterexample {
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub output: Vec<u8>,
    /// Whether the input was made from guessed bounds, so that it may be invalid.
    pub is_guessed: bool,
    /// Whether the input has been saved as one of the problem's cases.
    pub is_saved: bool,
    /// Whether the solution did not always fail in the same way when it was run on this input again.
    pub is_flaky: bool,
}

/// Several programs timed on one input.
pub struct Timing {
    pub title: String,
    pub input_bytes: u64,
    /// The first program is the baseline, with which the others' times are compared.
    pub programs: Vec<ProgramTiming>,
}

pub struct ProgramTiming {
    pub name: String,
    pub least: Duration,
    pub median: Duration,
    pub memory_bytes: u64,
    /// TLE or MLE, if the program would get that verdict under the problem's limits.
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
    pub fn new(problem: &Problem, judged: Option<&ProgramSource>) -> Self {
        let file = judged.and_then(ProgramSource::main_file).filter(|path| path.is_file());
        let source = file.unwrap_or_else(|| problem.folder.clone());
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

    /// Adds a failure that belongs to no case, such as a failed build. `name` is shown in place of a case's name.
    pub fn add_setup_failure(&mut self, name: &str, failure: Failure) {
        self.results.push(CaseResult::new(name, Origin::Setup, failure.into()));
    }

    /// Returns the failed results: first the judge errors (JE), and then the others in the order of their cases.
    pub fn failures(&self) -> Vec<(&CaseResult, &Failure)> {
        let failed = self.results.iter().filter_map(|r| Some((r, r.outcome.failure.as_ref()?)));
        let mut failures: Vec<_> = failed.collect();
        failures.sort_by_key(|(_, failure)| failure.verdict != Verdict::JudgeError);
        failures
    }

    pub fn verdict(&self) -> Verdict {
        self.failures().first().map_or(Verdict::Accepted, |(_, failure)| failure.verdict)
    }

    /// Whether the problem has no failure, but none of its outputs was judged either.
    pub fn is_uncompared(&self) -> bool {
        let is_uncompared = |result: &CaseResult| result.outcome.is_uncompared;
        self.failures().is_empty()
            && !self.results.is_empty()
            && self.results.iter().all(is_uncompared)
    }

    /// Whether the problem is `UNSURE`: it has no failure, but it has at least one doubt.
    pub fn is_unsure(&self) -> bool {
        !self.doubts.is_empty() && self.failures().is_empty()
    }

    /// Returns the reasons why the problem is `UNSURE`. If it has a failure, its doubts do not matter, and none
    /// is returned.
    pub fn reasons_for_unsure(&self) -> &[Doubt] {
        if self.is_unsure() { &self.doubts } else { &[] }
    }

    /// The problem's verdict as it is shown to users, which may also be `RAN` or `UNSURE`.
    pub fn label(&self) -> String {
        if self.is_unsure() {
            return UNSURE.into();
        }
        self.verdict().label(self.is_uncompared())
    }

    /// Returns the notes, then the assumptions, and then a line on how many inputs were rejected.
    pub fn remarks(&self) -> Vec<String> {
        let rejected = self.rejected.iter().map(|Rejected { count, of, by, why }| {
            format!(
                "{count} of {of} inputs ({}%) were rejected, most by {by}: {why}",
                count * 100 / of
            )
        });
        self.notes.iter().chain(&self.assumptions).cloned().chain(rejected).collect()
    }

    /// Whether the problem has passed a full check in which no large input was tried.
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

    /// The number of cases as text: "12" if all twelve passed, or "9/12" if only nine did.
    pub fn cases(&self) -> String {
        match self.case_counts() {
            (passed, all) if passed == all => all.to_string(),
            (passed, all) => format!("{passed}/{all}"),
        }
    }

    /// The time and memory of each run, on the cases and on the largest inputs.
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
