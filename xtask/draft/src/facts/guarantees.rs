//! Telling a guarantee about the input from other uses of that word.

use super::grammar::is_guarantee;
use crate::formula::Token;
use itertools::Itertools;

/// With these phrases a sentence tells of a strategy or of a sample, and promises nothing about the input.
const OTHER_USES: &[&str] = &[
    " not guaranteed ",
    " no guaranteed ",
    " to guarantee ",
    " not guarantee ",
    " whether it is guaranteed ",
    " will guarantee ",
    " can guarantee ",
    " should guarantee ",
    " that guarantee ",
    " which guarantee ",
    " strategy guarantee ",
    " guaranteed guess ",
    " guaranteed win ",
    " guaranteed to win ",
    " guaranteed to succeed ",
    " in first sample ",
    " in second sample ",
    " in first example ",
    " in second example ",
    " in first test ",
    " in second test ",
];

/// Whether a sentence that is not in a section on the input says that something is guaranteed.
pub fn is_a_guarantee(tokens: &[Token]) -> bool {
    let words = format!(" {} ", tokens.iter().filter_map(Token::word).join(" "));
    let has_the_word = tokens.iter().any(is_guarantee) || words.contains("保 証");
    has_the_word && !OTHER_USES.iter().any(|phrase| words.contains(phrase))
}
