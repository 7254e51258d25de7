//! proconio, with its buffered output.

use peers::{Task, walls_on_diagonals};
use proconio::{fastout, input, marker::Bytes};

#[fastout]
fn main() {
    input!(count: usize);
    match Task::from_args() {
        Task::Pairs => {
            for _ in 0..count {
                input!(a: i64, b: i64);
                println!("{}", a + b);
            }
        }
        Task::Vector | Task::List => {
            input!(values: [i64; count]);
            println!("{}", values.iter().sum::<i64>());
        }
        Task::Words => {
            for _ in 0..count {
                input!(word: String, value: i64);
                println!("{}", word.len() as i64 + value);
            }
        }
        Task::Floats => {
            let mut sum = 0.0;
            for _ in 0..count {
                input!(value: f64);
                sum += value;
            }
            println!("{:.6}", sum);
        }
        Task::Grid => {
            input!(grid: [Bytes; count]);
            println!("{}", walls_on_diagonals(&grid));
        }
    }
}
