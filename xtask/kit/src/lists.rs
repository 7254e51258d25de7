//! Lists, and lists of lists.

use crate::budget::CallSite;
use crate::draw::span;
use crate::largest::{give_up, MOST_CHOICES};
use crate::Gen;
use gridwalk_choices::{Balance, Growth, ListPosition, OpenList, Span, Style};
use std::ops::RangeInclusive;
use std::panic::Location;

const BENCHMARK_QUERIES: usize = 1_000_000;

/// The state of the list item that is being drawn. Outside any list, the whole input counts as the
/// item.
#[derive(Default)]
pub struct Item {
    /// A number that identifies the item. It is 0 for the whole input.
    pub id: u64,
    pub list: Option<ListPosition>,
    /// How many items like this one are planned in all: the product of the enclosing lists'
    /// lengths.
    pub repeats: u64,
    /// The product of the enclosing lists' minimum lengths.
    fewest_repeats: u64,
    /// How many numbers this item has drawn, not counting those in its inner lists.
    pub values: u64,
    /// How many numbers the previous item drew.
    pub previous_values: u64,
    /// How many times this item has called [`Gen::choose`], not counting its inner lists.
    pub options: u64,
    /// Whether this item has drawn a list's length or a [`Gen::sized`] number.
    pub has_size: bool,
    /// The call sites in this item that got the whole of a bound that all items share, each with
    /// that bound.
    pub full_shares: Vec<(CallSite, u64)>,
    /// Whether the total that [`Gen::tests`] was given leaves no room for another item.
    is_last: bool,
}

impl Item {
    pub fn whole_input() -> Self {
        Self { repeats: 1, fewest_repeats: 1, ..Self::default() }
    }

    /// The planned length of the list that holds this item.
    pub fn list_len(&self) -> u64 {
        self.list.map_or(0, |list| list.len)
    }

    /// Moves on to the item at `index` of the same list.
    fn begin(&mut self, index: u64, id: u64) {
        if let Some(list) = &mut self.list {
            list.index = index;
        }
        self.previous_values = self.values;
        self.id = id;
        self.values = 0;
        self.options = 0;
        self.has_size = false;
        self.full_shares.clear();
    }
}

/// What becomes of a list once its items have used up the budget.
#[derive(Clone, Copy, PartialEq)]
enum WhenBudgetSpent {
    End,
    /// The list continues, and its remaining items are as small as they may be.
    Continue,
}

