//! A folder for each contest: making, naming and choosing problems.

use crate::support::*;
use itertools::Itertools;
use serde_json::{Value, json};
use std::fs;

/// A workspace without shared-io and the kit, so that its problems build quickly.
pub fn bare_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write(
        "Cargo.toml",
        "# Mine.\n[workspace]\nmembers = [\n    'crates/*', # all\n]\nresolver = '3'\n\n\
         [profile.release]\nopt-level = 0\n\n[workspace.metadata.judge]\ntime-limit-ms = 20000\n",
    );
    workspace
}

/// Makes the problem in `folder` echo its input, with one case that it passes.
fn write_passing_solution(workspace: &TestWorkspace, folder: &str) {
    workspace.write(&format!("{folder}/src/main.rs"), ECHO);
    workspace.write(&format!("{folder}/cases/1.in"), "1\n");
    workspace.write(&format!("{folder}/cases/1.ans"), "1\n");
}

fn problem_names(report: &Value) -> String {
    results(report).iter().map(|result| text(&result["problem"])).dedup().join(" ")
}

#[test]
fn contests_are_made_named_and_chosen() {
    let workspace = bare_workspace();
    let before = workspace.read("Cargo.toml").replace('\n', "\r\n");
    workspace.write("Cargo.toml", &before);
    workspace.run("new zeta/a zeta/b zeta/c").success();
    workspace.run("new alpha/a alpha/b").success();
    let after = before.replace("# all\r\n", "# all\r\n    \"contests/*/*\",\r\n");
    assert_eq!(workspace.read("Cargo.toml"), after);
    workspace.run("new alpha/c zeta/a").code(2).stderr(contains("`zeta/a` is taken"));
    assert_eq!(workspace.list("contests/alpha"), ["a", "b"]);

    write_passing_solution(&workspace, "contests/zeta/a");
    write_passing_solution(&workspace, "contests/alpha/a");
    workspace.append("contests/zeta/b/src/main.rs", "// A note starts nothing.");
    let report = workspace.json("check zeta", 0);
    assert_eq!(problem_names(&report), "zeta/a");
    assert_eq!(report["not_started"], json!(["zeta/b", "zeta/c"]));
    workspace.run("check").success().stdout(contains("not started: alpha/b, zeta/b, zeta/c\n"));
    let judged = contains("there are no cases").and(contains("still as the template left it"));
    workspace.run("check zeta/b").code(2).stdout(judged);
    workspace.run("run zeta").code(2).stderr(contains("such as `zeta/a`"));
    assert_eq!(problem_names(&workspace.json("check --shard 1/2", 0)), "alpha/a zeta/a");

    workspace.run("check a").success().stderr(contains("a is alpha/a"));
    let within_zeta = |arguments: &str| {
        workspace.xtask(arguments).current_dir(workspace.path("contests/zeta")).assert().success()
    };
    within_zeta("check a").stderr(contains("a is zeta/a"));
    within_zeta("check").stdout(contains("zeta/a").and(contains("alpha").not()));
    workspace.run("new omega/z").success();
    workspace.run("check a").code(2).stderr(contains("any of: alpha/a, zeta/a"));
    fs::remove_dir_all(workspace.path("contests/omega")).unwrap();
    workspace.run("check a").success().stderr(contains("a is alpha/a"));
    workspace.run("bundle a --no-verify").success();
    assert_eq!(workspace.list("target/submissions"), ["alpha-a.rs"]);

    if has("git") {
        let author = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false";
        for git in ["init", "add contests crates Cargo.*", &format!("{author} commit -m first")] {
            let mut command = assert_cmd::Command::new("git");
            command.args(git.split(' ')).current_dir(workspace.path("")).assert().success();
        }
        workspace.run("new zeta/d").success();
        write_passing_solution(&workspace, "contests/zeta/d");
        assert_eq!(problem_names(&workspace.json("check --since HEAD", 0)), "zeta/d");
    }

    for (contest, answer) in [("alpha", 1), ("zeta", 2)] {
        let source = format!("fn main() {{ println!(\"{answer}\") }}");
        workspace.write(&format!("contests/{contest}/a/src/bin/slow.rs"), source);
    }
    workspace.run("check alpha/a --bin slow").success().stderr(contains("`alpha-a-slow`"));
    let report = workspace.json("check zeta/a --bin slow", 1);
    assert_eq!(report["results"][0]["repeat"], "xtask check zeta/a --bin slow --only 1");
    workspace.run("check alpha/a --bin slow").success();
}

#[test]
fn the_workspace_stays_loadable_or_the_cause_is_named() {
    let workspace = bare_workspace();
    let before = workspace.read("Cargo.toml");
    workspace.run("check").code(2).stderr(contains("there is no problem yet"));
    workspace.write(".templates/Cargo.toml", "[package]\nname = '{{name}}'\nedition = '1900'");
    workspace.run("new one/a").code(2).stderr(contains("was not made"));
    assert_eq!(workspace.read("Cargo.toml"), before);
    assert!(!workspace.path("contests").exists());

    fs::remove_dir_all(workspace.path(".templates")).unwrap();
    workspace.run("new one/a").success();
    workspace.write("contests/one/notes/plan.txt", "");
    let advice = || contains("notes has no Cargo.toml").and(contains("add \"contests/one/notes\""));
    workspace.run("check").code(2).stderr(advice());
    workspace.run("new one/b").code(2).stderr(advice());

    fs::remove_dir_all(workspace.path("contests/one")).unwrap();
    workspace.run("new flat").success();
    fs::remove_dir_all(workspace.path("contests")).unwrap();
    workspace.run("check").code(2).stderr(contains("\"contests/*/*\" matches no folder"));
}

