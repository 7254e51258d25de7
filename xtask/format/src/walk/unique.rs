//! Remembering the values that may not come again.

use crate::syntax::Value;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Only hashes are kept. Among a million values, two share one with odds of 1 in 30,000,000.
#[derive(Default)]
pub struct Used {
    hashes: HashSet<u64>,
    /// The same, in order, so that a round can be taken back.
    log: Vec<u64>,
}

impl Used {
    /// Returns false if the value has come before in the same `scope`.
    pub fn insert(&mut self, scope: impl Hash, value: &Value) -> bool {
        let mut hasher = DefaultHasher::new();
        scope.hash(&mut hasher);
        value.feed(&mut hasher);
        let is_new = self.hashes.insert(hasher.finish());
        self.log.extend(is_new.then(|| hasher.finish()));
        is_new
    }

    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn go_back(&mut self, mark: usize) {
        for hash in self.log.drain(mark..) {
            self.hashes.remove(&hash);
        }
    }
}
