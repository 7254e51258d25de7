//! Alphabets, and other lists of what a value may be.

use super::properties::{consists_of, take_options};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::formula::Expr;
use std::ops::RangeInclusive;

/// A phrase that tells which characters some word has.
#[rustfmt::skip]
pub static ALPHABET: Table = Table { name: "alphabet", rows: &[
    row("(consist|consisting|composed|made [up]|comprised|string|word|sequence) [only|entirely] of [only] [<count>] [following] [character|letter|symbol] [:] <options>", "consisting of $n$ lowercase letters", |p| { p.take::<Expr>(); of_several_letters(p) }),
    row("(contain|containing) only [character|letter|symbol] <options>|each [character] [is] (one of|either) [character|letter] <options>", "each character is one of `L` and `R`", of_several_letters),
    row("binary (string|grid|matrix|word)|bitstring|bit string", "binary string", |p| { put_letters(p, '0'..='1'); consists_of(p) }),
]};

#[rustfmt::skip]
pub static OPTIONS: Table = Table { name: "options", rows: &[
    plain("<option> {[,] [and|or|or is|and / or|/|as well as] [one of (character|symbol) [:]] <option>}", "`a`, `b` or digits"),
]};

#[rustfmt::skip]
pub static OPTION: Table = Table { name: "option", rows: &[
    row("[digit|letter|character|symbol] [from] <literal> (-|—|to|through|[, <literal>] [,] … [,]) <literal> [inclusive]", "from `a` to `f`", range),
    plain("[character|symbol|letter|digit|sign|number|opening|closing] <literal> [character|symbol|sign|letter|bracket] ['(' (<text>|without) {<text>} ')'|[,] (if|for|<explains>|—) <word> {<word>|<nth>|<names>}]", "`.` (an empty cell)"),
    plain("<letter class>", "digits"),
    row("zero|zeroe", "zeroes", |p| put_letters(p, '0'..='0')),
    row("one", "ones", |p| put_letters(p, '1'..='1')),
    row("[round] (bracket|parentheses) ['(' <literal> and <literal> ')']", "parentheses", |p| put_letters(p, '('..=')')),
    row("dot|period|full stop", "dots", |p| put_letters(p, '.'..='.')),
    row("question mark ['(' <literal> ')']", "question marks", |p| put_letters(p, '?'..='?')),
    row("asterisk", "asterisks", |p| put_letters(p, '*'..='*')),
    row("underscore", "underscores", |p| put_letters(p, '_'..='_')),
    row("(dot|period) character", "a dot character", |p| put_letters(p, '.'..='.')),
    plain("(capital|uppercase|lowercase|small) [english|latin] [letter|character] <literal>", "capital letters `A`"),
    row("digit zero and one", "digits zero and one", |p| put_letters(p, '0'..='1')),
]};

#[rustfmt::skip]
pub static LETTER_CLASS: Table = Table { name: "letter class", rows: &[
    row("[<letter case>] [english|latin] (letter|character|digit) [of (english|latin) alphabet] ('(' [from] <letter> (-|—|to|through|…) <letter> ')'|[from] <letter> (-|to|through) <letter>)", "lowercase letters from `a` to `e`", last_range),
    plain("[english|latin] <letter case> [english|latin] [alphabet] (letter|character|alphabet|symbol) [(of|from|in) (english|latin) alphabet]", "lowercase Latin letters"),
    row("(english|latin) (letter|alphabet)|letter of (english|latin) alphabet", "Latin letters", |p| { put_letters(p, 'a'..='z'); put_letters(p, 'A'..='Z') }),
    row("first <count> [<letter case>] [english|latin] [alphabet] letter [of (english|latin) alphabet]", "first three lowercase letters", first_letters),
    row("binary digit|bit", "binary digits", |p| put_letters(p, '0'..='1')),
    row("[decimal] digit", "digits", |p| put_letters(p, '0'..='9')),
]};

#[rustfmt::skip]
pub static LETTER_CASE: Table = Table { name: "letter case", rows: &[
    row("[both] (lowercase|lower [case]|small) (and|or|and / or|/) (uppercase|upper [case]|capital|large|big)|[both] (uppercase|upper [case]|capital|large|big) (and|or|and / or|/) (lowercase|lower [case]|small)", "uppercase and lowercase", |p| { put_letters(p, 'a'..='z'); put_letters(p, 'A'..='Z') }),
    row("lowercase|lower case|small", "lower-case", |p| put_letters(p, 'a'..='z')),
    row("uppercase|upper case|capital|large", "capital", |p| put_letters(p, 'A'..='Z')),
]};

pub fn put_letters(parts: &mut Parts, letters: RangeInclusive<char>) -> Option<()> {
    parts.put(Vec::from_iter(letters.map(String::from)))
}

/// Makes an alphabet of at least two options. A single option is rather a count, as in "a string of 5 letters".
fn of_several_letters(parts: &mut Parts) -> Option<()> {
    if take_options(&mut parts.clone()).len() < 2 {
        return None;
    }
    consists_of(parts)
}

pub fn range(parts: &mut Parts) -> Option<()> {
    let [first, .., last] = &take_options(parts)[..] else { return None };
    put_range(parts, first, last)
}

/// In "lowercase letters from a to e" only the range counts.
fn last_range(parts: &mut Parts) -> Option<()> {
    let [.., first, last] = &take_options(parts)[..] else { return None };
    put_range(parts, first, last)
}

fn put_range(parts: &mut Parts, first: &str, last: &str) -> Option<()> {
    let (first, last): (char, char) = (first.parse().ok()?, last.parse().ok()?);
    let classes = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    let are_of_one_class = classes.iter().any(|is_in| is_in(&first) && is_in(&last));
    if first < last && are_of_one_class { put_letters(parts, first..=last) } else { None }
}

fn first_letters(parts: &mut Parts) -> Option<()> {
    let count = usize::try_from(parts.take::<Expr>()?.integer()?).ok()?;
    let letters = take_options(parts);
    parts.put(letters.get(..count)?.to_vec())
}
