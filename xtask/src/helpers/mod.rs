//! Making cases: the generator writes an input, and the brute force its answer.

mod helper;

pub use helper::Fault;

use crate::judge::Case;
use crate::process::{Scratch, ScratchFile};
use crate::workspace::Toolkit;
use crate::workspace::settings::Role;
use anyhow::{Context, Result};
use helper::{Helper, Reply, Request};
use itertools::Itertools;

/// Which input a generator is to write.
#[derive(Clone, Copy)]
pub enum Recipe<'a> {
    Random(Draw),
    /// The same input, and the record of the choices that made it.
    Recorded(Draw),
    Replay {
        size: u64,
        choices: &'a [u64],
    },
    Named(&'a str),
    Benchmark,
}

#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u64,
    /// How far lengths may grow above their least.
    pub size: u64,
}

/// The choices that a kit generator made. Lower is simpler.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub choices: Vec<u64>,
    /// For each list, where each item starts in `choices`, then where the last one ends.
    pub lists: Vec<Vec<usize>>,
}

impl Record {
    fn parse(text: &str) -> Option<Self> {
        fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
            text.split_whitespace().map(|word| word.parse().ok()).collect()
        }
        let mut parts = text.split_terminator(';');
        let choices: Vec<u64> = numbers(parts.next().unwrap_or(""))?;
        let lists: Vec<Vec<usize>> = parts.map(numbers).collect::<Option<_>>()?;
        let is_sound = |list: &Vec<usize>| {
            list.is_sorted() && list.last().is_some_and(|&end| end < choices.len())
        };
        lists.iter().all(is_sound).then_some(Self { choices, lists })
    }
}

/// One worker's generator and brute force for one problem.
pub struct Workshop {
    generator: Helper,
    brute: Option<Helper>,
    pub input: ScratchFile,
    pub answer: ScratchFile,
    _scratch: Scratch,
}

impl Workshop {
    pub fn new(toolkit: &Toolkit) -> Result<Self> {
        let (scratch, limits) = (Scratch::new()?, toolkit.rules.helper_limits);
        let generator = toolkit.generator.as_ref().context("there is no generator")?;
        // An interactive problem's brute force is a player, not a source of answers.
        let brute = toolkit.brute.as_ref().filter(|_| toolkit.rules.need_an_answer());
        Ok(Self {
            generator: Helper::new(Role::Generator, generator, limits)?,
            brute: brute.map(|brute| Helper::new(Role::Brute, brute, limits)).transpose()?,
            input: scratch.file("input")?,
            answer: scratch.file("answer")?,
            _scratch: scratch,
        })
    }

    /// What this problem lacks for making cases, if anything.
    pub fn missing_from(toolkit: &Toolkit) -> Option<String> {
        let role = match (&toolkit.generator, &toolkit.brute) {
            (None, _) => Role::Generator,
            (_, None) if toolkit.rules.need_an_answer() => Role::Brute,
            _ => return None,
        };
        Some(format!("there is no {} (examples/{}.rs)", role.name(), role.example()))
    }

    pub fn case(&self) -> Case {
        Case {
            input: self.input.path.clone(),
            answer: self.brute.as_ref().map(|_| self.answer.path.clone()),
        }
    }

    /// Whether the generator is the kit's, and so has sizes and records. Known after its first use.
    pub fn uses_kit(&self) -> bool {
        self.generator.is_served()
    }

    /// The generator's named cases. Call it before anything else.
    pub fn greet(&mut self) -> Result<Vec<String>> {
        let request = Request { line: "", files: &[&self.input], plain_arguments: &["1".into()] };
        self.generator.run_plainly(&request)?;
        Ok(self.generator.offers.clone())
    }

    pub fn write_input(&mut self, recipe: Recipe) -> Result<Record> {
        let (line, seed) = match recipe {
            Recipe::Random(Draw { seed, size }) => (format!("random {seed} {size}"), seed),
            Recipe::Recorded(Draw { seed, size }) => (format!("record {seed} {size}"), seed),
            Recipe::Replay { size, choices } => {
                (format!("replay {}", [size].iter().chain(choices).join(" ")), 0)
            }
            Recipe::Named(name) => (format!("case {name}"), 0),
            Recipe::Benchmark => ("benchmark".into(), 0),
        };
        // A plain program may well read its seed into a C `int`.
        let plain_arguments = &[(seed % (1 << 31)).to_string()];
        match self.generator.ask(&Request { line: &line, files: &[&self.input], plain_arguments }) {
            Ok(reply) => {
                let record =
                    if let Reply::Done(said) = reply { Record::parse(&said) } else { None };
                record
                    .ok_or_else(|| self.generator.broken("gave a reply that makes no sense".into()))
            }
            Err(error) => Err(match error.downcast() {
                Ok(Fault::Broken(mut failure)) => {
                    let asked = line.split(' ').take(3).join(" ");
                    let asked = if self.uses_kit() {
                        asked
                    } else {
                        format!("seed {}", plain_arguments[0])
                    };
                    failure.message += &format!("\n(it was asked for: {asked})");
                    Fault::Broken(failure).into()
                }
                Ok(fault) => fault.into(),
                Err(error) => error,
            }),
        }
    }

    /// False if the brute force declines the input.
    pub fn write_answer(&mut self) -> Result<bool> {
        let Some(brute) = &mut self.brute else {
            return Ok(true);
        };
        let request =
            Request { line: "answer", files: &[&self.input, &self.answer], plain_arguments: &[] };
        Ok(matches!(brute.ask(&request)?, Reply::Done(_)))
    }

    /// Makes a whole case, trying smaller sizes until the brute force takes one. Returns that draw.
    pub fn make_random(&mut self, mut draw: Draw) -> Result<Option<Draw>> {
        loop {
            self.write_input(Recipe::Random(draw))?;
            if self.write_answer()? {
                return Ok(Some(draw));
            }
            draw.size = match draw.size {
                size if size == 0 || !self.uses_kit() => return Ok(None),
                size @ 257.. => size.isqrt(),
                size => size * 2 / 3,
            };
        }
    }
}