impl Gen<'_> {
    /// A list whose length grows as a [`Gen::sized`] number does. It shrinks by losing items.
    ///
    /// Lists within lists share one budget, so their bounds may multiply to any number.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        self.budgeted_list(lengths, WhenBudgetSpent::End, item)
    }

    /// A [`Gen::list`] of independent queries. A benchmark gets a million, whatever `counts` says.
    #[track_caller]
    pub fn queries<T>(
        &mut self,
        counts: RangeInclusive<usize>,
        query: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        match self.source.style {
            Style::Benchmark => self.list(0..=BENCHMARK_QUERIES, query),
            Style::Random if self.item.list.is_none() => {
                let counts = span(counts);
                let growth = self.source.growth_of_tests(counts.low as u64, counts.width());
                self.draw_list(counts.low as u64, growth, WhenBudgetSpent::Continue, query)
            }
            _ => self.budgeted_list(counts, WhenBudgetSpent::Continue, query),
        }
    }

    /// A list of tests, for a statement that says "the sum of n over all tests is at most `total`".
    /// Each test is given its n, which is in `sizes`.
    ///
    /// ```
    /// gridwalk_kit::for_seeds(0..20, |g| {
    ///     let tests = g.tests(1..=100, 1..=500, 500, |g, n| g.list(n..=n, |g| g.int(1..=9)));
    ///     assert!(tests.iter().map(Vec::len).sum::<usize>() <= 500);
    ///     g.line(tests.len());
    ///     for numbers in tests {
    ///         g.line(numbers.len());
    ///         g.line(numbers);
    ///     }
    /// });
    /// ```
    #[track_caller]
    pub fn tests<T>(
        &mut self,
        counts: RangeInclusive<usize>,
        sizes: RangeInclusive<usize>,
        total: usize,
        mut test: impl FnMut(&mut Self, usize) -> T,
    ) -> Vec<T> {
        let [(fewest, most), (least, greatest)] =
            [span(counts), span(sizes)].map(|Span { low, high }| (low as u64, high as u64));
        let mut left = total as u64;
        let most = most.min(left.checked_div(least).unwrap_or(most));
        assert!(fewest <= most, "{fewest} tests of size {least} come to more than {total}");
        let (count, mut drawn) = (self.source.growth_of_tests(fewest, most - fewest), 0);
        let is_spread = match self.source.style {
            Style::Largest(shape) => shape.balance == Balance::ManyTests,
            // In half of the other inputs, the total is spread over the tests. Without that, the
            // first few tests would nearly always take all of it.
            _ => self.source.random.one_in(2),
        };
        self.draw_list(fewest, count, WhenBudgetSpent::Continue, |g| {
            drawn += 1;
            let reserved = fewest.saturating_sub(drawn) * least;
            let mut growth = g.source.growth(least, greatest.min(left - reserved) - least);
            if is_spread {
                let sharers = (fewest + count.planned).saturating_sub(drawn) + 1;
                growth.planned = growth.planned.min((left / sharers).saturating_sub(least));
            }
            let size = least + g.draw_size(least, growth);
            left -= size;
            g.item.is_last = left < least;
            test(g, size as usize)
        })
    }

    /// Rows of cells, all of one length. It shrinks by losing rows and columns.
    ///
    /// ```
    /// gridwalk_kit::for_seeds(0..20, |g| {
    ///     let maze = g.grid(1..=30, 1..=30, |g| g.choose(&['.', '#']));
    ///     assert!(maze.iter().all(|row| row.len() == maze[0].len()));
    ///     g.line((maze.len(), maze[0].len()));
    ///     g.lines(maze.iter().map(String::from_iter));
    /// });
    /// ```
    #[track_caller]
    pub fn grid<T>(
        &mut self,
        rows: RangeInclusive<usize>,
        columns: RangeInclusive<usize>,
        mut cell: impl FnMut(&mut Self) -> T,
    ) -> Vec<Vec<T>> {
        let width = self.sized(columns);
        self.list(rows, |g| g.list(width..=width, &mut cell))
    }

    #[track_caller]
    fn budgeted_list<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        when_budget_spent: WhenBudgetSpent,
        item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let lengths = span(lengths);
        let growth = self.budgeted_growth(Location::caller(), lengths.low as u64, lengths.width());
        self.draw_list(lengths.low as u64, growth, when_budget_spent, item)
    }

    fn draw_list<T>(
        &mut self,
        least: u64,
        growth: Growth,
        when_budget_spent: WhenBudgetSpent,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let mut open = OpenList::new(least, growth);
        let list = Some(self.begin_position(open.planned));
        let repeats = self.item.repeats.saturating_mul(open.planned);
        let fewest_repeats = self.item.fewest_repeats.saturating_mul(least);
        if fewest_repeats > MOST_CHOICES && matches!(self.source.style, Style::Largest(_)) {
            give_up();
        }
        let inner = Item { list, repeats, fewest_repeats, ..Item::default() };
        let outer = std::mem::replace(&mut self.item, inner);
        let mut items = Vec::new();
        while self.source.has_next(&mut open) {
            self.give_up_if_too_long();
            self.item.begin(open.len - 1, self.source.made());
            items.push(item(self));
            if self.item.is_last {
                open.most = 0;
            }
            if when_budget_spent == WhenBudgetSpent::End && self.has_item_spent_budget() {
                open.planned = 0;
            }
        }
        self.item = outer;
        self.source.close(open, None);
        items
    }

    /// Whether the item that was just drawn has used up the budget, or a bound that all items
    /// share.
    fn has_item_spent_budget(&mut self) -> bool {
        if !self.item.has_size {
            return false;
        }
        self.budget.charge_due_sizes(self.source.made());
        // If the bound on each item's size is less than the number of items, it cannot also be a
        // bound on the sum of those sizes.
        let is_used_up = |&(call_site, total): &(CallSite, u64)| {
            total >= self.item.list_len() && self.budget.charged_in(call_site).is_some()
        };
        self.budget.is_spent() || self.item.full_shares.iter().any(is_used_up)
    }
}
