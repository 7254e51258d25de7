//! Checks that the steps in the drawing are legal, and that they agree with the solution's answer.

#[allow(dead_code)]
#[path = "../../examples/draw.rs"]
mod example;

use gridwalk_kit::canvas::{Cell, Error, Result};
use itertools::{iproduct, Itertools};
use shared_io::{run_str, Io};

fn steps_drawn(input: &str) -> Result<Vec<(Cell, Cell)>> {
    Ok(example::draw(&mut Io::new(input.as_bytes(), std::io::sink()))?.steps())
}

fn assert_drawn_right(soldiers: &[Cell]) {
    let lines = soldiers.iter().map(|(x, y)| format!("{x} {y}")).join("\n");
    let input = format!("{}\n{lines}", soldiers.len());
    let steps = steps_drawn(&input).unwrap();
    assert_eq!(run_str(&input, crate::solve).unwrap(), format!("{}\n", steps.len()), "{input}");
    let mut cells = soldiers.iter().map(|&(x, y)| (x, -y)).collect_vec();
    for (from, to) in steps {
        assert_eq!((to.0 - from.0).abs() + (to.1 - from.1).abs(), 1, "{input}");
        *cells.iter_mut().find(|cell| **cell == from).expect("a soldier stands there") = to;
    }
    cells.sort();
    assert!(cells.iter().tuple_windows().all(|(a, b)| *b == (a.0 + 1, a.1)), "{input}");
}

#[test]
fn every_small_army_is_drawn_with_the_fewest_moves_into_a_row() {
    for count in 1..=4 {
        for soldiers in iproduct!(-1..=2, -1..=1).combinations_with_replacement(count) {
            assert_drawn_right(&soldiers);
        }
    }
}

#[test]
fn random_armies_up_to_the_limits_are_drawn_with_the_fewest_moves() {
    gridwalk_kit::for_seeds(0..100, |g| {
        assert_drawn_right(&g.list(1..=12, |g| (g.int(-12..=12), g.int(-12..=12))));
    });
}

#[test]
fn too_many_soldiers_or_too_wide_a_field_is_refused() {
    for input in ["13", "2 0 0 25 0", "2 0 0 1 25", "2 0 0 1 -25"] {
        assert!(matches!(steps_drawn(input), Err(Error::TooLarge(_))), "{input}");
    }
}
