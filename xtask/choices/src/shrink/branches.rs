//! The shrinking pass for recursive inputs, such as expressions. A choice sequence does not record their tree
//! structure, so this pass has to guess it.

use super::Result;
use super::attempts::{SHORT, Shrinker, TINY};

/// A leaf, or a node without its children, is assumed to take at most this many choices.
const NODE: usize = 4;

impl Shrinker<'_> {
    /// Tries to replace a subtree by one of its descendants. A subtree's choices are contiguous, so deleting the
    /// right number of choices from its start leaves its last child in its place. To leave an earlier child, the
    /// later children must be deleted as well.
    pub fn replace_by_descendants(&mut self) -> Result {
        // Only a format records `counts`, and a format is never recursive, so there is nothing to do.
        if self.best.counts.is_some() {
            return Ok(());
        }
        self.for_each_count(|shrinker, branch| {
            // A node's kind is one of a few options. A choice this large must be a length, and not the kind of a
            // node.
            if shrinker.choice(branch) > TINY as u64 {
                return Ok(());
            }
            let reach = shrinker.allowed_misses().min(SHORT);
            for end in branch + 1..shrinker.len().min(branch + reach) {
                if shrinker.attempt(|choices| drop(choices.drain(branch..end)))? {
                    return Ok(());
                }
            }
            shrinker.replace_by_earlier_child(branch)
        })
    }

    fn replace_by_earlier_child(&mut self, branch: usize) -> Result {
        if self.len() > TINY {
            return Ok(());
        }
        for child in branch + 1..=branch + NODE {
            for start in child + 1..self.len() {
                for end in start + 1..=self.len().min(start + NODE) {
                    let choices = &self.best.choices;
                    let kept =
                        [&choices[..branch], &choices[child..start], &choices[end..]].concat();
                    if self.attempt_sequence(&kept)? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
