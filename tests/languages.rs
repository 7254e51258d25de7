//! Source files, folders and commands as programs, built by the real compilers.

use crate::support::*;
use assert_cmd::assert::Assert;
use serde_json::Value;

const DOUBLE_C: &str =
    "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
const DOUBLE_PY: &str = "print(2 * int(input()))";

/// A workspace with the problem `p`. Its one case has the input 21 and the answer 42.
fn doubling(settings: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_settings(&format!("time-limit-ms = 20000\n{settings}"));
    workspace.case("p", "c", "21\n", "42\n");
    workspace
}

#[track_caller]
fn judge(workspace: &TestWorkspace, options: &str, status: i32) -> Value {
    results(&workspace.json(&format!("check p --program {options}"), status))[0].clone()
}

#[track_caller]
fn assert_fails(workspace: &TestWorkspace, options: &str, verdict: &str, says: &str) {
    let result = judge(workspace, options, if verdict == "JE" { 2 } else { 1 });
    assert!(result["verdict"] == verdict && result.to_string().contains(says), "{result}");
}

fn has_compiled(assert: &Assert) -> bool {
    String::from_utf8_lossy(&assert.get_output().stderr).contains("Compiling")
}

/// A folder that is in no workspace.
pub fn plain_folder() -> TestWorkspace {
    let folder = TestWorkspace::new();
    std::fs::remove_file(folder.path("Cargo.toml")).unwrap();
    folder
}

