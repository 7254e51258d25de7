//! Detecting two mistakes, in a build with debug assertions: the process exits with output still in
//! the buffer, or a `print!` comes out before earlier output that is still in the buffer.
//!
//! Both mistakes end in a panic, so that a backtrace shows where they were made.

use std::fs::File;
use std::io::{stdout, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Once;

use crate::tuned::descriptor::{at_exit, borrow};

/// Whether the buffer holds more than white space. The exit handler takes no argument, so this is
/// global.
static HAS_UNSENT_OUTPUT: AtomicBool = AtomicBool::new(false);

/// Watches the buffer of the `Io` that writes to stdout.
pub struct Monitor {
    /// The position in stdout at the time that the buffer got its first byte that is not blank.
    start: Option<u64>,
}

impl Monitor {
    pub fn new() -> Self {
        static REGISTERED: Once = Once::new();
        REGISTERED.call_once(|| at_exit(fail_if_output_is_unsent));
        Self { start: None }
    }

    /// Records that the buffer holds unsent output. White space alone does not count, since the
    /// answer is complete without it.
    #[inline]
    pub fn note(&mut self, bytes: &[u8]) {
        if !HAS_UNSENT_OUTPUT.load(Relaxed) && !bytes.iter().all(u8::is_ascii_whitespace) {
            HAS_UNSENT_OUTPUT.store(true, Relaxed);
            self.start = position_in_stdout();
        }
    }

    pub fn before_sending(&mut self) {
        HAS_UNSENT_OUTPUT.store(false, Relaxed);
        let is_overtaken = self.start.take().and_then(has_text_after) == Some(true);
        if is_overtaken && !std::thread::panicking() {
            panic!("a `print!` overtook output in the `Io`; write both to it, or flush it first");
        }
    }
}

extern "C" fn fail_if_output_is_unsent() {
    if HAS_UNSENT_OUTPUT.load(Relaxed) {
        // A panic must not unwind into the C library.
        let _ = std::panic::catch_unwind(|| {
            panic!("the process exited with output still in the `Io`; call `io.exit()` instead")
        });
        std::process::abort();
    }
}

/// Returns `None` for a pipe or a terminal, which has no position.
fn position_in_stdout() -> Option<u64> {
    stdout().flush().ok()?;
    borrow(1).stream_position().ok()
}

/// Whether anything but white space has been written to stdout since the position `start`.
fn has_text_after(start: u64) -> Option<bool> {
    let len = position_in_stdout()?.checked_sub(start).filter(|&len| len > 0)?;
    // After `2>&1`, what `eprintln!` writes is in the same file.
    let identity = |descriptor| borrow(descriptor).metadata().map(|file| (file.dev(), file.ino()));
    if identity(1).ok()? == identity(2).ok()? {
        return None;
    }
    // Stdout itself may be open for writing only.
    let (mut file, mut printed) = (File::open("/proc/self/fd/1").ok()?, Vec::new());
    file.seek(SeekFrom::Start(start)).ok()?;
    file.take(len.min(1 << 16)).read_to_end(&mut printed).ok()?;
    Some(!printed.iter().all(u8::is_ascii_whitespace))
}
