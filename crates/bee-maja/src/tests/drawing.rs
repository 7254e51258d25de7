//! Checks that the steps in the drawing are legal, and that they agree with the solution's answer.

#[allow(dead_code)]
#[path = "../../examples/draw.rs"]
mod example;

use gridwalk_kit::canvas::{Cell, Error, Grid, Result};
use shared_io::{run_str, Io};
use std::collections::HashSet;

fn steps_drawn(input: &str) -> Result<Vec<(Cell, Cell)>> {
    Ok(example::draw(&mut Io::new(input.as_bytes(), std::io::sink()))?.steps())
}

#[test]
fn every_drawable_cell_is_reached_through_each_earlier_one() {
    for cell in 1..=331 {
        let input = cell.to_string();
        let steps = steps_drawn(&input).unwrap();
        assert_eq!(steps.len(), cell - 1);
        let mut bee = (0, 0);
        let mut visited = HashSet::from([bee]);
        for (from, to) in steps {
            assert!(from == bee && Grid::Hexagons.neighbours(from).contains(&to), "{cell}");
            assert!(visited.insert(to), "{cell}");
            bee = to;
        }
        assert_eq!(run_str(&input, crate::solve).unwrap(), format!("{} {}\n", bee.0, bee.1));
    }
}

#[test]
fn a_cell_past_the_limit_is_refused() {
    assert!(matches!(steps_drawn("332"), Err(Error::TooLarge(_))));
}
