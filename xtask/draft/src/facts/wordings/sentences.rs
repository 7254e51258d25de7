//! How clauses are put together into a sentence.

use super::remarks::no_meaning;
use crate::facts::fact::{Fact, Property, Referent, Subject};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::Place;
use crate::require;

/// A sentence about the input.
#[rustfmt::skip]
pub static SENTENCE: Table = Table { name: "sentence", rows: &[
    plain("<clause> {<conjunction> <later clause>}", "The first line has $n$, and the second line has $n$ integers"),
    plain("'(' <sentence> [.] ')'", "(Loops are allowed.)"),
    plain("{<introduction> [,|:]} <guarantee>", "It is guaranteed that"),
    plain("<query form>", "`2 x`: print the sum"),
    // What follows from the constraints adds nothing to them.
    row("{<anything>} constraint [of this problem] guarantee {<anything>}", "The constraints guarantee that the answer fits", no_meaning),
    row("{<anything>} under [given|these|problem] constraint {<anything>} (guaranteed|alway) {<anything>}", "Under the given constraints the answer always fits", no_meaning),
    row("[<guarantee>] under [given|these|problem] constraint {<anything>} (answer|solution) {<anything>}", "Under these constraints there is a solution", no_meaning),
    row("[<guarantee>] {<anything>} (answer|solution|exist) {<anything>} (under|within) [given|these|problem] constraint {<anything>}", "The answer is unique under these constraints", no_meaning),
    // That a small answer exists whenever any does is a theorem, and narrows no input.
    row("<guarantee> [,] if ({<word>} (answer|solution|sequence) exist|there (exist|is) {<word>} (answer|solution|sequence) {<word>}) [,] [then] {<anything>}", "It is guaranteed that if a solution exists, then a short one does", no_meaning),
    row("(one can|it can be|we can|it is (possible|easy) to) (show|shown|prove|proven|proved) {<anything>}", "It can be shown that an answer exists", no_meaning),
    plain("<japanese sentence>", "$N$ は整数"),
    // Where a sentence says one thing twice, it is enough to understand it once.
    row("{<introduction> [,|:]} [<guarantee> [,|:]] <claims> <that is> {<anything>}", "$a + b > 0$, that is, the group is not empty", require_a_fact),
    row("[<guarantee>] <anything> {<anything>} <that is> <claims> [')']", "The items are ordered by price, that is, $p_i \\le p_{i+1}$", require_a_fact),
    row("{<introduction> [,|:]} [<guarantee> [,|:]] <claims> <that is> <claims> [')']", "All the cells are distinct, i.e. $x_i \\ne x_j$", without_vague_facts),
    row("[<guarantee> [,|:]] [total] (sum|total) {<term>|'('|')'} <range> {<term>} '(' <formula> {(,|;|and) <formula>} ')'", "The total area of the fields does not exceed 9 ($\\sum nm \\le 9$)", only_formulas),
    row("{<text>} (is|are) (ordered|sorted|listed|given|described) {<text>|non|strictly} (, so|—|:|;) [<guarantee>] <claims>", "The items are ordered by price, so $p_i \\le p_{i+1}$", only_formulas),
    row("{<introduction> [,|:]} [<guarantee> [,|:]] <claims> , so {<anything>}", "$w > d$, so a win gives more than a draw", require_a_fact),
    row("(no|each|on each|two or more) {<term>|,} '(' [that is [,]] <claims> ')'", "No place has two antennas (all $x_i$ are distinct)", restates_distinctness),
]};

#[rustfmt::skip]
pub static CLAUSE: Table = Table { name: "clause", rows: &[
    plain("{<introduction> [,|:]} (<line clause>|<claims> ['(' [that is [,]|formally [,]] <claims> ')']|<remark>)", "Note that $n$ is even"),
    // Only claims may follow "it is guaranteed". A remark there would hide a promise, so such a sentence is quoted.
    plain("{<introduction> [,|:]} [<for all> [,]] <guarantee> [,|:] {<introduction> [,]} <claims> ['(' [that is [,]|formally [,]] <claims> ')']", "It is guaranteed that $n$ is even"),
    row("<claims> (, <explains>|—) <text> {<text>}", "each character is `.` or `X`, denoting a free cell or a wall", require_a_fact),
]};

/// A clause after the first. There, "each road has two ends" is an explanation, and does not start a line of the input.
#[rustfmt::skip]
pub static LATER_CLAUSE: Table = Table { name: "later clause", rows: &[
    row("<clause>", "the next line has two integers", |p| require(p.clone().take() != Some(Place::EachItem))),
]};

