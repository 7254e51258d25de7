//! The network of a whole format, and the index that says what its nodes stand for.

use super::network::{Network, NodeId};
use super::search::Direction;
use crate::parse::Comparison;
use crate::syntax::*;
use std::collections::BTreeMap;

/// The network of a whole format, and which node stands for what.
pub struct Whole {
    pub network: Network,
    pub index: Index,
}

#[derive(Default)]
pub struct Index {
    /// For each field, the node of its integer as it is written in the input, or of its word's length.
    pub fields: BTreeMap<FieldId, NodeId>,
    /// For each loop with no bound, the node of its number of rounds.
    pub rounds: BTreeMap<RepeatId, NodeId>,
    pub counters: Vec<NodeId>,
    /// For each variable that holds a `sum`, the node of its final total.
    pub totals: BTreeMap<VariableId, NodeId>,
    /// For each comparison in a `where`, its first side that is not constant. `sides` has their nodes, in the same
    /// order.
    pub comparisons: Vec<Comparison>,
    pub sides: Vec<SideNode>,
    pub costs: Vec<Cost>,
}

pub struct SideNode {
    /// Two nodes for the side. `node` is in the scope of the rule, so it has a value only if the rule is reached.
    /// `value` is the node of the side's expression, which other steps may share.
    pub node: NodeId,
    pub value: NodeId,
    pub place: Place,
    /// `Up` if the rule limits how great the side can be, and `Down` if it limits how small.
    pub direction: Direction,
}

/// Something that takes bytes or steps, and how often it is reached.
pub struct Cost {
    pub of: Counted,
    /// Each list or loop that the cost is in, from the outermost, with the node of its number of items.
    pub within: Vec<(RepeatId, NodeId)>,
}

pub enum Counted {
    Field(FieldId),
    Steps(usize),
}
