//! One edit that takes items out, and mends the choices that depend on them.

use super::Result;
use super::attempts::Shrinker;
use std::ops::Range;

/// Some items to take out.
pub struct Cut {
    /// Where their choices are, in order of start. One stretch may lie within another.
    pub stretches: Vec<Range<usize>>,
    /// Their numbers in their list, from 0.
    pub items: Range<usize>,
    /// Where the choice that counts them is, if there is one.
    pub count: Option<usize>,
    /// Where the choices of their whole list are.
    pub list: Range<usize>,
}

/// Whether a cut also lowers the choices that may be indices of later items.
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
    /// Whether the cut gave a new best.
    pub fn attempt_cut(&mut self, cut: &Cut, indices: Indices) -> Result<bool> {
        if indices == Indices::Keep {
            return self.attempt_sequence(&cut.applied_to(&self.best.choices));
        }
        // Indices come after the list, as in queries, or within it, as in a tree's parents. There
        // the first item is often the second node, so its index is one higher. A long choice sequence is
        // spared the search within.
        let past = cut.items.end as u64;
        for (from, least) in
            [(cut.list.end, past), (cut.list.start, past), (cut.list.start, past + 1)]
        {
            if self.is_hurried() && from < cut.list.end {
                break;
            }
            let Some(renumbered) = self.renumbered(cut, from, least) else { continue };
            if self.attempt_sequence(&cut.applied_to(&renumbered))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lowers the likely indices of at least `least`, from the choice at `from` on, if there are any.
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
