//! On Unix, programs are started by *launchers*. A launcher is a second process of this same executable, which
//! uses little memory and runs one program at a time.
//!
//! The system counts a parent's memory in its child's peak memory, so the runner, which is large, must not be a
//! program's parent. A launcher also adopts any processes that its program leaves behind, and kills them even if
//! the runner itself is killed.

mod calls;
mod family;
mod launcher;

pub use calls::{free_bytes, shell_limits};
#[cfg(has_fork_server)]
pub use launcher::describe;
pub use launcher::serve_if_launcher;

use crate::program::Job;
use crate::{Activity, Limits, Run};
use anyhow::{Context, Result, bail};
use sendfd::SendWithFd;
use serde::{Deserialize, Serialize};
use std::env;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

pub type Stream = OwnedFd;

pub const ENDING_SIGNALS: [i32; 2] = [libc::SIGTERM, libc::SIGHUP];

/// The byte that the runner sends to ask a launcher for the running program's activity. It is a space. So if the
/// job has just ended, the launcher reads it as whitespace before the next job's JSON, and it does no harm.
const ASK_FOR_ACTIVITY: u8 = b' ';

/// A message from a launcher to the runner, sent as one line of JSON.
#[derive(Serialize, Deserialize)]
enum Reply {
    Activity(Activity),
    Ended(Run),
    Failed(String),
}

static IDLE: Mutex<Vec<Launcher>> = Mutex::new(Vec::new());

/// Ends the idle launchers and waits for them to exit. Then no launcher outlives the runner, and the shell's
/// `time` includes the CPU time of the programs that they ran.
pub fn wind_down() {
    drop(IDLE.lock().map(|mut idle| std::mem::take(&mut *idle)));
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0)
}

pub fn unenforced(limits: &Limits) -> Option<&'static str> {
    if !cfg!(target_os = "linux") {
        return Some(
            "on this system memory is judged only once a program ends, the stack may be smaller \
             than the memory limit, and a child that leaves its process group survives",
        );
    }
    shell_limits()
        .stack_bytes
        .is_some_and(|most| most < limits.memory_bytes)
        .then_some("the stack cannot be as large as the memory limit: see `ulimit -Hs`")
}

struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Launcher {
    fn spawn() -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // Prefer `/proc/self/exe`, which still leads to the running executable after a rebuild has replaced its
        // file.
        let link = Some(PathBuf::from("/proc/self/exe")).filter(|link| link.exists());
        let mut command = Command::new(link.map_or_else(env::current_exe, Ok)?);
        // Ctrl-C goes to the runner's process group. In a group of its own, the launcher survives it and can
        // clean up.
        command.arg(launcher::ARGUMENT).process_group(0);
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
        drop_cargos_library_path(&mut command)?;
        Ok(Self { process: command.spawn()?, socket: BufReader::new(ours) })
    }
}

/// Removes the folders that `cargo run` adds to `LD_LIBRARY_PATH`. Otherwise every program would waste time
/// searching them for libraries as it starts.
fn drop_cargos_library_path(command: &mut Command) -> Result<()> {
    const NAME: &str = "LD_LIBRARY_PATH";
    let (Some(paths), Some(_)) = (env::var_os(NAME), env::var_os("CARGO")) else {
        return Ok(());
    };
    let executable = env::current_exe()?;
    let is_cargos = |path: &Path| {
        executable.parent().is_some_and(|built| path.starts_with(built))
            || path.iter().any(|part| part == "rustlib" || part == "toolchains")
    };
    match env::join_paths(env::split_paths(&paths).filter(|path| !is_cargos(path)))? {
        rest if rest.is_empty() => command.env_remove(NAME),
        rest => command.env(NAME, rest),
    };
    Ok(())
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Write);
        let _ = self.process.wait();
    }
}

pub struct Running {
    /// `None` once the launcher has reported the end of the run and has been put back in `IDLE`.
    launcher: Option<Launcher>,
    reply: Vec<u8>,
    is_stopping: bool,
    run: Option<Run>,
}

impl Running {
    pub(crate) fn start(job: &Job, streams: [Stream; 3]) -> Result<Self> {
        let idle = IDLE.lock().ok().and_then(|mut idle| idle.pop());
        let launcher = idle.map_or_else(Launcher::spawn, Ok).context("cannot start a launcher")?;
        let mut request = serde_json::to_vec(job)?;
        request.push(b'\n');
        let mut socket = launcher.socket.get_ref();
        let sent = socket.send_with_fd(&request, &streams.each_ref().map(AsRawFd::as_raw_fd))?;
        socket.write_all(&request[sent..])?;
        Ok(Self { launcher: Some(launcher), reply: Vec::new(), is_stopping: false, run: None })
    }

    /// Waits at most `patience` for the program to end. Returns `None` if it is still running.
    pub fn wait_for(&mut self, patience: Duration) -> Result<Option<Run>> {
        if self.run.is_none() {
            self.read_reply(patience)?;
        }
        Ok(self.run.clone())
    }

    /// Returns the program's activity so far. Every field is zero once the program has ended.
    pub fn activity(&mut self) -> Result<Activity> {
        let Some(launcher) = self.launcher.as_ref().filter(|_| !self.is_stopping) else {
            return Ok(Activity::default());
        };
        launcher.socket.get_ref().write_all(&[ASK_FOR_ACTIVITY]).context("the launcher died")?;
        while self.run.is_none() {
            if let Some(activity) = self.read_reply(Duration::from_secs(1))? {
                return Ok(activity);
            }
        }
        Ok(Activity::default())
    }

    /// Waits at most `patience` for one reply from the launcher. A report of activity is returned. A report that
    /// the program has ended is stored in `self.run`.
    fn read_reply(&mut self, patience: Duration) -> Result<Option<Activity>> {
        let launcher = self.launcher.as_mut().context("the program has already ended")?;
        let patience = patience.max(Duration::from_micros(1));
        // macOS refuses to set a timeout once the launcher has exited. That is harmless, since the read then does
        // not block.
        let _ = launcher.socket.get_ref().set_read_timeout(Some(patience));
        match launcher.socket.read_until(b'\n', &mut self.reply) {
            Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                return Ok(None);
            }
            read => read?,
        };
        let line = std::mem::take(&mut self.reply);
        match serde_json::from_slice(&line).context("the launcher died")? {
            Reply::Activity(activity) => return Ok(Some(activity)),
            Reply::Failed(message) => bail!(message),
            Reply::Ended(run) => self.run = Some(run),
        }
        if let (false, Ok(mut idle)) = (self.is_stopping, IDLE.lock()) {
            idle.extend(self.launcher.take());
        }
        Ok(None)
    }

    /// Asks for the program to be killed, and returns at once. Call `wait_for` afterwards to get the result of
    /// the run.
    pub fn stop(&mut self) {
        self.is_stopping = true;
        if let Some(launcher) = &self.launcher {
            let _ = launcher.socket.get_ref().shutdown(Shutdown::Write);
        }
    }
}
