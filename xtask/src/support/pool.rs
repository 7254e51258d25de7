//! Sharing the cores among worker threads. Programs usually run in parallel, but a program whose
//! running time has to be measured again can be run with no other beside it.

use anyhow::Result;
use gridwalk_exec::CancelToken;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::thread;

/// Each worker keeps about a dozen files open, and many systems let a process have only 1,024 open
/// files.
const MOST_WORKERS: usize = 48;

/// The worker threads of one run, and the token that cancels their work. A clone is another handle
/// to the same pool.
#[derive(Clone)]
pub struct Pool {
    pub cancel: CancelToken,
    size: usize,
    /// How many threads are running work at the moment.
    busy: Arc<AtomicUsize>,
    /// Read-locked while a program runs beside others, and write-locked while one runs alone.
    run_lock: Arc<RwLock<()>>,
}

impl Pool {
    /// A pool of `size` workers, or of one worker for each core if `size` is `None`.
    pub fn new(size: Option<NonZeroUsize>, cancel: &CancelToken) -> Self {
        let size = size.or(thread::available_parallelism().ok());
        let size = size.map_or(1, usize::from).min(MOST_WORKERS);
        Self { cancel: cancel.clone(), size, busy: Arc::default(), run_lock: Arc::default() }
    }

    /// A handle to the same workers with a child cancellation token, so that one piece of work can
    /// be cancelled without cancelling the rest.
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

    /// Calls `work` on each of `items` in parallel. The results are in the same order as the items.
    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.map_with(items, || Ok(()), |(), item| work(item))
    }

    /// Like [`Pool::map`], but each worker first makes a state of its own with `new_state`, and
    /// passes that state to `work`.
    pub fn map_with<I: Sync, S, T: Send>(
        &self,
        items: &[I],
        new_state: impl Fn() -> Result<S> + Sync,
        work: impl Fn(&mut S, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let per_worker = self.spread_over(self.size.min(items.len()), || {
            let (mut state, mut done) = (new_state()?, Vec::new());
            loop {
                self.cancel.check()?;
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else {
                    return Ok(done);
                };
                match work(&mut state, item) {
                    Ok(result) => done.push((index, result)),
                    Err(error) => {
                        // Leave no items for the other workers, so that they stop too.
                        next.store(items.len(), Relaxed);
                        return Err(error);
                    }
                }
            }
        })?;
        let mut results: Vec<_> = items.iter().map(|_| None).collect();
        for (index, result) in per_worker.into_iter().flatten() {
            results[index] = Some(result);
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// Runs `work` on this thread, and `background` on another thread at the same time. If the pool has
    /// only one worker, `background` runs after `work`.
    ///
    /// A call of `Pool::alone` waits until `background` has finished. So `background` must not run a program
    /// alone itself, or it would wait for ever.
    pub fn meanwhile<T, A: Send>(
        &self,
        work: impl FnOnce() -> T,
        background: impl FnOnce() -> A + Send,
    ) -> (T, A) {
        if self.size == 1 {
            return (work(), background());
        }
        self.busy.fetch_add(1, Relaxed);
        let (done, joined) = thread::scope(|scope| {
            let thread = scope.spawn(|| self.beside_others(background));
            (work(), thread.join())
        });
        self.busy.fetch_sub(1, Relaxed);
        (done, joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    pub fn has_several_workers(&self) -> bool {
        self.size > 1
    }

    pub fn has_several_at_work(&self) -> bool {
        self.busy.load(Relaxed) > 1
    }

    /// Runs `work`, which runs a program, at the same time as other workers' programs. It first
    /// waits for any call of [`Pool::alone`] to finish.
    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.run_lock.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Waits until no other worker has a program running, and then runs `work`. The other workers
    /// cannot start a program until `work` returns.
    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.run_lock.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}
