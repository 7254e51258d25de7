//! The subjects of claims, such as "each a_i" and "the sum of n over all test cases".

use crate::facts::fact::Property::{self};
use crate::facts::fact::{Aspect, Fact, Noun, Referent, Subject, Total};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::Place;
use crate::formula::Expr;

#[rustfmt::skip]
pub static SUBJECT: Table = Table { name: "subject", rows: &[
    plain("<values>", "each $a_i$"),
    row("<expr>", "$n \\cdot m$", |p| { let expr: Expr = p.take()?; p.put(Subject::of(Referent::Named(vec![expr]))) }),
    row("[each of] length of <values>|[its|their] length ['(' denoted (as|by) <names> ')']", "the length of $S$", |p| { p.take::<Vec<Expr>>(); with_aspect(p, Aspect::Length) }),
    row("<values> length", "the string length", |p| with_aspect(p, Aspect::Length)),
    row("absolute value of <values>", "the absolute value of each number", |p| with_aspect(p, Aspect::AbsoluteValue)),
    row("(each|every|all) [of] [these] (character|letter|symbol|digit) [(of|in) (<values>|<each line>|these line|input|[this] <word>)]|(character|letter|symbol) (of|in) <values>", "each character of $S$", |p| with_aspect(p, Aspect::Letters)),
    row("(sum|total|total sum|total value) [of] [all] [value|value of|number] <subject> ['(' <text> {<text>} ')'] [[<all tests>] (and|as well as) sum [of] [value of] <subject>] <all tests>", "the sum of $n$ over all test cases", |p| total(p, Total::OfAllTests)),
    row("<all tests> [,] (sum|total|total sum) of [all] [value|value of] <subject>", "over all test cases, the sum of $n$", |p| total(p, Total::OfAllTests)),
    row("(sum|total|total sum) of [all] [value|value of] <subject> [over all <index>]", "the sum of all $a_i$", |p| total(p, Total::OfList)),
    row("sum of <subject> and sum of <subject>", "the sum of $n$ and the sum of $m$", |p| total(p, Total::OfList)),
    row("total length of <values> <all tests>", "the total length of the strings over all tests", |p| { with_aspect(p, Aspect::Length)?; total(p, Total::OfAllTests) }),
    row("total length of <values>", "the total length of all words", |p| { with_aspect(p, Aspect::Length)?; total(p, Total::OfList) }),
    row("(total|sum of) number of <noun word> (<all tests>|(in|from|over|among|across) all [<expr>] <word>)", "the total number of planks in all queries", |p| total(p, Total::OfAllTests)),
    row("number of (digit|character|letter) (of|in) <values>", "the number of digits of $s$", |p| with_aspect(p, Aspect::Length)),
    row("sum of [all] [string] length [of <values>] <all tests>|sum of <values> length [<all tests>]|their total length [<all tests>]", "the sum of lengths over all test cases", |p| { with_aspect(p, Aspect::Length)?; total(p, Total::OfAllTests) }),
    row("sum <expr>", "the sum $a_1 + \\ldots + a_n$", |p| { let expr: Expr = p.take()?; p.put(Subject::of(Referent::Named(vec![expr]))) }),
    row("sum of all <names> value [in input]", "the sum of all $n$ values in the input", |p| { named_subject(p)?; total(p, Total::OfAllTests) }),
    row("(total|summary) number of (character|letter|symbol) in <values> [<all tests>]|summary length of <values>", "the total number of characters in all words", |p| { with_aspect(p, Aspect::Length)?; total(p, Total::OfAllTests) }),
    row("sum of (array|list) (size|length) [<all tests>]|total (size|length) of all (array|sequence|list) [<all tests>]", "the sum of array sizes", |p| { with_aspect(p, Aspect::Length)?; total(p, Total::OfAllTests) }),
    row("total length of decimal representation of <names> <all tests>", "the total length of the decimal representations of $x$ over all tests", total_digits),
    row("(this|line) length|length of [each] line", "the line length", |p| with_aspect(p, Aspect::Length)),
]};

