//! The numbered lines around the place where an output and its answer differ.

use crate::support::text::{count, one_line};
use anyhow::Result;
use gridwalk_exec::TextPosition;
use std::fmt;
use std::io::{BufRead, BufReader, Read};

const LINES_AROUND: u64 = 2;
const WIDTH: u64 = 90;

#[derive(Clone)]
pub struct Window {
    pub place: TextPosition,
    pub lines: Vec<Line>,
    /// How many lines of the text are left out before `lines`, and how many after.
    pub earlier: u64,
    pub later: u64,
}

/// At most `WIDTH` bytes of one line.
#[derive(Clone)]
pub struct Line {
    /// The line's number in the text, counted from 0.
    pub index: u64,
    pub bytes: Vec<u8>,
    /// How many bytes of the line are left out before `bytes`, and how many after.
    pub before: u64,
    pub after: u64,
}

impl Window {
    pub fn around(place: TextPosition, text: &mut dyn Read) -> Result<Self> {
        let mut text = BufReader::with_capacity(1 << 16, text);
        let first = place.line.saturating_sub(LINES_AROUND);
        let (earlier, mut lines) = (skip_lines(&mut text, first)?, Vec::new());
        for index in first..=place.line + LINES_AROUND {
            let is_far_right = index == place.line && place.column > WIDTH - 10;
            let before = if is_far_right { place.column - WIDTH / 2 } else { 0 };
            lines.extend(take_line(&mut text, index, before)?);
        }
        Ok(Self { place, lines, earlier, later: skip_lines(&mut text, u64::MAX)? })
    }

    /// Returns the line that has the difference, or `None` if the text ends before that line.
    pub fn focus(&self) -> Option<&Line> {
        self.lines.iter().find(|line| line.index == self.place.line)
    }

    /// Returns the token that contains the difference or ends just before it, as far as the window shows that
    /// token.
    pub fn token(&self) -> &[u8] {
        let Some(line) = self.focus() else { return &[] };
        let column = (self.place.column - line.before) as usize;
        let (before, after) = line.bytes.split_at(column.min(line.bytes.len()));
        let start = before.iter().rposition(u8::is_ascii_whitespace).map_or(0, |blank| blank + 1);
        let end = after.iter().position(u8::is_ascii_whitespace).unwrap_or(after.len());
        &line.bytes[start..before.len() + end]
    }
}

fn skip_lines(text: &mut impl BufRead, most: u64) -> Result<u64> {
    let mut skipped = 0;
    while skipped < most && text.skip_until(b'\n')? > 0 {
        skipped += 1;
    }
    Ok(skipped)
}

fn take_line(text: &mut impl BufRead, index: u64, before: u64) -> Result<Option<Line>> {
    if text.fill_buf()?.is_empty() {
        return Ok(None);
    }
    std::io::copy(&mut text.take(before), &mut std::io::sink())?;
    let mut bytes = Vec::new();
    text.take(WIDTH).read_until(b'\n', &mut bytes)?;
    let after = match bytes.pop_if(|last| *last == b'\n') {
        Some(_) => 0,
        None => text.skip_until(b'\n')? as u64,
    };
    Ok(Some(Line { index, bytes, before, after }))
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.before > 0 {
            write!(f, "[{}]", count(self.before, "byte"))?;
        }
        f.write_str(&one_line(&self.bytes))?;
        // `after` includes the line break, so a value of 1 means that no visible text is left out.
        if self.after > 1 {
            write!(f, "[{}]", count(self.after, "byte"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.earlier > 0 {
            writeln!(f, "  [{} left out]", count(self.earlier, "earlier line"))?;
        }
        for line in &self.lines {
            let mark = if line.index == self.place.line { '>' } else { ' ' };
            writeln!(f, "{mark} {:>4} | {line}", line.index + 1)?;
        }
        if self.focus().is_none() {
            writeln!(f, "> [the end]")?;
        }
        if self.later > 0 {
            writeln!(f, "  [{} left out]", count(self.later, "later line"))?;
        }
        Ok(())
    }
}
