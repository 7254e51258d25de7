//! Output that is certain to be lost or out of order. In each row, `/*>*/` marks the place to be named.

use gridwalk_analysis::Solution;
use std::collections::HashMap;

const MARK: &str = "/*>*/";

#[track_caller]
fn check(main: &str, library: &str) {
    let folder = tempfile::tempdir().unwrap();
    let files = [("main.rs", main), ("lib.rs", library)];
    let [root, library] = files.map(|(name, text)| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    });
    let marked = files
        .into_iter()
        .find_map(|(name, text)| Some(format!("{name}:1:{}", text.find(MARK)? + MARK.len() + 1)));
    let solution = Solution {
        root: &root,
        libraries: &HashMap::from([("lib".into(), library)]),
        name_of: |path| path.file_name().unwrap().display().to_string(),
    };
    // Check that the source parses. A source with a syntax error gives no finding, so the test
    // could pass for the wrong reason.
    syn::parse_file(main).unwrap();
    let found = gridwalk_analysis::output_mistake(&solution);
    assert_eq!(found.map(|mistake| mistake.place.to_string()), marked, "{main}");
}

/// A whole program whose function `solve` has this `body`.
fn program_with_body(body: &str) -> String {
    let main = "fn main() { shared_io::run(solve) } use shared_io::*; use std::io::*;";
    format!("{main} use std::process::exit; fn solve(io: &mut Io) -> Result {{ {body} }}")
}

#[test]
fn a_print_or_an_exit_that_must_follow_a_write_is_found() {
    for body in [
        "io.writeln(1)?; /*>*/std::process::exit(0)",
        "io.write(1)?; let a = b.len(); eprintln!(\"{a}\"); /*>*/print!(\"2\")",
        "writeln!(io, \"1\")?; /*>*/std::println!(\"2\")",
        "use std::process as p; io.write_yes_no(a).unwrap(); /*>*/p::exit(0)",
        "for _ in 0..t { if a { io.write(1)?; /*>*/exit(0) } }",
        "match a { 0 => { io.write(1)?; /*>*/exit(0) } _ => {} }",
        "struct S; impl S { fn f() { Self::g() } fn g() { /*>*/exit(0) } } io.write(1)?; S::f()",
        "fn f<W: Write>(to: &mut W) { write!(to, \"1\"); } f(io); /*>*/exit(0)",
        "fn f(io: &mut Io) { if a { f(io) } io.write(1); /*>*/exit(0) } f(io)",
    ] {
        check(&program_with_body(body), "");
    }
    let library = "pub mod m { pub fn show() { /*>*/println!(\"2\") } pub fn f() {} }";
    check(&program_with_body("use lib::m::show as s; io.write(1)?; s()"), library);
    check(&program_with_body("io.write(1)?; lib::m::f()"), &library.replace(MARK, ""));
}

#[test]
fn what_may_be_right_is_not_refused() {
    for body in [
        "let n = io.read()?; println!(\"{n}\"); exit(0)",
        "if a { io.write(1)? } if !a { println!(\"2\") }",
        "if a { io.write(1)? } else { exit(0) }",
        "match a { 0 => io.write(1)?, _ => println!(\"2\") }",
        "io.write(1)?; if a < 0 { exit(0) }",
        "io.write(1)?; while a < 0 { exit(0) }",
        "io.write(1)?; for _ in a { exit(0) }",
        "io.write(1)?; a || exit(0); a.unwrap_or_else(|| exit(0));",
        "io.write(1)?; let Some(n) = a else { exit(0) };",
        "io.write(1)?; io.flush()?; println!(\"2\"); exit(0)",
        "io.write(1)?; input! { io, reply: i8 } exit(0)",
        "io.write(1)?; let alias = &mut *io; alias.flush(); exit(0)",
        "fn say(io: &mut Io) -> Result { io.write(1)?; io.flush() } say(io)?; exit(0)",
        "fn log(io: &mut Io) { if !a { return } io.write(1); } log(io); exit(0)",
        "fn log() { if !a { return } println!(\"2\") } io.write(1)?; log()",
        "io.write(1)?; println!(); exit(1)",
        "io.write(1)?; let exit = |n| n; exit(0); maze.exit(0); Maze::exit(0)",
        "io.write(1)?; fn unused() { exit(0) } #[cfg(test)] println!(\"2\");",
        "struct Log; impl Log { fn push(&self) { exit(0) } } io.write(1)?; heap.push()",
        "const DEBUG: bool = false; if DEBUG && a { io.write(1)?; exit(0) }",
        "macro_rules! println { ($n:expr) => { io.writeln($n)? } } io.write(1)?; println!(2);",
        "use lib::println; io.write(1)?; println!(2);",
        "let mut io = String::new(); write!(io, \"1\"); exit(0)",
        "mod a { pub fn f() { println!(\"2\") } } mod b { pub fn f() {} } \
         #[cfg(local)] use a::*; #[cfg(not(local))] use b::*; io.write(1)?; f()",
    ] {
        check(&program_with_body(body), "");
    }
    check("fn main() { shared_io::run_with_stack(64, |io| io.write(1)); println!(\"2\") }", "");
}

