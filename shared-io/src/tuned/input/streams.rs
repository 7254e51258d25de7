//! The buffers behind an [`Io`](crate::Io), and all of its state.

use super::{batch::Batch, window::Window};
use crate::tuned::output::Output;
use std::io::{Read, Write};

pub struct Streams<'a> {
    pub batch: Batch,
    pub window: Window<'a>,
    pub last: LastRead,
    /// A copy of the last token or line, if that could not be used where it lay in the window.
    pub copy: Vec<u8>,
    pub output: Output<'a>,
    /// Whether these are stdin and stdout, so that [`Io::exit`](crate::Io::exit) ends the process.
    pub is_standard: bool,
}

/// What was read last. It ends where the unread data starts.
pub enum LastRead {
    Nothing,
    Integer,
    /// Any other token or a line, of this many characters.
    Text(usize),
}

/// Where the bytes of the last token are. This is valid only until the next read.
#[derive(Clone, Copy)]
pub enum Token {
    /// The bytes are in the window, from this index up to the unread data. They are visible ASCII.
    InWindow(usize),
    /// The bytes are in `Streams::copy`.
    Copied,
}

impl<'a> Streams<'a> {
    pub fn new(input: Box<dyn Read + 'a>, output: Box<dyn Write + 'a>) -> Self {
        Self {
            batch: Batch::new(),
            window: Window::new(input),
            last: LastRead::Nothing,
            copy: Vec::new(),
            output: Output::new(output),
            is_standard: false,
        }
    }

    /// Moves the window past the integers that were taken from the batch, and discards the others.
    /// Every read that does not use the batch starts with this.
    #[inline]
    pub fn end_batch(&mut self) {
        if let Some(end) = self.batch.clear() {
            self.window.start = end;
            self.last = LastRead::Integer;
        }
    }

    #[inline]
    pub fn bytes_of(&self, token: Token) -> &[u8] {
        match token {
            Token::InWindow(start) => &self.window.bytes[start..self.window.start],
            Token::Copied => &self.copy,
        }
    }
}
