//! The checks of promises, called on whole lists as the runner calls them.

use crate::promises::*;

fn index(checked: Result<(), Violation>) -> Option<usize> {
    checked.err().map(|violation| violation.index)
}

#[test]
fn a_violation_gives_the_first_value_at_fault() {
    let values = [1i128, 2, 2, 1];
    assert_eq!(index(sorted(values.iter())), Some(3));
    assert_eq!(index(increasing(values.iter())), Some(2));
    assert_eq!(index(distinct(values.iter())), Some(2));
    assert_eq!(index(permutation(values.into_iter(), 1..=4)), Some(2));
    assert_eq!(index(permutation(values.into_iter(), 1..=5)), Some(0));
    assert_eq!(index(permutation([1, 0].into_iter(), 0..=NO_END)), None);
    assert_eq!(index(distinct(["a", "b", "a"].iter())), Some(2));
}

#[test]
fn a_violation_gives_the_first_edge_at_fault() {
    let edges = || [(1i64, 2), (2, 3), (3, 1), (2, 1)].into_iter();
    assert_eq!(index(tree(edges(), 1..=5)), Some(2));
    assert_eq!(index(simple_graph(edges())), Some(3));
    assert_eq!(index(connected_graph(edges(), 1..=3)), None);
    assert_eq!(index(connected_graph(edges(), 1..=4)), Some(3));
    assert_eq!(index(connected_graph(edges(), 1..=2)), Some(1));
    assert_eq!(index(simple_connected_graph(edges().take(3), 1..=3)), None);
}

#[test]
fn an_alphabet_gives_its_characters() {
    assert_eq!(String::from_iter(Alphabet("a-c+-0-2").ranges().flatten()), "abc+-012");
}

#[test]
fn primes_are_told_from_composites() {
    for n in -2..3000 {
        assert_eq!(prime(n).is_ok(), n > 1 && (2..n).all(|d| n % d != 0), "{n}");
    }
    for n in [(1 << 32) - 5, (1 << 32) + 15, (1 << 61) - 1, (1 << 64) - 59] {
        assert_eq!(prime(n), Ok(()));
    }
    // Each of the products passes the test to several bases.
    let products = [151 * 751 * 28_351, 48_781 * 97_561, 149_491 * 747_451 * 34_233_211];
    for n in products.into_iter().chain([(1 << 64) - 1, 1 << 64, i128::MAX]) {
        assert!(prime(n).is_err(), "{n}");
    }
}
