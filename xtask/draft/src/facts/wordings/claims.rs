//! Clauses that bound some values, or promise something about them.

use super::formulas::{about_indices, as_equation};
use super::properties::{consists_of, counts_letters, decimals, take_options};
use super::remarks::no_meaning;
use super::subjects::{named_subject, subject_or, subjects_have, with_aspect};
use crate::facts::fact::Property::{self, *};
use crate::facts::fact::{Aspect, Fact, Noun, Referent, Subject};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::{Place, general_item};
use crate::formula::Relation::{self, *};
use crate::formula::{Chain, Expr};
use crate::require;

/// One or more claims in a row.
#[rustfmt::skip]
pub static CLAIMS: Table = Table { name: "claims", rows: &[
    plain("[both] <claim> {[,|;|.] [and|but|also|where|besides|while] (<claim>|<permission>|<names> (is|—|denote) <role> {<text>})}", "$1 \\le n$; $n$ is even"),
]};

/// One clause that bounds some values, or promises something about them.
#[rustfmt::skip]
pub static CLAIM: Table = Table { name: "claim", rows: &[
    plain("[<for all> [,|:]] [[following] (condition|inequality) [hold|is satisfied] [:]|following|all] <formula> [[alway] hold|(is|will be|should be) (satisfied|true|met|fulfilled)] {[,|.] (<for all>|<all tests>)} [<notation note>]", "$a_i \\le b_i$ holds for all $i$"),
    row("[<for all> [,]] <subject> [—] <predicate> {[,] [and|but] [also] <predicate>} {[,] <for all>} [<all tests>] [as well|too]", "$S$ is a string and has length 9", subjects_have),
    row("(if|when|whenever) <chain> {(,|and) <chain>} [,] [then] <claim>", "if $i \\ne j$, then $a_i \\ne a_j$", conditional),
    row("<chain> '⇒' <claim>", "$i \\ne j \\implies a_i \\ne a_j$", conditional),
    row("<formula> [,] (if|when|whenever) <chain> {(,|and) <chain>}", "$a_i \\ne a_j$ if $i \\ne j$", conditional),
    row("(in|for) [each|every] <query type> [,|:] <claims>", "in a query of type 1, $x \\le n$", in_query),
    row("<formula> [,] (in|for) [each|every] <query type>", "$x \\le n$ in each query of type 1", in_query),
    row("[there (is|are|will be|exist)|(input|each test|test) [will] (contain|has)] at least one [of] <query type> [is given|exist] [in (input|each <test>)]", "there is at least one query of type 2", has_query),
    row("at least one (query|operation|event) (is of|has|will be of) [type] (<literal>|<query type>)", "at least one query has type 2", has_query),
    row("no two [of] (<values>|<word>) (coincide|are [all] (same|equal|identical))", "no two points coincide", |p| { let subject = subject_or(p, Noun::Items); p.put(Fact::Has(subject, Distinct)) }),
    row("no two <word> {<word>} (same|one) (point|position|location|place|cell|square|coordinate) {<word>}", "no two stars are located at the same point", distinct_points),
    row("no two <word> {<word>} same <names>", "no two towers have the same $x_i$", distinct_names),
    row("no two <word> {<word>} same <word>", "no two balls have the same number", |p| p.put(Fact::Has(Subject::of(Referent::Latest(Noun::Numbers)), Distinct))),
    row("there (is|are) no (two (equal|same|identical)|duplicate|repeated) <values>", "there are no duplicate strings", |p| { p.put(Distinct); subjects_have(p) }),
    row("there (is|are|will be) no leading (zero|zeroe) [in <values>]", "there are no leading zeros", no_leading_zero),
    row("(each|every) (integer|number|value) <range> (appear|occur|is mentioned) (exactly once [(in|among) <values>]|in <values> exactly once)|<values> contain each (integer|number|value|element) <range> exactly once", "each integer from 1 to $n$ appears exactly once", each_number_once),
    row("[there (is|are)] <comparison> <count> [character|letter|symbol|occurrence of] <literal> [character|letter|symbol] [in <values>]", "there is exactly one `S` in the grid", |p| { counts_letters(p)?; default_to_words(p) }),
    row("length of <values> (is|are|equal) [equal to] <expr>", "the length of $S$ is $N$", length_equals),
    row("length of <names> is <comparison> (that|length) of <names>", "the length of $T$ is at most that of $S$", compares_lengths),
    row("(there (is|exist) [at least one]|at least one) (<names>|<word>) [<for all>] (such that|with|where|for which|satisfie|satisfying|has) <chain>", "there is an $i$ such that $t_i = 2$", exists),
    row("<comparison> <count> (pair|cell|square) [<names>] (satisfy|satisfie|has|have) <chain>", "exactly one pair $(i, j)$ satisfies $A_{i,j} =$ `S`", count_by_equation),
    row("[each of] [character|letter|symbol] <options> (appear|occur|is found) [in <values>] <comparison> once [each] [(in|among) [one of] <values>]", "each of `S` and `G` occurs exactly once", occur_once),
    row("none of <values> (is|are|equal) <count>", "none of the numbers is 0", none_equals),
    row("<names> (—|-) <description>", "$x$, $y$ — integers", names_have),
    row("length of <names> are (same|equal)", "the lengths of $S$ and $T$ are equal", same_length),
    row("(first|most significant|topmost|leftmost) ['(' <word> ')'] (character|digit|letter) [of <values>] (is not [equal to]|does not equal [to]) [character] <zero>", "the first digit of $N$ is not 0", no_leading_zero),
    plain("<graph claim>", "the graph is connected"),
    row("<chain> , <expr> {, <expr>}", "$i = 1, 2, \\ldots, n$", about_indices),
    row("[all|each|every] <word> {<word>|<names>} (different|distinct|unique) (coordinate|position|location|point|cell|square)", "all the towers have different coordinates", distinct_points),
    row("[all] [given] (coordinate|position|location) of {<word>} are [pairwise] (different|distinct|unique)", "the positions of the towers are distinct", distinct_points),
    row("(<each line>|each of line) [only] (consist [only] of|contain) [only] <options>", "each line consists of digits", lines_consist_of),
    row("<values> (contain no|(do|does|will) not contain [any]) other (character|symbol) {<text>}", "the string contains no other characters", no_meaning),
    row("at least one <names> (is|are) <description>", "at least one $a_i$ is positive", exists_item),
    row("[all] (number|element|integer) (occur|appear) exactly (once|one time)", "all numbers occur exactly once", distinct_numbers),
    row("length of <values> (is|are|will be|do|does|will) <range> (character|letter|symbol) [[,] inclusive]", "the length of the string is at most 9 characters", |p| { with_aspect(p, Aspect::Length)?; subjects_have(p) }),
    row("[its|their] length (is|are|will be|do|does|will) <range> (character|letter|symbol) [[,] inclusive]", "its length is at most 9 characters", |p| { with_aspect(p, Aspect::Length)?; subjects_have(p) }),
    row("each (cell|point) (appear|occur) {<word>} (at most|no more than) once {<word>}", "each cell appears at most once", distinct_points),
    row("[all] <story word> {<story word>} <predicate> {[,] [and] <predicate>}", "the prices of the items are distinct", story_noun_has),
    row("[all] <story word> {<story word>} <names> {<story word>} <predicate> {[,] [and] <predicate>}", "all coordinates $x_i$ in a test are distinct", names_among_words_have),
    row("no (location|position|point|cell) (appear|occur) (more than once|twice) {<word>}", "no location appears more than once", distinct_points),
    row("only [character|letter|symbol] <options> can (appear|occur) in <values>", "only `0` and `1` can appear in $s$", |p| { consists_of(p)?; subjects_have(p) }),
    row("(each|every|any) [unordered] pair (is (listed|given|mentioned)|appear|occur) [in input] (at most|no more than) once [in input]", "each pair is listed at most once", |p| p.put(Fact::Has(Subject::of(Referent::Latest(Noun::Edges)), Distinct))),
    row("(<values> (is|are) <adjective>|<graph claim>) '(' <term> {<term>|,|<equation>|<chain>|valid|divisible} ')'", "$n$ is odd (not divisible by 2)", restated_in_brackets),
    row("[ascii] code of (each|every|all) character [(of|in) <values>] (is|are|will be) <code range>", "the code of each character is between 33 and 126", default_to_words),
    row("(each|every|all) character [(of|in) <values>] (has|have) ascii code <code range>", "each character has an ASCII code between 33 and 126", default_to_words),
    row("<values> (can|may) contain any character with ascii code <code range>", "the string may contain any characters with ASCII codes from 33 to 126", default_to_words),
    row("at least one <names> (equal [to]|is equal to) <count>", "at least one $a_i$ equals 1", exists_equal),
    row("there (is|are|will be) <comparison> <count> [character] <literal> and <comparison> <count> [character] <literal> [in <values>]", "there is exactly one `S` and exactly one `E` in the maze", counts_of_two),
    row("there (is|are|will be) (at most|no more than) <count> digit after [decimal] point in <values>", "there are at most six digits after the decimal point in $p$", |p| { decimals(p)?; subjects_have(p) }),
    row("there (is|are) no (two (equal|same|identical)|duplicate|repeated) pair [in [this] (list|input)]", "there are no duplicate pairs in the list", |p| distinct(p, Noun::Arcs)),
    row("no pair (is|are|will) [be] (repeated|repeat)", "no pair is repeated", |p| distinct(p, Noun::Arcs)),
    row("(each|every) ordered pair [<names>] (is (listed|given)|appear|occur) {<word>} at most once", "each ordered pair is listed at most once", |p| distinct(p, Noun::Arcs)),
    row("no edge [<expr>] (appear|occur) more than once", "no edge appears more than once", |p| distinct(p, Noun::Arcs)),
    row("no ['(' unordered ')'|unordered] pair [<expr>] (is (mentioned|listed|given)|appear|occur) (more than once|twice) {<word>}", "no pair is mentioned more than once", |p| distinct(p, Noun::Edges)),
    row("(each|every) [such] (relationship|friendship|pair [of <word> [<word>]]) (will be|is) (mentioned|listed|given|described|present) [in list] (exactly|at most|only) once", "each friendship is listed exactly once", |p| distinct(p, Noun::Edges)),
    row("same pair of <word> (appear|occur) at most once [in input]", "the same pair of people appears at most once", |p| distinct(p, Noun::Edges)),
    row("no pair of <word> (meet|appear|occur) twice [in input]", "no pair of teams meets twice", |p| distinct(p, Noun::Edges)),
    row("there (is|are) no duplicate in (list|set) of <word>|among <expr> <word> , no two are (same|equal)", "there are no duplicates in the list of segments", |p| distinct(p, Noun::Items)),
    row("there (is|are) no two [or more] <word> {<word>} (same|one) (point|position|location|place|cell) {<word>}", "there are no two packages at the same point", distinct_points),
    row("no two <word> {<word>} (share|have identical|occupy same) {<word>} (coordinate|position|location)", "no two trees share a position", distinct_points),
    row("all <word> {<word>} at (different|distinct) (point|position|location|place)", "all houses stand at distinct points", distinct_points),
    row("(each|every) (cell|point) <names> (appear|occur) {<word>} (at most|no more than) once {<word>}|same (cell|point) will not (appear|occur) twice {<word>}", "each cell $(i, j)$ appears in the input at most once", distinct_points),
    row("(each|every) <word> <names> (appear|occur) [in input] (at most|no more than) once", "each node $v$ appears at most once", distinct_names),
    row("(each|every) <word> (appear|occur|will appear) (at most|no more than) once|no <word> (appear|occur) more than once", "each city appears at most once", |p| distinct(p, Noun::Described)),
    row("<values> (do|does|will) not contain [any] [digit|character|letter] <zero>|<names> does not have zero in its decimal representation", "$s$ does not contain the digit `0`", |p| { p.put(Counts("0".into(), Equal, Expr::Integer(0))); subjects_have(p) }),
    row("<values> (is|are) (given|listed) in order of [strict|strictly] <order> [of] <names>|<values> (is|are) (given|listed|sorted) in <order> order of <names>", "the points are given in increasing order of $x$", ordered_by_names),
    row("<names> <relation> <expr> for at least one <index>", "$a_i = 0$ for at least one $i$", exists_compared),
    row("at least one of [number] <names> (is|are) <description>", "at least one of $a_1, \\ldots, a_n$ is positive", exists_in_list),
]};

