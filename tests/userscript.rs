//! The userscript, in a real browser, on pages that the test serves.
//!
//! A userscript manager is an extension that runs the script on the pages which it names, and sends its requests. The
//! test makes a small extension that does just those two things.

use crate::drafts::{FORMAT, PAGE, payload};
use crate::listening::{click, listener, reply_to};
use crate::support::*;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

const SEND_IN_BACKGROUND: &str =
    "function GM_xmlhttpRequest(request) { chrome.runtime.sendMessage(request); }";
const BACKGROUND: &str =
    "chrome.runtime.onMessage.addListener(({ method, url, headers, data }) => {
    fetch(url, { method, headers, body: data });
});";

/// The browser's processes are a group of their own, which ends with the test.
struct Browser(Child);

impl Drop for Browser {
    fn drop(&mut self) {
        let group = format!("kill -KILL -{}", self.0.id());
        let _ = std::process::Command::new("/bin/sh").args(["-c", &group]).status();
        let _ = self.0.wait();
    }
}

/// Starts a web server that answers every request with `page`, and returns the server's port.
fn serve(page: String) -> u16 {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let reply =
        format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n{page}");
    std::thread::spawn(move || {
        for mut stream in server.incoming().flatten() {
            let reply = reply.clone();
            std::thread::spawn(move || {
                let head = BufReader::new(&stream).lines().map_while(Result::ok);
                head.take_while(|line| !line.is_empty()).for_each(drop);
                let _ = stream.write_all(reply.as_bytes());
            });
        }
    });
    port
}

#[test]
fn opening_a_problem_drafts_it_and_the_page_itself_cannot_make_the_listener_write() {
    needs!("chromium");
    let workspace = TestWorkspace::new();
    let (_runner, address) = listener(&workspace);
    let link = format!("http://{address}/gridwalk.user.js");
    assert!(workspace.read("log").contains(&link));
    let reply =
        reply_to(&address, &format!("GET /gridwalk.user.js HTTP/1.1\r\nHost: {address}\r\n\r\n"));
    let script = reply.split_once("\r\n\r\n").unwrap().1;

    let patterns = script.lines().filter_map(|line| line.strip_prefix("// @match"));
    let manifest = json!({
        "manifest_version": 3, "name": "manager", "version": "1",
        "host_permissions": ["http://127.0.0.1/*"],
        "background": {"service_worker": "background.js"},
        "content_scripts": [{"matches": Vec::from_iter(patterns.map(str::trim)), "js": ["send.js", "script.js"]}],
    });
    workspace
        .write("manager/manifest.json", manifest.to_string())
        .write("manager/script.js", script);
    workspace
        .write("manager/send.js", SEND_IN_BACKGROUND)
        .write("manager/background.js", BACKGROUND);

    let [opened, other] =
        ["a", "b"].map(|task| format!("http://atcoder.jp/contests/c/tasks/{task}"));
    click(&address, &payload("Opened", &opened));
    click(&address, &payload("Other", &other));
    // The page tries to send a statement for the other problem. The reloads are for a browser
    // that shows the page before it has loaded the extension.
    let forged = json!({"url": other, "html": PAGE}).to_string();
    let port = serve(format!(
        "<meta http-equiv=refresh content=2>{PAGE}<script>fetch('http://{address}/statement', \
         {{method: 'POST', mode: 'no-cors', body: JSON.stringify({forged})}})</script>"
    ));
    let mut browser = workspace.program("chromium");
    browser.args(["--headless", "--disable-gpu", "--no-first-run", "--no-proxy-server"]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    browser.arg(format!("--user-data-dir={}", workspace.path("profile").display()));
    browser.arg(format!("--load-extension={}", workspace.path("manager").display()));
    // Resolve no host name except to the test's own server, so that the browser reaches nothing
    // else.
    browser.arg(format!("--host-resolver-rules=MAP atcoder.jp:80 127.0.0.1:{port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
    // Chromium's sandbox does not start as root. The owner of a file that the test has just made
    // tells whether it runs as root.
    if workspace.path("log").metadata().unwrap().uid() == 0 {
        browser.arg("--no-sandbox");
    }
    browser.env("HOME", workspace.path("profile"));
    browser.arg(&opened).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
    let _browser = Browser(browser.spawn().unwrap());

    wait_until(|| {
        workspace.read("log").contains("Drafted") && workspace.read("log").contains("a web page")
    });
    assert_eq!(workspace.read("crates/opened/format.txt"), FORMAT);
    assert!(!workspace.path("crates/other/format.txt").exists());
}
