//! Machine-readable reports, and selecting problems with `--shard` and `--since`.

use crate::support::*;
use assert_cmd::Command;
use itertools::Itertools;

#[cfg(unix)]
#[test]
fn all_report_formats_agree_and_escape_users_text() {
    let (workspace, name) = (TestWorkspace::with_settings(""), "<b>&\x1B\n::warning::a,b|c");
    workspace.case("p", "fine", "1", "1").case(
        "p",
        name,
        b"\xFF\0]]>\n::error::x\n##[error]y\n```",
        "1",
    );
    workspace.write("crates/p/cases/lone.in", "1");
    let mut command = workspace.xtask("check --json report.json --junit report.xml");
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", workspace.path("summary.md"));
    let shown = stdout(&command.assert().code(2));

    let report = serde_json::from_str(&workspace.read("report.json")).unwrap();
    assert_eq!(verdicts(results(&report)), format!("{name}:WA fine:AC lone:JE"));
    assert_eq!(report["version"], 1);

    let xml = workspace.read("report.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let outcomes = cases.map(|case| {
        case.first_element_child().map(|o| (o.tag_name().name(), o.attribute("type").unwrap()))
    });
    assert_eq!(outcomes.collect_vec(), [Some(("failure", "WA")), None, Some(("error", "JE"))]);

    let commands =
        shown.lines().filter(|line| line.trim_start().starts_with("::") || line.contains("##["));
    let annotation = commands.exactly_one().ok().unwrap();
    assert!(
        annotation.starts_with("::error file=crates/p/src/main.rs,title=JE p%2C lone::"),
        "{annotation}"
    );
    assert!(
        shown.contains("JE p: passed 1 of 3 cases") && !shown.contains(['\x1B', '\0']),
        "{shown}"
    );
    assert!(workspace.read("summary.md").contains("| p | 1/3 | JE |"));

    std::fs::remove_file(workspace.path("crates/p/cases/lone.in")).unwrap();
    let shown = stdout(&command.assert().code(1));
    assert_eq!(shown.lines().filter(|line| line.starts_with("::")).count(), 1);
    let summary = workspace.read("summary.md");
    assert!(
        summary.contains(r"### WA p, &lt;b>\&\\x1b\\n::warning::a,b\|c")
            && summary.contains("\n    ```\n"),
        "{summary}"
    );
}

#[test]
fn an_annotation_points_at_the_file_that_was_judged() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", "1", "1");
    workspace.write("crates/p/src/bin/silent.rs", "fn main() {}").write("other.rs", "fn main() {}");
    for (options, file) in
        [("--bin silent", "crates/p/src/bin/silent.rs"), ("--program other.rs", "other.rs")]
    {
        let mut command = workspace.xtask(&format!("check p {options}"));
        let shown = stdout(&command.env("GITHUB_ACTIONS", "true").assert().code(1));
        assert!(shown.contains(&format!("::error file={file},")), "{shown}");
    }
}

/// The names of the problems that `check` selects with these options. The tests use problems that
/// do not compile, since those reach the report soonest.
fn selected_problems(workspace: &TestWorkspace, options: &str) -> String {
    workspace.run(&format!("check {options} --json tmp/report.json"));
    let report = serde_json::from_str(&workspace.read("tmp/report.json")).unwrap();

    results(&report).iter().map(|result| text(&result["problem"])).join(" ")
}

#[test]
fn a_run_that_cannot_start_leaves_no_earlier_report() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", "1", "1").json("check", 0);
    workspace.run("check nothing --json report.json").code(2);
    assert!(!workspace.path("report.json").exists());
}

#[test]
fn shards_cover_each_problem_once() {
    let workspace = TestWorkspace::new();
    for name in ["p1", "p2", "p3", "p4", "p10"] {
        workspace.problem(name, "", "");
    }
    assert_eq!(
        ["1/3", "2/3", "3/3"]
            .map(|shard| selected_problems(&workspace, &format!("--shard {shard}"))),
        ["p1 p4", "p2 p10", "p3"]
    );
    workspace.run("check --shard 6/6").success().stdout(contains("nothing to check"));
    for shard in ["0/3", "4/3", "2"] {
        workspace.run(&format!("check --shard {shard}")).code(2);
    }
}

