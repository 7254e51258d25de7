//! What an input is made from.

use crate::{Random, Shape};

/// All that a random input depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// Decides every choice.
    pub seed: u64,
    /// How far lengths and sizes may rise above their least.
    pub size: u64,
}

/// A large input in which each size, list and tree has a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mix {
    /// Decides the shapes.
    pub seed: u64,
    /// If there is one, it is every part's shape, and the seed decides none.
    pub plain: Option<&'static Shape>,
    /// Unless it is 0, about a third of the parts get another shape, which this decides.
    pub variation: u64,
    /// Whether sizes are held to [`Mix::REDUCED_SIZE`]. The shapes are the same either way.
    pub is_reduced: bool,
}

impl Mix {
    /// A sixteenth of the usual bound. A quadratic solution shows here, for a 256th of its time.
    pub const REDUCED_SIZE: u64 = 12_500;

    /// The chances of one part of the input, and the plain shape if that part has it.
    pub(crate) fn chances(self, key: u64) -> (Random, Option<&'static Shape>) {
        let mut varied = Random::for_part(self.variation, key);
        if self.variation > 0 && varied.one_in(3) {
            (varied, None)
        } else {
            (Random::for_part(self.seed, key), self.plain)
        }
    }

    /// For all that has no shape of its own.
    pub(crate) fn shape(self) -> &'static Shape {
        let (mut random, plain) = self.chances(u64::MAX);
        let shapes = if random.one_in(8) { Shape::HOSTILE } else { Shape::ALL };
        plain.unwrap_or(random.pick(shapes))
    }
}

/// Says which input to make. The same parameters always give the same input.
#[derive(Clone, Debug, PartialEq)]
pub enum Parameters {
    /// A random input.
    Random(Round),
    /// As `Random`, but a format holds its other numbers to the size too, which suits a brute force.
    Small(Round),
    /// As `Small`, but with many tests or queries, since a process costs more than hundreds of those.
    ManyTests(Round),
    /// As `Random`, but numbers and lengths lean to this number, its neighbours and its multiples.
    Near(Round, u64),
    /// A large input in a mix of shapes.
    Mixed(Mix),
    /// An input of the greatest size.
    Largest {
        /// How its values lie.
        shape: &'static Shape,
        /// How many inputs of this shape were rejected. Each later one strays further from the shape.
        attempt: u64,
    },
    /// A large input that is aimed at limits which no shape reaches. Only a format has those.
    Aimed {
        /// Which of the format's aims it is.
        aim: usize,
        /// As for [`Parameters::Largest`].
        attempt: u64,
    },
    /// The input that these choices make.
    Replay {
        /// As [`Round::size`]. A greater one leaves an unedited choice sequence's input as it was.
        size: u64,
        /// Those of a [`ChoiceSequence`](crate::ChoiceSequence), perhaps edited.
        choices: Vec<u64>,
    },
    /// A case that a generator has named.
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

    /// How far lengths and sizes may rise above their least.
    pub fn size(&self) -> u64 {
        match self {
            Self::Replay { size, .. } => *size,
            Self::Mixed(Mix { is_reduced: true, .. }) => Mix::REDUCED_SIZE,
            _ => self.round().map_or(u64::MAX, |round| round.size),
        }
    }

    /// The same kind of random input, but smaller. `None` if there is none.
    pub fn smaller(&self) -> Option<Self> {
        let Round { seed, size } = self.round().filter(|round| round.size > 0)?;
        let round = Round { seed, size: if size > 256 { size.isqrt() } else { size * 2 / 3 } };
        Some(if let Self::Small(_) = self { Self::Small(round) } else { Self::Random(round) })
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