#[test]
fn blanks_may_be_lost_or_overtaken() {
    for write in [
        r#"io.write_all(b"\n")"#,
        r"io.write_all(&[b' ', 10])",
        r"io.write('\n')",
        r#"io.write_all("\n".as_bytes())"#,
        r#"let sep = ""; write!(io, "{}", sep)"#,
        r#"let sep = " "; let end = sep; write!(io, "{end}{0:2}{x}", &sep, x = ' ')"#,
        r#"const END: &str = "\n"; io.write(END)"#,
        r#"io.write(if a { "" } else { "-" })"#,
        r#"let s = String::new(); io.write(s)"#,
        r#"fn put(io: &mut Io, s: &str) { io.write(s); } put(io, " ")"#,
    ] {
        check(&program_with_body(&format!("{write}; exit(0)")), "");
        check(&program_with_body(&format!("{write}; println!(\"3\")")), "");
    }
    for write in [
        r#"io.write_all(b"1\n")"#,
        r#"io.write("{}")"#,
        r#"write!(io, "{{}}")"#,
        r#"let sep = ""; write!(io, "{n}{}", sep)"#,
        r#"let sep = ""; let sep = 1; write!(io, "{}", sep)"#,
    ] {
        check(&program_with_body(&format!("{write}; /*>*/exit(0)")), "");
    }
}

#[test]
fn a_buf_writer_holds_output_until_it_is_flushed_moved_or_dropped() {
    let items =
        "use std::{io::*, process::exit}; fn keep(_: &mut impl Write) {} fn take(_: impl Write) {}";
    let start = "let to = stdout(); let mut out = BufWriter::new(to.lock()); writeln!(out, \"1\")";
    for rest in [
        "/*>*/exit(0) }",
        "keep(&mut out); /*>*/println!(\"2\") }",
        "out.flush(); exit(0) }",
        "drop(out); exit(0) }",
        "take(out); exit(0) }",
        "Printer { out }.end(); exit(0) }",
        "} exit(0)",
    ] {
        check(&format!("{items} fn main() {{ {{ {start}; {rest} }}"), "");
    }
    check(
        &format!(
            "{items} fn main() {{ let mut out = BufWriter::new(file); write!(out, \"1\"); println!(\"2\") }}"
        ),
        "",
    );
}

#[test]
fn fastout_holds_what_its_function_prints() {
    for source in [
        "#[fastout] fn main() { if a { println!(\"1\"); /*>*/std::process::exit(0) } }",
        "#[proconio::fastout] fn main() { println!(\"1\"); f() } fn f() { /*>*/println!(\"2\") }",
        "#[fastout] fn main() { println!(\"1\"); println!(\"2\") }",
        "#[fastout] fn f() { println!(\"1\") } fn main() { f(); std::process::exit(0) }",
    ] {
        check(source, "");
    }
}
