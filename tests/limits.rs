//! Programs that misbehave get the right verdict, and leave nothing behind.

use crate::support::*;
use serde_json::Value;
use std::process::{Command, Stdio};
use std::time::Duration;

/// The result of one case, in which the scripted program obeys `script` and should print "ok".
#[track_caller]
fn verdict_on(script: &str, options: &str, verdict: &str) -> Value {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", format!("{script}\n"), "ok\n");
    let result = workspace.judge_scripted(options, (verdict != "AC").into()).remove(0);
    assert_eq!(result["verdict"], verdict, "{result}");
    assert_eq!(workspace.list("tmp"), [""; 0]);
    result
}

/// Runs a command that must pass, and returns its stdout. The first call of the workspace's script
/// `stop` stops the runner, as Ctrl-Z would, and it is continued after `seconds`.
pub fn run_with_a_stop(workspace: &TestWorkspace, arguments: &str, seconds: u64) -> String {
    workspace.script(
        "stop",
        "cd $(dirname $0); [ -e stopped ] && exit\n\
         for attempt in $(seq 600); do [ -s runner ] || sleep 0.1; done\n\
         kill -STOP $(cat runner); touch stopped",
    );
    let runner =
        workspace.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    workspace.write("runner", runner.id().to_string());
    wait_until(|| workspace.path("stopped").exists());
    std::thread::sleep(Duration::from_secs(seconds));
    Command::new("/bin/sh").args(["-c", &format!("kill -CONT {}", runner.id())]).status().unwrap();
    stdout(&assert_cmd::assert::Assert::new(runner.wait_with_output().unwrap()).success())
}

#[test]
fn peak_memory_is_not_carried_over_from_an_earlier_run() {
    let workspace = TestWorkspace::with_settings("memory-limit-mib = 512");
    workspace.case("p", "1", "fill 300; say ok", "ok").case("p", "2", "say ok", "ok");
    let results = workspace.judge_scripted("--jobs 1 --time-limit-ms 20000", 0);
    let mebibytes = |index: usize| results[index]["memory_kib"].as_u64().unwrap() >> 10;
    assert!((300..320).contains(&mebibytes(0)) && (1..4).contains(&mebibytes(1)), "{results:?}");
}

#[test]
fn too_much_memory_is_mle_however_it_is_asked_for() {
    verdict_on("fill 128; say ok", "", "MLE");
    verdict_on("reserve 900000000; say ok", "", "MLE");
    verdict_on("recurse 20000000", "", "MLE");
}

#[test]
fn reserved_memory_costs_nothing() {
    verdict_on("reserve 1024; say ok", "", "AC");
}

#[test]
fn the_stack_may_be_as_large_as_the_memory_limit() {
    let workspace = TestWorkspace::with_settings("memory-limit-mib = 128");
    workspace.case("p", "deep", "recurse 1000000", "1000000");
    assert!(workspace.judge_scripted("", 0)[0]["memory_kib"].as_u64() > Some(16 << 10));
}

#[test]
fn spinning_and_sleeping_are_both_tle_and_are_told_apart() {
    let busy = verdict_on("say ok; spin", "--time-limit-ms 100", "TLE");
    assert!(busy["cpu_ms"].as_f64() > Some(100.0) && !text(&busy["message"]).contains("idle"));
    let idle = verdict_on("say ok; sleep", "--time-limit-ms 100", "TLE");
    assert!(idle["wall_ms"].as_f64() > Some(1200.0) && text(&idle["message"]).contains("idle"));
}

#[test]
fn waiting_does_not_count_as_cpu_time() {
    let result = verdict_on("nap 400; say ok", "--time-limit-ms 300", "AC");
    assert!(result["wall_ms"].as_f64() > Some(400.0));
}

#[test]
fn a_time_out_during_parallel_runs_is_tried_again_alone() {
    let workspace = TestWorkspace::with_settings("time-limit-ms = 100");
    let flag = workspace.path("has-run").display().to_string();
    workspace.script(
        "slow-once",
        &format!("read x; [ $x = 1 ] && mkdir {flag} && exec {} spin; echo ok", scripted_program()),
    );
    workspace.case("p", "1", "1\n", "ok").case("p", "2", "2\n", "ok");
    assert_eq!(
        verdicts(results(&workspace.json("check --program slow-once --jobs 2", 0))),
        "1:AC 2:AC"
    );
    assert!(workspace.path("has-run").exists());
}

