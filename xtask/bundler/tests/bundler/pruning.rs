//! Tests of what pruning keeps. In each library, everything with `unused` in its name must be
//! dropped.

use crate::support::{Project, outputs_of};
use gridwalk_bundler::{Availability, ErrorKind};

/// A title, the source of the library `lib`, and the body of a `main` that must print 42.
type Row = (&'static str, &'static str, &'static str);

fn check(name: &str, rows: &[Row]) {
    let mut bundles = Vec::new();
    for (title, library, main) in rows {
        let project = Project::new(&format!("pub fn main() {{ {main} }}")).library("lib", library);
        let pruned = project.pruned();
        let left = pruned.split_once("pub mod lib").map_or("", |(_, left)| left).to_lowercase();
        assert!(!left.contains("unused"), "{title}:\n{pruned}");
        bundles.extend([project.whole(), pruned]);
    }
    let outputs = outputs_of(name, &bundles);
    assert_eq!(outputs.len(), bundles.len());
    for (index, output) in outputs.iter().enumerate() {
        assert_eq!(output, "42", "{}:\n{}", rows[index / 2].0, bundles[index]);
    }
}

#[test]
fn paths_are_resolved() {
    check("paths", &[
        (
            "a variable does not keep a module of its name",
            "pub mod unused { macro_rules! make { ($n:ident) => { pub struct $n; } } make!(Unused); }
             pub const N: u8 = 42;",
            r#"use lib::*; let unused = N; print!("{}", unused)"#,
        ),
        (
            "a name means one module's function",
            "pub mod a { pub fn f() -> u8 { 42 } } pub mod b { pub fn f() { unused() } fn unused() {} }",
            r#"print!("{}", lib::a::f())"#,
        ),
        (
            "renames, groups and super",
            "mod a { pub mod b { pub fn f() -> u8 { super::super::G } pub fn unused() {} } }
             const G: u8 = 42; pub use a::{b::{self as c, f as g, unused}, b::unused as unused2};",
            r#"print!("{}", lib::g().max(lib::c::f()))"#,
        ),
        (
            "globs in a circle, and a path that starts in one",
            "pub mod a { pub use crate::b::*; pub use deep::*; } pub mod unused {} pub use unused::*;
             pub mod b { pub use crate::a::*; pub mod deep { pub const N: u8 = 42; } }",
            r#"use lib::a::*; print!("{N}")"#,
        ),
        (
            "a module's own name hides a glob's, and a glob's hides the prelude's",
            "mod a { pub fn f() -> u8 { unused() } fn unused() -> u8 { 0 } pub fn drop(n: u8) -> u8 { n } }
             pub use a::*; pub fn f() -> u8 { drop(42) }",
            r#"print!("{}", lib::f())"#,
        ),
        (
            "a constant in a pattern is no variable",
            "const ONE: u8 = 1; pub fn f(n: u8) -> u8 { match n { ONE => 0, _ => 42 } }",
            r#"print!("{}", lib::f(2))"#,
        ),
        (
            "a format string captures",
            r#"const N: u8 = 42; const WIDTH: usize = 1; pub fn f() { print!("{N:0WIDTH$}") }"#,
            "lib::f()",
        ),
        (
            "variants, by a glob and by name",
            "pub enum E { A = 40, B = 2 } pub use E::*; pub use E::B as Two; pub enum Unused { A }",
            r#"print!("{}", lib::A as u8 + lib::Two as u8)"#,
        ),
        (
            "both sides of an open condition stay",
            "mod a { pub const N: u8 = 42; } mod b { pub const N: u8 = 42; }
             mod x { pub use crate::a::*; } mod y { pub use crate::b::*; }
             #[cfg(elsewhere)] pub use x::*; #[cfg(not(elsewhere))] pub use y::*;",
            r#"print!("{}", lib::N)"#,
        ),
        (
            "a block's imports and items",
            "mod a { pub fn g() -> u8 { 42 } } struct Local(Unused); struct Unused;
             pub fn f() -> u8 { use a::*; struct Local; impl Local { fn h() -> u8 { g() } } Local::h() }",
            r#"print!("{}", lib::f())"#,
        ),
        (
            "std's names go unless they are used, or may be traits that are",
            r#"use std::{collections::HashMap as Unused, fmt::Write, ops::{Add, Mul as UnusedMul}};
             pub fn f() -> String { let mut s = String::new(); write!(s, "{}", 40.add(2)).unwrap(); s }"#,
            r#"print!("{}", lib::f())"#,
        ),
        (
            "a module named like a primitive type",
            "pub mod u8 { pub fn unused() {} } pub trait T { fn n() -> Self; }
             impl T for core::primitive::u8 { fn n() -> Self { 42 } } pub fn f() -> u8 { u8::n() }",
            r#"print!("{}", lib::f())"#,
        ),
        (
            "a foreign function",
            r#"extern "C" { fn abs(n: i32) -> i32; } pub fn f() -> i32 { unsafe { abs(-42) } }"#,
            r#"print!("{}", lib::f())"#,
        ),
    ]);
}

#[test]
fn impls_are_kept_only_if_they_can_apply() {
    check("impls", &[
        (
            "a macro implements Drop under another name, in a private module",
            r#"#[macro_use] mod macros { macro_rules! flushing { ($t:ty) => {
                 impl Drop for $t { fn drop(&mut self) { print!("42") } } } } }
             pub mod out { pub struct Out; } mod hidden { use crate::out::Out as W; flushing!(W); }"#,
            "let _out = lib::out::Out;",
        ),
        (
            "a type argument is inferred from the only impl",
            "pub struct Counter<M>(pub u8, M); pub struct Plain; pub struct Other;
             impl Counter<Plain> { pub fn start() -> Self { Self(40, Plain) } }
             impl Default for Counter<Other> { fn default() -> Self { Self(2, Other) } }",
            r#"print!("{}", lib::Counter::start().0 + lib::Counter::default().0)"#,
        ),
        (
            "a trait's argument is inferred too",
            "pub trait To<T> { fn to(self) -> T; } pub struct Hidden(pub u8); pub trait N { fn n(&self) -> u8; }
             impl To<Hidden> for u8 { fn to(self) -> Hidden { Hidden(self) } }
             impl N for Hidden { fn n(&self) -> u8 { self.0 } }
             pub fn f<T: N>(x: impl To<T>) -> u8 { x.to().n() }",
            r#"print!("{}", lib::f(42u8))"#,
        ),
        (
            "an impl goes with its type, its trait, or the argument of From or of a number's operator",
            "pub struct A(pub u8); struct Unused; trait UnusedTrait {} impl UnusedTrait for A {}
             impl Clone for Unused { fn clone(&self) -> Self { Self } }
             impl<'a> std::ops::Neg for &'a Unused { type Output = (); fn neg(self) {} }
             impl From<Unused> for A { fn from(_: Unused) -> A { A(0) } }
             impl std::ops::Mul<Unused> for u8 { type Output = (); fn mul(self, _: Unused) {} }
             impl std::ops::Mul<A> for u8 { type Output = u8; fn mul(self, a: A) -> u8 { self * a.0 } }",
            r#"print!("{}", 2 * lib::A(21))"#,
        ),
        (
            "an alias, and an impl inside a function that is never called",
            r#"pub struct A; pub struct B; type Same<T> = T; type Other = B; struct Unused; type U = Unused;
             impl Drop for U { fn drop(&mut self) {} }
             fn holder() { impl Drop for Same<A> { fn drop(&mut self) { print!("2") } } }
             const _: () = { impl Drop for Other { fn drop(&mut self) { print!("4") } } };
             fn unused() { struct A; impl Drop for A { fn drop(&mut self) {} } }"#,
            "let (_a, _b) = (lib::A, lib::B);",
        ),
        (
            "a parameter is no type of the same name",
            "struct T; pub trait N { fn n(&self) -> u8 { 42 } } impl<T> N for T {}",
            r#"use lib::N; print!("{}", ().n())"#,
        ),
        (
            "a private type does not hide std's through a glob",
            "mod a { struct Range(Unused); struct Unused; } pub trait N { fn n(&self) -> u8; }
             mod b { use crate::a::*; use std::ops::*; impl crate::N for Range<u8> { fn n(&self) -> u8 { self.end } } }",
            r#"use lib::N; print!("{}", (0..42).n())"#,
        ),
        (
            "a method in another module hides a trait's",
            "pub struct A; pub trait N { fn n(&self) -> u8 { 0 } } impl N for A {}
             mod far { impl super::A { pub fn n(&self) -> u8 { 42 } pub fn unused(&self) {} } }",
            r#"use lib::N; print!("{}", lib::A.n())"#,
        ),
        (
            "a trait stays only where it is in scope, and only with the members that are used",
            "pub mod prelude { pub use crate::a::{Twice as _, UnusedExt}; }
             mod a { pub trait Twice { fn twice(self) -> u8; fn unused(&self) {} const UNUSED: u8; }
                 impl Twice for u8 { fn twice(self) -> u8 { 2 * self } const UNUSED: u8 = 0; }
                 pub trait UnusedExt { fn other(&self) {} } pub trait UnusedHere { fn twice(&self) {} } }",
            r#"use lib::prelude::*; print!("{}", 21.twice())"#,
        ),
        (
            "a member that the solution implements stays in the trait",
            "pub trait T { fn a(&self) -> u8 { 42 } fn b(&self); } impl T for u8 { fn b(&self) {} }",
            r#"struct S; impl lib::T for S { fn b(&self) {} } print!("{}", lib::T::a(&S))"#,
        ),
        (
            "a call's arguments and a field tell members apart",
            "pub struct A { pub len: u8 } pub struct B; struct Unused;
             impl A { pub fn len(&self) -> Unused { Unused } pub fn get(&self, _: Unused) {} }
             impl B { pub fn get(&self) -> u8 { 2 } }",
            r#"print!("{}", lib::A { len: 40 }.len + lib::B.get())"#,
        ),
        (
            "write! calls a method",
            r#"pub struct Out; impl Out { pub fn write_fmt(&self, text: std::fmt::Arguments) { print!("{text}") } }"#,
            r#"write!(lib::Out, "42")"#,
        ),
        (
            "floats and std's collections occur only if something brings them",
            "pub trait N { fn n(self) -> u8; } impl N for u8 { fn n(self) -> u8 { self } } fn unused() -> u8 { 0 }
             impl N for f64 { fn n(self) -> u8 { unused() } }
             impl N for std::collections::VecDeque<u8> { fn n(self) -> u8 { unused() } }",
            r#"print!("{}", lib::N::n(42))"#,
        ),
        (
            "a literal or a method's name brings a float",
            "pub trait N { fn n(self) -> u8; } impl N for f32 { fn n(self) -> u8 { self as u8 } }",
            r#"print!("{}", lib::N::n(std::time::Duration::from_secs(42).as_secs_f32()))"#,
        ),
        (
            "a float literal",
            "pub trait N { fn n(self) -> u8; } impl N for f64 { fn n(self) -> u8 { self as u8 } }",
            r#"print!("{}", lib::N::n(42e0))"#,
        ),
    ]);
}

