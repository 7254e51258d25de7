//! A crash in any thread counts against the solution, and trouble with the machine never does.

use crate::support::*;
use serde_json::Value;

/// A problem whose one case has the answer "ok".
fn workspace() -> TestWorkspace {
    let workspace = TestWorkspace::with_settings("time-limit-ms = 60000\nmemory-limit-mib = 512");
    workspace.case("p", "c", "1\n", "ok\n");
    workspace
}

#[track_caller]
fn expect_verdict(workspace: &TestWorkspace, file: &str, source: &str, verdict: &str) -> Value {
    workspace.write(file, source);
    let mut report = workspace.json(&format!("check p --program {file}"), (verdict != "AC").into());
    assert_eq!(report["results"][0]["verdict"], verdict, "{report}");
    report["results"][0].take()
}

fn in_a_python_thread(body: &str) -> String {
    format!(
        "import threading, traceback\n\
         def ping(n): pong(n)\n\
         def pong(n): ping(n)\n\
         def main():\n    print('ok')\n    {body}\n\
         threading.Thread(target=main).start()\n"
    )
}

#[test]
fn an_exception_that_ends_a_python_thread_is_re() {
    needs!("python3");
    let workspace = workspace();
    let crash = expect_verdict(&workspace, "a.py", &in_a_python_thread("[][1]"), "RE");
    assert!(text(&crash["message"]).contains("IndexError: list index out of range"), "{crash}");
    // This traceback is thousands of lines long.
    expect_verdict(&workspace, "a.py", &in_a_python_thread("ping(1)"), "RE");
    expect_verdict(&workspace, "a.py", &in_a_python_thread("bytearray(1 << 60)"), "MLE");
    let handled = "try: [][1]\n    except IndexError: traceback.print_exc()";
    expect_verdict(&workspace, "a.py", &in_a_python_thread(handled), "AC");

    workspace.write("a.py", in_a_python_thread("[][1]"));
    workspace.run("check p --program 'python3 a.py'").code(1);
    workspace.run("run p --program a.py --only c").code(1).stderr(contains("RE p"));
    let checked =
        workspace.write("right.py", "print('ok')").run("check p --program right.py --checker a.py");
    checked.code(2).stdout(contains("the checker").and(contains("IndexError")));
}

#[test]
fn an_exception_that_ends_a_java_thread_is_re() {
    needs!("javac");
    let source = |body: &str| {
        format!(
            "public class Main {{
                static int deep(int n) {{ return deep(n + 1) + 1; }}
                public static void main(String[] a) {{
                    new Thread(null, () -> {{ System.out.println(\"ok\"); {body} }}, \"work\", 1 << 20).start();
                }}
            }}"
        )
    };
    let workspace = workspace();
    let crash = expect_verdict(&workspace, "Main.java", &source("deep(0);"), "RE");
    assert!(text(&crash["message"]).contains("StackOverflowError"), "{crash}");
    let handled = "try { deep(0); } catch (Error e) { e.printStackTrace(); }";
    expect_verdict(&workspace, "Main.java", &source(handled), "AC");
}

#[test]
fn a_panic_that_ends_a_rust_thread_is_re_and_one_that_is_caught_is_not() {
    let source = |body: &str| {
        format!(
            "fn main() {{ let _ = std::thread::spawn(|| {{ println!(\"ok\"); {body} }}).join(); }}"
        )
    };
    let workspace = workspace();
    let crash = expect_verdict(
        &workspace,
        "a.rs",
        &(source("panic!(\"lost\")") + " // no catch_unwind"),
        "RE",
    );
    assert!(text(&crash["message"]).contains("a.rs:1:"), "{crash}");
    expect_verdict(
        &workspace,
        "a.rs",
        &source("let _ = std::panic::catch_unwind(|| panic!());"),
        "AC",
    );
}

#[cfg(target_os = "linux")]
mod machine {
    use super::*;
    use assert_cmd::assert::Assert;

    fn under_ulimit(workspace: &TestWorkspace, limit: &str, arguments: &str) -> Assert {
        let mut shell = workspace.program("/bin/sh");
        shell.args(["-c", &format!("ulimit {limit} && exec \"$0\" {arguments}")]);
        shell.arg(env!("CARGO_BIN_EXE_xtask"));
        assert_cmd::Command::from_std(shell).assert()
    }

    #[test]
    fn a_sanitizer_that_cannot_start_is_no_verdict() {
        needs!("gcc");
        let workspace = workspace();
        workspace.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }");
        workspace.write("crates/p/format.txt", "n: u8 in 1..=9");
        under_ulimit(&workspace, "-v 16000000", "check p --program a.c")
            .success()
            .stdout(contains("overflow may have gone unseen"));
        under_ulimit(&workspace, "-v 16000000", "check p --program a.c --checked")
            .code(2)
            .stdout(contains("JE p").and(contains("ulimit -v")));
    }

    #[test]
    fn exceeding_a_ulimit_gives_no_verdict() {
        let workspace = workspace();
        let check = format!("check p --memory-limit-mib 8192 --program '{}'", scripted_program());
        for (script, limit, named) in [
            ("reserve 6000; say ok", "-v 4000000", "ulimit -v"),
            ("recurse 1000000; say ok", "-s 4096", "ulimit -Hs"),
            ("flood", "-f 20000", "ulimit -f"),
            ("spin", "-t 1", "ulimit -t"),
        ] {
            workspace.case("p", "c", script, "ok");
            under_ulimit(&workspace, limit, &check).code(2).stdout(contains(named));
        }
    }

    #[test]
    fn a_program_that_is_killed_from_outside_gets_no_verdict() {
        let workspace = workspace();
        workspace.script("killed", "kill -KILL $$");
        workspace.run("check p --program killed").code(2).stdout(contains("killed from outside"));
    }
}
