//! Measuring what an input really holds. Reports are based on these measures, and never on what was planned.

use crate::syntax::*;
use gridwalk_choices::Span;
use std::collections::BTreeMap;

/// The sizes, totals and extreme values that one input holds, or that several inputs hold together.
#[derive(Clone, Default)]
pub struct Measures {
    /// For each field, its values if it is a number, and otherwise its lengths.
    pub(crate) fields: Vec<Tally>,
    /// For each list and loop, its numbers of items.
    pub(crate) repeats: Vec<Tally>,
    /// For each [`Comparison`] that the parser was given, the values that its side had.
    pub(crate) sides: Vec<Tally>,
    /// For each variable that holds a `sum`, the greatest total that any input reached.
    pub(crate) totals: BTreeMap<VariableId, i128>,
}

/// One side of a comparison in a `where`.
#[derive(Clone)]
pub struct Comparison {
    /// The whole condition, in which `&&` may join several comparisons.
    pub rule: Expr,
    pub side: Expr,
}

/// The number, the total and the extremes of some integers.
#[derive(Clone, Copy)]
pub struct Tally {
    pub count: u64,
    pub total: i128,
    least: i128,
    greatest: i128,
}

impl Default for Tally {
    fn default() -> Self {
        Self { count: 0, total: 0, least: i128::MAX, greatest: i128::MIN }
    }
}

impl Tally {
    #[inline]
    pub fn add(&mut self, value: i128) {
        self.count += 1;
        self.total = self.total.saturating_add(value);
        self.least = self.least.min(value);
        self.greatest = self.greatest.max(value);
    }

    fn add_all(&mut self, other: &Self) {
        self.count += other.count;
        self.total = self.total.saturating_add(other.total);
        self.least = self.least.min(other.least);
        self.greatest = self.greatest.max(other.greatest);
    }

    /// The span from the least integer to the greatest, or `None` if there were no integers.
    pub fn span(&self) -> Option<Span> {
        Span::new(self.least, self.greatest)
    }
}

impl Measures {
    pub(crate) fn nothing(tree: &SyntaxTree, comparisons: &[Comparison]) -> Self {
        Self {
            fields: vec![Tally::default(); tree.fields.len()],
            repeats: vec![Tally::default(); tree.repeats.len()],
            sides: vec![Tally::default(); comparisons.len()],
            totals: BTreeMap::new(),
        }
    }

    /// Adds the measures of another input of the same format.
    pub fn add(&mut self, other: &Self) {
        for (own, others) in [
            (&mut self.fields, &other.fields),
            (&mut self.repeats, &other.repeats),
            (&mut self.sides, &other.sides),
        ] {
            own.resize(others.len(), Tally::default());
            own.iter_mut().zip(others).for_each(|(own, other)| own.add_all(other));
        }
        for (&variable, &total) in &other.totals {
            let most = self.totals.entry(variable).or_insert(total);
            *most = total.max(*most);
        }
    }

    pub(super) fn add_rule(&mut self, comparisons: &[Comparison], rule: &Expr, state: &State) {
        for (comparison, tally) in comparisons.iter().zip(&mut self.sides) {
            if comparison.rule == *rule
                && let Some(value) = state.integer(&comparison.side)
            {
                tally.add(value);
            }
        }
    }

    /// Records the total of each `sum`, from the `state` at the end of the input.
    pub(super) fn add_totals(&mut self, tree: &SyntaxTree, state: &State) {
        for_each_step(&tree.body, &mut |step| {
            if let Action::Sum { total, .. } = step.action
                && let Some(value) = state.variables[total.0].int()
            {
                self.totals.insert(total, value);
            }
        });
    }
}
