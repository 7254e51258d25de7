//! Splitting text into tokens.
//!
//! proc-macro2's lexer is not used for two reasons. It drops comments, which a solution must keep.
//! It is also several times slower than this one without optimisation, which is how the runner is
//! built. A test compares the two lexers.

use super::token::{Kind, Position, Token, link_brackets};
use crate::DEEPEST_NESTING;

/// The operators of several characters. Longer ones come first, so that the first match is the
/// longest.
const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=",
    "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..", "<-",
];

pub struct Lexed {
    pub tokens: Vec<Token>,
    /// The white space and comments after the last token.
    pub final_gap: &'static str,
}

#[derive(Debug)]
pub struct LexError {
    pub offset: u32,
    pub message: String,
    /// False if the text may be valid Rust that is past one of the bundler's limits.
    pub is_syntax: bool,
}

fn syntax_error(offset: usize, message: impl Into<String>) -> LexError {
    LexError { offset: offset as u32, message: message.into(), is_syntax: true }
}

pub fn lex(text: &'static str, file: u32) -> Result<Lexed, LexError> {
    let mut lexed = split(text, file)?;
    check_brackets(&lexed.tokens)?;
    link_brackets(&mut lexed.tokens);
    Ok(lexed)
}

/// Like [`lex`], but the brackets need not be balanced.
pub(super) fn split(text: &'static str, file: u32) -> Result<Lexed, LexError> {
    let mut lexer = Lexer { text, bytes: text.as_bytes(), at: 0 };
    let mut tokens = Vec::new();
    loop {
        let gap_start = lexer.at;
        lexer.skip_gap()?;
        let (start, gap) = (lexer.at, &text[gap_start..lexer.at]);
        if start == text.len() {
            return Ok(Lexed { tokens, final_gap: gap });
        }
        let (kind, position) = (lexer.token()?, Position { file, offset: start as u32 });
        tokens.push(Token { kind, text: &text[start..lexer.at], gap, position, tree_len: 1 });
    }
}

