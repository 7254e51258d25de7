//! The types that can be written.

use crate::{Io, Result};

/// A type that [`Io::write`] can write. Implement it to write a type of your own.
pub trait Writable {
    /// Writes the value, with nothing before or after it.
    fn write(&self, io: &mut Io) -> Result;
}

/// A float with a fixed number of places: `Fixed(0.5, 3)` is written `0.500`.
#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub u8);

impl Writable for Fixed {
    fn write(&self, io: &mut Io) -> Result {
        let Self(value, places) = *self;
        match scaled(value, places.into()) {
            Some(n) => io
                .output
                .fraction(value.is_sign_negative(), n, places.into()),
            None => io.write(format!("{value:.*}", places.into())),
        }
    }
}

/// `|value| * 10^places` rounded exactly, half to even as std does, in the common cases.
fn scaled(value: f64, places: u32) -> Option<u64> {
    let bits = value.abs().to_bits();
    let shift = 1075u64.checked_sub(bits >> 52)?;
    if !(1..128).contains(&shift) || !(1..=18).contains(&places) {
        return None;
    }
    let exact = u128::from(bits % (1 << 52) + (1 << 52)) * 10u128.pow(places);
    let is_odd = exact >> shift & 1;
    u64::try_from((exact + (1 << (shift - 1)) - 1 + is_odd) >> shift).ok()
}

macro_rules! writable {
    ($($T:ty),* => |$value:ident, $io:ident| $body:expr) => {$(
        impl Writable for $T {
            #[inline(always)]
            fn write(&self, $io: &mut Io) -> Result {
                let $value = self;
                $body
            }
        }
    )*};
}
writable!(u8, u16, u32, u64, u128, usize => |n, io| io.output.integer(false, *n as u128));
writable!(i8, i16, i32, i64, i128, isize => |n, io| {
    io.output.integer(*n < 0, n.unsigned_abs() as u128)
});
writable!(f32, f64 => |x, io| io.write(x.to_string()));
writable!(char => |c, io| io.write(&*c.encode_utf8(&mut [0; 4])));
writable!(str, String => |text, io| io.output.bytes(text.as_bytes()));

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write(&self, io: &mut Io) -> Result {
        T::write(self, io)
    }
}

impl<T: Writable> Writable for [T] {
    fn write(&self, io: &mut Io) -> Result {
        io.join(self.iter(), " ")
    }
}

impl<T: Writable, const N: usize> Writable for [T; N] {
    fn write(&self, io: &mut Io) -> Result {
        self[..].write(io)
    }
}

impl<T: Writable> Writable for Vec<T> {
    fn write(&self, io: &mut Io) -> Result {
        self[..].write(io)
    }
}

macro_rules! tuples {
    () => {};
    ($A:ident $($T:ident)*) => {
        impl<$A: Writable, $($T: Writable),*> Writable for ($A, $($T),*) {
            #[inline(always)]
            #[allow(non_snake_case)]
            fn write(&self, io: &mut Io) -> Result {
                let ($A, $($T),*) = self;
                $A.write(io)?;
                $(io.output.byte(b' ')?; $T.write(io)?;)*
                Ok(())
            }
        }
        tuples!($($T)*);
    };
}
tuples!(A B C D E F G H);

impl Io<'_> {
    #[inline]
    pub(crate) fn join(&mut self, values: impl Iterator<Item = impl Writable>, by: &str) -> Result {
        for (index, value) in values.enumerate() {
            match by.as_bytes() {
                _ if index == 0 => {}
                &[byte] => self.output.byte(byte)?,
                bytes => self.output.bytes(bytes)?,
            }
            value.write(self)?;
        }
        Ok(())
    }
}
