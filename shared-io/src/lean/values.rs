//! The `Readable` trait, and the reading of everything but integers. A bundle that declares only
//! integers has none of this.

use super::{digits, eight, error, is_blank, parse, skip_blanks, valid, Io, Result, EACH};
use crate::decimal::{divide, UNITS};
use crate::{Bytes, Chars, Isize1, Parsed, Usize1};
use std::str::{from_utf8, FromStr};

impl Io<'_> {
    fn peek(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.at + offset >= self.text.len() && self.refill()? {}
        Ok(self.text.get(self.at + offset).copied())
    }

    fn take(&mut self, len: usize) -> &[u8] {
        self.at += len;
        &self.text[self.at - len..self.at]
    }

    #[inline(always)]
    fn token(&mut self) -> Result<&[u8]> {
        match plain_word(&self.text, &mut self.at) {
            Some(len) => Ok(&self.text[self.at - len..self.at]),
            None => match self.any_token()? {
                [] => valid(None),
                token => Ok(token),
            },
        }
    }

    fn any_float<T: FromStr + Copy + Into<f64>>(&mut self) -> Result<T> {
        valid(parse(self.token()?).ok().filter(|&x: &T| x.into().is_finite()))
    }

    pub fn declared<T: Declared>(&mut self) -> Result<T::Value> {
        T::read_one(self)
    }

    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(1024));
        for _ in 0..count {
            values.push(self.read()?);
        }
        Ok(values)
    }

    /// Checking the encoding of a whole block costs far less than checking each of its words.
    #[inline(always)]
    pub fn read_word(&mut self) -> Result<&str> {
        let len = self.token()?.len();
        if self.utf8.is_empty() {
            self.copy_utf8();
        }
        let word = self.at - len..self.at;
        match self.utf8.get(word.clone()) {
            Some(word) => Ok(word),
            None => from_utf8(&self.text[word]).map_err(error),
        }
    }

    #[cold]
    fn copy_utf8(&mut self) {
        let start = from_utf8(&self.text).or_else(|e| from_utf8(&self.text[..e.valid_up_to()]));
        self.utf8.push_str(start.unwrap_or(""));
    }

    pub fn read_bytes(&mut self) -> Result<Vec<u8>> {
        Ok(self.token()?.to_vec())
    }

    pub fn read_chars(&mut self) -> Result<Vec<char>> {
        Ok(self.read_word()?.chars().collect())
    }

    pub fn read_line(&mut self) -> Result<String> {
        // Pass over what is left of the current line if it is blank, and over its line ending.
        let mut start = self.span(|byte| is_blank(byte) && !b"\r\n".contains(&byte))?;
        for ending in *b"\r\n" {
            start += usize::from(self.peek(start)? == Some(ending));
        }
        if matches!(self.peek(start)?, None | Some(0x1A)) {
            return valid(None);
        }
        self.at += start;
        let len = self.span(|byte| !b"\r\n\x1A".contains(&byte))?;
        parse(self.take(len))
    }
}

/// Moves past a word, and returns its length. It tests 16 bytes at once, which is enough for most
/// words.
#[inline]
fn plain_word(text: &[u8], at: &mut usize) -> Option<usize> {
    // Sets the top bit of the first byte that is a space or less, and perhaps of later bytes.
    let stops = |word: u64| u128::from(word.wrapping_sub(EACH * 0x21) & !word & (EACH * 0x80));
    let start = *at + skip_blanks(&text[*at..])?;
    let mut end = start;
    loop {
        let both = stops(eight(text, end + 8)?) << 64 | stops(eight(text, end)?);
        if both != 0 {
            end += both.trailing_zeros() as usize / 8;
            if !is_blank(text[end]) {
                return None;
            }
            *at = end;
            return Some(end - start);
        }
        end += 16;
    }
}

/// Reads a float that has no exponent and at most 19 bytes. It is rounded as by `str::parse`.
#[inline(always)]
fn plain_float(text: &[u8], at: &mut usize) -> Option<f64> {
    let text = text[*at..].get(..64)?;
    let start = skip_blanks(text)?;
    let sign = usize::from(text[start] == b'-');
    let (mut n, point) = digits(text, start, sign, 0)?;
    let (mut end, mut places) = (point, 0);
    if text[point] == b'.' {
        (n, end) = digits(text, point + 1, 0, n)?;
        places = end - point - 1;
    }
    if point == start + sign || end - start > 19 || !is_blank(text[end]) {
        return None;
    }
    let unit = *UNITS.get(places)?;
    *at += end;
    Some(divide(n, unit) * [1.0, -1.0][sign])
}

pub trait Readable: Sized {
    fn read_from(io: &mut Io) -> Result<Self>;
}

macro_rules! readable {
    ([$($G:tt)*] $T:ty, |$io:ident| $body:expr) => {
        impl<$($G)*> Readable for $T {
            #[inline(always)]
            fn read_from($io: &mut Io) -> Result<Self> { $body }
        }
    };
}

macro_rules! read_integers {
    ($($T:ty)*) => { $(readable!([] $T, |io| io.integer());)* };
}
read_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! read_tuples {
    () => {};
    ($A:ident $($T:ident)*) => {
        readable!([$A: Readable, $($T: Readable),*] ($A, $($T),*), |io| {
            Ok((io.read()?, $(io.read::<$T>()?),*))
        });
        read_tuples!($($T)*);
    };
}
read_tuples!(A B C D E F G H);

readable!([] f32, |io| io.any_float());
readable!([] f64, |io| {
    plain_float(&io.text, &mut io.at).map_or_else(|| io.any_float(), Ok)
});
readable!([] bool, |io| parse(io.token()?));
readable!([] String, |io| io.read_word().map(String::from));
readable!([] char, |io| {
    io.at += io.span(is_blank)?;
    // In UTF-8, the leading ones of a character's first byte give its length, unless it is ASCII.
    let len = io.peek(0)?.unwrap_or(0).leading_ones().max(1) as usize;
    valid(io.peek(len - 1)?)?;
    parse(io.take(len))
});
readable!([T: Readable, const N: usize] [T; N], |io| valid(io.read_vec(N)?.try_into().ok()));

/// A `Readable` type, or a marker such as `Usize1`.
pub trait Declared {
    type Value;
    fn read_one(io: &mut Io) -> Result<Self::Value>;
}

impl<T: Readable> Declared for T {
    type Value = T;
    fn read_one(io: &mut Io) -> Result<T> {
        io.read()
    }
}

impl Declared for Usize1 {
    type Value = usize;
    fn read_one(io: &mut Io) -> Result<usize> {
        valid(io.read::<usize>()?.checked_sub(1))
    }
}

impl Declared for Isize1 {
    type Value = isize;
    fn read_one(io: &mut Io) -> Result<isize> {
        valid(io.read::<isize>()?.checked_sub(1))
    }
}

impl Declared for Bytes {
    type Value = Vec<u8>;
    fn read_one(io: &mut Io) -> Result<Vec<u8>> {
        io.read_bytes()
    }
}

impl Declared for Chars {
    type Value = Vec<char>;
    fn read_one(io: &mut Io) -> Result<Vec<char>> {
        io.read_chars()
    }
}

impl<T: FromStr> Declared for Parsed<T> {
    type Value = T;
    fn read_one(io: &mut Io) -> Result<T> {
        parse(io.token()?)
    }
}
