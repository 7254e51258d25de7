//! The fewest moves of a queen between two squares of an empty chessboard.
//!
//! One move reaches every square on her row, column and diagonals. Two reach any square: along the
//! row, then along the column.

use shared_io::{Io, Result};

type Square = (i64, i64);

fn fewest_moves(from: Square, to: Square) -> u8 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let lines = [dx, dy, dx - dy, dx + dy];
    // Two different lines through a square meet nowhere else, so two shared lines mean all four.
    let shared = lines.iter().filter(|&&offset| offset == 0).count();
    2 - shared.min(2) as u8
}

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        let x = io.read_in(0..=8)?;
        if x == 0 {
            // A zero can only open the terminator, `0 0 0 0`.
            return (0..3).try_for_each(|_| io.read_in(0..=0).map(drop));
        }
        let from = (x, io.read_in(1..=8)?);
        let to = (io.read_in(1..=8)?, io.read_in(1..=8)?);
        io.writeln(fewest_moves(from, to))?;
    }
    Ok(())
}

fn main() {
    shared_io::run(solve);
}

#[cfg(test)]
mod tests;
