//! Problems with many right answers, with scores, or with files in place of stdin and stdout.

use crate::support::*;

#[test]
fn a_float_answer_is_judged_within_its_tolerance() {
    let workspace = TestWorkspace::new();
    workspace.fixture("circle").run("check").success();
    workspace.run("check --relative-tolerance 1e-9").code(1).stdout(contains("got \"314.1593\""));
}

/// Runs `check` with a shell script of this `body` as the solution. Expects `verdict`, and returns
/// the first result.
#[cfg(unix)]
#[track_caller]
pub fn judge_script(
    workspace: &TestWorkspace,
    body: &str,
    options: &str,
    verdict: &str,
) -> serde_json::Value {
    let status = ["AC", "", "JE"].iter().position(|known| *known == verdict).unwrap_or(1);
    let report = workspace
        .script("player", body)
        .json(&format!("check --program player {options}"), status as i32);
    assert_eq!(report["results"][0]["verdict"], verdict, "{report}");
    report["results"][0].clone()
}

#[test]
fn a_solution_may_open_files_in_place_of_its_streams() {
    let workspace = TestWorkspace::with_settings("output-file = 'a.out'\noutput-limit-mib = 1");
    workspace.write("ok", "ok").write("no", "no");
    let copy = |name| format!("say noise; copy {} a.out", workspace.path(name).display());
    let scripts =
        [copy("ok"), copy("no"), "say ok".into(), "flood-file a.out".into(), "exit 3".into()];
    for (name, script) in ["1", "2", "3", "4", "5"].into_iter().zip(scripts) {
        workspace.case("p", name, script, "ok");
    }
    let results = workspace.judge_scripted("--jobs 1", 1);
    assert_eq!(verdicts(&results), "1:AC 2:WA 3:WA 4:OLE 5:RE");
    assert_eq!(results[1]["message"], "line 1: expected \"ok\", got \"no\"");
    assert_eq!(
        results[2]["message"],
        "did not write the file `a.out`; what it printed to stdout does not count"
    );
    // With `--input-file`, the case's input is in that file and stdin is empty, so the program gets
    // no script to run and fails.
    workspace.judge_scripted("--only 1 --input-file a.in", 1);
}

#[cfg(windows)]
#[test]
fn on_windows_the_stack_is_large_and_a_checker_may_lock_its_files_against_writing() {
    let checker = format!("checker = ['{}', 'open-arguments']", scripted_program());
    let workspace = TestWorkspace::with_settings(&checker);
    workspace.case("p", "deep", "recurse 200000", "\u{FEFF}200000");
    assert_eq!(verdicts(&workspace.judge_scripted("", 0)), "deep:AC");
}

#[cfg(unix)]
mod with_scripts {
    use super::*;

    #[test]
    fn a_kit_checker_accepts_any_right_answer_and_explains_a_wrong_one() {
        let workspace = TestWorkspace::new();
        workspace.fixture("split").run("check").success();
        for (output, why) in [
            ("3 4", "3 + 4 is not 10"),
            ("3", "the end of the input"),
            ("3 7 1", "goes on"),
            ("0 10", "from 1 to 10"),
        ] {
            assert!(
                text(&judge_script(&workspace, &format!("echo {output}"), "", "WA")["message"])
                    .contains(why)
            );
        }
        judge_script(workspace.write("crates/split/cases/ten.in", "ten"), "echo 1 9", "", "JE");
        workspace
            .write("crates/split/examples/checker.rs", "")
            .run("check")
            .code(2)
            .stdout(contains("the checker does not compile"));
    }

