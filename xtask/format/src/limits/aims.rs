//! Planning an input for the targets that no shape reaches.
//!
//! Such an input is called an *aim*. One target is fixed at its ceiling, and then so is every other target that can
//! be reached in the same input. The sizes are made as large as still fits, and a search finds the values that the
//! targets depend on. All other values are random.

use super::Limits;
use super::sizes::{BALANCES, Plan, Planner, Room};
use super::targets::{Gauge, Target};
use crate::constraints::{Direction, Domains, NodeId, Rounds, point};
use gridwalk_choices::Balance;
use std::collections::BTreeSet;
use std::sync::Arc;

/// At most this many aimed inputs are planned, since each costs a run of the solution. Targets that get no aim are
/// still measured and reported.
const MOST_AIMS: usize = 12;

impl Limits {
    pub fn aims(&self) -> &[Arc<Plan>] {
        self.aims.get_or_init(|| {
            let shaped = self.reached_by_shapes();
            let is_open = |target: &&Target| {
                self.can_aim_at(target) && !shaped.iter().any(|domains| self.meets(domains, target))
            };
            let (mut open, mut aims) =
                (Vec::from_iter(self.targets().iter().filter(is_open)), Vec::new());
            while !open.is_empty() && aims.len() < MOST_AIMS {
                let first = open.remove(0);
                aims.extend(self.aim(first, &mut open).map(Arc::new));
            }
            aims
        })
    }

    /// Whether an input can be aimed at the target. The numbers of a graph or a permutation are planned with their
    /// whole list, so they cannot be aimed at.
    fn can_aim_at(&self, target: &Target) -> bool {
        let Gauge::Field(field) = target.gauge else { return true };
        let facts = self.model.facts(field);
        facts.other_end.is_none() && !facts.is_numbered
    }

    /// What the ordinary shapes already reach. There is one entry with the sizes of each balance. For the even
    /// balance, there is also one with every value at its greatest, and one with every value at its least.
    fn reached_by_shapes(&self) -> Vec<Domains> {
        let mut reached = Vec::new();
        for balance in BALANCES {
            let planner = self.planner(Room::whole(balance));
            let sizes = self.goals(|node| self.is_size(node), Direction::Down);
            let Some(sized) = self.solve(planner.raise_from_least(), &sizes, planner.rounds) else {
                continue;
            };
            if balance == Balance::Even {
                let with_values = |direction| {
                    self.solve(sized.clone(), &self.goals(|_| true, direction), planner.rounds)
                };
                reached
                    .extend([Direction::Up, Direction::Down].into_iter().filter_map(with_values));
            }
            reached.push(sized);
        }
        reached
    }

    fn meets(&self, domains: &Domains, target: &Target) -> bool {
        let span = domains[target.node];
        let furthest_from_ceiling =
            if target.direction == Direction::Up { span.low } else { span.high };
        furthest_from_ceiling == target.ceiling
            && self.whole.network.is_sure_to_have_value(domains, target.node)
    }

    /// Plans an input that reaches `first`, and as many of the `others` as it can. It removes those from `others`.
    fn aim(&self, first: &Target, others: &mut Vec<&Target>) -> Option<Plan> {
        let mut planner = self.planner(Room::whole(Balance::Even));
        let (mut aimed, mut tied) = (vec![first], self.tied_values(first));
        let mut domains = match self.fixed(&planner, &planner.start, first, &tied) {
            Some(domains) => domains,
            // The rounds cannot all reach the target, as when five tests share a sum. So the plan asks only that
            // some round does.
            None => {
                planner.rounds = Rounds::Any;
                let domains = self.fixed(&planner, &self.root, first, &tied)?;
                return self.finished_plan(domains, &aimed, &tied, Rounds::Any);
            }
        };
        others.retain(|&other| {
            let tied_to_both = &tied | &self.tied_values(other);
            let Some(with_both) = self.fixed(&planner, &domains, other, &tied_to_both) else {
                return true;
            };
            domains = with_both;
            tied = tied_to_both;
            aimed.push(other);
            false
        });
        let mut large = domains.clone();
        planner.raise(&mut large);
        [large, domains]
            .into_iter()
            .find_map(|domains| self.finished_plan(domains, &aimed, &tied, planner.rounds))
    }

    /// The nodes whose values must be chosen together with the target's, once the sizes are fixed.
    fn tied_values(&self, target: &Target) -> BTreeSet<NodeId> {
        self.whole.network.tied_to(target.node, |node| node != target.node && self.is_size(node))
    }

    /// The domains with the target fixed at its ceiling. It returns `None` if no input within the planner's room
    /// gets there.
    fn fixed(
        &self,
        planner: &Planner,
        domains: &Domains,
        target: &Target,
        tied: &BTreeSet<NodeId>,
    ) -> Option<Domains> {
        let mut fixed = domains.clone();
        self.whole
            .network
            .assume(&mut fixed, target.node, point(target.ceiling), planner.rounds)
            .ok()?;
        let solved = self.solve(fixed.clone(), &self.sizes_and_then(tied), planner.rounds)?;
        planner.fits(&solved).then_some(fixed)
    }

    fn sizes_and_then(&self, tied: &BTreeSet<NodeId>) -> Vec<(NodeId, Direction)> {
        let sizes = self.goals(|node| self.is_size(node), Direction::Down);
        [sizes, self.goals(|node| tied.contains(&node), Direction::Up)].concat()
    }

    fn finished_plan(
        &self,
        domains: Domains,
        aimed: &[&Target],
        tied: &BTreeSet<NodeId>,
        rounds: Rounds,
    ) -> Option<Plan> {
        let solved = self.solve(domains, &self.sizes_and_then(tied), rounds)?;
        let mut values = vec![None; self.model.tree.fields.len()];
        for (field, &node) in &self.whole.index.fields {
            if tied.contains(&node)
                && !self.is_size(node)
                && self.whole.network.may_have_value(&solved, node)
            {
                values[field.0] = Some(solved[node].high);
            }
        }
        // Equal terms may fall short of the total by a remainder. So each term is aimed as high as it can go, which
        // uses up all of the total.
        if let Gauge::Total(_, terms) = &aimed[0].gauge {
            terms.iter().for_each(|field| values[field.0] = Some(i128::MAX));
        }
        let end = if aimed[0].direction == Direction::Up { "greatest" } else { "least" };
        let spans = self.spans_before_sizes(&solved, true);
        Some(Plan {
            sizes: self.sizes_in(&solved),
            spans,
            values,
            aim: Some(format!("{} at its {end}", aimed[0].name)),
        })
    }
}
