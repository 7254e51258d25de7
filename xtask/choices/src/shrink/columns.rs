//! The shrinking passes that change a whole *column* at once. A column is the same choice in every item of a
//! list, such as every `r` in a list of `(l, r)`.

use super::Result;
use super::attempts::Shrinker;
use super::lists::item_count;

/// Columns are formed only from this many choices at the start of each item.
const WIDEST: usize = 8;

impl Shrinker<'_> {
    /// Returns the indices of each column's choices, with the longest column first. If the choice sequence
    /// records no lists, each run of choices between two counts is treated as a column.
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
            && columns.len() < self.allowed_misses().max(WIDEST)
        {
            let end = self.next_count(from)?.unwrap_or(self.len());
            columns.push((from..end).collect());
            from = end + 1;
        }
        columns.retain(|column| column.len() > 1 && self.is_value(column[0]));
        columns.sort_by_key(|column| std::cmp::Reverse(column.len()));
        columns.truncate(self.allowed_misses().max(WIDEST));
        Ok(columns)
    }

    /// Tries to make all the values of each column equal: to zero, or else to the column's greatest value. With
    /// the greatest value, a sum that overflows needs fewer items. Either way, a long input can then be described
    /// in a few words.
    pub fn level_columns(&mut self) -> Result {
        let len = self.len();
        for column in self.columns()? {
            let values = column.iter().map(|&index| self.choice(index));
            let (least, greatest) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
            // If an edit has shortened the choice sequence, the remaining columns' indices are out of date, so
            // skip them.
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

    /// Tries to replace each column's choices by their ranks, so that 50, 7, 900 becomes 1, 0, 2. This works for
    /// a failure that depends only on the order of the values.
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
