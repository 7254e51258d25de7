//! The types that can be read.

use crate::{Io, Result};

/// A type that [`Io::read`] can read. Implement it to read a type of your own.
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(io: &mut Io) -> Result<Self>;

    /// Appends up to `most` values that are already parsed.
    #[doc(hidden)]
    #[inline(always)]
    fn take_ready(_io: &mut Io, _most: usize, _into: &mut Vec<Self>) {}
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Readable for $T {
            #[inline(always)]
            fn read_from(io: &mut Io) -> Result<Self> {
                io.read_in(..)
            }

            #[inline]
            fn take_ready(io: &mut Io, most: usize, into: &mut Vec<Self>) {
                io.slowly(|streams| streams.batch.take_many(most, into));
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Readable for f32 {
    fn read_from(io: &mut Io) -> Result<Self> {
        io.slowly(|streams| streams.next_float())
    }
}

impl Readable for f64 {
    fn read_from(io: &mut Io) -> Result<Self> {
        io.slowly(|streams| streams.short_float().map_or_else(|| streams.next_float(), Ok))
    }
}

/// The next character that is not a blank, even if others follow it directly.
impl Readable for char {
    #[inline]
    fn read_from(io: &mut Io) -> Result<Self> {
        io.slowly(|streams| streams.next_char())
    }
}

impl Readable for String {
    fn read_from(io: &mut Io) -> Result<Self> {
        io.read_word().map(String::from)
    }
}

impl<T: Readable + Default, const N: usize> Readable for [T; N] {
    #[inline(always)]
    fn read_from(io: &mut Io) -> Result<Self> {
        let mut values = [(); N].map(|()| T::default());
        for value in &mut values {
            *value = io.read()?;
        }
        Ok(values)
    }
}

macro_rules! tuples {
    () => {};
    ($A:ident $($T:ident)*) => {
        impl<$A: Readable, $($T: Readable),*> Readable for ($A, $($T),*) {
            #[inline(always)]
            fn read_from(io: &mut Io) -> Result<Self> {
                Ok((io.read()?, $(io.read::<$T>()?),*))
            }
        }
        tuples!($($T)*);
    };
}
tuples!(A B C D E F G H);
