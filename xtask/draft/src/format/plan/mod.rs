//! Deciding how each constraint is stated: in a range, as a promise, or as a rule.
//!
//! Where possible, a list is declared as an *array*, as in `a: [i64; n] as sorted`. If its items depend on each other
//! or on their subscripts, a `for` loop reads it instead. Each item then has a range of its own, and the generator
//! meets a range more easily than a rule.

mod edges;
mod loop_carried;
mod promises;

pub use loop_carried::LoopCarried;

use super::bounds::{Bounds, Range};
use super::constraints::Constraint;
use super::input::{Input, Node, Operand, ScopeId};
use super::terms::{Comparison, operands};
use crate::facts::Total;
use crate::formula::Expr;
use gridwalk_format::Promise;
use itertools::Itertools;
use std::collections::HashMap;

/// The number of a constraint that no format can state.
pub struct UnstatableConstraint(pub usize);

#[derive(Default)]
pub struct Plan {
    pub arrays: Vec<ScopeId>,
    pub ranges: Vec<Range>,
    pub list_promises: HashMap<ScopeId, Vec<Promise>>,
    /// What is promised of the first two columns of each item.
    pub pair_promises: HashMap<ScopeId, Promise>,
    pub loop_carried: Vec<LoopCarried>,
    pub rules: Vec<Rule>,
}

/// A constraint that is left for a `where`.
pub struct Rule {
    /// The constraint's position among all the constraints.
    pub number: usize,
    pub constraint: Constraint,
}

impl Constraint {
    pub fn operands(&self) -> Vec<Operand> {
        match self {
            Self::Compare(comparison)
            | Self::Exists(comparison)
            | Self::Total(_, comparison)
            | Self::Occurrences(_, comparison) => {
                comparison.operands().into_iter().cloned().collect()
            }
            Self::Either(alternatives) => {
                alternatives.iter().flatten().flat_map(Comparison::operands).cloned().collect()
            }
            Self::Distinct(columns) => columns.iter().map(|&id| Operand::Value(id)).collect(),
            Self::Permutation(id) => vec![Operand::Value(*id)],
            Self::DistinctEdges(ends) => ends.map(Operand::Value).into(),
            Self::Graph(_) => Vec::new(),
        }
    }
}

impl Input {
    pub fn scope_of(&self, operand: &Operand) -> ScopeId {
        match operand {
            Operand::Subscript(list) => *list,
            Operand::Value(id) | Operand::Previous(id) | Operand::Cell(id, _) => self[*id].scope,
        }
    }

    /// Whether the items of a list give the length of some word.
    fn has_own_lengths(&self, list: ScopeId) -> bool {
        let spelled_words = self.variables.iter().filter_map(|word| word.spelled_out.as_ref());
        spelled_words
            .flat_map(|(len, _)| operands(len))
            .any(|operand| self.scope_of(operand) == list)
    }

    /// Whether the constraint is about the total of one list of integers, which `sum(a)` states.
    pub fn is_total_of_a_list(&self, constraint: &Constraint) -> bool {
        let Constraint::Total(total, Comparison { left: Expr::Variable(Operand::Value(id)), .. }) =
            constraint
        else {
            return false;
        };
        let has_tests = self.path(self[*id].scope).any(|scope| self.is_tests(scope));
        self.is_only_column(*id)
            && self[*id].is_integer()
            && (*total == Total::OfList || !has_tests)
    }
}

struct Planner<'a> {
    input: &'a Input,
    constraints: &'a [Constraint],
    /// The ranges that the variables have if every list is declared as an array.
    array_bounds: Bounds<'a>,
    plan: Plan,
    /// The position of each constraint that a promise states, provided that the list beside it is declared as an array.
    promised: Vec<(usize, ScopeId)>,
    /// The lists that must be arrays, since some constraint on them cannot be stated in a loop.
    required_arrays: Vec<ScopeId>,
}

