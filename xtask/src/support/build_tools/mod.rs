//! Running the tools that the runner relies on: Cargo, compilers and git.

mod trouble;

pub use trouble::{Cause, MachineTrouble};

use crate::support::text::{mebibytes, printable};
use anyhow::{Context, Result, bail, ensure};
use gridwalk_exec::{CancelToken, Exit, Running, Scratch, Stopwatch, is_executable};
use serde::Deserialize;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// The limit on the size of any one file that a compiler writes.
const LARGEST_FILE_BYTES: u64 = 2 << 30;
/// If a compiler fails and its folder has fewer free bytes than this, the failure is blamed on a
/// full disk.
const LEAST_FREE_BYTES: usize = 8 << 20;
/// The start of the line that Cargo prints when it has to wait for a lock. Cargo prints nothing
/// more until it has the lock.
const WAITING_FOR_A_LOCK: &str = "Blocking waiting for file lock";

pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // With `CARGO_TERM_QUIET` on, Cargo would not print that it is waiting for a lock, and the
    // runner needs to see that line.
    command.env("CARGO_TERM_QUIET", "false").env("CARGO_TERM_COLOR", "never");
    command
}

/// Returns `path` if it is a file. On Windows the path with `.exe` added is tried too, so `a` finds
/// `a.exe`.
pub fn file_at(path: &Path) -> Option<PathBuf> {
    let with_suffix = OsString::from_iter([path.as_os_str(), EXE_SUFFIX.as_ref()]);
    [path.into(), with_suffix.into()].into_iter().find(|path: &PathBuf| path.is_file())
}

/// Finds the program that a command's first word names. A bare name is looked up on the `PATH`. A
/// name with folders in it is found only if it is an absolute path.
pub fn find_installed(name: &OsStr) -> Option<PathBuf> {
    if Path::new(name).components().count() > 1 {
        return file_at(name.as_ref()).filter(|path| path.is_absolute());
    }
    let folders = std::env::var_os("PATH")?;
    let mut files =
        std::env::split_paths(&folders).filter_map(|folder| file_at(&folder.join(name)));
    files.find(|file| is_executable(file))
}

/// A Cargo command that runs in `folder`. The folder decides which toolchain and which Cargo
/// configuration files apply.
pub fn cargo_in(folder: &Path, subcommand: &str) -> Command {
    let mut command = cargo();
    command.arg(subcommand).current_dir(folder);
    command
}

/// Runs a tool that compiles nothing, such as git, and returns its stdout. If the tool fails, the
/// error includes its stderr. The tool keeps access to the terminal, so it can ask for a password.
pub fn output_of(command: &mut Command, cancel: &CancelToken) -> Result<Vec<u8>> {
    cancel.check()?;
    let started =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = started.with_context(|| format!("cannot run {}", name_of(command)))?;
    let (stdout, stderr) =
        child.stdout.take().zip(child.stderr.take()).context("a tool's output is missing")?;
    let mut printed = CapturedOutput::reading(stdout, stderr);
    while printed.receive(&mut |_| {}) {
        if cancel.is_cancelled() {
            let _ = child.kill();
            break;
        }
    }
    let status = child.wait()?;
    cancel.check()?;
    let [stdout, stderr] = printed.texts;
    ensure!(status.success(), "{} failed:\n{}", name_of(command), printable(stderr).trim_end());
    Ok(stdout)
}

/// The limits on compiling one program or library, from the table
/// `[workspace.metadata.judge.build]`. The memory limit applies to each process separately, since
/// Cargo runs a compiler on every core.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct BuildLimits {
    time_limit_ms: NonZeroU32,
    memory_limit_mib: NonZeroU32,
    output_limit_mib: NonZeroU32,
}

impl Default for BuildLimits {
    fn default() -> Self {
        let [time_limit_ms, memory_limit_mib, output_limit_mib] =
            [120_000, 4096, 32].map(|limit| NonZeroU32::new(limit).expect("it is not zero"));
        Self { time_limit_ms, memory_limit_mib, output_limit_mib }
    }
}

