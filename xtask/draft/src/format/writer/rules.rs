//! Writing each rule as a `where`, as soon as its values have been read.

use super::{Loop, Purpose, Unwritable, WriteResult, Writer};
use crate::format::constraints::Constraint;
use crate::format::input::{Input, Operand, ScopeId, TOP_LEVEL, VariableId};
use crate::format::notation::{self, Notation};
use crate::format::terms::Comparison;
use crate::formula::{Expr, Function};
use itertools::Itertools;

impl Writer<'_> {
    /// Writes each waiting rule whose last variable has just been read, which `is_just_read` tells.
    pub(super) fn write_rules(
        &mut self,
        is_just_read: impl Fn(&Input, VariableId) -> bool,
    ) -> WriteResult {
        for rule in self.waiting_rules.clone() {
            if last_variable(&rule.constraint).is_some_and(|last| is_just_read(self.input, last)) {
                self.waiting_rules.retain(|other| other.number != rule.number);
                self.write_rule(&rule.constraint).ok_or(Unwritable::Constraint(rule.number))?;
            }
        }
        Ok(())
    }

    /// The names of the boolean variables for the "exists" rules about a list. Each is set once some item satisfies its
    /// rule.
    pub(super) fn flags_of(&self, list: ScopeId) -> Vec<String> {
        let waiting = self.waiting_rules.iter().map(|rule| &rule.constraint);
        let exists = waiting.filter(|rule| matches!(rule, Constraint::Exists(_)));
        let own = exists.filter(|rule| self.outermost_list(rule) == Some(list));
        own.map(|rule| self.flag_of(rule)).collect()
    }

    fn flag_of(&self, rule: &Constraint) -> String {
        let all = self.plan.rules.iter().map(|rule| &rule.constraint);
        let mut exists = all.filter(|rule| matches!(rule, Constraint::Exists(_)));
        match exists.position(|known| known == rule) {
            Some(earlier @ 1..) => self.input.helper_name(&format!("found_{}", earlier + 1)),
            _ => self.input.helper_name("found"),
        }
    }

    fn outermost_list(&self, rule: &Constraint) -> Option<ScopeId> {
        self.input.lists_of(last_variable(rule)?).first().copied()
    }

    fn write_rule(&mut self, rule: &Constraint) -> Option<()> {
        if let Constraint::Exists(comparison) = rule {
            if !self.is_in_loop(self.outermost_list(rule)?) {
                return None;
            }
            let (test, flag) = (self.comparison(comparison)?, self.flag_of(rule));
            self.add(format!("if {test} {{ {flag} = true }}"));
            return Some(());
        }
        let checked = self.lists_to_check(rule);
        let has_previous =
            rule.operands().iter().any(|operand| matches!(operand, Operand::Previous(_)));
        for &list in &checked {
            let index = self.next_index();
            // A rule about the previous item starts at the second item.
            let first = if has_previous && Some(&list) == checked.last() { 1 } else { 0 };
            let count = self.term(self.input.count_of(list)?)?;
            self.open(format!("for {index} in {first}..{count}"));
            self.loops.push(Loop { scope: list, index, purpose: Purpose::Check });
        }
        self.add(format!("where {}", self.condition(rule)?));
        for _ in &checked {
            self.loops.pop();
            self.close();
        }
        Some(())
    }

    /// The arrays that need a loop to check the rule on each item, from the outermost.
    fn lists_to_check(&self, rule: &Constraint) -> Vec<ScopeId> {
        if self.input.is_total_of_a_list(rule) || matches!(rule, Constraint::Occurrences(..)) {
            return Vec::new();
        }
        let arrays_of_operand = |operand: &Operand| {
            let lists = operand.variable().map(|id| self.input.lists_of(id)).unwrap_or_default();
            lists.into_iter().filter(|&list| self.is_array(list)).collect_vec()
        };
        let operands = rule.operands();
        // A cell such as `a[0]` has subscripts of its own, so it needs no loop.
        let of_each_item = operands.iter().filter(|operand| !matches!(operand, Operand::Cell(..)));
        of_each_item.map(arrays_of_operand).max_by_key(Vec::len).unwrap_or_default()
    }

    fn condition(&self, rule: &Constraint) -> Option<String> {
        match rule {
            Constraint::Compare(comparison) => self.comparison(comparison),
            Constraint::Either(alternatives) => {
                let all = |all: &Vec<Comparison>| {
                    all.iter().map(|one| self.comparison(one)).collect::<Option<Vec<_>>>()
                };
                let alternatives: Vec<_> = alternatives.iter().map(all).collect::<Option<_>>()?;
                Some(alternatives.iter().map(|all| all.join(" && ")).join(" || "))
            }
            Constraint::Distinct(columns) => {
                let mut values = columns.iter().map(|id| id.value()).collect_vec();
                let value = if values.len() == 1 { values.remove(0) } else { Expr::Tuple(values) };
                Some(format!("once({})", self.term(&value)?))
            }
            Constraint::Permutation(id) => Some(format!("once({})", self.term(&id.value())?)),
            Constraint::DistinctEdges(ends) => {
                let ordered = [Function::Min, Function::Max]
                    .map(|end| Expr::Call(end, ends.map(VariableId::value).into()));
                Some(format!("once({})", self.term(&Expr::Tuple(ordered.into()))?))
            }
            Constraint::Total(_, comparison) if self.input.is_total_of_a_list(rule) => self
                .with_left_side(
                    format!("sum({})", self.name_of_left_side(comparison)?),
                    comparison,
                ),
            Constraint::Total(_, comparison) => self.running_total(comparison),
            Constraint::Occurrences(letter, comparison) => {
                let count = format!("count(&{}, {letter:?})", self.name_of_left_side(comparison)?);
                self.with_left_side(count, comparison)
            }
            Constraint::Graph(_) | Constraint::Exists(_) => None,
        }
    }

    fn running_total(&self, comparison: &Comparison) -> Option<String> {
        let Comparison { left, relation, right } = comparison;
        let scope_of = |operand| self.input.scope_of(operand);
        // A running total can only have an upper bound, and that must be the same each time.
        let is_fixed = right.variables().into_iter().all(|operand| scope_of(operand) == TOP_LEVEL);
        if !relation.is_rising() || !is_fixed {
            return None;
        }
        // Values of different lists would each be counted once for every item of the other.
        left.variables().into_iter().map(scope_of).all_equal_value().ok()?;
        self.with_left_side(format!("sum({})", self.term(left)?), comparison)
    }

    /// The name of the word or the list on a comparison's left. `None` for a table, or for one column of several.
    fn name_of_left_side(&self, comparison: &Comparison) -> Option<String> {
        let id = comparison.left.variables().first()?.variable()?;
        let has_a_name = match self.arrays_around(id)?[..] {
            [] => true,
            [_] => self.input.is_only_column(id),
            _ => false,
        };
        has_a_name.then(|| self.input[id].identifier.clone())
    }

    fn with_left_side(&self, left: String, comparison: &Comparison) -> Option<String> {
        let right = self.term(&comparison.right)?;
        Some(format!("{left} {} {right}", notation::relation(comparison.relation)))
    }

    fn comparison(&self, comparison: &Comparison) -> Option<String> {
        let Comparison { left, relation, right } = comparison;
        if left.variables().is_empty() && !right.variables().is_empty() {
            return self.comparison(&comparison.mirrored());
        }
        let right =
            if let Expr::Text(text) = right { self.literal(text, left) } else { self.term(right)? };
        Some(format!("{} {} {right}", self.term(left)?, notation::relation(*relation)))
    }
}

/// Of the variables that a rule uses, the one that is read last.
fn last_variable(rule: &Constraint) -> Option<VariableId> {
    rule.operands().iter().filter_map(Operand::variable).max()
}
