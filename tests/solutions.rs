//! How a solution that uses shared-io behaves as a process: exit statuses, pipes, panics and
//! stacks.

use crate::support::*;
use assert_cmd::Command;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::Stdio;

const SOLUTION: &str = r#"
fn depth(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }

fn main() {
    shared_io::run_with_stack(256, |io| {
        while io.has_more()? {
            match io.read_in(0..=8)? {
                0 => io.exit(),
                6 => (0..5_000_000).try_for_each(|n| io.writeln(n))?,
                7 => io.writeln(depth(1_000_000))?,
                8 => panic!("eight"),
                n => io.writeln(n)?,
            }
        }
        Ok(())
    });
}"#;

/// Builds `SOLUTION` three times: in debug mode, in release mode, and with the lean reader.
fn builds(workspace: &TestWorkspace) -> [PathBuf; 3] {
    workspace.problem("p", SOLUTION, "[dependencies]\nshared-io.workspace = true");
    workspace.write(
        "Cargo.toml",
        workspace.read("Cargo.toml").replace("opt-level = 0", "opt-level = 3"),
    );
    let build = |name: &str, folder: &str, options: &[&str]| {
        cargo(workspace, &[&["build"], options].concat()).success();
        let [built, kept] = [&format!("target/{folder}/p"), name]
            .map(|path| workspace.path(path).with_extension(std::env::consts::EXE_EXTENSION));
        std::fs::rename(built, &kept).unwrap();
        kept
    };
    [
        build("debug", "debug", &[]),
        build("release", "release", &["--release"]),
        build("lean", "debug", &["--features", "shared-io/lean"]),
    ]
}

fn cargo(workspace: &TestWorkspace, arguments: &[&str]) -> assert_cmd::assert::Assert {
    Command::new(env!("CARGO"))
        .args(arguments)
        .arg("--offline")
        .env_remove("CARGO_TARGET_DIR")
        .current_dir(workspace.path(""))
        .assert()
}

#[test]
fn run_flushes_output_and_reports_errors() {
    let workspace = TestWorkspace::new();
    let [debug, release, lean] = builds(&workspace);
    for (program, is_lean) in [(debug, false), (release, false), (lean, true)] {
        let on = |input: &str| Command::new(&program).write_stdin(input).assert();
        let complaint = match is_lean {
            true => "error: bad or missing input\n",
            false => "error: line 3, column 5: expected an integer from 0 to 8, found \"9\"\n",
        };
        on("1\n2\n3 4 9 5\n").code(1).stdout("1\n2\n3\n4\n").stderr(complaint);
        on("1 0 2").success().stdout("1\n");
        on("1 8").code(101).stdout("1\n").stderr(contains("eight"));
        on("7").success().stdout("1000000\n");

        // When stdin is a file, the output is not flushed before each read. It must still be
        // complete at the end.
        let text = "1\n2\n3\n".repeat(100_000);
        let file = std::fs::File::open(workspace.write("long", &text).path("long")).unwrap();
        let echoed = std::process::Command::new(&program).stdin(file).output().unwrap();
        assert!(echoed.status.success() && echoed.stdout == text.as_bytes());

        let start = |stdout: Stdio| {
            let mut command = std::process::Command::new(&program);
            command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
        };
        let mut talker = start(Stdio::piped());
        let (mut questions, mut reply) = (talker.stdin.take().unwrap(), String::new());
        questions.write_all(b"5\n").unwrap();
        BufReader::new(talker.stdout.take().unwrap()).read_line(&mut reply).unwrap();
        assert_eq!(reply, "5\n");
        // The reading end of the solution's stdout is closed by now, so its next write fails.
        questions.write_all(b"6\n").unwrap();
        let end = talker.wait_with_output().unwrap();
        assert_eq!((end.status.success(), end.stderr.is_empty()), (!is_lean, !is_lean));

        if let Ok(full) = std::fs::File::options().write(true).open("/dev/full") {
            let mut writer = start(full.into());
            writer.stdin.take().unwrap().write_all(b"1").unwrap();
            let end = writer.wait_with_output().unwrap();
            let complaint = if is_lean { "error: " } else { "error: cannot write the output" };
            assert_eq!(end.status.code(), Some(1));
            assert!(end.stderr.starts_with(complaint.as_bytes()));
        }
    }
}

#[test]
fn a_new_problem_is_clean_under_clippy_until_it_mixes_in_println() {
    let workspace = TestWorkspace::new();
    workspace.run("new p").success();
    cargo(&workspace, &["clippy", "--all-targets", "--config=build.rustflags=['-Dwarnings']"])
        .success();
    let mixed = workspace.read("crates/p/src/main.rs").replace("todo!", "println!();\ntodo!");
    cargo(workspace.write("crates/p/src/main.rs", mixed), &["clippy"])
        .failure()
        .stderr(contains("print_stdout"));
}
