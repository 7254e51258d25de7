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
/// A run that takes longer than this gains nothing from a fork, so it is abandoned and repeated in a fresh
/// process.
const LONGEST_RUN: Duration = Duration::from_millis(250);

/// A running fork server. Dropping this value ends the server and every process that the server has started.
pub struct Server {
    /// The server is started by a launcher, as any program is. So its memory is watched, and it ends when the
    /// runner does.
    _running: Running,
    socket: UnixStream,
    limits: Limits,
}

impl Server {
    /// Starts the program as a fork server. Returns `None` if this program cannot be one, or does not become
    /// ready.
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

    /// Runs one fork on these streams. Returns `None` if the run was slow, left a process behind, or came near a
    /// limit. After `None`, the caller must drop the server.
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
        // A fork's figures are too low: they leave out the program's start-up, and the inherited memory pages
        // that the fork has not touched. So half of the limit on time or memory already counts as near.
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
        // SAFETY: `Reply` has only integer fields, so any bytes of the right length are a valid `Reply`.
        Some(unsafe { std::mem::transmute::<[u8; size_of::<Reply>()], Reply>(bytes) })
    }
}

/// Returns the command that starts the program as a fork server, or `None` if this kind of program cannot be one.
fn as_server(program: &Program) -> Option<Program> {
    let executable = Path::new(&program.executable);
    let is_python = executable.file_name()?.to_string_lossy().starts_with("python");
    if is_python && program.arguments.first().is_some_and(|first| Path::new(first).is_file()) {
        let mut server = program.clone();
        server.arguments.splice(..0, ["-c".into(), PYTHON_SERVER.into(), library_path()?]);
        return Some(server);
    }
    // Only an executable in a scratch folder, where the runner keeps what it has built, is made a server. An
    // installed program, such as `java`, does most of its start-up after the point of the fork, and would gain
    // little.
    if !scratch::is_in_scratch_folder(executable)
        || !loads_libraries(executable)
        || std::env::var_os("LD_PRELOAD").is_some()
    {
        return None;
    }
    let mut server = program.clone().with_variable(SERVE_VARIABLE.to_str().ok()?, "1");
    for (_, options) in server.environment.iter_mut().filter(|(name, _)| name == "ASAN_OPTIONS") {
        // Without this option, AddressSanitizer refuses to run when another library is loaded before its own.
        options.push(":verify_asan_link_order=0");
    }
    // `LD_BIND_NOW` makes the server look up all library functions once. Otherwise each child would do that anew.
    Some(server.with_variable("LD_BIND_NOW", "1").with_variable("LD_PRELOAD", library_path()?))
}

/// Whether the executable is dynamically linked, which `LD_PRELOAD` needs. A dynamically linked executable has
/// the path of the system's loader near its start. A static executable or a script does not.
fn loads_libraries(executable: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(executable).and_then(|file| file.take(4096).read_to_end(&mut start));
    start.starts_with(b"\x7FELF") && String::from_utf8_lossy(&start).contains("/ld-linux")
}

/// Returns a path from which programs can load the fork server's library. The file exists only in this process's
/// memory, so there is nothing to delete afterwards.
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
