//! Phrases that introduce values, such as "two positive integers n and m".

use super::properties::{consists_of, is_one_of};
use crate::facts::fact::{Fact, Property, ValueKind};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::facts::line::{Group, general_item};
use crate::formula::{Chain, Expr, Name, Relation};
use crate::require;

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

/// A phrase after a group's names that restricts the group, such as its bounds in brackets.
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

/// A phrase after a group that tells what its values are for, such as "— the number of cities".
#[rustfmt::skip]
pub static EXPLANATION: Table = Table { name: "explanation", rows: &[
    plain("[,] (—|-|:|,|;|[with <names>] <explains>|where|which|that|for|of|in|on|is|are|identifying|equal to|written|formatted|describe|given|as) <purpose> {[,|;] (where|and|here) <claims> [[,] <purpose>]}", "— the number of cities"),
    plain("<role> (of|in) <purpose>", "the number of nodes in the tree"),
    plain("'(' <text> {<text>} ')' {<restriction>} [[,] (—|-|<explains>) <purpose>]", "(in metres)"),
]};

pub fn require_first_group(parts: &mut Parts, test: fn(&Group) -> bool) -> Option<()> {
    require(test(&parts.clone().take()?))
}

fn starts_with_clear_group(parts: &mut Parts) -> Option<()> {
    let group: Group = parts.clone().take()?;
    let has_noun_and_name = group.has_value_kind() && !group.names.is_empty();
    require(group.count.is_some() || has_noun_and_name || group.names.len() > 1)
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

/// Makes a group of the matched count, names and properties.
fn group(parts: &mut Parts) -> Option<()> {
    let count = parts.take();
    let mut names: Vec<Expr> = parts.take().unwrap_or_default();
    // Authors sometimes write a name twice by mistake, as in "an integer n n".
    names.dedup();
    let properties = with_options_joined(parts.take_all());
    parts.put_first(Group { count, names, properties, is_of_pairs: false })
}

/// Accepts any noun, as in "two passwords a and b", if the count matches the names or the names form a list.
fn group_of_any_noun(parts: &mut Parts) -> Option<()> {
    group(parts)?;
    let Group { count, names, .. } = parts.clone().take()?;
    let count = count.as_ref().and_then(Expr::integer);
    require(count == Some(names.len() as i128) || names.contains(&Expr::Dots))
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

fn word_of_letters(parts: &mut Parts) -> Option<()> {
    consists_of(parts)?;
    parts.put(Property::Is(ValueKind::Word));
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
