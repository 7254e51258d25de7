//! Cutting prose and TeX into tokens.

mod commands;
mod prose;

pub use prose::stem;

use super::tex::{kind_of_sign, superscript_digit};
use super::{Gap, Kind, Relation, Token};
use commands::split_argument;

/// Subscripts and fractions are read to this depth. Anything deeper becomes a token that no formula can hold.
const MOST_NESTING: usize = 8;

/// A piece of a sentence that is all prose, all TeX, all code, or one picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Prose(String),
    Tex(String),
    /// Text in a typewriter font.
    Code(String),
    Picture,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Prose,
    Tex,
}

pub fn tokenize(spans: &[Span]) -> Vec<Token> {
    let mut lexer = Lexer::at_depth(0);
    for span in spans {
        match span {
            Span::Prose(text) => lexer.read(&Vec::from_iter(text.chars()), Mode::Prose),
            Span::Tex(text) => lexer.read(&Vec::from_iter(text.chars()), Mode::Tex),
            Span::Code(text) => lexer.push(Kind::Literal(unquoted(text).into())),
            Span::Picture => lexer.push(Kind::Picture),
        }
    }
    lexer.tokens
}

fn unquoted(code: &str) -> &str {
    let trimmed = if code.trim().is_empty() { code } else { code.trim() };
    let inner = ['"', '\''].iter().find_map(|&mark| trimmed.strip_prefix(mark)?.strip_suffix(mark));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(trimmed)
}

/// Whether the character belongs to a script, such as Japanese, that leaves no blank between words.
fn is_one_character_word(letter: char) -> bool {
    letter >= '\u{3040}' && letter.is_alphabetic()
}

fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && !is_one_character_word(letter)
}

fn count_while(text: &[char], test: impl Fn(char) -> bool) -> usize {
    text.iter().take_while(|&&letter| test(letter)).count()
}

fn starts_with(text: &[char], prefix: &str) -> bool {
    text.iter().copied().take(prefix.chars().count()).eq(prefix.chars())
}

/// Splits off a number, and drops what separates its thousands.
fn split_number(text: &[char]) -> (String, &[char]) {
    let is_digit = |c: char| c.is_ascii_digit();
    let (digits, mut rest) = text.split_at(count_while(text, is_digit));
    let mut number = String::from_iter(digits);
    let separators = ["\\,", "\\ ", "\\;", "{,}", " ", "\u{2009}", "\u{202f}", "\u{a0}", "~", ","];
    while digits.len() <= 3
        && let Some(separator) = separators.iter().find(|separator| starts_with(rest, separator))
    {
        let after = &rest[separator.chars().count()..];
        let after = &after[count_while(after, |c| c == ' ')..];
        // `1,100` may be a list of two numbers, but `1,000` cannot be.
        let may_be_a_list =
            *separator == "," && !starts_with(after, "000") && !starts_with(after, "999");
        if count_while(after, is_digit) != 3 || may_be_a_list {
            break;
        }
        number.extend(&after[..3]);
        rest = &after[3..];
    }
    if let ['.', decimals @ ..] = rest
        && let len @ 1.. = count_while(decimals, is_digit)
    {
        number.extend(&rest[..=len]);
        rest = &decimals[len..];
    }
    (number, rest)
}

struct Lexer {
    tokens: Vec<Token>,
    /// The gap before the next token.
    gap: Gap,
    depth: usize,
}

impl Lexer {
    fn at_depth(depth: usize) -> Self {
        Self { tokens: Vec::new(), gap: Gap::Wide, depth }
    }

    fn push(&mut self, kind: Kind) {
        self.tokens.push(Token { kind, gap: self.gap });
        self.gap = Gap::None;
    }

    fn leave_gap(&mut self, mode: Mode) {
        if mode == Mode::Prose {
            self.gap = Gap::Wide;
        } else if self.gap == Gap::None {
            self.gap = Gap::Thin;
        }
    }