#[test]
fn each_built_in_language_is_judged_with_no_workspace() {
    let place = plain_folder();
    place.write("tests/1.in", "21\n").write("tests/1.out", "42\n");
    let java = "\u{FEFF}package a; public class Main { public static void main(String[] a) {\n\
                System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    let rust = "#![allow(unused)]\nfn main() { let line = std::io::stdin().lines().next().unwrap();\n\
                println!(\"{}\", 2 * line.unwrap().parse::<u8>().unwrap()) }";
    let cpp = DOUBLE_C.replace("stdio.h", "cstdio");
    let mut programs = vec![
        ("gcc", "-a b.c", DOUBLE_C),
        ("g++", "a.CPP", &cpp),
        ("python3", "a.py", DOUBLE_PY),
        ("javac", "a-1.java", java),
        ("rustc", "a.1.rs", rust),
    ];
    programs.retain(|(compiler, ..)| has(compiler));
    for (_, name, source) in &programs {
        let mut command = place
            .write(name, source)
            .xtask(&format!("check '--program={name}' --cases tests --time-limit-ms 20000"));
        command
            .env("XDG_CACHE_HOME", place.path("cache"))
            .assert()
            .success()
            .stdout(contains("AC"));
    }
    assert_eq!(place.list("cache/gridwalk/gridwalk/builds").len(), programs.len());
    assert!(!place.path("target").exists() && !place.path("__pycache__").exists());
}

#[test]
fn a_build_is_kept_until_its_source_or_a_header_changes() {
    needs!("gcc");
    let workspace = doubling("");
    let source = "#include <stdio.h>\n#include \"../my lib/outer.h\"\nint main() { int idle; printf(\"%d\\n\", N); }";
    workspace
        .write("my lib/outer.h", "#include \"inner.h\"")
        .write("my lib/inner.h", "#define N 42");
    let check =
        |status| workspace.run("check p --program src/a.c").code(status).stderr(contains("idle"));
    workspace.write("src/a.c", source);
    assert!(has_compiled(&check(0)));
    workspace.write("src/a.c", source).write("my lib/inner.h", "#define N 42");
    assert!(!has_compiled(&check(0)));

    let header = workspace.path("my lib/inner.h");
    let saved = header.metadata().unwrap().modified().unwrap();
    workspace.write("my lib/inner.h", "#define N 43");
    std::fs::File::options().write(true).open(header).unwrap().set_modified(saved).unwrap();
    check(1);
    workspace.write("src/a.c", source.replace("N)", "N - 1)"));
    check(0);
}

#[test]
fn a_compile_error_is_ce_in_a_solution_and_je_in_a_helper() {
    needs!("gcc", "python3");
    let workspace = doubling("");
    workspace
        .write("a.c", DOUBLE_C)
        .write("bad.c", "int main() { return oops; }")
        .write("bad.py", "print(");
    assert_fails(&workspace, "bad.c", "CE", "bad.c:1:");
    assert_fails(&workspace, "bad.py", "CE", "SyntaxError");
    assert_fails(&workspace, "a.c --checker bad.c", "JE", "the checker does not compile");
    assert_fails(&workspace, "a.c --checker bad.py", "JE", "the checker does not compile");
    assert_fails(workspace.write("wide.c", b"\xFF\xFEi\0n\0t\0"), "wide.c", "JE", "UTF-16");
    #[cfg(unix)]
    assert_fails(
        workspace.write("a.pas", "begin end."),
        "a.pas",
        "JE",
        "no language has its extension",
    );
}

#[test]
fn a_workspace_changes_a_language_or_adds_one_and_a_missing_compiler_is_named() {
    needs!("gcc", "python3");
    let workspace = doubling("");
    workspace.append(
        "Cargo.toml",
        "languages.c.flags = ['-DN=42']\nlanguages.cpp.compile = 'no-such-compiler {sources}'\n\
         languages.snake = { extensions = ['snake'], run = 'python3 {main} {memory}' }",
    );
    workspace.write("a.c", "#include <stdio.h>\nint main() { printf(\"%d\\n\", N); }");
    workspace.write("a.snake", "import sys\nprint(int(sys.argv[1]) - 22)").write("a.cpp", "");
    judge(&workspace, "a.c", 0);
    judge(&workspace, "a.snake", 0);
    assert_fails(&workspace, "a.cpp", "JE", "`no-such-compiler` is not installed");
    workspace.write("Cargo.toml", workspace.read("Cargo.toml").replace("N=42", "N=41"));
    assert_fails(&workspace, "a.c", "WA", "41");
    workspace.append("Cargo.toml", "languages.c.flag = ''");
    workspace.run("check p").code(2).stderr(contains("judge.languages").and(contains("`flag`")));
}

#[test]
fn a_folder_is_one_program_and_a_command_has_arguments() {
    needs!("gcc", "python3");
    let workspace = doubling("");
    workspace
        .write("two/main.c", "#include <stdio.h>\nint f(); int main() { printf(\"%d\\n\", f()); }")
        .write("two/f.c", "int f() { return 42; }")
        .write("modules/__main__.py", "import lib.f")
        .write("modules/lib/f.py", DOUBLE_PY)
        .write("say.py", "import sys\nprint(*sys.argv[1:])")
        .write("say.py 1.py", DOUBLE_PY);
    for program in ["two", "modules", "'say.py 42'", "'python3 say.py 42'", "'say.py 1.py'"] {
        judge(&workspace, program, 0);
    }
    assert_fails(workspace.write("two/g.py", ""), "two", "JE", "two mixes c and python");
    workspace.run("check p --program 'gone.py 1'").code(2).stderr(contains("`gone.py` is neither"));
    workspace.run("check p --program python3").code(2).stderr(contains("there is no program at"));
}

#[cfg(unix)]
#[test]
fn an_executable_runs_directly_and_a_source_is_compiled_even_if_marked_executable() {
    needs!("gcc");
    use std::os::unix::fs::PermissionsExt;
    let workspace = doubling("");
    judge(workspace.script("shell.py", "echo 42"), "shell.py", 0);
    workspace.write("a.c", DOUBLE_C);
    std::fs::set_permissions(workspace.path("a.c"), PermissionsExt::from_mode(0o777)).unwrap();
    judge(&workspace, "a.c", 0);
}

#[test]
fn helpers_and_wrong_solutions_are_found_by_name_and_an_edit_leaves_the_run_alone() {
    needs!("gcc", "python3");
    let workspace = doubling("random-cases = 3");
    let [solution, module] = ["a.py", "twice.py"].map(|path| workspace.path(path));
    let generator =
        format!("import sys\nprint(sys.argv[1])\nopen({solution:?}, 'w'), open({module:?}, 'w')");
    workspace
        .write("a.py", "import twice")
        .write("twice.py", DOUBLE_PY)
        .write("crates/p/examples/generate.py", generator)
        .write("crates/p/examples/brute.c", DOUBLE_C)
        .write("crates/p/examples/brute.txt", "notes");
    assert_eq!(results(&workspace.json("check p --program a.py", 0)).len(), 4);
    assert_eq!(workspace.read("a.py") + &workspace.read("twice.py"), "");

    workspace.write("crates/p/src/main.rs", "fn main() { println!(\"42\") }");
    std::fs::remove_file(workspace.path("crates/p/examples/generate.py")).unwrap();
    workspace.write("crates/p/examples/wrong/silent.py", "");
    workspace.run("check p").code(2).stderr(contains("silent.py has no verdict"));
    workspace.append("crates/p/Cargo.toml", "wrong.silent = 'WA'");
    assert_eq!(workspace.json("check p", 0)["wrong_solutions"][0]["name"], "silent");

    workspace.write("crates/p/examples/checker.rs", "fn main() { gridwalk_kit::unwritten() }");
    workspace.write("crates/p/examples/checker.py", "import sys\nsys.exit('never right')");
    assert_fails(&workspace, "crates/p/examples/brute.c", "WA", "never right");
}

#[cfg(target_os = "linux")]
#[test]
fn the_checked_build_fails_on_undefined_behaviour_and_not_on_a_leak() {
    needs!("gcc", "g++");
    let workspace = doubling("");
    let source = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); int *volatile a = new int[1];\n\
                  volatile int x = n == 1 ? n + 2147483647 : n == 2 ? a[1] : 0; a = 0; puts(\"42\"); }";
    workspace.write("a.cpp", source).case("p", "overflow", "1", "42").case(
        "p",
        "past-the-end",
        "2",
        "42",
    );
    workspace.run("check p --program a.cpp").success();
    let report = workspace.json("check p --program a.cpp --checked", 1);
    assert_eq!(verdicts(results(&report)), "c:AC overflow:RE past-the-end:RE");
    assert!(text(&report["results"][1]["stderr"]).contains("a.cpp:3"), "{report}");

    workspace.write("checker.c", "int main(int n, char **a) { volatile int x = n + 2147483647; }");
    assert_fails(&workspace, "a.cpp --checked --checker checker.c", "JE", "the checker");
}

#[test]
fn javas_heap_follows_each_problems_memory_limit() {
    needs!("javac");
    let workspace = doubling("memory-limit-mib = 256");
    let class = |name: &str, body: &str| {
        format!("class {name} {{ public static void main(String[] a) {{ {body} }} }}")
    };
    let body = "byte[] kept = new byte[160 << 20];\n\
                for (int i = 0; i < 500; i++) kept[i] = (byte) new int[1 << 18].hashCode();\n\
                System.out.println(42);";
    judge(workspace.write("A.java", class("A", body)), "A.java", 0);
    assert_fails(&workspace, "A.java --memory-limit-mib 128", "MLE", "");

    // The checker accepts if its heap is within a quarter of the problem's limit, which is the input.
    let body = "long limit = new java.io.File(a[0]).length(), heap = Runtime.getRuntime().maxMemory() >> 20;\n\
                System.exit(heap <= limit && heap > limit * 3 / 4 ? 0 : 1);";
    workspace.write("Heap.java", class("Heap", body));
    workspace.append("Cargo.toml", "checker = 'Heap.java'\nhelper-time-limit-ms = 60000");
    for (name, limit) in [("q", 2048), ("r", 4096)] {
        let manifest = format!("[package.metadata.judge]\nmemory-limit-mib = {limit}");
        workspace.problem(name, ECHO, &manifest).case(name, "c", "x".repeat(limit), "");
    }
    assert_eq!(verdicts(results(&workspace.json("check q r", 0))), "c:AC c:AC");
}

#[test]
fn a_python_variable_may_be_named_like_a_large_folder_of_scripts() {
    needs!("python3");
    let workspace = doubling("");
    for number in 0..1100 {
        workspace.write(&format!("data/s{number}.py"), "");
    }
    workspace.write("data/twice.py", DOUBLE_PY);
    judge(workspace.write("a.py", "data = int(input())\nprint(2 * data)"), "a.py", 0);
    judge(workspace.write("a.py", "from data import twice"), "a.py", 0);
}

#[test]
fn a_python_module_may_be_in_a_folder_above() {
    needs!("python3");
    let source = "import os, sys\n\
                  sys.path.append(os.path.join(os.path.dirname(__file__), '../../lib'))\n\
                  import near, twice";
    let workspace = doubling("");
    workspace.write("lib/twice.py", DOUBLE_PY).write("c/p/near.py", "");
    judge(workspace.write("c/p/a.py", source), "c/p/a.py", 0);
    judge(workspace.write("lib/twice.py", "print(-1)"), "c/p/a.py", 1);
}

#[test]
fn running_out_of_memory_in_a_thread_is_mle() {
    if has("python3") {
        let source =
            "import threading\nthreading.Thread(target=lambda: print([0] * 10**18)).start()";
        assert_fails(doubling("").write("a.py", source), "a.py", "MLE", "");
    }
    needs!("javac");
    let source = "class A { public static void main(String[] a) {\n\
                  new Thread(null, () -> System.out.println(new long[1 << 26].length), \"\", 1 << 26).start(); } }";
    assert_fails(doubling("memory-limit-mib = 128").write("A.java", source), "A.java", "MLE", "");
}

#[test]
fn of_two_java_classes_with_main_the_one_that_runs_is_named() {
    needs!("javac");
    let class = |name, prints| {
        format!(
            "class {name} {{ public static void main(String[] a) {{ System.out.println({prints}); }} }}"
        )
    };
    let workspace = doubling("");
    workspace.write("a.java", class("Test", 0) + &class("Main", 42));
    workspace
        .run("check p --program a.java")
        .success()
        .stderr(contains("`Main` is run, and not `Test`"));
}

#[test]
fn a_manifest_that_only_adds_a_language_works_in_a_plain_folder() {
    needs!("python3");
    let folder = plain_folder();
    let table = "[workspace.metadata.judge.languages.snake]\nextensions = ['snake']\n\
                 run = 'python3 {main}'\n[workspace.metadata.judge]\ntime-limit-ms = 20000";
    folder.write("Cargo.toml", table).write("cases/1.in", "21\n").write("cases/1.ans", "42\n");
    folder.write("a.snake", DOUBLE_PY).write("a.py", DOUBLE_PY).write("format.txt", "n: u8");
    folder.write("solutions/accepted/a.snake", DOUBLE_PY);
    for command in [
        "check --program a.snake --try-limits=false",
        "check --program a.py --cases cases",
        "stress --program a.snake --brute a.py --runs 2",
        "generate --out made",
    ] {
        folder.run(command).success();
    }
    folder.run("check --submissions solutions").success().stdout(contains("1 of 1 submission"));
    folder.xtask("run --program a.snake").write_stdin("4").assert().success().stdout("8\n");
    assert!(!folder.path("target").exists());

    folder.append("Cargo.toml", "[oops");
    folder.run("check --program a.py").code(2).stderr(contains("Cargo.toml").and(contains("oops")));
}

#[test]
fn testlib_is_built_for_unix_line_ends_on_every_system() {
    needs!("g++");
    let workspace = doubling("");
    workspace.write("testlib.h", "#ifndef FOR_LINUX\n#error it would want CRLF\n#endif");
    workspace.write("crates/p/examples/validator.cpp", "#include \"testlib.h\"\nint main() {}");
    judge(workspace.write("a.cpp", DOUBLE_C), "a.cpp", 0);
}
