use super::{distance, solve, LAST_CELL};
use gridwalk_kit::{for_seeds, Gen};
use shared_io::run_str;

/// A cell and its neighbours. Drawing the row and the place in it avoids any square root.
fn cell_with_neighbours(g: &mut Gen) -> (i64, Vec<i64>) {
    let row = g.int(1..=1_000_000_000);
    let place = g.int(1..=2 * row - 1);
    let cell = (row - 1) * (row - 1) + place;
    let across = if place % 2 == 1 { 2 * row } else { 2 - 2 * row };
    let mut neighbours = vec![cell + across];
    neighbours.extend((place > 1).then_some(cell - 1));
    neighbours.extend((place < 2 * row - 1).then_some(cell + 1));
    (cell, neighbours)
}

#[test]
fn a_distance_is_zero_at_the_goal_and_else_one_more_than_the_nearest_neighbours() {
    for_seeds(0..20_000, |g| {
        let (cell, neighbours) = cell_with_neighbours(g);
        assert_eq!(distance(cell, cell), 0);
        for goal in [cell_with_neighbours(g).0, g.choose(&neighbours)] {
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
