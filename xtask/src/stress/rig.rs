//! A generator, a brute force and a judge wired together, for the search and for the shrinker.

use super::shrink::{self, Oracle};
use crate::console::Progress;
use crate::helpers::{Draw, Fault, Recipe, Record, Workshop};
use crate::judge::{Failure, Judge, Outcome};
use crate::process::{Program, ScratchFile};
use crate::text::count;
use crate::workspace::Toolkit;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::time::{Duration, Instant};

pub struct Subject {
    pub solution: Program,
    pub toolkit: Toolkit,
}

pub struct Counterexample {
    pub outcome: Outcome,
    pub input: Option<Vec<u8>>,
    pub expected: Option<Vec<u8>>,
    pub output: Vec<u8>,
    /// What the generator made it from.
    draw: Option<Draw>,
    /// How the shrinking went.
    pub shrinking: String,
}

impl Counterexample {
    pub fn without_input(failure: Failure) -> Self {
        let (input, expected, draw) = (None, None, None);
        Self {
            outcome: failure.into(),
            input,
            expected,
            output: Vec::new(),
            draw,
            shrinking: String::new(),
        }
    }
}

pub enum Round {
    Declined,
    Passed { input_hash: u64 },
    Failed(Box<Counterexample>),
}

pub struct Rig<'a> {
    subject: &'a Subject,
    workshop: Workshop,
    judge: Judge,
}

impl<'a> Rig<'a> {
    pub fn new(subject: &'a Subject) -> Result<Self> {
        Ok(Self { subject, workshop: Workshop::new(&subject.toolkit)?, judge: Judge::new()? })
    }

    pub fn play(&mut self, draw: Draw) -> Result<Round> {
        let draw = match self.workshop.make_random(draw) {
            Ok(Some(draw)) => draw,
            Ok(None) => return Ok(Round::Declined),
            Err(error) => match error.downcast()? {
                Fault::Broken(failure) => {
                    let input =
                        Some(contents(&self.workshop.input)?).filter(|input| !input.is_empty());
                    return Ok(Round::Failed(Box::new(Counterexample {
                        input,
                        ..Counterexample::without_input(failure)
                    })));
                }
                unwritten => return Err(unwritten.into()),
            },
        };
        Ok(match self.judge()? {
            outcome if outcome.failure.is_none() => {
                Round::Passed { input_hash: self.input_hash()? }
            }
            outcome => Round::Failed(Box::new(self.capture(outcome, draw)?)),
        })
    }

    fn judge(&mut self) -> Result<Outcome> {
        self.judge.judge(&self.subject.toolkit.rules, &self.subject.solution, &self.workshop.case())
    }

    fn input_hash(&self) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        hasher.write(&contents(&self.workshop.input)?);
        Ok(hasher.finish())
    }

    fn capture(&self, outcome: Outcome, draw: Draw) -> Result<Counterexample> {
        Ok(Counterexample {
            outcome,
            input: Some(contents(&self.workshop.input)?),
            expected: self
                .workshop
                .case()
                .answer
                .map(|_| contents(&self.workshop.answer))
                .transpose()?,
            output: contents(&self.judge.output)?,
            draw: Some(draw),
            shrinking: String::new(),
        })
    }
}

fn contents(file: &ScratchFile) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewound()?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Shrinks `best` in place, so that an error leaves the best so far. Returns the number of attempts.
pub fn shrink(
    subject: &Subject,
    best: &mut Counterexample,
    budget: Duration,
) -> Result<Option<u64>> {
    let Some(draw) = best.draw else {
        return Ok(None);
    };
    let mut rig = Rig::new(subject)?;
    let record = rig.workshop.write_input(Recipe::Recorded(draw))?;
    let is_repeatable = Some(contents(&rig.workshop.input)?) == best.input;
    ensure!(
        is_repeatable,
        "the generator gave another input for the same seed, so the replay will differ"
    );
    ensure!(rig.workshop.uses_kit(), "only a generator made with the kit shrinks");
    let mut shrinking = Shrinking {
        known: HashMap::from([(rig.input_hash()?, true)]),
        rig,
        best,
        draw,
        attempts: 0,
        deadline: Instant::now() + budget,
        progress: Progress::start("Shrinking"),
    };
    shrink::shrink(record, &mut shrinking)?;
    Ok(Some(shrinking.attempts))
}

struct Shrinking<'a> {
    rig: Rig<'a>,
    best: &'a mut Counterexample,
    draw: Draw,
    /// Whether each input that was judged failed in the same way. Many records give one input.
    known: HashMap<u64, bool>,
    attempts: u64,
    deadline: Instant,
    progress: Progress,
}

impl Oracle for Shrinking<'_> {
    fn replay(&mut self, choices: &[u64]) -> Result<Record> {
        ensure!(Instant::now() < self.deadline, "the time ran out; --shrink-seconds allows more");
        self.attempts += 1;
        let len = self.best.input.as_ref().map_or(0, Vec::len);
        self.progress
            .update(|| format!("{} after {}", count(len, "byte"), count(self.attempts, "attempt")));
        self.rig.workshop.write_input(Recipe::Replay { size: self.draw.size, choices })
    }

    fn still_fails(&mut self) -> Result<bool> {
        let hash = self.rig.input_hash()?;
        if let Some(&fails) = self.known.get(&hash) {
            // An earlier failure is only taken again if it is the one that `best` holds.
            return Ok(fails && Some(contents(&self.rig.workshop.input)?) == self.best.input);
        }
        let outcome = self.rig.workshop.write_answer()?.then(|| self.rig.judge()).transpose()?;
        let same = outcome.filter(|outcome| outcome.verdict() == self.best.outcome.verdict());
        self.known.insert(hash, same.is_some());
        let Some(outcome) = same else {
            return Ok(false);
        };
        *self.best = self.rig.capture(outcome, self.draw)?;
        Ok(true)
    }
}
