//! The values of an input are related in the ways that expose mistakes, such as by repeating one another.

use crate::{format, largest, text};
use gridwalk_choices::{Mix, Parameters, Random, Round, Shape, mutate};
use gridwalk_format::Generated;
use std::collections::HashSet;

fn numbers(input: &Generated) -> Vec<i64> {
    text(input).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn queries_ask_for_values_that_came_before() {
    let format = format("a: [u64 in 1..=1e18; 1000], queries: [u64 in 1..=1e18; 1000]", &[]);
    let numbers = numbers(&largest(&format, "known-first"));
    let [known, asked] = [&numbers[..1000], &numbers[1000..]].map(HashSet::<_>::from_iter);
    assert!(known.len() == 1000 && asked.len() > 500 && asked.is_subset(&known));
}

#[test]
fn names_are_used_only_after_the_line_that_brings_them() {
    let name = "String(1..=9) of \"a-z\"";
    for needs in [
        format!("k: usize in 0..=4, needs: [{name}; k]"),
        format!("for _ in 0..4 {{ need: {name}; if need == \"x\" {{ break }} }}"),
    ] {
        let format = format(&format!("for _ in 0..500 {{ {needs}; task: {name} }}"), &[]);
        let input = largest(&format, "known-last");
        let (mut known, mut uses) = (HashSet::new(), 0);
        for word in text(&input).split_whitespace().filter(|word| word.len() > 1) {
            uses += usize::from(!known.insert(word));
        }
        assert!(known.len() == 500 && uses > 500, "{needs}: {} and {uses}", known.len());
    }
}

#[test]
fn only_inputs_with_alike_reads_get_those_shapes() {
    let count = |declared| {
        let shapes = format(declared, &[]).shapes(Shape::ALL);
        shapes.iter().filter(|shape| shape.name.starts_with("known")).count()
    };
    assert_eq!(count("for _ in 0..9 { a: [u8 in 1..=9; 9], b: u8 in 1..=9 }"), 2);
    assert_eq!(count("a: [u8 in 1..=9; 9], b: [u8 in 1..=9; 9]"), 1);
    assert_eq!(count("k: u8 in 1..=9, a: [u8 in 1..=9; 9], e: [(u8 in 1..=7, u8 in 1..=7); 9]"), 0);
}

#[test]
fn repeats_leave_the_sizes_at_their_greatest() {
    let test = "n: usize in 1..=99, where sum(n) <= 99, a: [u8 in 1..=9; n], b: [[u8 in 1..=9; n]; n], x: u8 in 1..=9";
    for declared in [test.to_owned(), format!("t: u8 in 1..=9; for _ in 0..t {{ {test} }}")] {
        for shape in ["known-first", "known-last"] {
            let sizes = largest(&format(&declared, &[]), shape).sizes;
            assert!(sizes.ends_with("n = 99"), "{shape}: {sizes}");
        }
    }
}

#[test]
fn a_plain_mix_gives_all_lists_the_same_few_values() {
    let format = format("a: [i64 in -1e9..=1e9; 2000], b: [i64 in -1e9..=1e9; 2000]", &[]);
    let [skewed, small] = ["skewed", "small"].map(|name| {
        let mix = Mix { seed: 1, plain: Shape::named(name), variation: 0, is_reduced: true };
        assert_eq!(
            Parameters::parse(&Parameters::Mixed(mix).to_string()),
            Some(Parameters::Mixed(mix))
        );
        numbers(&format.generate(&Parameters::Mixed(mix), false).unwrap())
    });
    let values = HashSet::<_>::from_iter(&skewed);
    let times = |value: &&i64| skewed.iter().filter(|other| other == value).count();
    assert!(values.len() == 3 && (1900..2100).contains(&values.iter().map(times).max().unwrap()));
    assert_eq!([small.iter().min(), small.iter().max()], [Some(&-10), Some(&10)]);
}

#[test]
fn queries_for_known_values_sometimes_end_with_an_unknown_one() {
    let format = format("a: [u64 in 1..=1e9; 50], queries: [[u64 in 1..=1e9; 1]; 50]", &[]);
    let ends_with_the_only_unknown = |&seed: &u64| {
        let mix = Mix { seed, plain: None, variation: 0, is_reduced: true };
        let all = numbers(&format.generate(&Parameters::Mixed(mix), false).unwrap());
        let (known, queries) = all.split_at(50);
        queries.iter().position(|query| !known.contains(query)) == Some(49)
    };
    assert!((0..2000).filter(ends_with_the_only_unknown).count() > 20);
}

#[test]
fn one_number_is_often_large_while_all_the_others_are_small() {
    let format = format("a: [u64 in 1..=1e9; 9], k: u64 in 1..=1e9, b: [u64 in 0..=1e8; 9]", &[]);
    let is_lopsided = |&seed: &u64| {
        let mut all =
            numbers(&format.generate(&Parameters::Random(Round { seed, size: 3 }), false).unwrap());
        all.remove(9) > 999_999_990 && all.iter().all(|&number| number < 9)
    };
    assert!((0..300).filter(is_lopsided).count() > 15);
}

#[test]
fn a_changed_sample_often_has_one_value_anywhere_within_its_bounds() {
    let format = format("a: u64 in 0..=1e9, b: i64 in -1000..=1000", &[]);
    let (sequence, mut random) =
        (format.choices_of("1 2").unwrap().unwrap().sequence, Random::new(1));
    let mutants = (0..1000).map(|_| {
        let parameters =
            Parameters::Replay { size: u64::MAX, choices: mutate(&sequence, &mut random) };
        numbers(&format.generate(&parameters, false).unwrap())
    });
    let is_moved = |both: &Vec<i64>| (1000..999_999_000).contains(&both[0]) && both[1] == 2;
    assert!(mutants.filter(is_moved).count() > 50);
}

#[test]
fn a_change_to_a_sample_is_seldom_no_change() {
    let format = format("a: u8 in 0..=9, b: u8 in 0..=9, c: u8 in 0..=9, d: u8 in 0..=9", &[]);
    let (sequence, mut random) =
        (format.choices_of("0 0 0 9").unwrap().unwrap().sequence, Random::new(1));
    let is_same = |_: &u32| {
        let parameters =
            Parameters::Replay { size: u64::MAX, choices: mutate(&sequence, &mut random) };
        numbers(&format.generate(&parameters, false).unwrap()) == [0, 0, 0, 9]
    };
    assert!((0..1000).filter(is_same).count() < 30);
}
