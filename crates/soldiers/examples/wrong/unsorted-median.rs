//! Wrong: takes the middle of the values x - i as their median, though they are no longer sorted.

use itertools::Itertools;

fn main() {
    shared_io::run(|io| {
        let count = io.read()?;
        let soldiers: Vec<[i64; 2]> = io.read_vec(count)?;
        let [xs, ys] = [0, 1].map(|axis| soldiers.iter().map(|s| s[axis]).sorted().collect_vec());
        let (x, y) = (xs[count / 2] - (count / 2) as i64, ys[count / 2]);
        let moves = (0..count).map(|i| (xs[i] - i as i64 - x).abs() + (ys[i] - y).abs());
        io.writeln(moves.sum::<i64>())
    });
}
