//! Commands that write may run at once, or be killed.

use crate::support::*;
use std::io::Write;
use std::process::Stdio;
use std::thread;

fn run_concurrently<const N: usize>(workspace: &TestWorkspace, commands: [&str; N]) -> [i32; N] {
    let status = |command| workspace.run(command).get_output().status.code().unwrap();
    thread::scope(|scope| {
        commands.map(|c| scope.spawn(move || status(c))).map(|t| t.join().unwrap())
    })
}

#[test]
fn concurrent_new_commands_make_every_problem_and_use_each_name_once() {
    let workspace = TestWorkspace::new();
    let manifest = workspace.read("Cargo.toml").replace("'crates/*'", "");
    workspace.write("Cargo.toml", manifest);
    let commands = ["new a", "new one/b", "new two/c", "new one/d", "new e", "new e"];
    let mut statuses = run_concurrently(&workspace, commands);
    statuses.sort();
    assert_eq!(statuses, [0, 0, 0, 0, 0, 2]);
    let made = serde_json::json!(["a", "e", "one/b", "one/d", "two/c"]);
    assert_eq!(workspace.json("check", 0)["not_started"], made);
    let contests = workspace.read("contests/.record/order.txt");
    assert!(contests.contains("\none\n") && contests.contains("\ntwo\n"), "{contests}");
}

#[cfg(unix)]
#[test]
fn the_files_that_a_killed_new_left_are_removed_by_the_next() {
    let workspace = TestWorkspace::with_settings("");
    let left = || workspace.list("").iter().any(|name| name.starts_with(".new-"));
    // This wrapper of Cargo pauses `new` in the middle of its work, until the file `held` is
    // removed.
    let cargo = format!(
        "[ -d {staging:?} ] || exec cargo \"$@\"
        touch {held:?}; for _ in $(seq 600); do [ -e {held:?} ] && sleep 1; done",
        staging = workspace.path(".new-gridwalk"),
        held = workspace.path("held"),
    );
    let mut new = workspace.script("cargo", &cargo).command("new q");
    let mut runner = new.env("CARGO", workspace.path("cargo")).spawn().unwrap();
    wait_until(|| workspace.path("held").exists());
    runner.kill().unwrap();
    runner.wait().unwrap();
    std::fs::remove_file(workspace.path("held")).unwrap();
    assert!(left());
    workspace.run("new r").success();
    assert!(!left());
}

#[test]
fn two_inputs_that_are_saved_under_one_name_are_both_kept() {
    let workspace = TestWorkspace::with_settings("");
    let mut first = workspace.command("run p --save mine");
    let first = first.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut first = first.spawn().unwrap();
    // This input is larger than a pipe's buffer. So once it is written, the first runner has begun
    // to read, and has already found the case's name free.
    let (mut typing, long) = (first.stdin.take().unwrap(), "1".repeat(1 << 20));
    typing.write_all(long.as_bytes()).unwrap();
    workspace.xtask("run p --save mine").write_stdin("2\n").assert().success();
    drop(typing);
    assert!(first.wait().unwrap().success());
    let files = ["mine.in", "mine.ans", "mine-2.in", "mine-2.ans"];
    let texts = files.map(|file| workspace.read(&format!("crates/p/cases/{file}")));
    assert!(texts == ["2\n", "2\n", &long, &long]);
}
