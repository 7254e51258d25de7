//! Solutions whose buffered output would be lost, or would be printed out of order.
//!
//! Which code is refused is tested at more length in `xtask/analysis`.

use super::all_output;
use crate::support::*;

#[test]
fn check_and_bundle_refuse_code_that_loses_output_and_name_the_line() {
    let workspace = TestWorkspace::new();
    let library = "use std::process::exit as quit;\npub fn give_up() -> ! {\n    quit(0)\n}";
    workspace.library("lib", library, "").case("p", "c", "1", "1");
    let with_branch = |branch: &str| {
        let main = format!(
            "fn main() {{ shared_io::run(|io| {{ let n: u8 = io.read()?; if n == 0 {{
                {branch}
            }} io.writeln(n) }}) }}"
        );
        let uses = "[dependencies]\nshared-io.workspace = true\nlib.path = '../lib'";
        workspace.problem("p", &main, uses)
    };
    for (branch, place) in [
        ("io.writeln(-1)?; lib::give_up()", "lib/src/lib.rs:3:5"),
        ("io.writeln(-1)?; println!(\"0\");", "p/src/main.rs:2:34"),
    ] {
        for command in ["check p", "bundle p", "bundle p --no-verify"] {
            let all_output =
                all_output(&with_branch(branch).run(command).code(1)).replace('\\', "/");
            assert!(
                all_output.contains(place) && all_output.contains("p/src/main.rs:2:20"),
                "{all_output}"
            );
        }
    }
    // `run` only shows what the solution does, so it never refuses one.
    workspace.xtask("run p").write_stdin("1").assert().success();

    with_branch("println!(); io.writeln(-1)?; io.flush()?; lib::give_up()");
    workspace.run("check p").success();
    workspace.run("bundle p --no-verify").success();
}

#[test]
fn a_single_rust_file_that_loses_output_gets_a_hint_when_it_fails() {
    let workspace = TestWorkspace::with_settings("");
    let source = "use std::io::*; fn main() { let mut out = BufWriter::new(stdout());
        write!(out, \"1\").unwrap(); std::process::exit(0) }";
    let checked =
        workspace.write("a.rs", source).case("p", "c", "", "1").run("check p --program a.rs");
    checked.code(1).stdout(contains("hint: `process::exit` at a.rs:2:36"));
}

#[test]
fn code_that_only_seems_to_lose_output_is_accepted() {
    let workspace = TestWorkspace::new();
    let pushes = "struct Log; impl Log { fn push(&self, n: u8) { println!(\"{n}\") } }
        fn main() { let _ = Log; shared_io::run(|io| {
            io.writeln(1)?; let mut heap = std::collections::BinaryHeap::new(); heap.push(1); Ok(())
        }) }";
    let moves = "use std::io::*; fn finish(mut out: impl Write) { write!(out, \" \").unwrap() }
        fn main() { let mut out = BufWriter::new(stdout());
            write!(out, \"1\").unwrap(); finish(out); std::process::exit(0) }";
    workspace.problem("pushes", pushes, "[dependencies]\nshared-io.workspace = true");
    workspace.problem("moves", moves, "").case("moves", "c", "", "1").case("pushes", "c", "", "1");
    assert_eq!(verdicts(results(&workspace.json("check", 0))), "c:AC c:AC");
}

#[cfg(target_os = "linux")]
#[test]
fn the_build_with_checks_notices_lost_output_as_it_runs() {
    let workspace = TestWorkspace::new();
    let main = "fn main() { shared_io::run(|io| {
        let n: u8 = io.read()?;
        io.write(n)?;
        match n {
            1 => std::process::exit(0),
            2 => print!(\"0 \"),
            3 => println!(),
            4 => { io.flush()?; println!(\" 0\"); std::process::exit(0) }
            _ => io.exit(),
        }
        Ok(())
    }) }";
    workspace.problem("p", main, "[dependencies]\nshared-io.workspace = true");
    for (input, answer) in [("1", "1"), ("2", "2 0"), ("3", "\n3"), ("4", "4 0"), ("5", "5")] {
        workspace.case("p", input, input, answer);
    }
    let report = workspace.json("check --checked", 1);
    assert_eq!(verdicts(results(&report)), "1:RE 2:RE 3:AC 4:AC 5:AC");
    assert!(text(&results(&report)[1]["message"]).contains("overtook"), "{report}");
    let hint = contains("exited with output still in the `Io`").and(contains("src/main.rs:5"));
    workspace.run("check --only 1").code(1).stdout(hint);
}

#[cfg(target_os = "linux")]
#[test]
fn the_build_with_checks_allows_white_space_to_be_lost_or_reordered() {
    let workspace = TestWorkspace::new();
    let main = r#"fn main() { shared_io::run(|io| {
        let n: u8 = io.read()?;
        io.write(n)?;
        io.flush()?;
        match n {
            1 => writeln!(io)?,
            2 => io.write(' ')?,
            3 => { io.writeln("")?; print!(" 0"); io.write(" 7")?; io.flush()? }
            4 => { io.write(" ")?; io.write(7)? }
            _ => write!(io, " {n}")?,
        }
        std::process::exit(0)
    }) }"#;
    workspace.problem("p", main, "[dependencies]\nshared-io.workspace = true");
    for (input, answer) in [("1", "1"), ("2", "2"), ("3", "3 0\n 7"), ("4", "4"), ("5", "5")] {
        workspace.case("p", input, input, answer);
    }
    let report = workspace.json("check --checked", 1);
    assert_eq!(verdicts(results(&report)), "1:AC 2:AC 3:AC 4:RE 5:RE");
}
