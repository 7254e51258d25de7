//! What is read out of a Rust solution. Each row is the body of `solve`, and its format.

use gridwalk_analysis::Solution;
use gridwalk_format::SyntaxTree;
use std::collections::HashMap;

/// Reads the format out of a solution. `source` is the body of `solve`, optionally followed by a
/// blank line and top-level items.
fn tree(source: &str) -> Result<SyntaxTree, String> {
    let (body, items) = source.split_once("\n\n").unwrap_or((source, ""));
    let folder = tempfile::tempdir().unwrap();
    let [root, module, library] =
        ["main.rs", "limits.rs", "lib.rs"].map(|name| folder.path().join(name));
    let main = format!(
        "fn solve(io: &mut Io) -> Result {{ {body}\n}}\nfn main() {{ shared_io::run(solve) }}\n{items}"
    );
    std::fs::write(&root, main).unwrap();
    std::fs::write(module, "pub const MOST: usize = 2 * mine::TEN;").unwrap();
    std::fs::write(&library, "pub const TEN: usize = 10; pub type Value = u8;").unwrap();
    let libraries = HashMap::from([("mine".into(), library)]);
    let solution = Solution { root: &root, libraries: &libraries, name_of: |_| "s".into() };
    gridwalk_analysis::from_solution(&solution).map_err(|unread| unread.syntax_error.to_string())
}

/// The solution's format printed on one line, or else the error message.
fn read(source: &str, samples: &[&str]) -> String {
    match tree(source) {
        Err(syntax_error) => syntax_error,
        Ok(tree) => {
            let format = tree.infer(samples).unwrap();
            let unchecked = format.unchecked().iter().map(|place| format!("unchecked {place}"));
            let printed = format.to_string();
            Vec::from_iter(printed.split_whitespace().map(String::from).chain(unchecked)).join(" ")
        }
    }
}

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(read(source, &[]), expected);
}

#[test]
fn reads_are_found_wherever_they_stand() {
    check(
        "input! { io, n: usize in 1..=9, mut a: [(Usize1, char); n] } a.sort(); Ok(())",
        "n: usize in 1..=9 a: [(Usize1, char); n]",
    );
    check(
        "let (n, k): (usize, u8) = io.read()?; let a: Vec<i64> = io.read_vec(n + 1)?; Ok(())",
        "(n, k): (usize, u8) a: [i64; n + 1]",
    );
    check(
        "input! { io, mut n: usize, a: [u8; n] } if n > 9 { n = 9 } Ok(())",
        "n: usize a: [u8; n]",
    );
    check(
        "let sum = io.read_in(1..=9)? + io.read::<u8>()?; io.writeln(sum)",
        "value: i128 in 1..=9, value_2: u8",
    );
    check(
        "let n = read_value!(io, usize in 1..=9); let a = read_value!(io, [u8; n]); Ok(())",
        "n: usize in 1..=9 a: [u8; n]",
    );
    check(
        "let n: usize = io.read()?; let a = (0..n).map(|_| io.read::<u8>()).collect::<Result<Vec<_>>>()?; Ok(())",
        "n: usize for _ in 0..n { value: u8 }",
    );
}

#[test]
fn functions_types_and_constants_are_followed() {
    check(
        "let a = list(io, 5)?; let b = list(io, limits::MOST)?; show(io, 3)

        mod limits;
        fn list(io: &mut Io, most: usize) -> Result<Vec<u8>> { input! { io, n: usize in 1..=most, a: [mine::Value; n] } Ok(a) }
        fn show(io: &mut Io, n: u8) -> Result { if n > 0 { show(io, n - 1)? } io.writeln(n) }",
        "n: usize in 1..=5 a: [u8; n] n_2: usize in 1..=20 a_2: [u8; n_2]",
    );
    check(
        "input! { io, p: [Point; 2] } Ok(())

        struct Point(i8, i8);
        impl Readable for Point { fn read_from(io: &mut Io) -> Result<Self> { Ok(Self(io.read()?, io.read()?)) } }",
        "for _ in 0..2 { value: i128, value_2: i128 }",
    );
}

