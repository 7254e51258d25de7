//! ICPC, Polygon and Hydro packages: importing them, judging against them directly, and judging
//! their own submissions.

mod hydro;
mod scores;
mod sizes;
mod submissions;
mod validators;

use crate::cases::zip;
use crate::importing::settings_of;
use crate::support::*;
use assert_cmd::assert::Assert;
use serde_json::{Value, json};

/// A workspace with these files in the folder `pack`, and in `pack.zip`.
fn with_package(files: &[(&str, &str)]) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    for (path, contents) in files {
        workspace.write(&format!("pack/{path}"), contents);
    }
    let echo =
        "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }";
    workspace.write("pack.zip", zip(files)).write("echo.c", echo);
    workspace
}

/// Runs `check` with these options. The workspace has no problem, so only the package's own
/// settings apply.
fn check_alone(workspace: &TestWorkspace, options: &str) -> Assert {
    let mut command = workspace.xtask(&format!("check --json report.json {options}"));
    command.env("XDG_CACHE_HOME", workspace.path("cache")).assert()
}

fn last_report(workspace: &TestWorkspace) -> Value {
    serde_json::from_str(&workspace.read("report.json")).unwrap()
}

/// The verdicts of `echo.c` on the folder `pack`, with no problem to take settings from.
fn verdicts_alone(workspace: &TestWorkspace) -> String {
    let _ = std::fs::remove_dir_all(workspace.path("crates"));
    check_alone(workspace, "--program echo.c --cases pack");
    verdicts(results(&last_report(workspace)))
}

/// Judges `echo.c` on the package as it is, then imports it as `q` and judges again.
/// Returns what the import printed.
#[track_caller]
fn assert_verdicts(workspace: &TestWorkspace, expected: &str) -> String {
    for source in ["pack", "pack.zip"] {
        let run = check_alone(workspace, &format!("--program echo.c --cases {source}"));
        assert_eq!(verdicts(results(&last_report(workspace))), expected, "{}", stdout(&run));
    }
    let printed = stdout(&workspace.run("new q --from pack.zip").success());
    let report = workspace.json("check q --program echo.c --cases crates/q/cases", 1);
    assert_eq!(verdicts(results(&report)), expected);
    printed
}

#[track_caller]
fn assert_has_settings(workspace: &TestWorkspace, name: &str, expected: Value) {
    let settings = settings_of(workspace, name);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(settings[key], *value, "{key}");
    }
}

#[test]
fn each_group_and_case_has_its_own_flags() {
    needs!("gcc");
    let workspace = with_package(&[
        ("problem.yaml", "name: Groups"),
        ("data/sample/testdata.yaml", "output_validator_flags: float_tolerance 0.1"),
        ("data/sample/a.in", "1.01"),
        ("data/sample/a.ans", "1"),
        ("data/secret/b.in", "1.01"),
        ("data/secret/b.ans", "1"),
        ("data/secret/c.in", "yes"),
        ("data/secret/c.ans", "YES"),
        ("data/secret/rough/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]"),
        ("data/secret/rough/deep/d.in", "1.01"),
        ("data/secret/rough/deep/d.ans", "1"),
        ("data/secret/rough/e.in", "yes"),
        ("data/secret/rough/e.ans", "YES"),
        ("data/secret/rough/e.yaml", "output_validator_args: [case_sensitive]"),
        ("data/invalid_answer/x.in", "1"),
        ("data/invalid_answer/x.ans", "2"),
    ]);
    let expected = "a:AC b:WA c:AC d:AC e:WA";
    assert!(assert_verdicts(&workspace, expected).contains("states no time limit"));
    let ample =
        json!({"time-limit-ms": 10_000, "memory-limit-mib": 2048, "absolute-tolerance": false});
    assert_has_settings(&workspace, "q", ample);

    workspace.problem("p", ECHO, "[package.metadata.judge]\nabsolute-tolerance = 0.5");
    let check = |cases| workspace.json(&format!("check p --program echo.c --cases {cases}"), 1);
    assert_eq!(verdicts(results(&check("pack"))), expected);
    assert_eq!(verdicts(results(&check("pack/data/secret/rough"))), "d:AC e:WA");
}

