//! What `bench` reports. No test depends on how long anything takes.

use crate::support::*;

#[test]
fn a_solution_is_timed_on_the_largest_input_that_its_generator_makes() {
    let shown = contains("total, generated input (0.1 MiB)").and(contains("least ms  median ms"));
    Lab::new().fixture("total").run("bench --runs 2").success().stdout(shown);
}

#[test]
fn a_ratio_is_given_only_between_programs_that_agree() {
    let lab = Lab::with_settings("");
    lab.run("bench").code(2).stderr(contains("no stored case"));
    lab.case("p", "small", "1", "1").case("p", "large", "say this", "say this");
    let rival = lab.path("target/release/p").with_extension(std::env::consts::EXE_EXTENSION);
    let agreed = contains("its largest case, large")
        .and(contains("the outputs agree"))
        .and(contains("1.00x"));
    lab.run("bench --runs 1").success();
    lab.run(&format!("bench --runs 1 --against {rival:?}")).success().stdout(agreed);
    lab.run(&format!("bench --against '{}'", puppet()))
        .code(1)
        .stdout(contains("got \"this\"").and(contains("ratio").not()));
}
