//! The types that can be written.

use super::{error::Result, io::Io, output::digits};

/// A type that [`Io::write`] can write. Implement it to write a type of your own.
///
/// ```
/// use shared_io::{Io, Result, Writable};
///
/// struct Fraction(i64, i64);
///
/// impl Writable for Fraction {
///     fn write_to(&self, io: &mut Io) -> Result {
///         write!(io, "{}/{}", self.0, self.1)
///     }
/// }
/// let output = shared_io::run_str("", |io| io.write([Fraction(1, 2), Fraction(2, 3)]));
/// assert_eq!(output.unwrap(), "1/2 2/3");
/// ```
pub trait Writable {
    /// Writes the value, with nothing before or after it.
    fn write_to(&self, io: &mut Io) -> Result;

    /// Writes the value and then the separator `after`, if any. An integer does both in one step.
    #[doc(hidden)]
    #[inline(always)]
    fn write_then(&self, io: &mut Io, after: Option<u8>) -> Result {
        self.write_to(io)?;
        after.map_or(Ok(()), |byte| io.write_bytes(&[byte]))
    }
}

/// Implements `Writable` from a body for `write_then`, which must write `after` too.
macro_rules! writable {
    ([$($G:tt)*] $T:ty, |$value:pat_param, $io:ident, $after:ident| $body:expr) => {
        impl<$($G)*> Writable for $T {
            #[inline(always)]
            fn write_to(&self, io: &mut Io) -> Result {
                self.write_then(io, None)
            }

            #[inline(always)]
            #[allow(non_snake_case)]
            fn write_then(&self, $io: &mut Io, $after: Option<u8>) -> Result {
                let $value = self;
                $body
            }
        }
    };
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        writable!([] $T, |&n, io, after| io.append(#[inline(always)] |room| {
            // The table has a line break after each small number, so one store writes both.
            if let (Ok(n @ 0..=999), Some(b'\n')) = (usize::try_from(n), after) {
                return digits::write_short(room, 0, n) + 1;
            }
            room[0] = b'-';
            // The digits overwrite the minus sign unless `n` is negative. The plain test `n < 0`
            // would draw a warning for the unsigned types.
            let end = digits::write(room, usize::from(n.max(0) != n), n.abs_diff(0) as u128);
            room[end] = after.unwrap_or(0);
            end + usize::from(after.is_some())
        }));
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! tuples {
    () => {};
    ($A:ident $($T:ident)*) => {
        writable!([$($T: Writable,)* $A: Writable] ($($T,)* $A,), |($($T,)* $A,), io, after| {
            $($T.write_then(io, Some(b' '))?;)*
            $A.write_then(io, after)
        });
        tuples!($($T)*);
    };
}
tuples!(A B C D E F G H);

writable!([T: Writable + ?Sized] &T, |value, io, after| T::write_then(value, io, after));
writable!([] f32, |x, io, after| x.to_string().write_then(io, after));
writable!([] f64, |x, io, after| x.to_string().write_then(io, after));
writable!([] char, |c, io, after| c.encode_utf8(&mut [0; 4]).write_then(io, after));
writable!([] String, |text, io, after| text[..].write_then(io, after));
writable!([T: Writable] Vec<T>, |items, io, after| items[..].write_then(io, after));
writable!([T: Writable, const N: usize] [T; N], |items, io, after| items[..].write_then(io, after));

impl Writable for str {
    #[inline(always)]
    fn write_to(&self, io: &mut Io) -> Result {
        io.write_bytes(self.as_bytes())
    }
}

impl<T: Writable> Writable for [T] {
    fn write_to(&self, io: &mut Io) -> Result {
        for (index, item) in self.iter().enumerate() {
            item.write_then(io, (index + 1 < self.len()).then_some(b' '))?;
        }
        Ok(())
    }
}
