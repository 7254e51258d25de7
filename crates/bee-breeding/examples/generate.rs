use gridwalk_kit::{Gen, Generator};
use itertools::iproduct;

fn random(g: &mut Gen) {
    let last = g.sized(1..=10_000);
    let queries = g.queries(1..=100, |g| (g.int(1..=last), g.int(1..=last)));
    g.lines(queries);
    g.line("0 0");
}

fn every_pair_in_six_rings(g: &mut Gen) {
    g.lines(iproduct!(1..=127, 1..=127));
    g.line("0 0");
}

/// Ring 57 is the last whole one within the bound.
fn around_the_outer_corners(g: &mut Gen) {
    let near_corners = iproduct!(0..=6, -1..=1).map(|(side, off)| 9577 + 57 * side + off);
    let cells = near_corners.chain([1, 10_000]);
    g.lines(iproduct!(cells.clone(), cells));
    g.line("0 0");
}

fn main() {
    Generator::new(random)
        .case("every-pair-in-6-rings", every_pair_in_six_rings)
        .case("around-the-outer-corners", around_the_outer_corners)
        .run();
}