#[test]
fn branches_and_counts_that_bear_on_reads_are_kept() {
    check(
        "input! { io, q: usize in 1..=9 } let mut held = 0; let mut stack = vec![];
        for _ in 0..q { match io.read::<u8>()? {
            1 => { stack.push(io.read::<u8>()?); held += 1 }
            _ => { if held == 0 { return Err(io.error(\"empty\")) } held -= 1; io.writeln(stack.pop().unwrap())? }
        } } Ok(())",
        "q: usize in 1..=9 let held = 0 for _ in 0..q { value: u8 if value == 1 { value_2: u8 held = held + 1 } \
         else { where held != 0 held = held - 1 } }",
    );
}

#[test]
fn a_terminator_ends_the_input_and_an_early_answer_does_not() {
    check(
        "loop { let n: u8 = io.read()?; if n == 0 { break } io.writeln(n)? } Ok(())",
        "loop { n: u8 if n == 0 { break } }",
    );
    let early = "for _ in 0..3 { if io.read::<u8>()? == 2 { return io.writeln(1) } } Ok(())";
    assert_eq!(read(early, &["1 2 3"]), "for _ in 0..3 { value: u8 }");
    assert_eq!(read(early, &["1 2"]), "for _ in 0..3 { value: u8 if value == 2 { return } }");
}

#[test]
fn a_rule_that_cannot_be_evaluated_is_left_to_the_solutions_build() {
    check(
        "input! { io, e: [(Usize1, Usize1, W); 1] as tree } Ok(())

        struct W(u8);
        impl Readable for W { fn read_from(io: &mut Io) -> Result<Self> { io.read::<u8>().map(Self) } }",
        "for _ in 0..1 { value: Usize1, value_2: Usize1 value_3: u8 } unchecked s:1",
    );
    check(
        "input! { io, p: u32 in 2..=99,\nwhere is_prime(p) } Ok(())",
        "p: u32 in 2..=99 unchecked s:2",
    );
    check(
        "let p: u32 = io.read()?; if !is_prime(p) { return Err(io.error(\"no\")) } Ok(())",
        "p: u32 unchecked s:1",
    );
}

#[test]
fn a_read_that_depends_on_something_unknown_is_an_error() {
    for (source, syntax_error) in [
        (
            "let mut n: usize = io.read()?; halve(&mut n); let a: Vec<u8> = io.read_vec(n)?;",
            "this length cannot be worked out",
        ),
        (
            "let mut n: usize = io.read()?; while is_odd(n) { n /= 3 } for _ in 0..n { io.read::<u8>()?; }",
            "in a loop whose length",
        ),
        ("if is_lucky() { let x: u8 = io.read()?; }", "depends on a condition"),
        (
            "let mut n: usize = io.read()?; io.read_vec::<u8>(n + { n += 1; 0 })?;",
            "this length cannot be worked out",
        ),
        ("other::read_all(io)", "the `Io` goes to a function"),
        ("let mut next = || io.read::<u8>(); next()?;", "in a closure"),
        ("for _ in 0..3 { if is_done() { continue } io.read::<u8>()?; }", "depends on this exit"),
        ("io.writeln(1)", "reads nothing"),
    ] {
        let found = read(source, &[]);
        assert!(found.starts_with("s:1:") && found.contains(syntax_error), "{source}\n{found}");
    }
}

#[test]
fn a_word_that_only_gives_an_early_answer_keeps_to_its_declaration() {
    let source = "for _ in 0..2 { input! { io, w: String(3..=3) of \"a-z\" } if w == \"x\" { return io.writeln(0) } }";
    let format = tree(source).unwrap().infer(&["abc abc"]).unwrap();
    assert!(format.validate("x abc").is_err());
}

#[test]
fn modules_are_found_by_rustcs_rules() {
    let folder = tempfile::tempdir().unwrap();
    let main = r#"mod a; mod r#type;
        #[path = "odd"] mod inline { pub mod kid; }
        #[cfg_attr(not(test), path = "real.rs")] mod either;
        fn main() { shared_io::run(|io| { input! { io,
            _: [u8; a::x::N], _: [u8; a::inner::y::N], _: [u8; r#type::N], _: [u8; inline::kid::N],
            _: [u8; either::N],
        } Ok(()) }) }"#;
    let a = r#"#[path = "x.rs"] pub mod x; pub mod inner { #[path = "y.rs"] pub mod y; }"#;
    let right = ["x.rs", "a/inner/y.rs", "type.rs", "odd/kid.rs", "real.rs"];
    let decoys = ["a/x.rs", "y.rs", "r#type.rs", "inline/kid.rs", "either.rs"];
    let constants = right.into_iter().chain(decoys).zip(1..);
    let constants = constants.map(|(path, n)| (path, format!("pub const N: usize = {n};")));
    for (path, text) in constants.chain([("main.rs", main.into()), ("a.rs", a.into())]) {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let root = folder.path().join("main.rs");
    let solution = Solution { root: &root, libraries: &HashMap::new(), name_of: |_| "s".into() };
    let tree =
        gridwalk_analysis::from_solution(&solution).map_err(|unread| unread.syntax_error).unwrap();
    let printed = tree.infer(&[]).unwrap().to_string();
    let lengths = printed.split("; ").skip(1).filter_map(|rest| rest.split(']').next());
    assert_eq!(Vec::from_iter(lengths), ["1", "2", "3", "4", "5"], "{printed}");
}

#[test]
fn common_bounds_are_worked_out() {
    let bound = |high: &str, items: &str| {
        let read = read(
            &format!(
                "input! {{ io, n: u64 in 1..=9, a: [u64 in 1..=9; n], k: u64 in 0..={high} }} Ok(())\n\n{items}"
            ),
            &[],
        );
        read.split_once("0..").unwrap().1.to_owned()
    };
    assert_eq!(bound("n.div_ceil(2)", ""), "=(n + 1) / 2");
    assert_eq!(bound("a.iter().sum::<u64>()", ""), "=sum(a)");
    assert_eq!(
        bound("pairs(n)", "fn pairs(n: u64) -> u64 { n * (n - 1) / 2 }"),
        "=n * (n - 1) / 2"
    );
    let power = "const fn ten_to(k: u32) -> u64 { let (mut all, mut i) = (1, 0); while i < k { all *= 10; i += 1 } all }";
    assert_eq!(bound("ten_to(18)", power), "=1000000000000000000");
    assert_eq!(bound("MOST", &format!("const MOST: u64 = 2 * ten_to(5); {power}")), "=200000");
    assert_eq!(
        bound("f(n)", "fn f(n: u64) -> u64 { if n < 2 { 1 } else { n * f(n - 1) } }"),
        " unchecked s:1"
    );
}

#[test]
fn a_counted_loop_keeps_its_count_unless_the_samples_need_its_exit() {
    let tests = |body: &str| {
        format!(
            "input! {{ io, t: u8 }} 'tests: for _ in 0..t {{ input! {{ io, n: u8 }} {body} }} Ok(())"
        )
    };
    let whole = "t: u8 for _ in 0..t { n: u8 for _ in 0..n { x: u8 } }";
    for exit in ["break", "continue 'tests"] {
        let early = tests(&format!(
            "for _ in 0..n {{ input! {{ io, x: u8 }} if x % 2 == 0 {{ {exit} }} }}"
        ));
        assert_eq!(read(&early, &["2\n2\n1 3\n2\n1 4\n"]), whole);
        assert!(read(&early, &["2\n3\n1 4\n1\n5\n"]).contains("if x % 2 == 0"));
    }
    let summing = tests(
        "let (mut i, mut s) = (0, 0); while i < n && s < 9 { input! { io, x: u8 } s += x; i += 1 }",
    );
    assert_eq!(
        read(&summing, &["1\n2\n1 3\n"]),
        "t: u8 for _ in 0..t { n: u8 let i = 0 while i < n { x: u8 i = i + 1 } }"
    );
}