/// What a compiler printed, and whether it succeeded.
#[derive(Clone, PartialEq)]
pub struct Output {
    pub is_success: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// How a build ended.
pub struct Ended {
    pub output: Output,
    /// If the build was stopped for exceeding a limit, a message that says which limit.
    pub stopped: Option<String>,
}

/// Runs a compiler under `limits`. If the compiler exceeds a limit, it is stopped, and the result
/// is a failed `Output` whose stderr gives the reason. A failure that is not the source's fault,
/// such as a full disk, is returned as the error [`MachineTrouble`].
///
/// The compiler and every process that it starts end when the runner ends, even if the runner is
/// killed.
pub fn compile(command: &Command, limits: BuildLimits, cancel: &CancelToken) -> Result<Output> {
    let Ended { output, stopped } = compile_in_steps(command, limits, cancel, &mut |_| false)?;
    Ok(match stopped {
        Some(why) => Output { stdout: Vec::new(), stderr: why.into_bytes(), ..output },
        None => output,
    })
}

/// Like [`compile`], but for Cargo, which compiles many crates in one run.
///
/// `ends_a_step` is called with each line of stdout and stderr as the line arrives. When it returns
/// true, the time and the output are counted from zero again, so each crate gets the full limits.
/// Time that Cargo spends waiting for a lock is not counted.
pub fn compile_in_steps(
    command: &Command,
    limits: BuildLimits,
    cancel: &CancelToken,
    ends_a_step: &mut dyn FnMut(&str) -> bool,
) -> Result<Ended> {
    cancel.check()?;
    let time = Duration::from_millis(limits.time_limit_ms.get().into());
    let [memory_bytes, output_bytes] =
        [limits.memory_limit_mib, limits.output_limit_mib].map(|mib| u64::from(mib.get()) << 20);
    let (stdin, _) = io::pipe()?;
    let (stdout_reader, stdout) = io::pipe()?;
    let (stderr_reader, stderr) = io::pipe()?;
    let streams = [stdin.into(), stdout.into(), stderr.into()];
    let mut running = Running::compiler(command, memory_bytes, LARGEST_FILE_BYTES, streams)?;
    let mut printed = CapturedOutput::reading(stdout_reader, stderr_reader);

    let (mut step, mut printed_before, mut exceeded_limit) = (Stopwatch::start(), 0, None);
    let (mut is_open, mut is_waiting) = (true, false);
    let run = loop {
        cancel.check()?;
        if is_waiting {
            step = Stopwatch::start();
        }
        let mut is_step = false;
        let mut on_line = |line: &str| {
            is_step |= ends_a_step(line);
            is_waiting = line.trim_start().starts_with(WAITING_FOR_A_LOCK);
        };
        if is_open {
            is_open = printed.receive(&mut on_line);
        }
        if is_step {
            (step, printed_before) = (Stopwatch::start(), printed.len());
        } else if printed.len() - printed_before > output_bytes {
            exceeded_limit = Some((
                format!("printed more than {}", mebibytes(output_bytes)),
                "output-limit-mib",
            ));
        } else if step.elapsed() > time {
            exceeded_limit =
                Some((format!("took more than {} ms", time.as_millis()), "time-limit-ms"));
        }
        if exceeded_limit.is_some() {
            running.stop();
            break running.wait(cancel)?;
        }
        // Call `wait_for` even while the compiler's pipes are still open. On Windows, that call is
        // what enforces the memory limit, and what ends any child processes that the compiler
        // leaves behind.
        if !is_open || printed.was_quiet {
            let timeout = if is_open { Duration::ZERO } else { CANCEL_CHECK_INTERVAL };
            let ended = running.wait_for(timeout)?;
            if !is_open && let Some(run) = ended {
                break run;
            }
        }
    };
    let name = name_of(command);
    match &run.exit {
        Exit::NotStarted(why) => bail!("{why}"),
        Exit::Stopped if exceeded_limit.is_none() => {
            exceeded_limit =
                Some((format!("used more than {}", mebibytes(memory_bytes)), "memory-limit-mib"));
        }
        Exit::Crashed(how) => {
            printed.texts[1].extend(format!("{name} was ended by {how}\n").bytes())
        }
        _ => {}
    }
    let has_failed = exceeded_limit.is_some() || run.exit != Exit::Status(0);
    let [stdout, stderr] = printed.texts;
    if has_failed {
        require_room_in(&std::env::temp_dir())?;
        if exceeded_limit.is_none()
            && let Some(trouble) = MachineTrouble::find(&run.exit, &stdout, &stderr)
        {
            bail!(trouble);
        }
    }
    let stopped = exceeded_limit.map(|(what, key)| {
        format!("{name} {what}, and was stopped; the limit is `{key}` under [workspace.metadata.judge.build]")
    });
    Ok(Ended { output: Output { is_success: !has_failed, stdout, stderr }, stopped })
}

/// Returns an error if `folder` is nearly full or cannot be written. This is called after a
/// compiler that wrote to the folder has failed. The compiler's messages may not say that the disk
/// is full, or may say so in another language than English.
pub fn require_room_in(folder: &Path) -> Result<()> {
    let probe = Scratch::inside(folder).and_then(|s| s.require_room_for(LEAST_FREE_BYTES));
    let Err(error) = probe else { return Ok(()) };
    let cause = match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => Cause::FullDisk,
        _ => Cause::BadDisk,
    };
    bail!(MachineTrouble::new(cause, &format!("{error:#}")))
}

