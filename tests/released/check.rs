//! `check` and `bench`: what they select, their verdicts and exit statuses, and the reports.

use super::support::{Target, Workspace, column, finish, text};
use serde_json::{Value, json};

fn problems(report: &Value) -> Vec<&str> {
    let mut names = column(report, "problem");
    names.dedup();
    names
}

/// The problem `calls` uses the released API of shared-io and lattice. `split` uses the kit's API
/// for checkers, and `guess` its API for interactors.
#[test]
fn the_whole_workspace_passes() {
    let workspace = Workspace::open();
    let report = workspace.json("check --jobs 2", 0);
    assert_eq!(report["version"], 1);
    assert_eq!(problems(&report), ["calls", "echo", "guess", "split", "total"]);
    for result in report["results"].as_array().unwrap() {
        assert_eq!(result["verdict"], "AC");
        assert!(result["cpu_ms"].is_number() && result["wall_ms"].is_number(), "{result}");
        assert!(result["memory_kib"].is_u64(), "{result}");
    }
    let caught = &report["wrong_solutions"][0];
    let keys = ["problem", "name", "verdict", "case"];
    assert_eq!(keys.map(|key| text(&caught[key])), ["total", "first-only", "WA", "sample"]);

    let mut cases = ["one", "sample", "generated/one-to-five"].map(String::from).to_vec();
    cases.extend((1..=20).map(|number| format!("generated/random-{number}")));
    assert_eq!(column(&workspace.json("check total", 0), "case"), cases);
}

#[test]
fn problems_are_selected_by_name_folder_shard_and_change() {
    let workspace = Workspace::open();
    assert_eq!(problems(&workspace.json("check echo split -j 1", 0)), ["echo", "split"]);
    assert_eq!(problems(&workspace.json("check --shard 2/2", 0)), ["echo", "split"]);
    assert_eq!(workspace.json("check --shard 9/9", 0)["results"], json!([]));

    let mut within = workspace.xtask("check --json ../../within.json");
    within.current_dir(workspace.path("crates/echo"));
    finish(within, "", 0);
    assert_eq!(problems(&serde_json::from_str(&workspace.read("within.json")).unwrap()), ["echo"]);

    crate::support::needs!("git");
    workspace.write(".gitignore", "target/\n*.json\n");
    let author = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false";
    for git in ["init", "add .", &format!("{author} commit --no-verify --message first")] {
        finish(workspace.command("git", git), "", 0);
    }
    assert_eq!(workspace.json("check --since HEAD", 0)["results"], json!([]));
    workspace.write_case("crates/echo/cases/new", "1\n", "1\n");
    assert_eq!(problems(&workspace.json("check --since HEAD", 0)), ["echo"]);
}

#[test]
fn a_folder_of_cases_is_read_as_people_save_it() {
    let workspace = Workspace::open();
    workspace.write_case("data/10", "a\n", "\u{FEFF}a\r\n\x1A");
    workspace.write("data/9.in", "b\n");
    workspace.write("data/9.out", "b");
    workspace.write_case("data/deep/a/same", "c\n", "c\n");
    workspace.write_case("data/deep/b/same", "d\n", "d\n");
    let report = workspace.json("check echo --cases data", 0);
    assert_eq!(column(&report, "case"), ["9", "10", "deep/a/same", "deep/b/same"]);
}

