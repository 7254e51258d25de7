//! The traits of the types that can follow the colon in a declaration.

use crate::marker::{Bytes, Chars, Isize1, Parsed, Usize1};
use crate::tuned::integer::{bounds_of, Bounds, Integer};
use crate::tuned::readable::{repeat, Readable};
use crate::tuned::{error::Result, input::describe_range, io::Io};
use std::ops::{Bound, RangeBounds};

/// A `Readable` type, or a marker such as `Usize1`.
pub trait Declared {
    type Value;

    fn read_one(io: &mut Io) -> Result<Self::Value>;

    #[inline]
    fn read_list(io: &mut Io, count: usize) -> Result<Vec<Self::Value>> {
        repeat(count, || Self::read_one(io))
    }
}

impl<T: Readable> Declared for T {
    type Value = T;

    #[inline(always)]
    fn read_one(io: &mut Io) -> Result<T> {
        T::read_from(io)
    }

    #[inline(always)]
    fn read_list(io: &mut Io, count: usize) -> Result<Vec<T>> {
        T::read_list(io, count)
    }
}

/// A type that can be followed by `in BOUNDS`.
pub trait Number {
    type Bounded;

    fn read_within(io: &mut Io, bounds: &impl RangeBounds<Self::Bounded>) -> Result<Self::Bounded>;

    fn read_list_within(
        io: &mut Io,
        count: usize,
        bounds: &impl RangeBounds<Self::Bounded>,
    ) -> Result<Vec<Self::Bounded>> {
        repeat(count, || Self::read_within(io, bounds))
    }
}

/// An integer type, or a marker for one.
pub trait IntegerKind {
    /// The type of the number as it is written in the input. `value_of` converts that for the
    /// program.
    type Text: Integer;

    /// Narrows `bounds` to the numbers that `value_of` can convert. For `Usize1`, that leaves out
    /// 0.
    #[inline(always)]
    fn text_bounds(bounds: &impl RangeBounds<Self::Text>) -> Bounds<Self::Text> {
        bounds_of(bounds)
    }

    #[inline(always)]
    fn value_of(text: Self::Text) -> Self::Text {
        text
    }
}

impl<T: Integer> IntegerKind for T {
    type Text = T;
}

impl<T: IntegerKind> Number for T {
    type Bounded = T::Text;

    #[inline(always)]
    fn read_within(io: &mut Io, bounds: &impl RangeBounds<T::Text>) -> Result<T::Text> {
        io.scan_integer(T::text_bounds(bounds)).map(T::value_of)
    }

    fn read_list_within(
        io: &mut Io,
        count: usize,
        bounds: &impl RangeBounds<T::Text>,
    ) -> Result<Vec<T::Text>> {
        let texts = io.scan_integers(count, &T::text_bounds(bounds))?;
        Ok(texts.into_iter().map(T::value_of).collect())
    }
}

macro_rules! floats {
    ($($T:ty)*) => {$(
        impl Number for $T {
            type Bounded = $T;

            #[inline(always)]
            fn read_within(io: &mut Io, bounds: &impl RangeBounds<$T>) -> Result<$T> {
                let value = io.read()?;
                if bounds.contains(&value) {
                    return Ok(value);
                }
                let expected = describe_range(bounds, ["minus infinity", "infinity"]);
                Err(io.broken_rule(&format!("expected a number {expected}, found {value}")))
            }
        }
    )*};
}
floats!(f32 f64);

macro_rules! counted_from_one {
    ($Marker:ty, $T:ty) => {
        impl IntegerKind for $Marker {
            type Text = $T;

            #[inline(always)]
            fn text_bounds(bounds: &impl RangeBounds<$T>) -> Bounds<$T> {
                let start = match bounds.start_bound().cloned() {
                    Bound::Included(<$T>::MIN) | Bound::Unbounded => Bound::Included(<$T>::MIN + 1),
                    start => start,
                };
                (start, bounds.end_bound().cloned())
            }

            #[inline(always)]
            fn value_of(text: $T) -> $T {
                text - 1
            }
        }
    };
}
counted_from_one!(Usize1, usize);
counted_from_one!(Isize1, isize);

// These two are outside the macro, so that the bundler can drop them. `Declared` brings the readers
// of all types into a bundle, and edges with a promise do not need it.
impl Declared for Usize1 {
    type Value = usize;

    #[inline(always)]
    fn read_one(io: &mut Io) -> Result<usize> {
        Self::read_within(io, &(..))
    }
}

impl Declared for Isize1 {
    type Value = isize;

    #[inline(always)]
    fn read_one(io: &mut Io) -> Result<isize> {
        Self::read_within(io, &(..))
    }
}

impl Declared for Bytes {
    type Value = Vec<u8>;

    #[inline]
    fn read_one(io: &mut Io) -> Result<Vec<u8>> {
        io.read_bytes()
    }
}

impl Declared for Chars {
    type Value = Vec<char>;

    #[inline]
    fn read_one(io: &mut Io) -> Result<Vec<char>> {
        io.read_chars()
    }
}

impl<T: std::str::FromStr> Declared for Parsed<T> {
    type Value = T;

    fn read_one(io: &mut Io) -> Result<T> {
        io.with_streams(|streams| streams.next_parsed())
    }
}
