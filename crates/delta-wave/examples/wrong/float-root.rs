//! Wrong: an `f32` cannot tell a large perfect square from the number after it. Those inputs are
//! too large for the brute force.

fn strips(cell: i64) -> [i64; 3] {
    let row = (cell as f32).sqrt().ceil() as i64;
    [row, (cell - (row - 1).pow(2) - 1) / 2, (row * row - cell) / 2]
}

fn main() {
    shared_io::run(|io| {
        while io.has_more()? {
            let [from, to] = io.read::<[i64; 2]>()?.map(strips);
            io.writeln(from.iter().zip(to).map(|(a, b)| a.abs_diff(b)).sum::<u64>())?;
        }
        Ok(())
    });
}
