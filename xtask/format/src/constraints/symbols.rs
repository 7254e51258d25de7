//! Turning expressions into nodes.

use super::compiler::Compiler;
use super::interval::{ANY, EITHER};
use super::network::{NodeId, Operation, ROOT};
use crate::syntax::*;
use std::rc::Rc;

/// A known expression with more parts than this becomes a node. Otherwise each `x = x + x` would double the size of
/// the expression for `x`.
const LARGEST_KNOWN: usize = 64;

/// What the compiler knows of a value.
#[derive(Clone, PartialEq)]
pub enum Symbol {
    /// The value can be worked out exactly. It is a constant, or in a lookahead it follows from what has been read.
    Known(Expr),
    Number(NodeId),
    /// Some number between the two nodes, such as any item of a list. Each use of the symbol may stand for a
    /// different number.
    Within([NodeId; 2]),
    Tuple(Vec<Symbol>),
    List(Rc<ListSymbol>),
    /// Nothing is known about the value. That is always the case for floats and for the contents of sets.
    Opaque,
}

/// What the compiler knows of a list. A word counts as a list of letters.
#[derive(PartialEq)]
pub struct ListSymbol {
    pub len: Symbol,
    pub item: Symbol,
    pub total: Symbol,
}

/// Says where a node of the kind [`Operation::Given`] gets its value from, while an input is written.
#[derive(Clone, PartialEq)]
pub enum Probe {
    Value(Expr),
    /// An earlier field of the declaration that is being read. It gives the number as it is written in the input.
    Latest(FieldId),
    /// How many items or rounds are to follow the present one.
    Remaining(RepeatId),
    /// A cell of the list that is being read, by its index among those that the rule names.
    Cell(usize),
}

impl Symbol {
    pub fn int(value: i128) -> Self {
        Self::Known(Expr::int(value))
    }

    fn known(&self) -> Option<&Expr> {
        if let Self::Known(expr) = self { Some(expr) } else { None }
    }
}

