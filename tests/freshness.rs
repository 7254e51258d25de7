//! A program is rebuilt whenever the contents of any of its sources change, whatever their
//! timestamps say.

use crate::contests::bare_workspace;
#[cfg(unix)]
use crate::languages::plain_folder;
use crate::support::*;
use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

/// Replaces the file at `path` by one with these contents and last year's timestamp, as `mv` would.
fn move_old_file_over(workspace: &TestWorkspace, path: &str, contents: &str) {
    let old = workspace.write("old", contents).path("old");
    let last_year = SystemTime::now() - Duration::from_secs(365 * 86_400);
    File::options().write(true).open(&old).unwrap().set_modified(last_year).unwrap();
    fs::rename(old, workspace.path(path)).unwrap();
}

/// Runs the runner with `arguments`, expects the exit `status`, and returns whether `p`'s
/// executable was rebuilt.
#[track_caller]
fn rebuilds(workspace: &TestWorkspace, arguments: &str, status: i32) -> bool {
    let program =
        workspace.path("target/release/p").with_extension(std::env::consts::EXE_EXTENSION);
    let date = || program.metadata().unwrap().modified().unwrap();
    let before = date();
    workspace.run(arguments).code(status);
    date() != before
}

#[test]
fn an_older_file_moved_over_any_part_of_a_crate_is_built() {
    let workspace = bare_workspace();
    let main =
        "#[path = \"../../../far.rs\"] mod far; include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));
        fn main() { print!(\"{} {} {} {} {MADE}\", 0, far::N, lib::N, lib::TEXT) }";
    let script = "fn main() {
        println!(\"cargo::rerun-if-changed=data\");
        let made = format!(\"const MADE: &str = \\\"{} {}\\\";\", 0, std::fs::read_to_string(\"data/n\").unwrap());
        std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/made.rs\", made).unwrap() }";
    let library = "pub const N: u8 = 0; pub const TEXT: &str = include_str!(\"../../../a text\");";
    let parts = [
        ("crates/p/src/main.rs", main),
        ("far.rs", "pub const N: u8 = 0;"),
        ("crates/lib/src/lib.rs", library),
        ("a text", "0"),
        ("crates/p/build.rs", script),
        ("crates/p/data/n", "0"),
    ];
    workspace.library("lib", "", "").problem("p", "", "[dependencies]\nlib.path = '../lib'");
    for (path, text) in parts {
        workspace.write(path, text);
    }
    workspace.case("p", "c", "", "0 0 0 0 0 0").run("check").success();
    assert!(!rebuilds(&workspace, "check", 0));
    for (changed, (path, text)) in parts.into_iter().enumerate() {
        move_old_file_over(&workspace, path, &text.replace('0', "1"));
        let printed = (0..parts.len()).map(|part| if part <= changed { "1 " } else { "0 " });
        workspace.case("p", "c", "", printed.collect::<String>()).run("check").success();
    }
    assert!(!rebuilds(&workspace, "check", 0));
}

#[test]
fn nothing_stale_is_judged_beside_an_error_or_after_a_build_by_hand() {
    let workspace = bare_workspace();
    let using = |name| format!("fn main() {{ print!(\"{{}}\", lib::{name}) }}");
    let needs = "[dependencies]\nlib.path = '../lib'";
    // Turn incremental builds off, so that a problem gets the same build whether it is checked
    // alone, checked with others, or built with Cargo directly.
    workspace.write(".cargo/config.toml", "build.incremental = false");
    workspace.library("lib", "pub const A: u8 = 1;", "").problem("broken", "oops", "");
    workspace.problem("p", &using("A"), needs).case("p", "c", "", "1").run("check").code(1);
    assert!(!rebuilds(&workspace, "check p", 0));

    // The library changes but looks older, so Cargo would keep its stale build. A new problem
    // compiles only against the changed library.
    move_old_file_over(
        &workspace,
        "crates/lib/src/lib.rs",
        "pub const A: u8 = 1; pub const B: u8 = 2;",
    );
    workspace.problem("q", &using("B"), needs).case("q", "c", "", "2").run("check q p").success();

    workspace.write("crates/p/src/main.rs", using("B"));
    let mut by_hand = Command::new(env!("CARGO"));
    by_hand.args(["build", "--release", "--package=p"]).env_remove("CARGO_TARGET_DIR");
    assert_cmd::Command::from_std(by_hand).current_dir(workspace.path("")).assert().success();
    move_old_file_over(&workspace, "crates/p/src/main.rs", &using("A"));
    workspace.run("check p").success();

    workspace.run("run p").stdout("1");
    move_old_file_over(&workspace, "crates/p/src/main.rs", &using("B"));
    workspace.run("run p").stdout("2");
}

#[test]
fn shadowing_a_header_or_precompiling_it_again_causes_a_rebuild() {
    needs!("gcc");
    let workspace = bare_workspace();
    let source = "#include \"op.h\"\n#include <stdio.h>\nint main() { printf(\"%d\", N); }";
    workspace.problem("p", ECHO, "").write("c/d/a.c", source);
    let prints = |number: &str| {
        workspace.case("p", "c", "", number).run("check p --program c/d/a.c").success();
    };
    let precompile = |header: &str| {
        let options = ["-O2", "-std=gnu17", "-DONLINE_JUDGE", header, "-o", "c/d/op.h.gch"];
        assert_cmd::Command::new("gcc")
            .args(options)
            .current_dir(workspace.path(""))
            .assert()
            .success();
    };
    workspace.write("c/op.h", "#include <deep/n.h>").write("deep/n.h", "#define N 1");
    prints("1");
    workspace.write("c/deep/n.h", "#define N 2");
    prints("2");
    workspace.write("c/d/op.h", "#define N 3");
    prints("3");
    // On macOS, `gcc` is Clang, which takes no precompiled header unasked.
    if cfg!(target_os = "linux") {
        for number in ["4", "5"] {
            workspace.write("other.h", format!("#define N {number}"));
            precompile("other.h");
            prints(number);
        }
        wait_until(|| {
            let date = |path| workspace.path(path).metadata().unwrap().modified().unwrap();
            workspace.write("c/d/op.h", "#define N 6");
            date("c/d/op.h") > date("c/d/op.h.gch")
        });
        prints("6");
    }
}

#[cfg(unix)]
#[test]
fn a_compiler_that_lists_no_dependencies_reruns_when_a_module_or_a_named_file_changes() {
    let workspace = bare_workspace();
    let language =
        "{ extensions = ['odd'], compile = 'sh build.sh {out}/text', run = 'cat {out}/text' }";
    workspace.problem("p", ECHO, "").append("Cargo.toml", &format!("languages.odd = {language}"));
    workspace.write("a.odd", "uses unit").write("build.sh", "cat *t.odd > $1");
    for (path, text, printed) in
        [("unit.odd", "1", "1"), ("unit.odd", "2", "2"), ("build.sh", "echo 3 > $1", "3")]
    {
        workspace
            .write(path, text)
            .case("p", "c", "", printed)
            .run("check p --program a.odd")
            .success();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_precompiled_standard_header_is_used_only_where_it_changes_nothing() {
    needs!("g++");
    let workspace = bare_workspace();
    // `-H` lists the headers that are read, with `!` before a precompiled one.
    workspace.problem("p", ECHO, "").append("Cargo.toml", "languages.cpp.flags = '-O0 -H'");
    let main = "int main() { printf(\"%d\", sizeof(std::vector<int>) > 3 * sizeof(void *)); }";
    for (first, is_precompiled, printed) in
        [("#include <bits/stdc++.h>", true, "0"), ("#define _GLIBCXX_DEBUG", false, "1")]
    {
        workspace.write("a.cpp", format!("{first}\n#include <bits/stdc++.h>\n{main}"));
        let run = workspace.xtask("run p --program a.cpp").write_stdin("").assert().success();
        let listed = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        assert_eq!(listed.lines().any(|line| line.starts_with("! ")), is_precompiled, "{listed}");
        assert_eq!(stdout(&run), printed);
    }
}

#[cfg(unix)]
#[test]
fn a_time_out_is_judged_again_on_a_build_that_is_not_incremental() {
    let workspace = TestWorkspace::new();
    // This solution is slow only in an incremental build. A wrapper of rustc sets `INCREMENTAL` for
    // such a build.
    let main = "fn main() {
        let start = std::time::Instant::now();
        while option_env!(\"INCREMENTAL\").is_some() && start.elapsed().as_secs() < 300 {}
    }";
    workspace.problem("p", main, "").case("p", "c", "", "");
    workspace.script("wrapper", "case \"$*\" in *incremental=*) export INCREMENTAL=1; touch was-incremental;; esac; exec \"$@\"");
    let mut check = workspace.xtask("check p --time-limit-ms 1000");
    check
        .env("RUSTC_WRAPPER", workspace.path("wrapper"))
        .env_remove("CARGO_INCREMENTAL")
        .assert()
        .success();
    assert!(workspace.path("was-incremental").exists());
}

#[test]
fn two_checkouts_that_share_a_build_folder_are_each_judged_on_their_own_code() {
    let [right, wrong] = [1, 2].map(|answer| {
        let workspace = TestWorkspace::new();
        workspace
            .problem("p", &format!("fn main() {{ println!(\"{answer}\") }}"), "")
            .case("p", "c", "", "1");
        workspace
    });
    for (workspace, status) in [(&right, 0), (&wrong, 1), (&right, 0)] {
        workspace.xtask("check").env("CARGO_TARGET_DIR", right.path("both")).assert().code(status);
    }
}

#[cfg(unix)]
#[test]
fn another_compiler_behind_the_same_shim_builds_anew() {
    // Like a version manager's shim, this compiler takes its version from a file. The programs that
    // it builds print that version.
    let shim = "version=$(cat \"$CHOICE\")
        case \"$*\" in -vV|--version|-J-fullversion) echo $version; exit;; esac
        echo $version >> \"$CHOICE.builds\"";
    let folder = plain_folder();
    folder.write("cases/1.in", "").write("cases/1.ans", "").write("bin/.keep", "");
    let path = format!("{}:{}", folder.path("bin").display(), path_with_utilities().display());
    let languages = ["rust", "c", "cpp", "java"].map(|name| format!("{name}.run = 'cat'\n"));
    let table = "[workspace.metadata.judge.languages]\n".to_owned() + &languages.concat();
    folder.write("Cargo.toml", table);
    for (compiler, source) in
        [("rustc", "a.rs"), ("gcc", "a.c"), ("g++", "a.cpp"), ("javac", "A.java")]
    {
        folder
            .script(&format!("bin/{compiler}"), shim)
            .write(source, "")
            .write("choice.builds", "");
        for version in ["1", "1", "2", "1"] {
            let mut check = folder.xtask(&format!("check --program {source} --cases cases"));
            check.env("CHOICE", folder.write("choice", version).path("choice"));
            check.env("PATH", &path).assert().success();
        }
        assert_eq!(folder.read("choice.builds"), "1\n2\n", "{compiler}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn plain_folders_share_the_precompiled_header_unless_their_flags_name_a_folder() {
    needs!("g++");
    let home = plain_folder();
    let source = "#include <bits/stdc++.h>\nint main() { std::cout << 1; }";
    let check_in = |folder: &str| {
        home.write(&format!("{folder}/sol.cpp"), source);
        home.write(&format!("{folder}/cases/1.in"), "")
            .write(&format!("{folder}/cases/1.ans"), "1");
        let mut check = home.xtask("check --program sol.cpp --cases cases --time-limit-ms 20000");
        check.current_dir(home.path(folder)).assert()
    };
    let headers = || home.list(".cache/gridwalk/gridwalk/headers");
    check_in("first").success();
    let made = headers();
    assert_eq!(made.len(), 1);
    check_in("second").success().stderr(contains("once for these flags").not());
    assert_eq!(headers(), made);

    let manifest = "[workspace.metadata.judge.languages.cpp]\nflags = '-O0 -Ilib'";
    home.write("third/Cargo.toml", manifest).write("fourth/Cargo.toml", manifest);
    check_in("third").success();
    home.write("fourth/lib/any", "#error the folder's own header");
    check_in("fourth").code(1).stdout(contains("the folder's own header"));
}
