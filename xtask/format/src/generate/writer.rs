//! The side of a walk that draws its tokens, and writes them down.

use super::Generator;
use super::lists::WrittenList;
use super::retrying::{Checkpoint, Retries};
use super::rules::{Allowed, Rules, mend_pair};
use super::shapes::Shaper;
use super::text::{Last, Text};
use crate::MOST_BYTES;
use crate::model::{Model, Role};
use crate::parse::MOST_PLACES;
use crate::syntax::*;
use crate::walk::*;
use gridwalk_choices::{ChoiceSequence, ChoiceSource, Span, Style};
use std::io::Write;

pub struct Writer<'f> {
    pub(super) model: &'f Model,
    pub(super) source: ChoiceSource,
    pub(super) shaper: Shaper<'f>,
    pub(super) rules: Rules<'f>,
    pub(super) retries: Retries,
    /// If an existing input is being written again, these are its remaining values.
    pub(super) script: std::vec::IntoIter<Value>,
    pub(super) text: Text,
    /// The word that was drawn last.
    pub(super) letters: Vec<char>,
}

impl<'f> Writer<'f> {
    pub fn new(
        generator: &Generator<'f>,
        source: ChoiceSource,
        shaper: Shaper<'f>,
        spare_steps: u64,
    ) -> Self {
        let model = generator.model;
        Self {
            model,
            source,
            shaper,
            rules: Rules::new(model, generator.rules),
            retries: Retries::new(model, spare_steps),
            script: Vec::new().into_iter(),
            text: Text::default(),
            letters: Vec::new(),
        }
    }

    pub fn following(self, script: Vec<Value>) -> Self {
        Self { script: script.into_iter(), ..self }
    }

    pub fn finish(self) -> (Vec<u8>, ChoiceSequence) {
        (self.text.finish(), self.source.finish())
    }

    /// Whether values are being drawn afresh. If they come from a choice sequence or a script instead, no round is
    /// ever tried again.
    pub(super) fn is_drawing(&self) -> bool {
        self.source.style != Style::Replay && self.script.len() == 0
    }

    /// Notes that a field is about to be drawn. Returns its value if the script or a terminator gives it.
    #[inline]
    pub(super) fn begin_field(&mut self, field: FieldId) -> Option<Value> {
        self.retries.note_drawn(field, &self.source);
        self.script.next().or_else(|| {
            let ending = self.retries.ending_for(field, &self.shaper)?;
            let facts = self.model.facts(field);
            Some(match &facts.pinned {
                Some(Value::Int(number)) if facts.within.contains(&ending) => {
                    Value::Int(number + self.model.tree[field].offset())
                }
                Some(pinned) if facts.within.contains(&ending) => pinned.clone(),
                // The other fields of a terminator are usually zero, as in the line `0 0 0`.
                _ => Value::Int(0),
            })
        })
    }

    #[inline]
    pub(super) fn span(&self, field: FieldId, range: Range<i128>) -> Walked<Span> {
        self.model
            .span(field, range)
            .ok_or_else(|| self.no_value(field, range.low.and(range.high).is_some()))
    }

    #[cold]
    pub(super) fn no_value(&self, field: FieldId, has_bounds: bool) -> Box<Fault> {
        let Field { name, place, bounds, .. } = &self.model.tree[field];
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

    /// Fails if `more` further bytes would take the input over the limit, or if a replay has gone far past the end
    /// of its choice sequence.
    #[inline]
    pub(super) fn require_room(&self, more: u64, place: &Place) -> Walked<()> {
        if more.saturating_add(self.text.len() as u64) > MOST_BYTES as u64
            || self.source.has_overrun()
        {
            return Err(fault(
                place,
                FaultKind::TooLarge,
                format!("it takes over {} MiB", MOST_BYTES >> 20),
            ));
        }
        Ok(())
    }

    /// Plans an integer among those that the rules allow.
    #[inline]
    fn plan_integer(
        &mut self,
        field: FieldId,
        span: Span,
        allowed: Allowed,
        state: &State,
    ) -> i128 {
        if self.model.facts(field).role != Role::Value {
            return self.shaper.size(
                field,
                allowed.span,
                allowed.share.is_some(),
                &mut self.source,
            );
        }
        let offset = self.model.tree[field].offset();
        let member = self
            .shaper
            .member(field, state, &mut self.source)
            .and_then(|member| Some(member.int()? + offset));
        let earlier = member.or_else(|| self.reused(field)?.int());
        let planned = match (earlier, allowed.share, self.rules.chain_of(field)) {
            (Some(earlier), ..) if allowed.span.contains(earlier) => earlier,
            (_, _, Some(chain)) => {
                self.shaper.value_in_chain(field, allowed.span, chain, &mut self.source)
            }
            (_, Some(share), _) => self.shaper.term(field, span, share, &mut self.source),
            _ => self.shaper.value_among(field, span, allowed.span, &mut self.source),
        };
        self.rules.fill_quotas(field, span, planned, &mut self.source.random)
    }

    /// An earlier value for the field to repeat. None is offered under a rule on counts, since a repeat would
    /// bypass the quotas.
    #[inline]
    pub(super) fn reused(&mut self, field: FieldId) -> Option<Value> {
        if self.rules.has_quotas() { None } else { self.shaper.reused(field, &mut self.source) }
    }

    /// Plans an end of a pair that is not an edge.
    fn plan_end(&mut self, field: FieldId, span: Span, state: &State) -> i128 {
        let allowed = self.rules.allowed_in_pair(field, span, state);
        let planned = match self
            .shaper
            .member(field, state, &mut self.source)
            .and_then(|member| member.int())
        {
            Some(member) => member + self.model.tree[field].offset(),
            None => self.shaper.value_among(field, span, allowed.span, &mut self.source),
        };
        self.rules.nearest(field, planned).unwrap_or(planned)
    }
}

impl<'f> Side<'f> for Writer<'f> {
    type List = WrittenList;
    type Checkpoint = Checkpoint;