#[test]
fn endless_output_is_ole_on_either_stream_or_on_both_together() {
    verdict_on("flood", "--output-limit-mib 2", "OLE");
    verdict_on("say ok; flood-stderr", "--output-limit-mib 2", "OLE");
    let half = "x".repeat(600_000);
    verdict_on(&format!("say {half}; mutter {half}"), "--output-limit-mib 1", "OLE");
}

#[test]
fn large_input_may_be_echoed_or_left_unread() {
    let (workspace, data) = (TestWorkspace::with_settings(""), "123456789\n".repeat(1_000_000));
    workspace.case("p", "echo", format!("echo\n{data}"), &data).case(
        "p",
        "unread",
        format!("say ok\n{data}"),
        "ok",
    );
    assert_eq!(verdicts(&workspace.judge_scripted("", 0)), "echo:AC unread:AC");
}

#[test]
fn a_crash_is_named() {
    let message = |script| text(&verdict_on(script, "", "RE")["message"]).to_owned();
    assert_eq!(message("say ok; exit 7"), "exited with status 7");
    assert_eq!(message("abort"), "was ended by SIGABRT (signal 6)");
    let panic = message("panic");
    assert!(panic.contains("scripted.rs:") && panic.ends_with(": as told"), "{panic}");
}

#[test]
fn each_case_starts_in_an_empty_folder() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "1", "litter", "").case("p", "2", "litter", "");
    assert_eq!(verdicts(&workspace.judge_scripted("--jobs 1", 0)), "1:AC 2:AC");
    assert_eq!(workspace.list("tmp"), [""; 0]);
}

#[test]
fn a_search_does_not_count_the_time_that_it_was_stopped() {
    let workspace = TestWorkspace::with_settings("generator = 'generate'\nbrute = 'echo-input'");
    let generator = format!("{}; echo $1", workspace.path("stop").display());
    workspace.script("crates/p/generate", &generator).script("crates/p/echo-input", "cat");
    let stress = "stress --program crates/p/echo-input --jobs 1 --runs 3 --seconds 8";
    let printed = run_with_a_stop(&workspace, stress, 9);
    assert!(printed.contains("3 runs"), "{printed}");
}

