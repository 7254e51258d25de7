//! The fewest unit moves that put all soldiers side by side in one row.
//!
//! The axes are independent. All y values must become equal, and their median is the cheapest value
//! for that. Soldiers never gain by passing each other, so the i-th from the left goes to start +
//! i. Thus the values x - i must all become equal too.

use shared_io::{input, Io, Result};

const MOST_SOLDIERS: usize = 10_000_000;
const FURTHEST: i32 = 1_000_000_000;

fn moves_to_meet(values: &mut [i32]) -> i64 {
    let median = *values.select_nth_unstable(values.len() / 2).1;
    values.iter().map(|&value| i64::from(value.abs_diff(median))).sum()
}

fn fewest_moves(mut xs: Vec<i32>, mut ys: Vec<i32>) -> i64 {
    xs.sort_unstable();
    for (x, place_in_row) in xs.iter_mut().zip(0..) {
        *x -= place_in_row;
    }
    moves_to_meet(&mut xs) + moves_to_meet(&mut ys)
}

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        input! { io,
            count: usize in 1..=MOST_SOLDIERS,
            soldiers: [(i32 in -FURTHEST..=FURTHEST, i32 in -FURTHEST..=FURTHEST); count],
        }
        let (xs, ys) = soldiers.into_iter().unzip();
        io.writeln(fewest_moves(xs, ys))?;
    }
    Ok(())
}

fn main() {
    shared_io::run(solve);
}

#[cfg(test)]
mod tests;
