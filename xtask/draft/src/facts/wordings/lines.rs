//! Clauses that say what a line of the input holds, as on Codeforces and CSES.

use super::claims::as_equation;
use super::properties::{consists_of, is_one_of, take_options};
use super::remarks::no_meaning;
use crate::facts::fact::{Fact, Property, ValueKind};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::{Group, Place, general_item};
use crate::facts::templates::Template;
use crate::formula::{Chain, Expr, Name, Relation};
use crate::require;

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
    plain("{<word>} (is|are) (given|described|general_item|contained) (in|on) <lines>", "the roads are described in the next $m$ lines"),
    plain("<place> [each] [will] (describe|<contains>|represent|denote|define|specify) <text> {<text>} (:|—|,|as|with|by [its|it is]|and <contains>|(in|with|of) [following] (format|form) [:]) <clear groups>", "each line describes a road: two integers"),
    row("[in <ordinal> line [,]] [description of] [<count>] [<word>] <word> (follow|is given|are given) [below|next] {<text>}", "the descriptions of the $t$ test cases follow", announce_lines),
    row("(following|next) (is|are) description of [<count>] <test>", "next is the description of the test cases", announce_lines),
    row("(follow|come) [description of] [<count>] <word> [<word>] [description]", "follow $m$ road descriptions", announce_lines),
    row("(each [test|input]|input [data|file]|test|this problem) (contain|consist of|has|include|is (made|comprised|composed) of) (multiple|several|one or more|many|some|one or several) [independent] <test> {<text>}|there are (multiple|several) <test> {<text>}", "each test contains multiple test cases", no_meaning),
    row("input [data|file] (consist of|contain|has) <count> line", "the input consists of two lines", |p| { let count = p.take()?; p.put(Place::AllLines(count)) }),
    row("(input [data|file]|[input for|description of] [each|every] [<word>] <word> [description]) (consist of|contain|has|is (given|described|represented|presented|written|specified) (in|on|by|with)|take|occupie|will consist of) (<count> [consecutive|separate] line|several line|multiple line|following way)", "each test case consists of two lines", all_lines),
    row("[otherwise [,]] if (<chain>|(it|<word>) is <literal>) [,] [then] [(it|[<nth>|this] line|rest of line) [also] (contain|has|is followed by) [also]|there (is|are|will be)] <clear groups> [[will] follow [<after the verb>]]", "if $t = 1$, then two integers $l$ and $r$ follow", query_by_tag),
    // Whatever the words around them, values that are counted, or named and bounded, are part of the input.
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

/// The verb between a place and its values.
#[rustfmt::skip]
pub static CONTAINS: Table = Table { name: "contains", rows: &[
    plain("[will|should|must|also|only|first|then] (contain|containing|containt|consist of|consisting of|has|have|having|hold|give|list|include|specifie|provide|begin with|start with|with|cotain|constain|containg|conatin|had|feature|will have)", "will contain"),
    plain("(is|are|will be) (described|given|represented|specified|defined|characterized|denoted) (by|with|as|in [following] (format|form))|(has|have|is (of|in)) [following] (format|form)", "is described by"),
    plain("(consist of|contain|is (given|described|written|denoted|represented) (in|on|by|with)|is|(start|begin) with) [one|single|separate|only one] line [,] (containing|with|(that|which) (contain|consist of)|consisting of|of|as|:)|contain exactly one line [,] (containing|consisting of)|contain single <test> each , consisting of", "consists of one line with"),
]};

/// The groups of one line. After an explanation, a further group must be evident, or it is taken for more explanation.
#[rustfmt::skip]
pub static GROUPS: Table = Table { name: "groups", rows: &[
    row("<group> {<and> <further group>|<explanation> <and> <evident group>} [<explanation>]", "an integer $n$ and a string $s$", groups),
]};

/// Groups of which the first has a count, several names, or a noun and a name. That tells them from other text, even if
/// the sentence names no line.
#[rustfmt::skip]
pub static CLEAR_GROUPS: Table = Table { name: "clear groups", rows: &[
    row("<groups>", "two integers $x$ and $y$", starts_with_clear_group),
]};

#[rustfmt::skip]
pub static EVIDENT_GROUPS: Table = Table { name: "evident groups", rows: &[
    row("<evident group> {<and> <further group>|<explanation> <and> <evident group>} [<explanation>]", "two integers $x$ and $y$", groups),
]};

