//! The calls that a solution makes.

use crate::input::{Batch, Item, Window};
use crate::output::Output;
use crate::{Error, Integer, Readable, Result, Writable};
use std::fmt::Display;
use std::io::{Read, Write};
use std::ops::RangeBounds;

/// A solution's input and output. They are one value so that a read can flush before it waits.
pub struct Io<'a> {
    pub(crate) batch: Batch,
    pub(crate) window: Window<'a>,
    pub(crate) last: Item,
    /// Holds a token or line that could not be lent straight from the window.
    pub(crate) spill: Vec<u8>,
    pub(crate) output: Output<'a>,
}

impl<'a> Io<'a> {
    /// Reads and writes any streams. Dropping it flushes; call [`Io::flush`] to see a failure.
    pub fn new(input: impl Read + 'a, output: impl Write + 'a) -> Self {
        Self {
            batch: Batch::new(),
            window: Window::new(Box::new(input)),
            last: Item::Nothing,
            spill: Vec::new(),
            output: Output::new(Box::new(output)),
        }
    }

    /// Reads an integer, a float, a `char`, a word as a `String`, or a tuple or array of them.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads an integer that must lie in `range`.
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Result<T> {
        match self.batch.take(&range) {
            Some(value) => Ok(value),
            None => self.next_integer(range),
        }
    }

    /// Reads `count` values. Memory grows with what arrives, so a false count costs nothing.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = Vec::new();
        while values.len() < count {
            values.push(self.read()?);
            T::take_ready(self, count - values.len(), &mut values);
        }
        Ok(values)
    }

    /// Reads a word without allocating, to match on it. `read::<String>()` gives one to keep.
    #[inline]
    pub fn read_word(&mut self) -> Result<&str> {
        self.next_word()
    }

    /// Reads a word as bytes in any encoding: a row of a grid, say.
    pub fn read_bytes(&mut self) -> Result<Vec<u8>> {
        self.next_bytes().map(<[u8]>::to_vec)
    }

    /// Reads a word as characters.
    pub fn read_chars(&mut self) -> Result<Vec<char>> {
        Ok(self.read_word()?.chars().collect())
    }

    /// Reads a line, without its ending.
    ///
    /// If more than blanks is left of the line being read, this is that rest, from its first token.
    /// Otherwise it is the whole next line, even an empty one. So after the `3` of either `"3 a b"`
    /// or `"3\na b"`, the line is `"a b"`.
    pub fn read_line(&mut self) -> Result<String> {
        self.next_line()
    }

    /// Whether another token follows. It takes nothing from the input, except that a run of more
    /// than 32 KiB of blanks is passed over.
    #[inline(always)]
    pub fn has_more(&mut self) -> Result<bool> {
        Ok(!self.batch.is_empty() || self.find_token()?.is_some())
    }

    /// An error for input that breaks the problem's own rules, placed at what was read last.
    #[cold]
    pub fn error(&mut self, message: impl Display) -> Error {
        self.settle();
        self.error_at_last_item(&message)
    }

    /// Writes a value. The parts of a tuple, array, slice or vector get spaces between them.
    #[inline(always)]
    pub fn write(&mut self, value: impl Writable) -> Result {
        value.write(self)
    }

    /// Writes a value and ends the line.
    #[inline(always)]
    pub fn writeln(&mut self, value: impl Writable) -> Result {
        value.write(self)?;
        self.output.byte(b'\n')
    }

    /// Writes `values` with `separator` between them, and ends the line.
    pub fn writeln_joined<I>(&mut self, values: I, separator: &str) -> Result
    where
        I: IntoIterator,
        I::Item: Writable,
    {
        self.join(values.into_iter(), separator)?;
        self.output.byte(b'\n')
    }

    /// Writes bytes as they are. `write` would print them as numbers.
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result {
        self.output.bytes(bytes)
    }

    /// Sends what is buffered. Reads and the end of the program do this unasked.
    pub fn flush(&mut self) -> Result {
        self.output.flush()
    }
}
