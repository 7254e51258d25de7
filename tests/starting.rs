//! Starting a problem and its helpers in another language than Rust.

use crate::support::*;
use serde_json::json;

const HELPERS: [&str; 5] = ["brute", "generator", "validator", "checker", "interactor"];

#[test]
fn every_template_compiles_and_each_helper_says_that_it_is_not_written() {
    for (tool, language, extension) in [
        ("gcc", "c", "c"),
        ("g++", "cpp", "cpp"),
        ("python3", "python", "py"),
        ("javac", "java", "java"),
    ] {
        if !has(tool) {
            continue;
        }
        let workspace = TestWorkspace::new();
        workspace.append("Cargo.toml", &format!("language = '{language}'"));
        workspace.run("new p").success().stdout(contains(format!("crates/p/sol.{extension}")));
        workspace.case("p", "1", "4\n", "").run("check").success().stdout(contains("not started"));
        let check = || workspace.run("check p --memory-limit-mib 256");
        let add = |helper| workspace.run(&format!("add {helper} p")).success();
        let [brute, generator, others @ ..] = HELPERS;
        add(brute);
        add(generator);
        check().success().stdout(contains("still as the template left it"));
        for helper in others {
            add(helper).stdout(contains(format!("examples/{helper}.{extension}")));
            let unwritten = contains(format!(
                "the {helper} failed with status 78: this program is not written yet"
            ));
            check().code(2).stdout(unwritten);
            std::fs::remove_file(
                workspace.path(&format!("crates/p/examples/{helper}.{extension}")),
            )
            .unwrap();
        }
        assert!(!workspace.read("crates/p/Cargo.toml").contains("[[example]]"));
    }
}

#[test]
fn a_helper_is_in_the_language_of_the_written_solution_unless_another_is_named() {
    let workspace = TestWorkspace::new();
    workspace.run("new p").success();
    workspace.run("add solution p --language c++").success();
    workspace.run("add brute p").success();
    workspace.write("crates/p/sol.py", DOUBLE_IN_PYTHON);
    workspace.run("add checker p").success();
    workspace.run("add generator p --language rust").success();
    assert_eq!(workspace.list("crates/p/examples"), ["brute.cpp", "checker.py", "generate.rs"]);
    workspace
        .run("add brute p --language cpp")
        .code(2)
        .stderr(contains("has its brute force already"));
    workspace
        .run("add solution p --language c")
        .code(2)
        .stderr(contains("has its solution already"));
    workspace.run("new q --language pyton").code(2).stderr(contains("did you mean `python`?"));
}

#[test]
fn an_imported_problem_gets_its_interactor_in_its_language_and_its_title_as_a_comment() {
    let workspace = TestWorkspace::new();
    let payload = json!({"name": "A \\u000a */ \\", "interactive": true, "tests": []});
    workspace.write("payload.json", payload.to_string());
    for language in ["cpp", "java"] {
        workspace
            .run(&format!("new {language} --from payload.json --language {language}"))
            .success();
        assert_eq!(
            workspace.list(&format!("crates/{language}/examples")),
            [format!("interactor.{language}")]
        );
    }
    assert!(workspace.read("crates/cpp/sol.cpp").starts_with("// A \\u000a * /\n"));
    assert!(workspace.read("crates/java/sol.java").starts_with("// A \\\\u000a * /\n"));
}

#[test]
fn a_search_goes_on_without_a_brute_force_that_is_still_its_template() {
    needs!("python3");
    let folder = TestWorkspace::with_format("n: u32 in 1..=1000", "4\n", "8\n");
    folder.write("sol.py", DOUBLE_IN_PYTHON).run("add brute").success();
    let search = folder.run("stress --runs 5 --stages small").success();
    let said = stdout(&search) + &String::from_utf8_lossy(&search.get_output().stderr);
    assert!(said.contains("the brute force is not written yet"), "{said}");
}
