//! A failure that the runner finds is never lost, mixed up with another, or blamed on the wrong
//! program.

use crate::support::*;

const SCRIPT_HELPERS: &str = "generator = ['sh', 'generate.sh']\nbrute = ['cat']";

#[test]
fn a_missing_helper_is_je_for_its_own_problem_alone() {
    let workspace = TestWorkspace::with_settings("generator = 'gone'");
    workspace
        .problem("q", ECHO, "[package.metadata.judge]\nchecker = ['sh', 'gone.py']")
        .problem("r", ECHO, "");
    for problem in ["p", "q", "r"] {
        workspace.case(problem, "c", "1", "1");
    }
    let report = workspace.json("check", 2);
    assert_eq!(verdicts(results(&report)), "c:AC generated:JE build:JE c:AC");
    assert!(text(&report["results"][1]["message"]).contains("crates/p/gone"), "{report}");
    assert!(text(&report["results"][2]["message"]).contains("gone.py"), "{report}");
}

#[test]
fn a_kit_generators_case_names_are_checked_and_a_failed_generator_shows_its_seed() {
    let workspace = TestWorkspace::new();
    let generator = |body: &str, cases: &str| {
        let main =
            format!("fn main() {{ gridwalk_kit::Generator::new(|g| {{ {body} }}){cases}.run() }}");
        workspace.write("crates/total/examples/generate.rs", main)
    };
    workspace.fixture("total");
    generator("assert!(g.sized(0..=9) < 3); g.lines([1, 1])", "");
    let failure = &workspace.json("stress --seed 1 --jobs 1", 2)["failure"];
    assert!(text(&failure["message"]).contains("it was asked for: random "), "{failure}");
    assert!(failure["input"] == "" && is_null(failure, "input_file"), "{failure}");
    let report = workspace.json("check --jobs 1", 2);
    let failure = results(&report).last().unwrap();
    assert!(
        failure["verdict"] == "JE" && failure["input"].is_null() && is_null(failure, "input_file"),
        "{failure}"
    );

    let alike = ".case(\"a_b\", |g| g.lines([2, 50000, 50000])).case(\"a-b\", |g| g.lines([2, 40000, 40000]))";
    let report = generator("g.lines([1, 1])", alike).json("check", 1);
    let kept = [1, 2].map(|index| workspace.read(text(&report["results"][index]["input_file"])));
    assert_eq!(kept, ["2\n50000\n50000\n", "2\n40000\n40000\n"]);
    generator("g.lines([1, 1])", ".case(\"a b\", |_| ())")
        .run("check")
        .code(2)
        .stdout(contains("`a b`, but a name is one word"));
}

#[test]
fn shrinking_keeps_the_same_panic_and_nondeterminism_is_reported() {
    let workspace = TestWorkspace::new();
    let generator = "fn main() { gridwalk_kit::Generator::new(|g| { let n = g.int(0..=1_000_000_000); g.lines([1, n]) }).run() }";
    let panics = "read _; read n; at() { echo \"thread 'main' panicked at main.rs:$1:5:\" >&2; exit 101; }\n\
                  [ $n -ge 1000 ] && at 1; [ $n -ge 10 ] && at 2; echo $n";
    workspace
        .fixture("total")
        .write("crates/total/examples/generate.rs", generator)
        .script("panics", panics);
    let inputs = (1..=6).map(|seed| {
        workspace.json(&format!("stress --program panics --seed {seed}"), 1)["failure"]["input"]
            .clone()
    });
    assert!(inputs.collect::<Vec<_>>().contains(&"1\n1000\n".into()));

    // This solution is wrong on every second run.
    let flag = workspace.path("flag").display().to_string();
    workspace.script("varies", &format!("read _; read n; rmdir {flag} && echo $n || mkdir {flag}"));
    workspace.run("stress --program varies --jobs 1").code(1).stderr(contains("not deterministic"));
    workspace.run("stress --program panics").code(1).stderr(contains("not deterministic").not());
}

