//! The lean reader and writer: the tuned one's API in a few kilobytes of safe code, for bundles.
//!
//! Every byte of code here counts against a judge's limit on a file's size, which is why names are
//! short. Comments are free: the bundler drops them, along with unused items, methods and macro
//! rules. The public calls are documented in `tuned`.
//!
//! The functions named `plain_..` are the fast paths. They treat eight bytes as one `u64`, with the
//! first byte lowest. Each moves `at` past a token of the usual form that has a blank after it. For
//! any other token, or near the end of the text that has arrived, it returns `None`, and
//! `any_token` reads the token instead.
//!
//! Errors name no place, only ASCII blanks separate tokens, and what `input!` declares is not checked.

mod values;

use std::fmt::{self, Display};
use std::io::{stdin, stdout, IoSliceMut, Read, Write};
use std::str::FromStr;
pub use values::{Declared, Readable};

pub type Result<T = ()> = std::result::Result<T, Error>;

// The box is a thin pointer, which lets a `Result<i64>` come back in registers.
#[allow(clippy::box_collection)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<String>);

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub fn run(solve: impl FnOnce(&mut Io) -> Result) {
    let mut io = Io::new(stdin(), stdout());
    solve(&mut io).and(io.flush()).unwrap_or_else(|error| fail(error))
}

pub(super) fn fail(error: impl Display) -> ! {
    eprintln!("error: {error}");
    std::process::exit(1)
}

const BLOCK: usize = 1 << 16;
/// The most bytes that are added to the output buffer in one step.
const ROOM: usize = 256;
/// Multiplying a byte by this repeats it in all eight bytes of a `u64`.
const EACH: u64 = u64::MAX / 255;
const E4: u64 = 10_000;
const E8: u64 = E4 * E4;
const POWERS: [u64; 8] = [1, 10, 100, 1000, E4, 10 * E4, E8 / 100, E8 / 10];

pub struct Io<'a> {
    source: Box<dyn Read + 'a>,
    sink: Box<dyn Write + 'a>,
    /// The input that has arrived, of which `text[at..]` is unread.
    text: Vec<u8>,
    at: usize,
    /// A copy of `text`, as far as that is valid UTF-8. It is empty until a word is read.
    utf8: String,
    /// The output buffer. `unsent[..len]` has been written by the solution, but not yet flushed.
    unsent: [u8; BLOCK],
    len: usize,
}

impl<'a> Io<'a> {
    pub fn new(input: impl Read + 'a, output: impl Write + 'a) -> Self {
        let (source, sink) = (Box::new(input), Box::new(output));
        // With a line break in front, the first line is read like any other.
        Self { source, sink, text: vec![b'\n'], at: 0, utf8: "".into(), unsent: [0; BLOCK], len: 0 }
    }

    /// Gets more input, and returns false at the end of the input. It reads only once, since a
    /// second read might block.
    fn refill(&mut self) -> Result<bool> {
        self.flush()?;
        self.text.drain(..self.at);
        self.at = 0;
        self.utf8.clear();
        // The output buffer is empty now, so the input is read into it. The bundler keeps methods
        // by name, so a call of `.read` would put `Io::read`, and all that it can read, in every
        // bundle.
        let free = IoSliceMut::new(&mut self.unsent);
        let count = self.source.read_vectored(&mut [free]).map_err(error)?;
        self.text.extend(&self.unsent[..count]);
        // A byte-order mark is dropped, once enough has arrived to tell whether there is one.
        let mark = b"\n\xEF\xBB\xBF";
        if self.text.starts_with(mark) {
            self.text.drain(1..4);
        }
        if count > 0 && mark.starts_with(&self.text) {
            self.refill()?;
        }
        Ok(count > 0)
    }

    /// Counts the unread bytes that pass `test`, up to the first that does not.
    fn span(&mut self, test: fn(u8) -> bool) -> Result<usize> {
        let mut len = 0;
        loop {
            len += self.text[self.at + len..].iter().take_while(|&&b| test(b)).count();
            if self.at + len < self.text.len() || !self.refill()? {
                return Ok(len);
            }
        }
    }

