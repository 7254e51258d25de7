//! The state of an [`Io`], its fast paths, and the ways in which a solution ends.

use super::error::{fail, Error, Result};
use super::input::{Streams, Token};
use super::integer::{bounds_of, Integer};
use super::output::digits::{Room, ROOM};
use std::fmt::Display;
use std::io::{stdin, ErrorKind, Read, Write};
use std::ops::RangeBounds;
use std::panic::{catch_unwind, resume_unwind};

/// A solution's input and output. They are one value so that a read can flush before it waits.
///
/// ```
/// let output = shared_io::run_str("21", |io| {
///     let n: u32 = io.read()?;
///     writeln!(io, "Twice {n} is {}.", 2 * n)
/// });
/// assert_eq!(output.unwrap(), "Twice 21 is 42.\n");
/// ```
pub struct Io<'a> {
    // These are copies of `batch.next`, `batch.len` and `output.len` in `streams`. Only inlined
    // code uses them, so the compiler can keep them in registers throughout a solution's loop.
    pub(super) taken: usize,
    pub(super) parsed: usize,
    written: usize,
    pub(super) streams: Box<Streams<'a>>,
}

/// The payload with which [`Io::exit`] unwinds, when it must not end the process.
struct Exit;

impl<'a> Io<'a> {
    /// Reads and writes any streams. Dropping it flushes; call [`Io::flush`] to see a failure.
    ///
    /// ```
    /// let mut io = shared_io::Io::new("7".as_bytes(), std::io::sink());
    /// assert_eq!(io.read(), Ok(7));
    /// ```
    pub fn new(input: impl Read + 'a, output: impl Write + 'a) -> Self {
        let streams = Box::new(Streams::new(Box::new(input), Box::new(output)));
        Self { taken: 0, parsed: 0, written: 0, streams }
    }

    pub(crate) fn standard() -> Self {
        #[cfg(target_os = "linux")]
        let (output, may_wait) = super::descriptor::standard();
        #[cfg(not(target_os = "linux"))]
        let (output, may_wait) = (std::io::stdout().lock(), true);
        let mut io = Self::new(stdin().lock(), output);
        io.streams.window.may_wait = may_wait;
        io.streams.is_standard = true;
        #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
        io.streams.output.monitor.replace(super::output::monitor::Monitor::new());
        io
    }

    /// Runs code that works on `streams`. The counters are copied into `streams` before it, and
    /// back afterwards.
    #[inline(always)]
    pub(crate) fn with_streams<T>(&mut self, work: impl FnOnce(&mut Streams) -> T) -> T {
        let streams = &mut *self.streams;
        (streams.batch.next, streams.output.len) = (self.taken, self.written);
        let result = work(streams);
        (self.taken, self.parsed) = (streams.batch.next, streams.batch.len);
        self.written = streams.output.len;
        result
    }

    /// Takes the next integer from the batch that was parsed ahead, or else from the text.
    #[doc(hidden)]
    #[inline(always)]
    pub fn scan_integer<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Result<T> {
        let is_ready = self.taken < self.parsed;
        let value = match self.streams.batch.get(self.taken, &range) {
            Some(value) if is_ready => {
                self.taken += 1;
                value
            }
            _ => self.with_streams(|streams| streams.next_integer(range))?,
        };
        Ok(value)
    }

    /// Gives the same as `count` calls of `scan_integer`, but copies whole batches at once.
    #[doc(hidden)]
    pub fn scan_integers<T: Integer>(
        &mut self,
        count: usize,
        range: &impl RangeBounds<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(1024));
        while values.len() < count {
            values.push(self.scan_integer(bounds_of(range))?);
            let left = count - values.len();
            self.with_streams(|streams| streams.batch.take_many(left, range, &mut values));
        }
        Ok(values)
    }

    #[inline(always)]
    pub(super) fn scan_word(&mut self) -> Result<Token> {
        self.with_streams(|streams| streams.next_word())
    }

    /// Makes an error for a broken rule, with the line and column of what was read last.
    #[inline(always)]
    pub(super) fn broken_rule(&mut self, message: &dyn Display) -> Error {
        self.with_streams(|streams| {
            streams.end_batch();
            streams.error_here(streams.last_width(), message).into_broken_rule()
        })
    }

    /// Has `fill` write a few bytes straight into the output buffer. `fill` returns how many it
    /// wrote.
    #[inline(always)]
    pub(super) fn append(&mut self, fill: impl FnOnce(&mut Room) -> usize) -> Result {
        loop {
            if let Some(room) = self.streams.output.room(self.written) {
                #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
                let start = self.written;
                self.written += fill(room);
                #[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
                self.streams.output.note_written(start..self.written);
                return Ok(());
            }
            self.with_streams(|streams| streams.output.send_block())?;
        }
    }

    /// Writes bytes as they are. `write` would print them as numbers.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| io.write_bytes(b"#.#"));
    /// assert_eq!(output.unwrap(), "#.#");
    /// ```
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

    /// Sends the buffered output. That also happens before a read that may wait, and at the end.
    ///
    /// ```
    /// let mut two_bytes = [0; 2];
    /// let mut io = shared_io::Io::new(std::io::empty(), &mut two_bytes[..]);
    /// assert!(io.write("three").and(io.flush()).is_err());
    /// ```
    #[inline(always)]
    pub fn flush(&mut self) -> Result {
        self.with_streams(|streams| streams.output.flush())
    }

    /// Flushes the output. If the solution or the flush has failed, this prints the error and ends
    /// the process. A closed output pipe does not count as a failure.
    #[inline(always)]
    pub(crate) fn finish(&mut self, result: Result) {
        if let Err(error) = result.and(self.flush()) {
            #[cfg(not(feature = "bundled"))]
            error.reject_if_validating();
            let cause = self.streams.output.failure.take();
            if cause.map(|cause| cause.kind()) != Some(ErrorKind::BrokenPipe) {
                fail(error);
            }
        }
    }

    /// Ends the solution at once, from however deep a call, and loses no output.
    /// `std::process::exit` would lose what is still buffered.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| {
    ///     io.writeln("found")?;
    ///     io.exit()
    /// });
    /// assert_eq!(output.unwrap(), "found\n");
    /// ```
    pub fn exit(&mut self) -> ! {
        if self.streams.is_standard {
            self.finish(Ok(()));
            std::process::exit(0);
        }
        resume_unwind(Box::new(Exit))
    }

    /// Runs `solve` so that [`Io::exit`] ends only `solve`, and not the process.
    #[doc(hidden)]
    pub fn run_until_exit(&mut self, solve: impl FnOnce(&mut Io) -> Result) -> Result {
        match catch_unwind(std::panic::AssertUnwindSafe(|| solve(self))) {
            Ok(result) => result,
            Err(cause) if cause.is::<Exit>() => Ok(()),
            Err(cause) => resume_unwind(cause),
        }
    }
}

impl Drop for Io<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
