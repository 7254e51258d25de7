//! Interactive problems: whether a failure is blamed on the solution or the interactor, and what
//! counts toward the time limits.

use crate::jury::judge_script;
use crate::limits::run_with_a_stop;
use crate::support::*;

#[test]
fn an_interactive_solution_is_judged_and_a_failure_shows_the_last_messages() {
    let workspace = TestWorkspace::new();
    assert_eq!(results(&workspace.fixture("guess").json("check", 0)).len(), 21);
    let only = "--only high --time-limit-ms 100";
    let lost = judge_script(
        &workspace,
        "for n in $(seq 20); do echo $n; read reply || exit 5; done",
        only,
        "WA",
    );
    assert_eq!(lost["message"], "the interactor rejected it: ten guesses were not enough");
    assert!(text(&lost["conversation"]).contains("  solution: 10\ninteractor: higher\n"), "{lost}");

    judge_script(&workspace, "echo 737; cat > /dev/null", only, "AC");
    judge_script(&workspace, "echo 1", only, "WA");
    judge_script(&workspace, "echo 1; read reply; exit 5", only, "RE");
    judge_script(&workspace, "echo 737; read reply; exit 5", only, "RE");
    let deadlock = judge_script(&workspace, "read reply", only, "TLE");
    assert!(
        text(&deadlock["message"]).contains("idle")
            && deadlock["conversation"] == "[nothing was said]\n"
    );

    let report = workspace
        .script("player", "echo 1; read x; [ $x = yes ] || echo 2")
        .json("stress --program player --seed 1", 1);
    assert_eq!(report["failure"]["input"], "3\n");
}

#[test]
fn a_rejection_wins_over_the_crash_that_it_causes_every_time() {
    let workspace = TestWorkspace::with_settings("interactor = 'judge'\nprotocol = 'icpc'");
    workspace.script("crates/p/judge", "cat $1; read reply; exit 43");
    for case in 0..40 {
        workspace.case(
            "p",
            &case.to_string(),
            ["say 1; need\n", "say 1; panic\n", "say 1; flood\n", "say 1; sleep\n"][case % 4],
            "",
        );
    }
    let results = workspace.judge_scripted("--jobs 4 --output-limit-mib 512", 1);
    assert!(
        results.len() == 40 && results.iter().all(|result| result["verdict"] == "WA"),
        "{}",
        verdicts(&results)
    );
}

#[test]
fn an_interactor_has_limits_and_the_solutions_output_to_it_is_limited() {
    let workspace = TestWorkspace::with_settings(
        "interactor = 'judge'\ntime-limit-ms = 300\nhelper-time-limit-ms = 300",
    );
    workspace.case("p", "c", "", "").script("crates/p/judge", "exit 3");
    judge_script(&workspace, "read x || exit 9", "", "JE");
    judge_script(
        workspace.script("crates/p/judge", &format!("exec {} spin", scripted_program())),
        "read x || exit 9",
        "",
        "JE",
    );
    judge_script(
        workspace.script("crates/p/judge", "cat > /dev/null"),
        &format!("exec {} flood", scripted_program()),
        "--output-limit-mib 1",
        "OLE",
    );
}

/// A problem with one empty case, whose interactor is a script.
fn interactive(interactor: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_settings("interactor = 'judge'\ntime-limit-ms = 300");
    workspace.write("crates/p/cases/c.in", "").script("crates/p/judge", interactor);
    workspace
}

#[test]
fn an_interactors_output_file_is_compared_with_the_answer_if_both_exist() {
    let workspace = interactive("echo 1 2; read sum; echo $sum > $2");
    judge_script(&workspace, "echo 4", "", "AC");
    judge_script(workspace.write("crates/p/cases/c.ans", ""), "echo 4", "", "AC");
    judge_script(workspace.write("crates/p/cases/c.ans", "3\n"), "echo 3", "", "AC");
    let wrong = judge_script(&workspace, "echo 4", "", "WA");
    assert_eq!(wrong["message"], "in the interactor's log, line 1: expected \"3\", got \"4\"");
    judge_script(workspace.script("crates/p/judge", "read sum"), "echo 4", "", "AC");
}

#[test]
fn a_deadlock_may_be_either_sides_fault_but_a_hang_is_the_interactors() {
    let workspace = interactive("read reply; echo 'the question, which was kept in a buffer'");
    let deadlock = judge_script(&workspace, "read question", "", "TLE");
    assert!(text(&deadlock["message"]).contains("the interactor may not have flushed"));
    let hangs = workspace.script("crates/p/judge", "sleep 60");
    judge_script(hangs, "read question", "--helper-time-limit-ms 100", "JE");
    judge_script(hangs, "exit 5", "--helper-time-limit-ms 100", "RE");
}

#[test]
fn a_solution_that_sleeps_between_its_messages_is_stopped() {
    let workspace = interactive("cat > /dev/null");
    let player = format!("exec {} '{}'", scripted_program(), "say 1; nap 500;".repeat(100));
    let result = judge_script(&workspace, &player, "--helper-time-limit-ms 100", "TLE");
    assert!(text(&result["message"]).contains("idle"));
}

#[test]
fn time_stopped_by_ctrl_z_counts_for_nothing() {
    let workspace = interactive("read question; echo reply");
    workspace.script(
        "player",
        &format!("{}; echo question; read reply", workspace.path("stop").display()),
    );
    run_with_a_stop(&workspace, "check --program player --helper-time-limit-ms 300", 4);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interactors_work_is_not_held_against_either_side() {
    let scripted = scripted_program();
    let workspace = interactive(&format!("exec {scripted} 'work 1400; say question; listen'"));
    judge_script(&workspace, "read question && echo reply", "--time-limit-ms 100", "AC");
    let endless = judge_script(
        &workspace,
        &format!("exec {scripted} 'need; spin'"),
        "--time-limit-ms 100",
        "TLE",
    );
    assert!(text(&endless["message"]).contains("of CPU time; the limit is 100 ms"));
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_does_not_count() {
    needs!("taskset");
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = allowed.trim().split([',', '-']).next().unwrap();
    let (workspace, scripted) = (interactive("read reply"), scripted_program());
    // This process competes for the same core. The solution gets a fifteenth of the core, and so
    // takes three seconds of wall time.
    let mut rival = std::process::Command::new("taskset")
        .args(["-c", core, &scripted, "spin"])
        .spawn()
        .unwrap();
    let player = format!("exec nice -n 12 taskset -c {core} {scripted} 'work 200; say reply'");
    let checked = workspace.script("player", &player).run("check --program player");
    rival.kill().unwrap();
    rival.wait().unwrap();
    checked.success();
}

#[test]
fn an_interactor_that_crashes_at_the_end_of_its_input_blames_the_solution() {
    needs!("python3");
    let workspace = TestWorkspace::with_settings("interactor = 'judge.py'");
    workspace.write("crates/p/cases/c.in", "");
    workspace.write("crates/p/judge.py", "input()\ninput()\n");
    let left = judge_script(&workspace, "echo 1", "", "WA");
    assert!(text(&left["message"]).starts_with("ended while the interactor"), "{left}");
    // In the second of these the interactor reads an empty file, which is its own fault. But the
    // runner cannot tell that from the first, where the solution sent nothing.
    for empty in ["sys.stdin.readline()", "open(sys.argv[3]).read()"] {
        workspace.write(
            "crates/p/judge.py",
            format!("import sys\ninput()\nsys.stdin.read()\nint({empty})\n"),
        );
        let crash = judge_script(&workspace, "echo 1", "", "JE");
        assert!(crash["hints"].to_string().contains("the solution had ended"), "{crash}");
    }
}
