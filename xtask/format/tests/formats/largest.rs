//! The largest inputs reach the stated limits, and say truly what they hold.

use crate::{format, largest, text};
use gridwalk_choices::{Content, Parameters, Shape};

#[track_caller]
fn check(declared: &str, shape: &str, sizes: &str, tokens: usize) {
    let format = format(declared, &[]);
    let input = largest(&format, shape);
    assert_eq!((&*input.sizes, text(&input).split_whitespace().count()), (sizes, tokens));
    format.validate(text(&input)).unwrap();
}

#[test]
fn every_word_row_and_test_is_full_size_when_no_sum_is_bounded() {
    let words = "n: usize in 1..=1000, w: [Bytes(1..=100) of \"a-z\"; n]";
    check(words, "greatest", "n = 1000, length of w up to 100 (100000 in all)", 1001);
    let rows = "n: usize in 1..=10_000\nfor _ in 0..n { k: usize in 1..=30, a: [u8 in 1..=9; k] }";
    check(rows, "random", "n = 10000, k up to 30 (300000 in all)", 310_001);
    let tests =
        "t: usize in 1..=100\nfor _ in 0..t { n: usize in 1..=20_000, a: [u8 in 1..=9; n] }";
    check(tests, "greatest", "t = 100, n up to 20000 (2000000 in all)", 2_000_101);
    assert_eq!(format(tests, &[]).assumptions(), [""; 0]);
    let two = "w: [Bytes(1..=200_000) of \"ab\"; 2]";
    check(two, "random", "length of w up to 200000 (400000 in all)", 2);
}

#[test]
fn a_sum_is_spent_on_one_test_or_on_many() {
    let declared = "t: usize in 1..=10_000
        for _ in 0..t {
            n: usize in 2..=200_000, where sum(n) <= 200_000
            for v in 2..=n { parent: usize in 1..v }
        }";
    check(declared, "greatest", "t = 1, n = 200000", 200_001);
    check(declared, "many-small", "t = 10000, n up to 20 (200000 in all)", 200_001);
}

#[test]
fn sizes_that_multiply_come_tall_wide_and_square() {
    for declared in [
        "h: usize in 1..=200_000, w: usize in 1..=200_000 / h, a: [[u8 in 0..=1; w]; h]",
        "h: usize in 1..=2e5, w: usize in 1..=2e5, where h * w <= 2e5, a: [[u8 in 0..=1; w]; h]",
    ] {
        check(declared, "tall", "h = 200000, w = 1", 200_002);
        check(declared, "wide", "h = 1, w = 200000", 200_002);
        check(declared, "random", "h = 447, w = 447", 447 * 447 + 2);
    }
}

