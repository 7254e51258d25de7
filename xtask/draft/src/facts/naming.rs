//! Giving names to the values that a sentence introduces without any, as in "the second line contains n integers".

use super::fact::{Property, ValueKind};
use super::line::{Group, Line, Place};
use crate::formula::{Expr, Name};
use itertools::Itertools;

/// A group with no names and a greater count than this is a list, and not that many separate values.
const MOST_SEPARATE: i128 = 8;

/// Gives names to the groups that have none. A group takes the names that are bounded in its passage or in the next
/// ones but that no line introduces, as in "n integers (1 ≤ a_i ≤ 9)". `mentions` has each name with its passage.
pub fn name_groups(lines: &mut Vec<Line>, mentions: &[(usize, Name)]) {
    for at in 0..lines.len() {
        if let Place::AllLines(count) = &lines[at].place
            && lines.get(at + 1).is_some_and(|next| next.place == Place::EachLine)
        {
            lines[at].place = Place::Lines(count.clone());
        }
    }

    lines.iter_mut().for_each(name_by_the_following_groups);

    // In "n lines contain two integers each: the i-th line contains x and y", the second clause names the first's.
    let mut at = 1;
    while at < lines.len() {
        let [earlier, later] = &mut lines[at - 1..=at] else { break };
        if let ([unnamed], [named]) = (&mut earlier.groups[..], &later.groups[..])
            && unnamed.names.is_empty()
            && match later.place {
                Place::Unsaid => true,
                Place::EachLine | Place::EachItem => {
                    // In "the line contains n integers. The i-th of them is a_i", "them" are no lines.
                    let is_a_list =
                        unnamed.count.as_ref().is_some_and(|count| count.integer().is_none());
                    let names_its_item =
                        is_a_list && named.count.is_none() && named.names.len() == 1;
                    names_its_item || matches!(earlier.place, Place::Lines(_))
                }
                _ => false,
            }
        {
            unnamed.names = named.names.clone();
            unnamed.properties.extend(named.properties.clone());
            lines.remove(at);
        }
        at += 1;
    }

    let groups = lines.iter().flat_map(|line| &line.groups);
    let names = groups.flat_map(|group| &group.names).flat_map(Expr::variables);
    let mut claimed = names.map(|name| name.letters.clone()).collect_vec();
    let lengths = lines.iter().flat_map(|line| &line.groups).flat_map(|group| &group.properties);
    claimed.extend(lengths.filter_map(|property| match property {
        Property::HasLength(_, length) => length.as_letters().map(String::from),
        _ => None,
    }));
    let mut made_up = 0;
    for line in lines {
        for group in line.groups.iter_mut().filter(|group| group.names.is_empty()) {
            let is_unclaimed = |name: &Name| {
                let is_a_product =
                    name.letters.chars().all(|letter| claimed.contains(&letter.into()));
                !claimed.contains(&name.letters)
                    && !is_a_product
                    && !["i", "j"].contains(&&*name.letters)
            };
            let later = mentions
                .iter()
                .filter(|(passage, name)| *passage >= line.passage && is_unclaimed(name));
            let mut unclaimed = later.map(|(_, name)| name.clone()).collect_vec();
            unclaimed = unclaimed.into_iter().unique_by(|name| format!("{name:?}")).collect();
            group.name(&mut unclaimed, &mut made_up);
            claimed.extend(
                group.names.iter().flat_map(Expr::variables).map(|name| name.letters.clone()),
            );
        }
    }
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
    /// How many names it would have if it had any.
    fn count_values(&self) -> usize {
        match self.count.as_ref().map(Expr::integer) {
            _ if self.is_of_pairs => 2,
            _ if self.is_of_characters() => 1,
            Some(Some(count @ 1..=MOST_SEPARATE)) => count as usize,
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
            // The marks keep the name apart from all others, and are dropped from the format.
            self.names =
                vec![Expr::Variable(Name::plain(&format!("{letters}{}", "#".repeat(*made_up))))];
        }
    }
}
