//! Writing.

mod buffer;
mod digits;
mod writable;

pub use buffer::Output;
pub use writable::{Fixed, Writable};
