//! Distinct numbers, orders and strings, built from lists and numbers so that they shrink as those do.

use crate::draw::{narrow, span};
use crate::{Gen, Int};
use gridwalk_choices::{ranks, Pattern, Span, Taken};
use std::ops::RangeInclusive;

impl Gen<'_> {
    /// A list of different numbers from `values`. Its length is capped by how many such numbers
    /// there are.
    #[track_caller]
    pub fn distinct<T: Int>(
        &mut self,
        lengths: RangeInclusive<usize>,
        values: RangeInclusive<T>,
    ) -> Vec<T> {
        let values @ Span { low, high } = span(values);
        let available = usize::try_from(high - low + 1).unwrap_or(usize::MAX);
        let (least, most) = lengths.into_inner();
        assert!(least <= available, "{low}..={high} lacks {least} values");
        let mut taken = Taken::none_of(values);
        self.list(least..=most.min(available), |g| {
            let planned = g.plan_number(values);
            narrow(g.source.mended([values], [planned], |[value]| [taken.take_from(value)])[0])
        })
    }

    /// Puts `items` in a random order. It shrinks toward the order given.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let pattern = self.begin_position(items.len() as u64).pattern;
        for index in 1..items.len() {
            self.give_up_if_too_long();
            let mirror = items.len() - 1 - index;
            let planned = match pattern {
                Pattern::Rising => 0,
                Pattern::Falling => index.saturating_sub(mirror) as u64,
                _ => self.source.random.up_to(index as u64),
            };
            items.swap(index, index - self.source.choose(0, index as u64, planned) as usize);
        }
    }

    /// The numbers from 1 to n in a random order, for an n in `lengths`.
    #[track_caller]
    pub fn permutation(&mut self, lengths: RangeInclusive<usize>) -> Vec<usize> {
        // Ranking random keys lets an item be cut out while the others keep their order.
        let keys = self.list(lengths, |g| {
            let keys = span(0..=u32::MAX);
            let planned = g.patterned_number(keys).unwrap_or_else(|| g.source.uniform(keys));
            g.source.int(keys, planned)
        });
        ranks(&keys).into_iter().map(|rank| rank + 1).collect()
    }

    /// A string of characters from `alphabet`. Each shrinks toward the alphabet's first character.
    #[track_caller]
    pub fn string(&mut self, lengths: RangeInclusive<usize>, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        assert!(!alphabet.is_empty(), "the alphabet is empty");
        let letters = self.list(lengths, |g| alphabet[g.int(0..=alphabet.len() - 1)]);
        letters.into_iter().collect()
    }
}
