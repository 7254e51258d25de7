//! Walks the spiral, always taking the most clockwise step onto a free cell.

use gridwalk_kit::{brute_force, decline_unless};
use shared_io::{Io, Result};
use std::collections::HashSet;

const CLOCKWISE: [(i32, i32); 6] = [(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)];

fn solve(io: &mut Io) -> Result {
    let mut path = vec![(0, 0), (0, 1)];
    let mut visited: HashSet<_> = path.iter().copied().collect();
    // `heading` is an index into `CLOCKWISE`. The walk turns twice at cell 2, but the loop turns at
    // most once, so the first of those turns is made here.
    let mut heading = 1;
    while io.has_more()? {
        let cell: usize = io.read_in(1..)?;
        decline_unless(cell <= 1_000_000);
        while path.len() < cell {
            let (x, y) = path[path.len() - 1];
            let ahead = |heading: usize| (x + CLOCKWISE[heading].0, y + CLOCKWISE[heading].1);
            let turns = [heading + 1, heading, heading + 5].map(|turn| turn % 6);
            let free = turns.into_iter().find(|&turn| !visited.contains(&ahead(turn)));
            heading = free.expect("the outside is free");
            path.push(ahead(heading));
            visited.insert(ahead(heading));
        }
        io.writeln(path[cell - 1])?;
    }
    Ok(())
}

fn main() {
    brute_force(solve);
}
