use gridwalk_kit::{Gen, Generator};
use itertools::iproduct;

fn random(g: &mut Gen) {
    let queries = g.queries(1..=100, |g| [(); 4].map(|()| g.int(1..=8)));
    g.lines(queries);
    g.line("0 0 0 0");
}

fn every_position(g: &mut Gen) {
    g.lines(iproduct!(1..=8, 1..=8, 1..=8, 1..=8));
    g.line("0 0 0 0");
}

fn main() {
    Generator::new(random).case("every-position", every_position).run();
}
