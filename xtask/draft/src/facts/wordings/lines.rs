//! Clauses that say what a line of the input holds, as on Codeforces and CSES.

use super::claims::as_equation;
use super::properties::{consists_of, is_one_of, take_options};
use super::remarks::nothing;
use crate::facts::fact::{Fact, Property, ValueKind};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::{Group, Place, listed};
use crate::facts::templates::Template;
use crate::formula::{Chain, Expr, Name, Relation};
use crate::require;

#[rustfmt::skip]
pub static READ: Table = Table { name: "read", rows: &[
    plain("(<one line>|<lines>|<each line>) [each|analogously|similarly] <holds> [:|—] <groups>", "the first line contains an integer $n$"),
    plain("<place> <holds> [:|—] <plain groups>", "each query consists of two integers"),
    row("each <test> (is|<holds>) <groups>", "each test case is a string", |p| p.put_first(Place::EachItem)),
    plain("(<one line>|<lines>|<each line>) (is|are) <plain groups>", "the second line is a string $s$"),
    plain("(in|on|at) <place> [,] (there (is|are|will be)|(you|we) (are|will be) given|you (get|have|will find|can find|will receive)|(is|are) (given|written)|follow|stand) <groups>", "in the second line there are $n$ integers"),
    plain("(in|on) <place> [,] <group> (is|are) (given|written|listed) [<groups' end>]", "in the first line two integers are given"),
    row("<group> (is|are) (given|written) (in|on) <place> [<groups' end>]", "two integers are given on the first line", place_first),
    row("(you (are|will be) given|you (ve|have) got|there (is|are) [line (containing|with)]|follow|come|[it is|this is] followed by) <plain groups>|[line (containing|with)] <plain groups> follow [<groups' end>]", "you are given an integer $n$", |p| p.put_first(Place::Line)),
    row("<group> follow <trailer> {<trailer>} [<explanation>]", "$k$ integers follow, each from 1 to $n$", described_after_the_verb),
    // The lines are announced, and perhaps described after that.
    plain("<place> [of <word>] (follow|followed|go|goe|will follow|(is|are) given) [[,] (<explains>|each <explains>|with|containing|—|one|:) <text> {<text>}] [[,|:|—] [and] ((each|<nth>) [of (them|which)|one|line] <holds>|containing|with) <groups>]", "$q$ lines follow, each containing two integers"),
    plain("(follow|come|go|there (is|are|follow|will be)|you are given|(this|it) is followed by|input (contain|consist of)) <lines> [following] [[,] (<explains>|with|containing|providing|—|of|that|which|each (<explains>|describe|containing description)) <text> {<text>}] [[,|:|—] [and] ((each|<nth>) [of (them|which)|one|line] <holds>|containing|with|of) <groups>]", "follow $m$ lines describing the roads"),
    plain("(<lines>|<each line>) [each] [will|are] (describe|contain|represent|denote|define|specify|give|list|enlist|illustrate|show|hold|consist of|are description of) <text> {<text>|<term>}|(in|on) <lines> [,] <text> {<text>} (is|are) (given|described|listed)|(in|on) <lines> [,] (there (is|are)|you are given|follow|come|(is|are) (given|described)) <text> {<text>}|{<word>} (is|are) (given|described|listed|contained) (in|on) <lines>", "the next $m$ lines describe the roads"),
    plain("<place> [each] [will] (describe|<holds>|represent|denote|define|specify) <text> {<text>} (:|—|,|as|with|by [its|it is]|and <holds>|(in|with|of) [following] (format|form) [:]) <plain groups>", "each line describes a road: two integers"),
    row("[in <next> line [,]] [description of] [<count>] [<word>] <word> (follow|is given|are given) [below|next] {<text>}|(following|next) (is|are) description of [<count>] <test>|(follow|come) [description of] [<count>] <word> [<word>] [description]", "the descriptions of the $t$ test cases follow", announce),
    row("(each [test|input]|input [data|file]|test|this problem) (contain|consist of|has|include|is (made|comprised|composed) of) (multiple|several|one or more|many|some|one or several) [independent] <test> {<text>}|there are (multiple|several) <test> {<text>}", "each test contains multiple test cases", nothing),
    row("input [data|file] (consist of|contain|has) <count> line", "the input consists of two lines", |p| { let count = p.take()?; p.put(Place::AllLines(count)) }),
    row("(input [data|file]|[input for|description of] [each|every] [<word>] <word> [description]) (consist of|contain|has|is (given|described|represented|presented|written|specified) (in|on|by|with)|take|occupie|will consist of) (<count> [consecutive|separate] line|several line|multiple line|following way)", "each test case consists of two lines", all_lines),
    row("[otherwise [,]] if (<chain>|(it|<word>) is <literal>) [,] [then] [(it|[<nth>|this] line|rest of line) [also] (contain|has|is followed by) [also]|there (is|are|will be)] <plain groups> [[will] follow [<groups' end>]]", "if $t = 1$, then two integers $l$ and $r$ follow", query_by_tag),
    // Whatever the words around them, values that are counted, or named and bounded, are part of the input.
    plain("{<text>} (<one line>|<lines>|<each line>) {<text>} [<holds>] <marked groups>", "the second line features $n$ integers"),
    row("{<text>} [<holds>] <marked groups>", "a stack is told by two integers $a$ and $b$", |p| { is_first_group(p, |group| !group.names.is_empty())?; p.put_first(Place::Unsaid) }),
    row("<one line> <holds> <word> {<word>|<nth>}", "the first line contains the slogan", |p| p.put(Group::unnamed())),
    row("<one line> <holds> <word> {<word>|<nth>} — <groups>", "the next line contains a map of the mines — a string of zeros and ones", |p| is_first_group(p, Group::is_of_a_kind)),
    row("(at beginning of <each line> is|first (integer|number) (of|in|on) (<each line>|line) is) <groups>", "the first integer of each line is $t$", |p| { p.take::<Place>(); p.put_first(Place::EachLine) }),
    plain("<lines> [,] <explains> <text> {<text>} follow", "$n$ lines describing the table follow"),
    plain("(<one line>|<lines>) (—|:) <plain groups>", "the second line — a string $b$"),
    plain("<lines> [each] <holds> exactly one <word> [<word>]", "each of the next $n$ lines contains exactly one greeting"),
    row("follow <count> <word> {<word>} (in|of) (form|format) <groups>", "follow $m$ edges in the form $a_i$, $b_i$", |p| { let count = p.take()?; p.put_first(Place::Lines(count)) }),
]};

