//! The primitive integer types, as one trait.

use std::ops::{Bound, RangeBounds};
use std::{fmt::Display, hash::Hash, str::FromStr};

/// A primitive integer type, which [`Io::read_in`](crate::Io::read_in) can check against a range.
///
/// ```
/// use shared_io::{Integer, Io, Result};
///
/// fn read_interval<T: Integer>(io: &mut Io, least: T, most: T) -> Result<(T, T)> {
///     let left = io.read_in(least..=most)?;
///     Ok((left, io.read_in(left..=most)?))
/// }
/// assert!(shared_io::run_str("5 3", |io| read_interval(io, 1u8, 9).map(drop)).is_err());
/// ```
pub trait Integer: Sealed {}

/// The methods behind `Integer`. Other crates cannot name this trait, so they cannot implement
/// either.
pub trait Sealed: Copy + Ord + Hash + Display + FromStr + TryFrom<i64> + TryInto<i128> {
    const ENDS: [Self; 2];

    /// Converts to `i128`. A `u128` that is too large becomes `i128::MAX`.
    #[inline(always)]
    fn widen(value: Self) -> i128 {
        value.try_into().unwrap_or(i128::MAX)
    }

    fn parse(text: &[u8]) -> Option<Self>;
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Integer for $T {}

        impl Sealed for $T {
            const ENDS: [Self; 2] = [Self::MIN, Self::MAX];

            #[inline(never)]
            fn parse(text: &[u8]) -> Option<Self> {
                let text = std::str::from_utf8(text).ok()?;
                // `parse` refuses "-0" for an unsigned type. A batch accepts it, so this must too.
                text.parse().ok().or_else(|| text.parse::<i64>().ok()?.try_into().ok())
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// Any range, as a value that can be copied.
pub type Bounds<T> = (Bound<T>, Bound<T>);

/// Copies a range's bounds, so that the fast paths can keep them in registers.
#[inline]
pub fn bounds_of<T: Copy>(range: &impl RangeBounds<T>) -> Bounds<T> {
    (range.start_bound().cloned(), range.end_bound().cloned())
}
