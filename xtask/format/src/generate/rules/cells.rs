//! Meeting the rules on a list's cells as each cell is drawn.
//!
//! A *cell* is one number or letter of a list. A rule inside loops has one *instance* for each value of the loops'
//! counters.
//!
//! Before the list is read, every instance is recorded under the last cell that it names. When that cell is drawn
//! the other cells are known, so the instance can narrow its values. If a rule is in at most one loop, each
//! instance is also recorded under its earlier cells, so that those leave some value for the last.

use super::checks::{CellCheck, DEEPEST_CELL, ListChecks};
use super::narrowing::{Narrowing, nearest_for_all};
use super::progress::Progress;
use crate::constraints::{ANY, Direction, Probe, meet, point};
use crate::model::{ChainLink, Model};
use crate::syntax::*;
use crate::walk::{Fault, broken};
use gridwalk_choices::Span;

/// Instances beyond this many are not recorded. They are met only by drawing again.
const MOST_INSTANCES: usize = 4_000_000;

/// Identifies a cell, by its index at each level of the declaration. Cells are read in the order of their keys.
type Key = u64;

/// How the bits of a key are shared among the levels of one declaration.
#[derive(Clone, Copy)]
struct KeyLayout {
    bits_per_level: u32,
}

#[allow(
    clippy::vec_box,
    reason = "a narrowing is large, and moves between two lists for every cell"
)]
pub struct Cells<'f> {
    model: &'f Model,
    checks: &'f [CellCheck],
    /// The fields that the checks put in order from item to item.
    chains: Vec<(FieldId, ChainLink)>,
    declared: &'f Declared,
    /// How many lists and loops are around the declaration.
    depth: usize,
    layout: KeyLayout,
    state: State,
    /// The instances of all the rules, sorted by their keys.
    instances: Vec<Instance>,
    counters: Vec<i64>,
    /// The index after the instances of the last cell that was drawn. The next cell's instances usually start
    /// there.
    next_instance: usize,
    /// The keys of the cells that the present instance names.
    keys: Vec<Option<Key>>,
    /// The keys of the cells that have been drawn, in order, and their values.
    drawn_keys: Vec<Key>,
    drawn_values: Vec<i128>,
    /// A narrowing for each instance of the present cell. `active_checks` has the index of each one's check, and
    /// `spare` keeps unused narrowings for each check, to save allocating them.
    active: Vec<Box<Narrowing<'f>>>,
    active_checks: Vec<usize>,
    spare: Vec<Vec<Box<Narrowing<'f>>>>,
}

struct Instance {
    key: Key,
    check: u32,
    /// The index in [`Cells::counters`] at which the values of this instance's counters start.
    counters: u32,
}

impl KeyLayout {
    fn of(model: &Model, declared: &Declared) -> Self {
        fn levels(model: &Model, declared: &Declared) -> u32 {
            match declared {
                Declared::Field(field) => model.tree[*field].is_text().into(),
                Declared::List(list) => 1 + levels(model, &list.item),
                Declared::Tuple(parts, _) => {
                    1 + parts.iter().map(|part| levels(model, part)).max().unwrap_or(0)
                }
            }
        }
        Self { bits_per_level: Key::BITS / levels(model, declared).clamp(2, DEEPEST_CELL as u32) }
    }

    /// Returns `None` if an index is missing, or is too great for its level. Rules on such a cell are left to retries.
    #[inline]
    fn key(self, indices: impl Iterator<Item = Option<u64>>) -> Option<Key> {
        let (mut key, mut free_bits) = (0, Key::BITS);
        for index in indices {
            free_bits = free_bits.checked_sub(self.bits_per_level)?;
            key |= index.filter(|index| index >> self.bits_per_level == 0)? << free_bits;
        }
        Some(key)
    }

    #[inline]
    fn key_at(self, path: &[Expr], state: &State) -> Option<Key> {
        self.key(path.iter().map(|index| state.integer(index)?.try_into().ok()))
    }
}

