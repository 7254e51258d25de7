//! The calls that a solution makes.

use crate::input::{Batch, Item, Window};
use crate::output::{Output, Room, ROOM};
use crate::streams::Streams;
use crate::{Error, Integer, Readable, Result, Writable};
use std::fmt::Display;
use std::io::{Read, Write};
use std::ops::RangeBounds;

/// A solution's input and output. They are one value so that a read can flush before it waits.
pub struct Io<'a> {
    // Copies of the three counters that the fast paths move. No call that is not inlined ever sees
    // their address, so the compiler can keep them in registers through a solution's loop.
    taken: usize,
    parsed: usize,
    written: usize,
    streams: Box<Streams<'a>>,
}

impl<'a> Io<'a> {
    /// Reads and writes any streams. Dropping it flushes; call [`Io::flush`] to see a failure.
    pub fn new(input: impl Read + 'a, output: impl Write + 'a) -> Self {
        let streams = Box::new(Streams {
            batch: Batch::new(),
            window: Window::new(Box::new(input)),
            last: Item::Nothing,
            spill: Vec::new(),
            output: Output::new(Box::new(output)),
        });
        Self { taken: 0, parsed: 0, written: 0, streams }
    }

    /// The way to everything but the fast paths.
    #[inline(always)]
    pub(super) fn slowly<T>(&mut self, work: impl FnOnce(&mut Streams) -> T) -> T {
        let streams = &mut *self.streams;
        (streams.batch.next, streams.output.len) = (self.taken, self.written);
        let result = work(streams);
        (self.taken, self.parsed) = (streams.batch.next, streams.batch.len);
        self.written = streams.output.len;
        result
    }

    /// Lets `fill` write a few bytes in place and say how many.
    #[inline(always)]
    pub(super) fn append(&mut self, fill: impl FnOnce(&mut Room) -> usize) -> Result {
        loop {
            if let Some(room) = self.streams.output.room(self.written) {
                self.written += fill(room);
                return Ok(());
            }
            self.flush()?;
        }
    }

    /// Reads an integer, a float, a `char`, a word as a `String`, or a tuple or array of them.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Reads an integer that must lie in `range`.
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Result<T> {
        let is_ready = self.taken < self.parsed;
        let value = match self.streams.batch.get(self.taken, &range) {
            Some(value) if is_ready => {
                self.taken += 1;
                value
            }
            _ => self.slowly(|streams| streams.next_integer(range))?,
        };
        Ok(value)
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
        let token = self.slowly(|streams| streams.next_word())?;
        self.streams.text_of(token)
    }

    /// Reads a word as bytes in any encoding: a row of a grid, say.
    pub fn read_bytes(&mut self) -> Result<Vec<u8>> {
        let token = self.slowly(|streams| streams.next_word())?;
        Ok(self.streams.bytes_of(token).to_vec())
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
        self.slowly(|streams| streams.next_line())
    }

    /// Whether another token follows. It takes nothing from the input, except that a run of more
    /// than 32 KiB of blanks is passed over.
    #[inline(always)]
    pub fn has_more(&mut self) -> Result<bool> {
        Ok(self.taken < self.parsed || self.slowly(|streams| streams.find(false))?.is_some())
    }

    /// An error for input that breaks the problem's own rules, placed at what was read last.
    #[inline(always)]
    pub fn error(&mut self, message: impl Display) -> Error {
        self.slowly(|streams| {
            streams.settle();
            streams.error_at_last_item(&message)
        })
    }

    /// Writes a value. The parts of a tuple, array, slice or vector get spaces between them.
    #[inline(always)]
    pub fn write(&mut self, value: impl Writable) -> Result {
        value.write_to(self)
    }

    /// Writes a value and ends the line.
    #[inline(always)]
    pub fn writeln(&mut self, value: impl Writable) -> Result {
        value.write_then(self, Some(b'\n'))
    }

    /// Writes `values` with `separator` between them, and ends the line.
    pub fn writeln_joined<I>(&mut self, values: I, separator: &str) -> Result
    where
        I: IntoIterator,
        I::Item: Writable,
    {
        for (index, value) in values.into_iter().enumerate() {
            match separator.as_bytes() {
                _ if index == 0 => {}
                &[byte] => self.write_bytes(&[byte])?,
                bytes => self.write_bytes(bytes)?,
            }
            value.write_to(self)?;
        }
        self.write("\n")
    }

    /// Writes bytes as they are. `write` would print them as numbers.
    #[inline(always)]
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result {
        for part in bytes.chunks(ROOM) {
            self.append(|room| {
                room[..part.len()].copy_from_slice(part);
                part.len()
            })?;
        }
        Ok(())
    }

    /// Sends what is buffered. Reads and the end of the program do this unasked.
    #[inline(always)]
    pub fn flush(&mut self) -> Result {
        self.slowly(|streams| streams.output.flush())
    }
}

impl Drop for Io<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
