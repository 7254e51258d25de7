use gridwalk_kit::{Gen, Generator};
use itertools::{iproduct, Itertools};

const MOST_QUERIES: usize = 1000;

fn random(g: &mut Gen) {
    let queries = g.queries(1..=MOST_QUERIES, |g| {
        let board = (g.sized(2..=100_000_000), g.sized(2..=100_000_000));
        let [mut blank, tile, goal] = [(); 3].map(|()| (g.int(1..=board.0), g.int(1..=board.1)));
        if blank == tile {
            blank.0 = blank.0 % board.0 + 1;
        }
        (board, blank, tile, goal)
    });
    g.lines(queries);
}

fn main() {
    let positions = iproduct!(2..=6u8, 2..=6u8).flat_map(|(rows, columns)| {
        let cells = iproduct!(1..=rows, 1..=columns);
        iproduct!([(rows, columns)], cells.clone(), cells.clone(), cells)
    });
    let positions = positions.filter(|(_, blank, tile, _)| blank != tile).collect_vec();
    let mut generator = Generator::new(random);
    for (part, queries) in positions.chunks(MOST_QUERIES).enumerate() {
        generator =
            generator.case(format!("every-position-{}", part + 1), move |g| g.lines(queries));
    }
    generator.run();
}
