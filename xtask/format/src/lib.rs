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
//! each part of this crate does. Its comments use these terms:
//!
//! | Term | Meaning |
//! |---|---|
//! | Field | The declaration of one number, character, word or line. In a list or a loop, a field has many values |
//! | Rule, promise | A condition after `where`, and a property after `as`, such as `distinct` or `tree` |
//! | Round | One pass through the body of a loop |
//! | Terminator | A round that ends a loop by its values, such as a line of zeros |
//! | Cell | One number or letter of a list, such as `a[i]` |
//! | Size | A number that decides how large an input is, such as a count, a word's length or a number of vertices |
//! | Ceiling | The furthest that a size, a value or a total can go in any valid input, as far as can be proved |
//! | Shape | A kind of largest input, such as "rising values". Its *pattern* says how the values of a list are arranged |
//! | Aim | A further largest input, planned for a ceiling that no shape reaches |
//! | Plan, draw | To plan a value is to pick it by a shape or by chance. To draw it is to fix it as the input's next value |
//! | Mend | To move a value to a nearby one that keeps the rules and promises |
//! | Replay | Making an input from a recorded choice sequence, which the shrinker may have edited |
//!
//! Invariants:
//!
//! - Every generated input is parsed too, and all that is reported about the input comes from that parse.
//! - No valid input goes past a ceiling.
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