#[test]
fn a_tolerance_may_be_of_any_size() {
    needs!("gcc");
    let workspace = with_package(&[
        ("problem.yaml", "validator_flags: float_absolute_tolerance 1"),
        ("data/a/1.in", "10.9"),
        ("data/a/1.ans", "10"),
        ("data/a/2.in", "11.1"),
        ("data/a/2.ans", "10"),
        ("data/b/testdata.yaml", "output_validator_flags: float_relative_tolerance 1e3"),
        ("data/b/3.in", "900"),
        ("data/b/3.ans", "1"),
    ]);
    assert_verdicts(&workspace, "1:AC 2:WA 3:AC");
}

#[test]
fn a_validator_is_built_with_its_constants_and_gets_its_flags() {
    needs!("gcc");
    let validator = "#include <string.h>\n#include \"v.h\"\n\
        int main(int n, char **a) { return n == 5 && !strcmp(a[4], \"lenient\") ? {{yes}} : NO; }";
    let description = "validation: custom\nvalidator_flags: lenient\nconstants: {yes: 42}";
    let workspace = with_package(&[
        ("problem.yaml", description),
        ("output_validators/v/v.c", validator),
        ("output_validators/v/v.h", "#define NO 43"),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "2"),
        ("data/secret/2.in", "1"),
        ("data/secret/2.ans", "1"),
        ("data/secret/2.yaml", "output_validator_args: [more]"),
    ]);
    assert_verdicts(&workspace, "1:AC 2:WA");
    assert_has_settings(
        &workspace,
        "q",
        json!({"helper-time-limit-ms": 60_000, "checker": "validator/v"}),
    );
    workspace.problem("p", ECHO, "");
    let without = workspace.run("check p --program echo.c --cases pack").code(1);
    without.stdout(contains("the package's own checker was not used"));

    workspace.write("pack/problem.yaml", "validation: custom\nlimits: {validation_time: 7}");
    workspace.run("new timed --from pack").success();
    assert_has_settings(&workspace, "timed", json!({"helper-time-limit-ms": 7000}));
    workspace.write("pack/output_validators/second.py", "");
    workspace.run("new two --from pack").success().stdout(contains("several programs"));
    assert!(workspace.read("crates/two/examples/checker.rs").contains("unwritten"));
}

#[cfg(unix)]
#[test]
fn an_interactors_own_scripts_run_when_it_is_needed_and_not_at_import() {
    let interactor = "read n < \"$1\"; echo $n; read reply; [ $reply = 1 ] && exit 42; exit 43";
    let workspace = with_package(&[
        ("problem.yaml", "problem_format_version: 2025-09\ntype: interactive"),
        ("output_validator/talk", interactor),
        ("data/secret/1.in", "1\n"),
        ("data/secret/2.in", "2\n"),
    ]);
    let build = format!("#!/usr/bin/env sh\ncp talk run; touch {:?}", workspace.path("built"));
    workspace.write("pack/output_validator/build", build).run("new q --from pack").success();
    assert!(!workspace.path("built").exists());
    let report = workspace.json("check q --program 'head -n 1' --cases crates/q/cases", 1);
    assert_eq!(verdicts(results(&report)), "1:AC 2:WA");
    assert!(workspace.path("built").exists());
}

#[test]
fn an_icpc_package_brings_its_limits_and_unsupported_features_are_reported() {
    let workspace = with_package(&[
        ("data/sample/1.in", "1"),
        ("data/sample/1.ans", "1"),
        (".timelimit", "2.5\n"),
    ]);
    let import = |name: &str, yaml: &str| {
        workspace.write("pack/problem.yaml", yaml).run(&format!("new {name} --from pack"))
    };
    let old = "name: Two Bells\nsource_url: http://example.org\nlimits:\n  memory: 512\n\
               validator_flags: float_tolerance 1e-4\n";
    import("old", old).success();
    let expected = json!({
        "title": "Two Bells", "url": "http://example.org", "time-limit-ms": 2500, "memory-limit-mib": 512,
        "compare": "tokens", "ignore-case": true, "absolute-tolerance": 1e-4, "relative-tolerance": 1e-4,
    });
    assert_has_settings(&workspace, "old", expected);
    assert_eq!(workspace.list("crates/old/cases"), ["1.ans", "1.in"]);

    for (yaml, cause) in [
        ("validator_flags: float_tolerance -1", "`float_tolerance` needs a number"),
        ("validator_flags: lenient", "problem.yaml: the validator flag `lenient` is unknown"),
        ("name: [", "problem.yaml"),
        ("type: [interactive, multi-pass]", "multi-pass"),
    ] {
        import("bad", yaml).code(2).stderr(contains(cause));
    }
    workspace
        .write("pack/include/cpp/grader.cpp", "")
        .write("pack/data/sample/1.files/extra.in", "")
        .write("pack/data/sample/1.yaml", "args: [x]");
    let printed = stdout(
        &import("new", "name: {en: Bells}\ntype: scoring\nlimits: {time_limit: 3}").success(),
    );
    for named in ["1 case", "scoring", "include/", ".files", "`args`"] {
        assert!(printed.contains(named), "{named}: {printed}");
    }
    assert_has_settings(&workspace, "new", json!({"title": "Bells", "time-limit-ms": 3000}));
}

