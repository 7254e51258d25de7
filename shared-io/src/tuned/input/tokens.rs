//! Splitting the input into words, characters and lines, whatever chunks it arrives in.

use super::portable::{is_separator, skip_separators, skip_visible};
use super::position::{is_break, starts_char};
use super::streams::{LastRead, Streams, Token};
use super::window::CAPACITY;
use crate::tuned::error::{Error, Result};
use std::str::{from_utf8, FromStr};

const LONGEST_NUMBER: usize = 1000;
const LONGEST_TEXT: usize = 256 << 20;
/// DOS put this byte at the end of a file, and old judge data still has it.
const END_MARK: u8 = 0x1A;

impl Streams<'_> {
    /// Returns the byte at `offset` in the unread data, and waits for it if need be.
    fn raw_byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while offset >= self.window.unread().len() && !self.window.is_exhausted {
            if self.window.may_wait {
                self.output.flush()?;
            }
            let refilled = self.window.refill();
            refilled.map_err(|error| Error::new(format!("cannot read the input: {error}")))?;
        }
        Ok(self.window.unread().get(offset).copied())
    }

    /// Returns the character at `offset` and its length in bytes. A byte that is not valid UTF-8
    /// counts as U+FFFD.
    fn peek(&mut self, offset: usize) -> Result<Option<(char, usize)>> {
        let first = match self.raw_byte(offset)? {
            Some(END_MARK) if self.only_breaks_from(offset + 1)? => return Ok(None),
            Some(byte) if byte.is_ascii() => return Ok(Some((byte.into(), 1))),
            Some(byte) => byte,
            None => return Ok(None),
        };
        let mut len = 1;
        while len < first.leading_ones().min(4) as usize
            && matches!(self.raw_byte(offset + len)?, Some(byte) if !starts_char(byte))
        {
            len += 1;
        }
        let text = from_utf8(&self.window.unread()[offset..offset + len]);
        let found = text.unwrap_or("").chars().next();
        Ok(Some(found.map_or(('\u{FFFD}', 1), |c| (c, len))))
    }

    /// Whether the input ends after a few more line breaks or end marks.
    fn only_breaks_from(&mut self, offset: usize) -> Result<bool> {
        for offset in offset..offset + 128 {
            match self.raw_byte(offset)? {
                Some(b'\r' | b'\n' | END_MARK) => {}
                other => return Ok(other.is_none()),
            }
        }
        Ok(false)
    }

    /// Returns the offset of the first character that is not a blank. With `in_line`, it also stops
    /// at a line break.
    pub fn find_token(&mut self, in_line: bool) -> Result<Option<usize>> {
        self.end_batch();
        if std::mem::take(&mut self.window.is_new) {
            match (self.peek(0)?, self.window.unread()) {
                (Some(('\u{FEFF}', _)), _) => self.window.skip_mark(),
                #[cfg(not(feature = "bundled"))]
                (_, [0xFE | 0xFF, ..]) => return Err(self.error_here(0, &super::errors::UTF_16)),
                _ => {}
            }
        }
        let mut offset = 0;
        while let Some((c, len)) = self.peek(offset)? {
            if !is_blank(c) || in_line && matches!(c, '\r' | '\n') {
                return Ok(Some(offset));
            }
            offset += len;
            // A very long run of blanks is consumed, or it would fill the window.
            if offset > CAPACITY / 2 {
                self.window.start += std::mem::take(&mut offset);
                self.last = LastRead::Text(0);
            }
        }
        Ok(None)
    }

    /// Moves characters into `copy` until `stops` is true of one. More than `longest` bytes are an
    /// error.
    fn copy_until(&mut self, longest: usize, stops: impl Fn(char) -> bool) -> Result {
        self.copy.clear();
        while self.copy.len() <= longest {
            let len = match self.peek(0)? {
                Some((c, len)) if !stops(c) => len,
                _ => break,
            };
            let start = self.window.start;
            let end = skip_visible(&self.window.bytes, start + len);
            let end = end.min(start + len + longest - self.copy.len());
            self.copy.extend_from_slice(&self.window.bytes[start..end]);
            self.window.start = end;
        }
        self.last = LastRead::Text(self.copy.iter().filter(|&&b| starts_char(b)).count());
        if self.copy.len() > longest {
            return Err(self.unexpected(&format!("at most {longest} bytes"), Some(Token::Copied)));
        }
        Ok(())
    }

    #[inline(always)]
    fn next_token(&mut self, longest: usize) -> Result<Option<Token>> {
        self.end_batch();
        let bytes = &*self.window.bytes;
        let start = skip_separators(bytes, self.window.start);
        let end = skip_visible(bytes, start);
        if !is_separator(bytes[end]) || end - start > longest {
            return self.copy_token(longest);
        }
        self.window.start = end;
        self.last = LastRead::Text(end - start);
        Ok(Some(Token::InWindow(start)))
    }

    /// Reads a token that is not plain, or that reaches the end of the window.
    #[cold]
    fn copy_token(&mut self, longest: usize) -> Result<Option<Token>> {
        match self.find_token(false)? {
            Some(offset) => self.window.start += offset,
            None => return Ok(None),
        }
        self.copy_until(longest, is_blank)?;
        Ok(Some(Token::Copied))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn text_of(&self, token: Token) -> Result<&str> {
        let bytes = self.bytes_of(token);
        debug_assert!(matches!(token, Token::Copied) || bytes.is_ascii());
        match token {
            // SAFETY: only `next_token` and `short_word` make this kind of token, and both have
            // seen that every byte is ASCII.
            Token::InWindow(_) => Ok(unsafe { std::str::from_utf8_unchecked(bytes) }),
            Token::Copied => from_utf8(bytes).map_err(|_| self.unexpected(&"text", Some(token))),
        }
    }

    /// This is never inlined, so it is compiled once with the library, and not after every edit of
    /// a solution.
    #[inline(never)]
    pub fn number_token(&mut self) -> Result<Option<Token>> {
        self.next_token(LONGEST_NUMBER)
    }

    pub fn next_parsed<T: FromStr>(&mut self) -> Result<T> {
        let token = self.next_token(LONGEST_TEXT)?;
        let value = token.and_then(|token| from_utf8(self.bytes_of(token)).ok()?.parse().ok());
        value.ok_or_else(|| self.unexpected(&format!("a `{}`", std::any::type_name::<T>()), token))
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> Result<Token> {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.short_word() {
            return Ok(token);
        }
        self.any_word()
    }

    fn any_word(&mut self) -> Result<Token> {
        let token = self.next_token(LONGEST_TEXT)?;
        token.ok_or_else(|| self.unexpected(&"a word", None))
    }

    #[inline]
    pub fn next_char(&mut self) -> Result<char> {
        self.end_batch();
        let mut at = skip_separators(&self.window.bytes, self.window.start);
        let mut found = (char::from(self.window.bytes[at]), 1);
        if !found.0.is_ascii_graphic() {
            let offset = self.find_token(false)?;
            let offset = offset.ok_or_else(|| self.unexpected(&"a character", None))?;
            found = self.peek(offset)?.unwrap_or(found);
            at = self.window.start + offset;
        }
        self.window.start = at + found.1;
        self.last = LastRead::Text(1);
        match found {
            ('\u{FFFD}' | '\0', 1) => {
                self.copy = vec![self.window.bytes[at]];
                Err(self.unexpected(&"a character", Some(Token::Copied)))
            }
            _ => {
                #[cfg(target_arch = "x86_64")]
                self.parse_after_char();
                Ok(found.0)
            }
        }
    }

    /// Reads a line, and leaves its ending unread. Reading a CR would mean waiting to see whether
    /// an LF follows, which could block an interactive solution.
    pub fn next_line(&mut self) -> Result<String> {
        let start = match self.find_token(true)? {
            _ if matches!(self.last, LastRead::Nothing) => Some(0),
            Some(at) if self.window.unread()[at] == b'\r' => {
                Some(at + 1 + usize::from(self.raw_byte(at + 1)? == Some(b'\n')))
            }
            Some(at) => Some(at + usize::from(is_break(self.window.unread()[at]))),
            None => None,
        };
        match start {
            Some(start) if self.peek(start)?.is_some() => self.window.start += start,
            _ => return Err(self.unexpected(&"a line", None)),
        }
        self.copy_until(LONGEST_TEXT, |c| matches!(c, '\r' | '\n'))?;
        self.text_of(Token::Copied).map(String::from)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}
