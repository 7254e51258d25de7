//! The order in which an input holds its values.

use crate::formula::{Expr, Name};

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Value(Value),
    Repeat(Repeat),
    /// A query: its tag, and the kinds of query that the tag chooses among.
    Query(Value, Vec<QueryKind>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// Within a repeat, the name's subscripts may include [`Name::any_index`].
    pub name: Name,
    /// The number of the passage that introduces the value.
    pub passage: usize,
    /// Whether no blank separates the value from a neighbour, so that it must be one character.
    pub is_joined: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The subscript of the first item, such as 0 in `a_0 … a_{n-1}`.
    pub first: i128,
    pub count: Expr,
    pub body: Vec<Item>,
    /// Whether each round is a test of its own.
    pub is_tests: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct QueryKind {
    pub tag: String,
    pub body: Vec<Item>,
}

impl Value {
    pub fn new(name: Name, passage: usize) -> Self {
        Self { name, passage, is_joined: false }
    }
}

impl Repeat {
    /// Whether a list may start at this subscript. A huge one is refused, since the list's count could overflow.
    pub fn can_start_at(first: &i128) -> bool {
        (-1000..=1000).contains(first)
    }
}

impl Item {
    pub fn repeat(count: Expr, body: Vec<Item>) -> Self {
        Self::Repeat(Repeat { first: 1, count, body, is_tests: false })
    }

    /// All the values within some items, in the order of reading.
    pub fn values(items: &[Self]) -> Vec<&Value> {
        let mut values = Vec::new();
        for item in items {
            match item {
                Self::Value(value) => values.push(value),
                Self::Repeat(repeat) => values.extend(Self::values(&repeat.body)),
                Self::Query(tag, kinds) => {
                    values.push(tag);
                    values.extend(kinds.iter().flat_map(|kind| Self::values(&kind.body)));
                }
            }
        }
        values
    }
}
