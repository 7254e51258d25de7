//! Choosing the lengths of lists and the values of sizes, within the budget.

use crate::budget::CallSite;
use crate::draw::{narrow, span};
use crate::{Gen, Int};
use gridwalk_choices::{Balance, Growth, Shape, Style};
use std::ops::RangeInclusive;
use std::panic::Location;

/// In a largest input, if a size is drawn repeatedly and its bound is above this, the bound is
/// assumed to apply to the sum of those sizes too. Statements usually say so, and the input is
/// valid even if the statement does not.
const SUM_THRESHOLD: u64 = 100;

impl Gen<'_> {
    /// A number that makes the brute force slow, such as a board's side. It stays near the start of
    /// `range` while the runner asks for small inputs, and shrinks toward there.
    #[track_caller]
    pub fn sized<T: Int>(&mut self, range: RangeInclusive<T>) -> T {
        let span = span(range);
        let (call_site, least) = (Location::caller(), span.low.max(0) as u64);
        let growth = self.budgeted_growth(call_site, least, span.width());
        let grown = self.draw_size(least, growth);
        if self.item.list.is_none() {
            self.first_size.get_or_insert((call_site, least + grown));
        }
        narrow(span.low + i128::from(grown))
    }

    /// Draws by how much a size exceeds its lower bound `least`, and starts an implicit list of
    /// that size.
    pub(crate) fn draw_size(&mut self, least: u64, growth: Growth) -> u64 {
        self.give_up_if_too_long();
        let grown = self.source.choose(0, growth.most, growth.planned);
        self.implicit_list = Some(self.begin_position(least + grown));
        grown
    }

    /// Plans by how much a size exceeds its lower bound `least`, within what the budget has left,
    /// and records the size in the budget.
    pub(crate) fn budgeted_growth(
        &mut self,
        call_site: CallSite,
        least: u64,
        width: u64,
    ) -> Growth {
        let mut growth = self.source.growth(least, width);
        self.budget.charge_due_sizes(self.source.made());
        let is_repeated = self.item.list.is_some() || self.budget.has_seen(call_site);
        if is_repeated && self.budget.is_spent() {
            growth.planned = 0;
        } else if let Style::Largest(shape) = self.source.style {
            let greatest = least + growth.most;
            if growth.most > 0 && greatest > SUM_THRESHOLD {
                growth.planned = self.share_of(greatest, call_site, shape).saturating_sub(least);
            }
        }
        self.budget.record(call_site, least + growth.planned, self.source.made(), self.item.id);
        self.item.has_size = true;
        growth
    }

    /// The part of `total` that this draw gets, where `total` bounds the sum of all sizes from
    /// `call_site`.
    fn share_of(&mut self, total: u64, call_site: CallSite, shape: &Shape) -> u64 {
        let loop_count = match self.first_size {
            Some((first, count)) if self.has_test_loop && first != call_site => Some(count),
            _ => None,
        };
        let is_in_list = self.item.list.is_some();
        if shape.balance == Balance::ManyTests {
            let repeats = if is_in_list { self.item.repeats } else { loop_count.unwrap_or(1) };
            return total / repeats.max(1);
        }
        // The total is used up only by an earlier test. If one test draws twice at this call site,
        // as for two arrays, both draws get the whole total.
        let is_used_up = match self.budget.charged_in(call_site) {
            Some(item) if is_in_list => item != self.item.id,
            Some(_) => loop_count.is_some(),
            None => false,
        };
        if is_used_up {
            return 0;
        }
        self.item.full_shares.push((call_site, total));
        total
    }
}
