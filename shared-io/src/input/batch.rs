//! A queue of integers parsed ahead, so that reading one is a load and a range check.

use super::portable;
use super::window::{Bytes, HISTORY};
use std::ops::RangeBounds;

pub const SLOTS: usize = 1024;
/// A vector scanner finishes its block, and so may pass the count that it was asked for.
const MOST_WANTED: usize = SLOTS - 64;

/// Adds about `wanted` integers to an empty batch, from the separator at an index of the window.
/// It may stop early, and must at any token other than a plain `i64` with a separator after it.
pub type Scanner = fn(&mut Batch, &Bytes, usize, usize);

pub struct Batch {
    pub values: [i64; SLOTS],
    /// Where each token ends, as an offset into the window's data.
    pub ends: [u16; SLOTS],
    pub len: usize,
    next: usize,
    /// Twice what was used of the last batch, so that work thrown away never outgrows work used.
    wanted: usize,
    /// Serves long batches. Short ones, between words, would not repay its start.
    pub long_scanner: Scanner,
}

impl Batch {
    pub fn new() -> Self {
        Self {
            values: [0; SLOTS],
            ends: [0; SLOTS],
            len: 0,
            next: 0,
            wanted: 2,
            #[cfg(target_arch = "x86_64")]
            long_scanner: super::vector::scan,
            #[cfg(not(target_arch = "x86_64"))]
            long_scanner: portable::scan,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.next >= self.len
    }

    /// Takes the next integer if there is one and it lies in `range`.
    #[inline(always)]
    pub fn take<T: TryFrom<i64> + Ord>(&mut self, range: &impl RangeBounds<T>) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let value = T::try_from(self.values[self.next % SLOTS]).ok()?;
        range.contains(&value).then(|| {
            self.next += 1;
            value
        })
    }

    /// Takes up to `most` integers at once, unless one of them is not a `T`.
    pub fn take_many<T: TryFrom<i64> + Default>(&mut self, most: usize, into: &mut Vec<T>) {
        let ready = &self.values[self.next..self.len];
        let ready = &ready[..most.min(ready.len())];
        if ready.iter().all(|&value| T::try_from(value).is_ok()) {
            into.extend(ready.iter().map(|&v| T::try_from(v).unwrap_or_default()));
            self.next += ready.len();
        }
    }

    /// Empties the queue, and returns the window index just past the last integer taken.
    #[inline]
    pub fn clear(&mut self) -> Option<usize> {
        self.len = 0;
        let used = std::mem::take(&mut self.next);
        let end = self.ends[used.checked_sub(1)? % SLOTS];
        self.wanted = MOST_WANTED.min(2 * used);
        Some(HISTORY + usize::from(end))
    }

    #[inline]
    pub fn fill(&mut self, bytes: &Bytes, at: usize) {
        match self.wanted {
            _ if !portable::is_separator(bytes[at]) => {}
            wanted @ 0..=31 => portable::scan(self, bytes, at, wanted),
            wanted => (self.long_scanner)(self, bytes, at, wanted),
        }
    }
}

#[cfg(test)]
impl Batch {
    pub fn scanners() -> Vec<(&'static str, Scanner)> {
        vec![
            ("none", |_, _, _, _| {}),
            ("portable", portable::scan),
            #[cfg(target_arch = "x86_64")]
            ("sse2", super::vector::scan_sse2),
            ("best", Self::new().long_scanner),
        ]
    }

    /// Sends even the first batch to `scanner`.
    pub fn prefer(&mut self, scanner: Scanner) {
        self.long_scanner = scanner;
        self.wanted = MOST_WANTED;
    }
}
