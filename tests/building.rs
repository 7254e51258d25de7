//! Compilers run under limits, and are stopped when the runner ends. A build that fails because of
//! the machine gives an error and no verdict.

use crate::contests::bare_workspace;
use crate::support::*;
use std::fs::File;
use std::time::Duration;

/// A workspace with the problem `p` and the source `a.odd`. Compiling either one runs the shell
/// code `script` first.
fn with_compiler(script: &str, settings: &str) -> TestWorkspace {
    let workspace = bare_workspace();
    workspace.problem("p", ECHO, "").case("p", "c", "1", "1").write("a.odd", "");
    let wrapper = format!("case \"$*\" in *main.rs*|*.odd) {script};; esac\nexec \"$@\"");
    workspace.script("wrapper", &wrapper);
    let language = "{ extensions = ['odd'], compile = './wrapper {sources}', run = 'cat' }";
    workspace.write(".cargo/config.toml", "build.rustc-wrapper = './wrapper'");
    workspace.append("Cargo.toml", &format!("languages.odd = {language}\n{settings}"));
    workspace
}

#[test]
fn a_compiler_is_stopped_at_each_limit() {
    let uses_much_memory = format!("{} 'fill 400; sleep'", scripted_program());
    let mut misdeeds = vec![
        ("sleep 200", "time-limit-ms = 3000", "took more than 3000 ms"),
        ("exec >&- 2>&-; sleep 200", "time-limit-ms = 3000", "took more than 3000 ms"),
        (
            "yes 'some of the warnings' | head -c 9000000 >&2",
            "output-limit-mib = 1",
            "printed more than 1",
        ),
    ];
    if cfg!(target_os = "linux") {
        misdeeds.push((&uses_much_memory, "memory-limit-mib = 200", "used more than 200"));
    }
    for (script, limit, complaint) in misdeeds {
        let workspace = with_compiler(script, &format!("build.{limit}"));
        let complaint = || contains(complaint).and(contains(limit.split(' ').next().unwrap()));
        workspace.run("check p --program a.odd").code(1).stdout(contains("CE").and(complaint()));
        workspace.run("check p").code(2).stderr(complaint().and(contains("crates/p/src/main.rs")));
    }
    let mistake = contains("judge.build").and(contains("`time-limit`"));
    with_compiler(":", "build.time-limit = 1").run("check p").code(2).stderr(mistake);
}

#[test]
fn a_compiler_ends_with_a_killed_runner() {
    let workspace = with_compiler("echo $$ > id; exec sleep 150", "");
    for options in ["", "--program a.odd"] {
        let runner = workspace.write("id", "").start(&format!("check p {options}"));
        wait_until(|| workspace.read("id").ends_with('\n'));
        assert!(is_running(&workspace.read("id")));
        runner.signal("KILL");
        wait_until(|| !is_running(&workspace.read("id")));
    }
}

#[test]
fn trouble_with_the_machine_gives_no_verdict_and_is_not_cached() {
    let workspace = with_compiler("sh ./trouble \"$@\" || exit", "");
    let fail_saying = |complaint: &str| format!("echo '{complaint}' >&2; exit 1");
    for (trouble, cause) in [
        (fail_saying("a.c:5:1: fatal error: cc.s: No space left on device"), "the disk is full"),
        (fail_saying("ld: final link failed: Disk quota exceeded"), "the disk is full"),
        (fail_saying("virtual memory exhausted: Cannot allocate memory"), "`ulimit -v`"),
        (fail_saying("cc: fatal error: Killed signal terminated program cc1"), "by a signal"),
        ("kill -KILL $PPID".into(), "by a signal"),
        ("ulimit -f 1; exec head -c 9000 /dev/zero > large".into(), "`ulimit -f`"),
    ] {
        workspace.write("trouble", trouble);
        for command in ["check p", "check p --program a.odd"] {
            workspace.run(command).code(2).stdout(contains("CE").not()).stderr(contains(cause));
        }
    }
    workspace.write("trouble", "").run("check p").success();
}

#[test]
fn a_source_that_contains_a_disk_error_message_still_gets_ce() {
    let workspace = bare_workspace();
    let rust = "compile_error!(\"No space left on device\");";
    workspace.problem("p", rust, "").case("p", "c", "1", "1").write("a.rs", rust);
    workspace.write("a.c", "#error No space left on device");
    workspace.write("a.py", "print('No space left on device'");
    workspace.run("check p").code(1).stdout(contains("CE"));
    for (compiler, source) in [("rustc", "a.rs"), ("gcc", "a.c"), ("python3", "a.py")] {
        if has(compiler) {
            workspace.run(&format!("check p --program {source}")).code(1).stdout(contains("CE"));
        }
    }
}

#[test]
fn a_shim_with_no_compiler_behind_it_is_no_verdict() {
    let workspace = bare_workspace();
    workspace.problem("p", ECHO, "").case("p", "c", "1", "1").write("a.rs", ECHO);
    workspace.script("shim", "echo 'error: toolchain 1.2 is not installed' >&2; exit 1");
    workspace.append("Cargo.toml", "languages.rust.compile = './shim -o {executable} {main}'");
    workspace.run("check p --program a.rs").code(2).stderr(contains("1.2 is not installed"));
}

#[test]
fn waiting_for_cargos_lock_is_not_build_time() {
    let workspace = bare_workspace();
    workspace.problem("p", ECHO, "").case("p", "c", "1", "1").run("check p").success();
    // Nothing is left to compile, so only counting the wait for the lock could exceed this limit.
    workspace.append("Cargo.toml", "build.time-limit-ms = 5000");
    let lock = File::create(workspace.path("target/release/.cargo-lock")).unwrap();
    lock.lock().unwrap();
    let _runner = workspace.start("check p");
    wait_until(|| workspace.read("log").contains("waiting for another Cargo"));
    std::thread::sleep(Duration::from_secs(7));
    lock.unlock().unwrap();
    wait_until(|| ["AC p", "error"].iter().any(|end| workspace.read("log").contains(end)));
    assert!(workspace.read("log").contains("AC p"), "{}", workspace.read("log"));
}
