//! Turning a solution and its libraries into a single file for an online judge, called a bundle,
//! and verifying that file.
//!
//! The crate `gridwalk_bundler` produces the text. This module tells that crate what the judge
//! provides.

mod cargo;
pub mod clipboard;
mod compile;
mod crates;
mod judges;
mod toolchain;
mod verify;

pub use crates::{Bundler, CrateBundle, Refusal, SIGNATURE, Variant};
pub use judges::OnlineJudge;
pub use verify::{check_rust_version, check_syntax, verify};
