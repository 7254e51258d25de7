//! The functions that run a solution. They flush its output and report its error.

#[cfg(feature = "lean")]
use crate::lean::{fail, run};
#[cfg(not(feature = "lean"))]
use crate::tuned::fail;
use crate::{Io, Result};
use std::thread;

/// Runs a solution on stdin and stdout.
///
/// The output is flushed even if the solution fails or panics. An error is printed as one line on
/// stderr, and the process exits with status 1. If the output pipe was closed, the process ends
/// normally and prints nothing.
///
/// If the environment variable `SHARED_IO_VALIDATE` is set, an input that breaks a declared rule
/// gives status 43 instead, and the message starts with the solution's file and line.
///
/// ```
/// shared_io::run(|io| io.writeln("Hello"));
/// ```
#[cfg(not(feature = "lean"))]
pub fn run(solve: impl FnOnce(&mut Io) -> Result) {
    let mut io = Io::standard();
    let result = solve(&mut io);
    io.finish(result);
}

/// Like [`run`], on a stack of `mebibytes` MiB, for deep recursion where the judge's stack is small.
///
/// ```
/// fn depth(n: u32) -> u32 {
///     if n == 0 { 0 } else { 1 + depth(n - 1) }
/// }
/// shared_io::run_with_stack(256, |io| io.writeln(depth(1_000_000)));
/// ```
pub fn run_with_stack(mebibytes: usize, solve: impl FnOnce(&mut Io) -> Result + Send + 'static) {
    let builder = thread::Builder::new().stack_size(mebibytes.saturating_mul(1 << 20));
    match builder.spawn(|| run(solve)).map(|thread| thread.join()) {
        Ok(Ok(())) => {}
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => fail(format!("cannot make the stack: {error}")),
    }
}

/// Runs a solution on a string and returns what it wrote, for tests.
///
/// ```
/// let output = shared_io::run_str("20 22", |io| {
///     shared_io::input! { io, a: i64, b: i64 }
///     io.writeln(a + b)
/// });
/// assert_eq!(output.unwrap(), "42\n");
/// ```
pub fn run_str(input: &str, solve: impl FnOnce(&mut Io) -> Result) -> Result<String> {
    let mut output = Vec::new();
    Io::new(input.as_bytes(), &mut output).run_until_exit(solve)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}
