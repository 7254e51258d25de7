//! Folders that other tools have made, and a path to a source in place of a problem's name.

use crate::support::*;

const SUITE: &str = "---\ntype: Batch\ntimelimit: 3s 500ms\nmatch: Lines\n\ncases:\n  - name: sample1\n    \
    in: |\n      4\n    out: |\n      8\n\nextend:\n  - type: Text\n    path: \"./a\"\n    \
    in: /in/*.txt\n    out: /out/*.txt\n";

#[test]
fn every_command_takes_a_source_in_a_folder_from_online_judge_tools() {
    needs!("python3");
    let folder = TestWorkspace::plain();
    folder.write("main.py", "print(2 * min(int(input()), 6))\n");
    folder.write("test/sample-1.in", "4\n").write("test/sample-1.out", "8\n");
    for command in ["check main.py", "check", "check main"] {
        assert_eq!(verdicts(results(&folder.json(command, 0))), "sample-1:AC");
    }
    folder.run("run main.py --only sample-1").success().stdout("8\n");
    folder.run("bundle main.py --stdout").success().stdout(folder.read("main.py"));

    folder.run("add format").success();
    folder.run("add brute").success();
    assert_eq!(folder.list("examples"), ["brute.py"]);
    folder.write("format.txt", "n: u32 in 1..=9").write("examples/brute.py", DOUBLE_IN_PYTHON);
    folder.run("stress main.py --seed 1 --runs 100 --save").code(1);
    assert_eq!(folder.read("test/stress-1.in"), "7\n");

    folder.run("generate main.py --out made").success();
    assert!(!folder.list("made").is_empty());
    folder.write(
        "statement.md",
        "## Input\nThe first line contains an integer $n$ ($1 \\le n \\le 8$).",
    );
    folder
        .run("draft main.py --statement statement.md --stdout")
        .success()
        .stdout(contains("1..=8"));
    for command in ["generate --out made", "draft --statement statement.md", "add checker"] {
        folder.run(&format!("{command} other/mian.py")).code(2).stderr(contains("mian.py"));
    }
}

#[test]
fn a_lone_rust_file_that_uses_shared_io_is_told_of_workspaces() {
    let folder = TestWorkspace::plain();
    folder.write("test/sample-1.in", "4\n").write("test/sample-1.out", "8\n");
    let hint = || contains("hint: only a crate that depends on shared-io");
    for source in
        ["use shared_io::input;\nfn main() {}", "fn main() { shared_io::run(|_| Ok(())) }"]
    {
        folder.write("main.rs", source);
        for command in ["check main.rs", "bundle main.rs"] {
            folder.run(command).code(1).stdout(hint());
        }
    }
    folder.write("main.rs", "fn main() { let shared_io: u8 = \"\"; }");
    folder.run("check main.rs").code(1).stdout(hint().not());
}

#[test]
fn the_example_format_applies_only_once_it_is_edited() {
    needs!("python3");
    let folder = TestWorkspace::plain();
    // The sample fits the example, but the solution fails on any longer list.
    folder.write("main.py", "assert int(input()) == 1\nprint(input())\n");
    folder.write("cases/1.in", "1\n5\n").write("cases/1.ans", "5\n");
    folder.run("add format").success();
    folder.run("check").success().stderr(contains("format.txt is still the example"));

    let example = folder.read("format.txt");
    let declarations = Vec::from_iter(example.lines().filter(|line| !line.starts_with("//")));
    folder.write("format.txt", declarations.join("\n"));
    folder.run("check").code(1).stdout(contains("RE main.py, largest/"));
}

#[test]
fn a_problem_of_atcoder_cli_is_found_from_its_contests_folder() {
    needs!("python3");
    let folder = TestWorkspace::plain();
    for (problem, answer) in [("a", "8\n"), ("b", "9\n")] {
        folder.write(&format!("{problem}/main.py"), DOUBLE_IN_PYTHON);
        folder.write(&format!("{problem}/tests/sample-1.in"), "4\n");
        folder.write(&format!("{problem}/tests/sample-1.out"), answer);
    }
    folder.run("check a/main.py").success();
    folder.run("check b").code(1).stdout(contains("check --program b/main.py --only sample-1"));
    folder.run("check").code(2).stderr(contains("a/main.py, b/main.py"));
}

#[test]
fn an_error_names_what_is_missing_and_what_was_found() {
    needs!("python3");
    let folder = TestWorkspace::plain();
    folder.write("main.py", DOUBLE_IN_PYTHON).write("data/1.in", "4\n").write("data/1.out", "8\n");
    folder.run("check").code(2).stdout(contains("`--cases data`"));
    folder.run("check --cases data").success();
    folder.run("check main.cpp").code(2).stderr(contains("no program at main.cpp"));
    folder.write("other.py", "").write("brute.py", "");
    folder.run("check").code(2).stderr(contains("after the command: main.py, other.py\n"));
}

