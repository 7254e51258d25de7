//! Sharing the cores: work runs side by side, but a timing that is in doubt gets them to itself.

use anyhow::Result;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};
use std::thread;

/// Each worker keeps a dozen files open, and 1,024 is a common limit.
const MOST_WORKERS: usize = 48;

static TURNS: RwLock<()> = RwLock::new(());
static WORKERS: AtomicUsize = AtomicUsize::new(1);

pub fn count(asked: Option<NonZeroUsize>) -> usize {
    let count = asked.or(thread::available_parallelism().ok());
    count.map_or(1, usize::from).min(MOST_WORKERS)
}

/// Runs `work` on `count` threads at once, and gathers what they return.
pub fn spread<T: Send>(count: usize, work: impl Fn() -> Result<T> + Sync) -> Result<Vec<T>> {
    WORKERS.store(count, Ordering::Relaxed);
    let results = thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(&work)).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    WORKERS.store(1, Ordering::Relaxed);
    results
}

/// Maps `items` in parallel and in order. Each thread has its own state from `prepare`.
pub fn map<I: Sync, S, T: Send>(
    count: usize,
    items: &[I],
    prepare: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, &I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let shares = spread(count.min(items.len()), || {
        let (mut state, mut share) = (prepare()?, Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return Ok(share);
            };
            let result = work(&mut state, item);
            share
                .push((index, result.inspect_err(|_| next.store(items.len(), Ordering::Relaxed))?));
        }
    })?;
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

pub fn are_several() -> bool {
    WORKERS.load(Ordering::Relaxed) > 1
}

pub fn in_company<T>(work: impl FnOnce() -> T) -> T {
    let _turn = TURNS.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Waits until no other worker has a program running, and holds them off.
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    let _turn = TURNS.write().unwrap_or_else(PoisonError::into_inner);
    work()
}
