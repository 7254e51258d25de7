//! How long each list or loop is, and when its terminator is due.

use super::keeping::Keeper;
use super::writer::{Part, Writer};
use crate::fault::*;
use crate::side::*;
use crate::*;
use gridwalk_choices::{Growth, OpenList};

pub struct WrittenList {
    pub id: RepeatId,
    extent: Extent,
    pub open: OpenList,
    /// For a loop with a terminator, how many rounds are planned before it.
    before_end: Option<u64>,
    pub keeper: Option<Keeper>,
    /// The read that its promises are about.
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
    ) -> Walked<WrittenList> {
        let (place, facts) = (&self.format.tree[id].place, &self.format.facts.repeats[id.0]);
        let target =
            facts.rounds.and_then(|size| self.targets.get(size)).map_or(1, |&target| target.max(1));
        let len = match extent {
            _ if !facts.enders.is_empty() && self.has_nothing_to_echo(id) => 0,
            // A terminator may end such a loop early, or not come at all.
            Extent::Exactly(len) if !facts.enders.is_empty() => self.draw.random.up_to(len),
            Extent::Exactly(len) => len,
            // A loop such as `while i < n` is likely to be as long as what it counts to.
            _ if !facts.counters.is_empty() => {
                let counts = facts.counters.iter().map(|counter| self.latest[counter.0].value);
                counts.max().and_then(|count| count.try_into().ok()).unwrap_or(1)
            }
            _ if facts.rounds == self.format.facts.tests => {
                1 + self.draw.growth_of_tests(1, target - 1).planned
            }
            _ => 1 + self.draw.growth(1, target - 1).planned,
        };
        let open = match extent {
            Extent::Exactly(len) => OpenList::exactly(len),
            Extent::UntilInputEnds if facts.enders.is_empty() => {
                OpenList::new(1, Growth { most: u64::MAX, planned: len - 1 })
            }
            _ => OpenList::exactly(u64::MAX),
        };
        let position = self.draw.begin_list(len, Part::List(id).key());
        self.positions.push(position);
        let mut keeper = None;
        if let Some(Promised { list, field, range }) = promised {
            self.require_room(len, place)?;
            let span = if len == 0 {
                self.span(field, range).ok()
            } else {
                Some(self.span(field, range)?)
            };
            if let Some(promise) = span.and_then(|span| list.impossible_promise(len, span)) {
                let message =
                    format!("no list of this length and these bounds is `{}`", promise.name());
                let causes = self.format.tree[field].bounds.ends().chain(list.len.given());
                return Err(broken(place, causes, message));
            }
            keeper = span.map(|span| Keeper::new(list, len, span));
            if let Some(keeper) = keeper.as_mut().filter(|_| self.may_go_back()) {
                self.plan_promised(list, field, len, keeper);
                self.note_vertices(keeper.span);
            }
        }
        let before_end = (!facts.enders.is_empty()).then_some(len);
        Ok(WrittenList {
            id,
            extent,
            open,
            before_end,
            keeper,
            field: promised.map(|promised| promised.field),
        })
    }

    /// Returns whether the list has a further item.
    #[inline]
    pub(super) fn begin_item(&mut self, list: &mut WrittenList) -> Walked<bool> {
        let place = &self.format.tree[list.id].place;
        self.require_room(0, place)?;
        if list.extent == Extent::UntilInputEnds
            && let Some(Value::Bool(has_more)) = self.script.next()
            && !list.has_terminator()
        {
            list.open.planned = list.open.len + u64::from(has_more);
        }
        if let Some(before_end) = list.before_end.filter(|_| self.may_go_back()) {
            if list.open.len > before_end && self.ending == Some(list.id) {
                return Err(fault(
                    place,
                    FaultKind::Final,
                    "no values were found that end this loop",
                ));
            }
            self.ending = (list.open.len >= before_end).then_some(list.id);
            if self.ending.is_some() {
                self.tries_at_ending.clone_from(&self.tries);
            }
        }
        let is_open_ended =
            !list.has_terminator() && self.format.facts.repeats[list.id.0].counters.is_empty();
        if list.extent == Extent::UntilTold && is_open_ended && list.open.len > MANY_ROUNDS {
            return Err(fault(place, FaultKind::Final, "this loop does not come to an end"));
        }
        self.innermost().index = list.open.len;
        Ok(self.draw.has_next(&mut list.open))
    }

    pub(super) fn end_list(&mut self, list: WrittenList) -> Walked<()> {
        let facts = &self.format.facts.repeats[list.id.0];
        if list.open.len == 0 {
            self.text.empty_list(self.format.tree[list.id].between);
        }
        if let Some(violation) = list.keeper.as_ref().and_then(Keeper::violation) {
            let fault = broken(&self.format.tree[list.id].place, [], violation);
            return Err(fault.blaming(|blame| blame.fields.extend(list.field)));
        }
        let terminators = u64::from(list.has_terminator());
        self.tally(facts.rounds, list.open.len.saturating_sub(terminators).into());
        self.ending = self.ending.filter(|&ending| ending != list.id);
        self.close_list(list.open, &facts.counters);
        Ok(())
    }
}
