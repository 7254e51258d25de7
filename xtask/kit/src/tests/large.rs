//! Largest and ordered inputs, and the budget.

use super::input_for;
use crate::{Gen, Generator};
use gridwalk_choices::{Parameters, Shape};
use std::cell::RefCell;
use std::collections::HashSet;

/// What `draw` returned in the generator's last run, which is the one whose input is used.
fn drawn<T>(parameters: &str, draw: impl Fn(&mut Gen) -> T) -> T {
    let last = RefCell::new(None);
    input_for(|g| *last.borrow_mut() = Some(draw(g)), parameters);
    last.into_inner().unwrap()
}

fn largest<T>(shape: &str, draw: impl Fn(&mut Gen) -> T) -> T {
    drawn(&format!("largest {shape}"), draw)
}

#[test]
fn values_take_each_shape() {
    let list = |shape| largest(shape, |g| g.list(1..=5, |g| g.int(-40..=40)));
    let counted =
        |shape| largest(shape, |g| Vec::from_iter((0..g.sized(1..=5)).map(|_| g.int(-40..=40))));
    for (shape, values) in [
        ("greatest", [40; 5]),
        ("least", [-40; 5]),
        ("equal", [14; 5]),
        ("rising", [-40, -20, 0, 20, 40]),
        ("falling", [40, 20, 0, -20, -40]),
        ("rise-and-fall", [-40, 0, 40, 0, -40]),
        ("alternating", [-40, 40, -40, 40, -40]),
    ] {
        assert_eq!([list(shape), counted(shape)], [values; 2], "{shape:?}");
    }
    let kinds = |shape| {
        HashSet::<u64>::from_iter(largest(shape, |g| g.list(1..=500, |g| g.int(0..=u64::MAX))))
            .len()
    };
    assert_eq!(["few-distinct", "random"].map(kinds), [4, 500]);
}

#[test]
fn structures_take_each_shape() {
    let ranges =
        |g: &mut Gen| g.queries(1..=2, |g| (g.choose(&[0, 1]), g.int(1..=9), g.int(1..=9)));
    assert!(matches!(largest("alternating", ranges)[..], [(_, 1, 9), (_, 1, 9)]));
    assert!(matches!(largest("rising", ranges)[..], [(0, 1, 2), (1, 9, 9)]));
    assert_eq!(largest("greatest", |g| g.tree(1..=4)), (4, vec![(1, 2), (2, 3), (3, 4)]));
    assert_eq!(largest("least", |g| g.graph(1..=4, 0..=3)), (4, vec![(1, 2), (1, 3), (1, 4)]));
    assert_eq!(largest("falling", |g| g.permutation(1..=4)), [4, 3, 2, 1]);
    assert_eq!(largest("least", |g| g.string(1..=4, "ab")), "aaaa");
    let shuffled = |g: &mut Gen| {
        let mut items = [1, 2, 3, 4, 5];
        g.shuffle(&mut items);
        items
    };
    assert_eq!(largest("falling", shuffled), [5, 4, 3, 2, 1]);
    assert!(largest("greatest", |g| g.connected_graph(1..=500, 500)).1.len() > 950);
}

/// Draws a count and then loops, and returns the count.
fn one_test(g: &mut Gen) -> usize {
    let numbers: Vec<u8> = (0..g.sized(1..=2000)).map(|_| g.int(1..=9)).collect();
    numbers.len()
}

#[test]
fn the_sizes_of_all_tests_share_one_bound() {
    let nested = |g: &mut Gen| g.list(1..=100, |g| g.list(1..=2000, |g| g.int(1..=9)).len());
    let stated = |g: &mut Gen| g.tests(1..=100, 1..=2000, 2000, |_, n| n);
    let counted = |g: &mut Gen| g.list(1..=100, one_test);
    for sizes in [nested, stated, counted] {
        assert_eq!(largest("rising", sizes), [2000]);
        assert_eq!(largest("many-small", sizes), [20; 100]);
    }
    let looped = |g: &mut Gen| Vec::from_iter((0..g.sized(1..=4)).map(|_| one_test(g)));
    assert_eq!(largest("rising", looped), [2000, 1, 1, 1]);
    assert_eq!(largest("many-small", looped), [500; 4]);
    assert_eq!(largest("least", |g| g.tests(1..=9, 1..=40, 100, |_, n| n)), [40, 40, 20]);
}

