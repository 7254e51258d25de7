//! Writing the output: its buffer, and the conversion of integers to text.

mod buffer;
pub mod digits;

pub use buffer::Output;
#[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
pub mod monitor;