impl<'f> Cells<'f> {
    pub fn new(
        model: &'f Model,
        checks: &'f ListChecks,
        declared: &'f Declared,
        depth: usize,
        state: &State,
    ) -> Option<Self> {
        if checks.on_cells.is_empty() {
            return None;
        }
        let (mut state, mut instances, mut counters) =
            (checks.own_state(state), Vec::new(), Vec::new());
        let layout = KeyLayout::of(model, declared);
        let mut keys = Vec::new();
        for (index, check) in checks.on_cells.iter().enumerate() {
            check.loops.for_each(&mut state, &mut |state| {
                keys.clear();
                keys.extend(check.cells.iter().filter_map(|cell| layout.key_at(&cell.path, state)));
                keys.sort_unstable();
                keys.dedup();
                let first = if check.loops.0.len() > 1 { keys.len().saturating_sub(1) } else { 0 };
                let instance =
                    |&key| Instance { key, check: index as u32, counters: counters.len() as u32 };
                instances.extend(keys[first..].iter().map(instance));
                let value_of = |(counter, _): &(VariableId, _)| {
                    state.variables[counter.0].int().unwrap_or(0) as i64
                };
                counters.extend(check.loops.0.iter().map(value_of));
                instances.len().max(counters.len() / 2) < MOST_INSTANCES
            });
        }
        instances.sort_unstable_by_key(|instance| instance.key);
        let spare = checks.on_cells.iter().map(|_| Vec::new()).collect();
        Some(Self {
            model,
            checks: &checks.on_cells,
            chains: checks.on_cells.iter().filter_map(CellCheck::chain).collect(),
            declared,
            depth,
            layout,
            state,
            instances,
            counters,
            next_instance: 0,
            keys: Vec::new(),
            drawn_keys: Vec::new(),
            drawn_values: Vec::new(),
            active: Vec::new(),
            active_checks: Vec::new(),
            spare,
        })
    }

    pub fn count_instances(&self) -> u64 {
        self.instances.len() as u64
    }

    pub fn chain_of(&self, field: FieldId) -> Option<ChainLink> {
        self.chains.iter().find(|(known, _)| *known == field).map(|&(_, chain)| chain)
    }

    pub fn is_outermost_list(&self, id: RepeatId) -> bool {
        matches!(self.declared, Declared::List(list) if list.id == id)
    }

    /// The key of the cell that the field is about to fill. It is `None` for a list's length, which is not a cell.
    fn key(&self, field: FieldId, progress: &Progress) -> Option<Key> {
        fn has(declared: &Declared, field: FieldId) -> bool {
            match declared {
                Declared::Field(own) => *own == field,
                Declared::Tuple(parts, _) => parts.iter().any(|part| has(part, field)),
                Declared::List(list) => has(&list.item, field),
            }
        }
        let mut indices = progress.open.get(self.depth..)?.iter().map(|item| Some(item.index));
        let mut inner = has(self.declared, field).then_some(self.declared)?;
        self.layout.key(std::iter::from_fn(|| match inner {
            Declared::List(list) => {
                inner = &list.item;
                indices.next()
            }
            Declared::Tuple(parts, _) => {
                let part = parts.iter().position(|part| has(part, field))?;
                inner = &parts[part];
                Some(Some(part as u64))
            }
            // A word is one more level, whose index is the position of the letter.
            Declared::Field(_) => indices.next(),
        }))
    }

    pub fn note(&mut self, field: FieldId, value: i128, progress: &Progress) {
        let Some(key) = self.key(field, progress) else { return };
        // Any cells that are recorded at or after this key belong to a try that was undone.
        while self.drawn_keys.pop_if(|last| *last >= key).is_some() {
            self.drawn_values.pop();
        }
        self.drawn_keys.push(key);
        self.drawn_values.push(value);
    }

    /// The part of an integer's span that the rules allow.
    pub fn allowed(&mut self, field: FieldId, span: Span, progress: &Progress) -> Option<Span> {
        let offset = self.model.tree[field].offset();
        let values = self.narrow(
            field,
            Span { low: span.low - offset, high: span.high - offset },
            progress,
        )?;
        Some(Span { low: values.low + offset, high: values.high + offset })
    }

