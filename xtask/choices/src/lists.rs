//! Drawing lists: choosing their lengths, and recording where their items are in the choice sequence.

use crate::{ChoiceSource, Count, Style};

/// The number of tests in an input that is meant to have many small tests, if the input's bounds allow so many.
pub const MANY_TESTS: u64 = 300;

/// How much a size, such as a list's length, is to exceed its lower bound.
#[derive(Clone, Copy)]
pub struct Growth {
    /// The most by which the size may exceed its lower bound, whatever choices are replayed.
    pub most: u64,
    /// By how much the size will exceed its lower bound, unless replayed choices decide otherwise.
    pub planned: u64,
}

/// A list that is being drawn.
pub struct OpenList {
    /// The fewest items that it may have.
    pub least: u64,
    /// The most items that it may have. The caller may lower this, and `planned` too, while the list is being
    /// drawn.
    pub most: u64,
    /// How many items it will get, unless replayed choices decide otherwise.
    pub planned: u64,
    /// How many items have been started so far.
    pub len: u64,
    starts: Vec<usize>,
}

impl OpenList {
    /// A list of `least` items, and as many more as `growth` says.
    pub fn new(least: u64, growth: Growth) -> Self {
        let [most, planned] = [growth.most, growth.planned].map(|more| least.saturating_add(more));
        Self { least, most, planned, len: 0, starts: Vec::new() }
    }

    /// A list whose length is known.
    pub fn exactly(len: u64) -> Self {
        Self::new(len, Growth { most: 0, planned: 0 })
    }
}

impl ChoiceSource {
    /// Plans a size from `least` to `least + width`. A large input gets the greatest size, and a random input a
    /// random size.
    pub fn growth(&mut self, least: u64, width: u64) -> Growth {
        let (most, random) = (width.min(self.size), &mut self.random);
        let number = self.bias.number.unwrap_or(0);
        let planned = match self.style {
            Style::Benchmark | Style::Largest(_) => most,
            // A replay uses the planned size only after it has run far past the end of its choices. A small size
            // is enough then.
            Style::Replay => random.mostly_small(most.min(100)),
            Style::Random
                if (least.max(1)..=least.saturating_add(most)).contains(&number)
                    && !random.one_in(4) =>
            {
                (number.saturating_add(random.up_to(2)) - 1).saturating_sub(least).min(most)
            }
            Style::Random => match random.up_to(7) {
                0 | 1 => most,
                // Bugs in tables and blocks tend to show at a power of two, so try a power of two, or one more or
                // less.
                2 | 3 => {
                    let highest = least.saturating_add(most).checked_ilog2().unwrap_or(0);
                    let lower_by = random.mostly_small(highest.into()) * random.up_to(1);
                    let len = (1_u64 << highest >> lower_by) - 1 + random.up_to(2);
                    len.saturating_sub(least).min(most)
                }
                _ => random.up_to(most),
            },
        };
        Growth { most, planned }
    }

    /// As [`ChoiceSource::growth`], for a number of tests or queries that do not depend on one another.
    pub fn growth_of_tests(&mut self, least: u64, width: u64) -> Growth {
        let most = width.min(MANY_TESTS);
        if self.has_many_tests { Growth { most, planned: most } } else { self.growth(least, width) }
    }

    /// Decides whether the list gets another item. The decision is recorded as a "one more" choice: a 1 before
    /// each item, and a 0 at the end of the list.
    #[inline]
    pub fn has_next(&mut self, list: &mut OpenList) -> bool {
        if let Some(sequence) = &self.sequence {
            list.starts.push(sequence.choices.len());
        }
        let [must, may, wants] = [list.least, list.most, list.planned].map(|len| list.len < len);
        let has_next = self.choose((must && may).into(), may.into(), wants.into()) == 1;
        list.len += u64::from(has_next);
        has_next
    }

    /// Finishes a list, and records where its items are in the choice sequence. The list's latest "one more"
    /// choice marks its end. `counts` are the indices of the choices that decided its length, if those are known.
    pub fn close(&mut self, list: OpenList, counts: Option<&[usize]>) {
        let Some((sequence, &opening)) = self.sequence.as_mut().zip(list.starts.first()) else {
            return;
        };
        if let Some(counts) = counts {
            let counts = counts.iter().map(|&choice| Count { choice, list: opening });
            sequence.counts.get_or_insert_default().extend(counts);
        }
        sequence.lists.push(list.starts);
    }
}

/// Returns each key's position in sorted order, from 0. For example, the keys 30, 10, 20 give 2, 0, 1.
pub fn ranks<T: Ord>(keys: &[T]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by_key(|&index| &keys[index]);
    let mut ranks = vec![0; keys.len()];
    for (rank, index) in order.into_iter().enumerate() {
        ranks[index] = rank;
    }
    ranks
}
