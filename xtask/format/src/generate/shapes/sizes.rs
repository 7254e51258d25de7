//! Planning a count, a word's length, or how often a loop goes round.

use super::{Part, Shaper};
use crate::model::Role;
use crate::syntax::{FieldId, RepeatId};
use gridwalk_choices::{ChoiceSource, Column, Pattern, Span};

impl Shaper<'_> {
    /// Plans a size, from `whole.low` up to the value that the input's plan gives it. `is_shared` says that the
    /// size adds to a bounded total.
    pub fn size(
        &mut self,
        field: FieldId,
        whole: Span,
        is_shared: bool,
        source: &mut ChoiceSource,
    ) -> i128 {
        let facts = self.model.facts(field);
        let Some(&planned) = facts.size.and_then(|size| self.plan.sizes.get(size)) else {
            return whole.low;
        };
        if facts.role == Role::Scale && self.has_free_scales {
            return self.value(field, whole, source);
        }
        let span = Span { high: whole.nearest(planned), ..whole };
        let (position, is_repeated) = (*self.innermost(), !facts.within.is_empty());
        // `Lopsided` and `Consecutive` make most lengths as short as can be, and there are too few short words to be distinct.
        let may_be_uneven =
            is_shared && is_repeated && source.size == u64::MAX && !facts.is_in_once_value;
        let size = match position.pattern {
            _ if self.is_aimed(field) => whole.high,
            _ if self.counts_a_list_best_left_empty(field) => span.low,
            Pattern::Lopsided | Pattern::Consecutive if may_be_uneven => {
                source.patterned(position, Column::ONLY, whole).unwrap_or(span.high)
            }
            Pattern::Together if is_repeated => self.risen(span, Column::ONLY),
            _ => span.at(self.growth(field, span, source)),
        };
        self.strayed(field, span, size, source)
    }

    /// Plans how far a size is above its least value.
    fn growth(&self, field: FieldId, span: Span, source: &mut ChoiceSource) -> u64 {
        let (facts, least, width) =
            (self.model.facts(field), span.low.try_into().unwrap_or(0), span.width());
        match source.mixed(Part::Size(field).key()) {
            Some(mut random) => match random.up_to(11) {
                0 => 0,
                1 => width.min(1),
                2 => width.isqrt(),
                3 => width / 2,
                4 if !facts.within.is_empty() => source.random.up_to(width),
                _ => width,
            }
            .min(source.size),
            None if facts.size == self.model.structure.tests => {
                source.growth_of_tests(least, width).planned
            }
            None => source.growth(least, width).planned,
        }
    }

    /// Plans the number of rounds of a loop with no bound, which is at least 1.
    pub fn rounds(&self, id: RepeatId, source: &mut ChoiceSource) -> u64 {
        let size = self.model.structure.repeats[id.0].rounds;
        let planned = size
            .and_then(|size| self.plan.sizes.get(size))
            .and_then(|&planned| u64::try_from(planned).ok());
        let width = planned.unwrap_or(1).saturating_sub(1);
        let growth = if size == self.model.structure.tests {
            source.growth_of_tests(1, width)
        } else {
            source.growth(1, width)
        };
        1 + growth.planned
    }

    fn counts_a_list_best_left_empty(&self, field: FieldId) -> bool {
        let mut lists = self.model.structure.repeats.iter().enumerate();
        self.reuses_values()
            && lists.any(|(id, list)| {
                list.counters.contains(&field) && self.is_best_left_empty(RepeatId(id))
            })
    }
}
