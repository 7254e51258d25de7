//! After a failure, the runner says what is probably wrong.

use crate::support::*;
use itertools::Itertools;
use serde_json::Value;

/// A solution with several mistakes. The input's first number chooses which one happens.
const MISTAKES: &str = "fn main() { shared_io::run(|io| {
    let (mistake, n): (u8, i32) = io.read()?;
    match mistake {
        1 => io.writeln(n * n),
        2 => io.writeln([n, n].iter().product::<i32>()),
        3 => io.writeln(pick(n as usize)),
        _ => io.writeln(\"YES\"),
    }
}) }
#[inline(never)] fn pick(index: usize) -> u8 { [1, 2][index] }";

fn hints(result: &Value) -> String {
    result["hints"].as_array().unwrap().iter().map(text).join("\n").replace('\\', "/")
}

#[test]
fn the_line_at_fault_is_named() {
    let workspace = TestWorkspace::new();
    workspace.problem("p", MISTAKES, "[dependencies]\nshared-io.workspace = true");
    workspace.case("p", "1", "1 100000", "10000000000").case("p", "2", "2 100000", "10000000000");
    workspace.case("p", "3", "3 5", "1");
    workspace.case("p", "6", "6 0", "Yes");
    let check = |options: &str, backtrace: &str| {
        let mut command = workspace.xtask(&format!("check {options} --json report.json"));
        let printed = stdout(&command.env("RUST_BACKTRACE", backtrace).assert().code(1));
        let report: Value = serde_json::from_str(&workspace.read("report.json")).unwrap();
        (results(&report).to_vec(), printed)
    };
    let only = |case: &str| hints(&check(&format!("--only {case}"), "0").0[0]);

    assert!(only("6").contains(
        "differs only in letter case; if the judge allows that, set `ignore-case = true`"
    ));
    assert!(!workspace.path("target/checked").exists());

    let (all, printed) = check("", "0");
    assert!(workspace.path("target/checked").exists());
    let overflow = "panicked at crates/p/src/main.rs:4:25: attempt to multiply with overflow";
    assert!(hints(&all[0]).contains(overflow) && hints(&all[1]).is_empty(), "{all:?}");
    assert!(printed.contains("hint: with overflow checks, it panicked at"), "{printed}");
    assert!(!printed.contains("backtrace is"));

    assert!(only("2").contains("in a call at crates/p/src/main.rs:5:"), "{}", only("2"));

    for options in ["--only 3", "--only 3 --checked"] {
        let crash = check(options, "1").0.remove(0);
        assert!(text(&crash["message"]).ends_with("the len is 2 but the index is 5"), "{crash}");
        let backtrace = hints(&crash);
        assert!(
            backtrace.starts_with("the backtrace is\n  p::pick at crates/p/src/main.rs:10:"),
            "{crash}"
        );
        assert!(backtrace.contains("main.rs:6:"), "{crash}");
    }
}

#[test]
fn the_line_is_named_though_the_optimiser_has_merged_it_away() {
    let workspace = TestWorkspace::new();
    workspace.write("Cargo.toml", workspace.read("Cargo.toml").replace("opt-level = 0", ""));
    let source = "use shared_io::{input, Io, Result};
        fn solve(io: &mut Io) -> Result {
            input! { io, n: usize in 1..=200_000, a: [i32 in 1..=2_000_000_000; n] }
            let all: i32 = a.iter().sum();
            io.writeln(all)
        }
        fn main() { shared_io::run(solve) }";
    workspace.problem("p", source, "[dependencies]\nshared-io.workspace = true");
    workspace.case("p", "c", "2 2000000000 2000000000", "4000000000");
    let hint = hints(&results(&workspace.json("check", 1))[0]);
    assert!(hint.contains("in a call at crates/p/src/main.rs:4:"), "{hint}");
}

