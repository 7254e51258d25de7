//! `stress`: searching for a failure, shrinking it and saving it. Also the known wrong solutions,
//! which `check` runs to test the cases.

use crate::support::*;

#[test]
fn a_failure_is_shrunk_replayed_and_saved() {
    let workspace = TestWorkspace::new();
    let report = workspace.fixture("total").json("stress --seed 5 --jobs 1", 1);
    let failure = &report["failure"];
    assert_eq!(
        (&report["version"], &report["seed"], text(&failure["verdict"])),
        (&1.into(), &5.into(), "WA")
    );
    assert_eq!(
        ["input", "expected", "output"].map(|key| text(&failure[key])),
        ["2\n15536 50000\n", "65536\n", "0\n"]
    );
    let replay = text(&failure["replay"]).strip_prefix("xtask ").unwrap();
    assert_eq!(workspace.json(&format!("{replay} --jobs 5"), 1), report);

    workspace.case("total", "stress-1", "1\n1\n", "1\n");
    for _ in 0..2 {
        workspace
            .run("stress --seed 5 --save")
            .code(1)
            .stdout(contains("saved as crates/total/cases/stress-2.in"));
    }
    assert_eq!(
        (
            workspace.list("crates/total/cases").len(),
            workspace.read("crates/total/cases/stress-1.in")
        ),
        (6, "1\n1\n".into())
    );
    workspace.run("check --only stress-2").code(1).stdout(contains("expected \"65536\""));
}

#[test]
fn a_right_solution_runs_to_its_budget_and_a_broken_helper_stops_it() {
    let workspace = TestWorkspace::new();
    let brute = workspace.fixture("total").read("crates/total/examples/brute.rs");
    workspace.write(
        "crates/total/src/main.rs",
        brute.replace("gridwalk_kit::brute_force", "shared_io::run"),
    );
    let report = workspace.json("stress --runs 50", 0);
    assert!(report["runs"] == 50 && is_null(&report, "failure"));
    workspace.run("stress --seconds 0.5").success().stdout(contains("No failure in total"));

    let with_brute = |line: &str| {
        workspace.write(
            "crates/total/examples/brute.rs",
            brute.replace("let numbers", &format!("{line}; let numbers")),
        )
    };
    assert_eq!(
        with_brute("gridwalk_kit::decline_unless(count < 3)").json("stress --runs 200", 0)["runs"],
        200
    );
    workspace.append("crates/total/Cargo.toml", "helper-time-limit-ms = 200");
    let faults = [
        ("assert!(count < 3)", "the brute force exited with status 101: it panicked at"),
        (
            "if count > 2 { std::thread::sleep(std::time::Duration::from_secs(90)) }",
            "the brute force timed out",
        ),
    ];
    for (line, complaint) in faults {
        let failure = &with_brute(line).json("stress --seed 1 --save", 2)["failure"];
        assert!(
            failure["verdict"] == "JE" && text(&failure["message"]).contains(complaint),
            "{failure}"
        );
        assert_eq!(workspace.read(text(&failure["input_file"])), text(&failure["input"]));
        assert_eq!(workspace.list("crates/total/cases").len(), 2);
        workspace.run("check").code(2).stdout(contains(complaint));
    }
}

#[test]
fn a_failure_of_ten_thousand_items_shrinks() {
    let workspace = TestWorkspace::new();
    let edit = |file: &str, from, to| workspace.write(file, workspace.read(file).replace(from, to));
    workspace.fixture("total");
    edit("crates/total/examples/generate.rs", "1..=10_000", "10_000..=20_000");
    edit("Cargo.toml", "opt-level = 0", "opt-level = 1");
    let report = workspace.json("stress --seed 1 --shrink-seconds 300", 1);
    let numbers: Vec<u64> =
        text(&report["failure"]["input"]).split_whitespace().map(|n| n.parse().unwrap()).collect();
    assert_eq!((numbers[0], numbers[1..].iter().sum()), (10_000, 65_536));
    assert!(numbers[1..].iter().filter(|&&number| number > 0).count() <= 4);
}

#[test]
fn check_fails_unless_each_wrong_solution_gets_its_verdict() {
    let workspace = TestWorkspace::with_settings("");
    workspace
        .case("p", "one", "1", "1")
        .write("crates/p/examples/wrong/ones.rs", "fn main() { print!(\"1\") }");
    workspace.run("check").code(2).stderr(contains("ones.rs has no verdict"));
    workspace
        .append("crates/p/Cargo.toml", "wrong.ones = 'WA'")
        .run("check")
        .code(2)
        .stderr(contains("[[example]]"));
    workspace.append(
        "crates/p/Cargo.toml",
        "[[example]]\nname = 'p-ones'\npath = 'examples/wrong/ones.rs'",
    );
    assert_eq!(verdicts(results(&workspace.json("check", 2))), "one:AC wrong/ones:JE");
    assert_eq!(
        workspace.case("p", "two", "2", "2").json("check", 0)["wrong_solutions"][0]["case"],
        "two"
    );
    workspace
        .write("crates/p/examples/wrong/ones.rs", "fn main() { panic!() }")
        .run("check")
        .code(2)
        .stdout(contains("gets WA on no case"));
}

