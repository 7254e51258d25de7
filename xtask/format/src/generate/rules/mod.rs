//! Meeting each rule at the first value at which it can be decided. This module does not look at shapes.
//!
//! `book.rs` holds what is worked out once for a format, and `progress.rs` tracks the position in the input. Each of
//! the other files meets one kind of rule:
//!
//! | File | Meets |
//! |---|---|
//! | `narrowing.rs` | Later bounds, rules and promises, by narrowing the value that is drawn now |
//! | `cells.rs` | Rules on a list's cells that `checks.rs` finds after it, as each cell is drawn |
//! | `quotas.rs` | Rules on how often a value occurs in a list |
//! | `once.rs` | `where once(x)` |
//! | `totals.rs` | A grid's total, by sharing it out among the rows |
//! | `keeper.rs` | A list's promises, and its total |
//! | `speller.rs` | A word's promise |
//! | `primes.rs` | `as prime` |
//!
//! Any other rule is met by drawing again, which may not get to full size. That happens with a cell that is used as
//! an index, and with a running total or a `sum` that a later loop keeps.

mod book;
mod cells;
mod checks;
mod keeper;
mod narrowing;
mod once;
mod primes;
mod progress;
mod quotas;
mod speller;
mod totals;

pub use book::RuleBook;
pub use keeper::{Keeper, mend_pair};
pub use speller::Speller;

use crate::constraints::{ANY, Direction};
use crate::model::{ChainLink, Model, Role};
use crate::syntax::*;
use crate::walk::Walked;
use cells::Cells;
use gridwalk_choices::{Random, Span};
use narrowing::{Narrowing, nearest_for_all};
use primes::Primes;
use progress::{OpenItem, Progress};
use quotas::Quotas;
use totals::Totals;

/// The rules of one input, while it is written.
pub struct Rules<'f> {
    model: &'f Model,
    book: &'f RuleBook,
    /// A narrowing for each field that has a lookahead.
    narrowings: Vec<Option<Narrowing<'f>>>,
    progress: Progress,
    /// The rules on the cells of the declaration that is being read. `quotas` has its rules on counts.
    cells: Option<Cells<'f>>,
    quotas: Option<Quotas>,
    /// What the rest of the grid that is being read may add up to, if a rule says.
    grid_totals: Option<Span>,
    /// For each field with `where once(..)`, the values that it has had.
    used: Vec<Option<once::Used>>,
    /// Which rules the last call of [`Rules::allowed`] used. [`Rules::nearest`] checks a value against the same
    /// rules.
    active: Active,
    pub primes: Primes,
}

#[derive(Clone, Copy)]
enum Active {
    Nothing,
    Lookahead,
    Cells,
}

/// The values that a field may take next. There may be gaps among them.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub span: Span,
    /// If the field adds to a bounded total, this is the most that it can be when it is the same in every round.
    pub share: Option<i128>,
}

impl<'f> Rules<'f> {
    pub fn new(model: &'f Model, book: &'f RuleBook) -> Self {
        let narrowing = |lookahead: &'f Option<_>| lookahead.as_ref().map(Narrowing::new);
        Self {
            model,
            book,
            narrowings: book.fields.iter().map(narrowing).collect(),
            progress: Progress {
                open: Vec::new(),
                opened: 0,
                latest: vec![0; model.tree.fields.len()],
            },
            cells: None,
            quotas: None,
            grid_totals: None,
            used: model.tree.fields.iter().map(|_| None).collect(),
            active: Active::Nothing,
            primes: Primes::default(),
        }
    }

    /// Returns how many steps of work it took to prepare the rules on the declaration's cells.
    #[inline]
    pub fn begin_read(&mut self, pattern: &Pattern, declared: &'f Declared, state: &State) -> u64 {
        self.grid_totals = match declared {
            Declared::List(list) if list.is_summed && list.item.as_field().is_none() => {
                self.totals_of(list.id, state)
            }
            _ => None,
        };
        let checks = match pattern {
            Pattern::Variable(variable) => self.book.checks[variable.0].as_ref(),
            Pattern::Tuple(_) => None,
        };
        if self.cells.is_some() || self.quotas.is_some() || checks.is_some() {
            let depth = self.progress.open.len();
            self.cells =
                checks.and_then(|checks| Cells::new(self.model, checks, declared, depth, state));
            self.quotas =
                checks.and_then(|checks| Quotas::new(self.model, checks, declared, depth, state));
        }
        self.cells.as_ref().map_or(0, Cells::count_instances)
    }

