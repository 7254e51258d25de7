//! Bundles of solutions that are source files: C and C++ with their headers, and Python as it is.

use crate::support::*;

/// A plain folder with one sample, whose answer is `answer`, and with these flags for C++.
fn folder_with(flags: &str, answer: &str) -> TestWorkspace {
    let folder = TestWorkspace::plain();
    folder.write(
        "Cargo.toml",
        format!("[workspace.metadata.judge.languages.cpp]\nflags = '{flags}'\n"),
    );
    folder.write("cases/1.in", "4\n").write("cases/1.ans", answer);
    folder
}

#[test]
fn each_header_is_inlined_where_the_compiler_reads_it() {
    needs!("g++");
    let folder = folder_with("-DLOCAL -I lib", "7 3\n\n#include \"once.h\"\n# 1 \"once.h\" 1\n");
    folder.write(
        "lib/deep/guarded.h",
        "#ifndef G\n#define G\n#include \"../../once.h\"\nint six() { return 6 * one(); }\n#endif",
    );
    folder.write(
        "once.h",
        b"\xEF\xBB\xBF#pragma once\r\n#include <cstdio>\r\nint one() { return 1; } // \xE9\r\n",
    );
    folder.write("debug.h", "#include \"once.h\"\nint secret;\n").write("item.h", "+ ITEM\n");
    let start = "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n/*\n#include \"once.h\"\n*/\n";
    let end = "const char *raw = R\"(\n#include \"once.h\"\n# 1 \"once.h\" 1\n)\";\n\
        int main() { printf(\"%d %d\\n%s\", six() + one(), sum, raw); }\n";
    let middle = "#include <deep/guarded.h> /* a\nb */\n#define NAME \"once.h\"\n  # include \\\n NAME\n\
        #include \"lib/deep/../deep/guarded.h\"\n#include <cstdio>\n\
        int sum =\n#define ITEM 1\n#include \"item.h\"\n#undef ITEM\n#define ITEM 2\n#include \"item.h\"\n;\n";
    folder.write("main.cpp", format!("{start}{middle}{end}"));

    let bundle =
        stdout(&folder.run("bundle main.cpp --stdout").success().stderr(contains("passed 1 case")));
    assert!(bundle.starts_with(start) && bundle.ends_with(end), "{bundle}");
    let counts = ["int one()", "int six()", "+ ITEM", "<cstdio>", "secret", "pragma", "guarded.h"];
    assert_eq!(counts.map(|text| bundle.matches(text).count()), [1, 1, 2, 2, 0, 0, 0], "{bundle}");
}

#[test]
fn a_bundle_is_judged_without_the_users_macros_and_headers() {
    needs!("g++");
    let folder = folder_with("-DFACTOR=2", "8\n");
    let main = "#include <cstdio>\nint main() { printf(\"%d\\n\", 4 * FACTOR); }\n";
    folder.write("main.cpp", main);
    folder.run("bundle main.cpp --out out").code(1).stderr(contains("a macro such as `-DLOCAL`"));
    folder.write("main.cpp", format!("#include \"gone.h\"\n{main}"));
    folder.run("bundle main.cpp --out out --no-verify").code(1).stderr(contains("gone.h"));
    assert_eq!(folder.list("out"), [""; 0]);

    folder.write("lib/factor.h", "#undef FACTOR\n#define FACTOR 2\n");
    folder.write(
        "main.cpp",
        format!("#if __has_include(<factor.h>)\n#include <factor.h>\n#endif\n{main}"),
    );
    let mut command = folder.xtask("bundle main.cpp --out out");
    command
        .env("CPATH", folder.path("lib"))
        .assert()
        .success()
        .stderr(contains("otherwise it got CE"));
    assert!(folder.read("out/main.cpp").starts_with("#if 1\n#undef FACTOR"));
}