#[test]
fn macro_calls_are_expanded_to_find_what_they_use() {
    check("macros", &[
        (
            "a macro defines a type that nothing names, and implements a used trait for it",
            "pub trait N { fn n() -> u8; }
             macro_rules! value { ($name:ident = $n:expr) => { pub struct $name; impl N for $name { fn n() -> u8 { $n } } } }
             value!(Answer = 6 * 7); value!(Unused = 0);",
            r#"print!("{}", <lib::Answer as lib::N>::n())"#,
        ),
        (
            "a macro makes methods",
            "pub struct A; macro_rules! getter { ($($name:ident)+) => { $(pub fn $name(&self) -> u8 { 42 })+ } }
             impl A { getter!(a b); getter!(unused); }",
            r#"print!("{}", lib::A.b())"#,
        ),
        (
            "rules that no call matches go",
            "#[macro_export] macro_rules! sum {
                 (@unused) => { $crate::unused() }; () => { $crate::ZERO };
                 ($a:expr $(, $rest:expr)*) => { $a + $crate::sum!($($rest),*) }; ($($unused:tt)*) => {} }
             pub const ZERO: u8 = 0; pub fn unused() {}",
            r#"print!("{}", lib::sum!(std::cmp::max::<u8>(1, 30), (|a: u8, b| a + b)(5, 5u8), if true { 2u8 } else { 0 }))"#,
        ),
        (
            "an expression ends where rustc ends it",
            "#[macro_export] macro_rules! m { ($unused:expr) => { 0 }; ($a:ident in $b:expr) => { $b } }",
            r#"print!("{}", lib::m!(x in 40u8 as i32 + 2))"#,
        ),
        (
            "a captured type is one piece, which matches no word",
            "#[macro_export] macro_rules! outer { ($t:ty) => { $crate::inner!($t) } }
             #[macro_export] macro_rules! inner { (u8) => { unused }; ($t:tt) => { 42 as $t } }",
            r#"print!("{}", lib::outer!(u8))"#,
        ),
        (
            "paths and method calls are put together from arguments",
            "pub mod m { pub fn f() -> u8 { 40 } pub fn unused() {} } pub struct A; impl A { pub fn g(&self) -> u8 { 2 } }
             #[macro_export] macro_rules! call { ($m:ident $f:ident $g:ident) => { $crate::$m::$f() + $crate::A.$g() } }",
            r#"print!("{}", lib::call!(m f g))"#,
        ),
        (
            "nested repetitions, some of them empty",
            "macro_rules! modules { ($($m:ident [$($f:ident = $n:literal),*])*) => { $(pub mod $m { $(pub fn $f() -> u8 { $n })* })* } }
             modules!(a [] b [f = 40, g = 2]); modules!(unused [f = 0]);",
            r#"print!("{}", lib::b::f() + lib::b::g())"#,
        ),
        (
            "a macro defines a macro, which is imported and makes an item",
            "mod a { macro_rules! define { ($name:ident) => { macro_rules! $name { ($f:ident) => { pub fn $f() -> u8 { 42 } } } pub(crate) use $name; } }
             define!(make); define!(unused); } a::make!(f);",
            r#"print!("{}", lib::f())"#,
        ),
        (
            "one name for two macros",
            "macro_rules! n { () => { a() } } fn a() -> u8 { 40 } pub fn f() -> u8 { n!() }
             macro_rules! n { () => { b() } } fn b() -> u8 { 2 } pub fn g() -> u8 { n!() }",
            r#"print!("{}", lib::f() + lib::g())"#,
        ),
        (
            "a macro named like one of std's",
            "fn a() -> u8 { 42 } pub fn f() -> u8 { vec![a()][0] } macro_rules! vec { ($($t:tt)*) => {} }",
            r#"print!("{}", lib::f())"#,
        ),
        (
            "each call of a macro makes its own macro of one name",
            "pub fn f() -> u8 { 42 }
             macro_rules! pair { ($f:ident $n:expr) => { macro_rules! n { () => { $n } } pub fn $f() -> u8 { n!() } } }
             pub mod m { pair!(g crate::f()); pair!(h 0); }",
            r#"print!("{}", lib::m::g())"#,
        ),
        (
            "thread_local! defines statics",
            "thread_local!(static UNUSED: u8 = 0); thread_local! { pub static N: u8 = start(); } fn start() -> u8 { 42 }",
            r#"lib::N.with(|n| print!("{n}"))"#,
        ),
        (
            "a macro that is imported and never called",
            "#[macro_export] macro_rules! m { () => {}; (unused) => {} }",
            r#"use lib::m; print!("42")"#,
        ),
        (
            "a call that cannot be expanded keeps all that it may name",
            r#"pub struct Out; pub mod a { pub use crate::b::*; } mod b { pub fn show() { print!("42") } pub fn unused() {} }
             mod hidden { use crate::Out as W;
                 macro_rules! on_drop { ($t:ty, $s:stmt) => { impl Drop for $t { fn drop(&mut self) { $s } } } }
                 on_drop!(W, crate::a::show()); }"#,
            "let _out = lib::Out;",
        ),
        (
            "and it may define names, and import traits",
            "pub mod a { macro_rules! m { ($s:stmt) => { pub fn f() -> u8 { $s } pub use crate::b::*; } } m!(21); } pub use a::*;
             mod b { pub trait Twice { fn twice(self) -> u8; } impl Twice for u8 { fn twice(self) -> u8 { 2 * self } } }",
            r#"use lib::*; print!("{}", f().twice())"#,
        ),
        (
            "a doc comment in the solution is an attribute to a macro",
            "#[macro_export] macro_rules! m { () => { 0 }; (#[$doc:meta]) => { 42 } }",
            "print!(\"{}\", lib::m!(\n/// Text.\n))",
        ),
    ]);
}

