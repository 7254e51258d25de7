//! A breadth-first search over the places of the blank and the tile.

use gridwalk_kit::{brute_force, decline_unless};
use shared_io::{Io, Result};
use std::collections::VecDeque;

type Cell = (usize, usize);

/// The fewest moves that bring the tile to each cell, by row and column.
fn search((rows, columns): Cell, blank: Cell, tile: Cell) -> Vec<Vec<Option<u32>>> {
    let index = |(row, column): Cell| (row - 1) * columns + column - 1;
    let mut seen = vec![false; (rows * columns).pow(2)];
    let mut fewest = vec![vec![None; columns + 1]; rows + 1];
    let mut queue = VecDeque::from([(blank, tile, 0)]);
    while let Some((blank, tile, moves)) = queue.pop_front() {
        fewest[tile.0][tile.1].get_or_insert(moves);
        let (r, c) = blank;
        for next in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] {
            if (1..=rows).contains(&next.0) && (1..=columns).contains(&next.1) {
                let tile = if next == tile { blank } else { tile };
                let seen = &mut seen[index(next) * rows * columns + index(tile)];
                if !*seen {
                    *seen = true;
                    queue.push_back((next, tile, moves + 1));
                }
            }
        }
    }
    fewest
}

fn solve(io: &mut Io) -> Result {
    let mut queries: Vec<([Cell; 3], Cell)> = Vec::new();
    while io.has_more()? {
        queries.push(io.read()?);
    }
    decline_unless(queries.iter().all(|([board, ..], _)| board.0.max(board.1) <= 14));
    let (mut searched, mut fewest) = (None, Vec::new());
    for (start @ [board, blank, tile], goal) in queries {
        if searched != Some(start) {
            searched = Some(start);
            fewest = search(board, blank, tile);
        }
        io.writeln(fewest[goal.0][goal.1].expect("the tile reaches every cell"))?;
    }
    Ok(())
}

fn main() {
    brute_force(solve);
}
