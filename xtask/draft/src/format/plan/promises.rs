//! Finding the promise, such as `as sorted` or `as distinct`, that states a constraint on a list.

use super::Planner;
use super::loop_carried::as_order;
use crate::format::bounds::Range;
use crate::format::constraints::Constraint;
use crate::format::graphs;
use crate::format::input::{ScopeId, VariableId};
use crate::format::terms::Comparison;
use crate::formula::{Expr, Relation};
use crate::require;
use gridwalk_format::Promise;

fn promise_of(relation: Relation) -> Option<Promise> {
    match relation {
        Relation::Less => Some(Promise::Increasing),
        Relation::AtMost => Some(Promise::Sorted),
        Relation::Greater => Some(Promise::Decreasing),
        Relation::Unequal => Some(Promise::Distinct),
        Relation::AtLeast | Relation::Equal => None,
    }
}

impl Planner<'_> {
    pub(super) fn add_list_promise(&mut self, number: usize, list: ScopeId, promise: Promise) {
        let promises = self.plan.list_promises.entry(list).or_default();
        if !promises.contains(&promise) {
            promises.push(promise);
        }
        self.promised.push((number, list));
    }

    /// Notes the promise that would state a constraint, and any list that must be an array for it. Returns `None` if no
    /// format can state the constraint.
    pub(super) fn promise(&mut self, number: usize, constraint: &Constraint) -> Option<()> {
        let input = self.input;
        match constraint {
            _ if self.is_promised(number) => {}
            // One column of several cannot have a promise. A rule states that it has no repeats, which with its range
            // makes it a permutation.
            Constraint::Permutation(id) if !input.is_only_column(*id) => {
                require(self.has_a_value_for_each_item(*id))?
            }
            Constraint::Permutation(id) => self.promise_permutation(number, *id)?,
            Constraint::Distinct(columns) => {
                let is_unordered = match columns[..] {
                    [from, to] => self.constraints.contains(&Constraint::DistinctEdges([from, to])),
                    _ => false,
                };
                self.promise_distinct(number, columns, is_unordered);
            }
            Constraint::DistinctEdges(ends) => self.promise_distinct(number, ends, true),
            Constraint::Occurrences(_, comparison) => {
                self.required_arrays
                    .extend(input.lists_of(comparison.left.variables().first()?.variable()?));
            }
            Constraint::Total(..) if input.is_total_of_a_list(constraint) => {
                self.required_arrays.push(input.scope_of(constraint.operands().first()?));
            }
            Constraint::Compare(comparison) => self.promise_order(number, comparison),
            _ => {}
        }
        Some(())
    }

    /// Whether the variable's range has just as many values as its list has items.
    fn has_a_value_for_each_item(&self, id: VariableId) -> bool {
        let Range { low, high, .. } = &self.array_bounds.ranges[id.0];
        let Some(count) = self.input.count_of(self.input[id].scope) else { return false };
        let Some(low) = low.as_ref().and_then(Expr::integer) else { return false };
        // `plus(0)` brings a term into the form that `plus` gives, so that the two can be compared.
        high.as_ref().is_some_and(|high| high.plus(0) == count.plus(low - 1))
    }

    fn promise_permutation(&mut self, number: usize, id: VariableId) -> Option<()> {
        let list = self.input[id].scope;
        if !self.input.is_only_column(id) || !self.has_a_value_for_each_item(id) {
            return None;
        }
        self.add_list_promise(number, list, Promise::Permutation);
        self.required_arrays.push(list);
        Some(())
    }

    fn promise_distinct(&mut self, number: usize, columns: &[VariableId], is_unordered: bool) {
        let list = self.input[columns[0]].scope;
        let edges = graphs::edge_lists(self.input, &self.array_bounds)
            .into_iter()
            .find(|edges| edges.ends == columns);
        match edges.and_then(|edges| graphs::relation_of_ends(edges.ends, self.constraints)) {
            Some(Relation::Less | Relation::Greater) => {
                self.add_list_promise(number, list, Promise::SimpleGraph)
            }
            Some(Relation::Unequal) if is_unordered => {
                self.add_list_promise(number, list, Promise::SimpleGraph)
            }
            Some(Relation::Unequal) => self.add_list_promise(number, list, Promise::SimpleDigraph),
            _ if is_unordered || self.input.columns(list).as_deref() != Some(columns) => {}
            _ if columns.len() == 1 && self.promise_permutation(number, columns[0]).is_some() => {}
            _ => self.add_list_promise(number, list, Promise::Distinct),
        }
    }

    fn promise_order(&mut self, number: usize, comparison: &Comparison) {
        if let Some((earlier, relation, later)) = as_order(comparison)
            && earlier == later
            && self.input.is_only_column(later)
            && self.input[later].is_integer()
            && let Some(promise) = promise_of(relation)
        {
            return self.add_list_promise(number, self.input[later].scope, promise);
        }
        let Some(list) = comparison.operands().first().map(|operand| self.input.scope_of(operand))
        else {
            return;
        };
        if let Some([first, second, ..]) = self.input.columns(list).as_deref()
            && self.input.is_list(list)
            && self.input[*first].is_integer()
            && let Some(oriented) = comparison
                .with_on_left(&first.value())
                .filter(|oriented| oriented.right == second.value())
            && let Some(promise) = promise_of(oriented.relation)
            && *self.plan.pair_promises.entry(list).or_insert(promise) == promise
        {
            self.promised.push((number, list));
        }
    }
}
