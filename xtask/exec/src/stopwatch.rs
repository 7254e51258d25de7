//! The clock for the runner's own deadlines. It stands still while the runner is stopped by Ctrl-Z.
//!
//! The system does not tell a process how long it was suspended. So a background thread reads the time at short
//! intervals, and a long gap between two readings is taken to mean that the process was suspended.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const READING_INTERVAL: Duration = Duration::from_millis(50);
/// A longer gap between two readings means that the process was suspended, and counts as only this much time.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// Measures elapsed time, leaving out the time for which this process was suspended by Ctrl-Z.
#[derive(Clone, Copy)]
pub struct Stopwatch(Duration);

impl Stopwatch {
    pub fn start() -> Self {
        Self(time_running())
    }

    pub fn elapsed(&self) -> Duration {
        time_running() - self.0
    }
}

struct Clock {
    last_reading: Instant,
    total: Duration,
}

impl Clock {
    fn read(&mut self, now: Instant) -> Duration {
        self.total += (now - self.last_reading).min(LONGEST_GAP);
        self.last_reading = now;
        self.total
    }
}

fn time_running() -> Duration {
    static CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(|| {
        thread::spawn(|| {
            loop {
                thread::sleep(READING_INTERVAL);
                time_running();
            }
        });
        Mutex::new(Clock { last_reading: Instant::now(), total: Duration::ZERO })
    });
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    clock.read(Instant::now())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_gaps_count_in_full_and_a_stop_does_not() {
        let start = Instant::now();
        let mut clock = Clock { last_reading: start, total: Duration::ZERO };
        let totals = [50, 130, 9130, 9140].map(|milliseconds| {
            clock.read(start + Duration::from_millis(milliseconds)).as_millis()
        });
        assert_eq!(totals, [50, 130, 230, 240]);
    }
}
