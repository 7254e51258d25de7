//! Statements that describe their input in sentences.

use crate::{check, codeforces, try_to_draft};
use gridwalk_draft::Judging;

const COUNT: &str =
    r"The first line contains an integer $n$ ($2 \le n \le 1\,000$) — the number of towns.";

#[test]
fn tests_with_a_total_are_read() {
    check(
        &codeforces(
            "",
            r"Each test has several test cases. The first line contains the number of test cases $t$ ($1 \le t \le 10^4$).
            The first line of each test case contains two integers $n$ and $k$ ($1 \le k \le n \le 2 \cdot 10^5$, $n$ is even).
            The second line contains $n$ distinct integers $a_1, a_2, \ldots, a_n$ ($-10^9 \le a_i \le 10^9$) — the heights.
            It is guaranteed that the sum of $n$ over all test cases doesn't exceed $2 \cdot 10^5$.",
        ),
        "1\n2 1\n5 -5\n",
        "t: usize in 1..=1e4; for _ in 0..t { n: usize in 1..=2e5; where n % 2 == 0; where sum(n) <= 2e5; k: usize in 1..=n; \
         a: [i64 in -1e9..=1e9; n] as distinct }",
    );
}

#[test]
fn lines_are_announced_and_described_in_many_ways() {
    for lines in [
        r"Each of the next $n$ lines contains two integers $x_i$ and $y_i$ ($0 \le x_i, y_i \le 9$).",
        r"Then $n$ lines follow, each containing a pair of integers $x$, $y$ ($0 \le x \le 9$, $0 \le y \le 9$).",
        r"The next $n$ lines describe the towns. The $i$-th of them has integers $x_i$ ($0 \le x_i \le 9$) and $y_i$ ($0 \le y_i \le 9$).",
        r"In the following $n$ lines there are two non-negative integers $x$ and $y$, not exceeding $9$ — the place of a town.",
    ] {
        let expected = "n: usize in 2..=1000; x_y: [(i64 in 0..=9, i64 in 0..=9); n]";
        check(&codeforces("", &format!("{COUNT} {lines}")), "2\n0 1\n2 3\n", expected);
    }
}

#[test]
fn values_need_no_names() {
    check(
        &codeforces(
            "",
            &format!(
                "{COUNT} The second line contains $n$ positive integers. All the numbers are at most $50$."
            ),
        ),
        "2\n7 7\n",
        "n: usize in 2..=1000; values: [i64 in 1..=50; n]",
    );
    check(
        &codeforces(
            "",
            &format!(
                "{COUNT} Each of the next $n$ lines contains $n$ characters. A `#` denotes a wall, and `.` denotes a path."
            ),
        ),
        "2\n#.\n..\n",
        "n: usize in 2..=1000; text: [String(n) of \"#.\"; n]",
    );
}

#[test]
fn each_line_may_have_a_length_of_its_own() {
    check(
        &codeforces(
            "",
            &format!(
                r"{COUNT} Each of the next $n$ lines starts with an integer $k_i$ ($0 \le k_i \le 5$). Then $k_i$ integers follow, each from $1$ to $n$."
            ),
        ),
        "2\n1 2\n0\n",
        "n: usize in 2..=1000; for _ in 0..n { k: usize in 0..=5; values: [usize in 1..=n; k] }",
    );
}

#[test]
fn a_tree_or_a_permutation_counts_even_if_only_the_story_has_it() {
    let parents = format!(
        r"{COUNT} The second line contains $n-1$ integers $p_2, \dots, p_n$ ($1 \le p_i \le n$)."
    );
    check(
        &codeforces("The firm is a tree.", &parents),
        "3\n3 1\n",
        "n: usize in 2..=1000; p: [usize in 1..=n; n - 1] as parents",
    );
    let list = format!(r"{COUNT} The second line contains $n$ integers $p_i$ ($1 \le p_i \le n$).");
    let story = "Ann likes each permutation that she has.";
    check(
        &codeforces(story, &list),
        "3\n3 1 2\n",
        "n: usize in 2..=1000; p: [usize in 1..=n; n] as permutation",
    );
    check(&codeforces(story, &list), "3\n3 1 1\n", "n: usize in 2..=1000; p: [usize in 1..=n; n]");
}

#[test]
fn the_bounds_may_stand_in_a_section_of_their_own() {
    let input = "The first input line has two integers $n$ and $q$: the number of values and queries.\n\n\
        The second line has $n$ integers $x_1,x_2,\\dots,x_n$: the values.\n\n\
        Finally, there are $q$ lines describing the queries. Each line has two integers $a$ and $b$: the range.\n\n\
        ## Constraints\n- $1 \\le n,q \\le 100$\n- $1 \\le x_i \\le 10^9$\n- $1 \\le a \\le b \\le n$";
    check(
        &codeforces("", input),
        "2 1\n3 4\n1 2\n",
        "n: usize in 1..=100; q: usize in 1..=100; x: [i64 in 1..=1e9; n]; a_b: [(usize in 1..=n, usize in 1..=n) as sorted; q]",
    );
}

