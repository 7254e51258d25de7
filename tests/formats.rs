//! Testing a solution on inputs that are made from its problem's format. `mistakes.rs` tests which
//! mistakes are found, and `xtask/format/tests` tests the inputs themselves.

use crate::support::*;

const DEPENDENCIES: &str =
    "[dependencies]\nshared-io.workspace = true\n[dev-dependencies]\ngridwalk-kit.workspace = true";
const BOUNDED: &str = "input! { io, n: usize in 1..=1000, a: [i64 in 1..=1000; n] }";
const SUM: &str = "io.writeln(a.iter().sum::<i64>())";

/// One problem, `p`, whose sample adds up three numbers.
fn summing_problem(settings: &str) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.problem("p", "", &format!("[package.metadata.judge]\n{settings}\n{DEPENDENCIES}"));
    workspace.case("p", "sample", "3\n1\n2\n30\n", "33\n");
    workspace
}

fn write_solution<'a>(workspace: &'a TestWorkspace, lines: &[&str]) -> &'a TestWorkspace {
    let source =
        format!("use shared_io::*;\nfn main() {{ run(|io| {{\n{}\n}}) }}", lines.join("\n"));
    workspace.write("crates/p/src/main.rs", source)
}

#[test]
fn check_says_how_near_the_limits_it_came_or_why_it_could_not_try() {
    let workspace = summing_problem("try-limits = true");
    let report = write_solution(&workspace, &[BOUNDED, SUM]).json("check", 0);
    assert_eq!(verdicts(results(&report)), "sample:AC");
    let first = &report["limits"][0];
    assert!(first["case"] == "largest/greatest" && first["verdict"].is_null(), "{first}");
    assert_eq!(first["description"], "n = 1000, greatest values");
    workspace.run("check").stdout(
        contains("9 largest inputs broke no limit").and(contains("reached: n = 1000, and 2 of 2")),
    );
    for options in ["--only sample", "--cases crates/p/cases", "--try-limits=false"] {
        assert_eq!(workspace.json(&format!("check {options}"), 0)["limits"], serde_json::json!([]));
    }

    // A program that `--program` names gets the inputs that were read out of the crate's solution,
    // with line breaks as in the sample.
    workspace.script("lines", "[ $(wc -l) -gt 100 ] && exit 7; echo 33");
    let failure = &workspace.json("check --program lines", 1)["results"][1];
    assert_eq!(
        workspace.read(text(&failure["input_file"])),
        "100\n".to_owned() + &"1\n".repeat(100)
    );

    let notes = [
        (
            "input! { io, n: usize in 1..=9 }\ninput! { io, a: [i64; n] }",
            "`a` at crates/p/src/main.rs:4 has no bounds",
        ),
        (
            "let mut read = || io.read_vec::<i64>(4); let a = read()?.split_off(1);",
            "no large input was tried",
        ),
        (
            &format!("{BOUNDED}\nif a.iter().any(|&x| x > 990) {{ return Err(io.error(\"no\")) }}"),
            "were rejected, most by crates/p/src/main.rs:4",
        ),
    ];
    for (reads, note) in notes {
        let shown = stdout(
            &write_solution(&workspace, &[reads, SUM]).run("check --time-limit-ms 60000").success(),
        );
        assert_eq!(shown.matches(note).count(), 1, "{shown}");
    }
}

#[test]
fn a_solution_that_panics_between_reads_or_ends_its_process_is_still_judged() {
    let workspace = summing_problem("try-limits = true");
    let looping = "let mut sum = 0i16; for _ in 0..io.read_in(1..=1000)? { sum += io.read_in(1..=1000)? } io.writeln(sum)";
    let failure = &write_solution(&workspace, &[looping]).json("check", 1)["results"][1];
    assert_eq!(workspace.read(text(&failure["input_file"])).lines().count(), 1 + 33);
    workspace.run("bundle").code(1).stdout(contains("largest/greatest"));
    assert_eq!(workspace.list("target/submissions"), [""; 0]);
    workspace.run("bundle --no-verify").success();

    let in_std = [BOUNDED, "io.writeln(a.iter().map(|&x| x as i16).sum::<i16>())"];
    write_solution(&workspace, &in_std)
        .run("check")
        .code(1)
        .stdout(contains("was called from crates/p/src/main.rs:4:"));

    let aborts = [BOUNDED, "if n > 999 { std::process::abort() }", SUM];
    let failure = &write_solution(&workspace, &aborts).json("check", 1)["results"][1];
    assert!(text(&failure["message"]).contains("SIGABRT"), "{failure}");
    let exits = [BOUNDED, &format!("{SUM}?; io.flush()?; std::process::exit(0)")];
    assert_eq!(
        write_solution(&workspace, &exits).json("check", 0)["limits"].as_array().unwrap().len(),
        9
    );
}

