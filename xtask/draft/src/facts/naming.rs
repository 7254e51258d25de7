//! Giving names to the values that a sentence introduces without any, as in "the second line contains n integers".

use super::fact::{Property, ValueKind};
use super::line::{Group, Line, Place};
use crate::formula::{Expr, Name};

/// A group with no names and a greater count than this is a list, and not that many separate values.
const MOST_SEPARATE_VALUES: i128 = 8;

/// Gives names to the groups that have none. `mentions` has each name that a formula bounds, with its passage.
pub fn name_groups(lines: &mut Vec<Line>, mentions: &[(usize, Name)]) {
    announce_repeated_lines(lines);
    lines.iter_mut().for_each(name_by_the_following_groups);
    name_by_the_following_lines(lines);
    name_by_bounds(lines, mentions);
}

/// "The input consists of two lines" announces those lines, if "each line" is described next.
fn announce_repeated_lines(lines: &mut [Line]) {
    for at in 0..lines.len() {
        if let Place::AllLines(count) = &lines[at].place
            && lines.get(at + 1).is_some_and(|next| next.place == Place::EachLine)
        {
            lines[at].place = Place::Lines(count.clone());
        }
    }
}

/// Merges each line into the one before it, if it only names that line's values. An example is "n lines contain two
/// integers each: the i-th line contains x and y".
fn name_by_the_following_lines(lines: &mut Vec<Line>) {
    let mut at = 1;
    while at < lines.len() {
        let [earlier, later] = &mut lines[at - 1..=at] else { break };
        if names_the_earlier_values(earlier, later) {
            let (unnamed, named) = (&mut earlier.groups[0], &later.groups[0]);
            unnamed.names = named.names.clone();
            unnamed.properties.extend(named.properties.clone());
            lines.remove(at);
        }
        at += 1;
    }
}

fn names_the_earlier_values(earlier: &Line, later: &Line) -> bool {
    let ([unnamed], [named]) = (&earlier.groups[..], &later.groups[..]) else { return false };
    if !unnamed.names.is_empty() {
        return false;
    }
    match later.place {
        Place::Unspecified => true,
        Place::EachLine | Place::EachItem => {
            // In "the line contains n integers. The i-th of them is a_i", "them" means the integers, and not lines.
            let is_a_list = unnamed.count.as_ref().is_some_and(|count| count.integer().is_none());
            let names_its_item = is_a_list && named.count.is_none() && named.names.len() == 1;
            names_its_item || matches!(earlier.place, Place::Lines(_))
        }
        _ => false,
    }
}

/// Gives each unnamed group the names that are bounded in its passage or a later one, but that no line introduces. So
/// the integers in "n integers (1 ≤ a_i ≤ 9)" are named a_i.
fn name_by_bounds(lines: &mut [Line], mentions: &[(usize, Name)]) {
    let mut claimed = names_in_use(lines);
    let mut made_up = 0;
    for line in lines {
        for group in line.groups.iter_mut().filter(|group| group.names.is_empty()) {
            let mut unclaimed = Vec::new();
            for (passage, name) in mentions {
                if *passage >= line.passage && is_free(name, &claimed) && !unclaimed.contains(name)
                {
                    unclaimed.push(name.clone());
                }
            }
            group.name(&mut unclaimed, &mut made_up);
            let new_names = group.names.iter().flat_map(Expr::variables);
            claimed.extend(new_names.map(|name| name.letters.clone()));
        }
    }
}

/// The letters of each name that the lines give to a value or to a word's length.
fn names_in_use(lines: &[Line]) -> Vec<String> {
    let mut in_use = Vec::new();
    for group in lines.iter().flat_map(|line| &line.groups) {
        let names = group.names.iter().flat_map(Expr::variables);
        in_use.extend(names.map(|name| name.letters.clone()));
        for property in &group.properties {
            if let Property::HasLength(_, length) = property {
                in_use.extend(length.as_letters().map(String::from));
            }
        }
    }
    in_use
}

/// Whether the name is neither claimed, nor a product of claimed names such as `nm`, nor an index.
fn is_free(name: &Name, claimed: &[String]) -> bool {
    let is_a_product = name.letters.chars().all(|letter| claimed.contains(&letter.into()));
    let is_an_index = ["i", "j"].contains(&&*name.letters);
    !claimed.contains(&name.letters) && !is_a_product && !is_an_index
}

/// In "two integers: the width w and the height h", the first group only announces the others.
fn name_by_the_following_groups(line: &mut Line) {
    let [first, others @ ..] = &mut line.groups[..] else { return };
    let names: usize = others.iter().map(|group| group.names.len()).sum();
    let count = first.count.as_ref().and_then(Expr::integer);
    if first.names.is_empty() && names > 1 && count == Some(names as i128) {
        for group in others {
            group.properties.extend(first.properties.clone());
        }
        line.groups.remove(0);
    }
}

impl Group {
    /// How many names the group needs.
    fn count_values(&self) -> usize {
        match self.count.as_ref().map(Expr::integer) {
            _ if self.is_of_pairs => 2,
            _ if self.is_of_characters() => 1,
            Some(Some(count @ 1..=MOST_SEPARATE_VALUES)) => count as usize,
            _ => 1,
        }
    }

    /// Names a group that has no names. It takes those that are `unclaimed`, if they are enough.
    fn name(&mut self, unclaimed: &mut Vec<Name>, made_up: &mut usize) {
        let wanted = self.count_values();
        let is_text =
            self.is_of_characters() || self.properties.contains(&Property::Is(ValueKind::Word));
        if unclaimed.len() >= wanted {
            self.names = unclaimed.drain(..wanted).map(Expr::Variable).collect();
        } else if unclaimed.len() == 1 {
            self.names = vec![Expr::Variable(unclaimed.remove(0))];
        } else {
            *made_up += 1;
            let letters = if is_text { "text" } else { "values" };
            // The `#` signs make the name unique, and mark it as made up. They are dropped from the format.
            self.names =
                vec![Expr::Variable(Name::plain(&format!("{letters}{}", "#".repeat(*made_up))))];
        }
    }
}
