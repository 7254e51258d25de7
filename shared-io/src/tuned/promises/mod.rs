//! The check behind each promise that can follow `as`. `input!` and the runner both call these.
//!
//! The checks see numbers as they are written, before `Usize1` subtracts 1. Each check but `dag`
//! stops at the first item that breaks its promise. So if the iterator reads the items from the
//! input, the reader is left at that item. A check that passes has run its iterator to the end.
//!
//! To add a promise, write its function in one of these modules, and its line in `input_promise!`.

mod graphs;
mod lists;
mod numbering;
mod polygons;
mod tokens;
mod violation;

pub use super::alphabet::Alphabet;
pub use graphs::{
    connected_graph, dag, parents, simple_connected_graph, simple_digraph, simple_graph, tree,
};
pub use lists::{decreasing, distinct, distinct_items, increasing, permutation, sorted};
pub use numbering::NO_END;
pub use polygons::convex_polygon;
pub use tokens::{balanced, decimals, numeral, one_of, prime};
pub use violation::{Checked, Violation};
