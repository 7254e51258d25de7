//! The source of all random inputs. It is used both by generators that are written with `gridwalk-kit` and by
//! `gridwalk-format`, which makes inputs from a format.
//!
//! An input is made by a [`ChoiceSource`], which follows some [`Parameters`]. Each of its decisions is a
//! *choice*: a number for which lower means simpler. The [`ChoiceSequence`] gives the same
//! input again, and an edited choice sequence gives a similar one. That is how inputs are mutated and shrunk.
//!
//! Invariants:
//!
//! - Any list of numbers is a usable choice sequence. A number that is out of range for its choice is clamped,
//!   and once the list runs out, further choices are zero.
//! - A constraint, such as "these values differ", is kept by correcting a value that breaks it. The corrected
//!   value is what is recorded.
//! - The same parameters give the same input, within a release.
//! - Nothing here starts a process or reads a file.

#![warn(missing_docs)]

mod graphs;
mod hashing;
pub mod hostile;
mod lists;
#[cfg(feature = "editing")]
mod mutate;
mod numbers;
mod parameters;
pub mod polygons;
mod position;
pub mod protocol;
mod random;
mod sequence;
mod shape;
#[cfg(feature = "editing")]
pub mod shrink;
mod source;
mod structure;
mod taken;

pub use graphs::{Components, SimpleEdges};
pub use hashing::{QuickHasher, QuickHashing};
pub use lists::{Growth, MANY_TESTS, OpenList, ranks};
#[cfg(feature = "editing")]
pub use mutate::mutate;
pub use numbers::Span;
pub use parameters::{Mix, Parameters, Round};
pub use position::{Column, ListPosition};
pub use random::Random;
pub use sequence::{ChoiceSequence, Count};
pub use shape::{Balance, Content, Pattern, Shape};
pub use source::{Checkpoint, ChoiceSource, Style};
pub use structure::{Edge, GraphShape, TreeShape};
pub use taken::Taken;
