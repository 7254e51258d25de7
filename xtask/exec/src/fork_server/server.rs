//! The runner's side of one fork server.

use super::protocol::{Reply, SERVE_VARIABLE};
use crate::{Limits, Program, Run, Running, Stream, Usage, scratch, system};
use anyhow::Result;
use sendfd::SendWithFd;
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/fork-server.so"));
const PYTHON_SERVER: &str = include_str!("python.py");
const LONGEST_START: Duration = Duration::from_secs(5);
/// A run that takes longer gains nothing from a fork, and is left to a fresh process.
const LONGEST_RUN: Duration = Duration::from_millis(250);

/// Dropping it ends the server and all that it has started.
pub struct Server {
    /// The server runs under a launcher like any program, so its memory is watched, and it ends with the runner.
    _running: Running,
    socket: UnixStream,
    limits: Limits,
}

impl Server {
    /// `None` if the program cannot be served.
    pub fn start(program: &Program, limits: Limits, folder: &Path) -> Result<Option<Self>> {
        let Some(program) = as_server(program) else { return Ok(None) };
        let (socket, theirs) = UnixStream::pair()?;
        let nowhere = || File::options().write(true).open("/dev/null").map(Stream::from);
        let streams = [theirs.into(), nowhere()?, nowhere()?];
        let running = program.start(limits.with_time(Limits::FOREVER), folder, streams)?;
        let mut server = Self { _running: running, socket, limits };
        server.socket.set_read_timeout(Some(LONGEST_START))?;
        let is_ready = server.receive().is_some();
        server.socket.set_read_timeout(Some(LONGEST_RUN.min(limits.wall)))?;
        Ok(is_ready.then_some(server))
    }

    /// `None` unless the run ended quickly, left no process, and stayed well within its limits. The
    /// server must then be dropped.
    pub fn run(&mut self, streams: [Stream; 3]) -> Option<Run> {
        let started = Instant::now();
        self.socket.send_with_fd(&[0], &streams.each_ref().map(AsRawFd::as_raw_fd)).ok()?;
        let reply = self.receive()?;
        let [_, stdout, stderr] = streams.map(File::from);
        let usage = Usage {
            cpu: Duration::from_micros(reply.cpu_microseconds.try_into().ok()?),
            wall: started.elapsed(),
            memory_bytes: u64::try_from(reply.memory_kib).ok()? << 10,
            output_bytes: stdout.metadata().ok()?.len() + stderr.metadata().ok()?.len(),
        };
        // A fork is not charged for the program's start, or for the pages that it has not touched again.
        let is_near_a_limit = usage.cpu > self.limits.cpu / 2
            || usage.memory_bytes > self.limits.memory_bytes / 2
            || usage.output_bytes > self.limits.output_bytes;
        if is_near_a_limit || reply.has_left_processes != 0 {
            return None;
        }
        Some(Run { exit: system::describe(ExitStatus::from_raw(reply.status as i32)), usage })
    }

    fn receive(&mut self) -> Option<Reply> {
        let mut bytes = [0; size_of::<Reply>()];
        self.socket.read_exact(&mut bytes).ok()?;
        // SAFETY: a reply is only integers, so any bytes of its size are one.
        Some(unsafe { std::mem::transmute::<[u8; size_of::<Reply>()], Reply>(bytes) })
    }
}

/// The command that starts the program as a server, if it is of a kind that can be one.
fn as_server(program: &Program) -> Option<Program> {
    let executable = Path::new(&program.executable);
    let is_python = executable.file_name()?.to_string_lossy().starts_with("python");
    if is_python && program.arguments.first().is_some_and(|first| Path::new(first).is_file()) {
        let mut server = program.clone();
        server.arguments.splice(..0, ["-c".into(), PYTHON_SERVER.into(), library_path()?]);
        return Some(server);
    }
    // An installed program, such as `java`, does most of its starting after the point of the fork.
    if !scratch::holds(executable)
        || !loads_libraries(executable)
        || std::env::var_os("LD_PRELOAD").is_some()
    {
        return None;
    }
    let mut server = program.clone().with_variable(SERVE_VARIABLE.to_str().ok()?, "1");
    for (_, options) in server.environment.iter_mut().filter(|(name, _)| name == "ASAN_OPTIONS") {
        // AddressSanitizer would refuse to come second among the libraries.
        options.push(":verify_asan_link_order=0");
    }
    // Otherwise each child would look up anew every library function that it calls.
    Some(server.with_variable("LD_BIND_NOW", "1").with_variable("LD_PRELOAD", library_path()?))
}

/// Such an executable names the system's loader near its start. A static one or a script does not.
fn loads_libraries(executable: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(executable).and_then(|file| file.take(4096).read_to_end(&mut start));
    start.starts_with(b"\x7FELF") && String::from_utf8_lossy(&start).contains("/ld-linux")
}

/// The library is a file in this process's memory, so there is nothing to clean up.
fn library_path() -> Option<OsString> {
    static FILE: LazyLock<Option<File>> = LazyLock::new(|| {
        // SAFETY: the name is a C string.
        let descriptor = unsafe { libc::memfd_create(c"fork-server".as_ptr(), libc::MFD_CLOEXEC) };
        // SAFETY: the descriptor has just been made, so it has no other owner.
        let mut file = (descriptor >= 0).then(|| unsafe { File::from_raw_fd(descriptor) })?;
        file.write_all(LIBRARY).ok()?;
        Some(file)
    });
    Some(format!("/proc/{}/fd/{}", std::process::id(), FILE.as_ref()?.as_raw_fd()).into())
}
