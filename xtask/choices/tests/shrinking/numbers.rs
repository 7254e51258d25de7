//! One list of numbers, from a known start.

use super::{Subject, unsigned};
use gridwalk_kit::Gen;

/// How the numbers are drawn, and the choices that give certain ones.
struct Form {
    draw: fn(&mut Gen) -> Vec<u64>,
    choices: fn(&[u64]) -> Vec<u64>,
}

const LIST: Form = Form {
    draw: |g| g.list(0..=10_000, unsigned),
    choices: |numbers| numbers.iter().flat_map(|&number| [1, number]).collect(),
};

const COUNT_FIRST: Form = Form {
    draw: |g| (0..g.int(0..=1000)).map(|_| unsigned(g)).collect(),
    choices: |numbers| [&[numbers.len() as u64], numbers].concat(),
};

/// The shrunk numbers, and how many attempts that took.
fn shrunk(
    form: Form,
    numbers: impl IntoIterator<Item = u64>,
    fails: fn(&[u64]) -> bool,
) -> (Vec<u64>, usize) {
    let choices = (form.choices)(&Vec::from_iter(numbers));
    Subject::new(form.draw, |numbers| fails(numbers)).shrink_choices(choices)
}

fn scattered(count: u64) -> impl Iterator<Item = u64> {
    (1..=count).map(|n| n * 7919 % 10_007)
}

#[test]
fn one_bad_item_is_found_among_ten_thousand_and_lowered_to_the_edge() {
    let (numbers, attempts) = shrunk(LIST, scattered(10_000), |n| n.iter().any(|&n| n >= 10_005));
    assert_eq!(numbers, [10_005]);
    assert!(attempts < 200, "{attempts}");
}

#[test]
fn a_list_that_must_stay_long_is_cut_to_the_edge_and_cleared() {
    let (numbers, attempts) = shrunk(LIST, scattered(10_000), |n| n.len() >= 7001);
    assert_eq!(numbers, [0; 7001]);
    assert!(attempts < 300, "{attempts}");
}

#[test]
fn items_are_cut_from_under_a_count() {
    let fails = |n: &[u64]| n.contains(&9091) && n.contains(&7003);
    assert_eq!(
        shrunk(COUNT_FIRST, scattered(300).chain([7003, 5, 9091, 6]), fails).0,
        [7003, 9091]
    );
}

#[test]
fn equal_and_linked_numbers_go_down_together() {
    let has_twins = |n: &[u64]| n.len() > 1 && n[0] > 4 && n[1..].contains(&n[0]);
    assert_eq!(shrunk(LIST, [1 << 60, 3, 8, 1 << 60], has_twins).0, [5, 5]);
    let are_a_hundred_apart = |n: &[u64]| n.len() == 2 && n[0].abs_diff(n[1]) == 100;
    assert_eq!(shrunk(LIST, [987_754, 987_654], are_a_hundred_apart).0, [0, 100]);
}

#[test]
fn a_sum_gathers_in_one_item() {
    assert_eq!(shrunk(LIST, [400, 300, 500], |n| n.iter().sum::<u64>() >= 1000).0, [1000]);
}

#[test]
fn large_numbers_never_go_down_one_at_a_time() {
    let overflows = |n: &[u64]| n.iter().all(|&n| n <= 1 << 40) && n.iter().sum::<u64>() > 3 << 39;
    let (numbers, attempts) = shrunk(LIST, [(1 << 40) - 77, (1 << 40) - 99], overflows);
    assert_eq!(numbers, [(1 << 39) + 1, 1 << 40]);
    assert!(attempts < 2000, "{attempts}");
}

#[test]
fn a_rare_form_is_found_among_the_small_values() {
    let has_square = |n: &[u64]| n.iter().any(|&n| n > 4 && n.isqrt().pow(2) == n);
    assert_eq!(shrunk(LIST, [2, 997 * 997], has_square).0, [9]);
}
