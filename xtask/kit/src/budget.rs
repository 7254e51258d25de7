//! Keeping account of the sizes that are drawn again and again, such as each test's n.
//!
//! A size is charged only once that many choices have followed it. Until then it may be a mere
//! number, such as a board's side, which costs nothing however large it is.

use gridwalk_choices::Parameters;
use std::panic::Location;

/// The call in a generator's source that draws a size.
pub type Place = &'static Location<'static>;

/// This much of each size is free, so that a million queries may each hold a short word.
const FREE: u64 = 16;

/// The latest size that one place drew.
struct Claim {
    place: Place,
    size: u64,
    /// The count of choices at which it is charged. `None` once it has been, or if it never will.
    due: Option<u64>,
    /// The list item that it was drawn in.
    item: u64,
    /// The first list item in which this place was charged.
    charged_in: Option<u64>,
    /// Whether it draws on the shared total. The first size outside any list does not.
    is_repeated: bool,
    /// How many times this place has drawn outside any list.
    turns: u64,
}

pub struct Budget {
    left: u64,
    claims: Vec<Claim>,
}

impl Budget {
    /// How many items the lists within lists may hold between them depends on the kind of input.
    pub fn new(parameters: &Parameters) -> Self {
        let left = match parameters {
            // Enough for a grid of 2,000 by 2,000.
            Parameters::Benchmark | Parameters::Largest { .. } | Parameters::Mixed(_) => 4_000_000,
            Parameters::Named(_) => u64::MAX,
            _ => 1_000_000,
        };
        Self { left, claims: Vec::new() }
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    fn find(&self, place: Place) -> Option<usize> {
        let is_here = |claim: &Claim| claim.place.line() == place.line() && claim.place == place;
        self.claims.iter().position(is_here)
    }

    pub fn has_seen(&self, place: Place) -> bool {
        self.find(place).is_some()
    }

    /// Whether a plain loop has drawn sizes. Twice may be no more than two calls of one function.
    pub fn has_seen_loop(&self) -> bool {
        self.claims.iter().any(|claim| claim.turns > 2)
    }

    /// The first list item in which a size from `place` proved to count something.
    pub fn charged_in(&self, place: Place) -> Option<u64> {
        self.claims[self.find(place)?].charged_in
    }

    /// Notes a size that was drawn after `now` choices, in `item`. That is 0 outside any list.
    pub fn claim(&mut self, place: Place, size: u64, now: u64, item: u64) {
        let due = (size > FREE).then(|| now.saturating_add(size));
        let (is_repeated, turns) = (item > 0, u64::from(item == 0));
        let claim = Claim { place, size, due, item, charged_in: None, is_repeated, turns };
        match self.find(place) {
            Some(index) => {
                let Claim { charged_in, turns: earlier, .. } = self.claims[index];
                let turns = earlier + turns;
                self.claims[index] = Claim { charged_in, turns, is_repeated: true, ..claim };
            }
            None => self.claims.push(claim),
        }
    }

    /// Charges the sizes that are due after `now` choices.
    pub fn settle(&mut self, now: u64) {
        for claim in &mut self.claims {
            if claim.due.take_if(|due| *due <= now).is_some() {
                claim.charged_in.get_or_insert(claim.item);
                if claim.is_repeated {
                    self.left = self.left.saturating_sub(claim.size - FREE);
                }
            }
        }
    }
}