/// A sentence that starts with the form of one kind of query.
#[rustfmt::skip]
pub static QUERY_FORM: Table = Table { name: "query form", rows: &[
    row("[<query type> [has form|is given as|is described as|has format] [:|—|-]] <template> ['(' without quote ')'] [[,] '(' <claims> ')'] [(—|:|-|,|<explains>|mean|if|for) <gloss>] [[,] (where|here) <claims>]", "`1 l r` — reverse a part of the list", query_form),
]};

#[rustfmt::skip]
pub static PLACE: Table = Table { name: "place", rows: &[
    plain("<one line>|<lines>|<each line>", "the last line"),
    row("[description of|input for] (each|every|<nth>) [<word>] <word> [description]|<word> description|test case|each|<word> <index>|each description of <word>|query|edge|each of <word>", "each query", |p| p.put(Place::EachItem)),
    row("it|first of them|second of them|first one|second [one]|third [one]", "it", |p| p.put(Place::Line)),
]};

#[rustfmt::skip]
pub static ONE_LINE: Table = Table { name: "one line", rows: &[
    row("(<next> [and <next>]|first ['('] and (only|single) [')']|only|single|one|sole|this|same|corresponding) <line>|line|[<next>] input [data|file|line]", "the first line of the input", |p| p.put(Place::Line)),
    row("(<next>|first and [only|single]|only|single|one|sole) <line> (of|in|for) [description of] [each|every|one|this|<nth>] ([<word>] <word>|<test>) [description]", "the first line of each test case", |p| p.put(Place::LineOfEach)),
]};

#[rustfmt::skip]
pub static LINES: Table = Table { name: "lines", rows: &[
    row("[each [one|line] of|each|every|all|each next line from|[each] <nth> [line|one] ['(' <chain> ')'] (of|among|in|out of)] [following|follow|next|subsequent|remaining|last|first|other|further|these] [following|are] <count> [following|next|subsequent|more] <line> [(of|in) [each] <test>]", "each of the next $n$ lines", lines),
    row("[each of|<nth> of] (next|following) <expr> [point|row]", "each of the next $m$", lines),
    row("[each of|<nth> of] (next|following) <expr> — <expr> <line>", "the next $n$ – 1 lines", |p| { let (whole, less): (Expr, Expr) = (p.take()?, p.take()?); p.put(Place::Lines(whole.plus(-less.integer()?))) }),
]};

#[rustfmt::skip]
pub static EACH_LINE: Table = Table { name: "each line", rows: &[
    row("(each|every|[each] <nth>) ['(' <chain> ')'] [[line] (of|among)] [these|those|this|following|next|such|subsequent] <line> ['(' <chain> ')']|(each|<nth>) ['(' <chain> ')'] [one|line] (of|among) (them|these|those)|<nth> one", "each of these lines", |p| { nothing(p); p.put(Place::EachLine) }),
]};

#[rustfmt::skip]
pub static LINE: Table = Table { name: "line", rows: &[
    plain("[input] (line|row|string) [(of|in|on) (input|output) [data|file]]", "line of the input"),
]};

