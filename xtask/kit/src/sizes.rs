//! Deciding how long a list is, and how great a size.

use crate::budget::Place;
use crate::draw::{narrow, span};
use crate::{Gen, Int};
use gridwalk_choices::{Balance, Growth, Shape, Style};
use std::ops::RangeInclusive;
use std::panic::Location;

/// In a largest input, a repeated size with a greater bound than this is taken to be bounded in sum
/// too. Statements usually say so, and the input is valid even if this one does not.
const LIKELY_SUM: u64 = 100;

impl Gen<'_> {
    /// A number that makes the brute force slow, such as a board's side. It stays near the start of
    /// `range` while the runner asks for small inputs, and shrinks toward there.
    #[track_caller]
    pub fn sized<T: Int>(&mut self, range: RangeInclusive<T>) -> T {
        let span = span(range);
        let (place, least) = (Location::caller(), span.low.max(0) as u64);
        let growth = self.budgeted_growth(place, least, span.width());
        let grown = self.draw_size(least, growth);
        if self.item.list.is_none() {
            self.first_size.get_or_insert((place, least + grown));
        }
        narrow(span.low + i128::from(grown))
    }

    /// Makes the choice of how far a size grows.
    pub(crate) fn draw_size(&mut self, least: u64, growth: Growth) -> u64 {
        self.watch_for_excess();
        let grown = self.draw.choose(0, growth.most, growth.planned);
        self.counted = Some(self.begin_position(least + grown));
        grown
    }

    /// The growth of a size that is held to what the budget has left, and charged to it.
    pub(crate) fn budgeted_growth(&mut self, place: Place, least: u64, width: u64) -> Growth {
        let mut growth = self.draw.growth(least, width);
        self.budget.settle(self.draw.made());
        let is_repeated = self.item.list.is_some() || self.budget.has_seen(place);
        if is_repeated && self.budget.is_spent() {
            growth.planned = 0;
        } else if let Style::Largest(shape) = self.draw.style {
            let greatest = least + growth.most;
            if growth.most > 0 && greatest > LIKELY_SUM {
                growth.planned = self.share_of(greatest, place, shape).saturating_sub(least);
            }
        }
        self.budget.claim(place, least + growth.planned, self.draw.made(), self.item.id);
        self.item.has_size = true;
        growth
    }

    /// What this draw at `place` gets of a `total` that all of its draws share.
    fn share_of(&mut self, total: u64, place: Place, shape: &Shape) -> u64 {
        let loop_count =
            self.first_size.filter(|&(first, _)| self.has_loop && first != place).map(|(_, n)| n);
        let is_in_list = self.item.list.is_some();
        if shape.balance == Balance::ManyTests {
            let repeats = if is_in_list { self.item.repeats } else { loop_count.unwrap_or(1) };
            return total / repeats.max(1);
        }
        // A function that is called twice for one test, as for two arrays, gets the total twice.
        let is_used_up = match self.budget.charged_in(place) {
            Some(item) if is_in_list => item != self.item.id,
            Some(_) => loop_count.is_some(),
            None => false,
        };
        if is_used_up {
            return 0;
        }
        self.item.largest_shares.push((place, total));
        total
    }
}