    #[test]
    fn each_protocol_has_its_arguments_and_exit_statuses() {
        let workspace =
            TestWorkspace::with_settings("checker = 'check'\nhelper-time-limit-ms = 200");
        workspace.case("p", "c", "in\n", "\u{FEFF}ans\n");
        let checked_by = |body: &str, options, verdict| {
            judge_script(workspace.script("crates/p/check", body), "echo out", options, verdict)
        };
        let testlib = checked_by("cat $1 $2 $3 >&2; exit 1", "", "WA");
        assert_eq!(testlib["message"], "the checker rejected it: in\nout\nans");
        let icpc = checked_by("cat $1 $2 - > $3judgemessage.txt; exit 43", "--protocol icpc", "WA");
        assert_eq!(icpc["message"], "the checker rejected it: in\nans\nout");
        for (status, testlib, icpc) in
            [(0, "AC", "JE"), (2, "WA", "JE"), (3, "JE", "JE"), (8, "WA", "JE"), (42, "JE", "AC")]
        {
            checked_by(&format!("exit {status}"), "", testlib);
            checked_by(&format!("exit {status}"), "--protocol icpc", icpc);
        }
        for broken in
            ["sleep 90", "kill -SEGV $$", "echo 'Traceback (most recent call last):' >&2; exit 1"]
        {
            checked_by(broken, "", "JE");
        }
    }

    #[test]
    fn a_partial_score_is_shown_and_is_not_accepted() {
        let workspace = TestWorkspace::with_settings("checker = 'check'");
        workspace.case("p", "c", "", "");
        let (icpc, out_of_100) = ("--protocol icpc", "--protocol icpc --full-score 100");
        for (body, options, verdict, message) in [
            ("echo 'partially correct (0) ' >&2", "", "WA", "a partial score of 0"),
            ("echo 'partially correct (50) half' >&2; exit 50", "", "WA", "score of 50: partially"),
            ("echo 'partially correct (100) ' >&2; exit 100", "", "AC", ""),
            ("echo 'points 1.0' >&2; exit 7", "", "JE", "set `full-score`"),
            ("echo 'points 0' >&2; exit 7", "", "WA", "a partial score of 0"),
            ("echo 'points 0.25' >&2; seq 5000 >&2; exit 7", "--full-score 1", "WA", "of 0.25"),
            ("echo 'points 50' >&2; exit 7", "--full-score 30", "JE", "`full-score` is 30"),
            ("exit 7", "", "JE", "failed with status 7"),
            ("echo 'points 1' >&2; exit 7", "--full-score 100", "WA", "a partial score of 1"),
            ("echo 'points 30' >&2; exit 7", "--full-score 30", "AC", ""),
            ("echo 37 > $3score.txt; exit 42", out_of_100, "WA", "a partial score of 37"),
            ("echo 100 > $3score.txt; exit 42", out_of_100, "AC", ""),
            ("echo 100 > $3score.txt; exit 42", icpc, "JE", "set `full-score`"),
            ("echo 100 > $3score.txt; exit 43", icpc, "WA", "rejected it"),
            ("echo 0.5 > $3score_multiplier.txt; exit 42", icpc, "WA", "a partial score of 0.5"),
            ("echo lots > $3score.txt; exit 42", icpc, "JE", "the invalid score \"lots\""),
        ] {
            let result =
                judge_script(workspace.script("crates/p/check", body), "true", options, verdict);
            assert!(result["message"].as_str().unwrap_or("").contains(message), "{result}");
        }
    }

    #[test]
    fn a_brute_force_may_use_the_problems_files_or_its_streams() {
        let workspace = TestWorkspace::with_settings(
            "input-file = 'a.in'\noutput-file = 'a.out'\ngenerator = 'generate'\nbrute = 'brute'\nrandom-cases = 2",
        );
        workspace.case("p", "c", "1\n", "1\n").script("crates/p/generate", "echo $1");
        for brute in ["cat", "cp a.in a.out; echo noise"] {
            workspace.script("crates/p/brute", brute);
            judge_script(&workspace, "cp a.in a.out; echo spoilt > a.in", "", "AC");
            let unread = judge_script(&workspace, "cat > a.out", "--only generated/random-1", "WA");
            assert_eq!(unread["hints"][0], "the input is in the file `a.in`, and stdin is empty");
        }
        assert_eq!(workspace.read("crates/p/cases/c.in"), "1\n");
    }
}
