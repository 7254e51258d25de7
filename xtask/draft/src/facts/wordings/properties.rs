//! Adjectives, nouns and other phrases that describe a value.

use crate::facts::fact::Property::{self, *};
use crate::facts::fact::ValueKind::*;
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::formula::Expr;
use crate::formula::Relation::{self, *};

#[rustfmt::skip]
pub static DESCRIPTION: Table = Table { name: "description", rows: &[
    plain("{<adjective> [,|and]} <noun> {[,] [and] <qualifier>}", "positive integer below 9"),
    plain("<adjective> {[,|and] <adjective>} {[,] [and] <qualifier>}", "distinct and positive"),
    plain("<qualifier> {[,] [and] <qualifier>}", "between 1 and 9"),
    row("[either|one of [following] [<count>] [<noun>|value] [:]|equal to|among] [character] <options>", "either `o` or `x`", is_one_of),
]};

#[rustfmt::skip]
pub static ADJECTIVE: Table = Table { name: "adjective", rows: &[
    row("[strictly] positive", "positive", |p| p.put(Compares(Greater, Expr::Integer(0)))),
    row("non negative|nonnegative|not negative", "non-negative", |p| p.put(Compares(AtLeast, Expr::Integer(0)))),
    row("non zero|nonzero|not zero", "non-zero", |p| p.put(Compares(Unequal, Expr::Integer(0)))),
    row("non empty|nonempty|not empty", "non-empty", |p| p.put(HasLength(AtLeast, Expr::Integer(1)))),
    row("[all] [pairwise|mutually] (distinct|different|unique) [from (each other|one another)]", "pairwise distinct", |p| p.put(Distinct)),
    row("even", "even", |p| p.put(HasRemainder(Expr::Integer(2), 0))),
    row("odd", "odd", |p| p.put(HasRemainder(Expr::Integer(2), 1))),
    row("prime", "prime", |p| p.put(Prime)),
    row("binary", "binary", |p| p.put(ConsistsOf(vec!["0".into(), "1".into()]))),
    row("<letter case> [english|latin]", "lowercase", consists_of),
    row("<expr> (digit|character|letter) [long]", "$n$-character", |p| has_length(p, Equal)),
    row("[single] (space|whitespace) (separated|seperated)|spaced", "space-separated", |p| p.put(Spaced)),
    plain("[sorted] <order>", "strictly increasing"),
    plain("more|other|integer|decimal|given|initial|not necessarily (distinct|different)|possibly (equal|empty)", "not necessarily distinct"),
]};

#[rustfmt::skip]
pub static NOUN: Table = Table { name: "noun", rows: &[
    row("(integer|interger|integar) [number|value]|[whole] number|int|integral", "integer numbers", |p| p.put(Is(Integer))),
    row("natural [number|integer]", "natural number", |p| p.put_all([Is(Integer), Compares(AtLeast, Expr::Integer(1))])),
    row("real [number|value]|(floating point|decimal) (number|value)|decimal fraction", "real number", |p| p.put(Is(Real))),
    row("string|word|name", "string", |p| p.put(Is(Word))),
    row("bracket (sequence|string)|(sequence|string) of (bracket|parentheses)", "bracket sequence", |p| p.put(brackets())),
    row("(regular|correct|balanced) (bracket|parenthesis|parentheses) (sequence|string)", "regular bracket sequence", |p| p.put_all([brackets(), Balanced])),
    row("<letter class>", "lowercase English letter", |p| { p.put(Is(Character)); is_one_of(p) }),
    row("character|symbol|char|letter", "characters", |p| p.put(Is(Character))),
    row("prime", "prime", |p| p.put(Prime)),
    row("permutation [of [integer|number] ([from] <expr> (to|through) <expr>|[set] ['('|'{'|'['] <expr> {[,] <expr>} [')'|'}'|']'])]", "permutation of $(1, 2, \\ldots, N)$", permutation),
    row("bitstring|bit string", "bitstring", |p| p.put_all([Is(Word), ConsistsOf(vec!["0".into(), "1".into()])])),
]};

