//! Counting how often a value occurs, for `where count(list, value)`.

/// A list, a word or a grid that may hold a `V`, or a single cell of one.
pub trait Count<V> {
    /// Returns how often `value` occurs in `within`.
    fn count_in(within: &Self, value: V) -> usize;
}

macro_rules! countable {
    ([$($G:tt)*] $T:ty $(where $U:ty)?, |$within:ident, $value:ident: $V:ty| $body:expr) => {
        impl<$($G)*> Count<$V> for $T $(where $U: Count<$V>)? {
            fn count_in($within: &Self, $value: $V) -> usize { $body }
        }
    };
}

macro_rules! cells {
    ($($T:ty)*) => {$(countable!([] $T, |cell, value: $T| usize::from(*cell == value));)*};
}
cells!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 char);

countable!([] str, |word, value: char| word.matches(value).count());
countable!([] String, |word, value: char| Count::count_in(&word[..], value));
countable!([][u8], |word, value: char| Count::count_in(&*String::from_utf8_lossy(word), value));
countable!([V, T: Count<V> + ?Sized] &T, |within, value: V| T::count_in(within, value));
countable!([V: Copy, T: Count<V>] [T], |list, value: V| {
    list.iter().map(|item| T::count_in(item, value)).sum()
});
countable!([V, T] Vec<T> where [T], |list, value: V| Count::count_in(&list[..], value));
