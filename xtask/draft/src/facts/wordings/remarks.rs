//! Text that explains the input, but does not restrict it.
//!
//! Such text is free prose, so these rows use wildcards. `<text>` stops at any word that may start a promise, and
//! then the sentence is quoted.

use crate::facts::fact::{Fact, Property};
use crate::facts::grammar::{Parts, Table, plain, row};

#[rustfmt::skip]
pub static REMARK: Table = Table { name: "remark", rows: &[
    row("{<text>|<for all>} (in|of) [one of|either of] [following|this] [<count>] (format|form|type|kind) [below] {<text>}", "input is given from Standard Input in the following format", nothing),
    row("{<text>|<equation>} (denote|mean|represent|describe|stand for|correspond|indicate|specify|specifie|show|define|characterize|encode) {<text>|<equation>}", "`.` denotes an empty cell", nothing),
    row("(<names>|<nth> {<word>}|they|it|this|these [<word>]|each of them) (is|are|equal|is equal to|will be) <role> {<text>}", "$a_i$ is the height of the $i$-th tree", nothing),
    row("if {<text>} (<equation>|<literal>) {<text>|<equation>}", "if $t_i = 1$, the $i$-th lamp is on", nothing),
    row("{<text>} is (one of following|as follow)", "each query is one of the following", nothing),
    row("otherwise {<text>}", "otherwise it is off", nothing),
    row("{<text>} (numbered|indexed|enumerated|labeled|numeration|numbering) {<text>|inclusive|positive}", "the cities are numbered from 1 to $n$", nothing),
    row("{<text>} (separated|divided|delimited) (by|with) [single|exactly one] (space|whitespace|blank) {<text>}|{<text>} (is|are) (space|whitespace) separated", "the numbers in a line are separated by spaces", nothing),
    row("{<text>} (is|are) (given|listed|described) in (order|same order|arbitrary order|any order|chronological order) {<text>}", "the roads are given in arbitrary order", nothing),
    row("[please] (see|refer to|look at) {<anything>}|for (example|better understanding|clarification|more detail) {<anything>}", "see the samples", nothing),
    row("{<anything>} (specifier|specificator|cin|scanf|fast input) {<anything>}", "please do not use the `%lld` specifier", nothing),
    row("(you|your program) (should|need to|have to|must|are to|are asked to) (process|answer|solve|handle) {<text>}", "you have to answer them independently", nothing),
    row("[all] <test> are independent {<text>}", "the test cases are independent", nothing),
    row("[additional|following] (constraint|restriction) [on input] [hold|apply]", "additional constraints on the input", nothing),
    plain("<permission>", "the segments may overlap"),
    row("{<text>} (is|are) (denoted|represented|marked|described|encoded|indicated) (by|with|as) {<text>}", "the red color is denoted by 0", nothing),
    row("(<nth>|<nth> (number|integer|character|symbol|letter|digit|element|value)) {<text>} (is|equal) {<text>|<equation>}", "the $i$-th character is the letter of the $i$-th node", nothing),
    row("{<text>} (is|are) (given|listed|described|written) (from (top|left) {<text>}|in order {<text>})", "the rows are listed from top to bottom", nothing),
    row("{<anything>} (pretest|hack|hacking) {<anything>}", "in hacks, only one test case is allowed", nothing),
    row("(solve|process|answer) {<text>|not} (separately|independently) {<text>|not}", "solve the test cases separately", nothing),
    row("there (is|are) [<count>] (empty|blank) line (before|between|after) {<text>}", "there is an empty line before each test case", nothing),
    row("(vertex|node|city) <expr> is root {<text>}", "vertex 1 is the root", nothing),
]};

/// What allows more inputs, and so promises nothing.
#[rustfmt::skip]
pub static PERMISSION: Table = Table { name: "permission", rows: &[
    row("{<text>} (can|may|might|could) [also|possibly] (coincide|overlap|repeat|intersect|touch|be (equal|same|in same|empty|repeated|disconnected|not connected|connected by (more than one|multiple|several))|(contain|have|be|exist) (multiple|several|more than one|duplicate|equal|same|loop|self loop|cycle|parallel|leading)|(appear|occur|be (given|listed|used)) {<word>} (multiple|several|more than)) {<text>|than}", "some points may coincide", nothing),
    row("{<text>} not (necessarily|guaranteed|have to|need to) {<anything>}", "the numbers are not necessarily distinct", nothing),
    row("{<text>} (is|are) (allowed|possible)|it is (allowed|possible) (that|for) {<text>|than|no|not}", "loops are allowed", nothing),
    row("there (is|are) no [additional] (constraint|limit|bound|restriction) on {<anything>}", "there are no constraints on the sum of $n$", nothing),
]};

/// What a value is for, as it is told after the value's name.
#[rustfmt::skip]
pub static GLOSS: Table = Table { name: "gloss", rows: &[
    row("[total] (number|amount|count|quantity) of [<word>] <test> {<word>}", "the number of test cases", |p| p.put(Property::CountsTests)),
    plain("<text> {<text>|<term> <term>|(number|amount|count) of {non|positive|negative|even|odd|valid|correct} <term>|(positive|negative|non negative) (integer|number)|'(' <claims> [.] ')'|<equation> (if|mean|denote|for)|if <equation>}", "the number of cities that are not capitals"),
]};

#[rustfmt::skip]
pub static EXPLAINS: Table = Table { name: "explains", rows: &[
    plain("denoting|representing|describing|meaning|indicating|specifying|defining|showing|giving|characterizing|corresponding to|standing for", "denoting"),
    plain("(which|that) (denote|represent|describe|mean|indicate|specify|specifie|define|show|give|determine|characterize|correspond|stand for)", "which stand for"),
]};

/// The nouns with which an explanation of a value starts.
#[rustfmt::skip]
pub static ROLE: Table = Table { name: "role", rows: &[
    plain("{total|initial|maximum|minimum|maximal|minimal|required|current|starting|desired|given} (number|amount|count|quantity|length|size|width|height|weight|cost|price|value|index|indice|position|coordinate|time|distance|color|colour|type|description|dimension|parameter|element|radius|speed|power|<nth>)", "the maximum weight"),
]};

/// Drops whatever was matched on the way.
pub fn nothing(parts: &mut Parts) -> Option<()> {
    *parts = Parts::default();
    Some(())
}

/// Drops the names and counts that were matched on the way.
pub fn only_facts(parts: &mut Parts) -> Option<()> {
    let facts: Vec<Fact> = parts.take_all();
    nothing(parts);
    parts.put_all(facts)
}