    /// Reads the next token, and waits for more input if need be. The token is empty at the end of
    /// the input.
    #[cold]
    fn any_token(&mut self) -> Result<&[u8]> {
        self.at += self.span(is_blank)?;
        let len = self.span(|b| !is_blank(b))?;
        self.at += len;
        Ok(&self.text[self.at - len..self.at])
    }

    #[inline(always)]
    pub fn integer<T: FromStr + TryFrom<i64>>(&mut self) -> Result<T> {
        if let Some(value) = plain_integer(&self.text, &mut self.at) {
            return valid(value.try_into().ok());
        }
        // `parse` refuses "-0" for an unsigned type. The fast path accepts it, so this path must
        // too.
        let token = self.any_token()?;
        parse(token).or_else(|_| valid(parse::<i64>(token)?.try_into().ok()))
    }

    pub fn read_in<T: Integer>(&mut self, range: impl std::ops::RangeBounds<T>) -> Result<T> {
        let value = self.integer()?;
        valid(range.contains(&value).then_some(value))
    }

    pub fn has_more(&mut self) -> Result<bool> {
        let blanks = self.span(is_blank)?;
        Ok(self.at + blanks < self.text.len())
    }

    pub fn error(&mut self, message: impl Display) -> Error {
        error(message)
    }

    #[inline(always)]
    pub fn write(&mut self, value: impl Writable) -> Result {
        value.write_to(self)
    }

    #[inline(always)]
    pub fn writeln(&mut self, value: impl Writable) -> Result {
        self.write(value)?;
        self.write("\n")
    }

    #[inline]
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result {
        for part in bytes.chunks(ROOM) {
            self.room()?[..part.len()].copy_from_slice(part);
            self.len += part.len();
        }
        Ok(())
    }

    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result {
        /// `fmt::Write` cannot return the cause of an error, so this keeps it.
        struct Adapter<'a, 'io> {
            io: &'a mut Io<'io>,
            result: Result,
        }

        impl fmt::Write for Adapter<'_, '_> {
            fn write_str(&mut self, piece: &str) -> fmt::Result {
                self.result = self.io.write(piece);
                self.result.clone().map_err(|_| fmt::Error)
            }
        }
        let mut adapter = Adapter { io: self, result: Ok(()) };
        let formatted = fmt::write(&mut adapter, text);
        adapter.result?;
        formatted.map_err(error)
    }

    /// Returns the next `ROOM` bytes of the output buffer, after a flush if it is nearly full.
    fn room(&mut self) -> Result<&mut [u8]> {
        if self.len > BLOCK - ROOM {
            self.flush()?;
        }
        Ok(&mut self.unsent[self.len..][..ROOM])
    }

    #[cold]
    pub fn flush(&mut self) -> Result {
        let bytes = &self.unsent[..std::mem::take(&mut self.len)];
        self.sink.write_all(bytes).and(self.sink.flush()).map_err(error)
    }

    pub fn exit(&mut self) -> ! {
        self.flush().unwrap_or_else(|error| fail(error));
        std::process::exit(0)
    }

    pub fn run_until_exit(&mut self, solve: impl FnOnce(&mut Io) -> Result) -> Result {
        solve(self)
    }
}

impl Drop for Io<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

fn error(cause: impl Display) -> Error {
    Error(cause.to_string().into())
}

/// Turns `None` into the error for bad input.
fn valid<T>(value: Option<T>) -> Result<T> {
    value.ok_or_else(|| error("bad or missing input"))
}

fn parse<T: FromStr>(text: &[u8]) -> Result<T> {
    valid(std::str::from_utf8(text).map_err(error)?.parse().ok())
}

/// The mask has a bit for the space, for the bytes from tab to CR, and for 0x1A, which DOS put at
/// the end of a file.
fn is_blank(byte: u8) -> bool {
    byte <= b' ' && 0x1_0400_3E00u64 >> byte & 1 == 1
}

/// Returns the index of the first byte that is not a blank, if it is among the first eight.
fn skip_blanks(text: &[u8]) -> Option<usize> {
    text.get(..8)?.iter().position(|&b| !is_blank(b))
}

