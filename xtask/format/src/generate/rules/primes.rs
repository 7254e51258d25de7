//! Keeping the promise that an integer is prime.

use crate::syntax::prime_near;
use gridwalk_choices::Span;

/// How many searches are remembered.
const REMEMBERED: usize = 4;

/// Finds primes, and remembers its last few searches, since many shapes ask for the same few values over and over.
#[derive(Default)]
pub struct Primes {
    searches: [Option<Search>; REMEMBERED],
    /// The entry that the next search replaces.
    oldest: usize,
}

#[derive(Clone, Copy)]
struct Search {
    value: i128,
    span: Span,
    found: Option<i128>,
}

impl Primes {
    /// As [`prime_near`].
    pub fn near(&mut self, value: i128, span: Span) -> Option<i128> {
        let mut known = self.searches.iter().flatten();
        if let Some(search) = known.find(|search| search.value == value && search.span == span) {
            return search.found;
        }
        let found = prime_near(value, span);
        self.searches[self.oldest] = Some(Search { value, span, found });
        self.oldest = (self.oldest + 1) % REMEMBERED;
        found
    }
}
