//! Fast, checked input and output for online-judge solutions.
//!
//! ```
//! use shared_io::{input, Io, Result};
//!
//! fn solve(io: &mut Io) -> Result {
//!     input! { io, n: usize in 1..=100_000, mut points: [(i64, i64); n] }
//!     points.sort();
//!     io.writeln(points[0])
//! }
//!
//! // A solution's `main` is `shared_io::run(solve)`. A test runs it on a string:
//! assert_eq!(shared_io::run_str("2\n5 1\n3 4\n", solve)?, "3 4\n");
//!
//! let error = shared_io::run_str("2\n5 1\n3 x\n", solve).unwrap_err();
//! assert!(error.to_string().starts_with("line 3, column 3, in `points`: expected"));
//! # Ok::<(), shared_io::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Declare and read the input | [`input!`], [`read_value!`] |
//! | Read values one call at a time | [`Io::read`], [`Io::read_in`], [`Io::read_vec`], [`Io::has_more`] |
//! | Read text | [`Io::read_word`], [`Io::read_bytes`], [`Io::read_chars`], [`Io::read_line`] |
//! | Refuse an input by a rule of your own | [`Io::error`] |
//! | Write values | [`Io::write`], [`Io::writeln`], [`Fixed`], `writeln!(io, ..)` |
//! | Write lists and tables | [`Io::write_lines`], [`Io::writeln_joined`], [`Io::write_grid`] |
//! | Write `Yes` or `No`, or raw bytes | [`Io::write_yes_no`], [`Io::write_bytes`] |
//! | Read or write a type of your own | [`Readable`], [`Writable`] |
//! | Start and end | [`run()`], [`run_with_stack`], [`run_str`], [`Io::new`], [`Io::exit`] |
//!
//! Input is a sequence of tokens between blanks. A blank is any Unicode white space, a zero-width
//! space or a byte-order mark. Lines end in LF, CRLF or CR, and a final 0x1A is ignored. A number
//! may be 1,000 bytes long, and a word or a line 256 MiB.
//!
//! Nothing is read until it is asked for, and output is flushed before every read that may block,
//! so an interactive solution needs nothing extra. Write only through [`Io`]: text from
//! `println!` would come out before earlier text that is still in the buffer.
//!
//! This is the tuned reader. A bundle may get the lean one instead, which has the same calls and
//! gives the same values for valid input, but has terse errors and knows only ASCII blanks.

#![cfg_attr(not(feature = "lean"), warn(missing_docs, unsafe_op_in_unsafe_fn))]

#[doc(hidden)]
pub mod count;
mod decimal;
mod grammar;
pub mod marker;
mod run;
#[doc(hidden)]
pub mod sum;
#[cfg(test)]
mod tests;
mod writing;

#[cfg(feature = "lean")]
mod lean;
#[cfg(not(feature = "lean"))]
mod tuned;

pub use marker::{Bytes, Chars, Isize1, Parsed, Usize1};
pub use run::{run_str, run_with_stack};

#[cfg(feature = "lean")]
pub use lean::*;
#[cfg(not(feature = "lean"))]
pub use run::run;
#[cfg(not(feature = "lean"))]
pub use tuned::{declare, promises, Error, Fixed, Integer, Io, Readable, Result, Writable};
#[cfg(not(any(feature = "lean", feature = "bundled")))]
pub use tuned::{REJECTED_STATUS, VALIDATE_VARIABLE};
