//! Solutions that work on the user's machine, but would fail with the judge's compiler or system.

#[cfg(unix)]
use super::run_with_rustup;
use super::{USES_LIB, all_output};
use crate::support::*;

#[test]
fn what_is_newer_than_the_judges_rust_is_refused() {
    let workspace = TestWorkspace::new();
    let library = "pub fn one() -> i64 { 1 }\npub fn square(n: i64) -> i64 { n.strict_mul(n) }";
    workspace.library("lib", library, "").case("p", "c", "", "1");
    let printing = |value: &str| {
        let main = format!("#![allow(clippy::all)]\nfn main() {{ println!(\"{{}}\", {value}) }}");
        workspace.problem("p", &main, USES_LIB)
    };
    printing("const { 1 }")
        .run("bundle --judge timus")
        .code(1)
        .stderr(contains("main.rs:2:28").and(contains("1.79")).and(contains("timus has 1.75")));

    needs!("cargo-clippy");
    // Clippy names the function, or the judge's own compiler does if it is installed.
    let all_output = all_output(&printing("lib::square(1)").run("bundle --judge atcoder").code(1));
    assert!(
        ["strict_mul", "atcoder", "1.89"].iter().all(|s| all_output.contains(s)),
        "{all_output}"
    );
    assert_eq!(workspace.list("target/submissions"), [""; 0]);
    workspace.append("Cargo.toml", "judges.luogu.rust-version = '1.91'");
    workspace.run("bundle --judge luogu").success().stderr(contains("warning").not());
    printing("lib::one()").run("bundle --judge atcoder").success();
}

#[cfg(unix)]
#[test]
fn a_missing_clippy_is_named() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", "1", "1").script("cargo", "[ $1 != clippy ] && exec cargo \"$@\"");
    // No such toolchain can be installed, so clippy is needed.
    workspace.append("Cargo.toml", "judges.atcoder.rust-version = '1.999'");
    let mut bundle = workspace.xtask("bundle --judge atcoder");
    let bundled = bundle.env("CARGO", workspace.path("cargo")).assert().success();
    bundled.stderr(contains("rustup component add clippy"));
}

#[test]
fn both_readers_suit_the_oldest_judge_and_a_solution_that_forbids_unsafe_code() {
    let workspace = TestWorkspace::new();
    let main = "#![forbid(unsafe_code)]\n#![deny(warnings, unreachable_pub)]
        fn main() { shared_io::run(|io| { let n: u8 = io.read()?; io.writeln(n) }) }";
    workspace.problem("p", main, "[dependencies]\nshared-io.workspace = true");
    for reader in ["lean", "tuned"] {
        let command = format!("bundle --judge timus --reader {reader}");
        workspace.case("p", "c", "1", "1").run(&command).success();
    }
}

#[cfg(unix)]
#[test]
fn code_for_unix_is_refused_where_the_judge_runs_windows() {
    let workspace = TestWorkspace::new();
    workspace.problem("p", &format!("use std::os::unix::io::FromRawFd;\n{ECHO}"), "");
    workspace.run("bundle --judge atcoder --no-verify").success();
    let refused = workspace.run("bundle --judge codeforces --no-verify").code(1);
    refused.stderr(contains("main.rs:1:10").and(contains("Windows")));
}