pub fn plan(
    input: &Input,
    constraints: &[Constraint],
    is_directed: bool,
) -> Result<Plan, UnstatableConstraint> {
    let all_lists = input.scope_ids().filter(|&scope| input.is_list(scope)).collect_vec();
    let array_bounds = Bounds::new(input, constraints, &all_lists);
    let mut planner = Planner {
        input,
        constraints,
        array_bounds,
        plan: Plan::default(),
        promised: Vec::new(),
        required_arrays: Vec::new(),
    };
    planner.promise_graph(is_directed)?;
    for (number, constraint) in constraints.iter().enumerate() {
        planner.promise(number, constraint).ok_or(UnstatableConstraint(number))?;
        planner.require_arrays(constraint);
    }
    let arrays = all_lists.iter().copied().filter(|&list| planner.is_array(list)).collect_vec();
    let Planner { mut plan, promised, .. } = planner;

    let bounds = Bounds::new(input, constraints, &arrays);
    plan.ranges = bounds.ranges.clone();
    for (number, constraint) in constraints.iter().enumerate() {
        let is_promised = promised.iter().any(|(known, list)| {
            *known == number && (arrays.contains(list) || !input.is_list(*list))
        });
        let is_in_a_range = match constraint {
            Constraint::Compare(comparison) => {
                bounds.is_in_a_range(comparison)
                    || plan.bound_by_previous_item(input, comparison, &arrays).is_some()
            }
            _ => false,
        };
        let is_a_rule_already = plan.rules.iter().any(|rule| rule.constraint == *constraint);
        if !is_promised && !is_in_a_range && !is_a_rule_already {
            plan.rules.push(Rule { number, constraint: constraint.clone() });
        }
    }
    plan.arrays = arrays;
    Ok(plan)
}

impl Planner<'_> {
    fn is_promised(&self, number: usize) -> bool {
        self.promised.iter().any(|(known, _)| *known == number)
    }

    /// Notes the lists that must be arrays because the constraint uses an item outside its own round. A loop forgets
    /// its items, but an array keeps them under its name.
    fn require_arrays(&mut self, constraint: &Constraint) {
        let input = self.input;
        // An order needs no array, since a loop can keep the previous item in a variable.
        let is_an_order = match constraint {
            Constraint::Compare(comparison) => loop_carried::as_order(comparison).is_some(),
            _ => false,
        };
        let operands = constraint.operands();
        for (this, that) in operands.iter().cartesian_product(&operands) {
            let (own_scope, other_scope) = (input.scope_of(this), input.scope_of(that));
            let is_beside = !input.are_nested(own_scope, other_scope);
            let is_after_the_loop =
                !input.is_within(other_scope, own_scope) && that.variable() > this.variable();
            let is_another_item = match this {
                Operand::Cell(..) => true,
                Operand::Previous(_) => !is_an_order,
                Operand::Value(_) | Operand::Subscript(_) => false,
            };
            if is_beside || is_after_the_loop || is_another_item {
                let lists = this.variable().map(|id| input.lists_of(id)).unwrap_or_default();
                self.required_arrays.extend(lists.last());
            }
        }
    }

    fn is_array(&self, list: ScopeId) -> bool {
        let input = self.input;
        if !input.is_rectangular(list) || input.has_own_lengths(list) {
            return false;
        }
        if let [Node::Repeat(inner)] = input[list].nodes[..]
            && !self.is_array(inner)
        {
            return false;
        }
        self.required_arrays.contains(&list) || !self.needs_a_loop(list)
    }

    /// Whether some constraint on the list's items is stated by neither a promise nor a plain range.
    fn needs_a_loop(&self, list: ScopeId) -> bool {
        let is_in_the_list =
            |operand: &Operand| self.input.is_within(self.input.scope_of(operand), list);
        self.constraints.iter().enumerate().any(|(number, constraint)| {
            let is_in_a_range = match constraint {
                Constraint::Compare(comparison) => self.array_bounds.is_in_a_range(comparison),
                _ => false,
            };
            let is_stated = is_in_a_range || self.is_promised(number);
            !is_stated && constraint.operands().iter().any(is_in_the_list)
        })
    }
}
