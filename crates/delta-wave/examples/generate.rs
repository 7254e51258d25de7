use gridwalk_kit::{Gen, Generator};

const LAST_CELL: i64 = 1_000_000_000;
const LAST_ROW: i64 = 31_623;

/// Writes one pair, since Timus has one in each input and a correct program may read no more. Only
/// for `bench` does `queries` write a million.
fn random(g: &mut Gen) {
    let rows = g.sized(1..=LAST_ROW);
    let last = LAST_CELL.min(rows * rows);
    let pairs = g.queries(1..=1, |g| (g.int(1..=last), g.int(1..=last)));
    g.lines(pairs);
}

fn main() {
    Generator::new(random).run();
}
