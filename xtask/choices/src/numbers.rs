//! Drawing integers.

use crate::{ChoiceSource, Random};

/// The integers from `low` to `high`. There is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The least integer of the span.
    pub low: i128,
    /// The greatest integer of the span.
    pub high: i128,
}

impl Span {
    /// Returns `None` if `low` is above `high`, since the span would be empty.
    #[inline]
    pub fn new(low: i128, high: i128) -> Option<Self> {
        (low <= high).then_some(Self { low, high })
    }

    /// Whether `value` is in the span.
    #[inline]
    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// Returns the integer of the span that is nearest to `value`.
    #[inline]
    pub fn nearest(self, value: i128) -> i128 {
        value.max(self.low).min(self.high)
    }

    /// Clamps `value` to the span, and returns the part of the span that is within `reach` of the result.
    #[inline]
    pub fn around(self, value: i128, reach: i128) -> Self {
        let step = |step| self.nearest(self.nearest(value).saturating_add(step));
        Self { low: step(-reach), high: step(reach) }
    }

    /// Returns `high - low`, or `u64::MAX` if the difference is greater than that.
    #[inline]
    pub fn width(self) -> u64 {
        u64::try_from(self.high.abs_diff(self.low)).unwrap_or(u64::MAX)
    }

    /// Returns `low + offset`, for an offset from 0 to `width()`. If the span is too wide for a `u64`, the
    /// offsets are spread evenly over it instead.
    #[inline]
    pub fn at(self, offset: u64) -> i128 {
        if self.width() < u64::MAX {
            return self.low + i128::from(offset);
        }
        let step = self.high.abs_diff(self.low) / u128::from(u64::MAX);
        let spread = self.low.wrapping_add_unsigned(step * u128::from(offset));
        if offset == u64::MAX { self.high } else { spread }
    }

    /// The greatest distance of any integer in the span from its simplest integer, which is the one nearest to
    /// zero.
    #[inline]
    fn reach(self) -> u128 {
        self.nearest(0).abs_diff(self.low).max(self.nearest(0).abs_diff(self.high))
    }

    #[inline]
    fn has_both_signs(self) -> bool {
        self.low < 0 && self.high > 0
    }
}

/// How strongly one input's numbers are biased toward special values: the bounds, small values, and repeats of
/// recent values. Each random input gets its own bias.
#[derive(Clone)]
pub(crate) struct Bias {
    /// Out of every four draws, how many on average are biased toward a special value.
    in_four: u64,
    /// The kind of special value that this input prefers. It lets some inputs have all their values at the same
    /// bound.
    favourite: u64,
    recent: [i128; 4],
    /// A constant from the solution's source. Values are also biased toward it and its multiples.
    pub number: Option<u64>,
}

impl Bias {
    pub const NONE: Self = Self { in_four: 0, favourite: 0, recent: [0; 4], number: None };

    pub fn new(random: &mut Random, number: Option<u64>) -> Self {
        let in_four = random.up_to(4).max(number.is_some().into());
        Self { in_four, favourite: random.up_to(4), number, ..Self::NONE }
    }

    fn special(&self, span: Span, random: &mut Random) -> Option<i128> {
        if let Some(number) = self.number.filter(|_| random.one_in(2)).map(i128::from) {
            let multiples = u64::try_from(span.high / number).unwrap_or(0);
            let multiple =
                number * i128::from(1 + random.mostly_small(multiples.saturating_sub(1)));
            let near =
                *random.pick(&[number, number, multiple, -number]) + random.pick(&[0, 0, -1, 1]);
            if span.contains(near) {
                return Some(near);
            }
        }
        if random.up_to(3) >= self.in_four {
            return None;
        }
        let is_favourite = self.in_four == 4 || random.one_in(2);
        let kind = if is_favourite { self.favourite } else { random.up_to(4) };
        let offset = i128::from(random.mostly_small(span.width()));
        let special = match kind {
            0 => *random.pick(&[span.low, span.high]),
            1 => span.high - offset.min(2) * i128::from(random.one_in(4)),
            2 => *random.pick(&[span.low + offset, span.high - offset]),
            3 => span.nearest(0).saturating_add(*random.pick(&[offset, -offset])),
            _ => *random.pick(&self.recent),
        };
        span.contains(special).then_some(special)
    }
}

