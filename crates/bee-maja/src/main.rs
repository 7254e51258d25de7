//! The coordinates of a honeycomb cell, given its number in the spiral.
//!
//! Ring p ends at cell 3p² + 3p + 1, so a square root finds the ring. The steps taken along that
//! ring then give both coordinates. Bee Breeding needs this too, so the code is in the crate
//! `lattice`.

use lattice::spiral::{position, LAST_CELL};
use shared_io::{input, Io, Result};

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        input! { io, cell: i64 in 1..=LAST_CELL }
        io.writeln(position(cell))?;
    }
    Ok(())
}

fn main() {
    shared_io::run(solve);
}

#[cfg(test)]
mod tests;
