//! The validators of inputs that packages bring.

use super::*;

#[cfg(unix)]
#[test]
fn an_icpc_package_brings_every_validator_that_can_run_with_its_flags() {
    let workspace = with_package(&[
        ("problem.yaml", "name: Flags"),
        ("input_format_validators/a.py", ""),
        ("input_format_validators/b/main.c", ""),
        ("input_format_validators/c.ctd", "EOF"),
        ("input_format_validators/d.viva", ""),
        ("data/sample/1.in", "1"),
        ("data/sample/1.ans", "1"),
        ("data/secret/g1/testdata.yaml", "input_validator_flags: {name: a, flags: n=5}"),
        ("data/secret/g1/2.in", "2"),
        ("data/secret/g1/2.ans", "2"),
        ("data/secret/g2/test_group.yaml", "input_validator_args: [n=9]"),
        ("data/secret/g2/3.in", "3"),
        ("data/secret/g2/3.ans", "3"),
    ]);
    workspace.write("bin/.keep", "").script("bin/checktestdata", "exit 0");
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    let run = workspace.xtask("new q --from pack.zip").env("PATH", path).assert().success();
    assert!(stdout(&run).contains("d.viva is not used"));
    let (a, b, c) = ("input_validators/a.py", "input_validators/b", "input_validators/c.ctd");
    let expected = json!({
        "validator": [[a], [b], ["checktestdata", c]],
        "validator-arguments": [["n=9"], ["n=9"], []],
    });
    assert_has_settings(&workspace, "q", expected);
    assert_eq!(workspace.read(&format!("crates/q/{c}")), "EOF");
    let own = |case| workspace.read(&format!("crates/q/cases/{case}.settings.toml"));
    assert_eq!(own(1), "validator-arguments = []\n");
    assert_eq!(own(2), "validator-arguments = [[\"n=5\"], [], []]\n");
}

#[test]
fn a_polygon_package_brings_its_validator_with_each_tests_group() {
    let xml = r#"<problem><judging><testset name="tests"><tests><test group="1"/><test group="2"/>
        </tests></testset></judging><assets><validators><validator><source path="files/val.cpp"/>
        </validator></validators></assets></problem>"#;
    let workspace = with_package(&[
        ("problem.xml", xml),
        ("files/val.cpp", "// val"),
        ("files/testlib.h", "// lib"),
        ("tests/01", "1"),
        ("tests/01.a", "1"),
        ("tests/02", "2"),
        ("tests/02.a", "2"),
    ]);
    workspace.run("new q --from pack").success();
    let expected = json!({
        "validator": [["input_validators/val.cpp"]],
        "validator-arguments": ["--testset", "tests", "--group", "2"],
    });
    assert_has_settings(&workspace, "q", expected);
    assert_eq!(workspace.list("crates/q/input_validators"), ["testlib.h", "val.cpp"]);
    assert!(workspace.read("crates/q/cases/01.settings.toml").contains("\"1\""));
}

/// An ICPC package with this validator, and two cases that hold 1 and 2.
fn with_validator(name: &str, source: &str) -> TestWorkspace {
    with_package(&[
        ("problem.yaml", "name: Two"),
        (&format!("input_validators/{name}"), source),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "1"),
        ("data/secret/2.in", "2"),
        ("data/secret/2.ans", "2"),
    ])
}

/// Runs a passing `check` on the package directly, and on a problem imported from it. Returns
/// everything that was printed for each.
fn check_outputs(workspace: &TestWorkspace) -> [String; 2] {
    let alone = check_alone(workspace, "--program echo.c --cases pack.zip").success();
    let import = workspace.run("new q --from pack").success();
    let imported = workspace.run("check q --program echo.c").success();
    let notes = String::from_utf8_lossy(&alone.get_output().stderr).into_owned();
    [notes + &stdout(&alone), stdout(&import) + &stdout(&imported)]
}

#[test]
fn a_validator_in_python_2_is_left_out_with_a_note() {
    needs!("gcc");
    for (name, source) in [
        ("old.py", "import sys\nprint 'fine'\nsys.exit(42)"),
        ("old/main.py", "#!/usr/bin/env python2\nassert map(int, '1') == [1]\nexit(42)"),
    ] {
        for printed in check_outputs(&with_validator(name, source)) {
            assert!(printed.contains("is not used: it is in Python 2"), "{printed}");
            assert!(!printed.contains("rejects"), "{printed}");
        }
    }
}

#[test]
fn a_cpp_validator_that_throws_rejects_the_input() {
    needs!("gcc", "g++");
    let source = "#include <cstdio>\n#include <stdexcept>\n\
        int main() { if (getchar() != '1') throw std::range_error(\"too large\"); return 42; }";
    for printed in check_outputs(&with_validator("v.cpp", source)) {
        assert!(printed.contains("rejects 1 stored case, first 2: "), "{printed}");
    }
}

#[test]
fn an_icpc_packages_validators_run_and_accept_only_with_42() {
    needs!("gcc");
    let source = "#include <stdio.h>\nint main() { return getchar() == '1' ? 42 : 0; }";
    for printed in check_outputs(&with_validator("v.c", source)) {
        assert!(printed.contains("rejects 1 stored case, first 2: it exited with 0"), "{printed}");
    }
}

#[cfg(unix)]
#[test]
fn checktestdata_accepts_with_0_in_an_icpc_package_too() {
    needs!("gcc");
    let workspace = with_validator("v.ctd", "");
    workspace.write("bin/.keep", "").script("bin/checktestdata", "grep -q 1");
    let path = format!("{}:{}", workspace.path("bin").display(), path_with_utilities().display());
    let mut check = workspace.xtask("check --program echo.c --cases pack");
    check.env("PATH", path).assert().success().stdout(contains("rejects 1 stored case, first 2"));
}
