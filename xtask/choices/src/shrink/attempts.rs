//! The shrinker's state, which is the simplest failing choice sequence so far, and the methods that try an edit
//! of it.

use super::{Oracle, Result};
use crate::ChoiceSequence;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// Passes that try many edits for each choice run only on choice sequences of at most this length.
pub const SHORT: usize = 200;
/// Passes that try every pair or triple of choices run only on choice sequences of at most this length.
pub const TINY: usize = 32;
/// In the coarse phase (see `is_in_coarse_phase`), a loop gives up after this many failed edits in a row.
const MISSES_IN_COARSE_PHASE: usize = 4;
/// After the coarse phase, a loop gives up once its failed edits in a row have replayed this many
/// choices in all.
const WASTED_CHOICES: usize = 400_000;

pub struct Shrinker<'a> {
    /// The simplest failing choice sequence so far. Its `lists` and `counts` are sorted by where they start.
    pub best: ChoiceSequence,
    /// For each choice of `best`, whether it is a list's "one more" choice. Those are changed only by deleting
    /// items.
    is_list_flag: Vec<bool>,
    /// A list's length may be chosen ahead of its items, as n is before n numbers. For each such list in `best`,
    /// this maps the index of its first choice to the index of the choice that gave its length.
    pub count_of: HashMap<usize, usize>,
    oracle: &'a mut dyn Oracle,
    /// A cache for `replayed_len`. It maps the hash of the choices given to a replay to the number of choices
    /// that the replay made.
    lengths: HashMap<u64, usize>,
    /// The hashes of the choice sequences that have been attempted, both as they were edited and as the replay
    /// recorded them.
    attempted: HashSet<u64>,
    allows_coarse_phase: bool,
}

/// Counts the edits that have failed in a row, so that a loop can give up after too many.
pub struct Patience {
    allowed: usize,
    misses: usize,
}

impl Patience {
    pub fn note(&mut self, is_hit: bool) -> bool {
        self.misses = if is_hit { 0 } else { self.misses + 1 };
        is_hit
    }

    pub fn is_left(&self) -> bool {
        self.misses < self.allowed
    }
}

/// Returns the powers of two in falling order, from the first that is at least `len` down to 1.
pub fn halvings(len: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(len.next_power_of_two()), |&run| (run > 1).then_some(run / 2))
}

fn hash(choices: &[u64]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(choices)
}

impl<'a> Shrinker<'a> {
    pub fn new(failing: ChoiceSequence, oracle: &'a mut dyn Oracle) -> Self {
        let mut shrinker = Self {
            best: ChoiceSequence::default(),
            is_list_flag: Vec::new(),
            count_of: HashMap::new(),
            oracle,
            lengths: HashMap::new(),
            attempted: HashSet::new(),
            allows_coarse_phase: true,
        };
        shrinker.adopt(failing);
        shrinker
    }

    fn adopt(&mut self, mut sequence: ChoiceSequence) {
        sequence.lists.sort();
        sequence.counts.iter_mut().for_each(|counts| counts.sort());
        self.count_of = sequence.counts.iter().flatten().map(|c| (c.list, c.choice)).collect();
        self.is_list_flag = vec![false; sequence.choices.len()];
        sequence.lists.iter().flatten().for_each(|&at| self.is_list_flag[at] = true);
        self.best = sequence;
    }

    pub fn len(&self) -> usize {
        self.best.choices.len()
    }

    /// Whether the shrinker is in its first, *coarse* phase, which it is only while the choice sequence is long.
    /// Each attempt is expensive then, so the passes try only the edits that are most likely to help, and give up
    /// early.
    pub fn is_in_coarse_phase(&self) -> bool {
        self.allows_coarse_phase && self.len() > SHORT
    }

    pub fn end_coarse_phase(&mut self) {
        self.allows_coarse_phase = false;
    }

    /// How many edits of one kind may fail in a row before a pass gives up on that kind.
    pub fn allowed_misses(&self) -> usize {
        if self.is_in_coarse_phase() {
            MISSES_IN_COARSE_PHASE
        } else {
            WASTED_CHOICES / self.len().max(1)
        }
    }

    pub fn patience(&self) -> Patience {
        Patience { allowed: self.allowed_misses(), misses: 0 }
    }

    /// Whether there is a choice at `index`, and it is not a list's "one more" choice.
    pub fn is_value(&self, index: usize) -> bool {
        self.is_list_flag.get(index) == Some(&false)
    }

    /// Returns the choice at `index`, which is also how far that choice can be lowered. Returns 0 for a list's
    /// "one more" choice, and for an index that an earlier edit has left out of range.
    pub fn choice(&self, index: usize) -> u64 {
        if self.is_value(index) { self.best.choices[index] } else { 0 }
    }

    /// Returns the choices in `stretch` with every value set to zero. The lists' "one more" choices are kept.
    pub fn cleared(&self, stretch: Range<usize>) -> Vec<u64> {
        if self.best.lists.is_empty() {
            return vec![0; stretch.len()];
        }
        let flagged = self.best.choices[stretch.clone()].iter().zip(&self.is_list_flag[stretch]);
        flagged.map(|(&choice, &is_flag)| if is_flag { choice } else { 0 }).collect()
    }

    pub fn edited(&self, edit: impl FnOnce(&mut Vec<u64>)) -> Vec<u64> {
        let mut choices = self.best.choices.clone();
        edit(&mut choices);
        choices
    }

    /// Replays these choices, and returns how many choices the generator made. The solution is not run.
    pub fn replayed_len(&mut self, choices: &[u64]) -> Result<usize> {
        if choices == self.best.choices {
            return Ok(self.len());
        }
        let key = hash(choices);
        if let Some(&len) = self.lengths.get(&key) {
            return Ok(len);
        }
        let len = self.oracle.replay(choices)?.choices.len();
        self.lengths.insert(key, len);
        Ok(len)
    }

    /// Tries an edit of the best choice sequence. Returns whether the result is simpler and still fails, and so
    /// is the new best.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Vec<u64>)) -> Result<bool> {
        self.attempt_sequence(&self.edited(edit))
    }

    pub fn attempt_sequence(&mut self, choices: &[u64]) -> Result<bool> {
        self.attempt_if(choices, |new, best| (new.len(), new) < (best.len(), best))
    }

    /// Replays `choices`. The result becomes the new best if `is_better` prefers it to the old best and it still
    /// fails. Returns whether that happened.
    pub fn attempt_if(
        &mut self,
        choices: &[u64],
        is_better: fn(&[u64], &[u64]) -> bool,
    ) -> Result<bool> {
        let key = hash(choices);
        if choices == self.best.choices || !self.attempted.insert(key) {
            return Ok(false);
        }
        let sequence = self.oracle.replay(choices)?;
        self.lengths.insert(key, sequence.choices.len());
        let is_kept = is_better(&sequence.choices, &self.best.choices)
            && (sequence.choices == choices || self.attempted.insert(hash(&sequence.choices)))
            && self.oracle.still_fails()?;
        if is_kept {
            self.adopt(sequence);
        }
        Ok(is_kept)
    }
}
