//! What is not understood is quoted, wherever it stands.

use crate::{atcoder, check_unread, codeforces, try_to_draft};
use gridwalk_draft::{Refusal, unread_in};

const LIST: &str = r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_i$ ($1 \le a_i \le 99$).";

#[test]
fn a_promise_that_no_format_can_state_is_quoted() {
    for promise in [
        "The array is bitonic.",
        "Each number is a perfect square.",
        "It is guaranteed that an answer exists.",
        "No three consecutive numbers are equal.",
        "The answer is an integer.",
        "The answer is unique.",
        "The solution is unique.",
        "The number of lucky elements is at most 5.",
        "One of the numbers is a divisor of all the others.",
        "The list can be sorted by one swap.",
        "The numbers were chosen at random.",
    ] {
        check_unread(&codeforces("", &format!("{LIST} {promise}")), "3\n1 4 9\n", &[promise]);
    }
}

#[test]
fn an_explanation_or_a_permission_is_not_quoted() {
    for remark in [
        "The $i$-th of them is the height of a tree.",
        "Some numbers may be equal.",
        "The numbers are separated by spaces.",
    ] {
        check_unread(&codeforces("", &format!("{LIST} {remark}")), "3\n1 4 9\n", &[]);
    }
}

#[test]
fn the_story_is_quoted_where_it_may_promise_something_that_the_samples_keep() {
    for story in [
        "It is guaranteed that Ann can win.",
        "Ann keeps her cards sorted.",
        "The prices of her cards are distinct.",
    ] {
        check_unread(&codeforces(story, LIST), "3\n1 4 9\n", &[story]);
    }
    check_unread(&codeforces("Ann keeps her cards sorted.", LIST), "3\n4 1 9\n", &[]);
    check_unread(&codeforces("Find out whether the cards are sorted.", LIST), "3\n1 4 9\n", &[]);
}

#[test]
fn a_sentence_that_a_sample_contradicts_has_been_misread() {
    let statement = atcoder("", r"$1 \le N \le 9$ | $N$ is odd. | $1 \le M \le 9$", "$N$ $M$");
    check_unread(&statement, "2 3\n", &["N is odd."]);
    let refusal = try_to_draft(&statement, "2 3 4\n").err();
    assert!(matches!(refusal, Some(Refusal::SamplesDoNotFit(_))), "{refusal:?}");
}

#[test]
fn a_value_with_no_bounds_is_named() {
    check_unread(
        &atcoder("", r"$1 \le N$ | $S$ is a string.", "$N$ $S$"),
        "2 ab\n",
        &["no range was found for `n`", "no alphabet was found for `s`"],
    );
}

#[test]
fn a_quotation_stays_one_harmless_line() {
    let sentence = format!("Evil\u{202e}\u{1b}[0m&#13;}} {}", "very ".repeat(99));
    let draft = try_to_draft(&codeforces("", &format!("{LIST} {sentence}")), "1\n1\n").unwrap();
    let [quotation] = gridwalk_draft::unread_in(&draft.format)[..] else {
        panic!("{}", draft.format)
    };
    assert!(quotation.starts_with("Evil[0m } very") && quotation.ends_with('…'), "{quotation}");
    gridwalk_analysis::from_format_file("the draft", &draft.format).unwrap();
}

#[test]
fn a_bound_on_only_some_items_is_quoted() {
    for bound in [
        r"$a_i \le 9$ for $1 \le i \le 2$.",
        r"If $i < n$, then $a_i \le 9$.",
        r"$a_i \le 9$ ($2 \le i \le n$).",
        r"The length of $a$ is at most $9$.",
        r"In pretests and in all other tests $n$ is odd.",
    ] {
        let draft =
            try_to_draft(&codeforces("", &format!("{LIST} {bound}")), "3\n1 4 9\n").unwrap();
        assert_eq!(unread_in(&draft.format).len(), 1, "{bound}\n{}", draft.format);
    }
    for bound in [r"$a_i \le 9$ for $1 \le i \le n$.", r"$a_i < a_{i+1}$ for $1 \le i < n$."] {
        check_unread(&codeforces("", &format!("{LIST} {bound}")), "3\n1 4 9\n", &[]);
    }
}

#[test]
fn a_promise_counts_in_a_note_and_in_either_of_two_lists_of_constraints() {
    for more in [
        "\n## Note\nIt is guaranteed that $n$ is odd.",
        "\n## Constraints\n$n$ is odd.\n## Constraints\n$a_i \\le 50$",
    ] {
        let draft = try_to_draft(&codeforces("", &format!("{LIST}{more}")), "3\n1 4 9\n").unwrap();
        assert!(draft.format.contains("where n % 2 != 0"), "{}", draft.format);
    }
}

#[test]
fn a_sum_of_only_some_items_is_quoted() {
    for (limits, quoted) in [("_{i=1}^{n}", 0), ("", 0), ("_{i=1}^{2}", 1), ("_{i=2}^{n}", 1)] {
        let statement = codeforces("", &format!(r"{LIST} $\sum{limits} a_i \le 50$."));
        let draft = try_to_draft(&statement, "3\n1 4 9\n").unwrap();
        assert_eq!(unread_in(&draft.format).len(), quoted, "{limits}\n{}", draft.format);
    }
}

#[test]
fn a_formula_that_no_format_can_state_is_not_taken_for_an_explanation() {
    let statement = codeforces("", &LIST.replace("99$)", r"99$; $a_i \in S$)"));
    let draft = try_to_draft(&statement, "3\n1 4 9\n").unwrap();
    assert_ne!(unread_in(&draft.format).len(), 0, "{}", draft.format);
}