#[test]
fn a_sum_is_assumed_only_where_the_bounds_pass_the_limit_on_bytes() {
    let grids = "t: usize in 1..=10_000
        for _ in 0..t { h: usize in 1..=1000, w: usize in 1..=1000, g: [Bytes(w) of \".#\"; h] }";
    check(grids, "greatest", "t = 1, h = 1000, w = 1000", 1003);
    let format = format(grids, &[]);
    assert!(largest(&format, "many-small").sizes.starts_with("t = 10000, h up to 10 "));
    assert!(format.assumptions()[0].contains("the sum of `h` at format.txt:2 is assumed"));
}

#[test]
fn sizes_that_do_not_fit_are_lowered() {
    let format = format("n: usize in 1..=1e7, a: [u64 in 1..=1e9; n]", &[]);
    let input = largest(&format, "greatest");
    assert!((63 << 20..=64 << 20).contains(&input.text.len()), "{}", input.sizes);
    assert!(format.assumptions()[0].contains("lowered"));
}

#[test]
fn a_loop_with_no_bound_gets_one_round_and_then_many() {
    let format = format("while has_more() { x: i32 in 1..=1e9 }", &["1\n2\n"]);
    let [one, many] = ["greatest", "many-rounds"].map(|shape| largest(&format, shape));
    assert_eq!((text(&one), one.has_many_rounds), ("1000000000\n", false));
    assert_eq!((text(&many), many.has_many_rounds), (&*"1000000000\n".repeat(100_000), true));
}

#[test]
fn a_terminator_is_written_once_and_last() {
    let format =
        format("loop { a: u8 in 0..=1, b: u8 in 0..=1; if a == 0 && b == 0 { break } }", &[]);
    for shape in format.shapes(Shape::ALL) {
        let input = largest(&format, shape.name);
        assert_eq!(text(&input).find("0 0\n"), Some(input.text.len() - 4), "{}", shape.name);
    }
}

#[test]
fn a_rule_on_each_item_still_gives_full_size() {
    let declared =
        "n: usize in 1..=2e5\nfor i in 1..=n { a: usize in 1..=n, where a != i, where a % 3 != 0 }";
    ["rising", "least", "random"]
        .into_iter()
        .for_each(|shape| check(declared, shape, "n = 200000", 200_001));
    check(
        "n: usize in 1..=2e5, where n % 2 == 1, a: [u8 in 0..=1; n]",
        "random",
        "n = 199999",
        200_000,
    );
}

#[test]
fn an_equality_on_each_item_is_solved() {
    let declared = "n: usize in 1..=5e4
        for _ in 0..n { a: i64 in 1..=1e9, b: i64 in 1..=1e9, c: i64 in 1..=3e9, where c == a + 2 * b }";
    ["least", "random"].into_iter().for_each(|shape| check(declared, shape, "n = 50000", 150_001));
}

#[test]
fn promises_are_kept_at_full_size_in_every_shape() {
    for list in [
        "[Usize1; n - 1] as parents",
        "[(u32 in 1..=n, u32 in 1..=n); n] as dag + simple_digraph",
        "[(u32 in 1..=n, u32 in 1..=n); n] as simple_digraph",
        "[(u32 in 1..=200, u32 in 1..=200); n] as distinct",
        "[String(1..=3) of \"a-z\"; n] as distinct",
        "String(n) of \"()\" as balanced",
    ] {
        let format = format(&format!("n: usize in 4..=10_000, list: {list}"), &[]);
        for shape in format.shapes(Shape::ALL) {
            let input = largest(&format, shape.name);
            assert!(
                input.sizes.starts_with("n = 10000"),
                "{list}, {}: {}",
                shape.name,
                input.sizes
            );
            format.validate(text(&input)).unwrap();
        }
    }
}

#[test]
fn a_line_that_must_have_its_terminator_is_drawn_again_by_itself() {
    let declared = "n: usize in 1..=1000
        for _ in 0..n {
            let has_end = false
            for _ in 0..2 { x: u8 in 0..=9; if x == 0 { has_end = true; break } }
            where has_end
        }";
    assert_eq!(text(&largest(&format(declared, &[]), "greatest")).matches("0\n").count(), 1001);
}

#[test]
fn structured_inputs_are_as_their_shapes_say() {
    let made = |declared, shape| {
        text(&largest(&format(declared, &[]), shape)).trim_end().replace('\n', "/")
    };
    let graph = "n: u8 in 6..=6, s: u8 in 1..=n, t: u8 in 1..=n\ne: [(u8 in 1..=n, u8 in 1..=n, u8 in 1..=99); 6] as simple_digraph";
    assert_eq!(made(graph, "hub"), "6 1 6/1 2 2/1 3 3/2 4 5/3 4 3/4 5 99/4 6 99");
    assert!(made(graph, "diamonds").starts_with("6 1 6/1 2 1/1 3 1/2 4 1/3 4 1/"));
    let ladder = made("e: [(u16 in 1..=500, u16 in 1..=500); 2000] as simple_graph", "ladder");
    let ends = Vec::from_iter(ladder.split([' ', '/']).map(|end| end.parse::<u16>().unwrap()));
    assert!(ends.chunks(2).all(|edge| edge[0].abs_diff(edge[1]) < 20), "there is no short cut");
    assert_eq!(made("p: [u8; 5] as parents", "two-arms"), "1 1 2 3 4");
    assert_eq!(made("g: [Bytes(3) of \".#\"; 5]", "maze"), ".../##./.../.##/...");
    assert_eq!(made("s: Bytes(8) of \"a-z\"", "thue-morse"), "abbabaab");
    let keys = made("a: [u32 in 1..=1e9; 2e5]", "one-bucket");
    let distinct = std::collections::BTreeSet::from_iter(
        keys.split(' ').map(|key| key.parse::<u32>().unwrap()),
    );
    assert!(distinct.len() > 20_753 && distinct.iter().all(|key| key % 42_043 == 0));
    assert!(made("a: [u32 in 1..=1e9; 2e5]", "one-probe").starts_with("262145 6 31 156 "));
}

#[test]
fn a_loop_that_counts_by_itself_has_its_shapes_and_a_triangle_its_size() {
    let counted = format("n: usize in 1..=3\nwhile n > 0 { x: u8 in 0..=8; n -= 1 }", &[]);
    assert_eq!(text(&largest(&counted, "rising")), "3\n0\n4\n8\n");
    let triangle =
        format("n: usize in 1..=3000\nfor i in 1..n { a: [u64 in 1e17..=1e18; n - i] }", &[]);
    assert!(triangle.assumptions()[0].contains("lowered"));
    assert!(largest(&triangle, "greatest").text.len() > 60 << 20);
}

#[test]
fn counted_values_are_planted() {
    let declared = "h: usize in 2..=500, g: [Bytes(h) of \".#SG\"; h]
        where count(&g, 'S') == 1, where count(&g, 'G') == 1";
    ["greatest", "least", "random"]
        .into_iter()
        .for_each(|shape| check(declared, shape, "h = 500", 501));
}

#[test]
fn each_end_of_a_pair_keeps_its_bounds() {
    let declared = "n: usize in 2..=9, e: [(Usize1 in 2..=n, Usize1 in 1..=n) as distinct; 2]";
    assert_eq!(text(&largest(&format(declared, &[]), "least")), "9\n2 1\n2 1\n");
}

#[test]
fn lines_break_as_in_the_samples_and_an_empty_list_keeps_its_line() {
    let declared = "n: usize in 0..=2, m: usize in 0..=0, a: [u8 in 7..=7; n], b: [u8 in 1..=1; m], z: u8 in 5..=5";
    let laid_out = |sample| text(&largest(&format(declared, &[sample]), "greatest")).to_owned();
    assert_eq!(laid_out("2\n0\n7\n7\n\n5\n"), "2\n0\n7\n7\n\n5\n");
    let declared = "n: usize in 0..=0\na: [u8 in 1..=9; n]\nz: u8 in 5..=5";
    assert_eq!(text(&largest(&format(declared, &[]), "greatest")), "0\n\n5\n");
}

#[test]
fn what_has_no_bounds_keeps_to_the_samples() {
    let format = format("n: usize, a: [i64; n], x: f64, s: String", &["2\n-5 9\n0.25 ab\n"]);
    let input = largest(&format, "greatest");
    assert_eq!((text(&input), input.has_guesses), ("2\n9 9\n0.25 bb\n", true));
    assert!(!format.has_bounded_sizes());
}

#[test]
fn a_replaced_input_still_gets_its_terminator() {
    let format = format("loop { x: u64 in 0..=1e18; if x == 123456789 { break } }", &[]);
    let parameters = Parameters::Largest { shape: Shape::named("random").unwrap(), attempt: 1 };
    assert!(text(&format.generate(&parameters, false).unwrap()).ends_with("\n123456789\n"));
}

#[test]
fn only_the_word_that_ends_a_list_may_leave_its_alphabet_and_its_length() {
    let declared =
        "for _ in 0..500 { loop { w: String(3..=5) of \"A-Z\"; if w == \"->\" { break } } }";
    let format = format(declared, &[&"ABC ->\n".repeat(500)]);
    for shape in format.shapes(Shape::ALL) {
        let input = largest(&format, shape.name);
        assert_eq!(text(&input).matches(['-', '>']).count(), 1000, "{}", shape.name);
    }
    assert!(format.validate(&"A-> ->\n".repeat(500)).is_err());
}

#[test]
fn an_input_of_lone_numbers_is_also_tried_just_below_its_round_bounds() {
    let made = |declared| {
        let format = format(declared, &[]);
        let shapes = format.shapes(Shape::ALL).into_iter();
        let below = shapes.filter(|shape| shape.pattern.needs() == Some(Content::OnlyLoneNumbers));
        Vec::from_iter(below.map(|shape| text(&largest(&format, shape.name)).trim().to_owned()))
    };
    assert_eq!(
        made("n: u64 in 1..=1e12, k: i8 in -1..=0"),
        ["999999999999 -1", "999999999998 -1", "999999999989 0"]
    );
    assert!(made("k: u64 in 1..=1e12, a: [u8 in 1..=9; 9]").is_empty());
}

#[test]
fn a_word_is_a_terminator_only_if_it_alone_ends_the_loop() {
    let is_valid = |guard: &str, text| {
        let word = "w: Line(3..=3) of \"a-z #\"; k: u8 in 0..=9";
        format(&format!("loop {{ {word}; if {guard} {{ break }} }}"), &[]).validate(text).is_ok()
    };
    for text in ["abc\n1\n->\n0\n", "THE END\n0\n"] {
        assert!(is_valid("w == \"->\" || k == 9 || \"THE END\" == w", text), "{text}");
    }
    assert!(!is_valid("w == \"#\" && k == 0", "#\n5\n#\n0\n"));
    assert!(!is_valid("w[0] == '#'", "#\n0\n"));
    assert!(!is_valid("w.len() == 1", "\u{1}\n0\n"));
}

#[test]
fn a_list_gets_its_terminator_where_a_rule_fields_no_room_for_another_item() {
    let word = "w: String(1..=5) of \"A-Z\"; if w == \"->\" { break }";
    for rounds in [6, 20] {
        let line = format!("for i in 0..{rounds} {{ {word}; where i < 5 }}");
        let format = format(&format!("for _ in 0..20_000 {{ {line} }}"), &[]);
        let input = largest(&format, "random");
        format.validate(text(&input)).unwrap();
        assert_eq!(text(&input).matches("->").count(), 20_000, "{line}");
    }
    let counted = format!("let words = 0; loop {{ {word}; words += 1; where words <= 5 }}");
    let input = largest(&format(&counted, &[]), "many-rounds");
    assert_eq!(text(&input).split_whitespace().position(|word| word == "->"), Some(5));
}

#[test]
fn a_last_round_that_can_be_mended_needs_no_terminator() {
    let round = "x: u64 in 0..=1e9; if x == 0 { break }; y: u64 in 0..=1e9; where x + y == 1e9";
    let format = format(&format!("for _ in 0..99 {{ for _ in 0..1 {{ {round} }} }}"), &[]);
    assert!(text(&largest(&format, "random")).split_whitespace().count() > 120);
}

#[test]
fn rules_with_and_without_gaps_give_full_size_in_every_shape() {
    for rest in [
        "a: [u32 in 1..=1e9; n]; for i in 1..n { where abs(a[i] - a[i - 1]) <= 9 }",
        "a: [u32 in 1..=99; n]; for i in 1..n { where abs(a[i] - a[i - 1]) >= 40 }",
        "a: [u32 in 1..=9999; n] as distinct; where a[5] == 1",
        "a: [u64 as prime in 2..=1e18; n]",
        "a: [u32 as prime in 2..=1e9; n] as distinct",
        "a: [u32 as prime in 2..=7919; n] as increasing",
        "a: [u32 as prime in 1..=1e5; n] as decreasing",
        "for _ in 0..n { p: u32 as prime in 2..=1e6, where once(p) }",
        "for _ in 0..n { x: i64 in -99..=99, where min(x, 7 - x) >= 0, where max(x, -x) != 3 }",
        "for _ in 0..n { r: u32 in 1..=999, c: u32 in 1..=999, where once((r, c)) }",
    ] {
        let format = format(&format!("n: usize in 9..=1000; {rest}"), &[]);
        for shape in format.shapes(Shape::ALL) {
            assert_eq!(largest(&format, shape.name).sizes, "n = 1000", "{}: {rest}", shape.name);
        }
    }
}

#[test]
fn a_list_of_distinct_primes_can_hold_every_prime_within_its_bounds() {
    for promise in ["distinct", "increasing"] {
        let declared =
            format!("n: usize in 1..=999, a: [u32 as prime in 10..=1000; n] as {promise}");
        let format = format(&declared, &[]);
        for shape in format.shapes(Shape::ALL) {
            assert_eq!(largest(&format, shape.name).sizes, "n = 164", "{}: {promise}", shape.name);
        }
    }
}

#[test]
fn a_repeated_prime_in_a_replay_is_mended_into_another_prime() {
    for promise in ["distinct", "increasing"] {
        let format = format(&format!("a: [u8 as prime in 1..=99; 4] as {promise}"), &[]);
        let replay = Parameters::Replay { size: u64::MAX, choices: vec![0; 20] };
        assert_eq!(text(&format.generate(&replay, false).unwrap()).trim(), "2 3 5 7");
    }
}

#[test]
fn primes_are_kept_inside_a_promised_pair_and_under_a_total() {
    for items in [
        "q: [(u32 in 0..=1e9, u32 as prime in 2..=1e9) as increasing; n]",
        "q: [(u32 as prime in 2..=1000, u32 as prime in 2..=1000) as decreasing; n]",
        "q: [(u32 as prime in 1..=30, u32 as prime in 1..=30) as distinct; n]",
        "q: [(u32 as prime in 1..=100, u32 in 1..=100) as sorted; n]",
        "a: [u32 as prime in 1..=1e6; n], where sum(a) <= 1e5",
        "a: [u32 as prime in 1..=1e6; n], where sum(a) == 1e6",
        "a: [u32 as prime in 1..=1e6; n], where sum(a) == 99_999",
    ] {
        let format = format(&format!("n: usize in 3..=1000\n{items}"), &[]);
        for shape in ["least", "greatest", "rising", "random"] {
            assert_eq!(largest(&format, shape).sizes, "n = 1000", "{items}, {shape}");
        }
    }
}

#[test]
fn an_order_among_cells_leaves_room_for_the_later_items() {
    for (items, rule) in [
        ("(u64 in 1..=1e18, u8 in 0..=1)", "a[i - 1].0 < a[i].0"),
        ("(u8 in 0..=1, u32 in 1..=500)", "a[i].1 < a[i - 1].1"),
        ("u32 in 1..=1e9", "a[i] > a[i - 1]"),
    ] {
        let declared =
            format!("n: usize in 1..=300, a: [{items}; n]; for i in 1..n {{ where {rule} }}");
        let format = format(&declared, &[]);
        for shape in format.shapes(Shape::ALL) {
            assert_eq!(largest(&format, shape.name).sizes, "n = 300", "{}: {rule}", shape.name);
        }
    }
}