/// A phrase that follows a noun and restricts it, such as "not exceeding 9".
#[rustfmt::skip]
pub static QUALIFIER: Table = Table { name: "qualifier", rows: &[
    row("[each|all] [is|are] <range> (in|by) [their|its] (absolute value|modulus|magnitude)", "at most 9 in absolute value", of_absolute_value),
    row("(with|of|whose|their) absolute value [is|are|do|does] <range>", "with absolute value at most 9", of_absolute_value),
    plain("[each|all] [being] <range> [each]", "not exceeding 9"),
    row("(of|with|whose|having|its) [its] (length|size) [of|is|are|do|does|equal|is equal to|can vary|can range] (<range>|<count>) [(character|letter|symbol|digit) [[,] inclusive]]", "of length at most 9", of_length),
    row("[of|with|having|consisting of|containing] (<range>|<count>) (character|letter|symbol) [long|each|in length]", "of at most 9 characters", of_length),
    row("(of|consisting [only] of|containing) (<range>|<count>) [character|letter|symbol] [:|—] <options> [character]", "consisting of $n$ lowercase letters", |p| { of_length(p)?; consists_of(p) }),
    row("[only] (of|consisting|([that|which] consist|consisting|composed|made|made up|comprised|formed) [only|entirely|solely] (of|from|by)|containing|with|from|over) [only] [following] [character|letter|symbol] [:] <options> [only]", "consisting only of `a` and `b`", consists_of),
    row("(from|in|belonging to) [set] '{' <options> '}'|[equal to|either|equal either to] <literal> or [to] <literal>", "from the set $\\{1, 2\\}$", is_one_of),
    row("divisible by <count>|multiple of <count>", "divisible by 3", |p| { let divisor = p.take()?; p.put(HasRemainder(divisor, 0)) }),
    row("[written|given] (without|with no) [any|extra] leading (zero|zeroe)", "without leading zeros", |p| p.put(NoLeadingZero)),
    row("[given] (with|having) (at most|no more than|not more than|exactly|up to) <count> (digit after [decimal] (point|separator)|decimal (place|digit))", "with at most 2 digits after the decimal point", decimals),
    plain("[sorted|given|listed|arranged|ordered|provided|follow] in (<order> order|order of <order>)", "in increasing order"),
    row("[that|which] [is|are] (separated|seperated|divided|delimited) (by|with) [single|one|exactly one] (space|whitespace|blank)", "separated by single spaces", |p| p.put(Spaced)),
    plain("(such that|satisfying|that satisfie|within range|in range) <claims>", "such that $1 \\le n$"),
    plain("[written] without [any] (space|quote|separator) [between them]|from [problem] statement|in (arbitrary|any|random|this|that) order|in no particular order|in decimal [notation]|in base <expr>", "without spaces"),
    row("<range> (character|letter|symbol) long [[,] inclusive]", "between 1 and 9 characters long", of_length),
]};

#[rustfmt::skip]
pub static RANGE: Table = Table { name: "range", rows: &[
    row("(between|[of] from|ranging from|(in|within) [inclusive] range [from|of|between]) <count> (and|to|through|up to|-) <count> [[,] [both] (inclusive|inclusively)|'(' [both] (inclusive|inclusively) ')']", "between $1$ and $N$, inclusive", between),
    row("(in|from|within|belong to|belonging to) [range|interval|segment] '[' <expr> (,|;|…) <expr> ']' [inclusive]", "in the range $[1, N]$", between),
    row("<comparison> <count> [[,] (and|but) [is] <comparison> <count>]", "at least 1 and at most 9", compares),
]};

#[rustfmt::skip]
pub static COMPARISON: Table = Table { name: "comparison", rows: &[
    row("at most|up to|(no|not) [always] [be] (more|greater|larger|bigger|longer|higher) (than|that)|(not|no) (exceeding|exceed)|(less|smaller) [than] or equal [to|than]|bounded by", "no more than", |p| p.put(AtMost)),
    row("at least|(no|not) (less|smaller|fewer|shorter) (than|that)|(greater|larger|more) [than] or equal [to|than]", "at least", |p| p.put(AtLeast)),
    row("[strictly] ((less|smaller|fewer) than|below)", "less than", |p| p.put(Less)),
    row("[strictly] (greater|more|larger) than", "greater than", |p| p.put(Greater)),
    row("exactly|equal to", "exactly", |p| p.put(Equal)),
    row("not equal to|different from|other than", "different from", |p| p.put(Unequal)),
]};

#[rustfmt::skip]
pub static ORDER: Table = Table { name: "order", rows: &[
    row("non (decreasing|descending)|nondecreasing", "non-decreasing", |p| p.put(Ordered(AtMost))),
    row("non (increasing|ascending)|nonincreasing", "non-increasing", |p| p.put(Ordered(AtLeast))),
    row("[strictly] (increasing|ascending)", "increasing", |p| p.put(Ordered(Less))),
    row("[strictly] (decreasing|descending)", "strictly decreasing", |p| p.put(Ordered(Greater))),
]};