/// The eight bytes at `at`, as one number.
fn eight(text: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(text.get(at..at + 8)?.try_into().ok()?))
}

/// Reads an integer of at most 18 digits, which cannot overflow an `i64`.
#[inline(always)]
fn plain_integer(text: &[u8], at: &mut usize) -> Option<i64> {
    // With a slice of a fixed length, the compiler drops most bounds checks.
    let text = text[*at..].get(..40)?;
    // A one-digit number needs no arithmetic. Longer numbers fail the first test, so this costs
    // them little.
    if is_blank(text[2]) && is_blank(text[0]) && text[1].is_ascii_digit() {
        *at += 2;
        return Some((text[1] - b'0').into());
    }
    let start = skip_blanks(text)?;
    let sign = (text[start] == b'-') as usize;
    let (n, end) = digits(text, start, sign, 0)?;
    if !(1..19).contains(&(end - start - sign)) || !is_blank(text[end]) {
        return None;
    }
    *at += end;
    // A branch on the sign would be hard to predict.
    Some(n as i64 * [1, -1][sign])
}

/// Appends the digits at `start` to `n`, which may wrap around, and also returns their end. There
/// must be at least one. `sign` is 1 if the first is really a minus sign, which counts as a zero.
#[inline(always)]
fn digits(text: &[u8], start: usize, sign: usize, mut n: u64) -> Option<(u64, usize)> {
    for at in [start, start + 8, start + 16] {
        // Digits become 0 to 9. Adding 0x76 then sets the top bit of any other byte.
        let mut word = eight(text, at)? ^ (EACH * 0x30);
        let mut others = (word.wrapping_add(EACH * 0x76) | word) & (EACH * 0x80);
        if at == start {
            // The next token has to wait until this one's end is known. So the search for the end
            // ignores the first byte, and does not wait for `sign`. A minus sign is 0x1D by now.
            others &= !0xFF;
            word ^= sign as u64 * 0x1D;
            if word as u8 > 9 {
                return None;
            }
        }
        if others != 0 {
            let len = others.trailing_zeros() as usize / 8;
            return Some((append(n, word << 8 << (56 - 8 * len), POWERS[len]), at + len));
        }
        n = append(n, word, E8);
    }
    None
}

/// Returns `n * scale` plus the number whose eight digits are the bytes of `digits`. Those are
/// joined in twos, in fours and in eights.
fn append(n: u64, digits: u64, scale: u64) -> u64 {
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0xFF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0xFFFF_0000_FFFF;
    n.wrapping_mul(scale).wrapping_add(fours.wrapping_mul(E4 << 32 | 1) >> 32)
}

/// The four digits of each number, as bytes from 0 to 9, with the first digit lowest.
static FOURS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        table[n] = table[n / 10] >> 8 | (n as u32 % 10) << 24;
        n += 1;
    }
    table
};

/// Writes `value` and returns its length. A few bytes after it may be overwritten too.
#[inline(always)]
fn write_digits(room: &mut [u8], value: i64) -> usize {
    room[0] = b'-';
    let (n, mut at) = (value.unsigned_abs(), (value < 0) as usize);
    // Returns the four digits of `n` whose lowest has the place value `unit`.
    let four = |unit| FOURS[(n / unit % E4) as usize] as u64;
    // Writes `len` digits without their leading zeros, but keeps at least `least` digits.
    let mut put = |digits: u64, len: u32, least| {
        let skip = (digits.trailing_zeros() / 8).min(len - least);
        let text = (digits | (EACH * 0x30)).wrapping_shr(8 * skip);
        room[at..at + 8].copy_from_slice(&text.to_le_bytes());
        at += (len - skip) as usize;
    };
    // The three ranges are wide, so that most of a program's numbers take the same branch.
    if n < 1000 {
        put(four(1), 4, 1);
        return at;
    }
    let middle = four(E8) | four(E4) << 32;
    if n < E8 * E4 {
        put(middle, 8, 0);
    } else {
        put(four(E8 * E8) | four(E8 * E4) << 32, 8, 0);
        put(middle, 8, 8);
    }
    put(four(1), 4, 4);
    at
}

