//! The types of integer that a field can have.

use gridwalk_choices::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntegerType {
    pub name: &'static str,
    /// The numbers that may be written in the input.
    pub span: Span,
    /// What is subtracted from the written number to give the variable's value. It is 1 for `Usize1`.
    pub offset: i128,
}

impl IntegerType {
    /// The type of a field for which the solution names none. The samples may later show that the field is a float
    /// or a word.
    pub const UNTYPED: Self = Self::new("i128", i128::MIN + 1, i128::MAX - 1, 0);

    const fn new(name: &'static str, low: i128, high: i128, offset: i128) -> Self {
        Self { name, span: Span { low, high }, offset }
    }

    pub fn named(name: &str) -> Option<Self> {
        macro_rules! types {
            ($($T:ident)*) => {
                [$(Self::new(stringify!($T), $T::MIN as i128, $T::MAX as i128, 0)),*]
            };
        }
        let others = [
            Self::new("u128", 0, i128::MAX, 0),
            Self::new("Usize1", 1, u64::MAX.into(), 1),
            Self::new("Isize1", i64::MIN as i128 + 1, i64::MAX.into(), 1),
        ];
        let plain = types!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);
        plain.into_iter().chain(others).find(|known| known.name == name)
    }
}
