//! A made input looks like the judge's file.

use crate::{format, largest, text};

#[track_caller]
fn check(declared: &str, sample: &str, shape: &str, expected: &str) {
    let samples = if sample.is_empty() { vec![] } else { vec![sample] };
    assert_eq!(text(&largest(&format(declared, &samples), shape)), expected);
}

#[test]
fn a_row_with_no_values_keeps_its_line() {
    let rows = "n: u8 in 1..=3\nfor _ in 0..n { k: u8 in 0..=2, a: [u8 in 7..=7; k] }";
    check(rows, "2\n0\n1 7\n", "together", "3\n0\n1 7\n2 7 7\n");
    check(rows, "2\n1 7\n0\n", "together", "3\n0\n1 7\n2 7 7\n");
    check(
        "n: u8 in 1..=3, a: [[u8 in 7..=7]; n]",
        "2\n0\n2 7 7\n",
        "together",
        "3\n0\n1 7\n2 7 7\n",
    );
}

#[test]
fn blank_lines_stand_where_the_samples_always_have_them() {
    let tests = "t: u8 in 1..=2\nfor _ in 0..t { n: u8 in 0..=1\n a: [u8 in 7..=7; n] }";
    check(tests, "2\n\n1\n7\n\n1\n7\n", "greatest", "2\n\n1\n7\n\n1\n7\n");
    check(tests, "1\r\n\r\n1\r\n7\r\n", "greatest", "2\n\n1\n7\n\n1\n7\n");
    // The sample's blank line is the line of an empty list, and so is no part of the layout.
    check(tests, "2\n0\n\n1\n7\n", "greatest", "2\n1\n7\n1\n7\n");
}

#[test]
fn leading_zeros_follow_the_samples() {
    let time = "h: u8 in 0..24, m: u8 in 0..60\nk: u8 in 0..=99";
    check(time, "09 05\n10\n", "least", "00 00\n0\n");
    check(time, "12 05\n10\n", "least", "00 00\n0\n");
    check(time, "9 05\n10\n", "least", "0 00\n0\n");
}

#[test]
fn a_query_that_no_sample_shows_looks_like_its_sibling() {
    let queries = "for _ in 0..2 {
        kind: u8 in 1..=2
        if kind == 1 {
            x: u8 in 5..=5
        } else {
            l: u8 in 6..=6
            r: u8 in 7..=7
        }
    }";
    check(queries, "1 5\n1 5\n", "rising", "1 5\n2 6 7\n");
    check(queries, "1\n5\n1\n5\n", "rising", "1\n5\n2\n6 7\n");
    check(queries, "2 6 7\n2 6 7\n", "rising", "1 5\n2 6 7\n");
}

#[test]
fn literal_text_is_joined_to_its_neighbours() {
    let time = "hour: u8 in 0..24, \":\", minute: u8 in 0..60";
    check(time, "", "greatest", "23:59\n");
    check(time, "09:05\n", "least", "00:00\n");
    let mower = "for _ in 0..2 { name: Line(3) of \"a-c ,\", \",\", price: i8 in -9..=-1, \"-\", x: f64(1) in 0..=1 }";
    check(mower, "a b,-2-0.5\nccc,-9-1.0\n", "least", "aaa,-9-0.0\naaa,-9-0.0\n");
    check(
        "n: u8 in 1..=1\n\"(\", x: u8 in 1..=2, \", \", w: String(1) of \"ab\", \")\"",
        "",
        "greatest",
        "1\n(2, b)\n",
    );
    let refusal = format(time, &[]).validate("09.05\n").unwrap_err().to_string();
    assert!(refusal.contains("found \"09.05\""), "{refusal}");
    let refusal = format(time, &[]).validate("09 05\n").unwrap_err().to_string();
    assert!(refusal.starts_with("line 1, column 4: expected \":\", found \"05\""), "{refusal}");
}
