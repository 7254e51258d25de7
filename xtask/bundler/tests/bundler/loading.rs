//! Tests of loading and printing: modules, conditions, layout, limits and errors.

use crate::support::{Project, outputs_of};
use gridwalk_bundler::{DEEPEST_NESTING, ErrorKind, Layout};

/// The text of the library `lib`, whose feature `on` is on, without the module around it.
fn loaded(source: &str) -> String {
    let project = Project::new("use lib::*;").library("lib", source);
    let text = project.change_last_crate(|lib| lib.features = ["on".into()].into()).whole();
    let (_, body) = text.split_once("pub mod lib {").unwrap();
    body.trim().strip_suffix('}').unwrap().trim().to_owned()
}

#[test]
fn false_conditions_are_removed_and_unknown_ones_are_left_to_rustc() {
    let rows = [
        ("#[cfg(test)] mod missing; #[test] fn t() {} fn f() {}", "fn f() {}"),
        ("#[cfg(feature = \"on\")] fn f() {} #[cfg(not(feature = \"on\"))] fn g() {}", "fn f() {}"),
        ("#[cfg(all(unix, feature = \"on\"))] fn f() {}", "#[cfg(all(unix, all()))] fn f() {}"),
        (
            "#[cfg_attr(feature = \"on\", inline, cold)] #[cfg_attr(test, x)] fn f() {}",
            "#[inline]#[cold] fn f() {}",
        ),
        (
            "const B: bool = cfg!(feature = \"off\") || cfg!(unix);",
            "const B: bool = false || cfg!(unix);",
        ),
        ("struct S { #[cfg(test)] pub a: Map<u8, u8>, b: u8 }", "struct S { b: u8 }"),
        ("const S: S = S { #[cfg(test)] a: 1 < 2, b: 3 };", "const S: S = S { b: 3 };"),
        (
            "fn f() { #[cfg(test)] let a = |b, c| b; #[cfg(test)] g::<u8, u8>(); h() }",
            "fn f() { h() }",
        ),
        ("fn f() { #[cfg(test)] if a { b } else { c } *d = 1; }", "fn f() { *d = 1; }"),
        (
            "fn f() { match a { #[cfg(test)] A(_) => {} #[cfg(test)] B => 1, _ => 2 } }",
            "fn f() { match a { _ => 2 } }",
        ),
        (
            "fn f() { match a { #[cfg(test)] n @ 1.. if g(n) => 1, _ => 2 } }",
            "fn f() { match a { _ => 2 } }",
        ),
        ("fn f(#[cfg(feature = \"off\")] a: u8) {}", "fn f(#[cfg(any())] a: u8) {}"),
        ("m! { #[cfg(feature = \"off\")] a }", "m! { #[cfg(any())] a }"),
        (
            "/// Docs.\n#[doc(hidden)] #[must_use] #[allow(clippy::all)] #[inline] fn f() {} // Why.",
            "#[inline] fn f() {}",
        ),
    ];
    for (source, expected) in rows {
        assert_eq!(loaded(source), expected);
    }
}

#[test]
fn the_solution_keeps_its_comments_and_loses_its_tests() {
    let main = "//! About.\n\n/// Tests.\n#[cfg(test)]\nmod tests;\n\nmod own; // Mine.\n\n\
        fn main() {\n    dbg!(own::N); /* Why. */\n}\n#[test]\nfn t() { dbg!(); }\n// The end.";
    let project =
        Project::new(main).file("solution/own.rs", "// One.\npub const N: u8 = 1; // Two.");
    let bundle = project.bundle(true).unwrap();
    let expected = "//! About.\n\nmod own {\n// One.\npub const N: u8 = 1; // Two.\n} // Mine.\n\n\
        fn main() {\n    dbg!(own::N); /* Why. */\n}\n// The end.\n\n";
    assert_eq!(bundle.text, expected);
    assert_eq!(bundle.debug_calls, ["solution/root.rs:10:5"]);
}