#[test]
fn a_library_header_goes_in_though_a_header_behind_has_include_read_it_first() {
    needs!("g++");
    let folder = folder_with("-I lib", "8\n");
    folder.write("lib/two.h", "#pragma once\nint two() { return 2; }\n");
    folder.write(
        "lib/four.h",
        "#ifndef FOUR\n#define FOUR\n#include \"two.h\"\nint four() { return 2 * two(); }\n#endif\n",
    );
    folder.write("debug.h", "#include <four.h>\n#define SHOW puts(\"secret\")\n");
    let start = "#include <cstdio>\n#if __has_include(\"debug.h\")\n#include \"debug.h\"\n\
        #else\n#define SHOW\n#endif\n";
    let main = "int main() { SHOW; printf(\"%d\\n\", two() * four()); }\n";
    for includes in ["#include \"lib/four.h\"\n", "#include <two.h>\n#include <four.h>\n"] {
        folder.write("main.cpp", format!("{start}{includes}{main}"));
        let bundle = stdout(&folder.run("bundle main.cpp --stdout --no-verify").success());
        let counts = ["int two()", "int four()", "secret"].map(|text| bundle.matches(text).count());
        assert!(bundle.starts_with(start) && counts == [1, 1, 0], "{bundle}");
        folder.run("bundle main.cpp --stdout").success().stdout(bundle);
    }
}

