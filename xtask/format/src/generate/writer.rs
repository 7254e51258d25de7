//! The side of a walk that draws its tokens, and writes them down.

use super::Generated;
use super::echo::Echo;
use super::keeping::mend_pair;
use super::lists::WrittenList;
use super::retrying::Checkpoint;
use super::solving::Solver;
use super::spelling::prime_near;
use super::text::{Last, Text};
use super::values::Planting;
use crate::facts::{Role, Sized};
use crate::fault::*;
use crate::infer::MOST_PLACES;
use crate::range::Range;
use crate::side::*;
use crate::*;
use gridwalk_choices::{ChoiceSource, ListPosition, OpenList, Span};
use std::io::Write;

/// Statements seldom bound the sum of sizes that are below this.
const LARGE_TEST: i128 = 1000;
/// Only a list of this length breaks its repeats at an outlier. A shorter one is likely to be inside a
/// loop, and would bring a new value in every round of that.
const LONG_LIST: u64 = 10;

pub struct Writer<'f> {
    pub format: &'f Format,
    pub draw: ChoiceSource,
    /// The greatest value for each size. It is empty if a choice sequence or a text decides them.
    pub targets: Vec<u64>,
    /// How far a number may be from its simplest, in an input whose numbers are small.
    pub reach: Option<i128>,
    /// The one read whose numbers are that near their greatest instead.
    pub large_read: Option<FieldId>,
    /// Whether a number that only bounds others may be large, though the input is short.
    pub has_free_scales: bool,
    /// The whole input, and then each list, loop or word that is open.
    pub positions: Vec<ListPosition>,
    /// For each read, how often its value has been rejected in the rounds that are open.
    pub tries: Vec<u64>,
    /// What those were when the terminator became due. A read keeps to it unless it is rejected after that.
    pub tries_at_ending: Vec<u64>,
    pub planting: Option<Planting>,
    /// The values of a text that is being recorded.
    pub script: std::vec::IntoIter<Value>,
    pub text: Text,
    pub letters: Vec<char>,
    /// For each read.
    pub latest: Vec<Drawn>,
    pub solver: Solver,
    pub echo: Echo,
    pub tallies: Vec<Tally>,
    /// The loop whose terminator is being written.
    pub ending: Option<RepeatId>,
    pub wasted_steps: u64,
}

/// What can have a shape of its own in a mixed input.
#[derive(Clone, Copy)]
pub enum Part {
    Whole,
    Echo,
    Size(FieldId),
    Word(FieldId),
    List(RepeatId),
}

impl Part {
    pub fn key(self) -> u64 {
        let (kind, number) = match self {
            Self::Whole => (0, 0),
            Self::Echo => (1, 0),
            Self::Size(field) => (2, field.0),
            Self::Word(field) => (3, field.0),
            Self::List(list) => (4, list.0),
        };
        8 * number as u64 + kind
    }
}

/// The last time that a read was drawn.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    /// How many choices had been made, plus 1. It is 0 for a read that has not been drawn.
    pub when: u64,
    /// Where it is in the choice sequence.
    position: usize,
    /// For an integer.
    pub value: i128,
}

/// What a size has been so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    times: u64,
    greatest: i128,
    total: i128,
}

impl<'f> Writer<'f> {
    pub fn finish(self) -> Generated {
        let Format { tree, facts, seen, .. } = self.format;
        let tallies = || facts.sizes.iter().zip(&self.tallies).filter(|(_, tally)| tally.times > 0);
        let sizes = tallies().map(|(size, Tally { times, greatest, total })| {
            let name = match size.of {
                Sized::Rounds(_) => "rounds".into(),
                Sized::Field(field) if tree[field].name == "_" => "a count".into(),
                Sized::Field(field) if facts.fields[field.0].is_length => {
                    format!("length of {}", tree[field].name)
                }
                Sized::Field(field) => tree[field].name.clone(),
            };
            match times {
                1 => format!("{name} = {greatest}"),
                _ => format!("{name} up to {greatest} ({total} in all)"),
            }
        });
        let is_guess =
            |field: usize| self.latest[field].when > 0 && self.format.is_guessed(FieldId(field));
        Generated {
            sizes: Vec::from_iter(sizes).join(", "),
            has_guesses: (0..tree.fields.len()).any(is_guess),
            has_many_rounds: tallies().any(|(size, tally)| {
                matches!(size.of, Sized::Rounds(id) if tally.greatest > seen.rounds[id.0].max(1).into())
            }),
            has_many_tests: !any_step(&tree.body, |action| matches!(action, Action::Sum { .. }))
                && tallies().any(|(_, tally)| tally.greatest >= LARGE_TEST && tally.total >= 2 * tally.greatest),
            text: self.text.finish(),
            sequence: self.draw.finish(),
        }
    }