#[test]
fn a_library_is_compact_or_readable_under_its_comment() {
    let project = Project::new("fn main() { lib::a::f(); }")
        .library("lib", "pub mod a;\n")
        .file("lib/a.rs", "use std::cmp::{max, min};\n\nfn g() {}\n\n/// Docs.\npub fn f() {\n    min(1, 2);\n}\n")
        .change_last_crate(|lib| lib.comment = Some("One.\nTwo.".into()));
    let head = "fn main() { lib::a::f(); }\n\n// One.\n// Two.\n#[allow(unused)]\npub mod lib {\n";
    let compact = "pub mod a {\nuse std::cmp::{min};\npub fn f() {\n\tmin(1, 2);\n}\n}\n}\n";
    assert_eq!(project.pruned(), [head, compact].concat());
    let readable = "pub mod a {\nuse std::cmp::{min};\n\npub fn f() {\n\tmin(1, 2);\n}\n}\n}\n";
    assert_eq!(
        project.change_last_crate(|lib| lib.layout = Layout::Readable).pruned(),
        [head, readable].concat()
    );
}

#[test]
fn code_behaves_the_same_after_its_crate_becomes_a_module() {
    let named = "#[macro_export] macro_rules! name { () => { $crate::inner!() } }
        #[macro_export(local_inner_macros)] macro_rules! inner { () => { last!() } }
        #[macro_export] macro_rules! last { () => { $crate::NAME } }";
    let rows = [
        (
            Project::new("#[macro_use] extern crate b; pub fn main() { print!(\"{}{}\", a::name!(), name!()) }")
                .library("a", &format!("pub const NAME: u8 = 4; {named}"))
                .library("b", &format!("pub const NAME: u8 = 2; {named}")),
            "macros of one name",
        ),
        (
            Project::new("//! Docs.\n#![allow(unused)]\nmacro_rules! print { ($n:expr) => {} }\npub fn main() { print!(0); lib::f() }")
                .library("lib", "pub fn f() { print!(\"42\") }"),
            "the solution's own `print!`",
        ),
        (
            Project::new("mod x { pub use ::lib::{self as l, base::N}; } pub fn main() { print!(\"{}\", x::N + x::l::gen()) }")
                .library("lib", "#![no_std]\n#[macro_use] extern crate alloc; pub use base; pub fn gen() -> u8 { alloc::vec![crate::two()][0] } pub(crate) fn two() -> u8 { 2 }")
                .library("base", "pub const N: u8 = 40;"),
            "a library that passes another on",
        ),
        (
            Project::new("pub fn main() { print!(\"{}\", lib::all()) }")
                .library("lib", "#!/bin/sh\n#[path = \"odd/place.rs\"] mod moved; include!(\"items.rs\");
                    pub fn all() -> String { format!(\"{}{}\", moved::kid::K + I + include!(\"e.rs\"), include_str!(\"t.txt\").len()) }")
                .file("lib/odd/place.rs", "pub mod kid;")
                .file("lib/odd/kid/mod.rs", "pub const K: usize = std::include_bytes!(\"b\").len();")
                .file("lib/odd/kid/b", "\"")
                .file("lib/items.rs", "const I: usize = 1;")
                .file("lib/e.rs", "1 + 1 // An expression.")
                .file("lib/t.txt", "\\\n"),
            "included files",
        ),
        (
            Project::new("pub fn main() { print!(\"{}\", lib::a::N) }")
                .library("lib", "macro_rules! m { ($i:item) => { $i } } m! { #[path = \"b.rs\"] pub mod a; }")
                .file("lib/b.rs", "pub const N: u8 = 42;"),
            "a module as a macro's argument",
        ),
    ];
    let bundles = rows.each_ref().map(|(project, _)| project.pruned());
    let outputs = outputs_of("moved", &bundles);
    for (index, (_, title)) in rows.iter().enumerate() {
        assert_eq!(outputs[index], "42", "{title}:\n{}", bundles[index]);
    }
}

#[test]
fn deep_and_long_code_is_bundled_up_to_a_limit() {
    let nested = |depth: usize, [open, close]: [&str; 2]| {
        let value = format!("{}1{}", open.repeat(depth), close.repeat(depth));
        Project::new("fn main() { lib::N; }")
            .library("lib", &format!("pub const N: u32 = {value};"))
    };
    for brackets in [["(", ")"], ["{", "}"]] {
        assert!(nested(DEEPEST_NESTING - 1, brackets).pruned().len() > 2 * DEEPEST_NESTING);
    }
    let error = nested(DEEPEST_NESTING + 1, ["(", ")"]).bundle(true).unwrap_err();
    assert_eq!(error.to_string(), "lib/root.rs:1:2020: brackets are nested more than 2000 deep");

    let sum = "1 + ".repeat(20_000) + "1";
    let library =
        format!("macro_rules! m {{ ($e:expr) => {{ $e }} }} pub const N: u32 = m!({sum});");
    assert!(Project::new("fn main() { lib::N; }").library("lib", &library).pruned().contains(&sum));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    use ErrorKind::{Syntax, Unsupported};
    let rows = [
        ("fn main() {\n  (]", Syntax, "2:4: this `]` closes nothing"),
        ("fn main() {", Syntax, "1:11: this `{` is never closed"),
        ("const 名: &str = \"a;", Syntax, "1:17: this quotation mark is never closed"),
        ("/* /* */", Syntax, "1:1: this comment is never closed"),
        ("fn \0", Syntax, "1:4: a stray control character"),
        ("mod a;", Unsupported, "1:1: there is no solution/a.rs"),
        ("#[path = \"root.rs\"] mod a;", Unsupported, "1:1: solution/root.rs includes itself"),
        (
            "#[cfg_attr(unix, path = \"u.rs\")] mod a;",
            Unsupported,
            "1:1: this module's path depends",
        ),
        (
            "macro_rules! m { () => { mod a; } }",
            Unsupported,
            "1:26: a module that a macro declares",
        ),
        (
            "const A: &str = env!(\"HOME\");",
            Unsupported,
            "1:17: a judge's compiler has no environment",
        ),
        ("const A: &str = include_str!(\"no\");", Unsupported, "1:17: cannot read solution/no"),
    ];
    for (main, kind, text) in rows {
        let error = Project::new(main).bundle(true).unwrap_err();
        let is_right = error.to_string().starts_with(&format!("solution/root.rs:{text}"));
        assert!(is_right && error.kind == kind, "{main}: {error:?}");
    }
}

/// A source that is still being edited can hold any text.
#[test]
fn damaged_sources_never_cause_a_panic() {
    let source = crate::generated::project(0).whole();
    let pieces: Vec<&str> = source.split_inclusive([' ', ':', '!', '$', '<', ',']).collect();
    let is_plain = |piece: &&str| !piece.contains(['(', ')', '[', ']', '{', '}', '"']);
    let plain: Vec<&str> = pieces.iter().copied().filter(is_plain).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut bundled = 0;
    for _ in 0..40 {
        let mut damage = |piece: &&'_ str| match is_plain(piece) && rng.u8(..8) == 0 {
            true => plain[rng.usize(..plain.len())].repeat(rng.usize(..3)),
            false => (*piece).to_owned(),
        };
        let damaged: String = pieces.iter().map(&mut damage).collect();
        let project = Project::new(&format!("use other::*; {damaged}")).library("other", &damaged);
        bundled += usize::from(project.bundle(true).is_ok());
    }
    assert!(bundled > 20, "only {bundled} got as far as pruning");
}

#[test]
fn a_call_that_is_given_a_whole_path_stays_as_it_was_written() {
    let main = "macro_rules! make { ($e:expr) => { fn main() { $e } } } make!(lib::f());";
    let text = Project::new(main).library("lib", "pub fn f() {}").pruned();
    assert!(text.starts_with(main), "{text}");
}
