//! Adding up numbers, for `where sum(..)`.

/// The argument of `sum`. A number is one term of a total over the rounds of a loop, and a list or
/// a grid holds all the terms of its total.
pub trait Sum {
    /// For a number, its own type. For a list of narrow integers, `i64` or `u64`.
    type Total;
    /// Whether the argument is a list or a grid.
    const IS_LIST: bool;

    /// Returns the number itself, or the list's total. A total that does not fit its type is
    /// clamped.
    fn total_of(terms: &Self) -> Self::Total;
}

/// A number in a list, or an inner list.
pub trait Item {
    /// The type of a total of such items.
    type Total;

    /// Adds the item's numbers to `totals`, which holds a total of integers and a total of floats.
    fn add_to(item: &Self, totals: &mut (i128, f64));
    /// Returns the total of integers or the total of floats, whichever suits this type.
    fn pick_total(totals: (i128, f64)) -> Self::Total;
}

macro_rules! numbers {
    ($($T:ty => $Total:ty),*: |$number:ident, $totals:ident| $add:expr, $pick:expr) => {$(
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

            fn pick_total($totals: (i128, f64)) -> $Total {
                $pick
            }
        }
    )*};
}

numbers!(f32 => f64, f64 => f64: |number, totals| totals.1 += to_f64(*number), totals.1);
numbers!(
    i8 => i64, i16 => i64, i32 => i64, i64 => i64, i128 => i128, isize => isize,
    u8 => u64, u16 => u64, u32 => u64, u64 => u64, u128 => u128, usize => usize:
    |number, totals| totals.0 = totals.0.saturating_add(clamped(*number, i128::MIN, i128::MAX)),
    clamped(totals.0, <Self as Item>::Total::MIN, <Self as Item>::Total::MAX)
);

fn to_f64(number: impl Into<f64>) -> f64 {
    number.into()
}

fn clamped<T: Copy + Default + PartialOrd, U: TryFrom<T>>(number: T, least: U, most: U) -> U {
    U::try_from(number).unwrap_or(if number < T::default() { least } else { most })
}

impl<T: Item> Item for Vec<T> {
    type Total = T::Total;

    fn add_to(list: &Self, totals: &mut (i128, f64)) {
        list.iter().for_each(|item| T::add_to(item, totals));
    }

    fn pick_total(totals: (i128, f64)) -> T::Total {
        T::pick_total(totals)
    }
}

impl<T: Item> Sum for Vec<T> {
    type Total = T::Total;
    const IS_LIST: bool = true;

    fn total_of(list: &Self) -> T::Total {
        let mut totals = (0, 0.0);
        Item::add_to(list, &mut totals);
        T::pick_total(totals)
    }
}

impl<T: Sum> Sum for &T {
    type Total = T::Total;
    const IS_LIST: bool = T::IS_LIST;

    fn total_of(terms: &Self) -> T::Total {
        T::total_of(terms)
    }
}

/// Chooses the error message that suits the argument of `sum`.
pub fn message<T: Sum>(_: &T, of_term: &'static str, of_list: &'static str) -> &'static str {
    if T::IS_LIST {
        of_list
    } else {
        of_term
    }
}
