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

    /// The first character of `word` that is not in the alphabet, and its index. Inlining lets the
    /// compiler work the table out in advance.
    #[inline(always)]
    pub fn first_outside(self, word: &[u8]) -> Option<(usize, char)> {
        let mut is_inside = [false; 256];
        for range in self.ranges().filter(|range| range.end().is_ascii()) {
            is_inside[*range.start() as usize..=*range.end() as usize].fill(true);
        }
        if word.iter().all(|&byte| is_inside[usize::from(byte)]) {
            return None;
        }
        String::from_utf8_lossy(word).chars().enumerate().find(|&(_, c)| !self.contains(c))
    }
}

fn is_range(first: char, last: char) -> bool {
    let kinds = ['0'..='9', 'a'..='z', 'A'..='Z'];
    first < last && kinds.iter().any(|kind| kind.contains(&first) && kind.contains(&last))
}
