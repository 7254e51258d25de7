//! A syntax error in `input!` gets a message that says what to write.

use std::io::Write;
use std::process::{Command, Stdio};

const MISTAKES: [(&str, &str); 21] = [
    ("n: usize", "starts with the `Io`"),
    ("mut n: usize", "starts with the `Io`"),
    ("io n: usize", "starts with the `Io`"),
    ("io, n usize", "expected `name: Type`"),
    ("io, n: usize k: i64", "a comma before the next, at `: usize k"),
    ("io, n: usize in 1..=9; k: i64", "a comma before the next"),
    ("io, a: [i64, n]", "expected a list such as `[i64; n]`"),
    ("io, a: Vec<i64>", "declare a list as `[i64; n]`"),
    ("io, a: [i64; n] in 1..=9", "bounds go inside the brackets"),
    ("io, a: [String of \"ab\"; n] as sorted", "this type takes no such promise"),
    ("io, n: usize as sorted", "`as sorted` is no promise about one value"),
    ("io, a: [f64; n] as sorted", "this type takes no such promise"),
    ("io, a: [(u8, u8, u8); n] as dag + distinct", "with weights, `distinct` stands alone"),
    ("io, a: [i64; n] as tree", "`as tree` is no promise about a list or a pair of integers"),
    ("io, a: (u8, u8) as tree", "`as tree` is no promise about a list or a pair of integers"),
    ("io, a: [i64; n] as sotred", "`as sotred` is no promise about a list or a pair"),
    ("io, a: [(u8, u8); n] as sorted", "`as sorted` is no promise about a list of edges"),
    ("io, n: usize where n > 1", "a comma before the next, at `: usize where"),
    ("io, s: String(3) in 1..=3", "expected a number `in` its bounds, or a word"),
    ("io, a: (i64 i64)", "expected types with commas between them"),
    ("io, c: char in 'a'..='z'", "a character takes an alphabet"),
];

/// The lines that rustc starts with `error`, for a program that has `input!` and this `main`.
fn errors_in(main: &str) -> Vec<String> {
    let macros = [include_str!("../../grammar.rs"), include_str!("../../tuned/declare/macros.rs")];
    let source =
        format!("mod a {{ {} }} mod b {{ {} }} fn main() {{\n{main}}}", macros[0], macros[1]);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["--edition=2021", "--emit=metadata", "--error-format=short", "-"])
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    rustc.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let report = String::from_utf8(rustc.wait_with_output().unwrap().stderr).unwrap();
    let errors = report.lines().filter(|line| line.contains(": error"));
    errors.map(String::from).collect()
}

#[test]
fn each_mistake_gets_its_own_message() {
    let calls = MISTAKES.map(|(declarations, _)| format!("input! {{ {declarations} }}\n"));
    let errors = errors_in(&calls.concat());
    assert!(errors.len() >= MISTAKES.len(), "{errors:#?}");
    for ((declarations, message), error) in MISTAKES.iter().zip(&errors) {
        assert!(error.contains(message), "`{declarations}` gave `{error}` in\n{errors:#?}");
    }
}

#[test]
fn floats_in_the_bounds_of_integers_give_one_error() {
    let errors = errors_in(
        "input! { io,
            n: usize in 1..=2e5, mut k: u64 in 0..=1e9 + 7, a: [i64 in -1e9..=1e9; n] as sorted,
            edges: [(Usize1 in 1..=1e5, Usize1); n] as tree,
        }
        k += a[n - 1] + edges[0].0;",
    );
    assert!(matches!(&errors[..], [error] if error.contains("`200_000`")), "{errors:#?}");
}