impl ChoiceSource {
    /// Picks a number from anywhere in `span`, without recording a choice. In a random input, the number is
    /// biased toward the bounds, small values and repeats.
    #[inline]
    pub fn any(&mut self, span: Span) -> i128 {
        let uniform = self.uniform(span);
        if self.bias.in_four == 0 {
            return uniform;
        }
        let value = self.bias.special(span, &mut self.random).unwrap_or(uniform);
        self.bias.recent.rotate_right(1);
        self.bias.recent[0] = value;
        value
    }

    /// Picks a uniformly random number from `span`, without recording a choice.
    #[inline]
    pub fn uniform(&mut self, span: Span) -> i128 {
        span.at(self.random.up_to(span.width()))
    }

    /// Makes [`ChoiceSource::any`] uniform from now on. In some inputs the bias is so strong that every draw
    /// gives the same value, and a generator that draws again until it gets a different value would loop for
    /// ever.
    pub fn remove_bias(&mut self) {
        self.bias = Bias::NONE;
    }

    /// Draws a number from `span`, and records it. The number is `planned`, except in a replay. Shrinking moves
    /// it toward zero.
    #[inline]
    pub fn int(&mut self, span: Span, planned: i128) -> i128 {
        let value = self.propose_int(span, planned);
        self.keep_int(span, value);
        value
    }

    /// Draws several numbers that must satisfy a constraint together, such as the two ends of an edge. `mend`
    /// turns the proposed numbers into the nearest ones that satisfy it, and its results are recorded.
    #[inline]
    pub fn mended<const N: usize>(
        &mut self,
        spans: [Span; N],
        planned: [i128; N],
        mend: impl FnOnce([i128; N]) -> [i128; N],
    ) -> [i128; N] {
        let values = mend(std::array::from_fn(|at| self.propose_int(spans[at], planned[at])));
        spans.into_iter().zip(values).for_each(|(span, value)| self.keep_int(span, value));
        values
    }

    /// In a replay, decodes a number from the choices that [`ChoiceSource::keep_int`] recorded. Otherwise returns
    /// `planned`, clamped to the span.
    #[inline]
    fn propose_int(&mut self, span: Span, planned: i128) -> i128 {
        if self.style != crate::Style::Replay || self.has_overrun() {
            return span.nearest(planned);
        }
        let mut distance = u128::from(self.propose(0));
        if span.reach() > u64::MAX.into() {
            distance = distance << 64 | u128::from(self.propose(0));
        }
        let (simplest, distance) = (span.nearest(0), distance.min(span.reach()));
        let wants_below = span.has_both_signs() && self.propose(0) > 0;
        let fits = |bound: i128| distance <= simplest.abs_diff(bound);
        match wants_below && fits(span.low) || !fits(span.high) {
            true => simplest.wrapping_sub_unsigned(distance),
            false => simplest.wrapping_add_unsigned(distance),
        }
    }

    /// Records a number as its distance from the span's value nearest to zero, and then its sign if that can
    /// vary. They are separate choices, so that halving the distance always gives a simpler number.
    #[inline]
    fn keep_int(&mut self, span: Span, value: i128) {
        if !self.is_recorded() {
            return self.keep(0, 0);
        }
        let distance = value.abs_diff(span.nearest(0));
        if span.reach() > u64::MAX.into() {
            self.keep((distance >> 64) as u64, (span.reach() >> 64) as u64);
        }
        self.keep(distance as u64, span.reach().try_into().unwrap_or(u64::MAX));
        if span.has_both_signs() {
            self.keep((value < 0).into(), 1);
        }
    }
}
