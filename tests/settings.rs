//! Finding, configuring and building problems.

use crate::support::*;

#[test]
fn a_bad_setting_is_refused_with_its_file_and_key() {
    let complaints = [
        ("time-limit = 5", "unknown key `time-limit`; did you mean `time-limit-ms`?"),
        ("time-limit-ms = 0", "`time-limit-ms` = 0: must be a whole number from 10"),
        ("memory-limit-mib = '64'", "`memory-limit-mib` = \"64\""),
        ("absolute-tolerance = 1e6", "minus sign missing"),
        ("relative-tolerance = nan", "`relative-tolerance`"),
        ("compare = 'words'", "one of lines, tokens, exact"),
        ("checker = []", "must be a path, or a list of a command's words"),
        ("input-file = '../in.txt'", "with no folder"),
        ("wrong.slow = 'AC'", "one of WA, TLE"),
    ];
    for (setting, complaint) in complaints {
        let place = "crates/p/Cargo.toml, [package.metadata.judge]";
        TestWorkspace::with_settings(setting)
            .run("check")
            .code(2)
            .stderr(contains(place).and(contains(complaint)));
    }
    let workspace = TestWorkspace::with_settings("");
    workspace
        .run("check --time-limit-ms 1")
        .code(2)
        .stderr(contains("the command line: `time-limit-ms`"));
    workspace
        .append("Cargo.toml", "colour = 1")
        .run("check")
        .code(2)
        .stderr(contains("[workspace.metadata.judge]: unknown key `colour`"));
}

#[test]
fn the_problem_overrides_the_workspace_and_the_command_line_overrides_both() {
    let workspace = TestWorkspace::with_settings("");
    workspace
        .case("p", "c", "say A", "a")
        .append("Cargo.toml", "ignore-case = true")
        .judge_scripted("", 0);
    workspace.append("crates/p/Cargo.toml", "ignore-case = false");
    assert_eq!(verdicts(&workspace.judge_scripted("", 1)), "c:WA");
    assert_eq!(verdicts(&workspace.judge_scripted("--ignore-case=false", 1)), "c:WA");
    workspace.judge_scripted("--ignore-case", 0);
}

#[test]
fn problems_are_chosen_by_name_by_path_or_by_the_current_directory() {
    let workspace = TestWorkspace::new();
    workspace
        .problem("queen", ECHO, "")
        .case("queen", "q", "1", "1")
        .problem("rook", ECHO, "")
        .case("rook", "r", "1", "2");
    workspace.library("geometry", "", "");
    assert_eq!(verdicts(results(&workspace.json("check", 1))), "q:AC r:WA");
    assert_eq!(verdicts(results(&workspace.json("check crates/queen/", 0))), "q:AC");
    workspace.xtask("check").current_dir(workspace.path("crates/queen/src")).assert().success();
    workspace.run("check quen").code(2).stderr(contains("did you mean `queen`?"));
    workspace.run("check --cases crates").code(2).stderr(contains("name one problem"));
    workspace
        .run("check queen --program Cargo.lockk")
        .code(2)
        .stderr(contains("there is no program at"));
}

#[test]
fn a_crate_that_stops_compiling_is_ce_and_the_rest_still_run() {
    let workspace = TestWorkspace::new();
    workspace.problem("a", ECHO, "").problem("b", ECHO, "").problem(
        "c",
        ECHO,
        "[dependencies]\nlib.path = '../lib'",
    );
    workspace
        .library("lib", "", "")
        .case("a", "1", "1", "1")
        .case("b", "1", "1", "1")
        .case("c", "1", "1", "1");
    workspace.run("check").success();
    workspace
        .write("crates/a/src/main.rs", "fn main() { oops }")
        .write("crates/lib/src/lib.rs", "pub fn f() { slip }");
    let report = workspace.json("check", 1);
    assert_eq!(verdicts(results(&report)), "build:CE 1:AC build:CE");
    assert!(
        text(&report["results"][0]["message"]).contains("`oops`")
            && text(&report["results"][2]["message"]).contains("`slip`")
    );
}

#[test]
fn a_checked_build_catches_what_a_release_build_wraps() {
    let workspace = TestWorkspace::new();
    workspace
        .problem("p", "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 1) }", "")
        .case("p", "c", "", "0");
    workspace.run("check").success();
    workspace.run("check --checked").code(1).stdout(contains("RE p").and(contains("main.rs:1:")));
}

#[test]
fn examples_that_would_overwrite_each_other_are_refused() {
    let workspace = TestWorkspace::new();
    for name in ["a", "b"] {
        workspace
            .problem(name, ECHO, "")
            .write(&format!("crates/{name}/examples/generate.rs"), ECHO);
    }
    workspace.run("check b").code(2).stderr(contains("name = \"a-generate\""));
}

#[test]
fn colour_appears_only_when_asked_for() {
    let workspace = TestWorkspace::with_settings("");
    let plain = || contains("AC p: passed 1 case").and(contains("\x1B").not());
    workspace.case("p", "c", "1", "1").run("check").success().stdout(plain());
    workspace
        .xtask("check")
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .assert()
        .success()
        .stdout(contains("\x1B[32mAC"));
    workspace
        .xtask("check")
        .env("CLICOLOR_FORCE", "1")
        .env("NO_COLOR", "1")
        .assert()
        .success()
        .stdout(plain());
}
