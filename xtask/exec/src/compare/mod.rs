//! Comparing an output with an answer, as bytes, in constant memory.

use std::fs::File;
use std::io::{self, Read, Seek};

/// Tokens are compared in pieces of this many bytes. A token that fills a whole piece is never read as a number.
const PIECE: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    /// Whitespace must match, except at the ends of lines and at the end of the file.
    #[default]
    Lines,
    Tokens,
    /// Line breaks must match, except at the end of the file. All other whitespace only separates tokens.
    LineTokens,
    /// Every byte must match, except for CRs at the ends of lines, and for the LF that ends the last line.
    Strict,
    /// Every byte must match, except that the output may have LF where the answer has CRLF.
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

/// A position in a text. The line and the column both count from 0, and the column is measured in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextPosition {
    pub line: u64,
    pub column: u64,
}

/// Where two texts first differ: the position in the answer, and then the position in the output.
pub type Difference = [TextPosition; 2];

impl Comparison {
    /// Compares the answer, which comes first in `texts`, with the output. Returns `None` if they match. Each
    /// file is read from its current position, up to the limit of its `Take`.
    pub fn first_difference(&self, texts: [io::Take<File>; 2]) -> io::Result<Option<Difference>> {
        self.difference_between(texts)
    }

    fn difference_between<R: Read + Seek>(
        &self,
        mut texts: [io::Take<R>; 2],
    ) -> io::Result<Option<Difference>> {
        if are_identical(&mut texts)? {
            return Ok(None);
        }
        let [mut answer, mut output] = texts.map(Cursor::new);
        loop {
            if !self.pass_blanks(&mut answer, &mut output)? {
                return Ok(Some([answer.place, output.place]));
            }
            if answer.peek()?.is_none() && output.peek()?.is_none() {
                return Ok(None);
            }
            if pass_shared_tokens(&mut answer, &mut output) {
                continue;
            }
            if let Some(difference) = self.pass_token(&mut answer, &mut output)? {
                return Ok(Some(difference));
            }
        }
    }

    fn pass_blanks<R: Read>(
        &self,
        answer: &mut Cursor<R>,
        output: &mut Cursor<R>,
    ) -> io::Result<bool> {
        if self.mode == Mode::Tokens {
            answer.skip(is_blank)?;
            output.skip(is_blank)?;
            return Ok(true);
        }
        loop {
            if self.mode == Mode::LineTokens {
                answer.skip(|byte| is_blank(byte) && byte != b'\n')?;
                output.skip(|byte| is_blank(byte) && byte != b'\n')?;
            }
            match (answer.peek()?, output.peek()?) {
                (Some(a), Some(b)) if a == b && is_blank(a) => {
                    answer.advance(a);
                    output.advance(b);
                }
                (a, b) if !a.is_some_and(is_blank) && !b.is_some_and(is_blank) => return Ok(true),
                (Some(b'\r'), Some(b'\n')) if self.mode == Mode::Exact => {
                    answer.advance(b'\r');
                    if answer.peek()? != Some(b'\n') {
                        return Ok(false);
                    }
                }
                _ if self.mode == Mode::Exact => return Ok(false),
                _ if self.mode == Mode::Strict => {
                    if !pass_line_endings(answer, output)? {
                        return Ok(false);
                    }
                }
                _ => {
                    let places = (answer.place, output.place);
                    if !pass_trailing_blanks(answer, output)? {
                        if answer.peek()?.is_some() && output.peek()?.is_some() {
                            (answer.place, output.place) = places;
                        }
                        return Ok(false);
                    }
                }
            }
        }
    }

    fn pass_token<R: Read>(
        &self,
        answer: &mut Cursor<R>,
        output: &mut Cursor<R>,
    ) -> io::Result<Option<Difference>> {
        let mut may_be_number = true;
        loop {
            let starts = [answer.place, output.place];
            let (expected, got) = (answer.piece()?, output.piece()?);
            let is_last = expected.len() < PIECE && got.len() < PIECE;
            let are_alike =
                |a: &u8, b: &u8| a == b || self.ignore_case && a.eq_ignore_ascii_case(b);
            let shared = expected.iter().zip(got).take_while(|(a, b)| are_alike(a, b)).count();
            let is_same = shared == expected.len().max(got.len());
            if !(is_same || may_be_number && is_last && self.is_close(expected, got)) {
                let column = |start: TextPosition| start.column + shared as u64;
                return Ok(Some(
                    starts.map(|start| TextPosition { column: column(start), ..start }),
                ));
            }
            if is_last {
                return Ok(None);
            }
            may_be_number = false;
        }
    }

    fn is_close(&self, expected: &[u8], got: &[u8]) -> bool {
        let (Some(answer), Some(output)) = (parse::<f64>(expected), parse::<f64>(got)) else {
            return false;
        };
        let error = match (parse::<i128>(expected), parse::<i128>(got)) {
            // Integers are subtracted exactly, because two different large integers can round to the same `f64`.
            (Some(answer), Some(output)) => answer.abs_diff(output) as f64,
            // Parsing a decimal rounds it. Allow for that rounding, so that an output which is off by exactly the
            // tolerance still passes.
            _ => (answer - output).abs() - f64::EPSILON * answer.abs().max(output.abs()),
        };
        let relative = self.relative_tolerance.map(|tolerance| tolerance * answer.abs());
        let mut allowed = self.absolute_tolerance.into_iter().chain(relative);
        answer.is_finite() && output.is_finite() && allowed.any(|most| error <= most)
    }
}

