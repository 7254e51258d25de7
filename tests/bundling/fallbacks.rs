//! Choosing the reader, and falling back on another bundle if only the lean or the pruned one
//! fails.

use super::{USES_LIB, all_output};
use crate::support::*;

const BUNDLE: &str = "target/submissions/p.rs";

#[test]
fn the_setting_or_the_option_picks_the_reader() {
    let workspace = TestWorkspace::new();
    let main = "use shared_io::{input, Io, Result};
        fn solve(io: &mut Io) -> Result { input! { io, a: i64, b: i64 } io.writeln(a + b) }
        fn main() { shared_io::run(solve) }";
    let manifest = "[dependencies]\nshared-io.workspace = true\n[package.metadata.judge]";
    workspace.problem("p", main, manifest).case("p", "c", "40 2", "42");
    let tuned = stdout(&workspace.run("bundle --stdout --no-verify").success());
    assert!(tuned.contains("unsafe"));

    workspace.append("crates/p/Cargo.toml", "reader = 'lean'");
    workspace.run("bundle --reader tuned --stdout --no-verify").success().stdout(tuned);
    workspace.run("bundle").success().stderr(contains("warning").not());
    let lean = workspace.read(BUNDLE);
    assert!(lean.len() <= 9 << 10 && !lean.contains("unsafe") && !lean.contains("cfg"), "{lean}");
    assert!(lean.contains("\n// shared-io: ") && lean.contains("\n\npub fn run("), "{lean}");

    workspace
        .problem("p", main, manifest)
        .append("Cargo.toml", "judges.cses.source-limit-bytes = 10_000");
    let too_long = contains("p has the lean reader, since with the tuned one its size is");
    workspace
        .run("bundle --judge cses --stdout --no-verify")
        .success()
        .stdout(lean)
        .stderr(too_long);
    workspace.run("bundle --judge cses --reader tuned").code(2).stderr(contains("`--reader lean`"));
}

#[test]
fn a_failing_lean_reader_falls_back_on_the_tuned_one_and_a_missing_one_is_an_error() {
    let workspace = TestWorkspace::new();
    let reader = "#[cfg(feature = \"lean\")] pub const N: u8 = 41;
        #[cfg(not(feature = \"lean\"))] pub const N: u8 = 42;";
    workspace.library("shared-io", reader, "[features]\nlean = []");
    let uses_reader = "[dependencies]\nshared-io = { path = '../shared-io' }";
    let main = "fn main() { println!(\"{}\", shared_io::N) }";
    workspace.problem("p", main, uses_reader).case("p", "c", "", "42");
    workspace
        .run("bundle --reader lean")
        .success()
        .stderr(contains("p has the tuned reader, since with the lean one it got WA on c"));
    let text = workspace.read(BUNDLE);
    assert!(text.contains("42"), "{text}");

    workspace.library("shared-io", reader, "");
    workspace
        .run("bundle --reader lean --no-verify")
        .code(2)
        .stderr(contains("`cargo update shared-io`"));
}

#[test]
fn a_pruned_bundle_that_fails_where_the_crate_passes_falls_back_on_an_unpruned_one() {
    let workspace = TestWorkspace::new();
    // `line!()` lets the program notice whether the unused lines above it were pruned.
    let library = format!("{}pub fn is_far_down() -> bool {{ line!() > 50 }}", unused_lines(60));
    let main = "fn main() { println!(\"{}\", lib::is_far_down()) }";
    workspace.library("lib", &library, "").problem("p", main, USES_LIB).case("p", "c", "", "true");
    workspace
        .run("bundle")
        .success()
        .stderr(contains("p has its libraries whole, since pruned it got WA on c"));
    let whole = workspace.read(BUNDLE);
    assert!(whole.contains("unused59"));
    workspace.run("bundle --no-prune --no-verify --stdout").success().stdout(whole);

    // Where the crate fails too, nothing else is tried.
    workspace.case("p", "c", "", "neither");
    let all_output = all_output(&workspace.run("bundle").code(1));
    assert!(
        all_output.contains("got WA, and was not written") && !all_output.contains("whole"),
        "{all_output}"
    );
}

#[test]
fn a_bundle_that_fails_on_a_largest_input_is_refused_unless_the_tuned_reader_passes() {
    let workspace = TestWorkspace::new();
    let solution = |condition: &str| {
        format!(
            "use shared_io::{{input, Io, Result}};
            fn solve(io: &mut Io) -> Result {{
                input! {{ io, n: usize in 1..=1000 }}
                assert!(n < 1000 || {condition});
                io.writeln(n)
            }}
            fn main() {{ shared_io::run(solve) }}"
        )
    };
    let manifest = "[dependencies]\nshared-io.workspace = true\n\
        [package.metadata.judge]\ntry-limits = true\nreader = 'lean'";
    workspace.problem("p", &solution("false"), manifest).case("p", "c", "1", "1");
    workspace.run("bundle").code(1).stdout(contains("largest/")).stderr(contains("got RE"));
    assert!(!workspace.path(BUNDLE).exists());

    let is_not_lean = "!std::any::type_name::<Io>().contains(\"lean\")";
    workspace.write("crates/p/src/main.rs", solution(is_not_lean));
    workspace.run("bundle").success().stderr(contains("with the lean one it got RE on largest/"));
    assert!(workspace.read(BUNDLE).contains("unsafe"));
}

fn unused_lines(count: usize) -> String {
    (0..count).map(|n| format!("pub fn unused{n}() {{}}\n")).collect()
}
