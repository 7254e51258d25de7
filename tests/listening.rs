//! `listen`, with real requests to a listener that the test starts.

use crate::importing::{payload, settings_of};
use crate::support::*;
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;

/// The headers that Competitive Companion sends.
pub const USUAL: &str =
    "Host: localhost:10043\r\nContent-Type: application/json\r\nOrigin: moz-extension://abc";

pub fn listener(workspace: &TestWorkspace) -> (Background, String) {
    let runner = workspace.start("listen --port 0");
    wait_until(|| workspace.read("log").contains('\n'));
    let address = workspace.read("log").split(' ').nth(2).unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    (runner, address)
}

/// Sends a raw HTTP request, and returns the reply's status code.
fn send(address: &str, request: &str) -> u16 {
    reply_to(address, request).split(' ').nth(1).unwrap().parse().unwrap()
}

pub fn reply_to(address: &str, request: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

fn post(address: &str, headers: &str, body: &str) -> u16 {
    send(
        address,
        &format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len()),
    )
}

/// Sends a problem, as Competitive Companion does when its button is clicked.
pub fn click(address: &str, payload: &serde_json::Value) {
    assert_eq!(post(address, USUAL, &payload.to_string()), 200);
}

#[test]
fn import_as_sorts_problems_into_contests_and_a_second_click_adds_samples() {
    let workspace = TestWorkspace::new();
    workspace.append("Cargo.toml", "import-as = '{contest}/{leter}'");
    workspace.run("listen --port 0").code(2).stderr(contains("`import-as` = "));
    workspace.write("Cargo.toml", workspace.read("Cargo.toml").replace("leter", "letter"));
    workspace.write(".templates-codeforces/src/main.rs", "fn main() {}");
    workspace.run("new cf7/c").success();
    let (_runner, address) = listener(&workspace);
    let page = |title: &str, letter: &str, inputs: &[&str]| {
        let tests: Vec<_> = inputs.iter().map(|i| json!({"input": i, "output": "0"})).collect();
        json!({"name": title, "group": "Codeforces - Раунд 7", "tests": tests, "timeLimit": 3000,
               "url": format!("https://example.org/contest/7/problem/{letter}")})
    };
    let mut with_files = page("B. Звон", "B", &["1"]);
    with_files["input"] = json!({"type": "file", "fileName": "in.txt"});
    with_files["output"] = json!({"type": "file", "fileName": "../out.txt"});
    click(&address, &with_files);
    click(&address, &page("A. Колокол", "A", &["1"]));
    wait_until(|| workspace.read("log").matches("Made ").count() == 2);
    let manifest = workspace.read("contests/cf7/b/Cargo.toml");
    assert!(manifest.contains("input-file = \"in.txt\"") && !manifest.contains("output-file"));
    assert_eq!(workspace.read("contests/cf7/a/src/main.rs"), "fn main() {}\n");

    workspace.write("contests/cf7/a/cases/sample-1.ans", "mended");
    let manifest = workspace.read("contests/cf7/a/Cargo.toml");
    click(&address, &page("A. The Bell", "A?locale=en", &["2", "1"]));
    click(&address, &page("C. Made Before", "C", &["3"]));
    wait_until(|| workspace.read("log").contains("already in contests/cf7/c"));
    assert!(workspace.read("contests/cf7/c/Cargo.toml").contains("time-limit-ms = 3000"));
    assert_eq!(workspace.list("contests/cf7"), ["a", "b", "c"]);
    assert_eq!(workspace.list("contests/cf7/a/cases").len(), 6);
    assert!(workspace.read("log").contains("sample-3.in has the input of sample-1"));
    assert_eq!(workspace.read("contests/cf7/a/cases/sample-3.ans"), "0\n");
    assert_eq!(workspace.read("contests/cf7/a/Cargo.toml"), manifest);
    let files = ["a/cases/sample-1.ans", "a/cases/sample-2.in", "c/cases/sample-1.in"];
    let texts = files.map(|file| workspace.read(&format!("contests/cf7/{file}")));
    assert_eq!(texts, ["mended", "2\n", "3\n"]);
}

#[test]
fn two_problems_stay_two_though_they_share_a_title_or_a_link() {
    let workspace = TestWorkspace::new();
    workspace.append("Cargo.toml", "import-as = '{contest}/{letter}'");
    workspace.run("new site/early").success();
    let (_runner, address) = listener(&workspace);
    let pages = [
        ("Sum", "p/1", "sum"),
        ("Sum", "p/2", "sum-2"),
        ("Early", "p/3", "early"),
        ("Early", "p/4", "early-2"),
        ("A. Duel", "duel/5", "a"),
        ("A. Duel", "duel/6", "a-2"),
        ("Max 一", "all", "max"),
        ("Max 二", "all", "max-2"),
    ];
    for (title, link, name) in [pages, pages].concat() {
        let (url, tests) =
            (format!("https://example.org/{link}"), [json!({"input": name, "output": ""})]);
        click(&address, &json!({"name": title, "group": "Site", "url": url, "tests": tests}));
    }
    let handled = |mark: &str| workspace.read("log").matches(mark).count();
    wait_until(|| handled("Made ") + handled(" is already in ") == 2 * pages.len());
    for (.., name) in pages {
        let cases = format!("contests/site/{name}/cases");
        assert_eq!(workspace.list(&cases), ["sample-1.ans", "sample-1.in"], "{name}");
        assert_eq!(workspace.read(&format!("{cases}/sample-1.in")).trim(), name);
    }
}

