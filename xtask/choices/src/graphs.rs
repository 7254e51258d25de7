//! Correcting randomly chosen edges, so that a graph is simple or connected if it has to be. Nodes are numbered
//! from 0 here.

use crate::{Span, Taken};

/// The edges of a simple graph: it has no self-loops, and no two edges between the same nodes.
pub struct SimpleEdges {
    pairs: i128,
    taken: Taken,
}

impl SimpleEdges {
    /// How many edges a simple graph with this many nodes can have.
    pub fn capacity(nodes: u64) -> i128 {
        // Cap the number of nodes, so that eight times the number of pairs, which `pair_numbered` computes, fits
        // an `i128`.
        let nodes = i128::from(nodes.min(1 << 62));
        nodes * (nodes - 1) / 2
    }

    /// The fewest nodes that a simple graph with this many edges can have.
    pub fn nodes_for(edges: u64) -> u64 {
        edges.checked_sub(1).map_or(0, |last| pair_numbered(last.into())[1] + 1)
    }

    /// Makes a graph with this many nodes and no edges.
    pub fn new(nodes: u64) -> Self {
        let pairs = Self::capacity(nodes);
        Self { pairs, taken: Taken::none_of(Span { low: 0, high: (pairs - 1).max(0) }) }
    }

    /// Adds the edge, corrected if need be, and returns what was added. A self-loop becomes an edge to the next
    /// node, and a repeated edge becomes the next unused pair of nodes. Returns `None` if every pair is used.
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

/// Returns the pair of nodes that has this number. The pairs are numbered from 0 in the order (0, 1), (0, 2), (1,
/// 2), (0, 3) and so on.
fn pair_numbered(number: i128) -> [u64; 2] {
    let higher = (((8 * number + 1).isqrt() + 1) / 2) as u64;
    [(number - SimpleEdges::capacity(higher)) as u64, higher]
}

/// The connected components of a graph whose edges are added one by one, as a union-find structure.
pub struct Components {
    parents: Vec<u32>,
    count: u64,
    /// Every node with a lower number than this is known to be connected to node 0.
    first_apart: u32,
}

impl Components {
    /// Makes a graph with this many nodes and no edges. There must be fewer than 2³² nodes.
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

    /// Adds the edge, which merges the components of its two ends.
    pub fn add(&mut self, edge: [u64; 2]) {
        let [from, to] = edge.map(|node| self.root(node as u32));
        self.count -= u64::from(from != to);
        self.parents[from.max(to) as usize] = from.min(to);
    }

    /// Returns an edge that joins two different components: the given edge if it does, and otherwise the same
    /// edge with another second end. There must be at least two components.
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
