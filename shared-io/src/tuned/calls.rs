//! The calls that a solution makes.

use super::error::{Error, Result};
use super::{integer::Integer, io::Io, readable::Readable, writable::Writable};
use std::fmt::{self, Display};

impl Io<'_> {
    /// Reads an integer, a float, a `bool`, a `char`, a word as a `String`, or a tuple or array.
    ///
    /// ```
    /// let output = shared_io::run_str("pi 3.14", |io| {
    ///     let (name, value): (String, f64) = io.read()?;
    ///     io.write((value, name))
    /// });
    /// assert_eq!(output.unwrap(), "3.14 pi");
    /// ```
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Reads an integer that must lie in `range`.
    ///
    /// ```
    /// let output = shared_io::run_str("8", |io| {
    ///     let row = io.read_in(1..=8)?;
    ///     io.write(row - 1)
    /// });
    /// assert_eq!(output.unwrap(), "7");
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn read_in<T: Integer>(&mut self, range: impl std::ops::RangeBounds<T>) -> Result<T> {
        let source = std::panic::Location::caller();
        self.scan_integer(range).map_err(|error| error.at(source))
    }

    /// Reads `count` values. Memory grows as they arrive, so a wrong count cannot exhaust it.
    ///
    /// ```
    /// let output = shared_io::run_str("1 2 3", |io| {
    ///     let values: Vec<i64> = io.read_vec(3)?;
    ///     io.write(values.iter().sum::<i64>())
    /// });
    /// assert_eq!(output.unwrap(), "6");
    /// ```
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        T::read_list(self, count)
    }

    /// Reads a word without allocating. To keep the word, use `read::<String>()` instead.
    ///
    /// ```
    /// let output = shared_io::run_str("pop", |io| {
    ///     let change = if io.read_word()? == "push" { 1 } else { -1 };
    ///     io.write(change)
    /// });
    /// assert_eq!(output.unwrap(), "-1");
    /// ```
    #[inline]
    pub fn read_word(&mut self) -> Result<&str> {
        let token = self.scan_word()?;
        self.streams.text_of(token)
    }

    /// Reads a word as bytes in any encoding: a row of a grid, say.
    ///
    /// ```
    /// let output = shared_io::run_str("#.#", |io| {
    ///     let row = io.read_bytes()?;
    ///     io.write_bytes(&row[1..])
    /// });
    /// assert_eq!(output.unwrap(), ".#");
    /// ```
    #[inline]
    pub fn read_bytes(&mut self) -> Result<Vec<u8>> {
        let token = self.scan_word()?;
        Ok(self.streams.bytes_of(token).to_vec())
    }

    /// Reads a word as characters.
    ///
    /// ```
    /// let output = shared_io::run_str("华容道", |io| {
    ///     let word = io.read_chars()?;
    ///     io.write(word.len())
    /// });
    /// assert_eq!(output.unwrap(), "3");
    /// ```
    #[inline]
    pub fn read_chars(&mut self) -> Result<Vec<char>> {
        Ok(self.read_word()?.chars().collect())
    }

    /// Reads a line, without its ending.
    ///
    /// If the current line has tokens left, the result is the rest of that line, from its next
    /// token. Otherwise it is the whole next line, even an empty one. So after the `3` of either
    /// `"3 a b"` or `"3\na b"`, the line is `"a b"`.
    ///
    /// ```
    /// let output = shared_io::run_str("3\na b\n", |io| {
    ///     let (_, line) = (io.read::<u8>()?, io.read_line()?);
    ///     io.write(line)
    /// });
    /// assert_eq!(output.unwrap(), "a b");
    /// ```
    pub fn read_line(&mut self) -> Result<String> {
        self.with_streams(|streams| streams.next_line())
    }

    /// Whether another token follows. It takes nothing from the input, except that a run of more
    /// than 32 KiB of blanks is passed over.
    ///
    /// ```
    /// let output = shared_io::run_str("1 2 3\n", |io| {
    ///     let mut sum = 0;
    ///     while io.has_more()? {
    ///         sum += io.read::<i64>()?;
    ///     }
    ///     io.write(sum)
    /// });
    /// assert_eq!(output.unwrap(), "6");
    /// ```
    #[inline(always)]
    pub fn has_more(&mut self) -> Result<bool> {
        Ok(self.taken < self.parsed
            || self.with_streams(|streams| streams.find_token(false))?.is_some())
    }

    /// Makes an error for input that breaks the problem's own rules. It has the line and column of
    /// what was read last.
    ///
    /// ```
    /// let output = shared_io::run_str("4 4", |io| {
    ///     let (from, to): (u8, u8) = io.read()?;
    ///     if from == to {
    ///         return Err(io.error("the ends are the same"));
    ///     }
    ///     Ok(())
    /// });
    /// assert_eq!(output.unwrap_err().to_string(), "line 1, column 3: the ends are the same");
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn error(&mut self, message: impl Display) -> Error {
        self.broken_rule(&message).at(std::panic::Location::caller())
    }

    /// Writes a value. The parts of a tuple, array, slice or vector get spaces between them.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| io.write(("path:", vec![1, 4, 2])));
    /// assert_eq!(output.unwrap(), "path: 1 4 2");
    /// ```
    #[inline(always)]
    pub fn write(&mut self, value: impl Writable) -> Result {
        value.write_to(self)
    }

    /// Writes a value and ends the line.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| io.writeln((3, 'x', 0.5)));
    /// assert_eq!(output.unwrap(), "3 x 0.5\n");
    /// ```
    #[inline(always)]
    pub fn writeln(&mut self, value: impl Writable) -> Result {
        value.write_then(self, Some(b'\n'))
    }

    /// `write!` and `writeln!` call this, so they work with no trait imported.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| {
    ///     let (case, answer) = (1, 0.5);
    ///     writeln!(io, "Case #{case}: {answer:.2}")
    /// });
    /// assert_eq!(output.unwrap(), "Case #1: 0.50\n");
    /// ```
    #[inline(always)]
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result {
        self.with_streams(|streams| streams.output.write_formatted(text))
    }
}
