//! The budget that limits the sum of the sizes that a generator draws repeatedly, such as each
//! test's n.
//!
//! A size n is charged to the budget only after the generator has made n more choices, which shows
//! that it counts items. Otherwise it may be just a number, such as a board's side, which adds
//! nothing to the input's length however large it is.

use gridwalk_choices::Parameters;
use std::panic::Location;

/// The call in a generator's source that draws a size.
pub type CallSite = &'static Location<'static>;

/// This many items of each size are not charged, so that a million queries may each hold a short
/// word.
const FREE_ITEMS: u64 = 16;

/// The latest size that was drawn at one call site.
struct DrawnSize {
    call_site: CallSite,
    size: u64,
    /// The number of choices at which the size is to be charged. `None` if it has been charged
    /// already, or is too small to be.
    due: Option<u64>,
    /// The id of the list item in which the size was drawn.
    item: u64,
    /// The id of the first list item in which a size from this call site was charged.
    charged_in: Option<u64>,
    /// Whether the size counts against the budget. The first one that a call site draws outside any
    /// list does not.
    is_repeated: bool,
    /// How many sizes this call site has drawn outside any list.
    draws_outside_lists: u64,
}

pub struct Budget {
    left: u64,
    sizes: Vec<DrawnSize>,
}

impl Budget {
    /// A full budget. How many items it allows in all nested lists together depends on the kind of
    /// input.
    pub fn new(parameters: &Parameters) -> Self {
        let left = match parameters {
            // Enough for a grid of 2,000 by 2,000.
            Parameters::Benchmark | Parameters::Largest { .. } | Parameters::Mixed(_) => 4_000_000,
            Parameters::Named(_) => u64::MAX,
            _ => 1_000_000,
        };
        Self { left, sizes: Vec::new() }
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    fn find(&self, call_site: CallSite) -> Option<usize> {
        let is_here = |latest: &DrawnSize| {
            latest.call_site.line() == call_site.line() && latest.call_site == call_site
        };
        self.sizes.iter().position(is_here)
    }

    pub fn has_seen(&self, call_site: CallSite) -> bool {
        self.find(call_site).is_some()
    }

    /// Whether sizes were drawn in an ordinary `for` loop, and not in a list. That takes three
    /// draws at one call site, since two may just be two calls of one function.
    pub fn has_seen_loop(&self) -> bool {
        self.sizes.iter().any(|latest| latest.draws_outside_lists > 2)
    }

    /// The id of the first list item in which a size from `call_site` was charged.
    pub fn charged_in(&self, call_site: CallSite) -> Option<u64> {
        self.sizes[self.find(call_site)?].charged_in
    }

    /// Records a size that was drawn after `now` choices. `item` is the id of the current list
    /// item, or 0 outside any list.
    pub fn record(&mut self, call_site: CallSite, size: u64, now: u64, item: u64) {
        let due = (size > FREE_ITEMS).then(|| now.saturating_add(size));
        let (is_repeated, draws_outside_lists) = (item > 0, u64::from(item == 0));
        let latest = DrawnSize {
            call_site,
            size,
            due,
            item,
            charged_in: None,
            is_repeated,
            draws_outside_lists,
        };
        match self.find(call_site) {
            Some(index) => {
                let DrawnSize { charged_in, draws_outside_lists: earlier, .. } = self.sizes[index];
                let draws_outside_lists = earlier + draws_outside_lists;
                self.sizes[index] =
                    DrawnSize { charged_in, draws_outside_lists, is_repeated: true, ..latest };
            }
            None => self.sizes.push(latest),
        }
    }

    /// Charges the sizes that are due after `now` choices.
    pub fn charge_due_sizes(&mut self, now: u64) {
        for latest in &mut self.sizes {
            if latest.due.is_some_and(|due| due <= now) {
                latest.due = None;
                latest.charged_in.get_or_insert(latest.item);
                if latest.is_repeated {
                    self.left = self.left.saturating_sub(latest.size - FREE_ITEMS);
                }
            }
        }
    }
}
