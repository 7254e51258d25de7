mod drawing;

use super::{distance, solve, LAST_CELL};
use gridwalk_kit::{for_seeds, Gen};
use shared_io::run_str;
use std::collections::{HashMap, VecDeque};

/// The cell at `place` in `row`, both from 1, and its neighbours. This takes no square root.
fn cell_with_neighbours(row: i64, place: i64) -> (i64, Vec<i64>) {
    let cell = (row - 1) * (row - 1) + place;
    let across = if place % 2 == 1 { 2 * row } else { 2 - 2 * row };
    let mut neighbours = vec![cell + across];
    if place > 1 {
        neighbours.push(cell - 1);
    }
    if place < 2 * row - 1 {
        neighbours.push(cell + 1);
    }
    (cell, neighbours)
}

fn random_cell_with_neighbours(g: &mut Gen) -> (i64, Vec<i64>) {
    let row = g.int(1..=1_000_000_000);
    cell_with_neighbours(row, g.int(1..=2 * row - 1))
}

/// The fewest steps to every cell of the first `rows` rows, by breadth-first search.
fn search(from: i64, rows: i64) -> HashMap<i64, i64> {
    let neighbours: HashMap<i64, Vec<i64>> = (1..=rows)
        .flat_map(|row| (1..2 * row).map(move |place| cell_with_neighbours(row, place)))
        .collect();
    let mut steps = HashMap::from([(from, 0)]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        for &next in &neighbours[&cell] {
            if next <= rows * rows && !steps.contains_key(&next) {
                steps.insert(next, steps[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn every_pair_in_twelve_rows_agrees_with_a_search() {
    for from in 1..=144 {
        // Two rows more, in case a shorter route went below both cells.
        let steps = search(from, 14);
        for to in 1..=144 {
            assert_eq!(distance(from, to), steps[&to], "{from} {to}");
        }
    }
}

#[test]
fn a_distance_is_zero_at_the_goal_and_else_one_more_than_the_nearest_neighbours() {
    for_seeds(0..20_000, |g| {
        let (cell, neighbours) = random_cell_with_neighbours(g);
        assert_eq!(distance(cell, cell), 0);
        for goal in [random_cell_with_neighbours(g).0, g.choose(&neighbours)] {
            let nearest = neighbours.iter().map(|&n| distance(n, goal)).min().unwrap();
            assert!(cell == goal || distance(cell, goal) == nearest + 1, "{cell} {goal}");
        }
    });
}

#[test]
fn the_accepted_range_is_one_to_ten_to_the_eighteenth() {
    let answer = run_str(&format!("1 {LAST_CELL}"), solve);
    assert_eq!(answer.unwrap(), "1999999998\n");
    for input in ["0 1", "1 1000000000000000001", "1"] {
        assert!(run_str(input, solve).is_err(), "{input}");
    }
}

/// No stored case has more than one pair, since Timus gives one in each input. The same problem at
/// the HDU judge has many.
#[test]
fn every_pair_in_the_input_is_answered() {
    assert_eq!(run_str("6 12\n1 1\n16 1\n", solve).unwrap(), "3\n0\n6\n");
    assert_eq!(run_str("", solve).unwrap(), "");
}
