//! The fewest moves of a queen between two squares of an empty chessboard.
//!
//! One move reaches every square on her row, column and diagonals. Two reach any square: along the
//! row, then along the column.

use shared_io::{input, Io, Result};

type Square = (i64, i64);

fn fewest_moves(from: Square, to: Square) -> u8 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    if from == to {
        0
    } else if dx == 0 || dy == 0 || dx.abs() == dy.abs() {
        1
    } else {
        2
    }
}

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        input! { io, x: i64 in 0..=8 }
        if x == 0 {
            // A zero is valid only as the start of the terminator, `0 0 0 0`.
            input! { io, _: [i64 in 0..=0; 3] }
            break;
        }
        input! { io, y: i64 in 1..=8, to: (i64 in 1..=8, i64 in 1..=8) }
        io.writeln(fewest_moves((x, y), to))?;
    }
    Ok(())
}

fn main() {
    shared_io::run(solve);
}

#[cfg(test)]
mod tests;
