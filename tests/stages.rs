//! Each stage of `stress` finds a mistake that the other stages miss. A failure counts only on an
//! input that the validator accepts.

use crate::support::*;

const STAGES: [&str; 9] = [
    "stored",
    "mutated",
    "small",
    "random",
    "many-tests",
    "constants",
    "largest",
    "hostile",
    "screening",
];
const LIST: &str = "n: usize in 1..=200\na: [u64 in 1..=1e9; n]";

/// A folder with no workspace. The solution is an awk program that sees every number as `$1`, `$2` and so on.
fn folder(format: &str, sample: &str, fails_if: &str) -> TestWorkspace {
    let folder = TestWorkspace::new();
    std::fs::remove_file(folder.path("Cargo.toml")).unwrap();
    folder.write("format.txt", format).write("cases/1.in", sample).write("cases/1.ans", "");
    folder.script("solution", &format!("exec awk -v RS= '{{ {fails_if} exit 1 }}'"));
    folder
}

/// Asserts that `stress` finds `program`'s mistake with this stage alone, and not with all the
/// other stages. Returns the failure.
#[track_caller]
fn found_only_by(
    stage: &str,
    folder: &TestWorkspace,
    program: &str,
    runs: u32,
) -> serde_json::Value {
    let search =
        format!("stress --program {program} --seed 1 --runs {runs} --shrink-seconds 0.1 --stages");
    let others = Vec::from_iter(STAGES.into_iter().filter(|&other| other != stage));
    let passed = folder.json(&format!("{search} {}", others.join(",")), 0);
    assert!(!folder.read(text(&passed["slowest"][0]["input_file"])).is_empty());
    let failure = folder.json(&format!("{search} {stage}"), 1)["failure"].take();
    assert_eq!(failure["stage"], stage);
    failure
}

#[test]
fn the_stored_and_mutated_stages_each_find_their_own_mistake() {
    let stored = folder(LIST, "2\n5 7\n", "if (0)");
    stored.write("cases/1.ans", "an answer that only the case has");
    found_only_by("stored", &stored, "solution", 50);
    let sample = "3\n123456789 987654321 5\n";
    found_only_by(
        "mutated",
        &folder(LIST, sample, "if ($2 ~ /^1234.6789$/ && $4 != 5)"),
        "solution",
        100,
    );
}

#[test]
fn the_small_and_random_stages_each_find_their_own_mistake() {
    let three = "a: [u64 in 1..=1e9; 3]";
    found_only_by(
        "small",
        &folder(three, "50 90 700", "if ($1 == 5 && $2 < 9 && $3 < 9)"),
        "solution",
        200,
    );
    let lengths = "n: usize in 1..=2e5\na: [u64 in 1..=1e9; n]";
    found_only_by(
        "random",
        &folder(
            lengths,
            "1\n5\n",
            "if ($1 == 4 && $2 ~ /^[2-8]........$/ && $5 ~ /^[2-8]........$/)",
        ),
        "solution",
        150,
    );
}

#[test]
fn the_many_tests_stage_packs_small_tests_into_one_input() {
    let tests = "t: usize in 1..=1e4\nfor _ in 0..t { a: [u64 in 1..=1e18; 4] }";
    let fails = "if ($1 > 16 * 16 && $1 < 20 * 20 && $2 > 1 && $2 < 9 && $3 > 1 && $3 < 9)";
    found_only_by("many-tests", &folder(tests, "1\n1 1 1 1\n", fails), "solution", 100);
}

#[test]
fn the_constants_stage_tries_numbers_from_the_source() {
    found_only_by("constants", &folder(LIST, "1\n5\n", "if ($2 % 7340033 == 0)"), "solution", 100);
}

#[test]
fn the_largest_and_hostile_stages_each_find_their_own_mistake() {
    let word = "s: String(1..=2e4) of \"ab\"";
    let folder = folder(
        word,
        "a",
        "if (length($1) == 20000 && $1 ~ /^a+b+a+$/ && index($1, \"b\") == 10000)",
    );
    folder.write("hash.rs", "fn main() {
        let word = std::io::read_to_string(std::io::stdin()).unwrap().into_bytes();
        let hash = |part: &[u8]| part.iter().fold(0u64, |hash, &b| hash.wrapping_mul(131).wrapping_add(b.into()));
        let parts: Vec<_> = word.chunks_exact(2048).take(2).collect();
        assert!(word.len() < 20_000 || parts[0] == parts[1] || hash(parts[0]) != hash(parts[1]));
    }");
    found_only_by("hostile", &folder, "hash.rs", 60);
    folder
        .write("format.txt", "n: usize in 1..=2e4\na: [u64 in 1..=1e9; n]")
        .write("cases/1.in", "1\n1\n");
    folder.script(
        "solution",
        "exec awk -v RS= '$1 == 2 * 100 * 100 && $2 < $3 && $NF < $(NF - 1) && $2 == 1 { exit 1 }'",
    );
    found_only_by("largest", &folder, "solution", 60);
}

