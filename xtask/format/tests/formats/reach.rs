//! The largest inputs get to every limit that a format declares, or say that they did not.

use crate::{all_largest, format, largest, reach, text};
use gridwalk_choices::{Parameters, Round, Shape};
use gridwalk_format::{Format, Mismatch};
use std::collections::BTreeSet;

/// Each named limit must be reached exactly, and no limit may fall short.
#[track_caller]
fn check(declared: &str, expected: &[(&str, i128)]) -> Format {
    let format = format(declared, &[]);
    let all = reach(&format);
    for &(name, greatest) in expected {
        let found = all.iter().find(|reach| reach.name == name && !reach.is_lower);
        assert_eq!(
            found.map(|reach| (reach.ceiling, reach.reached)),
            Some((greatest, Some(greatest))),
            "{name}"
        );
    }
    assert!(!all.iter().any(|reach| reach.is_short()), "{all:#?}");
    format
}

fn numbers(format: &Format, shape: &str) -> Vec<i64> {
    text(&largest(format, shape)).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn sizes_reach_what_sums_and_promises_leave() {
    let rows = "n: usize in 1..=1e4, q: usize in 1..=1e4
        for _ in 0..q { k: usize in 1..=n, where sum(k) <= 2e4, v: [usize in 1..=n; k] }";
    check(rows, &[("k", 10_000), ("q", 10_000), ("sum(k)", 20_000)]);
    let dense = "n: usize in 1..=200, m: usize in 1..=1e6, e: [(usize in 1..=n, usize in 1..=n); m] as simple_graph";
    check(dense, &[("n", 200), ("m", 19_900)]);
    check(
        "n: usize in 1..=1000, k: usize in 2..=1e5, a: [usize in 1..=n; k] as distinct",
        &[("k", 1000)],
    );
    check(
        "for _ in 0..5 { n: usize in 1..=999, where sum(n) <= 1000, a: [u8 in 0..=1; n] }",
        &[("n", 996)],
    );
    let uneven = "t: usize in 1..=3\nfor _ in 0..t { n: usize in 1..=100, where sum(n) <= 250, a: [u8 in 0..=1; n] }";
    check(uneven, &[("t", 3), ("n", 100), ("sum(n)", 250)]);
    check("n: usize in 1..=1e9\nfor _ in 0..n { x: u8 in 1..=20, where once(x) }", &[("n", 20)]);
}

#[test]
fn sizes_reach_what_rules_leave() {
    check("n: usize in 1..=2e5, where n & (n - 1) == 0, a: [u8 in 0..=1; n]", &[("n", 131_072)]);
    check("n: usize in 1..=199_999, where n % 1000 == 0, a: [u8 in 0..=1; n]", &[("n", 199_000)]);
    let split = "n: usize in 1..=2e4, a: usize in 1..=2e4, b: usize in 1..=2e4, where a + b == n
        x: [u8 in 1..=9; a], y: [u8 in 1..=9; b]";
    let format = check(split, &[("a", 19_999), ("b", 19_999)]);
    assert_eq!(largest(&format, "least").sizes, "a = 10000, b = 10000");
}

#[test]
fn values_reach_what_rules_leave() {
    check(
        "l: i64 in 1..=1e12, r: i64 in l..=1e12, where r - l <= 1e6",
        &[("r - l", 1_000_000), ("r", 1_000_000_000_000)],
    );
    check(
        "a: i64 in 1..=1e9, b: i64 in 1..=1e9, where a * b <= 1e9",
        &[("a", 1_000_000_000), ("b", 1_000_000_000)],
    );
    let queries = "for _ in 0..99 { kind: u8 in 1..=3; if kind == 2 { x: i64 in -1e18..=1e18 } }";
    check(queries, &[("x", 1_000_000_000_000_000_000)]);
    check(
        "n: usize in 1..=1e9, e: [(usize in 1..=n, usize in 1..=n); 3] as simple_graph",
        &[("e.0", 1_000_000_000)],
    );
}

#[test]
fn rules_that_follow_a_list_are_met_as_it_is_drawn() {
    let rectangles = "r: usize in 1..=15, a: [[i64 in 0..=1000; 4]; r]
        for i in 0..r {
            where a[i][0] < a[i][2] && a[i][1] < a[i][3]
            for j in 0..i { where a[i][2] < a[j][0] || a[j][2] < a[i][0] || a[i][3] < a[j][1] || a[j][3] < a[i][1] }
        }";
    let symmetric = "n: usize in 1..=60, d: [[i64 in 0..=1e9; n]; n]
        for i in 0..n { where d[i][i] == 0; for j in 0..n { where d[i][j] == d[j][i] } }";
    let twice = "n: usize in 1..=2e4, a: [usize in 1..=n; 2 * n]\nfor v in 1..=n { where count(a, v) == 2 }";
    let paired = "n: usize in 1..=999, a: [u32 in 1..=1e9; n], b: [u32 in 1..=1e9; n]\nfor i in 0..n { where a[i] < b[i] }";
    let walled = "n: usize in 1..=50, g: [Bytes(n) of \".#\"; n]\nfor i in 0..n { where g[i][0] == '#' && g[0][i] == '#' }";
    let chain =
        "n: usize in 1..=999\nlet last = 0\nfor _ in 0..n { x: i64 in last + 1..=1e9; last = x }";
    for (declared, sizes) in [
        (rectangles, "r = 15"),
        (symmetric, "n = 60"),
        (twice, "n = 20000"),
        (paired, "n = 999"),
        (walled, "n = 50"),
        (chain, "n = 999"),
    ] {
        let format = check(declared, &[]);
        for shape in ["greatest", "least", "random", "rising", "falling"] {
            assert_eq!(largest(&format, shape).sizes, sizes, "{shape}: {declared}");
        }
    }
}

#[test]
fn shapes_survive_a_bounded_total() {
    let in_a_loop = "n: usize in 1..=1e4\nfor _ in 0..n { w: i64 in 1..=1e6, where sum(w) <= 1e6 }";
    let in_a_list = "n: usize in 1..=1e4, w: [i64 in 1..=1e6; n], where sum(w) <= 1e6";
    let running = "n: usize in 1..=1e4\nlet total = 0\nfor _ in 0..n { w: i64 in 1..=1e6; total += w }\nwhere total <= 1e6";
    for declared in [in_a_loop, in_a_list, running] {
        let format = check(declared, &[("w", 1_000_000), ("n", 10_000)]);
        assert_eq!(numbers(&format, "greatest")[1..], [100; 10_000], "{declared}");
        let rising = numbers(&format, "rising");
        assert!(rising[1] == 1 && rising[9999] > 190 && rising[9999] > rising[5000], "{declared}");
        assert_eq!(numbers(&format, "lopsided")[..3], [10_000, 990_001, 1], "{declared}");
        assert!(BTreeSet::from_iter(numbers(&format, "consecutive")).len() > 1400, "{declared}");
    }
}

#[test]
fn the_other_values_of_an_item_can_fall_as_its_term_rises() {
    let format =
        format("for _ in 0..6 { h: u8 in 1..=99, w: u8 in 1..=99, where sum(w) <= 12 }", &[]);
    assert_eq!(numbers(&format, "opposed"), [6, 1, 5, 2, 4, 3, 3, 4, 2, 1, 1, 1]);
}

#[test]
fn a_list_has_the_total_that_it_must_in_every_shape() {
    for promise in ["", "as sorted", "as distinct", "as decreasing"] {
        let declared = format!(
            "n: usize in 1..=1e5, k: i64 in 0..=1e6, a: [Usize1 in 1..=1e6; n] {promise}, where sum(a) == k"
        );
        let format = check(&declared, &[("n", if promise.len() > 9 { 1414 } else { 100_000 })]);
        assert!(all_largest(&format).len() > 10);
    }
}

#[test]
fn polygons_and_sets_reach_their_sizes() {
    check(
        "n: usize in 3..=2e4, p: [(i64 in -1e9..=1e9, i64 in 0..=1e8); n] as convex_polygon",
        &[("n", 20_000)],
    );
    let tight = check(
        "n: usize in 3..=1e5, p: [(i64 in 0..=1000, i64 in 0..=1000); n] as convex_polygon",
        &[],
    );
    assert_eq!(largest(&tight, "random").sizes, "n = 352");
    check(
        "n: usize in 3..=99, p: [(i64 in -9e18..=9e18, i64 in -9e18..=9e18); n] as convex_polygon",
        &[("n", 99)],
    );
    // Two parabolas have 202 corners, so this format is possible, though no input is made for it.
    format(
        "n: usize in 100..=200, p: [(i64 in 0..=100, i64 in 0..=1e9); n] as convex_polygon",
        &[],
    );
    let queries = "q: usize in 1..=1e4
        let held = set()
        for _ in 0..q {
            kind: u8 in 1..=2, x: i64 in 1..=1e9
            if kind == 1 { where !held.contains(x); held.insert(x) } else { where held.contains(x); held.remove(x) }
        }";
    let format = check(queries, &[("q", 10_000)]);
    assert!(
        text(&largest(&format, "random")).lines().filter(|line| line.starts_with("2 ")).count()
            > 4000
    );
    assert!(format.validate("2\n1 5\n2 6\n").is_err() && format.validate("2\n1 5\n2 5\n").is_ok());
}

#[test]
fn a_collapse_that_cannot_be_mended_is_reported() {
    let declared = "n: usize in 1..=1000, a: [usize in 0..n; n]\nfor i in 0..n { where a[a[i]] == i && (n == 1 || a[i] == (i * i + 1) % n) }";
    let format = format(declared, &[]);
    let n = reach(&format).into_iter().find(|reach| reach.name == "n").unwrap();
    assert!(n.is_short() && n.ceiling == 1000 && n.place.line == 1, "{n:?}");
}

#[test]
fn an_impossible_format_is_refused_with_its_line() {
    for rule in [
        "where n * n == 1000001",
        "where n > 2e5",
        "k: usize in n + 1..=1",
        "a: [u8 in 1..=9; n + 9] as distinct",
    ] {
        let tree = gridwalk_analysis::from_format_file(
            "f",
            &format!("n: usize in 1..=2e5\n{rule}\nz: u8 in 1..=n"),
        )
        .unwrap();
        assert!(
            matches!(tree.infer(&[]), Err(Mismatch::Impossible(place, _)) if place.line == 2),
            "{rule}"
        );
    }
}

#[test]
fn hostile_keys_survive_bounds_and_promises() {
    let keys = |declared: &str, shape| {
        let format = format(declared, &[]);
        assert!(
            format.shapes(Shape::HOSTILE).iter().any(|known| known.name == shape),
            "{declared}"
        );
        numbers(&format, shape)
    };
    let multiples =
        |keys: &[i64], of| BTreeSet::from_iter(keys.iter().filter(|&key| key % of == 0)).len();
    assert_eq!(
        multiples(&keys("n: usize in 1..=2e5, a: [usize in 1..=n; n]", "one-bucket")[1..], 541),
        369
    );
    assert!(
        multiples(&keys("a: [u32 in 1..=1e9; 1e5] as distinct", "one-bucket"), 42_043) > 20_000
    );
    let points = "p: [(u32 in 1..=1e9, u32 in 1..=1e9); 1e5] as distinct";
    assert!(keys(points, "one-bucket").iter().all(|key| key % 42_043 == 0));
    assert!(keys(points, "one-probe").iter().step_by(2).filter(|&&x| x == 1).count() > 25_000);
}

#[test]
fn short_inputs_mix_every_fields_extremes() {
    let format = format("n: usize in 1..=1e5, p: [(i64 in -1e9..=1e9, i64 in 1..=1e9); n]", &[]);
    let mut mixes = BTreeSet::new();
    for seed in 0..4000 {
        let input = format
            .generate(&Parameters::Random(Round { seed, size: 1 + seed % 20 }), false)
            .unwrap();
        let words = Vec::from_iter(text(&input).split_whitespace().skip(1).map(String::from));
        if words.len() == 4
            && words
                .iter()
                .zip([false, true].iter().cycle())
                .all(|(word, &is_y)| word.ends_with("1000000000") || is_y && word == "1")
        {
            mixes.insert(words);
        }
    }
    assert_eq!(mixes.len(), 16);
}

#[test]
fn only_graphs_are_described_as_graphs() {
    let described = |list: &str| {
        let format = format(&format!("n: usize in 99..=99, {list}"), &[]);
        let shapes =
            format.shapes(Shape::HOSTILE).into_iter().filter(|shape| shape.name == "diamonds");
        Vec::from_iter(shapes.flat_map(|shape| largest(&format, shape.name).shape))
    };
    assert_eq!(
        described("e: [(u8 in 1..=n, u8 in 1..=n); n] as simple_graph"),
        ["a chain of diamonds"]
    );
    assert_eq!(described("edges: [(u8 in 1..=n, u8 in 1..=n); n]"), ["a chain of diamonds"]);
    assert_eq!(
        described("queries: [(u8 in 1..=n, u8 in 1..=n); n]"),
        ["pairs that share their ends"]
    );
    assert_eq!(described("points: [(u8 in 1..=99, u8 in 1..=99); n]"), [""; 0]);
}

#[test]
fn a_count_that_rises_and_falls_gets_both_kinds_of_query() {
    for (pop, start) in [("where held > 0", 0), ("where held > 0", 1), ("j: usize in 1..=held", 0)]
    {
        let declared = format!(
            "n: usize in 1..=2000; let held = {start}
             for _ in 0..n {{ k: u8 in 1..=2; if k == 1 {{ held += 1 }} else {{ {pop}; held -= 1 }} }}"
        );
        let format = format(&declared, &[]);
        assert!(
            reach(&format).iter().all(|reach| !reach.is_lower || reach.ceiling >= 0),
            "{declared}"
        );
        let input = largest(&format, "random");
        assert!(
            text(&input).lines().filter(|line| line.starts_with('2')).count() > 800,
            "{declared}"
        );
    }
}

#[test]
fn once_fills_its_range_and_says_nothing_of_a_running_total() {
    check("n: usize in 1..=2000\nfor _ in 0..n { x: i64 in 1..=n, where once(x) }", &[("n", 2000)]);
    check(
        "n: usize in 11..=2000; let p = 0\nfor _ in 0..n { d: i64 in 1..=10; p += d; where once(p) }",
        &[("n", 2000)],
    );
}

#[test]
fn a_grid_has_its_total_in_every_shape() {
    for comparison in ["<=", "=="] {
        let declared = format!(
            "n: usize in 1..=45, m: usize in 1..=45, g: [[Usize1 in 1..=1000; m]; n], where sum(g) {comparison} 5000"
        );
        let format = check(&declared, &[("n", 45), ("g", 1000)]);
        for shape in ["greatest", "least", "random", "rising"] {
            assert_eq!(largest(&format, shape).sizes, "n = 45, m = 45");
        }
    }
}

#[test]
fn n_reaches_its_bound_despite_chained_bounds_and_rules_on_items() {
    let apart = "n: usize in 0..=1e4, t: i64 in 1..=1e9; let last = -1
        for _ in 0..n { l: i64 in last + 1..t, r: i64 in l + 1..=t; last = r }";
    assert!(largest(&check(apart, &[("n", 10_000)]), "random").sizes.starts_with("n = 10000"));
    check(
        "n: usize in 1..=1e4; let last = 1e18\nfor i in 0..n { f: i64 in n - i..last; last = f }",
        &[("n", 10_000)],
    );
    check(
        "n: usize in 2..=99, e: [(usize in 1..=n, usize in 1..=n) as decreasing; n] as dag",
        &[("n", 99)],
    );
    check(
        "n: usize in 1..=99, a: [i64 in 1..=1e9; n]\nfor i in 0..n { where a[i] <= 100 }",
        &[("n", 99)],
    );
}

#[test]
fn words_that_must_differ_are_only_as_many_as_their_total_length_allows() {
    // There are 26 words of one letter and 676 of two, which leave 6207 words of three and a spare letter.
    for (alphabet, longest, most_words) in [("a-z", 10, 6909), ("ab", 30, 2188)] {
        let declared = format!(
            "n: usize in 1..=2e4
             for _ in 0..n {{ s: String(1..={longest}) of {alphabet:?}, where once(s), where sum(s.len()) <= 2e4 }}"
        );
        let n = reach(&check(&declared, &[])).into_iter().find(|reach| reach.name == "n").unwrap();
        assert_eq!(n.ceiling, most_words, "{declared}");
    }
}

#[test]
fn a_list_cannot_be_promised_to_rise_and_to_fall() {
    for declared in [
        "a: [u8 in 1..=9; 5] as sorted + decreasing",
        "p: (u8 in 1..=9, u8 in 1..=9) as decreasing + increasing",
    ] {
        let refusal = gridwalk_analysis::from_format_file("f", declared).err().unwrap();
        assert!(refusal.to_string().contains("contradicts"), "{refusal}");
    }
}
