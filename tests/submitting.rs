//! `submit`, with scripts that stand in for the submitting tool, the clipboard and the browser.

use crate::support::*;

const SETTING: &str = "submit = ['./send', '{url}', '{language}', '{file}']";
const SEND: &str = "printf '%s\\n' \"$1\" \"$2\" > sent && cat \"$3\" >> sent";

fn workspace_with(link: &str) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.run("new p --language python").success();
    let manifest = workspace
        .read("crates/p/Cargo.toml")
        .replace("try-limits", &format!("url = {link:?}\ntry-limits"));
    workspace
        .write("crates/p/Cargo.toml", manifest)
        .case("p", "1", "4\n", "8\n")
        .script("send", SEND);
    workspace
}

#[test]
fn only_a_verified_bundle_reaches_the_command_and_no_shell_reads_the_link() {
    needs!("python3");
    let link = "https://m1.judge.invalid/$(>hacked);{file}&a=`b`";
    let workspace = workspace_with(link);
    workspace.append("Cargo.toml", SETTING);
    workspace.append(
        "Cargo.toml",
        "judges.tiny = { hosts = ['judge.invalid'], source-limit-bytes = 40 }",
    );
    workspace.run("submit --no-verify").code(2).stderr(contains("as the template left it"));
    workspace
        .write("crates/p/sol.py", "print(9)")
        .run("submit")
        .code(1)
        .stderr(contains("Nothing was submitted"));
    workspace.write("crates/p/sol.py", DOUBLE_IN_PYTHON.to_owned() + &" ".repeat(40));
    workspace.run("submit").code(2).stderr(contains("the limit of tiny is 40"));
    workspace.write("crates/p/sol.py", DOUBLE_IN_PYTHON);
    workspace.run("submit --url=--delete").code(2).stderr(contains("no web address"));
    assert!(!workspace.path("sent").exists());

    workspace.run_in("crates/p", "submit").success().stdout(contains("for tiny, passed 1 case"));
    assert_eq!(workspace.read("sent"), format!("{link}\nPython 3\n{DOUBLE_IN_PYTHON}"));
    assert!(!workspace.path("hacked").exists());
    workspace.write("crates/p/sol.py", "print(9)").run("submit --no-verify --judge cses").success();
    assert!(workspace.read("sent").ends_with("print(9)"));
    workspace
        .script("send", "exit 3")
        .run("submit --no-verify")
        .code(2)
        .stderr(contains("may not have been sent"));
}

#[test]
fn only_the_root_manifest_names_the_command() {
    let workspace = workspace_with("https://judge.invalid/1");
    workspace.write("crates/p/sol.py", DOUBLE_IN_PYTHON);
    let root = workspace.read("Cargo.toml");
    for (setting, complaint) in [
        ("submit = ['./send', '{link}']", "`{link}` cannot stand there"),
        ("submit = ['./absent']", "`./absent` is not installed"),
        ("submit = []", "the command is empty"),
    ] {
        workspace.write("Cargo.toml", format!("{root}{setting}"));
        workspace.run("submit --no-verify").code(2).stderr(contains(complaint));
    }
    let manifest = workspace
        .read("crates/p/Cargo.toml")
        .replace("try-limits", &format!("{SETTING}\ntry-limits"));
    workspace.write("Cargo.toml", root).write("crates/p/Cargo.toml", manifest);
    workspace.run("submit --no-verify").code(2).stderr(contains("only the root Cargo.toml"));
    assert!(!workspace.path("sent").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_command_the_file_is_copied_and_the_page_is_opened() {
    let folder = TestWorkspace::plain();
    folder.write("main.py", DOUBLE_IN_PYTHON).write("bin/.keep", "");
    let submit = || {
        let mut command = folder.xtask("submit main.py --no-verify --url https://judge.invalid/1");
        command.env("PATH", folder.path("bin")).assert()
    };
    folder.script("bin/xdg-open", "echo \"$1\" > page && /bin/mv page opened");
    submit().code(2).stderr(contains("was not copied"));
    assert!(!folder.path("opened").exists());
    folder.script("bin/wl-copy", "/bin/cat > clipboard");
    submit().success();
    wait_until(|| folder.path("opened").exists());
    assert_eq!(folder.read("opened"), "https://judge.invalid/1\n");
    assert_eq!(folder.read("clipboard"), DOUBLE_IN_PYTHON);
}

#[test]
#[cfg(target_os = "linux")]
fn the_link_is_the_one_that_the_downloading_tool_recorded() {
    let folder = TestWorkspace::plain();
    folder
        .write("Cargo.toml", format!("[workspace.metadata.judge]\n{SETTING}"))
        .script("send", SEND);
    for problem in ["oj", "acc/a", "compete"] {
        folder.write(&format!("{problem}/a.py"), DOUBLE_IN_PYTHON);
    }
    folder.run_in("oj", "submit --no-verify").code(2).stderr(contains("give it with --url"));

    let download = |path: &str, name: &str| {
        format!("{{\"directory\": {:?}, \"url\": \"https://{name}.invalid\"}}\n", folder.path(path))
    };
    folder.write(
        ".cache/online-judge-tools/download-history.jsonl",
        download("oj", "oj") + &download("other", "other"),
    );
    folder.write(
        "acc/contest.acc.json",
        r#"{"tasks": [{"url": "https://b.invalid"},
        {"url": "https://acc.invalid", "directory": {"path": "a", "testdir": "tests"}}]}"#,
    );
    folder.write("compete/testcases/a.yml", "type: Batch\nmatch: Lines\n");
    folder.write("compete/Cargo.toml", "[package.metadata.cargo-compete.bin]\n\
        x-0 = { alias = '0', problem = 'https://0.invalid' }\nx-a = { alias = 'a', problem = 'https://compete.invalid' }");
    for (problem, host) in [("oj", "oj"), ("acc/a", "acc"), ("compete", "compete")] {
        folder.run_in(problem, "submit a.py --no-verify").success();
        assert!(folder.read("sent").starts_with(&format!("https://{host}.invalid\n")));
    }
}

