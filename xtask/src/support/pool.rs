//! Sharing the cores: work runs side by side, but a timing that is in doubt gets them to itself.

use anyhow::Result;
use gridwalk_exec::CancelToken;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::thread;

/// Each worker keeps a dozen files open, and 1,024 is a common limit.
const MOST_WORKERS: usize = 48;

/// The workers of one run, and the token that cancels them. Clones are the same pool.
#[derive(Clone)]
pub struct Pool {
    pub cancel: CancelToken,
    size: usize,
    /// How many threads are at work now.
    busy: Arc<AtomicUsize>,
    /// Read-locked while a program runs beside others, and write-locked while one runs alone.
    turns: Arc<RwLock<()>>,
}

impl Pool {
    /// With no `size`, a worker for each core.
    pub fn new(size: Option<NonZeroUsize>, cancel: &CancelToken) -> Self {
        let size = size.or(thread::available_parallelism().ok());
        let size = size.map_or(1, usize::from).min(MOST_WORKERS);
        Self { cancel: cancel.clone(), size, busy: Arc::default(), turns: Arc::default() }
    }

    /// The same workers, for a piece of work that can be cancelled on its own.
    pub fn with_own_token(&self) -> Self {
        Self { cancel: self.cancel.child(), ..self.clone() }
    }

    /// Runs `work` once on each worker, and gathers what they return.
    pub fn spread<T: Send>(&self, work: impl Fn() -> Result<T> + Sync) -> Result<Vec<T>> {
        self.spread_over(self.size, work)
    }

    fn spread_over<T: Send>(
        &self,
        count: usize,
        work: impl Fn() -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.busy.fetch_add(count, Relaxed);
        let results = thread::scope(|scope| {
            let threads: Vec<_> = (0..count).map(|_| scope.spawn(&work)).collect();
            let joined = threads.into_iter().map(|thread| thread.join());
            joined
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        self.busy.fetch_sub(count, Relaxed);
        results
    }

    /// Maps `items` in parallel and in order.
    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.map_with(items, || Ok(()), |(), item| work(item))
    }

    /// As [`Pool::map`], where each worker has a state of its own from `new_state`.
    pub fn map_with<I: Sync, S, T: Send>(
        &self,
        items: &[I],
        new_state: impl Fn() -> Result<S> + Sync,
        work: impl Fn(&mut S, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let shares = self.spread_over(self.size.min(items.len()), || {
            let (mut state, mut share) = (new_state()?, Vec::new());
            loop {
                self.cancel.check()?;
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else {
                    return Ok(share);
                };
                let stop_the_others = |_: &_| next.store(items.len(), Relaxed);
                share.push((index, work(&mut state, item).inspect_err(stop_the_others)?));
            }
        })?;
        let mut results: Vec<_> = items.iter().map(|_| None).collect();
        for (index, result) in shares.into_iter().flatten() {
            results[index] = Some(result);
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// Does `work`, and has one more worker do `aside` meanwhile. With only one worker, it follows.
    /// A program that must run alone waits for it, so it must not run any itself.
    pub fn meanwhile<T, A: Send>(
        &self,
        work: impl FnOnce() -> T,
        aside: impl FnOnce() -> A + Send,
    ) -> (T, A) {
        if self.size == 1 {
            return (work(), aside());
        }
        self.busy.fetch_add(1, Relaxed);
        let (done, joined) = thread::scope(|scope| {
            let thread = scope.spawn(|| self.beside_others(aside));
            (work(), thread.join())
        });
        self.busy.fetch_sub(1, Relaxed);
        (done, joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    pub fn has_several_at_work(&self) -> bool {
        self.busy.load(Relaxed) > 1
    }

    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turns.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Waits until no other worker has a program running, and holds them off.
    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turns.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}
