//! Format files: their syntax errors, their size limits, and the messages for inputs that break
//! them.

use crate::format;
use gridwalk_choices::{Parameters, Round};
use gridwalk_format::Mismatch;

#[track_caller]
fn check_error(text: &str, expected: &str) {
    let syntax_error =
        gridwalk_analysis::from_format_file("f", text).err().expect("it is refused").to_string();
    assert!(syntax_error.starts_with(expected), "{syntax_error}");
}

#[test]
fn an_error_gets_its_line_its_column_and_a_plain_message() {
    check_error("", "f:1:1: it declares nothing to read");
    check_error("n: usize\na: [i64; m]", "f:2:10: `m` has not been read or defined here");
    check_error("n: Int", "f:1:4: how this type is read is not known; the types are");
    check_error("n: usize in 1..=2*10^5", "f:1:17: a format does not take `2*10^5` here; write");
    check_error("n: i32 in 1..=1e18", "f:1:4: `i32` cannot hold these bounds");
    check_error("n: usize in 1..=∞", "f:1:17: `∞` has no meaning here");
    check_error("n: usize\nfor _ in 0..n {\n x: u8", "f:2:15: this `{` is never closed");
    check_error("a: [u8; 3] in 1..=9", "f:1:12: bounds go inside the brackets");
    check_error("a: [u8; 3] as tree", "f:1:15: `as tree` is for a list of edges");
    check_error("a: [u8; 3] as sortd", "f:1:15: there is no promise `sortd`");
    check_error("n: usize <= 5", "f:1:10: bounds follow `in`");
    check_error("n: usize in 5", "f:1:13: expected a range");
    check_error("n: usize, where gcd(n, 6) == 1", "f:1:17: a format's functions are");
    check_error("n usize", "f:1:1: expected `name: Type in BOUNDS`");
}

#[test]
fn a_format_past_a_limit_is_refused() {
    check_error(&"n: u8\n".repeat(20_000), "f:1:1: a format file may take 64 KiB");
    check_error(
        &format!("a: {}u8{}", "[".repeat(9000), "]".repeat(9000)),
        "f:1:29: brackets may nest",
    );
    check_error(
        &format!("a: u8 in 1..={}1", "-".repeat(9000)),
        "f:1:1: an item may have 500 tokens",
    );
    let endless = "let i = 0\nwhile i >= 0 { i += 1 }\nx: u8 in 0..=i";
    let inferred = gridwalk_analysis::from_format_file("f", endless).unwrap().infer(&[]);
    assert!(matches!(inferred, Err(Mismatch::Impossible(_, why)) if why.contains("steps")));
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let plain = "n: usize in 1..=2e5 // the count\n\na: [i64 in 1..=9; n],\n";
    for saved in [
        format!("\u{FEFF}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', "\t"),
    ] {
        assert_eq!(
            format(&saved, &[]).to_string(),
            "n: usize in 1..=200000\na: [i64 in 1..=9; n]\n"
        );
    }
}

#[test]
fn a_text_that_breaks_the_format_is_named_by_line_and_column() {
    let format = format(
        "n: usize in 1..=9\ne: [(Usize1, Usize1); n - 1] as tree\ns: Bytes(n) of \"ab\", where n != 4",
        &[],
    );
    for (text, expected) in [
        (
            "0",
            "line 1, column 1, in `n`: expected an integer from 1 to 9, found \"0\" (format.txt:1)",
        ),
        ("3\r\n1 2\r\n2 1\r\naaa", "line 3, column 1, in `e`: expected a tree"),
        ("2\n1 2\nac", "line 3, column 2, in `s`: expected one of \"ab\", found \"c\""),
        (
            "2\n1 2\n",
            "line 3, column 1, in `s`: expected a word of length 2, found the end of the input",
        ),
        ("4 1 2 2 3 3 4 aaaa", "line 1, column 15: expected `n != 4` (format.txt:3)"),
        ("1 a\n\n 7", "line 3, column 2: expected the end of the input, found \"7\""),
    ] {
        let violation = format.validate(text).unwrap_err().to_string();
        assert!(violation.starts_with(expected), "{violation}");
    }
    format.validate("\u{FEFF}2\r\n2 1\r\nab").unwrap();
}

#[test]
fn a_sum_of_floats_is_not_rounded_to_integers() {
    let format = format("while has_more() { p: f64 in 0..=1, where sum(p) <= 0.3 }", &["0.1 0.2"]);
    assert!(format.validate("0.25 0.25").unwrap_err().message.ends_with("it reaches 0.5"));
}

#[test]
fn making_an_input_can_be_cancelled_and_nothing_is_read_past_its_end() {
    let parameters = Parameters::Small(Round { seed: 1, size: 1 });
    let cancelled = format("n: u8 in 1..=9", &[]).cancelled_by(|| true);
    assert!(cancelled.generate(&parameters, false).is_err_and(|why| why.is_final));
    let overlong = format("while has_more() { x: u8 in 1..=9 }\ny: u8 in 1..=9", &[]);
    assert!(overlong.generate(&parameters, false).is_err_and(|why| why.place.line == 2));
}

#[test]
fn once_forbids_a_repeat_only_within_one_run_of_its_loop() {
    let format =
        format("for _ in 0..2 { for _ in 0..2 { x: u8, y: u8, w: u8, where once((x, y)) } }", &[]);
    format.validate("1 1 0 1 2 0\n1 2 0 1 1 0").unwrap();
    assert_eq!(format.validate("1 1 0 1 2 0\n1 2 0 1 2 9").unwrap_err().line, 2);
}
