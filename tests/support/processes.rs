//! Tells whether the processes that a test's programs started are still there.

use std::process::Command;

/// Whether the process with this id is running. A zombie process counts as ended.
pub fn is_running(id: &str) -> bool {
    let id: u32 = id.trim().parse().expect("a process id");
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string(format!("/proc/{id}/stat"));
        return status.is_ok_and(|status| !status.contains(") Z "));
    }
    Command::new("ps").args(["-p", &id.to_string()]).output().unwrap().status.success()
}

/// Counts the running processes in `ids`, which has one id on each line, as the scripted program's `sign` writes
/// them.
pub fn count_running(ids: &str) -> usize {
    assert!(!ids.is_empty(), "no process has signed");
    ids.lines().filter(|id| is_running(id)).count()
}
