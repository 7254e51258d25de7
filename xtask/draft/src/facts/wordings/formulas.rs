//! Claims that are written as formulas, and the ranges of indices that go with them.

use super::properties::{between, is_one_of, take_options};
use super::subjects::{named_subject, subjects_have};
use crate::facts::fact::Property::*;
use crate::facts::fact::{Fact, Referent, Subject};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::formula::Relation::*;
use crate::formula::{Chain, Expr};
use crate::require;

#[rustfmt::skip]
pub static FORMULA: Table = Table { name: "formula", rows: &[
    row("<chain>", "$1 \\le n \\le 9$", |p| { let chain = p.take()?; p.put(Fact::Holds(chain)) }),
    row("[either] <chain> [,] or <chain> {[,] or <chain>}", "$a = -1$ or $1 \\le a \\le n$", either),
    row("<names> '∈' '{' <options> '}'", "$t \\in \\{1, 2\\}$", named_is_one_of),
    row("<names> '∈' '[' <expr> (,|;) <expr> ']'", "$x \\in [1, n]$", named_in_interval),
    row("<names> '∈' '{' <letter> , <letter> {, <letter>} '}'", "$c \\in \\{L, R\\}$", named_is_one_of),
    row("<chain> (or|,) <options>", "$c = 0$ or $1$", equals_one_of),
]};

/// An explanation of some notation.
#[rustfmt::skip]
pub static NOTATION_NOTE: Table = Table { name: "notation note", rows: &[
    row("[.] '(' [here [,]|where] <expr> (is|denote|represent|mean) {<anything>} ')'|([,] where|:) <expr> (is|denote|represent|mean) <anything> {<anything>}", "($|S|$ is the length of $S$)", |p| require(matches!(p.take()?, Expr::Call(..)))),
]};

/// Phrases such as "for each i". A claim is taken to be about all the items of its lists anyway, so they only give a
/// range of indices.
#[rustfmt::skip]
pub static FOR_ALL: Table = Table { name: "for all", rows: &[
    row("for [each|all|every|any] [valid|possible|integer|index|pair [of (integer|indice)]] (<chain> {(,|and) <chain>} {, <expr>}|<names> [(such that|with|satisfying|where) <chain>|'(' <chain> ')'|from <expr> to <expr> [[,] (inclusive|inclusively)]|'∈' '[' <expr> , <expr> ']'|and <names>])", "for each $i$ from 1 to $n$", about_indices),
    row("'(' <chain> ({(,|;|and) <chain>}|{, <expr>}) ')'", "$(1 \\le i \\le N)$", about_indices),
    plain("(in|for|within) (each|every|one|single|any) <test>", "in each test case"),
]};

fn named_is_one_of(parts: &mut Parts) -> Option<()> {
    named_subject(parts)?;
    is_one_of(parts)?;
    subjects_have(parts)
}

fn named_in_interval(parts: &mut Parts) -> Option<()> {
    let names = parts.take()?;
    between(parts)?;
    parts.put(Subject::of(Referent::Named(names)));
    subjects_have(parts)
}

/// For `c = 0`, the names on the left and the value as it is written in an input.
pub fn as_equation(Chain { links, relations }: &Chain) -> Option<(Vec<Expr>, String)> {
    let ([names, value], [Equal]) = (&links[..], &relations[..]) else { return None };
    match &value[..] {
        [Expr::Text(text)] => Some((names.clone(), text.clone())),
        [number] => Some((names.clone(), number.integer()?.to_string())),
        _ => None,
    }
}

/// "c = 0 or c = 1" lists what c may be.
pub fn either(parts: &mut Parts) -> Option<()> {
    let chains: Vec<Chain> = parts.take_all();
    let equations: Option<(Vec<_>, Vec<_>)> = chains.iter().map(as_equation).collect();
    match equations {
        Some((names, options)) if names.iter().all(|other| *other == names[0]) => {
            parts.put(Fact::Has(Subject::of(Referent::Named(names[0].clone())), IsOneOf(options)))
        }
        _ => parts.put(Fact::Either(chains.into_iter().map(|chain| vec![chain]).collect())),
    }
}

/// Reads "c = 0 or 1" as a list of what c may be.
fn equals_one_of(parts: &mut Parts) -> Option<()> {
    let (names, first) = as_equation(&parts.take()?)?;
    let options = [vec![first], take_options(parts)].concat();
    parts.put(Fact::Has(Subject::of(Referent::Named(names)), IsOneOf(options)))
}

/// Accepts what was matched, if it only says which values the indices i and j take.
pub fn about_indices(parts: &mut Parts) -> Option<()> {
    let is_index = |expr: &Expr| match expr {
        Expr::Tuple(items) => items.iter().all(|item| matches!(item.as_letters(), Some("i" | "j"))),
        _ => matches!(expr.as_letters(), Some("i" | "j")),
    };
    let mut chains: Vec<Chain> = parts.take_all();
    let further_values = parts.take_all::<Expr>();
    if let ([chain], [.., Expr::Dots, last]) = (&mut chains[..], &further_values[..]) {
        widen_to(chain, last);
    }
    let has_an_index = |chain: &Chain| chain.links.iter().flatten().any(is_index);
    let has_an_item = |chain: &Chain| {
        let names = chain.links[0].iter().flat_map(Expr::variables);
        names.into_iter().any(|name| !name.subscripts.is_empty())
    };
    let names = parts.take_all::<Vec<Expr>>().concat();
    let are_indices = chains.iter().all(|chain| has_an_index(chain) && !has_an_item(chain));
    require(are_indices && names.iter().all(is_index))?;
    parts.put_all(chains.into_iter().map(Fact::Indices))
}

/// Turns the `i = 1` of `i = 1, 2, …, n` into `1 ≤ i ≤ n`.
fn widen_to(chain: &mut Chain, last: &Expr) {
    if chain.relations == [Equal] {
        chain.links.reverse();
        chain.links.push(vec![last.clone()]);
        chain.relations = vec![AtMost, AtMost];
    }
}