#[rustfmt::skip]
pub static FURTHER_GROUP: Table = Table { name: "further group", rows: &[
    row("<names> {<restriction>}", "$m$", group),
    plain("<evident group>", "$k$ integers"),
    row("<group>", "a string $s$", |p| require_first_group(p, |group| group.has_value_kind() && !group.names.is_empty())),
]};

/// A group that is evidently part of the input, wherever it stands. It has a noun with a count or with several names,
/// or it has names with bounds.
#[rustfmt::skip]
pub static EVIDENT_GROUP: Table = Table { name: "evident group", rows: &[
    row("<group> [follow]", "$k$ integers", require_evident_group),
]};

#[rustfmt::skip]
pub static AND: Table = Table { name: "and", rows: &[
    plain("[,|;] and [then]|,|;|[,|;] [and] (followed by|then [follow])|[,] as well as", ", followed by"),
]};

/// What may follow the verb in "two integers follow".
#[rustfmt::skip]
pub static AFTER_THE_VERB: Table = Table { name: "after the verb", rows: &[
    row("<restriction> {<restriction>} [<explanation>]|<explanation>", "($1 \\le x \\le 9$)", allow_only_spacing),
]};

/// Values of one kind that are introduced together.
#[rustfmt::skip]
pub static GROUP: Table = Table { name: "group", rows: &[
    row("[<count>] {<adjective> [,]} <noun> {[,] <qualifier>} [[each|per line|of|are given] [,|:|—|-] <names> [itself]] {<restriction>}", "two positive integers $n$ and $m$", group),
    row("[<count>] {<adjective>} (character|symbol|letter|digit) [each] [,|:|—] [each [of them] is] [either] <options> {<restriction>}", "$m$ characters: `.` or `#`", characters),
    row("[value of|value|element] <names> {<restriction>}", "$n$ and $m$", group),
    row("<count> {<adjective>} (value|element|coordinate|parameter|token) [[,|:|—] <names>] {<restriction>}", "$n$ values $a_1, \\ldots, a_n$", group),
    row("[<count>] {<adjective>} (sequence|array|list|set|group) [<names>] [[,] (of|consisting of|with|containing|(that|which) consist of)] <group>", "an array of $n$ integers", list_of_group),
    row("{<adjective>} (sequence|array|list) <names> {<restriction>}", "the sequence $a_1, \\ldots, a_n$", group),
    row("<expr> {<adjective>} pair of <group>", "$m$ pairs of integers $x_i, y_i$", pairs),
    row("[total] (number|amount|count) of [<word>] <test> [,|:|—] <names> {<restriction>}", "the number of test cases $t$", |p| { p.put(Property::CountsTests); group(p) }),
    row("[one|single] <word> [<word>] [<word>] <names> <restriction> {<restriction>}", "the initial password $s$ ($1 \\le |s| \\le 9$)", group),
    row("<count> {<adjective>} <word> [<word>] [,|:|—] <names> {<restriction>}", "two passwords $a$ and $b$", group_of_any_noun),
    row("[<count>] {<adjective>} <noun> <chain> {(,|and) <chain>} {<restriction>}", "an integer $1 \\le n \\le 9$", group_in_chains),
    row("<role> (of|for) <word> {<word>|<nth>} [,|:|—] <names> <restriction> {<restriction>}", "the cost of the road $c$ ($c \\le 9$)", group),
    row("(number|length|size) of <word> {<word>} [,|:|—] <names>", "the length of the array $n$", group),
    plain("<role> <word> {<word>|<nth>} (:|—|,) <group>", "the description of a road: two integers"),
    row("[one|single] {<adjective>} (number|amount|count) <names> of [<word>] <test> {<restriction>}", "the number $t$ of test cases", |p| { p.put(Property::CountsTests); group(p) }),
    row("sequence [<names>] (of|consisting of) [character|symbol] <options> {<restriction>}", "a sequence of `0` and `1` characters", word_of_letters),
    row("<names in quotes> {<restriction>}", "`x y`", group),
]};

