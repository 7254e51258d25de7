//! What a search concludes when a helper is broken, or an input is in doubt.

use crate::support::*;
use itertools::Itertools;
use serde_json::Value;

const LIST: &str = "n: usize in 1..=2e4\na: [i64 in 1..=1e9; n]";
const SUM: &str = "exec awk 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; printf \"%.0f\\n\", s }'";

fn folder(format: &str) -> TestWorkspace {
    let folder = TestWorkspace::with_format(format, "2\n5 7\n", "12\n");
    folder.script("sum", SUM);
    folder
}

/// Writes a solution that adds up its numbers. It first runs the awk statement `action` if
/// `condition` holds.
fn write_faulty_solution(folder: &TestWorkspace, condition: &str, action: &str) {
    let program = format!(
        "NR == 2 {{ if ({condition}) {action}; for (i = 1; i <= NF; i++) s += $i; print s }}"
    );
    folder.script("solution", &format!("exec awk '{program}'"));
}

fn doubt_kinds(report: &Value) -> Vec<&str> {
    report["doubts"].as_array().unwrap().iter().map(|doubt| text(&doubt["kind"])).collect()
}

#[test]
fn a_validator_that_rejects_every_generated_input_is_je() {
    let folder = folder(LIST);
    write_faulty_solution(&folder, "NF > 100", "exit 1");
    let count = folder.path("asked").display().to_string();
    for accepts in ["false", "grep -qx '5 7'"] {
        folder.script(
            "validator",
            &format!("echo >> {count}; {accepts} || {{ echo wants CRLF; exit 3; }}"),
        );
        for command in ["check", "stress --runs 5000 --stages small"] {
            folder.write("asked", "");
            let judged = folder.run(&format!("{command} --program solution --validator validator"));
            judged.code(2).stdout(contains("JE ").and(contains("wants CRLF")));
            assert!(folder.read("asked").len() < 300);
        }
    }
}

#[test]
fn every_largest_input_is_tried_though_the_validator_rejects_all_short_ones() {
    let folder = folder(LIST);
    write_faulty_solution(&folder, "NF > 100 && $1 == 1", "exit 1");
    for accepts in [
        "[ $n -eq 20000 ]",
        // This rejects the first of the largest inputs too.
        "[ $n -eq 20000 ] && ! grep -q '[02-9]'",
    ] {
        folder.script("strict", &format!("read n; {accepts} || exit 3"));
        let judged = folder.run("check --program solution --validator strict --jobs 1");
        judged.code(1).stdout(contains("RE "));
    }
    // This rejects the first attempt at every shape, so each needs a replacement.
    folder.script("strict", "read n; [ $n -gt 1000 ] && [ $n -lt 20000 ]");
    let judged = folder.run("check --program sum --validator strict --jobs 1");
    judged.success().stdout(contains("9 largest inputs broke no limit"));
}

#[test]
fn a_time_out_at_a_declared_size_is_tle_though_the_values_are_guessed() {
    let folder = folder("n: usize in 1..=2e4\na: [i64; n]");
    write_faulty_solution(&folder, "NF > 1000", "system(\"sleep 90\")");
    let report = folder.json("check --program solution --time-limit-ms 200", 1);
    assert_eq!(results(&report)[1]["verdict"], "TLE");

    // This solution hangs because of a guessed value, however short the input is.
    write_faulty_solution(&folder, "$1 != 5", "system(\"sleep 90\")");
    let report = folder.json("check --program solution --time-limit-ms 200", 0);
    assert_eq!(doubt_kinds(&report), ["guessed-values"]);
}

#[test]
fn a_crash_on_guessed_values_is_unsure_in_every_report() {
    let folder = folder("n: usize in 1..=2e4\na: [i64; n]");
    write_faulty_solution(&folder, "NF > 100", "exit 1");
    let mut check =
        folder.xtask("check --program solution --json r.json --junit r.xml --html r.html");
    check.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", folder.path("summary"));
    let shown = stdout(&check.assert().success());
    let (annotations, lines): (Vec<_>, Vec<_>) =
        shown.lines().partition(|line| line.starts_with("::"));
    assert!(lines.last().unwrap().starts_with("UNSURE solution: it gets RE"), "{shown}");
    assert!(
        annotations[0].starts_with("::warning ") && annotations[0].contains("guessed"),
        "{shown}"
    );
    let report: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    assert_eq!(
        (verdicts(results(&report)), doubt_kinds(&report)),
        ("1:AC".into(), vec!["guessed-values"])
    );
    assert!(folder.read(text(&report["doubts"][0]["input_file"])).starts_with("101\n"));
    for file in ["r.xml", "r.html", "summary"] {
        let page = folder.read(file);
        assert!(page.contains("UNSURE") && page.contains("guessed from the samples"), "{page}");
    }
    let shown = stdout(&folder.run("stress --program solution --runs 200").success());
    assert!(shown.lines().last().unwrap().starts_with("UNSURE solution:"), "{shown}");
}

