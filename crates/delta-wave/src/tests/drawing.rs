//! Checks that the steps in the drawing are legal, and that they agree with the solution's answer.

#[allow(dead_code)]
#[path = "../../examples/draw.rs"]
mod example;

use gridwalk_kit::canvas::{Cell, Error, Result};
use itertools::iproduct;
use shared_io::{run_str, Io};

fn steps_drawn(input: &str) -> Result<Vec<(Cell, Cell)>> {
    Ok(example::draw(&mut Io::new(input.as_bytes(), std::io::sink()))?.steps())
}

fn number((x, y): Cell) -> i64 {
    assert!(x.abs() <= y, "({x}, {y}) is outside the triangle");
    y * y + (x + y) + 1
}

/// Cells share an edge if they are side by side, or the upper points up and is above the lower.
fn share_an_edge(a: Cell, b: Cell) -> bool {
    let (first, second) = if number(a) < number(b) { (a, b) } else { (b, a) };
    let points_up = (first.0 + first.1) % 2 == 0;
    second == (first.0 + 1, first.1) || (points_up && second == (first.0, first.1 + 1))
}

#[test]
fn every_small_pair_is_drawn_with_the_fewest_legal_steps() {
    for (start, goal) in iproduct!(1..=49, 1..=49).chain([(1, 400), (400, 362)]) {
        let input = format!("{start} {goal}");
        let steps = steps_drawn(&input).unwrap();
        assert_eq!(run_str(&input, crate::solve).unwrap(), format!("{}\n", steps.len()), "{input}");
        let mut ant = start;
        for (from, to) in steps {
            assert!(number(from) == ant && share_an_edge(from, to), "{input}");
            ant = number(to);
        }
        assert_eq!(ant, goal, "{input}");
    }
}

#[test]
fn a_cell_past_the_limit_is_refused() {
    for input in ["1 401", "1000000000000000000 1"] {
        assert!(matches!(steps_drawn(input), Err(Error::TooLarge(_))), "{input}");
    }
}