#[test]
fn sizes_that_do_not_share_a_bound_stay_at_their_greatest() {
    let word = |g: &mut Gen| g.string(1..=300, "ab").len();
    for shape in Shape::ALL.iter().filter(|shape| shape.suits_the_kit()).map(|shape| shape.name) {
        assert_eq!(largest(shape, |g| [g.sized(1..=300), word(g), word(g)]), [300; 3]);
    }
    assert_eq!(largest("random", |g| g.queries(1..=3, word)), [300, 1, 1]);
    assert_eq!(largest("random", |g| g.list(1..=3, |g| g.sized(1..=1 << 30))), [1 << 30; 3]);
    assert_eq!(largest("random", |g| g.list(1..=50, |g| g.string(1..=20, "ab").len())), [20; 50]);
    let grid = largest("random", |g| g.grid(1..=200, 1..=300, |_| ()));
    assert_eq!((grid.len(), grid[199].len()), (200, 300));
}

#[test]
fn a_generator_that_draws_until_valid_gets_its_largest_inputs() {
    let unequal_pairs = |g: &mut Gen| {
        g.list(1..=300, |g| loop {
            let pair = (g.int(1..=300), g.choose(&[1, 300]));
            if pair.0 != pair.1 {
                break pair;
            }
        })
    };
    let different = |g: &mut Gen| {
        let (count, mut values) = (g.sized(1..=300), HashSet::new());
        while values.len() < count {
            values.insert(g.int(1..=1000));
        }
        values
    };
    let mixed_word = |g: &mut Gen| loop {
        let word = g.string(2..=50, "ab");
        if word.contains("ab") {
            break word;
        }
    };
    for shape in Shape::ALL.iter().filter(|shape| shape.suits_the_kit()).map(|shape| shape.name) {
        assert_eq!(largest(shape, unequal_pairs).len(), 300, "{shape:?}");
        assert_eq!(largest(shape, different).len(), 300, "{shape:?}");
        assert_eq!(largest(shape, mixed_word).len(), 50, "{shape:?}");
    }
}

#[test]
fn an_input_too_large_to_write_falls_back_on_smaller_sizes() {
    let row = "x".repeat(1 << 16);
    let rows = |g: &mut Gen| {
        let count = g.sized(1..=1_000_000_000);
        (0..count).for_each(|_| g.line(&row));
        count
    };
    assert_eq!(largest("least", rows), 151);
    let cube = |g: &mut Gen| {
        let side = g.sized(1..=100_000);
        let cells = side..=side;
        g.list(cells.clone(), |g| g.list(cells.clone(), |g| g.list(cells.clone(), |_| ()))).len()
    };
    assert_eq!(largest("least", cube), 151);
}

#[test]
fn a_largest_input_replays_from_its_sequence() {
    let generator = Generator::new(|g| {
        let tests =
            g.list(1..=20, |g| (g.list(1..=200, |g| g.int(-9..=9)), g.graph(1..=9, 0..=20)));
        g.lines(tests);
    });
    for shape in Shape::ALL.iter().filter(|shape| shape.suits_the_kit()) {
        let largest = Parameters::Largest { shape, attempt: 0 };
        let [mut plain, mut recorded, mut replayed] = [(); 3].map(|()| Vec::new());
        generator.write(&largest, false, &mut plain);
        let sequence = generator.write(&largest, true, &mut recorded);
        let replay = Parameters::Replay { size: u64::MAX, choices: sequence.choices.clone() };
        assert_eq!(generator.write(&replay, true, &mut replayed), sequence);
        assert!(plain == recorded && plain == replayed, "{shape:?}");
    }
}

#[test]
fn lists_within_lists_share_a_budget() {
    let nested = |g: &mut Gen| g.list(1..=10_000, |g| g.list(1..=200_000, |_| ()).len());
    let looped = |g: &mut Gen| {
        Vec::from_iter((0..g.sized(1..=10_000)).map(|_| g.list(1..=200_000, |_| ()).len()))
    };
    for sizes in [nested, looped] {
        let total: usize = drawn("random 1 1000000", sizes).iter().sum();
        assert!((1_000_000..1_410_000).contains(&total), "{total}");
    }
}

#[test]
fn random_inputs_are_often_ordered_and_near_a_power_of_two() {
    let lists = (0..300).map(|seed| {
        drawn(&format!("random {seed} 700"), |g| g.list(1..=5000, |g| g.int(0..=1 << 30)))
    });
    let lists: Vec<Vec<i32>> = lists.filter(|list| list.len() > 50).collect();
    let count =
        |is_wanted: fn(&Vec<i32>) -> bool| lists.iter().filter(|list| is_wanted(list)).count();
    assert!(count(|list| list.is_sorted_by(|a, b| a < b)) >= 10);
    assert!(count(|list| list.is_sorted_by(|a, b| a > b)) >= 5);
    assert!(count(|list| list.len() == 511) >= 4);
    assert!(count(|list| list.len() == 512) >= 4);
    assert!(count(|list| list.len() == 513) >= 4);
}