fn check_brackets(tokens: &[Token]) -> Result<(), LexError> {
    let mut open = Vec::new();
    for token in tokens {
        let offset = token.position.offset;
        match token.kind {
            Kind::Open if open.len() == DEEPEST_NESTING => {
                let message = format!("brackets are nested more than {DEEPEST_NESTING} deep");
                return Err(LexError { offset, message, is_syntax: false });
            }
            Kind::Open => open.push(token),
            Kind::Close => {
                let pair = (open.pop().map_or("", |opening| opening.text), token.text);
                if !matches!(pair, ("(", ")") | ("[", "]") | ("{", "}")) {
                    let message = format!("this `{}` closes nothing", token.text);
                    return Err(syntax_error(offset as usize, message));
                }
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |token| {
        let message = format!("this `{}` is never closed", token.text);
        Err(syntax_error(token.position.offset as usize, message))
    })
}

struct Lexer {
    text: &'static str,
    bytes: &'static [u8],
    at: usize,
}

impl Lexer {
    /// The byte `ahead` places after the current one, or zero past the end of the text.
    fn byte(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    fn rest(&self) -> &'static str {
        &self.text[self.at..]
    }

    fn character(&self) -> char {
        self.rest().chars().next().unwrap_or_default()
    }

    fn is_at_unicode_space(&self) -> bool {
        matches!(self.character(), '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}')
    }

    fn skip_gap(&mut self) -> Result<(), LexError> {
        loop {
            match self.byte(0) {
                b' ' | b'\t'..=b'\r' => self.at += 1,
                b'/' if self.byte(1) == b'/' => {
                    self.at += self.rest().find('\n').unwrap_or(self.rest().len());
                }
                b'/' if self.byte(1) == b'*' => self.skip_block_comment()?,
                0x80.. if self.is_at_unicode_space() => self.at += self.character().len_utf8(),
                _ => return Ok(()),
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result<(), LexError> {
        let (start, mut depth) = (self.at, 0);
        while self.at < self.bytes.len() {
            let (change, len) = match (self.byte(0), self.byte(1)) {
                (b'/', b'*') => (1, 2),
                (b'*', b'/') => (-1, 2),
                _ => (0, 1),
            };
            depth += change;
            self.at += len;
            if depth == 0 {
                return Ok(());
            }
        }
        Err(syntax_error(start, "this comment is never closed"))
    }

    fn token(&mut self) -> Result<Kind, LexError> {
        let (kind, len) = match self.byte(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => return self.word_or_prefixed_literal(),
            b'0'..=b'9' => return Ok(self.number()),
            b'"' => return self.quoted(),
            b'\'' => return self.lifetime_or_character(),
            b'(' | b'[' | b'{' => (Kind::Open, 1),
            b')' | b']' | b'}' => (Kind::Close, 1),
            b',' | b';' => (Kind::Punct, 1),
            b'!'..=b'~' => (Kind::Punct, self.operator_len()),
            other => {
                return Err(syntax_error(
                    self.at,
                    format!("a stray control character {other:#04x}"),
                ));
            }
        };
        self.at += len;
        Ok(kind)
    }

    fn operator_len(&self) -> usize {
        if !matches!(self.byte(1), b':' | b'<' | b'=' | b'>' | b'.' | b'&' | b'|' | b'-') {
            return 1;
        }
        let rest = self.rest();
        OPERATORS.iter().find(|operator| rest.starts_with(**operator)).map_or(1, |op| op.len())
    }

    fn skip_word(&mut self) {
        loop {
            match self.byte(0) {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => self.at += 1,
                0x80.. if !self.is_at_unicode_space() => self.at += self.character().len_utf8(),
                _ => return,
            }
        }
    }

    fn word_or_prefixed_literal(&mut self) -> Result<Kind, LexError> {
        let start = self.at;
        self.skip_word();
        if !matches!(self.byte(0), b'"' | b'\'' | b'#') {
            return Ok(Kind::Word);
        }
        let hashes = self.rest().len() - self.rest().trim_start_matches('#').len();
        match (&self.text[start..self.at], hashes, self.byte(hashes)) {
            ("r" | "br" | "cr", _, b'"') => self.raw_string(hashes),
            ("b" | "c", 0, b'"') | ("b", 0, b'\'') => self.quoted(),
            ("r", 1, _) => {
                self.at += 1;
                self.skip_word();
                Ok(Kind::Word)
            }
            _ => Ok(Kind::Word),
        }
    }

    fn raw_string(&mut self, hashes: usize) -> Result<Kind, LexError> {
        let end = format!("\"{}", "#".repeat(hashes));
        let len = self.rest()[hashes + 1..]
            .find(&end)
            .ok_or_else(|| syntax_error(self.at, "this string is never closed"))?;
        self.at += len + 2 * end.len();
        Ok(Kind::Literal)
    }

    fn quoted(&mut self) -> Result<Kind, LexError> {
        let (start, quote) = (self.at, self.byte(0));
        self.at += 1;
        while self.at < self.bytes.len() {
            let byte = self.byte(0);
            self.at += if byte == b'\\' { 2 } else { 1 };
            if byte == quote {
                return Ok(Kind::Literal);
            }
        }
        Err(syntax_error(start, "this quotation mark is never closed"))
    }

    fn lifetime_or_character(&mut self) -> Result<Kind, LexError> {
        let mut following = self.rest()[1..].chars();
        if following.next() == Some('\\') || following.next() == Some('\'') {
            return self.quoted();
        }
        self.at += if self.rest().starts_with("'r#") { 3 } else { 1 };
        self.skip_word();
        Ok(Kind::Lifetime)
    }

    fn number(&mut self) -> Kind {
        let is_decimal = !matches!(self.byte(1), b'x' | b'o' | b'b');
        self.skip_digits();
        // In `1..2` and `1.max(2)`, the dot is no part of the number.
        let is_point = self.byte(0) == b'.'
            && !matches!(self.byte(1), b'.' | b'_' | b'a'..=b'z' | b'A'..=b'Z' | 0x80..);
        if is_point {
            self.at += 1;
            self.skip_digits();
        }
        if is_decimal && matches!((self.byte(0), self.byte(1)), (b'e' | b'E', b'+' | b'-')) {
            self.at += 2;
        }
        self.skip_word();
        Kind::Literal
    }

    fn skip_digits(&mut self) {
        while matches!(self.byte(0), b'0'..=b'9' | b'_') {
            self.at += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proc_macro2::{TokenStream, TokenTree};

    /// Collects the identifiers and literals, since those are the tokens on which lexers can
    /// differ.
    fn collect_words_and_literals(stream: TokenStream, found: &mut Vec<String>) {
        for tree in stream {
            match tree {
                TokenTree::Group(group) => collect_words_and_literals(group.stream(), found),
                TokenTree::Punct(_) => {}
                atom => found.push(atom.to_string()),
            }
        }
    }

    #[test]
    fn tokens_are_those_of_proc_macro2() {
        const SAMPLE: &str = r####"
            r#type r"a\" r##"b"#"## br#"c"# b"d\"" c"e" cr"f" b'\'' '\'' '"' 'a' 'é' 'b: 'static '_
            1 1. 1.5e-3f32 1e+9 0x1e-2 0b1 1_u8 1..2 1.max(2) 1.0.min(2.) a.0 7usize-1 "g\\" "// h"
            /* i /* j */ " */ 名前 rb bar#baz x<-y a::<<B>::C>>=d // "
            "k
            l" end"####;
        let mut expected = Vec::new();
        collect_words_and_literals(SAMPLE.parse().unwrap(), &mut expected);
        let Lexed { tokens, .. } = lex(SAMPLE, 0).unwrap();
        let found = tokens.iter().filter_map(|token| match token.kind {
            Kind::Word | Kind::Literal => Some(token.text),
            Kind::Lifetime => Some(&token.text[1..]),
            _ => None,
        });
        assert_eq!(found.collect::<Vec<_>>(), expected);
        assert_eq!(crate::print::verbatim(&tokens), SAMPLE);
    }

    #[test]
    fn strings_have_their_values() {
        let rows = [
            (r#""a\n\x41\u{e9}\\\"""#, Some("a\nAé\\\"")),
            ("\"a\\\n   b\"", Some("ab")),
            (r##"r#"a\n"#"##, Some("a\\n")),
            ("b\"a\"", None),
            (r#""\x""#, None),
        ];
        for (text, value) in rows {
            assert_eq!(lex(text, 0).unwrap().tokens[0].string_value().as_deref(), value, "{text}");
        }
    }
}
