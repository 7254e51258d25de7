//! `--submissions`, which judges a package's own solutions and compares their verdicts with the
//! expected ones.

use super::*;

/// The submissions whose verdict was unexpected. Each is given as its name, the expected verdict
/// and the actual verdict.
fn unexpected_verdicts(run: &Assert) -> Vec<String> {
    let row = |line: &str| line.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
    stdout(run).lines().filter(|line| line.ends_with("differs")).map(row).collect()
}

#[test]
fn submissions_are_held_to_their_folders_verdicts() {
    needs!("python3");
    let workspace = with_package(&[
        ("problem.yaml", "limits: {time_limit: 20}"),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "1"),
        ("data/secret/2.in", "2"),
        ("data/secret/2.ans", "2"),
        ("submissions/accepted/right.py", "print(input())"),
        ("submissions/accepted/other.hs", ""),
        ("submissions/wrong_answer/one.py", "print(1)"),
        ("submissions/run_time_error/wrong_at_first.py", "print(5 // (2 - int(input())))"),
        ("submissions/slow_accepted/half.py", ""),
    ]);
    let check = || check_alone(&workspace, "--submissions pack/submissions --cases pack");
    let printed = stdout(&check().success());
    for expected in ["3 of 3 submissions", "accepted/other.hs", "slow_accepted"] {
        assert!(printed.contains(expected), "{printed}");
    }
    let report = last_report(&workspace);
    assert_eq!(verdicts(results(&report)), "accepted/right.py:AC");
    assert_eq!(verdicts(report["wrong_solutions"].as_array().unwrap()), "2:WA 2:RE");

    workspace.write("pack/submissions/time_limit_exceeded/quick.py", "print(input())");
    workspace.write("pack/submissions/accepted/broken.py", "print(");
    workspace.run("new q --from pack").success();
    let rows = unexpected_verdicts(&workspace.run("check q --submissions pack").code(1));
    assert_eq!(rows, ["accepted/broken.py AC CE", "time_limit_exceeded/quick.py TLE AC"]);
}

#[test]
fn every_case_runs_under_the_verdicts_that_the_packages_version_permits() {
    needs!("python3");
    let wrong_then_crashes = "print(5 // (2 - int(input())))";
    let workspace = with_package(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "1"),
        ("data/secret/hard/2.in", "2"),
        ("data/secret/hard/2.ans", "2"),
        ("submissions/wrong_answer/a.py", wrong_then_crashes),
        ("submissions/run_time_error/b.py", wrong_then_crashes),
        ("submissions/partially_accepted/c.py", "print(1)"),
        ("submissions/brute_force/d.py", "print(1)"),
    ]);
    let check = || unexpected_verdicts(&check_alone(&workspace, "--submissions pack --cases pack"));
    let [a, b, d] =
        ["wrong_answer/a.py WA RE", "run_time_error/b.py RE WA", "brute_force/d.py TLE/RE WA"];
    assert_eq!(check(), [a, d]);
    workspace.write("pack/problem.yaml", "problem_format_version: 2025-09");
    assert_eq!(check(), [a, b, d]);

    // A key that is just a folder's name replaces that folder's default rule. Any other pattern
    // adds a rule.
    let rules = "wrong_answer: {permitted: [WA, RTE]}\n\
                 run_time_error/*: {permitted: [WA, RTE]}\n\
                 '*/{c,x}.py': {secret/1: {permitted: [AC]}, secret/h*: {required: [TLE]}}";
    workspace.write("pack/submissions/submissions.yaml", rules);
    assert_eq!(check(), ["partially_accepted/c.py TLE WA", b, d]);
}

#[test]
fn a_submission_gets_the_packages_constants_and_included_files() {
    needs!("python3");
    let workspace = with_package(&[
        ("problem.yaml", "problem_format_version: 2025-09\nconstants: {step: 5}"),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "6"),
        ("include/python3/given.py", "STEP = {{step}}"),
        ("submissions/accepted/a.py", "print(int(input()) + {{step}})"),
        ("submissions/accepted/b.py", "import given\nprint(int(input()) + given.STEP)"),
    ]);
    let run = check_alone(&workspace, "--submissions pack --cases pack");
    run.success().stdout(contains("2 of 2 submissions"));
}
