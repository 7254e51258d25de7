//! Keeping the promise that an integer is prime.

use crate::syntax::{is_prime, prime_near};
use gridwalk_choices::{Span, Taken};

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

/// Takes the first free prime from `value` on, going round at the end of the span. Returns `None` if no prime is
/// free. The composites on the way are taken too, so that no later search tests them again.
pub fn take_prime(taken: &mut Taken, mut value: i128) -> Option<i128> {
    loop {
        value = taken.try_take_from(value)?;
        if u64::try_from(value).is_ok_and(is_prime) {
            return Some(value);
        }
    }
}
