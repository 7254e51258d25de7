//! The types that can be read.

use super::{error::Result, io::Io};

/// A type that [`Io::read`] and [`input!`](crate::input) can read. Implement it for your own.
///
/// ```
/// use shared_io::{input, Io, Readable, Result};
///
/// struct Point(i64, i64);
///
/// impl Readable for Point {
///     fn read_from(io: &mut Io) -> Result<Self> {
///         input! { io, x: i64 in -100..=100, y: i64 in -100..=100 }
///         Ok(Point(x, y))
///     }
/// }
/// let output = shared_io::run_str("1 2 3 4", |io| {
///     input! { io, points: [Point; 2] }
///     io.write(points[0].0 * points[1].1)
/// });
/// assert_eq!(output.unwrap(), "4");
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(io: &mut Io) -> Result<Self>;

    /// Reads `count` values. The integer types override this, to read in bulk.
    #[doc(hidden)]
    fn read_list(io: &mut Io, count: usize) -> Result<Vec<Self>> {
        repeat(count, || Self::read_from(io))
    }
}

/// Collects `count` values. Memory grows as they arrive, so a wrong count cannot exhaust it.
#[inline(always)]
pub fn repeat<T>(count: usize, mut read: impl FnMut() -> Result<T>) -> Result<Vec<T>> {
    let mut values = Vec::with_capacity(count.min(1024));
    for _ in 0..count {
        values.push(read()?);
    }
    Ok(values)
}

macro_rules! readable {
    ([$($generics:tt)*] $T:ty, |$io:ident| $body:expr $(, $more:item)?) => {
        impl<$($generics)*> Readable for $T {
            #[inline(always)]
            fn read_from($io: &mut Io) -> Result<Self> {
                $body
            }

            $($more)?
        }
    };
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        readable!([] $T, |io| io.scan_integer(..),
            #[inline]
            fn read_list(io: &mut Io, count: usize) -> Result<Vec<Self>> {
                io.scan_integers(count, &(..))
            }
        );
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

readable!([] f32, |io| io.with_streams(|streams| streams.next_float()));
readable!([] f64, |io| io.with_streams(|streams| streams.next_f64()));
readable!([] bool, |io| io.with_streams(|streams| streams.next_parsed()));
// This reads the next character that is not a blank, even if it is only the start of a word.
readable!([] char, |io| io.with_streams(|streams| streams.next_char()));

readable!([] String, |io| {
    let token = io.scan_word()?;
    io.streams.text_of(token).map(String::from)
});

readable!([T: Readable + Default, const N: usize] [T; N], |io| {
    let mut values = [(); N].map(|()| T::default());
    for value in &mut values {
        *value = T::read_from(io)?;
    }
    Ok(values)
});

macro_rules! tuples {
    () => {};
    ($A:ident $($T:ident)*) => {
        readable!([$A: Readable, $($T: Readable),*] ($A, $($T),*), |io| {
            Ok(($A::read_from(io)?, $($T::read_from(io)?),*))
        });
        tuples!($($T)*);
    };
}
tuples!(A B C D E F G H);
