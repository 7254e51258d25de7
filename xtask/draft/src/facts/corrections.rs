//! Corrections to what the sentences seem to say about the lines. They are tried if the uncorrected draft does not fit
//! the samples, or leaves a value without bounds.
//!
//! Most often an explanation looks as if it brought in further values, as "the array a" does in "an integer n, the
//! size of the array a". So most corrections leave some values out, and the samples show which correction is right.

use super::fact::{Fact, Property};
use super::line::{Group, Line, Place};
use super::{Facts, StatedFact, queries};
use crate::formula::Expr;

/// Each correction costs as much time as a whole draft, so only this many are tried.
const MOST_CORRECTIONS: usize = 12;
/// When a count is missing, only this many of the values just before it are tried as the count.
const MOST_COUNTS: usize = 3;

pub enum Correction {
    None,
    /// Leaves out some groups, each given by the positions of its line and of itself in that line.
    WithoutGroups(Vec<(usize, usize)>),
    /// Leaves out the line at this position, which only announces some lines.
    WithoutAnnouncement(usize),
    /// Says how many lines "each line" stands for, in the line at this position.
    CountedLines(usize, Expr),
    /// Says how long a list is that the line at this position gives no count for.
    CountedList(usize, Expr),
    /// Gives a kind of query that has no values those of the sentence after it.
    JoinedQueries,
}

/// The corrections that are worth trying, the likeliest first.
pub fn of(lines: &[Line]) -> Vec<Correction> {
    let mut doubtful_groups = Vec::new();
    let mut announcements = Vec::new();
    for (line_at, line) in lines.iter().enumerate() {
        if line.groups.is_empty() && matches!(line.place, Place::Lines(_)) {
            announcements.push(Correction::WithoutAnnouncement(line_at));
        }
        let doubtful = (0..line.groups.len()).filter(|&group_at| may_only_explain(line, group_at));
        doubtful_groups.extend(doubtful.map(|group_at| (line_at, group_at)));
    }
    let mut corrections = Vec::new();
    if queries::has_bare_tags(lines) {
        corrections.push(Correction::JoinedQueries);
    }
    corrections.extend(doubtful_groups.iter().map(|&group| Correction::WithoutGroups(vec![group])));
    if doubtful_groups.len() > 1 {
        let is_uncounted =
            |&(line, group): &(usize, usize)| lines[line].groups[group].count.is_none();
        let uncounted = doubtful_groups.iter().copied().filter(is_uncounted).collect();
        corrections.insert(0, Correction::WithoutGroups(uncounted));
        corrections.insert(1, Correction::WithoutGroups(doubtful_groups));
    }
    corrections.extend(announcements);
    corrections.extend(missing_counts(lines));
    corrections.truncate(MOST_CORRECTIONS);
    corrections
}

/// Whether the group is one subscripted name with no count, as in "the second line contains integers a_i".
fn is_uncounted_list(group: &Group) -> bool {
    let [Expr::Variable(name)] = &group.names[..] else { return false };
    group.count.is_none() && !name.subscripts.is_empty()
}

/// The corrections that supply a missing count. A statement may not say which of the earlier values counts some lines
/// or a list.
fn missing_counts(lines: &[Line]) -> Vec<Correction> {
    let mut corrections = Vec::new();
    for (at, line) in lines.iter().enumerate().skip(1) {
        let earlier_names =
            lines[..at].iter().flat_map(|line| &line.groups).flat_map(|group| &group.names);
        let counts = earlier_names
            .filter(|name| name.as_letters().is_some())
            .rev()
            .take(MOST_COUNTS)
            .cloned();
        let is_announced = matches!(lines[at - 1].place, Place::Lines(_));
        match (&line.place, &line.groups[..]) {
            (Place::EachLine | Place::EachItem, [_, ..]) if !is_announced => {
                corrections.extend(counts.map(|count| Correction::CountedLines(at, count)));
            }
            (Place::Line | Place::LineOfEach, [group]) if is_uncounted_list(group) => {
                corrections.extend(counts.map(|count| Correction::CountedList(at, count)));
            }
            _ => {}
        }
    }
    corrections
}

/// Whether the group at this position may be a mere explanation. A group is surely in the input if it comes first in a
/// sentence that names a line, and has either a count, or both a name and a noun such as "integer".
fn may_only_explain(line: &Line, position: usize) -> bool {
    let group = &line.groups[position];
    match line.place {
        Place::Query(_) => position > 0,
        Place::Unspecified | Place::EachItem => true,
        _ if position > 0 => true,
        _ => group.count.is_none() && (group.names.is_empty() || !group.has_value_kind()),
    }
}

impl Correction {
    pub fn apply(self, lines: &mut Vec<Line>, facts: &mut Facts) {
        match self {
            Self::None => {}
            Self::WithoutGroups(groups) => {
                // From the last, so that the positions of the others stay right.
                for (line_at, group_at) in groups.into_iter().rev() {
                    let group = lines[line_at].groups.remove(group_at);
                    keep_facts_of_dropped_group(&group, lines[line_at].passage, facts);
                }
            }
            Self::WithoutAnnouncement(line_at) => {
                lines.remove(line_at);
            }
            Self::CountedLines(line_at, count) => lines[line_at].place = Place::Lines(count),
            Self::CountedList(line_at, count) => lines[line_at].groups[0].count = Some(count),
            Self::JoinedQueries => queries::join_values_to_bare_tags(lines),
        }
    }
}

/// Keeps the facts of a group that is left out, such as "distinct". If the group has no names, the facts cannot be
/// applied to anything, so its sentence is quoted.
pub fn keep_facts_of_dropped_group(group: &Group, passage: usize, facts: &mut Facts) {
    for fact in group.facts().filter(|fact| !matches!(fact, Fact::Has(_, Property::Is(_)))) {
        if group.names.is_empty() {
            facts.unread.push(passage);
        } else {
            facts.stated.push(StatedFact { fact, passage, is_tentative: false });
        }
    }
}
