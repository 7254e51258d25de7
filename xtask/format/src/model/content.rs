//! Which kinds of thing a format's inputs hold, and so which shapes make a difference to them.

use super::{Model, Role};
use crate::syntax::*;
use gridwalk_choices::Content;

/// Fewer different keys than this cannot make a hash table slow.
const LARGE_NUMBER: i128 = 10_000;
/// The names that solutions give to a graph's edges, and then the names that they give to an edge's first vertex.
const NAMES_OF_EDGES: [&str; 6] = ["edge", "road", "graph", "arc", "link", "adj"];
const NAMES_OF_VERTICES: [&str; 3] = ["u", "from", "src"];

impl Model {
    /// Whether the format's inputs hold this kind of content. `greatest` gives the greatest value of an integer
    /// field.
    pub fn has(&self, content: Content, greatest: impl Fn(FieldId) -> Option<i128>) -> bool {
        let is_number =
            |field: FieldId| matches!(self.tree[field].kind, Kind::Integer(_) | Kind::Float);
        let mut repeated = self.fields().filter(|&field| !self.facts(field).within.is_empty());
        match content {
            Content::Pairs => repeated.any(|field| self.facts(field).column.count > 1),
            // Pairs may be edges if their upper bound is a variable, such as `n`. Pairs with constant bounds are
            // more likely to be points.
            Content::Edges => {
                let is_bounded_by_size = |field: FieldId| {
                    self.tree[field]
                        .bounds
                        .high
                        .as_ref()
                        .is_some_and(|high| high.constant().is_none())
                };
                self.has_graph()
                    || repeated.any(|field| {
                        self.facts(field).column.count > 1 && is_bounded_by_size(field)
                    })
            }
            Content::LargeNumbers => repeated.any(|field| {
                let is_key = self.tree[field].is_integer()
                    && !self.facts(field).is_numbered
                    && self.facts(field).other_end.is_none();
                is_key && greatest(field) > Some(LARGE_NUMBER)
            }),
            Content::Letters => self.fields().any(|field| {
                self.facts(field).alphabet.len() > 1 && self.facts(field).options.is_empty()
            }),
            Content::Walls => repeated.any(|field| self.facts(field).wall_and_floor().is_some()),
            Content::AlikeReads => {
                self.fields().any(|field| self.structure.ends_of_family(field).is_some())
            }
            Content::AlikeReadsByTurns => {
                self.fields().filter_map(|field| self.structure.ends_of_family(field)).any(|ends| {
                    let [first, last] = ends.map(|end| &self.facts(end).within);
                    first.starts_with(last)
                })
            }
            Content::OnlyLoneNumbers => {
                repeated.next().is_none()
                    && self.fields().all(is_number)
                    && self.fields().any(|field| self.tree[field].is_integer())
            }
            Content::Totals => any_step(&self.tree.body, |action| match action {
                Action::Read(_, Declared::List(list)) => list.is_summed,
                action => matches!(action, Action::Sum { .. }),
            }),
            Content::CompoundItems => repeated.any(|field| {
                let facts = self.facts(field);
                let is_compound =
                    facts.column.count > 1 || facts.role == Role::Size || facts.within.len() > 1;
                is_compound && facts.other_end.is_none() && (is_number(field) || facts.is_length)
            }),
        }
    }

    /// Whether a promise or a name says that some pairs are edges.
    pub fn has_graph(&self) -> bool {
        self.fields().any(|field| {
            let (name, facts) = (self.tree[field].name.to_lowercase(), self.facts(field));
            let is_named_so = NAMES_OF_VERTICES.contains(&name.as_str())
                || NAMES_OF_EDGES.iter().any(|start| name.starts_with(start));
            facts.other_end.is_some()
                || is_named_so && facts.column.count > 1 && !facts.within.is_empty()
        })
    }
}
