//! The stages of a search, and the inputs of each.
//!
//! A stage's inputs are numbered, and each input's spec depends only on the seed and that number. The exception
//! is the stage `screening`, which also tries variations of the input that has taken longest so far.

use super::plan::Sources;
use super::spec::{InputSpec, Source};
use crate::testing::helpers::Generator;
use gridwalk_choices::{Mix, Parameters, Random, Round, Shape};

/// Most rounds use a size of at most this. A round's size is how far lengths may exceed their lower bounds.
pub const SMALL: u64 = 20;
/// When every possible input is to be tried, this many of the shortest go first. The rest are shuffled, so that
/// they are sampled evenly if time runs out.
const SHORTEST_FIRST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Stage {
    /// The stored cases
    Stored,
    /// The stored cases, each changed a little
    Mutated,
    /// Short inputs of small values, or every input if there are few
    Small,
    /// Mostly short inputs, of any values
    Random,
    /// Hundreds of small tests in one input
    ManyTests,
    /// Values and lengths near the numbers in the solution's source
    Constants,
    /// The largest inputs, as in `check`
    Largest,
    /// Large inputs that people hack solutions with
    Hostile,
    /// Many mixes of shapes at a reduced size, and the slowest at full size
    Screening,
}

impl Stage {
    pub fn name(self) -> String {
        let value = clap::ValueEnum::to_possible_value(&self);
        value.map(|value| value.get_name().into()).unwrap_or_default()
    }

    pub fn is_large(self) -> bool {
        matches!(self, Self::Largest | Self::Hostile | Self::Screening)
    }
}

/// The specs of every stage, for one seed.
pub struct Stages<'a> {
    sources: &'a Sources,
    seed: u64,
    largest: Vec<InputSpec>,
    hostile: Vec<InputSpec>,
    /// The shapes that the stage `screening` tries one at a time, before it starts to mix shapes.
    plain_shapes: Vec<&'static Shape>,
    /// If every possible input is to be tried, the indices into `Sources::all_inputs` in the order of trying.
    enumeration: Vec<usize>,
}

impl<'a> Stages<'a> {
    /// Prepares the stages for a seed. Without a seed, as in `check`, only the stage `largest` is prepared.
    pub fn new(sources: &'a Sources, seed: Option<u64>) -> Self {
        let mut stages = Self {
            sources,
            seed: seed.unwrap_or(0),
            largest: Vec::new(),
            hostile: Vec::new(),
            plain_shapes: Vec::new(),
            enumeration: Vec::new(),
        };
        if seed.is_none() || sources.allows_large {
            stages.largest = sources.large_specs(Stage::Largest);
        }
        let Some(seed) = seed else { return stages };
        if sources.allows_large {
            stages.hostile = sources.large_specs(Stage::Hostile);
            stages.plain_shapes =
                [sources.shapes(Shape::ALL), sources.shapes(Shape::REPETITIVE)].concat();
        }
        stages.enumeration.extend(0..sources.all_inputs.as_ref().map_or(0, Vec::len));
        if let Some(rest) = stages.enumeration.get_mut(SHORTEST_FIRST..) {
            rest.sort_by_cached_key(|&index| Random::for_part(seed, index as u64).any());
        }
        stages
    }

    pub fn count_largest(&self) -> u64 {
        self.largest.len() as u64
    }

    /// Returns the spec of the stage's input with this number. Returns `None` once the stage has run out of
    /// inputs, or if it does not apply to this problem. `slowest` is the mix of shapes that `screening` has found
    /// slowest so far.
    pub fn spec(&self, stage: Stage, number: u64, slowest: Option<Mix>) -> Option<InputSpec> {
        let (sources, index) = (self.sources, number as usize);
        let (corpus, max_size) = (&sources.corpus, sources.max_size);
        let mut random = Random::for_part(Random::for_part(self.seed, stage as u64).any(), number);
        let seed = random.any();
        let small_size = 1 + random.up_to((number / 4).min(SMALL - 1));
        let small = Round { seed, size: small_size.min(max_size) };
        // A generator's author knows best which inputs are valid. So if there is a generator, the format makes no
        // short inputs.
        let format = sources.format().filter(|_| sources.generator.is_none());
        let source = match stage {
            Stage::Largest => return self.largest.get(index).cloned(),
            Stage::Hostile => return self.hostile.get(index).cloned(),
            Stage::Stored if index < corpus.inputs.len() => Source::Corpus(index),
            Stage::Small if sources.all_inputs.is_some() => {
                Source::Enumeration(*self.enumeration.get(index)?)
            }
            Stage::Small if format.is_some() => Source::Format(Parameters::Small(small)),
            Stage::Random => {
                // With a format, the stage `small` already covers small inputs, so every fourth input here is of
                // medium size.
                let is_middling = format.is_some() && number % 4 == 3;
                let usual = if is_middling { middling(max_size, &mut random) } else { small.size };
                let size = grown(usual, number, max_size, &mut random);
                sources.of_random(Parameters::Random(Round { size, seed }))?
            }
            Stage::Mutated if format.is_some() => {
                Source::Mutation { of: index.checked_rem(corpus.choices.len())?, seed }
            }
            Stage::ManyTests if sources.allows_large && format.is_none_or(|f| f.has_tests()) => {
                sources.of_format_or_kit(Parameters::ManyTests(small))?
            }
            Stage::Constants => {
                let constant = corpus.constants[index.checked_rem(corpus.constants.len())?];
                // In every other pass over the constants, the size is raised so that a list can be as long as the
                // constant.
                let is_for_lengths = index / corpus.constants.len() % 2 == 0 && constant < max_size;
                let size = if is_for_lengths { constant + 1 } else { small.size };
                sources.of_format_or_kit(Parameters::Near(Round { seed, size }, constant))?
            }
            Stage::Screening if sources.allows_large => {
                let plain = self.plain_shapes.get(index).copied();
                let mix = match slowest {
                    Some(mix) if plain.is_none() && number % 3 == 2 => {
                        Mix { variation: seed, ..mix }
                    }
                    _ => Mix { seed, plain, variation: 0, is_reduced: true },
                };
                sources.of_format_or_kit(Parameters::Mixed(mix))?
            }
            _ => return None,
        };
        Some(InputSpec { stage, source })
    }
}

