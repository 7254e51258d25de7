//! What `where sum(..)` can add up.

/// One term of a total over rounds, or a list or a grid whose values are the terms.
pub trait Sum {
    /// A term's own type. For a list of narrow integers it is `i64` or `u64`.
    type Total;
    /// Whether it is a whole list.
    const IS_LIST: bool;

    /// The term itself, or the list's total. One that does not fit its type is the nearest that does.
    fn total_of(terms: &Self) -> Self::Total;
}

/// A number in a list, or an inner list.
pub trait Item {
    /// The type of a total of such items.
    type Total;

    /// Adds its numbers to a total of integers, and to one of floats.
    fn add_to(item: &Self, totals: &mut (i128, f64));
    /// Whichever of the two is its own.
    fn own(totals: (i128, f64)) -> Self::Total;
}

macro_rules! numbers {
    ($($T:ty => $Total:ty),*: |$number:ident, $totals:ident| $add:expr, $own:expr) => {$(
        impl Sum for $T {
            type Total = $T;
            const IS_LIST: bool = false;

            fn total_of(term: &$T) -> $T {
                *term
            }
        }

        impl Item for $T {
            type Total = $Total;

            fn add_to($number: &$T, $totals: &mut (i128, f64)) {
                $add
            }

            fn own($totals: (i128, f64)) -> $Total {
                $own
            }
        }
    )*};
}

numbers!(f32 => f64, f64 => f64: |number, totals| totals.1 += widened(*number), totals.1);
numbers!(
    i8 => i64, i16 => i64, i32 => i64, i64 => i64, i128 => i128, isize => isize,
    u8 => u64, u16 => u64, u32 => u64, u64 => u64, u128 => u128, usize => usize:
    |number, totals| totals.0 = totals.0.saturating_add(nearest(*number, i128::MIN, i128::MAX)),
    nearest(totals.0, <Self as Item>::Total::MIN, <Self as Item>::Total::MAX)
);

fn widened(number: impl Into<f64>) -> f64 {
    number.into()
}

fn nearest<T: Copy + Default + PartialOrd, U: TryFrom<T>>(number: T, least: U, most: U) -> U {
    U::try_from(number).unwrap_or(if number < T::default() { least } else { most })
}

impl<T: Item> Item for Vec<T> {
    type Total = T::Total;

    fn add_to(list: &Self, totals: &mut (i128, f64)) {
        list.iter().for_each(|item| T::add_to(item, totals));
    }

    fn own(totals: (i128, f64)) -> T::Total {
        T::own(totals)
    }
}

impl<T: Item> Sum for Vec<T> {
    type Total = T::Total;
    const IS_LIST: bool = true;

    fn total_of(list: &Self) -> T::Total {
        let mut totals = (0, 0.0);
        Item::add_to(list, &mut totals);
        T::own(totals)
    }
}

impl<T: Sum> Sum for &T {
    type Total = T::Total;
    const IS_LIST: bool = T::IS_LIST;

    fn total_of(terms: &Self) -> T::Total {
        T::total_of(terms)
    }
}

/// Which of two messages suits these terms.
pub fn message<T: Sum>(_: &T, of_term: &'static str, of_list: &'static str) -> &'static str {
    if T::IS_LIST {
        of_list
    } else {
        of_term
    }
}
