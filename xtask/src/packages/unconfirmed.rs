//! `NAME.unconfirmed`: the mark of an answer that is only what the solution once printed.
//!
//! The file is a copy of that output. So the mark lapses by itself once the user writes another answer.

use crate::judge::Case;
use crate::support::text::words;
use std::fs;

pub const EXTENSION: &str = "unconfirmed";

pub fn is_marked(case: &Case) -> bool {
    let mark = fs::read(case.input.with_extension(EXTENSION)).ok();
    let answer = case.answer.file().and_then(|path| fs::read(path).ok());
    // An editor or git may change the line endings of one of the two.
    mark.zip(answer).is_some_and(|(mark, answer)| words(&mark).eq(words(&answer)))
}
