//! Deciding how each constraint is stated: in a range, as a promise, or as a rule.
//!
//! A list is *declared whole*, as in `a: [i64; n] as sorted`, where it can be. If its items depend on each other or on
//! their subscripts, a `for` loop reads it instead, since inputs are made best from ranges.

use super::bounds::{Bounds, Range};
use super::constraints::Constraint;
use super::graphs::{self, EdgeList};
use super::input::{Input, Node, Operand, ScopeId, Term, VariableId};
use super::terms::{Comparison, operands};
use crate::facts::{GraphTrait, Total};
use crate::formula::{Expr, Relation};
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
    /// Each variable whose value a loop keeps for its next round, with what stands in for it in the first.
    pub carried: Vec<(VariableId, Term)>,
    /// The constraints that are left for a `where`, with their numbers.
    pub rules: Vec<(usize, Constraint)>,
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

pub struct Planner<'a> {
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
        let is_in_a_range = matches!(constraint, Constraint::Compare(comparison)
            if bounds.holds(comparison) || plan.carry(input, comparison, &declared_whole).is_some());
        if !is_promised
            && !is_in_a_range
            && !plan.rules.iter().any(|(_, known)| known == constraint)
        {
            plan.rules.push((number, constraint.clone()));
        }
    }
    plan.declared_whole = declared_whole;
    Ok(plan)
}

impl Plan {
    /// States `r_{i-1} < l_i` in a loop, by making the last r the lower bound of the next l.
    fn carry(
        &mut self,
        input: &Input,
        comparison: &Comparison,
        declared_whole: &[ScopeId],
    ) -> Option<()> {
        let (earlier, relation, later) = as_order(comparison)?;
        let scope = input[later].scope;
        if declared_whole.contains(&scope)
            || input[earlier].scope != scope
            || !input[later].is_integer()
        {
            return None;
        }
        let step = i128::from(relation.is_strict()) * if relation.is_rising() { 1 } else { -1 };
        let bound = Expr::Variable(Operand::Previous(earlier)).plus(step);
        let range = &mut self.ranges[later.0];
        let end = if relation.is_rising() { &mut range.low } else { &mut range.high };
        if end.as_ref() == Some(&bound) {
            return Some(());
        }
        let is_known_before_the_loop =
            operands(end.as_ref()?).iter().all(|operand| input.scope_of(operand) != scope);
        if !is_known_before_the_loop || self.carried.iter().any(|(known, _)| *known == earlier) {
            return None;
        }
        self.carried.push((earlier, end.replace(bound)?.plus(-step)));
        Some(())
    }
}

