//! Making choices, from a seed or from a record.

use crate::numbers::Leaning;
use crate::{Mix, Random, Recipe, Record, Shape, TreeShape};

/// How many zeros follow a replayed record, besides one for each of its choices.
const SPARE_ZEROS: u64 = 4096;
/// For how many choices a record also holds the upper bound. Mutation needs those, and takes only inputs
/// of a few kilobytes.
const MOST_BOUNDS: usize = 1 << 16;

/// The kind of input that is being drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Sizes and values are left to chance, which leans to the edges and to ordered lists.
    Random,
    /// Every choice comes from a record.
    Replay,
    /// Sizes at their greatest, and values in a shape.
    Largest(&'static Shape),
    /// Sizes at their greatest, and values uniform.
    Benchmark,
}

/// The making of one input.
///
/// A caller *plans* a value, by chance or by a shape, and then makes the choice. In a replay the
/// record takes the plan's place.
pub struct Draw {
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
    pub(crate) record: Option<Record>,
    /// The record that is replayed, and how many of its choices have been used.
    replay: Option<Vec<u64>>,
    replayed: usize,
    made: u64,
    /// The number of choices at which a replay has plainly lost its way.
    overrun_at: u64,
}

/// A point to which a [`Draw`] can go back.
pub struct Checkpoint {
    random: Random,
    leaning: Leaning,
    replayed: usize,
    choices: usize,
    lists: usize,
    counts: usize,
}

impl Draw {
    /// A replay is always recorded.
    pub fn new(recipe: &Recipe, is_recorded: bool) -> Self {
        let (mut mix, mut replay) = (None, None);
        let style = match recipe {
            Recipe::Largest { shape, .. } => Style::Largest(shape),
            Recipe::Mixed(mixed) => Style::Largest(mix.insert(*mixed).shape()),
            Recipe::Benchmark => Style::Benchmark,
            Recipe::Replay { choices, .. } => (replay = Some(choices.clone()), Style::Replay).1,
            _ => Style::Random,
        };
        let number = if let Recipe::Near(_, number) = recipe { Some(*number) } else { None };
        let mut random = Random::new(recipe.seed());
        Self {
            style,
            size: recipe.size(),
            mix,
            has_many_tests: matches!(recipe, Recipe::ManyTests(_)),
            leaning: if style == Style::Random {
                Leaning::new(&mut random, number)
            } else {
                Leaning::NONE
            },
            random,
            record: (is_recorded || replay.is_some()).then(Record::default),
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
        if let Some(record) = &mut self.record {
            record.choices.push(choice);
            if record.choices.len() <= MOST_BOUNDS {
                record.greatest.push(most);
            }
        }
    }

    /// How many choices have been made, including any that were taken back.
    pub fn made(&self) -> u64 {
        self.made
    }

    /// Where in the record the next choice will be.
    pub fn position(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.choices.len())
    }

    /// Whether a replay has gone far past the end of its record.
    pub fn has_overrun(&self) -> bool {
        self.replayed as u64 >= self.overrun_at
    }

    /// The present point, to come back to.
    pub fn checkpoint(&self) -> Checkpoint {
        let record = self.record.as_ref();
        Checkpoint {
            random: self.random.clone(),
            leaning: self.leaning.clone(),
            replayed: self.replayed,
            choices: self.position(),
            lists: record.map_or(0, |record| record.lists.len()),
            counts: record.and_then(|record| record.counts.as_ref()).map_or(0, Vec::len),
        }
    }

    /// Lets chance, or the replay, go again as it did after the checkpoint.
    pub fn repeat_chances(&mut self, from: &Checkpoint) {
        (self.random, self.leaning) = (from.random.clone(), from.leaning.clone());
        self.replayed = from.replayed;
    }

    /// Forgets the choices that were made since the checkpoint, which then stands for this new start.
    pub fn go_back(&mut self, to: &mut Checkpoint) {
        if let Some(record) = &mut self.record {
            record.choices.truncate(to.choices);
            record.greatest.truncate(to.choices);
            record.lists.truncate(to.lists);
            record.counts.iter_mut().for_each(|counts| counts.truncate(to.counts));
        }
        *to = self.checkpoint();
    }

    /// The record, which is empty unless one was asked for.
    pub fn finish(self) -> Record {
        self.record.unwrap_or_default()
    }
}