#[cfg(target_os = "linux")]
#[test]
fn sanitizers_name_the_line_in_c() {
    needs!("gcc");
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "overflow", "100000", "10000000000").case("p", "past-the-end", "4", "1");
    workspace.write(
        "a.c",
        "#include <stdio.h>
        #include <stdlib.h>
        int main(void) { int n; int *volatile a = calloc(4, sizeof(int)); scanf(\"%d\", &n);
            if (n > 4) printf(\"%d\", n * n);
            else printf(\"wrong %d\", a[n]);
        }",
    );
    let hint = |options| {
        hints(&results(&workspace.json(&format!("check p --program a.c {options}"), 1))[0])
    };
    let overflow = hint("--only overflow");
    assert!(
        overflow.contains("signed integer overflow") && overflow.contains("a.c:4"),
        "{overflow}"
    );
    for options in ["--only past-the-end", "--only past-the-end --checked"] {
        assert_eq!(hint(options), "with sanitizers: heap-buffer-overflow, at a.c:5");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_mistake_inside_a_container_gets_the_solutions_line() {
    needs!("g++");
    let workspace = TestWorkspace::with_settings("");
    workspace.write(
        "a.cpp",
        "#include <cstdio>
        #include <numeric>
        #include <string>
        #include <vector>
        int main() { int n; scanf(\"%d\", &n); std::vector<int> a(4, 2e9), none; a.reserve(9); std::string s = \"ab\";
            if (n == 6) printf(\"wrong %d\", a[n]);
            if (n == 7) printf(\"wrong %d\", s[n]);
            if (n == 8) printf(\"wrong %d\", a.at(n));
            if (n == 9) printf(\"wrong %d\", none.back());
            if (n == 10) printf(\"wrong %d\", std::accumulate(a.begin(), a.end(), 0));
        }",
    );
    for (line, cause) in [
        (6, "an index past the end"),
        (7, "an index past the end"),
        (8, "std::out_of_range"),
        (9, "an empty container"),
        (10, "signed integer overflow"),
    ] {
        workspace.case("p", "c", line.to_string(), "1 2");
        for options in ["", "--checked"] {
            let report = workspace.json(&format!("check p --program a.cpp {options}"), 1);
            let hint = hints(&results(&report)[0]);
            assert!(hint.contains(cause) && hint.ends_with(&format!("at a.cpp:{line}")), "{hint}");
        }
    }
}

#[test]
fn a_checker_is_advised_only_where_several_answers_are_likely() {
    let workspace = TestWorkspace::with_settings("");
    let is_advised = |script: &str, answer: &str| {
        workspace.case("p", "c", script, answer);
        hints(&workspace.judge_scripted("", 1)[0]).contains("several answers")
    };
    assert!(is_advised("say 2 1", "1 2\n"));
    assert!(is_advised("say ba", "ab\n"));
    assert!(!is_advised("nap 0", "1 2\n"));
    assert!(!is_advised("say 2", "3\n"));
    assert!(!is_advised("say -1; say YES", "0.5\nNO\n"));
    workspace.append("crates/p/Cargo.toml", "brute = ['cat']");
    assert!(!is_advised("say 2 1", "1 2\n"));
}

#[test]
fn a_solution_that_opens_files_is_told_of_the_settings() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", "1 2", "1 2");
    let hint = |body: &str| {
        workspace.write("a.rs", format!("use std::fs::*;\nfn main() {{\n{body}\n}}"));
        hints(&results(&workspace.json("check p --program a.rs", 1))[0])
    };
    let reads = hint("File::open(\"cows.in\").unwrap();");
    assert!(reads.contains("a.rs:3") && reads.contains("`input-file`"), "{reads}");
    assert!(hint("File::create(\"cows.out\").unwrap();").contains("`output-file`"));
    assert!(!hint("// File::create(\"cows.out\").unwrap();").contains("`output-file`"));
}

#[test]
fn no_hint_advises_loosening_a_setting_that_the_user_chose() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", "say 0.500004", "0.500000\n");
    let hint = hints(&workspace.judge_scripted("--absolute-tolerance 1e-6", 1)[0]);
    assert!(hint.contains("more digits") && !hint.contains("tolerance ="), "{hint}");
    workspace.case("p", "c", "say 1  2", "1 2\n");
    let hint = hints(&workspace.judge_scripted("--compare exact", 1)[0]);
    assert!(hint.contains("only in spacing") && !hint.contains("compare ="), "{hint}");
}
