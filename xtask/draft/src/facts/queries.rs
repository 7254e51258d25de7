//! Kinds of query that are told in sentences such as "If t = 1, then two integers follow".

use super::line::{Line, Place};

/// The tag of a sentence such as "If t = 2, print the sum", which names a kind of query but none of its values.
fn bare_tag(line: &Line) -> Option<&str> {
    match &line.place {
        Place::Query(tag) if line.groups.is_empty() => Some(tag),
        _ => None,
    }
}

pub fn has_bare_tags(lines: &[Line]) -> bool {
    lines.iter().any(|line| bare_tag(line).is_some())
}

/// Drops each sentence with a bare tag that only explains something. That is so if another sentence gives the values
/// for its tag, or if no kind of query has any values.
pub fn drop_explained_tags(lines: &mut Vec<Line>) {
    let mut tags_with_values = Vec::new();
    for line in lines.iter().filter(|line| !line.groups.is_empty()) {
        if let Place::Query(tag) = &line.place {
            tags_with_values.push(tag.clone());
        }
    }
    lines.retain(|line| match bare_tag(line) {
        Some(tag) => {
            !tags_with_values.is_empty() && !tags_with_values.iter().any(|known| known == tag)
        }
        None => true,
    });
}

/// Joins each sentence with a bare tag to the sentence after it. In "If t = 1, a road is built. Then two integers
/// follow", the two integers are the values of the query with the tag 1.
pub fn join_values_to_bare_tags(lines: &mut Vec<Line>) {
    let mut at = 1;
    while at < lines.len() {
        let is_continuation = matches!(lines[at].place, Place::Line | Place::Unspecified);
        if bare_tag(&lines[at - 1]).is_some() && is_continuation {
            lines[at].place = lines[at - 1].place.clone();
            lines.remove(at - 1);
        }
        at += 1;
    }
}