    #[inline]
    fn gap(&mut self, owner: GapOwner) {
        let tree = &self.model.tree;
        let gap = match owner {
            GapOwner::Field(field) => tree[field].gap,
            GapOwner::Opening(repeat) => tree[repeat].opening,
            GapOwner::Between(repeat) => tree[repeat].between,
        };
        self.text.gap(owner, gap);
    }

    fn begin_read(&mut self, pattern: &'f Pattern, declared: &'f Declared, state: &State) -> u64 {
        if self.script.len() > 0 {
            return 0;
        }
        self.rules.begin_read(pattern, declared, state)
    }

    #[inline]
    fn integer(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: Option<&mut WrittenList>,
        state: &State,
    ) -> Walked<i128> {
        let given = self.begin_field(field).and_then(|value| value.int());
        let mut keeper = list.and_then(|list| list.keeper.as_mut());
        let span = match &keeper {
            Some(keeper) => keeper.span,
            None => self.span(field, range)?,
        };
        let allowed = if given.is_some() {
            self.rules.allow_all(span)
        } else {
            self.rules.allowed(field, span, state)
        };
        let planned = match (given, &mut keeper) {
            (Some(given), _) => given,
            (None, Some(keeper)) => {
                let planned = keeper.planned(0).unwrap_or(0);
                self.rules.fill_quotas(field, span, planned, &mut self.source.random)
            }
            (None, None) => self.plan_integer(field, span, allowed, state),
        };
        let declared = &self.model.tree[field];
        let (mut is_allowed, mut has_value) = (true, true);
        let [number] = self.source.mended([span], [planned], |[value]| {
            let nearest = self.rules.nearest(field, value);
            is_allowed = nearest.is_some();
            let mut value = nearest.unwrap_or(value);
            if declared.promise == Some(Promise::Prime) {
                let primes = &mut self.rules.primes;
                match primes.near(value, allowed.span).or_else(|| primes.near(value, span)) {
                    Some(prime) => value = prime,
                    None => has_value = false,
                }
            }
            if given.is_none() {
                value = self.rules.unused(field, span, value);
            }
            [keeper.map_or(value, |keeper| keeper.mend_value(value))]
        });
        if !has_value {
            return Err(self.no_value(field, true));
        }
        if !is_allowed {
            self.rules.refuse_cell()?;
        }
        self.rules.note_value(field, number);
        self.shaper.note_integer(field, number);
        self.text.integer(number, declared.width);
        Ok(number)
    }

    /// Writes a whole list of plain integers, which is what most of a large input consists of. It makes the same
    /// choices as `has_next` and `integer` would, in less time.
    fn integers(
        &mut self,
        field: FieldId,
        range: Range<i128>,
        list: &mut WrittenList,
    ) -> Walked<bool> {
        let declared = &self.model.tree[field];
        let is_plain = declared.promise.is_none() && self.model.facts(field).role == Role::Value;
        if !is_plain
            || !self.is_drawing()
            || self.retries.is_ending()
            || self.shaper.reuses_values()
        {
            return Ok(false);
        }
        let (span, Repeat { place, between, .. }) =
            (self.span(field, range)?, &self.model.tree[list.id]);
        self.begin_field(field);
        while self.source.has_next(&mut list.open) {
            self.require_room(0, place)?;
            self.shaper.go_to_item(list.open.len - 1);
            let planned = self.shaper.value(field, span, &mut self.source);
            let number = self.source.int(span, planned);
            if list.open.len > 1 {
                self.text.gap(GapOwner::Between(list.id), *between);
            }
            self.text.integer(number, declared.width);
        }
        Ok(true)
    }

