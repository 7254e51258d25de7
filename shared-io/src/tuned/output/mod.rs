//! The buffer and the digits that writing is made of.

mod buffer;
pub mod digits;

pub use buffer::Output;
#[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
pub mod watch;
