//! Reading a list while its promise is checked, so that an error stands at the item that breaks it.

use crate::tuned::integer::{Bounds, Integer};
use crate::tuned::promises::{Checked, Violation, NO_END};
use crate::tuned::{error::Result, io::Io};
use std::ops::{Bound, Range, RangeInclusive};

/// Reads an item each time that a promise's check asks for one.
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
    // These two are borrowed so that the rest can stay in registers.
    items: &'a mut Vec<Item>,
    failure: &'a mut Result,
}

/// Reads `count` items. `read_item` is given an item's key, and reads the rest.
#[inline]
pub fn promised<Key, Item, F, G>(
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
    // A failed read cuts the list short, so it comes before whatever the check made of that.
    read?;
    match checked {
        Ok(()) => Ok(list),
        // The reader has gone past the item, so the error's line and column do not tell which it is.
        Err(Violation { index, message }) if index + 1 < list.len() => {
            Err(io.broken_rule(&format!("{message} (item {} of {count})", index + 1)))
        }
        Err(violation) => Err(io.broken_rule(&violation.message)),
    }
}

/// Makes a violation an error at what was read last.
#[inline(always)]
pub fn kept(io: &mut Io, checked: Checked) -> Result {
    checked.map_err(|violation| io.broken_rule(&violation.message))
}

/// Any integer, as `prime` takes it.
pub fn widen<T: Integer>(value: T) -> i128 {
    T::widen(value)
}

impl<Key: Clone, Item, F, G> Iterator for Keys<'_, '_, Key, Item, F, G>
where
    F: FnMut(&mut Io) -> Result<Key>,
    G: FnMut(&mut Io, Key) -> Result<Item>,
{
    type Item = Key;

    #[inline(always)]
    fn next(&mut self) -> Option<Key> {
        if let Some(key) = self.pending.take() {
            let item = (self.read_item)(self.io, key);
            self.items.push(item.map_err(|error| *self.failure = Err(error)).ok()?);
        }
        self.indices.next()?;
        let key = (self.read_key)(self.io);
        self.pending = Some(key.map_err(|error| *self.failure = Err(error)).ok()?);
        self.pending.clone()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<Key, Item, F, G> ExactSizeIterator for Keys<'_, '_, Key, Item, F, G> where Self: Iterator {}

/// The least range that holds every bound that is stated. With no start stated, it starts at 1.
pub fn covering<T: Integer>(bounds: &[Bounds<T>]) -> RangeInclusive<i128> {
    let included = |bound, inward| match bound {
        Bound::Included(end) => Some(T::widen(end)),
        Bound::Excluded(end) => Some(T::widen(end).saturating_add(inward)),
        Bound::Unbounded => None,
    };
    let first = bounds.iter().filter_map(|bounds| included(bounds.0, 1)).min();
    let last = bounds.iter().filter_map(|bounds| included(bounds.1, -1)).max();
    first.unwrap_or(1)..=last.unwrap_or(NO_END)
}