/// For a comparison of a value with one in the item before, those two variables and how they are ordered.
fn as_order(comparison: &Comparison) -> Option<(VariableId, Relation, VariableId)> {
    [comparison.clone(), comparison.mirrored()].into_iter().find_map(|seen| {
        match (seen.left, seen.right) {
            (Expr::Variable(Operand::Previous(earlier)), Expr::Variable(Operand::Value(later)))
                if seen.relation.is_rising() || seen.relation.is_falling() =>
            {
                Some((earlier, seen.relation, later))
            }
            _ => None,
        }
    })
}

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
    fn add_list_promise(&mut self, number: usize, list: ScopeId, promise: Promise) {
        let promises = self.plan.list_promises.entry(list).or_default();
        if !promises.contains(&promise) {
            promises.push(promise);
        }
        self.promised.push((number, list));
    }

    /// All that is said of "the graph" is taken to be about one list of edges, or about each that may be a tree.
    fn promise_graph(&mut self, is_directed: bool) -> Result<(), Unstatable> {
        let stated =
            self.constraints.iter().enumerate().filter_map(
                |(number, constraint)| match constraint {
                    Constraint::Graph(promised) => Some((number, *promised)),
                    _ => None,
                },
            );
        let (numbers, traits): (Vec<_>, Vec<_>) = stated.unzip();
        let Some(&last) = numbers.last() else { return Ok(()) };
        let mut lists = graphs::edge_lists(self.input, &self.plain);
        if traits.contains(&GraphTrait::Tree) {
            lists.retain(|edges| edges.may_be_a_tree);
        } else {
            lists.truncate(1);
        }
        if lists.is_empty() {
            let parents = graphs::parent_list(self.input, &self.plain)
                .filter(|_| traits.contains(&GraphTrait::Tree));
            self.promise_parents(parents.ok_or(Unstatable(last))?, last)?;
        }
        for edges in &lists {
            self.promise_edges(edges, traits.clone(), is_directed, last).ok_or(Unstatable(last))?;
        }
        self.promised.extend(numbers.into_iter().map(|number| (number, super::input::WHOLE)));
        Ok(())
    }

    fn promise_parents(&mut self, parents: VariableId, number: usize) -> Result<(), Unstatable> {
        if graphs::is_bounded_by_subscript(parents, self.constraints) {
            return Ok(());
        }
        if !self.input.is_only_column(parents) {
            return Err(Unstatable(number));
        }
        self.add_list_promise(number, self.input[parents].scope, Promise::Parents);
        self.must_be_whole.push(self.input[parents].scope);
        Ok(())
    }

    fn promise_edges(
        &mut self,
        edges: &EdgeList,
        mut traits: Vec<GraphTrait>,
        is_directed: bool,
        number: usize,
    ) -> Option<()> {
        // Only a list that is declared whole can carry a promise.
        if self.input.has_own_lengths(edges.scope) {
            return None;
        }
        let relation = graphs::relation_of_ends(edges.ends, self.constraints);
        let ends_differ =
            relation.is_some_and(|relation| relation.is_strict() || relation == Relation::Unequal);
        if ends_differ {
            traits.push(GraphTrait::NoLoops);
        }
        // With u < v, an edge cannot come in both directions, and so it is enough that the pairs differ.
        let ordered = Constraint::Distinct(edges.ends.into());
        let unordered = Constraint::DistinctEdges(edges.ends);
        let has_one_direction = is_directed || relation.is_some_and(Relation::is_strict);
        if self.constraints.contains(&unordered)
            || has_one_direction && self.constraints.contains(&ordered)
        {
            traits.push(GraphTrait::NoRepeatedEdges);
        }

        let promises = graphs::promises(&traits, edges, is_directed)?;
        let allows_repeats = promises
            .iter()
            .all(|promise| matches!(promise, Promise::Dag | Promise::ConnectedGraph));
        if !allows_repeats {
            let implied = self
                .constraints
                .iter()
                .positions(|known| *known == ordered || *known == unordered && !is_directed);
            self.promised.extend(implied.map(|number| (number, edges.scope)));
        } else if traits.contains(&GraphTrait::NoLoops)
            && !ends_differ
            && promises != [Promise::Dag]
        {
            self.plan.pair_promises.insert(edges.scope, Promise::Distinct);
        }
        for promise in promises {
            self.add_list_promise(number, edges.scope, promise);
        }
        self.must_be_whole.push(edges.scope);
        Some(())
    }

    /// Notes the promise that would state a constraint, and any list that must be declared whole for it.
    fn promise(&mut self, number: usize, constraint: &Constraint) -> Option<()> {
        let input = self.input;
        match constraint {
            _ if self.promised.iter().any(|(known, _)| *known == number) => {}
            // A column of a table is no list of its own, so a rule states that it has no repeats.
            Constraint::Permutation(id) if !input.is_only_column(*id) => {
                self.has_a_value_for_each_item(*id).then_some(())?
            }
            Constraint::Permutation(id) => self.promise_permutation(number, *id)?,
            Constraint::Distinct(columns) => {
                let is_unordered = self.constraints.iter().any(|other| matches!(other, Constraint::DistinctEdges(ends) if ends == &columns[..]));
                self.promise_distinct(number, columns, is_unordered);
            }
            Constraint::DistinctEdges(ends) => self.promise_distinct(number, ends, true),
            Constraint::Occurrences(_, comparison) => {
                self.must_be_whole
                    .extend(input.lists_of(comparison.left.variables().first()?.variable()?));
            }
            Constraint::Total(..) if input.is_total_of_a_list(constraint) => {
                self.must_be_whole.push(input.scope_of(constraint.operands().first()?));
            }
            Constraint::Compare(comparison) => self.promise_order(number, comparison),
            _ => {}
        }
        // An item can only be named from outside its list if the list has a name.
        let operands = constraint.operands();
        for (this, that) in operands.iter().cartesian_product(&operands) {
            let is_outside = !input.is_within(input.scope_of(that), input.scope_of(this));
            let is_elsewhere = !input.are_nested(input.scope_of(this), input.scope_of(that))
                || is_outside && that.variable() > this.variable();
            let is_an_order = matches!(constraint, Constraint::Compare(comparison) if as_order(comparison).is_some());
            let is_out_of_turn = matches!(this, Operand::Cell(..))
                || matches!(this, Operand::Previous(_)) && !is_an_order;
            if is_elsewhere || is_out_of_turn {
                let lists = this.variable().map(|id| input.lists_of(id)).unwrap_or_default();
                self.must_be_whole.extend(lists.last());
            }
        }
        Some(())
    }

    fn has_a_value_for_each_item(&self, id: VariableId) -> bool {
        let Range { low, high, .. } = &self.plain.ranges[id.0];
        let last =
            self.input.count_of(self.input[id].scope).zip(low.as_ref().and_then(Expr::integer));
        last.is_some_and(|(count, low)| {
            high.as_ref().map(|high| high.plus(0)) == Some(count.plus(low - 1))
        })
    }

    fn promise_permutation(&mut self, number: usize, id: VariableId) -> Option<()> {
        let list = self.input[id].scope;
        if !self.input.is_only_column(id) || !self.has_a_value_for_each_item(id) {
            return None;
        }
        self.add_list_promise(number, list, Promise::Permutation);
        self.must_be_whole.push(list);
        Some(())
    }

    fn promise_distinct(&mut self, number: usize, columns: &[VariableId], is_unordered: bool) {
        let list = self.input[columns[0]].scope;
        let edges = graphs::edge_lists(self.input, &self.plain)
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
            && let Some(seen) =
                comparison.seen_from(&first.value()).filter(|seen| seen.right == second.value())
            && let Some(promise) = promise_of(seen.relation)
            && *self.plan.pair_promises.entry(list).or_insert(promise) == promise
        {
            self.promised.push((number, list));
        }
    }

    fn is_declared_whole(&self, list: ScopeId) -> bool {
        let input = self.input;
        if !input.is_rectangular(list) {
            return false;
        }
        let is_required = |scope| self.must_be_whole.contains(&scope);
        if let [Node::Repeat(inner)] = input[list].nodes[..]
            && !self.is_declared_whole(inner)
        {
            return false;
        }
        let needs_a_loop = self.constraints.iter().enumerate().any(|(number, constraint)| {
            let is_stated = self.promised.iter().any(|(known, _)| *known == number)
                || matches!(constraint, Constraint::Compare(comparison) if self.plain.holds(comparison));
            let is_about_it = constraint.operands().iter().any(|operand| input.is_within(input.scope_of(operand), list));
            is_about_it && !is_stated
        });
        !input.has_own_lengths(list) && (is_required(list) || !needs_a_loop)
    }
}
