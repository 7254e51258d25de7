//! Making choices, from a seed or from a choice sequence.

use crate::numbers::Leaning;
use crate::{ChoiceSequence, Mix, Parameters, Random, Shape, TreeShape};

/// How many zeros follow a replayed choice sequence, besides one for each of its choices.
const SPARE_ZEROS: u64 = 4096;
/// For how many choices a choice sequence also holds the upper bound. Mutation needs those, and takes only inputs
/// of a few kilobytes.
const MOST_BOUNDS: usize = 1 << 16;

/// The kind of input that is being drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Sizes and values are left to chance, which leans to the edges and to ordered lists.
    Random,
    /// Every choice comes from a choice sequence.
    Replay,
    /// Sizes at their greatest, and values in a shape.
    Largest(&'static Shape),
    /// Sizes at their greatest, and values uniform.
    Benchmark,
}

/// The making of one input.
///
/// A caller *plans* a value, by chance or by a shape, and then makes the choice. In a replay the
/// choice sequence takes the plan's place.
pub struct ChoiceSource {
    /// The kind of input.
    pub style: Style,
    /// How far above its least a length or a size may be.
    pub size: u64,
    /// For planning. Nothing that is taken from it is recorded.
    pub random: Random,
    mix: Option<Mix>,
    pub(crate) has_many_tests: bool,
    pub(crate) leaning: Leaning,
    /// Absent when nothing will shrink, which spares a large input the memory.
    pub(crate) sequence: Option<ChoiceSequence>,
    /// The choice sequence that is replayed, and how many of its choices have been used.
    replay: Option<Vec<u64>>,
    replayed: usize,
    made: u64,
    /// The number of choices at which a replay has plainly lost its way.
    overrun_at: u64,
}

/// A point to which a [`ChoiceSource`] can go back.
pub struct Checkpoint {
    choices: usize,
    lists: usize,
    counts: usize,
}

impl ChoiceSource {
    /// A replay is always recorded.
    pub fn new(parameters: &Parameters, is_recorded: bool) -> Self {
        let (mut mix, mut replay) = (None, None);
        let style = match parameters {
            Parameters::Largest { shape, .. } => Style::Largest(shape),
            Parameters::Aimed { .. } => Style::Largest(Shape::RANDOM),
            Parameters::Mixed(mixed) => Style::Largest(mix.insert(*mixed).shape()),
            Parameters::Benchmark => Style::Benchmark,
            Parameters::Replay { choices, .. } => {
                replay = Some(choices.clone());
                Style::Replay
            }
            _ => Style::Random,
        };
        let number =
            if let Parameters::Near(_, number) = parameters { Some(*number) } else { None };
        let mut random = Random::new(parameters.seed());
        Self {
            style,
            size: parameters.size(),
            mix,
            has_many_tests: matches!(parameters, Parameters::ManyTests(_)),
            leaning: if style == Style::Random {
                Leaning::new(&mut random, number)
            } else {
                Leaning::NONE
            },
            random,
            sequence: (is_recorded || replay.is_some()).then(ChoiceSequence::default),
            overrun_at: replay.as_ref().map_or(u64::MAX, |all| 2 * all.len() as u64 + SPARE_ZEROS),
            replay,
            replayed: 0,
            made: 0,
        }
    }

    /// In a mixed input, the chances that decide the shape of the part that `key` stands for.
    pub fn mixed(&self, key: u64) -> Option<Random> {
        let (random, plain) = self.mix?.chances(key);
        plain.is_none().then_some(random)
    }

    /// The shape of a tree, in a large input.
    pub fn tree(&self, key: u64) -> Option<TreeShape> {
        let Style::Largest(shape) = self.style else { return None };
        Some(self.mixed(!key).map_or(shape.tree, |mut random| *random.pick(&TreeShape::ALL)))
    }

    /// Makes a choice from `least` to `most`: the `planned` one, or else the replay's next.
    #[inline]
    pub fn choose(&mut self, least: u64, most: u64, planned: u64) -> u64 {
        let choice = self.propose(planned).clamp(least, most);
        self.keep(choice, most);
        choice
    }

    #[inline]
    pub(crate) fn propose(&mut self, planned: u64) -> u64 {
        match &self.replay {
            // Past an overrun the plan takes over. A generator that draws again until a value is
            // valid would wait on zeros for ever.
            Some(choices) if !self.has_overrun() => {
                self.replayed += 1;
                choices.get(self.replayed - 1).copied().unwrap_or(0)
            }
            _ => planned,
        }
    }

    #[inline]
    pub(crate) fn keep(&mut self, choice: u64, most: u64) {
        self.made += 1;
        if let Some(sequence) = &mut self.sequence {
            sequence.choices.push(choice);
            if sequence.choices.len() <= MOST_BOUNDS {
                sequence.greatest.push(most);
            }
        }
    }

    /// How many choices have been made, including any that were taken back.
    pub fn made(&self) -> u64 {
        self.made
    }

    /// Whether the choices are kept.
    pub fn is_recorded(&self) -> bool {
        self.sequence.is_some()
    }

    /// Where in the choice sequence the next choice will be.
    pub fn position(&self) -> usize {
        self.sequence.as_ref().map_or(0, |sequence| sequence.choices.len())
    }

    /// Whether a replay has gone far past the end of its choice sequence.
    pub fn has_overrun(&self) -> bool {
        self.replayed as u64 >= self.overrun_at
    }

    /// The present point, to come back to.
    pub fn checkpoint(&self) -> Checkpoint {
        let sequence = self.sequence.as_ref();
        Checkpoint {
            choices: self.position(),
            lists: sequence.map_or(0, |sequence| sequence.lists.len()),
            counts: sequence.and_then(|sequence| sequence.counts.as_ref()).map_or(0, Vec::len),
        }
    }

    /// Forgets the choices that were made since the checkpoint. Chance goes on, and so gives other ones.
    pub fn go_back(&mut self, to: &Checkpoint) {
        if let Some(sequence) = &mut self.sequence {
            sequence.choices.truncate(to.choices);
            sequence.greatest.truncate(to.choices);
            sequence.lists.truncate(to.lists);
            sequence.counts.iter_mut().for_each(|counts| counts.truncate(to.counts));
        }
    }

    /// The choice sequence, which is empty unless one was asked for.
    pub fn finish(self) -> ChoiceSequence {
        self.sequence.unwrap_or_default()
    }
}
