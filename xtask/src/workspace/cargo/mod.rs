//! All code that depends on how Cargo works inside: its metadata, messages, lock file and build
//! folder. This includes the mirror, a stand-in for a large workspace that shows Cargo only some of
//! the members.

mod building;
mod clashes;
pub mod dependencies;
mod freshness;
mod loading;
pub mod lock_file;
pub(super) mod mirror;
pub mod sweep;

pub use building::{Profile, build};
