//! Laying tokens out in lines.

use crate::syntax::{Gap, RepeatId};
use crate::walk::GapOwner;

#[derive(Default)]
pub struct Text {
    bytes: Vec<u8>,
    /// What is to stand before the next token.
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

/// What the present line ends in.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Last {
    /// There is no line yet.
    #[default]
    Nothing,
    /// The line is that of an empty list.
    EmptyList,
    Token,
    Char,
    Literal,
    /// A whole line was read, so nothing may follow on it.
    Line,
}

impl Text {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The first gap since the last token is the one that counts.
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

    /// With zeros in front, up to `width` digits.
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

    /// A list that would have had a line to itself leaves an empty one, as judges' inputs do. Any other leaves nothing.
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
        (self.gap, self.last) = (to.gap, to.last);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.push(b'\n');
        self.bytes
    }
}
