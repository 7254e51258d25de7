//! What a variable holds.

use super::VariableId;
use gridwalk_choices::QuickHasher;
use std::hash::Hasher;
use std::sync::Arc;

/// The value of a variable or an expression. A character is held as its code point, and a word as a list of those.
#[derive(Clone, Debug, Default, PartialEq, PartialOrd)]
pub enum Value {
    /// The variable has not been read yet, or nothing needs its value.
    #[default]
    Unset,
    Int(i128),
    Float(f64),
    Bool(bool),
    List(Arc<[Value]>),
    Tuple(Arc<[Value]>),
    /// A set, identified by the variable that it was created in. Its members are in the `State`.
    Set(VariableId),
}

impl Value {
    pub fn word(letters: impl IntoIterator<Item = char>) -> Self {
        Self::List(letters.into_iter().map(|letter| Self::Int(u32::from(letter).into())).collect())
    }

    /// The letters of a word or of a character.
    pub fn letters(&self) -> Option<Vec<char>> {
        let letter = |value: &Self| char::from_u32(value.int()?.try_into().ok()?);
        match self {
            Self::List(items) => items.iter().map(letter).collect(),
            single => Some(vec![letter(single)?]),
        }
    }

    #[inline]
    pub fn int(&self) -> Option<i128> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn float(&self) -> Option<f64> {
        if let Self::Float(number) = self {
            Some(*number)
        } else {
            self.int().map(|int| int as f64)
        }
    }

    /// How many values this one is made of, counting itself. That measures the work of comparing it with another.
    pub(super) fn weight(&self) -> u64 {
        match self {
            Self::List(items) | Self::Tuple(items) => {
                1 + items.iter().map(Self::weight).sum::<u64>()
            }
            _ => 1,
        }
    }

    /// Calls `visit` with each item of a list. Nested lists are entered, and are not passed to `visit` themselves.
    pub(super) fn for_each_cell(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::List(items) => items.iter().for_each(|item| item.for_each_cell(visit)),
            cell => visit(cell),
        }
    }

    /// A hash that stands in for the value. Among a million values, two share a hash with odds of 1 in 30,000,000.
    pub(super) fn hash(&self) -> u64 {
        let mut hasher = QuickHasher::default();
        self.feed(&mut hasher);
        hasher.finish()
    }

    /// Writes the value to a hasher. Equal values write the same.
    #[inline]
    pub(crate) fn feed(&self, hasher: &mut impl Hasher) {
        match self {
            Self::Int(number) => match i64::try_from(*number) {
                Ok(narrow) => hasher.write_u64(narrow as u64),
                Err(_) => hasher.write_i128(*number),
            },
            Self::List(items) | Self::Tuple(items) => Self::feed_all(items, hasher),
            // Adding zero turns a negative zero into a positive one, to which it is equal.
            Self::Float(number) => hasher.write_u64((number + 0.0).to_bits()),
            Self::Bool(truth) => hasher.write_u64((*truth).into()),
            Self::Unset | Self::Set(_) => hasher.write_u64(0),
        }
    }

    fn feed_all(items: &[Self], hasher: &mut impl Hasher) {
        hasher.write_usize(items.len());
        items.iter().for_each(|item| item.feed(hasher));
    }

    pub(super) fn occurrences(&self, wanted: &Self) -> i128 {
        match self {
            _ if self == wanted => 1,
            Self::List(items) => items.iter().map(|item| item.occurrences(wanted)).sum(),
            _ => 0,
        }
    }
}
