//! What `check` and `bundle` say to a contestant, also where no output can be judged.

use crate::languages::plain_folder;
use crate::support::*;

/// A workspace whose problem is to add two numbers. Its solution prints the Rust expression
/// `reply`.
fn adding_problem(reply: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_settings("");
    let main = format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let n: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
            println!(\"{{}}\", {reply});
        }}"
    );
    workspace.write("crates/p/src/main.rs", main);
    workspace.write("crates/p/format.txt", "a: i64 in 1..=2e9, b: i64 in 1..=2e9");
    workspace.case("p", "1", "1 2\n", "3\n").case("p", "2", "2 2\n", "4\n");
    workspace
}

fn lines(workspace: &TestWorkspace, arguments: &str, status: i32) -> Vec<String> {
    let run = workspace.xtask(arguments).env_remove("RUST_BACKTRACE").assert().code(status);
    stdout(&run).lines().map(String::from).collect()
}

#[test]
fn a_pass_is_three_lines() {
    let said = lines(&adding_problem("i64::from(n[0]) + i64::from(n[1])"), "check", 0);
    assert!(said[0].starts_with("AC p: passed 2 cases; "), "{said:?}");
    assert_eq!(said[1], "reached: 4 of 4 limits");
    assert!(said[2].starts_with("nearest to a limit: ") && said.len() == 3, "{said:?}");
}

#[test]
fn a_wrong_answer_leads_with_the_next_step_and_gives_each_hint_once() {
    let workspace = adding_problem("0 * n[0]");
    workspace.case("p", "1", "1 2\n", "1 2\n").case("p", "2", "2 2\n", "2 2\n");
    let said = lines(&workspace, "check", 1);
    assert!(said[0].starts_with("WA p, 1: "), "{said:?}");
    let input = std::path::Path::new("crates").join("p").join("cases").join("1.in");
    assert!(said[1].starts_with("next: ") && said[1].contains(input.to_str().unwrap()), "{said:?}");
    assert!(said[2].contains("add checker p") && said[2].contains("compare = \"none\""));
    assert_eq!(said.iter().filter(|line| line.starts_with("hint: ")).count(), 1);
    assert_eq!(said.last().unwrap(), "WA p: passed 0 of 2 cases");
}

#[test]
fn with_no_comparison_any_output_passes_but_a_crash_fails() {
    let workspace = adding_problem("n[0] - n[1]");
    workspace.write("crates/p/cases/3.in", "5 5\n");
    let report = workspace.json("check --compare none", 0);
    assert_eq!(verdicts(results(&report)), "1:RAN 2:RAN 3:RAN");
    assert!(!report["limits"].as_array().unwrap().is_empty());

    // The problem gets an unfilled checker template, as it may from an import. That must not stop
    // `bundle`.
    workspace.append("crates/p/Cargo.toml", "compare = 'none'").run("add checker p").success();
    workspace.run("bundle").success().stdout(contains("ran 3 cases, but no output was compared"));

    let said = lines(&adding_problem("n[0] + n[1]"), "check --compare none", 1);
    assert!(
        said.last().unwrap().starts_with("RE p: passed 2 cases; failed on largest/"),
        "{said:?}"
    );
}

#[test]
fn an_interactive_problem_bundles_with_no_interactor_if_it_compiles() {
    let workspace = adding_problem("n[0]");
    workspace.run("add interactor p").success();
    workspace.run("check").code(2).stdout(contains("`bundle` works"));
    workspace.run("bundle").success().stdout(contains("was not run: the interactor"));
    workspace.write("crates/p/src/main.rs", "fn main() { missing() }").run("bundle").code(1);
}

#[test]
fn a_log_mentions_a_build_once_and_a_plain_folders_problem_is_named_after_its_source() {
    let count_lines = |run: &assert_cmd::assert::Assert, wanted: &str| {
        let log = String::from_utf8_lossy(&run.get_output().stderr);
        log.lines().filter(|line| *line == wanted).count()
    };
    // Each solution is built twice, with and without checks, but the log must mention it only once.
    let workspace = adding_problem("i64::from(n[0]) + i64::from(n[1])");
    assert_eq!(count_lines(&workspace.run("check").success(), "Building 1 program"), 1);

    let folder = plain_folder();
    folder.write("sum.rs", workspace.read("crates/p/src/main.rs"));
    folder.write("format.txt", workspace.read("crates/p/format.txt"));
    folder.write("cases/1.in", "1 2\n").write("cases/1.ans", "3\n");
    let run = folder.run("check --program sum.rs").success().stdout(contains("AC sum.rs: "));
    assert_eq!(count_lines(&run, "Compiling: sum.rs"), 1);
    let report = folder.json("check --program './sum.rs unused' --cases cases", 0);
    assert_eq!(report["results"][0]["problem"], "sum.rs");
}

#[test]
fn an_interpreted_solution_is_not_said_to_be_compiled() {
    needs!("python3");
    let folder = TestWorkspace::plain();
    folder.write("a.py", DOUBLE_IN_PYTHON).write("cases/1.in", "1\n").write("cases/1.ans", "2\n");
    folder.run("check a.py").success().stderr(contains("Compiling").not());
}
