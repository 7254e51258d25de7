//! The numbers that a permutation or a graph is made of.

use super::violation::{violation, Checked};
use crate::tuned::integer::Integer;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The end of a range of values or vertices, if their bounds state no end.
pub const NO_END: i128 = i128::MAX;

/// The most values in a permutation, or vertices in a tree or a connected graph.
const MOST_NUMBERED: i128 = 200_000_000;

/// Consecutive integers that name the vertices of a graph, or the values of a permutation.
pub struct Numbering {
    pub first: i128,
    pub count: usize,
}

impl Numbering {
    /// Makes a numbering of `count` numbers from the range's start. If the range has an end, it
    /// must hold exactly that many.
    pub fn exactly(range: RangeInclusive<i128>, count: i128, what: &str) -> Checked<Self> {
        match size(&range) {
            Some(stated) if stated != count => {
                violation(0, format!("the bounds hold {stated} {what}, but there must be {count}"))
            }
            _ => Self::new(*range.start(), count),
        }
    }

    /// Makes a numbering of all the numbers in the range, which must have an end.
    pub fn stated(range: RangeInclusive<i128>) -> Checked<Self> {
        match size(&range) {
            Some(count) => Self::new(*range.start(), count),
            None => violation(0, "declare the vertices' bounds, as in `Usize1 in 1..=n`".into()),
        }
    }

    fn new(first: i128, count: i128) -> Checked<Self> {
        if count > MOST_NUMBERED {
            return violation(0, format!("a size of {count} is over the most, {MOST_NUMBERED}"));
        }
        Ok(Self { first, count: count as usize })
    }

    /// Returns the index of `value` among the numbers, counting from 0.
    #[inline(always)]
    pub fn offset<T: Integer>(&self, value: T) -> Option<usize> {
        let offset = usize::try_from(T::widen(value).saturating_sub(self.first));
        offset.ok().filter(|&offset| offset < self.count)
    }

    pub fn out_of_range_message(&self, expected: &str, found: &dyn Display) -> String {
        let last = self.first.saturating_add(self.count as i128 - 1);
        format!("expected {expected} from {} to {last}, found {found}", self.first)
    }
}

fn size(range: &RangeInclusive<i128>) -> Option<i128> {
    let (first, last) = (*range.start(), *range.end());
    (last != NO_END).then(|| (last + 1).saturating_sub(first).max(0))
}
