//! Splitting the input into words, characters and lines, whatever chunks it arrives in.

use super::portable::{is_separator, skip_separators, skip_visible};
use super::position::{is_break, starts_char};
use super::streams::{Item, Streams, Token};
use super::window::CAPACITY;
use crate::tuned::error::{Error, Result};
use std::str::{from_utf8, FromStr};

const LONGEST_NUMBER: usize = 1000;
const LONGEST_TEXT: usize = 256 << 20;
/// What DOS put at the end of a file, and old judge data still has.
const END_MARK: u8 = 0x1A;

impl Streams<'_> {
    /// The byte at `offset` in the unread data, waiting for it if need be.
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

    /// The character at `offset` and its length in bytes. A stray byte counts as U+FFFD.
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

    fn only_breaks_from(&mut self, offset: usize) -> Result<bool> {
        for offset in offset..offset + 128 {
            match self.raw_byte(offset)? {
                Some(b'\r' | b'\n' | END_MARK) => {}
                other => return Ok(other.is_none()),
            }
        }
        Ok(false)
    }

    /// The offset of the first character that is not a blank, or of a line break if `in_line`.
    pub fn find(&mut self, in_line: bool) -> Result<Option<usize>> {
        self.settle();
        if std::mem::take(&mut self.window.is_new) {
            match (self.peek(0)?, self.window.unread()) {
                (Some(('\u{FEFF}', _)), _) => self.window.skip_mark(),
                (_, [0xFE | 0xFF, ..]) => return Err(self.error_here(0, &super::complaint::UTF_16)),
                _ => {}
            }
        }
        let mut offset = 0;
        while let Some((c, len)) = self.peek(offset)? {
            if !is_blank(c) || in_line && matches!(c, '\r' | '\n') {
                return Ok(Some(offset));
            }
            offset += len;
            if offset > CAPACITY / 2 {
                self.window.start += std::mem::take(&mut offset);
                self.last = Item::Text(0);
            }
        }
        Ok(None)
    }

    /// Moves text to `spill` until `stops` holds, or it is past `longest` bytes.
    fn spill_until(&mut self, longest: usize, stops: impl Fn(char) -> bool) -> Result {
        self.spill.clear();
        while self.spill.len() <= longest {
            let len = match self.peek(0)? {
                Some((c, len)) if !stops(c) => len,
                _ => break,
            };
            let start = self.window.start;
            let end = skip_visible(&self.window.bytes, start + len);
            let end = end.min(start + len + longest - self.spill.len());
            self.spill.extend_from_slice(&self.window.bytes[start..end]);
            self.window.start = end;
        }
        self.last = Item::Text(self.spill.iter().filter(|&&b| starts_char(b)).count());
        match self.spill.len() > longest {
            true => Err(self.unexpected(&format!("at most {longest} bytes"), Some(Token::Spilled))),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn next_token(&mut self, longest: usize) -> Result<Option<Token>> {
        self.settle();
        let bytes = &*self.window.bytes;
        let start = skip_separators(bytes, self.window.start);
        let end = skip_visible(bytes, start);
        if !is_separator(bytes[end]) || end - start > longest {
            return self.spill_token(longest);
        }
        self.window.start = end;
        self.last = Item::Text(end - start);
        Ok(Some(Token::Lent(start)))
    }

    #[cold]
    fn spill_token(&mut self, longest: usize) -> Result<Option<Token>> {
        match self.find(false)? {
            Some(offset) => self.window.start += offset,
            None => return Ok(None),
        }
        self.spill_until(longest, is_blank)?;
        Ok(Some(Token::Spilled))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn text_of(&self, token: Token) -> Result<&str> {
        let bytes = self.bytes_of(token);
        debug_assert!(matches!(token, Token::Spilled) || bytes.is_ascii());
        match token {
            // SAFETY: only `next_token` and `short_word` make this kind of token, and both have
            // seen that every byte is ASCII.
            Token::Lent(_) => Ok(unsafe { std::str::from_utf8_unchecked(bytes) }),
            Token::Spilled => from_utf8(bytes).map_err(|_| self.unexpected(&"text", Some(token))),
        }
    }

    /// It is kept out of line, so it is compiled with the library and not on every save of a solution.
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
        self.settle();
        let mut at = skip_separators(&self.window.bytes, self.window.start);
        let mut found = (char::from(self.window.bytes[at]), 1);
        if !found.0.is_ascii_graphic() {
            let offset = self.find(false)?;
            let offset = offset.ok_or_else(|| self.unexpected(&"a character", None))?;
            found = self.peek(offset)?.unwrap_or(found);
            at = self.window.start + offset;
        }
        self.window.start = at + found.1;
        self.last = Item::Text(1);
        match found {
            ('\u{FFFD}' | '\0', 1) => {
                self.spill = vec![self.window.bytes[at]];
                Err(self.unexpected(&"a character", Some(Token::Spilled)))
            }
            _ => {
                #[cfg(target_arch = "x86_64")]
                self.parse_after_char();
                Ok(found.0)
            }
        }
    }

    /// The line's ending stays unread, so that a CR never waits to see if an LF follows.
    pub fn next_line(&mut self) -> Result<String> {
        let start = match self.find(true)? {
            _ if matches!(self.last, Item::Nothing) => Some(0),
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
        self.spill_until(LONGEST_TEXT, |c| matches!(c, '\r' | '\n'))?;
        self.text_of(Token::Spilled).map(String::from)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}
