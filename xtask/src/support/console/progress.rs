//! Showing that work is going on: a live line on a terminal, and elsewhere a plain line now and then.

use super::{inert, status};
use crate::support::text::one_line;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{IsTerminal, StderrLock, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
const PAUSE_IN_A_LOG: Duration = Duration::from_secs(3);

static IS_LINE_DRAWN: AtomicBool = AtomicBool::new(false);
/// Of several pieces of work at once, the one that holds this has the line until it ends.
static TURN: Mutex<()> = Mutex::new(());
/// The lines that a log has had from [`Progress::once`].
static LOGGED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Makes room for other text. The line comes back at a tick after the lock is dropped.
pub(super) fn erase() -> StderrLock<'static> {
    let mut stderr = stderr().lock();
    if IS_LINE_DRAWN.swap(false, Relaxed) {
        let _ = stderr.write_all(b"\r\x1B[K");
    }
    stderr
}

fn draw(spinner: char, line: &str) {
    let mut stderr = stderr().lock();
    IS_LINE_DRAWN.store(true, Relaxed);
    // Wrapping is turned off meanwhile, so that a long line stays one line.
    let _ = stderr.write_all(format!("\r\x1B[?7l{spinner} {line}\x1B[K\x1B[?7h").as_bytes());
}

/// The line goes when this is dropped.
pub struct Progress {
    title: String,
    line: Arc<Mutex<String>>,
    updated: Mutex<Instant>,
    may_repeat_lines: bool,
    /// On a terminal, the thread that draws the line until the sender is dropped.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start(title: impl Display) -> Self {
        let progress = Self::quiet(title);
        progress.log(progress.title.clone());
        progress
    }

    /// For work that one command does several times, such as building. A log gets each line once.
    pub fn once(title: impl Display) -> Self {
        let mut progress = Self::quiet(title);
        progress.may_repeat_lines = false;
        progress.log(progress.title.clone());
        progress
    }

    /// For a command that starts over, so that its log gets those lines again.
    pub fn forget_logged_lines() {
        LOGGED.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// For work that is as a rule brief: a log hears of it only if it lasts.
    pub fn quiet(title: impl Display) -> Self {
        let title = inert(one_line(title.to_string()));
        let line = Arc::new(Mutex::new(title.clone()));
        let is_live = stderr().is_terminal() && anstyle_query::term_supports_color();
        let ticker = is_live.then(|| {
            anstyle_query::windows::enable_ansi_colors();
            let ((sender, receiver), line) = (mpsc::channel(), Arc::clone(&line));
            let ticker = thread::spawn(move || {
                let mut spinner = r"-\|/".chars().cycle();
                let mut turn = None;
                while receiver.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
                    && let (Some(spinner), Ok(line)) = (spinner.next(), line.lock())
                {
                    turn = turn.or_else(|| TURN.try_lock().ok());
                    if turn.is_some() {
                        draw(spinner, &line);
                    }
                }
            });
            (sender, ticker)
        });
        Self { title, line, updated: Mutex::new(Instant::now()), may_repeat_lines: true, ticker }
    }

    /// Cheap enough to call for every case: `state` is only asked when a new line is due.
    pub fn update(&self, state: impl FnOnce() -> String) {
        let pause = if self.ticker.is_some() { TICK / 2 } else { PAUSE_IN_A_LOG };
        if let Ok(mut updated) = self.updated.try_lock()
            && updated.elapsed() >= pause
        {
            *updated = Instant::now();
            self.announce(&state());
        }
    }

    /// Shows a state at once, for one that may last.
    pub fn announce(&self, state: &str) {
        let text = format!("{}: {}", self.title, inert(one_line(state)));
        match (&self.ticker, self.line.lock()) {
            (Some(_), Ok(mut line)) => *line = text,
            _ => self.log(text),
        }
    }

    /// Prints a plain line, where there is no live one.
    fn log(&self, text: String) {
        let is_new = || LOGGED.lock().unwrap_or_else(PoisonError::into_inner).insert(text.clone());
        if self.ticker.is_none() && (self.may_repeat_lines || is_new()) {
            status(&text);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, ticker)) = self.ticker.take() {
            drop(sender);
            let _ = ticker.join();
            drop(erase());
        }
    }
}
