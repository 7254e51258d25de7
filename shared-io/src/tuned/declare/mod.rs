//! What the expansion of `input!` calls. Nothing here is for use by name.

#![allow(missing_docs)]

mod kinds;
mod macros;
mod promised;
mod words;

use super::error::Result;
use super::io::Io;
use std::fmt::Display;
use std::ops::Range;

#[cfg(not(feature = "bundled"))]
pub use super::blame::{Here, Origin};
pub use super::integer::copied;
pub use kinds::{Declared, Number, Whole};
pub use promised::{covering, kept, promised, widen};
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

/// Checks a `where`. `expected` is the middle of the error, as in "`sum(n) <= 9`, but one term".
#[inline(always)]
pub fn require(io: &mut Io, holds: bool, expected: &str, found: impl Display) -> Result {
    holds.then_some(()).ok_or_else(|| io.broken_rule(&format!("expected {expected} is {found}")))
}

/// The length of `0..n`, so that a list's length may be of any integer type.
#[inline]
pub fn count<T>(indices: Range<T>) -> usize
where
    Range<T>: Iterator,
{
    indices.size_hint().0
}
