//! Meeting `where once(x)` for an integer `x`, by moving a repeat on to the next value that is free.

use super::primes::take_prime;
use crate::syntax::prime_candidates;
use gridwalk_choices::{Span, Taken};

/// The values that one field has had, in one run of its loop.
pub struct Used {
    /// Identifies that run of the loop.
    run: u64,
    span: Span,
    taken: Taken,
}

/// Returns `value`, or the next value that the field has not had in this run of its loop. A value from a round that
/// was undone still counts as used. If no value is free, `value` is returned, and the walk will report the broken
/// rule.
pub fn unused(used: &mut Option<Used>, run: u64, span: Span, value: i128) -> i128 {
    taken_in_run(used, run, span).and_then(|taken| taken.try_take_from(value)).unwrap_or(value)
}

/// As [`unused`], for a field whose values must be primes.
pub fn unused_prime(used: &mut Option<Used>, run: u64, span: Span, value: i128) -> i128 {
    let taken = prime_candidates(span).and_then(|span| taken_in_run(used, run, span));
    taken.and_then(|taken| take_prime(taken, value)).unwrap_or(value)
}

/// Returns `None` if the field's span has changed since the run began.
fn taken_in_run(used: &mut Option<Used>, run: u64, span: Span) -> Option<&mut Taken> {
    used.take_if(|used| used.run != run);
    let used = used.get_or_insert_with(|| Used { run, span, taken: Taken::none_of(span) });
    if used.span == span { Some(&mut used.taken) } else { None }
}
