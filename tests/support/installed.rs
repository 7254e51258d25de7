//! Checks for the tools that tests need besides Rust and a linker. A test whose tool is missing is
//! skipped.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// If this environment variable is set, a missing tool fails the test. `.ci/run` sets it, so that
/// CI skips no test.
const REQUIRE_TOOLS: &str = "GRIDWALK_TESTS_REQUIRE_TOOLS";

/// Ends the test, as skipped, unless all these programs are installed: `needs!("gcc", "git")`.
macro_rules! needs {
    ($($tool:expr),+) => {
        if !($(crate::support::has($tool))&&+) {
            return;
        }
    };
}
pub(crate) use needs;

/// Whether a program is installed. If it is not, this says that a test, or a part of it, is skipped.
#[track_caller]
pub fn has(tool: &str) -> bool {
    // macOS has a `javac` and a `python3` that only tell you to install the real ones.
    let asked = Command::new(tool).arg("--version").stdin(Stdio::null()).output();
    let is_installed = asked.is_ok_and(|output| output.status.success());
    if !is_installed {
        assert!(env::var_os(REQUIRE_TOOLS).is_none(), "`{tool}` is not installed");
        say_skipped(&format!("`{tool}` is not installed"));
    }
    is_installed
}

pub fn say_skipped(why: &str) {
    let line = format!("SKIPPED in {}: {why}\n", std::thread::current().name().unwrap_or("a test"));
    // Write to stderr directly, since the test harness hides what `eprintln!` prints in a test that
    // passes.
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// The `PATH`, and after it the standard utilities that the tests' shell scripts call.
/// Every Unix has those, on the `PATH` or not.
pub fn path_with_utilities() -> OsString {
    static PATH: LazyLock<OsString> = LazyLock::new(|| {
        let links = super::shared_folder().join("utilities");
        std::fs::create_dir_all(&links).unwrap();
        #[cfg(unix)]
        for name in "awk cat chmod cmp cp cut dirname env grep head ln ls mkdir mv nice rm sed seq \
                     setsid sh sleep sort tail touch tr wc yes"
            .split(' ')
        {
            let places = ["/bin", "/usr/bin"].map(|folder| std::path::Path::new(folder).join(name));
            if let Some(utility) = places.iter().find(|path| path.exists()) {
                // Ignore errors, since the link exists already after the first run of the tests.
                let _ = std::os::unix::fs::symlink(utility, links.join(name));
            }
        }
        env::join_paths(env::split_paths(&env::var_os("PATH").unwrap()).chain([links])).unwrap()
    });
    PATH.clone()
}