#[test]
fn only_valid_inputs_count_as_the_largest() {
    let folder = folder(LIST);
    folder.script("short", "read n; [ $n -le 50 ] || { echo too long; exit 3; }");
    let report = folder.json("check --program sum --validator short", 0);
    assert_eq!(
        (doubt_kinds(&report), &report["limits"]),
        (vec!["limit-not-reached"], &serde_json::json!([]))
    );
    assert!(text(&report["doubts"][0]["message"]).contains("too long"), "{report}");
}

#[test]
fn a_limit_that_no_valid_input_came_near_is_named_with_its_line() {
    let folder = folder(LIST);
    folder.script("validator", "! grep -qE '[0-9]{7}'");
    let check = "check --program sum --validator validator";
    let lines = stdout(&folder.run("check --program sum").success());
    assert!(lines.contains("reached: n = 20000, and 2 of 2 other limits"), "{lines}");
    let report = folder.json(check, 0);
    assert_eq!(doubt_kinds(&report), ["limit-not-reached"]);
    let message = text(&report["doubts"][0]["message"]);
    assert!(
        message.starts_with("`a` at format.txt:2 can be 1000000000, but valid inputs reached only"),
        "{message}"
    );
    assert_eq!(report["inputs"][0]["reach"][0]["reached"], "20000");
    let made = folder.run("generate --largest --out made").success();
    let table = String::from_utf8_lossy(&made.get_output().stderr);
    assert!(
        table
            .lines()
            .any(|line| line.split_whitespace().join(" ") == "greatest n 20000 20000 format.txt:1"),
        "{table}"
    );
}

#[test]
fn a_bound_that_cannot_be_worked_out_is_unsure() {
    let workspace = TestWorkspace::new();
    let main = "use shared_io::*;\nfn main() { run(|io| {
        input! { io, x: u32 in 1..=(1e9_f64.sqrt() as u32) }
        io.writeln(x) }) }";
    let manifest =
        "[package.metadata.judge]\ntry-limits = true\n[dependencies]\nshared-io.workspace = true";
    workspace.problem("p", main, manifest).case("p", "sample", "3\n", "3\n");
    let report = workspace.json("check p", 0);
    assert_eq!(doubt_kinds(&report), ["unknown-bound"]);
    assert!(
        text(&report["doubts"][0]["message"]).contains("`x` at crates/p/src/main.rs:3"),
        "{report}"
    );
}

#[test]
fn a_crash_is_reported_beside_the_checkers_objection_to_the_brute_force() {
    let folder = folder("n: usize in 2..=2\na: [i64 in 1..=1e9; n]");
    write_faulty_solution(&folder, "$1 != 5", "exit 1");
    folder.script("checker", "[ $(cat $2) = 12 ] || { echo no such sum >&2; exit 1; }");
    let search = "stress --program solution --brute sum --checker checker --runs 30";
    let failure = &folder.json(search, 1)["failure"];
    assert!(
        failure["verdict"] == "RE" && failure["hints"].to_string().contains("no such sum"),
        "{failure}"
    );
}

#[test]
fn a_broken_helper_never_turns_a_wrong_answer_into_a_pass() {
    let folder = folder("n: usize in 2..=2\na: [i64 in 1..=9; n]");
    write_faulty_solution(&folder, "$1 != 5", "s = 1");
    folder.script("crashes", "exit 1");
    folder.script("knows-the-sample", "grep -qx '5 7' $1 || exit 3");
    folder.script("adds", "awk -v out=$(cat $2) 'NR == 2 { exit $1 + $2 != out }' $1");
    for (helpers, status, verdict) in [
        ("--brute sum --checker knows-the-sample", 2, "JE "),
        ("--brute crashes", 2, "JE "),
        ("--brute crashes --checker adds", 1, "WA "),
    ] {
        let stressed =
            folder.run(&format!("stress --program solution {helpers} --seed 1 --runs 200"));
        stressed.code(status).stdout(contains(verdict));
    }
}

