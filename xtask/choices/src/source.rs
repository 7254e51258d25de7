//! Making choices, from a seed or from a choice sequence.

use crate::numbers::Bias;
use crate::{ChoiceSequence, Mix, Parameters, Random, Shape, TreeShape};

/// After a replay has used up its choices, further choices are zero. It gets as many zeros as it had choices,
/// plus this many. After that it has *overrun*, and random choices take over.
const SPARE_ZEROS: u64 = 4096;
/// Upper bounds are recorded only for this many choices at the start of a choice sequence. Only mutation needs
/// the bounds, and it takes only inputs of a few kilobytes.
const MOST_BOUNDS: usize = 1 << 16;

/// The kind of input that is being drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Sizes and values are random, with a bias toward their bounds and toward sorted lists.
    Random,
    /// Every choice comes from a choice sequence.
    Replay,
    /// Sizes are at their greatest, and values follow this shape.
    Largest(&'static Shape),
    /// Sizes are at their greatest, and values are uniformly random.
    Benchmark,
}

/// Makes, and may record, all the choices for one input.
///
/// A caller first *plans* a value, at random or from a shape, and then passes it to a method such as `choose`,
/// which makes the choice. In a replay, that method ignores the planned value and takes the next recorded choice.
pub struct ChoiceSource {
    /// The kind of input.
    pub style: Style,
    /// By how much a length or a size may exceed its lower bound.
    pub size: u64,
    /// The random generator for planning values. Numbers that are taken from it are not recorded as choices.
    pub random: Random,
    mix: Option<Mix>,
    pub(crate) has_many_tests: bool,
    pub(crate) bias: Bias,
    /// The choices so far. `None` if they are not being recorded, which saves memory for a large input that will
    /// not be shrunk.
    pub(crate) sequence: Option<ChoiceSequence>,
    /// The choice sequence that is replayed, and how many of its choices have been used.
    replay: Option<Vec<u64>>,
    replayed: usize,
    made: u64,
    /// Once `replayed` reaches this number, the replay has run so far past the end of its choices that it is no
    /// longer followed.
    overrun_at: u64,
}

/// A point to which a [`ChoiceSource`] can go back.
pub struct Checkpoint {
    choices: usize,
    lists: usize,
    counts: usize,
}

impl ChoiceSource {
    /// Starts an input. Its choices are recorded if `is_recorded` is set, and always in a replay.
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
            bias: if style == Style::Random { Bias::new(&mut random, number) } else { Bias::NONE },
            random,
            sequence: (is_recorded || replay.is_some()).then(ChoiceSequence::default),
            overrun_at: replay.as_ref().map_or(u64::MAX, |all| 2 * all.len() as u64 + SPARE_ZEROS),
            replay,
            replayed: 0,
            made: 0,
        }
    }

    /// In a mixed input, returns the random generator that chooses the shape of the part identified by `key`.
    /// Returns `None` if the part just follows the shape of the whole input.
    pub fn mixed(&self, key: u64) -> Option<Random> {
        let (random, plain) = self.mix?.random_for_part(key);
        plain.is_none().then_some(random)
    }

    /// Returns the shape for the tree identified by `key`. Returns `None` unless this is a large input with a
    /// shape.
    pub fn tree(&self, key: u64) -> Option<TreeShape> {
        let Style::Largest(shape) = self.style else { return None };
        Some(self.mixed(!key).map_or(shape.tree, |mut random| *random.pick(&TreeShape::ALL)))
    }

    /// Makes and records a choice from `least` to `most`. It is `planned`, or in a replay the next of the
    /// replayed choices.
    #[inline]
    pub fn choose(&mut self, least: u64, most: u64, planned: u64) -> u64 {
        let choice = self.propose(planned).clamp(least, most);
        self.keep(choice, most);
        choice
    }

    #[inline]
    pub(crate) fn propose(&mut self, planned: u64) -> u64 {
        match &self.replay {
            // Once the replay has overrun, planned values are used in place of zeros. Otherwise a generator that
            // draws again until it gets a valid value could get zeros for ever.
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

    /// Whether the choices are being recorded.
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

    /// Marks the present point, so that `go_back` can undo the choices that are made after it.
    pub fn checkpoint(&self) -> Checkpoint {
        let sequence = self.sequence.as_ref();
        Checkpoint {
            choices: self.position(),
            lists: sequence.map_or(0, |sequence| sequence.lists.len()),
            counts: sequence.and_then(|sequence| sequence.counts.as_ref()).map_or(0, Vec::len),
        }
    }

    /// Forgets the choices that were made since the checkpoint. The random generator is not rewound, so drawing
    /// again gives different choices.
    pub fn go_back(&mut self, to: &Checkpoint) {
        if let Some(sequence) = &mut self.sequence {
            sequence.choices.truncate(to.choices);
            sequence.greatest.truncate(to.choices);
            sequence.lists.truncate(to.lists);
            sequence.counts.iter_mut().for_each(|counts| counts.truncate(to.counts));
        }
    }

    /// Returns the recorded choice sequence, which is empty if the choices were not being recorded.
    pub fn finish(self) -> ChoiceSequence {
        self.sequence.unwrap_or_default()
    }
}
