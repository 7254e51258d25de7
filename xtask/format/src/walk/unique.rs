//! Remembering the values that may not be repeated.

use crate::syntax::Value;
use gridwalk_choices::{QuickHasher, QuickHashing};
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

/// The values that have been used so far.
///
/// Only their hashes are kept. Among a million values, two share a hash with odds of 1 in 30,000,000.
#[derive(Default)]
pub struct Used {
    hashes: HashSet<u64, QuickHashing>,
    /// The same hashes in the order of insertion, so that a round can be undone. The log starts at the first
    /// call of [`Used::mark`], which a parser never makes.
    log: Option<Vec<u64>>,
}

impl Used {
    /// Returns false if the value has been used before in the same `scope`.
    pub fn insert(&mut self, scope: impl Hash, value: &Value) -> bool {
        let mut hasher = QuickHasher::default();
        scope.hash(&mut hasher);
        value.feed(&mut hasher);
        let is_new = self.hashes.insert(hasher.finish());
        if is_new && let Some(log) = &mut self.log {
            log.push(hasher.finish());
        }
        is_new
    }

    pub fn mark(&mut self) -> usize {
        self.log.get_or_insert_default().len()
    }

    pub fn go_back(&mut self, mark: usize) {
        for hash in self.log.get_or_insert_default().drain(mark..) {
            self.hashes.remove(&hash);
        }
    }
}
