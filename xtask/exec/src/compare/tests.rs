use super::{Comparison, Difference, Mode, PIECE, TextPosition};
use itertools::{Itertools, iproduct};
use std::io::{Cursor, Read};

fn difference(comparison: Comparison, answer: &str, output: &str) -> Option<Difference> {
    let texts = [answer, output].map(|text| Cursor::new(text).take(text.len() as u64));
    comparison.difference_between(texts).unwrap()
}

fn by(mode: Mode) -> Comparison {
    Comparison { mode, ..Comparison::default() }
}

fn within(absolute_tolerance: Option<f64>, relative_tolerance: Option<f64>) -> Comparison {
    Comparison { absolute_tolerance, relative_tolerance, ..Comparison::default() }
}

#[test]
fn each_mode_agrees_with_its_definition_on_all_short_texts() {
    let words = (0..=4)
        .flat_map(|len| vec![['a', ' ', '\n', '\r']; len].into_iter().multi_cartesian_product());
    let texts = words.map(String::from_iter).collect_vec();
    let lines = |text: &str| text.trim_end().split('\n').map(str::trim_end).join("\n");
    for (answer, output) in iproduct!(&texts, &texts) {
        let passes = |mode| difference(by(mode), answer, output).is_none();
        let same_tokens = answer.split_whitespace().eq(output.split_whitespace());
        assert_eq!(passes(Mode::Lines), lines(answer) == lines(output), "{answer:?} {output:?}");
        assert_eq!(passes(Mode::Tokens), same_tokens, "{answer:?} {output:?}");
        let [a, b] = [answer, output].map(|text| {
            text.trim_end().lines().map(|line| line.split_whitespace().join(" ")).collect_vec()
        });
        assert_eq!(passes(Mode::LineTokens), a == b, "{answer:?} {output:?}");
        let [a, b] = [answer, output].map(|text| text.lines().map(|l| l.trim_end_matches('\r')));
        assert_eq!(passes(Mode::Strict), a.eq(b), "{answer:?} {output:?}");
        if !output.contains('\r') {
            let is_exact = answer.replace("\r\n", "\n") == *output;
            assert_eq!(passes(Mode::Exact), is_exact, "{answer:?} {output:?}");
        }
    }
}

#[test]
fn a_tolerance_covers_finite_decimals_and_nothing_else() {
    let passes = |answer, output| difference(within(Some(1e-6), None), answer, output).is_none();
    assert!(passes("0.1", "0.100001") && !passes("0.1", "0.1000011"));
    assert!(passes("0.0", "-0.000") && passes("1500", "1.5e3"));
    for output in ["NaN", "inf", "1e999", "0x1p0", "1,0", "1.0x", ""] {
        assert!(!passes("1.0", output), "{output}");
    }
    assert!(!passes("1000000000000000000", "1000000000000000001"));
    assert!(difference(by(Mode::Tokens), "1.0", "1.00").is_some());
}

#[test]
fn a_relative_tolerance_is_of_the_answer() {
    let passes = |answer, output| difference(within(None, Some(0.5)), answer, output).is_none();
    assert!(passes("100", "50") && !passes("50", "100") && !passes("0", "0.001"));
}

#[test]
fn letter_case_counts_unless_it_is_ignored() {
    let lenient = Comparison { ignore_case: true, ..Comparison::default() };
    assert_eq!(difference(lenient, "YES", "yes"), None);
    assert!(difference(Comparison::default(), "YES", "yes").is_some());
}

#[test]
fn a_long_token_differs_where_it_differs() {
    for len in [PIECE - 1, PIECE, PIECE + 1, 70_000] {
        let [answer, output] = ["1", "1.0"].map(|end| format!("x\n{}{end}", "0".repeat(len)));
        let place = TextPosition { line: 1, column: len as u64 + 1 };
        assert_eq!(difference(within(Some(0.1), None), &answer, &output), Some([place; 2]));
        assert_eq!(difference(by(Mode::Lines), &answer, &format!("{answer} ")), None);
    }
}
