//! Output that may be lost or out of order. In each row, `/*!*/` marks the place to be named.

use crate::support::Project;
use gridwalk_bundler::{Sources, output_mistake};

const MARK: &str = "/*!*/";

#[track_caller]
fn check(main: &str, library: &str, is_interactive: bool) {
    let project = Project::new(main).library("lib", library);
    let marked = [("solution", main), ("lib", library)].into_iter().find_map(|(name, text)| {
        Some(format!("{name}/root.rs:1:{}", text.find(MARK)? + MARK.len() + 1))
    });
    let found = output_mistake(&project.crates, is_interactive, &mut Sources::new(project.clone()));
    assert_eq!(found.unwrap().map(|mistake| mistake.place), marked, "{main}\n{library}");
}

/// The code is the body of `solve`, and may declare more items there.
fn solving(body: &str) -> String {
    let main = "fn main() { shared_io::run(solve) } use shared_io::*; use std::io::*;";
    format!("{main} use std::process::exit; fn solve(io: &mut Io) -> Result {{ {body} }}")
}

#[test]
fn a_print_or_an_exit_is_found_after_a_write_however_it_is_spelled() {
    for body in [
        "io.writeln(1)?; /*!*/std::process::exit(0)",
        "io.write(1)?; /*!*/print!(\"2\")",
        "writeln!(io, \"1\")?; /*!*/::std::println!()",
        "io.write_yes_no(a)?; use std::println as say; /*!*/say!()",
        "use std::process as p; let out = &mut *io; out.write(1)?; /*!*/p::exit(status)",
        "io.write(1)?; stdout()./*!*/write_all(b\"2\")",
        "let mut out = stdout().lock(); io.write(1)?; /*!*/writeln!(out)",
        "let mut out = BufWriter::new(stdout()); io.write(1)?; /*!*/writeln!(out)",
        "io.write(1)?; let printer = Printer { to: /*!*/stdout().lock() };",
        "io.write(1)?; stdout().flush()?; /*!*/exit(0)",
        "macro_rules! quit { () => { /*!*/exit(0) } } io.write(1)?; quit!()",
        "macro_rules! say { ($to:expr) => { $to.write(1)? } } say!(io); /*!*/println!()",
        "struct S<'a> { to: &'a mut Io } s.to.write(1)?; /*!*/exit(0)",
        "context.get().writeln(1)?; /*!*/exit(0)",
        "struct S; impl S { fn f(&self) { Self::g() } fn g() { /*!*/exit(0) } } io.write(1)?; S.f()",
        "struct S; impl Drop for S { fn drop(&mut self) { /*!*/println!() } } let s = S; io.write(1)",
        "fn f<W: Write>(to: &mut W) { write!(to, \"1\"); } f(io); /*!*/exit(0)",
        "fn f(n: u8) { /*!*/println!() } io.write(1)?; list.for_each(f)",
    ] {
        check(&solving(body), "", false);
    }
}

#[test]
fn every_branch_is_followed() {
    for body in [
        "if a { io.write(1)? } /*!*/println!()",
        "io.write(1)?; if a { io.flush()? } /*!*/exit(0)",
        "match a { 0 => io.write(1)?, _ => {} } if b {} else if c { /*!*/exit(0) }",
        "for _ in 0..t { if a { /*!*/println!(); continue } io.write(1)? }",
        "loop { if io.read()? == 0 { /*!*/exit(0) } io.write(1)? }",
        "'outer: loop { loop { io.write(1)?; break 'outer } io.flush()? } /*!*/println!()",
        "io.write(1)?; let Some(n) = a else { /*!*/exit(0) };",
        "io.write(1)?; a.unwrap_or_else(|| /*!*/exit(0));",
        "let fail = || -> ! { /*!*/exit(0) }; io.write(1)?; if a || b { fail() }",
        "fn f(io: &mut Io) { if a { f(io); /*!*/println!() } else { io.write(1); } } f(io)",
        "fn f(io: &mut Io) { if a { return io.write(1) } } f(io); /*!*/exit(0)",
        "const DEBUG: bool = false; io.write(1)?; if DEBUG && a || b { /*!*/println!() }",
        "let mut debug = false; debug = a; io.write(1)?; if debug { /*!*/println!() }",
        "let debug = false; input! { debug: bool } io.write(1)?; if debug { /*!*/println!() }",
        "let debug = false; let debug = a; io.write(1)?; if debug { /*!*/println!() }",
    ] {
        check(&solving(body), "", false);
    }
}

