//! Planning one value: by its aim, its list's pattern, or chance.

use super::{Shaper, Spread};
use crate::model::{ChainLink, FieldFacts, Membership};
use crate::syntax::{FieldId, Promise, State, Value};
use gridwalk_choices::{ChoiceSource, Column, ListPosition, Pattern, Span, Style};

/// After this many rejections, a value no longer stays near its shape.
const NEARBY_TRIES: u64 = 4;
/// Where items may not repeat, a shape with few values is followed for only this many items.
const ITEMS_OF_A_REPETITIVE_SHAPE: u64 = 100;

impl Shaper<'_> {
    /// Plans a value within `whole`. The value is an integer, the index of a letter, or the index of one of a few
    /// words.
    #[inline]
    pub fn value(&mut self, field: FieldId, whole: Span, source: &mut ChoiceSource) -> i128 {
        let whole = match self.plan.spans.get(field.0) {
            Some(Some(leaving_room)) => Span {
                low: whole.nearest(leaving_room.low),
                high: whole.nearest(leaving_room.high),
            },
            _ => whole,
        };
        let (span, facts) = (self.narrowed(field, whole), self.model.facts(field));
        if facts.column.count == 2 {
            self.note_vertices(span);
        }
        let (position, rejections) =
            (self.innermost().of_column(field.0 as u64), self.rejections[field.0]);
        let planned = match source.style {
            _ if self.would_repeat_an_item(field, position) => {
                return source.uniform(if rejections < NEARBY_TRIES { span } else { whole });
            }
            _ if !self.plan.values.is_empty()
                && facts.alphabet.is_empty()
                && facts.options.is_empty() =>
            {
                self.plan.values[field.0]
            }
            _ if self.spread == Spread::Extremes => Some(extreme(span, source)),
            // Other fields repeat this field's values, so those should vary. A pattern would give only a few, or
            // the same word each time.
            _ if self.reuse.is_source(field) => Some(source.uniform(span)),
            Style::Largest(_) if position.pattern == Pattern::Maze => self.in_maze(facts),
            Style::Largest(_) if position.pattern == Pattern::Together => {
                self.together(field, span)
            }
            Style::Largest(_) if position.len == 1 => lone_value(position, facts.column, span),
            Style::Random if position.len == 1 => None,
            _ => source.patterned(position, facts.column, span),
        };
        let planned = planned.map_or_else(|| source.any(span), |planned| whole.nearest(planned));
        if rejections == 0 { planned } else { self.strayed(field, whole, planned, source) }
    }

    /// Whether a value is better drawn at random, because its item must be new and its pattern would give an old one.
    #[inline]
    fn would_repeat_an_item(&self, field: FieldId, position: ListPosition) -> bool {
        let facts = self.model.facts(field);
        if !facts.is_in_distinct_item && !facts.is_in_once_value {
            return false;
        }
        if self.rejections[field.0] > 0
            || facts.is_in_distinct_item
                && position.len > 1
                && !position.pattern.has_distinct_items()
        {
            return true;
        }
        // A fixed shape spells all the words of one length alike, whatever its pattern is.
        let (item, has_few_items) = match &self.positions[..] {
            [.., list, _word] if self.model.tree[field].is_text() => (list.index, true),
            _ => (position.index, position.pattern.has_few_items()),
        };
        position.seed.is_none() && has_few_items && item >= ITEMS_OF_A_REPETITIVE_SHAPE
    }

    /// Plans a value over the `declared` span, and returns it if it is `allowed`. Otherwise it plans one over the
    /// allowed span, so that the values do not all end up at the nearest end of that span.
    #[inline]
    pub fn value_among(
        &mut self,
        field: FieldId,
        declared: Span,
        allowed: Span,
        source: &mut ChoiceSource,
    ) -> i128 {
        let own = self.value(field, declared, source);
        if allowed.contains(own) { own } else { self.value(field, allowed, source) }
    }

    /// Plans a value that limits the same field in later rounds. It uses about an even share of the span, and
    /// leaves the rest to those rounds.
    pub fn value_in_chain(
        &mut self,
        field: FieldId,
        span: Span,
        chain: ChainLink,
        source: &mut ChoiceSource,
    ) -> i128 {
        let position = *self.innermost();
        let later_rounds = position.len.saturating_sub(position.index + 1);
        let later =
            later_rounds.saturating_mul(chain.in_a_round).saturating_add(chain.later_in_round);
        let share = span.width() / later.saturating_add(1);
        let most = span.width().saturating_sub(later);
        let width = self
            .stretch(field, source)
            .map_or(most, |stretch| most.min(share.saturating_mul(stretch)));
        let near = match chain.is_from_low {
            true => Span { high: span.at(width), ..span },
            false => Span { low: span.at(span.width() - width), ..span },
        };
        self.value(field, if self.rejections[field.0] < NEARBY_TRIES { near } else { span }, source)
    }

    /// The most even shares of a total that one value may take, chosen so that the values of its pattern average
    /// one share. `None` means that there is no limit.
    fn stretch(&mut self, field: FieldId, source: &mut ChoiceSource) -> Option<u64> {
        match self.innermost().of_column(field.0 as u64).pattern {
            _ if self.is_aimed(field)
                || source.style == Style::Random && source.random.one_in(8) =>
            {
                None
            }
            Pattern::Consecutive | Pattern::Opposed | Pattern::Lopsided => None,
            Pattern::Greatest | Pattern::NearGreatest | Pattern::Equal | Pattern::Least => Some(1),
            _ => Some(2),
        }
    }

    /// Plans a value that adds to a bounded total, where `share` is what each round would get if all got the same.
    /// The pattern is scaled down until its mean is that share, so that the total is not used up before the list
    /// ends.
    pub fn term(
        &mut self,
        field: FieldId,
        span: Span,
        share: i128,
        source: &mut ChoiceSource,
    ) -> i128 {
        // Terms of both signs cancel out, so they are not scaled down.
        let stretch = if span.low < 0 { None } else { self.stretch(field, source) };
        let above_least =
            |stretch: u64| share.saturating_sub(span.low).saturating_mul(stretch.into());
        let high = stretch.map_or(span.high, |stretch| {
            span.nearest(span.low.saturating_add(above_least(stretch)))
        });
        self.value(field, Span { high, ..span }, source)
    }

    /// Plans a float, counted in steps of its last decimal place. `unit` is the number of such steps in 1.
    pub fn float(
        &mut self,
        field: FieldId,
        span: Span,
        unit: i128,
        source: &mut ChoiceSource,
    ) -> i128 {
        // In a small input, floats are whole numbers, since those often give special cases such as ties and right
        // angles.
        if matches!(self.spread, Spread::Small { .. }) && span.high - span.low > 2 * unit {
            return unit
                * self.value(field, Span { low: span.low / unit, high: span.high / unit }, source);
        }
        self.value(field, span, source)
    }

    /// If the field must be in a set, this picks a member of the set. If the members are tuples, it returns the
    /// field's part of the member.
    #[inline]
    pub fn member(
        &mut self,
        field: FieldId,
        state: &State,
        source: &mut ChoiceSource,
    ) -> Option<Value> {
        let Membership { set, part } = self.model.facts(field).member_of?;
        if part.is_none_or(|part| part == 0) {
            let members = state.sets.members(set);
            let pattern = self.innermost().pattern;
            self.member = match pattern {
                _ if members.is_empty() => None,
                Pattern::Least if self.rejections[field.0] == 0 => members.first().cloned(),
                Pattern::Greatest if self.rejections[field.0] == 0 => members.last().cloned(),
                _ => Some(source.random.pick(members).clone()),
            };
        }
        match (self.member.as_ref()?, part) {
            (Value::Tuple(parts), Some(part)) => parts.get(part).cloned(),
            (member, _) => Some(member.clone()),
        }
    }

    pub(super) fn is_aimed(&self, field: FieldId) -> bool {
        self.plan.values.get(field.0).is_some_and(Option::is_some)
    }

    /// Tells the innermost list that its items are edges between these vertices.
    #[inline]
    pub(super) fn note_vertices(&mut self, span: Span) {
        self.innermost().vertices = Some(span.width().saturating_add(1));
    }

    /// Plans a letter of a maze. Every other row is a wall with one gap, which is at the right end and at the left
    /// end by turns.
    fn in_maze(&self, facts: &FieldFacts) -> Option<i128> {
        let ([.., rows, cells], (wall, floor)) = (&self.positions[..], facts.wall_and_floor()?)
        else {
            return None;
        };
        let gap = if rows.index % 4 == 1 { cells.len - 1 } else { 0 };
        let is_wall = rows.index % 2 == 1 && rows.index + 1 < rows.len && cells.index != gap;
        Some(if is_wall { wall } else { floor } as i128)
    }

    /// Plans a value for the pattern `Together`, in which each number of an item is above all those of the item
    /// before. A numeral has the greatest digit throughout, and so rises by its length alone.
    fn together(&self, field: FieldId, span: Span) -> Option<i128> {
        let declared = &self.model.tree[field];
        if declared.is_text() {
            return (declared.promise == Some(Promise::Numeral)).then_some(span.high);
        }
        Some(self.risen(span, self.model.facts(field).column))
    }

    /// The value that is as far through the span as the present item is through all the open lists.
    pub(super) fn risen(&self, span: Span, column: Column) -> i128 {
        let places = self
            .positions
            .iter()
            .map(|position| (position.index.min(position.len - 1), position.len));
        let (mut at, mut count) = (0_u64, 1_u64);
        for (index, len) in places.chain([(column.index, column.count)]) {
            at = at.saturating_mul(len).saturating_add(index);
            count = count.saturating_mul(len);
        }
        let offset = (u128::from(span.width()) * u128::from(at)).checked_div((count - 1).into());
        offset.map_or(span.high, |offset| span.at(offset as u64))
    }

    /// The part of a span that the input's spread allows. In a small input, that is the numbers near zero.
    #[inline]
    pub(super) fn narrowed(&self, field: FieldId, span: Span) -> Span {
        match self.spread {
            Spread::Small { reach, large } => {
                span.around(if large == Some(field) { span.high } else { 0 }, reach)
            }
            _ => span,
        }
    }

    /// Moves a planned value, if a rule has rejected the field's earlier values. The first few tries stay near the
    /// planned value, so that the input keeps its shape. Later tries go further and further from it.
    #[inline]
    pub(super) fn strayed(
        &self,
        field: FieldId,
        span: Span,
        planned: i128,
        source: &mut ChoiceSource,
    ) -> i128 {
        let rejections = self.rejections[field.0];
        if rejections == 0 {
            return planned;
        }
        let random = &mut source.random;
        match if rejections < NEARBY_TRIES { 0 } else { random.up_to(7) } {
            0..=3 => {
                let step = i128::from(random.up_to(4 * rejections));
                let mut nearby = [planned.saturating_sub(step), planned.saturating_add(step)];
                random.shuffle(&mut nearby);
                nearby
                    .into_iter()
                    .find(|&value| span.contains(value))
                    .unwrap_or_else(|| source.uniform(span))
            }
            4 => *random.pick(&[span.low, span.high, planned]),
            5 => span.at(random.mostly_small(span.width())),
            _ => source.uniform(span),
        }
    }
}

