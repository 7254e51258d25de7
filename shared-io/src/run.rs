//! The entry points, which own flushing and errors.

use crate::{Error, Io, Result};
use std::io::{stderr, stdin, stdout, ErrorKind, Write};
use std::{process, thread};

/// Runs a solution on stdin and stdout.
///
/// What it wrote comes out even if it fails or panics. An error is then printed as one line on
/// stderr, and the process exits with status 1. A closed output pipe is a quiet, normal end.
pub fn run(solve: impl FnOnce(&mut Io) -> Result) {
    let mut io = Io::new(stdin().lock(), stdout().lock());
    if let Err(error) = solve(&mut io).and(io.flush()) {
        let cause = io.slowly(|streams| streams.output.failure.take());
        if cause.map(|cause| cause.kind()) != Some(ErrorKind::BrokenPipe) {
            fail(error);
        }
    }
}

/// Like [`run`], on a stack of `mebibytes` MiB, for deep recursion where the judge's stack is small.
pub fn run_with_stack(mebibytes: usize, solve: impl FnOnce(&mut Io) -> Result + Send + 'static) {
    let builder = thread::Builder::new().stack_size(mebibytes.saturating_mul(1 << 20));
    match builder.spawn(|| run(solve)).map(|thread| thread.join()) {
        Ok(Ok(())) => {}
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => fail(Error::new(format!("cannot make the stack: {error}"))),
    }
}

/// Runs a solution on a string and returns what it wrote, for tests.
pub fn run_str(input: &str, solve: impl FnOnce(&mut Io) -> Result) -> Result<String> {
    let mut output = Vec::new();
    solve(&mut Io::new(input.as_bytes(), &mut output))?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

fn fail(error: Error) -> ! {
    let _ = writeln!(stderr(), "error: {error}");
    process::exit(1)
}
