//! Reading an integer when the batch has none to give.

use super::Item;
use crate::{streams::Streams, Result};
use std::ops::{Bound, RangeBounds};
use std::{fmt::Display, str::FromStr};

/// A primitive integer type, which [`Io::read_in`](crate::Io::read_in) can check against a range.
pub trait Integer: Sealed {}

pub trait Sealed: Copy + Ord + Display + FromStr + TryFrom<i64> {
    const ENDS: [Self; 2];
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Integer for $T {}

        impl Sealed for $T {
            const ENDS: [Self; 2] = [Self::MIN, Self::MAX];
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Streams<'_> {
    #[cold]
    #[inline(never)]
    pub fn next_integer<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Result<T> {
        if self.batch.next == self.batch.len {
            self.settle();
            let follows_integer = matches!(self.last, Item::Integer);
            self.batch.fill(&self.window.bytes, self.window.start, follows_integer);
            if let (1.., Some(value)) = (self.batch.len, self.batch.get(0, &range)) {
                self.batch.next = 1;
                return Ok(value);
            }
        }
        let parse = |text: &str| {
            // The second try lets "-0" be unsigned, as it is in a batch.
            let value = text.parse().ok();
            let value = value.or_else(|| T::try_from(text.parse::<i64>().ok()?).ok());
            value.filter(|value| range.contains(value))
        };
        self.next_number(parse, || {
            let first = match range.start_bound() {
                Bound::Included(first) => format!("from {first}"),
                Bound::Excluded(first) => format!("above {first}"),
                Bound::Unbounded => format!("from {}", T::ENDS[0]),
            };
            match range.end_bound() {
                Bound::Included(last) => format!("an integer {first} to {last}"),
                Bound::Excluded(end) => format!("an integer {first} and below {end}"),
                Bound::Unbounded => format!("an integer {first} to {}", T::ENDS[1]),
            }
        })
    }
}