    fn pair(
        &mut self,
        ends: [(FieldId, Range<i128>); 2],
        promises: &[Promise],
        list: Option<&mut WrittenList>,
        state: &State,
    ) -> Walked<[i128; 2]> {
        let mut keeper = list.and_then(|list| list.keeper.as_mut());
        let spans = [self.span(ends[0].0, ends[0].1)?, self.span(ends[1].0, ends[1].1)?];
        let planned = [0, 1].map(|at| {
            let (field, span) = (ends[at].0, spans[at]);
            let planned = match (self.begin_field(field).and_then(|value| value.int()), &mut keeper)
            {
                (Some(given), _) => given,
                // Edges beyond the planned ones are random, since most patterns would give both ends the same
                // vertex.
                (None, Some(keeper)) => keeper.planned(at).unwrap_or_else(|| self.source.any(span)),
                (None, None) => self.plan_end(field, span, state),
            };
            self.rules.note_value(field, planned);
            planned
        });
        let must_be_prime =
            ends.map(|(field, _)| self.model.tree[field].promise == Some(Promise::Prime));
        let mut mended = None;
        self.source.mended(spans, planned, |numbers| {
            mended = match keeper {
                Some(keeper) => keeper.mend_edge(promises, spans, numbers),
                None if must_be_prime == [false; 2] => mend_pair(promises, spans, numbers),
                None => mend_pair(promises, spans, numbers).and_then(|pair| {
                    let keeps_promises = |pair| mend_pair(promises, spans, pair) == Some(pair);
                    self.rules.primes.mend_pair(pair, spans, must_be_prime, keeps_promises)
                }),
            };
            mended.unwrap_or(numbers)
        });
        let Some(numbers) = mended else {
            let [first, second] = ends.map(|(field, _)| &self.model.tree[field]);
            let bounds = first.bounds.ends().chain(second.bounds.ends());
            return Err(broken(
                &first.place,
                bounds,
                "no pair within the bounds keeps the promise",
            ));
        };
        for ((field, _), number) in ends.into_iter().zip(numbers) {
            self.rules.note_value(field, number);
            self.gap(GapOwner::Field(field));
            self.text.integer(number, self.model.tree[field].width);
        }
        Ok(numbers)
    }

    fn float(&mut self, field: FieldId, range: Range<f64>) -> Walked<f64> {
        let (given, usual) = (self.begin_field(field), self.model.places(field));
        // Narrow bounds may need more decimals, unless their number is declared.
        let most = if self.model.tree[field].decimals.is_some() { usual } else { MOST_PLACES };
        let has_values = |&places: &u32| {
            self.model.float_span(field, range, 10_f64.powi(places as i32)).is_some()
        };
        let places = (usual..=most).find(has_values).unwrap_or(usual);
        let (unit, has_bounds) = (10_i128.pow(places), range.low.and(range.high).is_some());
        let span = self.model.float_span(field, range, unit as f64);
        let span = span.ok_or_else(|| self.no_value(field, has_bounds))?;
        let planned = match given.and_then(|value| value.float()) {
            Some(number) => (number * unit as f64).round() as i128,
            None => self.shaper.float(field, span, unit, &mut self.source),
        };
        let number = self.source.int(span, planned);
        let (sign, digits, unit) =
            (if number < 0 { "-" } else { "" }, number.unsigned_abs(), unit as u128);
        let bytes = self.text.token(Last::Token);
        let _ = match places as usize {
            0 => write!(bytes, "{number}"),
            places => write!(bytes, "{sign}{}.{:0places$}", digits / unit, digits % unit),
        };
        Ok(number as f64 / unit as f64)
    }

    fn letters(&mut self, field: FieldId, lengths: Range<i128>, state: &State) -> Walked<&[char]> {
        self.write_letters(field, lengths, state)?;
        Ok(&self.letters)
    }

    fn open(
        &mut self,
        id: RepeatId,
        extent: Extent,
        promised: Option<Promised<'f>>,
        state: &State,
    ) -> Walked<WrittenList> {
        self.begin_list(id, extent, promised, state)
    }

    #[inline]
    fn has_next(&mut self, list: &mut WrittenList) -> Walked<bool> {
        self.begin_item(list)
    }

    fn close(&mut self, list: WrittenList) -> Walked<()> {
        self.end_list(list)
    }

    fn may_retry_items(&self, list: &WrittenList) -> bool {
        self.rules.has_rules_on_items_of(list.id)
    }

    fn checkpoint(&mut self, steps: u64) -> Option<Checkpoint> {
        self.is_drawing().then(|| self.begin_round(steps))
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
