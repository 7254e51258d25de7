//! What `check` holds the largest inputs' outputs against, and that none of it accuses a right solution.

use crate::support::*;

const LIST: &str = "n: usize in 1..=2e4\na: [i64 in 1..=1e9; n]";
const TESTS: &str =
    "t: usize in 1..=100\nfor _ in 0..t {\nn: usize in 1..=100\na: [i64 in 1..=1000; n]\n}";

/// A C program that adds up a list in a variable of this type.
fn sum_in(kind: &str) -> String {
    format!(
        "#include <stdio.h>
        int main(void) {{ int n; long long x; {kind} s = 0; scanf(\"%d\", &n);
            while (n--) {{ scanf(\"%lld\", &x); s = s + ({kind}) x; }}
            printf(\"%lld\\n\", (long long) s); }}"
    )
}

#[test]
fn the_largest_inputs_are_compared_with_a_quick_brute_force() {
    needs!("gcc");
    let folder = TestWorkspace::with_format(LIST, "2\n5 7\n", "12\n");
    folder.write("wide.c", sum_in("long long")).write("int.c", sum_in("int"));
    // No sanitizer objects to this one.
    folder.write("wraps.c", sum_in("unsigned"));
    let failure = &folder.json("check --program wraps.c --brute wide.c", 1)["results"][1];
    assert!(failure["verdict"] == "WA" && text(&failure["input"]).starts_with("5\n"), "{failure}");

    let right = folder.run("check --program wide.c --brute int.c").success();
    right.stdout(contains("AC ").and(contains("the brute force crashes on them")));

    let log = folder.path("log").display().to_string();
    folder.script("slow", &format!("echo >> {log}; sleep 90"));
    folder.run("check --program wide.c --brute slow --jobs 1").success().stdout(contains("AC "));
    assert_eq!(folder.read("log"), "\n");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_is_never_cleared_makes_the_two_builds_disagree() {
    needs!("g++");
    let folder = TestWorkspace::with_format(LIST, "2\n5 7\n", "2\n");
    let counts = |clearing: &str| {
        format!(
            "#include <cstdio>
            int main() {{ int n, x, distinct = 0; scanf(\"%d\", &n); int *volatile seen = new int[1000]{clearing};
                while (n--) {{ scanf(\"%d\", &x); distinct += !seen[500 + x % 100]++; }}
                printf(\"%d\\n\", distinct); }}"
        )
    };
    let failure = &folder.write("a.cpp", counts("")).json("check --program a.cpp", 1)["results"][1];
    assert!(
        failure["verdict"] == "WA" && text(&failure["message"]).contains("built with checks"),
        "{failure}"
    );
    folder.run("check --program a.cpp --compare none").success();
    folder
        .write("a.cpp", counts("()"))
        .run("check --program a.cpp")
        .success()
        .stdout(contains("AC "));
}

/// A solution that prints `output` for each test. `best` is the greatest value so far, and `own` is the test's.
fn for_each_test(folder: &TestWorkspace, output: &str) {
    let program = format!(
        "NR > 1 && NR % 2 == 1 {{ own = 0; for (i = 1; i <= NF; i++) if ($i > own) own = $i; \
         if (own > best) best = own; test++; print {output} }}"
    );
    folder.script("solution", &format!("exec awk '{program}'"));
}

#[test]
fn state_that_is_left_from_an_earlier_test_is_found() {
    let folder = TestWorkspace::with_format(TESTS, "2\n1\n3\n2\n4 9\n", "3\n9\n");
    for_each_test(&folder, "best");
    for command in ["check", "stress --runs 500"] {
        let found = folder.run(&format!("{command} --program solution")).code(1);
        found.stdout(contains("WA ").and(contains("than when that is the only test")));
    }
    for_each_test(&folder, "own");
    folder.run("check --program solution").success().stdout(contains("AC "));
}

#[test]
fn tests_that_depend_on_each_other_or_have_many_answers_are_left_alone() {
    let passes = |format: &str, sample: &str, answer: &str, output: &str, options: &str| {
        let folder = TestWorkspace::with_format(format, sample, answer);
        for_each_test(folder.script("any", "exit 0"), output);
        for command in ["check", "stress --runs 60"] {
            let passed = folder.run(&format!("{command} --program solution {options}")).success();
            passed.stdout(contains("UNSURE").not());
        }
    };
    let rising = "2\n1\n3\n2\n4 9\n";
    passes(TESTS, rising, "Case 1: 3\nCase 2: 9\n", "\"Case \" test \": \" own", "");
    passes(TESTS, "2\n1\n9\n2\n4 3\n", "9\n9\n", "best", "");
    passes(TESTS, "1\n1\n9\n", "9\n", "best", "");
    passes(&TESTS.replace("t:", "q:").replace("..t", "..q"), rising, "3\n9\n", "best", "");
    passes(TESTS, rising, "3\n9\n", "best", "--checker any");
    // Each run gives another of many right answers, except on the sample.
    passes(TESTS, rising, "3\n9\n", "(own == 3 || own == 9 ? own : '$$')", "");
}