#[test]
fn a_run_keeps_the_programs_that_it_started_with() {
    let workspace = TestWorkspace::with_settings(SCRIPT_HELPERS);
    workspace
        .case("p", "c", "1", "1")
        .write("crates/p/generate.sh", "echo $1")
        .run("check")
        .success();
    let [built, own] =
        ["target/release/p", "own"].map(|path| workspace.path(path).display().to_string());
    std::fs::copy(&built, &own).unwrap();
    // The generator replaces the solution's executable with a program that prints nothing. The run
    // must go on using the original.
    let replace = |path: &str| format!("rm -f {path}; cp /bin/true {path}");
    for (options, path) in [("--program own", &own), ("", &built)] {
        workspace.write("crates/p/generate.sh", format!("{}; echo $1", replace(path)));
        workspace.run(&format!("stress --runs 5 --jobs 1 --save {options}")).success();
    }
}

#[test]
fn a_report_is_appended_to_a_log_and_a_failure_is_shown_even_if_it_cannot_be_saved() {
    let workspace = TestWorkspace::with_settings(SCRIPT_HELPERS);
    workspace
        .write("crates/p/generate.sh", "echo 7")
        .write("target/failures", "not a folder")
        .write("log", "earlier\n");
    workspace.script("wrong", "echo 8");
    for command in ["check", "stress"] {
        let found = workspace.run(&format!("{command} --program wrong")).code(1);
        found
            .stdout(contains("--- input\n7\n"))
            .stderr(contains("warning: cannot write target/failures"));
    }
    let log = std::fs::File::options().append(true).open(workspace.path("log")).unwrap();
    assert!(
        workspace
            .command("check --json /dev/stdout")
            .stdout(log)
            .output()
            .unwrap()
            .status
            .success()
    );
    let log = workspace.read("log");
    assert!(log.starts_with("earlier\n") && log.contains("\"version\": 1"), "{log}");
}

#[test]
fn a_broken_symlink_matters_only_if_it_is_a_case() {
    let workspace = TestWorkspace::with_settings("");
    let link = |name: &str| {
        std::os::unix::fs::symlink("gone", workspace.path("crates/p/cases").join(name)).unwrap()
    };
    workspace.case("p", "c", "1", "1");
    link("notes.txt");
    workspace.run("check").success();
    link("d.in");
    workspace.run("check").code(2).stdout(contains("d.in"));
}

#[test]
fn a_later_run_removes_the_folders_of_a_killed_one_and_not_those_of_a_living_one() {
    let workspace = TestWorkspace::with_settings("time-limit-ms = 50000");
    let sign = workspace.path("sign");
    workspace
        .case("p", "wait", format!("sign {}; sleep", sign.display()), "")
        .case("p", "quick", "say 1", "1");
    let runner = workspace.start(&format!("check --only wait --program '{}'", scripted_program()));
    wait_until(|| sign.exists());
    let living = workspace.list("tmp");
    workspace.judge_scripted("--only quick", 0);
    assert!(!living.is_empty() && workspace.list("tmp") == living);
    runner.signal("KILL");
    workspace.judge_scripted("--only quick", 0);
    assert_eq!(workspace.list("tmp"), [""; 0]);
}

#[test]
fn show_prints_passing_cases_and_fail_fast_stops_at_the_first_failure() {
    let workspace = TestWorkspace::with_settings("");
    workspace
        .case("p", "1", "say fine; mutter aside", "fine")
        .case("p", "2", "say early; abort", "")
        .case("p", "3", "say x", "y");
    workspace.write("crates/p/cases/4.in", "say unanswered");
    let shown =
        stdout(&workspace.run(&format!("check --show --program '{}'", scripted_program())).code(2));
    for part in [
        "AC p, 1: ",
        "--- output\nfine\n--- stderr\naside\n",
        "--- output\nearly\n",
        "--- output\nunanswered\n",
    ] {
        assert!(shown.contains(part), "{part:?} in {shown}");
    }
    assert_eq!(verdicts(&workspace.judge_scripted("--fail-fast", 1)), "1:AC 2:RE");
}

#[test]
fn a_generated_input_does_not_adopt_an_answer_that_lies_beside_it() {
    let workspace = TestWorkspace::with_settings("");
    workspace.write("crates/p/format.txt", "n: u8 in 1..=9");
    workspace.write("made/random-1.ans", "theirs").write("made/random-2.out", "theirs");
    for _ in 0..2 {
        workspace.run("generate p --out made --count 3").success();
        let names = "random-1-2.in random-1.ans random-2-2.in random-2.out random-3.in";
        assert_eq!(workspace.list("made").join(" "), names);
    }
}
