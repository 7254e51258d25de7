//! The parts of a wording that code matches, and not a table.

use super::meaning::Meaning;
use crate::facts::templates::parse_template;
use crate::formula::{Expr, Gap, Kind, Relation, Token, parse_chain, parse_expr, parse_lists};

/// Words that may start a promise or a bound. Text that has one is never passed over as a mere explanation. Words
/// such as "distinct" and "tree" are not here, since `topics.rs` follows those up wherever they stand.
const WARNING_WORDS: [&str; 42] = [
    "no",
    "not",
    "never",
    "none",
    "neither",
    "nor",
    "cannot",
    "without",
    "only",
    "alway",
    "must",
    "exactly",
    "least",
    "most",
    "exceed",
    "exceeding",
    "less",
    "greater",
    "larger",
    "smaller",
    "than",
    "non",
    "positive",
    "negative",
    "nonzero",
    "nonnegative",
    "even",
    "odd",
    "divisible",
    "divide",
    "coprime",
    "palindrome",
    "valid",
    "correct",
    "consistent",
    "exist",
    "satisfy",
    "satisfie",
    "hold",
    "strictly",
    "inclusive",
    "randomly",
];

#[derive(Clone, Copy)]
pub enum Primitive {
    /// `<expr>`: an expression.
    Expr,
    /// `<names>`: a list of variables.
    Names,
    /// `<chain>`: a chain of comparisons.
    Chain,
    /// `<equation>`: a chain that only has `=` or `≠`, which is passed over.
    Equation,
    /// `<literal>`: a literal, a number, or a letter that stands for itself.
    Literal,
    /// `<template>`: the form of a query, such as `1 l r`.
    Template,
    /// `<nth>`: an ordinal with a variable, such as "i-th".
    Nth,
    /// `<word>`: a word that is not among the warning words.
    Word,
    /// `<text>`: any token but a warning word, a relation or a picture.
    Text,
    /// `<term>`: a word, a name or a number, even if it is a warning word.
    Term,
    /// `<anything>`: any token but the word "guaranteed".
    Anything,
}

pub struct Matched {
    pub len: usize,
    pub meaning: Option<Meaning>,
}

pub fn is_guarantee(token: &Token) -> bool {
    token.word().is_some_and(|word| word.starts_with("guarant") || word.starts_with("garant"))
}

fn is_warning(token: &Token) -> bool {
    is_guarantee(token) || token.word().is_some_and(|word| WARNING_WORDS.contains(&word))
}

impl Primitive {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "expr" => Self::Expr,
            "names" => Self::Names,
            "chain" => Self::Chain,
            "equation" => Self::Equation,
            "literal" => Self::Literal,
            "template" => Self::Template,
            "nth" => Self::Nth,
            "word" => Self::Word,
            "text" => Self::Text,
            "term" => Self::Term,
            "anything" => Self::Anything,
            _ => return None,
        })
    }

    /// Whether it passes over tokens without understanding them.
    pub fn is_wildcard(self) -> bool {
        matches!(self, Self::Equation | Self::Word | Self::Text | Self::Term | Self::Anything)
    }

    /// The ways in which it matches the front of the tokens.
    pub fn matches(self, tokens: &[Token]) -> Vec<Matched> {
        let Some(first) = tokens.first() else { return Vec::new() };
        let meant = |meaning: Meaning, len| Matched { len, meaning: Some(meaning) };
        let passed_over = |len| Matched { len, meaning: None };
        let one_token_if = |fits: bool| fits.then(|| passed_over(1));
        let only = match self {
            Self::Names => {
                // The last name may start something else, as in "n, and m integers".
                let lists = parse_lists(tokens).into_iter().rev().take(2);
                let lists = lists.filter(|(names, _)| names.last() != Some(&Expr::Dots));
                return lists.map(|(names, len)| meant(Meaning::Names(names), len)).collect();
            }
            Self::Expr => parse_expr(tokens).map(|(expr, len)| meant(Meaning::Expr(expr), len)),
            Self::Chain => parse_chain(tokens).map(|(chain, len)| meant(chain.into(), len)),
            Self::Equation => parse_chain(tokens).and_then(|(chain, len)| {
                let is_equation =
                    matches!(chain.relations[..], [Relation::Equal | Relation::Unequal]);
                is_equation.then(|| passed_over(len))
            }),
            Self::Literal => {
                literal(tokens).map(|(text, len)| meant(Meaning::Options(vec![text]), len))
            }
            Self::Template => {
                parse_template(tokens).map(|(template, len)| meant(template.into(), len))
            }
            Self::Nth => length_of_ordinal(tokens).map(passed_over),
            Self::Word => one_token_if(first.word().is_some() && !is_warning(first)),
            Self::Text => one_token_if(
                !is_warning(first) && !matches!(first.kind, Kind::Relation(_) | Kind::Picture),
            ),
            Self::Term => one_token_if(
                !is_guarantee(first)
                    && !matches!(first.kind, Kind::Relation(_) | Kind::Picture | Kind::Sign(_)),
            ),
            Self::Anything => one_token_if(!is_guarantee(first)),
        };
        only.into_iter().collect()
    }
}

fn literal(tokens: &[Token]) -> Option<(String, usize)> {
    match tokens {
        [Token { kind: Kind::Literal(text) | Kind::Number(text), .. }, ..] => {
            Some((text.clone(), 1))
        }
        [minus, Token { kind: Kind::Number(digits), gap: Gap::None }, ..] if minus.is_sign('-') => {
            Some((format!("-{digits}"), 2))
        }
        _ => None,
    }
}

fn length_of_ordinal(tokens: &[Token]) -> Option<usize> {
    if let [Token { kind: Kind::Name(_), .. }, Token { kind: Kind::Superscript(raised), .. }, ..] =
        tokens
        && matches!(&raised[..], [Token { kind: Kind::Name(ending), .. }] if ending == "th")
    {
        return Some(2);
    }
    let (_, len) = parse_expr(tokens)?;
    matches!(tokens.get(len)?.word()?, "th" | "st" | "nd" | "rd").then_some(len + 1)
}
