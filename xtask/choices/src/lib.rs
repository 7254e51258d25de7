//! The one source of random inputs. The kit's generators and the interpreter of formats both use it.
//!
//! An input is made by a [`ChoiceSource`], which follows some [`Parameters`]. Each of its decisions is a
//! *choice*: a number for which lower means simpler. The [`ChoiceSequence`] gives the same
//! input again, and an edited choice sequence gives a similar one. That is how inputs are mutated and shrunk.
//!
//! Invariants:
//!
//! - Any list of numbers is a usable choice sequence. Each is brought within the range of its choice, and zeros
//!   follow the last.
//! - A promise, such as "these values differ", is kept by mending a value that breaks it. The mended
//!   value is the one recorded.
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
