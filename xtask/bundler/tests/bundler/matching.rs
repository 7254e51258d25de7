//! The bundler drops the rules of a macro that no call matches, so it must match as rustc does.

use crate::support::{Project, outputs_of};

/// For each fragment specifier, macro arguments that the bundler must match exactly as rustc does.
/// They hold one such fragment, or two, or something else.
#[rustfmt::skip]
const UNDERSTOOD: [(&str, &[&str]); 11] = [
    ("expr", &[
        "a", "a b", "a, b", "a < b, c > d", "f::<A, B>()", "<A as B<C, D>>::e", "a as B<C, D>",
        "|a, b| c", "|| a, b", "move |a: B<C, D>| e", "a | b, c | d", "-a.b?[c](d).0.1", "&mut *a",
        "..", "a.., ..=b", "a..b c", "A { b }", "a {} b", "a!(), b![]", "{} - a", "{} a", "a.b::<C, D>()",
        "if a { b } else if let C(d) = e { f } else { g }", "if a { b } c", "match a {}.b()",
        "for a in b.. {}", "while a {}, loop {}", "unsafe {}", "return", "return a, b", "break 'a b",
        "a = b += c", "a in b", "a => b", "a: b", "mut a", "let a = b", "@a", "", "::a", "'a' \"b\"",
    ]),
    ("ty", &[
        "A", "A B", "A<B, C>", "A<B<C>>, D", "A::<B>::C", "<A as B>::C", "<<A as B>::C>::D", "&'a mut A",
        "&&A, *const B", "(A, B)", "[A; 2] B", "!", "_", "fn(A) -> B, C", "dyn A + 'a + B", "impl A<B = C>",
        "A(B) -> C", "a!()", "A<{ 1 }>", "A = B", "1", "{}", "mut A", "A in B",
    ]),
    ("path", &["a", "a::b<C, D>", "::a, b", "a b", "a.b", "1", "(a)"]),
    ("pat", &["a", "ref mut a", "A(b), C { d }", "&a::B", "-1", "_, (a, b)", "a b", "a if b"]),
    ("literal", &["1", "-1.5", "true, 'a'", "b\"a\"", "a", "1 2", "(1)"]),
    ("ident", &["a", "fn, self", "r#a", "_", "'a", "a::b"]),
    ("lifetime", &["'a", "'static, '_", "'a'", "a"]),
    ("tt", &["a", "::", "=>, ..=", "<-", ">>=", "'a", "(a, b)", "& &", "-1", "1.0", "a.0"]),
    ("block", &["{}", "{ a }, { b }", "{} a", "(a)", "unsafe {}"]),
    ("meta", &["a", "a::b(c, d)", "a = \"b\", c", "a b", "1"]),
    ("item", &[
        "fn a() {}", "struct A;, enum B {}", "#[a] pub(crate) const fn b<C: D<{ 1 }>>() -> ! {}",
        "const A: B = B {};", "impl<A> B for A where A: C {} a", "a!();", "extern \"C\" {}",
    ]),
];

/// Arguments that the bundler need not understand. It may keep all the macro's rules for these.
#[rustfmt::skip]
const UNUSUAL: [(&str, &[&str]); 4] = [
    ("expr", &["_", "const { 1 }", "async {}", "|a| -> B { a }", "'a: loop {}", "#[a] b", "&raw const a"]),
    ("ty", &["A + B", "for<'a> fn(&'a A)", "unsafe fn()"]),
    ("pat", &["a | b", "a @ 1..=2", "..", "1.."]),
    ("stmt", &["let a = b", "a, b"]),
];

#[test]
fn the_rule_that_is_kept_is_the_one_that_rustc_matches() {
    let (mut library, mut main, mut calls) = (String::new(), String::new(), Vec::new());
    for (table, is_understood) in [(&UNDERSTOOD[..], true), (&UNUSUAL, false)] {
        for (specifier, arguments) in
            table.iter().flat_map(|(specifier, all)| all.iter().map(move |a| (specifier, a)))
        {
            let n = calls.len();
            library += &format!(
                "#[macro_export] macro_rules! m{n} {{ ($a:{specifier}) => {{ \"one\" }}; \
                 ($a:{specifier}, $b:{specifier}) => {{ \"two\" }}; ($($t:tt)*) => {{ \"other\" }} }}\n"
            );
            main += &format!("println!(lib::m{n}!({arguments}));\n");
            calls.push((specifier, arguments, is_understood));
        }
    }
    let project = Project::new(&format!("pub fn main() {{\n{main}}}")).library("lib", &library);
    let pruned = project.pruned();
    let outputs = outputs_of("matching", &[project.whole(), pruned.clone()]);
    let definitions = pruned.lines().filter(|line| line.contains("macro_rules"));
    let results: Vec<_> = outputs[0].lines().zip(outputs[1].lines()).zip(definitions).collect();
    assert_eq!(results.len(), calls.len());
    for (((expected, found), definition), call) in results.into_iter().zip(calls) {
        assert_eq!(found, expected, "{call:?}");
        let (_, _, is_understood) = call;
        assert!(!is_understood || definition.matches("=>").count() == 1, "{call:?}: {definition}");
    }
}