    /// The list, loop or word that is being drawn, or else the whole input.
    #[inline]
    pub fn innermost(&mut self) -> &mut ListPosition {
        let last = self.positions.len() - 1;
        &mut self.positions[last]
    }

    pub fn tally(&mut self, size: Option<usize>, value: i128) {
        if let Some(tally) = size.map(|size| &mut self.tallies[size]) {
            let total = tally.total.saturating_add(value);
            *tally = Tally { times: tally.times + 1, greatest: tally.greatest.max(value), total };
        }
    }

    /// Notes that a read is about to be drawn. Returns its value if the text or a terminator gives it.
    #[inline]
    fn begin_field(&mut self, field: FieldId) -> Option<Value> {
        self.latest[field.0] =
            Drawn { when: self.draw.made() + 1, position: self.draw.position(), value: 0 };
        self.script.next().or_else(|| {
            let ending =
                self.ending.filter(|_| self.tries[field.0] <= self.tries_at_ending[field.0])?;
            let facts = &self.format.facts.fields[field.0];
            let pinned = facts.pinned.clone().filter(|_| facts.within.contains(&ending));
            Some(match pinned {
                Some(Value::Int(number)) => Value::Int(number + self.format.tree[field].offset()),
                // Whatever else stands in a terminator is usually zero.
                other => other.unwrap_or(Value::Int(0)),
            })
        })
    }

    #[inline]
    pub fn span(&self, field: FieldId, range: Range<i128>) -> Walked<Span> {
        self.format
            .span(field, range)
            .ok_or_else(|| self.no_value(field, range.low.and(range.high).is_some()))
    }

    #[cold]
    pub fn no_value(&self, field: FieldId, has_bounds: bool) -> Box<Fault> {
        let Field { name, place, bounds, .. } = &self.format.tree[field];
        match has_bounds {
            true => {
                broken(place, bounds.ends(), format!("no value is within the bounds of `{name}`"))
            }
            false => fault(
                place,
                FaultKind::Final,
                format!("`{name}` has no bounds, and no case shows any"),
            ),
        }
    }

    #[inline]
    fn write_integer(&mut self, number: i128) {
        let (mut digits, bytes) = (itoa::Buffer::new(), self.text.token(Last::Token));
        bytes.extend_from_slice(match i64::try_from(number) {
            Ok(narrow) => digits.format(narrow).as_bytes(),
            Err(_) => digits.format(number).as_bytes(),
        });
    }

    /// Refuses `more` bytes that would pass the limit, and a replay that has lost its way.
    #[inline]
    pub fn require_room(&self, more: u64, place: &Place) -> Walked<()> {
        if more.saturating_add(self.text.bytes.len() as u64) > MOST_BYTES as u64
            || self.draw.has_overrun()
        {
            return Err(fault(
                place,
                FaultKind::TooLarge,
                format!("it takes over {} MiB", MOST_BYTES >> 20),
            ));
        }
        Ok(())
    }

    /// An earlier value to repeat here. None is offered where a rule or a promise would likely refuse it,
    /// or at a long list's outlier, which gives one new value among many known ones.
    #[inline]
    fn echoed(&mut self, field: FieldId) -> Option<Value> {
        let facts = &self.format.facts.fields[field.0];
        let echoed = self.echo.repeat(field, facts.family, &mut self.draw.random)?;
        let is_counted = self.planting.as_ref().is_some_and(|planting| !planting.only_forbids());
        let long = self.positions.iter().rfind(|position| position.len >= LONG_LIST);
        let is_outlier = long.is_some_and(|position| position.is_at_outlier());
        (self.tries[field.0] == 0 && !is_counted && !is_outlier && !facts.is_in_distinct_item)
            .then_some(echoed)
    }

    pub fn close_list(&mut self, open: OpenList, counters: &[FieldId]) {
        let drawn =
            counters.iter().map(|field| self.latest[field.0]).filter(|drawn| drawn.when > 0);
        let counts = Vec::from_iter(drawn.map(|drawn| drawn.position));
        self.draw.close(open, Some(&counts));
        self.positions.pop();
    }
}

