//! The parts of a wording that code matches, and not a table.

use super::meaning::Meaning;
use crate::facts::fact::{Referent, Subject};
use crate::facts::templates::parse_template;
use crate::formula::{
    Expr, Gap, Kind, Relation, Span, Token, parse_chain, parse_expr, parse_lists, tokenize,
};

/// Words that restrict a value wherever they stand. Text that has one is never passed over as a mere explanation. Words
/// such as "distinct" and "tree" are not here, since `topics.rs` follows those up.
const RESTRICTING_WORDS: &[&str] = &[
    "exceed",
    "exceeding",
    "non",
    "positive",
    "negative",
    "nonzero",
    "nonnegative",
    "even",
    "odd",
    "divisible",
    "coprime",
    "palindrome",
    "valid",
    "correct",
    "consistent",
    "satisfy",
    "satisfie",
    "strictly",
    "inclusive",
    "randomly",
    "leading",
    "alway",
];
const ANSWER_WORDS: &[&str] = &["answer", "solution", "result", "output"];
/// Words that may start a restriction, but that are harmless in a phrase such as "the most expensive dish".
const WARNING_WORDS: &[&str] = &[
    "expression",
    "formula",
    "equation",
    "address",
    "date",
    "no",
    "not",
    "never",
    "none",
    "neither",
    "nor",
    "cannot",
    "without",
    "only",
    "must",
    "exactly",
    "least",
    "most",
    "less",
    "greater",
    "larger",
    "smaller",
    "than",
    "divide",
    "exist",
    "hold",
];

#[derive(Clone, Copy)]
pub enum Primitive {
    /// `<expr>`: an expression.
    Expr,
    /// `<names>`: a list of variables.
    Names,
    /// `<names in quotes>`: a literal such as `x y`, which shows a line.
    NamesInQuotes,
    /// `<chain>`: a chain of comparisons.
    Chain,
    /// `<relation>`: a sign such as `≤`.
    Relation,
    /// `<equation>`: a chain that only has `=` or `≠`, which is passed over.
    Equation,
    /// `<literal>`: a literal or a number.
    Literal,
    /// `<letter>`: a literal, a number, or a letter that is not marked as a literal.
    Letter,
    /// `<template>`: the form of a query, such as `1 l r`.
    Template,
    /// `<nth>`: an ordinal with a variable, such as "i-th".
    Nth,
    /// `<index>`: the name i or j.
    Index,
    /// `<word>`: a word that is neither a warning word nor a restricting one.
    Word,
    /// `<story word>`: what `<word>` matches, except words such as "answer" and "output".
    StoryWord,
    /// `<noun word>`: a word such as "planks". It stands for the value that is explained as "the number of planks".
    NounWord,
    /// `<text>`: any token but a warning word, a restricting word, a relation or a picture.
    Text,
    /// `<term>`: a word, a name or a number. It may be a warning word, but no restricting one.
    Term,
    /// `<term in a remark>`: like `<term>`, but not the middle of a bound such as "at most n".
    TermInRemark,
    /// `<anything>`: any token but the word "guaranteed".
    Anything,
}

pub struct Matched {
    pub len: usize,
    /// How many tokens the match skips without understanding them. Each makes the match cost more.
    pub skipped: usize,
    pub meaning: Option<Meaning>,
}

pub fn is_guarantee(token: &Token) -> bool {
    let is_the_word = |word: &str| word.starts_with("guarant") || word.starts_with("garant");
    token.word().is_some_and(is_the_word)
}

fn is_restricting(token: &Token) -> bool {
    is_guarantee(token) || token.word().is_some_and(|word| RESTRICTING_WORDS.contains(&word))
}

/// Whether the tokens start like the end of "is at most n" or of "is less than 7".
fn starts_a_bound(tokens: &[Token]) -> bool {
    let Some((first, rest)) = tokens.split_first() else { return false };
    matches!(first.word(), Some("most" | "least" | "than")) && parse_expr(rest).is_some()
}

fn is_warning(token: &Token) -> bool {
    is_restricting(token) || token.word().is_some_and(|word| WARNING_WORDS.contains(&word))
}

