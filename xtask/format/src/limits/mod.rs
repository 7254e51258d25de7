//! How large a format's inputs can be, and plans for inputs that get there.
//!
//! `targets.rs` names each size, total and bound, and gives it a ceiling. `sizes.rs` plans the sizes of one
//! input, within the bytes and steps that `usage.rs` counts. `aims.rs` plans a further input for the targets
//! that no shape reaches.

mod aims;
mod sizes;
mod targets;
mod usage;

pub use sizes::{Plan, Room};
pub use targets::Reach;

use crate::constraints::{Direction, Domains, Network, NodeId, Rounds, Whole};
use crate::model::{Model, Sized};
use crate::parse::Comparison;
use crate::syntax::{FieldId, Place};
use sizes::Assumed;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use targets::Target;

/// How many propagations one search may take.
const EFFORT: u32 = 1500;

pub struct Limits {
    model: Arc<Model>,
    whole: Whole,
    /// The domains that hold for every valid input.
    root: Domains,
    /// The node of each size. It is `None` if nothing limits that size before an input is made.
    sizes: Vec<Option<NodeId>>,
    pub assumed: Assumed,
    /// A cache of plans, since `stress` asks for the same few plans thousands of times.
    plans: Mutex<HashMap<Room, Arc<Plan>>>,
    targets: OnceLock<Vec<Target>>,
    aims: OnceLock<Vec<Arc<Plan>>>,
}

impl Limits {
    pub fn of(model: Arc<Model>) -> Self {
        let whole = Whole::of(&model);
        let mut root = whole.network.start();
        if whole.network.propagate(&mut root, Rounds::Any).is_err() {
            root = whole.network.start();
        }
        let node_of = |size: &crate::model::Size| match size.of {
            Sized::Rounds(id) => whole.index.rounds.get(&id).copied(),
            Sized::Field(field) => {
                let node = *whole.index.fields.get(&field)?;
                let has_constant_bound = model.tree[field]
                    .bounds
                    .high
                    .as_ref()
                    .is_some_and(|high| high.constant().is_some());
                (has_constant_bound || root[node].high < model.tree[field].whole_span().high)
                    .then_some(node)
            }
        };
        let sizes = model.structure.sizes.iter().map(node_of).collect();
        let mut limits = Self {
            model,
            whole,
            root,
            sizes,
            assumed: Assumed::default(),
            plans: Mutex::default(),
            targets: OnceLock::new(),
            aims: OnceLock::new(),
        };
        limits.assumed = limits.assume_sums();
        limits
    }

    /// The comparisons whose sides the parser must measure, because they may be targets.
    pub fn comparisons(&self) -> &[Comparison] {
        &self.whole.index.comparisons
    }

    /// An upper bound on the values of an integer field.
    pub fn greatest(&self, field: FieldId) -> Option<i128> {
        self.whole.index.fields.get(&field).map(|&node| self.root[node].high)
    }

    /// The first bound, promise or rule that no input can keep, if that can be proved.
    pub fn impossibility(&self) -> Option<&Place> {
        let goals = self.goals(|_| true, Direction::Down);
        let is_possible = |network: &Network| {
            let mut domains = network.start();
            network.propagate(&mut domains, Rounds::Any).is_ok()
                && network
                    .solve(domains, &goals, Rounds::Any, &mut { EFFORT })
                    .unless_refuted()
                    .is_some()
        };
        if is_possible(&self.whole.network) {
            return None;
        }
        self.whole.network.first_impossible(is_possible)
    }

    /// Goals for a search, in the order of reading. They are the nodes of the fields, the counters and the numbers
    /// of rounds for which `is_wanted` is true.
    fn goals(
        &self,
        is_wanted: impl Fn(NodeId) -> bool,
        direction: Direction,
    ) -> Vec<(NodeId, Direction)> {
        let index = &self.whole.index;
        let all = index.fields.values().chain(index.rounds.values()).chain(&index.counters);
        let mut nodes = Vec::from_iter(all.copied().filter(|&node| is_wanted(node)));
        nodes.sort();
        nodes.into_iter().map(|node| (node, direction)).collect()
    }

    fn is_size(&self, node: NodeId) -> bool {
        self.sizes.contains(&Some(node))
    }

    fn solve(
        &self,
        domains: Domains,
        goals: &[(NodeId, Direction)],
        rounds: Rounds,
    ) -> Option<Domains> {
        self.whole.network.solve(domains, goals, rounds, &mut { EFFORT }).unless_refuted()
    }
}
