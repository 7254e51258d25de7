//! Recognising a failure that this machine caused, for example through a tight `ulimit`. Such a failure is JE,
//! and is never blamed on the program.

use gridwalk_exec::{Exit, Limits, Run, ShellLimits};

/// What Rust, C++, Python and Java print when an allocation is refused outright.
const REFUSED_ALLOCATIONS: [&str; 4] =
    ["memory allocation of ", "std::bad_alloc", "MemoryError", "OutOfMemoryError"];

/// What a runtime prints when it cannot start, before any of the program's own code has run.
const FAILED_STARTS: [&str; 5] = [
    "ReserveShadowMemoryRange failed",
    "Shadow memory range interleaves",
    "ASan runtime does not come first",
    "Could not create the Java Virtual Machine",
    "error while loading shared libraries",
];

pub fn was_refused_memory(stderr: &str) -> bool {
    REFUSED_ALLOCATIONS.iter().any(|words| stderr.contains(words))
}

/// For a run that failed without breaking the problem's limits, says how the machine caused the failure, as in
/// "was killed from outside". Returns `None` if nothing points to the machine.
pub fn trouble(run: &Run, limits: &Limits, shell: &ShellLimits, stderr: &str) -> Option<String> {
    let was_ended_by = |signal| matches!(&run.exit, Exit::Crashed(how) if how.starts_with(signal));
    let failed_start = FAILED_STARTS.iter().find(|words| stderr.contains(**words));
    let has_filled_stack = shell
        .stack_bytes
        .is_some_and(|most| most < limits.memory_bytes && run.usage.memory_bytes >= most);
    // The system enforces `ulimit -t` by a count of clock ticks, which may run ahead of the true CPU time. So a
    // run that has used half of that limit may already have been stopped by it.
    let has_used_time = shell.cpu.is_some_and(|most| most < limits.cpu && run.usage.cpu > most / 2);

    let command =
        if shell.limits_address_space && (failed_start.is_some() || was_refused_memory(stderr)) {
            "ulimit -v"
        } else if has_filled_stack
            && (was_ended_by("SIGSEGV") || stderr.contains("overflowed its stack"))
        {
            "ulimit -Hs"
        } else if was_ended_by("SIGXFSZ")
            && shell.file_bytes.is_some_and(|most| most <= limits.output_bytes)
        {
            "ulimit -f"
        } else if has_used_time && (was_ended_by("SIGKILL") || was_ended_by("SIGXCPU")) {
            "ulimit -t"
        } else if was_ended_by("SIGKILL") {
            return Some("was killed from outside; the machine may be short of memory".into());
        } else {
            return failed_start.map(|words| format!("cannot start on this machine: {words}"));
        };
    Some(format!("was stopped by a limit of your shell, and not of the problem; see `{command}`"))
}
