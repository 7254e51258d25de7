//! Meeting each rule where it can first be decided. Nothing here knows of shapes.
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

mod cells;
mod checks;
mod keeper;
mod narrowing;
mod once;
mod primes;
mod quotas;
mod speller;
mod totals;

pub use keeper::{Keeper, mend_pair};
pub use speller::Speller;

use crate::constraints::{ANY, Direction, Lookahead, Probe, Subject, point};
use crate::model::{Model, Role};
use crate::syntax::*;
use crate::walk::Walked;
use cells::Cells;
use checks::ListChecks;
use gridwalk_choices::{Random, Span};
use narrowing::{Narrowing, nearest_for_all};
use primes::Primes;
use quotas::Quotas;
use std::collections::HashMap;
use totals::Totals;

/// Each lookahead is compiled from the whole rest of its format, so a longer format is left to retries.
const MOST_FIELDS: usize = 300;

/// What is worked out once for a format, and serves all its inputs.
pub struct RuleBook {
    /// For each field, and for each list's total.
    fields: Vec<Option<Lookahead>>,
    totals: HashMap<RepeatId, Lookahead>,
    /// For each variable, the later rules on the list or word that is read into it.
    checks: Vec<Option<ListChecks>>,
}

/// The rules of one input, while it is written.
pub struct Rules<'f> {
    model: &'f Model,
    book: &'f RuleBook,
    /// For each field that has a lookahead.
    narrowings: Vec<Option<Narrowing<'f>>>,
    progress: Progress,
    /// These two are about the declaration that is being read.
    cells: Option<Cells<'f>>,
    quotas: Option<Quotas>,
    /// What the rest of the grid that is being read may add up to, if a rule says.
    grid_totals: Option<Span>,
    /// For each field that may not repeat a value.
    used: Vec<Option<once::Used>>,
    /// What the last call of [`Rules::allowed`] has set up, for [`Rules::nearest`] to go by.
    active: Active,
    pub primes: Primes,
}

#[derive(Clone, Copy)]
enum Active {
    Nothing,
    Lookahead,
    Cells,
}

/// How far the input has come.
struct Progress {
    /// The lists, loops and words that are open, from the outermost. A word has no id.
    open: Vec<OpenItem>,
    /// Each field's last integer, or its last word's length.
    latest: Vec<i128>,
    /// How many lists, loops and words have been opened.
    opened: u64,
}

#[derive(Clone, Copy)]
struct OpenItem {
    id: Option<RepeatId>,
    /// How many were opened before it.
    run: u64,
    index: u64,
    len: u64,
}

/// The values that a field may take next. There may be gaps among them.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub span: Span,
    /// If it adds to a bounded total, the most that each round can have if all have the same.
    pub share: Option<i128>,
}

impl RuleBook {
    pub fn of(model: &Model) -> Self {
        let tree = &model.tree;
        let mut book = Self {
            fields: tree.fields.iter().map(|_| None).collect(),
            totals: HashMap::new(),
            checks: ListChecks::of_all(model),
        };
        if tree.fields.len() > MOST_FIELDS {
            return book;
        }
        for_each_step(&tree.body, &mut |step| {
            let Action::Read(pattern, declared) = &step.action else { return };
            if !tree.is_used(pattern) {
                return;
            }
            declared.for_each(&mut |part| {
                let field = match part {
                    Declared::Field(field) => *field,
                    Declared::List(list) => {
                        let lookahead =
                            list.is_summed.then(|| Lookahead::of(model, Subject::Total(list.id)));
                        book.totals
                            .extend(lookahead.flatten().map(|lookahead| (list.id, lookahead)));
                        let Length::Read(field) = list.len else { return };
                        field
                    }
                    Declared::Tuple(..) => return,
                };
                if tree[field].is_integer() || tree[field].is_text() {
                    book.fields[field.0] = Lookahead::of(model, Subject::Field(field));
                }
            });
        });
        book
    }
}

impl Progress {
    /// `None` for a value that is no integer, of which a network can say nothing.
    #[inline]
    fn probe(&self, probe: &Probe, state: &State) -> Option<Span> {
        if let Probe::Value(expr) = probe {
            if let Some(truth) = expr.plain_truth(state, &mut 0) {
                return Some(point(truth.into()));
            }
            if let Some(number) = expr.plain_integer(state, &mut 0) {
                return Some(point(number));
            }
        }
        match probe {
            Probe::Value(expr) => match expr.evaluate(state, &mut 0) {
                Ok(Value::Int(number)) => Some(point(number)),
                Ok(Value::Bool(truth)) => Some(point(truth.into())),
                Ok(_) => None,
                // It may be in a branch that is not taken, as `a[i - 1]` is when `i` is 0.
                Err(_) => Some(ANY),
            },
            Probe::Latest(field) => Some(point(self.latest[field.0])),
            Probe::Remaining(id) => {
                let item = self.open.iter().rfind(|item| item.id == Some(*id))?;
                Some(point(item.len.saturating_sub(item.index + 1).into()))
            }
            Probe::Cell(_) => Some(ANY),
        }
    }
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

    #[inline]
    pub fn begin_read(&mut self, pattern: &Pattern, declared: &'f Declared, state: &State) {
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

    pub fn latest(&self, field: FieldId) -> i128 {
        self.progress.latest[field.0]
    }

    /// For a value that is given, and must not be changed.
    #[inline]
    pub fn allow_all(&mut self, span: Span) -> Allowed {
        self.active = Active::Nothing;
        Allowed { span, share: None }
    }

    /// Narrows an integer's span. If no value will do, it stays as it is, and the rule is left to break.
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

    /// The same for a word's length, which is no cell.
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

    /// The same for an end of a pair. The pair's own promise is kept better by putting its ends in order afterwards.
    pub fn allowed_in_pair(&mut self, field: FieldId, span: Span, state: &State) -> Allowed {
        match self.cells.is_some()
            || self.book.fields[field.0].as_ref().is_some_and(|lookahead| lookahead.has_rules)
        {
            true => self.allowed(field, span, state),
            false => self.allow_all(span),
        }
    }

    /// What the text of a list's values may add up to. It has `len` of them, within `span`.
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

    /// The value, unless its field may not repeat one and has had it.
    #[inline]
    pub fn unused(&mut self, field: FieldId, span: Span, value: i128) -> i128 {
        match self.progress.open.last() {
            Some(item) if self.model.facts(field).is_once => {
                once::unused(&mut self.used[field.0], item.run, span, value)
            }
            _ => value,
        }
    }

    /// The value, or else one near it, that the last call of [`Rules::allowed`] has not ruled out.
    #[inline]
    pub fn nearest(&mut self, field: FieldId, value: i128) -> Option<i128> {
        // A size that grew could pass the room that was planned for it.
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

    /// The index of the letter, or else of the next one that the rules on its cell allow.
    #[inline]
    pub fn nearest_letter(&mut self, field: FieldId, index: usize) -> usize {
        match &mut self.cells {
            Some(cells) => cells.nearest_letter(field, index, &self.progress),
            None => index,
        }
    }

    /// Fails if the value that nothing allowed is a cell, so that its item is drawn again at once.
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

    /// The planned value, unless another must come here, or it may not come again.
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
