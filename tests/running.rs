//! `run`: on piped, typed and stored input.

#[cfg(unix)]
pub mod terminal;

use crate::contests::bare_workspace;
use crate::support::*;
#[cfg(unix)]
use terminal::Terminal;

/// A solution that reads a number from each line, and at once prints its double as a `u8`. A word
/// such as `spin` makes it misbehave.
const DOUBLER: &str = r#"use std::{hint::black_box, time::*};
fn descend(depth: u32) -> u8 {
    let frame = black_box([1u8; 1024]);
    if depth == 0 { 0 } else { descend(depth - 1) & frame[depth as usize % 1024] }
}
fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        eprintln!("read {line} as process {}.", std::process::id());
        let started = Instant::now();
        match line.as_str() {
            "deep" => println!("came back with {}", descend(20_000)),
            "spin" => while started.elapsed() < Duration::from_secs(100) {},
            "stop" => return,
            number => println!("twice is {}", number.parse::<u8>().unwrap() * 2),
        }
    }
}"#;

fn doubler() -> TestWorkspace {
    let workspace = bare_workspace();
    workspace.problem("p", DOUBLER, "");
    workspace
}

#[test]
fn stdout_is_the_programs_and_the_rest_goes_to_stderr() {
    let workspace = doubler();
    let run = |arguments: &str, input: &str| workspace.xtask(arguments).write_stdin(input).assert();
    run("run", "4\n")
        .success()
        .stdout("twice is 8\n")
        .stderr(contains("read 4").and(contains(" ms, ")));
    let overflow = contains("with overflow")
        .and(contains("at ./src/main.rs:14").or(contains("p/src/main.rs:14")));
    run("run p --memory-limit-mib 16", "1\n200\n")
        .code(1)
        .stdout("twice is 2\n")
        .stderr(overflow.and(contains("RE p")));
    run("run p --time-limit-ms 10", "spin\n").code(1).stderr(contains("TLE p"));
    #[cfg(target_os = "linux")]
    {
        run("run p", "deep\n").success().stdout("came back with 0\n");
        run("run p --memory-limit-mib 8", "deep\n").code(1);
        run("run p --under 'env NAME=value'", "deep\n").success().stdout("came back with 0\n");
        run("run p --under no-such-tool", "").code(2).stderr(contains("cannot run `no-such-tool`"));
        workspace.script("gdb", "echo \"$@\"").write("my input", "3\n");
        run("run p --under './gdb --args' --input 'my input'", "")
            .success()
            .stdout(contains("-ex set args  < '/").and(contains("my input' --args /")));
    }

    workspace.case("p", "small", "5\n", "").write("other.txt", "6\n");
    run("run p --only small", "1\n").success().stdout("twice is 10\n");
    run("run p --input other.txt", "1\n").success().stdout("twice is 12\n");
    run("run p --only smal", "").code(2).stderr(contains("did you mean `small`?"));

    let copier = "fn main() { std::fs::copy(\"in.txt\", \"out.txt\").unwrap(); }";
    workspace.write("crates/p/src/bin/files.rs", copier);
    run("run p --bin files --input-file in.txt --output-file out.txt", "7\n")
        .success()
        .stdout("7\n");
    run("run p --bin files --input-file in.txt --output-file x", "")
        .code(1)
        .stderr(contains("did not write"));
    workspace.write("crates/p/src/bin/files.rs", "fn main() { oops }");
    run("run p --bin files", "")
        .code(1)
        .stdout("")
        .stderr(contains("CE p").and(contains("`oops`")));
}

#[test]
fn a_saved_case_says_where_its_answer_came_from_and_overwrites_nothing() {
    let workspace = doubler();
    let save = |name: &str, input: &str| {
        workspace.xtask(&format!("run p --save {name}")).write_stdin(input).assert()
    };
    let saved = |file: &str| workspace.read(&format!("crates/p/cases/{file}"));
    save("own", "1\nstop\nunread\n")
        .success()
        .stdout("twice is 2\n")
        .stderr(contains("with this output"));
    save("own", "2\n").code(2).stderr(contains("own.in exists"));
    save("../own", "2\n").code(2).stderr(contains("no name for a case"));
    assert_eq!([saved("own.in"), saved("own.ans")], ["1\nstop\nunread\n", "twice is 2\n"]);
    save("crash", "200\n").code(1).stderr(contains("with no answer"));
    assert_eq!(
        workspace.list("crates/p/cases"),
        ["crash.in", "own.ans", "own.in", "own.unconfirmed"]
    );

    workspace.write("crates/p/examples/brute.rs", ECHO);
    save("sure", "3\n")
        .success()
        .stderr(contains("the brute force's answer, which is not this output"));
    assert_eq!(saved("sure.ans"), "3\n");
}

