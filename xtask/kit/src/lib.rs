//! The library for writing generators, brute forces, checkers and interactors.
//!
//! A generator draws all of its randomness from a [`Gen`]. The runner records those draws, and
//! shrinks a failure by editing the choice sequence and running the generator on it again.
//!
//! ```no_run
//! use gridwalk_kit::{Gen, Generator};
//!
//! fn random(g: &mut Gen) {
//!     let values = g.list(1..=200_000, |g| g.int(-1000..=1000));
//!     g.line(values.len());
//!     g.line(values);
//! }
//!
//! Generator::new(random).run();
//! ```
//!
//! # What you can draw
//!
//! | Call | Gives | Shrinks toward |
//! |---|---|---|
//! | [`Gen::int`], [`Gen::float`] | A number, often an edge, a small one or a repeat | Zero |
//! | [`Gen::sized`] | A count, or a number that makes the brute force slow | The least |
//! | [`Gen::choose`] | One of some options | The first |
//! | [`Gen::list`], [`Gen::queries`], [`Gen::grid`] | Items, or rows of them | Fewer |
//! | [`Gen::tests`] | Tests whose sizes have a bounded sum | Fewer and smaller |
//! | [`Gen::distinct`], [`Gen::string`] | Different numbers; a word | Fewer and lower |
//! | [`Gen::permutation`], [`Gen::shuffle`] | An order | Shorter, and sorted |
//! | [`Gen::tree`], [`Gen::connected_graph`], [`Gen::graph`] | A node count and edges | Fewer of both |
//!
//! [`Gen::line`] and [`Gen::lines`] write them. [`Generator::case`] adds a case that `check` always runs.
//!
//! # Sizes
//!
//! Each round of `stress` has a size, which caps how far a list's length or a `sized` number may rise
//! above its lower bound. Sizes start at 1 and mostly stay small, and some grow toward the setting
//! `max-size`. A seed and a size always give the same input, within a release.
//!
//! Lists within lists share a budget of 1,000,000 items, or 4,000,000 in a largest input and for
//! `bench`. Once it is spent, inner lists are as short as they may be, and the outer list ends. The
//! first 16 items of each inner list are free, and the list that passes the budget is drawn whole.
//!
//! # The largest inputs
//!
//! These have every length and `sized` number at its greatest, in each of ten shapes. A graph starts
//! with a tree of the shape, and its other edges are random.
//!
//! | Shape | Values | Trees |
//! |---|---|---|
//! | `greatest` | All at the upper bound | A path |
//! | `random` | Uniform | Random |
//! | `rising` | From the lower bound to the upper | A path |
//! | `falling` | From the upper bound to the lower | A path with a leaf on each node |
//! | `least` | All at the lower bound | A star |
//! | `many-small` | Uniform, in as many tests as there may be | Random |
//! | `alternating` | At the two bounds by turns, so a pair is the widest range | A path that ends in a star |
//! | `few-distinct` | Four different ones | A star |
//! | `equal` | One, between the bounds | A binary tree |
//! | `rise-and-fall` | Up to the middle of the list, then down | A path that ends in a star |
//!
//! - A length that is drawn for each test, with a bound above 100, is taken to have that bound on its
//!   sum too. `many-small` divides it among the tests, and the other shapes give it all to the first.
//! - If a generator draws again until a value is valid, and no value of the shape is, those values
//!   are uniform instead.
//! - An input may take 64 MiB and 20,000,000 choices. Past that, its sizes are lowered until it fits.
//!
//! # Helping the shrinker
//!
//! The shrinker cuts items, joins lists, replaces a subtree by its child, and lowers and reorders
//! values. A failure that needs thousands of values is shrunk only in bulk. Three habits help:
//!
//! - Draw a list and print its length, rather than a count and then a loop. Both shrink, but a list
//!   tells the shrinker where its items are.
//! - Draw any count with [`Gen::sized`], since [`Gen::int`] takes no notice of the round's size.
//! - Make each draw valid, or mend it, rather than drawing again until it is. Every draw that is
//!   thrown away stays in the choice sequence.

#![warn(missing_docs)]

mod brute;
mod budget;
pub mod canvas;
mod draw;
mod generator;
mod graphs;
mod judging;
mod largest;
mod lists;
mod patterns;
mod runner;
mod sequences;
mod sizes;
#[cfg(test)]
mod tests;

pub use brute::{brute_force, decline_unless};
pub use draw::{for_seeds, Gen, Int};
pub use generator::Generator;
pub use judging::{checker, interactor, wrong, Contestant, Rejection, Ruling};
pub use runner::unwritten;
