//! The shrinking pass for a count that is drawn before its items, such as n and then n numbers. It lowers the
//! count, and deletes the same number of items.

use super::Result;
use super::attempts::{SHORT, Shrinker, halvings};
use super::cut::{Cut, Indices};
use super::lists::Parallel;

/// A count is recorded as its distance above its lower bound, and the shrinker does not know that bound. These
/// are the usual lower bounds, with the most common first.
const LIKELY_LEASTS: [usize; 3] = [1, 0, 2];

/// A guess at how the items that belong to a count are laid out, in a choice sequence that does not record them
/// as lists.
#[derive(Clone, Copy)]
struct Layout {
    /// How many parallel arrays follow one another. Each array holds a part of every item.
    arrays: usize,
    /// How many choices an item takes in each array.
    width: usize,
    /// The count's lower bound.
    least: usize,
}

impl Layout {
    /// The layouts to try for items of `width` choices: one array of whole items, or `width` parallel arrays with
    /// one choice for each item.
    fn guesses(width: usize) -> impl Iterator<Item = Self> {
        let parallel = LIKELY_LEASTS.map(|least| Self { arrays: width, width: 1, least });
        let whole = Self { arrays: 1, width, least: LIKELY_LEASTS[0] };
        [whole].into_iter().chain(parallel.into_iter().filter(move |_| width > 1))
    }
}

impl Shrinker<'_> {
    pub fn cut_counted_items(&mut self) -> Result {
        self.cut_counted(Indices::Keep)
    }

    pub fn cut_counted(&mut self, indices: Indices) -> Result {
        self.for_each_count(|shrinker, count| {
            if shrinker.best.counts.is_some() {
                shrinker.cut_from_lists(count, Parallel::Counted, Some(count), indices)?;
                return if indices == Indices::Keep { shrinker.lower(&[count]) } else { Ok(()) };
            }
            if indices == Indices::Keep {
                shrinker.lower(&[count])?;
                shrinker.cut_uneven_items(count)?;
            }
            for parallel in
                [Parallel::AsLong, Parallel::AboutAsLong, Parallel::Inner, Parallel::First]
            {
                shrinker.cut_from_lists(count, parallel, Some(count), indices)?;
            }
            // Guessing layouts is expensive in a long choice sequence. Skip it if lists are recorded after this
            // count, since those have just been tried.
            if shrinker.is_in_coarse_phase() && shrinker.list_from(count).is_some() {
                return Ok(());
            }
            for width in shrinker.item_widths(count)? {
                Layout::guesses(width)
                    .try_for_each(|layout| shrinker.cut_by_layout(count, layout, indices))?;
            }
            Ok(())
        })
    }

    /// Tries to delete runs of items at successive positions, first long runs and then shorter ones. The items
    /// may not start directly after their count, so in a short choice sequence a single item is tried at every
    /// position.
    fn cut_by_layout(&mut self, count: usize, layout: Layout, indices: Indices) -> Result {
        if self.is_in_coarse_phase() && !self.can_lose_an_item(count, layout, indices)? {
            return Ok(());
        }
        for run in halvings(self.len() / (layout.arrays * layout.width)) {
            let (mut start, mut patience) = (count + 1, self.patience());
            let step = if run == 1 && self.len() <= SHORT { 1 } else { run * layout.width };
            while let Some(cut) =
                self.cut_at(start, run, count, layout).filter(|_| patience.is_left())
            {
                if !patience.note(self.attempt_cut(&cut, indices)?) {
                    start += step;
                }
            }
        }
        Ok(())
    }

    /// Tries to delete a single item at three positions, and returns whether one deletion worked. If none does,
    /// the layout is probably a wrong guess, and is not worth a full search in a long choice sequence.
    fn can_lose_an_item(&mut self, count: usize, layout: Layout, indices: Indices) -> Result<bool> {
        let room = (self.len() - count) / layout.arrays;
        for start in [count + 1, count + 1 + room / 3, count + 1 + room * 2 / 3] {
            if let Some(cut) = self.cut_at(start, 1, count, layout)
                && self.attempt_cut(&cut, indices)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Describes the deletion of `run` items, starting at the choice `start`. Returns `None` if the count cannot
    /// be lowered by `run`, or if the items would reach past the end of the choice sequence.
    fn cut_at(&self, start: usize, run: usize, count: usize, layout: Layout) -> Option<Cut> {
        let spare =
            usize::try_from(self.choice(count)).ok().filter(|&n| run <= n && n <= self.len())?;
        let array_len = (spare + layout.least) * layout.width;
        let starts = (0..layout.arrays).map(|array| start + array * array_len);
        let stretches: Vec<_> = starts.map(|start| start..start + run * layout.width).collect();
        let first = (start - count - 1) / layout.width;
        let list = count + 1..count + 1 + layout.arrays * array_len;
        let is_within = stretches.last()?.end <= self.len();
        is_within.then_some(Cut { stretches, items: first..first + run, count: Some(count), list })
    }

    /// Deletes items that differ in length, such as whole tests. To find where an item ends, it replays with a
    /// lower count and takes the length of that replay. So it works only if no choices follow the last item.
    fn cut_uneven_items(&mut self, count: usize) -> Result {
        if self.choice(count) > self.len() as u64 || self.next_count(count + 1)?.is_none() {
            return Ok(());
        }
        for run in halvings(self.choice(count) as usize) {
            let (mut item, mut patience) = (0, self.patience());
            while (item + run) as u64 <= self.choice(count) && patience.is_left() {
                let stretch =
                    self.start_of_item(count, item)?..self.start_of_item(count, item + run)?;
                let is_sound = count < stretch.start
                    && stretch.start < stretch.end
                    && stretch.end <= self.len();
                let list = count + 1..self.len();
                let cut = Cut {
                    stretches: vec![stretch],
                    items: item..item + run,
                    count: Some(count),
                    list,
                };
                if !patience.note(is_sound && self.attempt_cut(&cut, Indices::Keep)?) {
                    item += run;
                }
            }
        }
        Ok(())
    }

    /// Returns the index at which an item's choices start. The items that the count's lower bound requires are
    /// treated together as item 0. Each later item starts where the replay ends if the count is lowered to leave
    /// that item out.
    fn start_of_item(&mut self, count: usize, item: usize) -> Result<usize> {
        match item.checked_sub(1) {
            Some(spare) => self.replayed_len(&self.edited(|choices| choices[count] = spare as u64)),
            None => Ok(count + 1),
        }
    }
}
