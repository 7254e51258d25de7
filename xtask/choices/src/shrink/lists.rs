//! The shrinking passes that shorten the lists which a choice sequence records.

use super::Result;
use super::attempts::{Shrinker, halvings};
use super::cut::{Cut, Indices};
use std::ops::Range;

/// Two lists are joined only if at most this many choices lie between them.
const GAP: usize = 8;

/// The indices of a list's "one more" choices: one at the start of each item, and one at the list's end.
pub type List = [usize];

pub fn item_count(list: &List) -> usize {
    list.len() - 1
}

pub fn extent(list: &List) -> Range<usize> {
    list[0]..list[item_count(list)] + 1
}

/// Describes the deletion of the same `items` from each of `lists`. Lists that differ in length are aligned at
/// their ends. For example, a tree's n - 1 edges are matched with the last n - 1 of its n nodes.
fn cut_from_all(lists: &[&List], items: Range<usize>, count: Option<usize>) -> Option<Cut> {
    let shortest = lists.iter().map(|list| item_count(list)).min()?;
    if items.end > shortest {
        return None;
    }
    let stretch = |list: &&List| {
        let extra = item_count(list) - shortest;
        list[items.start + extra]..list[items.end + extra]
    };
    let mut stretches: Vec<_> = lists.iter().map(stretch).collect();
    stretches.sort_by_key(|stretch| stretch.start);
    Some(Cut { stretches, items, count, list: extent(lists[0]) })
}

/// Selects which lists have the same items deleted together, among the lists that follow some choice.
#[derive(Clone, Copy)]
pub enum Parallel {
    /// Only the first list.
    First,
    /// Every list that is as long as the first, such as parallel arrays, or a square grid's rows and columns.
    AsLong,
    /// Every list whose length is within one of the first list's, such as a tree's nodes and its edges.
    AboutAsLong,
    /// The lists that are nested in the first list. Deleting the same item from each deletes a column of a grid.
    Inner,
    /// The lists whose length that choice decides, as recorded in the choice sequence's `counts`.
    Counted,
}

