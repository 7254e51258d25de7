//! `check --watch`, at a terminal.
#![cfg(unix)]

use crate::contests::bare_workspace;
use crate::running::terminal::Terminal;
use crate::support::*;
use std::fs;

const CLEAR_SCREEN: &str = "\x1B[2J";

/// Waits for a round that shows `text`, and for that round's end.
#[track_caller]
fn expect_round(terminal: &mut Terminal, text: &str) {
    terminal.expect(text);
    terminal.expect("Waiting for a save");
}

#[test]
fn every_kind_of_save_brings_a_new_verdict() {
    let workspace = bare_workspace();
    let printing = |extra: u32| format!("fn main() {{ println!(\"{{}}\", lib::BASE + {extra}) }}");
    workspace.library("lib", "pub const BASE: u32 = 0;", "").case("p", "c", "", "0");
    workspace.problem("p", &printing(1), "[dependencies]\nlib.path = '../lib'\n[broken");
    let main = "crates/p/src/main.rs";
    let terminal = &mut Terminal::start(&workspace, "check p --watch --json crates/p/report.json");
    expect_round(terminal, "cannot load the workspace");
    let manifest = workspace.read("crates/p/Cargo.toml").replace("[broken", "");
    workspace.write("crates/p/Cargo.toml", &manifest);
    expect_round(terminal, "got \"1\"");

    workspace.write(main, printing(2));
    terminal.expect(CLEAR_SCREEN);
    expect_round(terminal, "got \"2\"");
    // Some editors rename a new file over the old one. Others move the old one away first.
    workspace.write("crates/p/src/.new", printing(3));
    fs::rename(workspace.path("crates/p/src/.new"), workspace.path(main)).unwrap();
    expect_round(terminal, "got \"3\"");
    fs::rename(workspace.path(main), workspace.path("crates/p/src/main.rs~")).unwrap();
    workspace.write(main, "fn main() { oops }");
    expect_round(terminal, "`oops`");
    workspace.write(main, printing(4)).write("crates/lib/src/lib.rs", "pub const BASE: u32 = 10;");
    expect_round(terminal, "got \"14\"");

    fs::remove_dir_all(workspace.path("crates/p/cases")).unwrap();
    expect_round(terminal, "there are no cases");
    workspace.case("p", "more/d", "", "14.5");
    expect_round(terminal, "expected \"14.5\"");
    workspace.append("Cargo.toml", "absolute-tolerance = 0.9");
    expect_round(terminal, "passed 1 case");
    terminal.press("\n");
    expect_round(terminal, "passed 1 case");
    assert_eq!(terminal.press("\x04").exit_status(), Some(0));
}

#[test]
fn a_save_during_a_build_stops_the_compiler() {
    let workspace = bare_workspace();
    workspace.problem("p", ECHO, "").case("p", "c", "1", "1");
    // While the file `slow` exists, the compiler writes its process id to the file `id` and then
    // sleeps.
    let (slow, id) = (workspace.path("slow"), workspace.path("id"));
    workspace.script(
        "wrapper",
        &format!(
            "case \"$*\" in *main.rs*) [ -e {slow:?} ] && echo $$ > {id:?} && exec sleep 200; esac\n\
             exec \"$@\""
        ),
    );
    workspace.write(".cargo/config.toml", "build.rustc-wrapper = './wrapper'").write("slow", "");
    let sleeper = || {
        wait_until(|| fs::read_to_string(&id).is_ok_and(|text| text.ends_with('\n')));
        let text = workspace.read("id");
        fs::remove_file(&id).unwrap();
        assert!(is_running(&text));
        text
    };

    let terminal = &mut Terminal::start(&workspace, "check --watch");
    let stale = sleeper();
    fs::remove_file(&slow).unwrap();
    workspace.append("crates/p/src/main.rs", "");
    expect_round(terminal, "passed 1 case");
    assert!(!is_running(&stale));

    workspace.write("slow", "").append("crates/p/src/main.rs", "");
    let interrupted = sleeper();
    assert_eq!(terminal.press("\x03").exit_status(), Some(130));
    wait_until(|| !is_running(&interrupted));
}

/// Saves each file in turn, with `?` in its text replaced by the number of the save. Expects the
/// solution to print that number each time.
#[track_caller]
fn expect_each_save(workspace: &TestWorkspace, options: &str, saves: &[(&str, &str)]) {
    let terminal = &mut Terminal::start(workspace, &format!("check p --watch {options}"));
    terminal.expect("Waiting for a save");
    for (number, (path, text)) in (1..).zip(saves) {
        workspace.write(path, text.replace('?', &number.to_string()));
        expect_round(terminal, &format!("got \"{number}\""));
    }
}

#[test]
fn a_header_is_watched_wherever_it_is_or_may_be_put() {
    needs!("gcc");
    let workspace = bare_workspace();
    let source = "#include <stdio.h>\n#include \"op.h\"\nint main() { printf(\"%d\", N); }";
    workspace.problem("p", ECHO, "").case("p", "c", "", "0").write("c/d/a.c", source);
    workspace.write("c/op.h", "#include \"lib/deep/n.h\"");
    let define = "#define N ?";
    let headers = ["lib/deep/n.h", "lib/deep/n.h", "c/op.h", "c/d/op.h"];
    expect_each_save(&workspace, "--program c/d/a.c", &headers.map(|path| (path, define)));
}

#[test]
fn an_imported_module_is_watched() {
    needs!("python3");
    for program in ["py/a.py", "'python3 py/a.py'"] {
        let workspace = bare_workspace();
        workspace.problem("p", ECHO, "").case("p", "c", "", "0").write("py/a.py", "import first");
        workspace.write("py/lib/second.py", "print(0)");
        let saves = [
            ("py/lib/second.py", "print(?)"),
            ("py/lib/second.py", "print(?)"),
            ("py/first.py", "print(?)"),
        ];
        workspace.write("py/first.py", "import lib.second");
        expect_each_save(&workspace, &format!("--program {program}"), &saves);
    }
}

#[test]
fn a_crates_files_are_watched_outside_the_workspace_and_behind_a_new_link() {
    let (workspace, outside) = (bare_workspace(), bare_workspace());
    outside.library("far", "pub use farther::N;", "[dependencies]\nfarther.path = '../farther'");
    outside.library("farther", "pub const N: &str = include_str!(\"n.md\");", "");
    outside.write("crates/farther/src/n.md", "1").write("answer", "4");
    let needs = format!("[dependencies]\nfar.path = {:?}", outside.path("crates/far"));
    workspace.problem("p", "fn main() { print!(\"{}\", far::N) }", &needs).case("p", "c", "", "0");
    let terminal = &mut Terminal::start(&workspace, "check p --watch");
    expect_round(terminal, "got \"1\"");
    outside.write("crates/farther/src/n.md", "2");
    expect_round(terminal, "got \"2\"");

    let link = |target: &str, path: &str| {
        std::os::unix::fs::symlink(outside.path(target), workspace.path("link")).unwrap();
        fs::rename(workspace.path("link"), workspace.path(path)).unwrap();
    };
    outside.write("main.rs", "fn main() { oops }");
    link("main.rs", "crates/p/src/main.rs");
    expect_round(terminal, "`oops`");
    outside.write("main.rs", "fn main() { print!(\"3\") }");
    expect_round(terminal, "got \"3\"");
    link("answer", "crates/p/cases/c.ans");
    expect_round(terminal, "expected \"4\"");
    outside.write("answer", "3");
    expect_round(terminal, "passed 1 case");
}
