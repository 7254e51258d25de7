//! Beginning and ending a list or a loop: how long it is, and when its terminator is due.

use super::rules::Keeper;
use super::shapes::Numbers;
use super::writer::Writer;
use crate::MANY_ROUNDS;
use crate::syntax::*;
use crate::walk::*;
use gridwalk_choices::{Growth, OpenList};

pub struct WrittenList {
    pub id: RepeatId,
    extent: Extent,
    pub open: OpenList,
    /// If the loop has a terminator, this is how many rounds are planned before the terminator.
    before_end: Option<u64>,
    pub keeper: Option<Keeper>,
    /// The field that the list's promises are about.
    field: Option<FieldId>,
}

impl WrittenList {
    pub fn has_terminator(&self) -> bool {
        self.before_end.is_some()
    }

    pub fn is_in_last_round(&self) -> bool {
        self.extent == Extent::Exactly(self.open.len)
    }
}

impl<'f> Writer<'f> {
    pub(super) fn begin_list(
        &mut self,
        id: RepeatId,
        extent: Extent,
        promised: Option<Promised<'f>>,
        state: &State,
    ) -> Walked<WrittenList> {
        let facts = &self.model.structure.repeats[id.0];
        let has_terminator = !facts.enders.is_empty();
        let len = match extent {
            _ if has_terminator && self.shaper.is_best_left_empty(id) => 0,
            // A counted loop with a terminator may end at any round, or may run to its count with no terminator.
            Extent::Exactly(len) if has_terminator => self.source.random.up_to(len),
            Extent::Exactly(len) => len,
            // A loop such as `while i < n` is likely to have `n` rounds.
            _ if !facts.counters.is_empty() => {
                let counts = facts.counters.iter().map(|&counter| self.rules.latest(counter));
                counts.max().and_then(|count| count.try_into().ok()).unwrap_or(1)
            }
            _ => self.shaper.rounds(id, &mut self.source),
        };
        let open = match extent {
            Extent::Exactly(len) => OpenList::exactly(len),
            Extent::UntilInputEnds if !has_terminator => {
                OpenList::new(1, Growth { most: u64::MAX, planned: len - 1 })
            }
            _ => OpenList::exactly(u64::MAX),
        };
        self.shaper.begin_list(id, len, &mut self.source);
        let keeper = match promised {
            Some(promised) => self.keeper(promised, len, state)?,
            None => None,
        };
        self.rules.begin_list(Some(id), len);
        let (before_end, field) =
            (has_terminator.then_some(len), promised.map(|promised| promised.field));
        Ok(WrittenList { id, extent, open, before_end, keeper, field })
    }

    /// Plans a list that has promises or a total, and returns the keeper that holds its items to them. It returns
    /// `None` for an empty list whose bounds allow no value.
    fn keeper(
        &mut self,
        promised: Promised<'f>,
        len: u64,
        state: &State,
    ) -> Walked<Option<Keeper>> {
        let Promised { list, field, range, ends } = promised;
        let place = &self.model.tree[list.id].place;
        self.require_room(len, place)?;
        let span = match self.span(field, range) {
            Err(_) if len == 0 => return Ok(None),
            span => span?,
        };
        let impossible = |promise: Promise| {
            let causes = self.model.tree[field].bounds.ends().chain(list.len.given());
            broken(
                place,
                causes,
                format!("no list of this length and these bounds is `{}`", promise.name()),
            )
        };
        if let Some(promise) = list.impossible_promise(len, span) {
            return Err(impossible(promise));
        }
        let totals = match list.is_summed && self.script.len() == 0 {
            true => self.rules.allowed_totals(list.id, field, len, span, state),
            false => None,
        };
        let (totals, even_totals) = totals.map(|totals| (totals.allowed, totals.even)).unzip();
        let is_of_primes = self.model.tree[field].promise == Some(Promise::Prime);
        let mut keeper = Keeper::new(list, len, span, totals, is_of_primes);
        if self.is_drawing() {
            let ends = ends.map(|end| end.within(span));
            let planned = self.shaper.whole_list(
                Numbers { list, field, len, span, ends, totals, even_totals },
                &mut self.source,
            );
            let planned = planned.ok_or_else(|| impossible(Promise::ConvexPolygon))?;
            keeper.follow(planned.numbers, planned.is_distinct, planned.vertex_order);
        }
        Ok(Some(keeper))
    }

    /// Returns whether the list has a further item.
    #[inline]
    pub(super) fn begin_item(&mut self, list: &mut WrittenList) -> Walked<bool> {
        let place = &self.model.tree[list.id].place;
        self.require_room(0, place)?;
        if list.extent == Extent::UntilInputEnds
            && let Some(Value::Bool(has_more)) = self.script.next()
            && !list.has_terminator()
        {
            list.open.planned = list.open.len + u64::from(has_more);
        }
        if let Some(before_end) = list.before_end
            && self.is_drawing()
        {
            if list.open.len > before_end && self.retries.ending == Some(list.id) {
                return Err(fault(
                    place,
                    FaultKind::Final,
                    "no values were found that end this loop",
                ));
            }
            self.retries.set_ending((list.open.len >= before_end).then_some(list.id), &self.shaper);
        }
        if list.extent == Extent::UntilTold && list.open.len > MANY_ROUNDS {
            let is_counted = !self.model.structure.repeats[list.id.0].counters.is_empty();
            if !list.has_terminator() && !is_counted {
                return Err(fault(place, FaultKind::Final, "this loop does not come to an end"));
            }
        }
        self.shaper.go_to_item(list.open.len);
        self.rules.go_to_item(list.open.len);
        Ok(self.source.has_next(&mut list.open))
    }

    pub(super) fn end_list(&mut self, list: WrittenList) -> Walked<()> {
        let repeat = &self.model.tree[list.id];
        if list.open.len == 0 {
            self.text.empty_list(list.id, repeat.between);
        }
        if let Some(violation) = list.keeper.as_ref().and_then(Keeper::violation) {
            return Err(broken(&repeat.place, [], violation)
                .blaming(|blame| blame.fields.extend(list.field)));
        }
        self.retries.ending.take_if(|ending| *ending == list.id);
        self.close_list(list.open, &self.model.structure.repeats[list.id.0].counters);
        Ok(())
    }

    /// Ends a list or a word. `counters` are the fields that decided its length, which the shrinker must lower when
    /// it removes items.
    pub(super) fn close_list(&mut self, open: OpenList, counters: &[FieldId]) {
        if self.source.is_recorded() {
            let counts = Vec::from_iter(
                counters.iter().filter_map(|&field| self.retries.position_of(field)),
            );
            self.source.close(open, Some(&counts));
        }
        self.shaper.end_list();
        self.rules.end_list();
    }
}
