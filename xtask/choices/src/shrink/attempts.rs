//! The best choice sequence so far, and trying edits of it.

use super::{Oracle, Result};
use crate::ChoiceSequence;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// Passes that try many edits for each choice are kept to choice sequences no longer than this.
pub const SHORT: usize = 200;
/// Passes that try every pair or triple of choices are kept to choice sequences no longer than this.
pub const TINY: usize = 32;
/// How many misses in a row end a loop, in a hurry.
const HURRIED_MISSES: usize = 4;
/// How many choices may be replayed in vain before a loop gives up, at leisure.
const WASTED_CHOICES: usize = 400_000;

pub struct Shrinker<'a> {
    /// Its lists and counts are in order of where they start.
    pub best: ChoiceSequence,
    /// Which of its choices say whether a list goes on. Only cutting changes those.
    is_list_flag: Vec<bool>,
    /// The choice that counts each list, by where the list opens, if the choice sequence says.
    pub count_of: HashMap<usize, usize>,
    oracle: &'a mut dyn Oracle,
    /// The length that each replay came to, by the hash of what it was given.
    lengths: HashMap<u64, usize>,
    /// The hashes of the choice sequences that were attempted, as given and as replayed.
    attempted: HashSet<u64>,
    may_hurry: bool,
}

/// Ends a loop after a run of misses.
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

/// Powers of two, from about `len` down to 1.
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
            may_hurry: true,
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

    /// Until a choice sequence is short, passes first look only for the gains that few attempts find.
    pub fn is_hurried(&self) -> bool {
        self.may_hurry && self.len() > SHORT
    }

    pub fn stop_hurrying(&mut self) {
        self.may_hurry = false;
    }

    /// How many edits of one kind are worth trying in vain.
    pub fn affordable(&self) -> usize {
        if self.is_hurried() { HURRIED_MISSES } else { WASTED_CHOICES / self.len().max(1) }
    }

    pub fn patience(&self) -> Patience {
        Patience { allowed: self.affordable(), misses: 0 }
    }

    /// Whether there is a choice at `index`, other than one that keeps a list going.
    pub fn is_value(&self, index: usize) -> bool {
        self.is_list_flag.get(index) == Some(&false)
    }

    /// How far the choice at `index` can be lowered. An edit may have cut it off since.
    pub fn choice(&self, index: usize) -> u64 {
        if self.is_value(index) { self.best.choices[index] } else { 0 }
    }

    /// A stretch with its choices zeroed, except those that keep its lists going.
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

    /// How many choices the generator makes when it is given these. Nothing is judged.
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

    /// Whether the edit gave a new best.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Vec<u64>)) -> Result<bool> {
        self.attempt_sequence(&self.edited(edit))
    }

    pub fn attempt_sequence(&mut self, choices: &[u64]) -> Result<bool> {
        self.attempt_if(choices, |new, best| (new.len(), new) < (best.len(), best))
    }

    /// Keeps the replay of `choices` if it `is_better` than the best, and still fails.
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
