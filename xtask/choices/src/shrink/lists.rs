//! The passes that shorten the lists which a choice sequence marks.

use super::Result;
use super::attempts::{Shrinker, halvings};
use super::cut::{Cut, Indices};
use std::ops::Range;

/// At most this many choices lie between two lists that are joined.
const GAP: usize = 8;

/// Where a list's "one more" choices are.
pub type List = [usize];

pub fn item_count(list: &List) -> usize {
    list.len() - 1
}

pub fn extent(list: &List) -> Range<usize> {
    list[0]..list[item_count(list)] + 1
}

/// The cut of the same `items` from each of `lists`. Lists that differ in length are matched from
/// their ends, as a tree's edges are with its nodes.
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

/// Which of the lists that follow some choice lose items together.
#[derive(Clone, Copy)]
pub enum Parallel {
    /// The first alone.
    First,
    /// All that are as long as the first: parallel arrays, or a square's rows and columns.
    AsLong,
    /// Those that are within one of its length, as are a tree's nodes and edges.
    AboutAsLong,
    /// The lists within the first: a grid's columns.
    Inner,
    /// Those that the choice sequence says the choice counts.
    Counted,
}

impl Shrinker<'_> {
    /// Cuts runs of items and zeroes runs of choices, from long runs to short ones. The two go hand
    /// in hand, so that a list whose every item is needed is not first searched item by item.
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

    /// Tries to cut runs of items that hold about `run` choices from each list, outer lists first.
    fn cut_items(&mut self, run: usize) -> Result {
        let (mut from, mut patience) = (0, self.patience());
        // A shorter list waits for a shorter run. By then it may have gone with its neighbours.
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
            // Cutting any of several equal runs in a row leaves the same choice sequence.
            let choices = &self.best.choices;
            let before = start.checked_sub(end - start).filter(|&at| at >= opening);
            let is_repeat = before.is_some_and(|at| choices[at..start] == choices[start..end]);
            // An item that is longer than the run has had its turn, unless it was cut down since.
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

    /// The first wanted list that is not known to have a count, which would have to be lowered with it.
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

    /// Calls `pass` with where each list opens, for as long as that often shortens the choice sequence.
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

    /// Where the innermost list item that holds the choice at `index` ends, or else the choice sequence.
    fn end_of_item_around(&self, index: usize) -> usize {
        let around =
            self.best.lists.iter().rfind(|list| list[0] < index && extent(list).contains(&index));
        around.map_or(self.len(), |list| list[list.partition_point(|&at| at < index)])
    }

    /// The lists from the choice at `from` to the end of its item that are `parallel`.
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

    /// Cuts the same items from the `parallel` lists that follow `from`, and lowers their `count`.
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

    /// Shortens lists that were drawn to be as long as an earlier one.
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

    /// Cuts items that later ones are counted past, by lowering the indices of those.
    pub fn cut_and_renumber(&mut self) -> Result {
        self.for_each_list(|shrinker, opening| {
            shrinker.cut_from_lists(opening, Parallel::First, None, Indices::Renumber)
        })?;
        self.cut_counted(Indices::Renumber)
    }

    /// Makes one list of two neighbours, by cutting from the end of one to the start of the other.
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
