//! Reads an input format out of a Rust solution, or out of a format file.
//!
//! Both kinds of source go through one front end. A format file is nearly Rust, so `format_file.rs`
//! rewrites its tokens into a block of Rust, and `lower/` turns a block into the steps of a
//! [`SyntaxTree`].
//!
//! Invariants:
//!
//! - Only a fixed subset of Rust is analysed. All other code, which is mostly the solution's
//!   algorithm, is called *unanalysed*: it is only searched for reads, exits and assignments.
//! - A format is never silently wrong. A variable that unanalysed code may change is unknown from
//!   there on, and a read that depends on something unknown is a [`SyntaxError`].
//! - A format file may have no unanalysed code, and `notation/` refuses text that is valid Rust but
//!   was probably meant as Python, C++ or mathematics.
//!
//! `lost_output/` reads the same sources for another purpose: to find buffered output that is lost.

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
    /// The column in the line, counted from 1.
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
pub struct PartialFormat {
    pub syntax_error: SyntaxError,
    pub so_far: SyntaxTree,
}

/// Reads the format out of a format file's `text`. Error messages call the file `name`.
pub fn from_format_file(name: &str, text: &str) -> Result<SyntaxTree, SyntaxError> {
    on_a_large_stack(|| {
        let file = name.into();
        lower::format_file(&file, &format_file::as_block(&file, text)?)
    })
}

pub fn from_solution(solution: &Solution) -> Result<SyntaxTree, Box<PartialFormat>> {
    on_a_large_stack(|| lower::solution(solution))
}

/// The first place where the solution is certain to lose output, or to print it out of order.
pub fn output_mistake(solution: &Solution) -> Option<OutputMistake> {
    on_a_large_stack(|| lost_output::find(solution))
}

/// Runs `work` on a new thread with a large stack, because syn recurses as deeply as the text
/// nests. proc-macro2 keeps a copy of all lexed text in a thread-local, which is freed when the
/// thread ends.
fn on_a_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(512 << 20).spawn_scoped(scope, work);
        let result = thread.expect("a thread can be started").join();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