    pub fn begin_list(&mut self, id: Option<RepeatId>, len: u64) {
        self.progress.open.push(OpenItem { id, run: self.progress.opened, index: 0, len });
        self.progress.opened += 1;
    }

    #[inline]
    pub fn go_to_item(&mut self, index: u64) {
        if let Some(item) = self.progress.open.last_mut() {
            item.index = index;
        }
    }

    pub fn end_list(&mut self) {
        let ended = self.progress.open.pop().and_then(|item| item.id);
        // The tables for a long list's cells are large, so they are freed as soon as the list ends.
        if ended.is_some_and(|id| self.has_rules_on_items_of(id)) {
            self.cells = None;
        }
    }

    pub fn mark(&self) -> usize {
        self.progress.open.len()
    }

    pub fn go_back(&mut self, mark: usize) {
        self.progress.open.truncate(mark);
    }

    /// The field's place in a chain of values that limit each other, if it is in one.
    #[inline]
    pub fn chain_of(&self, field: FieldId) -> Option<ChainLink> {
        self.model.facts(field).chain.or_else(|| self.cells.as_ref()?.chain_of(field))
    }

    pub fn latest(&self, field: FieldId) -> i128 {
        self.progress.latest[field.0]
    }

    /// Allows the whole span, whatever the rules say. This is for a value that is already decided, and must not be
    /// changed.
    #[inline]
    pub fn allow_all(&mut self, span: Span) -> Allowed {
        self.active = Active::Nothing;
        Allowed { span, share: None }
    }

    /// Narrows an integer's span to the values that the rules allow. If they allow none, the whole span is
    /// returned, and the walk will report the broken rule.
    #[inline]
    pub fn allowed(&mut self, field: FieldId, span: Span, state: &State) -> Allowed {
        if let Some(cells) = &mut self.cells {
            self.active = Active::Cells;
            return Allowed {
                span: cells.allowed(field, span, &self.progress).unwrap_or(span),
                share: None,
            };
        }
        self.allowed_lengths(field, span, state)
    }

    /// As [`Rules::allowed`], but ignores the rules on cells. That suits a word's length, which is not a cell.
    #[inline]
    pub fn allowed_lengths(&mut self, field: FieldId, span: Span, state: &State) -> Allowed {
        let (progress, Some(narrowing)) = (&self.progress, &mut self.narrowings[field.0]) else {
            return self.allow_all(span);
        };
        let Some(narrowed) = narrowing.narrow(span, |probe| progress.probe(probe, state)) else {
            return self.allow_all(span);
        };
        self.active = Active::Lookahead;
        match progress.open.last() {
            Some(item) => Allowed { span: narrowed, share: narrowing.share(item.index == 0) },
            None => Allowed { span: narrowing.true_ends().unwrap_or(narrowed), share: None },
        }
    }

    /// As [`Rules::allowed`], for one end of a pair. The span is narrowed only for a `where`, since the pair's own
    /// promise is better kept by putting its ends in order afterwards.
    pub fn allowed_in_pair(&mut self, field: FieldId, span: Span, state: &State) -> Allowed {
        match self.cells.is_some()
            || self.book.fields[field.0].as_ref().is_some_and(|lookahead| lookahead.has_rules)
        {
            true => self.allowed(field, span, state),
            false => self.allow_all(span),
        }
    }

    /// The totals that the rules allow for a list of `len` numbers within `span`, as the numbers are written in the
    /// input.
    pub fn allowed_totals(
        &self,
        id: RepeatId,
        item: FieldId,
        len: u64,
        span: Span,
        state: &State,
    ) -> Option<Totals> {
        let offset = self.model.tree[item].offset();
        let totals = match (self.grid_totals, self.progress.open.last()) {
            (Some(left), Some(&rows)) => totals::of_row(left, rows, len, moved(span, -offset)),
            _ => self.totals_of(id, state).map(|allowed| Totals { allowed, even: allowed })?,
        };
        let [allowed, even] =
            [totals.allowed, totals.even].map(|totals| moved(totals, offset * i128::from(len)));
        Some(Totals { allowed, even })
    }

