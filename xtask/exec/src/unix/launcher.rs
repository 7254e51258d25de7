//! The code that runs in a launcher, the small process that starts programs for the runner. It receives a job
//! over a socket, starts and watches the job's program, kills any processes that are left, and replies. If the
//! runner closes the socket, the job is ended at once.

use super::{ASK_FOR_ACTIVITY, Reply, calls, family};
use crate::program::Job;
use crate::{Activity, CancelToken, Exit, Run, Usage};
use anyhow::{Result, ensure};
use sendfd::RecvWithFd;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Instant;

pub const ARGUMENT: &str = "--be-the-launcher";

/// If this process was started as a launcher, serves jobs and never returns. Call this first in `main`, while the
/// process still uses little memory, because a program's peak memory includes that of its launcher.
pub fn serve_if_launcher() {
    if std::env::args_os().nth(1).is_some_and(|first| first == ARGUMENT) {
        std::process::exit(serve().is_err().into());
    }
}

fn serve() -> Result<()> {
    let socket = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    let (endings, signalled) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, signalled)?;
    // Catch the signals that would end this process, and ignore them. `pkill xtask` reaches the launchers too,
    // and they must outlive the runner in order to kill their programs.
    CancelToken::on_signals()?;
    family::adopt_orphans();
    loop {
        let (job, streams) = receive(&socket)?;
        let ending = watch(&job, streams, &socket, &endings);
        send(
            &socket,
            &ending.map_or_else(|error| Reply::Failed(format!("{error:#}")), Reply::Ended),
        )?;
    }
}

fn send(mut socket: &UnixStream, reply: &Reply) -> Result<()> {
    Ok(socket.write_all((serde_json::to_string(reply)? + "\n").as_bytes())?)
}

fn receive(socket: &UnixStream) -> Result<(Job, [OwnedFd; 3])> {
    let (mut request, mut streams) = (Vec::new(), Vec::new());
    while !request.contains(&b'\n') {
        let (mut bytes, mut descriptors) = ([0; 4096], [0; 3]);
        let (len, received) = socket.recv_with_fd(&mut bytes, &mut descriptors)?;
        ensure!(len > 0, "the runner has gone");
        request.extend_from_slice(&bytes[..len]);
        for &descriptor in &descriptors[..received] {
            // SAFETY: the descriptor has just arrived, so it is open and has no other owner.
            let arrived: OwnedFd = unsafe { std::os::fd::FromRawFd::from_raw_fd(descriptor) };
            // A received descriptor would be inherited by the program. The copy from `try_clone` is closed on
            // exec.
            streams.push(arrived.try_clone()?);
        }
    }
    if request.last() == Some(&ASK_FOR_ACTIVITY) {
        // The launcher was so slow to read the job that the runner's first request for the program's activity
        // came along with it. Answer that request now.
        send(socket, &Reply::Activity(Activity { is_runnable: true, ..Activity::default() }))?;
    }
    let streams = streams.try_into().map_err(|_| anyhow::anyhow!("a job has three streams"))?;
    Ok((serde_json::from_slice(&request)?, streams))
}

fn watch(
    job: &Job,
    streams: [OwnedFd; 3],
    mut socket: &UnixStream,
    mut endings: &UnixStream,
) -> Result<Run> {
    let mut outputs = Vec::new();
    for stream in &streams[1..] {
        // Keep a handle only to outputs that are files, to measure their size. Holding a pipe open would keep its
        // reader from ever seeing the end of the stream.
        let file = File::from(stream.try_clone()?);
        outputs.extend(file.metadata()?.is_file().then_some(file));
    }
    let written = || outputs.iter().filter_map(|f| f.metadata().ok()).map(|m| m.len()).sum();

    let started = Instant::now();
    let program = match calls::spawn(job, streams) {
        Ok(program) => program,
        Err(error) => return Ok(job.not_started(&error)),
    };
    let pause = job.limits.polling_interval();
    let (mut usage, mut next_look) = (Usage::default(), pause);
    let status = loop {
        let [has_request, has_ending] = calls::await_readable([socket, endings], pause);
        if has_ending {
            let _ = endings.read(&mut [0; 64]);
        }
        if let Some(status) = reap_ended(program, &mut usage) {
            break Some(status);
        }
        if has_request {
            let is_question = socket.read(&mut [0]).is_ok_and(|len| len > 0);
            if !is_question || send(socket, &Reply::Activity(activity(job, &usage))).is_err() {
                break None;
            }
        }
        if started.elapsed() >= next_look {
            let live_usage = family::measure(&job.kind);
            usage.memory_bytes = usage.memory_bytes.max(live_usage.memory_bytes);
            let cpu = usage.cpu + live_usage.cpu;
            let mut wall = started.elapsed().saturating_sub(live_usage.waited_for_core);
            if wall > job.limits.wall && family::is_runnable() {
                wall = job.limits.wall;
            }
            if job.limits.are_passed_by(&Usage { cpu, wall, output_bytes: written(), ..usage }) {
                break None;
            }
            next_look = started.elapsed() + pause;
        }
    };
    usage.wall = started.elapsed();
    end_all(program, &mut usage);
    usage.output_bytes = written();
    job.require_room()?;
    Ok(Run { exit: status.map_or(Exit::Stopped, describe), usage })
}

/// Returns the job's activity so far. `ended` is the usage of those of its processes that have already ended.
fn activity(job: &Job, ended: &Usage) -> Activity {
    let family::LiveUsage { cpu, waited_for_core, .. } = family::measure(&job.kind);
    Activity { cpu: ended.cpu + cpu, waited_for_core, is_runnable: family::is_runnable() }
}

fn reap_ended(program: i32, usage: &mut Usage) -> Option<ExitStatus> {
    while let calls::Reaped::Child(id, status) = calls::reap(libc::WNOHANG, usage) {
        if id == program {
            return Some(status);
        }
    }
    None
}

/// Kills the program and all its descendants, and adds what they used to `usage`. When a process dies, its
/// children become the launcher's children, so the loop goes on until the launcher has no child left.
fn end_all(program: i32, usage: &mut Usage) {
    calls::kill(-program);
    loop {
        match calls::reap(libc::WNOHANG, usage) {
            calls::Reaped::NoChildren => return,
            calls::Reaped::Child(..) => {}
            calls::Reaped::NoneEnded => {
                family::descendants(program).into_iter().for_each(calls::kill);
                calls::reap(0, usage);
            }
        }
    }
}

pub fn describe(status: ExitStatus) -> Exit {
    let Some(signal) = status.signal() else {
        return Exit::Status(status.code().unwrap_or(-1));
    };
    Exit::Crashed(match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("{name} (signal {signal})"),
        None => format!("signal {signal}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exit_status_and_a_signal_are_told_apart() {
        assert_eq!(describe(ExitStatus::from_raw(11 << 8)), Exit::Status(11));
        assert_eq!(describe(ExitStatus::from_raw(11)), Exit::Crashed("SIGSEGV (signal 11)".into()));
    }
}