/// The characters whose codes are in a range.
#[rustfmt::skip]
pub static CODE_RANGE: Table = Table { name: "code range", rows: &[
    row("(between|from) <expr> ['(' {<word>} ')'] (and|to) <expr> ['(' {<word>} ')'] [[,] inclusive]", "between 33 (exclamation mark) and 126 (tilde), inclusive", characters_by_code),
]};

#[rustfmt::skip]
pub static ZERO: Table = Table { name: "zero", rows: &[
    row("zero|<literal>", "`0`", |p| require(take_options(p).iter().all(|digit| digit == "0"))),
]};

#[rustfmt::skip]
pub static QUERY_TYPE: Table = Table { name: "query type", rows: &[
    plain("(query|querie|operation|event) (of|with) type <literal>|type <literal> (query|querie|operation|event)|(query|event) of <literal> th type", "query of type 1"),
    row("(query|querie|operation|event|command|request) of first (type|kind|format)|first (type|kind) [of] [query|querie|operation]", "the first type of query", |p| p.put(vec![String::from("1")])),
    row("(query|querie|operation|event|command|request) of second (type|kind|format)|second (type|kind) [of] [query|querie|operation]", "query of the second kind", |p| p.put(vec![String::from("2")])),
    row("(query|querie|operation|event|command|request) of third (type|kind|format)|third (type|kind) [of] [query|querie|operation]", "query of the third type", |p| p.put(vec![String::from("3")])),
]};

