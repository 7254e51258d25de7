//! Comparing outputs with answers, and how a difference is shown.

use crate::support::*;
use itertools::Itertools;

/// The verdicts for these pairs of an answer and an output.
#[track_caller]
fn verdicts_for(settings: &str, pairs: &[(&str, &str)]) -> String {
    let workspace = TestWorkspace::with_settings(settings);
    for (index, (answer, output)) in pairs.iter().enumerate() {
        workspace.case("p", &index.to_string(), format!("echo\n{output}"), answer);
    }
    workspace.run(&format!("check --program '{}' --json report.json", scripted_program()));
    let report = serde_json::from_str(&workspace.read("report.json")).unwrap();
    results(&report).iter().map(|result| text(&result["verdict"])).join(" ")
}

fn shown_difference(answer: &str, output: impl AsRef<[u8]>) -> String {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", [b"echo\n", output.as_ref()].concat(), answer);
    stdout(&workspace.run(&format!("check --program '{}'", scripted_program())).code(1))
}

#[test]
fn by_default_only_trailing_blanks_are_forgiven() {
    assert_eq!(
        verdicts_for(
            "",
            &["1", "1 2 3", "12", "", "1\n2\n", "1  2"].map(|output| ("1 2\n", output))
        ),
        "WA WA WA WA WA WA"
    );
    assert_eq!(
        verdicts_for("", &["1 2 \r\n", "1 2", "1 2\n\n\n"].map(|output| ("1 2\n", output))),
        "AC AC AC"
    );
}

#[test]
fn the_mode_and_letter_case_are_settings() {
    let pairs = [("1 2\n", "1\n2\n"), ("1 2\n", "1 2"), ("Yes\n", "YES\n"), ("1 2\r\n", "1 2\n")];
    assert_eq!(verdicts_for("compare = 'tokens'", &pairs), "AC AC WA AC");
    assert_eq!(verdicts_for("compare = 'exact'", &pairs), "WA WA WA AC");
    assert_eq!(verdicts_for("ignore-case = true", &pairs), "WA AC AC AC");
}

#[test]
fn a_tolerance_forgives_rounding_and_not_nan() {
    let pairs = [("1.0", "NaN"), ("0.0", "-0.000"), ("1000", "1000.0005"), ("0", "0.0000005")];
    assert_eq!(verdicts_for("absolute-tolerance = 1e-6", &pairs), "WA AC WA AC");
    assert_eq!(verdicts_for("relative-tolerance = 1e-6", &pairs), "WA AC AC WA");
}

#[test]
fn an_answer_files_encoding_is_handled_or_reported() {
    let answers = ["\u{FEFF}1\r\n2\r\n", "1\n2\n\x1A", "1\r2\r", "1\x00\n\x002\x00\n\x00"];
    assert_eq!(verdicts_for("", &answers.map(|answer| (answer, "1\n2\n"))), "AC AC JE JE");
    assert_eq!(verdicts_for("", &[("1\n", "\u{FEFF}1\n")]), "WA");
}

#[test]
fn a_failure_mentions_an_unusual_encoding_of_its_input() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "marked", "\u{FEFF}say 1", "1").case("p", "wide", b"\xFF\xFE1\0", "1");
    let results = workspace.judge_scripted("", 2);
    assert_eq!(verdicts(&results), "marked:WA wide:JE");
    assert!(text(&results[0]["message"]).ends_with("starts with a byte-order mark)"));
    assert!(text(&results[1]["message"]).contains("wide.in looks like UTF-16"));
}

#[test]
fn debug_text_on_stderr_is_harmless_and_is_shown_on_a_failure() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "right", "mutter hm; say 1", "1").case(
        "p",
        "wrong",
        "mutter hm; say 2",
        "1",
    );
    let results = workspace.judge_scripted("", 1);
    assert_eq!(
        (verdicts(&results).as_str(), text(&results[1]["stderr"])),
        ("right:AC wrong:WA", "hm\n")
    );
}

