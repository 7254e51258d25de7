//! Writing the type of a value or of an array, with its range and its promises.

use super::Writer;
use crate::facts::ValueKind;
use crate::format::bounds::Range;
use crate::format::input::{Input, Node, Operand, ScopeId, Term, VariableId};
use crate::format::notation::{self, Notation};
use gridwalk_format::Promise;
use itertools::Itertools;

impl Input {
    /// The Rust type for an integer with this range. Counts, and values that a count bounds, are `usize` so that they
    /// can be subscripts.
    pub fn integer_type(
        &self,
        id: VariableId,
        Range { high, interval, .. }: &Range,
    ) -> &'static str {
        let is_count = |operand: &&Operand| {
            operand.variable().is_none_or(|other| self.is_count(other) || self[other].is_word())
        };
        let runs_up_to_a_count =
            high.as_ref().is_some_and(|high| high.variables().iter().any(is_count));
        let is_signed = interval.low.is_some_and(|low| low < 0);
        let fits = |most: i128| {
            interval.high.is_none_or(|high| high <= most)
                && interval.low.is_none_or(|low| low >= -most - 1)
        };
        let may_be_a_subscript =
            self.is_count(id) || self.is_tag(id) || runs_up_to_a_count && interval.low.is_some();
        if !fits(u64::MAX.into()) || is_signed && !fits(i64::MAX.into()) {
            "i128"
        } else if !fits(i64::MAX.into()) {
            "u64"
        } else if may_be_a_subscript && !is_signed {
            "usize"
        } else {
            "i64"
        }
    }
}

impl Writer<'_> {
    pub(super) fn range(&self, low: Option<&Term>, high: Option<&Term>) -> Option<String> {
        let low = low.map_or(Some(String::new()), |low| self.term(low))?;
        let Some(high) = high else { return Some(format!("{low}..")) };
        // `0..n` and `0..pow(2, 30)` are easier to read than `0..=n - 1`.
        let is_exclusive_simpler = match high.split_offset() {
            (None, number) => notation::round_number(number.saturating_add(1)).is_some(),
            (Some(_), offset) => offset == -1,
        };
        Some(match is_exclusive_simpler {
            true => format!("{low}..{}", self.term(&high.plus(1))?),
            false => format!("{low}..={}", self.term(high)?),
        })
    }

    pub(super) fn list_type(&self, list: ScopeId) -> Option<String> {
        let mut promises = self.plan.list_promises.get(&list).cloned().unwrap_or_default();
        let item = match self.input[list].nodes[..] {
            [Node::Repeat(inner)] => self.list_type(inner)?,
            [Node::Value(id)] => self.value_type(id)?,
            _ => self.tuple_type(list, &promises)?,
        };
        let implies_distinct = |promise: &Promise| {
            matches!(promise, Promise::Permutation | Promise::Increasing | Promise::Decreasing)
        };
        if promises.iter().any(implies_distinct) {
            promises.retain(|&promise| promise != Promise::Distinct);
        }
        let count = self.term(self.input.count_of(list)?)?;
        Some(format!("[{item}; {count}]{}", as_clause(&promises)))
    }

    /// The type of an item that has several columns.
    fn tuple_type(&self, list: ScopeId, list_promises: &[Promise]) -> Option<String> {
        let columns = self.input.columns(list)?;
        let types: Vec<_> =
            columns.into_iter().map(|id| self.value_type(id)).collect::<Option<_>>()?;
        // Any other promise about a graph says already that the two ends of an edge differ.
        let allows_loops =
            |promise: &Promise| matches!(promise, Promise::Distinct | Promise::ConnectedGraph);
        let says_more = |promise: &&Promise| {
            **promise != Promise::Distinct || list_promises.iter().all(allows_loops)
        };
        let of_pair = self.plan.pair_promises.get(&list).filter(says_more);
        Some(format!("({}){}", types.join(", "), as_clause(of_pair)))
    }

    pub(super) fn value_type(&self, id: VariableId) -> Option<String> {
        let (variable, range) = (&self.input[id], &self.plan.ranges[id.0]);
        let (low, high) = (range.low.as_ref(), range.high.as_ref());
        let promise = as_clause(&variable.promise);
        let letters: Option<Vec<char>> =
            variable.words.iter().map(|word| word.parse().ok()).collect();
        let alphabet = [variable.alphabet.clone(), letters.unwrap_or_default()].concat();
        let alphabet = if alphabet.is_empty() {
            String::new()
        } else {
            format!(" of {}", notation::alphabet(&alphabet))
        };
        let bounds = if low.or(high).is_some() {
            format!(" in {}", self.range(low, high)?)
        } else {
            String::new()
        };
        Some(match variable.kind {
            Some(ValueKind::Character) => format!("char{alphabet}"),
            Some(ValueKind::Word) if !variable.words.is_empty() => {
                format!("String of {:?}", variable.words)
            }
            Some(ValueKind::Word) => {
                let lengths = match high {
                    None => String::new(),
                    Some(_) if low == high => format!("({})", self.term(high?)?),
                    Some(_) => format!("({})", self.range(low, high)?),
                };
                format!("String{lengths}{alphabet}{promise}")
            }
            Some(ValueKind::Real) => {
                let decimals =
                    variable.decimals.map_or(String::new(), |places| format!("({places})"));
                // `range` may write the end of an integer's range as the next integer, which would not do here.
                let bounds = match (low, high) {
                    (Some(low), Some(high)) => {
                        format!(" in {}..={}", self.term(low)?, self.term(high)?)
                    }
                    (None, Some(high)) => format!(" in ..={}", self.term(high)?),
                    (_, None) => bounds,
                };
                format!("f64{decimals}{bounds}")
            }
            _ => format!("{}{promise}{bounds}", self.input.integer_type(id, range)),
        })
    }
}

/// The clause that declares some promises, such as ` as sorted + distinct`. It is empty if there are none.
fn as_clause<'p>(promises: impl IntoIterator<Item = &'p Promise>) -> String {
    let names = promises.into_iter().map(|promise| promise.name()).join(" + ");
    if names.is_empty() { names } else { format!(" as {names}") }
}
