//! Following up the words that hint at a promise.
//!
//! A hint is harmless if the format has no value that the promise could be about, if it makes the promise already, or if
//! a sample breaks the promise. Otherwise the sentence is quoted. Only a tree and a permutation are taken for granted,
//! because a list that is one in every sample is hardly so by chance.

use super::attempt::{Attempt, Reading};
use super::bounds::Bounds;
use super::constraints::Constraint;
use super::graphs::{self, EdgeList};
use super::input::{Input, VariableId};
use crate::facts::{Fact, GraphTrait, Hint, Property, Referent, Stated, Subject, Topic};
use crate::formula::{Expr, Relation};
use gridwalk_format::Promise;
use itertools::Itertools;

pub struct Inquiry<'a> {
    pub reading: &'a Reading<'a>,
    pub samples: &'a [&'a str],
    pub facts: Vec<Stated>,
    pub attempt: Attempt,
}

impl Inquiry<'_> {
    /// Adds the promises that are taken for granted, and returns the passages that must be quoted.
    /// A statement that `lists_constraints` has all but the promises about graphs in that list.
    pub fn follow_up(&mut self, hints: &[Hint], lists_constraints: bool) -> Vec<usize> {
        let is_hinted = |topic| hints.iter().any(|hint| hint.topic == topic);
        if is_hinted(Topic::Tree) || self.edge_lists().iter().any(|edges| edges.may_be_a_tree) {
            self.adopt(Fact::Graph(GraphTrait::Tree));
        }
        if is_hinted(Topic::Permutation) && !self.promises(&[Promise::Permutation]) {
            for id in self.variables(Input::is_only_column) {
                self.adopt(self.fact_about(&[id], Property::Permutation));
            }
        }
        self.adopt_lengths();
        let serious = hints.iter().filter(|hint| !hint.is_in_task);
        let mut by_topic: Vec<(Topic, Vec<usize>)> = Vec::new();
        for hint in serious {
            match by_topic.iter_mut().find(|(topic, _)| *topic == hint.topic) {
                Some((_, passages)) => passages.push(hint.passage),
                None => by_topic.push((hint.topic, vec![hint.passage])),
            }
        }
        by_topic.retain(|(topic, _)| self.may_be_a_promise(*topic, lists_constraints));
        by_topic.into_iter().flat_map(|(_, passages)| passages).collect()
    }

    /// The format with one more fact, if that says something new and the samples agree with it.
    fn with(&self, fact: Fact) -> Option<(Stated, Attempt)> {
        let conjecture = Stated { fact, passage: usize::MAX, is_tentative: true };
        let facts = self.facts.iter().chain([&conjecture]).collect_vec();
        let attempt =
            self.reading.attempt(&facts).filter(|attempt| attempt.text != self.attempt.text)?;
        attempt.why_not(self.samples).is_none().then_some((conjecture, attempt))
    }

    fn adopt(&mut self, fact: Fact) {
        if let Some((conjecture, attempt)) = self.with(fact) {
            self.facts.push(conjecture);
            self.attempt = attempt;
        }
    }

    /// "n is the length of the string" is only an explanation. So a word with no length takes the one earlier value
    /// that its length equals in every sample.
    fn adopt_lengths(&mut self) {
        for word in self.variables(|input, id| input[id].is_word() && input[id].words.is_empty()) {
            let Attempt { input, plan, .. } = &self.attempt;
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
            let fitting = facts.filter(|fact| self.with(fact.clone()).is_some()).collect_vec();
            if let [only] = &fitting[..] {
                self.adopt(only.clone());
            }
        }
    }

    fn variables(&self, test: impl Fn(&Input, VariableId) -> bool) -> Vec<VariableId> {
        self.attempt.input.ids().filter(|&id| test(&self.attempt.input, id)).collect()
    }

    fn fact_about(&self, columns: &[VariableId], property: Property) -> Fact {
        let mut names = columns
            .iter()
            .map(|&id| Expr::Variable(self.attempt.input[id].name.clone()))
            .collect_vec();
        if names.len() > 1 {
            names = vec![Expr::Tuple(names)];
        }
        Fact::Has(Subject::of(Referent::Named(names)), property)
    }

    fn promises(&self, wanted: &[Promise]) -> bool {
        self.attempt.plan.list_promises.values().flatten().any(|promise| wanted.contains(promise))
    }

    fn with_plain_bounds<T>(&self, find: impl Fn(&Input, &Bounds) -> T) -> T {
        let Attempt { input, constraints, .. } = &self.attempt;
        let lists = input.scope_ids().filter(|&scope| input.is_list(scope)).collect_vec();
        find(input, &Bounds::new(input, constraints, &lists))
    }

    fn edge_lists(&self) -> Vec<EdgeList> {
        self.with_plain_bounds(graphs::edge_lists)
    }

    fn may_be_a_promise(&self, topic: Topic, lists_constraints: bool) -> bool {
        let Attempt { input, constraints, plan, .. } = &self.attempt;
        let is_range = |edges: &EdgeList| {
            graphs::relation_of_ends(edges.ends, constraints) == Some(Relation::AtMost)
        };
        let has_graph = !self.promises(&[Promise::Tree]) && !self.edge_lists().iter().all(is_range);
        let fits = |fact| self.with(fact).is_some();
        let fits_graph = |promised| has_graph && fits(Fact::Graph(promised));
        let fits_any = |candidates: Vec<VariableId>, property: Property| {
            candidates.iter().any(|&id| fits(self.fact_about(&[id], property.clone())))
        };
        let in_lists = || self.variables(|input, id| input.is_list(input[id].scope));
        let tables = || {
            input
                .scope_ids()
                .filter(|&scope| input.is_list(scope))
                .filter_map(|list| input.columns(list))
        };
        match topic {
            Topic::Tree => {
                self.has_unpromised_parents()
                    || has_graph && self.edge_lists().iter().any(|edges| edges.may_be_a_tree)
            }
            Topic::Connected if self.reading.is_directed => has_graph,
            Topic::Connected => fits_graph(GraphTrait::Connected),
            Topic::Loops => fits_graph(GraphTrait::NoLoops),
            Topic::RepeatedEdges => {
                let simple =
                    [Promise::SimpleGraph, Promise::SimpleConnectedGraph, Promise::SimpleDigraph];
                has_graph && !self.promises(&simple)
            }
            Topic::Cycles => has_graph && !self.promises(&[Promise::Dag]),
            Topic::SpecialGraph => !self.edge_lists().is_empty() && !lists_constraints,
            _ if lists_constraints => false,
            Topic::Distinct => {
                let says_distinct = |constraint: &Constraint| match constraint {
                    Constraint::Compare(comparison) => {
                        comparison.relation == Relation::Unequal
                            || comparison.relation.is_strict() && comparison.operands().len() > 1
                    }
                    _ => matches!(
                        constraint,
                        Constraint::Distinct(_) | Constraint::Permutation(_) | Constraint::Graph(_)
                    ),
                };
                let points = tables().filter(|columns| columns.len() > 1);
                !constraints.iter().any(says_distinct)
                    && (fits_any(in_lists(), Property::Distinct)
                        || points.into_iter().any(|columns| {
                            fits(self.fact_about(&columns[..2], Property::Distinct))
                        }))
            }
            Topic::Order => {
                let is_ordered =
                    self.promises(&[Promise::Sorted, Promise::Increasing, Promise::Decreasing])
                        || !plan.carried.is_empty();
                !is_ordered
                    && [Relation::AtMost, Relation::AtLeast]
                        .iter()
                        .any(|&order| fits_any(in_lists(), Property::Ordered(order)))
            }
            Topic::Balanced => fits_any(
                self.variables(|input, id| input[id].alphabet.contains(&'(')),
                Property::Balanced,
            ),
            Topic::Prime => {
                input.variables.iter().all(|variable| variable.promise != Some(Promise::Prime))
                    && fits_any(self.variables(|input, id| !input.is_count(id)), Property::Prime)
            }
            Topic::Geometry => tables().any(|columns| columns.len() > 1) && !has_graph,
            Topic::Occurrences => {
                let has_grid = input.ids().any(|id| {
                    input[id].is_word() && input.is_only_column(id) && input[id].alphabet.len() < 10
                });
                has_grid
                    && !constraints
                        .iter()
                        .any(|constraint| matches!(constraint, Constraint::Occurrences(..)))
            }
            Topic::Permutation | Topic::Directed | Topic::Undirected => false,
        }
    }

    /// Whether a list may hold a vertex for each vertex, although the format promises no tree.
    fn has_unpromised_parents(&self) -> bool {
        let Attempt { input, constraints, .. } = &self.attempt;
        let has_a_tree = self.promises(&[Promise::Tree, Promise::Parents])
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
            && !self.promises(&[Promise::Permutation])
            && self.with_plain_bounds(holds_vertices)
    }
}