pub trait Integer: Copy + Ord + std::hash::Hash + Display + FromStr + TryFrom<i64> {}

impl<T: Copy + Ord + std::hash::Hash + Display + FromStr + TryFrom<i64>> Integer for T {}

pub trait Writable {
    fn write_to(&self, io: &mut Io) -> Result;
}

macro_rules! writable {
    ([$($G:tt)*] $T:ty, |$self:ident, $io:ident| $body:expr) => {
        impl<$($G)*> Writable for $T {
            #[inline(always)]
            fn write_to(&$self, $io: &mut Io) -> Result { $body }
        }
    };
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        writable!([] $T, |self, io| match i64::try_from(*self) {
            Ok(n) => {
                io.len += write_digits(io.room()?, n);
                Ok(())
            }
            _ => io.write(self.to_string()),
        });
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! tuples {
    () => {};
    ($A:ident $($T:ident)*) => {
        writable!([$A: Writable, $($T: Writable),*] ($A, $($T),*), |self, io| {
            #[allow(non_snake_case)]
            let ($A, $($T),*) = self;
            io.write($A)?;
            $(io.write(" ")?; io.write($T)?;)*
            Ok(())
        });
        tuples!($($T)*);
    };
}
tuples!(A B C D E F G H);

writable!([] f32, |self, io| io.write(self.to_string()));
writable!([] f64, |self, io| io.write(self.to_string()));
writable!([] str, |self, io| io.write_bytes(self.as_bytes()));
writable!([] String, |self, io| io.write(&self[..]));
writable!([] char, |self, io| io.write(&*self.encode_utf8(&mut [0; 4])));
writable!([T: Writable + ?Sized] &T, |self, io| T::write_to(self, io));
writable!([T: Writable] Vec<T>, |self, io| io.write(&self[..]));
writable!([T: Writable, const N: usize] [T; N], |self, io| io.write(&self[..]));
writable!([T: Writable] [T], |self, io| self.iter().enumerate().try_for_each(|(i, item)| {
    io.write(if i == 0 { "" } else { " " })?;
    io.write(item)
}));

#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub u8);

impl Writable for Fixed {
    fn write_to(&self, io: &mut Io) -> Result {
        io.write(format!("{:.*}", self.1.into(), self.0))
    }
}

/// Does nothing at run time. It gives the bounds the type that they have with the tuned reader, and
/// keeps rustc from warning that the names in them are unused.
pub fn unchecked<T>(_: &T, _: &impl std::ops::RangeBounds<T>) {}

/// Reads what `input!` has parsed, in the forms that `grammar` describes.
#[macro_export]
macro_rules! input_read {
    ($io:tt $name:tt list $promise:tt $item:tt $n:tt) => {{
        let indices = 0..$n;
        let mut list = Vec::with_capacity(indices.size_hint().0.min(1024));
        for _ in indices {
            list.push($crate::input!(@read $io $name $item));
        }
        list
    }};
    ($io:tt $name:tt tuple $promise:tt $($part:tt)*) => { ($($crate::input!(@read $io $name $part),)*) };
    // The condition is never run. It is kept so that its names count as used, and its numbers get
    // their types.
    ($io:tt $name:tt {where $found:expr, $op:tt $limit:expr, $text:expr}) => {
        if false {
            let found = $found;
            let _ = found $op $limit;
        }
    };
    ($io:tt $name:tt integer $T:tt []) => { $io.integer::<$T>()? };
    ($io:tt $name:tt integer $T:tt [$bounds:expr]) => {{
        let value = $io.integer::<$T>()?;
        $crate::unchecked(&value, &$bounds);
        value
    }};
    ($io:tt $name:tt {[$T:ty] [] [] [] []}) => { $io.declared::<$T>()? };
    ($io:tt $name:tt {[$T:ty] [$($len:expr)?] [$($set:tt)?] [$($bounds:expr)?] $promise:tt}) => {{
        let value = $io.declared::<$T>()?;
        let _ = ($(&$len,)? $(&$set,)? $($crate::unchecked(&value, &$bounds))?);
        value
    }};
}
