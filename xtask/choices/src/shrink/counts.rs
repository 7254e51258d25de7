//! Finding the choices that decide how many further choices are made, such as a list's length or the kind of a
//! node in an expression. They are all called *counts* here.
//!
//! A choice sequence from a format records its counts. In one from a generator, they are found by trial: keep a
//! prefix of the choices, set the rest to zero, and replay. As the prefix grows, the replay's length changes only
//! when the prefix takes in another count. So a binary search finds each count, however deeply it is nested.

use super::Result;
use super::attempts::Shrinker;

impl Shrinker<'_> {
    /// Returns the best choices, with every value from the index `end` on set to zero.
    fn start_only(&self, end: usize) -> Vec<u64> {
        [&self.best.choices[..end], &self.cleared(end..self.len())].concat()
    }

    fn len_with_start_only(&mut self, end: usize) -> Result<usize> {
        self.replayed_len(&self.start_only(end))
    }

    /// Returns the index of the first count at or after `from` that is above its lower bound, and so could be
    /// lowered.
    pub fn next_count(&mut self, from: usize) -> Result<Option<usize>> {
        if from >= self.len() {
            return Ok(None);
        }
        if let Some(counts) = &self.best.counts {
            let later = counts[counts.partition_point(|count| count.choice < from)..].iter();
            return Ok(later.map(|count| count.choice).find(|&choice| self.choice(choice) > 0));
        }
        let len_without = self.len_with_start_only(from)?;
        if len_without == self.len() {
            return Ok(None);
        }
        // The count's index is in `low..high`. It is usually near `from`, so the search starts with small steps.
        let (mut low, mut high, mut step) = (from, self.len(), 1_usize);
        while high - low > 1 {
            let middle = low + step.min((high - low) / 2);
            if self.len_with_start_only(middle)? == len_without {
                (low, step) = (middle, step.saturating_mul(step + 1).min(high));
            } else {
                high = middle;
            }
        }
        Ok(Some(low))
    }

    /// Calls `pass` with the index of each count in turn. Gives up once too many calls in a row have failed to
    /// shorten the choice sequence.
    pub fn for_each_count(&mut self, mut pass: impl FnMut(&mut Self, usize) -> Result) -> Result {
        let (mut from, mut patience) = (0, self.patience());
        while patience.is_left() {
            let Some(count) = self.next_count(from)? else { break };
            let len = self.len();
            pass(self, count)?;
            patience.note(self.len() < len);
            from = count + 1;
        }
        Ok(())
    }

    /// Estimates how many choices one item of this count takes, by lowering the count by one and seeing how much
    /// shorter the replay gets. There are up to two estimates: for an item of zeros, and for the last item as it
    /// is now.
    pub fn item_widths(&mut self, count: usize) -> Result<Vec<usize>> {
        let mut widths = Vec::new();
        if self.choice(count) == 0 {
            return Ok(widths);
        }
        for mut choices in [self.start_only(count + 1), self.best.choices.clone()] {
            let len = self.replayed_len(&choices)?;
            choices[count] -= 1;
            widths.push(len.saturating_sub(self.replayed_len(&choices)?));
        }
        widths.retain(|&width| width > 0);
        widths.dedup();
        Ok(widths)
    }
}
