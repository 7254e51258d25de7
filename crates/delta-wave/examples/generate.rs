use gridwalk_kit::{Gen, Generator};
use itertools::iproduct;

fn random(g: &mut Gen) {
    let last = g.sized(1..=1_000_000_000);
    let queries = g.queries(1..=100, |g| (g.int(1..=last), g.int(1..=last)));
    g.lines(queries);
}

fn main() {
    Generator::new(random)
        .case("every-pair-in-12-rows", |g| g.lines(iproduct!(1..=144, 1..=144)))
        .run();
}
