//! Clauses that say what a line of the input holds, as on Codeforces and CSES.

use super::formulas::as_equation;
use super::groups::require_first_group;
use super::properties::take_options;
use super::remarks::no_meaning;
use crate::facts::fact::{Fact, Property};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::{Group, Place};
use crate::facts::templates::Template;
use crate::formula::Expr;

/// A clause that says what some lines hold, or that announces them.
#[rustfmt::skip]
pub static LINE_CLAUSE: Table = Table { name: "line clause", rows: &[
    plain("(<one line>|<lines>|<each line>) [each|analogously|similarly] <contains> [:|—] <groups>", "the first line contains an integer $n$"),
    plain("<place> <contains> [:|—] <clear groups>", "each query consists of two integers"),
    row("each <test> (is|<contains>) <groups>", "each test case is a string", |p| p.put_first(Place::EachItem)),
    plain("(<one line>|<lines>|<each line>) (is|are) <clear groups>", "the second line is a string $s$"),
    plain("(in|on|at) <place> [,] (there (is|are|will be)|(you|we) (are|will be) given|you (get|have|will find|can find|will receive)|(is|are) (given|written)|follow|stand) <groups>", "in the second line there are $n$ integers"),
    plain("(in|on) <place> [,] <group> (is|are) (given|written|listed) [<after the verb>]", "in the first line two integers are given"),
    row("<group> (is|are) (given|written) (in|on) <place> [<after the verb>]", "two integers are given on the first line", place_first),
    row("(you (are|will be) given|you (ve|have) got|there (is|are) [line (containing|with)]|follow|come|[it is|this is] followed by) <clear groups>|[line (containing|with)] <clear groups> follow [<after the verb>]", "you are given an integer $n$", |p| p.put_first(Place::Line)),
    row("<group> follow <restriction> {<restriction>} [<explanation>]", "$k$ integers follow, each from 1 to $n$", described_after_the_verb),
    // The lines are announced, and perhaps described after that.
    plain("<place> [of <word>] (follow|followed|go|goe|will follow|(is|are) given) [[,] (<explains>|each <explains>|with|containing|—|one|:) <text> {<text>}] [[,|:|—] [and] ((each|<nth>) [of (them|which)|one|line] <contains>|containing|with) <groups>]", "$q$ lines follow, each containing two integers"),
    plain("(follow|come|go|there (is|are|follow|will be)|you are given|(this|it) is followed by|input (contain|consist of)) <lines> [following] [[,] (<explains>|with|containing|providing|—|of|that|which|each (<explains>|describe|containing description)) <text> {<text>}] [[,|:|—] [and] ((each|<nth>) [of (them|which)|one|line] <contains>|containing|with|of) <groups>]", "follow $m$ lines describing the roads"),
    plain("(<lines>|<each line>) [each] [will|are] (describe|contain|represent|denote|define|specify|give|list|enlist|illustrate|show|hold|consist of|are description of) <text> {<text>|<term>}", "the next $m$ lines describe the roads"),
    plain("(in|on) <lines> [,] <text> {<text>} (is|are) (given|described|listed)", "in the next $m$ lines the roads are described"),
    plain("(in|on) <lines> [,] (there (is|are)|you are given|follow|come|(is|are) (given|described)) <text> {<text>}", "in the next $m$ lines follow the roads"),
    plain("{<word>} (is|are) (given|described|listed|contained) (in|on) <lines>", "the roads are described in the next $m$ lines"),
    plain("<place> [each] [will] (describe|<contains>|represent|denote|define|specify) <text> {<text>} (:|—|,|as|with|by [its|it is]|and <contains>|(in|with|of) [following] (format|form) [:]) <clear groups>", "each line describes a road: two integers"),
    row("[in <ordinal> line [,]] [description of] [<count>] [<word>] <word> (follow|is given|are given) [below|next] {<text>}", "the descriptions of the $t$ test cases follow", announce_lines),
    row("(following|next) (is|are) description of [<count>] <test>", "next is the description of the test cases", announce_lines),
    row("(follow|come) [description of] [<count>] <word> [<word>] [description]", "follow $m$ road descriptions", announce_lines),
    row("(each [test|input]|input [data|file]|test|this problem) (contain|consist of|has|include|is (made|comprised|composed) of) (multiple|several|one or more|many|some|one or several) [independent] <test> {<text>}|there are (multiple|several) <test> {<text>}", "each test contains multiple test cases", no_meaning),
    row("input [data|file] (consist of|contain|has) <count> line", "the input consists of two lines", |p| { let count = p.take()?; p.put(Place::AllLines(count)) }),
    row("(input [data|file]|[input for|description of] [each|every] [<word>] <word> [description]) (consist of|contain|has|is (given|described|represented|presented|written|specified) (in|on|by|with)|take|occupie|will consist of) (<count> [consecutive|separate] line|several line|multiple line|following way)", "each test case consists of two lines", all_lines),
    row("[otherwise [,]] if (<chain>|(it|<word>) is <literal>) [,] [then] [(it|[<nth>|this] line|rest of line) [also] (contain|has|is followed by) [also]|there (is|are|will be)] <clear groups> [[will] follow [<after the verb>]]", "if $t = 1$, then two integers $l$ and $r$ follow", query_by_tag),
    // Values that have a count, or names and bounds, are part of the input even if the words around them are unknown.
    plain("{<text>} (<one line>|<lines>|<each line>) {<text>} [<contains>] <evident groups>", "the second line features $n$ integers"),
    row("{<text>} [<contains>] <evident groups>", "a stack is told by two integers $a$ and $b$", |p| { require_first_group(p, |group| !group.names.is_empty())?; p.put_first(Place::Unspecified) }),
    row("<one line> <contains> <word> {<word>|<nth>}", "the first line contains the slogan", |p| p.put(Group::unnamed())),
    row("<one line> <contains> <word> {<word>|<nth>} — <groups>", "the next line contains a map of the mines — a string of zeros and ones", |p| require_first_group(p, Group::has_value_kind)),
    row("(at beginning of <each line> is|first (integer|number) (of|in|on) (<each line>|line) is) <groups>", "the first integer of each line is $t$", |p| { p.take::<Place>(); p.put_first(Place::EachLine) }),
    plain("<lines> [,] <explains> <text> {<text>} follow", "$n$ lines describing the table follow"),
    plain("(<one line>|<lines>) (—|:) <clear groups>", "the second line — a string $b$"),
    plain("<lines> [each] <contains> exactly one <word> [<word>]", "each of the next $n$ lines contains exactly one greeting"),
    row("follow <count> <word> {<word>} (in|of) (form|format) <groups>", "follow $m$ edges in the form $a_i$, $b_i$", |p| { let count = p.take()?; p.put_first(Place::Lines(count)) }),
]};

