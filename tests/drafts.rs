//! `draft`, and the drafts that `listen` makes. The wordings are tested in `xtask/draft`.

use crate::listening::{USUAL, click, listener, reply_to};
use crate::support::*;
use serde_json::json;

/// A statement in the manner of AtCoder's pages.
pub const PAGE: &str = r#"<div id="task-statement"><span class="lang-en">
<h3>Problem Statement</h3><p>Print the mean of <var>N</var> numbers.</p>
<h3>Constraints</h3><ul><li><var>1 \le N \le 2 \times 10^5</var></li><li><var>0 \le A_i \le 10^9</var></li></ul>
<h3>Input</h3><p>The input is given in the following format:</p>
<pre><var>N</var>
<var>A_1</var> <var>A_2</var> <var>\ldots</var> <var>A_N</var>
</pre>
<h3>Output</h3><p>Your output may have an absolute or relative error of at most <var>10^{-6}</var>.</p>
</span></div>"#;
pub const FORMAT: &str = "n: usize in 1..=2e5\na: [i64 in 0..=1e9; n]\n";

const WITH_QUERIES: &str = r"## Input
The first line contains an integer $t$ ($1 \le t \le 5$) — the number of test cases.

The first line of each test case contains two integers $n$ and $q$ ($1 \le n, q \le 9$).
Each of the next $n$ lines contains $n$ integers $a_{i,j}$ ($0 \le a_{i,j} \le 9$).
Each of the next $n$ lines contains a string $s$ of lowercase letters ($1 \le |s| \le 5$) and an integer $w$ ($1 \le w \le 9$).
The next $q$ lines contain the queries.

- `1 x` ($1 \le x \le n$) — print row $x$.
- `2 l r` ($1 \le l \le r \le n$) — swap two rows.
";

fn with_page() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write("page.html", PAGE).run("new p").success();
    workspace.write("crates/p/cases/a.in", "2\n1 2\n").write("crates/p/cases/a.ans", "1.5\n");
    workspace
}

#[test]
fn a_draft_gives_a_format_the_settings_and_the_reading_code_and_starts_nothing() {
    let workspace = with_page();
    workspace.append("crates/p/src/main.rs", "// Sort first?");
    workspace.run("draft p --statement page.html").success().stdout(contains("fits 1 sample"));
    assert_eq!(workspace.read("crates/p/format.txt"), FORMAT);
    let manifest = workspace.read("crates/p/Cargo.toml");
    assert!(
        manifest.contains("absolute-tolerance = 1e-6\nrelative-tolerance = 1e-6"),
        "{manifest}"
    );
    let source = workspace.read("crates/p/src/main.rs");
    assert!(source.contains("    input! { io, n: usize, a: [i64; n] }\n"), "{source}");
    assert!(source.ends_with("// Sort first?\n"));
    workspace.run("check").success().stdout("not started: p\n");

    // The total overflows only on the largest inputs, which nothing but the draft declares.
    let answer = "io.writeln(f64::from(a.iter().map(|&x| x as i32).sum::<i32>()) / n as f64)";
    let todo = source.lines().find(|line| line.contains("todo!")).unwrap();
    workspace.write("crates/p/src/main.rs", source.replace(todo, answer));
    workspace.run("check p").code(1).stdout(contains("overflow"));
}

#[test]
fn nothing_that_the_user_wrote_is_replaced() {
    let workspace = with_page();
    let source = workspace.read("crates/p/src/main.rs").replace("todo!", "unimplemented!");
    workspace.write("crates/p/src/main.rs", &source);
    let manifest = workspace.read("crates/p/Cargo.toml");
    let own = manifest.replace("try-limits", "absolute-tolerance = 0.5\ntry-limits");
    workspace.write("crates/p/Cargo.toml", own);
    workspace.run("add format p").success();
    workspace.run("draft p --statement page.html").success();
    assert_eq!(workspace.read("crates/p/format.txt"), FORMAT);
    assert_eq!(workspace.read("crates/p/src/main.rs"), source);
    assert!(workspace.read("crates/p/Cargo.toml").contains("absolute-tolerance = 0.5"));

    workspace.write("crates/p/format.txt", "n: u8\n");
    workspace.run("draft p --statement page.html").code(2).stderr(contains("is there already"));
    workspace.run("draft p --statement page.html --stdout").success().stdout(FORMAT);
    assert_eq!(workspace.read("crates/p/format.txt"), "n: u8\n");
}

#[test]
fn what_is_no_statement_or_does_not_fit_the_samples_is_refused_and_nothing_is_written() {
    let workspace = with_page();
    workspace.write("news.html", "<html><p>Round 7 starts at noon.</p></html>");
    workspace.write("huge.html", " ".repeat(5 << 20));
    workspace.write("other/a.in", "1 2 3 4 5\n").write("other/a.ans", "3\n");
    for (arguments, why) in [
        ("news.html", "it is no statement"),
        ("huge.html", "4 MiB"),
        ("page.html --cases other", "sample 1 breaks the format: line 1"),
    ] {
        workspace.run(&format!("draft p --statement {arguments}")).code(2).stderr(contains(why));
    }
    assert_eq!(workspace.list("crates/p"), ["Cargo.toml", "cases", "src"]);
}