#[cfg(unix)]
mod with_scripts {
    use super::*;

    fn with_script_helpers(generator: &str, brute: &str) -> TestWorkspace {
        let workspace = TestWorkspace::with_settings(
            "generator = ['sh', 'generate.sh']\nbrute = ['sh', 'brute.sh']",
        );
        workspace.write("crates/p/generate.sh", generator).write("crates/p/brute.sh", brute);
        workspace
    }

    #[test]
    fn plain_programs_serve_as_helpers_without_shrinking() {
        let workspace = with_script_helpers("echo $(($1 % 10))", "tr 7 x");
        workspace.run("stress --seed 3").code(1).stdout(
            contains("the solution reads nothing through `shared_io::run`; write format.txt")
                .and(contains(")\n7\n")),
        );
        let report = workspace.json("check", 1);
        assert!(verdicts(results(&report)).contains("generated/random-6:AC generated/random-7:WA"));
        assert_eq!(workspace.read(text(&report["results"][6]["input_file"])), "7\n");
    }

    #[test]
    fn a_generator_that_ignores_its_seed_gets_a_warning() {
        with_script_helpers("echo 1", "cat")
            .run("stress --runs 9")
            .success()
            .stdout(contains("only 1 differed; does it use its seed?"));
        with_script_helpers("echo $1", "cat")
            .run("stress --runs 9")
            .success()
            .stdout(contains("its seed").not());
    }

    #[test]
    fn a_silent_brute_force_and_an_unseeded_generator_are_pointed_out() {
        with_script_helpers("echo $$", "")
            .run("stress")
            .code(1)
            .stdout(contains("the replay will differ"))
            .stderr(contains("the brute force printed nothing"));
    }

    #[test]
    fn a_generator_that_crashes_or_hangs_is_named() {
        with_script_helpers("echo oops >&2; exit 1", "cat")
            .run("stress")
            .code(2)
            .stdout(contains("the generator exited with status 1\noops"));
        with_script_helpers("sleep 90", "cat")
            .run("stress --helper-time-limit-ms 200")
            .code(2)
            .stdout(contains("the generator timed out"));
        with_script_helpers("exit 1", "cat")
            .run("check")
            .code(2)
            .stdout(contains("the generator exited"));
    }

    #[test]
    fn nothing_passes_without_a_brute_force_that_answers() {
        with_script_helpers("echo $1", "exit 75")
            .run("stress --runs 5")
            .code(2)
            .stderr(contains("no input was judged"));
        TestWorkspace::with_settings("")
            .run("stress")
            .code(2)
            .stderr(contains("there is no generator"));
    }

    #[test]
    fn ctrl_c_while_shrinking_shows_and_saves_the_best_so_far() {
        let workspace = TestWorkspace::new();
        let mark = workspace.fixture("total").path("").display().to_string();
        // This solution gives a wrong answer on its first run, and hangs on every later run.
        workspace
            .script("wrong", &format!("mkdir {mark}/first && exit; touch {mark}/again; sleep 60"));
        let runner = workspace
            .start("stress --program wrong --jobs 1 --seed 1 --save --time-limit-ms 50000");
        wait_until(|| workspace.path("again").exists());
        assert_eq!(runner.signal("INT"), Some(1));
        assert!(workspace.read("log").contains("Ctrl-C ended the shrinking"));
        assert_eq!(
            workspace.list("crates/total/cases"),
            ["sample.ans", "sample.in", "stress-1.ans", "stress-1.in"]
        );
    }
}

#[test]
fn a_brute_force_with_global_state_accuses_no_right_solution() {
    let workspace = TestWorkspace::new();
    workspace.run("new p").success();
    workspace.run("add brute p").success();
    let reads = "shared_io::input! { io, n: u32 in 1..=1000 }";
    workspace.write(
        "crates/p/src/main.rs",
        format!("fn main() {{ shared_io::run(|io| {{ {reads} io.writeln(n) }}) }}"),
    );
    workspace.write(
        "crates/p/examples/brute.rs",
        format!(
            "use std::sync::atomic::*; static SUM: AtomicU32 = AtomicU32::new(0);
            fn main() {{ gridwalk_kit::brute_force(|io| {{
                {reads} io.writeln(SUM.fetch_add(n, Ordering::Relaxed) + n)
            }}) }}"
        ),
    );
    workspace.case("p", "1", "5\n", "5\n");
    workspace.run("check p").success();
    assert_eq!(workspace.json("stress p --seed 1 --runs 30 --jobs 1", 0)["runs"], 30);
}
