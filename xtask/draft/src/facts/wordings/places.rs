//! Phrases that name some lines of the input, such as "each of the next n lines".

use super::remarks::no_meaning;
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::Place;
use crate::formula::{Chain, Expr};

#[rustfmt::skip]
pub static PLACE: Table = Table { name: "place", rows: &[
    plain("<one line>|<lines>|<each line>", "the last line"),
    row("[description of|input for] (each|every|<nth>) [<word>] <word> [description]|<word> description|test case|each|<word> <index>|each description of <word>|query|edge|each of <word>", "each query", |p| p.put(Place::EachItem)),
    row("it|first of them|second of them|first one|second [one]|third [one]", "it", |p| p.put(Place::Line)),
]};

#[rustfmt::skip]
pub static ONE_LINE: Table = Table { name: "one line", rows: &[
    row("(<ordinal> [and <ordinal>]|first ['('] and (only|single) [')']|only|single|one|sole|this|same|corresponding) <line>|line|[<ordinal>] input [data|file|line]", "the first line of the input", |p| p.put(Place::Line)),
    row("(<ordinal>|first and [only|single]|only|single|one|sole) <line> (of|in|for) [description of] [each|every|one|this|<nth>] ([<word>] <word>|<test>) [description]", "the first line of each test case", |p| p.put(Place::LineOfEach)),
]};

#[rustfmt::skip]
pub static LINES: Table = Table { name: "lines", rows: &[
    row("[each [one|line] of|each|every|all|each next line from|[each] <nth> [line|one] ['(' <chain> ')'] (of|among|in|out of)] [following|follow|next|subsequent|remaining|last|first|other|further|these] [following|are] <count> [following|next|subsequent|more] <line> [(of|in) [each] <test>]", "each of the next $n$ lines", lines),
    row("[each of|<nth> of] (next|following) <expr> [point|row]", "each of the next $m$", lines),
    row("[each of|<nth> of] (next|following) <expr> — <expr> <line>", "the next $n$ – 1 lines", lines_with_dash_for_minus),
]};

#[rustfmt::skip]
pub static EACH_LINE: Table = Table { name: "each line", rows: &[
    row("(each|every|[each] <nth>) ['(' <chain> ')'] [[line] (of|among)] [these|those|this|following|next|such|subsequent] <line> ['(' <chain> ')']|(each|<nth>) ['(' <chain> ')'] [one|line] (of|among) (them|these|those)|<nth> one", "each of these lines", |p| { no_meaning(p); p.put(Place::EachLine) }),
]};

#[rustfmt::skip]
pub static LINE: Table = Table { name: "line", rows: &[
    plain("[input] (line|row|string) [(of|in|on) (input|output) [data|file]]", "line of the input"),
]};

/// The word that tells which line is meant.
#[rustfmt::skip]
pub static ORDINAL: Table = Table { name: "ordinal", rows: &[
    plain("first|fist|second|third|fourth|forth|fifth|sixth|next|last|final|following|subsequent|very first|second and last|<nth>", "second"),
]};

#[rustfmt::skip]
pub static TEST: Table = Table { name: "test", rows: &[
    plain("test case|testcase|test|case|[input|test] (data set|dataset)|set of (input|test) [data]|test set|input set|scenario|querie|query", "test cases"),
]};

fn lines(parts: &mut Parts) -> Option<()> {
    // Drop the range of the index in "the i-th (1 ≤ i ≤ n) of the next n lines".
    parts.take::<Chain>();
    let count: Expr = parts.take()?;
    parts.put(if count == Expr::Integer(1) { Place::Line } else { Place::Lines(count) })
}

fn lines_with_dash_for_minus(parts: &mut Parts) -> Option<()> {
    let (count, less): (Expr, Expr) = (parts.take()?, parts.take()?);
    parts.put(Place::Lines(count.plus(-less.integer()?)))
}
