//! Wrong: has no case for a tile that is already home, so it pays for a first push regardless.

fn cost(x: i64, y: i64, ahead: i64, aside: i64) -> i64 {
    let walk = (x - ahead.signum()).abs() + y.abs() + 2 * i64::from(y == 0 && x * ahead < 0);
    let turns = (2 * ahead.abs() - 1).min(2 * aside.abs());
    walk + 5 * (ahead.abs() + aside.abs()) - 4 - 2 * turns
}

fn main() {
    shared_io::run(|io| {
        while io.has_more()? {
            let [_, _, x, y, r1, c1, r2, c2]: [i64; 8] = io.read()?;
            let vertically = cost(x - r1, y - c1, r2 - r1, c2 - c1);
            let horizontally = cost(y - c1, x - r1, c2 - c1, r2 - r1);
            io.writeln(match (r1 == r2, c1 == c2) {
                (true, _) => horizontally,
                (_, true) => vertically,
                _ => vertically.min(horizontally),
            })?;
        }
        Ok(())
    });
}
