//! Making one file of a solution for an online judge, and verifying it.
//!
//! The text itself comes from `gridwalk_bundler`. This module tells it what the judge offers.

mod cargo;
pub mod clipboard;
mod compile;
mod draft;
mod judges;
mod toolchain;
mod verify;

pub use draft::{Draft, Drafter, Refusal, SIGNATURE, Variant};
pub use judges::OnlineJudge;
pub use verify::{check_rust_version, check_syntax, verify};
