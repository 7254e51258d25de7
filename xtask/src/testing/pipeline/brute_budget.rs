//! Deciding whether to ask the brute force about an input, and how long to wait for it.

use super::programs::{BruteRun, Wait};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The total time that `check` allows a slow brute force, for all the largest inputs together.
const BRIEF_TOTAL: Duration = Duration::from_millis(750);
/// An answer that takes no longer than this is not deducted from `BRIEF_TOTAL`.
const QUICK: Duration = Duration::from_millis(300);

/// What is expected of the brute force on an input: which of its failures are excused, and which are JE. It may
/// always decline an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BruteDuty {
    /// The input is from a generator, whose author had the brute force in mind. So it may neither time out nor
    /// crash.
    MustAnswer,
    /// The input is short and its values are small, so the brute force may not crash. It may time out, since it
    /// was not written to decline the inputs that a format makes.
    MayTimeOut,
    /// The input has many small values, so the brute force may time out or crash.
    MayFailOnSmallValues,
    /// The input may have large values, so the brute force may time out, overflow, or run out of memory.
    MayFail,
}

impl BruteDuty {
    pub fn may_crash(self) -> bool {
        matches!(self, Self::MayFailOnSmallValues | Self::MayFail)
    }
}

/// What a search has learnt of the brute force's speed. All the worker threads share it.
pub struct BruteBudget(Mutex<Learnt>);

struct Learnt {
    /// The input length, in bytes, from which the brute force is taken to be too slow: first for inputs of small
    /// values, and then for inputs of large values.
    too_slow_from: [usize; 2],
    /// How much more time the brute force may take in all. `None` if its total time is not limited.
    time_left: Option<Duration>,
}

impl BruteBudget {
    /// A budget with no limit on the total time. After a time-out, the brute force gets only inputs of less than
    /// half the length of the input that it timed out on.
    pub fn patient() -> Self {
        Self(Mutex::new(Learnt { too_slow_from: [usize::MAX; 2], time_left: None }))
    }

    /// A budget of `BRIEF_TOTAL` in all, for when the user is waiting for a verdict, as in `check`.
    pub fn brief() -> Self {
        Self(Mutex::new(Learnt { too_slow_from: [usize::MAX; 2], time_left: Some(BRIEF_TOTAL) }))
    }

    /// A budget under which the brute force is never run.
    pub fn none() -> Self {
        Self(Mutex::new(Learnt { too_slow_from: [0; 2], time_left: Some(Duration::ZERO) }))
    }

    /// Returns how long the brute force may take on an input of this many bytes, or `None` if it is not to be
    /// run.
    pub fn wait_for(&self, bytes: usize, duty: BruteDuty) -> Option<Wait> {
        let learnt = self.lock();
        match learnt.time_left {
            Some(left) if left < QUICK => None,
            _ if duty == BruteDuty::MustAnswer => Some(Wait::Full),
            _ if bytes >= learnt.too_slow_from[class_of(duty)] => None,
            Some(left) => Some(Wait::AtMost(left)),
            None => Some(Wait::Usual),
        }
    }

    /// Records how a run of the brute force went. Call this only for a valid input, since an invalid input may
    /// well make a quick brute force hang.
    pub fn note(&self, bytes: usize, duty: BruteDuty, run: &BruteRun) {
        let mut learnt = self.lock();
        let charged = match run {
            BruteRun::TimedOut(_) => {
                let too_slow_from = &mut learnt.too_slow_from[class_of(duty)];
                *too_slow_from = (bytes / 2).min(*too_slow_from);
                Duration::MAX
            }
            BruteRun::Answered { took, .. } if *took > QUICK => *took,
            _ => return,
        };
        learnt.time_left = learnt.time_left.map(|left| left.saturating_sub(charged));
    }

    /// Whether the brute force has timed out on any input. If so, timing has affected which inputs it was given,
    /// so the seed alone may not reproduce the search.
    pub fn has_timed_out(&self) -> bool {
        self.lock().too_slow_from != [usize::MAX; 2]
    }

    fn lock(&self) -> MutexGuard<'_, Learnt> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns the index into `too_slow_from`: 1 for inputs of large values, and 0 for the others. The two are kept
/// apart because a brute force that hangs on one large number may still be quick on many small ones.
fn class_of(duty: BruteDuty) -> usize {
    usize::from(duty == BruteDuty::MayFail)
}