#[test]
fn a_named_templates_files_override_the_default_templates() {
    let workspace = TestWorkspace::new();
    workspace.append("Cargo.toml", "[workspace.package]\nrust-version = '1.63'");
    workspace.write(".templates/src/main.rs", "fn main() {}").write(".templates/notes.txt", "all");
    workspace.write(".templates-graph/src/main.rs", "fn main() { /* {{name}} */ }");
    workspace.run("new one/a --template graf").code(2).stderr(contains("did you mean `graph`?"));
    workspace.run("new one/a --template graph").success();
    assert_eq!(workspace.read("contests/one/a/src/main.rs"), "fn main() { /* one-a */ }\n");
    assert_eq!(workspace.read("contests/one/a/notes.txt"), "all\n");
    let manifest = workspace.read("contests/one/a/Cargo.toml");
    assert!(manifest.contains("try-limits = true") && !manifest.contains("rust-version"));

    workspace.write(".templates-graph/src/main.rs", "fn main() { changed() }");
    assert_eq!(workspace.json("check", 0)["not_started"], json!(["one/a"]));
}

#[test]
fn an_old_shared_io_gets_a_warning_and_a_first_release_template_counts_as_not_started() {
    let workspace = bare_workspace();
    workspace
        .library("shared-io", "", "")
        .append("Cargo.toml", "[workspace.dependencies]\nshared-io.path = 'crates/shared-io'");
    workspace.run("new old").success().stderr(contains("`cargo update`"));
    workspace.append("crates/shared-io/Cargo.toml", "[features]\nlean = []");
    workspace.run("new new").success().stderr("");

    // The first release recorded no fingerprint.
    let manifest = workspace.read("crates/old/Cargo.toml").replace("fingerprint", "other");
    let source = "use shared_io::{Io, Result};\n\
        fn solve(io: &mut Io) -> Result { let _n: usize = io.read()?;\n\
        todo!(\"read with `io.read()?`, and answer with `io.writeln(..)`\") }\n\
        fn main() { shared_io::run(solve); }";
    workspace.write("crates/old/Cargo.toml", manifest).write("crates/old/src/main.rs", source);
    assert_eq!(workspace.json("check", 0)["not_started"], json!(["new", "old"]));
}

#[test]
fn only_a_source_in_a_known_language_is_a_solution() {
    needs!("python3");
    let workspace = bare_workspace();
    workspace.run("new one/a one/b").success();
    workspace.write("contests/one/a/cases/1.in", "").write("contests/one/a/cases/1.ans", "1");
    for name in "sol.py sol.py~ #sol.py# .sol.py.swp sol.py.bak sol sol.o sol.c/notes".split(' ') {
        workspace.write(&format!("contests/one/a/{name}"), "print(2)");
    }
    // An alternative solution in `src/bin` does not count as starting `src/main.rs`.
    workspace.write("contests/one/a/src/bin/slow.rs", ECHO);
    let report = workspace.json("check one", 1);
    assert_eq!(verdicts(results(&report)), "1:WA");
    assert!(text(&report["results"][0]["message"]).contains("got \"2\""), "{report}");

    workspace.write("contests/one/b/sol.go", "package main");
    workspace.run("check one").stderr(contains("sol.go is in no known language"));
}

#[cfg(unix)]
#[test]
fn a_file_named_sol_is_the_solution_of_a_problem_that_is_not_started() {
    let workspace = TestWorkspace::new();
    workspace.run("new one two").success();
    workspace
        .case("one", "sample", "1\n", "1\n")
        .write("crates/one/sol.rs", "fn main() { println!(\"1\") }");
    assert_eq!(verdicts(results(&workspace.json("check", 0))), "sample:AC");
    workspace.script("crates/one/wrong", "echo 2").run("check one --program wrong").code(1);
    workspace.run("bundle one").success();
    assert_eq!(workspace.read("target/submissions/one.rs"), workspace.read("crates/one/sol.rs"));
}

#[test]
fn two_written_solutions_are_an_error_that_names_both() {
    let workspace = bare_workspace();
    workspace.run("new one/a").success();
    workspace.write("contests/one/a/sol.cpp", "int main() {}");
    let assert_both_named = |other: &str| {
        for command in ["check", "check a", "run a", "stress a", "bundle a"] {
            workspace.run(command).code(2).stderr(contains("sol.cpp").and(contains(other)));
        }
    };
    workspace.write("contests/one/a/sol.py", "print(1)");
    assert_both_named("sol.py");
    fs::remove_file(workspace.path("contests/one/a/sol.py")).unwrap();
    write_passing_solution(&workspace, "contests/one/a");
    assert_both_named("main.rs");
    workspace.write("echo.rs", ECHO).run("check a --program echo.rs").success();
}

#[test]
fn an_untouched_template_is_no_solution_in_any_language() {
    needs!("python3");
    let workspace = bare_workspace();
    workspace.run("new one/copied").success();
    workspace.write(".templates/sol.cpp", "// {{title}}\nint main() {}");
    workspace.write(".templates/sol.py", "name = '{{name}}'");
    workspace.run("new one/rust one/python one/idle").success();
    workspace.write(".templates/sol.cpp", "int main() { return 0; }");
    workspace.write("contests/one/copied/sol.cpp", workspace.read(".templates/sol.cpp"));
    workspace.append("contests/one/idle/sol.py", "# A note starts nothing.");
    write_passing_solution(&workspace, "contests/one/rust");
    workspace.append("contests/one/python/sol.py", "print(1)");
    workspace.write("contests/one/python/cases/1.in", "");
    workspace.write("contests/one/python/cases/1.ans", "1");
    let report = workspace.json("check", 0);
    assert_eq!(problem_names(&report), "one/python one/rust");
    assert_eq!(report["not_started"], json!(["one/copied", "one/idle"]));
}
