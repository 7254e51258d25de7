//! Checkers, interactors, generators and brute forces, with the kit and without.

use super::support::{Target, Workspace, column, text};
use serde_json::Value;

#[track_caller]
fn assert_says(result: &Value, helpers_words: &str) {
    assert!(text(&result["message"]).contains(helpers_words), "{result:#}");
}

#[test]
fn the_kits_checker_tells_a_wrong_answer_from_a_broken_case() {
    let workspace = Workspace::open();
    let echo = workspace.build(Target::Binary, "echo");
    workspace.judge("split", "10", "2", "AC");
    workspace.judge("split", "10", "1", "WA");
    workspace.judge("split", "10", "unreadable", "JE");
    // The solution here echoes its input. So the first number is the sum in the input, and the
    // number of parts in the output.
    let echoed = format!("split --program {echo}");
    workspace.judge(&echoed, "2 1 1 that is all", "2", "AC");
    workspace.judge(&echoed, "2 1 1 that is all\nleft unread", "2", "WA");
    assert_says(&workspace.judge(&echoed, "2 1 5", "2", "WA"), "the parts do not make 2");
}

#[test]
fn the_kits_interactor_rejects_and_the_conversation_is_kept() {
    let workspace = Workspace::open();
    let result = workspace.judge("guess", "2000", "", "WA");
    assert_says(&result, "that is not the secret");
    assert!(text(&result["conversation"]).contains("! 1023"), "{result:#}");
}

#[test]
fn a_plain_checker_speaks_either_protocol() {
    let workspace = Workspace::open();
    let checker = workspace.build(Target::Example, "plain-checker");
    let testlib = format!("echo --checker {checker}");
    workspace.judge(&testlib, "hello", "0", "AC");
    for status in ["1", "2", "4", "8"] {
        assert_says(&workspace.judge(&testlib, "hello", status, "WA"), "testlib saw hello");
    }
    workspace.judge(&testlib, "hello", "3", "JE");
    workspace.judge(&format!("{testlib} --protocol icpc"), "hello", "42", "AC");

    workspace.set_echo_settings(&format!("checker = '../../{checker}'\nprotocol = 'icpc'"));
    workspace.judge("echo", "hello", "42", "AC");
    assert_says(&workspace.judge("echo", "hello", "43", "WA"), "icpc saw hello");
    workspace.judge("echo", "hello", "0", "JE");
    workspace.judge("echo --protocol testlib", "hello", "0", "AC");

    workspace.set_echo_settings("helper-time-limit-ms = 10");
    workspace.judge(&testlib, "hello", "slow", "JE");
}

#[test]
fn a_plain_interactor_speaks_either_protocol() {
    let workspace = Workspace::open();
    let interactor = workspace.build(Target::Example, "plain-interactor");
    let checker = workspace.build(Target::Example, "plain-checker");
    let icpc = format!("guess --interactor {interactor} --protocol icpc");
    workspace.judge(&icpc, "1000", "", "AC");
    workspace.judge(&icpc, "999", "", "WA");

    let guess = workspace.build(Target::Binary, "guess");
    workspace.set_echo_settings(&format!("interactor = ['../../{interactor}']"));
    let testlib = format!("echo --program {guess} --checker {checker}");
    workspace.judge(&testlib, "1000", "0", "AC");
    workspace.judge(&testlib, "999", "0", "WA");
    assert_says(&workspace.judge(&testlib, "1000", "1", "WA"), "testlib saw logged ! 1000");
}

/// The input of each failing case. The brute force `plain-brute` makes every generated case fail.
fn failing_inputs(workspace: &Workspace, arguments: &str) -> Vec<String> {
    let report = workspace.json(arguments, 1);
    let failures = report["results"].as_array().unwrap().iter().filter(|r| r["verdict"] == "WA");
    failures.map(|result| text(&result["input"]).trim_end().to_owned()).collect()
}

#[test]
fn a_plain_generator_gets_a_seed_and_a_plain_brute_force_may_decline() {
    let workspace = Workspace::open();
    let generator = workspace.build(Target::Example, "plain-generator");
    let brute = workspace.build(Target::Example, "plain-brute");
    workspace.set_echo_settings("random-cases = 3");
    let options = format!("--generator {generator} --brute {brute}");
    assert_eq!(failing_inputs(&workspace, &format!("check echo {options}")), ["1", "3"]);
    let found = workspace.json(&format!("stress echo {options} --seed 7 --runs 1"), 1);
    assert!(text(&found["failure"]["input"]).trim_end().parse::<i32>().is_ok_and(|seed| seed >= 0));

    workspace.set_echo_settings(&format!(
        "generator = ['../../{generator}', 'seed']\nbrute = '../../{brute}'\nrandom-cases = 2"
    ));
    assert_eq!(failing_inputs(&workspace, "check echo"), ["seed 1", "seed 2"]);
    workspace.set_echo_settings("random-cases = 0");
    assert_eq!(column(&workspace.json(&format!("check echo {options}"), 0), "case"), ["sample"]);
}
