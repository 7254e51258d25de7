//! The command line.

pub mod commands;
mod options;
mod watch;
