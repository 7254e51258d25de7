//! Making problems with `new`: empty, from a Competitive Companion payload, or from a folder of
//! cases.

use crate::support::*;
use serde_json::{Value, json};

pub fn payload(title: &str) -> Value {
    json!({
        "name": title, "group": "Practice", "url": format!("https://example.org/{}", title.len()),
        "memoryLimit": 128, "timeLimit": 1500, "tests": [{"input": "1 2\n", "output": "3\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "b", "size": 1},
    })
}

pub fn settings_of(workspace: &TestWorkspace, name: &str) -> Value {
    let manifest: Value =
        toml::from_str(&workspace.read(&format!("crates/{name}/Cargo.toml"))).unwrap();
    manifest["package"]["metadata"]["judge"].clone()
}

#[test]
fn a_new_problem_compiles_and_cannot_pass_until_it_is_solved() {
    let workspace = TestWorkspace::new();
    workspace.run("new first").success();
    assert_eq!(workspace.list("crates/first"), ["Cargo.toml", "cases", "src"]);
    workspace.run("check first").code(2).stdout(contains("there are no cases"));
    assert_eq!(
        verdicts(results(&workspace.case("first", "sample", "1\n", "").json("check first", 1))),
        "sample:RE"
    );
    workspace.write("crates/first/src/main.rs", "fn main() {}");
    workspace.run("add generator first").success();
    workspace.run("add brute").success();
    workspace.run("check").success().stdout(contains("the generator is not written yet"));
    let generator = workspace
        .read("crates/first/examples/generate.rs")
        .replace("gridwalk_kit::unwritten()", "_g.line(1)");
    workspace.write("crates/first/examples/generate.rs", generator);
    workspace.run("check").success().stdout(contains("the brute force is not written yet"));
    workspace.run("stress --runs 3").success().stdout(contains("outputs were not judged"));
}

#[test]
fn add_declares_each_file_in_the_manifest_and_overwrites_nothing() {
    let workspace = TestWorkspace::with_settings("protocol = 'icpc' # mine\ntitle = 'Bells'");
    workspace.case("p", "sample", "1", "1").write(".templates/format.txt", "// {{title}}");
    for part in ["validator", "checker", "format"] {
        workspace.run(&format!("add {part} p")).success();
        workspace.run(&format!("add {part} p")).code(2).stderr(contains("already"));
    }
    assert_eq!(workspace.read("crates/p/format.txt"), "// Bells\n");
    assert_eq!(settings_of(&workspace, "p")["protocol"], "testlib");
    assert!(workspace.read("crates/p/Cargo.toml").contains("name = \"p-checker\""));
    std::fs::remove_file(workspace.path("crates/p/format.txt")).unwrap();
    workspace.run("check p").code(2).stdout(contains("not written yet"));
}

#[test]
fn a_bad_name_gets_a_suggestion_and_changes_nothing() {
    let workspace = TestWorkspace::with_settings("");
    let names = [
        ("p", "p-2"),
        ("P", "p-2"),
        ("1195", "p1195"),
        ("../x", "x"),
        ("'a b'", "a-b"),
        ("match", "match-2"),
        ("syn", "syn-2"),
    ];
    for (name, suggestion) in names {
        workspace
            .run(&format!("new {name}"))
            .code(2)
            .stderr(contains(format!("try `{suggestion}`")));
    }
    assert_eq!(workspace.list("crates"), ["p"]);
}

#[test]
fn a_users_templates_replace_the_built_in_ones_and_a_broken_one_leaves_no_trace() {
    let workspace = TestWorkspace::with_settings("");
    let main = "// {{name}} {{contest}} {{letter}} {{leter}} {{0}}\nfn main() {}\n";
    workspace.write(".templates/src/main.rs", main).write(".templates/notes/a.txt", "{{date}}");
    let warning = "warning: .templates/src/main.rs: {{leter}} is no placeholder, so it stays; \
                   did you mean `letter`?\n";
    workspace.run("new abc350/e").success().stderr(warning);
    assert_eq!(
        workspace.read("contests/abc350/e/src/main.rs"),
        "// abc350-e abc350 e {{leter}} {{0}}\nfn main() {}\n"
    );
    let date = workspace.read("contests/abc350/e/notes/a.txt");
    assert_eq!(date.replace(|c: char| c.is_ascii_digit(), "9"), "9999-99-99\n");

    let manifest =
        "[package]\nname = '{{name}}'\n[[example]]\nname = 'b'\npath = 'examples/brute.rs'";
    workspace.write(".templates/Cargo.toml", manifest).run("new q").success();
    assert_eq!(workspace.list("crates/q/examples"), ["brute.rs"]);
    let before = workspace.list("");
    for manifest in
        ["[package", "[package]\nname = '{{name}}'\n[dependencies]\ngone.path = '../gone'"]
    {
        workspace
            .write(".templates/Cargo.toml", manifest)
            .run("new r")
            .code(2)
            .stderr(contains("r was not made"));
        assert_eq!((workspace.list(""), workspace.list("crates").len()), (before.clone(), 2));
    }
}

#[test]
fn a_payload_brings_samples_limits_and_a_title_that_is_escaped() {
    let (workspace, title) =
        (TestWorkspace::new(), "\"]\n[x] {{name}} <i>\\ */\u{202E}华\u{200D}道");
    let mut payload = payload(title);
    payload["input"] = json!({"type": "file", "fileName": "in.txt"});
    workspace
        .write(".templates/README.md", "# {{title}}\n\n{{url}}")
        .write("p.json", format!("\u{FEFF}{payload}"))
        .run("new p --from p.json")
        .success()
        .stdout(contains("the file `in.txt`"));
    let title = "\"] [x] {{name}} <i>\\ */ 华\u{200D}道";
    assert_eq!(
        settings_of(&workspace, "p"),
        json!({
            "title": title, "url": payload["url"], "time-limit-ms": 1500, "memory-limit-mib": 128,
            "input-file": "in.txt", "try-limits": true,
        })
    );
    assert!(workspace.read("crates/p/README.md").starts_with(
        "# \"\\] \\[x\\] {{name}} &lt;i>\\\\ \\*/ 华\u{200D}道\n\n<https://example.org/"
    ));
    assert_eq!(verdicts(results(&workspace.json("check p", 1))), "sample-1:RE");

    payload["interactive"] = true.into();
    workspace.write("p.json", payload.to_string()).run("new game --from p.json").success();
    workspace
        .write("crates/game/src/main.rs", "fn main() {}")
        .run("check game")
        .code(2)
        .stdout(contains("not written yet"));
    workspace
        .write("p.json", "{\"name\": 1}")
        .run("new q --from p.json")
        .code(2)
        .stderr(contains("p.json").and(contains("line 1")));
}

#[test]
fn a_folder_brings_its_cases() {
    let workspace = TestWorkspace::new();
    workspace
        .write("test/a/1.in", "x")
        .write("test/a/1.out", "y")
        .write("test/b/1.in", "z")
        .write("test/b/1.ans", "w");
    workspace.run("new p --from test").success();
    assert_eq!(workspace.list("crates/p/cases"), ["a-1.ans", "a-1.in", "b-1.ans", "b-1.in"]);
    assert_eq!(workspace.read("crates/p/cases/a-1.ans"), "y");
    workspace
        .write("test/c.in", "")
        .run("new q --from test")
        .code(2)
        .stderr(contains("c.in has no .ans"));
}

#[test]
fn an_unconfirmed_answer_is_still_unconfirmed_after_an_import() {
    let workspace = TestWorkspace::new();
    workspace.write("old/own.in", "1\n").write("old/own.ans", "2\n");
    workspace.write("old/own.unconfirmed", "2\n");
    workspace.write("old/sure.in", "3\n").write("old/sure.ans", "4\n");
    workspace.run("new p --from old").success();
    let files = ["own.ans", "own.in", "own.unconfirmed", "sure.ans", "sure.in"];
    assert_eq!(workspace.list("crates/p/cases"), files);
    assert_eq!(workspace.read("crates/p/cases/own.unconfirmed"), "2\n");
}