#[test]
fn an_answer_saved_from_the_solution_gives_neither_ac_nor_wa() {
    let workspace = doubler();
    workspace.xtask("run p --save own").write_stdin("3\n").assert().success();
    assert_eq!(verdicts(results(&workspace.json("check", 0))), "own:RAN");
    workspace.case("p", "sample", "0\n", "twice is 0\n");
    workspace.run("check").success().stdout(contains("AC p: passed 1 case"));

    #[cfg(unix)]
    workspace.script("rejects", "exit 1").run("check --only own --checker rejects").code(1);

    workspace.write("crates/p/src/main.rs", DOUBLER.replace("* 2", "* 3"));
    let differs = contains("that the solution itself gave").and(contains("own.unconfirmed"));
    workspace.run("check").success().stdout(differs.and(contains("checker").not()));

    // An answer counts as confirmed once the user has edited it, or has deleted its `.unconfirmed`
    // file.
    workspace.write("crates/p/cases/own.ans", "twice is 9\n");
    assert_eq!(verdicts(results(&workspace.json("check", 0))), "own:AC sample:AC");
    workspace.write("crates/p/cases/own.ans", "twice is 6\r\n").run("check").success();
    std::fs::remove_file(workspace.path("crates/p/cases/own.unconfirmed")).unwrap();
    assert_eq!(verdicts(results(&workspace.json("check", 1))), "own:WA sample:AC");
}

#[cfg(unix)]
#[test]
fn at_a_terminal_each_line_is_answered_until_ctrl_d_or_ctrl_c() {
    let workspace = doubler();
    let mut terminal = Terminal::start(&workspace, "run p --save typed");
    terminal.expect("Ctrl-D ends it");
    terminal.press("21\n").expect("twice is 42");
    terminal.press("1\n2\n").expect("twice is 4");
    terminal.press("\x04").expect("Saved ");
    assert_eq!(terminal.exit_status(), Some(0));
    assert_eq!(workspace.read("crates/p/cases/typed.in"), "21\n1\n2\n");

    let mut terminal = Terminal::start(&workspace, "run p");
    terminal.press("stop\n").expect(" ms, ");
    assert_eq!(terminal.exit_status(), Some(0));

    let mut terminal = Terminal::start(&workspace, "run p");
    terminal.press("spin\n").expect("as process ");
    let id = terminal.expect(".");
    terminal.press("\x03").expect("Interrupted");
    assert_eq!(terminal.exit_status(), Some(130));
    assert!(!is_running(&id));

    // Like a debugger, this wrapper program reads the terminal itself and survives Ctrl-C.
    workspace.script(
        "tool",
        "trap 'echo caught' INT; echo ready; read word || read word; echo \"got $word\"",
    );
    let mut terminal = Terminal::start(&workspace, "run p --under ./tool");
    terminal.expect("ready");
    terminal.press("\x03more\n").expect("got more");
    assert_eq!(terminal.exit_status(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_pasted_line_that_the_terminal_cuts_short_is_refused_and_not_saved() {
    let workspace = TestWorkspace::with_settings("");
    for options in ["", "--input-file in.txt"] {
        let arguments = format!("run p --save long {options}");
        let terminal = &mut terminal::Terminal::start(&workspace, &arguments);
        terminal.expect("Type or paste");
        terminal.press(&"1 ".repeat(3000)).press("\n\x04");
        assert_eq!(terminal.exit_status(), Some(2));
        terminal.expect("cut a line short");
        assert_eq!(workspace.list("crates/p/cases"), [""; 0]);
    }
}
