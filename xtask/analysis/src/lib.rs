//! Reads an input format out of a Rust solution, or out of a format file.
//!
//! Both go through one front end. A format file is nearly Rust, so `format_file.rs` rewrites its tokens
//! into a block of Rust, and `lower/` turns a block into the steps of a [`SyntaxTree`].
//!
//! Invariants:
//!
//! - Only a closed subset of Rust is followed. The rest is the algorithm, and is passed over.
//! - Nothing is misread in silence. A variable that passed-over code may change is unknown from there
//!   on, and a read that depends on something unknown is a [`SyntaxError`].
//! - In a format file nothing is passed over, and `notation/` refuses what may mean something else.
//!
//! `lost_output.rs` reads the same sources for another purpose: to find output that is lost.

mod declaration;
mod exits;
mod format_file;
mod items;
mod lost_output;
mod lower;
mod notation;

pub use items::Solution;
pub use lost_output::{Location, OutputFault, OutputMistake};

use gridwalk_format::{Place, SyntaxTree};
use std::fmt;

/// Why a format could not be read.
#[derive(Debug)]
pub struct SyntaxError {
    pub place: Place,
    /// From 1.
    pub column: usize,
    pub message: String,
}

impl SyntaxError {
    fn at(file: &std::sync::Arc<str>, span: proc_macro2::Span, message: impl Into<String>) -> Self {
        let start = span.start();
        let place = Place { file: file.clone(), line: start.line.max(1) };
        Self { place, column: start.column + 1, message: message.into() }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.place, self.column, self.message)
    }
}

/// Why a solution gave no format, and what was understood before that.
pub struct Unread {
    pub syntax_error: SyntaxError,
    pub so_far: SyntaxTree,
}

/// `name` is what messages call the file.
pub fn from_format_file(name: &str, text: &str) -> Result<SyntaxTree, SyntaxError> {
    on_a_large_stack(|| {
        let file = name.into();
        lower::format_file(&file, &format_file::as_block(&file, text)?)
    })
}

pub fn from_solution(solution: &Solution) -> Result<SyntaxTree, Box<Unread>> {
    on_a_large_stack(|| lower::solution(solution))
}

/// The first place where the solution is certain to lose output, or to print it out of order.
pub fn output_mistake(solution: &Solution) -> Option<OutputMistake> {
    on_a_large_stack(|| lost_output::find(solution))
}

/// syn recurses as deeply as the text nests. A thread of its own also frees the lexer's copy of the text.
fn on_a_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(512 << 20).spawn_scoped(scope, work);
        let result = thread.expect("a thread can be started").join();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
