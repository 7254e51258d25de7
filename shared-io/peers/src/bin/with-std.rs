//! The usual fast way with std alone: read everything, split, parse, and buffer the output.

use peers::{Task, walls_on_diagonals};
use std::error::Error;
use std::io::{BufWriter, Read, Write, stdin, stdout};

fn main() -> Result<(), Box<dyn Error>> {
    let mut input = String::new();
    stdin().read_to_string(&mut input)?;
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || tokens.next().expect("a token");
    let mut out = BufWriter::new(stdout().lock());
    let count: usize = next().parse()?;
    match Task::from_args() {
        Task::Pairs => {
            for _ in 0..count {
                writeln!(out, "{}", next().parse::<i64>()? + next().parse::<i64>()?)?;
            }
        }
        Task::Vector | Task::List => {
            let values = (0..count).map(|_| next().parse().expect("an integer"));
            let values: Vec<i64> = std::hint::black_box(values.collect());
            writeln!(out, "{}", values.iter().sum::<i64>())?;
        }
        Task::Words => {
            for _ in 0..count {
                writeln!(out, "{}", next().len() as i64 + next().parse::<i64>()?)?;
            }
        }
        Task::Floats => {
            let values = (0..count).map(|_| next().parse::<f64>());
            writeln!(out, "{:.6}", values.sum::<Result<f64, _>>()?)?;
        }
        Task::Grid => {
            let grid: Vec<_> = (0..count).map(|_| next().as_bytes().to_vec()).collect();
            writeln!(out, "{}", walls_on_diagonals(&grid))?;
        }
    }
    Ok(out.flush()?)
}