#[test]
fn a_failure_has_its_keys_in_every_report() {
    let workspace = Workspace::open();
    let wrong = workspace.judge("echo --junit report.xml", "mine\n", "theirs\n", "WA");
    for (key, part) in [("input", "mine"), ("output", "mine"), ("expected", "theirs")] {
        assert!(text(&wrong[key]).contains(part), "{wrong}");
    }
    assert!(wrong["message"].is_string() && text(&wrong["repeat"]).contains("check echo"));
    assert_eq!(workspace.read(text(&wrong["input_file"])), "mine\n");

    let junit = workspace.read("report.xml").replace('\'', "\"");
    for part in ["<testsuite ", "name=\"echo\"", "name=\"case\"", "<failure ", "type=\"WA\""] {
        assert!(junit.contains(part), "{part} is not in {junit}");
    }

    let mut in_actions = workspace.xtask("check echo --cases one");
    in_actions.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", workspace.path("summary"));
    assert!(finish(in_actions, "", 1).contains("::error file=crates/echo/src/main.rs"));
    assert!(workspace.read("summary").contains("WA"));

    let crash = workspace.judge("echo", "complain and exit with: 3\n", "done\n", "RE");
    assert!(text(&crash["stderr"]).contains("my complaint"));
}

#[test]
fn a_checked_build_finds_an_overflow() {
    let workspace = Workspace::open();
    workspace.judge("echo", "add one to the byte: 255\n", "done\n", "AC");
    workspace.judge("echo --checked", "add one to the byte: 255\n", "done\n", "RE");
}

#[test]
fn a_failure_outside_any_case_has_a_name_in_place_of_one() {
    let workspace = Workspace::open();
    let failure = |arguments: &str, status| {
        let report = workspace.json(arguments, status);
        let results = column(&report, "case").into_iter().zip(column(&report, "verdict"));
        let failures = results.filter(|(_, verdict)| *verdict != "AC");
        failures.map(|(case, verdict)| format!("{case} {verdict}")).collect::<Vec<_>>()
    };
    workspace.write("crates/broken/Cargo.toml", "[package]\nname = 'broken'\nedition = '2021'\n");
    workspace.write("crates/broken/src/main.rs", "fn main() { missing() }\n");
    workspace.write_case("crates/broken/cases/sample", "1\n", "1\n");
    assert_eq!(failure("check broken echo", 1), ["build CE"]);

    workspace.remove("crates/echo/cases/sample.out");
    assert_eq!(failure("check echo", 2), ["sample JE"]);
    workspace.remove("crates/echo/cases");
    assert_eq!(failure("check echo", 2), ["cases JE"]);

    let manifest = workspace.read("crates/total/Cargo.toml");
    workspace.write("crates/total/Cargo.toml", &manifest.replace("\"WA\"", "\"RE\""));
    assert_eq!(failure("check total", 2), ["wrong/first-only JE"]);
}

#[test]
fn help_exits_with_0_and_a_mistaken_command_with_2() {
    let workspace = Workspace::open();
    // `bench --io` needs this repository's own workspace, so this only checks that the flag is
    // accepted.
    for fine in ["--help", "--version", "check --help", "bench --io --help"] {
        assert!(!workspace.run(fine, 0).is_empty());
    }
    for mistaken in [
        "no-such-command",
        "check --no-such-option",
        "check no-such-problem",
        "check echo --only no-such-case",
        "check echo --program no-such-program",
        "check --shard 3/2",
    ] {
        workspace.run(mistaken, 2);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_with_130() {
    let workspace = Workspace::open();
    let started = workspace.path("started");
    workspace.write_case("one/case", &format!("create and wait: {}", started.display()), "done");
    let runner = workspace.start("check echo --cases one");
    super::support::wait_for(|| started.exists().then_some(()));
    assert_eq!(runner.interrupt(), Some(130));
}

#[test]
fn bench_times_programs_that_agree() {
    let workspace = Workspace::open();
    let rival = workspace.build(Target::Example, "rarely-wrong");
    let echo = workspace.build(Target::Binary, "echo");
    let printed = workspace.run(&format!("bench total --runs 1 --against {rival}"), 0);
    assert!(printed.contains("rarely-wrong"), "{printed}");
    workspace.run("bench echo split --runs 1", 0);
    let input = "--input crates/total/cases/sample.in";
    workspace.run(&format!("bench total {input} --runs 2 --against {rival} --against {echo}"), 1);
}
