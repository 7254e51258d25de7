//! A *cut*: an edit that deletes some items of a list, and adjusts the choices that depend on them, such as their
//! count.

use super::Result;
use super::attempts::Shrinker;
use std::ops::Range;

/// Describes some items to delete from a list.
pub struct Cut {
    /// The ranges of choices to delete, sorted by their starts. One range may lie within another.
    pub stretches: Vec<Range<usize>>,
    /// The items' positions in their list, counted from 0.
    pub items: Range<usize>,
    /// The index of the choice that decides the list's length, if there is one.
    pub count: Option<usize>,
    /// The range of choices that the whole list takes.
    pub list: Range<usize>,
}

/// Whether a cut also lowers the values that may refer to later items by position. For example, after item 2 is
/// deleted, a query about item 5 should ask about item 4.
#[derive(Clone, Copy, PartialEq)]
pub enum Indices {
    Keep,
    Renumber,
}

impl Cut {
    fn applied_to(&self, choices: &[u64]) -> Vec<u64> {
        let (mut kept, mut from) = (Vec::with_capacity(choices.len()), 0);
        for stretch in &self.stretches {
            kept.extend_from_slice(&choices[from..stretch.start.max(from)]);
            from = from.max(stretch.end);
        }
        kept.extend_from_slice(&choices[from..]);
        if let Some(count) = self.count {
            kept[count] = choices[count].saturating_sub(self.items.len() as u64);
        }
        kept
    }
}

impl Shrinker<'_> {
    /// Tries the cut. Returns whether the result is simpler and still fails, and so is the new best.
    pub fn attempt_cut(&mut self, cut: &Cut, indices: Indices) -> Result<bool> {
        if indices == Indices::Keep {
            return self.attempt_sequence(&cut.applied_to(&self.best.choices));
        }
        // References to items come either after the list, as in queries, or within it, as in a list of a tree's
        // parents. In a list of parents the first item is often the second node, so references that are one
        // higher are tried too. In a long choice sequence, only references after the list are tried.
        let past = cut.items.end as u64;
        for (from, least) in
            [(cut.list.end, past), (cut.list.start, past), (cut.list.start, past + 1)]
        {
            if self.is_in_coarse_phase() && from < cut.list.end {
                break;
            }
            let Some(renumbered) = self.renumbered(cut, from, least) else { continue };
            if self.attempt_sequence(&cut.applied_to(&renumbered))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the choices with every likely reference to a later item lowered by the number of items that are
    /// cut. A likely reference is a value at or after the index `from` that is at least `least`, and small enough
    /// to be a position in the list. Returns `None` if there is no such value.
    fn renumbered(&self, cut: &Cut, from: usize, least: u64) -> Option<Vec<u64>> {
        let likely_indices = least..=cut.list.len() as u64;
        let mut choices = None;
        for index in from..self.len() {
            if likely_indices.contains(&self.best.choices[index]) && self.is_value(index) {
                choices.get_or_insert_with(|| self.best.choices.clone())[index] -=
                    cut.items.len() as u64;
            }
        }
        choices
    }
}
