//! The pass for recursive inputs, such as expressions, whose structure no choice sequence marks.

use super::Result;
use super::attempts::{SHORT, Shrinker, TINY};

/// A node's own choices, or those of a leaf, are taken to be at most this many.
const NODE: usize = 4;

impl Shrinker<'_> {
    /// Replaces a subtree by one within it. A subtree's choices lie side by side, so cutting from its
    /// start leaves its last child in its place. An earlier child needs the later ones cut as well.
    pub fn replace_by_descendants(&mut self) -> Result {
        // A format is never recursive.
        if self.best.counts.is_some() {
            return Ok(());
        }
        self.for_each_count(|shrinker, branch| {
            // A greater choice is a count, rather than one of a few kinds of node.
            if shrinker.choice(branch) > TINY as u64 {
                return Ok(());
            }
            let reach = shrinker.affordable().min(SHORT);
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
