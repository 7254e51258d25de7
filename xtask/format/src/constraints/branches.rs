//! Compiling a branch, and the steps that may be skipped by a jump.

use super::compiler::Compiler;
use super::interval::EITHER;
use super::network::{NodeId, Operation, ScopeId};
use super::symbols::Symbol;
use crate::syntax::*;
use std::collections::BTreeMap;

/// What the variables and the running totals are at the end of a branch.
pub struct Ending {
    pub scope: ScopeId,
    variables: Vec<Symbol>,
    added: BTreeMap<VariableId, Symbol>,
}

impl Compiler<'_> {
    pub fn branch(&mut self, guard: NodeId, then: &[Step], otherwise: &[Step]) {
        let first = self.alternative(guard, |this| this.block(then));
        let negated = self.op_with(guard, Binary::Equal, 0);
        let second = self.alternative(negated, |this| this.block(otherwise));
        self.join(first, second);
    }

    /// Runs `compile` in a new scope, which is reached if `guard` is true. It returns the variables at the end of
    /// that scope, and restores them to what they were before.
    pub fn alternative(&mut self, guard: NodeId, compile: impl FnOnce(&mut Self)) -> Ending {
        let (outer, variables, added) = (self.scope, self.variables.clone(), self.added.clone());
        let scope = self.network.add_scope(outer, guard);
        self.scope = scope;
        compile(self);
        self.scope = outer;
        let variables = std::mem::replace(&mut self.variables, variables);
        Ending { scope, variables, added: std::mem::replace(&mut self.added, added) }
    }

    /// Merges the variables of two alternatives, of which exactly one is reached.
    pub fn join(&mut self, first: Ending, second: Ending) {
        let scopes = [first.scope, second.scope];
        for (index, both) in first.variables.into_iter().zip(second.variables).enumerate() {
            self.variables[index] = self.either(scopes, both.into());
        }
        for ((total, first), (_, second)) in first.added.into_iter().zip(second.added) {
            let added = self.either(scopes, [first, second]);
            self.added.insert(total, added);
        }
    }

    fn either(&mut self, scopes: [ScopeId; 2], [first, second]: [Symbol; 2]) -> Symbol {
        if first == second {
            return first;
        }
        let is_plain = |symbol: &Symbol| matches!(symbol, Symbol::Known(_) | Symbol::Number(_));
        if is_plain(&first)
            && is_plain(&second)
            && let (Some(first), Some(second)) = (self.number(&first), self.number(&second))
        {
            let operation = Operation::Either(scopes, [first, second]);
            return Symbol::Number(self.network.add(operation, self.scope, super::ANY));
        }
        Symbol::Opaque
    }

    /// Compiles a step that may jump, and the `rest` of its block, which is reached only if the step does not jump.
    pub fn jumping_step(&mut self, step: &Step, rest: &[Step]) {
        let always_jumps =
            |steps: &[Step]| matches!(steps.last(), Some(Step { action: Action::Exit(_), .. }));
        match &step.action {
            Action::Exit(_) => {}
            Action::If { condition, then, otherwise } if always_jumps(then) => {
                let guard = self.condition(condition);
                self.branch(guard, then, &[otherwise, rest].concat());
            }
            Action::If { condition, then, otherwise } if always_jumps(otherwise) => {
                let guard = self.condition(condition);
                self.branch(guard, &[then, rest].concat(), otherwise);
            }
            _ => {
                self.step(step);
                let goes_on = self.free(EITHER);
                self.branch(goes_on, rest, &[]);
            }
        }
    }
}

/// Whether one of the steps may jump to somewhere outside them.
pub fn may_jump_out(steps: &[Step]) -> bool {
    let is_own =
        |id| any_step(steps, |action| matches!(action, Action::Loop { id: own, .. } if *own == id));
    any_step(steps, |action| match action {
        Action::Exit(Exit { jump: Jump::Break(id) | Jump::Continue(id), .. }) => !is_own(*id),
        Action::Exit(_) => true,
        _ => false,
    })
}
