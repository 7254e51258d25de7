//! Laying tokens out in lines.

use crate::syntax::{Gap, RepeatId};
use crate::walk::GapOwner;

#[derive(Default)]
pub struct Text {
    bytes: Vec<u8>,
    /// The blank that is to be written before the next token.
    gap: Option<(GapOwner, Gap)>,
    last: Last,
}

/// A point to which a [`Text`] can go back.
#[derive(Clone, Copy)]
pub struct Mark {
    len: usize,
    gap: Option<(GapOwner, Gap)>,
    last: Last,
}

/// The kind of token that was written last.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Last {
    /// Nothing has been written yet.
    #[default]
    Nothing,
    /// The present line belongs to an empty list, and stays empty.
    EmptyList,
    Token,
    Char,
    Literal,
    /// The token is a whole line, so nothing may follow it on the same line.
    Line,
}

impl Text {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Asks for a blank before the next token. If several are asked for between two tokens, the first one is used.
    #[inline]
    pub fn gap(&mut self, owner: GapOwner, gap: Gap) {
        self.gap.get_or_insert((owner, gap));
    }

    /// Writes the gap before a token, and returns the bytes for the token to be added to.
    #[inline(always)]
    pub fn token(&mut self, kind: Last) -> &mut Vec<u8> {
        let gap = self.gap.take().map_or(Gap::Space, |(_, gap)| gap);
        match (std::mem::replace(&mut self.last, kind), gap) {
            (Last::Nothing, _) | (Last::Char | Last::Literal, Gap::Nothing) => {}
            (_, Gap::BlankLine) => self.bytes.extend_from_slice(b"\n\n"),
            (Last::EmptyList | Last::Line, _) | (_, Gap::Newline) => self.bytes.push(b'\n'),
            (_, Gap::Nothing) if kind == Last::Literal => {}
            _ => self.bytes.push(b' '),
        }
        &mut self.bytes
    }

    /// Writes an integer, with zeros in front if it has fewer than `width` digits.
    #[inline]
    pub fn integer(&mut self, number: i128, width: usize) {
        let (mut buffer, bytes) = (itoa::Buffer::new(), self.token(Last::Token));
        let digits = match u64::try_from(number.unsigned_abs()) {
            Ok(narrow) => buffer.format(narrow),
            Err(_) => buffer.format(number.unsigned_abs()),
        };
        if number < 0 {
            bytes.push(b'-');
        }
        if digits.len() < width {
            bytes.resize(bytes.len() + width - digits.len(), b'0');
        }
        bytes.extend_from_slice(digits.as_bytes());
    }

    /// Handles an empty list. If the list would have had a line to itself, it leaves an empty line, as in judges'
    /// inputs. Otherwise it leaves nothing.
    pub fn empty_list(&mut self, id: RepeatId, between: Gap) {
        if !between.breaks_line() && self.gap.is_some_and(|(_, gap)| gap.breaks_line()) {
            self.token(Last::EmptyList);
        }
        self.gap.take_if(|(owner, _)| *owner == GapOwner::Opening(id));
    }

    pub fn mark(&self) -> Mark {
        Mark { len: self.bytes.len(), gap: self.gap, last: self.last }
    }

    pub fn go_back(&mut self, to: Mark) {
        self.bytes.truncate(to.len);
        self.gap = to.gap;
        self.last = to.last;
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.push(b'\n');
        self.bytes
    }
}
