//! Several programs on one input: see that they agree, then time them in turns.

use crate::check::terminal::say_verdict;
use crate::console::{self, Progress};
use crate::files;
use crate::judge::{Case, Failure, Judge, Rules, Status};
use crate::process::{Limits, Program, Usage};
use crate::text::{mebibytes, milliseconds};
use anyhow::Result;
use itertools::Itertools;
use std::path::Path;
use std::time::Duration;

#[derive(Clone)]
pub struct Racer {
    name: String,
    program: Program,
    /// False for a program that only moves bytes.
    pub gives_answers: bool,
}

impl Racer {
    pub fn new(name: impl Into<String>, program: Program) -> Self {
        Self { name: name.into(), program, gives_answers: true }
    }
}

#[derive(Clone, Copy)]
pub enum Feed {
    File,
    Pipe,
}

/// Each racer's runs, or the racer that failed.
type Timings<'a> = Result<Vec<Vec<Usage>>, (&'a Racer, Failure)>;

pub struct Race<'a> {
    pub title: String,
    pub input: &'a Path,
    pub feed: Feed,
    /// The others are compared with the first.
    pub racers: &'a [Racer],
}

/// A benchmark's input is far larger than the problem's own limits are meant for.
pub fn ample_limits() -> Limits {
    Limits::new(Duration::from_secs(60), 4096, 4096)
}

pub fn report_failure(name: &str, failure: &Failure) -> Status {
    say_verdict(failure.verdict, name, &failure.message);
    failure.verdict.status()
}

impl Race<'_> {
    pub fn run(&self, rules: &Rules, runs: usize) -> Result<Status> {
        let progress = Progress::start(format!("Timing {}", self.title));
        let timed = self.time(rules, runs, &progress)?;
        drop(progress);
        match timed {
            Ok(usages) => self.print(&usages).map(|()| Status::Passed),
            Err((racer, failure)) => {
                Ok(report_failure(&format!("{} on {}", racer.name, self.title), &failure))
            }
        }
    }

    fn time(&self, rules: &Rules, runs: usize, progress: &Progress) -> Result<Timings<'_>> {
        let (first, mut other) = (Judge::new()?, Judge::new()?);
        if let (_, Some(failure)) = self.once(&first, &self.racers[0])? {
            return Ok(Err((&self.racers[0], failure)));
        }
        let rules = Rules { limits: ample_limits(), ..rules.clone() };
        let case = Case { input: self.input.into(), answer: Some(first.output.path.clone()) };
        for racer in self.racers[1..].iter().filter(|racer| racer.gives_answers) {
            if let Some(failure) = other.judge(&rules, &racer.program, &case)?.failure {
                return Ok(Err((racer, failure)));
            }
        }
        let mut usages = vec![Vec::new(); self.racers.len()];
        for round in 1..=runs {
            for (racer, usages) in self.racers.iter().zip(&mut usages) {
                progress.update(|| format!("round {round} of {runs}"));
                match self.once(&other, racer)? {
                    (_, Some(failure)) => return Ok(Err((racer, failure))),
                    (usage, None) => usages.push(usage),
                }
            }
        }
        Ok(Ok(usages))
    }

    fn once(&self, judge: &Judge, racer: &Racer) -> Result<(Usage, Option<Failure>)> {
        let mut input = files::open(self.input)?;
        let (run, failure) = std::thread::scope(|scope| {
            let stdin = match self.feed {
                Feed::File => input.into(),
                Feed::Pipe => {
                    let (reader, mut writer) = std::io::pipe()?;
                    scope.spawn(move || std::io::copy(&mut input, &mut writer));
                    reader.into()
                }
            };
            judge.run(&racer.program, ample_limits(), stdin)
        })?;
        Ok((run.usage, failure))
    }

    fn print(&self, usages: &[Vec<Usage>]) -> Result<()> {
        let size = self.input.metadata()?.len();
        let width = self.racers.iter().map(|racer| racer.name.chars().count()).fold(7, usize::max);
        let has_ratios = self.racers.len() > 1;
        let agreement = if has_ratios { "; the outputs agree" } else { "" };
        console::say(format!("{} ({}{agreement})", self.title, mebibytes(size)));
        let ratio = if has_ratios { "    ratio" } else { "" };
        console::say(format!(
            "  {:width$}   least ms  median ms    MiB/s  peak memory{ratio}",
            "program"
        ));
        let times = |usages: &[Usage]| {
            usages
                .iter()
                .map(|usage| milliseconds(usage.cpu).max(0.001))
                .sorted_by(f64::total_cmp)
                .collect_vec()
        };
        let base = times(&usages[0])[0];
        for (racer, usages) in self.racers.iter().zip(usages) {
            let times = times(usages);
            let (least, median) =
                (times[0], (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2.0);
            let rate = size as f64 / f64::from(1 << 20) / (least / 1000.0);
            let memory =
                mebibytes(usages.iter().map(|usage| usage.memory_bytes).max().unwrap_or(0));
            let ratio = if has_ratios { format!("  {:6.2}x", least / base) } else { String::new() };
            console::say(format!(
                "  {:width$}  {least:9.1}  {median:9.1}  {rate:7.0}  {memory:>11}{ratio}",
                racer.name
            ));
        }
        Ok(())
    }
}
