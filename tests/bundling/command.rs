//! The `bundle` command: which solution it takes, what it refuses, and where the bundle goes.

use super::{USES_LIB, all_output};
use crate::support::*;

#[test]
fn what_cannot_be_submitted_is_refused_and_no_earlier_bundle_stays() {
    let workspace = TestWorkspace::new();
    let refused = |options: &str, status, change: &dyn Fn(), complaints: &[&str]| {
        workspace.problem("p", ECHO, USES_LIB).library("lib", "", "").case("p", "c", "1", "1");
        workspace.run("bundle --no-verify").success().stdout(contains("not verified"));
        change();
        let all_output = all_output(&workspace.run(&format!("bundle {options}")).code(status));
        assert!(complaints.iter().all(|complaint| all_output.contains(complaint)), "{all_output}");
        assert_eq!(workspace.list("target/submissions"), [""; 0]);
    };
    let main = |source: &str| {
        workspace.write("crates/p/src/main.rs", source);
    };
    let calls_library = "fn main() {\n    lib::f!();\n}";
    refused(
        "",
        2,
        &|| {
            main(calls_library);
            workspace.library("lib", "", "[lib]\nproc-macro = true");
        },
        &["`lib` is a procedural macro", "src/main.rs:2:5 needs it", "do without `lib`"],
    );
    refused(
        "--judge codeforces",
        2,
        &|| main(&format!("{ECHO}//{}", "x".repeat(70_000))),
        &["the limit of codeforces is 64000", "`source-limit-bytes`"],
    );
    refused("--judge codeforce", 2, &|| (), &["did you mean `codeforces`?"]);
    refused(
        "",
        2,
        &|| main("const HOME: &str = env!(\"CARGO_MANIFEST_DIR\");"),
        &["main.rs:1:20: this would put a path"],
    );
    refused("", 2, &|| main("#[path = \"main.rs\"] mod again;"), &["includes itself"]);
    refused("", 1, &|| main("fn main() { let }"), &["src/main.rs:1:"]);
    refused("--no-verify", 1, &|| main("fn main() {\n let }"), &["main.rs:2:6"]);
    refused("--no-verify", 1, &|| main("fn main() {"), &["src/main.rs:1:11"]);
    refused(
        "--time-limit-ms 9000",
        1,
        &|| main("fn main() {}"),
        &["got WA, and was not written", "bundle p --time-limit-ms 9000", "`--no-verify` writes"],
    );
    let with_build_script = || {
        main(calls_library);
        workspace.write("crates/lib/build.rs", "fn main() {}");
    };
    refused("", 2, &with_build_script, &["`lib` has a build script", "src/main.rs:2:5 needs it"]);

    workspace
        .write("mine/p.rs", "my work")
        .run("bundle --out mine")
        .code(2)
        .stderr(contains("will not be overwritten"));
    assert_eq!(workspace.read("mine/p.rs"), "my work");
}

#[test]
fn an_alternative_is_bundled_with_overrides_and_a_warning_of_dbg() {
    let workspace = TestWorkspace::new();
    workspace.problem("p", "fn main() {}", "").case("p", "c", "", "0.5");
    workspace
        .write("crates/p/src/bin/rough.rs", "fn main() {\n    println!(\"{}\", dbg!(0.5001));\n}");
    workspace.run("bundle p --bin rough").code(1).stdout(contains("bundle p --bin rough"));
    workspace
        .run("bundle p --bin rough --absolute-tolerance 0.01")
        .success()
        .stderr(contains("rough.rs:2:20: a `dbg!` is left in"));
    assert!(workspace.read("target/submissions/p--rough.rs").contains("0.5001"));
}

#[test]
fn naming_a_file_that_would_not_be_bundled_is_an_error() {
    let workspace = TestWorkspace::with_settings("");
    workspace.write("crates/p/src/bin/other.rs", ECHO);
    for (file, complaint) in [
        ("src/sol.go", "in no known language"),
        ("src/sol.cpp", "src/main.rs would be bundled"),
        ("examples/brute.rs", "src/bin"),
    ] {
        workspace.write(&format!("crates/p/{file}"), ECHO);
        let command = format!("bundle crates/p/{file} --no-verify");
        workspace.run(&command).code(2).stderr(contains(complaint));
    }
    workspace.write("crates/p/src/bin/third.rs", ECHO);
    for file in ["src/bin/other.rs", "src/main.rs"] {
        workspace.run(&format!("bundle crates/p/{file} --bin third --no-verify")).code(2);
    }
    assert_eq!(workspace.list("target/submissions"), [""; 0]);
    for arguments in ["src/main.rs", "Cargo.toml", "src/bin/other.rs --bin other"] {
        workspace.run(&format!("bundle crates/p/{arguments} --no-verify")).success();
    }
    workspace.run("bundle crates/p/src/bin/third.rs --no-verify").success();
    assert_eq!(workspace.list("target/submissions"), ["p--other.rs", "p--third.rs", "p.rs"]);
}

#[test]
fn a_problem_that_is_not_started_is_skipped_unless_it_is_named() {
    let workspace = TestWorkspace::with_settings("");
    workspace.run("new later").success();
    workspace.run("bundle --no-verify").success().stderr(contains("not started: later"));
    assert_eq!(workspace.list("target/submissions"), ["p.rs"]);
    workspace.run("bundle later --no-verify").success();
    assert_eq!(workspace.list("target/submissions"), ["later.rs", "p.rs"]);
}

/// The system's temporary folder may be mounted `noexec`. Only root could set that up for a test,
/// so the solution prints whether it runs under `target` instead.
#[test]
fn a_bundle_is_run_from_the_build_folder() {
    let workspace = TestWorkspace::new();
    let main = "fn main() { let path = std::env::current_exe().unwrap();
        println!(\"{}\", path.iter().any(|part| part == \"target\")) }";
    workspace.problem("p", main, "").case("p", "c", "", "true").run("bundle").success();
}

#[cfg(unix)]
#[test]
fn copy_fills_the_clipboard_and_prints_the_link() {
    let workspace = TestWorkspace::with_settings("url = 'https://example.org/1/A'");
    workspace.write("crates/p/src/main.rs", format!("// 解法\n{ECHO}")).write("bin/log", "");
    let programs = ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe", "powershell.exe"];
    for name in programs {
        workspace.script(&format!("bin/{name}"), "exit 1");
    }
    let path = format!("{}:{}", workspace.path("bin").display(), path_with_utilities().display());
    let copy = |options: &str| {
        workspace.xtask(&format!("bundle --copy {options}")).env("PATH", &path).assert()
    };
    copy("--no-verify").code(2).stderr(contains("not copied").and(contains("xclip")));

    workspace.script("bin/xclip", "[ \"$*\" = '-selection clipboard' ] && cat > clipboard");
    copy("--no-verify").success().stdout(contains("Submit it at https://example.org/1/A"));
    let copied = workspace.read("clipboard");
    assert_eq!(copied, workspace.read("target/submissions/p.rs"));

    workspace.write("crates/p/src/main.rs", "fn main() {");
    copy("").code(1).stderr(contains("the clipboard still holds what it did"));
    assert_eq!(workspace.read("clipboard"), copied);
}
