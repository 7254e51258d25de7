//! A workspace to run the runner in.

mod installed;
#[cfg(unix)]
mod processes;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use installed::*;
pub use predicates::prelude::*;
pub use predicates::str::contains;
#[cfg(unix)]
pub use processes::*;

pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
pub const DOUBLE_IN_PYTHON: &str = "print(2 * int(input()))\n";
/// How long a test waits for a command before it fails.
pub const PATIENCE: Duration = Duration::from_secs(600);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn shared_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

/// Compiles `fixtures/scripted.rs`, a program that does whatever its input says, and returns its
/// path.
pub fn scripted_program() -> String {
    static LOCK: Mutex<()> = Mutex::new(());
    let _only_one = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let source = repository().join("tests/fixtures/scripted.rs");
    let program = shared_folder().join("scripted").with_extension(std::env::consts::EXE_EXTENSION);
    let modified = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
    if modified(&program) < modified(&source) {
        let staging = tempfile::tempdir_in(shared_folder()).unwrap();
        let staged = staging.path().join("scripted");
        Command::new("rustc")
            .args(["-O", "--edition=2021", "-o"])
            .args([&staged, &source])
            .assert()
            .success();
        fs::rename(staged, &program).unwrap();
    }
    program.to_str().unwrap().into()
}

pub struct TestWorkspace(tempfile::TempDir);

impl TestWorkspace {
    /// A workspace that offers this repository's shared-io and kit, and has no problems yet.
    pub fn new() -> Self {
        let workspace = Self(tempfile::TempDir::with_prefix("workspace-").unwrap());
        let [shared_io, kit] = ["shared-io", "xtask/kit"].map(|path| repository().join(path));
        workspace.write(
            "Cargo.toml",
            format!(
                "[workspace]\nmembers = ['crates/*']\nresolver = '3'\n\n[workspace.dependencies]\n\
                 shared-io.path = {shared_io:?}\ngridwalk-kit.path = {kit:?}\n\n\
                 [profile.release]\nopt-level = 0\n\n[workspace.metadata.judge]\nmemory-limit-mib = 64\n"
            ),
        );
        // Reuse this repository's lock file, so that the dependencies are versions that are already
        // downloaded.
        fs::copy(repository().join("Cargo.lock"), workspace.path("Cargo.lock")).unwrap();
        fs::create_dir(workspace.path("tmp")).unwrap();
        workspace
    }

    /// A workspace with one problem, `p`, that has these settings and echoes its input.
    pub fn with_settings(settings: &str) -> Self {
        let workspace = Self::new();
        workspace.problem("p", ECHO, &format!("[package.metadata.judge]\n{settings}"));
        workspace
    }

    /// An empty folder with no workspace.
    pub fn plain() -> Self {
        let folder = Self::new();
        for file in ["Cargo.toml", "Cargo.lock"] {
            fs::remove_file(folder.path(file)).unwrap();
        }
        folder
    }

