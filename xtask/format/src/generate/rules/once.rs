//! Meeting `where once(x)` for an integer `x`, by moving a repeat on to the next value that is free.

use gridwalk_choices::{Span, Taken};

/// The values that one field has had, in one run of its loop.
pub struct Used {
    /// Tells that run from any other.
    run: u64,
    span: Span,
    taken: Taken,
}

/// A value from a round that was taken back stays used. If that leaves none, the rule is left to break.
pub fn unused(used: &mut Option<Used>, run: u64, span: Span, value: i128) -> i128 {
    used.take_if(|used| used.run != run);
    let used = used.get_or_insert_with(|| Used { run, span, taken: Taken::none_of(span) });
    if used.span == span { used.taken.try_take_from(value).unwrap_or(value) } else { value }
}