#[test]
fn a_bundle_is_verified_on_the_judges_stack() {
    let workspace = TestWorkspace::new();
    let solution = |main: &str| {
        let deep = "fn deep(n: u32) -> u32 { let pad = std::hint::black_box([1; 250]);
            if n == 0 { 0 } else { deep(n - 1) + std::hint::black_box(&pad)[0] } }
            fn solve() { print!(\"{}\", deep(4000)) }";
        workspace.problem("p", &format!("{deep} fn main() {{ {main} }}"), "")
    };
    solution("solve()").case("p", "c", "", "4000");
    workspace.run("bundle --judge timus").code(1).stderr(contains("a stack of 1 MiB"));
    solution(
        "std::thread::Builder::new().stack_size(32 << 20).spawn(solve).unwrap().join().unwrap()",
    )
    .run("bundle --judge timus")
    .success();
}

#[test]
fn a_bundle_that_overflows_the_judges_stack_on_a_largest_input_is_refused() {
    let workspace = TestWorkspace::new();
    let main = "fn deep(n: u32) -> u32 { let pad = std::hint::black_box([1; 250]);
            if n == 0 { 0 } else { deep(n - 1) + std::hint::black_box(&pad)[0] } }
        fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
            print!(\"{}\", deep(line.parse().unwrap())) }";
    workspace.problem("p", main, "").case("p", "c", "1", "1");
    workspace.write("crates/p/format.txt", "n: u32 in 1..=4000").run("check").success();
    workspace.run("bundle --judge timus").code(1).stderr(contains("a stack of 1 MiB"));
    assert_eq!(workspace.list("target/submissions"), [""; 0]);
    workspace.run("bundle --judge timus --no-verify").success();
}

#[cfg(unix)]
#[test]
fn the_judges_toolchain_compiles_the_bundle_where_rustup_has_it() {
    let workspace = TestWorkspace::new();
    // This stands in for an old compiler that lacks what the code under `cfg(old)` uses.
    let rustup = "case \"$1 $2 $3\" in
        'toolchain list ') echo '1.7.0-host'; echo '1.75.0-host (default)' ;;
        'run 1.75.0-host rustc') shift 3; exec rustc --cfg old \"$@\" ;;
        *) echo \"$*\" >> unexpected; exit 1 ;;
        esac";
    let bundle = |main: &str, judge: &str| {
        workspace.problem("p", main, "").case("p", "c", "1", "1");
        run_with_rustup(&workspace, rustup, &format!("bundle --judge {judge}"))
    };
    let too_new = format!("#[cfg(old)] const N: u8 = too_new(); {ECHO}");
    let all_output = all_output(&bundle(&too_new, "cses").code(1));
    assert!(
        all_output.contains("too_new") && all_output.contains("with Rust 1.75, as at cses"),
        "{all_output}"
    );
    bundle(&too_new, "luogu").success();
    bundle(ECHO, "timus").success();
    assert!(!workspace.path("unexpected").exists(), "{}", workspace.read("unexpected"));
}

#[test]
fn a_lone_rust_file_is_held_to_the_judges_rust_like_a_crate() {
    let workspace = TestWorkspace::new();
    workspace.problem("p", ECHO, "").case("p", "c", "", "1");
    let bundle = |body: &str, judge: &str| {
        workspace.write("sol.rs", format!("#!/usr/bin/env rust-script\nfn main() {{ {body} }}"));
        workspace.run(&format!("bundle p --program sol.rs --judge {judge}"))
    };
    let new_syntax = "print!(\"{}\", const { 1 })";
    bundle(new_syntax, "timus").code(1).stderr(contains("sol.rs:2:26").and(contains("1.79")));
    // AtCoder has only edition 2024, in which `gen` is a keyword.
    let old_name = "let gen = 1; print!(\"{gen}\")";
    bundle(old_name, "atcoder").code(1).stderr(contains("edition 2024"));
    let wrong_at_atcoder = "print!(\"{}\", if cfg!(atcoder) { 2 } else { 1 })";
    bundle(wrong_at_atcoder, "atcoder").code(1).stderr(contains("cfg(atcoder)"));
    assert_eq!(workspace.list("target/submissions"), [""; 0]);
    bundle(old_name, "timus").success();

    needs!("cargo-clippy");
    let new_call = "print!(\"{}\", 1i64.strict_mul(1))";
    let refusal = all_output(&bundle(new_call, "atcoder").code(1));
    assert!(refusal.contains("strict_mul") && refusal.contains("1.89"), "{refusal}");
    bundle(new_syntax, "atcoder").success();
}

#[test]
fn a_lone_rust_file_is_checked_exactly_as_it_is_sent() {
    let workspace = TestWorkspace::new();
    workspace.problem("p", ECHO, "").case("p", "c", "", "1");
    let bundle = |start: &str| {
        workspace.write("sol.rs", format!("{start}\nfn main() {{ print!(\"1\") }}"));
        workspace.run("bundle p --program sol.rs --judge timus")
    };
    let new_syntax = "fn f() -> u8 { const { 1 } }";
    // The judge's compiler parses even the code that a `cfg` turns off.
    bundle(&format!("#[cfg(test)] {new_syntax}")).code(1).stderr(contains("1.79"));
    bundle(&format!("#[cfg(local)] mod absent; {new_syntax}")).code(1).stderr(contains("1.79"));
    workspace.write("debug.rs", new_syntax);
    bundle("#[cfg(local)]\nmod debug;").success();
    bundle("#![forbid(unsafe_code)]").success();
    bundle("#[test] fn f() { std::os::unix::process::parent_id(); }").success();
    workspace.write("data.txt", "");
    bundle("const DATA: &str = include_str!(\"data.txt\");").code(1).stderr(contains("own files"));
}
