//! The shrinking pass that deletes an item and adds its value to another item, for a failure that depends on a
//! sum.
//!
//! It would not be enough to move the item's choice to another item, and then delete the item in a separate edit.
//! Where values start at 1, an item whose choice is 0 still adds 1 to the sum, so this pass moves that 1 too.

use super::Result;
use super::attempts::{SHORT, Shrinker};
use std::ops::Range;

/// How many other values are tried as the one that receives the deleted item's value.
const RECEIVERS: usize = 4;

impl Shrinker<'_> {
    pub fn merge_items(&mut self) -> Result {
        if self.len() > SHORT {
            return Ok(());
        }
        if self.best.counts.is_none() {
            self.for_each_count(|shrinker, count| {
                while shrinker.merge(count + 1..count + 2, Some(count))? {}
                Ok(())
            })?;
        }
        let mut list = 0;
        while let Some(starts) = self.best.lists.get(list) {
            // An item with one value takes two choices: its "one more" choice, and the value.
            let is_merged = match starts[..] {
                [first, second, ..] if second == first + 2 => {
                    self.merge(first..second, self.count_of.get(&first).copied())?
                }
                _ => false,
            };
            list += usize::from(!is_merged);
        }
        Ok(())
    }

    /// Tries to delete the choices in `item`, the last of which is the item's value, and to add that value to a
    /// later one. If there is a `count`, the choice at that index is lowered by one.
    fn merge(&mut self, item: Range<usize>, count: Option<usize>) -> Result<bool> {
        if count.is_some_and(|count| self.choice(count) == 0) {
            return Ok(false);
        }
        let later = (item.end..self.len()).filter(|&index| self.is_value(index));
        let (raised, others): (Vec<_>, Vec<_>) = later.partition(|&index| self.choice(index) > 0);
        for receiver in raised.into_iter().chain(others).take(RECEIVERS) {
            let is_merged = self.attempt(|choices| {
                choices[receiver] =
                    choices[receiver].saturating_add(choices[item.end - 1]).saturating_add(1);
                choices.drain(item.clone());
                count.into_iter().for_each(|count| choices[count] -= 1);
            })?;
            if is_merged {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
