//! The notation in which a wording is written.
//!
//! | Written | Matches |
//! |---|---|
//! | `word` | That word, with or without a final "s". Articles are never there, and a hyphen is a blank |
//! | `,` `:` `;` `—` `.` `-` `/`, or any sign in quotes as in `'('` | That sign |
//! | `(a\|b c)` | One of the alternatives |
//! | `[a\|b c]` | One of them, or nothing |
//! | `{a\|b c}` | Any number of them |
//! | `<name>` | A row of the table of that name, or a [`Primitive`] |

use super::primitives::Primitive;
use crate::formula::{Kind, stem};
use std::iter::Peekable;
use std::str::Chars;

pub enum Pattern {
    Token(Kind),
    Primitive(Primitive),
    /// The number of a table.
    Table(usize),
    Sequence(Vec<Pattern>),
    OneOf(Vec<Pattern>),
    Optional(Box<Pattern>),
    Repeated(Box<Pattern>),
}

/// Parses a pattern that may refer to the given `tables`. It panics if the pattern is malformed, which the unit test of
/// the rows' examples would show.
pub fn parse(written: &str, tables: &[&str]) -> Pattern {
    let mut parser = Parser { signs: written.chars().peekable(), tables };
    let pattern = parser.alternatives();
    assert!(parser.signs.next().is_none(), "a bracket in `{written}` closes nothing");
    pattern
}

struct Parser<'a> {
    signs: Peekable<Chars<'a>>,
    tables: &'a [&'a str],
}

impl Parser<'_> {
    fn alternatives(&mut self) -> Pattern {
        let mut alternatives = vec![self.sequence()];
        while self.signs.next_if_eq(&'|').is_some() {
            alternatives.push(self.sequence());
        }
        if alternatives.len() == 1 { alternatives.remove(0) } else { Pattern::OneOf(alternatives) }
    }

    fn sequence(&mut self) -> Pattern {
        let mut parts = Vec::new();
        while let Some(sign) = self.signs.next_if(|sign| !"|)]}".contains(*sign)) {
            if sign != ' ' {
                parts.push(self.part(sign));
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Pattern::Sequence(parts) }
    }

    fn part(&mut self, first: char) -> Pattern {
        match first {
            '(' => self.bracketed(')'),
            '[' => Pattern::Optional(self.bracketed(']').into()),
            '{' => Pattern::Repeated(self.bracketed('}').into()),
            '<' => {
                let name = String::from_iter(self.signs.by_ref().take_while(|&sign| sign != '>'));
                let table = self.tables.iter().position(|table| *table == name).map(Pattern::Table);
                let found = table.or_else(|| Primitive::named(&name).map(Pattern::Primitive));
                found.unwrap_or_else(|| panic!("there is no table `{name}`"))
            }
            '\'' => {
                let sign = self.signs.next().expect("a sign in quotes");
                assert_eq!(self.signs.next(), Some('\''));
                Pattern::Token(Kind::Sign(sign))
            }
            _ if first.is_ascii_alphabetic() => {
                let mut word = String::from(first);
                word.extend(std::iter::from_fn(|| self.signs.next_if(char::is_ascii_alphabetic)));
                Pattern::Token(Kind::Word(stem(&word)))
            }
            _ if first.is_alphabetic() => Pattern::Token(Kind::Word(first.into())),
            _ if first.is_ascii_digit() => Pattern::Token(Kind::Number(first.into())),
            '…' => Pattern::Token(Kind::Dots),
            _ => Pattern::Token(Kind::Sign(first)),
        }
    }

    fn bracketed(&mut self, closing: char) -> Pattern {
        let inner = self.alternatives();
        assert_eq!(self.signs.next(), Some(closing));
        inner
    }
}
