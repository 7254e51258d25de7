//! Wrong: gathers at the mean, which makes the sum of squares least, not the sum of distances.

use itertools::Itertools;

fn moves_to_meet(values: Vec<i64>) -> i64 {
    let mean = (values.iter().sum::<i64>() as f64 / values.len() as f64).round() as i64;
    values.iter().map(|value| (value - mean).abs()).sum()
}

fn main() {
    shared_io::run(|io| {
        let count = io.read()?;
        let (xs, ys): (Vec<i64>, Vec<i64>) = io.read_vec::<(i64, i64)>(count)?.into_iter().unzip();
        let starts = xs.iter().sorted().zip(0..).map(|(x, place)| x - place);
        io.writeln(moves_to_meet(starts.collect()) + moves_to_meet(ys))
    });
}
