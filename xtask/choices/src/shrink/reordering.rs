//! The shrinking passes that reorder choices so that the lower ones come first, which counts as simpler.

use super::Result;
use super::attempts::{SHORT, Shrinker, TINY};

impl Shrinker<'_> {
    /// Swaps neighbouring items of a list.
    pub fn swap_items(&mut self) -> Result {
        if self.len() > SHORT {
            return Ok(());
        }
        let items = self.best.lists.iter().flat_map(|list| list.windows(3));
        for [start, middle, end] in items.map(|at| [at[0], at[1], at[2]]).collect::<Vec<_>>() {
            self.swap_stretches(start, middle, end)?;
        }
        Ok(())
    }

    /// Tries to swap any two adjacent runs of choices. Such runs may be subtrees, lists or tests.
    pub fn move_stretches(&mut self) -> Result {
        if self.len() > TINY * 3 / 4 {
            return Ok(());
        }
        let len = self.len();
        for (start, middle) in
            (0..len).flat_map(|start| (start + 1..len).map(move |at| (start, at)))
        {
            (middle + 1..=len).try_for_each(|end| self.swap_stretches(start, middle, end))?;
        }
        Ok(())
    }

    fn swap_stretches(&mut self, start: usize, middle: usize, end: usize) -> Result {
        if end <= self.len() {
            let swapped = self.edited(|choices| choices[start..end].rotate_left(middle - start));
            if swapped < self.best.choices {
                self.attempt_sequence(&swapped)?;
            }
        }
        Ok(())
    }
}
