//! The order in which an input holds its values.

use crate::formula::{Expr, Name};

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Value(Value),
    Repeat(Repeat),
    /// A query. Its first value is the tag that says which of these follows.
    Query(Value, Vec<QueryKind>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// Within a repeat, its subscripts may include [`Name::any_index`].
    pub name: Name,
    /// The number of the passage that introduces it.
    pub passage: usize,
    /// Whether no blank separates it from a neighbour, so that it must be one character.
    pub is_joined: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The subscript of its first item.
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
    /// No list starts at a huge subscript, with which its count could overflow.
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
