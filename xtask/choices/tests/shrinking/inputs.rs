//! Inputs as contests have them. Those that are drawn by loops mark no lists in their choice sequences.

use super::Subject;
use gridwalk_choices::{Parameters, Round};
use gridwalk_kit::Gen;
use itertools::Itertools;
use std::fmt::Debug;

fn numbers(g: &mut Gen, count: usize) -> Vec<u32> {
    (0..count).map(|_| g.int(0..=999)).collect()
}

fn counted_numbers(g: &mut Gen) -> Vec<u32> {
    let count = g.sized(1..=100);
    numbers(g, count)
}

/// Shrinks the first five failures among inputs of size 30, and expects one result of all.
#[track_caller]
fn check<T: Debug + PartialEq>(draw: fn(&mut Gen) -> T, fails: fn(&T) -> bool, minimum: T) {
    let mut search = Subject::new(draw, fails);
    let all_parameters = (0..100_000).map(|seed| Parameters::Random(Round { seed, size: 30 }));
    let failing = all_parameters.filter(|parameters| {
        search.generate(parameters.clone());
        search.last_fails()
    });
    let failing = failing.take(5).collect_vec();
    assert_eq!(failing.len(), 5);
    for parameters in failing {
        let (shrunk, _) = Subject::new(draw, fails).shrink_parameters(parameters.clone());

        assert_eq!(shrunk, minimum, "{parameters}");
    }
}

/// Whether the item at some index is high in one array and in the middle in the other.
fn has_odd_pair([a, b]: &[Vec<u32>; 2]) -> bool {
    a.iter().zip(b).any(|(a, b)| *a >= 900 && (400..500).contains(b))
}

#[test]
fn parallel_arrays_lose_items_together() {
    let by_loops = |g: &mut Gen| {
        let count = g.sized(1..=100);
        [numbers(g, count), numbers(g, count)]
    };
    let by_lists = |g: &mut Gen| {
        let count = g.sized(1..=100);
        [(); 2].map(|()| g.list(count..=count, |g| g.int(0..=999)))
    };
    let by_first_list = |g: &mut Gen| {
        let first = g.list(1..=100, |g| g.int(0..=999));
        let second = g.list(first.len()..=first.len(), |g| g.int(0..=999));
        [first, second]
    };
    for draw in [by_loops, by_lists, by_first_list] {
        check(draw, has_odd_pair, [vec![900], vec![400]]);
    }
}

#[test]
fn two_counts_may_come_before_both_arrays() {
    check(
        |g| [g.sized(1..=100), g.sized(1..=100)].map(|count| numbers(g, count)),
        |[a, b]| a.iter().any(|&a| a >= 900) && b.iter().any(|b| (400..500).contains(b)),
        [vec![900], vec![400]],
    );
}

#[test]
fn whole_tests_are_cut_from_under_their_count() {
    let fails = |tests: &Vec<Vec<u32>>| tests.iter().any(|test| test.contains(&777));
    check(|g| (0..g.sized(1..=100)).map(|_| counted_numbers(g)).collect(), fails, vec![vec![777]]);
    check(
        |g| g.tests(1..=100, 1..=100, 1000, |g, n| g.list(n..=n, |g| g.int(0..=999))),
        fails,
        vec![vec![777]],
    );
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let fails = |grid: &Vec<Vec<u32>>| grid.concat().contains(&777);
    let by_loops = |g: &mut Gen| {
        let (rows, columns) = (g.sized(1..=100), g.sized(1..=100));
        (0..rows).map(|_| numbers(g, columns)).collect()
    };
    check(by_loops, fails, vec![vec![777]]);
    check(|g| g.grid(1..=100, 1..=100, |g| g.int(0..=999)), fails, vec![vec![777]]);
}

#[test]
fn a_query_follows_the_item_that_it_points_to() {
    check(
        |g| {
            let (count, queries) = (g.sized(1..=100), g.sized(1..=100));
            (numbers(g, count), (0..queries).map(|_| g.int(1..=count)).collect_vec())
        },
        |(numbers, queries)| queries.iter().any(|&at| numbers[at - 1] == 777),
        (vec![777], vec![1]),
    );
}

#[test]
fn a_tree_keeps_only_the_nodes_that_matter() {
    check(
        |g| g.tree(1..=100).1,
        |edges| {
            edges.iter().any(|&(_, node)| edges.iter().filter(|edge| edge.0 == node).count() >= 3)
        },
        vec![(1, 2), (2, 3), (2, 4), (2, 5)],
    );
}

#[test]
fn a_graph_keeps_only_the_edges_that_matter() {
    check(
        |g| {
            let (nodes, edges) = g.graph(1..=100, 0..=100);
            (nodes, edges.into_iter().map(|(a, b)| (a.min(b), a.max(b))).sorted().collect_vec())
        },
        |(_, edges)| {
            edges
                .iter()
                .tuple_combinations()
                .any(|(x, y)| x.0 == y.0 && edges.contains(&(x.1, y.1)))
        },
        (3, vec![(1, 2), (1, 3), (2, 3)]),
    );
}

fn large_list(g: &mut Gen) -> Vec<u64> {
    g.list(1..=200_000, |g| g.int(0..=1_000_000_000))
}

