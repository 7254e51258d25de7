//! A breadth-first search over the triangles, laid out row by row.

use gridwalk_kit::{brute_force, decline_unless};
use shared_io::{Io, Result};
use std::collections::VecDeque;

/// Each cell's neighbours, down to two rows below the cell `last`.
fn lay_out(last: usize) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new()];
    let mut above: Vec<usize> = Vec::new();
    while above.first().map_or(true, |&first| first <= last + above.len()) {
        let width = if above.is_empty() { 1 } else { above.len() + 2 };
        let row: Vec<usize> = (neighbours.len()..).take(width).collect();
        neighbours.resize(neighbours.len() + width, Vec::new());
        let beside = row.iter().zip(&row[1..]);
        let base_to_base = above.iter().zip(&row[1..]).step_by(2);
        for (&a, &b) in beside.chain(base_to_base) {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        above = row;
    }
    neighbours
}

fn search(neighbours: &[Vec<usize>], from: usize, to: usize) -> usize {
    let mut steps = vec![usize::MAX; neighbours.len()];
    steps[from] = 0;
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        if cell == to {
            break;
        }
        for &next in &neighbours[cell] {
            if steps[next] == usize::MAX {
                steps[next] = steps[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    steps[to]
}

fn solve(io: &mut Io) -> Result {
    let mut queries: Vec<[usize; 2]> = Vec::new();
    while io.has_more()? {
        queries.push(io.read()?);
    }
    let last = queries.iter().flatten().copied().max().unwrap_or(1);
    decline_unless(last <= 20_000);
    let neighbours = lay_out(last);
    queries.iter().try_for_each(|&[from, to]| io.writeln(search(&neighbours, from, to)))
}

fn main() {
    brute_force(solve);
}
