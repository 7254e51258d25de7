//! The entry point of a generator.

use crate::largest;
use crate::runner::{self, Invocation};
use crate::Gen;
use gridwalk_choices::protocol::{Reply, Request};
use gridwalk_choices::{ChoiceSequence, Parameters, Shape};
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

    /// Answers the runner's requests for inputs. If the program is run by hand, it prints one
    /// input, which its arguments choose: `SEED [SIZE]`, `largest SHAPE`, a case's `NAME`, or
    /// `benchmark`.
    pub fn run(self) {
        match runner::invocation() {
            Invocation::Greet => runner::greet(self.named.iter().map(|(name, _)| name.as_str())),
            Invocation::Serve(files) => runner::serve(|request| {
                let (Request::Write(parameters) | Request::Record(parameters)) = &request else {
                    usage()
                };
                let is_recorded = matches!(request, Request::Record(_));
                Reply::Done(runner::rewrite(&files[0], |file| {
                    self.write(parameters, is_recorded, file)
                }))
            }),
            Invocation::Plain => {
                let arguments: Vec<String> = std::env::args().skip(1).collect();
                let line = match &arguments[..] {
                    [seed] if seed.parse::<u64>().is_ok() => format!("random {seed} 10"),
                    [seed, size] if seed.parse::<u64>().is_ok() => format!("random {seed} {size}"),
                    [name] if name != "benchmark" => format!("case {name}"),
                    words => words.join(" "),
                };
                self.write(
                    &Parameters::parse(&line).unwrap_or_else(|| usage()),
                    false,
                    std::io::stdout(),
                );
            }
        }
    }

    /// Writes one input, and returns its choice sequence, which is empty unless `is_recorded` is
    /// set. This is public only for the shrinker's tests.
    #[doc(hidden)]
    pub fn write(
        &self,
        parameters: &Parameters,
        is_recorded: bool,
        output: impl Write,
    ) -> ChoiceSequence {
        let generate = match parameters {
            Parameters::Largest { .. } | Parameters::Mixed(_) => {
                return largest::write(&self.random, parameters, is_recorded, output);
            }
            Parameters::Named(name) => {
                &self.named.iter().find(|(known, _)| known == name).unwrap_or_else(|| usage()).1
            }
            _ => &self.random,
        };
        Gen::new(parameters, is_recorded, output).finish(generate).finish()
    }
}

fn usage() -> ! {
    let forms = "SEED [SIZE] | largest SHAPE | CASE | benchmark";
    let shapes = Shape::ALL.iter().chain(Shape::HOSTILE).filter(|shape| shape.suits_the_kit());
    let shapes = Vec::from_iter(shapes.map(|shape| shape.name)).join(", ");
    runner::exit(2, format_args!("usage: generate {forms}\nshapes: {shapes}"))
}
