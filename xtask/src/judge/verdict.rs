//! Verdicts, and the pure function that gives a run its verdict from its exit status and its use of resources.

use super::panic::Panic;
use super::{machine, thread_crash};
use crate::support::text::mebibytes;
use anyhow::anyhow;
use gridwalk_exec::{Exit, Limits, Run, shell_limits};
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    JudgeError,
}

/// The exit status of a command. If several apply, as with several problems, the command exits with the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Passed = 0,
    SolutionFailed = 1,
    CouldNotJudge = 2,
}

impl Verdict {
    /// The verdict as it is shown to users. If nothing judged the output, a run that passed is shown as `RAN`,
    /// not `AC`.
    pub fn label(self, is_uncompared: bool) -> String {
        if self == Self::Accepted && is_uncompared { "RAN".into() } else { self.to_string() }
    }

    pub fn is_broken_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }

    pub fn status(self) -> Status {
        match self {
            Self::Accepted => Status::Passed,
            Self::JudgeError => Status::CouldNotJudge,
            _ => Status::SolutionFailed,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
        })
    }
}

/// Parses only the verdicts that a deliberately wrong solution can be declared to get.
impl FromStr for Verdict {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        use Verdict::*;
        let failures = [WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError];
        let found = failures.into_iter().find(|verdict| verdict.to_string() == text);
        found.ok_or_else(|| anyhow!("must be one of {}", failures.iter().join(", ")))
    }
}

/// A verdict other than AC, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub verdict: Verdict,
    /// What the program did, as in "exited with status 1".
    pub message: String,
    /// Where the program crashed, or if that is unknown, how it crashed. Two runtime errors with different sites
    /// are taken to be different bugs.
    pub crash_site: Option<String>,
    /// What is probably wrong, each in a sentence.
    pub hints: Vec<String>,
}

impl Failure {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), crash_site: None, hints: Vec::new() }
    }

    /// Makes an RE. `how` describes the signal or the exit status, as in "exited with status 1".
    fn crash(how: String, stderr: &str) -> Self {
        let (message, site) = match Panic::find(stderr) {
            Some(panic) => (format!("{how}: it {panic}"), panic.site()),
            None if stderr.contains(OVERFLOWED) => {
                (format!("{how}: it {OVERFLOWED}"), OVERFLOWED.into())
            }
            None => (how.clone(), how),
        };
        Self { crash_site: Some(site), ..Self::new(Verdict::RuntimeError, message) }
    }

    pub fn time_out(used: Duration, limit: Duration) -> Self {
        let (used, limit) = (used.as_millis(), limit.as_millis());
        Self::new(
            Verdict::TimeLimit,
            format!("reached {used} ms of CPU time; the limit is {limit} ms"),
        )
    }

    fn crash_of_thread(cause: &str) -> Self {
        if machine::was_refused_memory(cause) {
            return Self::new(Verdict::MemoryLimit, REFUSED);
        }
        // Identify the crash by the exception's type alone, because the exception's message varies with the
        // input.
        let kind = cause.split(':').next().unwrap_or(cause);
        let site =
            cause.strip_prefix("it ").and_then(|panic| panic.split(": ").next()).unwrap_or(kind);
        let failure = Self::new(Verdict::RuntimeError, format!("crashed in a thread: {cause}"));
        Self { crash_site: Some(site.into()), ..failure }
    }

    pub fn has_panicked(&self) -> bool {
        self.crash_site.as_deref().and_then(Panic::find).is_some()
    }

    /// Whether two failures seem to come from the same bug: they have the same verdict and the same crash site.
    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.crash_site == other.crash_site
    }

    pub fn judge_error(why: impl fmt::Display) -> Self {
        Self::new(Verdict::JudgeError, format!("{why:#}"))
    }

    /// Makes a JE that blames a helper program. The role "checker" and the text "timed out" give the message "the
    /// checker timed out".
    pub fn of_helper(role: &str, what: impl fmt::Display) -> Self {
        Self::new(Verdict::JudgeError, format!("the {role} {what}"))
    }
}

/// What a Rust program prints when its stack overflows.
const OVERFLOWED: &str = "has overflowed its stack";

const REFUSED: &str = "asked for more memory than the system would give";

