//! Stating an order among the items that a loop reads, by keeping a value for the next round.

use super::Plan;
use crate::format::input::{Input, Operand, ScopeId, Term, VariableId};
use crate::format::terms::{Comparison, operands};
use crate::formula::{Expr, Relation};

/// A variable whose value a loop keeps for its next round.
pub struct Carried {
    pub variable: VariableId,
    /// What stands in for that value in the first round.
    pub at_first: Term,
}

impl Plan {
    pub fn carries(&self, variable: VariableId) -> bool {
        self.carried.iter().any(|carried| carried.variable == variable)
    }

    /// States `r_{i-1} < l_i` in a loop, by making the last r the lower bound of the next l.
    pub(super) fn carry(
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
        let is_carried_already = self.carries(earlier);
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
        // The first round then has the bound that the range had.
        let at_first = end.replace(bound)?.plus(-step);
        self.carried.push(Carried { variable: earlier, at_first });
        Some(())
    }
}

/// For a comparison of a value with one in the item before, those two variables and how they are ordered.
pub fn as_order(comparison: &Comparison) -> Option<(VariableId, Relation, VariableId)> {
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