/// What restricts a group, after its names.
#[rustfmt::skip]
pub static RESTRICTION: Table = Table { name: "restriction", rows: &[
    plain("[,] [each|all|each of them] <qualifier>", ", separated by spaces"),
    plain("[,] '(' [where|for|with|here] <claims> [.|,|;] ')' [')']", "($1 \\le n \\le 9$)"),
    row("[,] '(' [each|all] [of them] [is|are] <description> ')'", "(from 1 to 9)", |p| require(!matches!(p.clone().take(), Some(Property::IsOneOf(options)) if options.len() == 1))),
    plain("[,|;|:] [where|with|and] <claims>", ", where $n \\le 9$"),
    plain("(—|-) <adjective> {<adjective>} <noun> {<qualifier>}", "— a positive integer"),
    plain("[,] [and] <permission>", ", some may be equal"),
    plain("[,] (which|that|each of which|each of them|each|all of which|it|they) <predicate> {[,] and <predicate>}", "which is at most 9"),
    plain("[,] (each|respectively|correspondingly|accordingly|per line|one [integer|number|string|word] (per|in each|on each) line|in total|'(' one [integer|number] per line ')'|'(' without quote ')')", "each"),
]};

/// What a group's values are for.
#[rustfmt::skip]
pub static EXPLANATION: Table = Table { name: "explanation", rows: &[
    plain("[,] (—|-|:|,|;|[with <names>] <explains>|where|which|that|for|of|in|on|is|are|identifying|equal to|written|formatted|describe|given|as) <purpose> {[,|;] (where|and|here) <claims> [[,] <purpose>]}", "— the number of cities"),
    plain("<role> (of|in) <purpose>", "the number of nodes in the tree"),
    plain("'(' <text> {<text>} ')' {<restriction>} [[,] (—|-|<explains>) <purpose>]", "(in metres)"),
]};

fn require_first_group(parts: &mut Parts, test: fn(&Group) -> bool) -> Option<()> {
    require(test(&parts.clone().take()?))
}

fn require_evident_group(parts: &mut Parts) -> Option<()> {
    let has_bounds = parts.has::<Fact>();
    let group: Group = parts.clone().take()?;
    let is_counted = group.count.is_some() && group.has_value_kind();
    let has_several = group.names.len() > 1 && group.has_value_kind();
    require(is_counted || has_several || !group.names.is_empty() && has_bounds)
}

/// Rejects any property but the spacing. The group before the verb is complete, so the property could not be added to
/// it.
fn allow_only_spacing(parts: &mut Parts) -> Option<()> {
    require(parts.take_all::<Property>().iter().all(|property| *property == Property::Spaced))
}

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

fn lines(parts: &mut Parts) -> Option<()> {
    // Drop the range of the index in "the i-th (1 ≤ i ≤ n) of the next n lines".
    parts.take::<Chain>();
    let count: Expr = parts.take()?;
    parts.put(if count == Expr::Integer(1) { Place::Line } else { Place::Lines(count) })
}

/// "Then n descriptions follow" gives a count, and "The descriptions follow" does not.
fn announce_lines(parts: &mut Parts) -> Option<()> {
    match parts.take() {
        Some(count) => parts.put(Place::Lines(count)),
        None => Some(()),
    }
}

fn group(parts: &mut Parts) -> Option<()> {
    let count = parts.take();
    let mut names: Vec<Expr> = parts.take().unwrap_or_default();
    // Authors sometimes write a name twice by mistake, as in "an integer n n".
    names.dedup();
    let properties = with_options_joined(parts.take_all());
    parts.put_first(Group { count, names, properties, is_of_pairs: false })
}

/// Joins the lists of options that explanations have separated, as in "`.` if it is white and `*` if it is black".
fn with_options_joined(properties: Vec<Property>) -> Vec<Property> {
    let mut joined = Vec::new();
    for property in properties {
        if let Property::IsOneOf(more) = &property
            && let Some(Property::IsOneOf(options)) =
                joined.iter_mut().rfind(|known| matches!(known, Property::IsOneOf(_)))
            && !more.iter().any(|option| options.contains(option))
        {
            options.extend(more.iter().cloned());
        } else {
            joined.push(property);
        }
    }
    joined
}

