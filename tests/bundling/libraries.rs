//! Bundles of a crate and its libraries. Each is verified: compiled alone, and judged on a case.
//!
//! What is pruned, and how code is rewritten, is tested at more length in `xtask/bundler`.

use super::USES_LIB;
use crate::support::*;

/// Bundles `p`, whose one case expects `answer`, and returns the text.
#[track_caller]
fn bundled(workspace: &TestWorkspace, answer: &str) -> String {
    workspace.case("p", "c", "", answer).run("check p").success();
    workspace
        .run("bundle p")
        .success()
        .stdout(contains("passed 1 case"))
        .stderr(contains("warning").not());
    let text = workspace.read("target/submissions/p.rs");
    assert!(!text.contains(workspace.path("").to_str().unwrap().trim_end_matches('/')));
    text
}

#[test]
fn exported_macros_keep_their_meanings() {
    let workspace = TestWorkspace::new();
    let library = |name: &str| {
        format!(
            "#[macro_use] mod macros {{
                #[macro_export] macro_rules! name {{ () => {{ $crate::inner!() }} }}
                #[macro_export(local_inner_macros)] macro_rules! inner {{ () => {{ last!() }} }}
                #[macro_export] macro_rules! last {{ () => {{ $crate::deep::NAME }} }}
                pub use name as again;
            }}
            pub mod deep {{ pub const NAME: &str = {name:?}; pub fn own() -> &'static str {{ name!() }} }}
            pub use macros::again;
            #[cfg(debug_assertions)] #[macro_export] macro_rules! mode {{ () => {{ 0 }} }}
            #[cfg(not(debug_assertions))] #[macro_export] macro_rules! mode {{ () => {{ 1 }} }}"
        )
    };
    workspace.library("a", &library("a"), "").library("b", &library("b"), "").library(
        "c",
        &library("c"),
        "",
    );
    let main = "#[macro_use] extern crate c; use a::name;
        fn main() { println!(\"{}\", [name!(), b::name!(), last!(), a::deep::own(), b::again!()].concat().repeat(a::mode!())) }";
    workspace.problem(
        "p",
        main,
        "[dependencies]\na.path = '../a'\nb.path = '../b'\nc.path = '../c'",
    );
    bundled(&workspace, "abcab");
}

#[test]
fn a_library_may_reexport_another_and_name_itself_in_a_macro() {
    let workspace = TestWorkspace::new();
    let library = "pub use base; pub extern crate base as old; #[macro_export] macro_rules! two { () => { lib::base::ONE + lib::old::ONE } }";
    workspace.library("base", "pub const ONE: u8 = 1;", "").library(
        "lib",
        library,
        "[dependencies]\nbase.path = '../base'",
    );
    workspace.problem(
        "p",
        "mod x { pub const N: u8 = lib::two!(); }\nfn main() { println!(\"{}\", x::N) }",
        USES_LIB,
    );
    bundled(&workspace, "2");
}

#[test]
fn modules_and_includes_are_found_by_rustcs_rules() {
    let workspace = TestWorkspace::new();
    workspace.problem("p", "mod own;\nfn main() { println!(\"{}\", own::text()) }", USES_LIB);
    workspace.write(
        "crates/p/src/own.rs",
        "pub fn text() -> String { ::lib::all() + lib::a::b::B } // the end",
    );
    let all = "pub mod a; mod r#type; #[path = \"odd/place.rs\"] mod moved; mod outer { pub mod nested; }
        #[cfg_attr(not(test), path = \"real.rs\")] mod either; include!(\"items.rs\");
        pub fn all() -> String {
            [a::b::B, a::SIDE, r#type::T, moved::kid::K, outer::nested::N, either::E, I, include!(\"e.rs\"), env!(\"CARGO_PKG_NAME\")].concat()
                + std::str::from_utf8(std::include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/a/b.txt\"))).unwrap()
        }";
    workspace.library("lib", all, "");
    let files = [
        ("a.rs", "pub mod b; #[path = \"side.rs\"] mod side; pub use side::SIDE;"),
        ("a/b.rs", "pub const B: &str = include_str!(\"b.txt\");"),
        ("a/b.txt", "\"\\b"),
        ("side.rs", "pub const SIDE: &str = \"s\";"),
        ("type/mod.rs", "pub const T: &str = \"t\";"),
        ("odd/place.rs", "pub mod kid;"),
        ("odd/kid.rs", "pub const K: &str = \"k\";"),
        ("outer/nested.rs", "pub const N: &str = \"n\";"),
        ("real.rs", "pub const E: &str = \"e\";"),
        ("items.rs", "const I: &str = \"i\";"),
        ("e.rs", "\"x\" // an expression"),
    ];
    for (path, text) in files {
        workspace.write(&format!("crates/lib/src/{path}"), text);
    }
    bundled(&workspace, "\"\\bstkneixlib\"\\b\"\\b");
}

#[test]
fn what_only_looks_like_a_path_or_a_comment_is_untouched() {
    let workspace = TestWorkspace::new();
    let main = "// 解法\r\nuse lib::*;\r\nmod inner { pub mod lib { pub const N: u8 = 2; } pub fn n() -> u8 { lib::N } }\r\n\
        fn main() { let lib = 1; println!(\"{lib} {} {TEXT} {}\", inner::n(), gen()) }\r\n";
    let library = "\u{FEFF}//! Docs.\r\n/// More docs.\r\npub const TEXT: &str = \"华 // crate::x mod x;\r\n  /* y */\"; // remark\r\n\
        pub fn gen() -> u8 { /* remark */ crate::three() }\r\npub(crate) fn three() -> u8 { 3 }";
    workspace.problem("p", main, USES_LIB).library("lib", library, "");
    let text = bundled(&workspace, "1 2 华 // crate::x mod x;\n  /* y */ 3");
    assert!(
        text.starts_with("// 解法\n")
            && !text.contains("ocs.")
            && !text.contains("remark")
            && !text.contains('\r')
    );
    workspace.run("bundle --judge luogu").success();
}

#[test]
fn conditions_are_evaluated_with_the_solutions_own_features_or_left_to_rustc() {
    let workspace = TestWorkspace::new();
    let library = r#"
        #[cfg(not(test))] pub const A: u8 = 1;
        #[cfg(any(test, unix, windows))] pub const B: u8 = 2;
        #[cfg(all(test, unix))] pub const B: u8 = never;
        #[cfg(test)] mod missing;
        #[test] fn never() {}
        #[cfg(feature = "big")] pub use extra::C;
        #[cfg(not(feature = "big"))] pub const C: u8 = never;
        pub fn d() -> bool { cfg!(feature = "default-on") || cfg!(feature = "others") }"#;
    let features = "[features]\ndefault = ['default-on']\ndefault-on = []\nothers = []\nbig = ['dep:extra', 'extra/three']\n\
        [dependencies]\nextra = { path = '../extra', optional = true }";
    workspace.library("lib", library, features).library(
        "extra",
        "#[cfg(feature = \"three\")] pub const C: u8 = 3;",
        "[features]\nthree = []",
    );
    let renamed = "[dependencies]\nmy-name = { package = 'lib', path = '../lib', default-features = false, features = ['big'] }";
    let main = "use my_name as m;\nfn main() { println!(\"{} {} {} {}\", m::A, m::B, my_name::C, m::d()) }\n#[cfg(test)]\nmod never;";
    workspace.problem("p", main, renamed).problem(
        "q",
        ECHO,
        "[dependencies]\nlib = { path = '../lib', features = ['others'] }",
    );
    let text = bundled(&workspace, "1 2 3 false");
    assert!(!text.contains("never") && text.contains("cfg(any(test, unix, windows))"), "{text}");
}

#[test]
fn edition_2024_and_a_library_in_the_same_package_work() {
    let workspace = TestWorkspace::new();
    workspace.problem(
        "p",
        "fn main() { if let Some(n) = p::one() && n > 0 { println!(\"{n}\") } }",
        "",
    );
    workspace.write("crates/p/src/lib.rs", "#![no_std]\nextern crate alloc;\nmod m { pub fn one() -> Option<u8> { alloc::vec![1].pop() } }\npub use m::one;");
    workspace.write(
        "crates/p/Cargo.toml",
        workspace.read("crates/p/Cargo.toml").replace("2021", "2024"),
    );
    let text = bundled(&workspace, "1");
    workspace.run("bundle --stdout").success().stdout(text);
    workspace
        .append("Cargo.toml", "judges.timus.rust-version = '1.999'")
        .run("bundle --judge timus")
        .code(1)
        .stdout(contains("xtask bundle p --judge timus"))
        .stderr(contains("as edition 2021, but `p` is written for 2024"));
}

#[test]
fn a_large_library_is_pruned_and_behaves_the_same() {
    let workspace = TestWorkspace::new();
    let mut root = String::from("pub mod point; mod negation; mod drops; mod made; mod ext; mod blanket; pub trait Zero { fn zero() -> Self; }
        pub mod prelude { pub use crate::ext::Twice as _; pub use crate::blanket::*; pub use crate::m9::Unused9; }");
    for n in 0..200 {
        let padding: String = (0..30)
            .map(|f| {
                format!(
                    "pub fn f{f}(x: u64) -> u64 {{ helper(x) * {f} + 1234567890 % {} }}\n",
                    n + 1
                )
            })
            .collect();
        let module = format!(
            "pub struct Unused{n}; impl Unused{n} {{ pub fn new() -> Self {{ Self }} }} fn helper(x: u64) -> u64 {{ x + {n} }}
            macro_rules! ops {{ () => {{ impl crate::Zero for Unused{n} {{ fn zero() -> Self {{ Self }} }} }} }} ops!();\n{padding}"
        );
        workspace.write(&format!("crates/lib/src/m{n}.rs"), module);
        root += &format!("pub mod m{n};");
    }
    let files = [
        ("point", "pub struct Point(pub i32); const START: i32 = 4; impl Point { pub fn new() -> Self { print!(\"{START} \"); Self(START) } pub fn unused(&self) {} }"),
        ("negation", "use crate::point::Point as P; impl std::ops::Neg for P { type Output = i32; fn neg(self) -> i32 { -self.0 } }"),
        ("drops", "use super::point::*; const _: () = { impl Drop for Point { fn drop(&mut self) { print!(\"dropped \") } } };"),
        ("made", "macro_rules! ops { ($t:ty) => { impl crate::Zero for $t { fn zero() -> Self { 0 } } } } ops!(i32);"),
        ("ext", "pub trait Twice { fn twice(self) -> i32; } impl Twice for i32 { fn twice(self) -> i32 { 2 * self } }"),
        ("blanket", "use std::fmt::Write; pub trait Show { fn show(&self) -> String; }
            impl<T: std::fmt::Debug> Show for T { fn show(&self) -> String { let mut s = String::new(); write!(s, \"{self:?}\").unwrap(); s } }"),
    ];
    for (name, text) in files {
        workspace.write(&format!("crates/lib/src/{name}.rs"), text);
    }
    let main = "use lib::prelude::*;
        fn main() { println!(\"{} {}\", ((-lib::point::Point::new()).twice() + <i32 as lib::Zero>::zero()).show(), lib::m1::f2(3)) }";
    workspace.library("lib", &root, "").problem("p", main, USES_LIB);
    let text = bundled(&workspace, "4 dropped -8 8");
    assert!(text.len() < 2500 && !text.contains("nused9") && !text.contains("fn unused"), "{text}");
}

#[test]
fn a_macro_may_be_given_the_name_of_a_crate() {
    let workspace = TestWorkspace::new();
    let macros = "#[macro_export] macro_rules! reexport {
            () => {};
            ($c:ident $($rest:ident)*) => { pub use $c::{self, *}; $crate::reexport!($($rest)*); };
        }";
    let facade = "use macros::reexport; reexport!(one second);
        macro_rules! link { ($c:ident, $n:expr) => { pub extern crate $c; pub const SIX: u8 = 2 * $n; } }
        link!(three, 1 + 2);
        pub mod inner {
            macro_rules! get { ($c:ident, $e:expr) => {{ let n = $c::FOUR; n + $e }} }
            pub fn five() -> u8 { let n = 1; get!(four, n) }
        }";
    let mut uses = "[dependencies]\nmacros.path = '../macros'\n".to_owned();
    for (n, name) in (1..).zip(["one", "two", "three", "four"]) {
        workspace.library(name, &format!("pub const {}: u8 = {n};", name.to_uppercase()), "");
        let key = name.replace("two", "second");
        uses += &format!("{key} = {{ package = '{name}', path = '../{name}' }}\n");
    }
    let main = "use lib::*;
        fn main() { println!(\"{:?}\", [ONE, second::TWO, three::THREE, inner::five(), SIX]) }";
    workspace.library("macros", macros, "").library("lib", facade, &uses);
    bundled(workspace.problem("p", main, USES_LIB), "[1, 2, 3, 5, 6]");
}