#[test]
fn a_polygon_package_brings_its_limits_and_its_checker() {
    needs!("gcc");
    let description = r#"<?xml version="1.0" encoding="utf-8"?>
        <problem><names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
        <judging input-file="" output-file=""><testset name="tests">
            <time-limit>4500</time-limit><memory-limit>134217728</memory-limit><test-count>2</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests><test points="40"/><test points="60"/></tests></testset></judging>
        <assets><checker type="testlib"><source path="files/check.c"/></checker></assets></problem>"#;
    let checker = "#include <stdio.h>\n#include \"lib.h\"\nint main(int n, char **a) { return getc(fopen(a[2], \"r\")) != GOOD; }";
    let workspace = with_package(&[
        ("problem.xml", description),
        ("files/check.c", checker),
        ("files/lib.h", "#define GOOD 'y'"),
        ("files/other.c", "not a part of the checker"),
        ("statements/english/example.01.in", ""),
        ("tests/01", "y"),
        ("tests/01.a", "other"),
        ("tests/02", "n"),
        ("tests/02.a", "n"),
    ]);
    assert!(assert_verdicts(&workspace, "01:AC 02:WA").contains("scoring"));
    assert_has_settings(
        &workspace,
        "q",
        json!({"title": "A & B", "time-limit-ms": 4500, "memory-limit-mib": 128}),
    );
    for (old, new, cause) in [
        ("count>2", "count>3", "03 is missing; download the full package"),
        ("files/check.c", "../echo.c", "leads out of its folder"),
        ("<judging", "<judging run-count=\"2\"", "multi-pass"),
        ("</problem>", "", "problem.xml"),
    ] {
        workspace.write("pack/problem.xml", description.replace(old, new));
        workspace.run("new r --from pack").code(2).stderr(contains(cause));
    }
}

#[test]
fn a_hydro_folder_is_read_by_its_own_description() {
    needs!("gcc");
    let config = "type: default\ntime: 3000ms\nmemory: 512MB\nsubtasks:\n\
                  - {time: 4.5s, cases: [{input: first, output: second}]}";
    let workspace = with_package(&[
        ("problem.yaml", "title: Word\npid: P1"),
        ("testdata/config.yaml", config),
        ("testdata/first", "1"),
        ("testdata/second", "1"),
        ("testdata/input2.txt", "yes"),
        ("testdata/output2.txt", "YES"),
    ]);
    assert_verdicts(&workspace, "first:AC input2:WA");
    assert_has_settings(
        &workspace,
        "q",
        json!({"title": "Word", "time-limit-ms": 3000, "memory-limit-mib": 512}),
    );
    assert_eq!(workspace.read("crates/q/cases/first.settings.toml"), "time-limit-ms = 4500\n");

    let import = |name: &str, more: &str| {
        workspace.write("pack/testdata/config.yaml", format!("{config}\n{more}"));
        workspace.run(&format!("new {name} --from pack/testdata")).success()
    };
    workspace.write("pack/testdata/chk.cc", "#include \"testlib.h\"");
    import("r", "filename: w\nchecker_type: testlib\nchecker: chk.cc")
        .stdout(contains("needs testlib.h"));
    assert_has_settings(
        &workspace,
        "r",
        json!({"checker": "validator/chk.cc", "output-file": "w.out"}),
    );
    import("strict", "checker_type: strict");
    assert_has_settings(&workspace, "strict", json!({"compare": "strict"}));
    import("s", "checker_type: lemon\nchecker: chk.cc").stdout(contains("`lemon` protocol"));
    check_alone(&workspace, "--program echo.c --cases pack")
        .code(2)
        .stderr(contains("without --checker"));
}