#[test]
fn a_sample_is_known_only_by_its_input_and_its_answer_together() {
    let workspace = TestWorkspace::new();
    let (_runner, address) = listener(&workspace);
    let mut page = payload("p");
    click(&address, &page);
    wait_until(|| workspace.read("log").contains("Made "));
    page["tests"] = json!([
        {"input": "1 2 \r\n", "output": "3"},
        {"input": "1 2\n", "output": "4\n"},
        {"input": "1  2\n", "output": "3\n"},
    ]);
    click(&address, &page);
    wait_until(|| workspace.read("log").contains("already in"));
    assert!(workspace.read("log").contains("got 2 new samples"), "{}", workspace.read("log"));
    let files = ["sample-1.ans", "sample-2.ans", "sample-3.in"];
    assert_eq!(
        files.map(|f| workspace.read(&format!("crates/p/cases/{f}"))),
        ["3\n", "4\n", "1  2\n"]
    );
}

#[test]
fn a_second_click_adds_samples_to_the_folder_that_holds_the_problems_cases() {
    let workspace = TestWorkspace::new();
    let (_runner, address) = listener(&workspace);
    click(&address, &payload("Bells"));
    wait_until(|| workspace.read("log").contains("Made "));
    let folder = workspace.path("crates/bells");
    std::fs::rename(folder.join("cases"), folder.join("test")).unwrap();
    click(&address, &payload("Bells"));
    wait_until(|| workspace.read("log").contains("is already in"));
    // A new folder `cases` would hide every case in `test`.
    assert!(!folder.join("cases").exists(), "{}", workspace.read("log"));
}

#[test]
fn a_whole_contest_arrives_at_once_and_a_second_click_changes_nothing() {
    let workspace = TestWorkspace::new();
    let (_runner, address) = listener(&workspace);
    let _stalled = TcpStream::connect(&address).unwrap();
    let click = |title: &str| assert_eq!(post(&address, USUAL, &payload(title).to_string()), 200);
    std::thread::scope(|scope| {
        for title in ["1195 华容道", "../x", "x", "A. Two Bells", "华容道"] {
            scope.spawn(move || click(title));
        }
    });
    wait_until(|| workspace.read("log").matches("Made ").count() == 5);
    assert_eq!(workspace.list("crates"), ["a-two-bells", "p1195", "p9", "x", "x-2"]);
    assert_eq!(settings_of(&workspace, "p1195")["title"], "1195 华容道");

    workspace.write("crates/p1195/src/main.rs", "my work");
    click("1195 华容道");
    wait_until(|| workspace.read("log").contains("already in crates/p1195"));
    assert_eq!(
        (workspace.read("crates/p1195/src/main.rs").as_str(), workspace.list("crates").len()),
        ("my work", 5)
    );
}

#[test]
fn what_a_web_page_could_send_is_refused() {
    let workspace = TestWorkspace::new();
    let (_runner, address) = listener(&workspace);
    let body = payload("Evil").to_string();
    let changes = [
        ("application/json", "text/plain", 415),
        ("moz-extension://abc", "https://example.org", 403),
        ("moz-extension://abc", "http://localhost", 403),
        ("moz-extension://abc", "null", 403),
        ("localhost:10043", "localhost.example.org:10043", 403),
        ("Host", "Guest", 403),
    ];
    for (usual, instead, status) in changes {
        assert_eq!(post(&address, &USUAL.replace(usual, instead), &body), status, "{instead}");
    }
    assert_eq!(post(&address, USUAL, "[]"), 400);
    assert_eq!(send(&address, &format!("OPTIONS / HTTP/1.1\r\n{USUAL}\r\n\r\n")), 405);
    assert_eq!(
        send(
            &address,
            &format!("POST / HTTP/1.1\r\n{USUAL}\r\nContent-Length: 99999999999\r\n\r\n")
        ),
        413
    );

    assert_eq!(post(&address, USUAL, &payload("Good").to_string()), 200);
    wait_until(|| workspace.read("log").contains("Made "));
    assert_eq!(workspace.list("crates"), ["good"]);
    #[cfg(unix)]
    assert_eq!(_runner.signal("INT"), Some(0));
}
