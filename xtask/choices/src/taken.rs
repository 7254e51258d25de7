//! Keeping values distinct, by moving a repeated value on to the next free one.

use crate::{QuickHashing, Span};
use std::collections::HashMap;

/// How many consecutive numbers share one entry, which has a bit for each.
const BLOCK: u128 = 64;

/// The numbers of a span that are in use.
///
/// Blocks are numbered from the start of the span, and only the low 64 bits of a block's number are kept. In a
/// span that is wider than 2⁷⁰, a free number may therefore be passed over, but none is ever taken twice.
pub struct Taken {
    span: Span,
    count: u64,
    /// For each block, a bit for each of its numbers that is taken.
    blocks: HashMap<u64, u64, QuickHashing>,
    /// For a full block, how many blocks in a row are known to be full, starting with that one.
    full_runs: HashMap<u64, u64, QuickHashing>,
}

impl Taken {
    /// Every number of the span starts out free.
    pub fn none_of(span: Span) -> Self {
        Self { span, count: 0, blocks: HashMap::default(), full_runs: HashMap::default() }
    }

    /// As [`Taken::take_from`], but returns `None` if every number is taken.
    pub fn try_take_from(&mut self, value: i128) -> Option<i128> {
        (self.count <= self.span.width()).then(|| self.take_from(value))
    }

    /// Takes the first free number from `value` on, going round at the end of the span. There must be a free one.
    pub fn take_from(&mut self, value: i128) -> i128 {
        let last = self.span.high.abs_diff(self.span.low);
        let mut offset = self.span.nearest(value).abs_diff(self.span.low);
        loop {
            let block = offset / BLOCK;
            let taken = self.blocks.entry(block as u64).or_default();
            let free = !*taken & u64::MAX << (offset % BLOCK);
            let bit = free.trailing_zeros();
            if free != 0 && block * BLOCK + u128::from(bit) <= last {
                *taken |= 1 << bit;
                self.count += 1;
                return self.span.low.wrapping_add_unsigned(block * BLOCK + u128::from(bit));
            }
            let next = self.skip_full_blocks(block + 1);
            offset = if next > last / BLOCK { 0 } else { next * BLOCK };
        }
    }

    /// Returns the first block from `start` on that is not full, and remembers the way there for the next search.
    fn skip_full_blocks(&mut self, start: u128) -> u128 {
        let mut end = start;
        while self.blocks.get(&(end as u64)) == Some(&u64::MAX) {
            end += u128::from(*self.full_runs.get(&(end as u64)).unwrap_or(&1));
        }
        let mut block = start;
        while block < end {
            let known = self.full_runs.insert(block as u64, (end - block) as u64);
            block += u128::from(known.unwrap_or(1));
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn each_number_taken_is_the_first_free_one() {
        let random = &mut Random::new(1);
        for (low, width) in [(0, 0), (-70, 63), (5, 64), (-9, 700), (i128::MAX - 255, 255)] {
            let span = Span { low, high: low + width };
            let mut taken = Taken::none_of(span);
            let mut free = Vec::from_iter(span.low..=span.high);
            while !free.is_empty() {
                let wanted = span.at(span.width() - random.mostly_small(span.width()));
                let index = free.partition_point(|&number| number < wanted) % free.len();
                assert_eq!(taken.try_take_from(wanted), Some(free.remove(index)));
            }
            assert_eq!(taken.try_take_from(low), None);
        }
    }
}
