//! Planning a value by where it stands. A generator's code is opaque, so that is partly a guess.

use crate::largest::Shaping;
use crate::Gen;
use gridwalk_choices::{Column, ListPosition, Pattern, Shape, Span, Style};

/// An item's first draws are taken for its fields, and any more for a loop within it.
const FIELDS: u64 = 8;

impl Gen<'_> {
    pub(crate) fn begin_position(&mut self, len: u64) -> ListPosition {
        // A list within a list is told by the outer one, and any other by how many came before it.
        self.outer_positions += u64::from(self.item.list.is_none());
        let position = self
            .draw
            .begin_list(len, 2 * self.outer_positions + u64::from(self.item.list.is_some()));
        match self.shaping {
            Shaping::Nothing => ListPosition { pattern: Pattern::Uniform, seed: None, ..position },
            _ => position,
        }
    }

    /// The shape of a largest input, unless its values are left uniform.
    pub(crate) fn shape(&self) -> Option<&'static Shape> {
        match self.draw.style {
            Style::Largest(shape) if self.shaping != Shaping::Nothing => Some(shape),
            _ => None,
        }
    }

    /// A number that fits the pattern of its list, or else one by chance.
    pub(crate) fn plan_number(&mut self, span: Span) -> i128 {
        self.patterned_number(span).unwrap_or_else(|| self.draw.any(span))
    }

    pub(crate) fn patterned_number(&mut self, span: Span) -> Option<i128> {
        self.watch_for_excess();
        let index = self.item.values;
        self.item.values += 1;
        // So many draws for one item suggest a loop that waits for a valid value.
        if index == 16 * self.draw.size.min(1 << 18) + 4096 {
            self.draw.remove_bias();
        }
        let is_largest = self.shape().is_some();
        match (self.item.list, &mut self.counted) {
            (Some(list), _) if index < FIELDS => self.draw.patterned(
                list.of_column(index),
                Column { index, count: self.item.width },
                span,
            ),
            _ if index >= FIELDS && self.shaping == Shaping::FirstDraws => None,
            (_, Some(counted)) if is_largest || counted.index < counted.len => {
                let planned = self.draw.patterned(*counted, Column::ONLY, span);
                counted.index += 1;
                planned
            }
            _ => self.lone_number(span),
        }
    }

    /// A number before any size may well be a count itself, so the shapes that need a long run of values
    /// make it the greatest.
    fn lone_number(&mut self, span: Span) -> Option<i128> {
        let offset = match self.shape()?.pattern {
            Pattern::Uniform => return None,
            Pattern::Least => 0,
            Pattern::Equal => span.width() / 2,
            _ => span.width(),
        };
        if self.item.list.is_none() && offset > FIELDS {
            self.counted = Some(self.begin_position(offset.saturating_add(1)));
        }
        Some(span.at(offset))
    }

    /// One of the options from 0 to `last`. Options are often kinds of query, so they do not count as
    /// an item's fields, and most shapes leave them mixed.
    pub(crate) fn plan_option(&mut self, last: u64) -> u64 {
        self.watch_for_excess();
        self.item.options += 1;
        let is_shaped = self.item.options <= FIELDS || self.shaping == Shaping::All;
        let reached = self.item.list.map(|list| {
            (u128::from(list.index) * u128::from(last + 1) / u128::from(list.len)) as u64
        });
        match (self.shape().filter(|_| is_shaped).map(|shape| shape.pattern), reached) {
            (Some(Pattern::Least), _) => 0,
            (Some(Pattern::Greatest), _) => last,
            (Some(Pattern::Rising), Some(reached)) => reached,
            (Some(Pattern::Falling), Some(reached)) => last.saturating_sub(reached),
            _ => self.draw.random.up_to(last),
        }
    }
}
