//! On short inputs, `stress` forks a running copy of the program in place of starting it anew. That
//! must change no verdict.

use crate::support::*;
use itertools::Itertools;

const STRESS: &str = "stress --stages small --jobs 1 --seed 1 --runs 40 --shrink-seconds 500";

/// A plain folder whose format has 40 inputs, which `stress` tries in order. The answer to each
/// input is its first number.
fn forty_inputs() -> TestWorkspace {
    let folder =
        TestWorkspace::with_format("n: u8 in 1..=40\nrest: [u8 in 7..=7; 2]", "1\n7 7\n", "1\n");
    folder.script("first", "read n; echo $n");
    folder
}

/// The same program in four languages. It reads only its first number, has state that is set up
/// before `main`, and writes its parent process's name to `log`.
fn programs(log: &str) -> [(&'static str, &'static str, String); 4] {
    let c = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>
        static int runs; static int own_id;
        __attribute__((constructor)) static void start(void) {{ runs++; own_id = getpid(); }}
        int main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", own_id == getpid() ? n * runs++ : 0);
            fprintf(fopen({log:?}, \"a\"), \"%d\\n\", getppid()); }}"
    );
    let cpp = format!(
        "#include <fstream>\n#include <iostream>\n#include <unistd.h>
        int n = (std::ios::sync_with_stdio(false), std::cin >> n, n), runs;
        int main() {{ std::cout << n + runs++ << '\\n'; std::ofstream({log:?}, std::ios::app) << getppid() << '\\n'; }}"
    );
    let rust = format!(
        "use std::io::Write; use std::sync::atomic::*; static RUNS: AtomicU8 = AtomicU8::new(0);
        fn main() {{ let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
            println!(\"{{}}\", n + RUNS.fetch_add(1, Ordering::Relaxed));
            let mut log = std::fs::File::options().append(true).open({log:?}).unwrap();
            writeln!(log, \"{{}}\", std::os::unix::process::parent_id()).unwrap(); }}"
    );
    let python = format!(
        "import math, os, sys, threading\nmath.runs = getattr(math, 'runs', 0) + 1\n\
         out = open(1, 'w')\nprint(os.getppid(), file=open({log:?}, 'a'))\n\
         if __name__ == '__main__': threading.Timer(0.001, lambda: print(int(input()) * math.runs, file=out)).start()\n"
    );
    [("gcc", "a.c", c), ("g++", "a.cpp", cpp), ("rustc", "a.rs", rust), ("python3", "a.py", python)]
}

#[test]
fn each_language_runs_in_forks_and_no_state_carries_over() {
    let folder = forty_inputs();
    for (tool, file, source) in programs(&folder.path("log").display().to_string()) {
        if !has(tool) {
            continue;
        }
        folder.write(file, source);
        for roles in
            [format!("--program {file} --brute first"), format!("--program first --brute {file}")]
        {
            assert_eq!(folder.write("log", "").json(&format!("{STRESS} {roles}"), 0)["runs"], 40);
            // The first runs are fresh processes and the later ones are forks, so their parents
            // differ.
            let log = folder.read("log");
            assert!(log.lines().next() != log.lines().nth(5), "{file}: {log}");
            let longest_life = log.lines().counts().into_values().max();
            assert!(longest_life > Some(9), "{file}: {log}");
        }
    }
}

#[test]
fn each_fork_of_python_has_random_numbers_of_its_own() {
    needs!("python3");
    let folder = forty_inputs();
    let log = folder.path("log").display().to_string();
    folder.write(
        "a.py",
        format!("import random\nprint(input())\nprint(random.random(), file=open({log:?}, 'a'))"),
    );
    folder.run(&format!("{STRESS} --program a.py")).success();
    assert!(folder.read("log").lines().all_unique());
}

#[test]
fn check_forks_a_validator_that_it_has_to_ask_again_and_again() {
    needs!("python3");
    let folder =
        TestWorkspace::with_format("n: u32 in 1..=2e4\nrest: [u8 in 7..=8; n]", "1\n7\n", "1\n");
    let log = folder.path("log").display().to_string();
    folder.script("first", "read n; echo $n").write(
        "validator.py",
        format!(
            "import os\nif int(input()) > 10_000:\n    \
             print(os.getppid(), file=open({log:?}, 'a'), flush=True)\n    exit(3)\n"
        ),
    );
    folder.run("check --program first --validator validator.py --jobs 1").success();
    let log = folder.read("log");
    assert!(log.lines().next() != log.lines().next_back(), "{log}");
}

#[test]
fn a_rejection_that_happens_only_in_a_fork_discards_no_input() {
    needs!("python3");
    let folder = forty_inputs();
    // Only a fork has a parent that is the same program.
    let is_fresh = "os.readlink(f'/proc/{os.getppid()}/exe') != os.readlink('/proc/self/exe')";
    for rules in [
        format!("assert int(input()) != 2\nassert {is_fresh}"),
        format!("exit(0 if int(input()) != 2 and {is_fresh} else 3)"),
    ] {
        folder.write("validator.py", format!("import os\n{rules}\n"));
        let report = folder.json(&format!("{STRESS} --program first --validator validator.py"), 0);
        assert_eq!(report["runs"], 39, "{rules}");
    }
}

/// Writes a solution that runs `script` (see `fixtures/scripted.rs`) on the input 30, and is right
/// on all other inputs.
fn write_misbehaving_solution(folder: &TestWorkspace, script: &str) {
    let scripted =
        std::fs::read_to_string(repository().join("tests/fixtures/scripted.rs")).unwrap();
    let reads = format!(
        "io::stdin().read_line(&mut line).unwrap(); \
         line = if line.trim() == \"30\" {{ {script:?}.into() }} else {{ format!(\"say {{line}}\") }};"
    );
    folder
        .write("a.rs", scripted.replacen("io::stdin().read_line(&mut line).unwrap();", &reads, 1));
}

#[test]
fn a_program_that_misbehaves_gets_the_verdict_of_a_fresh_process() {
    let folder = forty_inputs();
    folder.write("cases/30.in", "30\n7 7\n").write("cases/30.ans", "30\n");
    let child = folder.path("child").display().to_string();
    let limits = "--program a.rs --time-limit-ms 1000 --memory-limit-mib 64 --output-limit-mib 1";
    for (script, verdict) in [
        ("spin", "TLE"),
        ("flood", "OLE"),
        ("fill 200; say 30", "MLE"),
        ("abort", "RE"),
        ("litter; say 31", "WA"),
        (&format!("setsid sign {child}, sleep; await {child}; say 30"), "AC"),
    ] {
        write_misbehaving_solution(&folder, script);
        let status = (verdict != "AC").into();
        assert_eq!(
            folder.json(&format!("check --only 30 {limits}"), status)["results"][0]["verdict"],
            verdict
        );
        // Empty the file, so that the run under `stress` waits for a child of its own.
        folder.write("child", "");
        let report = folder.json(&format!("{STRESS} {limits} --brute first"), status);
        assert_eq!(report["failure"]["verdict"].as_str().unwrap_or("AC"), verdict, "{script}");
    }
    assert_eq!(count_running(&folder.read("child")), 0);
}

#[test]
fn no_server_or_fork_outlives_a_runner_that_is_killed() {
    let folder = forty_inputs();
    let [fork, server] = ["fork", "server"].map(|name| folder.path(name).display().to_string());
    let source = format!(
        "fn main() {{
            let n = std::io::stdin().lines().next().unwrap().unwrap();
            if n != \"30\" {{ return println!(\"{{n}}\"); }}
            std::fs::write({server:?}, std::os::unix::process::parent_id().to_string()).unwrap();
            std::fs::write({fork:?}, std::process::id().to_string()).unwrap();
            std::thread::sleep(std::time::Duration::from_secs(60));
        }}"
    );
    folder.write("a.rs", source).write("fork", "");
    let runner =
        folder.start(&format!("{STRESS} --program a.rs --brute first --time-limit-ms 50000"));
    wait_until(|| !folder.read("fork").is_empty());
    runner.signal("KILL");
    wait_until(|| !is_running(&folder.read("fork")) && !is_running(&folder.read("server")));
}

#[test]
fn a_failure_that_happens_only_in_a_fork_is_not_reported() {
    let folder = forty_inputs();
    // Only a fork has a parent that is the same program.
    let source = "fn main() {
        let n = std::io::stdin().lines().next().unwrap().unwrap();
        let parent = format!(\"/proc/{}/exe\", std::os::unix::process::parent_id());
        assert!(std::fs::read_link(parent).unwrap() != std::env::current_exe().unwrap());
        println!(\"{n}\");
    }";
    assert_eq!(
        folder.write("a.rs", source).json(&format!("{STRESS} --program a.rs --brute first"), 0)["runs"],
        40
    );
}