/// Applies the matched properties to the subject, or to the last words of the input if there is no subject.
fn default_to_words(parts: &mut Parts) -> Option<()> {
    let subject = subject_or(parts, Noun::Words);
    parts.put(subject);
    subjects_have(parts)
}

fn no_leading_zero(parts: &mut Parts) -> Option<()> {
    let subject = subject_or(parts, Noun::Any);
    parts.put(Fact::Has(subject, NoLeadingZero))
}

fn each_number_once(parts: &mut Parts) -> Option<()> {
    let subject = subject_or(parts, Noun::Numbers);
    parts.put(subject);
    parts.put(Permutation);
    subjects_have(parts)
}

fn counts_of_two(parts: &mut Parts) -> Option<()> {
    for _ in 0..2 {
        let (relation, count): (Relation, Expr) = (parts.take()?, parts.take()?);
        let [letter] = parts.take::<Vec<String>>()?.try_into().ok()?;
        parts.put(Counts(letter, relation, count));
    }
    default_to_words(parts)
}

fn characters_by_code(parts: &mut Parts) -> Option<()> {
    let mut code = || u8::try_from(parts.take::<Expr>()?.integer()?).ok();
    let letters = (code()?..=code()?).map(|code| char::from(code).to_string());
    parts.put(ConsistsOf(letters.collect()))
}

