//! The shrinking pass for lists that describe a tree.
//!
//! Simply deleting an item from a list of parents or of edges changes the number of every later vertex, and so
//! changes the tree's shape. This pass removes vertices instead: a removed vertex's children are attached to its
//! parent, and the remaining vertices are renumbered.

use super::Result;
use super::attempts::{Shrinker, halvings};
use super::lists::{List, Parallel, item_count};
use crate::Random;

/// At least this many removals of one size may fail in a row before the pass gives up, however long the choice
/// sequence is.
const FEWEST_TRIES: usize = 12;
/// At most this many removals of one size may fail in a row, however short the choice sequence is.
const MOST_TRIES: usize = 100;

/// A tree that was recognised in a list whose items start with a parent, or with the two ends of an edge.
/// Vertices are numbered from 0, and vertex 0 is the root.
struct Tree {
    /// How many of each item's choices are vertices: 1 in a list of parents, and 2 in a list of edges.
    ends: usize,
    /// Every vertex but the root, each before its children.
    preorder: Vec<Vertex>,
}

#[derive(Clone, Copy)]
struct Vertex {
    number: usize,
    parent: usize,
    /// The index of the list item that joins this vertex to its parent.
    item: usize,
}

impl Tree {
    /// Reads the list as a tree. Returns `None` if it is not a tree, or if it is only a star, which the other
    /// passes shrink well.
    fn of(list: &List, choices: &[u64]) -> Option<Self> {
        let items = item_count(list);
        [2, 1].into_iter().find_map(|ends| {
            let mut neighbours = vec![Vec::new(); items + 1];
            for (item, starts) in list.windows(2).enumerate() {
                let numbers = choices[starts[0] + 1..starts[1]].get(..ends)?;
                let (from, to) =
                    (numbers[0] as usize, numbers.get(1).map_or(item + 1, |&to| to as usize));
                neighbours.get_mut(from)?.push((to, item));
                neighbours.get_mut(to)?.push((from, item));
            }
            let (mut preorder, mut is_seen) = (Vec::new(), vec![false; items + 1]);
            let mut waiting = vec![Vertex { number: 0, parent: 0, item: 0 }];
            while let Some(vertex) = waiting.pop() {
                if !std::mem::replace(&mut is_seen[vertex.number], true) {
                    preorder.extend((vertex.number > 0).then_some(vertex));
                    let children =
                        neighbours[vertex.number].iter().filter(|(other, _)| !is_seen[*other]);
                    waiting.extend(children.map(|&(number, item)| Vertex {
                        number,
                        parent: vertex.number,
                        item,
                    }));
                }
            }
            let is_deep = preorder.iter().any(|vertex| vertex.parent > 0);
            (preorder.len() == items && is_deep).then_some(Self { ends, preorder })
        })
    }
}

impl Shrinker<'_> {
    pub fn cut_vertices(&mut self) -> Result {
        let mut from = 0;
        while let Some(opening) = self.list_from(from).map(|list| list[0]) {
            if let Some(tree) = self.tree_at(opening) {
                for run in halvings(tree.preorder.len() / 2) {
                    self.cut_subtrees(opening, run)?;
                    self.cut_scattered(opening, run)?;
                }
            }
            from = opening + 1;
        }
        Ok(())
    }

    fn tree_at(&self, opening: usize) -> Option<Tree> {
        Tree::of(self.list_at(opening)?, &self.best.choices)
    }

    fn tries(&self) -> usize {
        self.allowed_misses().clamp(FEWEST_TRIES, MOST_TRIES)
    }

    /// Tries to remove runs of `run` vertices that are consecutive in preorder. Such a run consists of a few
    /// whole subtrees and a piece of a path.
    fn cut_subtrees(&mut self, opening: usize, run: usize) -> Result {
        let (mut start, mut misses) = (0, 0);
        while let Some(tree) = self
            .tree_at(opening)
            .filter(|tree| start < tree.preorder.len() && misses < self.tries())
        {
            if self.attempt_without(opening, &tree, |at| (start..start + run).contains(&at))? {
                misses = 0;
            } else {
                (start, misses) = (start + run, misses + 1);
            }
        }
        Ok(())
    }

    /// Tries to remove about `run` vertices that are picked at random from the whole tree. This keeps the
    /// relative sizes of the subtrees.
    fn cut_scattered(&mut self, opening: usize, run: usize) -> Result {
        let (mut random, mut misses) = (Random::new(self.len() as u64), 0);
        while let Some(tree) =
            self.tree_at(opening).filter(|tree| run < tree.preorder.len() && misses < self.tries())
        {
            let last = tree.preorder.len() as u64 - 1;
            let is_hit =
                self.attempt_without(opening, &tree, |_| random.up_to(last) < run as u64)?;
            misses = if is_hit { 0 } else { misses + 1 };
        }
        Ok(())
    }

    /// Tries to remove the vertices for whose positions in preorder `is_cut` is true. Their items are also
    /// deleted from the other lists that have the same count, such as a list of the vertices' weights.
    fn attempt_without(
        &mut self,
        opening: usize,
        tree: &Tree,
        mut is_cut: impl FnMut(usize) -> bool,
    ) -> Result<bool> {
        let items = tree.preorder.len();
        let (mut is_vertex_cut, mut is_item_cut) = (vec![false; items + 1], vec![false; items]);
        // A vertex that is cut is merged into its parent.
        let mut merged_into = Vec::from_iter(0..=items);
        for (at, vertex) in tree.preorder.iter().enumerate() {
            if is_cut(at) {
                (is_vertex_cut[vertex.number], is_item_cut[vertex.item]) = (true, true);
                merged_into[vertex.number] = merged_into[vertex.parent];
            }
        }
        let mut kept = 0;
        let mut number_anew = |&is_cut: &bool| {
            kept += u64::from(!is_cut);
            kept - 1
        };
        let numbers = Vec::from_iter(is_vertex_cut.iter().map(&mut number_anew));

        let (mut choices, count) =
            (self.best.choices.clone(), self.count_of.get(&opening).copied());
        let own = self.list_at(opening).unwrap_or_default();
        for at in own[..items].iter().flat_map(|start| start + 1..=start + tree.ends) {
            choices[at] = numbers[merged_into[choices[at] as usize]];
        }
        if let Some(count) = count {
            choices[count] = choices[count].saturating_sub(items as u64 + 1 - kept);
        }
        let mut is_dropped = vec![false; choices.len()];
        for list in count.map_or(vec![own], |count| self.parallel_lists(count, Parallel::Counted)) {
            let is_cut = if item_count(list) == items { &is_item_cut } else { &is_vertex_cut };
            for (item, _) in list.windows(2).zip(is_cut).filter(|(_, is_cut)| **is_cut) {
                is_dropped[item[0]..item[1]].fill(true);
            }
        }
        let kept_choices =
            choices.into_iter().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped);
        self.attempt_sequence(&Vec::from_iter(kept_choices.map(|(choice, _)| choice)))
    }
}
