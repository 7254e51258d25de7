//! Tokens. They are kept in flat lists rather than trees, and each opening bracket records the
//! distance to its closing bracket.

use super::lexer::split;

/// An identifier, without the `r#` of a raw one.
pub type Name = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Lifetime,
    Literal,
    /// Punctuation. An operator such as `::` or `>>=` is one token, as it is for a macro.
    Punct,
    Open,
    Close,
}

/// A byte offset in one of the files that [`Sources`](crate::Sources) has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub file: u32,
    pub offset: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: &'static str,
    /// The white space and comments before the token. This crate calls such text a *gap*.
    pub gap: &'static str,
    pub position: Position,
    /// For an opening bracket, the number of tokens in its group, including both brackets. For any
    /// other token it is 1.
    pub tree_len: u32,
}

impl Token {
    pub fn name(&self) -> Name {
        if self.text.starts_with("r#") { &self.text[2..] } else { self.text }
    }

    /// Whether the token can be a segment of a path.
    pub fn is_segment(&self) -> bool {
        self.kind == Kind::Word && !is_keyword(self.text)
    }

    /// The value of a string literal, or `None` for any other token.
    pub fn string_value(&self) -> Option<String> {
        if self.kind != Kind::Literal {
            return None;
        }
        if let Some(raw) = self.text.strip_prefix('r') {
            return between_quotes(raw.trim_matches('#')).map(String::from);
        }
        unescape(between_quotes(self.text)?)
    }
}

fn between_quotes(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

fn unescape(mut text: &str) -> Option<String> {
    let from_hex = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    let mut value = String::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        value += plain;
        let (letter, rest) = escape.split_at_checked(1)?;
        let (character, rest) = match letter {
            "n" => (Some('\n'), rest),
            "r" => (Some('\r'), rest),
            "t" => (Some('\t'), rest),
            "0" => (Some('\0'), rest),
            "x" => (from_hex(rest.get(..2)?), &rest[2..]),
            "u" => {
                let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
                (from_hex(digits), rest)
            }
            "\n" => (None, rest.trim_start()),
            _ => (letter.chars().next(), rest),
        };
        value.extend(character);
        text = rest;
    }
    Some(value + text)
}

/// Whether the word is a keyword. `crate`, `self`, `Self` and `super` do not count, since they can
/// be segments of paths.
#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "_" | "as" | "async" | "await" | "break" | "const" | "continue" | "dyn" | "else" | "enum"
            | "extern" | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match"
            | "mod" | "move" | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait"
            | "true" | "type" | "unsafe" | "use" | "where" | "while"
            | "abstract" | "become" | "box" | "do" | "final" | "macro" | "override" | "priv"
            | "try" | "typeof" | "unsized" | "virtual" | "yield"
    )
}

/// Keeps text until the process ends, as a compiler does, so that tokens need no lifetime and can
/// be `Copy`.
pub fn leak(text: String) -> &'static str {
    text.leak()
}

/// Lexes `text` into tokens that have the position and the gap of `original`, which they replace.
/// The caller must still call [`link_brackets`].
pub fn tokens_like(original: &Token, text: impl Into<String>) -> Vec<Token> {
    let lexed = split(leak(text.into()), 0).expect("the bundler writes valid tokens");
    let mut tokens = lexed.tokens;
    tokens.iter_mut().for_each(|token| token.position = original.position);
    if let Some(first) = tokens.first_mut().filter(|first| first.gap.is_empty()) {
        first.gap = original.gap;
    }
    tokens
}

/// Sets every `tree_len`, after tokens were added or removed. The brackets must be balanced.
pub fn link_brackets(tokens: &mut [Token]) {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        match tokens[index].kind {
            Kind::Open => open.push(index),
            Kind::Close => {
                let start = open.pop().expect("the brackets are balanced");
                tokens[start].tree_len = (index + 1 - start) as u32;
            }
            _ => {}
        }
    }
}