/// Returns the failure if a run broke a limit or crashed. A nonzero exit status alone gives `None`, because its
/// meaning depends on the program: a checker, for example, rejects with one.
pub fn abnormal_end(run: &Run, limits: &Limits, stderr: &str) -> Option<Failure> {
    let (usage, time_limit) = (&run.usage, limits.cpu.as_millis());
    let (verdict, message) = if usage.output_bytes > limits.output_bytes {
        (Verdict::OutputLimit, format!("wrote more than {}", mebibytes(limits.output_bytes)))
    } else if usage.memory_bytes > limits.memory_bytes {
        let (used, limit) = (mebibytes(usage.memory_bytes), mebibytes(limits.memory_bytes));
        (Verdict::MemoryLimit, format!("reached {used}; the limit is {limit}"))
    } else if usage.cpu > limits.cpu {
        return Some(Failure::time_out(usage.cpu, limits.cpu));
    } else if run.exit == Exit::Status(0) {
        return thread_crash::cause(stderr).map(|cause| Failure::crash_of_thread(&cause));
    } else if let Some(trouble) = machine::trouble(run, limits, &shell_limits(), stderr) {
        (Verdict::JudgeError, trouble)
    } else if machine::was_refused_memory(stderr) {
        (Verdict::MemoryLimit, REFUSED.into())
    } else {
        match &run.exit {
            Exit::Status(_) => return None,
            Exit::Stopped => {
                let (wall, cpu) = (usage.wall.as_millis(), usage.cpu.as_millis());
                let what = format!("was idle: after {wall} ms it had used {cpu} ms of CPU time");
                (Verdict::TimeLimit, what)
            }
            Exit::Crashed(how) if how.starts_with("SIGXCPU") => (
                Verdict::TimeLimit,
                format!("was ended by the system for its CPU time; the limit is {time_limit} ms"),
            ),
            Exit::Crashed(how) => {
                return Some(Failure::crash(format!("was ended by {how}"), stderr));
            }
            Exit::NotStarted(why) => (Verdict::JudgeError, format!("did not run: {why}")),
        }
    };
    Some(Failure::new(verdict, message))
}

/// Like `abnormal_end`, for a program that should exit with 0: any other status is an RE. The output is not
/// looked at.
pub fn failed_run(run: &Run, limits: &Limits, stderr: &str) -> Option<Failure> {
    abnormal_end(run, limits, stderr).or_else(|| match run.exit {
        Exit::Status(status) if status != 0 => {
            Some(Failure::crash(format!("exited with status {status}"), stderr))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwalk_exec::Usage;

    fn verdict(exit: Exit, [cpu_ms, memory_bytes, output_bytes]: [u64; 3]) -> Option<Verdict> {
        let cpu = Duration::from_millis(cpu_ms);
        let run = Run { exit, usage: Usage { cpu, wall: cpu, memory_bytes, output_bytes } };
        failed_run(&run, &Limits::new(Duration::from_secs(1), 1, 1), "").map(|f| f.verdict)
    }

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        assert_eq!(verdict(Exit::Status(0), [1000, 1 << 20, 1 << 20]), None);
        assert_eq!(verdict(Exit::Status(0), [1001, 0, 0]), Some(Verdict::TimeLimit));
        assert_eq!(verdict(Exit::Status(0), [0, 1 + (1 << 20), 0]), Some(Verdict::MemoryLimit));
        assert_eq!(verdict(Exit::Status(0), [0, 0, 1 + (1 << 20)]), Some(Verdict::OutputLimit));
    }

    #[test]
    fn panics_on_different_lines_are_different_failures() {
        let panic = |at: &str, why: &str| {
            Failure::crash("exited".into(), &format!("thread 'main' (7) panicked at {at}:\n{why}"))
        };
        assert!(panic("a.rs:1:5", "the index is 9").is_like(&panic("a.rs:1:5", "the index is 2")));
        assert!(!panic("a.rs:1:5", "overflow").is_like(&panic("a.rs:2:5", "overflow")));
    }

    #[test]
    fn a_broken_limit_explains_a_crash() {
        let crash = || Exit::Crashed("SIGSEGV".into());
        assert_eq!(verdict(crash(), [0, 0, 0]), Some(Verdict::RuntimeError));
        assert_eq!(verdict(crash(), [0, 2 << 20, 0]), Some(Verdict::MemoryLimit));
        assert_eq!(verdict(Exit::Stopped, [0, 0, 0]), Some(Verdict::TimeLimit));
        let by_the_system = Exit::Crashed("SIGXCPU (signal 24)".into());
        assert_eq!(verdict(by_the_system, [990, 0, 0]), Some(Verdict::TimeLimit));
    }
}
