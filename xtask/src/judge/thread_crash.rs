//! Noticing that an exception or a panic has ended one of a program's threads.
//!
//! Contestants often run their solution in a new thread, to get a larger stack. If that thread crashes, Java,
//! Python and Rust only report the crash on stderr, and the program may still exit with 0.

use super::excerpt::Excerpt;
use super::panic::Panic;
use crate::support::text::one_line;
use anyhow::Result;
use gridwalk_exec::{Exit, Run, ScratchFile};

/// The first words of the report of a crashed thread: in Java and Python, and in Rust.
const OPENINGS: [&str; 2] = ["Exception ", "thread '"];
const LONGEST_CAUSE: usize = 160;

/// The part of a program's stderr that can tell how it crashed.
pub fn crash_report(run: &Run, stderr: &ScratchFile) -> Result<String> {
    match run.exit {
        // Search all of stderr, and not only its end. The report of a stack overflow is thousands of lines long,
        // and other threads may write more after it.
        Exit::Status(0) => stderr.text_from_first(&OPENINGS),
        _ => Ok(Excerpt::of_stderr(stderr)?.to_string()),
    }
}

/// What ended a thread, as in "IndexError: list index out of range".
pub fn cause(stderr: &str) -> Option<String> {
    let cause = in_java(stderr).or_else(|| in_python(stderr)).map(one_line);
    let cause = cause.map(|cause| cause.chars().take(LONGEST_CAUSE).collect());
    cause.or_else(|| in_rust(stderr))
}

fn in_java(stderr: &str) -> Option<&str> {
    let (_, report) = stderr.split_once("Exception in thread \"")?;
    let (_name, exception) = report.lines().next()?.split_once("\" ")?;
    Some(exception)
}

fn in_python(stderr: &str) -> Option<&str> {
    let is_opening = |line: &str| {
        line.contains("Exception in thread ") && line.ends_with(':')
            || line.contains("Exception ignored in thread started by")
    };
    let mut lines = stderr.lines().skip_while(|line| !is_opening(line));
    lines.next()?;
    // The cause is the first line after the traceback, whose lines are indented. For a group of exceptions the
    // whole report is indented, so no such line is found.
    let is_cause = |line: &&str| !line.starts_with(' ') && !line.starts_with("Traceback ");
    Some(lines.find(is_cause).unwrap_or("an exception ended it"))
}

/// Finds the message of a Rust panic. A panic that `catch_unwind` has caught prints the same message, so the
/// caller ignores the panic if [`super::Rules::catches_panics`] is set.
fn in_rust(stderr: &str) -> Option<String> {
    let is_panic = |report: &&str| report.lines().next().is_some_and(|l| l.contains("panicked at"));
    Panic::find(stderr.split("thread '").skip(1).find(is_panic)?).map(|panic| format!("it {panic}"))
}

#[cfg(test)]
mod tests {
    use super::cause;

    #[test]
    fn only_a_runtimes_own_report_is_taken_for_a_crash() {
        let traceback =
            "Traceback (most recent call last):\n  File \"a.py\", line 2\nKeyError: 7\n";
        for (stderr, expected) in [
            (
                &*format!("dots...Exception in thread Thread-1 (f):\n{traceback}"),
                Some("KeyError: 7"),
            ),
            (
                &format!("Exception ignored in thread started by: f\n{traceback}"),
                Some("KeyError: 7"),
            ),
            ("Exception in thread \"\" java.lang.Error\n\tat Main.run", Some("java.lang.Error")),
            (
                "thread '<unnamed>' (7) panicked at a.rs:1:2:\nno\n",
                Some("it panicked at a.rs:1:2: no"),
            ),
            ("thread 'main' panicked at a.rs:1:2:\nno\n", Some("it panicked at a.rs:1:2: no")),
            ("Exception in thread Thread-1:\nKeyError: 7\n", Some("KeyError: 7")),
            (
                "Exception in thread T:\n  + Exception Group Traceback\n",
                Some("an exception ended it"),
            ),
            (traceback, None),
            ("Exception in thread 3 was handled\nall is well\n", None),
            ("thread 'a' has started\n", None),
        ] {
            assert_eq!(cause(stderr).as_deref(), expected, "{stderr}");
        }
    }
}
