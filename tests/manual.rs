//! Follows the README and the walk-through as a reader would, taking each block out of the Markdown.
//!
//! | Block | What is done |
//! |---|---|
//! | `sh` | Each line is run, and must succeed |
//! | `console` | Each command is run, and must print the lines below it |
//! | `diff` | The file that it names is edited |
//! | Any other | It is saved to the path in its first line |

use crate::support::*;
use assert_cmd::assert::Assert;
use itertools::Itertools;
use std::{env, fs};

struct Reader {
    home: TestWorkspace,
    /// Where the last `cd` led.
    folder: String,
}

impl Reader {
    fn in_an_empty_folder() -> Self {
        let home = TestWorkspace::new();
        fs::remove_file(home.path("Cargo.toml")).unwrap();
        Self { home, folder: ".".into() }
    }

    fn follow(&mut self, text: &str) {
        for block in text.split("```").skip(1).step_by(2) {
            match block.split_once('\n').unwrap() {
                ("sh", commands) => commands.lines().for_each(|command| self.enter(command)),
                ("console", session) => {
                    let session = session.strip_prefix("$ ").unwrap();
                    session.split("\n$ ").for_each(|exchange| self.expect(exchange));
                }
                ("diff", diff) => self.apply(diff),
                (_, file) => drop(self.home.write(&self.path_named_in(file, "// "), file)),
            }
        }
    }

    /// This repository and its built runner stand in for the clone and the installed one.
    fn enter(&mut self, command: &str) {
        match command.split(' ').collect_vec()[..] {
            ["git", "clone", "URL", clone] => {
                std::os::unix::fs::symlink(repository(), self.home.path(clone)).unwrap();
            }
            ["cargo", "install", "--locked", "--path", package] => {
                assert!(self.home.path(package).join("src/bin/cargo-xtask.rs").exists());
            }
            ["cd", folder] => self.folder = format!("{}/{folder}", self.folder),
            _ => drop(self.run(command).success()),
        }
    }

    fn expect(&self, exchange: &str) {
        let (command, shown) = exchange.split_once('\n').unwrap();
        let is_a_failure = ["WA ", "RE "].iter().any(|verdict| shown.starts_with(verdict));
        let status = i32::from(is_a_failure);
        let printed = stdout(&self.run(command).code(status));
        let mut lines = printed.lines();
        for line in shown.lines() {
            assert!(lines.any(|printed| printed == line), "no {line:?} in:\n{printed}");
        }
    }

    fn apply(&self, diff: &str) {
        let path = self.path_named_in(diff, "--- ");
        let side = |sign| diff.lines().skip(1).filter_map(|l| l.strip_prefix(sign)).join("\n");
        let (source, old) = (self.home.read(&path), side('-'));
        assert!(source.contains(&old), "{path} has no {old:?}");
        self.home.write(&path, source.replace(&old, &side('+')));
    }

    /// Makes a change that the prose asks for, after which `check` must pass.
    fn mend(&self, file: &str, from: &str, to: &str, problem: &str) {
        let path = format!("{}/{file}", self.folder);
        self.home.write(&path, self.home.read(&path).replace(from, to));
        let checked = self.run(&format!("xtask check {problem}"));
        checked.success().stdout(contains(format!("AC {problem}")));
    }

    fn path_named_in(&self, block: &str, prefix: &str) -> String {
        let path = block.lines().next().and_then(|line| line.strip_prefix(prefix));
        format!("{}/{}", self.folder, path.expect("a block should start with its file's path"))
    }

    /// It leaves out `--watch`, which never ends, and `--copy`, which needs a clipboard.
    /// A search gets a seed, and no deadline that a busy machine could miss.
    fn run(&self, command: &str) -> Assert {
        let command = command.replace(" --watch", "").replace(" --copy", "");
        let command = command.replace("xtask stress", "xtask stress --seed 1 --runs 500");
        let installed = assert_cmd::cargo::cargo_bin!("cargo-xtask").parent().unwrap();
        let others = path_with_utilities();
        let path = env::join_paths([installed.into()].into_iter().chain(env::split_paths(&others)));
        let mut shell = self.home.program("/bin/sh");
        shell
            .args(["-c", &command])
            .current_dir(self.home.path(&self.folder))
            .env("PATH", path.unwrap())
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        assert_cmd::Command::from_std(shell).timeout(PATIENCE).assert()
    }
}

fn page(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

#[test]
fn the_readme_and_the_walk_through_work_as_written() {
    let readme = page("README.md");
    let (set_up, examples) = readme.split_once("This sample problem").unwrap();
    let (in_cpp, in_rust) = examples.split_once("## In Rust").unwrap();
    let mut reader = Reader::in_an_empty_folder();
    reader.follow(set_up);
    if has("g++") {
        reader.follow(in_cpp);
        reader.mend("sol.cpp", "int a", "long long a", "sol.cpp");
    }
    reader.follow(in_rust);
    reader.mend("crates/squares/src/main.rs", "i32", "i64", "squares");

    needs!("g++");
    reader.follow(&page("docs/contests.md"));
    assert_eq!(
        reader.home.list("solutions/target/submissions"),
        ["abc350-a.rs", "abc350-b.rs", "abc350-c.cpp"]
    );
}
