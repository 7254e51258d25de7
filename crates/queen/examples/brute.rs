//! A breadth-first search over the squares, which tries every queen move from each.

use itertools::iproduct;
use shared_io::{Io, Result};
use std::collections::VecDeque;

fn search(from: (i32, i32), to: (i32, i32)) -> u32 {
    let mut seen = [[false; 9]; 9];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        if square == to {
            return moves;
        }
        for (dx, dy, length) in iproduct!(-1..=1, -1..=1, 1..8) {
            let (x, y) = (square.0 + dx * length, square.1 + dy * length);
            if (1..=8).contains(&x) && (1..=8).contains(&y) && !seen[x as usize][y as usize] {
                if (x, y) == to {
                    return moves + 1;
                }
                seen[x as usize][y as usize] = true;
                queue.push_back(((x, y), moves + 1));
            }
        }
    }
    unreachable!("a queen reaches every square")
}

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        match io.read()? {
            ((0, 0), (0, 0)) => break,
            (from, to) => io.writeln(search(from, to))?,
        }
    }
    Ok(())
}

fn main() {
    gridwalk_kit::brute_force(solve);
}
