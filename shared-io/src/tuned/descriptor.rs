//! Standard input and output on Linux, without std's line buffering.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::mem::ManuallyDrop;
use std::os::unix::io::FromRawFd;

/// Returns a standard stream as a `File` that is never closed.
pub fn borrow(descriptor: i32) -> ManuallyDrop<File> {
    // SAFETY: std keeps descriptors 0 to 2 open while the process lives, and this closes none.
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}

/// Has the handler called when the process ends, even by `process::exit`.
#[cfg(all(debug_assertions, target_os = "linux", not(feature = "bundled")))]
pub fn at_exit(handler: extern "C" fn()) {
    extern "C" {
        fn atexit(handler: extern "C" fn()) -> i32;
    }
    // SAFETY: this is the C library's signature, and a function lives as long as the process.
    unsafe { atexit(handler) };
}

/// Returns stdout, and whether a read of stdin may wait for another program. If stdin can seek, it
/// is a file, and a read never waits.
pub fn standard() -> (impl Write, bool) {
    (Unbuffered(io::stdout().lock()), borrow(0).stream_position().is_err())
}

/// Writes each block in one call. `Stdout` would split a block at its last line break, and writing
/// whole pages to a file is faster.
struct Unbuffered(io::StdoutLock<'static>);

impl Write for Unbuffered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Any text that `print!` has left in std's buffer was written earlier, so it goes out
        // first.
        self.0.flush()?;
        borrow(1).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