/// A fast path: moves both cursors past the whole tokens that come next and are the same in both buffers, byte
/// for byte. Every mode accepts identical text. Returns whether the cursors moved.
fn pass_shared_tokens<R>(answer: &mut Cursor<R>, output: &mut Cursor<R>) -> bool {
    let (ours, theirs) = (&answer.buffer[answer.next..], &output.buffer[output.next..]);
    let (mut len, mut breaks, mut line_start, mut reached) = (0, 0, 0, (0, 0, 0));
    while len < ours.len() && len < theirs.len() {
        if is_blank(ours[len]) && is_blank(theirs[len]) {
            reached = (len, breaks, line_start);
        }
        if ours[len] != theirs[len] {
            break;
        }
        len += 1;
        if ours[len - 1] == b'\n' {
            (breaks, line_start) = (breaks + 1, len);
        }
    }
    let (len, breaks, line_start) = reached;
    for cursor in [answer, output] {
        let column = if breaks == 0 { cursor.place.column } else { 0 } + (len - line_start) as u64;
        cursor.next += len;
        cursor.place = TextPosition { line: cursor.place.line + breaks, column };
    }
    len > 0
}

/// Skips a difference in whitespace under `Mode::Lines`, and returns whether it is allowed. It is allowed if both
/// texts have only blanks left on the line, or if both have only whitespace left in the file.
fn pass_trailing_blanks<R: Read>(
    answer: &mut Cursor<R>,
    output: &mut Cursor<R>,
) -> io::Result<bool> {
    let is_trailing = |byte| matches!(byte, b' ' | b'\t' | b'\r');
    Ok(match (answer.skip(is_trailing)?, output.skip(is_trailing)?) {
        (Some(b'\n'), Some(b'\n')) => true,
        (None, _) => output.skip(is_blank)?.is_none(),
        (_, None) => answer.skip(is_blank)?.is_none(),
        _ => false,
    })
}

/// Skips a difference in whitespace under `Mode::Strict`, and returns whether it is allowed. Both texts must be
/// at the end of a line, apart from CRs. If one text ends there without an LF, the other must have no further
/// line.
fn pass_line_endings<R: Read>(answer: &mut Cursor<R>, output: &mut Cursor<R>) -> io::Result<bool> {
    let mut has_run_out = false;
    for cursor in [&mut *answer, &mut *output] {
        match cursor.skip(|byte| byte == b'\r')? {
            Some(b'\n') => cursor.advance(b'\n'),
            None if cursor.place.column > 0 => has_run_out = true,
            _ => return Ok(false),
        }
    }
    Ok(!has_run_out || answer.peek()?.is_none() && output.peek()?.is_none())
}

/// Whether the two texts have the same bytes, which is the usual case and is quick to check. If they differ, both
/// readers are moved back to where they started.
fn are_identical<R: Read + Seek>(texts: &mut [io::Take<R>; 2]) -> io::Result<bool> {
    let len = texts[0].limit();
    if len != texts[1].limit() {
        return Ok(false);
    }
    let mut blocks = [(); 2].map(|()| vec![0; len.min(1 << 16) as usize]);
    while blocks[0] == blocks[1] {
        let size = texts[0].limit().min(1 << 16) as usize;
        if size == 0 {
            return Ok(true);
        }
        for (text, block) in texts.iter_mut().zip(&mut blocks) {
            text.read_exact(&mut block[..size])?;
        }
    }
    for text in texts {
        let read = len - text.limit();
        text.get_mut().seek_relative(-(read as i64))?;
        text.set_limit(len);
    }
    Ok(false)
}

fn parse<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    std::str::from_utf8(token).ok()?.parse().ok()
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// A buffered reader that knows its line and column.
struct Cursor<R> {
    text: io::Take<R>,
    buffer: Vec<u8>,
    next: usize,
    place: TextPosition,
    piece: Vec<u8>,
}

impl<R: Read> Cursor<R> {
    fn new(text: io::Take<R>) -> Self {
        Self {
            text,
            buffer: Vec::new(),
            next: 0,
            place: TextPosition::default(),
            piece: Vec::new(),
        }
    }

    #[inline(always)]
    fn peek(&mut self) -> io::Result<Option<u8>> {
        if self.next < self.buffer.len() { Ok(Some(self.buffer[self.next])) } else { self.refill() }
    }

    #[cold]
    fn refill(&mut self) -> io::Result<Option<u8>> {
        self.buffer.clear();
        self.next = 0;
        self.text.by_ref().take(1 << 16).read_to_end(&mut self.buffer)?;
        Ok(self.buffer.first().copied())
    }

    #[inline(always)]
    fn advance(&mut self, byte: u8) {
        self.next += 1;
        self.place.column += 1;
        if byte == b'\n' {
            self.place = TextPosition { line: self.place.line + 1, column: 0 };
        }
    }

    /// Skips the bytes for which `skips` is true. Returns the next byte, or `None` at the end of the text.
    fn skip(&mut self, skips: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if skips(byte) => self.advance(byte),
                other => return Ok(other),
            }
        }
    }

    /// Reads up to `PIECE` bytes of the token at the cursor.
    fn piece(&mut self) -> io::Result<&[u8]> {
        self.piece.clear();
        while self.piece.len() < PIECE
            && let Some(byte) = self.peek()?.filter(|&byte| !is_blank(byte))
        {
            self.piece.push(byte);
            self.advance(byte);
        }
        Ok(&self.piece)
    }
}

#[cfg(test)]
mod tests;
