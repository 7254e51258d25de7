//! What judging yields. The reporters only render it.

use crate::judge::{Failure, Outcome, Verdict};
use crate::text::{one_line, short_path};
use crate::workspace::Problem;
use std::path::PathBuf;
use std::time::Duration;

pub struct Report {
    pub problem: String,
    pub source: PathBuf,
    /// Never empty: having no cases is itself a result.
    pub results: Vec<CaseResult>,
    pub catches: Vec<Catch>,
    pub notes: Vec<String>,
}

pub struct CaseResult {
    pub name: String,
    /// False for what stands in for cases: a failed build, say.
    pub is_case: bool,
    pub outcome: Outcome,
    pub input_file: Option<PathBuf>,
    /// For a failure, the command that repeats it.
    pub repeat: String,
}

/// A wrong solution, and the first case on which it got its verdict.
pub struct Catch {
    pub name: String,
    pub verdict: Verdict,
    pub case: String,
}

impl Report {
    pub fn new(problem: &Problem) -> Self {
        Self {
            problem: problem.name().into(),
            source: problem.solution.src_path.clone().into(),
            results: Vec::new(),
            catches: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn add_obstacle(&mut self, (name, failure): (&str, Failure)) {
        let (name, outcome) = (name.into(), failure.into());
        self.results.push(CaseResult {
            name,
            is_case: false,
            outcome,
            input_file: None,
            repeat: String::new(),
        });
    }

    /// The judge's own faults first, then in the cases' order.
    pub fn failures(&self) -> Vec<(&CaseResult, &Failure)> {
        let failed = self
            .results
            .iter()
            .filter_map(|result| Some((result, result.outcome.failure.as_ref()?)));
        let mut failures: Vec<_> = failed.collect();
        failures.sort_by_key(|(_, failure)| failure.verdict != Verdict::JudgeError);
        failures
    }

    pub fn verdict(&self) -> Verdict {
        self.failures().first().map_or(Verdict::Accepted, |(_, failure)| failure.verdict)
    }

    /// "12", or "9/12" if only nine passed.
    pub fn cases(&self) -> String {
        let cases = || self.results.iter().filter(|result| result.is_case);
        match (cases().filter(|result| result.outcome.failure.is_none()).count(), cases().count()) {
            (passed, all) if passed == all => all.to_string(),
            (passed, all) => format!("{passed}/{all}"),
        }
    }

    pub fn slowest(&self) -> Duration {
        self.results.iter().map(|result| result.outcome.usage.cpu).max().unwrap_or_default()
    }

    pub fn most_memory(&self) -> u64 {
        self.results.iter().map(|result| result.outcome.usage.memory_bytes).max().unwrap_or(0)
    }
}

impl CaseResult {
    /// The evidence and how to repeat it, as printable lines. Texts start at the margin, to be pasted.
    pub fn details(&self) -> String {
        let mut details = String::new();
        for (name, text) in self.outcome.evidence.parts() {
            let file = self.input_file.as_ref().filter(|_| name == "input");
            let file =
                file.map_or(String::new(), |path| format!(" ({})", one_line(short_path(path))));
            details += &format!("--- {name}{file}\n{}\n", text.strip_suffix('\n').unwrap_or(text));
        }
        details + &format!("--- repeat with\n{}\n", self.repeat)
    }
}
