//! The place and wording of an input error.

use super::streams::{LastRead, Streams, Token};
use crate::tuned::error::Error;
use std::fmt::Display;
use std::ops::{Bound::*, RangeBounds};

#[cfg(not(feature = "bundled"))]
pub const UTF_16: &str = "the input looks like UTF-16; save it as UTF-8";

impl Streams<'_> {
    /// Makes an error whose place is `back` columns before the unread data.
    pub fn error_here(&self, back: usize, message: &dyn Display) -> Error {
        let here = self.window.position();
        let column = here.column.saturating_sub(back).max(1);
        Error::new(format!("line {}, column {column}: {message}", here.line))
    }

    /// The length in characters of what was read last.
    pub fn last_width(&self) -> usize {
        let before = self.window.bytes[..self.window.start].iter().rev();
        match self.last {
            LastRead::Nothing => 0,
            LastRead::Integer => before.take_while(|byte| byte.is_ascii_graphic()).count(),
            LastRead::Text(width) => width,
        }
    }

    /// Makes an error for an unexpected token, or for the end of the input if `found` is `None`.
    /// That end is placed just after the last token, and not on any blank lines below it.
    #[cold]
    pub fn unexpected(&self, expected: &dyn Display, found: Option<Token>) -> Error {
        let (back, found) = match found {
            Some(token) => (self.last_width(), describe(self.bytes_of(token))),
            None => (0, "the end of the input".into()),
        };
        self.error_here(back, &format!("expected {expected}, found {found}"))
    }
}

/// Describes a range, as in "from 1 to 8". `ends` are used for bounds that are not stated.
pub fn describe_range<T: Display>(range: &impl RangeBounds<T>, ends: [impl Display; 2]) -> String {
    let (from, first): (_, &dyn Display) = match range.start_bound() {
        Included(first) => ("from", first),
        Excluded(first) => ("above", first),
        Unbounded => ("from", &ends[0]),
    };
    let (to, last): (_, &dyn Display) = match range.end_bound() {
        Included(last) => ("to", last),
        Excluded(end) => ("and below", end),
        Unbounded => ("to", &ends[1]),
    };
    format!("{from} {first} {to} {last}")
}

fn describe(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(&token[..token.len().min(200)]);
    let shown: String = text.chars().take(48).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    #[cfg(not(feature = "bundled"))]
    if let Some(advice) = shown.chars().find_map(advice) {
        return format!("{shown:?}{more} ({advice})");
    }
    format!("{shown:?}{more}")
}

/// Returns advice if the character suggests that the file was typed or saved wrongly.
#[cfg(not(feature = "bundled"))]
fn advice(c: char) -> Option<&'static str> {
    match c {
        '\0' => Some(UTF_16),
        '\u{FFFD}' => Some("the input is not UTF-8"),
        '\u{FF01}'..='\u{FF5E}' => Some("these are full-width characters; use ASCII"),
        '\u{2212}' | '\u{2010}'..='\u{2015}' => Some("the minus sign must be an ASCII hyphen"),
        ',' => Some("numbers take no commas; separate them with spaces"),
        _ => None,
    }
}