#[test]
fn a_generator_makes_the_largest_inputs_and_stress_runs_those_that_are_declined() {
    let workspace = TestWorkspace::new();
    let brute = workspace.fixture("total").read("crates/total/examples/brute.rs");
    let with = |line: &str| brute.replace("let numbers", &format!("{line}; let numbers"));
    let solution = |line: &str| {
        workspace.write(
            "crates/total/src/main.rs",
            with(line).replace("gridwalk_kit::brute_force", "shared_io::run"),
        )
    };
    workspace
        .write("crates/total/examples/brute.rs", with("gridwalk_kit::decline_unless(count <= 30)"));

    let shown = stdout(&solution("").run("stress --seed 1 --runs 600").success());
    let most_tokens = |opening: &str| -> u64 {
        let line = shown.lines().find(|line| line.contains(opening)).unwrap();
        line.split("up to ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    assert!(
        (21..=31).contains(&most_tokens("compared")) && most_tokens("only for crashes") > 1000,
        "{shown}"
    );
    let failure = &solution("assert!(count <= 500)")
        .json("stress --seed 1 --runs 5000 --save --shrink-seconds 500", 1)["failure"];
    assert!(
        text(&failure["input"]).starts_with("501\n0 0 ") && failure["verdict"] == "RE",
        "{failure}"
    );
    assert_eq!(workspace.list("crates/total/cases").len(), 2, "a case needs an answer");

    workspace.run("check").success();
    let report = solution("let _: u16 = std::hint::black_box(count as u16) * 7")
        .json("check --try-limits", 1);
    let failure = results(&report).last().unwrap();
    assert!(failure["case"] == "largest/greatest" && failure["derived"] == false, "{failure}");
    assert!(
        text(&failure["message"]).contains("src/main.rs:")
            && text(&failure["repeat"]).ends_with("--try-limits"),
        "{failure}"
    );
}

#[test]
fn stress_needs_only_a_brute_force_or_a_checker_or_nothing() {
    let workspace = summing_problem("");
    let crashes = [BOUNDED, "assert!(!a.contains(&7));", SUM];
    write_solution(&workspace, &crashes).run("stress").code(2).stderr(contains("name the problem"));
    let failure = &workspace.json("stress p --seed 1 --runs 2000", 1)["failure"];
    assert!(
        failure["input"] == "1\n7\n" && failure["hints"].to_string().contains("was made from"),
        "{failure}"
    );
    assert_eq!(
        workspace.json("stress --try-limits --seed 1 --runs 2000", 1)["failure"]["input"],
        "1\n7\n"
    );

    // This solution declares no bounds. They are guessed from the sample, so a failure is only
    // UNSURE.
    let guessed = [
        "input! { io, n: usize, a: [i64; n] }",
        "assert!(!a.contains(&7));",
        "io.writeln(if n == 3 { a.iter().sum() } else { a[0] })",
    ];
    let warned =
        contains("guessed from the samples").and(contains("target/failures/p/doubtful.in"));
    write_solution(&workspace, &guessed)
        .run("stress p --seed 1 --runs 300")
        .success()
        .stdout(warned.and(contains("outputs were not judged")));
    workspace
        .script("sum", "awk 'NR > 1 { sum += $1 } END { print sum }'")
        .script("at-most-2", "[ $(cat $2) -le 2 ]");
    for (options, input) in [("--brute sum --save", "2\n1\n1\n"), ("--checker at-most-2", "1\n3\n")]
    {
        let doubt = &workspace
            .json(&format!("stress p {options} --stages small --seed 1 --runs 300"), 0)["doubts"]
            [0];
        assert!(text(&doubt["message"]).starts_with("it gets WA"), "{doubt}");
        assert_eq!(workspace.read(text(&doubt["input_file"])), input);
    }
    assert_eq!(workspace.list("crates/p/cases").len(), 2);
}

#[test]
fn a_failing_file_or_plain_generators_input_is_shrunk_with_the_solutions_format() {
    let workspace = summing_problem("brute = 'sum'");
    workspace.script("crates/p/sum", "awk 'NR > 1 { sum += $1 } END { print sum }'");
    write_solution(&workspace, &[BOUNDED, "io.writeln(a.iter().sum::<i64>() % 1500)"]);
    let numbers: String = (1..=300).map(|n| format!("{}\r\n", n * 7 % 1000 + 1)).collect();
    workspace.write("judge.in", format!("\u{FEFF}300\r\n{numbers}"));
    let failure = &workspace.json("stress --from judge.in --shrink-seconds 500", 1)["failure"];
    assert_eq!(
        [&failure["input"], &failure["replay"]],
        ["2\n500\n1000\n", "xtask stress p --from judge.in"]
    );

    workspace.script("generate", "echo 40; seq 101 140");
    assert_eq!(
        workspace.json("stress --generator generate --shrink-seconds 500", 1)["failure"]["input"],
        "2\n500\n1000\n"
    );

    workspace.run("stress --from crates/p/cases/sample.in").success();
    let place =
        "judge.in breaks the format: line 3, column 1, in `a`: expected an integer from 1 to 1000";
    workspace
        .write("judge.in", "2\n5\n0\n")
        .run("stress --from judge.in")
        .code(2)
        .stderr(contains(place));
}

#[test]
fn a_rule_that_only_the_solution_can_check_has_its_rejected_inputs_replaced() {
    let workspace = summing_problem("try-limits = true");
    let reads = "input! { io, p: i32 in 2..=1_000_000, where (2..p).all(|d| p % d != 0), rest: [u8 in 1..=30; 3] }";
    let failure = &write_solution(&workspace, &[reads, "io.writeln(p * p + rest[0] as i32 + 23)"])
        .json("check", 1)["results"][1];
    assert!(text(&failure["message"]).contains("multiply with overflow"), "{failure}");
    let p: i32 = text(&failure["input"]).lines().next().unwrap().parse().unwrap();
    assert!((2..p).all(|d| p % d != 0), "{failure}");
}

#[test]
fn bundling_an_alternative_solution_gives_the_alternatives_verdict() {
    let workspace = summing_problem("try-limits = true");
    write_solution(&workspace, &[BOUNDED, SUM])
        .write("crates/p/src/bin/good.rs", workspace.read("crates/p/src/main.rs"));
    write_solution(
        &workspace,
        &[BOUNDED, "io.writeln(a.iter().fold(0, |sum, &x| sum + x as i16))"],
    );
    workspace.run("bundle --bin good").success().stderr(contains("largest/").not());
}

/// A folder with a format file, a sample and scripts, and no workspace.
fn plain_folder_with_format() -> TestWorkspace {
    let folder = TestWorkspace::new();
    std::fs::remove_file(folder.path("Cargo.toml")).unwrap();
    folder
        .write("format.txt", "n: usize in 0..=1e3\na: [i64 in 1..=1000; n]\n")
        .write("cases/1.in", "2\n1 2\n")
        .write("cases/1.ans", "3\n")
        .script("sum", "awk 'NR == 2 { for (i = 1; i <= NF; i++) sum += $i; print sum + 0 }'")
        .script("wraps", "awk 'NR == 2 { for (i = 1; i <= NF; i++) sum += $i; print sum % 1500 }'");
    folder
}

#[test]
fn a_format_file_serves_any_language_anywhere() {
    let folder = plain_folder_with_format();
    assert_eq!(
        folder.json("check --program sum", 0)["limits"][0]["description"],
        "n = 1000, greatest values"
    );
    assert_eq!(
        folder.json("check --program sum --cases cases", 0)["limits"],
        serde_json::json!([])
    );
    let failure = &folder
        .json("stress --program wraps --brute sum --seed 1 --runs 999 --shrink-seconds 500", 1)["failure"];
    assert_eq!(failure["input"], "2\n500 1000\n");
    folder.run(text(&failure["replay"]).trim_start_matches("xtask ")).code(1);

    let printed = "n: usize in 0..=1000\na: [i64 in 1..=1000; n]\n";
    folder.run("generate --out made --count 3 --brute sum").success().stdout(printed);
    assert_eq!(folder.list("made").len(), 6);
    folder.run("check --program sum --cases made").success();
    folder
        .write("made/random-2.in", "mine")
        .run("generate --out made")
        .code(2)
        .stderr(contains("holds something else"));
    assert_eq!(folder.read("made/random-2.in"), "mine");

    folder.write("cases/2.in", "1\n0\n").write("cases/2.ans", "0\n");
    let named = contains("2.in breaks the format: line 2, column 1");
    folder
        .run("check --program sum")
        .success()
        .stdout(named.and(contains("largest inputs broke no limit")));
    folder.write("cases/2.in", "1\nx\n");
    folder.run("check --program sum").success().stdout(contains("no large input was tried"));
    folder
        .write("format.txt", "n: usize\na: [int; n]")
        .run("check --program sum")
        .code(2)
        .stdout(contains("format.txt:2:5: "));
}

#[test]
fn each_stored_case_that_breaks_the_format_is_named() {
    let folder = plain_folder_with_format();
    for number in 2..=9 {
        folder.write(&format!("cases/{number}.in"), "1\n0\n");
        folder.write(&format!("cases/{number}.ans"), "0\n");
    }
    let shown = stdout(&folder.run("check --program sum").success());
    assert!(shown.contains("3.in breaks the format: line 2, column 1"), "{shown}");
    assert!((2..=9).all(|number| shown.contains(&format!("{number}.in"))), "{shown}");
    assert!(!shown.contains("1.in"), "{shown}");
}

#[test]
fn a_format_that_may_be_misread_stops_the_check() {
    let folder = plain_folder_with_format();
    for (format, advice) in [
        ("n: usize in 1..=2*10**5\na: [i64; n]", "write `n: usize in 1..=2e5`"),
        ("n: usize\na: [String of \"[0-9]\"; n]", "write `\"0-9\"`"),
    ] {
        let checked = folder.write("format.txt", format).run("check --program sum");
        checked.code(2).stdout(contains("format.txt:").and(contains(advice)));
    }
}

#[test]
fn a_program_that_reads_a_line_too_many_fails_on_a_made_input() {
    needs!("python3");
    let folder = plain_folder_with_format();
    folder.write(
        "p.py",
        "n = int(input())\nprint(sum(map(int, input().split())))\nif n > 2: input()\n",
    );
    let failure = &folder.json("stress --program p.py --seed 1 --runs 99", 1)["failure"];
    assert_eq!([&failure["verdict"], &failure["input"]], ["RE", "3\n1 1 1\n"]);
}

#[test]
fn a_checker_that_reads_the_answer_judges_nothing_without_a_brute_force() {
    let folder = plain_folder_with_format();
    folder.script("same", "cmp -s $2 $3");
    folder
        .run("stress --program sum --checker same --seed 1 --runs 30")
        .success()
        .stdout(contains("no output was judged"));
}

#[test]
fn a_generators_own_input_is_kept_beside_the_one_that_the_format_shrank() {
    let folder = plain_folder_with_format();
    folder.script("generate", "echo 3; echo 900 900 900");
    let failure =
        &folder.json("stress --program wraps --brute sum --generator generate", 1)["failure"];
    assert_eq!(failure["input"], "2\n500 1000\n");
    let hints = failure["hints"].as_array().unwrap();
    let kept = hints.iter().find_map(|hint| text(hint).split_once("bytes, is in ")).unwrap().1;
    assert_eq!(folder.read(kept), "3\n900 900 900\n");
}

#[test]
fn a_search_that_depended_on_timing_is_replayed_from_its_saved_input() {
    let folder = plain_folder_with_format();
    folder.script(
        "slow",
        &format!(
            "cat > in; [ $(head -1 in) = 1 ] && sleep 300; {} < in",
            folder.path("sum").display()
        ),
    );
    let search = "stress --program wraps --brute slow --seed 1 --runs 999 --helper-time-limit-ms 1000 --shrink-seconds 1";
    folder.write("format.txt", "n: usize in 1..=2\na: [i64 in 1..=1000; n]\n");
    folder.script("wraps", "awk 'NR == 2 { print $1 == 1 ? $1 + $2 : 0 }'");
    let report = folder.json(search, 1);
    folder.run(text(&report["failure"]["replay"]).trim_start_matches("xtask ")).code(1);
}

#[test]
fn the_build_with_overflow_checks_is_made_while_the_samples_run() {
    let workspace = TestWorkspace::with_settings("time-limit-ms = 120000");
    // This solution waits until the build with overflow checks exists. It passes its sample only if
    // that build runs at the same time.
    let waits = format!(
        "fn main() {{
            let is_built = || std::path::Path::new({:?}).exists();
            (0..1000).take_while(|_| !is_built()).for_each(|_| std::thread::sleep_ms(100));
            print!(\"{{}}\", is_built())
        }}",
        workspace.path("target/checked/p").with_extension(std::env::consts::EXE_EXTENSION)
    );
    workspace.write("crates/p/src/main.rs", waits).write("crates/p/format.txt", "n: u8 in 1..=9");
    workspace.case("p", "sample", "1", "true").run("check --jobs 2").success();
}

#[test]
fn a_wrong_answer_on_a_made_input_names_its_overflow_and_bundle_refuses_it() {
    let workspace = summing_problem("try-limits = true\nchecker = 'sums'");
    workspace.script(
        "crates/p/sums",
        "[ $(cat $2) -eq $(awk 'NR > 1 { sum += $1 } END { print sum }' $1) ]",
    );
    let wraps = "io.writeln(a.iter().fold(0, |sum, &x| sum + x as i16))";
    let named = contains("with overflow checks, it panicked at crates/p/src/main.rs:4");
    write_solution(&workspace, &[BOUNDED, wraps]).run("check").code(1).stdout(named);
    workspace.run("bundle").code(1).stderr(contains("its bundle got WA, and was not written"));
}