#[test]
fn the_section_on_the_output_says_how_that_is_judged() {
    let judging = |output: &str| {
        let statement =
            codeforces("In any case, print any word.", &format!("{COUNT}\n\n## Output\n{output}"));
        try_to_draft(&statement, "2\n").unwrap().judging
    };
    let none = Judging::default();
    assert_eq!(judging("Print the answer."), none);
    assert_eq!(
        judging("It is right if its absolute or relative error doesn't exceed $10^{-9}$."),
        Judging { absolute_tolerance: Some(1e-9), relative_tolerance: Some(1e-9), ..none }
    );
    assert_eq!(
        judging("An absolute error of 0.001 is fine."),
        Judging { absolute_tolerance: Some(1e-3), ..none }
    );
    assert_eq!(
        judging("You may print each letter in any case."),
        Judging { ignores_case: true, ..none }
    );
    assert_eq!(
        judging("If there are several answers, print any."),
        Judging { has_several_answers: true, ..none }
    );
}

#[test]
fn a_value_that_is_described_twice_is_read_once() {
    let list = "n: usize in 2..=1000; a: [i64 in 1..=9; n]";
    for (lines, sample, expected) in [
        (
            r"The second line contains $n$ integers. The $i$-th of them is $a_i$ ($1 \le a_i \le 9$).",
            "2\n7 8\n",
            list,
        ),
        (r"The next $n$ lines contain $n$ integers $a_i$ ($1 \le a_i \le 9$).", "2\n7\n8\n", list),
        (
            r"The second line contains an integer $m$ ($1 \le m \le 9$) — the length of the strings $s$ and $t$.
            The third line contains two strings $s$ and $t$, consisting of $m$ lowercase letters each.",
            "2\n1\na b\n",
            "n: i64 in 2..=1000; m: i64 in 1..=9; s: String(m) of \"a-z\"; t: String(m) of \"a-z\"",
        ),
    ] {
        check(&codeforces("", &format!("{COUNT} {lines}")), sample, expected);
    }
}

#[test]
fn the_bounds_around_an_inequality_hold_for_both_values() {
    check(
        &codeforces(
            "",
            r"The only line contains two integers $u$ and $v$ ($1 \le u \ne v \le 9$).",
        ),
        "1 2\n",
        "u: i64 in 1..=9; v: i64 in 1..=9; where u != v",
    );
}

#[test]
fn a_long_chain_may_be_stated_many_times() {
    let chain = r"$1 \le a \le b \le c \le d \le e \le f \le g \le 9$. ".repeat(30);
    let input = format!("The only line contains integers $a, b, c, d, e, f, g$. {chain}");
    let draft = try_to_draft(&codeforces("", &input), "1 2 3 4 5 6 7\n").unwrap();
    assert!(draft.format.starts_with("a: i64 in 1..=9\n"), "{}", draft.format);
}

#[test]
fn the_samples_show_which_values_only_an_explanation_names() {
    check(
        &codeforces(
            "",
            r"The first line contains an integer $n$ — the size of the array $a$ ($1 \le n \le 20$).
            The next line contains $n$ integers $a_1, a_2, \ldots, a_n$ — array elements ($1 \le a_i \le 9$).",
        ),
        "2\n7 8\n",
        "n: usize in 1..=20; a: [i64 in 1..=9; n]",
    );
}

#[test]
fn the_samples_show_which_value_counts_some_lines() {
    check(
        &codeforces(
            "",
            r"The first line contains integers $m$ and $n$ ($1 \le m, n \le 9$). Then follow the descriptions of the pictures.
            Each line contains $n$ integers $t_{ij}$ ($1 \le t_{ij} \le 9$).",
        ),
        "3 2\n1 2\n3 4\n5 6\n",
        "m: usize in 1..=9; n: usize in 1..=9; t: [[i64 in 1..=9; n]; m]",
    );
}

#[test]
fn a_kind_of_query_may_have_its_values_in_the_next_sentence_or_have_none() {
    check(
        &codeforces(
            "",
            &format!(
                r"{COUNT} Then $n$ lines follow. Each line begins with an integer $t$ ($1 \le t \le 2$).
                If $t = 1$, a road is built. Then two integers $u$ and $v$ ($1 \le u, v \le 9$) follow.
                If $t = 2$, print the number of roads."
            ),
        ),
        "2\n1 3 4\n2\n",
        "n: usize in 2..=1000; for _ in 0..n { t: usize in 1..=2; if t == 1 { u: i64 in 1..=9; v: i64 in 1..=9 } else { } }",
    );
}

#[test]
fn an_alphabet_in_the_section_on_the_input_goes_before_one_in_the_story() {
    let story = "Ann has a book that consists of lowercase Latin letters.";
    let word = r"The only line contains a string $s$ ($1 \le |s| \le 9$)";
    check(&codeforces(story, word), "ab\n", r#"s: String(1..=9) of "a-z""#);
    let explained =
        format!("{word} — her note, a word consisting of lowercase letters `a` and `b`.");
    check(&codeforces(story, &explained), "ab\n", r#"s: String(1..=9) of "ab""#);
}
