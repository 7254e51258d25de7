//! What a program may use, and how its run went.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// The limit on elapsed time. Time spent waiting for a free core does not count, on systems that report it.
    pub wall: Duration,
    /// The limit on resident memory. It is also the greatest size of the stack.
    pub memory_bytes: u64,
    /// The limit on the total size of stdout and stderr. A stream counts only if it goes to a file.
    pub output_bytes: u64,
}

impl Limits {
    /// Stands for "no time limit". No run lasts this long, and unlike `Duration::MAX` it can be added to without
    /// overflow.
    pub const FOREVER: Duration = Duration::from_secs(1 << 30);

    pub fn new(cpu: Duration, memory_mib: u64, output_mib: u64) -> Self {
        Self {
            cpu,
            wall: wall_time_for(cpu),
            memory_bytes: memory_mib << 20,
            output_bytes: output_mib << 20,
        }
    }

    /// Returns these limits with a new limit on CPU time, and the limit on elapsed time that goes with it.
    pub fn with_time(self, cpu: Duration) -> Self {
        Self { cpu, wall: wall_time_for(cpu), ..self }
    }

    /// Returns these limits with no limit on elapsed time. The caller then decides when an idle program is
    /// stopped.
    pub fn without_deadline(self) -> Self {
        Self { wall: Self::FOREVER, ..self }
    }

    /// How long to wait between measurements of a running program. That is about the time that the program would
    /// need to fill half of its memory limit.
    pub(crate) fn polling_interval(&self) -> Duration {
        Duration::from_millis((self.memory_bytes >> 23).clamp(10, 100))
    }

    pub(crate) fn are_passed_by(&self, usage: &Usage) -> bool {
        usage.cpu > self.cpu
            || usage.wall > self.wall
            || usage.memory_bytes > self.memory_bytes
            || usage.output_bytes > self.output_bytes
    }
}

fn wall_time_for(cpu: Duration) -> Duration {
    2 * cpu + Duration::from_secs(1)
}

/// The limits that the user's shell has put on every program, and that the runner cannot lift.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShellLimits {
    pub limits_address_space: bool,
    pub stack_bytes: Option<u64>,
    pub file_bytes: Option<u64>,
    pub cpu: Option<Duration>,
}

/// What a program and everything that it started have used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Status(i32),
    /// It was ended by a signal, or on Windows by an exception. The string names the signal or exception.
    Crashed(String),
    /// The runner stopped it.
    Stopped,
    /// The system refused to start it. The string gives the reason.
    NotStarted(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub exit: Exit,
    pub usage: Usage,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_may_be_reached_but_not_passed() {
        let limits = Limits::new(Duration::from_secs(9), 2, 3).with_time(Duration::from_secs(1));
        let (cpu, wall) = (Duration::from_secs(1), Duration::from_secs(3));
        let most = Usage { cpu, wall, memory_bytes: 2 << 20, output_bytes: 3 << 20 };
        let late = Usage { wall: wall + Duration::from_nanos(1), ..most };
        assert!(!limits.are_passed_by(&most) && !limits.without_deadline().are_passed_by(&late));
        for usage in [
            late,
            Usage { cpu: cpu + Duration::from_nanos(1), ..most },
            Usage { memory_bytes: most.memory_bytes + 1, ..most },
            Usage { output_bytes: most.output_bytes + 1, ..most },
        ] {
            assert!(limits.are_passed_by(&usage), "{usage:?}");
        }
    }

    #[test]
    fn a_small_memory_limit_is_checked_more_often() {
        let interval = |mebibytes| Limits::new(Duration::ZERO, mebibytes, 1).polling_interval();
        assert_eq!([4, 256, 65_536].map(|limit| interval(limit).as_millis()), [10, 32, 100]);
    }
}
