mod large;

use crate::{for_seeds, Gen, Generator};
use gridwalk_choices::Parameters;
use std::collections::HashSet;

fn input_for(generate: impl Fn(&mut Gen), parameters: &str) -> (String, Vec<u64>) {
    let (mut text, parameters) = (Vec::new(), Parameters::parse(parameters).unwrap());
    let choices = Generator::new(generate).write(&parameters, true, &mut text).choices;
    (String::from_utf8(text).unwrap(), choices)
}

fn replay(generate: impl Fn(&mut Gen), choices: &[u64]) -> (String, Vec<u64>) {
    let choices: String = choices.iter().map(|c| format!(" {c}")).collect();
    input_for(generate, &format!("replay 6{choices}"))
}

/// Draws several kinds of value, and asserts that each is as its documentation says.
fn everything(g: &mut Gen) {
    let numbers = (g.int(-5..=90), g.int(-9..=-2), g.sized(3..=1000));
    assert!(matches!(numbers, (-5..=90, -9..=-2, 3..=9)));
    let distinct = g.distinct(2..=9, -2..=2);
    assert!(distinct.len() >= 2 && distinct.iter().all(|n| (-2..=2).contains(n)));
    assert_eq!(distinct.iter().collect::<HashSet<_>>().len(), distinct.len());
    let permutation = g.permutation(1..=5);
    assert!((1..=permutation.len()).all(|n| permutation.contains(&n)));
    let (nodes, edges) = g.connected_graph(2..=5, 4);
    assert!((2..=nodes).all(|node| edges.iter().any(|&(a, b)| b == node && a < b)));
    let unordered: HashSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    assert!(unordered.len() == edges.len() && edges.iter().all(|&(a, b)| a != b && a <= nodes));
    let mut letters = ['x', 'y', 'z'];
    g.shuffle(&mut letters);
    let words = (g.string(1..=4, "aé"), g.choose(&["yes", "no"]), letters);
    g.line((numbers, '|', distinct, '|', permutation, '|', edges, words));
}

#[test]
fn a_sequence_replays_to_the_same_input() {
    for seed in 0..300 {
        let recorded = input_for(everything, &format!("random {seed} 6"));
        let (mut unrecorded, parameters) =
            (Vec::new(), Parameters::parse(&format!("random {seed} 6")));
        Generator::new(everything).write(&parameters.unwrap(), false, &mut unrecorded);
        assert_eq!(recorded.0.as_bytes(), unrecorded);
        assert_eq!(replay(everything, &recorded.1), recorded);
    }
}

#[test]
fn any_sequence_gives_a_valid_input_and_a_sequence_of_that_input() {
    for_seeds(0..500, |g| {
        let junk = g.list(0..=60, |g| g.int(0..=u64::MAX) >> g.choose(&[63, 61, 0]));
        let first = replay(everything, &junk);
        assert_eq!(replay(everything, &first.1), first);
    });
}

#[test]
fn an_empty_sequence_gives_the_simplest_input() {
    assert_eq!(replay(everything, &[]).0, "0 -2 3 | 0 1 | 1 | 1 2 a yes x y z\n");
}

#[test]
fn numbers_are_biased_toward_their_bounds_yet_cover_the_range() {
    let mut drawn = Vec::new();
    for_seeds(0..2000, |g| drawn.push(g.int(-1_000_000..=1_000_000)));
    let share = |range: std::ops::RangeInclusive<i32>| {
        drawn.iter().filter(|n| range.contains(n)).count() * 100 / drawn.len()
    };
    assert!(share(-1_000_000..=-1_000_000) >= 2);
    assert!(share(1_000_000..=1_000_000) >= 2);
    assert!(share(-100..=100) >= 2);
    assert!(share(250_000..=750_000) >= 10);
}

#[test]
fn a_benchmark_is_as_large_as_the_ranges_allow() {
    let lengths = |g: &mut Gen| {
        let lengths = (g.sized(1..=77), g.list(0..=500, |_| ()).len());
        let queries = g.queries(1..=5, |_| ()).len();
        g.line((lengths, queries));
    };
    assert_eq!(input_for(lengths, "benchmark").0, "77 500 1000000\n");
}

#[test]
fn distinct_values_can_fill_their_whole_range() {
    for_seeds(0..5, |g| {
        let mut values = g.distinct(20_000..=20_000, 1..=20_000);
        values.sort();
        assert!(values.into_iter().eq(1..=20_000));
    });
}

#[test]
fn a_generator_that_draws_until_a_value_is_valid_terminates() {
    let unequal = |g: &mut Gen| {
        let first = g.int(1..=9);
        let second = std::iter::repeat_with(|| g.int(1..=9)).take(100_000).find(|&n| n != first);
        g.line(u8::from(second.is_some()));
    };
    assert_eq!(replay(unequal, &[]).0, "1\n");
    for seed in 0..100 {
        assert_eq!(input_for(unequal, &format!("random {seed} 6")).0, "1\n");
    }
}

#[test]
fn tests_grids_graphs_and_floats_keep_their_promises_under_any_sequence() {
    let structures = |g: &mut Gen| {
        let sizes = g.tests(3..=9, 2..=7, 11, |_, n| n);
        assert!(sizes.len() >= 3 && sizes.iter().sum::<usize>() <= 11);
        assert!(sizes.iter().all(|n| (2..=7).contains(n)));
        let grid = g.grid(1..=3, 2..=4, |g| g.float(-0.35..=0.35, 1));
        assert!(grid.iter().all(|row| row.len() == grid[0].len()));
        assert!(grid.iter().flatten().all(|x| x.abs() <= 0.3 && x.abs().to_string().len() <= 3));
        let (nodes, edges) = g.graph(1..=5, 2..=10);
        let unordered: HashSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        assert!(edges.len() >= 2 && unordered.len() == edges.len());
        assert!(unordered.iter().all(|&(a, b)| 1 <= a && a < b && b <= nodes));
        g.line((sizes, grid, nodes, edges));
    };
    for_seeds(0..300, |g| {
        let junk = g.list(0..=60, |g| g.int(0..=u64::MAX) >> g.choose(&[63, 61, 0]));
        let first = replay(structures, &junk);
        assert_eq!(replay(structures, &first.1), first);
    });
    for seed in 0..300 {
        let recorded = input_for(structures, &format!("random {seed} 6"));
        assert_eq!(replay(structures, &recorded.1), recorded);
    }
}

#[test]
#[should_panic(expected = "0.11..=0.19 holds no number with 1 places")]
fn a_float_needs_a_value_in_its_range() {
    for_seeds(0..1, |g| {
        g.float(0.11..=0.19, 1);
    });
}

#[test]
#[should_panic(expected = "3 nodes cannot have 4 edges")]
fn a_graph_needs_room_for_its_edges() {
    for_seeds(0..1, |g| {
        g.graph(1..=3, 4..=9);
    });
}