#[test]
fn a_solution_is_not_sent_to_the_problem_of_another_folder() {
    let folder = TestWorkspace::plain();
    folder
        .write("Cargo.toml", format!("[workspace.metadata.judge]\n{SETTING}"))
        .script("send", SEND);
    folder.write(
        "contest.acc.json",
        r#"{"tasks": [{"url": "https://a.invalid", "directory": {"path": "a"}},
        {"url": "https://b.invalid", "directory": {"path": "b"}}]}"#,
    );
    for problem in ["a", "b"] {
        folder.write(&format!("{problem}/main.py"), DOUBLE_IN_PYTHON);
        folder.write(&format!("{problem}/tests/1.in"), "4\n");
    }
    let submit =
        |cases| folder.run_in("a", &format!("submit ../b/main.py --no-verify --cases {cases}"));
    submit("../b/tests").success();
    assert!(folder.read("sent").starts_with("https://b.invalid\n"));
    submit("tests").code(2).stderr(contains("give it with --url"));
}

#[test]
fn an_edited_bundle_stops_submit_with_advice_that_submit_can_follow() {
    let workspace = workspace_with("https://judge.invalid/1");
    workspace.append("Cargo.toml", SETTING);
    workspace.write("crates/p/sol.py", DOUBLE_IN_PYTHON).run("submit --no-verify").success();
    workspace.append("target/submissions/p.py", "# mine");
    workspace
        .run("submit --no-verify")
        .code(2)
        .stderr(contains("move or delete it").and(contains("--out").not()));
}

#[test]
fn an_unedited_template_in_a_plain_folder_is_not_sent() {
    for (language, file) in
        [("python", "sol.py"), ("c", "sol.c"), ("cpp", "sol.cpp"), ("java", "sol.java")]
    {
        let folder = TestWorkspace::plain();
        folder
            .write("Cargo.toml", format!("[workspace.metadata.judge]\n{SETTING}"))
            .script("send", SEND);
        folder.write("cases/1.in", "4\n").write("cases/1.ans", "8\n");
        folder.run(&format!("add solution --language {language}")).success();
        for named in ["", file] {
            folder
                .run(&format!("submit {named} --no-verify --url https://judge.invalid/1"))
                .code(2)
                .stderr(contains("as the template left it"));
        }
        assert!(!folder.path("sent").exists());
        if language == "python" {
            folder.write(file, folder.read(file).replace("pass", "print(8)"));
            folder.run("submit --no-verify --url https://judge.invalid/1").success();
        }
    }
}