#[test]
fn a_source_may_include_itself_or_renumber_its_lines() {
    needs!("gcc");
    let folder = folder_with("", "8\n");
    folder.write("eight.h", "#define EIGHT 8\n#if !__INCLUDE_LEVEL__\nint main() {}\n#endif\n");
    let (headers, main) = (
        "#include <stdio.h>\n#include \"eight.h\"\n",
        "int main() { printf(\"%d\\n\", EIGHT); }\n",
    );
    folder.write(
        "main.c",
        format!("#if !__INCLUDE_LEVEL__\n#include \"main.c\"\n{main}#else\n{headers}#endif\n"),
    );
    folder
        .run("bundle main.c --stdout")
        .success()
        .stdout(contains("#include __FILE__").and(contains("EIGHT 8")));
    folder.write("main.c", format!("#line 70 \"pasted.c\"\n{headers}{main}"));
    folder.run("bundle main.c --stdout").success().stdout(contains("EIGHT 8"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_judges_size_limit_stack_and_system_apply_to_c() {
    needs!("gcc");
    let folder = folder_with("", "8\n");
    folder.write("deep.h", format!("// {}\n", "x".repeat(64_000))
        + "int deep(int n) { volatile char room[1000]; room[0] = 8; return n ? deep(n - 1) & room[0] : 8; }\n");
    let main = "#include <stdio.h>\n#include \"deep.h\"\nlong long wide;\nlong narrow;\nint main() { printf(\"%d\\n\", deep(5000)); }\n";
    folder.write("main.c", main);
    let passed = folder.run("bundle main.c --judge codeforces --stdout").success();
    assert!(stdout(&passed).len() < 1000);
    passed.stderr(contains("warning: main.c:4: plain `long`"));
    folder.run("bundle main.c --judge timus").code(1).stderr(contains("a stack of 1 MiB"));
    folder.write("main.c", format!("{main}// {}", "x".repeat(64_000)));
    folder
        .run("bundle main.c --judge codeforces")
        .code(2)
        .stderr(contains("the limit of codeforces is 64000"));
}

#[test]
fn python_passes_as_it_is_unless_it_imports_a_file_of_the_users() {
    needs!("python3");
    let workspace = TestWorkspace::new();
    workspace.run("new p --language python").success();
    let source = format!("import math\ntools = 1\n{DOUBLE_IN_PYTHON}");
    workspace
        .case("p", "1", "4\n", "8\n")
        .write("crates/p/sol.py", &source)
        .write("crates/p/tools.py", "");
    for _ in 0..2 {
        workspace.run("bundle").success().stdout(contains("passed 1 case"));
        assert_eq!(workspace.read("target/submissions/p.py"), source);
    }
    workspace.write("crates/p/sol.py", format!("{source}from tools import *\n"));
    workspace.run("bundle --no-verify").code(2).stderr(contains("sol.py:4 imports `tools`"));
    workspace.write("crates/p/sol.py", format!("__import__('tools')\n{source}"));
    workspace.run("bundle").code(1).stderr(contains("its bundle got RE"));
    assert_eq!(workspace.list("target/submissions"), [""; 0]);
}

#[test]
fn python_may_import_a_file_of_the_users_under_if_or_try() {
    needs!("python3");
    let folder = folder_with("", "8\n");
    folder.write("debug.py", "");
    let bundle = |start: &str| {
        folder.write("main.py", format!("{start}\n{DOUBLE_IN_PYTHON}"));
        folder.run("bundle main.py --stdout")
    };
    bundle("\"\"\"At home, add:\nimport debug\n\"\"\"").success().stderr(contains("debug").not());
    for guarded in [
        "try:\n    import debug\nexcept ImportError:\n    pass",
        "import sys\nif 'local' in sys.argv: import debug",
    ] {
        bundle(guarded).success().stderr(contains("warning: main.py:2 may import `debug`"));
    }
    bundle("if True:\n    import debug").code(1).stderr(contains("its bundle got RE"));
    bundle("if False: import debug\ndef rare():\n    import debug")
        .code(2)
        .stderr(contains("main.py:3 imports `debug`"));
}

#[test]
fn a_wrong_answers_remedy_names_the_option_for_a_tolerance() {
    needs!("python3");
    let folder = folder_with("", "8\n");
    folder.write("main.py", "print(8.0000001)");
    folder.run("bundle main.py").code(1).stderr(contains("`--absolute-tolerance`"));
}

#[test]
fn neither_a_source_nor_an_edited_bundle_is_overwritten() {
    let folder = folder_with("", "8\n");
    folder.write("main.py", DOUBLE_IN_PYTHON);
    let refused = || contains("will not be overwritten");
    folder.run("bundle main.py --no-verify --out .").code(2).stderr(refused());
    folder.run("bundle main.py --no-verify --out out").success();
    folder.run("bundle out/main.py --no-verify --out out").code(2).stderr(refused());
    folder.append("out/main.py", "# mine");
    folder.run("bundle main.py --no-verify --out out").code(2).stderr(refused());
    assert!(
        folder.read("out/main.py").contains("mine") && folder.read("main.py") == DOUBLE_IN_PYTHON
    );
}

#[cfg(not(windows))]
#[test]
fn a_header_that_only_a_judge_on_windows_would_read_is_refused() {
    needs!("g++");
    let folder = folder_with("", "8\n");
    let main = "#include <cstdio>\nint main() { puts(\"8\"); }\n";
    folder.write("mine.h", "int mine;\n");
    for (condition, header, status) in [
        ("#ifdef _WIN32", "mine.h", 2),
        ("#if !defined(_WIN64)\n#else", "mine.h", 2),
        ("#ifdef LOCAL\n#elif defined(_WIN32)", "mine.h", 2),
        ("#if defined(__linux__) || defined(__APPLE__)\n#else", "mine.h", 2),
        ("#ifdef _WIN32", "windows.h", 0),
        ("#ifdef __ANDROID__", "mine.h", 0),
        ("#if defined(LOCAL) && defined(_WIN32)", "mine.h", 0),
    ] {
        folder.write("main.cpp", format!("{condition}\n#include \"{header}\"\n#endif\n{main}"));
        folder.run("bundle main.cpp --no-verify --stdout --judge atcoder").success();
        let run =
            folder.run("bundle main.cpp --no-verify --stdout --judge codeforces").code(status);
        if status != 0 {
            run.stderr(contains("mine.h only on Windows"));
        }
    }
}