#[test]
fn a_generator_that_prints_no_valid_input_is_je() {
    let folder = folder(LIST);
    write_faulty_solution(&folder, "NF < 2", "exit 1");
    for (generator, complaint) in
        [("echo 1 1 > input.txt", "printed nothing"), ("echo 2; echo $1", "breaks the format")]
    {
        folder.script("generator", generator);
        for command in ["check", "stress --runs 9"] {
            let options = "--program solution --generator generator --brute sum";
            folder.run(&format!("{command} {options}")).code(2).stdout(contains(complaint));
        }
    }
}

#[test]
fn no_input_is_run_or_counted_twice() {
    let folder = folder(LIST);
    folder.script("generator", "echo 1; echo $(($1 % 3 + 1))");
    folder.script(
        "logs",
        &format!("read n; read a; echo $a >> {}; echo $a", folder.path("log").display()),
    );
    folder.write("cases/1.in", "1\n9\n").write("cases/1.ans", "9\n");
    for command in ["check --try-limits=false", "stress --runs 500 --stages stored,random"] {
        folder.write("log", "");
        let options = "--program logs --generator generator --brute sum --json r.json";
        folder
            .run(&format!("{command} {options}"))
            .success()
            .stdout(contains("the generator repeats itself"));
        assert_eq!(folder.read("log").lines().sorted().join(" "), "1 2 3 9");
    }
    assert_eq!(serde_json::from_str::<Value>(&folder.read("r.json")).unwrap()["runs"], 4);
}

#[test]
fn a_small_space_of_inputs_is_exhausted() {
    let folder = folder("n: usize in 1..=2\na: [i64 in 1..=9; n], where a[0] != 3");
    for jobs in [1, 3] {
        let report = folder
            .json(&format!("stress --program sum --brute sum --seconds 500 --jobs {jobs}"), 0);
        assert_eq!(
            (&report["runs"], &report["inputs"][0]["exhausted"]),
            (&80.into(), &true.into())
        );
    }
    let shown = folder.run("stress --program sum --seconds 500").success();
    shown.stdout(contains("those are all the inputs that the format allows"));
    assert_eq!(folder.json("stress --program sum --runs 50", 0)["inputs"][0]["exhausted"], false);
}

#[test]
fn a_kit_generators_invalid_largest_input_is_replaced_by_another() {
    let workspace = TestWorkspace::new();
    let log = workspace.fixture("total").path("log").display().to_string();
    let right = workspace.read("crates/total/examples/brute.rs");
    workspace.write(
        "crates/total/src/main.rs",
        right.replace("gridwalk_kit::brute_force", "shared_io::run"),
    );
    // This validator rejects a long input whose numbers all have the greatest allowed value.
    let validator = format!(
        "exec awk -v RS= '$1 > 1000 && $2 == 50000 && $3 == 50000 && $NF == 50000 {{ print 1 >> \"{log}\"; exit 3 }}'"
    );
    let report = workspace
        .script("validator", &validator)
        .json("check --try-limits --validator validator", 0);
    assert_eq!(report["limits"][0]["case"], "largest/greatest");
    assert!(workspace.read("log").lines().count() < 9);
}

#[test]
fn a_format_may_be_narrower_than_a_sample() {
    let folder = folder("n: usize in 1..=100\na: [i64 in 1..=6; n]");
    write_faulty_solution(&folder, "NF == 3", "exit 1");
    let found = folder.run("stress --program solution --runs 300").code(1);
    found.stdout(contains("\n3\n1 1 1\n").and(contains("1.in breaks the format")));
}

#[test]
fn check_stops_at_the_first_time_out_on_a_made_input() {
    let folder = folder(LIST);
    let log = folder.path("log").display().to_string();
    let spins = format!(
        "read n; [ $n -gt 2 ] && echo >> {log} && exec {} spin; echo 12",
        scripted_program()
    );
    folder.script("slow", &spins).run("check --program slow --time-limit-ms 1000 --jobs 1").code(1);
    assert_eq!(folder.read("log"), "\n");
}
