//! Checks that the steps in the drawing are legal, and that they agree with the solution's answer.

#[allow(dead_code)]
#[path = "../../examples/draw.rs"]
mod example;

use gridwalk_kit::canvas::{Cell, Error, Result};
use itertools::iproduct;
use lattice::spiral::{position, STEPS};
use shared_io::{run_str, Io};

fn steps_drawn(input: &str) -> Result<Vec<(Cell, Cell)>> {
    Ok(example::draw(&mut Io::new(input.as_bytes(), std::io::sink()))?.steps())
}

#[test]
fn every_small_pair_is_drawn_with_the_fewest_legal_steps() {
    for (start, goal) in iproduct!(1..=37, 1..=37).chain([(301, 331)]) {
        let input = format!("{start} {goal}");
        let steps = steps_drawn(&input).unwrap();
        let answer = run_str(&input, crate::solve).unwrap();
        assert!(answer.ends_with(&format!(" is {}.\n", steps.len())), "{answer}");
        let mut bee = position(start);
        for (from, to) in steps {
            assert!(from == bee && STEPS.contains(&(to.0 - from.0, to.1 - from.1)), "{input}");
            bee = to;
        }
        assert_eq!(bee, position(goal), "{input}");
    }
}

#[test]
fn a_cell_past_the_limit_is_refused() {
    for input in ["1 332", "1000000000000000000 1"] {
        assert!(matches!(steps_drawn(input), Err(Error::TooLarge(_))), "{input}");
    }
}
