//! Deciding whether to ask the brute force about an input, and how long to wait for it.

use super::programs::{BruteRun, Wait};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What `check` spends on a slow brute force, for all the largest inputs together.
const BRIEF_TOTAL: Duration = Duration::from_millis(750);
/// An answer that comes this soon is not charged to that total.
const QUICK: Duration = Duration::from_millis(300);

/// What a brute force may do on an input without being at fault. It may always decline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BruteDuty {
    /// A generator's author has chosen the input with the brute force in mind.
    MustAnswer,
    /// The input is short and its values are small, but nobody has told the brute force what to decline.
    MayTimeOut,
    /// The values are small but many, so it may crash too.
    MayFailOnSmallValues,
    /// The values are large, so it may time out, overflow, or run out of memory.
    MayFail,
}

impl BruteDuty {
    pub fn may_crash(self) -> bool {
        matches!(self, Self::MayFailOnSmallValues | Self::MayFail)
    }
}

/// What a search has learnt of the brute force's speed. The workers share it.
pub struct BruteBudget(Mutex<Learnt>);

struct Learnt {
    /// The length in bytes from which it is too slow, for small values and for large ones.
    too_slow_from: [usize; 2],
    /// `None` where there is no limit on the total.
    time_left: Option<Duration>,
}

impl BruteBudget {
    /// After a time-out, only inputs of less than half that length are offered.
    pub fn patient() -> Self {
        Self(Mutex::new(Learnt { too_slow_from: [usize::MAX; 2], time_left: None }))
    }

    /// For someone who is waiting for a verdict.
    pub fn brief() -> Self {
        Self(Mutex::new(Learnt { too_slow_from: [usize::MAX; 2], time_left: Some(BRIEF_TOTAL) }))
    }

    /// Never asks.
    pub fn none() -> Self {
        Self(Mutex::new(Learnt { too_slow_from: [0; 2], time_left: Some(Duration::ZERO) }))
    }

    /// `None` if it is not to be asked.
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

    /// Only for a valid input, since an invalid one may well make a quick brute force hang.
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

    /// If so, the clock has decided which inputs it was asked about.
    pub fn has_timed_out(&self) -> bool {
        self.lock().too_slow_from != [usize::MAX; 2]
    }

    fn lock(&self) -> MutexGuard<'_, Learnt> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A brute force that hangs on one large number may still be quick on many small ones.
fn class_of(duty: BruteDuty) -> usize {
    usize::from(duty == BruteDuty::MayFail)
}