/// Merges the groups that are really one. In "two integers n (1 ≤ n ≤ 9) and m", the bounds make m look like a second
/// group.
fn groups(parts: &mut Parts) -> Option<()> {
    let mut merged: Vec<Group> = Vec::new();
    for group in parts.take_all::<Group>() {
        // The explanation of some values may name them again.
        if merged.iter().any(|known| group.names.iter().any(|name| known.has_name(name))) {
            continue;
        }
        let lacks_names = |last: &&mut Group| {
            let count = last.count.as_ref().and_then(Expr::integer);
            !last.names.contains(&Expr::Dots)
                && (last.names.is_empty() || count > Some(last.names.len() as i128))
        };
        match merged.last_mut().filter(lacks_names) {
            Some(last) if group.count.is_none() && !group.names.is_empty() => {
                parts.put_all(group.facts());
                last.names.extend(group.names);
            }
            _ => merged.push(group),
        }
    }
    // What an explanation says, such as that a value counts the tests, is about the group before it.
    merged.last_mut()?.properties.extend(parts.take_all());
    parts.put_all(merged)
}

/// Makes a group of the names that the chains bound, as in "an integer 1 ≤ n ≤ 9".
fn group_in_chains(parts: &mut Parts) -> Option<()> {
    let chains: Vec<Chain> = parts.take_all();
    let names = chains
        .iter()
        .filter(|chain| chain.links.len() == 3)
        .flat_map(|chain| chain.links[1].clone());
    parts.put(names.collect::<Vec<Expr>>());
    parts.put_all(chains.into_iter().map(Fact::Holds));
    group(parts)
}

fn characters(parts: &mut Parts) -> Option<()> {
    let count = parts.take::<Expr>();
    is_one_of(parts)?;
    parts.put_all(count);
    parts.put(Property::Is(ValueKind::Character));
    group(parts)
}

/// In "an array a of n integers", the name and the adjectives of the array are those of the integers.
fn list_of_group(parts: &mut Parts) -> Option<()> {
    let mut group: Group = parts.take()?;
    if parts.take::<Expr>().is_some_and(|arrays| arrays != Expr::Integer(1)) {
        return None;
    }
    if let Some(names) = parts.take()
        && group.names.is_empty()
    {
        group.names = names;
    }
    group.properties.extend(parts.take_all());
    // "A sequence of letters" of no stated length is one word.
    if group.count.is_none() && group.properties.contains(&Property::Is(ValueKind::Character)) {
        for property in &mut group.properties {
            match property {
                Property::Is(kind) => *kind = ValueKind::Word,
                Property::IsOneOf(letters) => *property = Property::ConsistsOf(letters.clone()),
                _ => {}
            }
        }
        name_as_one_word(&mut group);
    }
    parts.put_first(group)
}

/// `s_1 s_2 … s_n` spells the word s, whose length is n.
fn name_as_one_word(group: &mut Group) {
    let Some((Expr::Variable(letter), [_, last])) = general_item(&group.names) else { return };
    group.names = vec![Expr::Variable(Name::plain(&letter.letters))];
    if let Expr::Variable(_) = last {
        group.properties.push(Property::HasLength(Relation::Equal, last));
    }
}

fn pairs(parts: &mut Parts) -> Option<()> {
    let group: Group = parts.take()?;
    let count = parts.take();
    let has_own_properties =
        parts.take::<Property>().is_some_and(|first| first != Property::Spaced);
    if has_own_properties || group.count.is_some() {
        return None;
    }
    parts.put_first(Group { count, is_of_pairs: true, ..group })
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

/// Accepts any noun, as in "two passwords a and b", if the count matches the names or the names form a list.
fn group_of_any_noun(parts: &mut Parts) -> Option<()> {
    group(parts)?;
    let Group { count, names, .. } = parts.clone().take()?;
    let count = count.as_ref().and_then(Expr::integer);
    require(count == Some(names.len() as i128) || names.contains(&Expr::Dots))
}

fn word_of_letters(parts: &mut Parts) -> Option<()> {
    consists_of(parts)?;
    parts.put(Property::Is(ValueKind::Word));
    group(parts)
}

fn lines_with_dash_for_minus(parts: &mut Parts) -> Option<()> {
    let (count, less): (Expr, Expr) = (parts.take()?, parts.take()?);
    parts.put(Place::Lines(count.plus(-less.integer()?)))
}

fn starts_with_clear_group(parts: &mut Parts) -> Option<()> {
    let group: Group = parts.clone().take()?;
    let has_noun_and_name = group.has_value_kind() && !group.names.is_empty();
    require(group.count.is_some() || has_noun_and_name || group.names.len() > 1)
}
