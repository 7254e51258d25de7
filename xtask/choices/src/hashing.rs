//! A quick hasher for integers.

use crate::Random;
use std::hash::{BuildHasherDefault, Hasher};

/// Mixes each integer that it is given as well as [`Random`] does.
///
/// The standard hasher also guards against keys that an attacker has chosen, which makes it several times slower.
#[derive(Default)]
pub struct QuickHasher(u64);

/// Makes a `HashMap` or a `HashSet` use [`QuickHasher`].
pub type QuickHashing = BuildHasherDefault<QuickHasher>;

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = Random::new(self.0 ^ key).any();
    }

    #[inline]
    fn write_usize(&mut self, key: usize) {
        self.write_u64(key as u64);
    }

    #[inline]
    fn write_u128(&mut self, key: u128) {
        self.write_u64(key as u64);
        self.write_u64((key >> 64) as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
