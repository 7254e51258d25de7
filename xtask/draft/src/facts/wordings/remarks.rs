//! Text that explains the input, but does not restrict it.
//!
//! Such text is free prose, so these rows use wildcards. `<text>` stops at any word that may start a promise, and
//! then the sentence is quoted.

use super::formulas::as_equation;
use crate::facts::fact::{Fact, Property};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::Place;
use crate::formula::Chain;
use crate::require;

/// A sentence about hacks or pretests. Whatever it says does not hold for all of the judge's tests.
#[rustfmt::skip]
pub static ABOUT_HACKS: Table = Table { name: "about hacks", rows: &[
    row("[note that] (in|for) hack {<anything>}|you can {<anything>} in hack|pretest contain {<anything>}", "in hacks, $t = 1$ must hold", no_meaning),
]};

#[rustfmt::skip]
pub static REMARK: Table = Table { name: "remark", rows: &[
    row("(<layout word>|<names> (<test>|pair of line)) {<layout word>|<names> [input|description of] (<test>|set)|,|—|-|:}|{<text>} (is|are) (separated|preceded) by (empty|blank) line|input has empty (string|line) before each <test>", "this is followed by the descriptions of the test cases", no_meaning),
    row("{<text>|<for all>} (in|of) [one of|either of] [following|this] [<count>] (format|form|type|kind) [below] {<text>}", "input is given from Standard Input in the following format", no_meaning),
    row("input has following (format|form)", "the input has the following format", no_meaning),
    row("{<text>} is (one of following|as follow)", "each query is one of the following", no_meaning),
    row("{<prose>} (denote|mean|represent|describe|stand for|correspond|indicate|specify|specifie|show|define|characterize|encode) {<prose>}", "`.` denotes an empty cell", only_facts),
    row("{<prose>} (<equation>|<literal>) (mean|denote|indicate) {<prose>|<term in a remark>}", "$r_i = 0$ means that it will not come", only_facts),
    row("{<prose>} (is|are) (denoted|represented|marked|described|encoded|indicated) (by|with|as) {<prose>}", "the red color is denoted by 0", only_facts),
    row("([<noun>] <names>|they|it|this|these [<word>]|each of them|<ordinal> (number|integer|one)) (is|are|equal|is equal to|will be) [two] <role> {<prose>}", "$a_i$ is the height of a tree", only_facts),
    row("{<prose>} <nth> {<prose>}", "there are $t_i$ thieves in the $i$-th city", only_facts),
    row("(if|when) {<text>} (<equation>|<literal>) {<prose>|<term in a remark>}", "when $t_i = 1$, there is no lamp", only_facts),
    row("{<text>} (<equation>|<literal>) if {<prose>|<term in a remark>}", "a character is `*` if the cell is not empty", only_facts),
    row("(otherwise|in other case) {<prose>|<term in a remark>}", "otherwise it is off", only_facts),
    row("{<text>} (numbered|indexed|enumerated|labeled|numeration|numbering) {<text>|inclusive|positive}", "the cities are numbered from 1 to $n$", no_meaning),
    row("{<text>} [not] (separated|divided|delimited) (by|with) [single|exactly one|any] (space|whitespace|blank) {<text>}|{<text>} (is|are) (space|whitespace) separated", "the numbers in a line are separated by spaces", no_meaning),
    row("{<text>} (is|are|can be|may be) (given|listed|described|written) (from (top|left)|in [same|arbitrary|any|random|no particular] order) {<text>}", "the roads are given in arbitrary order", no_meaning),
    row("[all|each] <word> {<word>} (is|are) (independent|bidirectional|bidirected|two way|undirected|directed|one way|mutual|(given|written|measured) in (degree|meter|second|minute|decimal notation))", "all roads are two-way", no_meaning),
    row("[please] (see|refer to|[have] look at) {<anything>}|for (example|better understanding|clarification|more detail|more clarification) {<anything>}", "see the samples", no_meaning),
    row("{<anything>} (specifier|specificator|cin|scanf|fast input|slow output) {<anything>}|{<text>|<term>} (large input|pretest|hack|hacking|preferred|preffered|recommended) {<text>|<term>}", "please do not use the `%lld` specifier", no_meaning),
    row("(you|your program) (should|need to|have to|must|are to|are asked to) (process|answer|solve|handle) {<text>}", "you have to answer them independently", no_meaning),
    row("(solve|process|answer) {<text>|not} (separately|independently) {<text>|not}", "solve the test cases separately", no_meaning),
    row("[additional|following] (constraint|restriction) [on input] [hold|apply]", "additional constraints on the input", no_meaning),
    row("((vertex|node|city) <expr>|first (vertex|node)) is root {<text>}", "vertex 1 is the root", no_meaning),
    plain("<permission>", "the segments may overlap"),
    row("<word> [number] <index> {<prose>}", "fruit number $i$ has the taste $a_i$", only_facts),
    row("{<text>} ((should|must) be|are) (processed|answered|performed|carried out) (in|independently|sequentially|one) {<text>}", "the queries must be processed in order", no_meaning),
    row("{<text>} (is|are) (written|given) without (space|separator)|there is [single|one] space between {<text>}", "the characters are written without spaces", no_meaning),
    row("{<anything>} not fit (in|into) {<anything>} type {<anything>}|you (can|should|may) use {<anything>} type {<anything>}", "the answer does not fit into a 32-bit integer type", no_meaning),
    row("(upper|top) left <word> has coordinate {<text>}", "the upper left square has coordinates $(1, 1)$", no_meaning),
    row("{<text>} (can be (used|passed|traversed|traveled)|is passable) in (both|any|either) direction", "each road can be used in both directions", no_meaning),
    row("{<text>} (has|have|is [<word>]) (index|number) <literal>|(consider|assume) that <text> {<text>|alway} has (index|number) <literal>", "the root of the tree has number 1", no_meaning),
    row("{<text>} (is|are) not (given|included) in input|<text> {<text>} (is|are) skipped", "the first value is not given in the input", no_meaning),
    row("<word> <names> is given in (degree|second|minute|meter)|{<text>} (is|are) case sensitive", "the string is case-sensitive", no_meaning),
    row("{<text>} (is|are) not (separated|sepatated) (by|with) [any] (space|delimiter)|{<text>} (do|does|will) not (contain|consist) {<word>} (unnecessary|extra|leading or trailing) (space|whitespace)", "the digits are not separated with any delimiters", no_meaning),
    row("you (need|have) to (check|find|determine|print|calculate|compute) {<text>}|you (can not|cannot) (rotate|turn) {<text>}", "you need to check if the way is free", no_meaning),
    row("(character|symbol) <literal> (represent|denote) <text> {<text>|non <word>}", "the symbol `.` represents a free square that is non-hatched", no_meaning),
    row("(positive|negative) value {<text>|positive|negative}", "positive values mean a step to the right", no_meaning),
    row("[otherwise [,]|similarly [,]] if <chain> [,] {<prose>|<term in a remark>}", "if $t = 2$, print the sum", bare_tag),
    row("[and] if [<noun>] <names> (equal [to]|is [equal to]) (<count>|positive|negative) {<prose>|<term in a remark>}", "if $a_i$ equals one, the lamp is on", only_facts),
    row("this problem does not have subproblem|you will get <expr> point for correct submission", "this problem doesn't have subproblems", no_meaning),
    row("{<anything>} (should|can) use {<anything>} (64 bit|long long|<literal>) integer type {<anything>}", "in C++ you can use the `long long` integer type", no_meaning),
    row("{<text>} contain no space", "the line contains no spaces", no_meaning),
    row("{<text>} in order they (appear|are given) in input", "the rooks are placed in the order they appear in the input", no_meaning),
]};

