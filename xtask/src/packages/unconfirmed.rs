//! The file `NAME.unconfirmed` marks a case whose answer is only an earlier output of the solution,
//! and so may be wrong.
//!
//! The file holds a copy of that output, and counts only while it matches the answer. So the mark
//! ends by itself once the user writes another answer.

use crate::judge::Case;
use crate::support::text::words;
use std::fs;

pub const EXTENSION: &str = "unconfirmed";

pub fn is_marked(case: &Case) -> bool {
    let mark = fs::read(case.input.with_extension(EXTENSION)).ok();
    let answer = case.answer.file().and_then(|path| fs::read(path).ok());
    // Compare word by word, because an editor or git may have changed the line endings in one of
    // the two files.
    mark.zip(answer).is_some_and(|(mark, answer)| words(&mark).eq(words(&answer)))
}