impl<'f> Side<'f> for Writer<'f> {
    type List = WrittenList;
    type Checkpoint = Checkpoint;

    #[inline]
    fn gap(&mut self, owner: GapOwner) {
        let tree = &self.format.tree;
        self.text.gap(match owner {
            GapOwner::Field(field) => tree[field].gap,
            GapOwner::Opening(repeat) => tree[repeat].opening,
            GapOwner::Between(repeat) => tree[repeat].between,
        });
    }

    fn begin_read(&mut self, declared: &Declared, variables: &[Value]) {
        self.plan_counts(declared, variables);
    }

    #[inline]
    fn integer(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: Option<&mut WrittenList>,
    ) -> Walked<i128> {
        let given = self.begin_field(field).and_then(|value| value.int());
        let facts = &self.format.facts.fields[field.0];
        let mut keeper = list.and_then(|list| list.keeper.as_mut());
        let (span, planned) = match &mut keeper {
            Some(keeper) => (keeper.span, given.or(keeper.planned.next()).unwrap_or(0)),
            None => {
                let span = self.span(field, range)?;
                let planned = given.unwrap_or_else(|| match facts.role {
                    Role::Value => {
                        let echoed = self.echoed(field).and_then(|value| value.int());
                        echoed
                            .filter(|&number| span.contains(number))
                            .unwrap_or_else(|| self.plan_value(field, span))
                    }
                    Role::Scale | Role::Size => self.plan_size(field, span),
                });
                (span, planned)
            }
        };
        let is_prime = self.format.tree[field].promise == Some(Promise::Prime);
        let ruling = self.solver.ruling(field, self.draw.made());
        let [number] = self.draw.mended([span], [planned], |[value]| {
            let value = ruling.map_or(value, |ruling| span.nearest(ruling));
            let value = if is_prime { prime_near(value, span).unwrap_or(value) } else { value };
            [keeper.map_or(value, |keeper| keeper.mend_value(value))]
        });
        if is_prime && Promise::Prime.check(&[number], span).is_err() {
            return Err(self.no_value(field, true));
        }
        self.latest[field.0].value = number;
        if facts.role == Role::Value {
            self.echo.note(field, facts.family, 1, || Value::Int(number));
        }
        self.tally(facts.size, number);
        self.write_integer(number);
        Ok(number)
    }

    /// Most of a large input is such lists. This makes the choices that `has_next` and `integer` would.
    fn integers(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: &mut WrittenList,
    ) -> Walked<bool> {
        let Format { tree, facts, .. } = self.format;
        let is_plain = tree[field].promise.is_none() && facts.fields[field.0].role == Role::Value;
        if !(is_plain && self.may_go_back() && self.ending.is_none() && self.echo.is_off()) {
            return Ok(false);
        }
        let (span, Repeat { place, between, .. }) = (self.span(field, range)?, &tree[list.id]);
        self.begin_field(field);
        while self.draw.has_next(&mut list.open) {
            self.require_room(0, place)?;
            self.innermost().index = list.open.len - 1;
            let planned = self.plan_value(field, span);
            let number = self.draw.int(span, planned);
            if list.open.len > 1 {
                self.text.gap(*between);
            }
            self.write_integer(number);
        }
        Ok(true)
    }

    fn pair(
        &mut self,
        ends: [(FieldId, Range<i128>); 2],
        promises: &[Promise],
        list: Option<&mut WrittenList>,
    ) -> Walked<[i128; 2]> {
        let mut keeper = list.and_then(|list| list.keeper.as_mut());
        let spans = [self.span(ends[0].0, ends[0].1)?, self.span(ends[1].0, ends[1].1)?];
        let planned = [0, 1].map(|at| {
            let (field, span) = (ends[at].0, spans[at]);
            self.begin_field(field).and_then(|value| value.int()).unwrap_or_else(|| {
                match &mut keeper {
                    // Most patterns would make every edge a loop.
                    Some(keeper) => keeper.planned.next().unwrap_or_else(|| self.draw.any(span)),
                    None => self.plan_value(field, span),
                }
            })
        });
        let mut mended = None;
        self.draw.mended(spans, planned, |numbers| {
            mended = match keeper {
                Some(keeper) => keeper.mend_edge(promises, spans, numbers),
                None => mend_pair(promises, spans, numbers),
            };
            mended.unwrap_or(numbers)
        });
        let Some(numbers) = mended else {
            let [first, second] = ends.map(|(field, _)| &self.format.tree[field]);
            let bounds = first.bounds.ends().chain(second.bounds.ends());
            return Err(broken(
                &first.place,
                bounds,
                "no pair within the bounds keeps the promise",
            ));
        };
        for ((field, _), number) in ends.into_iter().zip(numbers) {
            self.gap(GapOwner::Field(field));
            self.write_integer(number);
        }
        Ok(numbers)
    }

    fn float(&mut self, field: FieldId, range: Range<f64>) -> Walked<f64> {
        let (given, usual) = (self.begin_field(field), self.format.places(field));
        // Narrow bounds may need more decimals, unless their number is declared.
        let most = if self.format.tree[field].decimals.is_some() { usual } else { MOST_PLACES };
        let has_values = |&places: &u32| {
            self.format.float_span(field, range, 10_f64.powi(places as i32)).is_some()
        };
        let places = (usual..=most).find(has_values).unwrap_or(usual);
        let (unit, has_bounds) = (10_i128.pow(places), range.low.and(range.high).is_some());
        let span = self.format.float_span(field, range, unit as f64);
        let span = span.ok_or_else(|| self.no_value(field, has_bounds))?;
        let planned = match (given.and_then(|value| value.float()), self.reach) {
            (Some(number), _) => (number * unit as f64).round() as i128,
            // Small floats are whole numbers, among which ties and right angles are frequent.
            (None, Some(_)) if span.high - span.low > 2 * unit => {
                unit * self.plan_value(field, Span { low: span.low / unit, high: span.high / unit })
            }
            (None, _) => self.plan_value(field, span),
        };
        let number = self.draw.int(span, planned);
        let (sign, digits, unit) =
            (if number < 0 { "-" } else { "" }, number.unsigned_abs(), unit as u128);
        let bytes = self.text.token(Last::Token);
        let _ = match places as usize {
            0 => write!(bytes, "{number}"),
            places => write!(bytes, "{sign}{}.{:0places$}", digits / unit, digits % unit),
        };
        Ok(number as f64 / unit as f64)
    }

    fn letters(&mut self, field: FieldId, lengths: Range<i128>) -> Walked<&[char]> {
        let given = self.begin_field(field).filter(|value| *value != Value::Int(0));
        let (kind, facts) = (&self.format.tree[field].kind, &self.format.facts.fields[field.0]);
        let is_word = matches!(kind, Kind::Word(_)) && facts.options.is_empty();
        let is_terminator = given.is_some() && self.ending.is_some();
        let given = given
            .or_else(|| self.echoed(field).filter(|_| is_word))
            .and_then(|value| value.letters());
        self.letters.clear();
        // Terminators are the lowest choices, so that shrinking ends the list early.
        let terminators = &self.format.tree[field].terminators;
        let planned = terminators.iter().take_while(|&word| Some(word) != given.as_ref()).count();
        let chosen = match terminators.len() as u64 {
            0 => 0,
            count => self.draw.choose(0, count, planned as u64),
        };
        if let Some(terminator) = terminators.get(chosen as usize) {
            self.letters.extend(terminator);
        } else if let Some(options) = Span::new(0, facts.options.len() as i128 - 1) {
            let planned = facts.options.iter().position(|option| Some(option) == given.as_ref());
            let planned = planned.map_or_else(|| self.plan_value(field, options), |at| at as i128);
            self.letters.extend(&facts.options[self.draw.int(options, planned) as usize]);
        } else {
            self.draw_letters(field, self.span(field, lengths)?, given)?;
        }
        // A line's blanks at either end would be lost in reading it.
        let solid = facts.alphabet.iter().copied().find(|letter| !letter.is_whitespace());
        for end in [0, self.letters.len() - 1] {
            if let Some(solid) = solid.filter(|_| self.letters[end].is_whitespace()) {
                self.letters[end] = solid;
            }
        }
        self.tally(facts.size, self.letters.len() as i128);
        if is_word && !is_terminator {
            self.echo.note(field, facts.family, self.letters.len(), || {
                Value::word(self.letters.iter().copied())
            });
        }
        let bytes = self.text.token(match kind {
            Kind::Char(_) => Last::Char,
            Kind::Line(_) => Last::Line,
            _ => Last::Token,
        });
        for letter in &self.letters {
            bytes.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
        Ok(&self.letters)
    }

    fn open(
        &mut self,
        id: RepeatId,
        extent: Extent,
        promised: Option<Promised<'f>>,
    ) -> Walked<WrittenList> {
        self.begin_list(id, extent, promised)
    }

    #[inline]
    fn has_next(&mut self, list: &mut WrittenList) -> Walked<bool> {
        self.begin_item(list)
    }

    fn close(&mut self, list: WrittenList) -> Walked<()> {
        self.end_list(list)
    }

    fn checkpoint(&mut self, steps: u64) -> Option<Checkpoint> {
        self.begin_round(steps)
    }

    fn tries_again(
        &mut self,
        checkpoint: &mut Checkpoint,
        list: Option<&WrittenList>,
        result: Result<bool, &Fault>,
        steps: u64,
    ) -> bool {
        self.end_round(checkpoint, list, result, steps)
    }
}