fn large_loop(g: &mut Gen) -> Vec<u64> {
    (0..g.sized(1..=200_000)).map(|_| g.int(0..=1_000_000_000)).collect()
}

#[test]
fn a_large_sum_comes_down_to_few_equal_values() {
    for draw in [large_list, large_loop] {
        let subject =
            Subject::new(draw, |numbers| numbers.iter().sum::<u64>() >= 5_000_000_000_000);
        let (numbers, replays) = subject.shrink_largest("random");
        assert!(numbers.len() <= 5010 && numbers.iter().unique().count() <= 3, "{}", numbers.len());
        assert!(replays < 400, "{replays}");
    }
}

#[test]
fn a_large_list_whose_every_item_is_needed_takes_few_attempts() {
    let by_list = |g: &mut Gen| g.list(1..=20_000, |g| g.int(0..=1 << 30));
    let by_loop = |g: &mut Gen| (0..g.sized(1..=20_000)).map(|_| g.int(0..=1 << 30)).collect();
    for draw in [by_list, by_loop] {
        let subject = Subject::new(draw, |numbers: &Vec<u64>| {
            numbers.len() >= 8192 && numbers.is_sorted_by(|a, b| a > b)
        });
        let (numbers, replays) = subject.shrink_largest("falling");
        assert!(numbers.into_iter().eq((0..8192).rev()));
        assert!(replays < 300, "{replays}");
    }
}

#[test]
fn a_count_is_found_deep_in_a_long_sequence() {
    let draw = |g: &mut Gen| (numbers(g, 5000).len(), large_loop(g));
    let fails = |(_, last): &(usize, Vec<u64>)| last.iter().any(|&number| number >= 999_990_000);
    let ((_, last), replays) = Subject::new(draw, fails).shrink_largest("random");
    assert_eq!(last, [999_990_000]);
    assert!(replays < 500, "{replays}");
}

#[test]
fn long_parallel_arrays_come_down_to_one_item() {
    let draw = |g: &mut Gen| {
        let (count, _) = (g.sized(1..=20_000), g.int(1..=9));
        [numbers(g, count), numbers(g, count)]
    };
    let fails = |[a, b]: &[Vec<u32>; 2]| a.iter().zip(b).any(|(a, b)| *a == 777 && b % 10 == 5);
    let (arrays, replays) = Subject::new(draw, fails).shrink_largest("random");
    assert_eq!(arrays, [[777], [5]]);
    assert!(replays < 500, "{replays}");
}

#[test]
fn thousands_of_tests_come_down_to_the_two_that_matter() {
    let by_lists = |g: &mut Gen| g.list(1..=2000, |g| g.list(1..=20_000, |g| g.int(0..=999)));
    let by_loops = |g: &mut Gen| {
        let test = |g: &mut Gen| (0..g.sized(1..=20_000)).map(|_| g.int(0..=999)).collect();
        (0..g.sized(1..=2000)).map(|_| test(g)).collect()
    };
    for draw in [by_lists, by_loops] {
        let fails = |tests: &Vec<Vec<u32>>| {
            tests.windows(2).any(|pair| pair[0].contains(&777) && pair[1][0] % 10 == 5)
        };
        let (tests, replays) = Subject::new(draw, fails).shrink_largest("many-small");
        assert_eq!(tests, [[777], [5]]);
        assert!(replays < 500, "{replays}");
    }
}

#[test]
fn long_queries_follow_the_item_that_they_point_to() {
    let draw = |g: &mut Gen| {
        let (count, queries) = (g.sized(1..=20_000), g.sized(1..=20_000));
        (numbers(g, count), (0..queries).map(|_| (g.int(1..=count), g.int(0..=9))).collect_vec())
    };
    let fails = |(numbers, queries): &(Vec<u32>, Vec<(usize, u8)>)| {
        queries.iter().any(|&(at, kind)| numbers[at - 1] == 777 && kind == 5)
    };
    let (shrunk, replays) = Subject::new(draw, fails).shrink_largest("random");
    assert_eq!(shrunk, (vec![777], vec![(1, 5)]));
    assert!(replays < 700, "{replays}");
}

/// A failure that strikes at random lets edits succeed that shift every later choice.
#[test]
fn an_erratic_failure_never_leads_an_edit_astray() {
    let draw = |g: &mut Gen| {
        let tests =
            g.tests(0..=3, 0..=4, 6, |g, n| (numbers(g, n), g.list(n..=n, |g| g.int(-3..=3))));
        format!("{:?}", (tests, g.grid(0..=3, 0..=3, |g| g.choose(&[0, 1])), g.graph(1..=5, 0..=4)))
    };
    let mut simplified = 0;
    for seed in 0..40 {
        let parameters = Parameters::Random(Round { seed, size: 9 });
        let mut first = Subject::new(draw, |_| true);
        first.generate(parameters.clone());
        let (first, _) = first.last.unwrap();
        let checksum = |text: &String| {
            text.bytes().fold(0, |sum, byte| (sum * 31 + u64::from(byte)) % 1009) % 7
        };
        let is_like_first =
            |text: &String| checksum(text) == checksum(&first) && text.len() * 3 > first.len() * 2;
        let (shrunk, _) = Subject::new(draw, is_like_first).shrink_parameters(parameters);
        simplified += usize::from(shrunk != first);
    }
    assert!(simplified >= 30, "{simplified}");
}
