//! Finding the choices that decide how many more are made: counts, and branches.
//!
//! A format's choice sequence names them. For a generator's: keep its start, zero the rest, and replay it. The replay's length changes only when the
//! part that is kept takes in another count. So bisection finds each, however deep it lies.

use super::Result;
use super::attempts::Shrinker;

impl Shrinker<'_> {
    /// The choice sequence, zeroed from the choice at `end` on.
    fn start_only(&self, end: usize) -> Vec<u64> {
        [&self.best.choices[..end], &self.cleared(end..self.len())].concat()
    }

    fn len_with_start_only(&mut self, end: usize) -> Result<usize> {
        self.replayed_len(&self.start_only(end))
    }

    /// The first count from the choice at `from` on that is above its least.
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
        // The count is in `low..high`. It is usually near, so the steps start small.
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

    /// Calls `pass` with where each count is, for as long as that often shortens the choice sequence.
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

    /// How many choices each item of this count may take: the least, and what the last takes now.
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