fn extreme(span: Span, source: &mut ChoiceSource) -> i128 {
    match source.random.one_in(5) {
        true => source.uniform(span.around(0, 1)),
        false => *source.random.pick(&[span.low, span.high]),
    }
}

/// Plans a value that is in no list, such as a capacity. In most shapes it is at its greatest, since such a value
/// often makes a solution slow whatever the lists hold.
fn lone_value(position: ListPosition, column: Column, span: Span) -> Option<i128> {
    match position.pattern {
        Pattern::Uniform | Pattern::Clustered | Pattern::Runs => None,
        Pattern::Small if position.seed.is_some() => Some(span.nearest(1)),
        // Lone values with the same bounds may be a start and a goal, as in `s t`. Graph shapes begin at the lowest
        // vertex, so the first value goes there.
        Pattern::Graph(_) | Pattern::Alternating if column.count > 1 && column.index == 0 => {
            Some(span.low)
        }
        Pattern::Least | Pattern::RiseAndFall => Some(span.low),
        Pattern::OneBelow => Some(span.around(span.high, 1).low),
        Pattern::TwoBelow => Some(span.around(span.high, 2).low),
        Pattern::GreatestPrime => crate::syntax::prime_near(span.high, span).or(Some(span.high)),
        Pattern::Equal | Pattern::FewDistinct => Some(span.at(span.width() / 2)),
        _ => Some(span.high),
    }
}
