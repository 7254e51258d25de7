//! The nodes, scopes and constraints of a network.

use super::interval::{ANY, TRUE, point};
use crate::syntax::{Binary, Place};
use gridwalk_choices::Span;
use std::collections::HashMap;

/// The index of a node. It is greater than the indices of the node's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) usize);

/// A part of a format that an input may or may not reach: a branch, or a loop's body. A scope's index is greater
/// than its parent's.
///
/// The intervals of a scope's nodes hold only if the scope is reached. So a scope's constraints narrow the nodes of
/// an outer scope only when the scope is sure to be reached. If its constraints cannot be met, that shows only that
/// the scope is not reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(pub(super) usize);

/// The scope that every input reaches.
pub const ROOT: ScopeId = ScopeId(0);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Constant,
    /// A number that is worked out elsewhere, and put in before each propagation.
    Given,
    /// A number that is limited only by constraints, such as a field's value.
    Free,
    /// A free number that is a loop's counter, with the nodes of its first and last values.
    Counter([NodeId; 2]),
    Binary(Binary, [NodeId; 2]),
    /// Some number that is at least the first node and at most the second.
    Between([NodeId; 2]),
    /// The node of whichever of two scopes is reached.
    Either([ScopeId; 2], [NodeId; 2]),
    /// The most corners that can be generated for a convex polygon whose coordinates differ by at most this node.
    MostCorners(NodeId),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub operation: Operation,
    /// The innermost scope that must be reached for the node to have a value.
    pub scope: ScopeId,
    /// The node's interval before any propagation.
    pub start: Span,
}

#[derive(Clone, Copy)]
pub struct Scope {
    pub parent: ScopeId,
    /// The scope is reached if its parent is reached and this node is true.
    pub guard: NodeId,
}

/// A node that must be true, if its scope is reached.
#[derive(Clone)]
pub struct Constraint {
    pub node: NodeId,
    pub scope: ScopeId,
    pub origin: Origin,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A bound, a promise, or the way in which a total adds up.
    Declaration,
    /// The constraint comes from a `where`.
    Rule,
    /// An assumption for planning, which the format does not require. It holds only if all the rounds of each loop
    /// are alike.
    AlikeRounds,
}

/// What a propagation assumes of the rounds of a loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounds {
    /// Rounds may differ, so one round may take all of a total that the others leave.
    Any,
    /// Every round is as large as the typical round, so the rounds share a total evenly.
    Alike,
}

#[derive(Clone)]
pub struct Network {
    pub(super) nodes: Vec<Node>,
    pub(super) scopes: Vec<Scope>,
    pub(super) constraints: Vec<Constraint>,
    /// The node of each operation so far. Equal expressions share one node, so whatever is learnt about one holds
    /// for the other.
    shared: HashMap<(Operation, i128), NodeId>,
}

impl Operation {
    pub fn operands(&self) -> &[NodeId] {
        match self {
            Self::Constant | Self::Given | Self::Free => &[],
            Self::Counter(both)
            | Self::Binary(_, both)
            | Self::Between(both)
            | Self::Either(_, both) => both,
            Self::MostCorners(width) => std::slice::from_ref(width),
        }
    }
}

impl Network {
    pub(super) fn new() -> Self {
        let truth = Node { operation: Operation::Constant, scope: ROOT, start: TRUE };
        Self {
            nodes: vec![truth],
            scopes: vec![Scope { parent: ROOT, guard: NodeId(0) }],
            constraints: Vec::new(),
            shared: HashMap::new(),
        }
    }

    pub(super) fn add(&mut self, operation: Operation, scope: ScopeId, start: Span) -> NodeId {
        self.nodes.push(Node { operation, scope, start });
        NodeId(self.nodes.len() - 1)
    }

    pub(super) fn add_scope(&mut self, parent: ScopeId, guard: NodeId) -> ScopeId {
        self.scopes.push(Scope { parent, guard });
        ScopeId(self.scopes.len() - 1)
    }

    pub(super) fn constant(&mut self, value: i128) -> NodeId {
        self.share(Operation::Constant, value, ROOT, point(value))
    }

    pub(super) fn binary(&mut self, operator: Binary, left: NodeId, right: NodeId) -> NodeId {
        use Binary::*;
        match (operator, self.constant_of(left), self.constant_of(right)) {
            (Add | Subtract, _, Some(0)) | (Multiply, _, Some(1)) => return left,
            (Add, Some(0), _) | (Multiply, Some(1), _) => return right,
            (Multiply, None, None) if left == right => {
                let two = self.constant(2);
                return self.binary(Pow, left, two);
            }
            (_, Some(left), Some(right)) => {
                let result = super::interval::forward(operator, point(left), point(right));
                if result.low == result.high {
                    return self.constant(result.low);
                }
            }
            _ => {}
        }
        let scope = self.scope_of(left).max(self.scope_of(right));
        self.share(Operation::Binary(operator, [left, right]), 0, scope, ANY)
    }

    fn share(&mut self, operation: Operation, value: i128, scope: ScopeId, start: Span) -> NodeId {
        if let Some(&node) = self.shared.get(&(operation, value)) {
            return node;
        }
        let node = self.add(operation, scope, start);
        self.shared.insert((operation, value), node);
        node
    }

    pub fn constant_of(&self, node: NodeId) -> Option<i128> {
        let Node { operation, start, .. } = self.nodes[node.0];
        (operation == Operation::Constant).then_some(start.low)
    }

    pub fn scope_of(&self, node: NodeId) -> ScopeId {
        self.nodes[node.0].scope
    }

    /// A scope and those around it, from the innermost, but without the root.
    pub(super) fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let outward = std::iter::successors(Some(scope), |scope| Some(self.scopes[scope.0].parent));
        outward.take_while(|&scope| scope != ROOT)
    }
}