#[test]
fn the_screening_stage_finds_a_slow_mix_of_shapes() {
    let folder = folder(
        "n: usize in 1..=1e5\na: [u32 in 1..=1e9; n]\nb: [u32 in 1..=1e9; n]",
        "1\n1\n1\n",
        "",
    );
    // This solution is slow only on one combination of shapes. At full size it would take a minute.
    folder.write("slow.rs", "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<u32> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        let (a, b) = numbers.split_at(numbers.len() / 2);
        if a.len() > 1000 && a[0] < b[0] / 4 && a.is_sorted() && !b.is_sorted() {
            let (started, milliseconds) = (std::time::Instant::now(), if a.len() < 100_000 { 200 } else { 60_000 });
            while started.elapsed().as_millis() < milliseconds {}
        }
    }");
    let failure = found_only_by("screening", &folder, "slow.rs --time-limit-ms 1000", 60);
    assert!(
        failure["verdict"] == "TLE" && text(&failure["replay"]).contains("--from"),
        "{failure}"
    );
}

#[test]
fn a_failure_stands_only_on_an_input_that_the_validator_accepts() {
    let folder = folder(LIST, "1\n5\n", "if ($2 % 2 == 0 || $2 == 7)");
    folder.script("odd", "exec awk -v RS= '$2 % 2 == 0 { print \"it is even\"; exit 3 }'");
    let report = folder.json(
        "stress --program solution --validator odd --seed 1 --runs 999 --shrink-seconds 99",
        1,
    );
    assert_eq!(
        [&report["failure"]["input"], &report["inputs"][0]["rejected"]["why"]],
        ["1\n7\n", "it is even"]
    );

    folder
        .write("cases/2.in", "1\n4\n")
        .write("cases/2.ans", "")
        .script("solution", "cat > /dev/null");
    let report = folder.run("check --program solution --validator odd").success();
    report.stdout(
        contains("the validator rejects 1 stored case, first 2: it is even")
            .and(contains("broke no limit")),
    );
    let generated = folder.run("generate --out made --validator odd --largest").success();
    generated.stderr(contains("may be smaller than the largest").and(contains("it is even")));
    assert!(folder.read("made/largest-greatest.in").lines().nth(1).unwrap().starts_with("9999999"));
    folder.script("odd", "exit 127").run("check --program solution --validator odd").code(2);
}

#[test]
fn an_input_with_no_answer_that_the_checker_accepts_is_no_failure() {
    let folder = folder("n: u8 in 1..=9", "2", "");
    folder
        .write("cases/1.ans", "1")
        .script("half", "echo $(($(cat) / 2))")
        .script("checker", "[ $(($(cat $2) * 2)) = $(cat $1) ]");
    let search = folder
        .run("stress --program half --brute half --checker checker --seed 1 --runs 30")
        .success();
    search.stdout(contains("most by the checker"));
}

#[test]
fn a_format_file_describes_an_interactors_input() {
    let folder = folder("secret: u32 in 1..=1e6", "5\n", "");
    folder
        .script("interactor", "cat $1; read guess; [ $guess = $(cat $1) ]")
        .script("player", "read secret; echo $((secret % 1000))");
    let failure = &folder.json("check --program player --interactor interactor", 1)["results"][1];
    assert_eq!([&failure["verdict"], &failure["input"]], ["WA", "1000\n"]);
}

#[test]
fn a_validator_that_is_too_slow_for_the_largest_inputs_leaves_a_doubt() {
    let folder = folder("n: usize in 1..=1e4\na: [u64 in 1..=1e9; n]", "1\n5\n", "if (0)");
    folder.script("validator", "read n; [ $n -lt 1000 ] || sleep 90");
    let report =
        folder.json("check --program solution --validator validator --helper-time-limit-ms 100", 0);
    assert_eq!(report["doubts"][0]["kind"], "slow-validator");
}

#[test]
fn an_input_validated_after_a_brute_force_time_out_counts_toward_the_rejected_share() {
    let folder = folder(LIST, "1\n5\n", "if (0)");
    folder.script("slow", "exec sleep 90").script("never", "exit 3");
    let helpers = "--brute slow --validator never --helper-time-limit-ms 100";
    let search = format!("stress --program solution {helpers} --stages hostile --runs 1 --jobs 1");
    let rejected = &folder.json(&search, 2)["inputs"][0]["rejected"];
    assert_eq!([&rejected["count"], &rejected["of"]], [1, 1]);
}

#[test]
fn a_brute_force_with_no_size_limit_may_crash_on_a_large_input() {
    let folder =
        folder("n: usize in 1..=1e5\nfor _ in 0..n { x: u8 in 1..=9 }", "1\n5\n", "if (0)");
    folder.script("brute", "exec awk -v RS= '$1 > 30 { exit 1 }'");
    folder.run("stress --program solution --brute brute --stages many-tests --runs 5").success();
}
