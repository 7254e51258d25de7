//! The entry point of a generator.

use crate::choices::{Choices, Random, Record, Source};
use crate::draw::Scale;
use crate::runner::{self, Call};
use crate::Gen;
use std::io::Write;

type Generate<'a> = Box<dyn Fn(&mut Gen) + 'a>;

/// A problem's random inputs, and any named ones that are too large to store.
pub struct Generator<'a> {
    random: Generate<'a>,
    named: Vec<(String, Generate<'a>)>,
}

impl<'a> Generator<'a> {
    /// `random` writes one input. It must depend on nothing but its [`Gen`].
    pub fn new(random: impl Fn(&mut Gen) + 'a) -> Self {
        Self { random: Box::new(random), named: Vec::new() }
    }

    /// Adds a case that `check` always runs, such as an enumeration. Its [`Gen`] has a fixed seed
    /// and no limit on size. The name may hold letters, digits, `-` and `_`.
    #[must_use]
    pub fn case(mut self, name: impl Into<String>, write: impl Fn(&mut Gen) + 'a) -> Self {
        self.named.push((name.into(), Box::new(write)));
        self
    }

    /// Serves the runner. Run by hand, it prints the input for `SEED [SIZE]`, `NAME` or `benchmark`.
    pub fn run(self) {
        match runner::call() {
            Call::Greet => runner::greet(self.named.iter().map(|(name, _)| name.as_str())),
            Call::Serve(files) => runner::serve(|request| {
                let words: Vec<&str> = request.split(' ').collect();
                let record = runner::rewrite(&files[0], |file| self.fulfil(&words, file));
                record.map_or("done".into(), |record| describe(&record))
            }),
            Call::Plain => {
                let arguments: Vec<String> = std::env::args().skip(1).collect();
                let words = match &arguments[..] {
                    [seed] if seed.parse::<u64>().is_ok() => vec!["random", seed, "10"],
                    [seed, size] => vec!["random", seed, size],
                    [name] if name != "benchmark" => vec!["case", name],
                    other => other.iter().map(String::as_str).collect(),
                };
                self.fulfil(&words, std::io::stdout());
            }
        }
    }

    pub(crate) fn fulfil(&self, request: &[&str], output: impl Write) -> Option<Record> {
        let number = |word: &&str| word.parse().unwrap_or_else(|_| usage());
        let seeded = |seed| Source::Random(Random::new(seed));
        let (source, scale, generate) = match request {
            ["random" | "record", seed, size] => {
                (seeded(number(seed)), Scale::Size(number(size)), &self.random)
            }
            ["replay", size, choices @ ..] => {
                let choices: Vec<u64> = choices.iter().map(number).collect();
                let source = Source::Replay(choices.into_iter());
                (source, Scale::Size(number(size)), &self.random)
            }
            ["benchmark"] => (seeded(0), Scale::Benchmark, &self.random),
            ["case", name] => match self.named.iter().find(|(known, _)| known == name) {
                Some((_, write)) => (seeded(seed_of(name)), Scale::Size(u64::MAX), write),
                None => usage(),
            },
            _ => usage(),
        };
        let record = matches!(request[0], "record" | "replay").then(Record::default);
        Gen::new(Choices::new(source, record), scale, output).finish(generate)
    }
}

fn seed_of(name: &str) -> u64 {
    let mix = |seed: u64, byte| seed.wrapping_mul(257).wrapping_add(u64::from(byte));
    name.bytes().fold(0, mix)
}

fn describe(record: &Record) -> String {
    fn spaced(numbers: &[impl ToString]) -> String {
        numbers.iter().map(|n| n.to_string() + " ").collect()
    }
    let lists: String = record.lists.iter().map(|l| spaced(l) + ";").collect();
    format!("done {};{lists}", spaced(&record.choices))
}

fn usage() -> ! {
    runner::exit(2, "usage: generate SEED [SIZE] | CASE | benchmark")
}