/// A sentence that starts with the form of one kind of query.
#[rustfmt::skip]
pub static QUERY_FORM: Table = Table { name: "query form", rows: &[
    row("[<query type> [has form|is given as|is described as|has format] [:|—|-]] <template> ['(' without quote ')'] [[,] '(' <claims> ')'] [(—|:|-|,|<explains>|mean|if|for) <purpose>] [[,] (where|here) <claims>]", "`1 l r` — reverse a part of the list", query_form),
]};

/// The verb between a place and its values.
#[rustfmt::skip]
pub static CONTAINS: Table = Table { name: "contains", rows: &[
    plain("[will|should|must|also|only|first|then] (contain|containing|containt|consist of|consisting of|has|have|having|hold|give|list|include|specifie|provide|begin with|start with|with|cotain|constain|containg|conatin|had|feature|will have)", "will contain"),
    plain("(is|are|will be) (described|given|represented|specified|defined|characterized|denoted) (by|with|as|in [following] (format|form))|(has|have|is (of|in)) [following] (format|form)", "is described by"),
    plain("(consist of|contain|is (given|described|written|denoted|represented) (in|on|by|with)|is|(start|begin) with) [one|single|separate|only one] line [,] (containing|with|(that|which) (contain|consist of)|consisting of|of|as|:)|contain exactly one line [,] (containing|consisting of)|contain single <test> each , consisting of", "consists of one line with"),
]};

/// In "k integers follow, each from 1 to n", the properties after the verb belong to the group before it.
fn described_after_the_verb(parts: &mut Parts) -> Option<()> {
    let mut group: Group = parts.take()?;
    group.properties.extend(parts.take_all::<Property>());
    parts.put_first(group)?;
    parts.put_first(Place::Line)
}

/// Reads "each test consists of two lines". The count is kept, in case "each line" is described next.
fn all_lines(parts: &mut Parts) -> Option<()> {
    let count = parts.take::<Expr>();
    no_meaning(parts);
    match count {
        Some(count) if count != Expr::Integer(1) => parts.put(Place::AllLines(count)),
        _ => Some(()),
    }
}

fn place_first(parts: &mut Parts) -> Option<()> {
    let place: Place = parts.take()?;
    parts.put_first(place)
}

/// "Then n descriptions follow" gives a count, and "The descriptions follow" does not.
fn announce_lines(parts: &mut Parts) -> Option<()> {
    match parts.take() {
        Some(count) => parts.put(Place::Lines(count)),
        None => Some(()),
    }
}

fn query_form(parts: &mut Parts) -> Option<()> {
    let Template { tag, names } = parts.take()?;
    let facts: Vec<Fact> = parts.take_all();
    take_options(parts);
    no_meaning(parts);
    parts.put(Place::Query(tag));
    if !names.is_empty() {
        parts.put(Group { count: None, names, properties: Vec::new(), is_of_pairs: false });
    }
    parts.put_all(facts)
}

fn query_by_tag(parts: &mut Parts) -> Option<()> {
    let tag = match parts.take() {
        Some(chain) => as_equation(&chain)?.1,
        None => take_options(parts).pop()?,
    };
    parts.put_first(Place::Query(tag))
}
