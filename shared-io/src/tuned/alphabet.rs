//! The characters that a word may hold.

use std::ops::RangeInclusive;

/// Characters written out, as in `".#"` or `"a-z0-9"`. A hyphen stands for a range only between
/// two digits, or two letters of one case, in rising order. So `"+-*/"` is four characters.
#[derive(Clone, Copy, Debug)]
pub struct Alphabet<'a>(pub &'a str);

impl<'a> Alphabet<'a> {
    /// Returns the characters as ranges. `.flatten()` gives them one by one.
    pub fn ranges(self) -> impl Iterator<Item = RangeInclusive<char>> + 'a {
        let mut rest = self.0.chars();
        std::iter::from_fn(move || {
            let first = rest.next()?;
            match *rest.as_str().as_bytes() {
                [b'-', last, ..] if is_range(first, last.into()) => Some(first..=rest.nth(1)?),
                _ => Some(first..=first),
            }
        })
    }

    /// Whether `c` is one of the characters.
    pub fn contains(self, c: char) -> bool {
        self.ranges().any(|range| range.contains(&c))
    }

    /// The first character of `word` that is not in the alphabet, and its index.
    #[inline(always)]
    pub fn first_outside(self, word: &[u8]) -> Option<(usize, char)> {
        let bits = self.ascii_bits();
        let is_inside = |byte: u8| bits[usize::from(byte / 64)] >> (byte % 64) & 1 == 1;
        if word.iter().all(|&byte| is_inside(byte)) {
            return None;
        }
        String::from_utf8_lossy(word).chars().enumerate().find(|&(_, c)| !self.contains(c))
    }

    /// A set of 256 bits, with a bit for each ASCII character of the alphabet.
    #[inline(always)]
    fn ascii_bits(self) -> [u64; 4] {
        let (mut bits, mut rest) = ([0; 4], self.0.as_bytes());
        while let [first, after @ ..] = rest {
            let mut last = *first;
            rest = after;
            if let [b'-', end, after @ ..] = rest {
                if is_range((*first).into(), (*end).into()) {
                    (last, rest) = (*end, after);
                }
            }
            // Digits, capitals and small letters each lie within one group of 64.
            if first.is_ascii() {
                let (from_first, to_last) =
                    (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
                bits[usize::from(first / 64)] |= from_first & to_last;
            }
        }
        bits
    }
}

fn is_range(first: char, last: char) -> bool {
    let kinds = ['0'..='9', 'a'..='z', 'A'..='Z'];
    first < last && kinds.iter().any(|kind| kind.contains(&first) && kind.contains(&last))
}
