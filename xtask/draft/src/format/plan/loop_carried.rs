//! Stating an order among the items that a loop reads. A loop-carried variable keeps each item for the next round.

use super::Plan;
use crate::format::input::{Input, Operand, ScopeId, Term, VariableId};
use crate::format::terms::{Comparison, operands};
use crate::formula::{Expr, Relation};

/// A variable whose value a loop keeps for its next round.
pub struct LoopCarried {
    pub variable: VariableId,
    /// The value that the variable starts with, since the first round has no previous item.
    pub initial_value: Term,
}

impl Plan {
    pub fn is_loop_carried(&self, variable: VariableId) -> bool {
        self.loop_carried.iter().any(|carried| carried.variable == variable)
    }

    /// States `r_{i-1} < l_i` in a loop, by making the last r the lower bound of the next l.
    pub(super) fn bound_by_previous_item(
        &mut self,
        input: &Input,
        comparison: &Comparison,
        arrays: &[ScopeId],
    ) -> Option<()> {
        let (earlier, relation, later) = as_order(comparison)?;
        let scope = input[later].scope;
        if arrays.contains(&scope) || input[earlier].scope != scope || !input[later].is_integer() {
            return None;
        }
        let step = i128::from(relation.is_strict()) * if relation.is_rising() { 1 } else { -1 };
        let bound = Expr::Variable(Operand::Previous(earlier)).plus(step);
        let is_carried_already = self.is_loop_carried(earlier);
        let range = &mut self.ranges[later.0];
        let end = if relation.is_rising() { &mut range.low } else { &mut range.high };
        if end.as_ref() == Some(&bound) {
            return Some(());
        }
        let is_known_before_the_loop =
            operands(end.as_ref()?).iter().all(|operand| input.scope_of(operand) != scope);
        if !is_known_before_the_loop || is_carried_already {
            return None;
        }
        // The starting value is chosen so that the first item keeps the bound that the range had before.
        let initial_value = end.replace(bound)?.plus(-step);
        self.loop_carried.push(LoopCarried { variable: earlier, initial_value });
        Some(())
    }
}

/// For a comparison of a value with one in the item before, those two variables and how they are ordered.
pub fn as_order(comparison: &Comparison) -> Option<(VariableId, Relation, VariableId)> {
    [comparison.clone(), comparison.mirrored()].into_iter().find_map(|oriented| {
        match (oriented.left, oriented.right) {
            (Expr::Variable(Operand::Previous(earlier)), Expr::Variable(Operand::Value(later)))
                if oriented.relation.is_rising() || oriented.relation.is_falling() =>
            {
                Some((earlier, oriented.relation, later))
            }
            _ => None,
        }
    })
}