impl Primitive {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "expr" => Self::Expr,
            "names" => Self::Names,
            "names in quotes" => Self::NamesInQuotes,
            "chain" => Self::Chain,
            "relation" => Self::Relation,
            "equation" => Self::Equation,
            "literal" => Self::Literal,
            "letter" => Self::Letter,
            "template" => Self::Template,
            "nth" => Self::Nth,
            "index" => Self::Index,
            "word" => Self::Word,
            "noun word" => Self::NounWord,
            "story word" => Self::StoryWord,
            "text" => Self::Text,
            "term" => Self::Term,
            "term in a remark" => Self::TermInRemark,
            "anything" => Self::Anything,
            _ => return None,
        })
    }

    /// The ways in which the primitive matches the front of the tokens.
    pub fn matches(self, tokens: &[Token]) -> Vec<Matched> {
        let Some(first) = tokens.first() else { return Vec::new() };
        let meant = |meaning: Meaning, len| Matched { len, skipped: 0, meaning: Some(meaning) };
        let passed_over = |len| Matched { len, skipped: len, meaning: None };
        let one_token_if = |fits: bool| fits.then(|| passed_over(1));
        let only = match self {
            Self::Names => {
                // The last name may start something else, as in "n, and m integers".
                let lists = parse_lists(tokens);
                let has_dots = lists.last().is_some_and(|(names, _)| names.contains(&Expr::Dots));
                let lists = lists.into_iter().rev().take(if has_dots { 1 } else { 2 });

                let matched = |(left_out, (names, len))| Matched {
                    skipped: 2 * left_out,
                    ..meant(Meaning::Names(names), len)
                };
                return lists.enumerate().map(matched).collect();
            }
            Self::Expr => parse_expr(tokens).map(|(expr, len)| meant(Meaning::Expr(expr), len)),
            Self::NamesInQuotes => {
                names_in_quotes(first).map(|names| meant(Meaning::Names(names), 1))
            }
            Self::Chain => parse_chain(tokens).map(|(chain, len)| meant(chain.into(), len)),
            Self::Relation => match first.kind {
                Kind::Relation(relation) => Some(meant(relation.into(), 1)),
                _ => None,
            },
            Self::Equation => parse_chain(tokens).and_then(|(chain, len)| {
                let is_equation =
                    matches!(chain.relations[..], [Relation::Equal | Relation::Unequal]);
                is_equation.then(|| passed_over(len))
            }),
            Self::Literal => {
                literal(tokens).map(|(text, len)| meant(Meaning::Options(vec![text]), len))
            }
            Self::Letter => match &first.kind {
                Kind::Name(letter) => Some(meant(Meaning::Options(vec![letter.clone()]), 1)),
                _ => return Self::Literal.matches(tokens),
            },
            Self::Template => {
                parse_template(tokens).map(|(template, len)| meant(template.into(), len))
            }
            Self::NounWord => first
                .word()
                .map(|word| meant(Subject::of(Referent::NumberOf(word.into())).into(), 1)),
            Self::Nth => {
                length_of_ordinal(tokens).map(|len| Matched { skipped: 0, ..passed_over(len) })
            }
            Self::Index => {
                one_token_if(matches!(&first.kind, Kind::Name(name) if name == "i" || name == "j"))
            }
            Self::Word => one_token_if(first.word().is_some() && !is_warning(first)),
            Self::StoryWord => one_token_if(
                first.word().is_some_and(|word| !ANSWER_WORDS.contains(&word))
                    && !is_warning(first),
            ),
            Self::Text => one_token_if(
                !is_warning(first)
                    && !matches!(first.kind, Kind::Relation(_) | Kind::Sign('∈') | Kind::Picture),
            ),
            Self::TermInRemark if starts_a_bound(tokens) => None,
            Self::Term | Self::TermInRemark => one_token_if(
                !is_restricting(first)
                    && !matches!(first.kind, Kind::Relation(_) | Kind::Picture | Kind::Sign(_)),
            ),
            Self::Anything => one_token_if(!is_guarantee(first)),
        };
        only.into_iter().collect()
    }
}

fn names_in_quotes(token: &Token) -> Option<Vec<Expr>> {
    let Kind::Literal(text) = &token.kind else { return None };
    let tokens = tokenize(&[Span::Tex(text.clone())]);
    let (names, len) = parse_lists(&tokens).pop()?;
    (names.len() > 1 && len == tokens.len()).then_some(names)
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
