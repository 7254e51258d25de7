//! Promises about edges.

use super::violation::{violation, Checked};
use super::{lists::set_with_capacity, numbering::Numbering};
use crate::tuned::integer::Integer;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// The edges connect all the vertices, and there is one edge fewer than there are vertices.
#[inline]
pub fn tree<T: Integer>(
    edges: impl ExactSizeIterator<Item = (T, T)>,
    vertices: RangeInclusive<i128>,
) -> Checked {
    let vertices = Numbering::exactly(vertices, edges.len() as i128 + 1, "vertices")?;
    let mut components = Components::new(vertices);
    for (index, (u, v)) in edges.enumerate() {
        if !components.join(index, u, v)? {
            return violation(
                index,
                format!("expected a tree, but the edge {u} {v} closes a cycle"),
            );
        }
    }
    Ok(())
}

/// The values are the parents of the second vertex onward, in a tree rooted at the first.
pub fn parents<T: Integer>(
    values: impl ExactSizeIterator<Item = T>,
    vertices: RangeInclusive<i128>,
) -> Checked {
    let first = *vertices.start();
    let child = |index| first.saturating_add(index as i128 + 1);
    tree(values.enumerate().map(|(index, parent)| (child(index), T::widen(parent))), vertices)
}

/// No edge joins a vertex to itself, and no two join the same pair, in either direction.
pub fn simple_graph<T: Integer>(edges: impl ExactSizeIterator<Item = (T, T)>) -> Checked {
    simple(edges, "graph", |u, v| (u.min(v), u.max(v)))
}

/// No edge joins a vertex to itself, and none comes twice in one direction.
pub fn simple_digraph<T: Integer>(edges: impl ExactSizeIterator<Item = (T, T)>) -> Checked {
    simple(edges, "digraph", |u, v| (u, v))
}

/// Two edges count as the same if they have the same `key`.
fn simple<T: Integer>(
    edges: impl ExactSizeIterator<Item = (T, T)>,
    what: &str,
    key: impl Fn(T, T) -> (T, T),
) -> Checked {
    let mut seen = set_with_capacity(edges.len());
    for (index, (u, v)) in edges.enumerate() {
        if u == v || !seen.insert(key(u, v)) {
            let fault = if u == v { "is a loop" } else { "comes twice" };
            let message = format!("expected a simple {what}, but the edge {u} {v} {fault}");
            return violation(index, message);
        }
    }
    Ok(())
}

/// No path along the edges comes back to its start. An edge may come twice.
pub fn dag<T: Integer>(edges: impl Iterator<Item = (T, T)>) -> Checked {
    let edges: Vec<_> = edges.collect();
    let mut numbers = HashMap::new();
    let mut number = |vertex| {
        let next = numbers.len();
        *numbers.entry(vertex).or_insert(next)
    };
    let numbered: Vec<_> = edges.iter().map(|&(u, v)| (number(u), number(v))).collect();
    if is_acyclic(&numbered, numbers.len()) {
        return Ok(());
    }
    // Search for the shortest prefix of the edges that has a cycle.
    let indices: Vec<_> = (0..edges.len()).collect();
    let index = indices.partition_point(|&last| is_acyclic(&numbered[..=last], numbers.len()));
    let (u, v) = edges[index];
    violation(index, format!("expected no directed cycle, but the edge {u} {v} closes one"))
}

/// Kahn's algorithm: it repeatedly removes a vertex that no edge enters. Vertices are left over
/// only if there is a cycle.
fn is_acyclic(edges: &[(usize, usize)], vertices: usize) -> bool {
    let (mut targets, mut entering) = (vec![Vec::new(); vertices], vec![0usize; vertices]);
    for &(u, v) in edges {
        targets[u].push(v);
        entering[v] += 1;
    }
    let mut free: Vec<_> = (0..vertices).filter(|&v| entering[v] == 0).collect();
    while let Some(u) = free.pop() {
        for &v in &targets[u] {
            entering[v] -= 1;
            if entering[v] == 0 {
                free.push(v);
            }
        }
    }
    entering.iter().all(|&count| count == 0)
}

/// The edges, taken in either direction, join all the vertices.
pub fn connected_graph<T: Integer>(
    edges: impl ExactSizeIterator<Item = (T, T)>,
    vertices: RangeInclusive<i128>,
) -> Checked {
    let mut components = Components::new(Numbering::stated(vertices)?);
    let last = edges.len().saturating_sub(1);
    for (index, (u, v)) in edges.enumerate() {
        components.join(index, u, v)?;
    }
    match components.count {
        0 | 1 => Ok(()),
        count => violation(last, format!("expected a connected graph, found {count} components")),
    }
}

/// Both [`simple_graph`] and [`connected_graph`].
pub fn simple_connected_graph<T: Integer>(
    edges: impl ExactSizeIterator<Item = (T, T)>,
    vertices: RangeInclusive<i128>,
) -> Checked {
    let mut all = Vec::new();
    simple_graph(edges.inspect(|&edge| all.push(edge)))?;
    connected_graph(all.into_iter(), vertices)
}

/// A union-find structure. `links` holds each vertex's parent plus 1, or 0 for a root. So it starts
/// as zeroed pages, which take no memory until they are used.
struct Components {
    vertices: Numbering,
    links: Vec<u32>,
    count: usize,
}

impl Components {
    fn new(vertices: Numbering) -> Self {
        Self { links: vec![0; vertices.count], count: vertices.count, vertices }
    }

    #[inline]
    fn root(&mut self, mut vertex: usize) -> usize {
        while let Some(parent) = (self.links[vertex] as usize).checked_sub(1) {
            if self.links[parent] != 0 {
                self.links[vertex] = self.links[parent];
            }
            vertex = parent;
        }
        vertex
    }

    /// Adds the edge at `index` in the list, and returns whether its ends were in different
    /// components.
    #[inline(always)]
    fn join<T: Integer>(&mut self, index: usize, u: T, v: T) -> Checked<bool> {
        let (a, b) = match (self.vertices.offset(u), self.vertices.offset(v)) {
            (Some(a), Some(b)) => (self.root(a), self.root(b)),
            _ => {
                let edge = format!("the edge {u} {v}");
                return violation(index, self.vertices.out_of_range_message("vertices", &edge));
            }
        };
        if a != b {
            self.links[a] = b as u32 + 1;
            self.count -= 1;
        }
        Ok(a != b)
    }
}
