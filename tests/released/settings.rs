//! Limits and comparisons, from the workspace's manifest, the problem's and the command line.

use super::support::Workspace;

/// Expects `verdict` twice: with `setting` in the manifest, and with the same setting as a
/// command-line option.
#[track_caller]
fn set_both_ways(workspace: &Workspace, setting: &str, input: &str, answer: &str, verdict: &str) {
    workspace.set_echo_settings(setting);
    workspace.judge("echo", input, answer, verdict);
    workspace.set_echo_settings("");
    let option = setting.replace(" = true", "").replace(" = ", " ").replace('"', "");
    workspace.judge(&format!("echo --{option}"), input, answer, verdict);
}

#[test]
fn each_comparison_changes_the_verdict() {
    let workspace = Workspace::open();
    for (setting, output, answer, without, with) in [
        ("compare = \"lines\"", "a b \r\n\n", "a b\n", "AC", "AC"),
        ("compare = \"tokens\"", "a\nb\n", "a  b\n", "WA", "AC"),
        ("compare = \"exact\"", "a \n", "a\n", "AC", "WA"),
        ("compare = \"exact\"", "a\n", "a\r\n", "AC", "AC"),
        ("ignore-case = true", "Yes\n", "YES\n", "WA", "AC"),
        ("absolute-tolerance = 1e-2", "0.005\n", "0\n", "WA", "AC"),
        ("absolute-tolerance = 1e-2", "1005\n", "1000\n", "WA", "WA"),
        ("relative-tolerance = 0.01", "1005\n", "1000\n", "WA", "AC"),
        ("relative-tolerance = 0.01", "0.006\n", "0.001\n", "WA", "WA"),
    ] {
        workspace.judge("echo", output, answer, without);
        set_both_ways(&workspace, setting, output, answer, with);
    }
}

#[test]
fn each_limit_changes_the_verdict() {
    let workspace = Workspace::open();
    // The workspace allows 20 seconds and 48 MiB.
    set_both_ways(&workspace, "time-limit-ms = 10", "spin for seconds: 10", "done", "TLE");
    workspace.judge("echo", "hold MiB: 64", "done", "MLE");
    set_both_ways(&workspace, "memory-limit-mib = 128", "hold MiB: 64", "done", "AC");
    workspace.judge("echo --compare tokens", "print blank MiB: 2", "done", "AC");
    set_both_ways(&workspace, "output-limit-mib = 1", "print blank MiB: 2", "done", "OLE");
}

#[test]
fn an_option_overrides_the_problem_and_the_problem_the_workspace() {
    let workspace = Workspace::open();
    let shared = "ignore-case = true\nabsolute-tolerance = 0.5\nrelative-tolerance = 0.5";
    let manifest = workspace.read("Cargo.toml").replace("memory-limit-mib = 48", shared);
    workspace.write("Cargo.toml", &manifest);
    workspace.judge("echo", "Yes 1.1", "YES 1", "AC");
    workspace.set_echo_settings("ignore-case = false");
    workspace.judge("echo", "Yes 1.1", "YES 1", "WA");
    workspace.judge("echo --ignore-case", "Yes 1.1", "YES 1", "AC");
    workspace.set_echo_settings("absolute-tolerance = false\nrelative-tolerance = false");
    workspace.judge("echo", "Yes 1.1", "YES 1", "WA");
    // With no memory limit set anywhere, it is 256 MiB.
    workspace.judge("echo", "hold MiB: 64", "done", "AC");
}

#[test]
fn the_greatest_values_are_taken_and_senseless_ones_refused() {
    let workspace = Workspace::open();
    workspace.set_echo_settings(
        "time-limit-ms = 3_600_000\nhelper-time-limit-ms = 3_600_000\nmemory-limit-mib = 65_536\n\
         output-limit-mib = 65_536\nrandom-cases = 100_000\nmax-size = 1_000_000_000\n\
         wrong = {}",
    );
    workspace.run("check echo", 0);
    for senseless in ["no-such-key = 1", "time-limit-ms = 0", "absolute-tolerance = -1"] {
        workspace.set_echo_settings(senseless);
        workspace.run("check echo", 2);
    }
}
