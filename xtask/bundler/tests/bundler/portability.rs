//! Tests of finding which version of Rust, and which system, a bundle needs.

use crate::support::Project;
use gridwalk_bundler::Requirement;

#[test]
fn newer_syntax_and_unix_are_found() {
    let rows = [
        ("fn f() { let a = [const { Vec::new() }; 9]; }", "79"),
        ("thread_local! { static A: [u8; 1] = const { [0] }; }", ""),
        ("fn f() { match n { 0..5 => {} 5..=9 => {} 10.. => {} } }", "80"),
        ("fn f() { match n { 5..=9 => 0..1, 10.. => 0..2 } }", ""),
        ("#[expect(unused)] fn f() { g(&raw mut A, &raw, c\"a\") }", "81 82 77"),
        ("fn f() { size_of::<u8>() }", "80"),
        ("fn f() { size_of::<u8>() + mem::align_of::<u8>() } use std::mem::{self, size_of};", ""),
        ("fn f() { let size_of = |set| sizes[set]; size_of(1) }", ""),
        ("fn f() { if a && let Some(b) = c {} }", "88"),
        ("fn f() { match a { b if let Some(c) = b => {} } }", "95"),
        ("fn f() { match a { b => if let C { d } = b {} e => {} } }", ""),
        ("fn f() { matches!(n, 0..10) }", "80"),
        ("fn f() { match p { (0..N, _) | (_, ..-5) if a => {} _ => {} } }", "80"),
        ("fn f() { match p { A => {} x @ 'a'..'z' | x => {} } }", "80"),
        ("fn f() { if let Some(0..5) = n {} }", "80"),
        ("fn f() { matches!(a[0..9], [1.., .., 5] | S { .. } if (0..9).contains(&n)) }", ""),
        ("fn f() { let a = 0..9; let [b, ..] = c[0..2]; for i in 0..n {} }", ""),
        ("macro_rules! m { (0..9) => { match $a { 1.. if b => 0..1, _ => 0..2 } } }", ""),
        ("fn f() { match n { ..=0 => {} 1..=5 => {} } }", "66"),
        ("fn f(a: impl Iterator<Item: Into<u64>>) {}", "79"),
        ("fn f<I>() where I: Clone + std::ops::Add<u8, Output: Copy> {}", "79"),
        ("struct S<T: Copy>(T); impl<T: Copy> S<T> { fn f<U: Add<Output = T>>() {} }", ""),
        ("fn f() { S { a: N < M, b: x > 0 }; m!(Matrix<T: Add>) }", ""),
        ("const A: [u32; _] = [1];", "89"),
        ("fn f() { let a: [u8; 2] = [0; _]; let [_, _] = a; }", "89"),
        ("fn f() { let Some(a) = b else { return }; }", "65"),
        ("fn f() { let a = if b { 1 } else { 2 }; if let A = a {} else {}; }", ""),
        ("fn f() { 'found: { break 'found } }", "65"),
        ("trait T { type A<'a>; }", "65"),
        ("type A<T> = T; impl S { fn f() -> impl Copy {} } trait T { fn g(a: impl Copy); }", ""),
        ("trait T { fn f(&self) -> Option<impl Copy>; }", "75"),
        ("impl T for S { async fn f() {} }", "75"),
        ("mod m { pub fn main() {} } use m::main;", "79"),
        ("const fn half(x: f64) -> f64 { x / 2.0 }", "82"),
        ("const fn square(x: f64) -> f64 { x * x }", "82"),
        ("const fn new(x: f64, n: u8) -> P { P(x, -1.0, n * 2) } const H: f64 = 1.0 / 2.0;", ""),
        ("impl S { const fn clear(&mut self) {} }", "83"),
        ("fn f() { g(async move |x| x) }", "85"),
        ("#[target_feature(enable = \"avx2\")] pub fn f() {}", "86"),
        ("#[target_feature(enable = \"avx2\")] pub unsafe fn f() {}", ""),
        ("#[target_feature(enable = \"avx2,avx512f\")] unsafe fn f() {}", "89"),
        ("fn f() { while let Some(b) = c && b > 0 {} }", "88"),
        ("fn f() { if let Some(b) = &&c { a && b } let d = a && b; }", ""),
        ("#[repr(u128)] enum E { A }", "89"),
        ("#[diagnostic::on_unimplemented(note = \"a\")] trait T {}", "78"),
        ("unsafe extern { fn f(); }", "82"),
        ("#![feature(test)] use std::os::fd::*;", "Nightly Unix"),
        ("#[cfg(unix)] mod m { use std::os::unix::io::*; }", ""),
        ("fn f() { #[cfg(unix)] { std::os::unix::g() } }", ""),
        ("#[cfg(unix)] fn f() {} fn g() { std::os::unix::g() }", "Unix"),
    ];
    for (source, expected) in rows {
        let found = Project::new(source).bundle(true).unwrap().requirements;
        let names = found.iter().map(|(requirement, _)| match requirement {
            Requirement::Rust { minor, .. } => minor.to_string(),
            other => format!("{other:?}"),
        });
        assert_eq!(names.collect::<Vec<_>>().join(" "), expected, "{source}");
    }
}
