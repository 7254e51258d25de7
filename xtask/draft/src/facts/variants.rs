//! Variants of what the sentences say about the lines. Each variant gives further structures for the samples to choose
//! from. Unlike a correction, a variant leaves the facts as they are.

use super::line::{Group, Line, Place};
use crate::formula::Expr;

/// The lines as they were read, and then each variant of them.
pub fn variants(lines: &[Line]) -> Vec<Vec<Line>> {
    let without_explanations = without_explanations(lines);
    let spread = with_values_spread(&without_explanations);
    vec![lines.to_vec(), without_explanations, with_values_spread(lines), spread]
}

/// Drops the groups that only explain. In "an integer n, the length of the strings s and t", the explanation looks as
/// if it brought in two more values.
fn without_explanations(lines: &[Line]) -> Vec<Line> {
    let is_introduced = |name: &Expr| {
        let mut openers = lines.iter().filter_map(opening_group);
        openers.any(|group| group.has_name(name))
    };
    let explains =
        |group: &Group| group.has_made_up_name() || group.names.iter().all(is_introduced);
    let mut kept_lines = Vec::new();
    for line in lines {
        let mut kept = line.clone();
        let is_a_query = matches!(line.place, Place::Query(_));
        if !is_a_query {
            let mut others = kept.groups.split_off(usize::from(opening_group(line).is_some()));
            others.retain(|group| !explains(group));
            kept.groups.extend(others);
        }
        kept_lines.push(kept);
    }
    kept_lines
}

/// The first group of a sentence that names a line. That group is surely in the input.
fn opening_group(line: &Line) -> Option<&Group> {
    line.groups.first().filter(|_| line.place != Place::Unspecified)
}

/// Reads values that are spread over several lines only once. "The next three lines contain integers a, b and c" may
/// mean one value in each line.
fn with_values_spread(lines: &[Line]) -> Vec<Line> {
    let mut spread = lines.to_vec();
    for line in &mut spread {
        let Place::Lines(count) = &line.place else { continue };
        let names: usize = line.groups.iter().map(|group| group.names.len()).sum();
        let is_one_list = matches!(&line.groups[..], [list] if list.count.as_ref() == Some(count));
        if is_one_list || count.integer() == Some(names as i128) {
            line.place = Place::Line;
        }
    }
    spread
}
