//! The fast path for queries, in which a word or a letter is followed by a few integers.

use super::portable::integer_after;
use super::sse2::{short_integer, Tokens};
use super::streams::{LastRead, Streams, Token};
use super::window::HISTORY;

/// A longer run of integers is left to the scanners, since it would not fit in `Tokens`.
const LONGEST_RUN: usize = 7;

impl Streams<'_> {
    /// Reads a word that ends within 32 bytes, and parses the integers that are expected after it.
    #[inline(always)]
    pub fn short_word(&mut self) -> Option<Token> {
        self.end_batch();
        // After a long word, such as a row of a grid, the next is likely to be long too.
        if let LastRead::Text(31..) = self.last {
            return None;
        }
        let mut tokens = Tokens::starting_at(&self.window.bytes, self.window.start);
        let word = tokens.take_first()?;
        (self.window.start, self.last) = (word.end, LastRead::Text(word.end - word.start));
        self.parse_ahead(tokens);
        Some(Token::InWindow(word.start))
    }

    /// Parses the integers that are expected after the character that has just been read.
    #[inline(always)]
    pub fn parse_after_char(&mut self) {
        if self.window.bytes[self.window.start] == b' ' && self.batch.streak > 0 {
            self.parse_next_tokens();
        }
    }

    /// This is never inlined, which keeps a loop over the characters of a grid short.
    #[inline(never)]
    fn parse_next_tokens(&mut self) {
        self.parse_ahead(Tokens::starting_at(&self.window.bytes, self.window.start));
    }

    /// Fills the empty batch with as many integers as the previous query had.
    #[inline(always)]
    fn parse_ahead(&mut self, mut tokens: Tokens) {
        let (batch, bytes) = (&mut self.batch, &*self.window.bytes);
        if batch.streak > LONGEST_RUN {
            return;
        }
        for slot in 0..batch.streak {
            let token = match tokens.take_first() {
                Some(token) => token,
                None => return,
            };
            batch.ends[slot] = (token.end - HISTORY) as u16;
            let value = match token.len() {
                0..=16 => short_integer(bytes, token),
                _ => integer_after(bytes, token.start - 1).map(|(value, _)| value),
            };
            batch.values[slot] = match value {
                Some(value) => value,
                None => return,
            };
            (batch.len, batch.streak) = (slot + 1, 0);
        }
    }
}
