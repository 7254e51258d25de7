//! [`Gen`] itself, its methods that draw single values, and those that write the input.

use crate::budget::{Budget, CallSite};
use crate::largest::{give_up, Shaping};
use crate::lists::Item;
use crate::runner::or_fail;
use gridwalk_choices::{ChoiceSource, ListPosition, Parameters, Round, Span};
use shared_io::{Io, Writable};
use std::io::Write;
use std::ops::RangeInclusive;

/// An `f64` holds every decimal of up to 15 digits well enough to print it back.
const EXACT_DECIMALS: f64 = 1e15;

/// An integer type of at most 64 bits.
pub trait Int: Copy + sealed::Widen {}

mod sealed {
    pub trait Widen {
        fn widen(self) -> i128;
        fn narrow(wide: i128) -> Self;
    }
}

macro_rules! ints {
    ($($T:ty)*) => {$(
        impl Int for $T {}

        impl sealed::Widen for $T {
            fn widen(self) -> i128 {
                self as i128
            }

            fn narrow(wide: i128) -> Self {
                wide as Self
            }
        }
    )*};
}
ints!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// A generator's source of choices, and the input that it is writing.
pub struct Gen<'a> {
    pub(crate) source: ChoiceSource,
    pub(crate) shaping: Shaping,
    /// How many lists, explicit or implicit, have been started outside any list.
    pub(crate) outer_lists: u64,
    /// How many choices a largest input may take before the attempt is abandoned.
    pub(crate) most_choices: u64,
    pub(crate) budget: Budget,
    /// The innermost list item that is being drawn, or else the input as a whole.
    pub(crate) item: Item,
    /// The values that are drawn after a [`Gen::sized`] number are treated as a list of that
    /// length, so that a count and a loop get a pattern too. This is the position in that list.
    pub(crate) implicit_list: Option<ListPosition>,
    /// The call site and the value of the first [`Gen::sized`] number outside any list.
    pub(crate) first_size: Option<(CallSite, u64)>,
    /// Whether `first_size` is known to be the number of tests, which an ordinary loop then draws.
    pub(crate) has_test_loop: bool,
    output: Io<'a>,
}

/// Calls `test` with a [`Gen`] for each seed, with no limit on size. Unit tests use this to get
/// random values.
pub fn for_seeds(seeds: std::ops::Range<u64>, mut test: impl FnMut(&mut Gen)) {
    for seed in seeds {
        let parameters = Parameters::Random(Round { seed, size: u64::MAX });
        Gen::new(&parameters, false, std::io::sink()).finish(&mut test);
    }
}

#[track_caller]
pub(crate) fn span<T: Int>(range: RangeInclusive<T>) -> Span {
    let (low, high) = (range.start().widen(), range.end().widen());
    assert!(low <= high, "the range {low}..={high} is empty");
    Span { low, high }
}

pub(crate) fn narrow<T: Int>(wide: i128) -> T {
    T::narrow(wide)
}

impl<'a> Gen<'a> {
    pub(crate) fn new(parameters: &Parameters, is_recorded: bool, output: impl Write + 'a) -> Self {
        Self {
            source: ChoiceSource::new(parameters, is_recorded),
            shaping: Shaping::All,
            outer_lists: 0,
            most_choices: u64::MAX,
            budget: Budget::new(parameters),
            item: Item::whole_input(),
            implicit_list: None,
            first_size: None,
            has_test_loop: false,
            output: Io::new(std::io::empty(), output),
        }
    }

    pub(crate) fn finish(mut self, generate: impl FnOnce(&mut Gen)) -> ChoiceSource {
        generate(&mut self);
        or_fail(self.output.flush());
        self.source
    }

    /// Abandons a largest input that has taken too many choices. Every draw calls this, since the
    /// generator may otherwise never end.
    pub(crate) fn give_up_if_too_long(&self) {
        if self.source.made() >= self.most_choices {
            give_up();
        }
    }

    /// Writes one line of the input. The parts of a tuple or list get spaces between them.
    pub fn line(&mut self, value: impl Writable) {
        or_fail(self.output.writeln(value));
    }

    /// Writes a line for each value.
    pub fn lines(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        values.into_iter().for_each(|value| self.line(value));
    }

    /// A number from anywhere in `range`, biased toward its edges, small values and repeats.
    /// It shrinks toward zero.
    #[track_caller]
    pub fn int<T: Int>(&mut self, range: RangeInclusive<T>) -> T {
        let span = span(range);
        let planned = self.plan_number(span);
        narrow(self.source.int(span, planned))
    }

    /// A number from `range` with at most `places` digits after the point, and with the same bias
    /// as [`Gen::int`]. [`Gen::line`] writes no more digits than that. The range's bounds may have
    /// at most 15 digits in all.
    ///
    /// ```
    /// gridwalk_kit::for_seeds(0..100, |g| {
    ///     let chance = g.float(0.01..=0.99, 2);
    ///     assert!((0.01..=0.99).contains(&chance) && chance.to_string().len() <= "0.25".len());
    /// });
    /// ```
    #[track_caller]
    pub fn float(&mut self, range: RangeInclusive<f64>, places: u8) -> f64 {
        let (low, high) = range.into_inner();
        let unit = 10_f64.powi(places.into());
        let (least, most) = ((low * unit).round(), (high * unit).round());
        let is_exact = least.abs() <= EXACT_DECIMALS && most.abs() <= EXACT_DECIMALS;
        assert!(is_exact, "{low}..={high} with {places} places needs more than 15 digits");
        let least = least as i64 + i64::from(least / unit < low);
        let most = most as i64 - i64::from(most / unit > high);
        assert!(least <= most, "{low}..={high} holds no number with {places} places");
        self.int(least..=most) as f64 / unit
    }

    /// One of `options`. It shrinks toward the first.
    #[track_caller]
    pub fn choose<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "there is nothing to choose from");
        let last = options.len() as u64 - 1;
        let planned = self.plan_option(last);
        options[self.source.choose(0, last, planned) as usize].clone()
    }
}