#[test]
fn items_that_only_the_linker_uses_are_kept() {
    let library = "mod a { #[no_mangle] fn by_name() {} #[global_allocator] static A: std::alloc::System = std::alloc::System; }
        pub fn f() {}";
    let text = Project::new("fn main() { lib::f() }").library("lib", library).pruned();
    assert!(text.contains("fn by_name") && text.contains("static A"), "{text}");
}

#[test]
fn a_macro_that_expands_forever_is_kept_unexpanded() {
    let library = "macro_rules! grow { ($($t:tt)*) => { grow!($($t)* $($t)*); grow!($($t)*); } } grow!(x); pub fn f() {}";
    let text = Project::new("fn main() { lib::f() }").library("lib", library).pruned();
    assert!(text.contains("grow!(x)"), "{text}");
}

#[test]
fn a_crate_that_only_unused_code_names_is_dropped_whole() {
    let middle = "use scripted::Thing; pub struct Own;
        impl From<Own> for (u8, u8) { fn from(_: Own) -> Self { Thing; (0, 0) } }
        impl<T> Into<(T, T)> for Box<Own> { fn into(self) -> (T, T) { Thing; loop {} } }
        scripted::make! { type Alias = Thing; macro_rules! m { () => {} } }";
    let project = Project::new("fn main() { lib::f() }")
        .library("lib", "pub fn f() {} pub mod unused { use middle::Own; }")
        .library("middle", middle)
        .foreign("scripted", Availability::Refused("has a build script".into()));
    assert_eq!(Vec::from_iter(project.bundle(true).unwrap().inlined), [1]);
}

