//! The functions that the expansion of `input!` calls. Solutions should not call them directly.

#![allow(missing_docs)]

mod kinds;
mod macros;
mod promised;
mod words;

use super::error::Result;
use super::io::Io;
use std::fmt::Display;
use std::ops::Range;

pub use super::integer::bounds_of;
#[cfg(not(feature = "bundled"))]
pub use super::validation::{Here, Origin};
pub use kinds::{Declared, IntegerKind, Number};
pub use promised::{covering_range, read_promised, report_violation, widen};
pub use words::{read_char, Word, WordRule};

impl Io<'_> {
    /// Runs `read`, and names the variable in its error. It is a method, so that `input!` takes an
    /// `Io` and a reference to one alike.
    #[cfg(not(feature = "bundled"))]
    #[doc(hidden)]
    #[inline(always)]
    pub fn declared<T>(
        &mut self,
        Origin(name, source): Origin,
        read: impl FnOnce(&mut Io) -> Result<T>,
    ) -> Result<T> {
        read(self).map_err(|error| error.at(source).named(name))
    }

    #[cfg(feature = "bundled")]
    #[inline(always)]
    pub fn declared<T>(&mut self, read: impl FnOnce(&mut Io) -> Result<T>) -> Result<T> {
        read(self)
    }
}

/// Checks a `where`. The error reads "expected `expected` is `found`", where `expected` is a text
/// such as "`sum(n) <= 9`, but one term".
#[inline(always)]
pub fn require(io: &mut Io, holds: bool, expected: &str, found: impl Display) -> Result {
    if holds {
        return Ok(());
    }
    Err(io.broken_rule(&format!("expected {expected} is {found}")))
}

/// The length of `0..n`, so that a list's length may be of any integer type.
#[inline]
pub fn count<T>(indices: Range<T>) -> usize
where
    Range<T>: Iterator,
{
    indices.size_hint().0
}
