//! What `new` and `listen` make, from the built-in templates and from a user's.

use super::support::{Target, Workspace, column, finish, wait_for};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

fn payload(title: &str) -> String {
    let tests = json!([{"input": "1 2\n", "output": "1 2\n"}, {"input": "3", "output": "3"}]);
    let url = "https://example.org/contest/7/problem/A";
    json!({"name": title, "group": "Example - Round 7", "url": url, "tests": tests,
           "timeLimit": 15_000, "memoryLimit": 96})
    .to_string()
}

/// A problem's manifest, as Cargo reads it.
fn package(workspace: &Workspace, name: &str) -> Value {
    let command = workspace.command(env!("CARGO"), "metadata --no-deps --format-version 1");
    let metadata: Value = serde_json::from_str(&finish(command, "", 0)).unwrap();
    metadata["packages"].as_array().unwrap().iter().find(|p| p["name"] == name).unwrap().clone()
}

#[track_caller]
fn assert_holds_the_payload(workspace: &Workspace, name: &str, title: &str) {
    let settings = &package(workspace, name)["metadata"]["judge"];
    assert_eq!(settings["title"], title);
    assert_eq!(settings["url"], "https://example.org/contest/7/problem/A");
    assert_eq!([&settings["time-limit-ms"], &settings["memory-limit-mib"]], [15_000, 96]);
    assert_eq!(workspace.read(&format!("crates/{name}/cases/sample-1.in")), "1 2\n");
    assert_eq!(workspace.read(&format!("crates/{name}/cases/sample-2.ans")), "3\n");
}

#[test]
fn a_users_templates_are_filled_in() {
    let workspace = Workspace::open();
    workspace.write("page.json", &payload("A. \"Two\" Bells"));
    workspace.run("new two-bells --from page.json", 0);
    assert_holds_the_payload(&workspace, "two-bells", "A. \"Two\" Bells");
    let description = &package(&workspace, "two-bells")["description"];
    assert_eq!(description, "From my template: A. \"Two\" Bells");
    let heading = "// two-bells: A. \"Two\" Bells\n// https://example.org/contest/7/problem/A\n";
    assert!(workspace.read("crates/two-bells/src/main.rs").starts_with(heading));
    assert_eq!(workspace.read("crates/two-bells/notes/plan.txt"), "My plan for A. \"Two\" Bells\n");
    assert_eq!(column(&workspace.json("check two-bells", 0), "case"), ["sample-1", "sample-2"]);
}

#[test]
fn a_new_problem_has_files_to_fill_in_and_is_never_overwritten() {
    let workspace = Workspace::open();
    workspace.remove(".templates");
    workspace.run("new fresh", 0);
    // The first release made a generator and a brute force with each problem. As the changelog
    // says, they are now added on request.
    workspace.run("add generator fresh", 0);
    workspace.run("add brute fresh", 0);
    let targets = &package(&workspace, "fresh")["targets"];
    for name in ["fresh", "fresh-generate", "fresh-brute"] {
        assert!(targets.as_array().unwrap().iter().any(|target| target["name"] == name), "{name}");
    }
    for file in ["src/main.rs", "examples/generate.rs", "examples/brute.rs"] {
        assert!(workspace.path("crates/fresh").join(file).is_file(), "{file}");
    }
    workspace.write("crates/fresh/src/main.rs", "// my work");
    workspace.run("new fresh", 2);
    assert_eq!(workspace.read("crates/fresh/src/main.rs"), "// my work");
}

#[test]
fn a_folder_of_cases_and_an_icpc_package_are_imported() {
    let workspace = Workspace::open();
    workspace.write("folder/first.in", "1\n");
    workspace.write("folder/first.out", "2\n");
    workspace.run("new from-folder --from folder", 0);
    assert_eq!(workspace.read("crates/from-folder/cases/first.in"), "1\n");
    assert_eq!(workspace.read("crates/from-folder/cases/first.ans"), "2\n");

    workspace.write(
        "package/problem.yaml",
        "name: Packed\nlimits:\n  time_limit: 15\n  memory: 96\nvalidator_flags: float_tolerance 0.1\n",
    );
    workspace.write_case("package/data/sample/near", "yes  1.01\n", "YES\n1\n");
    workspace.write_case("package/data/secret/far", "yes 2\n", "yes 1\n");
    workspace.run("new packed --from package", 0);
    let settings = &package(&workspace, "packed")["metadata"]["judge"];
    assert_eq!(settings["title"], "Packed");
    assert_eq!([&settings["time-limit-ms"], &settings["memory-limit-mib"]], [15_000, 96]);
    let echo = workspace.build(Target::Binary, "echo");
    for (case, status) in [("near", 0), ("far", 1)] {
        workspace.run(&format!("check packed --program {echo} --only {case}"), status);
    }
}

/// Sends a problem to the listener, as Competitive Companion does.
fn click(port: u16, title: &str) {
    let body = payload(title);
    let request = format!(
        "POST / HTTP/1.1\r\nHost: localhost:{port}\r\nContent-Type: application/json\r\n\
         Origin: moz-extension://abc\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    assert_eq!(reply.split(' ').nth(1), Some("200"), "{reply}");
}

#[test]
fn listen_names_each_problem_after_its_title_and_makes_it_once() {
    let workspace = Workspace::open();
    let before = workspace.list("crates");
    let _runner = workspace.start("listen --port 0");
    let port = wait_for(|| {
        let log = workspace.read("log");
        let (_, rest) = log.split_once("127.0.0.1:")?;
        rest.split_once(|c: char| !c.is_ascii_digit())?.0.parse().ok()
    });
    for title in ["A. Two Bells", "A. Two Bells", "1195 华容道"] {
        click(port, title);
    }
    wait_for(|| workspace.read("log").contains("p1195").then_some(()));
    #[cfg(unix)]
    assert_eq!(_runner.interrupt(), Some(0));

    let mut made = workspace.list("crates");
    made.retain(|name| !before.contains(name));
    assert_eq!(made, ["a-two-bells", "p1195"]);
    assert_holds_the_payload(&workspace, "p1195", "1195 华容道");
}