#[test]
fn a_crate_that_cannot_be_bundled_is_an_error_only_if_kept_code_needs_it() {
    let library = "pub use {small::*, wide::*}; pub use derives::*;\n\
        mod small { pub fn f() -> usize { \"\".len() } }\n\
        mod wide { use scripted::Thing; pub fn g() -> Thing { Thing } pub fn h() { offered::f(); broken::f() } }";
    let project = |main: &str| {
        Project::new(main)
            .library("lib", library)
            .foreign("scripted", Availability::Refused("has a build script".into()))
            .foreign("derives", Availability::ProceduralMacro)
            .foreign("offered", Availability::External)
            .library("broken", "mod missing;")
    };
    let bundle = project("use lib::*; #[derive(Clone)] struct S; #[inline] fn main() { let x = f(); println!(\"{x}\") }")
        .bundle(true)
        .unwrap();
    assert_eq!((Vec::from_iter(bundle.inlined), bundle.external.len()), (vec![1], 0));
    let bundle = project("fn main() { offered::f() }").bundle(true).unwrap();
    assert_eq!(Vec::from_iter(bundle.external), [4]);

    let refusals = [
        ("fn main() { lib::g(); }", ErrorKind::NeedsCrate(2), "lib/root.rs:3:16: has a build"),
        ("use lib::{f,\nfast};", ErrorKind::NeedsCrate(3), "solution/root.rs:2:1: is a procedural"),
        ("\n#[lib::fast] fn main() {}", ErrorKind::NeedsCrate(3), "solution/root.rs:2:3: is a"),
        ("fn main() { lib::h() }", ErrorKind::Unsupported, "broken/root.rs:1:1: there is no"),
    ];
    for (main, kind, start) in refusals {
        let error = project(main).bundle(true).unwrap_err();
        assert!(error.kind == kind && error.to_string().starts_with(start), "{main}: {error:?}");
    }
}
