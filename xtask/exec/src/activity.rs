//! Measuring whether a running program is idle, as opposed to working or waiting for a free core.

use crate::Stopwatch;
use serde::{Deserialize, Serialize};
use std::ops::Add;
use std::time::Duration;

const SAMPLING_INTERVAL: Duration = Duration::from_millis(40);
/// Programs count as busy for the whole of a sampling interval if they were busy for one part in this many of it.
/// The rest of the interval may have gone to the runner, which passes messages between a solution and its
/// interactor, and which has to wait for a core too.
const BUSY_ONE_PART_IN: u32 = 4;

/// What a running program and its children have done so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Activity {
    pub cpu: Duration,
    pub waited_for_core: Duration,
    /// Whether the program is running on a core, or waiting for one, at this moment.
    pub is_runnable: bool,
}

impl Activity {
    /// Whether this system reports a running program's activity. Where it does not, every program looks idle.
    pub const IS_KNOWN: bool = cfg!(any(target_os = "linux", windows));

    fn busy(&self) -> Duration {
        self.cpu + self.waited_for_core
    }
}

impl Add for Activity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            cpu: self.cpu + other.cpu,
            waited_for_core: self.waited_for_core + other.waited_for_core,
            is_runnable: self.is_runnable || other.is_runnable,
        }
    }
}

/// Adds up CPU time and idle time from samples of activity.
///
/// The totals start at the first sample. So a caller need not take a sample at the start, and work that ends
/// before the first sample is due costs no sampling at all.
pub struct ActivityMeter {
    pub cpu: Duration,
    pub idle: Duration,
    stopwatch: Stopwatch,
    sampled_at: Duration,
    last_sample: Option<Activity>,
}

impl ActivityMeter {
    pub fn start() -> Self {
        Self {
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            stopwatch: Stopwatch::start(),
            sampled_at: Duration::ZERO,
            last_sample: None,
        }
    }

    pub fn is_sample_due(&self) -> bool {
        self.stopwatch.elapsed() >= self.sampled_at + SAMPLING_INTERVAL
    }

    pub fn add(&mut self, sample: Activity) {
        self.add_at(self.stopwatch.elapsed(), sample);
    }

    fn add_at(&mut self, now: Duration, sample: Activity) {
        if let Some(last) = self.last_sample {
            // A program that has ended reports zero, so a sample can be lower than the one before it.
            self.cpu += sample.cpu.saturating_sub(last.cpu);
            let busy = sample.busy().saturating_sub(last.busy());
            if !sample.is_runnable {
                self.idle += (now - self.sampled_at).saturating_sub(busy * BUSY_ONE_PART_IN);
            }
        }
        (self.sampled_at, self.last_sample) = (now, Some(sample));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Samples one second of a program that has already used 5 s of CPU time. Returns the CPU time and the idle
    /// time that the meter counts for that second, in milliseconds.
    fn measured(cpu_ms: u64, waited_ms: u64, is_runnable: bool) -> (u128, u128) {
        let before = Activity { cpu: Duration::from_secs(5), ..Activity::default() };
        let [cpu, waited_for_core] = [cpu_ms, waited_ms].map(Duration::from_millis);
        let mut meter = ActivityMeter::start();
        meter.add_at(Duration::from_secs(1), before);
        meter.add_at(
            Duration::from_secs(2),
            before + Activity { cpu, waited_for_core, is_runnable },
        );
        (meter.cpu.as_millis(), meter.idle.as_millis())
    }

    #[test]
    fn sleeping_is_idle_and_working_is_not() {
        assert_eq!(measured(0, 0, false), (0, 1000));
        assert_eq!(measured(10, 0, false), (10, 960));
        assert_eq!(measured(900, 0, false), (900, 0));
    }

    #[test]
    fn waiting_for_a_core_is_neither_cpu_time_nor_idle() {
        assert_eq!(measured(10, 600, false), (10, 0));
        assert_eq!(measured(0, 0, true), (0, 0));
    }
}
