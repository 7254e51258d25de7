//! A newcomer's way from a problem's page to a file to submit, with a library and a generator.

use crate::listening::{click, listener};
use crate::support::*;
use serde_json::json;

const SOLUTION: &str = "use shared_io::{Io, Result};

fn solve(io: &mut Io) -> Result {
    let count = io.read_in(1..=200_000)?;
    let numbers: Vec<i64> = io.read_vec(count)?;
    io.writeln(toolbox::runs::best_sum(&numbers))
}

fn main() {
    shared_io::run(solve);
}
";

/// It takes an empty run for an answer, which is wrong when every number is negative.
const LIBRARY: &str = "pub mod unrelated { pub fn idle() {} }
pub mod runs {
    pub fn best_sum(numbers: &[i64]) -> i64 {
        let (mut best, mut ending_here) = (0, 0);
        for &number in numbers {
            ending_here = number.max(ending_here + number);
            best = best.max(ending_here);
        }
        best
    }
}";

const GENERATOR: &str = "let numbers = g.list(1..=200_000, |g| g.int(-1000..=1000));
    g.line(numbers.len());
    g.line(numbers);";

const BRUTE_FORCE: &str = "let count = io.read()?;
    gridwalk_kit::decline_unless(count <= 100);
    let numbers: Vec<i64> = io.read_vec(count)?;
    let runs = (1..=count).flat_map(|len| numbers.windows(len));
    io.writeln(runs.map(|run| run.iter().sum::<i64>()).max().unwrap())";

#[test]
fn import_solve_stress_mend_and_bundle() {
    let workspace = TestWorkspace::new();
    let tests = [json!({"input": "4\n2 -5 3 4\n", "output": "7\n"})];
    workspace.write(
        "page.json",
        json!({"name": "Best Run", "timeLimit": 1000, "memoryLimit": 64, "tests": tests})
            .to_string(),
    );
    workspace.run("new best-run --from page.json").success();
    workspace.run("check best-run").code(1);

    let edit = |path: &str, from: &str, to: &str| {
        workspace.write(path, workspace.read(path).replace(from, to))
    };
    workspace.library("toolbox", LIBRARY, "").write("crates/best-run/src/main.rs", SOLUTION);
    edit(
        "crates/best-run/Cargo.toml",
        "[dependencies]",
        "[dependencies]\ntoolbox = { path = \"../toolbox\" }",
    );
    workspace.run("check best-run").success();

    workspace.run("add generator best-run").success();
    workspace.run("add brute best-run").success();
    for (file, parameter, body) in [("generate", "(_g", GENERATOR), ("brute", "(_io", BRUTE_FORCE)]
    {
        let path = format!("crates/best-run/examples/{file}.rs");
        edit(&path, "gridwalk_kit::unwritten()", body);
        edit(&path, parameter, &parameter.replace('_', ""));
    }
    assert_eq!(workspace.json("stress best-run --seed 1 --save", 1)["failure"]["input"], "1\n-1\n");
    workspace.run("bundle best-run").code(1).stdout(contains("WA best-run, stress-1"));

    edit("crates/toolbox/src/lib.rs", "(0, 0)", "(i64::MIN, 0)");
    workspace.run("stress best-run --runs 300").success();
    workspace
        .run("bundle best-run --judge codeforces")
        .success()
        .stdout(contains("bytes for codeforces, passed 22 cases"));
    let bundle = workspace.read("target/submissions/best-run.rs");
    assert!(bundle.starts_with(SOLUTION) && !bundle.contains("unrelated"));
}

#[test]
fn init_starts_a_repository_in_which_the_commands_work_as_the_docs_write_them() {
    let workspace = TestWorkspace::new();
    let init = format!("init --source '{}'", repository().display());
    workspace.run(&init).code(2).stderr(contains("has a Cargo.toml already"));
    std::fs::remove_file(workspace.path("Cargo.toml")).unwrap();
    workspace.run("init --source tmp").code(2).stderr(contains("has no shared-io"));
    workspace.write("README.md", "mine").run(&init).success();
    assert_eq!(workspace.read("README.md"), "mine");
    assert!(workspace.read("Cargo.toml").contains("reader = \"lean\""));
    assert!(workspace.read(".github/workflows/ci.yml").contains("cargo install --locked --path"));
    workspace.run("check").code(2).stderr(contains("there is no problem yet"));

    let (_runner, address) = listener(&workspace);
    let url = "https://example.org/contests/spring/tasks/1";
    click(
        &address,
        &json!({"name": "A - Echo", "url": url, "tests": [{"input": "1", "output": "2"}]}),
    );
    wait_until(|| workspace.read("log").contains("Made "));
    workspace.write("contests/spring/a/src/main.rs", ECHO);

    let installed = assert_cmd::cargo::cargo_bin!("cargo-xtask").parent().unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let path =
        std::env::join_paths([installed.into()].into_iter().chain(std::env::split_paths(&path)));
    assert_cmd::Command::new(env!("CARGO"))
        .args(["xtask", "check", "a"])
        .current_dir(workspace.path(""))
        .env("PATH", path.unwrap())
        .env("CARGO_NET_OFFLINE", "true")
        .env_remove("GITHUB_ACTIONS")
        .env_remove("CARGO_TARGET_DIR")
        .assert()
        .code(1)
        .stdout(contains("\ncargo xtask check spring/a --only sample-1"));
}
