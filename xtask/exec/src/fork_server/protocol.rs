//! What the runner and a fork server say to each other, over the socket that is the server's stdin.
//!
//! The server sends an empty [`Reply`] once it is ready. The runner then sends one byte for each run,
//! with three descriptors attached: the run's stdin, stdout and stderr. The server replies when the run is over.

use core::ffi::CStr;

/// If this variable is in a program's environment, loading the library turns that program into a fork server.
pub const SERVE_VARIABLE: &CStr = c"GRIDWALK_FORK_SERVER";

/// How one run went.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Reply {
    /// The run's exit status, encoded as the system call `wait` gives it.
    pub status: i64,
    pub cpu_microseconds: i64,
    pub memory_kib: i64,
    /// Nonzero if the run started a process and left it behind.
    pub has_left_processes: i64,
}
