//! Finding the names that tokens may refer to, without parsing the tokens.

use crate::syntax::{Kind, Name, Token};

pub fn is_float(literal: &str) -> bool {
    let (bytes, mut at) = (literal.as_bytes(), 0);
    while at < bytes.len() && matches!(bytes[at], b'0'..=b'9' | b'_') {
        at += 1;
    }
    at > 0 && at < bytes.len() && matches!(bytes[at], b'.' | b'e' | b'E' | b'f')
}

/// The words that a literal would capture if it were a format string, as in `"{value:width$}"`.
pub fn format_captures(literal: &'static str) -> Vec<Name> {
    if !matches!(literal.as_bytes()[0], b'"' | b'r') {
        return Vec::new();
    }
    let fields = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
    names.filter(|name| !name.is_empty()).collect()
}

/// Every identifier by which the tokens may refer to something. A float literal counts as `f64`.
pub fn words_in(tokens: &[Token]) -> Vec<Name> {
    let mut words = Vec::new();
    for token in tokens {
        match token.kind {
            Kind::Word => words.push(token.name()),
            Kind::Literal if is_float(token.text) => words.push("f64"),
            Kind::Literal => words.extend(format_captures(token.text)),
            _ => {}
        }
    }
    words
}