#[test]
fn what_comes_out_right_is_not_refused() {
    for body in [
        "let n = io.read()?; println!(\"{n}\"); exit(0)",
        "if a { println!(\"-1\"); exit(0) } io.writeln(1)",
        "if a { io.write(1)? } else { println!() }",
        "if a { return io.write(1) } println!()",
        "if a { io.write(1)?; io.exit() } println!()",
        "match a { Point { x, .. } if x > 0 => io.write(1)?, _ => println!() }",
        "for x in a { if x { io.write(1)?; return Ok(()) } } println!()",
        "io.write(1)?; io.flush()?; println!(); exit(0)",
        "fn say(io: &mut Io) -> Result { io.write(1)?; io.flush() } say(io)?; exit(0)",
        "io.write(1)?; eprintln!(\"println!()\"); /* exit(0) */ exit(1)",
        "io.write(1)?; let exit = |n| n; exit(0); maze.exit(); fn stdout() {} stdout()",
        "io.write(1)?; fn unused() { println!() } #[cfg(test)] println!();",
        "io.write(1)?; #[cfg(debug_assertions)] println!(); if cfg!(debug_assertions) { exit(0) }",
        "const DEBUG: bool = false; io.write(1)?; if DEBUG && a { println!() }",
        "let debug: bool = false; io.write(1)?; if debug { println!() }",
        "macro_rules! println { ($n:expr) => { io.writeln($n)? } } println!(1); println!(2);",
        "let mut text = String::new(); write!(text, \"1\"); file.write(b\"1\"); println!()",
        "let mut out = BufWriter::new(stdout()); writeln!(out, \"{}\", io.read()?)",
    ] {
        check(&solving(body), "", false);
    }
    check("fn main() { shared_io::run_with_stack(64, |io| io.write(1)); println!() }", "", false);
}

#[test]
fn a_read_flushes_only_in_an_interaction() {
    let asking = "io.writeln(1)?; input! { io, reply: i8 } if reply < 0 { /*!*/exit(0) }";
    check(&solving(asking), "", false);
    check(&solving(&asking.replace(MARK, "")), "", true);
}

#[test]
fn only_the_part_of_a_library_that_is_called_counts() {
    let library = "pub mod m { pub fn show() { /*!*/println!() } pub fn f() {} }";
    check(&solving("use lib::m::show as s; io.write(1)?; s()"), library, false);
    check(&solving("io.write(1)?; lib::m::f()"), &library.replace(MARK, ""), false);
}

#[test]
fn a_buf_writer_holds_output_until_it_is_flushed_or_dropped() {
    for rest in [
        "; /*!*/exit(0) }",
        "; /*!*/println!() }",
        "; out.flush(); exit(0) }",
        "; drop(out); println!() }",
        "; if a { return } } fn main() { solve(); exit(0) }",
    ] {
        let name = if rest.contains("main") { "solve" } else { "main" };
        let start = "let mut out = BufWriter::new(stdout().lock()); writeln!(out)";
        let imports = "use std::{io::*, process::exit};";
        check(&format!("{imports} fn {name}() {{ {start}{rest}"), "", false);
    }
}

#[test]
fn a_macro_may_print_in_debug_builds_only() {
    for condition in ["debug_assertions", "feature = \"local\"", "test"] {
        let debug = format!("macro_rules! debug {{ () => {{ #[cfg({condition})] println!(); }} }}");
        check(&solving(&format!("{debug} io.write(1)?; debug!();")), "", false);
    }
    let say = "macro_rules! say { () => { #[cfg(unix)] /*!*/println!(); } }";
    check(&solving(&format!("{say} io.write(1)?; say!();")), "", false);
}

#[test]
fn a_buf_writer_is_followed_into_a_struct_or_a_call() {
    let items = "use std::{io::*, process::exit}; struct Out { to: BufWriter<Stdout> } \
        impl Out { fn new() -> Self { Self { to: BufWriter::new(stdout()) } } \
        fn say(&mut self) { writeln!(self.to); } } struct Graph; impl Graph { fn new() {} }";
    for body in [
        "let mut to = BufWriter::new(stdout()); writeln!(to); Out { to }.say()",
        "let mut out = Out::new(); out.say(); /*!*/exit(0)",
        "let mut out = Out::new(); out.say(); /*!*/println!()",
        "let mut out = Out::new(); out.say(); out.to.flush(); exit(0)",
        "let mut out = Out::new(); out.say(); drop(out); exit(0)",
        "let mut out = Out::new(); loop { Graph::new(); out.say() }",
        "for _ in 0..t { let mut out = Out::new(); out.say() } exit(0)",
        "fn f() { BufWriter::new(/*!*/stdout()); } let mut out = Out::new(); out.say(); f()",
        "fn f() { writeln!(BufWriter::new(stdout())).unwrap() } for _ in 0..t { f() } exit(0)",
    ] {
        check(&format!("{items} fn main() {{ {body} }}"), "", false);
    }
}

#[test]
fn fastout_holds_what_its_function_prints() {
    for source in [
        "#[fastout] fn main() { println!(); if a { /*!*/std::process::exit(0) } }",
        "#[proconio::fastout] fn main() { println!(); f() } fn f() { /*!*/println!() }",
        "#[fastout] fn main() { println!(); println!() }",
        "#[fastout] fn f() { println!() } fn main() { f(); println!(); std::process::exit(0) }",
    ] {
        check(source, "", false);
    }
}
