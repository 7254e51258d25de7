//! Reading the input.
//!
//! A token is *plain* if it has the usual form, such as `-123`, and ASCII white space after it. The
//! fast paths read only plain tokens. A *scanner* is a fast path that parses many integers ahead,
//! into a *batch*. Every other token, and every error, goes through the general code in `tokens`,
//! so no result depends on a fast path.

mod batch;
mod errors;
mod float;
mod integer;
mod portable;
mod position;
#[cfg(target_arch = "x86_64")]
mod queries;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2;
mod streams;
mod tokens;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod vector;
mod window;

pub use errors::describe_range;
pub use streams::{Streams, Token};

#[cfg(test)]
pub const SCANNERS: &[(&str, batch::Scanner)] = &[
    ("none", |_, _, _, _| {}),
    ("portable", portable::scan),
    #[cfg(target_arch = "x86_64")]
    ("vector", vector::scan),
];
