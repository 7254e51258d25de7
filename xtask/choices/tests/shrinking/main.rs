//! The shrinker, on inputs that kit generators make.

mod challenges;
mod inputs;
mod numbers;

use gridwalk_choices::shrink::{Oracle, Result, shrink};
use gridwalk_choices::{ChoiceSequence, Parameters, Shape};
use gridwalk_kit::{Gen, Generator};
use std::cell::RefCell;
use std::collections::HashSet;

fn unsigned(g: &mut Gen) -> u64 {
    g.int(0..=u64::MAX)
}

/// A kit generator and a failure, both within this process.
struct Subject<'a, T> {
    draw: Box<dyn Fn(&mut Gen) -> T + 'a>,
    fails: Box<dyn Fn(&T) -> bool + 'a>,
    /// The size of each replay.
    size: u64,
    last: Option<(T, Vec<u64>)>,
    judged: HashSet<Vec<u64>>,
    replays: usize,
}

impl<'a, T> Subject<'a, T> {
    fn new(draw: impl Fn(&mut Gen) -> T + 'a, fails: impl Fn(&T) -> bool + 'a) -> Self {
        let (draw, fails) = (Box::new(draw), Box::new(fails));
        Self { draw, fails, size: u64::MAX, last: None, judged: HashSet::new(), replays: 0 }
    }

    fn generate(&mut self, parameters: Parameters) -> ChoiceSequence {
        let value = RefCell::new(None);
        let generator = Generator::new(|g| *value.borrow_mut() = Some((self.draw)(g)));
        let sequence = generator.write(&parameters, true, std::io::sink());
        self.last = value.take().map(|value| (value, sequence.choices.clone()));
        sequence
    }

    fn last_fails(&self) -> bool {
        self.last.as_ref().is_some_and(|(value, _)| (self.fails)(value))
    }

    /// What the failing input of `parameters` shrinks to, and how many replays that takes.
    fn shrink_parameters(mut self, parameters: Parameters) -> (T, usize) {
        let failing = self.generate(parameters);
        assert!(self.last_fails(), "the first input must fail");
        let best = shrink(failing, &mut self).unwrap();
        self.generate(Parameters::Replay { size: self.size, choices: best.choices });
        assert!(self.last_fails(), "the shrunk input must fail");
        (self.last.unwrap().0, self.replays)
    }

    /// Shrinks the first input of this shape that fails.
    fn shrink_largest(mut self, shape: &str) -> (T, usize) {
        let shape = Shape::named(shape).unwrap();
        let failing =
            (0..100).map(|attempt| Parameters::Largest { shape, attempt }).find(|parameters| {
                self.generate(parameters.clone());
                self.last_fails()
            });
        self.shrink_parameters(failing.expect("some input fails"))
    }

    fn shrink_choices(self, choices: Vec<u64>) -> (T, usize) {
        let size = self.size;
        self.shrink_parameters(Parameters::Replay { size, choices })
    }
}

impl<T> Oracle for Subject<'_, T> {
    fn replay(&mut self, choices: &[u64]) -> Result<ChoiceSequence> {
        self.replays += 1;
        Ok(self.generate(Parameters::Replay { size: self.size, choices: choices.to_vec() }))
    }

    fn still_fails(&mut self) -> Result<bool> {
        let (_, choices) = self.last.as_ref().unwrap();
        assert!(self.judged.insert(choices.clone()), "a record was judged twice");
        Ok(self.last_fails())
    }
}
