//! Wrong: assumes that the first cell is never below the second.

fn main() {
    shared_io::run(|io| {
        while io.has_more()? {
            let [from, to] = io.read::<[i64; 2]>()?.map(|cell| {
                let row = lattice::isqrt(cell - 1);
                (row, (cell - 1 - row * row) / 2, ((row + 1).pow(2) - cell) / 2)
            });
            io.writeln(to.0 - from.0 + (to.1 - from.1).abs() + (to.2 - from.2).abs())?;
        }
        Ok(())
    });
}
