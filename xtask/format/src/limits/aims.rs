//! Planning an input for the targets that no shape reaches.
//!
//! One target is fixed at its ceiling, and then as many others as can go with it. The sizes are made as large
//! as still fits, and the values that the targets depend on are solved for. The rest is left to chance.

use super::Limits;
use super::sizes::{BALANCES, Plan, Planner, Room};
use super::targets::{Gauge, Target};
use crate::constraints::{Direction, Domains, NodeId, Rounds, point};
use gridwalk_choices::Balance;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Each aim costs a run of the solution. Targets that are left over are still measured and reported.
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

    /// A graph's vertices follow its shape, and take no aim.
    fn can_aim_at(&self, target: &Target) -> bool {
        !matches!(target.gauge, Gauge::Field(field) if self.model.facts(field).other_end.is_some() || self.model.facts(field).is_numbered)
    }

    /// The sizes of each balance; and with even sizes, the greatest values and the least.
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

    /// The targets that the plan serves too are taken out of `others`.
    fn aim(&self, first: &Target, others: &mut Vec<&Target>) -> Option<Plan> {
        let mut planner = self.planner(Room::whole(Balance::Even));
        let (mut aimed, mut tied) = (vec![first], self.tied_values(first));
        let mut domains = match self.fixed(&planner, &planner.start, first, &tied) {
            Some(domains) => domains,
            // Not every round can be as large, as with five tests that share a sum. So only the first gets there.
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
            (domains, tied) = (with_both, tied_to_both);
            aimed.push(other);
            false
        });
        let mut large = domains.clone();
        planner.raise(&mut large);
        [large, domains]
            .into_iter()
            .find_map(|domains| self.finished_plan(domains, &aimed, &tied, planner.rounds))
    }

    /// The nodes that must be chosen together with a target's, once the sizes are.
    fn tied_values(&self, target: &Target) -> BTreeSet<NodeId> {
        self.whole.network.tied_to(target.node, |node| node != target.node && self.is_size(node))
    }

    /// The domains with the target at its ceiling, unless no input that fits has that.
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
        // Even shares may leave a remainder. If each term takes all that it can, none is left.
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
