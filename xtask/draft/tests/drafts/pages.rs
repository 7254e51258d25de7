//! The forms in which a statement comes, and those that are refused.

use crate::{atcoder, check, check_unread, in_one_line, try_to_draft};
use gridwalk_draft::{MOST_BYTES, Page, Refusal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const FORMAT: &str = "n: usize in 1..=1e5; a: [usize in 0..n; n]";
const SAMPLE: &str = "2\n0 1\n";

/// One statement, with each formula written by `formula`.
fn html(formula: impl Fn(&str) -> String) -> String {
    let [n, a, of_n, of_a] = ["n", "a_i", "1 \\le n \\le 10^5", "0 \\le a_i &lt; n"].map(formula);
    format!(
        "<html><body><ul><li>Input<li>Top rated</ul><div class=problem-statement><div class=input-specification>\
         <div class=section-title>Input</div><p>The first line contains an integer {n} ({of_n}).\
         <p>The second line contains {n} integers {a} ({of_a}).</div></div><p>It is guaranteed to be the best site.</body></html>"
    )
}

#[test]
fn formulas_are_found_before_and_after_a_browser_has_drawn_them() {
    check(&html(|tex| format!("$$${tex}$$$")), SAMPLE, FORMAT);
    check(&html(|tex| format!("<span class='math math-inline'>{tex}</span>")), SAMPLE, FORMAT);
    let mathjax = |tex: &str| {
        format!(
            "<span class=MathJax><b>105</b></span><script type='math/tex'>{}</script>",
            tex.replace("&lt;", "<")
        )
    };
    check(&html(mathjax), SAMPLE, FORMAT);
    let katex = |tex: &str| {
        format!(
            "<var><span class=katex><math><mi>x</mi><annotation encoding='application/x-tex'>{tex}</annotation></math><b>105</b></span></var>"
        )
    };
    check(&html(katex), SAMPLE, FORMAT);
    let plain = |tex: &str| {
        let signs = tex
            .replace("\\le", "≤")
            .replace("_i", "<sub><i>i</i></sub>")
            .replace("^5", "<sup>5</sup>");
        format!("<span class=tex-span>{signs}</span>")
    };
    check(&html(plain), SAMPLE, FORMAT);
}

#[test]
fn text_is_read_with_tex_and_as_it_is_copied_from_atcoder() {
    let with_tex = "\u{feff}Constraints\r\n$1 \\le N \\le 10^5$\r\n$0 \\le A_i<N$\r\n\r\nInput\r\n$N$\r\n$A_1$ ... $A_N$\r\n";
    check(with_tex, SAMPLE, FORMAT);
    let copied = "Constraints\n1≤N≤10 \n5\n \n0≤A \ni\n\u{200b}\n <N\nInput\nThe input has the following format:\n\nN\n\
        A \n1\n\u{200b}\n  … A \nN\n\u{200b}\n \nOutput\nPrint the answer.\n";
    check(copied, SAMPLE, FORMAT);
}

#[test]
fn library_checkers_constants_are_filled_in() {
    let text = "## @{keyword.constraints}\n- $1 \\le N \\le @{param.N_MAX}$\n@{lang.en}\n- $0 \\le a_i < N$\n@{lang.ja}\n- 謎\n@{lang.end}\n\
        ## @{keyword.input}\n~~~\n$N$\n$a_0$ ... $a_{N - 1}$\n~~~\n@{example.example_00}\n";
    let page = Page { text, constants: &[("N_MAX".into(), "100000".into())] };
    assert_eq!(in_one_line(&gridwalk_draft::draft(&page, &[SAMPLE]).unwrap().format), FORMAT);
}

#[test]
fn the_samples_on_the_page_serve_where_there_are_no_others() {
    let page = |sample| {
        format!(
            "<h3>Input</h3><pre>N</pre><h3>Sample Input 1 <span class=btn>Copy</span></h3><pre>{sample}</pre>"
        )
    };
    let draft =
        |sample| gridwalk_draft::draft(&Page { text: &page(sample), ..Page::default() }, &[]);
    assert_eq!(draft("5").unwrap().samples, 1);
    assert!(matches!(draft("5 6"), Err(Refusal::SamplesDoNotFit(_))));
}

#[test]
fn each_refusal_has_its_cause() {
    let statement = html(|tex| format!("${tex}$"));
    for (text, refusal) in [
        ("", Refusal::NoStatement),
        ("<html><h1>Standings</h1><p>1 Ann 300</p></html>", Refusal::NoStatement),
        (&statement.repeat(2), Refusal::SeveralStatements),
        (&"x".repeat(MOST_BYTES + 1), Refusal::TooLarge),
        (&format!("## Input\n{}", "word. ".repeat(30_000)), Refusal::TooLarge),
        (&format!("Input\nN\n{}", "Note\n".repeat(30_000)), Refusal::TooLarge),
        ("Input\nThe first line contains an integer n (1≤n≤2⋅105).", Refusal::LostExponents),
        ("Input\nThe first line contains an integer nn (1≤n≤1001≤n≤100).", Refusal::LostExponents),
        ("This is an interactive problem.\n\n## Input\n$N$", Refusal::Interactive),
        ("## Input\nThere is none.", Refusal::NoStructure),
    ] {
        assert_eq!(try_to_draft(text, SAMPLE).err(), Some(refusal), "{text:.99}");
    }
}

#[test]
fn deep_nesting_does_no_harm() {
    for (opening, closing) in
        [("(", ")"), ("x_{", "}"), ("\\frac{1}{", "}"), ("|", "|"), ("2^{", "}"), ("<b>", "")]
    {
        let formula = format!("{}1{}", opening.repeat(2000), closing.repeat(2000));
        let draft = try_to_draft(
            &format!("## Constraints\n- $1 \\le N \\le {formula}$\n## Input\n$N$"),
            "1\n",
        )
        .unwrap();
        assert!(draft.format.contains("// unread:"), "{opening}");
    }
}

#[test]
fn the_time_to_read_a_page_grows_only_with_its_length() {
    let (sender, finished) = mpsc::channel();
    let pages = [
        format!("<h2>Input</h2><p>{}", "$a$ ".repeat(250_000)),
        format!("## Input\n{}", "`$` ".repeat(250_000)),
        format!("## Input\n${}$", "\\left{ a".repeat(120_000)),
        format!("Input\n{}", "word word A \ni\n\u{200b}\n".repeat(200_000)),
    ];
    let mut unfinished = Vec::from_iter(0..pages.len());
    for (number, page) in pages.into_iter().enumerate() {
        let sender = sender.clone();
        thread::spawn(move || sender.send((number, try_to_draft(&page, SAMPLE).err())));
    }
    drop(sender);
    while let Ok((number, refusal)) = finished.recv_timeout(Duration::from_secs(60)) {
        assert_eq!(refusal, Some(Refusal::TooLarge), "page {number}");
        unfinished.retain(|&other| other != number);
    }
    assert_eq!(unfinished, []);
}

#[test]
fn the_bounds_of_a_subtask_do_not_narrow_the_format() {
    let page = "## Input\n$N$\n## Constraints\n- $1 \\le N \\le 99$\n## Subtask 1\n- $N \\le 9$\n";
    check(page, "5\n", "n: i64 in 1..=99");
}

#[test]
fn a_quotient_that_is_subtracted_is_rounded_the_other_way() {
    let page = atcoder("", "$1 \\le N \\le 9$ | $-N/2 \\le X \\le 9 - N/2$", "$N$ $X$");
    check(&page, "3 1\n", "n: i64 in 1..=9; x: i64 in -(n / 2)..=9 - (n + 1) / 2");
}

#[test]
fn a_quotient_within_a_divisor_is_not_rounded_up() {
    let page = atcoder("", "$1 \\le N, X \\le 9$ | $X < 99/(N/(9/N))$", "$N$ $X$");
    check_unread(&page, "3 1\n", &["X < 99/(N/(9/N))"]);
}

#[test]
fn edges_whose_ends_are_in_order_may_still_be_promised_to_be_no_loops() {
    let constraints =
        "$2 \\le N, M \\le 9$ | $1 \\le u_i \\le v_i \\le N$ | The graph has no self-loops.";
    let page = atcoder("", constraints, "$N$ $M$ / $u_1$ $v_1$ / $\\vdots$ / $u_M$ $v_M$");
    let format = try_to_draft(&page, "3 2\n1 2\n2 3\n").unwrap().format;
    let tree = gridwalk_analysis::from_format_file("the draft", &format).unwrap();
    assert!(tree.infer(&["3 2\n1 2\n2 2\n"]).is_err(), "{format}");
}

#[test]
fn a_promise_about_edges_that_a_loop_must_read_is_quoted() {
    let constraints = "$2 \\le N, K_i \\le 9$ | $1 \\le u_i, v_i \\le N$ | $S_{i,j}$ is `a` or `b`. | The graph is a tree.";
    let layout = "$N$ / $u_1$ $v_1$ $K_1$ $S_{1,1}S_{1,2}\\dots S_{1,K_1}$ / $\\vdots$ / \
        $u_{N-1}$ $v_{N-1}$ $K_{N-1}$ $S_{N-1,1}S_{N-1,2}\\dots S_{N-1,K_{N-1}}$";
    let page = atcoder("", constraints, layout);
    check_unread(&page, "3\n1 2 2 ab\n2 3 3 aab\n", &["The graph is a tree."]);
}

#[test]
fn no_variable_is_named_by_a_keyword() {
    let page = atcoder("", "$1 \\le final \\le 9$", "$final$");
    check(&page, "3\n", "final_value: i64 in 1..=9");
}
