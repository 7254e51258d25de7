//! The command line.

mod bundling;
pub mod commands;
mod options;
mod watch;
