//! `show`, and the pictures of failures.

use crate::support::*;

const WITH_THE_KIT: &str =
    "[dev-dependencies]\nshared-io.workspace = true\ngridwalk-kit.workspace = true";

const KNIGHTS_DRAWING: &str = include_str!("fixtures/knight.rs");

fn count_steps(svg: &str) -> usize {
    let document = roxmltree::Document::parse(svg).unwrap();
    document.descendants().filter(|node| node.attribute("class") == Some("step")).count()
}

#[test]
fn a_drawing_serves_show_and_the_failures_of_check_and_stress() {
    let workspace = TestWorkspace::new();
    workspace.problem("p", r#"fn main() { println!("1"); }"#, WITH_THE_KIT);
    workspace.case("p", "near", "8 2 3\n", "1\n");
    workspace.run("show p --only near").code(2).stderr(contains("p has no drawing"));

    // A check that passes does not build the drawing, and one that fails keeps its verdict.
    workspace.write("crates/p/examples/draw.rs", "fn main() { not rust }");
    workspace.run("check p").success().stdout(contains("drawing").not());
    workspace.case("p", "far", "8 8 8\n", "6\n");
    workspace.run("check p").code(1).stdout(contains("the drawing does not compile"));
    workspace.run("show p --only far").code(2).stderr(contains("the drawing does not compile"));

    workspace.write("crates/p/examples/draw.rs", KNIGHTS_DRAWING);
    let show = |input: &str| workspace.xtask("show p").write_stdin(input).assert();
    assert_eq!(count_steps(&stdout(&show("8 3 3\n8 8 8\n").success())), 4);
    show("21 1 1").code(2).stdout("").stderr(contains("boards are drawn up to 20×20"));
    show("8 9 1").code(2).stderr(contains("line 1, column 3"));
    workspace.run("show p --only far --out far.svg").success().stdout("");
    assert_eq!(count_steps(&workspace.read("far.svg")), 6);
    workspace.run("show p --only fat").code(2).stderr(contains("did you mean `far`?"));
    workspace.run("show p --input crates").code(2).stderr(contains("there is no file crates"));

    workspace.write("big.in", "21 1 1").run("show p --input big.in --out far.svg").code(2);
    assert_eq!(count_steps(&workspace.read("far.svg")), 6);
    workspace.write("own.in", "8 2 3").run("show p --input own.in --out ./own.in").code(2);
    assert_eq!(workspace.read("own.in"), "8 2 3");

    let picture = "target/failures/p/case-far.svg";
    workspace.run("check p").code(1).stdout(contains("case-far.svg"));
    assert_eq!(count_steps(&workspace.read(picture)), 6);
    assert_eq!(workspace.list("crates/p/cases"), ["far.ans", "far.in", "near.ans", "near.in"]);
    workspace.case("p", "far", "30 30 30\n", "20\n");
    workspace.run("check p").code(1).stdout(contains("too large to draw"));
    assert!(!workspace.path(picture).exists());

    workspace.write("crates/p/examples/generate.rs", r#"fn main() { println!("8 3 5"); }"#);
    workspace.write("crates/p/examples/brute.rs", r#"fn main() { println!("2"); }"#);
    workspace.run("stress p --runs 1").code(1).stdout(contains("stress.svg"));
    assert_eq!(workspace.list("target/failures/p"), ["stress.in", "stress.svg"]);
    assert_eq!(count_steps(&workspace.read("target/failures/p/stress.svg")), 2);
    workspace.run("stress p --runs 1 --save").code(1).stdout(contains("case-stress.svg"));
    assert!(!workspace.list("crates/p/cases").concat().contains(".svg"));
    workspace.run("check p --only generated/random-2").code(1);
    assert_eq!(count_steps(&workspace.read("target/failures/p/generated-random-2.svg")), 2);
}

#[test]
fn a_failures_picture_is_of_the_query_that_failed() {
    let workspace = TestWorkspace::new();
    let drawing = KNIGHTS_DRAWING
        .replace("drawing(draw)", "drawing_of_queries(|io| io.read::<[i64; 3]>(), draw)")
        .replace("{drawing,", "{drawing_of_queries,");
    workspace.problem("p", r#"fn main() { println!("1"); }"#, WITH_THE_KIT);
    workspace.write("crates/p/examples/draw.rs", drawing);
    workspace.case("p", "c", "8 2 3\n8 8 8\n8 3 3\n", "1\n6\n4\n");
    workspace.run("check p").code(1);
    assert_eq!(count_steps(&workspace.read("target/failures/p/case-c.svg")), 6);

    workspace.write("crates/p/src/main.rs", "fn main() { std::process::exit(1) }");
    workspace.run("check p").code(1).stdout(contains("any of them may have failed"));
    workspace.case("p", "c", "8 3 3\n", "4\n").run("check p").code(1);
    assert_eq!(count_steps(&workspace.read("target/failures/p/case-c.svg")), 4);
}

#[test]
fn a_drawing_may_be_any_program() {
    let workspace = TestWorkspace::with_settings(&format!("drawing = [{:?}]", scripted_program()));
    let show = |script: &str| workspace.xtask("show p").write_stdin(script).assert();
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;
    show(&format!("mutter noise; say {svg}")).success().stdout(format!("{svg}\n"));
    for (script, message) in [
        ("mutter up to 9 cells; exit 75", "the input is too large to draw: up to 9 cells"),
        ("mutter oops; exit 3", "the drawing exited with status 3\noops"),
        ("say 42", "its output starts with \"42\""),
        ("flood", "the drawing wrote more than 16.0 MiB"),
    ] {
        show(script).code(2).stdout("").stderr(contains(message));
    }
}
