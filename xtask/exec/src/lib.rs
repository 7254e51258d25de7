//! Runs programs under limits, and compares their outputs.
//!
//! Unlike the `xtask` crate, this crate is built with optimisations, so it is kept small to compile quickly. Its
//! public functions are not generic, because generic code would be compiled in the calling crate. It knows
//! nothing of problems or verdicts, and prints nothing.
//!
//! The module for each operating system provides a type `Running`. Dropping a `Running` ends the program and
//! every process that the program started.

mod activity;
mod cancel;
mod compare;
mod fork_server;
mod limits;
mod program;
mod scratch;
mod stack;
mod stopwatch;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code)]
mod system;

pub use activity::{Activity, ActivityMeter};
pub use cancel::{CancelToken, Cancelled};
pub use compare::{Comparison, Mode, TextPosition};
pub use fork_server::ForkServers;
pub use limits::{Exit, Limits, Run, ShellLimits, Usage};
pub use program::Program;
pub use scratch::{Scratch, ScratchFile};
pub use stack::with_stack;
pub use stopwatch::Stopwatch;
pub use system::{
    Running, Stream, is_executable, serve_if_launcher, shell_limits, unenforced, wind_down,
};