impl Sources {
    /// Random inputs come from the generator, if there is one.
    fn of_random(&self, parameters: Parameters) -> Option<Source> {
        match (&self.generator, &self.format) {
            (Some(_), _) => Some(Source::Generator(parameters)),
            (None, Some(_)) => Some(Source::Format(parameters)),
            (None, None) => None,
        }
    }

    /// Like `of_random`, but returns `None` if the generator does not use the kit. Such a generator takes only a
    /// seed, so it cannot be asked for a shape or a constant.
    fn of_format_or_kit(&self, parameters: Parameters) -> Option<Source> {
        if let Some(Generator::Plain) = self.generator { None } else { self.of_random(parameters) }
    }

    /// Returns the shapes in `among` in which this problem's format or kit generator can make a large input.
    fn shapes(&self, among: &'static [Shape]) -> Vec<&'static Shape> {
        match self.format_of_largest() {
            Some(format) => format.shapes(among),
            None if self.has_kit_generator() => {
                among.iter().filter(|shape| shape.suits_the_kit()).collect()
            }
            None => Vec::new(),
        }
    }

    /// Returns the specs of all the inputs of `stage`, which is `Stage::Largest` or `Stage::Hostile`.
    pub fn large_specs(&self, stage: Stage) -> Vec<InputSpec> {
        let shapes = self.shapes(if stage == Stage::Hostile { Shape::HOSTILE } else { Shape::ALL });
        let source = if self.has_kit_generator() { Source::Generator } else { Source::Format };
        let aims = match self.format_of_largest() {
            Some(format) if stage == Stage::Largest => format.count_aims(),
            _ => 0,
        };
        let shaped = shapes.into_iter().map(|shape| Parameters::Largest { shape, attempt: 0 });
        let aimed = (0..aims).map(|aim| Parameters::Aimed { aim, attempt: 0 });
        shaped
            .chain(aimed)
            .map(|parameters| InputSpec { stage, source: source(parameters) })
            .collect()
    }

    pub fn named_specs(&self) -> Vec<InputSpec> {
        let names = self.generator.iter().flat_map(Generator::named_cases);
        let source = |name: &String| Source::Generator(Parameters::Named(name.clone()));
        names.map(|name| InputSpec { stage: Stage::Random, source: source(name) }).collect()
    }

    /// Returns the spec of a random input for each seed. The sizes go 1, 4, 9 and so on up to 400, and then start
    /// again.
    pub fn random_specs(&self, seeds: std::ops::Range<u64>) -> Vec<InputSpec> {
        let spec = |(seed, index): (u64, u64)| {
            let round = Round { seed, size: self.max_size.min((1 + index % SMALL).pow(2)) };
            let has_small_values = self.generator.is_none() && index % 2 == 0;
            let parameters =
                if has_small_values { Parameters::Small(round) } else { Parameters::Random(round) };
            Some(InputSpec { stage: Stage::Random, source: self.of_random(parameters)? })
        };
        seeds.zip(0..).filter_map(spec).collect()
    }
}

/// Returns a medium size, from 16 to 512. Processing a list of that length still takes less time than starting
/// the programs that read it.
fn middling(max_size: u64, random: &mut Random) -> u64 {
    let power = 16 << random.up_to(4);
    max_size.min(power + random.up_to(power))
}

/// Returns the size for round `number`. Usually that is `small`, because small rounds are quick and already show
/// most bugs. One round in eight gets a size near a random power of two, up to a maximum that doubles every 20
/// rounds.
fn grown(small: u64, number: u64, max_size: u64, random: &mut Random) -> u64 {
    if !random.one_in(8) {
        return small;
    }
    let power = 1 << random.up_to((1 + number / 20).min(max_size.ilog2().into()));
    // Half the time the size is `power + 1`, which allows lengths just below, at and above that power of two.
    max_size.min(power + 1 + random.up_to(power - 1) * random.up_to(1))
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
