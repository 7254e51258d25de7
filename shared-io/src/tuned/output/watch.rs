//! Noticing, in a build with debug assertions, that output is lost or overtaken.
//!
//! Both mistakes end in a panic, so that a backtrace shows where they were made.

use std::fs::File;
use std::io::{stdout, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Once;

use crate::tuned::descriptor::{at_exit, borrow};

/// The exit handler takes no argument, so this is global.
static IS_HOLDING: AtomicBool = AtomicBool::new(false);

/// Watches the buffer of the `Io` that writes to stdout.
pub struct Watch {
    /// How much stdout had taken when the buffer got its first byte that is not blank.
    start: Option<u64>,
}

impl Watch {
    pub fn new() -> Self {
        static REGISTERED: Once = Once::new();
        REGISTERED.call_once(|| at_exit(fail_if_holding));
        Self { start: None }
    }

    /// Records that the buffer holds unwritten output. Whitespace alone does not count, since
    /// the answer is whole without it.
    #[inline]
    pub fn note(&mut self, bytes: &[u8]) {
        if !IS_HOLDING.load(Relaxed) && !bytes.iter().all(u8::is_ascii_whitespace) {
            IS_HOLDING.store(true, Relaxed);
            self.start = position_in_stdout();
        }
    }

    pub fn before_sending(&mut self) {
        IS_HOLDING.store(false, Relaxed);
        let is_overtaken = self.start.take().and_then(has_text_after) == Some(true);
        if is_overtaken && !std::thread::panicking() {
            panic!("a `print!` overtook output in the `Io`; write both to it, or flush it first");
        }
    }
}

extern "C" fn fail_if_holding() {
    if IS_HOLDING.load(Relaxed) {
        // A panic must not unwind into the C library.
        let _ = std::panic::catch_unwind(|| {
            panic!("the process exited with output still in the `Io`; call `io.exit()` instead")
        });
        std::process::abort();
    }
}

/// `None` for a pipe or a terminal, which has no position.
fn position_in_stdout() -> Option<u64> {
    stdout().flush().ok()?;
    borrow(1).stream_position().ok()
}

/// Whether stdout has got more than blanks since that position.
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
