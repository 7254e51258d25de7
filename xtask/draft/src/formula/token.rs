//! The pieces that a sentence is cut into.

use super::Relation;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    /// What stands between this token and the one before it.
    pub gap: Gap,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A word of prose, in lower case and without a final "s". Each Japanese character is a word.
    Word(String),
    /// The letters of a variable or a function. Several letters may also be a product of variables, as in `HW`.
    Name(String),
    /// Digits, perhaps with a decimal point.
    Number(String),
    /// Text in quotes or in a typewriter font.
    Literal(String),
    Relation(Relation),
    /// Punctuation, a bracket or an operator. Every dash is `—`, and every sign for a product is `*`.
    Sign(char),
    /// An ellipsis, in any direction.
    Dots,
    Subscript(Vec<Token>),
    Superscript(Vec<Token>),
    /// An image, which may show a formula.
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    /// A blank within one formula. `n m` is still a product.
    Thin,
    /// A blank in prose. It separates two values, so `$n$ $m$` is not a product.
    Wide,
}

impl Token {
    pub fn is_sign(&self, sign: char) -> bool {
        self.kind == Kind::Sign(sign)
    }

    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }
}
