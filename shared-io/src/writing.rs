//! The writing calls that both readers share, since they use only other public calls.

use crate::{Io, Result, Writable};

impl Io<'_> {
    /// Writes `values` with `separator` between them, and ends the line.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| io.writeln_joined(1..=3, ", "));
    /// assert_eq!(output.unwrap(), "1, 2, 3\n");
    /// ```
    pub fn writeln_joined<I>(&mut self, values: I, separator: &str) -> Result
    where
        I: IntoIterator,
        I::Item: Writable,
    {
        for (index, value) in values.into_iter().enumerate() {
            // With a length that is known to be 1, the copy becomes a single store.
            match separator.as_bytes() {
                _ if index == 0 => {}
                &[byte] => self.write_bytes(&[byte])?,
                bytes => self.write_bytes(bytes)?,
            }
            value.write_to(self)?;
        }
        self.write("\n")
    }

    /// Writes each value on a line of its own. If the values are lists, this writes a table.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| io.write_lines([[1, 2], [3, 4]]));
    /// assert_eq!(output.unwrap(), "1 2\n3 4\n");
    /// ```
    pub fn write_lines(&mut self, values: impl IntoIterator<Item = impl Writable>) -> Result {
        values.into_iter().try_for_each(|value| self.writeln(value))
    }

    /// Writes rows of bytes or characters as text, one to a line, with nothing between the cells.
    ///
    /// ```
    /// let output = shared_io::run_str("#. .#", |io| {
    ///     shared_io::input! { io, grid: [shared_io::Chars; 2] }
    ///     io.write_grid(&grid)
    /// });
    /// assert_eq!(output.unwrap(), "#.\n.#\n");
    /// ```
    pub fn write_grid<C: GridCell>(
        &mut self,
        rows: impl IntoIterator<Item = impl AsRef<[C]>>,
    ) -> Result {
        for row in rows {
            C::write_row(row.as_ref(), self)?;
            self.write("\n")?;
        }
        Ok(())
    }

    /// Writes `Yes` or `No`, and ends the line.
    ///
    /// ```
    /// let output = shared_io::run_str("", |io| io.write_yes_no(2 + 2 == 5));
    /// assert_eq!(output.unwrap(), "No\n");
    /// ```
    pub fn write_yes_no(&mut self, is_yes: bool) -> Result {
        self.writeln(if is_yes { "Yes" } else { "No" })
    }
}

/// A cell that `write_grid` can write: a `u8` or a `char`.
pub trait GridCell: Sized {
    fn write_row(row: &[Self], io: &mut Io) -> Result;
}

impl GridCell for u8 {
    fn write_row(row: &[u8], io: &mut Io) -> Result {
        io.write_bytes(row)
    }
}

impl GridCell for char {
    fn write_row(row: &[char], io: &mut Io) -> Result {
        io.write(String::from_iter(row))
    }
}
