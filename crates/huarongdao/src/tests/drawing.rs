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

/// Cells are (column, row), as on the canvas.
fn assert_drawn_right((columns, rows): Cell, mut blank: Cell, mut tile: Cell, goal: Cell) {
    let pairs = [(columns, rows), blank, tile, goal].map(|(column, row)| format!("{row} {column}"));
    let input = pairs.join(" ");
    let steps = steps_drawn(&input).unwrap();
    assert_eq!(run_str(&input, crate::solve).unwrap(), format!("{}\n", steps.len()), "{input}");
    for (from, to) in steps {
        assert!(to == blank && (to.0 - from.0).abs() + (to.1 - from.1).abs() == 1, "{input}");
        assert!((1..=columns).contains(&from.0) && (1..=rows).contains(&from.1), "{input}");
        if from == tile {
            tile = to;
        }
        blank = from;
    }
    assert_eq!(tile, goal, "{input}");
}

#[test]
fn every_small_position_is_drawn_with_the_fewest_legal_slides() {
    for board in iproduct!(2..=4, 2..=4) {
        let cells = || iproduct!(1..=board.0, 1..=board.1);
        for (blank, tile, goal) in iproduct!(cells(), cells(), cells()) {
            if blank != tile {
                assert_drawn_right(board, blank, tile, goal);
            }
        }
    }
    assert_drawn_right((8, 8), (8, 8), (1, 1), (8, 8));
}

#[test]
fn a_board_past_the_limit_and_an_impossible_position_are_refused() {
    for input in ["9 2", "2 9"] {
        assert!(matches!(steps_drawn(input), Err(Error::TooLarge(_))), "{input}");
    }
    assert!(matches!(steps_drawn("2 2 1 1 1 1 2 2"), Err(Error::Input(_))));
}
