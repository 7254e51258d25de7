//! Finding the list that holds a graph, and the promise that says what the statement does of it.

use super::bounds::Bounds;
use super::constraints::Constraint;
use super::input::{Input, Operand, ScopeId, Term, VariableId};
use crate::facts::GraphTrait;
use crate::formula::{Expr, Relation};
use gridwalk_format::Promise;

/// A list whose first two columns both run up to the same count, and so may be the ends of edges.
pub struct EdgeList {
    pub scope: ScopeId,
    pub ends: [VariableId; 2],
    /// Whether it has one item fewer than there are vertices.
    pub may_be_a_tree: bool,
}

/// `bounds` must be those of lists that are declared whole, so that the second end is not bounded by the first.
pub fn edge_lists(input: &Input, bounds: &Bounds) -> Vec<EdgeList> {
    let edge_list = |scope: ScopeId| {
        let [from, to, ..] = input.columns(scope).filter(|_| input.is_list(scope))?[..] else {
            return None;
        };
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
        comparison.seen_from(&id.value()).is_some_and(|seen| {
            let is_subscript =
                matches!(without_offset(&seen.right), Some(Expr::Variable(Operand::Subscript(_))));
            is_subscript && seen.relation.is_rising()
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
            .seen_from(&from.value())
            .filter(|seen| seen.right == to.value())
            .map(|seen| seen.relation)
    })
}

/// The promises for a graph with these traits, if there are any that say just that.
pub fn promises(
    traits: &[GraphTrait],
    edges: &EdgeList,
    is_directed: bool,
) -> Option<Vec<Promise>> {
    let has = |wanted| traits.contains(&wanted);
    let [is_connected, is_acyclic] = [GraphTrait::Connected, GraphTrait::Acyclic].map(has);
    if has(GraphTrait::Tree) || edges.may_be_a_tree && (is_connected || is_acyclic && !is_directed)
    {
        return edges.may_be_a_tree.then(|| vec![Promise::Tree]);
    }
    let is_simple = has(GraphTrait::NoRepeatedEdges);
    if is_simple && !has(GraphTrait::NoLoops) && !is_acyclic {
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
