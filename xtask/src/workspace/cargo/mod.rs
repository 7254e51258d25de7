//! All that depends on Cargo's insides: its metadata, messages, lock file and build folder, and the
//! mirror that shows it only a part of a large workspace.

mod building;
mod clashes;
pub mod dependencies;
mod freshness;
mod loading;
pub mod lock_file;
pub(super) mod mirror;
pub mod sweep;

pub use building::{Profile, build};
