//! Trees and graphs of known shapes.

/// The shape of a tree on the nodes 1 to n, rooted at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeShape {
    /// A single path from the root, which is the deepest possible tree.
    Path,
    /// All the nodes but the root are children of the root.
    Star,
    /// A path with a leaf on each of its nodes.
    Caterpillar,
    /// A path of half of the nodes, with the others as leaves at its far end.
    Broom,
    /// A complete binary tree.
    Binary,
    /// A path with the root in its middle.
    TwoArms,
    /// Each node's parent is picked uniformly from the nodes with lower numbers.
    Random,
}

impl TreeShape {
    /// All the tree shapes.
    pub const ALL: [Self; 7] = [
        Self::Path,
        Self::Star,
        Self::Caterpillar,
        Self::Broom,
        Self::Binary,
        Self::TwoArms,
        Self::Random,
    ];

    /// Returns the parent of the node `child`, which is from 2 to `nodes`. `None` means that the caller is to
    /// pick a random parent.
    pub fn parent(self, child: u64, nodes: u64) -> Option<u64> {
        match self {
            Self::Path => Some(child - 1),
            Self::Star => Some(1),
            Self::Caterpillar => Some(child - 1 - child % 2),
            Self::Broom => Some((child - 1).min(nodes / 2)),
            Self::Binary => Some(child / 2),
            Self::TwoArms => Some((child - 2).max(1)),
            Self::Random => None,
        }
    }
}

/// A graph on which a careless search for shortest paths from the first vertex is slow. Each of these graphs is
/// simple, and has no directed cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphShape {
    /// One vertex, the hub, is reached again and again, each time more cheaply, and has many outgoing edges.
    Hub,
    /// A long, narrow grid, in which paths with more edges keep turning out to be cheaper than the paths found
    /// before.
    Ladder,
    /// A chain of diamonds. Each diamond can be crossed in two ways, so it doubles the number of shortest paths.
    Diamonds,
}

/// An edge between vertices that count from 0.
pub struct Edge {
    /// The vertex that the edge starts from, and the vertex that it leads to.
    pub ends: [u64; 2],
    /// How far the edge's weight is above the lower bound for weights. `None` means a random weight.
    pub weight: Option<u64>,
}

const ROWS: u64 = 10;

impl GraphShape {
    /// The edge at `index`, in a graph of this many edges and vertices. `None` once the shape is complete.
    pub fn edge(self, index: u64, edges: u64, vertices: u64) -> Option<Edge> {
        let (ends, weight) = match self {
            Self::Hub => {
                let spokes = (edges / 3).min(vertices.saturating_sub(2) / 2);
                let (spoke, hub) = (1 + index.checked_rem(spokes)?, spokes + 1);
                match index / spokes {
                    0 => ([0, spoke], Some(spoke)),
                    1 => ([spoke, hub], Some(2 * (hub - spoke))),
                    2 => ([hub, hub + spoke], Some(u64::MAX)),
                    _ => return None,
                }
            }
            Self::Ladder => {
                // Each column of the grid has `ROWS` edges to the next column, and then `ROWS - 1` cheap edges
                // within the column. Those lead down in even columns, and up in odd ones.
                if let Some(extra) =
                    index.checked_sub((vertices / ROWS).saturating_sub(1) * (2 * ROWS - 1))
                {
                    return filler_edge(extra, vertices);
                }
                let (column, step) = (index / (2 * ROWS - 1), index % (2 * ROWS - 1));
                let vertex = column * ROWS + step % ROWS;
                match (step < ROWS, column % 2) {
                    (true, _) => ([vertex, vertex + ROWS], None),
                    (false, 0) => ([vertex, vertex + 1], Some(0)),
                    (false, _) => ([vertex + 1, vertex], Some(0)),
                }
            }
            Self::Diamonds => {
                if let Some(extra) = index.checked_sub(vertices.saturating_sub(1) / 3 * 4) {
                    return filler_edge(extra, vertices);
                }
                let ends = [[0, 1], [0, 2], [1, 3], [2, 3]][index as usize % 4];
                (ends.map(|end| index / 4 * 3 + end), Some(0))
            }
        };
        Some(Edge { ends, weight })
    }
}

/// Returns a filler edge, for a graph that must have more edges than its long shape needs. The edge joins nearby
/// vertices and has the greatest weight, because a random edge would be a short cut past most of the shape.
fn filler_edge(number: u64, vertices: u64) -> Option<Edge> {
    let starts = vertices / 2;
    let (from, reach) = (number.checked_rem(starts)?, ROWS + 1 + number / starts);
    (from + reach < vertices).then_some(Edge { ends: [from, from + reach], weight: Some(u64::MAX) })
}
