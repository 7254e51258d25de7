//! Trees and graphs, built from lists and numbers so that they shrink as those do.

use crate::draw::span;
use crate::Gen;
use gridwalk_choices::SimpleEdges;
use std::collections::HashSet;
use std::ops::RangeInclusive;

impl Gen<'_> {
    /// The size and edges of a tree on the nodes 1 to n, for an n in `nodes`. Paths and stars are
    /// frequent. Each edge is (parent, child) when rooted at 1, and a child has the higher number.
    #[track_caller]
    pub fn tree(&mut self, nodes: RangeInclusive<usize>) -> (usize, Vec<(usize, usize)>) {
        assert!(*nodes.start() > 0, "a tree has at least one node");
        let mut count = 1;
        let edges = self.list(nodes.start() - 1..=nodes.end() - 1, |g| {
            count += 1;
            let parent = g.planned_parent(count as u64, g.item.list_len() + 1);
            (g.node(count - 1, parent), count)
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
        let extra = self.pairs_of_nodes(count, extra_edges);
        for (a, b) in extra {
            if a != b && present.insert((a.min(b), a.max(b))) {
                edges.push((a, b));
            }
        }
        (count, edges)
    }

    /// The size and edges of a graph on the nodes 1 to n, which need not be connected. It has no
    /// loops, and no two edges join the same nodes. An edge may point either way, so it serves as a
    /// directed graph too; put the lower node first for one without cycles.
    ///
    /// ```
    /// gridwalk_kit::for_seeds(0..100, |g| {
    ///     let (n, edges) = g.graph(1..=10, 3..=20);
    ///     assert!((3..=20).contains(&edges.len()));
    ///     assert!(edges.iter().all(|&(a, b)| a != b && a.max(b) <= n));
    ///     g.line((n, edges.len()));
    ///     g.lines(edges);
    /// });
    /// ```
    #[track_caller]
    pub fn graph(
        &mut self,
        nodes: RangeInclusive<usize>,
        edges: RangeInclusive<usize>,
    ) -> (usize, Vec<(usize, usize)>) {
        let edges = span(edges);
        let needed = SimpleEdges::nodes_for(edges.low as u64) as usize;
        assert!(needed <= *nodes.end(), "{} nodes cannot have {} edges", nodes.end(), edges.low);
        let count = self.sized(needed.max(*nodes.start())..=*nodes.end());
        let most = edges.high.min(SimpleEdges::capacity(count as u64));
        let mut simple = SimpleEdges::new(count as u64);
        let edges = self.list(edges.low as usize..=most as usize, |g| {
            // In a largest input, the first edges are a tree of that input's shape.
            let child = g.item.list.map_or(0, |list| list.index) + 2;
            let nodes = span(1..=count);
            let planned = match g.planned_parent(child, count as u64) {
                Some(parent) if child <= count as u64 => [parent, child].map(i128::from),
                _ => [g.source.any(nodes), g.source.any(nodes)],
            };
            let [from, to] = g.source.mended([nodes; 2], planned, |ends| {
                let edge = simple
                    .add(ends.map(|end| end as u64 - 1))
                    .expect("the graph has room for the edge");
                edge.map(|end| i128::from(end) + 1)
            });
            (from as usize, to as usize)
        });
        (count, edges)
    }

    /// Draws up to `most` pairs of nodes. This has no `#[track_caller]`, since the budget would
    /// then see the same call site as for the tree, and take this list for a repeat of that one.
    fn pairs_of_nodes(&mut self, nodes: usize, most: usize) -> Vec<(usize, usize)> {
        self.list(0..=most, |g| (g.node(nodes, None), g.node(nodes, None)))
    }

    fn planned_parent(&self, child: u64, nodes: u64) -> Option<u64> {
        self.shape().and(self.source.tree(0))?.parent(child, nodes)
    }

    /// Draws one of the nodes. It ignores the list's pattern, since most patterns would give both
    /// ends of an edge the same node.
    fn node(&mut self, nodes: usize, planned: Option<u64>) -> usize {
        let nodes = span(1..=nodes);
        let planned = planned.map_or_else(|| self.source.any(nodes), i128::from);
        self.source.int(nodes, planned) as usize
    }
}