#[test]
fn a_change_selects_the_problems_that_it_can_affect() {
    needs!("git");
    let workspace = TestWorkspace::new();
    workspace.library("deep", "", "").library("near", "", "[dependencies]\ndeep.path = '../deep'");
    workspace.problem("a", "", "[dependencies]\nnear.path = '../near'").problem(
        "b",
        "",
        "[dev-dependencies]\ndeep.path = '../deep'",
    );
    workspace.problem("c", "const T: &str = include_str!(\"../../../table.txt\");", "").problem(
        "cc",
        "",
        "[package.metadata.judge]\nchecker = '../../checkers/one'",
    );
    workspace
        .write("checkers/one/main.c", "#include <outer.h>")
        .write("outer.h", "#include \"inner.h\"");
    workspace.write("crates/a/examples/brute.py", "sys.path.append('../../../py')\nimport module");
    workspace.write("crates/b/src/main.rs", "#[path = \"../../../rs/first.rs\"] mod first;");
    workspace.write("rs/first.rs", "const T: &str = include_str!(\"../second.txt\");");
    let outsider = |name, more| format!("[package]\nname = '{name}'\n[workspace]\n{more}");
    workspace.write(
        "out/far/Cargo.toml",
        outsider("far", "[dependencies]\nfarther.path = '../farther'"),
    );
    workspace.write("out/farther/Cargo.toml", outsider("farther", ""));
    workspace.write("out/far/src/lib.rs", "").write("out/farther/src/lib.rs", "");
    workspace.append("crates/c/Cargo.toml", "[dependencies]\nfar.path = '../../out/far'");
    workspace.write(
        "Cargo.toml",
        workspace.read("Cargo.toml").replace("resolver", "exclude = ['out']\nresolver"),
    );
    workspace
        .write("table.txt", "")
        .write("README.md", "")
        .write(".gitignore", "target\ntmp")
        .run("check")
        .code(1);
    let git = |line: &str| {
        let identity = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "commit.gpgsign=false",
        ];
        Command::new("git")
            .args(identity)
            .args(line.split(' '))
            .current_dir(workspace.path(""))
            .assert()
            .success();
    };
    git("init");
    let changes = [
        ("README.md", ""),
        ("crates/deep/src/lib.rs", "a b"),
        ("crates/near/src/lib.rs", "a"),
        ("crates/c/cases/新.in", "c"),
        ("table.txt", "c"),
        ("checkers/one/other.h", "cc"),
        ("inner.h", "cc"),
        ("py/module.py", "a"),
        ("second.txt", "b"),
        ("out/farther/src/lib.rs", "c"),
    ];
    for (path, affected) in changes {
        git("add --all");
        git("commit --allow-empty -m step");
        assert_eq!(
            selected_problems(workspace.write(path, "// changed"), "--since HEAD"),
            affected,
            "{path}"
        );
    }
    #[cfg(unix)]
    {
        workspace.write("data/1.in", "");
        std::os::unix::fs::symlink("../../data", workspace.path("crates/b/cases")).unwrap();
        git("add --all");
        git("commit -m step");
        assert_eq!(selected_problems(workspace.write("data/1.in", "1"), "--since HEAD"), "b");
    }
    assert_eq!(
        selected_problems(workspace.write("a.rs", ""), "a --since HEAD --program a.rs"),
        "a"
    );
    assert_eq!(
        selected_problems(workspace.append("Cargo.toml", "time-limit-ms = 50"), "--since HEAD"),
        "a b c cc"
    );
    workspace
        .run("check --since nowhere")
        .code(2)
        .stderr(contains("git knows no revision `nowhere`"));
}

#[cfg(unix)]
#[test]
fn the_workflow_installs_the_runner_at_the_locked_revision() {
    let folder = crate::languages::plain_folder();
    let url = "file:///no/such/it's.git";
    folder.run(&format!("init --source \"{url}\"")).success();
    let workflow = yaml_rust2::YamlLoader::load_from_str(&folder.read(".github/workflows/ci.yml"));
    let steps = workflow.unwrap()[0]["jobs"]["check"]["steps"].clone();
    let install = steps.into_iter().find_map(|step| step["run"].clone().into_string()).unwrap();
    let installs = |arguments: String| {
        let script = format!("cargo() {{ echo \"$@\"; }}\n{install}");
        let mut shell = Command::from_std(folder.program("sh"));
        shell.args(["-ec", &script]).assert().success().stdout(arguments);
    };
    let package = |name: &str, source: &str| {
        format!("[[package]]\nname = \"{name}\"\nversion = \"0.1.0\"\nsource = \"{source}\"\n\n")
    };
    let packages = [
        package("another", "git+file:///another#1111"),
        package("gridwalk-kit", &format!("git+{url}#abc123")),
        package("shared-io", &format!("git+{url}#abc123")),
        package("yet-another", "git+file:///another#2222"),
    ];
    folder.write("Cargo.lock", packages.concat());
    installs(format!("install --locked --git {url} xtask --rev=abc123\n"));
    // With no lock file, Cargo takes the newest commit of the libraries, so the workflow must not
    // pin the runner either.
    std::fs::remove_file(folder.path("Cargo.lock")).unwrap();
    installs(format!("install --locked --git {url} xtask\n"));
}
