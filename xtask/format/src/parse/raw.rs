//! Facts about the bytes of an input, which need no format.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// How many numbers and words an input has.
pub fn count_tokens(input: &[u8]) -> u64 {
    input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count() as u64
}

/// A hash that tells inputs apart. The runner calls it, but it is defined here because this crate is built with
/// optimisation and the runner is not.
pub fn fingerprint(input: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(input)
}
