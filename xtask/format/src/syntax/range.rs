//! Bounds once they are evaluated, and what a type allows.

use super::{Field, Kind, Promise};
use gridwalk_choices::Span;

/// Bounds whose expressions have been evaluated. Both ends are inclusive, and an end that is not stated is `None`.
#[derive(Clone, Copy, Default)]
pub struct Range<T> {
    pub low: Option<T>,
    pub high: Option<T>,
}

impl Range<i128> {
    /// The range from the lower of the stated lower ends to the higher of the stated upper ends.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.into_iter().chain(other.low).min(), high: self.high.max(other.high) }
    }

    /// Fills in the missing ends for a tree or a permutation of `len` items. Their numbers start at 1 unless a
    /// bound says otherwise, and the length gives the last one.
    pub fn numbered(self, promises: &[Promise], len: u64) -> Self {
        let Some(count) = promises.iter().find_map(|promise| promise.numbered(len)) else {
            return self;
        };
        let low = self.low.unwrap_or(1);
        Self { low: Some(low), high: self.high.or(Some(low.saturating_add(i128::from(count) - 1))) }
    }

    /// The part of `whole` that is within this range. If there is none, the result's `low` is above its `high`.
    #[inline]
    pub fn within(self, whole: Span) -> Span {
        let low = self.low.map_or(whole.low, |low| low.max(whole.low));
        Span { low, high: self.high.map_or(whole.high, |high| high.min(whole.high)) }
    }
}

impl Field {
    #[inline]
    pub(crate) fn offset(&self) -> i128 {
        if let Kind::Integer(integer) = &self.kind { integer.offset } else { 0 }
    }

    /// All the values that the field's type allows. For a word, these are its lengths.
    #[inline]
    pub(crate) fn whole_span(&self) -> Span {
        match &self.kind {
            Kind::Integer(integer) => integer.span,
            Kind::Char(_) => Span { low: 1, high: 1 },
            _ => Span { low: 1, high: u64::MAX.into() },
        }
    }
}