    fn totals_of(&self, id: RepeatId, state: &State) -> Option<Span> {
        let mut narrowing = Narrowing::new(self.book.totals.get(&id)?);
        let totals = narrowing.narrow(ANY, |probe| self.progress.probe(probe, state))?;
        narrowing.true_ends().or(Some(totals))
    }

    /// Returns `value`, or the next unused value if the field has `where once(..)` and has had this value before.
    #[inline]
    pub fn unused(&mut self, field: FieldId, span: Span, value: i128) -> i128 {
        match self.progress.open.last() {
            Some(item) if self.model.facts(field).is_once => {
                let used = &mut self.used[field.0];
                match self.model.tree[field].promise {
                    Some(Promise::Prime) => once::unused_prime(used, item.run, span, value),
                    _ => once::unused(used, item.run, span, value),
                }
            }
            _ => value,
        }
    }

    /// Returns `value`, or a value near it, that the rules of the last call of [`Rules::allowed`] accept. It
    /// returns `None` if it finds no such value.
    #[inline]
    pub fn nearest(&mut self, field: FieldId, value: i128) -> Option<i128> {
        // A size is moved down first, since a greater one might not fit the room that was planned for it.
        let first = || {
            if self.model.facts(field).role == Role::Value {
                Direction::Up
            } else {
                Direction::Down
            }
        };
        match (self.active, &mut self.cells, &mut self.narrowings[field.0]) {
            (Active::Cells, Some(cells), _) => cells.nearest(field, value),
            (Active::Lookahead, _, Some(narrowing)) => {
                nearest_for_all(std::slice::from_mut(narrowing), value, first())
            }
            _ => Some(value),
        }
    }

    /// Returns `index`, or else the index of the next letter of the alphabet that the rules on its cell allow.
    #[inline]
    pub fn nearest_letter(&mut self, field: FieldId, index: usize) -> usize {
        match &mut self.cells {
            Some(cells) => cells.nearest_letter(field, index, &self.progress),
            None => index,
        }
    }

    /// This is called when the rules allow no value. If the value is a cell, it fails at once, so that only the
    /// cell's item is drawn again.
    pub fn refuse_cell(&self) -> Walked<()> {
        match (self.active, &self.cells) {
            (Active::Cells, Some(cells)) => Err(cells.refusal()),
            _ => Ok(()),
        }
    }

    pub fn has_rules_on_items_of(&self, id: RepeatId) -> bool {
        self.cells.as_ref().is_some_and(|cells| cells.is_outermost_list(id))
    }

    #[inline]
    pub fn note_value(&mut self, field: FieldId, text: i128) {
        self.progress.latest[field.0] = text;
        if let Some(left) = &mut self.grid_totals
            && !self.model.facts(field).is_length
        {
            *left = moved(*left, self.model.tree[field].offset().saturating_sub(text));
        }
        if let Some(cells) = &mut self.cells {
            cells.note(field, text - self.model.tree[field].offset(), &self.progress);
        }
    }

    #[inline]
    pub fn note_letter(&mut self, field: FieldId, letter: char) {
        if let Some(cells) = &mut self.cells {
            cells.note(field, u32::from(letter).into(), &self.progress);
        }
    }

    pub fn note_length(&mut self, field: FieldId, len: usize) {
        self.progress.latest[field.0] = len as i128;
    }

    /// Whether a later rule is about the single values or letters of what is being read.
    pub fn has_checks(&self) -> bool {
        self.cells.is_some() || self.quotas.is_some()
    }

    pub fn has_quotas(&self) -> bool {
        self.quotas.as_ref().is_some_and(Quotas::has_required_values)
    }

    /// Returns the `planned` value, unless a rule on counts needs another value here, or allows no more of this
    /// one.
    #[inline]
    pub fn fill_quotas(
        &mut self,
        field: FieldId,
        span: Span,
        planned: i128,
        random: &mut Random,
    ) -> i128 {
        match &mut self.quotas {
            Some(quotas) => quotas.fill(field, span, planned, &self.progress, random),
            None => planned,
        }
    }
}

fn moved(span: Span, by: i128) -> Span {
    Span { low: span.low.saturating_add(by), high: span.high.saturating_add(by) }
}
