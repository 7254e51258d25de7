//! Finding out whether the values that a network allows for one node have no gaps between them.
//!
//! If they have none, then narrowing that node's interval says all that there is to say, and a value that is drawn
//! from the interval need not be tested. That saves most of the time that a rule on every item would take.

use super::network::{Network, NodeId, Operation};
use crate::syntax::Binary::{self, *};

/// How a node's value changes as the subject's value rises.
#[derive(Clone, Copy, PartialEq)]
enum Curve {
    /// It is constant, or it changes in one direction only, as a sum does.
    Straight,
    /// It may fall and then rise, as `abs(x)` does.
    Valley,
    /// It may rise and then fall, as `min(x, 9 - x)` does.
    Peak,
}

impl Curve {
    fn negated(self) -> Self {
        match self {
            Self::Straight => Self::Straight,
            Self::Valley => Self::Peak,
            Self::Peak => Self::Valley,
        }
    }

    /// The curve of a sum. Returns `None` if the sum could rise and fall several times.
    fn plus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Straight, curve) | (curve, Self::Straight) => Some(curve),
            _ => (self == other).then_some(self),
        }
    }
}

/// For each node, whether it is the subject or is worked out from the subject.
pub fn dependents(network: &Network, subject: NodeId) -> Vec<bool> {
    worked_out_from(network, |node| node == subject)
}

fn worked_out_from(network: &Network, is_source: impl Fn(NodeId) -> bool) -> Vec<bool> {
    let mut depends: Vec<bool> = Vec::new();
    for (index, node) in network.nodes.iter().enumerate() {
        let is_derived = node.operation.operands().iter().any(|operand| depends[operand.0]);
        depends.push(is_derived || is_source(NodeId(index)));
    }
    depends
}

/// Whether the values that the constraints allow for `subject` have no gaps between them.
pub fn is_convex(network: &Network, subject: NodeId) -> bool {
    let depends = dependents(network, subject);
    let is_unknown = worked_out_from(network, |node| {
        let operation = network.nodes[node.0].operation;
        node == subject
            || matches!(operation, Operation::Free | Operation::Between(_) | Operation::Either(..))
    });
    let mut curves = Vec::new();
    for (index, node) in network.nodes.iter().enumerate() {
        let is_required = network.constraints.iter().any(|constraint| constraint.node.0 == index);
        let curve = match node.operation {
            _ if index == subject.0 || !depends[index] => Some(Curve::Straight),
            Operation::Binary(Multiply, [a, b]) if is_unknown[a.0] && is_unknown[b.0] => None,
            Operation::Binary(operator, [a, b]) => {
                curve_of(operator, curves[a.0], curves[b.0], is_required)
            }
            // If the branch is known before the subject is drawn, only one of the two operands counts.
            Operation::Either([scope, _], [a, b])
                if !is_unknown[network.scopes[scope.0].guard.0] =>
            {
                Curve::plus(curves[a.0], curves[b.0])
            }
            _ => None,
        };
        let Some(curve) = curve else { return false };
        curves.push(curve);
    }
    network.scopes.iter().all(|scope| !depends[scope.guard.0])
}

/// The curve of `a operator b`, or `None` if that may leave gaps. `is_required` says that the result must be true.
fn curve_of(operator: Binary, a: Curve, b: Curve, is_required: bool) -> Option<Curve> {
    let are_straight = a == Curve::Straight && b == Curve::Straight;
    match operator {
        Add => a.plus(b),
        Subtract => a.plus(b.negated()),
        Max => a.plus(b)?.plus(Curve::Valley),
        Min => a.plus(b)?.plus(Curve::Peak),
        Multiply | Less | AtMost if are_straight => Some(Curve::Straight),
        Equal if are_straight && is_required => Some(Curve::Straight),
        // The part of a valley that is below some height is in one piece.
        Less | AtMost if is_required && a.plus(b.negated())? == Curve::Valley => {
            Some(Curve::Straight)
        }
        Greater | AtLeast => curve_of(AtMost, b, a, is_required),
        _ => None,
    }
}
