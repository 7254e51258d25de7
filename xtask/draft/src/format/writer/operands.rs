//! Naming a value within a term. That depends on the loops around the present line, and on how its list was read.

use super::{Loop, Purpose, Writer};
use crate::format::input::{Operand, ScopeId, Term, VariableId};
use crate::format::notation::{self, Notation};
use crate::formula::{Expr, Function};

impl Notation for Writer<'_> {
    fn operand(&self, operand: &Operand) -> Option<String> {
        match operand {
            Operand::Subscript(list) => {
                let around = self.loop_over(*list)?;
                let index = &around.index;
                Some(match (around.purpose, self.input.first_of(*list)) {
                    (Purpose::Read, _) | (Purpose::Check, 0) => index.clone(),
                    (Purpose::Check, first) => format!("({index} + {first})"),
                })
            }
            Operand::Previous(id) if !self.is_array(self.input[*id].scope) => {
                self.plan.is_loop_carried(*id).then(|| self.previous_name(*id))
            }
            Operand::Value(id) | Operand::Previous(id) => {
                let lists = self.arrays_around(*id)?;
                let index = |&list: &ScopeId| {
                    let around = self.loop_over(list)?;
                    (around.purpose == Purpose::Check).then(|| around.index.clone())
                };
                let mut indices: Vec<String> = lists.iter().map(index).collect::<Option<_>>()?;
                if let Operand::Previous(_) = operand {
                    *indices.last_mut()? += " - 1";
                }
                Some(self.cell(*id, &lists, &indices))
            }
            Operand::Cell(id, positions) => {
                let lists =
                    self.arrays_around(*id).filter(|lists| *lists == self.input.lists_of(*id))?;
                let indices: Vec<String> =
                    positions.iter().map(|at| self.term(at)).collect::<Option<_>>()?;
                Some(self.cell(*id, &lists, &indices))
            }
        }
    }

    fn integer(&self, number: i128) -> String {
        notation::number(number)
    }

    fn power(&self, base: String, exponent: String) -> Option<String> {
        Some(format!("pow({base}, {exponent})"))
    }

    fn call(&self, function: Function, arguments: &[Term]) -> Option<String> {
        let written: Vec<String> =
            arguments.iter().map(|argument| self.term(argument)).collect::<Option<_>>()?;
        let name = match (function, arguments) {
            (Function::Bars, [Expr::Variable(word)]) if self.input[word.variable()?].is_word() => {
                return Some(format!("{}.len()", written[0]));
            }
            (Function::Bars, _) => return Some(format!("abs({})", written[0])),
            (Function::Min, _) => "min",
            (Function::Max, _) => "max",
            _ => return None,
        };
        written.into_iter().reduce(|this, that| format!("{name}({this}, {that})"))
    }
}

impl Writer<'_> {
    /// The loop over a list, or else a loop that checks another list of the same length.
    fn loop_over(&self, list: ScopeId) -> Option<&Loop> {
        let is_as_long = |other: &&Loop| {
            other.purpose == Purpose::Check
                && self.input.count_of(other.scope) == self.input.count_of(list)
        };
        self.loops
            .iter()
            .find(|around| around.scope == list)
            .or_else(|| self.loops.iter().find(is_as_long))
    }

    /// The arrays around a variable. Returns `None` if the variable was read in a loop that has ended, so that it is
    /// out of scope.
    pub(super) fn arrays_around(&self, id: VariableId) -> Option<Vec<ScopeId>> {
        let (arrays, looped): (Vec<_>, Vec<_>) =
            self.input.lists_of(id).into_iter().partition(|&list| self.is_array(list));
        looped.iter().all(|&list| self.is_in_loop(list)).then_some(arrays)
    }

    pub(super) fn is_in_loop(&self, list: ScopeId) -> bool {
        self.loops.iter().any(|around| around.scope == list)
    }

    /// Writes an item such as `a[i][j]` or `u_v[i].0`. `indices` has one index for each list, and perhaps one more for
    /// a character.
    fn cell(&self, id: VariableId, lists: &[ScopeId], indices: &[String]) -> String {
        let variable = &self.input[id];
        let mut cell =
            lists.first().map_or(variable.identifier.clone(), |&list| self.input.list_name(list));
        cell.extend(indices[..lists.len()].iter().map(|index| format!("[{index}]")));
        let columns = lists.last().and_then(|&list| self.input.columns(list)).unwrap_or_default();
        if columns.len() > 1 {
            cell += &format!(".{}", id.0 - columns[0].0);
        }
        cell.extend(indices[lists.len()..].iter().map(|index| format!("[{index}]")));
        cell
    }

    pub(super) fn previous_name(&self, id: VariableId) -> String {
        self.input.helper_name(&format!("previous_{}", self.input[id].identifier))
    }

    /// Writes text as a `char` if it is compared with a character, and otherwise as a string.
    pub(super) fn literal(&self, text: &str, other_side: &Term) -> String {
        let is_a_word = match other_side {
            Expr::Variable(Operand::Cell(id, positions)) => {
                positions.len() == self.input.lists_of(*id).len() && self.input[*id].is_word()
            }
            _ => other_side
                .variables()
                .iter()
                .filter_map(|operand| operand.variable())
                .any(|id| self.input[id].is_word()),
        };
        match text.parse::<char>() {
            Ok(letter) if !is_a_word => format!("{letter:?}"),
            _ => format!("{text:?}"),
        }
    }
}