    fn nested(&self, text: &[char], mode: Mode) -> Vec<Token> {
        let mut inner = Self::at_depth(self.depth + 1);
        if inner.depth > MOST_NESTING {
            inner.push(Kind::Picture);
        } else {
            inner.read(text, mode);
        }
        inner.tokens
    }

    /// Adds the tokens of an argument, as if they stood in its place.
    fn splice(&mut self, text: &[char], mode: Mode) {
        let mut tokens = self.nested(text, mode).into_iter();
        if let Some(first) = tokens.next() {
            self.push(first.kind);
        }
        self.tokens.extend(tokens);
    }

    fn read(&mut self, mut text: &[char], mode: Mode) {
        while !text.is_empty() {
            text = self.read_token(text, mode);
        }
    }

    /// Reads at least one character, and returns the rest.
    fn read_token<'t>(&mut self, text: &'t [char], mode: Mode) -> &'t [char] {
        let (first, rest) = (text[0], &text[1..]);
        match first {
            '\u{200b}' | '\u{2060}' | '\u{feff}' => rest,
            _ if first.is_whitespace() || first == '~' => {
                self.leave_gap(mode);
                rest
            }
            '0'..='9' => {
                let (number, rest) = split_number(text);
                match self.tokens.last_mut() {
                    // The thousands may be in a formula of their own, as in `$1$ $000$`.
                    Some(Token { kind: Kind::Number(before), .. }) if number == "000" => {
                        *before += "000"
                    }
                    _ => self.push(Kind::Number(number)),
                }
                rest
            }
            _ if is_one_character_word(first) => {
                self.push(Kind::Word(first.into()));
                self.gap = Gap::Wide;
                rest
            }
            _ if is_letter(first) && mode == Mode::Prose => self.read_word(text),
            _ if is_letter(first) => {
                let letters = count_while(text, is_letter);
                let len = letters + count_while(&text[letters..], |c| c.is_ascii_digit());
                self.push(Kind::Name(text[..len].iter().collect()));
                &text[len..]
            }
            '\\' => self.read_command(rest),
            '_' | '^' => {
                let (argument, rest) = split_argument(rest);
                let tokens = self.nested(argument, Mode::Tex);
                let script = if first == '_' { Kind::Subscript } else { Kind::Superscript };
                self.push(script(tokens));
                rest
            }
            _ if superscript_digit(first).is_some() => {
                let digits =
                    String::from_iter(text.iter().map_while(|&sign| superscript_digit(sign)));
                let rest = &text[digits.len()..];
                let exponent = Token { kind: Kind::Number(digits), gap: Gap::None };
                self.push(Kind::Superscript(vec![exponent]));
                rest
            }
            // In TeX, braces only group.
            '{' | '}' if mode == Mode::Tex => rest,
            '.' | '·' | '・' if rest.first() == Some(&first) => {
                self.push(Kind::Dots);
                &text[count_while(text, |sign| sign == first)..]
            }
            '<' | '>' | '!' if rest.first() == Some(&'=') => {
                self.push(Kind::Relation(match first {
                    '<' => Relation::AtMost,
                    '>' => Relation::AtLeast,
                    _ => Relation::Unequal,
                }));
                &rest[1..]
            }
            // Skip the plural ending of a variable, as in "all a_i-s".
            '-' if mode == Mode::Prose
                && self.gap == Gap::None
                && rest.first() == Some(&'s')
                && count_while(rest, is_letter) == 1 =>
            {
                &rest[1..]
            }
            '-' | '‐' if mode == Mode::Prose && self.is_hyphen(rest) => {
                self.gap = Gap::Wide;
                rest
            }
            '"' | '\'' | '“' | '”' | '‘' | '’' | '«' | '»' if mode == Mode::Prose => {
                self.read_quoted(first, rest)
            }
            _ => {
                self.push(kind_of_sign(first));
                rest
            }
        }
    }
}
