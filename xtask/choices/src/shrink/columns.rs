//! The passes that change a whole column at once: the same choice of every item of a list.

use super::Result;
use super::attempts::Shrinker;
use super::lists::item_count;

/// Only this many of an item's first choices are taken for columns.
const WIDEST: usize = 8;

impl Shrinker<'_> {
    /// Where each column's choices are, the longest first. A choice sequence that marks no lists has one for
    /// each stretch between its counts.
    pub fn columns(&mut self) -> Result<Vec<Vec<usize>>> {
        let mut columns: Vec<Vec<usize>> = Vec::new();
        for list in &self.best.lists {
            let narrowest = list.windows(2).map(|item| item[1] - item[0]).min().unwrap_or(0);
            let column = |offset| list[..item_count(list)].iter().map(|at| at + offset).collect();
            columns.extend((1..narrowest.min(WIDEST)).map(column));
        }
        let mut from = 0;
        while self.best.lists.is_empty()
            && from < self.len()
            && columns.len() < self.affordable().max(WIDEST)
        {
            let end = self.next_count(from)?.unwrap_or(self.len());
            columns.push((from..end).collect());
            from = end + 1;
        }
        columns.retain(|column| column.len() > 1 && self.is_value(column[0]));
        columns.sort_by_key(|column| std::cmp::Reverse(column.len()));
        columns.truncate(self.affordable().max(WIDEST));
        Ok(columns)
    }

    /// Gives each column of a long choice sequence one value: zero, or else its greatest. A sum that overflows
    /// then needs fewer items, and the input can be told in a few words.
    pub fn level_columns(&mut self) -> Result {
        let len = self.len();
        for column in self.columns()? {
            let values = column.iter().map(|&index| self.choice(index));
            let (least, greatest) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
            // Once the choice sequence is shorter, the other columns are no longer where they were.
            if self.len() == len && least < greatest && !self.level(&column, 0)? {
                self.level(&column, greatest)?;
            }
        }
        Ok(())
    }

    fn level(&mut self, column: &[usize], value: u64) -> Result<bool> {
        let level = self.edited(|choices| column.iter().for_each(|&index| choices[index] = value));
        self.attempt_if(&level, |new, best| new.len() <= best.len())
    }

    /// Replaces each column's choices by their ranks, for a failure that needs only their order.
    pub fn rank_columns(&mut self) -> Result {
        let len = self.len();
        for column in self.columns()? {
            let mut distinct: Vec<u64> = column.iter().map(|&index| self.choice(index)).collect();
            distinct.sort_unstable();
            distinct.dedup();
            self.attempt(|choices| {
                for &index in &column {
                    choices[index] =
                        distinct.partition_point(|&lower| lower < choices[index]) as u64;
                }
            })?;
            if self.len() < len {
                break;
            }
        }
        Ok(())
    }
}
