//! The tasks written with shared-io, for whichever reader the binary that includes this has.

use super::{Fixed, Io, Result, input};
use peers::{Task, walls_on_diagonals};

pub fn solve(io: &mut Io) -> Result {
    let count: usize = io.read()?;
    match Task::from_args() {
        Task::Pairs => (0..count).try_for_each(|_| {
            let (a, b): (i64, i64) = io.read()?;
            io.writeln(a + b)
        }),
        Task::Vector => {
            let values: Vec<i64> = io.read_vec(count)?;
            io.writeln(values.iter().sum::<i64>())
        }
        Task::List => {
            input! { io, values: [i64 in 1..=1_000_000_000; count] }
            io.writeln(values.iter().sum::<i64>())
        }
        Task::Words => (0..count).try_for_each(|_| {
            let len = io.read_word()?.len() as i64;
            let value: i64 = io.read()?;
            io.writeln(len + value)
        }),
        Task::Floats => {
            let sum = (0..count).map(|_| io.read::<f64>()).sum::<Result<f64>>()?;
            io.writeln(Fixed(sum, 6))
        }
        Task::Grid => {
            let rows = (0..count).map(|_| io.read_bytes());
            let grid = rows.collect::<Result<Vec<_>>>()?;
            io.writeln(walls_on_diagonals(&grid))
        }
    }
}