impl Shrinker<'_> {
    /// Tries to delete runs of items, and to set runs of choices to zero, going from long runs to short ones.
    /// Both edits are tried at each length. Otherwise a list that needs all its items would be searched item by
    /// item before any of its values was zeroed.
    pub fn cut_and_clear(&mut self) -> Result {
        for run in halvings(self.len()) {
            self.cut_items(run)?;
            let (mut start, mut patience) = (0, self.patience());
            while start < self.len() && patience.is_left() {
                let end = self.len().min(start + run);
                let cleared = self.cleared(start..end);
                if cleared != self.best.choices[start..end] {
                    patience.note(
                        self.attempt(|choices| choices[start..end].copy_from_slice(&cleared))?,
                    );
                }
                start = end;
            }
        }
        Ok(())
    }

    /// Tries to delete runs of items from each list, with about `run` choices in each run. Outer lists go first.
    fn cut_items(&mut self, run: usize) -> Result {
        let (mut from, mut patience) = (0, self.patience());
        // Skip a list that is much shorter than `run`. It is tried later with a smaller `run`, unless it has been
        // deleted by then as part of an outer list.
        let is_due = |list: &&List| extent(list).len() * 2 > run;
        while let Some(list) = self.free_list_from(from, is_due).filter(|_| patience.is_left()) {
            let (opening, len) = (list[0], self.len());
            self.cut_runs(opening, run)?;
            patience.note(self.len() < len);
            from = opening + 1;
        }
        Ok(())
    }

    fn cut_runs(&mut self, opening: usize, run: usize) -> Result {
        let (mut item, mut patience) = (0, self.patience());
        while let Some(list) =
            self.list_at(opening).filter(|list| item < item_count(list) && patience.is_left())
        {
            let after_run = list.partition_point(|&at| at <= list[item] + run);
            let last = (after_run - 1).max(item + 1);
            let (start, end) = (list[item], list[last]);
            // Skip a run that equals the run before it, since deleting either gives the same choice sequence.
            let choices = &self.best.choices;
            let before = start.checked_sub(end - start).filter(|&at| at >= opening);
            let is_repeat = before.is_some_and(|at| choices[at..start] == choices[start..end]);
            // Skip an item that is longer than `run`, since it was tried with a greater `run`. In the last pass,
            // where `run` is 1, every item is tried again, because it may have been shortened since.
            let is_too_long = end - start > run && run > 1;
            if is_repeat
                || is_too_long
                || !patience.note(self.attempt(|choices| drop(choices.drain(start..end)))?)
            {
                item = last;
            }
        }
        Ok(())
    }

    fn lists_from(&self, from: usize) -> &[Vec<usize>] {
        let lists = &self.best.lists;
        &lists[lists.partition_point(|list| list[0] < from)..]
    }

    /// Returns the first list at or after `from` that `is_wanted` and has no known count. Items cannot simply be
    /// deleted from a list that has a count, because the count would have to be lowered too.
    fn free_list_from(&self, from: usize, is_wanted: impl Fn(&&List) -> bool) -> Option<&List> {
        let lists = self.lists_from(from).iter().map(Vec::as_slice);
        lists.filter(is_wanted).find(|list| !self.count_of.contains_key(&list[0]))
    }

    pub fn list_from(&self, from: usize) -> Option<&List> {
        self.lists_from(from).first().map(Vec::as_slice)
    }

    pub fn list_at(&self, opening: usize) -> Option<&List> {
        self.list_from(opening).filter(|list| list[0] == opening)
    }

    /// Calls `pass` with the starting index of each list that has no known count. Gives up once too many calls in
    /// a row have failed to shorten the choice sequence.
    fn for_each_list(&mut self, mut pass: impl FnMut(&mut Self, usize) -> Result) -> Result {
        let (mut from, mut patience) = (0, self.patience());
        while let Some(list) = self.free_list_from(from, |_| true).filter(|_| patience.is_left()) {
            let (opening, len) = (list[0], self.len());
            pass(self, opening)?;
            patience.note(self.len() < len);
            from = opening + 1;
        }
        Ok(())
    }

    /// Returns the end of the innermost list item that contains the choice at `index`. If no list contains that
    /// choice, returns the length of the choice sequence.
    fn end_of_item_around(&self, index: usize) -> usize {
        let around =
            self.best.lists.iter().rfind(|list| list[0] < index && extent(list).contains(&index));
        around.map_or(self.len(), |list| list[list.partition_point(|&at| at < index)])
    }

    /// Returns the lists that `parallel` selects, among those that start at or after the index `from`. If `from`
    /// is inside a list's item, only the lists within that item are considered.
    pub fn parallel_lists(&self, from: usize, parallel: Parallel) -> Vec<&List> {
        if let (Parallel::Counted, Some(counts)) = (parallel, &self.best.counts) {
            let own = counts[counts.partition_point(|count| count.choice < from)..].iter();
            let own = own.take_while(|count| count.choice == from);
            return own.filter_map(|count| self.list_at(count.list)).collect();
        }
        let end = self.end_of_item_around(from);
        let lists =
            self.lists_from(from).iter().map(Vec::as_slice).take_while(|list| list[0] < end);
        let Some(first) = self.list_from(from) else { return Vec::new() };
        let is_parallel = |list: &&List| match parallel {
            Parallel::First | Parallel::Counted => list[0] == first[0],
            Parallel::AsLong => list.len() == first.len(),
            Parallel::AboutAsLong => list.len().abs_diff(first.len()) <= 1,
            Parallel::Inner => list[0] > first[0] && extent(first).contains(&list[0]),
        };
        lists.filter(is_parallel).collect()
    }

    /// Tries to delete the same items from all the lists after `from` that `parallel` selects. If there is a
    /// `count`, the choice at that index is lowered to match.
    pub fn cut_from_lists(
        &mut self,
        from: usize,
        parallel: Parallel,
        count: Option<usize>,
        indices: Indices,
    ) -> Result {
        let len = self.parallel_lists(from, parallel).first().map_or(0, |list| item_count(list));
        for run in halvings(len) {
            let (mut item, mut patience) = (0, self.patience());
            while patience.is_left() && count.is_none_or(|count| self.choice(count) >= run as u64) {
                let lists = self.parallel_lists(from, parallel);
                let Some(cut) = cut_from_all(&lists, item..item + run, count) else { break };
                if !patience.note(self.attempt_cut(&cut, indices)?) {
                    item += run;
                }
            }
        }
        Ok(())
    }

    /// Tries to delete the same items from a list and from the later lists of about the same length, such as
    /// parallel arrays.
    pub fn cut_parallel_lists(&mut self) -> Result {
        self.for_each_list(|shrinker, opening| {
            for parallel in [Parallel::AsLong, Parallel::AboutAsLong] {
                if shrinker.parallel_lists(opening, parallel).len() > 1 {
                    shrinker.cut_from_lists(opening, parallel, None, Indices::Keep)?;
                }
            }
            Ok(())
        })
    }

    /// Tries to delete items, and also to lower the values that may refer to later items by position, so that
    /// those references stay valid.
    pub fn cut_and_renumber(&mut self) -> Result {
        self.for_each_list(|shrinker, opening| {
            shrinker.cut_from_lists(opening, Parallel::First, None, Indices::Renumber)
        })?;
        self.cut_counted(Indices::Renumber)
    }

    /// Tries to join two neighbouring lists into one, by deleting the choices from the end of the first to the
    /// start of the second.
    pub fn join_lists(&mut self) -> Result {
        self.for_each_list(|shrinker, opening| {
            while let Some(end) = shrinker.list_at(opening).map(|list| extent(list).end - 1) {
                let next = shrinker.list_from(end + 1).map(|list| list[0]);
                let Some(next) = next.filter(|next| next - end <= GAP) else { break };
                if !shrinker.attempt(|choices| drop(choices.drain(end..next)))? {
                    break;
                }
            }
            Ok(())
        })
    }
}
