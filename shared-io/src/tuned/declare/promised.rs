//! Reading a list while its promise is checked, so that an error has the line and column of the
//! item that breaks the promise.

use crate::tuned::integer::{Bounds, Integer};
use crate::tuned::promises::{Checked, Violation, NO_END};
use crate::tuned::{error::Result, io::Io};
use std::ops::{Bound, Range, RangeInclusive};

/// An iterator that reads an item each time that a promise's check asks for one.
///
/// The check sees only an item's *key*: an integer, the two ends of an edge, or the whole item. What
/// follows the key, such as a weight, is read once the check has accepted it and asks for the next.
pub struct Keys<'a, 'io, Key, Item, F, G> {
    io: &'a mut Io<'io>,
    indices: Range<usize>,
    read_key: F,
    read_item: G,
    /// The key that the check is looking at.
    pending: Option<Key>,
    // These two fields are borrowed, so that the others can stay in registers.
    items: &'a mut Vec<Item>,
    failure: &'a mut Result,
}

/// Reads `count` items. `read_item` is given an item's key, and reads the rest.
#[inline]
pub fn read_promised<Key, Item, F, G>(
    io: &mut Io,
    count: usize,
    read_key: F,
    read_item: G,
    check: impl FnOnce(Keys<Key, Item, F, G>) -> Checked,
) -> Result<Vec<Item>>
where
    F: FnMut(&mut Io) -> Result<Key>,
    G: FnMut(&mut Io, Key) -> Result<Item>,
{
    let (mut list, mut read) = (Vec::with_capacity(count.min(1024)), Ok(()));
    let (indices, items, failure) = (0..count, &mut list, &mut read);
    let checked = check(Keys { io, indices, read_key, read_item, pending: None, items, failure });
    // A failed read cuts the list short, which can also make the check fail. The read's error is
    // the real cause, so it is returned first.
    read?;
    match checked {
        Ok(()) => Ok(list),
        // The reader has gone past the item, so the line and column do not show which item it is.
        Err(Violation { index, message }) if index + 1 < list.len() => {
            Err(io.broken_rule(&format!("{message} (item {} of {count})", index + 1)))
        }
        Err(violation) => Err(io.broken_rule(&violation.message)),
    }
}

/// Turns a violation into an error, with the line and column of what was read last.
#[inline(always)]
pub fn report_violation(io: &mut Io, checked: Checked) -> Result {
    checked.map_err(|violation| io.broken_rule(&violation.message))
}

/// Converts any integer to the type that `prime` takes.
pub fn widen<T: Integer>(value: T) -> i128 {
    T::widen(value)
}

impl<Key: Clone, Item, F, G> Keys<'_, '_, Key, Item, F, G>
where
    F: FnMut(&mut Io) -> Result<Key>,
    G: FnMut(&mut Io, Key) -> Result<Item>,
{
    /// Reads the rest of the pending item, and then the next item's key, if there is a next item.
    #[inline(always)]
    fn read_next_key(&mut self) -> Result<Option<Key>> {
        if let Some(key) = self.pending.take() {
            self.items.push((self.read_item)(self.io, key)?);
        }
        if self.indices.next().is_some() {
            self.pending = Some((self.read_key)(self.io)?);
        }
        Ok(self.pending.clone())
    }
}

impl<Key: Clone, Item, F, G> Iterator for Keys<'_, '_, Key, Item, F, G>
where
    F: FnMut(&mut Io) -> Result<Key>,
    G: FnMut(&mut Io, Key) -> Result<Item>,
{
    type Item = Key;

    #[inline(always)]
    fn next(&mut self) -> Option<Key> {
        match self.read_next_key() {
            Ok(key) => key,
            Err(error) => {
                *self.failure = Err(error);
                None
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<Key, Item, F, G> ExactSizeIterator for Keys<'_, '_, Key, Item, F, G> where Self: Iterator {}

/// Returns the least range that holds all the stated bounds. If no start is stated, it starts at 1.
pub fn covering_range<T: Integer>(bounds: &[Bounds<T>]) -> RangeInclusive<i128> {
    let included = |bound, inward| match bound {
        Bound::Included(end) => Some(T::widen(end)),
        Bound::Excluded(end) => Some(T::widen(end).saturating_add(inward)),
        Bound::Unbounded => None,
    };
    let first = bounds.iter().filter_map(|bounds| included(bounds.0, 1)).min();
    let last = bounds.iter().filter_map(|bounds| included(bounds.1, -1)).max();
    first.unwrap_or(1)..=last.unwrap_or(NO_END)
}