    pub fn nearest(&mut self, field: FieldId, text: i128) -> Option<i128> {
        let offset = self.model.tree[field].offset();
        Some(nearest_for_all(&mut self.active, text - offset, Direction::Up)? + offset)
    }

    pub fn nearest_letter(&mut self, field: FieldId, index: usize, progress: &Progress) -> usize {
        let alphabet = &self.model.facts(field).alphabet;
        self.narrow(field, Span { low: 0, high: u32::from(char::MAX).into() }, progress);
        let mut onward = (index..alphabet.len()).chain(0..index);
        onward
            .find(|&at| {
                self.active.iter_mut().all(|one| one.allows(u32::from(alphabet[at]).into()))
            })
            .unwrap_or(index)
    }

    pub fn refusal(&self) -> Box<Fault> {
        let check = &self.checks[self.active_checks.last().copied().unwrap_or(0)];
        let message = format!("expected `{}`", self.model.tree.show(&check.condition));
        broken(&check.place, [], message).blaming(|blame| blame.fields = self.declared.fields())
    }

    /// Narrows `whole` by each instance of the present cell. It returns `None` at the first instance that allows no
    /// value.
    fn narrow(&mut self, field: FieldId, whole: Span, progress: &Progress) -> Option<Span> {
        for (narrowing, check) in self.active.drain(..).zip(self.active_checks.drain(..)) {
            self.spare[check].push(narrowing);
        }
        let Some(key) = self.key(field, progress) else { return Some(whole) };
        let is_before = |instance: &Instance| instance.key < key;
        let (earlier, later) = self.instances.split_at(self.next_instance);
        if !earlier.last().is_none_or(is_before) || later.first().is_some_and(is_before) {
            self.next_instance = self.instances.partition_point(is_before);
        }
        let mut span = whole;
        for instance in
            self.instances[self.next_instance..].iter().take_while(|instance| instance.key == key)
        {
            self.next_instance += 1;
            let (index, check) = (instance.check as usize, &self.checks[instance.check as usize]);
            for ((counter, _), &value) in
                check.loops.0.iter().zip(&self.counters[instance.counters as usize..])
            {
                self.state.set_integer(*counter, value.into());
            }
            self.keys.clear();
            self.keys
                .extend(check.cells.iter().map(|cell| self.layout.key_at(&cell.path, &self.state)));
            let is_this_cell =
                |probe: &Probe| matches!(probe, Probe::Cell(cell) if self.keys[*cell] == Some(key));
            let mut subjects =
                check.lookahead.probes.iter().filter(|(_, probe)| is_this_cell(probe));
            // An instance is skipped if two of its names mean this same cell, as `d[i][j]` and `d[j][i]` do on the
            // diagonal. The walk still checks the rule when it gets there.
            let (Some(&(subject, _)), None) = (subjects.next(), subjects.next()) else { continue };
            let mut narrowing =
                self.spare[index].pop().unwrap_or_else(|| Narrowing::new(&check.lookahead).into());
            narrowing.set_subject(subject);
            let mut is_about_integers = true;
            let narrowed = narrowing.narrow(span, |probe| {
                let value = match *probe {
                    Probe::Cell(cell) => Some(match self.keys[cell] {
                        Some(other) if other < key => self.value_at(other).map_or(ANY, point),
                        Some(_) if check.cells[cell].field == field => whole,
                        _ => ANY,
                    }),
                    _ => progress.probe(probe, &self.state),
                };
                is_about_integers &= value.is_some();
                value
            });
            if !is_about_integers {
                self.spare[index].push(narrowing);
                continue;
            }
            self.active.push(narrowing);
            self.active_checks.push(index);
            span = meet(span, narrowed?);
        }
        Some(span)
    }

    fn value_at(&self, key: Key) -> Option<i128> {
        // The cell is most often one of the last few.
        let recent = self.drawn_keys.len().saturating_sub(8);
        let start = if *self.drawn_keys.get(recent)? <= key { recent } else { 0 };
        let index = start + self.drawn_keys[start..].binary_search(&key).ok()?;
        Some(self.drawn_values[index])
    }
}
