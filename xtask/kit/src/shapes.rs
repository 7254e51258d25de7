//! Larger structures, built from lists and numbers so that they shrink as those do.

use crate::draw::{bounds, narrow};
use crate::{Gen, Int};
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

impl Gen<'_> {
    /// A list of different numbers from `values`. It is no longer than they allow.
    #[track_caller]
    pub fn distinct<T: Int>(
        &mut self,
        lengths: RangeInclusive<usize>,
        values: RangeInclusive<T>,
    ) -> Vec<T> {
        let (low, high) = bounds(values.clone());
        let available = usize::try_from(high - low + 1).unwrap_or(usize::MAX);
        let (least, most) = lengths.into_inner();
        assert!(least <= available, "{low}..={high} lacks {least} values");
        // A taken value points to where the search for a free one goes on.
        let mut taken = HashMap::new();
        self.list(least..=most.min(available), |g| {
            let mut value = bounds(g.int(values.clone())..=*values.end()).0;
            let mut passed = Vec::new();
            while let Some(&onward) = taken.get(&value) {
                passed.push(std::mem::replace(&mut value, onward));
            }
            let onward = if value == high { low } else { value + 1 };
            taken.extend(passed.into_iter().chain([value]).map(|v| (v, onward)));
            narrow(value)
        })
    }

    /// Puts `items` in a random order. It shrinks toward the order given.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, index - self.choices.uniform(index as u64) as usize);
        }
    }

    /// The numbers from 1 to n in a random order, for an n in `lengths`.
    #[track_caller]
    pub fn permutation(&mut self, lengths: RangeInclusive<usize>) -> Vec<usize> {
        // Ranking random keys lets an item be cut out while the others keep their order.
        let keys = self.list(lengths, |g| g.choices.uniform(u32::MAX.into()));
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.sort_by_key(|&index| keys[index]);
        let mut ranks = vec![0; keys.len()];
        for (rank, index) in order.into_iter().enumerate() {
            ranks[index] = rank + 1;
        }
        ranks
    }

    /// A string of characters from `alphabet`. They shrink toward its first.
    #[track_caller]
    pub fn string(&mut self, lengths: RangeInclusive<usize>, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        assert!(!alphabet.is_empty(), "the alphabet is empty");
        let letters = self.list(lengths, |g| alphabet[g.int(0..=alphabet.len() - 1)]);
        letters.into_iter().collect()
    }

    /// The size and edges of a tree on the nodes 1 to n, for an n in `nodes`. Paths and stars are
    /// frequent. Each edge is (parent, child) when rooted at 1, and a child has the higher number.
    #[track_caller]
    pub fn tree(&mut self, nodes: RangeInclusive<usize>) -> (usize, Vec<(usize, usize)>) {
        assert!(*nodes.start() > 0, "a tree has at least one node");
        let mut count = 1;
        let edges = self.list(nodes.start() - 1..=nodes.end() - 1, |g| {
            count += 1;
            (g.int(1..=count - 1), count)
        });
        (count, edges)
    }

    /// The size and edges of a connected graph on the nodes 1 to n: a [`Gen::tree`] and up to
    /// `extra_edges` more, with no loops or repeated edges.
    #[track_caller]
    pub fn connected_graph(
        &mut self,
        nodes: RangeInclusive<usize>,
        extra_edges: usize,
    ) -> (usize, Vec<(usize, usize)>) {
        let (count, mut edges) = self.tree(nodes);
        let mut present: HashSet<_> = edges.iter().copied().collect();
        let extra = self.list(0..=extra_edges, |g| (g.int(1..=count), g.int(1..=count)));
        let is_new = |&(a, b): &(usize, usize)| a != b && present.insert((a.min(b), a.max(b)));
        edges.extend(extra.into_iter().filter(is_new));
        (count, edges)
    }
}
