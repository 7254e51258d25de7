//! shared-io on the tasks that its `sum-pairs` example does not cover.

use peers::{Task, walls_on_diagonals};
use shared_io::{Fixed, Io, Result};

fn solve(io: &mut Io) -> Result {
    let count: usize = io.read()?;
    match Task::from_args() {
        Task::Pairs => Err(io.error("pairs are the task of the sum-pairs example")),
        Task::Vector => {
            let values: Vec<i64> = io.read_vec(count)?;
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

fn main() {
    shared_io::run(solve);
}
