//! Repeating values from earlier in the input. A query for a number that was inserted, or a name that was
//! introduced, is rare by chance alone.

use super::{Part, Shaper};
use crate::model::{FieldFacts, Model, Role};
use crate::syntax::{FieldId, RepeatId, Value};
use gridwalk_choices::{ChoiceSource, Pattern, Random, Style};

/// At most this many values and letters are remembered for reuse.
const MOST_KEPT: usize = 1 << 20;
/// Only a list with at least this many items gets an outlier, which is one new value among the repeated ones. A
/// shorter list is likely to be inside a loop, and would bring a new value in every round of that loop.
const LONG_LIST: u64 = 10;

/// Whether a field draws new values or repeats earlier ones.
#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// The field repeats an earlier value this many times out of two: never, half of the time, or always.
    Repeats(u64),
    /// The field draws only new values, which the other fields of its family repeat.
    Source,
    /// The field only repeats the values of this other field.
    Follows(FieldId),
}

#[derive(Default)]
pub struct Reuse {
    /// The habit of each field. It is empty if the input repeats nothing.
    habits: Vec<Habit>,
    /// The values so far. Those of each family of fields are stored at the index of the family's first field.
    pools: Vec<Vec<Value>>,
    /// For each remembered value in order, its pool and its size, so that a round can be undone.
    log: Vec<(FieldId, usize)>,
    kept: usize,
}

impl Shaper<'_> {
    pub fn reuses_values(&self) -> bool {
        !self.reuse.habits.is_empty()
    }

    /// An earlier value for the field to repeat, if it is to repeat one. It returns `None` where a rule or a
    /// promise would probably refuse a repeat, and at the outlier of a long list.
    #[inline]
    pub fn reused(&self, field: FieldId, source: &mut ChoiceSource) -> Option<Value> {
        let facts = self.model.facts(field);
        let earlier = self.reuse.repeat(field, facts.family, &mut source.random)?;
        let long = self.positions.iter().rfind(|position| position.len >= LONG_LIST);
        let is_outlier = long.is_some_and(|position| position.is_at_outlier());
        (self.rejections[field.0] == 0 && !is_outlier && !facts.is_in_distinct_item)
            .then_some(earlier)
    }

    #[inline]
    pub fn note_integer(&mut self, field: FieldId, number: i128) {
        let facts = self.model.facts(field);
        if facts.role == Role::Value {
            self.reuse.note(field, facts.family, 1, || Value::Int(number));
        }
    }

    pub fn note_word(&mut self, field: FieldId, letters: &[char]) {
        self.reuse.note(field, self.model.facts(field).family, letters.len(), || {
            Value::word(letters.iter().copied())
        });
    }

    /// Whether a list should be empty because it is to repeat values, and there are none yet. That happens in the
    /// first of many items, such as a first task that can depend on no earlier task.
    pub fn is_best_left_empty(&self, list: RepeatId) -> bool {
        self.positions.last().is_some_and(|outer| outer.len > 1)
            && self.reuse.is_too_early_for(list, &self.model.structure.fields)
    }
}

impl Reuse {
    /// Decides the habit of each field. In a largest input the shape decides, and in any other input chance does.
    pub fn new(model: &Model, source: &mut ChoiceSource) -> Self {
        let mut mixed = source.mixed(Part::Reuse.key());
        let random = match (&mut mixed, source.style) {
            (Some(random), _) => random.one_in(2).then_some(random),
            (None, Style::Random) => source.random.one_in(3).then_some(&mut source.random),
            (None, Style::Largest(shape)) => return Self::from_sources(model, shape.pattern),
            (None, _) => None,
        };
        let Some(random) = random else { return Self::default() };
        if random.one_in(3) {
            let pattern = *random.pick(&[Pattern::KnownFromFirst, Pattern::KnownFromLast]);
            return Self::from_sources(model, pattern);
        }
        let habit = |_| Habit::Repeats(*random.pick(&[0, 0, 1, 2]));
        Self::with(model.structure.fields.iter().map(habit).collect())
    }

    fn from_sources(model: &Model, pattern: Pattern) -> Self {
        if !matches!(pattern, Pattern::KnownFromFirst | Pattern::KnownFromLast) {
            return Self::default();
        }
        let habit = |read| match model.structure.ends_of_family(read) {
            Some([first, last]) => {
                let origin = if pattern == Pattern::KnownFromFirst { first } else { last };
                if origin == read { Habit::Source } else { Habit::Follows(origin) }
            }
            None => Habit::Repeats(0),
        };
        Self::with((0..model.structure.fields.len()).map(FieldId).map(habit).collect())
    }

    fn with(habits: Vec<Habit>) -> Self {
        Self { pools: vec![Vec::new(); habits.len()], habits, ..Self::default() }
    }

    #[inline]
    pub fn is_source(&self, field: FieldId) -> bool {
        self.habits.get(field.0) == Some(&Habit::Source)
    }

    /// Whether a list would have to repeat values that only come after it.
    fn is_too_early_for(&self, list: RepeatId, reads: &[FieldFacts]) -> bool {
        reads.iter().zip(&self.habits).enumerate().any(|(at, (read, habit))| {
            let comes_later =
                |source: FieldId| source.0 > at && !reads[source.0].within.contains(&list);
            matches!(*habit, Habit::Follows(source) if comes_later(source))
                && read.within.contains(&list)
                && self.pools[read.family.0].is_empty()
        })
    }

    #[inline]
    fn note(
        &mut self,
        field: FieldId,
        family: FieldId,
        size: usize,
        value: impl FnOnce() -> Value,
    ) {
        // Repeated values of a field that follows another are not remembered again, or the earliest values would
        // become ever more likely.
        let is_noted = matches!(self.habits.get(field.0), Some(Habit::Repeats(_) | Habit::Source));
        if is_noted && self.kept + size <= MOST_KEPT {
            self.pools[family.0].push(value());
            self.log.push((family, size));
            self.kept += size;
        }
    }

    /// An earlier value, if the field is to repeat one now. For a word, it may be only a substring of an earlier
    /// word.
    #[inline]
    fn repeat(&self, field: FieldId, family: FieldId, random: &mut Random) -> Option<Value> {
        let (in_two, may_cut) = match *self.habits.get(field.0)? {
            Habit::Repeats(in_two) => (in_two, true),
            Habit::Source => return None,
            Habit::Follows(_) => (2, false),
        };
        let pool = &self.pools[family.0];
        if pool.is_empty() || random.up_to(1) >= in_two {
            return None;
        }
        Some(match random.pick(pool) {
            Value::List(letters) if pool.len() == 1 && may_cut && random.one_in(2) => {
                let start = random.up_to(letters.len() as u64 - 1) as usize;
                Value::List(
                    letters[start..][..=random.up_to((letters.len() - start - 1) as u64) as usize]
                        .into(),
                )
            }
            whole => whole.clone(),
        })
    }

    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn go_back(&mut self, mark: usize) {
        for (family, size) in self.log.drain(mark..) {
            self.pools[family.0].pop();
            self.kept -= size;
        }
    }
}
