//! Reading a command of TeX with its arguments.

use super::{Lexer, Mode, count_while, unquoted};
use crate::formula::tex::{Command, command};
use crate::formula::{Kind, Relation};

impl Lexer {
    /// Reads one command, and returns the rest of the text. `text` starts after the backslash.
    pub(super) fn read_command<'t>(&mut self, text: &'t [char]) -> &'t [char] {
        let len = count_while(text, |c| c.is_ascii_alphabetic()).max(1).min(text.len());
        let (name, rest) = text.split_at(len);
        // Only the commands that have an argument call `split_argument`, since it may scan all the rest of the text.
        match command(&String::from_iter(name)) {
            Command::Token(kind) => self.push(kind),
            Command::Space => self.leave_gap(Mode::Tex),
            Command::Style => {}
            Command::StyleWithArgument => return split_argument(rest).1,
            Command::Not => match &rest[count_while(rest, char::is_whitespace)..] {
                ['=', rest @ ..] | ['{', '=', '}', rest @ ..] => {
                    self.push(Kind::Relation(Relation::Unequal));
                    return rest;
                }
                _ => self.push(Kind::Word("not".into())),
            },
            Command::Fraction => {
                let (dividend, rest) = split_argument(rest);
                let (divisor, rest) = split_argument(rest);
                self.push(Kind::Sign('('));
                self.push_bracketed(dividend);
                self.push(Kind::Sign('/'));
                self.push_bracketed(divisor);
                self.push(Kind::Sign(')'));
                return rest;
            }
            Command::Text => {
                let (argument, rest) = split_argument(rest);
                let is_one_word = argument.iter().all(|sign| !sign.is_whitespace());
                let is_prose =
                    !is_one_word || ["and", "or"].contains(&&*String::from_iter(argument));
                self.splice(argument, if is_prose { Mode::Prose } else { Mode::Tex });
                return rest;
            }
            Command::Typewriter => {
                // `{\tt abc}` reaches to the end of its group.
                let is_a_switch = name == ['t', 't'] && rest.first() != Some(&'{');
                let (literal, rest) = if is_a_switch {
                    rest.split_at(end_of_group(rest))
                } else {
                    split_argument(rest)
                };
                let literal = String::from_iter(literal.iter().filter(|&&sign| sign != '\\'));
                self.push(Kind::Literal(unquoted(&literal).into()));
                return rest;
            }
        }
        rest
    }

    fn push_bracketed(&mut self, text: &[char]) {
        self.push(Kind::Sign('('));
        self.splice(text, Mode::Tex);
        self.push(Kind::Sign(')'));
    }
}

/// Splits off the argument of a command or a subscript, which is a group in braces or else one symbol.
pub fn split_argument(text: &[char]) -> (&[char], &[char]) {
    let text = &text[count_while(text, char::is_whitespace)..];
    let len = match text {
        [] => 0,
        ['{', inner @ ..] => {
            let end = end_of_group(inner);
            return (&inner[..end], inner.get(end + 1..).unwrap_or_default());
        }
        // TeX would take only the first digit of `10^18`, but no author means that.
        [digit, ..] if digit.is_ascii_digit() => count_while(text, |c| c.is_ascii_digit()),
        ['-', digits @ ..] => 1 + count_while(digits, |c| c.is_ascii_digit()),
        ['\\', name @ ..] => {
            let len = 1 + count_while(name, |c| c.is_ascii_alphabetic());
            match &text[len..] {
                ['{', inner @ ..] => text.len().min(len + end_of_group(inner) + 2),
                _ => len,
            }
        }
        _ => 1,
    };
    text.split_at(len)
}

/// The position of the brace that closes the group which `text` is in, or else the length of `text`.
fn end_of_group(text: &[char]) -> usize {
    let mut depth = 0;
    for (at, &sign) in text.iter().enumerate() {
        match sign {
            _ if at > 0 && text[at - 1] == '\\' => {}
            '{' => depth += 1,
            '}' if depth == 0 => return at,
            '}' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}