#[rustfmt::skip]
pub static INTRODUCTION: Table = Table { name: "introduction", rows: &[
    plain("then|next|finally|afterward|specifically|following this|after (that|this|it)|first|also|additionally|in addition|moreover|besides|furthermore|here|where|similarly|and|now|at last|in particular|that is|in other words|formally|more formally|but|however", "after that"),
    plain("[please] (note|notice|remember|pay attention) [that]|(additional|extra) (constraint|restriction) (on|of|for) input [data]", "note that"),
    plain("(for|in) (each|every) [of] <test>|in this [version of] problem|in this version|in (easy|hard) version|remember that", "for each test case"),
]};

#[rustfmt::skip]
pub static GUARANTEE: Table = Table { name: "guarantee", rows: &[
    plain("[it [is]] [also|again] (guaranteed|garanteed|guarantied|guranteed|guratanteed) [,] [that]|it is [also] given that|input guarantee that|we (know|have) that|we guarantee [that]|you are guaranteed [that]|(you|we) (can|may) [safely] assume [that]|it is known that|it (will be|is) true that|you (can|may) consider that", "it is guaranteed that"),
]};

#[rustfmt::skip]
pub static THAT_IS: Table = Table { name: "that is", rows: &[
    plain("(,|;|:|—|'(') (that is|ie|in other words|formally|(it|that|which|this) mean that) [,]", ", i.e."),
]};

#[rustfmt::skip]
pub static CONJUNCTION: Table = Table { name: "conjunction", rows: &[
    plain("(,|;|:|—|.|-) [and|while|but] [that]|and [that]|while|[,] (that is|so|which mean that|that mean) [,]", ", and"),
]};

/// A phrase of the story that tells something about the input, such as "given a string s".
#[rustfmt::skip]
pub static GIVEN: Table = Table { name: "given", rows: &[
    plain("(given [is|are]|has|have|there (is|are)|consider|got) <groups>", "given a string $s$ of length $n$"),
    plain("(given [is|are]|has|have|there is|consider|got) <graph adjective> {[,] [and] <graph adjective>} graph", "given a simple undirected graph"),
    plain("<graph adjective> {[,] [and] <graph adjective>} graph [(without|with no) <excluded edges> {[,] [and|or] <excluded edges>}] is given", "a connected graph without loops is given"),
    plain("(graph|edge) [,] (without|with no) <excluded edges> {[,] [and|or] [without|no] <excluded edges>}", "graph without loops"),
    plain("<graph claim>", "the graph has no loops"),
    plain("<japanese graph> {[な|で|かつ|,] <japanese graph>} [な] グラフ", "単純連結無向グラフ"),
]};

/// The start of a sentence of the story that sets the task or defines a term. It promises nothing about the input.
#[rustfmt::skip]
pub static TASK: Table = Table { name: "task", rows: &[
    row("{now|so|then|please|also|thus|here|formally|more formally|however|but|and|,} (given {<text>} , (find|print|determine)|figure out|find|determine|print|output|calculate|compute|count|help|tell|check|answer|decide|construct|choose|select|how|what|can|is|your (task|goal|job)|you (need|have to|should|must|are (asked|to|allowed|required)|can|may|want)|in (one|each|single) (operation|move|step|turn)|for (example|instance)|say|if|otherwise|let|recall|note|after|we (call|say|define)) {<anything>}", "Find the number of distinct sums", no_meaning),
    row("{<anything>} ((is|are) (different|distinct) if|denote by|is called|are called|is considered|are considered|we (call|say|recall|define)|let|is defined|is said|if and only if|want|would like|wonder|ask) {<anything>}", "A list is called good if it is sorted", no_meaning),
    row("{<anything>} (求め|出力|判定|できます|とします) {<anything>}", "木の個数を求めてください", no_meaning),
]};

/// Requires a fact. `<claims>` can also match text that yields none, and then the rest of the sentence may be no
/// restatement.
fn require_a_fact(parts: &mut Parts) -> Option<()> {
    require(parts.has::<Fact>())
}

/// Whether the fact is about "the points" or the like, and names no value.
fn is_vague(fact: &Fact) -> bool {
    matches!(fact, Fact::Has(Subject { referent: Referent::Latest(_), .. }, _))
}

/// If a sentence says one thing in words and again with names, this keeps only the facts with names, which are more
/// exact.
fn without_vague_facts(parts: &mut Parts) -> Option<()> {
    let facts: Vec<Fact> = parts.take_all();
    require(facts.first().is_some_and(is_vague) && !facts.last().is_some_and(is_vague))?;
    parts.put_all(facts.into_iter().skip_while(is_vague))
}

fn only_formulas(parts: &mut Parts) -> Option<()> {
    let facts: Vec<Fact> = parts.take_all();
    require(facts.iter().any(|fact| matches!(fact, Fact::Holds(_))))?;
    no_meaning(parts);
    parts.put_all(facts)
}

fn restates_distinctness(parts: &mut Parts) -> Option<()> {
    let [fact] = &parts.clone().take_all::<Fact>()[..] else { return None };
    require(matches!(fact, Fact::Has(_, Property::Distinct)) && !is_vague(fact))
}