impl Compiler<'_> {
    pub(super) fn symbol(&mut self, expr: &Expr) -> Symbol {
        if let Expr::Variable(variable) = expr {
            return self.variables[variable.0].clone();
        }
        if let Some(cell) = self.cells.iter().position(|cell| cell == expr) {
            return Symbol::Number(self.probe(Probe::Cell(cell)));
        }
        let parts = Vec::from_iter(expr.parts().iter().map(|part| self.symbol(part)));
        if let Some(known) = parts.iter().map(Symbol::known).collect::<Option<Vec<_>>>()
            && known.iter().map(|part| part.size()).sum::<usize>() < LARGEST_KNOWN
        {
            let mut known = known.into_iter();
            return Symbol::Known(expr.map_parts(|part| known.next().unwrap_or(part).clone()));
        }
        match expr {
            Expr::Unary(operator, _) => self.unary(*operator, &parts[0]),
            Expr::Binary(operator, _) => self.apply(*operator, &parts[0], &parts[1]),
            _ => Symbol::Tuple(parts),
        }
    }

    pub(super) fn unary(&mut self, operator: Unary, inner: &Symbol) -> Symbol {
        match (operator, inner) {
            (_, Symbol::Known(expr)) if expr.size() < LARGEST_KNOWN => {
                Symbol::Known(expr.clone().unary(operator))
            }
            (Unary::Field(index), Symbol::Tuple(parts)) => {
                parts.get(index).cloned().unwrap_or(Symbol::Opaque)
            }
            (Unary::Len, Symbol::List(list)) => list.len.clone(),
            (Unary::Sum, Symbol::List(list)) => list.total.clone(),
            (Unary::Negate, _) => self.apply(Binary::Subtract, &Symbol::int(0), inner),
            (Unary::Not, _) => self.apply(Binary::Equal, inner, &Symbol::int(0)),
            (Unary::Abs, _) => {
                let inner = self.number(inner).map_or(Symbol::Opaque, Symbol::Number);
                let negated = self.unary(Unary::Negate, &inner);
                let greater = self.apply(Binary::Max, &inner, &negated);
                self.apply(Binary::Max, &greater, &Symbol::int(0))
            }
            // A cast is taken to leave its value as it is. If it does not, that is a mistake in the solution, which
            // the format need not copy.
            (Unary::AsInteger(_), Symbol::Number(_) | Symbol::Within(_)) => inner.clone(),
            _ => Symbol::Opaque,
        }
    }

    pub(super) fn apply(&mut self, operator: Binary, left: &Symbol, right: &Symbol) -> Symbol {
        let operands = match (operator, left) {
            (Binary::Index, Symbol::List(list)) => return list.item.clone(),
            (Binary::Index, Symbol::Known(Expr::Constant(Value::List(table)))) => {
                return self.any_of(table);
            }
            (Binary::Contains, Symbol::Known(set)) => return self.may_contain(set),
            (Binary::Index | Binary::Count | Binary::Contains, _) => None,
            (Binary::And | Binary::Or, _) => Some((self.truth(left), self.truth(right))),
            _ => self.number(left).zip(self.number(right)),
        };
        operands.map_or(Symbol::Opaque, |(left, right)| {
            Symbol::Number(self.network.binary(operator, left, right))
        })
    }

    /// Whether a set holds a value that has not been drawn yet. All that is known is that an empty set does not,
    /// which is enough to steer an earlier field away from a branch that needs a member.
    fn may_contain(&mut self, set: &Expr) -> Symbol {
        let has_members = set.clone().unary(Unary::Len).binary(Binary::Greater, Expr::int(0));
        self.apply(Binary::And, &Symbol::Known(has_members), &Symbol::Opaque)
    }

    fn any_of(&mut self, table: &[Value]) -> Symbol {
        let numbers = table.iter().map(Value::int).collect::<Option<Vec<_>>>().unwrap_or_default();
        match numbers.iter().min().zip(numbers.iter().max()) {
            Some((&least, &most)) => {
                Symbol::Within([least, most].map(|end| self.network.constant(end)))
            }
            None => Symbol::Opaque,
        }
    }

    /// The node of an integer or of a truth value.
    pub(super) fn number(&mut self, symbol: &Symbol) -> Option<NodeId> {
        match symbol {
            Symbol::Number(node) => Some(*node),
            Symbol::Within(ends) => {
                Some(self.network.add(Operation::Between(*ends), self.scope, ANY))
            }
            Symbol::Known(expr) => match expr.constant() {
                Some(Value::Int(number)) => Some(self.network.constant(number)),
                Some(Value::Bool(truth)) => Some(self.network.constant(truth.into())),
                None if !expr.variables().is_empty() => {
                    Some(self.probe(Probe::Value(expr.clone())))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The node of a condition. If nothing is known about the condition, the node may be true or false.
    pub(super) fn truth(&mut self, symbol: &Symbol) -> NodeId {
        self.number(symbol).unwrap_or_else(|| self.free(EITHER))
    }

    /// The node of a bound or a length. A float, such as `2.5e5`, is rounded.
    pub(super) fn whole(&mut self, expr: &Expr, round: fn(f64) -> f64) -> Option<NodeId> {
        match self.symbol(expr) {
            Symbol::Known(Expr::Constant(Value::Float(number))) => {
                Some(self.network.constant(round(number) as i128))
            }
            symbol => self.number(&symbol),
        }
    }

    pub(super) fn probe(&mut self, probe: Probe) -> NodeId {
        if let Some((node, _)) = self.probes.iter().find(|(_, known)| *known == probe) {
            return *node;
        }
        let start =
            if let Probe::Remaining(_) = probe { super::interval::at_least(0) } else { ANY };
        let node = self.network.add(Operation::Given, ROOT, start);
        self.probes.push((node, probe));
        node
    }

    pub(super) fn bind(&mut self, pattern: &Pattern, symbol: Symbol) {
        match pattern {
            Pattern::Variable(variable) => self.variables[variable.0] = symbol,
            Pattern::Tuple(patterns) => {
                for (index, pattern) in patterns.iter().enumerate() {
                    let part = self.unary(Unary::Field(index), &symbol);
                    self.bind(pattern, part);
                }
            }
        }
    }
}
