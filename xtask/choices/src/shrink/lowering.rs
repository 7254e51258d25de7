//! The passes that make a choice sequence's choices lower.

use super::Result;
use super::attempts::{SHORT, Shrinker, TINY};

/// Choices further apart than this are not tried as a linked pair.
const NEARBY: usize = 8;
/// A failure may need a value of some rare form, which halving steps over. These are all tried.
const SMALL: u64 = 40;
/// How many of a long choice sequence's choices are lowered one by one.
const LOWERED_IN_BULK: usize = 4;

impl Shrinker<'_> {
    pub fn lower_each(&mut self) -> Result {
        let lowerable = (0..self.len()).filter(|&index| self.choice(index) > 0);
        let most = if self.is_hurried() { LOWERED_IN_BULK } else { self.len() };
        lowerable
            .take(most)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|index| self.lower(&[index]))
    }

    /// Lowers equal choices, columns, and near neighbours, together.
    pub fn lower_together(&mut self) -> Result {
        let mut groups = Vec::new();
        if !self.is_hurried() {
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
    pub fn lower_by_search(&mut self) -> Result {
        for index in 0..self.len().min(SHORT) {
            let mut value = 0;
            while value < self.choice(index).min(SMALL) {
                self.attempt(|choices| choices[index] = value)?;
                value += 1;
            }
        }
        Ok(())
    }

    /// Lowers a choice at a later one's expense.
    pub fn trade(&mut self) -> Result {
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
            // One step down often needs a neighbour to move to any of a few small values.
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

    /// Takes as much as it can off all of these choices at once, and adds as much to `raised`.
    /// The step doubles while that works, and halves while it does not.
    fn shift(&mut self, indices: &[usize], raised: Option<usize>) -> Result {
        let room = |shrinker: &Self| {
            indices.iter().map(|&index| shrinker.choice(index)).min().unwrap_or(0)
        };
        let mut step = room(self);
        // In a long choice sequence, a search that is likely to find nothing is too dear.
        if self.is_hurried()
            && step > 1
            && !self.shift_by(step, indices, raised)?
            && !self.shift_by(1, indices, raised)?
        {
            return Ok(());
        }
        step = step.min(room(self));
        while step > 0 {
            let is_lower = self.shift_by(step, indices, raised)?;
            // From 3 it goes to 2, for a failure that needs an odd or an even number.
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