#[rustfmt::skip]
pub static NEXT: Table = Table { name: "next", rows: &[
    plain("first|fist|second|third|fourth|forth|fifth|sixth|next|last|final|following|subsequent|very first|second and last|<nth>", "second"),
]};

#[rustfmt::skip]
pub static TEST: Table = Table { name: "test", rows: &[
    plain("test case|testcase|test|case|[input|test] (data set|dataset)|set of (input|test) [data]|test set|input set|scenario|querie|query", "test cases"),
]};

#[rustfmt::skip]
pub static HOLDS: Table = Table { name: "holds", rows: &[
    plain("[will|should|must|also|only|first|then] (contain|containing|containt|consist of|consisting of|has|have|having|hold|give|list|include|specifie|provide|begin with|start with|with|cotain|constain|containg|conatin|had|feature|will have)", "will contain"),
    plain("(is|are|will be) (described|given|represented|specified|defined|characterized|denoted) (by|with|as|in [following] (format|form))|(has|have|is (of|in)) [following] (format|form)", "is described by"),
    plain("(consist of|contain|is (given|described|written|denoted|represented) (in|on|by|with)|is|(start|begin) with) [one|single|separate|only one] line [,] (containing|with|(that|which) (contain|consist of)|consisting of|of|as|:)|contain exactly one line [,] (containing|consisting of)|contain single <test> each , consisting of", "consists of one line with"),
]};

/// After an explanation, only a count or bounds show that further values begin and the explanation has ended.
#[rustfmt::skip]
pub static GROUPS: Table = Table { name: "groups", rows: &[
    row("<group> {<and> <further group>|<explanation> <and> <marked group>} [<explanation>]", "an integer $n$ and a string $s$", groups),
]};

/// Groups that say what kind of values they are, and so can be told from other text with no line before them.
#[rustfmt::skip]
pub static PLAIN_GROUPS: Table = Table { name: "plain groups", rows: &[
    row("<groups>", "two integers $x$ and $y$", |p| is_first_group(p, |group| group.count.is_some() || group.is_of_a_kind() && !group.names.is_empty() || group.names.len() > 1)),
]};

#[rustfmt::skip]
pub static MARKED_GROUPS: Table = Table { name: "marked groups", rows: &[
    row("<marked group> {<and> <further group>|<explanation> <and> <marked group>} [<explanation>]", "two integers $x$ and $y$", groups),
]};

#[rustfmt::skip]
pub static FURTHER_GROUP: Table = Table { name: "further group", rows: &[
    row("<names> {<trailer>}", "$m$", group),
    plain("<marked group>", "$k$ integers"),
    row("<group>", "a string $s$", |p| is_first_group(p, |group| group.is_of_a_kind() && !group.names.is_empty())),
]};

#[rustfmt::skip]
pub static MARKED_GROUP: Table = Table { name: "marked group", rows: &[
    row("<group> [follow]", "$k$ integers", marked),
]};

#[rustfmt::skip]
pub static AND: Table = Table { name: "and", rows: &[
    plain("[,|;] and [then]|,|;|[,|;] [and] (followed by|then [follow])|[,] as well as", ", followed by"),
]};

/// What may follow the verb in "two integers follow".
#[rustfmt::skip]
pub static GROUPS_END: Table = Table { name: "groups' end", rows: &[
    row("<trailer> {<trailer>} [<explanation>]|<explanation>", "($1 \\le x \\le 9$)", only_facts_unless_described),
]};

