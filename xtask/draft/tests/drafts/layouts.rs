//! Statements that show the layout of their input, and list their constraints.

use crate::{atcoder, check};

#[test]
fn a_chain_bounds_each_value_by_those_that_are_read_before_it() {
    check(
        &atcoder(
            "",
            r"$1 \le K \le N \le 2 \times 10^5$ | $0 \le A_i < 2^{30}$",
            r"$N$ $K$ / $A_1$ $A_2$ $\dots$ $A_N$",
        ),
        "2 1\n0 5\n",
        "n: usize in 1..=2e5; k: usize in 1..=n; a: [i64 in 0..pow(2, 30); n]",
    );
    check(
        &atcoder(
            "",
            r"$1 \le H, W \le 9$, $1 \le K \le HW$ | $|X| \le 10^{18}$ | $0 \le M \le \frac{K(K-1)}{2}$",
            "$H$ $W$ $K$ $X$ $M$",
        ),
        "2 2 3 -5 3\n",
        "h: i64 in 1..=9; w: i64 in 1..=9; k: i64 in 1..=h * w; x: i64 in -1e18..=1e18; m: i64 in 0..=k * (k - 1) / 2",
    );
}

#[test]
fn order_and_distinctness_become_promises() {
    let list = |constraints| {
        atcoder(
            "",
            &format!(r"$1 \le N \le 99$ | {constraints}"),
            r"$N$ / $P_0$ $\ldots$ $P_{N-1}$",
        )
    };
    for (constraints, declared) in [
        (r"$1 \le P_0 < P_1 < \cdots < P_{N-1} \le 500$", "[i64 in 1..=500; n] as increasing"),
        (r"$1 \le P_i \le 500$ | $P_i \le P_{i+1}$", "[i64 in 1..=500; n] as sorted"),
        (r"$1 \le P_i \le 500$ | $P_i \ne P_j$ $(i \ne j)$", "[i64 in 1..=500; n] as distinct"),
        (r"$P$ is a permutation of $(1, 2, \dots, N)$.", "[usize in 1..=n; n] as permutation"),
    ] {
        check(&list(constraints), "2\n1 2\n", &format!("n: usize in 1..=99; p: {declared}"));
    }
}

#[test]
fn rows_that_depend_on_each_other_are_read_in_a_loop() {
    check(
        &atcoder(
            "",
            r"$1 \le N \le 99$ | $0 < L_1 < R_1 < L_2 < \dots < L_N < R_N \le 10^9$",
            r"$N$ / $L_1$ $R_1$ / $\vdots$ / $L_N$ $R_N$",
        ),
        "2\n1 2\n3 4\n",
        "n: usize in 1..=99; let previous_r = 0; for _ in 0..n { l: i64 in previous_r + 1..1e9; r: i64 in l + 1..=1e9; previous_r = r }",
    );
    check(
        &atcoder("", r"$2 \le N \le 99$ | $1 \le P_i < i$", r"$N$ / $P_2$ $\dots$ $P_N$"),
        "3\n1 2\n",
        "n: usize in 2..=99; for i in 2..=n { p: usize in 1..i }",
    );
}

#[test]
fn the_samples_tell_a_row_of_characters_from_a_row_of_numbers() {
    let grid = atcoder(
        "",
        r"$1 \le H, W \le 9$ | $A_{ij}$ is $0$ or $1$.",
        r"$H$ $W$ / $A_{11}$ $\dots$ $A_{1W}$ / : / $A_{H1}$ $\dots$ $A_{HW}$",
    );
    let sizes = "h: usize in 1..=9; w: usize in 1..=9";
    check(&grid, "1 3\n0 1 1\n", &format!("{sizes}; a: [[i64 in 0..=1; w]; h]"));
    check(&grid, "1 3\n011\n", &format!("{sizes}; a: [String(w) of \"01\"; h]"));
}

#[test]
fn a_graph_gets_the_promise_that_its_constraints_add_up_to() {
    let layout = r"$N$ $M$ / $u_1$ $v_1$ / $\vdots$ / $u_M$ $v_M$";
    let bounds = r"$2 \le N \le 9$ | $N - 1 \le M \le 20$ | $1 \le u_i, v_i \le N$";
    let edges = "n: i64 in 2..=9; m: usize in n - 1..=20; u_v: [(i64 in 1..=n, i64 in 1..=n); m]";
    for (story, more, promise) in [
        ("", "The given graph is simple and connected.", "simple_connected_graph"),
        ("", r"$u_i \ne v_i$ | $(u_i, v_i) \ne (u_j, v_j)$ if $i \ne j$.", "simple_digraph"),
        ("", r"$u_i \ne v_i$ | $i \ne j \implies \{u_i, v_i\} \ne \{u_j, v_j\}$", "simple_graph"),
        ("You are given a simple directed graph.", "All values are integers.", "simple_digraph"),
    ] {
        check(
            &atcoder(story, &format!("{bounds} | {more}"), layout),
            "3 2\n1 2\n3 2\n",
            &format!("{edges} as {promise}"),
        );
    }
}

#[test]
fn tests_and_queries_are_shown_apart() {
    let tests = atcoder(
        "",
        r"$1 \le T \le 100$ | $S$ is a string of length $N$ consisting of `o` and `x`. | The sum of $N$ over all test cases is at most $1000$.",
        r"$T$ / $\mathrm{case}_1$ / $\vdots$ / $\mathrm{case}_T$",
    );
    check(
        &format!("{tests}\nEach case is given in the following format:\n\n> $N$\n>\n> $S$\n"),
        "1\n2\nox\n",
        "t: usize in 1..=100; for _ in 0..t { n: i64 in 1..=1000; where sum(n) <= 1000; s: String(n) of \"ox\" }",
    );
    check(
        &atcoder(
            "- `1 x`: add $x$.\n- `2`: print the sum.",
            r"$1 \le Q \le 9$ | $1 \le x \le 5$ | There is at least one query of type $2$.",
            r"$Q$ / $\text{query}_1$ / $\vdots$ / $\text{query}_Q$",
        ),
        "2\n1 5\n2\n",
        "q: usize in 1..=9; let found = false; for _ in 0..q { kind: usize in 1..=2; if kind == 2 { found = true }; \
         if kind == 1 { x: i64 in 1..=5 } else { } }; where found",
    );
}

#[test]
fn japanese_constraints_are_read() {
    let statement = "## 制約\n- $N$ は $2$ 以上 $10^5$ 以下の整数\n- $S$ は英小文字からなる長さ $N$ の文字列である。\n\
        - $1 \\le a_i, b_i \\le N$\n- 与えられるグラフは木\n- 入力はすべて整数\n\n## 入力\n\
        入力は以下の形式で標準入力から与えられる。\n\n```\nN\nS\na_1 b_1\n:\na_{N-1} b_{N-1}\n```\n";
    check(
        statement,
        "2\nab\n1 2\n",
        "n: usize in 2..=1e5; s: String(n) of \"a-z\"; a_b: [(usize in 1..=n, usize in 1..=n); n - 1] as tree",
    );
}

#[test]
fn names_are_made_fit_for_every_language() {
    check(
        &atcoder(
            "",
            r"$1 \le H, h, T', \alpha, in \le 9$ | $1 \le X < 10^{100}$",
            r"$H$ $h$ $T'$ $\alpha$ $in$ $X$",
        ),
        "1 2 3 4 5 6\n",
        "big_h: i64 in 1..=9; h: i64 in 1..=9; t_prime: i64 in 1..=9; alpha: i64 in 1..=9; in_value: i64 in 1..=9; \
         x: String(1..=100) as numeral; where x != \"0\"",
    );
}
