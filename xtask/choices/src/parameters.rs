//! The parameters that say which input to make, such as a seed and a size.

use crate::{Random, Shape};

/// The seed and the size of a random input. Together they determine the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// The seed from which all the input's random choices follow.
    pub seed: u64,
    /// By how much a length or a size may exceed its lower bound.
    pub size: u64,
}

/// A large input in which each size, list and tree has a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mix {
    /// The seed from which the shape of each part is chosen.
    pub seed: u64,
    /// If this is set, every part gets this shape, and `seed` chooses no shapes.
    pub plain: Option<&'static Shape>,
    /// A second seed. Unless it is 0, it picks about a third of the parts and gives them new random shapes.
    pub variation: u64,
    /// Whether sizes are limited to [`Mix::REDUCED_SIZE`]. This does not affect which shapes are chosen.
    pub is_reduced: bool,
}

impl Mix {
    /// A sixteenth of the common bound of 200,000. At this size a quadratic solution is already measurably slow,
    /// but takes only a 256th of the time that it would take at full size.
    pub const REDUCED_SIZE: u64 = 12_500;

    /// Returns the random generator that chooses the shape of the part identified by `key`. Also returns
    /// `self.plain`, unless `variation` has picked this part for a new shape.
    pub(crate) fn random_for_part(self, key: u64) -> (Random, Option<&'static Shape>) {
        let mut varied = Random::for_part(self.variation, key);
        if self.variation > 0 && varied.one_in(3) {
            (varied, None)
        } else {
            (Random::for_part(self.seed, key), self.plain)
        }
    }

    /// The shape of the input as a whole. It applies to every part that gets no shape of its own.
    pub(crate) fn shape(self) -> &'static Shape {
        let (mut random, plain) = self.random_for_part(u64::MAX);
        let shapes = if random.one_in(8) { Shape::HOSTILE } else { Shape::ALL };
        plain.unwrap_or(random.pick(shapes))
    }
}

/// Says which input to make. The same parameters always give the same input.
#[derive(Clone, Debug, PartialEq)]
pub enum Parameters {
    /// A random input.
    Random(Round),
    /// Like `Random`, but a format also limits the input's values by `size`, and not only its lengths. Small
    /// values suit a brute force.
    Small(Round),
    /// Like `Small`, but with many tests or queries in the input. Starting a process costs more than solving
    /// hundreds of small tests.
    ManyTests(Round),
    /// Like `Random`, but values and lengths are biased toward the given number, its neighbours and its
    /// multiples.
    Near(Round, u64),
    /// A large input in a mix of shapes.
    Mixed(Mix),
    /// An input of the greatest size.
    Largest {
        /// The pattern of its values, trees and sizes.
        shape: &'static Shape,
        /// How many inputs of this shape have been rejected already. Each further attempt follows the shape less
        /// closely.
        attempt: u64,
    },
    /// A large input that is made to reach declared limits which none of the shapes reaches. Only a format can
    /// make such an input.
    Aimed {
        /// The index of this input among the aimed inputs that the format has planned.
        aim: usize,
        /// How many attempts at this input have been rejected already, as in [`Parameters::Largest`].
        attempt: u64,
    },
    /// The input that these choices make.
    Replay {
        /// The same limit as [`Round::size`]. Unedited choices give the same input under a greater size than they
        /// were recorded with.
        size: u64,
        /// The choices of a [`ChoiceSequence`](crate::ChoiceSequence), which may have been edited.
        choices: Vec<u64>,
    },
    /// The case of this name, among those that a generator defines.
    Named(String),
    /// An input to time solutions on.
    Benchmark,
}

impl Parameters {
    /// The seed and size of a random input.
    pub fn round(&self) -> Option<Round> {
        match self {
            Self::Random(round)
            | Self::Small(round)
            | Self::ManyTests(round)
            | Self::Near(round, _) => Some(*round),
            _ => None,
        }
    }

    /// The shape of a large input, if all its parts have the same.
    pub fn shape(&self) -> Option<&'static Shape> {
        match self {
            Self::Largest { shape, .. }
            | Self::Mixed(Mix { plain: Some(shape), variation: 0, .. }) => Some(shape),
            _ => None,
        }
    }

    /// By how much a length or a size may exceed its lower bound.
    pub fn size(&self) -> u64 {
        match self {
            Self::Replay { size, .. } => *size,
            Self::Mixed(Mix { is_reduced: true, .. }) => Mix::REDUCED_SIZE,
            _ => self.round().map_or(u64::MAX, |round| round.size),
        }
    }

    /// Returns parameters for a smaller random input of the same kind and seed. Returns `None` if this is not a
    /// random input, or if its size is 0 already.
    pub fn smaller(&self) -> Option<Self> {
        let Round { seed, size } = self.round().filter(|round| round.size > 0)?;
        let round = Round { seed, size: if size > 256 { size.isqrt() } else { size * 2 / 3 } };
        Some(match *self {
            Self::Small(_) => Self::Small(round),
            Self::ManyTests(_) => Self::ManyTests(round),
            Self::Near(_, number) => Self::Near(round, number),
            _ => Self::Random(round),
        })
    }

    pub(crate) fn seed(&self) -> u64 {
        match self {
            Self::Mixed(mix) => mix.seed,
            Self::Largest { attempt, .. } | Self::Aimed { attempt, .. } => *attempt,
            Self::Named(name) => {
                name.bytes().fold(0, |seed, byte| Random::for_part(seed, byte.into()).any())
            }
            _ => self.round().map_or(0, |round| round.seed),
        }
    }
}
