//! The report that `--html` writes. The parts of its page are tested in `xtask/src/report/html`.

use crate::support::*;

#[track_caller]
fn page(workspace: &TestWorkspace, arguments: &str, status: i32, wanted: &[&str]) -> String {
    workspace.run(&format!("{arguments} --html page.html")).code(status);
    let page = workspace.read("page.html");
    for text in wanted {
        assert!(page.contains(text), "no {text} in\n{page}");
    }
    assert!(page.contains(r#"http-equiv="Content-Security-Policy" content="default-src 'none';"#));
    assert!(!page.contains("<script") && !page.contains("<svg"), "{page}");
    page
}

#[test]
fn check_stress_and_bench_each_write_a_page() {
    let scripted = scripted_program();
    let helper = |role: &str, script: &str| format!("{role} = [{scripted:?}, {script:?}]\n");
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>";
    let workspace = TestWorkspace::with_settings(&helper("drawing", &format!("say {svg}")));
    let on_p = |command: &str| format!("{command} p --program '{scripted}'");

    workspace.case("p", "good", "say 1", "1\n");
    let passing = page(&workspace, &on_p("check"), 0, &["1 problem passed", "<td>good<"]);
    assert!(!passing.contains("<article>"));
    page(&workspace, &(on_p("bench") + " --runs 1"), 0, &["--fill:100%", "median"]);

    workspace.case("p", "wrong", "say 1 <script>; mutter a remark", "1 2\n");
    workspace.case("p", "crash", "panic", "");
    let wanted = [
        "1 of 1 problem failed",
        "1 <mark>2</mark>",
        "1 <mark>&lt;script&gt;</mark>",
        "<pre>\na remark\n</pre>",
        "as told",
        "--only wrong</pre>",
        "<img src=\"data:image/svg+xml,%3Csvg",
    ];
    page(&workspace, &on_p("check"), 1, &wanted);

    let jury = helper("generator", "say say 3") + &helper("brute", "say 5");
    workspace.append("crates/p/Cargo.toml", &jury);
    let wanted = ["seed 7", "<mark>5</mark>", "<mark>3</mark>", "stress.in", "<img ", "--seed 7"];
    page(&workspace, &(on_p("stress") + " --seed 7 --runs 1"), 1, &wanted);
}

#[test]
fn the_page_of_a_50_mb_failure_is_small_and_shows_the_difference() {
    let workspace = TestWorkspace::with_settings("time-limit-ms = 60000");
    let lines = ("x".repeat(999) + "\n").repeat(50_000);
    workspace.case("p", "huge", format!("echo\n{lines}got\n"), format!("{lines}wanted\n"));
    let wanted = ["<th>50001</th><td><mark>wanted</mark>", "<th>50001</th><td><mark>got</mark>"];
    let page = page(&workspace, &format!("check p --program '{}'", scripted_program()), 1, &wanted);
    assert!(page.len() < 20_000, "{}", page.len());
}
