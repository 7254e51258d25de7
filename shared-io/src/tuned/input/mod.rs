//! Reading. Plain integers are parsed ahead in batches; everything else, and every error, goes
//! through the exact code in `tokens`, so no result depends on the fast paths.

mod batch;
mod complaint;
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

pub use complaint::describe_range;
pub use streams::{Streams, Token};

#[cfg(test)]
pub const SCANNERS: &[(&str, batch::Scanner)] = &[
    ("none", |_, _, _, _| {}),
    ("portable", portable::scan),
    #[cfg(target_arch = "x86_64")]
    ("vector", vector::scan),
];
