//! A format's bounds, rules and promises as a network of constraints on integers.
//!
//! Each *node* of a [`Network`] stands for one number, such as `n` or `n * (n - 1) / 2`, and has an interval that
//! the number is sure to lie in. The intervals of all the nodes together are the *domains*. *Propagation* narrows
//! the domains by the constraints, and *refutes* them if it finds that no values are left. It never removes a value
//! that a valid input could have, but it may leave values that no valid input has. So where an exact answer is
//! needed, `search.rs` splits an interval and propagates each part.
//!
//! A field in a loop has many values, but only one node. The node stands for the field's value in a *typical
//! round*, which can be any one of the rounds.
//!
//! One compiler builds two kinds of network. [`Whole`] has all of a format, and says how large its inputs
//! can be. A [`Lookahead`] has what follows one field, and says which values that field may take next.

mod branches;
mod compiler;
mod convexity;
mod declarations;
mod index;
mod interval;
mod lookahead;
mod loops;
mod network;
mod promises;
mod propagation;
mod search;
mod slicing;
mod symbols;
mod variety;

pub use index::{Counted, Whole};
pub use interval::{ANY, at_least, meet, point};
pub use lookahead::{Lookahead, Subject};
pub use network::{Network, NodeId, Rounds};
pub use propagation::Domains;
pub use search::Direction;
pub use symbols::Probe;
