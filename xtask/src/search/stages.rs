//! The inputs of each stage. A new stage is a variant of [`Stage`], its arm in [`Plan::trial`], and its
//! row in the lists in `mod.rs`.
//!
//! A stage's trials are numbered, and each depends only on the seed and its number. The exception is
//! screening, which also varies the input that has taken longest.

use super::supply::{Brute, Supply};
use crate::inputs::{FileInput, Inputs};
use crate::report::Stage;
use crate::settings::Settings;
use gridwalk_engine::{Mix, Random, Recipe, Record, Round, Shape, mutate};

/// Most rounds have a size of at most this.
const SMALL: u64 = 20;
/// Of the inputs that a solution passes, a validator is asked about one in this many. That shows how
/// many are valid, and costs little.
const VALIDATED_ONE_IN: u64 = 64;

/// One input to try.
#[derive(Clone)]
pub struct Trial<'a> {
    pub stage: Stage,
    pub inputs: &'a dyn Inputs,
    pub recipe: Recipe,
    pub brute: Brute,
    /// Whether the validator is asked first, if the input is short. Otherwise it is asked only after a failure.
    pub is_validated: bool,
}

impl<'a> Trial<'a> {
    fn new(stage: Stage, inputs: &'a dyn Inputs, recipe: Recipe, brute: Brute) -> Self {
        Self { stage, inputs, recipe, brute, is_validated: false }
    }

    /// What reports and files call it.
    pub fn name(&self) -> String {
        match &self.recipe {
            Recipe::Largest { shape, .. } => format!("largest/{}", shape.name),
            // The slash keeps these apart from the names of stored cases.
            Recipe::Named(name) => format!("generated/{name}"),
            recipe => format!("generated/random-{}", recipe.round().map_or(0, |round| round.seed)),
        }
    }

    /// What to try in its place, if the brute force has declined its input.
    pub fn smaller(&self) -> Option<Self> {
        let recipe = self.recipe.smaller().filter(|_| self.inputs.has_records())?;
        Some(Self { recipe, ..self.clone() })
    }

    /// What to try in its place, if its input was rejected.
    pub fn replacement(&self) -> Option<Self> {
        let other = |Round { seed, size }| Round { seed: Random::new(seed).any(), size };
        let recipe = match self.recipe {
            Recipe::Largest { shape, attempt } => Recipe::Largest { shape, attempt: attempt + 1 },
            Recipe::Random(round) => Recipe::Random(other(round)),
            Recipe::Small(round) => Recipe::Small(other(round)),
            _ => return None,
        };
        Some(Self { recipe, is_validated: true, ..self.clone() })
    }
}

/// What some stages start from.
#[derive(Default)]
pub struct Material {
    /// The stored cases, or else the one file that is to be judged.
    pub files: Vec<FileInput>,
    /// The format's records of those.
    pub records: Vec<Record>,
    /// The numbers in the solution's source.
    pub constants: Vec<u64>,
}

/// The trials of every stage, for one seed.
pub struct Plan<'a> {
    supply: &'a Supply<'a>,
    material: &'a Material,
    largest: Vec<Trial<'a>>,
    hostile: Vec<Trial<'a>>,
    /// The shapes that screening tries before it mixes any.
    plain: Vec<&'static Shape>,
    /// False where rounds are held to a size, or a generator is not meant for large ones.
    allows_large: bool,
    seed: u64,
}

impl<'a> Plan<'a> {
    /// Nobody waits for a brute force here, and an input that the validator rejects is replaced.
    pub fn of_check(supply: &'a Supply, material: &'a Material) -> Self {
        let largest = large_inputs(supply, Stage::Largest, Brute::Unasked).into_iter();
        let largest = largest.map(|trial| Trial { is_validated: true, ..trial }).collect();
        let (hostile, plain) = Default::default();
        Self { supply, material, largest, hostile, plain, allows_large: true, seed: 0 }
    }

    pub fn of_stress(supply: &'a Supply, material: &'a Material, seed: u64) -> Self {
        let problem = supply.problem();
        let allows_large = problem.settings.max_size >= Settings::default().max_size
            && (supply.generator.is_none() || problem.tries_limits());
        let [largest, hostile] = [Stage::Largest, Stage::Hostile]
            .map(|stage| large_inputs(supply, stage, Brute::MayFail));
        let shapes =
            |among| supply.random_inputs().map_or(Vec::new(), |inputs| inputs.shapes(among));
        let plain = [shapes(Shape::ALL), shapes(Shape::REPETITIVE)].concat();
        Self { supply, material, largest, hostile, plain, allows_large, seed }
    }

