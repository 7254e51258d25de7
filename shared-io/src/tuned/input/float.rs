//! Reading a float. Every path rounds correctly, and so gives what `str::parse` gives.

use super::portable::{digits, is_separator, skip_separators};
use super::streams::{LastRead, Streams};
use crate::decimal::{divide, UNITS};
use crate::tuned::error::Result;
use std::str::{from_utf8, FromStr};

/// A float's text without its sign.
pub struct Decimal {
    /// All the digits, read as one integer.
    pub digits: u64,
    /// How many of the digits follow the point. This is less than 16.
    pub places: usize,
    /// The window's index of the separator after the float.
    pub end: usize,
}

impl Streams<'_> {
    #[inline(always)]
    pub fn next_f64(&mut self) -> Result<f64> {
        self.end_batch();
        let start = skip_separators(&self.window.bytes, self.window.start);
        #[cfg(target_arch = "x86_64")]
        if let Some(decimal) = super::sse2::short_decimal(&self.window.bytes, start) {
            return Ok(self.take_decimal(start, decimal));
        }
        match self.plain_decimal(start) {
            Some(decimal) => Ok(self.take_decimal(start, decimal)),
            None => self.next_float(),
        }
    }

    pub fn next_float<T: Copy + FromStr + Into<f64>>(&mut self) -> Result<T> {
        let token = self.number_token()?;
        let value = token.and_then(|token| from_utf8(self.bytes_of(token)).ok()?.parse().ok());
        let finite = value.filter(|&x: &T| x.into().is_finite());
        finite.ok_or_else(|| self.unexpected(&"a finite number", token))
    }

    /// Takes apart the float at `start`, if it has no exponent and at most 19 digits.
    fn plain_decimal(&self, start: usize) -> Option<Decimal> {
        let bytes = &*self.window.bytes;
        let first = start + usize::from(bytes[start] == b'-');
        let (whole, point) = digits(bytes, first, 0)?;
        let fraction = point + usize::from(bytes[point] == b'.');
        let (digits, end) = digits(bytes, fraction, whole)?;
        let places = end - fraction;
        let fits = point > first && point - first + places <= 19 && places < UNITS.len();
        (fits && is_separator(bytes[end])).then_some(Decimal { digits, places, end })
    }

    /// Moves past the float at `start`, and returns its value.
    #[inline(always)]
    fn take_decimal(&mut self, start: usize, decimal: Decimal) -> f64 {
        (self.window.start, self.last) = (decimal.end, LastRead::Text(decimal.end - start));
        let magnitude = divide(decimal.digits, UNITS[decimal.places]);
        // A branch on the sign would be hard to predict.
        f64::from_bits(magnitude.to_bits() | u64::from(self.window.bytes[start] == b'-') << 63)
    }
}
