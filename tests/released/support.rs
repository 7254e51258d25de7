//! A copy of `workspace/` to run the runner in. These helpers share no code with the other tests,
//! so that changing those tests cannot weaken these.

use serde_json::Value;
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Workspace {
    root: PathBuf,
    _lock: File,
}

impl Workspace {
    /// Waits until no other test is using the copy, and then restores all its files except Cargo's
    /// builds.
    pub fn open() -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("released");
        fs::create_dir_all(&root).unwrap();
        let lock = File::create(root.with_extension("lock")).unwrap();
        lock.lock().unwrap();
        let workspace = Self { root, _lock: lock };
        for name in workspace.list("").iter().filter(|name| *name != "target") {
            workspace.remove(name);
        }
        workspace.remove("target/failures");
        workspace.remove("target/submissions");
        copy(&repository().join("tests/released/workspace"), &workspace.root);
        // Reuse this repository's lock file, so that the dependencies are versions that are already
        // downloaded.
        fs::copy(repository().join("Cargo.lock"), workspace.path("Cargo.lock")).unwrap();
        workspace
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn remove(&self, path: &str) {
        let path = self.path(path);
        if path.is_dir() {
            fs::remove_dir_all(path).unwrap();
        } else if path.exists() {
            fs::remove_file(path).unwrap();
        }
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let mut names: Vec<_> = entries.map(|e| e.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Writes `STEM.in` and `STEM.ans`.
    pub fn write_case(&self, stem: &str, input: &str, answer: &str) {
        self.write(&format!("{stem}.in"), input);
        self.write(&format!("{stem}.ans"), answer);
    }

    /// Replaces the settings of the problem `echo`, which are the last table in its manifest.
    pub fn set_echo_settings(&self, settings: &str) {
        let (path, header) = ("crates/echo/Cargo.toml", "[package.metadata.judge]\n");
        let manifest = self.read(path);
        let (package, _) = manifest.split_once(header).unwrap();
        self.write(path, &format!("{package}{header}{settings}\n"));
    }

    /// Builds a binary or an example, and returns its path from the workspace's root.
    pub fn build(&self, kind: Target, name: &str) -> String {
        let (option, folder) = match kind {
            Target::Binary => ("--bin", "target/release"),
            Target::Example => ("--example", "target/release/examples"),
        };
        finish(self.command(env!("CARGO"), &format!("build --release {option} {name}")), "", 0);
        format!("{folder}/{name}{EXE_SUFFIX}")
    }

    /// A command that runs `program` in the workspace. `arguments` are split at spaces.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(&self.root);
        command.env("CARGO_NET_OFFLINE", "true").env("CARGO_TARGET_DIR", self.path("target"));
        // Remove variables that would change the runner's behaviour. The `GIT_` ones are set within
        // a git hook, and would point git at this repository.
        let inherited = "GITHUB_ACTIONS GITHUB_STEP_SUMMARY GITHUB_WORKSPACE CLICOLOR_FORCE \
                         GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE";
        for name in inherited.split(' ') {
            command.env_remove(name);
        }
        command
    }

    pub fn xtask(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_xtask"), arguments)
    }

    /// Runs the runner, expects its exit status, and returns its stdout.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> String {
        finish(self.xtask(arguments), "", status)
    }

    /// As `run`, but returns the JSON report.
    #[track_caller]
    pub fn json(&self, arguments: &str, status: i32) -> Value {
        self.remove("report.json");
        self.run(&format!("{arguments} --json report.json"), status);
        serde_json::from_str(&self.read("report.json")).unwrap()
    }

    /// Checks a problem on one case, expects its verdict, and returns its result.
    #[track_caller]
    pub fn judge(&self, arguments: &str, input: &str, answer: &str, verdict: &str) -> Value {
        self.write_case("one/case", input, answer);
        let status = match verdict {
            "AC" => 0,
            "JE" => 2,
            _ => 1,
        };
        let report = self.json(&format!("check {arguments} --cases one"), status);
        assert_eq!(column(&report, "verdict"), [verdict], "{arguments}, on {input:?}: {report:#}");
        report["results"][0].clone()
    }

    /// Starts the runner with its stdout and stderr in the file `log`.
    pub fn start(&self, arguments: &str) -> Background {
        let log = File::create(self.path("log")).unwrap();
        let mut command = self.xtask(arguments);
        command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log);
        Background(command.spawn().unwrap())
    }
}

pub enum Target {
    Binary,
    Example,
}

/// Copies a folder. The files keep their modification times, so that Cargo does not rebuild them.
fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap().replace(".toml.txt", ".toml");
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(name));
            continue;
        }
        let text = fs::read_to_string(entry.path()).unwrap();
        let text = text.replace("REPOSITORY", repository().to_str().unwrap());
        let mut file = File::create(to.join(name)).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.set_modified(entry.metadata().unwrap().modified().unwrap()).unwrap();
    }
}

/// Runs a command on a short input, expects its exit status, and returns its stdout.
#[track_caller]
pub fn finish(mut command: Command, input: &str, status: i32) -> String {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b));
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{stdout}\n{stderr}");
    stdout.into_owned()
}

pub struct Background(pub Child);

impl Background {
    /// Presses Ctrl-C, and returns the exit status.
    #[cfg(unix)]
    pub fn interrupt(mut self) -> Option<i32> {
        let mut kill = Command::new("/bin/sh");
        kill.args(["-c", &format!("kill -INT {}", self.0.id())]);
        finish(kill, "", 0);
        wait_for(|| self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_for<T>(mut find: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(600), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

/// The value of `key` in each result of a `check` report.
#[track_caller]
pub fn column<'a>(report: &'a Value, key: &str) -> Vec<&'a str> {
    report["results"].as_array().unwrap().iter().map(|result| text(&result[key])).collect()
}
