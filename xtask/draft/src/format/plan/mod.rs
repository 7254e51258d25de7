//! Deciding how each constraint is stated: in a range, as a promise, or as a rule.
//!
//! A list is *declared whole*, as in `a: [i64; n] as sorted`, where it can be. If its items depend on each other or on
//! their subscripts, a `for` loop reads it instead, since inputs are made best from ranges.

mod carry;
mod edges;
mod promises;

pub use carry::Carried;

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
pub struct Unstatable(pub usize);

#[derive(Default)]
pub struct Plan {
    pub declared_whole: Vec<ScopeId>,
    pub ranges: Vec<Range>,
    pub list_promises: HashMap<ScopeId, Vec<Promise>>,
    /// What is promised of the first two columns of each item.
    pub pair_promises: HashMap<ScopeId, Promise>,
    pub carried: Vec<Carried>,
    pub rules: Vec<Rule>,
}

/// A constraint that is left for a `where`.
pub struct Rule {
    /// Its position among all the constraints.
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
        let spellings = self.variables.iter().filter_map(|word| word.spelling.as_ref());
        spellings.flat_map(|(len, _)| operands(len)).any(|operand| self.scope_of(operand) == list)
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
    /// The ranges that the variables have if every list is declared whole.
    plain: Bounds<'a>,
    plan: Plan,
    /// The numbers of the constraints that the promises would state, with the list that must be declared whole for that.
    promised: Vec<(usize, ScopeId)>,
    /// The lists that only a declaration of the whole can state all about.
    must_be_whole: Vec<ScopeId>,
}

pub fn plan(
    input: &Input,
    constraints: &[Constraint],
    is_directed: bool,
) -> Result<Plan, Unstatable> {
    let all_lists = input.scope_ids().filter(|&scope| input.is_list(scope)).collect_vec();
    let plain = Bounds::new(input, constraints, &all_lists);
    let mut planner = Planner {
        input,
        constraints,
        plain,
        plan: Plan::default(),
        promised: Vec::new(),
        must_be_whole: Vec::new(),
    };
    planner.promise_graph(is_directed)?;
    for (number, constraint) in constraints.iter().enumerate() {
        planner.promise(number, constraint).ok_or(Unstatable(number))?;
        planner.require_named_lists(constraint);
    }
    let declared_whole =
        all_lists.iter().copied().filter(|&list| planner.is_declared_whole(list)).collect_vec();
    let Planner { mut plan, promised, .. } = planner;

    let bounds = Bounds::new(input, constraints, &declared_whole);
    plan.ranges = bounds.ranges.clone();
    for (number, constraint) in constraints.iter().enumerate() {
        let is_promised = promised.iter().any(|(known, list)| {
            *known == number && (declared_whole.contains(list) || !input.is_list(*list))
        });
        let is_in_a_range = match constraint {
            Constraint::Compare(comparison) => {
                bounds.holds(comparison) || plan.carry(input, comparison, &declared_whole).is_some()
            }
            _ => false,
        };
        let is_a_rule_already = plan.rules.iter().any(|rule| rule.constraint == *constraint);
        if !is_promised && !is_in_a_range && !is_a_rule_already {
            plan.rules.push(Rule { number, constraint: constraint.clone() });
        }
    }
    plan.declared_whole = declared_whole;
    Ok(plan)
}

impl Planner<'_> {
    fn is_promised(&self, number: usize) -> bool {
        self.promised.iter().any(|(known, _)| *known == number)
    }

    /// An item can only be used outside its own round of a loop if its list has a name, and so is declared whole.
    fn require_named_lists(&mut self, constraint: &Constraint) {
        let input = self.input;
        // A loop can state an order by carrying the last value.
        let is_an_order = matches!(constraint, Constraint::Compare(comparison) if carry::as_order(comparison).is_some());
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
                self.must_be_whole.extend(lists.last());
            }
        }
    }

    fn is_declared_whole(&self, list: ScopeId) -> bool {
        let input = self.input;
        if !input.is_rectangular(list) || input.has_own_lengths(list) {
            return false;
        }
        if let [Node::Repeat(inner)] = input[list].nodes[..]
            && !self.is_declared_whole(inner)
        {
            return false;
        }
        self.must_be_whole.contains(&list) || !self.needs_a_loop(list)
    }

    /// Whether some constraint on the list's items is stated by neither a promise nor a plain range.
    fn needs_a_loop(&self, list: ScopeId) -> bool {
        let is_in_the_list =
            |operand: &Operand| self.input.is_within(self.input.scope_of(operand), list);
        self.constraints.iter().enumerate().any(|(number, constraint)| {
            let is_in_a_range = matches!(constraint, Constraint::Compare(comparison) if self.plain.holds(comparison));
            let is_stated = is_in_a_range || self.is_promised(number);
            !is_stated && constraint.operands().iter().any(is_in_the_list)
        })
    }
}