#[test]
fn a_kit_helper_has_its_time_limit_for_each_request() {
    let workspace = TestWorkspace::new();
    workspace.fixture("total").write(
        "crates/total/examples/generate.rs",
        "use std::time::{Duration, Instant};
        fn spin(time: Duration) { let start = Instant::now(); while start.elapsed() < time {} }
        fn main() {
            gridwalk_kit::Generator::new(|g| {
                spin(Duration::from_millis(100));
                let number = g.int(0..=50_000);
                g.lines([1, number])
            })
            .case(\"endless\", |_| spin(Duration::from_secs(60)))
            .run()
        }",
    );
    let report = workspace.json("stress --seed 1 --runs 12 --jobs 1 --helper-time-limit-ms 300", 0);
    assert_eq!(report["runs"], 12);
    let endless =
        workspace.run("check --only generated/endless --helper-time-limit-ms 300").code(2);
    endless
        .stdout(contains("generator timed out").and(contains("of CPU time; the limit is 300 ms")));
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_named() {
    let workspace = TestWorkspace::with_settings("");
    let file = workspace.case("p", "c", "say ok", "ok").path("Cargo.toml");
    let mut check = workspace.xtask(&format!("check --program '{}'", scripted_program()));
    let complaint = format!("cannot write to the temporary folder {}", file.display());
    check.env("TMPDIR", file).assert().code(2).stderr(contains(complaint));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_temporary_folder_is_no_verdict() {
    needs!("unshare", "mount");
    // The small file system is mounted for the runner alone, which some systems do not allow.
    let mount = "mount -t tmpfs -o size=1m tmpfs \"$TMPDIR\" && exec \"$@\"";
    let (workspace, data) = (TestWorkspace::with_settings(""), "123456789\n".repeat(270_000));
    let in_small_folder = |words: &[&str]| {
        let mut command = assert_cmd::Command::new("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", mount, "sh"]).args(words);
        command.env("PATH", path_with_utilities());
        command.current_dir(workspace.path("")).env("TMPDIR", workspace.path("tmp"));
        command
    };
    if in_small_folder(&["true"]).ok().is_err() {
        return say_skipped("this system allows no private mounts");
    }
    let check = |program| {
        in_small_folder(&[env!("CARGO_BIN_EXE_xtask"), "check", "--program", program])
            .assert()
            .code(2)
    };
    let folder = format!("the temporary folder {}", workspace.path("tmp").display());
    let complaint = || contains(&folder).and(contains("No space left"));
    // The last program fills the disk. Its wrong output is then lost, and the empty output would
    // match the answer.
    let lost = "head -c 2700000 /dev/zero > litter; echo wrong; true";
    for (body, answer) in [("cat; true", &*data), ("cat", &data), (lost, "")] {
        workspace.case("p", "c", &data, answer).script("program", body);
        check("program").stdout("").stderr(complaint());
    }
    workspace.script("compiler", "head -c 2700000 /dev/zero > $TMPDIR/a.s; rm $TMPDIR/a.s; exit 1");
    let language = "languages.odd = { extensions = ['odd'], compile = './compiler', run = 'cat' }";
    workspace.write("a.odd", "").append("Cargo.toml", language);
    check("a.odd").stdout("").stderr(complaint().and(contains("the disk is full")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_threads_stack_fits_in_the_machine_and_no_core_is_dumped() {
    let workspace = TestWorkspace::with_settings("memory-limit-mib = 65536");
    workspace.case("p", "c", "", "");
    workspace.script(
        "show",
        "grep -h -E 'stack|core|MemTotal' /proc/self/limits /proc/meminfo >&2; exit 1",
    );
    let report = workspace.json("check --program show", 1);
    let figures = |name: &str| -> Vec<u64> {
        let line =
            text(&report["results"][0]["stderr"]).lines().find_map(|line| line.strip_prefix(name));
        line.unwrap().split_whitespace().map(|word| word.parse().unwrap_or(u64::MAX)).collect()
    };
    assert!(figures("Max stack size")[0] < figures("MemTotal:")[0] << 10);
    let [soft, hard, ..] = figures("Max core file size")[..] else { panic!("{report}") };
    assert_eq!(soft, hard.min(1));
}

#[cfg(target_os = "linux")]
mod children {
    use super::*;

    /// A workspace whose one case starts two children that hold stdout and sleep, then does `ending`.
    fn workspace_with_children(ending: &str) -> TestWorkspace {
        let workspace = TestWorkspace::with_settings("");
        let start = |how| {
            format!(
                "{how} sign {0}, sleep, sign {0}-woke; await {0}",
                workspace.path(how).display()
            )
        };
        let script = format!(
            "{}; {}; sign {}; {ending}",
            start("fork"),
            start("setsid"),
            workspace.path("parent").display()
        );
        workspace.case("p", "c", script, "ok");
        workspace
    }

    fn survivors(workspace: &TestWorkspace) -> usize {
        ["fork", "setsid", "parent"].iter().map(|file| count_running(&workspace.read(file))).sum()
    }

    #[test]
    fn no_child_outlives_a_normal_end_or_a_time_out() {
        for (ending, status) in [("say ok", 0), ("spin", 1)] {
            let workspace = workspace_with_children(ending);
            let limit = if status == 0 { 60_000 } else { 1000 };
            workspace.judge_scripted(&format!("--time-limit-ms {limit}"), status);
            assert_eq!(survivors(&workspace), 0);
        }
    }

    #[test]
    fn no_child_outlives_the_runner() {
        for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
            let workspace = workspace_with_children("sleep");
            let runner = workspace
                .start(&format!("check --time-limit-ms 50000 --program '{}'", scripted_program()));
            wait_until(|| workspace.path("parent").metadata().is_ok_and(|found| found.len() > 0));
            assert_eq!(survivors(&workspace), 3);
            assert_eq!(runner.signal(signal), status);
            if status.is_some() {
                assert_eq!((survivors(&workspace), workspace.list("tmp").len()), (0, 0));
            }
            wait_until(|| survivors(&workspace) == 0);
            assert!(
                !workspace.path("fork-woke").exists() && !workspace.path("setsid-woke").exists()
            );
        }
    }

    #[test]
    fn childrens_time_and_memory_count() {
        let busy = verdict_on("fork spin; sleep", "--time-limit-ms 200", "TLE");
        assert!(busy["cpu_ms"].as_f64() > Some(200.0));
        verdict_on("fork fill 40, sleep; fill 40; sleep", "", "MLE");
    }

    #[test]
    fn endless_allocation_is_stopped_early() {
        let result = verdict_on(&"fill 20; nap 200; ".repeat(50), "--time-limit-ms 60000", "MLE");
        assert!((64..900).contains(&(result["memory_kib"].as_u64().unwrap() >> 10)), "{result}");
    }
}
