//! Reading a number when the batch has none to give.

use super::portable::{digits, is_separator, skip_separators};
use super::{Integer, Item};
use crate::{Io, Result};
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::str::{from_utf8, FromStr};

const LONGEST_NUMBER: usize = 1000;

impl Io<'_> {
    #[cold]
    #[inline(never)]
    pub(crate) fn next_integer<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Result<T> {
        if self.batch.is_empty() {
            self.settle();
            self.batch.fill(&self.window.bytes, self.window.start);
            if let Some(value) = self.batch.take(&range) {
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
                Bound::Unbounded => format!("from {}", T::MIN),
            };
            match range.end_bound() {
                Bound::Included(last) => format!("an integer {first} to {last}"),
                Bound::Excluded(end) => format!("an integer {first} and below {end}"),
                Bound::Unbounded => format!("an integer {first} to {}", T::MAX),
            }
        })
    }

    pub(super) fn next_float<T: FromStr + Copy + Into<f64>>(&mut self) -> Result<T> {
        let parse = |text: &str| text.parse().ok().filter(|&x: &T| x.into().is_finite());
        self.next_number(parse, || "a finite number")
    }

    /// Reads a float of at most 15 digits. Those and the power of ten are exact as `f64`s, so one
    /// division rounds as `str::parse` does.
    #[inline]
    pub(super) fn short_float(&mut self) -> Option<f64> {
        self.settle();
        let bytes = &*self.window.bytes;
        let start = skip_separators(bytes, self.window.start);
        let first = start + usize::from(bytes[start] == b'-');
        let (whole, point) = digits(bytes, first, 0)?;
        let fraction = point + usize::from(bytes[point] == b'.');
        let (all, end) = digits(bytes, fraction, whole)?;
        if point == first || end - first > 15 || !is_separator(bytes[end]) {
            return None;
        }
        self.window.start = end;
        self.last = Item::Text(end - start);
        let magnitude = all as i64 as f64 / POWERS[end - fraction];
        Some(f64::from_bits(
            magnitude.to_bits() | ((first - start) as u64) << 63,
        ))
    }

    fn next_number<T, D: Display>(
        &mut self,
        parse: impl Fn(&str) -> Option<T>,
        expected: impl Fn() -> D,
    ) -> Result<T> {
        let token = self.next_token(LONGEST_NUMBER)?;
        let value = token.and_then(|token| parse(from_utf8(self.bytes_of(token)).ok()?));
        value.ok_or_else(|| self.unexpected(&expected(), token))
    }
}

const POWERS: [f64; 15] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
];
