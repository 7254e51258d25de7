//! Keeping the promise that an integer is prime.

use crate::syntax::{is_prime, prime_near};
use gridwalk_choices::{Span, Taken};

/// How many searches are remembered.
const REMEMBERED: usize = 4;
/// How many numbers on each side of a value are searched for a prime that suits a list's total.
const NEIGHBOURS: usize = 5000;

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

    /// Moves each end of a pair that `must_be_prime` to a nearby prime, so that the pair still `keeps_promises`.
    pub fn mend_pair(
        &mut self,
        pair: [i128; 2],
        spans: [Span; 2],
        must_be_prime: [bool; 2],
        keeps_promises: impl Fn([i128; 2]) -> bool,
    ) -> Option<[i128; 2]> {
        let mut nearest_within = |end: usize, span: Span| match must_be_prime[end] {
            true => self.near(pair[end], span),
            false => Some(span.nearest(pair[end])),
        };
        let moved = [nearest_within(0, spans[0])?, nearest_within(1, spans[1])?];
        if keeps_promises(moved) {
            return Some(moved);
        }
        // The ends have met or crossed. Leave one where it is, and try the other on each side of it.
        for (fixed, free) in [(0, 1), (1, 0)] {
            let Span { low, high } = spans[free];
            let above = Span::new(low.max(moved[fixed].saturating_add(1)), high);
            let below = Span::new(low, high.min(moved[fixed].saturating_sub(1)));
            for side in [above, below].into_iter().flatten() {
                let Some(number) = nearest_within(free, side) else { continue };
                let mut candidate = moved;
                candidate[free] = number;
                if keeps_promises(candidate) {
                    return Some(candidate);
                }
            }
        }
        None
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

/// Returns a prime near `value` with which a list of primes within `span` can still add up to one of `totals`.
/// `later` is how many values follow this one.
pub fn prime_within_total(value: i128, span: Span, totals: Span, later: i128) -> Option<i128> {
    let span = Span { low: prime_near(span.low, span)?, high: prime_near(span.high, span)? };
    let left_after = |prime: i128| Span {
        low: totals.low.saturating_sub(prime),
        high: totals.high.saturating_sub(prime),
    };
    let allowed = Span::new(
        span.low.max(totals.low.saturating_sub(later.saturating_mul(span.high))),
        span.high.min(totals.high.saturating_sub(later.saturating_mul(span.low))),
    )?;
    // Only the last two values need care. One must be a prime itself, and by Goldbach's conjecture two primes can
    // make up any even number.
    let can_be_completed = |prime: i128| {
        let left = left_after(prime);
        match later {
            1 => prime_near(left.low, left).is_some_and(|last| span.contains(last)),
            2 => left.low < left.high || left.low % 2 == 0,
            _ => true,
        }
    };
    let nearest = prime_near(value, allowed)?;
    let below = (allowed.low..=nearest).rev().take(NEIGHBOURS);
    let above = (nearest..=allowed.high).take(NEIGHBOURS);
    let mut primes = below.chain(above).filter(|&number| is_prime(number as u64));
    Some(primes.find(|&prime| can_be_completed(prime)).unwrap_or(nearest))
}
