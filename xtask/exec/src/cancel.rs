//! Cancelling work, as on Ctrl-C. Cancelling only sets a flag. Work that notices the flag returns an error, and
//! cleans up as that error is passed up.

use anyhow::Result;
use signal_hook::consts::SIGINT;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that asks work to stop. Clones of a token share the flag, so cancelling one cancels them all.
#[derive(Clone, Default)]
pub struct CancelToken {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<CancelToken>>,
}

#[derive(Debug)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}

impl CancelToken {
    /// Makes a token that is cancelled by Ctrl-C, and by the other signals that ask a process to end.
    pub fn on_signals() -> Result<Self> {
        let token = Self::default();
        for &signal in crate::system::ENDING_SIGNALS.iter().chain(&[SIGINT]) {
            signal_hook::flag::register(signal, token.flag.clone())?;
        }
        Ok(token)
    }

    /// Makes a token for one piece of work. Cancelling `self` cancels the new token too, but not the other way
    /// round.
    pub fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.parent.as_deref().is_some_and(Self::is_cancelled)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::CancelToken;

    #[test]
    fn cancelling_reaches_children_and_not_parents() {
        let parent = CancelToken::default();
        let (first, second) = (parent.child(), parent.child());
        first.cancel();
        assert!(first.is_cancelled() && !second.is_cancelled() && !parent.is_cancelled());
        parent.cancel();
        assert!(second.is_cancelled());
    }
}
