//! A problem's input format as a value, and the one interpreter that generates and parses inputs by it.
//!
//! ```text
//! Outline --study(samples)--> Format --generate(parameters)--> an input
//!                                    --parse(text)-------> its choice sequence, or where it breaks the format
//! ```
//!
//! A [`SyntaxTree`] is what a solution's reads or a format file say; `gridwalk-analysis` makes one. The
//! samples add where lines break, and whatever bounds are not stated.
//!
//! Invariants:
//!
//! - Every input that is generated, from any parameters, also parses.
//! - No solution is run, and no file is read.
//! - Work is bounded by [`MOST_BYTES`] and [`MOST_STEPS`], whatever the format says.

mod alphabets;
mod enumerate;
mod expr;
mod facts;
mod fault;
mod generate;
mod infer;
mod loosen;
mod parse;
mod print;
mod promise;
mod prune;
mod range;
mod series;
mod side;
mod terminators;
mod tree;
mod unique;
mod walk;

pub use alphabets::DoubtfulAlphabet;
pub use expr::{Binary, Expr, Unary, Value};
pub use generate::{Generated, NoInput};
pub use infer::Mismatch;
pub use parse::{Violation, count_tokens, fingerprint};
pub use promise::{Promise, Subject};
pub use shared_io::{REJECTED_STATUS, VALIDATE_VARIABLE};
pub use tree::*;

/// The largest input that is generated.
pub const MOST_BYTES: usize = 64 << 20;
/// How many values, statements and rounds one input may take.
pub const MOST_STEPS: u64 = 100_000_000;
/// How many reads of a format may count or bound something else.
pub const MOST_SIZES: usize = 64;
/// How often a loop with no bound goes round, at most.
pub const MANY_ROUNDS: u64 = 100_000;

/// A syntax tree that has been held against the samples, and is ready for use.
pub struct Format {
    tree: SyntaxTree,
    seen: infer::Seen,
    facts: facts::Facts,
    assumed: generate::Assumed,
    is_cancelled: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Format {
    /// An input can take seconds to make, so that asks now and then whether to give up.
    pub fn cancelled_by(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_cancelled: Box::new(is_cancelled), ..self }
    }

    /// The rules and bounds that could not be evaluated. Only the solution's own build can check them.
    pub fn unchecked(&self) -> &[Place] {
        &self.tree.unchecked
    }
}
