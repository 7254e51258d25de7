//! The fewest slides that bring one tile to its goal, on a board with a single blank.
//!
//! A *push* is a slide of the tile itself. The blank first walks to the cell in front of the tile,
//! and the first push costs 1 slide. The blank is then behind the tile, and must walk around it: a
//! push at a right angle costs 3 slides, and one straight on costs 5. So the tile zigzags for as
//! long as it has distance left on both axes. Each axis is tried for the first push.

use shared_io::{input, Io, Result};

const LONGEST_SIDE: i64 = 1_000_000_000_000_000_000;

type Cell = (i64, i64);

/// The cost when the first push is along the first axis. Cells are relative to the tile.
fn starting_along_first_axis(blank: Cell, goal: Cell) -> i64 {
    let (ahead, aside) = (goal.0.abs(), goal.1.abs());
    if ahead == 0 {
        return i64::MAX;
    }
    let blank_ahead = blank.0 * goal.0.signum();
    let detour = if blank.1 == 0 && blank_ahead < 0 { 2 } else { 0 };
    let walk = (blank_ahead - 1).abs() + blank.1.abs() + detour;
    let turns = (2 * ahead - 1).min(2 * aside);
    let straights = ahead + aside - 1 - turns;
    walk + 1 + 3 * turns + 5 * straights
}

fn fewest_moves(blank: Cell, tile: Cell, goal: Cell) -> i64 {
    if tile == goal {
        return 0;
    }
    let (blank_row, blank_column) = (blank.0 - tile.0, blank.1 - tile.1);
    let (rows, columns) = (goal.0 - tile.0, goal.1 - tile.1);
    let vertically = starting_along_first_axis((blank_row, blank_column), (rows, columns));
    let horizontally = starting_along_first_axis((blank_column, blank_row), (columns, rows));
    vertically.min(horizontally)
}

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        input! { io,
            rows: i64 in 2..=LONGEST_SIDE,
            columns: i64 in 2..=LONGEST_SIDE,
            blank: (i64 in 1..=rows, i64 in 1..=columns),
            tile: (i64 in 1..=rows, i64 in 1..=columns),
        }
        if tile == blank {
            return Err(io.error("the tile and the blank are on the same cell"));
        }
        input! { io, goal: (i64 in 1..=rows, i64 in 1..=columns) }
        io.writeln(fewest_moves(blank, tile, goal))?;
    }
    Ok(())
}

fn main() {
    shared_io::run(solve);
}

#[cfg(test)]
mod tests;
