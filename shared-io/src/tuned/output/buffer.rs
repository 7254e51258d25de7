//! The output buffer, which has a fixed size.

use super::digits::{Room, ROOM};
use crate::tuned::error::{Error, Result};
use crate::tuned::zeroed::zeroed;
use std::fmt;
use std::io::{self, Write};

const CAPACITY: usize = 1 << 18;

pub struct Output<'a> {
    bytes: Box<[u8; CAPACITY + ROOM]>,
    pub len: usize,
    sink: Box<dyn Write + 'a>,
    /// A failed write is remembered, so that it is reported even if the solution ignored it.
    pub failure: Option<io::Error>,
    #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
    pub monitor: Option<super::monitor::Monitor>,
}

impl<'a> Output<'a> {
    pub fn new(sink: Box<dyn Write + 'a>) -> Self {
        Self {
            bytes: zeroed(),
            len: 0,
            sink,
            failure: None,
            #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
            monitor: None,
        }
    }

    /// Returns space for a few bytes at `at`, or `None` if the buffer is full.
    #[inline(always)]
    pub fn room(&mut self, at: usize) -> Option<&mut Room> {
        if at > CAPACITY {
            return None;
        }
        (&mut self.bytes[at..at + ROOM]).try_into().ok()
    }

    #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
    pub fn note_written(&mut self, range: std::ops::Range<usize>) {
        if let Some(monitor) = &mut self.monitor {
            monitor.note(&self.bytes[range]);
        }
    }

    pub fn write_formatted(&mut self, text: fmt::Arguments) -> Result {
        if fmt::write(&mut Formatted(self), text).is_ok() {
            return Ok(());
        }
        // If a write has failed, the flush reports that. Otherwise a `Display` failed by itself.
        self.flush()?;
        Err(Error::new("cannot format the output".into()))
    }

    /// Sends exactly `CAPACITY` bytes and keeps the rest, since writing whole pages to a file is
    /// faster. The buffer must be full.
    #[cold]
    pub fn send_block(&mut self) -> Result {
        let end = std::mem::replace(&mut self.len, CAPACITY);
        self.flush()?;
        self.bytes.copy_within(CAPACITY..end, 0);
        self.len = end - CAPACITY;
        #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
        self.note_written(0..self.len);
        Ok(())
    }

    #[cold]
    pub fn flush(&mut self) -> Result {
        let len = std::mem::take(&mut self.len);
        #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
        if let Some(monitor) = &mut self.monitor {
            monitor.before_sending();
        }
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

/// Lets `fmt::write` write to the buffer. This is a separate type, so that the bundler can drop it
/// from a solution that formats nothing.
struct Formatted<'a, 'io>(&'a mut Output<'io>);

impl fmt::Write for Formatted<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let Self(output) = self;
        for part in text.as_bytes().chunks(ROOM) {
            if output.len > CAPACITY {
                output.send_block().map_err(|_| fmt::Error)?;
            }
            #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
            if let Some(monitor) = &mut output.monitor {
                monitor.note(part);
            }
            output.bytes[output.len..][..part.len()].copy_from_slice(part);
            output.len += part.len();
        }
        Ok(())
    }
}
