//! The form of one kind of query, such as `1 l r` or `push x`.

use crate::formula::{Expr, Gap, Kind, Span, Token, parse_name, tokenize};

#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    /// The number or the word that tells this kind of query from the others.
    pub tag: String,
    pub names: Vec<Expr>,
}

/// The template that the tokens start with, and how many tokens it takes.
pub fn parse_template(tokens: &[Token]) -> Option<(Template, usize)> {
    let (Kind::Literal(first) | Kind::Number(first)) = &tokens.first()?.kind else { return None };
    let (tag, rest) = first.split_once(char::is_whitespace).unwrap_or((first, ""));
    let within = tokenize(&[Span::Tex(rest.into())]);
    let (mut names, len) = parse_names(&within);
    if len < within.len() || tag.is_empty() {
        return None;
    }
    // In `2n` the number is a factor.
    let is_apart = tokens
        .get(1)
        .is_none_or(|next| next.gap != Gap::None || !matches!(next.kind, Kind::Name(_)));
    if !is_apart && matches!(tokens[0].kind, Kind::Number(_)) {
        return None;
    }
    let (after, len) = parse_names(&tokens[1..]);
    names.extend(after);
    // A number alone is just a number.
    if names.is_empty() && matches!(tokens[0].kind, Kind::Number(_)) {
        return None;
    }
    Some((Template { tag: tag.into(), names }, 1 + len))
}

/// The names that the tokens start with, which only blanks separate, and how many tokens they take.
fn parse_names(tokens: &[Token]) -> (Vec<Expr>, usize) {
    let (mut names, mut at) = (Vec::new(), 0);
    while let Some((name, len)) = parse_name(&tokens[at..]) {
        names.push(Expr::Variable(name));
        at += len;
    }
    (names, at)
}
