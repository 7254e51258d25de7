//! The fewest steps between two honeycomb cells, given their numbers in the spiral.
//!
//! A step changes two of the values x, y and x + y by one, and leaves the third alone. So the
//! distance is the largest of their three differences: the other two can be corrected during those
//! same steps.

use lattice::spiral::{position, LAST_CELL};
use shared_io::{input, Io, Result};

fn distance(from: (i64, i64), to: (i64, i64)) -> i64 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    dx.abs().max(dy.abs()).max((dx + dy).abs())
}

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        input! { io, a: i64 in 0..=LAST_CELL }
        if a == 0 {
            // A zero is valid only as the start of the terminator, `0 0`.
            input! { io, _: i64 in 0..=0 }
            break;
        }
        input! { io, b: i64 in 1..=LAST_CELL }
        let steps = distance(position(a), position(b));
        io.write(("The distance between cells", a, "and", b, "is", steps))?;
        io.writeln(".")?;
    }
    Ok(())
}

fn main() {
    shared_io::run(solve);
}

#[cfg(test)]
mod tests;