/// Skips the words in brackets in a claim such as "n is odd (not divisible by 2)". They are taken for a restatement
/// only after a promise that authors tend to explain: distinctness, parity, or a property of a graph.
fn restated_in_brackets(parts: &mut Parts) -> Option<()> {
    parts.take_all::<Chain>();
    let properties: Vec<Property> = parts.clone().take_all();
    require(properties.iter().all(|property| matches!(property, Distinct | HasRemainder(..))))?;
    subjects_have(parts)
}

fn distinct(parts: &mut Parts, noun: Noun) -> Option<()> {
    no_meaning(parts);
    parts.put(Fact::Has(Subject::of(Referent::Latest(noun)), Distinct))
}

fn count_by_equation(parts: &mut Parts) -> Option<()> {
    let (names, letter) = as_equation(&parts.take()?)?;
    parts.take::<Vec<Expr>>();
    parts.put(vec![letter]);
    counts_letters(parts)?;
    parts.put(Subject::of(Referent::Named(names)));
    subjects_have(parts)
}

fn exists(parts: &mut Parts) -> Option<()> {
    parts.take::<Vec<Expr>>();
    let chain = parts.take()?;
    parts.put(Fact::Exists(chain))
}

/// Applies properties to a noun of the story, such as "the prices". That noun might also be the answer or a count, so
/// the match is accepted only if some property is typical of a list.
fn story_noun_has(parts: &mut Parts) -> Option<()> {
    let properties: Vec<Property> = parts.clone().take_all();
    let is_typical = |property: &Property| {
        matches!(property, Distinct | Ordered(_) | IsOneOf(_) | Compares(AtLeast, _))
    };
    require(properties.iter().any(is_typical))?;
    parts.put(Subject::of(Referent::Latest(Noun::Described)));
    subjects_have(parts)
}