    /// `None` once the stage has come to an end, or if it does not apply. `slowest` is the mix that
    /// screening has found slowest so far.
    pub fn trial(&self, stage: Stage, number: u64, slowest: Option<Mix>) -> Option<Trial<'a>> {
        let (supply, Material { files, records, constants }) = (self.supply, self.material);
        let mut random = Random::for_part(Random::for_part(self.seed, stage as u64).any(), number);
        let (seed, max_size) = (random.any(), supply.problem().settings.max_size);
        let small =
            Round { seed, size: (1 + random.up_to((number / 4).min(SMALL - 1))).min(max_size) };
        let engine = supply.random_inputs().filter(|inputs| inputs.has_records());
        let format = supply.format.as_ref().filter(|_| supply.generator.is_none());
        let made = |inputs, recipe| Trial::new(stage, inputs, recipe, Brute::MayFail);
        let trial = match stage {
            _ if stage.is_large() && !self.allows_large => return None,
            Stage::Largest => return self.largest.get(number as usize).cloned(),
            Stage::Hostile => return self.hostile.get(number as usize).cloned(),
            // A file gives its one input, whatever the recipe.
            Stage::Stored => return Some(made(files.get(number as usize)?, Recipe::Benchmark)),
            Stage::Small => random_trial(supply, small, true).filter(|_| format.is_some())?,
            Stage::Random => {
                // A format's small inputs have a stage of their own.
                let is_middling = format.is_some() && number % 4 == 3;
                let usual = if is_middling { middling(max_size, &mut random) } else { small.size };
                let size = grown(usual, number, max_size, &mut random);
                random_trial(supply, Round { size, seed }, false)?
            }
            Stage::Mutated => {
                let record = records.get(number as usize % records.len().max(1))?;
                made(
                    format?,
                    Recipe::Replay { size: u64::MAX, choices: mutate(record, &mut random) },
                )
            }
            Stage::ManyTests if format.is_some_and(|inputs| !inputs.format.has_tests()) => {
                return None;
            }
            Stage::ManyTests => {
                let trial = made(engine.filter(|_| self.allows_large)?, Recipe::ManyTests(small));
                // A format keeps these values small, so a time-out on large ones must not keep the brute force from them.
                Trial {
                    brute: if format.is_some() { Brute::MayFailOnMany } else { trial.brute },
                    ..trial
                }
            }
            Stage::Constants => {
                let (turn, count) = (number as usize, constants.len().max(1));
                let constant = *constants.get(turn % count)?;
                // Every other time round, a length may reach it.
                let size = if turn / count % 2 == 0 && constant < max_size {
                    constant + 1
                } else {
                    small.size
                };
                made(engine?, Recipe::Near(Round { seed, size }, constant))
            }
            Stage::Screening => {
                let plain = self.plain.get(number as usize).copied();
                let fresh = Mix { seed, plain, variation: 0, is_reduced: true };
                let varied = slowest
                    .filter(|_| plain.is_none() && number % 3 == 2)
                    .map(|mix| Mix { variation: seed, ..mix });
                return Some(made(engine?, Recipe::Mixed(varied.unwrap_or(fresh))));
            }
        };
        Some(Trial { is_validated: number.is_multiple_of(VALIDATED_ONE_IN), ..trial })
    }
}

fn random_trial<'a>(supply: &'a Supply, round: Round, has_small_values: bool) -> Option<Trial<'a>> {
    let (stage, recipe, brute) = match (&supply.generator, has_small_values) {
        (Some(_), _) => (Stage::Random, Recipe::Random(round), Brute::Trusted),
        (None, true) if round.size <= SMALL => {
            (Stage::Small, Recipe::Small(round), Brute::MayBeSlow)
        }
        (None, true) => (Stage::Small, Recipe::Small(round), Brute::MayFail),
        (None, false) => (Stage::Random, Recipe::Random(round), Brute::MayFail),
    };
    Some(Trial::new(stage, supply.random_inputs()?, recipe, brute))
}

/// From 16 to 512. A list of that length still costs less than starting the programs that read it.
fn middling(max_size: u64, random: &mut Random) -> u64 {
    let power = 16 << random.up_to(4);
    max_size.min(power + random.up_to(power))
}

/// Sizes mostly stay small, where rounds are quick and most bugs already show. One in eight is drawn
/// evenly by its length in bits, up to a peak that doubles every 20 rounds.
fn grown(small: u64, number: u64, max_size: u64, random: &mut Random) -> u64 {
    if !random.one_in(8) {
        return small;
    }
    let power = 1 << random.up_to((1 + number / 20).min(max_size.ilog2().into()));
    // Just past a power of two, a length can be at it or on either side of it.
    max_size.min(power + 1 + random.up_to(power - 1) * random.up_to(1))
}

/// The largest inputs, or the hostile ones.
pub fn large_inputs<'a>(supply: &'a Supply, stage: Stage, brute: Brute) -> Vec<Trial<'a>> {
    let Some(inputs) = supply.largest_inputs() else { return Vec::new() };
    let shapes = inputs.shapes(if stage == Stage::Hostile { Shape::HOSTILE } else { Shape::ALL });
    shapes
        .into_iter()
        .map(|shape| Trial::new(stage, inputs, Recipe::Largest { shape, attempt: 0 }, brute))
        .collect()
}

pub fn named_cases<'a>(supply: &'a Supply) -> Vec<Trial<'a>> {
    let Some(inputs) = &supply.generator else { return Vec::new() };
    let trial = |name: &String| {
        Trial::new(Stage::Random, inputs, Recipe::Named(name.clone()), Brute::Trusted)
    };
    inputs.named_cases().iter().map(trial).collect()
}

/// One for each seed. Their sizes are the squares, over and over.
pub fn random_cases<'a>(supply: &'a Supply, seeds: std::ops::Range<u64>) -> Vec<Trial<'a>> {
    let size = |index: u64| supply.problem().settings.max_size.min((1 + index % SMALL).pow(2));
    let trial =
        |(seed, index)| random_trial(supply, Round { seed, size: size(index) }, index % 2 == 0);
    seeds.zip(0..).filter_map(trial).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_start_small_and_reach_the_greatest() {
        let size = |round| grown(1, round, 50_000, &mut Random::for_part(9, round));
        assert!((0..10).map(size).max() <= Some(4));
        assert_eq!((0..5000).map(size).max(), Some(50_000));
        assert!((0..5000).filter(|&round| size(round) <= SMALL).count() > 4300);
    }
}
