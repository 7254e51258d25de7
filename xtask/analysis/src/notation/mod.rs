//! Refusing the notations of statements, TeX, C++ and Python in a format file.
//!
//! Some of them are valid Rust with another meaning: `2*10**5` is 100, and `n//2` is `n`. The others
//! would get a syntax error that does not help. So each line is searched before it is parsed. The
//! error shows the whole line as a format spells it, which the user can check and copy.

mod conditions;
mod division;
mod line;
mod numbers;
mod ranges;
mod signs;

use crate::SyntaxError;
use gridwalk_format::Place;
use line::{Line, Names, lex};
use std::ops::Range;
use std::sync::Arc;

/// The longest line, in bytes, that an error message shows in full.
const LONGEST_SHOWN: usize = 200;
const MOST_FIXES_IN_A_LINE: usize = 50;

/// Each rule checks whether another notation starts at the token with the given index. A later rule
/// may rely on the fixes of earlier rules: the rule for powers sees `2·10⁵` as `2*10^5`.
const RULES: [fn(&Line, usize) -> Option<Fix>; 19] = [
    numbers::grouped_digits,
    numbers::decimal_comma,
    signs::symbol,
    signs::quotes,
    numbers::suffix,
    numbers::power,
    numbers::octal,
    numbers::fraction,
    ranges::inequality,
    ranges::interval,
    ranges::python_range,
    conditions::negation,
    conditions::single_equals,
    conditions::chained_comparison,
    signs::absolute_value,
    signs::length_function,
    signs::type_name,
    division::floor_division,
    signs::comment,
];

/// What to write in place of some tokens.
struct Fix {
    tokens: Range<usize>,
    text: String,
    /// If the tokens have a second reading, advice on how to write that.
    otherwise: Option<String>,
}

impl Fix {
    fn new(tokens: Range<usize>, text: impl Into<String>) -> Self {
        Self { tokens, text: text.into(), otherwise: None }
    }

    fn or(self, advice: impl Into<String>) -> Self {
        Self { otherwise: Some(advice.into()), ..self }
    }
}

/// Returns an error for the first line of `text` that uses another notation. Lines must end in LF.
pub fn check(file: &Arc<str>, text: &str) -> Result<(), SyntaxError> {
    let tokens = lex(text);
    let mut names = Names::default();
    for tokens in tokens.chunk_by(|one, next| one.line == next.line) {
        names.add(tokens);
        let line = Line { text, tokens, names: &names };
        let Some(fix) = first_fix(&line) else { continue };
        let first = &tokens[fix.tokens.start];
        let column = text[..first.start].chars().rev().take_while(|&c| c != '\n').count() + 1;
        let place = Place { file: file.clone(), line: first.line };
        return Err(SyntaxError { place, column, message: advice(&line, fix) });
    }
    Ok(())
}

fn first_fix(line: &Line) -> Option<Fix> {
    RULES.iter().find_map(|rule| (0..line.tokens.len()).find_map(|index| rule(line, index)))
}

fn advice(line: &Line, fix: Fix) -> String {
    let found = line.source(fix.tokens.clone());
    let is_short = line.source(0..line.tokens.len()).len() <= LONGEST_SHOWN;
    let spelling = if is_short { respelled(line) } else { fix.text };
    match fix.otherwise {
        Some(otherwise) => {
            format!("`{found}` has two readings; write `{spelling}`, or {otherwise}")
        }
        None => format!("a format does not take `{found}` here; write `{spelling}`"),
    }
}

/// The text of the line after all its fixes have been applied.
fn respelled(line: &Line) -> String {
    let mut text = line.source(0..line.tokens.len()).to_owned();
    for _ in 0..MOST_FIXES_IN_A_LINE {
        let tokens = lex(&text);
        let Some(fix) = first_fix(&Line { text: &text, tokens: &tokens, names: line.names }) else {
            break;
        };
        let bytes = tokens[fix.tokens.start].start..tokens[fix.tokens.end - 1].end();
        text.replace_range(bytes, &fix.text);
    }
    text.trim().into()
}
