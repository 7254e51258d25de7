//! On Windows, each program runs in a job object. The job object adds up the CPU time of the program and of the
//! processes that it starts, and can end them all.
//!
//! This has been run only under Wine 8, with `new`, `run`, `check`, `stress`, `show` and `bundle` on Rust and C
//! that were cross-compiled for MSVC. Wine reports no CPU time and almost no memory, so those limits are untested.

use crate::program::Job;
use crate::{Activity, Cancelled, Exit, Limits, Run, Usage};
use anyhow::Result;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, WaitForSingleObject};

pub type Stream = OwnedHandle;

pub const ENDING_SIGNALS: [i32; 1] = [signal_hook::consts::SIGBREAK];

pub fn serve_if_launcher() {}

pub fn wind_down() {}

pub fn free_bytes(_: &Path) -> Option<u64> {
    None
}

pub fn is_executable(_: &Path) -> bool {
    true
}

pub fn shell_limits() -> crate::ShellLimits {
    crate::ShellLimits::default()
}

pub fn unenforced(_: &Limits) -> Option<&'static str> {
    Some("on Windows the memory of a program's children is not counted")
}

pub struct Running(State);

enum State {
    Started(Process),
    Ended(Run),
}

struct Process {
    child: Child,
    family: OwnedHandle,
    job: Box<Job>,
    outputs: Vec<File>,
    started: Instant,
    is_stopping: bool,
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// A job object whose processes end when its handle closes.
fn new_family() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is checked and has no other owner, and `limits` is given with its size.
    unsafe {
        let handle = CreateJobObjectW(null(), null());
        succeeded((!handle.is_null()).into())?;
        let family = OwnedHandle::from_raw_handle(handle);
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        succeeded(SetInformationJobObject(handle, class, from_ref(&limits).cast(), size))?;
        Ok(family)
    }
}

impl Running {
    pub(crate) fn start(job: &Job, [stdin, stdout, stderr]: [Stream; 3]) -> Result<Self> {
        let mut outputs = Vec::new();
        for stream in [&stdout, &stderr] {
            // Keep a handle only to outputs that are files, to measure their size. Holding a pipe open would keep
            // its reader from ever seeing the end of the stream. Only a file has a time of last writing.
            let file = File::from(stream.try_clone()?);
            let has_date = file
                .metadata()
                .is_ok_and(|found| std::os::windows::fs::MetadataExt::last_write_time(&found) != 0);
            outputs.extend(has_date.then_some(file));
        }
        let (family, started) = (new_family()?, Instant::now());
        let mut command = job.command();
        // Ctrl-C must reach only the runner, or the program's death would look like a crash.
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        let child = match command.stdin(stdin).stdout(stdout).stderr(stderr).spawn() {
            Ok(child) => child,
            Err(error) => return Ok(Self(State::Ended(job.not_started(&error)))),
        };
        // SAFETY: both handles are open. This fails only for a program that has already ended.
        unsafe { AssignProcessToJobObject(family.as_raw_handle(), child.as_raw_handle()) };
        let job = Box::new(job.clone());
        let process = Process { child, family, job, outputs, started, is_stopping: false };
        Ok(Self(State::Started(process)))
    }

    /// Waits at most `patience` for the program to end. Returns `None` if it is still running.
    pub fn wait_for(&mut self, patience: Duration) -> Result<Option<Run>> {
        let run = match &mut self.0 {
            State::Started(process) => process.wait_for(patience)?,
            State::Ended(run) => Some(run.clone()),
        };
        if let Some(run) = &run {
            self.0 = State::Ended(run.clone());
        }
        Ok(run)
    }

    /// Returns the program's activity so far. Every field is zero once the program has ended.
    pub fn activity(&mut self) -> Result<Activity> {
        let State::Started(process) = &self.0 else { return Ok(Activity::default()) };
        Ok(Activity { cpu: process.usage()?.cpu, ..Activity::default() })
    }

    /// Asks for the program to be killed, and returns at once. Call `wait_for` afterwards to get the result of
    /// the run.
    pub fn stop(&mut self) {
        if let State::Started(process) = &mut self.0 {
            process.stop();
        }
    }
}

impl Process {
    fn wait_for(&mut self, patience: Duration) -> Result<Option<Run>> {
        let pause = patience.min(self.job.limits.polling_interval());
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), pause.as_millis() as u32) };
        let status = self.child.try_wait()?;
        let usage = self.usage()?;
        let Some(code) = status.map(|status| status.code().unwrap_or(-1)) else {
            if self.job.limits.are_passed_by(&usage) {
                self.stop();
            }
            return Ok(None);
        };
        if code == STATUS_CONTROL_C_EXIT {
            // Unlike Ctrl-C, Ctrl-Break reaches every process group, and it has ended the program. Pause, so that
            // the runner's own signal handler has time to run.
            std::thread::sleep(Duration::from_millis(200));
            return Err(Cancelled.into());
        }
        let exit = match code as u32 {
            _ if self.is_stopping => Exit::Stopped,
            0xC000_00FD => Exit::Crashed("a stack overflow".into()),
            exception @ 0xC000_0000..0xD000_0000 => {
                Exit::Crashed(format!("exception {exception:#X}"))
            }
            _ => Exit::Status(code),
        };
        self.stop();
        self.job.require_room()?;
        Ok(Some(Run { exit, usage }))
    }

    fn stop(&mut self) {
        self.is_stopping = true;
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.family.as_raw_handle(), 1) };
        let _ = self.child.kill();
    }

    fn usage(&self) -> io::Result<Usage> {
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: both handles are open, and each structure is given with its size.
        unsafe {
            let (family, size) = (self.family.as_raw_handle(), size_of_val(&times) as u32);
            let (class, into) = (JobObjectBasicAccountingInformation, from_mut(&mut times).cast());
            succeeded(QueryInformationJobObject(family, class, into, size, null_mut()))?;
            let size = size_of_val(&memory) as u32;
            succeeded(K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut memory, size))?;
        }
        let sizes = self.outputs.iter().filter_map(|file| file.metadata().ok());
        Ok(Usage {
            cpu: Duration::from_nanos(100 * (times.TotalUserTime + times.TotalKernelTime) as u64),
            wall: self.started.elapsed(),
            memory_bytes: memory.PeakWorkingSetSize as u64,
            output_bytes: sizes.map(|found| found.len()).sum(),
        })
    }
}
