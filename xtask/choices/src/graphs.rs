//! Mending edges, so that a graph keeps its promises. Nodes are numbered from 0 here.

use crate::{Span, Taken};

/// The edges of a graph that has no loops, and no two edges between the same nodes.
pub struct SimpleEdges {
    pairs: i128,
    taken: Taken,
}

impl SimpleEdges {
    /// How many edges such a graph can have.
    pub fn capacity(nodes: u64) -> i128 {
        // The cap keeps the numbers of pairs, and eight times them, within an `i128`.
        let nodes = i128::from(nodes.min(1 << 62));
        nodes * (nodes - 1) / 2
    }

    /// How many nodes it takes to have this many edges.
    pub fn nodes_for(edges: u64) -> u64 {
        edges.checked_sub(1).map_or(0, |last| pair_numbered(last.into())[1] + 1)
    }

    /// With no edges yet.
    pub fn new(nodes: u64) -> Self {
        let pairs = Self::capacity(nodes);
        Self { pairs, taken: Taken::none_of(Span { low: 0, high: (pairs - 1).max(0) }) }
    }

    /// Adds the edge. A loop becomes an edge to the next node, and a repeat becomes the next free pair.
    /// `None` if every pair is taken.
    pub fn add(&mut self, [from, to]: [u64; 2]) -> Option<[u64; 2]> {
        let (lower, higher) = (from.min(to), from.max(to));
        let number = Self::capacity(higher.max(lower.saturating_add(1))) + i128::from(lower);
        let wanted = if number < self.pairs { number } else { number.checked_rem(self.pairs)? };
        let taken = self.taken.try_take_from(wanted)?;
        if taken == number && lower < higher && higher < 1 << 62 {
            return Some([from, to]);
        }
        let [lower, higher] = pair_numbered(taken);
        Some(if from <= to { [lower, higher] } else { [higher, lower] })
    }
}

/// The pairs (0, 1), (0, 2), (1, 2), (0, 3) and so on are numbered from 0.
fn pair_numbered(number: i128) -> [u64; 2] {
    let higher = (((8 * number + 1).isqrt() + 1) / 2) as u64;
    [(number - SimpleEdges::capacity(higher)) as u64, higher]
}

/// Which nodes the edges so far have joined.
pub struct Components {
    parents: Vec<u32>,
    count: u64,
    /// Every node below this one is joined to node 0.
    first_apart: u32,
}

impl Components {
    /// With no edges yet. There must be fewer than 2³² nodes.
    pub fn new(nodes: u64) -> Self {
        Self { parents: (0..nodes as u32).collect(), count: nodes, first_apart: 0 }
    }

    /// How many more edges it takes to join all the nodes.
    pub fn missing_edges(&self) -> u64 {
        self.count.saturating_sub(1)
    }

    fn root(&mut self, mut node: u32) -> u32 {
        while self.parents[node as usize] != node {
            let grandparent = self.parents[self.parents[node as usize] as usize];
            self.parents[node as usize] = grandparent;
            node = grandparent;
        }
        node
    }

    /// Adds the edge as it is.
    pub fn add(&mut self, edge: [u64; 2]) {
        let [from, to] = edge.map(|node| self.root(node as u32));
        self.count -= u64::from(from != to);
        self.parents[from.max(to) as usize] = from.min(to);
    }

    /// The edge, with its second end moved if it would not join two components. There must be two.
    pub fn bridge(&mut self, [from, to]: [u64; 2]) -> [u64; 2] {
        let root = self.root(from as u32);
        if root != self.root(to as u32) {
            return [from, to];
        }
        while self.root(self.first_apart) == 0 {
            self.first_apart += 1;
        }
        [from, if root == 0 { self.first_apart.into() } else { 0 }]
    }
}
