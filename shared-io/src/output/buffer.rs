//! The fixed buffer that output streams through.

use super::digits::{Room, ROOM};
use crate::{Error, Result};
use std::io::{self, Write};

const CAPACITY: usize = 1 << 16;

pub struct Output<'a> {
    bytes: Box<[u8; CAPACITY + ROOM]>,
    pub len: usize,
    sink: Box<dyn Write + 'a>,
    /// A failed write is remembered, so that it is reported even if the solution ignored it.
    pub failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    pub fn new(sink: Box<dyn Write + 'a>) -> Self {
        Self { bytes: crate::zeroed(), len: 0, sink, failure: None }
    }

    /// Space for a few bytes at `at`, unless the buffer is full.
    #[inline(always)]
    pub fn room(&mut self, at: usize) -> Option<&mut Room> {
        (at <= CAPACITY).then(|| (&mut self.bytes[at..at + ROOM]).try_into().ok())?
    }

    #[cold]
    pub fn flush(&mut self) -> Result {
        let len = std::mem::take(&mut self.len);
        if len > 0 && self.failure.is_none() {
            let written = self.sink.write_all(&self.bytes[..len]);
            self.failure = written.and(self.sink.flush()).err();
        }
        match &self.failure {
            Some(error) => Err(Error::new(format!("cannot write the output: {error}"))),
            None => Ok(()),
        }
    }
}
