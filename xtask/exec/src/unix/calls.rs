//! The system calls that std lacks.

use crate::program::{Job, Kind};
use crate::{ShellLimits, Usage};
use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::Duration;

/// Calls `getrlimit`. This is a macro because the type of `resource` differs from one Unix system to the next.
macro_rules! limit_on {
    ($resource:expr) => {{
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call only writes `limit`.
        unsafe { libc::getrlimit($resource, &mut limit) };
        limit
    }};
}

pub fn shell_limits() -> ShellLimits {
    let finite = |limit: libc::rlim_t| (limit != libc::RLIM_INFINITY).then_some(limit as _);
    // For the stack, file size and CPU time, only the hard limit matters, since `spawn` sets each program's soft
    // limit itself. It sets no limit on address space, so there the soft limit matters.
    let on_memory = [limit_on!(libc::RLIMIT_AS), limit_on!(libc::RLIMIT_DATA)];
    ShellLimits {
        limits_address_space: on_memory.iter().any(|limit| finite(limit.rlim_cur).is_some()),
        stack_bytes: finite(limit_on!(libc::RLIMIT_STACK).rlim_max),
        file_bytes: finite(limit_on!(libc::RLIMIT_FSIZE).rlim_max),
        cpu: finite(limit_on!(libc::RLIMIT_CPU).rlim_max).map(Duration::from_secs),
    }
}

/// Returns the limit on a program's stack: its memory limit, but at most half of the machine's memory. The C
/// library gives every new thread a stack as large as this limit, and the system refuses a stack that is larger
/// than the machine's memory.
fn stack_limit(memory_bytes: u64) -> u64 {
    static MACHINE_BYTES: LazyLock<Option<u64>> = LazyLock::new(|| {
        // SAFETY: the call touches no memory.
        let figure = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
        figure(libc::_SC_PHYS_PAGES)?.checked_mul(figure(libc::_SC_PAGESIZE)?)
    });
    MACHINE_BYTES.map_or(memory_bytes, |machine| memory_bytes.min(machine / 2))
}

/// Starts the job's program in a new process group. Returns the program's process id, which is also the group's
/// id.
pub fn spawn(job: &Job, streams: [OwnedFd; 3]) -> io::Result<i32> {
    let (mut command, limits) = (job.command(), job.limits);
    let stack =
        (job.kind == Kind::Judged).then(|| (libc::RLIMIT_STACK, stack_limit(job.stack_bytes())));
    // The limit on CPU time is a fallback for systems on which the launcher cannot watch a running program's time.
    // On Linux it can. Linux also checks this limit against a count of clock ticks, which runs ahead of the true
    // CPU time on a busy machine, so there the limit is doubled.
    let cpu_factor = if cfg!(target_os = "linux") { 2 } else { 1 };
    // Turn core dumps off. If Linux pipes dumps to a program such as apport, it ignores a limit of 0, but it does
    // skip the dump under a limit of 1.
    let core_bytes = if cfg!(target_os = "linux") { 1 } else { 0 };
    let resources = [
        (libc::RLIMIT_FSIZE, limits.output_bytes + 1),
        (libc::RLIMIT_CPU, cpu_factor * limits.cpu.as_secs() + 2),
        (libc::RLIMIT_CORE, core_bytes),
    ];
    let apply = move || {
        for (resource, most) in resources.into_iter().chain(stack) {
            let rlim_max = limit_on!(resource).rlim_max;
            let limit = libc::rlimit { rlim_cur: rlim_max.min(most as _), rlim_max };
            // SAFETY: the call only reads `limit`.
            unsafe { libc::setrlimit(resource, &limit) };
        }
        Ok(())
    };
    let [stdin, stdout, stderr] = streams;
    command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    // SAFETY: `apply` makes only async-signal-safe calls, and allocates nothing.
    unsafe { command.pre_exec(apply) };
    Ok(command.spawn()?.id() as i32)
}

/// Kills a process, or with a negative id a process group.
pub fn kill(id: i32) {
    // SAFETY: the call touches no memory.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

pub enum Reaped {
    Child(i32, ExitStatus),
    NoneEnded,
    NoChildren,
}

/// Reaps one child process that has ended, and adds the child's CPU time and peak memory to `usage`.
pub fn reap(options: i32, usage: &mut Usage) -> Reaped {
    // SAFETY: all zeros is a valid `rusage`.
    let (mut status, mut used) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: the call only writes `status` and `used`.
    match unsafe { libc::wait4(-1, &mut status, options, &mut used) } {
        0 => Reaped::NoneEnded,
        -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => Reaped::NoneEnded,
        -1 => Reaped::NoChildren,
        id => {
            for time in [used.ru_utime, used.ru_stime] {
                usage.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
            usage.memory_bytes = usage.memory_bytes.max(used.ru_maxrss as u64 * unit);
            Reaped::Child(id, ExitStatus::from_raw(status))
        }
    }
}

/// Waits at most `patience` for either socket to become readable. Returns, for each socket, whether it is
/// readable.
pub fn await_readable(sockets: [&UnixStream; 2], patience: Duration) -> [bool; 2] {
    let mut watched = sockets.map(|socket| libc::pollfd {
        fd: socket.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the pointer is to an array of two entries, and 2 is the length that is passed.
    unsafe { libc::poll(watched.as_mut_ptr(), 2, patience.as_millis() as i32) };
    watched.map(|entry| entry.revents != 0)
}

pub fn become_subreaper() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call touches no memory.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
    };
}

/// How much more a user may write to the file system that holds `folder`.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let folder = CString::new(folder.as_os_str().as_bytes()).ok()?;
    // SAFETY: all zeros is a valid `statvfs`, and the call only reads `folder` and writes `figures`.
    let figures = unsafe {
        let mut figures = std::mem::zeroed::<libc::statvfs>();
        (libc::statvfs(folder.as_ptr(), &mut figures) == 0).then_some(figures)?
    };
    u64::checked_mul(figures.f_bavail as _, figures.f_frsize as _)
}

pub fn clock_tick() -> Duration {
    // SAFETY: the call touches no memory.
    Duration::from_secs(1) / unsafe { libc::sysconf(libc::_SC_CLK_TCK) }.max(1) as u32
}