#[cfg(unix)]
#[test]
fn while_a_sentence_is_unread_a_failure_on_a_made_input_is_unsure_and_quotes_it() {
    let workspace = TestWorkspace::plain();
    workspace.write("test/a.in", "2\n1 2\n").write("test/a.out", "0\n");
    workspace.script("sol", "read n; [ $n -lt 9 ] && echo 0");
    let page = PAGE.replace("</ul>", "<li>The list is \u{1b}[2Jbitonic.</li></ul>");
    let drafted = workspace.xtask("draft --statement -").write_stdin(page).assert().success();
    drafted.stderr(
        contains("unread: The list is [2Jbitonic.").and(contains("--absolute-tolerance=1e-6")),
    );

    let report = workspace.json("check --program ./sol", 0);
    assert_eq!(report["doubts"][0]["kind"], "unread-sentences");
    assert!(text(&report["doubts"][0]["message"]).contains("\"The list is [2Jbitonic.\""));
    workspace.write("format.txt", FORMAT);
    workspace.run("check --program ./sol").code(1);
}

#[test]
fn the_reading_code_of_each_language_takes_every_token_of_a_made_input() {
    needs!("g++", "python3");
    let sample = "1\n2 2\n1 2\n3 4\nab 1\nc 2\n1 2\n2 1 2\n";
    for (file, template) in [
        ("sol.py", "def main():\n\t{{input}}\n\tprint(len(list(tokens)))\nmain()\n"),
        (
            "sol.cpp",
            "#include <iostream>\n#include <vector>\nint main() {\n    {{input}}\n    \
             char rest;\n    std::cout << (!std::cin || std::cin >> rest);\n}\n",
        ),
    ] {
        let workspace = TestWorkspace::plain();
        workspace.write("page.md", WITH_QUERIES).write(file, template);
        workspace.write("test/a.in", sample).write("test/a.out", "0\n");
        workspace.run("draft --statement page.md").success().stdout(contains("reading code"));
        workspace.write("examples/brute.py", "print(0)");
        workspace.run(&format!("stress {file} --runs 30")).success().stdout(contains("compared"));
    }
    let workspace = TestWorkspace::new();
    workspace.write("page.md", WITH_QUERIES).run("new p").success();
    workspace.write("crates/p/cases/a.in", sample).write("crates/p/cases/a.ans", "0\n");
    workspace.run("draft p --statement page.md").success();
    let source = workspace.read("crates/p/src/main.rs");
    let todo = source.lines().find(|line| line.contains("todo!")).unwrap();
    let answer = "let is_left = io.has_more()?; io.writeln(u8::from(is_left))";
    workspace.write("crates/p/src/main.rs", source.replace(todo, answer));
    workspace.run("check p").success().stdout(contains("AC p"));
}

fn send_page(address: &str, headers: &str, url: &str) -> String {
    let body = json!({"url": url, "html": PAGE}).to_string();
    let head = format!("POST /statement HTTP/1.1\r\n{headers}\r\nContent-Length: {}", body.len());
    reply_to(address, &format!("{head}\r\n\r\n{body}"))
}

pub fn payload(title: &str, url: &str) -> serde_json::Value {
    json!({"name": title, "url": url, "tests": [{"input": "2\n1 2", "output": "1.5"}]})
}

#[test]
fn listen_pairs_a_page_with_its_click_whichever_comes_first() {
    let workspace = TestWorkspace::new();
    let (_runner, address) = listener(&workspace);
    let link = |letter| format!("https://example.org/contest/7/problem/{letter}");
    send_page(&address, USUAL, "https://example.org/problemset/problem/7/A?locale=en");
    for (title, letter) in [("Early", "A"), ("Late", "B"), ("Declared", "C"), ("Forged", "D")] {
        click(&address, &payload(title, &link(letter)));
    }
    wait_until(|| workspace.read("log").matches("Made ").count() == 4);
    let declared = workspace.read("crates/declared/src/main.rs").replace("todo!", "panic!");
    workspace.write("crates/declared/src/main.rs", declared);

    let from_a_page = USUAL.replace("moz-extension://abc", "https://example.org");
    assert!(send_page(&address, &from_a_page, &link("D")).starts_with("HTTP/1.1 403"));
    send_page(&address, USUAL, &link("C"));
    send_page(&address, USUAL, &link("B"));
    wait_until(|| workspace.read("log").contains("in crates/late/Cargo.toml"));
    let has_format = |name| workspace.path(&format!("crates/{name}/format.txt")).exists();
    assert_eq!(["early", "late", "declared", "forged"].map(has_format), [true, true, false, false]);
    assert_eq!(workspace.read("crates/early/format.txt"), FORMAT);
}
