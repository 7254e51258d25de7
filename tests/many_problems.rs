//! In a large workspace, Cargo is shown only the problems that a command needs. Each must still be
//! built exactly as in the whole workspace.

use crate::contests::bare_workspace;
use crate::support::*;
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

/// A workspace with the problem `p`, which echoes its input, and so many other problems that Cargo
/// is not shown them all.
fn large_workspace() -> TestWorkspace {
    let workspace = bare_workspace();
    for number in 0..20 {
        workspace.problem(&format!("other{number}"), ECHO, "");
    }
    workspace.problem("p", ECHO, "").case("p", "c", "1", "1");
    cargo(&workspace, "generate-lockfile").success();
    workspace
}

fn cargo(workspace: &TestWorkspace, arguments: &str) -> assert_cmd::assert::Assert {
    let mut cargo = assert_cmd::Command::new(env!("CARGO"));
    cargo.args(arguments.split(' ')).arg("--offline").env_remove("CARGO_TARGET_DIR");
    cargo.current_dir(workspace.path("")).assert()
}

#[test]
fn no_command_has_cargo_read_the_other_problems() {
    let workspace = large_workspace();
    workspace.write(".templates/src/main.rs", ECHO).append("crates/other3/Cargo.toml", "[oops");
    workspace.write("crates/p/examples/generate.rs", "fn main() { print!(\"1\") }");
    workspace.write("crates/p/examples/brute.rs", ECHO);
    for command in ["check p", "run p --only c", "stress p --runs 1", "bundle p", "new x/a x/b"] {
        workspace.run(command).success();
    }
    workspace.xtask("check").current_dir(workspace.path("crates/p/src")).assert().success();
    workspace.run("run b").success().stderr(contains("b is x/b"));
    workspace.run("check").code(2).stderr(contains("other3"));
    workspace.run("check other3").code(2).stderr(contains("mirrors").not());
}

#[test]
fn the_roots_settings_and_each_file_count_and_messages_name_the_real_files() {
    let (workspace, outside) = (large_workspace(), TestWorkspace::new());
    outside.library("far", "pub const N: u8 = 1;", "").write("out.rs", "pub const N: u8 = 0;");
    let name = outside.path("").file_name().unwrap().display().to_string();
    let tables = format!(
        "[workspace.dependencies]\nfar.path = '../{name}/crates/far'\n\
         [workspace.lints.rust]\nunsafe_code = 'forbid'\n[profile.release.package.p]\ndebug-assertions = true"
    );
    let source = "#[path = \"../../../top.rs\"] mod top; #[path = \"../../../../OUTSIDE/out.rs\"] mod out;
        fn main() { print!(\"{} {} {} {} {}\", far::N, near::N, top::N, out::N, cfg!(debug_assertions)) }";
    let source = &source.replace("OUTSIDE", &name);
    let manifest =
        "[dependencies]\nfar.workspace = true\nnear.path = '../near'\n[lints]\nworkspace = true";
    workspace.append("Cargo.toml", &tables).write("top.rs", "pub const N: u8 = 3;");
    workspace.library("near", "pub const N: u8 = 2;", "").problem("p", source, manifest);
    workspace.case("p", "c", "", "1 2 3 0 true").run("check p").success();
    assert_eq!(workspace.list("target/gridwalk/mirrors").len(), 1);
    // The new dependencies have reached the root's lock file.
    cargo(&workspace, "metadata --locked --format-version=1").success();

    for (folder, path, answer) in [
        (&outside, "crates/far/src/lib.rs", "4 2 3 0 true"),
        (&workspace, "crates/near/src/lib.rs", "4 4 3 0 true"),
        (&workspace, "top.rs", "4 4 4 0 true"),
        (&outside, "out.rs", "4 4 4 4 true"),
    ] {
        make_old(folder.write(path, "pub const N: u8 = 4;"), path);
        workspace.case("p", "c", "", answer).run("check p").success();
    }
    workspace.problem("p", "fn main() { unsafe {} }", manifest);
    workspace.run("check p").code(1).stdout(contains("--> crates/p/src/main.rs:1"));
    workspace.problem("p", "fn main() {\n Vec::<u8>::with_capacity(usize::MAX); }", manifest);
    workspace.run("check p").code(1).stdout(contains("called from crates/p/src/main.rs:2"));
}

#[test]
fn cargo_and_the_runner_share_their_builds_and_the_lock_file() {
    let workspace = large_workspace();
    workspace.library("lib", "pub const N: u8 = 2;", "").run("check p").success();
    cargo(&workspace, "add --package p --path crates/lib").success();
    workspace.write("crates/p/src/main.rs", "fn main() { print!(\"{}\", lib::N) }");
    workspace.case("p", "c", "", "2").run("check p").success();
    cargo(&workspace, "build --release --locked -vp p").success().stderr(contains("Fresh lib"));
}

#[test]
fn a_program_is_not_taken_for_its_namesake_in_a_problem_that_cargo_is_not_shown() {
    let workspace = large_workspace();
    for (problem, printed) in [("other1", 1), ("other2", 2)] {
        let source = format!("fn main() {{ print!(\"{printed}\") }}");
        workspace.write(&format!("crates/{problem}/src/bin/slow.rs"), source);
    }
    for (problem, printed) in [("other1", "1"), ("other2", "2"), ("other1", "1")] {
        workspace.run(&format!("run {problem} --bin slow")).success().stdout(printed);
    }
}

#[test]
fn a_new_problem_enters_the_lock_file_just_as_cargo_would_put_it() {
    let workspace = large_workspace();
    workspace.run("new x/a other10a").success();
    let lock = workspace.read("Cargo.lock");
    cargo(&workspace, "generate-lockfile").success();
    assert_eq!(lock, workspace.read("Cargo.lock"));

    workspace.write(".templates/Cargo.toml", "[package]\nname = 'other1'\nedition = '2021'");
    workspace.run("new x/b").code(2).stderr(contains("two packages named `other1`"));

    // The cached copy of a manifest's package name must not be used after the manifest changes.
    workspace.write("crates/p/Cargo.toml", "[package]\nname = 'renamed'\nedition = '2021'");
    workspace.run("new renamed").code(2).stderr(contains("is taken"));
    workspace.write("crates/other1/Cargo.toml", workspace.read("crates/p/Cargo.toml"));
    workspace.run("check renamed").code(2).stderr(contains("two packages named `renamed`"));
}

#[test]
fn what_was_built_for_a_problem_goes_after_two_weeks_without_use() {
    let workspace = large_workspace();
    workspace.case("other1", "c", "1", "1").run("check other1").success();
    let traces = |name: &str| {
        let all = walkdir::WalkDir::new(workspace.path("target/release")).into_iter().flatten();
        all.filter(|entry| entry.file_name().to_string_lossy().starts_with(name)).count()
    };
    workspace.run("check p").success();
    assert!(traces("other1") > 0);
    for folder in ["target/gridwalk/used/release", "target/gridwalk/mirrors"] {
        for name in workspace.list(folder) {
            make_old(&workspace, &format!("{folder}/{name}"));
        }
    }
    workspace.run("check p").success();
    assert_eq!((traces("other1"), workspace.list("target/gridwalk/mirrors").len()), (0, 1));
    assert!(fs::exists(workspace.path("target/release/p")).unwrap());
    workspace.run("check other1").success();
}

fn make_old(workspace: &TestWorkspace, path: &str) {
    let last_year = SystemTime::now() - Duration::from_secs(365 * 86_400);
    File::open(workspace.path(path)).unwrap().set_modified(last_year).unwrap();
}
