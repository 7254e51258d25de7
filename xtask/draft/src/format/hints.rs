//! Following up the words that hint at a promise.
//!
//! A hint is harmless if the format has no value that the promise could be about, if it makes the promise already, or if
//! a sample breaks the promise. Otherwise the sentence is quoted. Only a tree and a permutation are taken for granted,
//! because a list that is one in every sample is hardly so by chance.

use super::bounds::Bounds;
use super::candidate::{Candidate, Reading};
use super::constraints::Constraint;
use super::graphs::{self, EdgeList};
use super::input::{Input, VariableId};
use crate::facts::{Fact, GraphProperty, Hint, Property, Referent, StatedFact, Subject, Topic};
use crate::formula::{Expr, Relation};
use gridwalk_format::Promise;
use itertools::Itertools;

/// Tries the promises that the hints suggest on a candidate that fits the samples.
pub struct HintChecker<'a> {
    pub reading: &'a Reading<'a>,
    pub samples: &'a [&'a str],
    pub facts: Vec<StatedFact>,
    pub candidate: Candidate,
}

impl HintChecker<'_> {
    /// Adds the promises that are taken for granted, and returns the passages that must be quoted.
    ///
    /// If the statement has a section of constraints, that section is trusted to hold every promise that is not about a
    /// graph.
    pub fn follow_up(&mut self, hints: &[Hint], has_constraints_section: bool) -> Vec<usize> {
        let is_hinted = |topic| hints.iter().any(|hint| hint.topic == topic);
        if is_hinted(Topic::Tree) || self.edge_lists().iter().any(|edges| edges.may_be_a_tree) {
            self.adopt(Fact::Graph(GraphProperty::Tree));
        }
        if is_hinted(Topic::Permutation) && !self.promises_any(&[Promise::Permutation]) {
            for id in self.variables(Input::is_only_column) {
                self.adopt(self.fact_about(&[id], Property::Permutation));
            }
        }
        self.adopt_lengths();
        let outside_tasks = hints.iter().filter(|hint| !hint.is_in_task);
        let mut by_topic: Vec<(Topic, Vec<usize>)> = Vec::new();
        for hint in outside_tasks {
            match by_topic.iter_mut().find(|(topic, _)| *topic == hint.topic) {
                Some((_, passages)) => passages.push(hint.passage),
                None => by_topic.push((hint.topic, vec![hint.passage])),
            }
        }
        by_topic.retain(|(topic, _)| self.may_be_a_promise(*topic, has_constraints_section));
        by_topic.into_iter().flat_map(|(_, passages)| passages).collect()
    }

    /// The format with one more fact, if that says something new and the samples agree with it.
    fn try_fact(&self, fact: Fact) -> Option<(StatedFact, Candidate)> {
        let conjecture = StatedFact { fact, passage: usize::MAX, is_tentative: true };
        let facts = self.facts.iter().chain([&conjecture]).collect_vec();
        let candidate = self
            .reading
            .candidate(&facts)
            .filter(|candidate| candidate.text != self.candidate.text)?;
        candidate.first_mismatch(self.samples).is_none().then_some((conjecture, candidate))
    }

    /// Adds the fact to the candidate, if it says something new and the samples agree with it.
    fn adopt(&mut self, fact: Fact) {
        if let Some((conjecture, candidate)) = self.try_fact(fact) {
            self.facts.push(conjecture);
            self.candidate = candidate;
        }
    }

    /// Gives each word without a length the one earlier value that its length equals in every sample. A phrase such as
    /// "n is the length of the string" is read as a mere explanation, so no fact states that length.
    fn adopt_lengths(&mut self) {
        for word in self.variables(|input, id| input[id].is_word() && input[id].words.is_empty()) {
            let Candidate { input, plan, .. } = &self.candidate;
            if plan.ranges[word.0].high.is_some() || self.samples.is_empty() {
                continue;
            }
            let is_known = |input: &Input, id: VariableId| {
                id < word
                    && input[id].is_integer()
                    && input.is_within(input[word].scope, input[id].scope)
            };
            let length = |id: VariableId| {
                Property::HasLength(Relation::Equal, Expr::Variable(input[id].name.clone()))
            };
            let facts =
                self.variables(is_known).into_iter().map(|id| self.fact_about(&[word], length(id)));
            let fitting = facts.filter(|fact| self.try_fact(fact.clone()).is_some()).collect_vec();
            if let [only] = &fitting[..] {
                self.adopt(only.clone());
            }
        }
    }

    fn variables(&self, test: impl Fn(&Input, VariableId) -> bool) -> Vec<VariableId> {
        self.candidate.input.ids().filter(|&id| test(&self.candidate.input, id)).collect()
    }

    fn fact_about(&self, columns: &[VariableId], property: Property) -> Fact {
        let mut names = columns
            .iter()
            .map(|&id| Expr::Variable(self.candidate.input[id].name.clone()))
            .collect_vec();
        if names.len() > 1 {
            names = vec![Expr::Tuple(names)];
        }
        Fact::Has(Subject::of(Referent::Named(names)), property)
    }

    fn promises_any(&self, wanted: &[Promise]) -> bool {
        self.candidate.plan.list_promises.values().flatten().any(|promise| wanted.contains(promise))
    }

    /// Calls `find` with the ranges that the variables have if every list is declared as an array.
    fn with_array_bounds<T>(&self, find: impl Fn(&Input, &Bounds) -> T) -> T {
        let Candidate { input, constraints, .. } = &self.candidate;
        let lists = input.scope_ids().filter(|&scope| input.is_list(scope)).collect_vec();
        find(input, &Bounds::new(input, constraints, &lists))
    }

    fn edge_lists(&self) -> Vec<EdgeList> {
        self.with_array_bounds(graphs::edge_lists)
    }

    /// Whether a hint at this topic may stand for a promise that the format lacks.
    fn may_be_a_promise(&self, topic: Topic, has_constraints_section: bool) -> bool {
        let has_graph = self.has_graph_other_than_a_tree();
        let fits_graph = |promised| has_graph && self.fits(Fact::Graph(promised));
        match topic {
            Topic::Tree => {
                let may_be_a_tree = self.edge_lists().iter().any(|edges| edges.may_be_a_tree);
                self.has_unpromised_parents() || has_graph && may_be_a_tree
            }
            Topic::Connected if self.reading.is_directed => has_graph,
            Topic::Connected => fits_graph(GraphProperty::Connected),
            Topic::Loops => fits_graph(GraphProperty::NoLoops),
            Topic::RepeatedEdges => {
                let simple =
                    [Promise::SimpleGraph, Promise::SimpleConnectedGraph, Promise::SimpleDigraph];
                has_graph && !self.promises_any(&simple)
            }
            Topic::Cycles => has_graph && !self.promises_any(&[Promise::Dag]),
            Topic::SpecialGraph => !self.edge_lists().is_empty() && !has_constraints_section,
            _ if has_constraints_section => false,
            Topic::Distinct => self.may_be_distinct(),
            Topic::Order => self.may_be_ordered(),
            Topic::Balanced => {
                let with_brackets = self.variables(|input, id| input[id].alphabet.contains(&'('));
                self.fits_any(&with_brackets, Property::Balanced)
            }
            Topic::Prime => self.may_be_prime(),
            Topic::Geometry => !self.tables().is_empty() && !has_graph,
            Topic::Occurrences => self.has_grid_without_counts(),
            Topic::Permutation | Topic::Directed | Topic::Undirected => false,
        }
    }

    fn fits(&self, fact: Fact) -> bool {
        self.try_fact(fact).is_some()
    }

    /// Whether the property is new for one of the variables, and holds for it in the samples.
    fn fits_any(&self, variables: &[VariableId], property: Property) -> bool {
        variables.iter().any(|&id| self.fits(self.fact_about(&[id], property.clone())))
    }

    fn variables_in_lists(&self) -> Vec<VariableId> {
        self.variables(|input, id| input.is_list(input[id].scope))
    }

    /// The columns of each list that has several.
    fn tables(&self) -> Vec<Vec<VariableId>> {
        let input = &self.candidate.input;
        let lists = input.scope_ids().filter(|&scope| input.is_list(scope));
        lists.filter_map(|list| input.columns(list)).filter(|columns| columns.len() > 1).collect()
    }

    /// Whether some list may hold edges, and the format promises no tree.
    fn has_graph_other_than_a_tree(&self) -> bool {
        // Pairs with `l ≤ r` are ranges, and not edges.
        let is_range = |edges: &EdgeList| {
            graphs::relation_of_ends(edges.ends, &self.candidate.constraints)
                == Some(Relation::AtMost)
        };
        !self.promises_any(&[Promise::Tree]) && !self.edge_lists().iter().all(is_range)
    }

    fn may_be_distinct(&self) -> bool {
        // If a constraint keeps some values apart already, the hint is taken to be about those.
        if self.candidate.constraints.iter().any(keeps_values_apart) {
            return false;
        }
        let has_distinct_points = |columns: &Vec<VariableId>| {
            self.fits(self.fact_about(&columns[..2], Property::Distinct))
        };
        self.fits_any(&self.variables_in_lists(), Property::Distinct)
            || self.tables().iter().any(has_distinct_points)
    }

    fn may_be_ordered(&self) -> bool {
        let orders = [Promise::Sorted, Promise::Increasing, Promise::Decreasing];
        if self.promises_any(&orders) || !self.candidate.plan.loop_carried.is_empty() {
            return false;
        }
        let in_lists = self.variables_in_lists();
        self.fits_any(&in_lists, Property::Ordered(Relation::AtMost))
            || self.fits_any(&in_lists, Property::Ordered(Relation::AtLeast))
    }

    fn may_be_prime(&self) -> bool {
        let primes = self.variables(|input, id| input[id].promise == Some(Promise::Prime));
        let other_than_counts = self.variables(|input, id| !input.is_count(id));
        primes.is_empty() && self.fits_any(&other_than_counts, Property::Prime)
    }

    /// Whether a list of words has a small alphabet, and no constraint says how often a character occurs.
    fn has_grid_without_counts(&self) -> bool {
        let Candidate { input, constraints, .. } = &self.candidate;
        let is_grid = |id: VariableId| {
            input[id].is_word() && input.is_only_column(id) && input[id].alphabet.len() < 10
        };
        let is_a_count =
            |constraint: &Constraint| matches!(constraint, Constraint::Occurrences(..));
        input.ids().any(is_grid) && !constraints.iter().any(is_a_count)
    }

    /// Whether a list may hold the parent of each vertex, although the format promises no tree.
    fn has_unpromised_parents(&self) -> bool {
        let Candidate { input, constraints, .. } = &self.candidate;
        let has_a_tree = self.promises_any(&[Promise::Tree, Promise::Parents])
            || input.ids().any(|id| graphs::is_bounded_by_subscript(id, constraints));
        let holds_vertices = |input: &Input, bounds: &Bounds| {
            input.ids().any(|id| {
                let count =
                    input.count_of(input[id].scope).and_then(|count| count.split_offset().0);
                let high = bounds.ranges[id.0].high.as_ref().and_then(|high| high.split_offset().0);
                input.is_list(input[id].scope) && count.is_some() && count == high
            })
        };
        !has_a_tree
            && !self.promises_any(&[Promise::Permutation])
            && self.with_array_bounds(holds_vertices)
    }
}

fn keeps_values_apart(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Compare(comparison) => {
            let relates_two_values = comparison.operands().len() > 1;
            comparison.relation == Relation::Unequal
                || comparison.relation.is_strict() && relates_two_values
        }
        Constraint::Distinct(_) | Constraint::Permutation(_) | Constraint::Graph(_) => true,
        _ => false,
    }
}