#[test]
fn an_excerpt_shows_the_first_difference_and_says_what_it_leaves_out() {
    let lines =
        |count, at, instead| (1..=count).map(|n| if n == at { instead } else { n }).join("\n");
    let one = shown_difference(&lines(100, 0, 0), lines(100, 44, -1));
    assert!(one.contains("line 44: expected \"44\", got \"-1\""), "{one}");
    assert!(one.contains("  [41 earlier lines left out]\n    42 | 42\n    43 | 43\n>   44 | -1\n"));
    assert!(one.contains("    46 | 46\n  [54 later lines left out]"));

    let all = shown_difference(&"a\n".repeat(100_000), "b\n".repeat(100_000));
    assert!(all.len() < 2000 && all.contains("[99997 later lines left out]"), "{all}");

    let wide = shown_difference(
        &format!("{}right", "x".repeat(1 << 20)),
        format!("{}wrong", "x".repeat(1 << 20)),
    );
    assert!(
        wide.len() < 4000 && wide.contains("[1048531 bytes]xxx") && wide.contains("xwrong\""),
        "{wide}"
    );
    assert!(shown_difference("1\n2\n", "1\n").contains("line 2: expected \"2\", got the end"));
}

#[test]
fn stray_bytes_and_escape_codes_are_shown_escaped() {
    let shown = shown_difference("ok", b"\xFF\x1B[2Jok");
    assert!(shown.contains(r#"got "\xff\x1b[2Jok""#) && !shown.contains('\x1B'), "{shown}");
}

#[test]
fn a_failure_comes_with_its_input_and_a_command_that_repeats_it() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "fine", "1\n", "1\n").case("p", "it's $bad", "1 2\r\n3\r\n", "0\n");
    let shown = stdout(
        &workspace
            .run("check --compare tokens")
            .code(1)
            .stdout(contains(".in)\n1 2\n3\n--- expected")),
    );
    let command = shown.lines().find_map(|line| line.strip_prefix("xtask ")).unwrap();
    assert!(command.contains("--compare tokens"));
    assert_eq!(verdicts(results(&workspace.json(command, 1))), "it's $bad:WA");
}

#[test]
fn nothing_passes_without_an_answer() {
    let workspace = TestWorkspace::with_settings("");
    workspace.run("check").code(2).stdout(contains("there are no cases in crates/p/cases"));
    workspace.case("p", "whole", "1", "1").write("crates/p/cases/lone.in", "1");
    workspace.run("check").code(2).stdout(contains("lone.in has no .ans or .out file"));
    workspace
        .write("strays/lone.ans", "1")
        .run("check --cases strays")
        .code(2)
        .stdout(contains("lone.ans has no .in file"));
    workspace.run("check --cases nowhere").code(2).stdout(contains("there is no folder nowhere"));
}

#[test]
fn other_tools_folders_are_read_in_natural_order() {
    let workspace = TestWorkspace::with_settings("");
    for path in ["secret/组 10/1", "secret/组 2/10", "secret/组 2/9", "sample/1"] {
        workspace
            .write(&format!("my 包/data/{path}.in"), "1")
            .write(&format!("my 包/data/{path}.ans"), "1");
    }
    workspace
        .write("my 包/problem.yaml", "")
        .write("my 包/data/invalid_input/bad.in", "")
        .write("my 包/attachments/a.in", "");
    let expected =
        "sample/1:AC 9:AC 10:AC secret/组 10/1:AC".replace('/', std::path::MAIN_SEPARATOR_STR);
    assert_eq!(verdicts(results(&workspace.json("check --cases 'my 包'", 0))), expected);

    workspace
        .write("test/a.b.in", "1")
        .write("test/a.b.out", "1")
        .write("test/OLD.IN", "1")
        .write("test/OLD.OUT", "2");
    assert_eq!(verdicts(results(&workspace.json("check --cases test", 1))), "OLD:WA a.b:AC");
}