    /// A folder with no workspace, but with a format file and one sample.
    pub fn with_format(format: &str, sample: &str, answer: &str) -> Self {
        let folder = Self::plain();
        folder.write("format.txt", format).write("cases/1.in", sample).write("cases/1.ans", answer);
        folder
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    pub fn append(&self, path: &str, more: &str) -> &Self {
        self.write(path, self.read(path) + more + "\n")
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn manifest(&self, name: &str, more: &str) -> &Self {
        let package =
            format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{more}\n");
        self.write(&format!("crates/{name}/Cargo.toml"), package)
    }

    pub fn problem(&self, name: &str, source: &str, manifest: &str) -> &Self {
        self.manifest(name, manifest).write(&format!("crates/{name}/src/main.rs"), source)
    }

    pub fn library(&self, name: &str, source: &str, manifest: &str) -> &Self {
        self.manifest(name, manifest).write(&format!("crates/{name}/src/lib.rs"), source)
    }

    pub fn case(
        &self,
        problem: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) -> &Self {
        let base = format!("crates/{problem}/cases/{name}");
        self.write(&format!("{base}.in"), input).write(&format!("{base}.ans"), answer)
    }

    /// Copies a folder of `tests/fixtures` to `crates`, without the `.txt` that hides a file from Cargo.
    pub fn fixture(&self, name: &str) -> &Self {
        let source = repository().join("tests/fixtures").join(name);
        for entry in walkdir::WalkDir::new(&source)
            .into_iter()
            .map(Result::unwrap)
            .filter(|e| e.path().is_file())
        {
            let inner = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
            self.write(
                &format!("crates/{name}/{}", inner.replace(".toml.txt", ".toml")),
                fs::read(entry.path()).unwrap(),
            );
        }
        self
    }

    #[cfg(unix)]
    pub fn script(&self, path: &str, body: &str) -> &Self {
        // Have a shell write the file. If this process wrote it, another test's forked child could
        // inherit the open file, and running the script would fail with "Text file busy".
        let write = "cat > \"$0\" && chmod +x \"$0\"";
        Command::new("/bin/sh")
            .env("PATH", path_with_utilities())
            .args(["-c", write])
            .arg(self.path(path))
            .write_stdin(format!("#!/bin/sh\n{body}\n"))
            .assert()
            .success();
        self
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = self.program(assert_cmd::cargo::cargo_bin!("xtask"));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// A command that runs any program in this workspace, with the same environment as the runner
    /// gets.
    pub fn program(&self, path: impl AsRef<Path>) -> std::process::Command {
        let mut command = std::process::Command::new(path.as_ref());
        command
            .current_dir(self.0.path())
            .env("TMPDIR", self.path("tmp"))
            .env("XDG_CACHE_HOME", self.path(".cache"));
        command.env("CARGO_NET_OFFLINE", "true").env("PATH", path_with_utilities());
        for name in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "GITHUB_WORKSPACE",
            "CARGO_TARGET_DIR",
            "CLICOLOR_FORCE",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn xtask(&self, arguments: &str) -> Command {
        let mut command = Command::from_std(self.command(arguments));
        command.timeout(PATIENCE);
        command
    }

    /// Like [`Self::run`], but in a subfolder.
    pub fn run_in(&self, folder: &str, arguments: &str) -> Assert {
        self.xtask(arguments).current_dir(self.path(folder)).assert()
    }

    pub fn run(&self, arguments: &str) -> Assert {
        self.xtask(arguments).assert()
    }

    /// Runs a command with `--json`, expects its exit status, and returns the report.
    #[track_caller]
    pub fn json(&self, arguments: &str, status: i32) -> Value {
        self.run(&format!("{arguments} --json report.json")).code(status);
        serde_json::from_str(&self.read("report.json")).unwrap()
    }

    /// The results of `check` with the scripted program as `p`'s solution.
    #[track_caller]
    pub fn judge_scripted(&self, options: &str, status: i32) -> Vec<Value> {
        let report =
            self.json(&format!("check p --program '{}' {options}", scripted_program()), status);
        report["results"].as_array().unwrap().clone()
    }

    /// Starts the runner with its stdout and stderr in the file `log`.
    pub fn start(&self, arguments: &str) -> Background {
        let log = fs::File::create(self.path("log")).unwrap();
        let mut command = self.command(arguments);
        Background(
            command
                .stdin(Stdio::null())
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        )
    }
}

pub struct Background(Child);

impl Background {
    /// Sends the runner the signal `name`, waits for it to end, and returns its exit status.
    #[cfg(unix)]
    pub fn signal(mut self, name: &str) -> Option<i32> {
        Command::new("/bin/sh")
            .args(["-c", &format!("kill -{name} {}", self.0.id())])
            .assert()
            .success();
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE / 5, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Formats each result as `case:verdict`, with spaces between them.
pub fn verdicts(results: &[Value]) -> String {
    let each = results
        .iter()
        .map(|result| format!("{}:{}", text(&result["case"]), text(&result["verdict"])));
    each.collect::<Vec<_>>().join(" ")
}

pub fn results(report: &Value) -> &[Value] {
    report["results"].as_array().unwrap()
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Whether `object` has `key` with the value null. Indexing cannot tell, since it gives null for a
/// missing key too.
pub fn is_null(object: &Value, key: &str) -> bool {
    object.get(key) == Some(&Value::Null)
}

pub fn stdout(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}