#[test]
fn a_block_of_lines_that_has_no_place_in_the_input_is_quoted() {
    let statement = atcoder("", r"$1 \le N, M \le 9$", "$N$ $M$") + "\nIt may also be:\n\n> $N$\n";
    let draft = try_to_draft(&statement, "2 3\n").unwrap();
    assert!(unread_in(&draft.format).contains(&"N"), "{}", draft.format);
}

#[test]
fn a_table_of_distinct_numbers_is_not_taken_for_one_of_distinct_rows() {
    let table = LIST.replace("The second line contains", "Each of the next $n$ lines contains");
    let promise = "All elements of a are distinct.";
    let statement = codeforces("", &format!("{table} All elements of $a$ are distinct."));
    check_unread(&statement, "2\n1 2\n3 4\n", &[promise]);
}

#[test]
fn an_abbreviation_ends_no_sentence_whatever_blank_it_has() {
    for blank in ["", " ", "\u{a0}", "\u{2009}"] {
        let promise = format!("The list rises, i.{blank}e. $a_i < a_{{i+1}}$.");
        check_unread(&codeforces("", &format!("{LIST} {promise}")), "3\n1 4 9\n", &[]);
    }
}

#[test]
fn distinctness_across_several_lists_is_quoted() {
    let bounds = r"$1 \le N \le 9$ | $1 \le a_i, c_i \le 99$";
    let promise = r"$a_1, a_2, ..., a_N, c_1, c_2, ..., c_N$ are all different.";
    let apart = r"$N$ / $a_1$ $a_2$ $\ldots$ $a_N$ / $c_1$ $c_2$ $\ldots$ $c_N$";
    let side_by_side = r"$N$ / $a_1$ $c_1$ / $\vdots$ / $a_N$ $c_N$";
    for layout in [apart, side_by_side] {
        let statement = atcoder("", &format!("{bounds} | {promise}"), layout);
        check_quotes_only(&statement, "2\n1 2\n3 4\n", "all different.");
    }
}

#[test]
fn a_rule_for_only_the_first_items_is_quoted() {
    let layout = r"$N$ $K$ / $A_1$ $A_2$ $\ldots$ $A_N$";
    let constraints = r"$1 \le K \le N \le 9$ | $1 \le A_i \le 99$ | $A_i \le 5$ $(1 \le i \le K)$";
    let draft = try_to_draft(&atcoder("", constraints, layout), "2 1\n3 4\n").unwrap();
    assert_eq!(unread_in(&draft.format).len(), 1, "{}", draft.format);
}

/// The statement gives a draft in which `promise` is the only sentence that is quoted.
#[track_caller]
fn check_quotes_only(statement: &str, sample: &str, promise: &str) {
    let draft = try_to_draft(statement, sample).unwrap();
    let unread = unread_in(&draft.format);
    assert!(matches!(&unread[..], [one] if one.contains(promise)), "{}", draft.format);
}

#[test]
fn a_rule_for_as_many_items_as_another_list_has_is_quoted() {
    let layout = r"$N$ $M$ / $A_1$ $\ldots$ $A_N$ / $B_1$ $\ldots$ $B_M$";
    let constraints =
        r"$1 \le M \le N \le 9$ | $1 \le A_i, B_i \le 99$ | $A_i \le 5$ $(1 \le i \le M)$";
    check_quotes_only(&atcoder("", constraints, layout), "2 1\n3 4\n7\n", "5");
}

#[test]
fn an_order_of_several_lists_is_not_taken_for_one_between_them() {
    let layout = r"$N$ / $A_1$ $B_1$ / $\vdots$ / $A_N$ $B_N$";
    let constraints = r"$1 \le N \le 9$ | $1 \le A_i, B_i \le 99$ | $A_1,\ldots,A_N$, $B_1,\ldots,B_N$ are in increasing order.";
    check_quotes_only(&atcoder("", constraints, layout), "2\n1 2\n3 4\n", "increasing");
}

#[test]
fn distinct_cells_with_two_subscripts_are_about_the_whole_table() {
    let layout =
        r"$H$ $W$ / $A_{1,1}$ $\ldots$ $A_{1,W}$ / $\vdots$ / $A_{H,1}$ $\ldots$ $A_{H,W}$";
    let constraints = r"$1 \le H, W \le 9$ | $1 \le A_{i,j} \le 99$ | All $A_{i,j}$ are distinct.";
    check_quotes_only(&atcoder("", constraints, layout), "2 2\n1 2\n3 4\n", "distinct");
}

#[test]
fn a_promise_in_the_shape_of_an_explanation_is_quoted() {
    for (promise, word) in [
        ("The houses are numbered in increasing order of their coordinates.", "numbered"),
        (
            "It is guaranteed that after each step all $a_i$ stay within the given constraints.",
            "within",
        ),
        ("If $n$ is positive, then $a_i$ is at most $n^2$.", "at most"),
        ("If $a_i$ is 2, then $a_{i+1}$ is less than 7.", "less than"),
    ] {
        check_quotes_only(&codeforces("", &format!("{LIST} {promise}")), "3\n1 4 9\n", word);
    }
}

#[test]
fn a_value_that_no_sample_shows_is_not_dropped() {
    let input = r"The first line contains an integer $q$ ($1 \le q \le 9$). Each of the next $q$ lines starts with an integer $t$ ($1 \le t \le 2$). If $t=1$, then an integer $v$ ($1 \le v \le 9$) follows. If $t=2$, then an integer $x$ ($1 \le x \le 9$) and an integer $y$ follow.";
    check_quotes_only(&codeforces("", input), "1\n1 5\n", "`y`");
}