/// What a tool has printed so far: its stdout at index 0, and its stderr at index 1.
struct CapturedOutput {
    texts: [Vec<u8>; 2],
    /// For each of `texts`, the offset at which its last, unfinished line starts.
    line_starts: [usize; 2],
    /// Chunks of output from the threads that read the pipes. Each comes with its index in `texts`.
    pieces: Receiver<(usize, Vec<u8>)>,
    /// Whether the last call of `receive` got no output.
    was_quiet: bool,
}

impl CapturedOutput {
    fn reading(stdout: impl Read + Send + 'static, stderr: impl Read + Send + 'static) -> Self {
        fn forward(which: usize, mut pipe: impl Read, sender: SyncSender<(usize, Vec<u8>)>) {
            let mut bytes = [0; 1 << 16];
            while let Ok(len @ 1..) = pipe.read(&mut bytes) {
                if sender.send((which, bytes[..len].to_vec())).is_err() {
                    break;
                }
            }
        }
        let (first, pieces) = mpsc::sync_channel(16);
        let second = first.clone();
        thread::spawn(|| forward(0, stdout, first));
        thread::spawn(|| forward(1, stderr, second));
        Self { texts: Default::default(), line_starts: [0; 2], pieces, was_quiet: false }
    }

    /// Waits briefly for more output, and calls `on_line` with each line that the new output
    /// completes. Returns false once both stdout and stderr are closed.
    fn receive(&mut self, on_line: &mut dyn FnMut(&str)) -> bool {
        let received = self.pieces.recv_timeout(CANCEL_CHECK_INTERVAL);
        self.was_quiet = received.is_err();
        let (which, piece) = match received {
            Ok(received) => received,
            Err(error) => return error == RecvTimeoutError::Timeout,
        };
        let (text, start) = (&mut self.texts[which], &mut self.line_starts[which]);
        text.extend_from_slice(&piece);
        if let Some(after_last_line) = piece.iter().rev().position(|&byte| byte == b'\n') {
            let end = text.len() - after_last_line;
            String::from_utf8_lossy(&text[*start..end]).lines().for_each(on_line);
            *start = end;
        }
        true
    }

    fn len(&self) -> u64 {
        (self.texts[0].len() + self.texts[1].len()) as u64
    }
}

fn name_of(command: &Command) -> String {
    Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string()
}
