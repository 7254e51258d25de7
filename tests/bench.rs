//! What `bench` reports. No test depends on how long anything takes.

use crate::support::*;

#[test]
fn a_solution_is_timed_on_the_largest_input_that_its_generator_makes() {
    let shown = contains("total, generated input (0.1 MiB)").and(contains("least ms  median ms"));
    TestWorkspace::new().fixture("total").run("bench --runs 2").success().stdout(shown);
}

/// The words of the table's row for this program.
fn table_row<'a>(table: &'a str, program: &str) -> Vec<&'a str> {
    let rows = table
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.strip_prefix(program)?.strip_prefix("  "));
    rows.flat_map(str::split_whitespace).collect()
}

#[test]
fn a_ratio_is_given_only_between_programs_that_agree_and_a_broken_limit_is_marked() {
    let (workspace, rival) = (TestWorkspace::with_settings(""), scripted_program());
    workspace.run("bench").code(2).stderr(contains("no stored case"));
    workspace.case("p", "small", "1", "1").case("p", "large", "say this", "say this");
    let differs = contains("got \"this\"").and(contains("ratio").not());
    workspace.run(&format!("bench --against '{rival}'")).code(1).stdout(differs);

    // Both programs print nothing. The one that is compared with the solution takes more memory
    // than the problem allows.
    workspace.write("crates/p/src/main.rs", "fn main() {}").case("p", "large", "fill 100", "");
    let agreed = contains("its largest case, large").and(contains("the outputs agree"));
    let table = stdout(
        &workspace.run(&format!("bench --runs 1 --against '{rival}'")).success().stdout(agreed),
    );
    let [ours, theirs] = ["p", &rival]
        .map(|program| table_row(&table, &format!("{program:0$}", rival.chars().count())));
    let number = |word: &str| word.trim_end_matches('x').parse::<f64>().unwrap();
    // The times are rounded to a tenth of a millisecond, so the printed ratio may be anywhere in a
    // range.
    let ratio = |slack: f64| (number(theirs[0]) + slack) / (number(ours[0]) - slack).max(0.001);
    assert!((ratio(-0.051) - 0.01..=ratio(0.051) + 0.01).contains(&number(theirs[5])), "{table}");
    assert!(theirs.last() == Some(&"(MLE)") && ours.len() == 6, "{table}");
}

#[test]
fn a_checked_build_can_be_timed() {
    let workspace = TestWorkspace::new();
    workspace
        .problem("p", "fn main() { assert!(cfg!(debug_assertions)) }", "")
        .case("p", "c", "", "");
    workspace.run("bench --runs 1").code(1);
    workspace.run("bench --runs 1 --checked").success();
}
