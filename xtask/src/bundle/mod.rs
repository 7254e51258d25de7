//! Turning a solution and its libraries into a single file for an online judge, called a bundle,
//! and verifying that file.
//!
//! For a crate, `gridwalk_bundler` produces the text, and `crates.rs` tells it what the judge
//! provides. `source.rs` does the same job for a source file in any language. From there on, every
//! bundle is verified, written and submitted in the same way.

mod bundler;
mod c;
mod cargo;
pub mod clipboard;
mod compile;
mod crates;
pub mod destination;
mod imports;
mod judges;
mod rust_code;
mod source;
mod submit;
mod toolchain;
mod verify;

pub use bundler::{Bundler, Candidate, Refusal};
pub use judges::OnlineJudge;
pub use submit::{Link, SubmitCommand};
pub use verify::{check_without_judging, verify};
