//! Reads a count, then that many pairs of integers, and prints the sum of each pair.

use shared_io::{Io, Result};

fn solve(io: &mut Io) -> Result {
    let pairs: usize = io.read()?;
    for _ in 0..pairs {
        let (a, b): (i64, i64) = io.read()?;
        match a.checked_add(b) {
            Some(sum) => io.writeln(sum)?,
            None => io.writeln(i128::from(a) + i128::from(b))?,
        }
    }
    Ok(())
}

fn main() {
    shared_io::run(solve);
}
