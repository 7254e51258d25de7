//! Checks that the steps in the drawing are legal, and that they agree with the solution's answer.

#[allow(dead_code)]
#[path = "../../examples/draw.rs"]
mod example;

use gridwalk_kit::canvas::{Cell, Result};
use itertools::iproduct;
use shared_io::{run_str, Io};

fn steps_drawn(input: &str) -> Result<Vec<(Cell, Cell)>> {
    Ok(example::draw(&mut Io::new(input.as_bytes(), std::io::sink()))?.steps())
}

#[test]
fn every_position_is_drawn_with_the_fewest_legal_moves() {
    for (x1, y1, x2, y2) in iproduct!(1..=8, 1..=8, 1..=8, 1..=8) {
        let input = format!("{x1} {y1} {x2} {y2}");
        let steps = steps_drawn(&input).unwrap();
        assert_eq!(run_str(&input, crate::solve).unwrap(), format!("{}\n", steps.len()), "{input}");
        let mut queen = (x1, y1);
        for (from, to) in steps {
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            assert!(from == queen && (dx == 0 || dy == 0 || dx.abs() == dy.abs()), "{input}");
            assert!((1..=8).contains(&to.0) && (1..=8).contains(&to.1), "{input}");
            queen = to;
        }
        assert_eq!(queen, (x2, y2), "{input}");
    }
}
