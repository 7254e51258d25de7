//! A problem's input format as a value, and the one interpreter that generates and parses inputs by it.
//!
//! ```text
//! SyntaxTree --infer(samples)--> Format --generate(parameters)--> an input, and its measures
//!                                       --validate(text)--------> where the text breaks the format
//!                                       --reach(measures)-------> how near some inputs came to its limits
//! ```
//!
//! A [`SyntaxTree`] holds what a solution's reads or a format file say; `gridwalk-analysis` makes one. The samples
//! then show where lines break, and stand in for any bounds that are not stated. `docs/architecture.md` says what
//! each part of this crate does, and explains its terms.
//!
//! Invariants:
//!
//! - Every input that is generated is parsed too, and what is said of it comes from that.
//! - No valid input passes a ceiling.
//! - No solution is run, and no file is read.
//! - Work is bounded by [`MOST_BYTES`] and [`MOST_STEPS`], whatever the format says.

mod constraints;
mod enumerate;
mod format;
mod generate;
mod infer;
mod limits;
mod model;
mod parse;
mod series;
mod syntax;
mod walk;

pub use format::{Format, Generated};
pub use generate::NoInput;
pub use infer::{DoubtfulAlphabet, Mismatch};
pub use limits::Reach;
pub use parse::{Measures, Violation, count_tokens, fingerprint};
pub use shared_io::{REJECTED_STATUS, VALIDATE_VARIABLE};
pub use syntax::*;

/// The size in bytes of the largest input that is generated.
pub const MOST_BYTES: usize = 64 << 20;
/// How many values, statements and rounds one input may take.
pub const MOST_STEPS: u64 = 100_000_000;
/// How many sizes a format may have. A size is a number that counts or bounds other parts of the input.
pub const MOST_SIZES: usize = 64;
/// The most rounds that are generated for a loop with no bound.
pub const MANY_ROUNDS: u64 = 100_000;
