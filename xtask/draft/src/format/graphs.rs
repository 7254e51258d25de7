//! Finding the list that holds a graph, and the promises that match what the statement says about the graph.

use super::bounds::Bounds;
use super::constraints::Constraint;
use super::input::{Input, Operand, ScopeId, Term, VariableId};
use crate::facts::GraphProperty;
use crate::formula::{Expr, Relation};
use crate::require;
use gridwalk_format::Promise;

/// A list whose first two columns both run up to the same count, and so may be the ends of edges.
pub struct EdgeList {
    pub scope: ScopeId,
    pub ends: [VariableId; 2],
    /// Whether the list has one item fewer than there are vertices.
    pub may_be_a_tree: bool,
}

/// The lists that may hold edges. `bounds` must treat every list as an array, so that an edge's second end is not
/// bounded by its first.
pub fn edge_lists(input: &Input, bounds: &Bounds) -> Vec<EdgeList> {
    let edge_list = |scope: ScopeId| {
        require(input.is_list(scope))?;
        let [from, to, ..] = input.columns(scope)?[..] else { return None };
        let one_more = input.count_of(scope)?.plus(1);
        let [first, second] =
            [from, to].map(|end| bounds.ranges[end.0].high.as_ref().map(without_offset));
        let is_tree_sized = matches!(one_more, Expr::Variable(_));
        let has_vertices = match first {
            Some(vertices) => vertices.is_some(),
            None => is_tree_sized,
        };
        let may_be_a_tree =
            is_tree_sized && first.is_none_or(|vertices| vertices == Some(&one_more));
        let are_ends =
            input[from].is_integer() && input[to].is_integer() && first == second && has_vertices;
        are_ends.then_some(EdgeList { scope, ends: [from, to], may_be_a_tree })
    };
    input.scope_ids().filter_map(edge_list).collect()
}

fn without_offset(term: &Term) -> Option<&Term> {
    term.split_offset().0
}

/// A list with an item for each vertex but the root, whose values are vertices.
pub fn parent_list(input: &Input, bounds: &Bounds) -> Option<VariableId> {
    input.ids().find(|&id| {
        let vertices = input.count_of(input[id].scope).map(|count| count.plus(1));
        let high = bounds.ranges[id.0].high.as_ref().and_then(without_offset);
        input.is_list(input[id].scope)
            && matches!(vertices, Some(Expr::Variable(_)))
            && (high == vertices.as_ref() || high.is_none() && input.first_of(input[id].scope) == 2)
    })
}

/// Whether each item of a list is bounded by its subscript, which makes any such list of parents a tree.
pub fn is_bounded_by_subscript(id: VariableId, constraints: &[Constraint]) -> bool {
    constraints.iter().any(|constraint| {
        let Constraint::Compare(comparison) = constraint else { return false };
        comparison.with_on_left(&id.value()).is_some_and(|oriented| {
            let is_subscript = matches!(
                without_offset(&oriented.right),
                Some(Expr::Variable(Operand::Subscript(_)))
            );
            is_subscript && oriented.relation.is_rising()
        })
    })
}

/// The relation between the two ends of an edge, if one is stated.
pub fn relation_of_ends(
    [from, to]: [VariableId; 2],
    constraints: &[Constraint],
) -> Option<Relation> {
    constraints.iter().find_map(|constraint| {
        let Constraint::Compare(comparison) = constraint else { return None };
        comparison
            .with_on_left(&from.value())
            .filter(|oriented| oriented.right == to.value())
            .map(|oriented| oriented.relation)
    })
}

/// The promises for a graph with these properties. Returns `None` if no promises state exactly those.
pub fn promises(
    properties: &[GraphProperty],
    edges: &EdgeList,
    is_directed: bool,
) -> Option<Vec<Promise>> {
    let has = |wanted| properties.contains(&wanted);
    let [is_connected, is_acyclic] = [GraphProperty::Connected, GraphProperty::Acyclic].map(has);
    if has(GraphProperty::Tree)
        || edges.may_be_a_tree && (is_connected || is_acyclic && !is_directed)
    {
        return edges.may_be_a_tree.then(|| vec![Promise::Tree]);
    }
    let is_simple = has(GraphProperty::NoRepeatedEdges);
    if is_simple && !has(GraphProperty::NoLoops) && !is_acyclic {
        return None;
    }
    Some(match (is_directed, is_acyclic, is_connected, is_simple) {
        (true, _, true, _) | (false, true, _, _) => return None,
        (true, true, false, true) => vec![Promise::Dag, Promise::SimpleDigraph],
        (true, true, false, false) => vec![Promise::Dag],
        (true, false, false, true) => vec![Promise::SimpleDigraph],
        (false, false, true, true) => vec![Promise::SimpleConnectedGraph],
        (false, false, true, false) => vec![Promise::ConnectedGraph],
        (false, false, false, true) => vec![Promise::SimpleGraph],
        (_, false, false, false) => Vec::new(),
    })
}