#[rustfmt::skip]
pub static COUNT: Table = Table { name: "count", rows: &[
    plain("[exactly] <expr>", "exactly $n - 1$"),
    row("zero", "zero", |p| p.put(Expr::Integer(0))),
    row("[exactly|only|just] (one|single|one single)|only|sole", "single", |p| p.put(Expr::Integer(1))),
    row("[exactly] two|pair of|couple of", "pair of", |p| p.put(Expr::Integer(2))),
    row("[exactly] three|(triple|triplet) of", "three", |p| p.put(Expr::Integer(3))),
    row("[exactly] four", "four", |p| p.put(Expr::Integer(4))),
    row("[exactly] five", "five", |p| p.put(Expr::Integer(5))),
    row("[exactly] six", "six", |p| p.put(Expr::Integer(6))),
    row("[exactly] seven", "seven", |p| p.put(Expr::Integer(7))),
    row("[exactly] eight", "eight", |p| p.put(Expr::Integer(8))),
    row("[exactly] nine", "nine", |p| p.put(Expr::Integer(9))),
    row("[exactly] ten", "ten", |p| p.put(Expr::Integer(10))),
]};

pub fn between(parts: &mut Parts) -> Option<()> {
    let (low, high) = (parts.take()?, parts.take()?);
    parts.put_all([Compares(AtLeast, low), Compares(AtMost, high)])
}

pub fn compares(parts: &mut Parts) -> Option<()> {
    while let Some(relation) = parts.take() {
        let bound = parts.take()?;
        parts.put(Compares(relation, bound));
    }
    Some(())
}

pub fn has_length(parts: &mut Parts, relation: Relation) -> Option<()> {
    let length = parts.take()?;
    parts.put(HasLength(relation, length))
}

/// Turns the range or the count that was matched into a bound on a word's length.
pub fn of_length(parts: &mut Parts) -> Option<()> {
    has_length(parts, Equal).or_else(|| reword_comparisons(parts, HasLength))
}

pub fn of_absolute_value(parts: &mut Parts) -> Option<()> {
    reword_comparisons(parts, HasAbsoluteValue)
}

fn reword_comparisons(parts: &mut Parts, reword: fn(Relation, Expr) -> Property) -> Option<()> {
    let properties = parts.take_all().into_iter().map(|property| match property {
        Compares(relation, bound) => reword(relation, bound),
        other => other,
    });
    parts.put_all(properties)
}

pub fn take_options(parts: &mut Parts) -> Vec<String> {
    parts.take_all::<Vec<String>>().concat()
}

pub fn is_one_of(parts: &mut Parts) -> Option<()> {
    // Drop the count in "one of the three letters".
    parts.take::<Expr>();
    let options = take_options(parts);
    parts.put(IsOneOf(options))
}

pub fn consists_of(parts: &mut Parts) -> Option<()> {
    let letters = take_options(parts);
    if letters.iter().any(|letter| letter.chars().count() != 1) {
        return None;
    }
    parts.put(ConsistsOf(letters))
}

pub fn decimals(parts: &mut Parts) -> Option<()> {
    let places = parts.take::<Expr>()?.integer()?;
    parts.put_all([Is(Real), HasDecimals(places)])
}

/// Reads "a permutation". If the permuted numbers are listed, the first and the last of them are its bounds.
pub fn permutation(parts: &mut Parts) -> Option<()> {
    match &parts.take_all::<Expr>()[..] {
        [] => parts.put(Permutation),
        [first @ Expr::Integer(_), .., last] => parts.put_all([
            Compares(AtLeast, first.clone()),
            Compares(AtMost, last.clone()),
            Permutation,
        ]),
        [Expr::Tuple(listed)] => {
            parts.put_all(listed.clone());
            permutation(parts)
        }
        _ => None,
    }
}

fn brackets() -> Property {
    ConsistsOf(vec!["(".into(), ")".into()])
}

/// Reads "exactly one `S`" as how often each of the matched characters occurs.
pub fn counts_letters(parts: &mut Parts) -> Option<()> {
    let (relation, count): (Relation, Expr) = (parts.take()?, parts.take()?);
    let letters = take_options(parts).into_iter();
    parts.put_all(letters.map(|letter| Counts(letter, relation, count.clone())))
}
