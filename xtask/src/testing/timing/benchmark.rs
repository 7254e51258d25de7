//! Timing several programs on one input. Their outputs are first checked to agree, and then the programs are run
//! in turn, several times.

use crate::judge::{Answer, Case, Judge, Outcome, Rules, Verdict};
use crate::report::{ProblemReport, ProgramTiming, Timing};
use crate::support::console::Progress;
use crate::support::files;
use crate::support::pool::Pool;
use crate::support::text::count;
use anyhow::Result;
use gridwalk_exec::{Limits, Program, Usage};
use itertools::Itertools;
use std::path::Path;
use std::time::Duration;

/// A run is stopped at this many times the problem's time limit, but never before `LEAST_PATIENCE`.
const TIME_LIMITS_BEFORE_STOPPING: u32 = 10;
const LEAST_PATIENCE: Duration = Duration::from_secs(10);
/// Timing ends early once a program that is always over the time limit has used this much CPU time in all.
const ENOUGH_WHEN_TOO_SLOW: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Candidate {
    name: String,
    program: Program,
    /// Whether the program's output is compared with the others'. False for a baseline that only reads and writes
    /// bytes, and solves nothing.
    pub gives_answers: bool,
}

impl Candidate {
    pub fn new(name: impl Into<String>, program: Program) -> Self {
        Self { name: name.into(), program, gives_answers: true }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Feed {
    File,
    Pipe,
}

pub struct Benchmark<'a> {
    pub title: String,
    pub input: &'a Path,
    pub feed: Feed,
    /// The programs to time. The first is the reference, with which the others' outputs and times are compared.
    pub candidates: &'a [Candidate],
    pub rules: &'a Rules,
    /// Whether the limits in `rules` belong to a real problem. Only then is a run that exceeds them marked as TLE
    /// or MLE.
    pub has_own_limits: bool,
}

/// Returns very generous limits, since a benchmark's input may be far larger than a problem's own limits are
/// meant for.
pub fn ample_limits() -> Limits {
    Limits::new(Duration::from_secs(60), 4096, 4096)
}

impl Benchmark<'_> {
    /// Times the programs, and adds the timing to the report. If a program fails, adds that failure instead.
    pub fn run(&self, runs: usize, pool: &Pool, report: &mut ProblemReport) -> Result<()> {
        let progress = Progress::start(format!("Timing {}", self.title));
        let (mut first, mut other) = (Judge::new(pool)?, Judge::new(pool)?);
        let mut usages = vec![Vec::new(); self.candidates.len()];
        // Round 0 compares the outputs, and warms the caches.
        for round in 0..=runs {
            progress.update(|| format!("round {round} of {runs}"));
            for (index, candidate) in self.candidates.iter().enumerate() {
                let outcome = match (round, index) {
                    (0, 0) => self.once(&mut first, candidate, Answer::Unknown)?,
                    (0, _) if candidate.gives_answers => {
                        self.once(&mut other, candidate, Answer::File(first.output.path.clone()))?
                    }
                    _ => self.once(&mut other, candidate, Answer::Unknown)?,
                };
                if let Some(failure) = outcome.failure {
                    report.add_setup_failure(
                        &format!("{} on {}", candidate.name, self.title),
                        failure,
                    );
                    return Ok(());
                }
                usages[index].push(outcome.usage);
            }
            if round < runs && usages.iter().any(|usages| self.is_too_slow_to_go_on(usages)) {
                let done = count(round.max(1), "run");
                report
                    .notes
                    .push(format!("stopped after {done}, since a program is over the time limit"));
                break;
            }
        }
        let programs =
            self.candidates.iter().zip(&usages).map(|(c, usages)| self.summary(c, usages));
        let (title, input_bytes) = (self.title.clone(), self.input.metadata()?.len());
        report.timings.push(Timing { title, input_bytes, programs: programs.collect() });
        Ok(())
    }

    fn limits(&self) -> Limits {
        let patience = LEAST_PATIENCE
            .max(self.rules.limits.cpu * TIME_LIMITS_BEFORE_STOPPING)
            .min(ample_limits().cpu);
        if self.has_own_limits { Limits::new(patience, 4096, 4096) } else { ample_limits() }
    }

    fn is_too_slow_to_go_on(&self, usages: &[Usage]) -> bool {
        self.has_own_limits
            && usages.iter().all(|usage| usage.cpu > self.rules.limits.cpu)
            && usages.iter().map(|usage| usage.cpu).sum::<Duration>() > ENOUGH_WHEN_TOO_SLOW
    }

    fn once(&self, judge: &mut Judge, candidate: &Candidate, answer: Answer) -> Result<Outcome> {
        if self.feed == Feed::File || answer != Answer::Unknown {
            let rules = Rules { limits: self.limits(), ..self.rules.clone() };
            return judge.judge(
                &rules,
                &candidate.program,
                &Case { input: self.input.into(), answer },
            );
        }
        let (mut input, (reader, mut writer)) = (files::open(self.input)?, std::io::pipe()?);
        let (run, failure) = std::thread::scope(|scope| {
            scope.spawn(move || std::io::copy(&mut input, &mut writer));
            judge.run_with_files(
                &candidate.program,
                self.limits(),
                &self.rules.files(),
                reader.into(),
            )
        })?;
        Ok(Outcome { failure, usage: run.usage, ..Outcome::default() })
    }

    fn summary(&self, candidate: &Candidate, usages: &[Usage]) -> ProgramTiming {
        // Round 0 only warms the caches, so its time is left out, unless it was the only round.
        let usages = usages.get(1..).filter(|later| !later.is_empty()).unwrap_or(usages);
        let times = usages.iter().map(|usage| usage.cpu).sorted().collect_vec();
        let memory_bytes = usages.iter().map(|usage| usage.memory_bytes).max().unwrap_or(0);
        let exceeds = match self.rules.limits {
            _ if !self.has_own_limits => None,
            limits if times[0] > limits.cpu => Some(Verdict::TimeLimit),
            limits => (memory_bytes > limits.memory_bytes).then_some(Verdict::MemoryLimit),
        };
        let median = (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2;
        ProgramTiming {
            name: candidate.name.clone(),
            least: times[0],
            median,
            memory_bytes,
            exceeds,
        }
    }
}
