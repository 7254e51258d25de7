//! Stating what is said of "the graph" as promises on a list of edges or of parents.

use super::{Planner, UnstatableConstraint};
use crate::facts::GraphProperty;
use crate::format::constraints::Constraint;
use crate::format::graphs::{self, EdgeList};
use crate::format::input::{TOP_LEVEL, VariableId};
use crate::formula::Relation;
use gridwalk_format::Promise;
use itertools::Itertools;

impl Planner<'_> {
    /// All that is said of "the graph" is taken to be about one list of edges, or about each that may be a tree.
    pub(super) fn promise_graph(&mut self, is_directed: bool) -> Result<(), UnstatableConstraint> {
        let (mut numbers, mut properties) = (Vec::new(), Vec::new());
        for (number, constraint) in self.constraints.iter().enumerate() {
            if let Constraint::Graph(stated) = constraint {
                numbers.push(number);
                properties.push(*stated);
            }
        }
        // If no promise states all the properties, the last one is reported, and the caller tries again without it.
        let Some(&last) = numbers.last() else { return Ok(()) };
        let mut lists = graphs::edge_lists(self.input, &self.array_bounds);
        if properties.contains(&GraphProperty::Tree) {
            lists.retain(|edges| edges.may_be_a_tree);
        } else {
            lists.truncate(1);
        }
        if lists.is_empty() {
            if !properties.contains(&GraphProperty::Tree) {
                return Err(UnstatableConstraint(last));
            }
            let parents = graphs::parent_list(self.input, &self.array_bounds)
                .ok_or(UnstatableConstraint(last))?;
            self.promise_parents(parents, last)?;
        }
        for edges in &lists {
            self.promise_edges(edges, properties.clone(), is_directed, last)
                .ok_or(UnstatableConstraint(last))?;
        }
        self.promised.extend(numbers.into_iter().map(|number| (number, TOP_LEVEL)));
        Ok(())
    }

    fn promise_parents(
        &mut self,
        parents: VariableId,
        number: usize,
    ) -> Result<(), UnstatableConstraint> {
        if graphs::is_bounded_by_subscript(parents, self.constraints) {
            return Ok(());
        }
        if !self.input.is_only_column(parents) {
            return Err(UnstatableConstraint(number));
        }
        self.add_list_promise(number, self.input[parents].scope, Promise::Parents);
        self.required_arrays.push(self.input[parents].scope);
        Ok(())
    }

    fn promise_edges(
        &mut self,
        edges: &EdgeList,
        mut properties: Vec<GraphProperty>,
        is_directed: bool,
        number: usize,
    ) -> Option<()> {
        // Only an array can have a promise, and a list whose items give the lengths of words needs a loop.
        if self.input.has_own_lengths(edges.scope) {
            return None;
        }
        let relation = graphs::relation_of_ends(edges.ends, self.constraints);
        let ends_differ =
            relation.is_some_and(|relation| relation.is_strict() || relation == Relation::Unequal);
        if ends_differ {
            properties.push(GraphProperty::NoLoops);
        }
        // With u < v, no edge can be given in both directions. So distinct pairs mean that no edge is repeated.
        let ordered = Constraint::Distinct(edges.ends.into());
        let unordered = Constraint::DistinctEdges(edges.ends);
        let has_one_direction = is_directed || relation.is_some_and(Relation::is_strict);
        if self.constraints.contains(&unordered)
            || has_one_direction && self.constraints.contains(&ordered)
        {
            properties.push(GraphProperty::NoRepeatedEdges);
        }

        let promises = graphs::promises(&properties, edges, is_directed)?;
        let allows_repeats = promises
            .iter()
            .all(|promise| matches!(promise, Promise::Dag | Promise::ConnectedGraph));
        if !allows_repeats {
            let implied = self
                .constraints
                .iter()
                .positions(|known| *known == ordered || *known == unordered && !is_directed);
            self.promised.extend(implied.map(|number| (number, edges.scope)));
        } else if properties.contains(&GraphProperty::NoLoops)
            && !ends_differ
            && promises != [Promise::Dag]
        {
            self.plan.pair_promises.insert(edges.scope, Promise::Distinct);
        }
        for promise in promises {
            self.add_list_promise(number, edges.scope, promise);
        }
        self.required_arrays.push(edges.scope);
        Some(())
    }
}
