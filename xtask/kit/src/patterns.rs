//! Planning each value by its position in a list, so that the list follows a pattern such as
//! "rising". The generator's code cannot be inspected, so the position is partly guessed from the
//! order of its draws.

use crate::largest::Shaping;
use crate::Gen;
use gridwalk_choices::{Column, ListPosition, Pattern, Shape, Span, Style};

/// This many of an item's first draws are assumed to be its fields. Any later ones are assumed to
/// come from a loop within the item.
const MOST_FIELDS: u64 = 8;

impl Gen<'_> {
    /// Chooses the pattern for a new list of `len` items, and returns the position of its first
    /// item.
    pub(crate) fn begin_position(&mut self, len: u64) -> ListPosition {
        // In a mixed input, lists with the same key get the same pattern. Each outermost list has a
        // key of its own, and all the lists inside it share another.
        let is_nested = self.item.list.is_some();
        if !is_nested {
            self.outer_lists += 1;
        }
        let key = 2 * self.outer_lists + u64::from(is_nested);
        let position = self.source.begin_list(len, key);
        match self.shaping {
            Shaping::Nothing => ListPosition { pattern: Pattern::Uniform, seed: None, ..position },
            _ => position,
        }
    }

    /// The shape of a largest input, unless its values are left uniform.
    pub(crate) fn shape(&self) -> Option<&'static Shape> {
        match self.source.style {
            Style::Largest(shape) if self.shaping != Shaping::Nothing => Some(shape),
            _ => None,
        }
    }

    /// A number that fits the pattern of its list, or a random one if there is no pattern.
    pub(crate) fn plan_number(&mut self, span: Span) -> i128 {
        self.patterned_number(span).unwrap_or_else(|| self.source.any(span))
    }

    pub(crate) fn patterned_number(&mut self, span: Span) -> Option<i128> {
        self.give_up_if_too_long();
        let index = self.item.values;
        self.item.values += 1;
        // So many draws for one item suggest a loop that waits for a valid value. Unbiased values
        // give that loop a better chance to end.
        if index == 16 * self.source.size.min(1 << 18) + 4096 {
            self.source.remove_bias();
        }
        let is_largest = self.shape().is_some();
        match (self.item.list, &mut self.implicit_list) {
            (Some(list), _) if index < MOST_FIELDS => self.source.patterned(
                list.of_column(index),
                Column { index, count: self.item.previous_values },
                span,
            ),
            _ if index >= MOST_FIELDS && self.shaping == Shaping::FirstDraws => None,
            (_, Some(implicit_list)) if is_largest || implicit_list.index < implicit_list.len => {
                let planned = self.source.patterned(*implicit_list, Column::ONLY, span);
                implicit_list.index += 1;
                planned
            }
            _ => self.lone_number(span),
        }
    }

    /// Plans a number that is in no list, in a largest input. Such a number may itself be a count.
    /// So a pattern that needs many values, such as "rising", makes it as large as possible, and
    /// the draws after it are treated as a list of that length.
    fn lone_number(&mut self, span: Span) -> Option<i128> {
        let offset = match self.shape()?.pattern {
            Pattern::Uniform => return None,
            Pattern::Least => 0,
            Pattern::Equal => span.width() / 2,
            _ => span.width(),
        };
        if self.item.list.is_none() && offset > MOST_FIELDS {
            self.implicit_list = Some(self.begin_position(offset.saturating_add(1)));
        }
        Some(span.at(offset))
    }

    /// Plans a choice among the options from 0 to `last`. Options are often kinds of query, so they
    /// do not count among an item's fields, and most shapes pick them at random.
    pub(crate) fn plan_option(&mut self, last: u64) -> u64 {
        self.give_up_if_too_long();
        self.item.options += 1;
        let is_shaped = self.item.options <= MOST_FIELDS || self.shaping == Shaping::All;
        let proportional = self.item.list.map(|list| {
            (u128::from(list.index) * u128::from(last + 1) / u128::from(list.len)) as u64
        });
        let shape = if is_shaped { self.shape() } else { None };
        match (shape.map(|shape| shape.pattern), proportional) {
            (Some(Pattern::Least), _) => 0,
            (Some(Pattern::Greatest), _) => last,
            (Some(Pattern::Rising), Some(proportional)) => proportional,
            (Some(Pattern::Falling), Some(proportional)) => last.saturating_sub(proportional),
            _ => self.source.random.up_to(last),
        }
    }
}