/// Values of one kind that are introduced together.
#[rustfmt::skip]
pub static GROUP: Table = Table { name: "group", rows: &[
    row("[<count>] {<adjective> [,]} <noun> {[,] <qualifier>} [[each|per line|of|are given] [,|:|—|-] <names> [itself]] {<trailer>}", "two positive integers $n$ and $m$", group),
    row("[<count>] {<adjective>} (character|symbol|letter|digit) [each] [,|:|—] [each [of them] is] [either] <options> {<trailer>}", "$m$ characters: `.` or `#`", characters),
    row("[value of|value|element] <names> {<trailer>}", "$n$ and $m$", group),
    row("<count> {<adjective>} (value|element|coordinate|parameter|token) [[,|:|—] <names>] {<trailer>}", "$n$ values $a_1, \\ldots, a_n$", group),
    row("[<count>] {<adjective>} (sequence|array|list|set|group) [<names>] [[,] (of|consisting of|with|containing|(that|which) consist of)] <group>", "an array of $n$ integers", contained),
    row("{<adjective>} (sequence|array|list) <names> {<trailer>}", "the sequence $a_1, \\ldots, a_n$", group),
    row("<expr> {<adjective>} pair of <group>", "$m$ pairs of integers $x_i, y_i$", pairs),
    row("[total] (number|amount|count) of [<word>] <test> [,|:|—] <names> {<trailer>}", "the number of test cases $t$", |p| { p.put(Property::CountsTests); group(p) }),
    row("[one|single] <word> [<word>] [<word>] <names> <trailer> {<trailer>}", "the initial password $s$ ($1 \\le |s| \\le 9$)", group),
    row("<count> {<adjective>} <word> [<word>] [,|:|—] <names> {<trailer>}", "two passwords $a$ and $b$", |p| { group(p)?; is_first_group(p, |group| group.count.as_ref().and_then(Expr::integer) == Some(group.names.len() as i128) || group.names.contains(&Expr::Dots)) }),
    row("[<count>] {<adjective>} <noun> <chain> {(,|and) <chain>} {<trailer>}", "an integer $1 \\le n \\le 9$", group_in_chains),
    row("<role> (of|for) <word> {<word>|<nth>} [,|:|—] <names> <trailer> {<trailer>}", "the cost of the road $c$ ($c \\le 9$)", group),
    row("(number|length|size) of <word> {<word>} [,|:|—] <names>", "the length of the array $n$", group),
    plain("<role> <word> {<word>|<nth>} (:|—|,) <group>", "the description of a road: two integers"),
    row("[one|single] {<adjective>} (number|amount|count) <names> of [<word>] <test> {<trailer>}", "the number $t$ of test cases", |p| { p.put(Property::CountsTests); group(p) }),
    row("sequence [<names>] (of|consisting of) [character|symbol] <options> {<trailer>}", "a sequence of `0` and `1` characters", |p| { consists_of(p)?; p.put(Property::Is(ValueKind::Word)); group(p) }),
    row("<names in quotes> {<trailer>}", "`x y`", group),
]};

/// What restricts a group, after its names.
#[rustfmt::skip]
pub static TRAILER: Table = Table { name: "trailer", rows: &[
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
    plain("[,] (—|-|:|,|;|[with <names>] <explains>|where|which|that|for|of|in|on|is|are|identifying|equal to|written|formatted|describe|given|as) <gloss> {[,|;] (where|and|here) <claims> [[,] <gloss>]}", "— the number of cities"),
    plain("<role> (of|in) <gloss>", "the number of nodes in the tree"),
    plain("'(' <text> {<text>} ')' {<trailer>} [[,] (—|-|<explains>) <gloss>]", "(in metres)"),
]};

fn is_first_group(parts: &mut Parts, test: fn(&Group) -> bool) -> Option<()> {
    require(test(&parts.clone().take()?))
}

fn marked(parts: &mut Parts) -> Option<()> {
    let has_bounds = parts.has::<Fact>();
    let group: Group = parts.clone().take()?;
    let is_counted = group.count.is_some() && group.is_of_a_kind();
    let has_several = group.names.len() > 1 && group.is_of_a_kind();
    require(is_counted || has_several || !group.names.is_empty() && has_bounds)
}

/// A property here would belong to a group that has been closed.
fn only_facts_unless_described(parts: &mut Parts) -> Option<()> {
    require(parts.take_all::<Property>().iter().all(|property| *property == Property::Spaced))
}

fn described_after_the_verb(parts: &mut Parts) -> Option<()> {
    let mut group: Group = parts.take()?;
    group.properties.extend(parts.take_all::<Property>());
    parts.put_first(group)?;
    parts.put_first(Place::Line)
}

/// The count is needed if "each line" is described next.
fn all_lines(parts: &mut Parts) -> Option<()> {
    let count = parts.take::<Expr>();
    nothing(parts);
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
    // This is the range of the index in "the i-th (1 ≤ i ≤ n) of the next n lines".
    parts.take::<Chain>();
    let count: Expr = parts.take()?;
    parts.put(if count == Expr::Integer(1) { Place::Line } else { Place::Lines(count) })
}

/// "Then n descriptions follow" gives a count, and "The descriptions follow" does not.
fn announce(parts: &mut Parts) -> Option<()> {
    match parts.take() {
        Some(count) => parts.put(Place::Lines(count)),
        None => Some(()),
    }
}

fn group(parts: &mut Parts) -> Option<()> {
    let count = parts.take();
    let mut names: Vec<Expr> = parts.take().unwrap_or_default();
    // "An integer n n" is a slip.
    names.dedup();
    let properties = with_options_joined(parts.take_all());
    parts.put_first(Group { count, names, properties, is_of_pairs: false })
}

/// Explanations may part one list of options into several, as in "`.` if it is white and `*` if it is black".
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

/// In "two integers n (1 ≤ n ≤ 9) and m", what stands between the names has parted one group.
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

/// The names are those that the chains bound, as in "an integer 1 ≤ n ≤ 9".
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
fn contained(parts: &mut Parts) -> Option<()> {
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
    let Some((Expr::Variable(letter), [_, last])) = listed(&group.names) else { return };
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
    nothing(parts);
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
