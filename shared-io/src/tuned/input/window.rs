//! The *window*: a buffer of a fixed size, which holds the part of the input that is being read.

use super::position::Position;
use crate::tuned::zeroed::zeroed;
use std::io::{self, ErrorKind, IoSliceMut, Read};

/// This many bytes are kept before the unread data, so that a scanner can look backward from any
/// token.
pub const HISTORY: usize = 32;
/// At this size every `u16` is a valid offset into the data, so the scanners need fewer bounds
/// checks.
pub const CAPACITY: usize = 1 << 16;
/// The history, then the data, then a NUL that stops every scanner, and then padding for loads that
/// reach past the NUL.
pub type Bytes = [u8; HISTORY + CAPACITY + 96];

pub struct Window<'a> {
    pub bytes: Box<Bytes>,
    /// The unread data is `bytes[start..end]`.
    pub start: usize,
    pub end: usize,
    /// The position of `bytes[HISTORY]`.
    origin: Position,
    source: Box<dyn Read + 'a>,
    /// Whether the source may be waiting for the solution's output, which must then be flushed
    /// before a refill.
    pub may_wait: bool,
    /// Whether the input has not yet been checked for a byte-order mark.
    pub is_new: bool,
    pub is_exhausted: bool,
}

impl<'a> Window<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            bytes: zeroed(),
            start: HISTORY,
            end: HISTORY,
            origin: Position { line: 1, column: 1 },
            source,
            may_wait: true,
            is_new: true,
            is_exhausted: false,
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    pub fn position(&self) -> Position {
        self.origin.after(&self.bytes[HISTORY - 1..self.start])
    }

    /// Drops what has been read, and gets more input. It reads only once, since a second read might
    /// block.
    pub fn refill(&mut self) -> io::Result<()> {
        if self.start > HISTORY {
            self.origin = self.position();
            self.bytes.copy_within(self.start - HISTORY..=self.end, 0);
            self.end -= self.start - HISTORY;
            self.start = HISTORY;
        }
        let free = &mut self.bytes[self.end..HISTORY + CAPACITY];
        let count = loop {
            // The bundler keeps methods by name, so `.read` would put `Io::read` in every bundle.
            match self.source.read_vectored(&mut [IoSliceMut::new(free)]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.is_exhausted = count == 0;
        self.end += count;
        self.bytes[self.end] = 0;
        Ok(())
    }

    /// Passes over a leading byte-order mark, which takes up no column.
    pub fn skip_mark(&mut self) {
        self.start += 3;
        self.origin.column = 0;
    }
}
