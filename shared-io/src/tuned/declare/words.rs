//! Words and characters that are declared with a length, an alphabet or a promise.

use super::kinds::Declared;
use crate::marker::{Bytes, Chars};
use crate::tuned::input::{Streams, Token};
use crate::tuned::{alphabet::Alphabet, error::Error, error::Result, io::Io, promises::Checked};
use std::ops::RangeInclusive;

/// The rules that a declaration gives for a word.
pub struct WordRule<'a> {
    /// The length in characters. The range ends at `usize::MAX` if no greatest length is stated.
    length: RangeInclusive<usize>,
    alphabet: Option<Alphabet<'a>>,
    promise: Option<Promise<'a>>,
}

type Promise<'a> = &'a dyn Fn(&str) -> Checked;

impl<'a> WordRule<'a> {
    pub const ANY: Self = Self { length: 1..=usize::MAX, alphabet: None, promise: None };

    #[inline(always)]
    pub fn with_length(self, length: impl Length) -> Self {
        Self { length: length.inclusive(), ..self }
    }

    #[inline(always)]
    pub fn with_alphabet(self, alphabet: &'a str) -> Self {
        Self { alphabet: Some(Alphabet(alphabet)), ..self }
    }

    #[inline(always)]
    pub fn with_promise(self, promise: Promise<'a>) -> Self {
        Self { promise: Some(promise), ..self }
    }

    #[inline(always)]
    fn scan(&self, io: &mut Io) -> Result<Token> {
        let token = io.scan_word()?;
        if let Some(alphabet) = self.alphabet {
            io.streams.check_letters(token, alphabet)?;
        }
        if !self.length.contains(&io.streams.last_width()) {
            return Err(io.streams.wrong_length(&self.length));
        }
        if let Some(promise) = self.promise {
            let checked = promise(io.streams.text_of(token)?);
            checked.map_err(|violation| {
                io.streams.error_at_letter(violation.index, &violation.message)
            })?;
        }
        Ok(token)
    }
}

impl Streams<'_> {
    fn error_at_letter(&self, index: usize, message: &str) -> Error {
        self.error_here(self.last_width().saturating_sub(index), &message).into_broken_rule()
    }

    #[inline(always)]
    fn check_letters(&self, word: Token, alphabet: Alphabet) -> Result {
        match alphabet.first_outside(self.bytes_of(word)) {
            Some((index, found)) => {
                let message = format!("expected one of {:?}, found {found:?}", alphabet.0);
                Err(self.error_at_letter(index, &message))
            }
            None => Ok(()),
        }
    }

    #[cold]
    fn wrong_length(&self, length: &RangeInclusive<usize>) -> Error {
        let found = self.last_width();
        let expected = match (*length.start(), *length.end()) {
            (least, usize::MAX) => format!("at least {least}"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        };
        let message = format!("expected a word of length {expected}, found one of length {found}");
        self.error_at_letter(0, &message)
    }
}

#[inline]
pub fn read_char(io: &mut Io, alphabet: &str) -> Result<char> {
    match io.read()? {
        found if Alphabet(alphabet).contains(found) => Ok(found),
        found => Err(io.broken_rule(&format!("expected one of {alphabet:?}, found {found:?}"))),
    }
}

/// A type that can be followed by `(LENGTH)` and `of ALPHABET`.
pub trait Word: Declared {
    fn read_word(io: &mut Io, rule: &WordRule) -> Result<Self::Value>;
}

macro_rules! words {
    ($($T:ty, |$streams:ident, $token:ident| $value:expr;)*) => {$(
        impl Word for $T {
            #[inline(always)]
            fn read_word(io: &mut Io, rule: &WordRule) -> Result<Self::Value> {
                let ($token, $streams) = (rule.scan(io)?, &io.streams);
                Ok($value)
            }
        }
    )*};
}
words! {
    String, |streams, token| streams.text_of(token)?.into();
    Bytes, |streams, token| streams.bytes_of(token).to_vec();
    Chars, |streams, token| streams.text_of(token)?.chars().collect();
}

/// A word's length: a `usize`, or a range of them.
pub trait Length {
    fn inclusive(self) -> RangeInclusive<usize>;
}

macro_rules! lengths {
    ($($T:ty, |$length:pat_param| $inclusive:expr;)*) => {$(
        impl Length for $T {
            #[inline(always)]
            fn inclusive(self) -> RangeInclusive<usize> {
                let $length = self;
                $inclusive
            }
        }
    )*};
}
lengths! {
    usize, |length| length..=length;
    RangeInclusive<usize>, |range| range;
    std::ops::Range<usize>, |range| range.start..=range.end.saturating_sub(1);
    std::ops::RangeFrom<usize>, |range| range.start..=usize::MAX;
    std::ops::RangeToInclusive<usize>, |range| 1..=range.end;
    std::ops::RangeFull, |_| 1..=usize::MAX;
}
