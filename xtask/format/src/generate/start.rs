//! Setting a writer up for parameters: how large its sizes and its numbers may be.

use super::echo::Echo;
use super::sizes::Room;
use super::solving::Solver;
use super::text::Text;
use super::writer::{Drawn, Part, Tally, Writer};
use crate::facts::Role;
use crate::*;
use gridwalk_choices::{Balance, ChoiceSource, MANY_TESTS, Parameters, Random, Style};

/// A random input is smaller than a largest one, so that rounds stay quick.
const MOST_RANDOM_BYTES: usize = 16 << 20;
const MOST_REDUCED_BYTES: usize = 400 << 10;

impl<'f> Writer<'f> {
    pub fn new(
        format: &'f Format,
        parameters: &Parameters,
        is_recorded: bool,
        size: u64,
        script: Vec<Value>,
    ) -> Self {
        let (mut draw, reads) =
            (ChoiceSource::new(parameters, is_recorded), format.tree.fields.len());
        let (targets, echo) = match script.is_empty() {
            true => (targets(format, parameters, size, &mut draw), Echo::new(format, &mut draw)),
            false => Default::default(),
        };
        let is_random = matches!(parameters, Parameters::Random(_)) && script.is_empty();
        let large_read = is_random.then(|| large_read(format, &mut draw.random)).flatten();
        let is_small = matches!(parameters, Parameters::Small(_) | Parameters::ManyTests(_));
        let rejected =
            if let Parameters::Largest { attempt, .. } = parameters { *attempt } else { 0 };
        Self {
            format,
            targets,
            reach: (is_small || large_read.is_some()).then_some(i128::from(size) + 1),
            large_read,
            has_free_scales: is_random && draw.random.one_in(2),
            positions: vec![draw.begin_list(1, Part::Whole.key())],
            echo,
            draw,
            tries: vec![rejected; reads],
            tries_at_ending: vec![0; reads],
            planting: None,
            script: script.into_iter(),
            text: Text::default(),
            letters: Vec::new(),
            latest: vec![Drawn::default(); reads],
            solver: Solver::default(),
            tallies: vec![Tally::default(); format.facts.sizes.len()],
            ending: None,
            wasted_steps: 0,
        }
    }
}

/// The greatest value for each size.
fn targets(
    format: &Format,
    parameters: &Parameters,
    size: u64,
    draw: &mut ChoiceSource,
) -> Vec<u64> {
    let within = |room, bytes| format.plan_sizes(Room { size, tests: size, bytes, ..room });
    match (draw.style, parameters) {
        (Style::Replay, _) => Vec::new(),
        (Style::Largest(shape), Parameters::Mixed(mix)) if mix.is_reduced => {
            within(Room::whole(shape.balance), MOST_REDUCED_BYTES)
        }
        (Style::Largest(shape), _) => within(Room::whole(shape.balance), MOST_BYTES),
        (Style::Benchmark, _) => within(Room::whole(Balance::Even), MOST_BYTES),
        (_, Parameters::ManyTests(_)) => {
            format.plan_sizes(Room { size, tests: MANY_TESTS, ..Room::whole(Balance::ManyRounds) })
        }
        (Style::Random, _) => {
            use Balance::*;
            let balance = *draw.random.pick(&[Even, Even, ManyTests, Tall, Wide]);
            within(Room { rounds: MANY_ROUNDS, ..Room::whole(balance) }, MOST_RANDOM_BYTES)
        }
    }
}

/// Some inputs are hard because one number is large while the others are small, as with many days and
/// little money. Chance alone seldom gives that, so every third random input has such a read.
fn large_read(format: &Format, random: &mut Random) -> Option<FieldId> {
    let reads = &format.facts.fields;
    let is_value = |&read: &usize| reads[read].is_read && reads[read].role == Role::Value;
    let values = Vec::from_iter((0..reads.len()).filter(is_value));
    (values.len() > 1 && random.one_in(3)).then(|| FieldId(*random.pick(&values)))
}
