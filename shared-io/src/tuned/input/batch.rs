//! A queue of integers parsed ahead, so that reading one is a load and a range check.

use super::window::HISTORY;
use crate::tuned::integer::Integer;
use std::ops::RangeBounds;

pub const SLOTS: usize = 1024;
/// The vector scanner always finishes a block of 64 bytes, so it may parse more integers than it
/// was asked for.
const MOST_WANTED: usize = SLOTS - 64;

#[cfg(test)]
pub type Scanner = fn(&mut Batch, &super::window::Bytes, usize, usize);

pub struct Batch {
    pub values: [i64; SLOTS],
    /// Where each token ends, as an offset into the window's data.
    pub ends: [u16; SLOTS],
    pub len: usize,
    /// The slot of the next integer to be taken.
    pub next: usize,
    /// How many integers were read in a row. The next batch is no longer than that, which bounds
    /// the work that is thrown away when the solution asks for a word instead.
    pub streak: usize,
    #[cfg(test)]
    pub scanner: Option<Scanner>,
}

impl Batch {
    pub fn new() -> Self {
        Self {
            values: [0; SLOTS],
            ends: [0; SLOTS],
            len: 0,
            next: 0,
            streak: 0,
            #[cfg(test)]
            scanner: None,
        }
    }

    /// Returns the integer in a slot, if it fits `T` and lies in `range`.
    #[inline(always)]
    pub fn get<T: TryFrom<i64> + Ord>(
        &self,
        slot: usize,
        range: &impl RangeBounds<T>,
    ) -> Option<T> {
        T::try_from(self.values[slot % SLOTS]).ok().filter(|value| range.contains(value))
    }

    /// Takes up to `most` integers at once. If any of them is not in `range`, it takes none.
    pub fn take_many<T: Integer>(
        &mut self,
        most: usize,
        range: &impl RangeBounds<T>,
        into: &mut Vec<T>,
    ) {
        let ready = &self.values[self.next..self.len];
        let ready = &ready[..most.min(ready.len())];
        let fits = |&value: &i64| T::try_from(value).map_or(false, |value| range.contains(&value));
        if ready.iter().all(fits) {
            into.extend(ready.iter().map(|&value| T::try_from(value).unwrap_or(T::ENDS[0])));
            self.next += ready.len();
        }
    }

    /// Empties the queue, and returns the window index just past the last integer taken.
    #[inline]
    pub fn clear(&mut self) -> Option<usize> {
        self.len = 0;
        let used = std::mem::take(&mut self.next);
        let end = self.ends[used.checked_sub(1)? % SLOTS];
        self.streak = MOST_WANTED.min(self.streak + used);
        Some(HISTORY + usize::from(end))
    }

    /// Returns how many integers the next batch should hold, which is as many as the last run of
    /// integers had. Unless the last token was an integer, a new run starts here.
    #[inline]
    pub fn wanted(&mut self, follows_integer: bool) -> usize {
        let wanted = self.streak.max(1);
        if !follows_integer {
            self.streak = 0;
        }
        wanted
    }

    /// Makes every batch use `scanner`, even the first, which would otherwise be too short for it.
    #[cfg(test)]
    pub fn prefer(&mut self, scanner: Scanner) {
        self.scanner = Some(scanner);
        self.streak = MOST_WANTED;
    }
}