#[rustfmt::skip]
pub static VALUES: Table = Table { name: "values", rows: &[
    row("[all|each|every|both] [of] [<count>] [given] [(element|value|number) [of|in]] [<noun>|array|sequence|list|pair|point|edge|coordinate|tuple|triple|triplet|cell|position] <names> {[,] [and] each <names>|, [and] <names>} [array|sequence|[given] in input|given] [<for all>]", "all elements of the array $a$", named_subject),
    row("[all|each|every] [input|given] (value|number|integer) [given] (in|of|from) input|[all|each|every] input [value|number]|all [given] value", "all values in the input", |p| p.put(Subject::of(Referent::Everything))),
    row("[all|each|every|both] [of] [these|those|this|given] [<count>] (integer|number|value|element|coordinate) [(of|in) [this|given|initial] (array|sequence|list|matrix|table)]|element of [this|<word>] (matrix|table)|(array|sequence|matrix) element|[this|given] (array|sequence)", "all these numbers", |p| latest_subject(p, Noun::Numbers)),
    row("[all|each|every|both] [of] [these|those|this|given|input] [<count>] [given] [<count>] (string|word|name|grid|table|field|map|board|maze) [in input]|(these|both|this|given|those|all) line|message", "both strings", |p| latest_subject(p, Noun::Words)),
    row("[all|each|every] [of] [these|given] [<count>] [<word>] (point|pair|segment|cell|vector|triple|interval|rectangle) [in (input|description)]", "all points", |p| latest_subject(p, Noun::Rows)),
    row("[all|each|every] [of] [these|given] [<count>] (edge|road)", "all the edges", |p| latest_subject(p, Noun::Edges)),
    row("it|they|(each|all|both) of (them|which)|each|both", "each of them", |p| latest_subject(p, Noun::Any)),
    row("(all|each|every|any) [of] [these|those|given] [<count>] <word> [<word>] [in input]|(weight|value|size|index|indice|indexe|cost|height) of [all|each|every|any] <word>", "all the towers", |p| latest_subject(p, Noun::Items)),
    row("<nth> (number|integer|element|value)", "the $i$-th number", |p| latest_subject(p, Noun::Numbers)),
    row("all [of] [given] [<word>] (position|location) [in (input|<test>)]", "all initial positions", |p| latest_subject(p, Noun::Points)),
]};

#[rustfmt::skip]
pub static ALL_TESTS: Table = Table { name: "all tests", rows: &[
    plain("(over|overall|across|for|in|among|on|of|by|through|from|per) (all|all of) [<expr>|given|input] (<test>|<word>) [(in|of) [one|single|each|this] (test|input [file|data]|file)]", "over all test cases in the input"),
    plain("(over|overall|across|among|specified in given) <test> [in [one|single|each] (test|input [file]|file)]|(in|within|for) [one|single|each|whole] (input [file]|test file|file)|in (one|single) test|per test|in test case|for all input data in test|by all <test> [in one test]|over all <word> of all <test>|'(' over all <test> [and all <index>] ')'", "in a single input"),
]};

pub fn named_subject(parts: &mut Parts) -> Option<()> {
    let names = parts.take_all::<Vec<Expr>>().concat();
    // A count or a noun before the names only repeats what they are.
    parts.take_all::<Property>();
    parts.take::<Expr>();
    parts.put(Subject::of(Referent::Named(names)))
}

fn latest_subject(parts: &mut Parts, noun: Noun) -> Option<()> {
    parts.take::<Expr>();
    parts.put(Subject::of(Referent::Latest(noun)))
}

/// Takes the matched subject. If there is none, the sentence is about the last values that the noun fits.
pub fn subject_or(parts: &mut Parts, noun: Noun) -> Subject {
    parts.take().unwrap_or(Subject::of(Referent::Latest(noun)))
}

/// Makes the subject stand for an aspect of its values, such as their length. Only words have a length or letters, so a
/// vague subject such as "it" is then taken for the last words.
pub fn with_aspect(parts: &mut Parts, aspect: Aspect) -> Option<()> {
    parts.take::<Place>();
    let mut subject = subject_or(parts, Noun::Words);
    if matches!(subject.referent, Referent::Latest(Noun::Any | Noun::Items))
        && aspect != Aspect::AbsoluteValue
    {
        subject.referent = Referent::Latest(Noun::Words);
    }
    parts.put(Subject { aspect, ..subject })
}

pub fn total(parts: &mut Parts, total: Total) -> Option<()> {
    // Drop the count in "over all t test cases".
    parts.take::<Expr>();
    let subjects = parts.take_all::<Subject>().into_iter();
    parts.put_all(subjects.map(|subject| Subject { total: Some(total), ..subject }))
}

fn total_digits(parts: &mut Parts) -> Option<()> {
    named_subject(parts)?;
    with_aspect(parts, Aspect::Length)?;
    total(parts, Total::OfAllTests)
}

/// Makes a fact of each matched subject with each matched property.
pub fn subjects_have(parts: &mut Parts) -> Option<()> {
    let properties: Vec<Property> = parts.take_all();
    for subject in parts.take_all::<Subject>() {
        parts.put_all(
            properties.iter().map(|property| Fact::Has(subject.clone(), property.clone())),
        );
    }
    Some(())
}
