//! The passes that make a choice sequence's choices lower.

use super::Result;
use super::attempts::{SHORT, Shrinker, TINY};

/// Two choices that are further apart than this are not edited together as a pair.
const NEARBY: usize = 8;
/// `try_small_values` tries every value below this. A failure may need a value of some rare form, which a search
/// by halving would skip.
const SMALL: u64 = 40;
/// While the choice sequence is long, only this many of its choices are lowered one at a time.
const LOWERED_IN_BULK: usize = 4;

impl Shrinker<'_> {
    pub fn lower_each(&mut self) -> Result {
        let lowerable = (0..self.len()).filter(|&index| self.choice(index) > 0);
        let most = if self.is_in_coarse_phase() { LOWERED_IN_BULK } else { self.len() };
        lowerable
            .take(most)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|index| self.lower(&[index]))
    }

    /// Tries to lower several choices by the same amount at once: choices that are equal, the same choice in
    /// every item of a list, and choices that are near each other.
    pub fn lower_together(&mut self) -> Result {
        let mut groups = Vec::new();
        if !self.is_in_coarse_phase() {
            let mut nonzero: Vec<_> = (0..self.len()).filter(|&at| self.choice(at) > 0).collect();
            nonzero.sort_by_key(|&index| self.choice(index));
            groups
                .extend(nonzero.chunk_by(|&a, &b| self.choice(a) == self.choice(b)).map(Vec::from));
            groups.sort();
        }
        groups.extend(self.columns()?);
        if self.len() <= SHORT {
            groups.extend(self.neighbours().map(Vec::from));
        }
        if self.len() <= TINY {
            let triples = |[a, b]: [usize; 2]| (b + 1..=a + NEARBY).map(move |c| vec![a, b, c]);
            groups.extend(self.neighbours().flat_map(triples));
        }
        groups.iter().filter(|group| group.len() > 1).try_for_each(|group| self.lower(group))
    }

    /// Tries each small value for each choice.
    pub fn try_small_values(&mut self) -> Result {
        for index in 0..self.len().min(SHORT) {
            let mut value = 0;
            while value < self.choice(index).min(SMALL) {
                self.attempt(|choices| choices[index] = value)?;
                value += 1;
            }
        }
        Ok(())
    }

    /// Tries to lower one choice while raising a nearby later choice, which keeps their sum, or to swap the two.
    pub fn redistribute(&mut self) -> Result {
        if self.len() > SHORT {
            return Ok(());
        }
        for [first, second] in self.neighbours().collect::<Vec<_>>() {
            if !self.is_value(second) {
                continue;
            }
            self.shift(&[first], Some(second))?;
            if second < self.len() && self.choice(first) > self.choice(second) {
                self.attempt(|choices| choices.swap(first, second))?;
            }
            // Lowering a choice by one often keeps the failure only if a neighbour changes too, so try a few
            // small values for the neighbour.
            for value in 0..NEARBY as u64 {
                if second < self.len() && self.choice(first) > 0 && self.len() <= TINY {
                    self.attempt(|choices| {
                        (choices[first], choices[second]) = (choices[first] - 1, value)
                    })?;
                }
            }
        }
        Ok(())
    }

    fn neighbours(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let len = self.len();
        (0..len).flat_map(move |first| {
            (first + 1..len.min(first + 1 + NEARBY)).map(move |second| [first, second])
        })
    }

    pub fn lower(&mut self, indices: &[usize]) -> Result {
        self.shift(indices, None)
    }

    /// Lowers all the choices at `indices` by the same amount, as far as the input still fails. If `raised` is
    /// given, the choice at that index is raised by the same amount. The step doubles after each success, and
    /// halves after each failure.
    fn shift(&mut self, indices: &[usize], raised: Option<usize>) -> Result {
        let room = |shrinker: &Self| {
            indices.iter().map(|&index| shrinker.choice(index)).min().unwrap_or(0)
        };
        let mut step = room(self);
        // In a long choice sequence attempts are expensive. If neither the greatest step nor a step of 1 works,
        // the search would probably find nothing, so skip it.
        if self.is_in_coarse_phase()
            && step > 1
            && !self.shift_by(step, indices, raised)?
            && !self.shift_by(1, indices, raised)?
        {
            return Ok(());
        }
        step = step.min(room(self));
        while step > 0 {
            let is_lower = self.shift_by(step, indices, raised)?;
            // A step of 3 is followed by 2, and not by 1, because the failure may need the number to stay odd or
            // even.
            step = if is_lower { step.saturating_mul(2) } else { step / 2 + u64::from(step == 3) };
            step = step.min(room(self));
        }
        Ok(())
    }

    fn shift_by(&mut self, step: u64, indices: &[usize], raised: Option<usize>) -> Result<bool> {
        self.attempt(|choices| {
            indices.iter().for_each(|&index| choices[index] -= step);
            if let Some(choice) = raised.and_then(|index| choices.get_mut(index)) {
                *choice = choice.saturating_add(step);
            }
        })
    }
}