/// A sentence of only these words tells how the input is laid out, and says nothing of its values.
#[rustfmt::skip]
pub static LAYOUT_WORD: Table = Table { name: "layout word", rows: &[
    plain("line|input|data|file|set|test|testcase|case|query|querie|description|each|every|several|multiple|one|single|two|three|per|next|following|further|first|this|these|them|there|it|all|other|themselves|pair|separate|additional", "lines"),
    plain("contain|consist|follow|followed|come|go|is|are|will|be|given|described|describe|presented|preceded|written|separated|independent|independently|empty|blank|of|in|on|by|and|for|before|after|between|below|then|you|their|front|as|with|located|has", "follow"),
]};

/// One token of an explanation, or some bounds within it.
#[rustfmt::skip]
pub static PROSE: Table = Table { name: "prose", rows: &[
    plain("<text>|<equation>", "city"),
    plain("'(' <claims> [.] ')'", "($1 \\le x \\le n$)"),
    row("<chain>", "$1 \\le x \\le n$", two_sided_bound),
]};

/// A clause that allows more inputs, such as "some points may coincide", and so promises nothing.
#[rustfmt::skip]
pub static PERMISSION: Table = Table { name: "permission", rows: &[
    row("{<text>} (can|may|might|could) [also|possibly|arbitrarily] {<word> ,} [or] [even] (connect same|be {<word>} (itself|same)|be (zero|negative)|become|be connected (with|by) (multiple|several)|coincide|overlap|repeat|intersect|touch|equal|degenerate|be (equal|non distinct|same|in same|empty|repeated|disconnected|not connected|connected by (more than one|multiple|several))|(contain|have|be|exist) (multiple|several|more than one|duplicate|equal|same|loop|self loop|cycle|parallel)|{<word>} (multiple time|several time|more than once)) {<text>|than}", "some points may coincide", no_meaning),
    row("{<text>} not (necessarily|necessary|guaranteed|have to|need to) {<anything>}", "the numbers are not necessarily distinct", no_meaning),
    row("{<text>} (is|are) allowed {<text>|both}|{<text>} (is|are) possible|it is (allowed|possible) (that|for) {<text>|than|no|not}", "loops are allowed", no_meaning),
    row("there (is|are) no [additional] (constraint|limit|bound|restriction) (on|to|for) {<anything>}", "there are no constraints on the sum of $n$", no_meaning),
    row("{<text>} (may|might|could) {<text>|negative|positive|than|less|greater|and even}", "students may share a name", no_meaning),
    row("{<text>} can [partially|also] (differ|exceed|share|overlap) {<text>|even}", "the lengths of the words can differ", no_meaning),
    row("{<text>} can (stand|lie|grow|be|be located|be placed) (on|in|at) (one|same) <word>", "several cows can stand on one point", no_meaning),
    row("{<text>} can be any number of {<text>}", "there can be any number of roads", no_meaning),
    row("{<text>} can be in (arbitrary|any) order", "the points can be in any order", no_meaning),
    row("{<text>} can consist of single <word>", "a path can consist of a single vertex", no_meaning),
    row("{<text>} (can|may) (have|contain) leading (zero|zeroe)", "this number can have leading zeros", no_meaning),
    row("leading (zero|zeroe) are allowed", "leading zeros are allowed", no_meaning),
    row("(possibly|probably) (with|containing) leading (zero|zeroe)", "possibly with leading zeros", no_meaning),
    row("there (can|may) be leading (zero|zeroe)", "there can be leading zeros", no_meaning),
    row("{<text>} may possibly contain leading (zero|zeroe)", "it may possibly contain leading zeros", no_meaning),
    row("{<text>} can start (from|with) [digit] <zero>", "the number can start with the digit `0`", no_meaning),
    row("leading (zero|zeroe) are allowed {<text>}", "leading zeros are allowed in the input", no_meaning),
    row("{<text>} (may|might|need) not be (distinct|different|unique|connected|sorted)|{<text>} can be connected with more than one <word>", "the values may not be distinct", no_meaning),
]};

