//! Sharing a grid's total out among its rows.

use super::progress::OpenItem;
use gridwalk_choices::Span;

/// What the values of one list may add up to.
#[derive(Clone, Copy)]
pub struct Totals {
    pub allowed: Span,
    /// The totals among those that leave an equal share for each later row of a grid. For any other list, this is
    /// the same as `allowed`.
    pub even: Span,
}

/// The totals that one row of a grid may have. `left` is what this row and the later ones may add up to together,
/// and each row has `len` values within `span`.
pub fn of_row(left: Span, rows: OpenItem, len: u64, span: Span) -> Totals {
    let later_rows = i128::from(rows.len.saturating_sub(rows.index + 1));
    let by_later = |value: i128| value.saturating_mul(later_rows).saturating_mul(len.into());
    let allowed = Span {
        low: left.low.saturating_sub(by_later(span.high)),
        high: left.high.saturating_sub(by_later(span.low)),
    };
    let [low, high] =
        [left.low, left.high].map(|end| allowed.nearest(end.div_euclid(later_rows + 1)));
    Totals { allowed, even: Span { low, high } }
}