/// Applies properties to names that stand among other words, as in "all coordinates x_i in a test". Bounds are refused,
/// since the words might make the subject something else, such as "the sum of a_i".
fn names_among_words_have(parts: &mut Parts) -> Option<()> {
    let properties: Vec<Property> = parts.clone().take_all();
    require(properties.iter().all(|property| matches!(property, Distinct | Ordered(_) | Is(_))))?;
    named_subject(parts)?;
    subjects_have(parts)
}

fn distinct_points(parts: &mut Parts) -> Option<()> {
    distinct(parts, Noun::Points)
}

fn exists_item(parts: &mut Parts) -> Option<()> {
    let [name]: [Expr; 1] = parts.take::<Vec<Expr>>()?.try_into().ok()?;
    let [Compares(relation, bound)] = &parts.take_all()[..] else { return None };
    parts.put(Fact::Exists(Chain::of_two(name, *relation, bound.clone())))
}

/// Reads "at least one of a_1, …, a_n is positive". It refuses "at least one of a and b", which is not about one list.
fn exists_in_list(parts: &mut Parts) -> Option<()> {
    let names: Vec<Expr> = parts.take()?;
    let item = general_item(&names).map(|(item, _)| vec![item]);
    parts.put(item.unwrap_or(names));
    exists_item(parts)
}

fn compares_lengths(parts: &mut Parts) -> Option<()> {
    let [first, second]: [Expr; 2] = parts.take_all::<Vec<Expr>>().concat().try_into().ok()?;
    let relation = parts.take()?;
    parts.put(Fact::Holds(Chain::of_two(first.in_bars(), relation, second.in_bars())))
}

pub fn same_length(parts: &mut Parts) -> Option<()> {
    parts.put(Equal);
    compares_lengths(parts)
}

/// The chains are the condition, and the facts are what follows from it.
pub fn conditional(parts: &mut Parts) -> Option<()> {
    let condition: Vec<Chain> = parts.take_all();
    let facts = parts.take_all::<Fact>().into_iter();
    parts.put_all(facts.map(|fact| Fact::If(condition.clone(), fact.into())))
}

pub fn in_query(parts: &mut Parts) -> Option<()> {
    let [tag] = take_options(parts).try_into().ok()?;
    let facts = parts.take_all::<Fact>().into_iter();
    parts.put_all(facts.map(|fact| Fact::InQuery(tag.clone(), fact.into())))
}

pub fn has_query(parts: &mut Parts) -> Option<()> {
    let [tag] = take_options(parts).try_into().ok()?;
    parts.put(Fact::HasQuery(tag))
}

fn distinct_names(parts: &mut Parts) -> Option<()> {
    named_subject(parts)?;
    parts.put(Distinct);
    subjects_have(parts)
}

fn length_equals(parts: &mut Parts) -> Option<()> {
    with_aspect(parts, Aspect::Length)?;
    let length = parts.take()?;
    parts.put(Compares(Equal, length));
    subjects_have(parts)
}

fn occur_once(parts: &mut Parts) -> Option<()> {
    parts.put(Expr::Integer(1));
    counts_letters(parts)?;
    default_to_words(parts)
}

fn none_equals(parts: &mut Parts) -> Option<()> {
    let value = parts.take()?;
    parts.put(Compares(Unequal, value));
    subjects_have(parts)
}

fn names_have(parts: &mut Parts) -> Option<()> {
    let names = parts.take()?;
    parts.put(Subject::of(Referent::Named(names)));
    subjects_have(parts)
}

fn lines_consist_of(parts: &mut Parts) -> Option<()> {
    parts.take::<Place>();
    consists_of(parts)?;
    default_to_words(parts)
}

fn distinct_numbers(parts: &mut Parts) -> Option<()> {
    parts.put(Subject::of(Referent::Latest(Noun::Numbers)));
    parts.put(Distinct);
    subjects_have(parts)
}

fn exists_equal(parts: &mut Parts) -> Option<()> {
    let value = parts.take()?;
    parts.put(Compares(Equal, value));
    exists_item(parts)
}

/// In "the points are given in increasing order of x", the order is about x, and not about the points.
fn ordered_by_names(parts: &mut Parts) -> Option<()> {
    parts.take::<Subject>();
    let names = parts.take()?;
    parts.put(Subject::of(Referent::Named(names)));
    subjects_have(parts)
}

fn exists_compared(parts: &mut Parts) -> Option<()> {
    let relation = parts.take()?;
    let bound = parts.take()?;
    parts.put(Compares(relation, bound));
    exists_item(parts)
}