#[test]
fn a_contest_of_cargo_compete_gives_each_source_its_own_cases_and_its_crates() {
    let folder = TestWorkspace::plain();
    let manifest = "[package]\nname = 'abc'\nversion = '0.1.0'\nedition = '2021'\n\
        [[bin]]\nname = 'abc-a'\npath = 'src/bin/a.rs'\n[dependencies]\ntwice.path = 'twice'\n";
    folder
        .write("Cargo.toml", manifest)
        .write("twice/Cargo.toml", "[package]\nname = 'twice'\nedition = '2021'");
    folder.write(
        "twice/src/lib.rs",
        "pub fn of(text: &str) -> u32 { 2 * text.trim().parse::<u32>().unwrap() }",
    );
    let source = "fn main() { println!(\"{}\", twice::of(&std::io::read_to_string(std::io::stdin()).unwrap())) }";
    folder.write("src/bin/a.rs", source).write("src/bin/b.rs", "fn main() {}");
    folder.write("testcases/a.yml", SUITE).write("testcases/b.yml", SUITE.replace("./a", "./b"));
    folder.write("testcases/a/in/more.txt", "5\n").write("testcases/a/out/more.txt", "10\n");

    assert_eq!(verdicts(results(&folder.json("check src/bin/a.rs", 0))), "sample1:AC more:AC");
    assert_eq!(verdicts(results(&folder.json("check b", 1))), "sample1:WA");
    folder.run("bundle a --stdout").success().stdout(contains("pub fn of("));
    folder.write("main.rs", "fn main() {}");
    folder.run("check main.rs").code(2).stdout(contains("`--cases testcases/a.yml`"));
    std::fs::remove_file(folder.path("testcases/b.yml")).unwrap();
    folder.run("check b").code(2).stdout(contains("no cases in testcases/b"));
}

#[test]
fn a_test_suites_limit_and_tolerance_apply_and_its_mistakes_are_named() {
    needs!("python3");
    let folder = TestWorkspace::plain();
    folder.write("main.py", "print(8.001)").write("testcases/a.yml", SUITE);
    folder.run("check").code(1);
    let float =
        SUITE.replace("Lines", "\n  Float:\n    relative_error: ~\n    absolute_error: 1e-2");
    folder.write("testcases/a.yml", &float).run("check").success();
    for (old, new, complaint) in [
        ("3s 500ms", "soon", "a.yml: `timelimit`"),
        ("Lines", "Words", "`match` must be"),
        ("in: |\n      4", "in: 004", "case 1: `in` must be a text"),
    ] {
        folder.write("testcases/a.yml", SUITE.replace(old, new));
        folder.run("check").code(2).stdout(contains(complaint));
    }
    folder
        .write("other.yml", "")
        .run("check --cases other.yml")
        .code(2)
        .stdout(contains("`type: Batch`"));
    folder.write("testcases/a.yml", SUITE.replace("Lines", "\n  Checker:\n    cmd: touch ran"));
    folder.run("check").code(2).stderr(contains("without --checker"));

    let workspace = TestWorkspace::new();
    workspace.write("a.yml", float).run("new p --from a.yml").success();
    assert_eq!(workspace.read("crates/p/cases/sample1.ans"), "8\n");
    assert_eq!(crate::importing::settings_of(&workspace, "p")["time-limit-ms"], 3500);
}

#[test]
fn in_a_workspace_a_source_is_judged_on_the_cases_nearest_to_it() {
    needs!("python3");
    let workspace = TestWorkspace::with_settings("");
    workspace.problem("q", ECHO, "").case("p", "own", "4\n", "8\n");
    workspace.write("crates/q/test/fetched.in", "4\n").write("crates/q/test/fetched.out", "8\n");
    workspace.write("src/aside/test/near.in", "4\n").write("src/aside/test/near.out", "8\n");
    for source in ["crates/p/try.py", "try.py", "src/aside/main.py"] {
        workspace.write(source, DOUBLE_IN_PYTHON);
    }
    for (names, expected) in [
        ("crates/p/try.py", "own:AC"),
        ("q try.py", "fetched:AC"),
        ("src/aside/main.py", "near:AC"),
    ] {
        assert_eq!(verdicts(results(&workspace.json(&format!("check {names}"), 0))), expected);
    }
    workspace.run_in("crates/p", "run try.py --only own").success().stdout("8\n");
}
