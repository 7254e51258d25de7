use gridwalk_kit::{Gen, Generator};
use itertools::Itertools;

fn random(g: &mut Gen) {
    let reach = g.sized(1..=10_000);
    let points = g.list(1..=10_000, |g| (g.int(-reach..=reach), g.int(-reach..=reach)));
    // The statement puts no two soldiers on one point.
    let soldiers = points.into_iter().unique().collect_vec();
    g.line(soldiers.len());
    g.lines(soldiers);
}

fn main() {
    Generator::new(random).run();
}
