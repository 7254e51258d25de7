//! What the parts of a sentence mean, and how a row combines them.

use crate::facts::fact::{Fact, Property, Subject};
use crate::facts::line::{Group, Place};
use crate::facts::output::OutputRule;
use crate::facts::templates::Template;
use crate::formula::{Chain, Expr, Relation};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Expr(Expr),
    Names(Vec<Expr>),
    /// Characters, words or numbers that a value may be.
    Options(Vec<String>),
    Relation(Relation),
    Chain(Chain),
    Property(Property),
    Subject(Subject),
    Fact(Fact),
    Place(Place),
    Group(Group),
    Template(Template),
    OutputRule(OutputRule),
}

/// A type that a [`Meaning`] can hold.
pub trait Part: Into<Meaning> {
    fn within(meaning: &Meaning) -> Option<Self>;
}

macro_rules! parts {
    ($($variant:ident($held:ty)),*) => {$(
        impl From<$held> for Meaning {
            fn from(part: $held) -> Self {
                Self::$variant(part)
            }
        }

        impl Part for $held {
            fn within(meaning: &Meaning) -> Option<Self> {
                if let Meaning::$variant(part) = meaning { Some(part.clone()) } else { None }
            }
        }
    )*};
}

parts!(
    Expr(Expr),
    Names(Vec<Expr>),
    Options(Vec<String>),
    Relation(Relation),
    Chain(Chain),
    Property(Property),
    Subject(Subject),
    Fact(Fact),
    Place(Place),
    Group(Group),
    Template(Template),
    OutputRule(OutputRule)
);

/// The meanings of what a row has matched, from left to right. The row takes some out, and puts its own in. What is
/// then left is the meaning of the row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts(pub(super) Vec<Rc<Meaning>>);

impl Parts {
    /// Removes and returns the first meaning of the type `T`.
    pub fn take<T: Part>(&mut self) -> Option<T> {
        let (at, part) = self.0.iter().enumerate().find_map(|(at, m)| Some((at, T::within(m)?)))?;
        self.0.remove(at);
        Some(part)
    }

    pub fn has<T: Part>(&self) -> bool {
        self.iter().any(|meaning| T::within(meaning).is_some())
    }

    pub fn take_all<T: Part>(&mut self) -> Vec<T> {
        std::iter::from_fn(|| self.take()).collect()
    }

    /// Appends a meaning. It always returns `Some`, so that a row's function can end with this call.
    pub fn put(&mut self, part: impl Part) -> Option<()> {
        self.0.push(Rc::new(part.into()));
        Some(())
    }

    pub fn put_all<T: Part>(&mut self, parts: impl IntoIterator<Item = T>) -> Option<()> {
        parts.into_iter().try_for_each(|part| self.put(part))
    }

    pub fn put_first(&mut self, part: impl Part) -> Option<()> {
        self.0.insert(0, Rc::new(part.into()));
        Some(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Meaning> {
        self.0.iter().map(|meaning| &**meaning)
    }
}
