//! What a program may use, and how its run went.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a core does not count, where the system tells it.
    pub wall: Duration,
    /// Resident memory, and the stack's greatest size.
    pub memory_bytes: u64,
    /// stdout and stderr together, where they are files.
    pub output_bytes: u64,
}

impl Limits {
    /// A time that no run reaches, and that can still be added to.
    pub const FOREVER: Duration = Duration::from_secs(1 << 30);

    pub fn new(cpu: Duration, memory_mib: u64, output_mib: u64) -> Self {
        Self {
            cpu,
            wall: wall_time_for(cpu),
            memory_bytes: memory_mib << 20,
            output_bytes: output_mib << 20,
        }
    }

    /// These limits with another time limit.
    pub fn with_time(self, cpu: Duration) -> Self {
        Self { cpu, wall: wall_time_for(cpu), ..self }
    }

    /// These limits for a program that may wait for as long as its caller lets it.
    pub fn without_deadline(self) -> Self {
        Self { wall: Self::FOREVER, ..self }
    }

    /// How often a running program is measured: about as often as it could fill half its memory.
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
    /// By a signal or an exception, which this names.
    Crashed(String),
    /// By the runner.
    Stopped,
    /// The system refused to start it, for this reason.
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