/// What a value is for, as it is told after the value's name.
#[rustfmt::skip]
pub static PURPOSE: Table = Table { name: "purpose", rows: &[
    row("[total] (number|amount|count|quantity) of [<word>] <test> {<word>|'(' <claims> ')'}", "the number of test cases", |p| p.put(Property::CountsTests)),
    plain("(<text>|<term>) {<prose>|<term>|(of|in) {<word>} {non|positive|negative|even|odd|valid|correct|and} <term>|(positive|negative|non negative) (integer|number)|inclusive|of palindrome|to exceed|(non negative|non empty) <word>} [[,] [listed|given|sorted] in <order> order]", "the number of cities that are not capitals"),
]};

#[rustfmt::skip]
pub static EXPLAINS: Table = Table { name: "explains", rows: &[
    plain("denoting|representing|describing|meaning|indicating|specifying|defining|showing|giving|characterizing|corresponding to|standing for", "denoting"),
    plain("(which|that) (denote|represent|describe|mean|indicate|specify|specifie|define|show|give|determine|characterize|correspond|stand for)", "which stand for"),
]};

/// The nouns with which an explanation of a value starts.
#[rustfmt::skip]
pub static ROLE: Table = Table { name: "role", rows: &[
    plain("{total|initial|maximum|minimum|maximal|minimal|required|current|starting|desired|given} (parent|number|amount|count|quantity|length|size|width|height|weight|cost|price|value|index|indice|position|coordinate|time|distance|color|colour|type|description|dimension|parameter|element|end|endpoint|radius|speed|power|<nth>)", "the maximum weight"),
]};

/// "If t = 2, …" may name a kind of query that has no values. `queries.rs` sees whether it does.
fn bare_tag(parts: &mut Parts) -> Option<()> {
    let (names, tag) = as_equation(&parts.take()?)?;
    require(names.len() == 1)?;
    only_facts(parts);
    parts.put_first(Place::Query(tag))
}

/// Drops the meanings of all the matched parts, so that the row means nothing.
pub fn no_meaning(parts: &mut Parts) -> Option<()> {
    *parts = Parts::default();
    Some(())
}

/// Keeps the matched facts, and drops all else, such as names and counts.
pub fn only_facts(parts: &mut Parts) -> Option<()> {
    let facts: Vec<Fact> = parts.take_all();
    no_meaning(parts);
    parts.put_all(facts)
}

/// Within an explanation, only a chain of three or more links, such as `1 ≤ x ≤ n`, is taken for a bound.
fn two_sided_bound(parts: &mut Parts) -> Option<()> {
    let chain: Chain = parts.take()?;
    require(chain.links.len() > 2)?;
    parts.put(Fact::Holds(chain))
}
