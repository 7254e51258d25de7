//! Showing that work is going on. On a terminal, one line is redrawn in place. Elsewhere, as in a
//! CI log, a plain line is printed every few seconds.

use super::{escaped, status};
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
const LOG_INTERVAL: Duration = Duration::from_secs(3);

static IS_LINE_DRAWN: AtomicBool = AtomicBool::new(false);
/// A terminal has only one progress line. When several `Progress` values exist at once, the one
/// that locks this mutex draws the line until its work ends.
static LINE_OWNER: Mutex<()> = Mutex::new(());
/// The lines that must not be repeated, and that have already been printed to a log.
static LOGGED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Erases the progress line, so that other text can be printed. The line is drawn again at the
/// first tick after the returned lock is dropped.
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
    // The escape codes turn line wrapping off while the text is printed, so that a long text stays
    // on one line.
    let _ = stderr.write_all(format!("\r\x1B[?7l{spinner} {line}\x1B[K\x1B[?7h").as_bytes());
}

/// Shows the progress of one piece of work. On a terminal, the progress line is erased when this
/// value is dropped.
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

    /// Starts showing progress for work that one command may do several times, such as building.
    /// When stderr is not a terminal, each distinct line is printed only once.
    pub fn once(title: impl Display) -> Self {
        let progress = Self::quiet(title).without_repeats();
        progress.log(progress.title.clone());
        progress
    }

    /// Makes this progress print each distinct line only once when stderr is not a terminal.
    pub fn without_repeats(mut self) -> Self {
        self.may_repeat_lines = false;
        self
    }

    /// Forgets which lines have been printed once already, so that they can be printed again.
    /// `--watch` calls this each time that it starts over.
    pub fn forget_logged_lines() {
        LOGGED.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Starts showing progress for work that is usually brief. When stderr is not a terminal, no
    /// line is printed at the start, so a log mentions the work only if it takes a while.
    pub fn quiet(title: impl Display) -> Self {
        let title = escaped(one_line(title.to_string()));
        let line = Arc::new(Mutex::new(title.clone()));
        let is_live = stderr().is_terminal() && anstyle_query::term_supports_color();
        let ticker = is_live.then(|| {
            anstyle_query::windows::enable_ansi_colors();
            let ((sender, receiver), line) = (mpsc::channel(), Arc::clone(&line));
            let ticker = thread::spawn(move || {
                let mut spinner = r"-\|/".chars().cycle();
                let mut ownership = None;
                while receiver.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
                    && let (Some(spinner), Ok(line)) = (spinner.next(), line.lock())
                {
                    ownership = ownership.or_else(|| LINE_OWNER.try_lock().ok());
                    if ownership.is_some() {
                        draw(spinner, &line);
                    }
                }
            });
            (sender, ticker)
        });
        Self { title, line, updated: Mutex::new(Instant::now()), may_repeat_lines: true, ticker }
    }

    /// Shows the current state, unless the last update was very recent. This is cheap enough to
    /// call for every case, because `state` is called only when a new line is due.
    pub fn update(&self, state: impl FnOnce() -> String) {
        let pause = if self.ticker.is_some() { TICK / 2 } else { LOG_INTERVAL };
        if let Ok(mut updated) = self.updated.try_lock()
            && updated.elapsed() >= pause
        {
            *updated = Instant::now();
            self.announce(&state());
        }
    }

    /// Shows `state` at once, however recent the last update was. This is for a state that may last
    /// a long time, such as waiting for a lock.
    pub fn announce(&self, state: &str) {
        let text = format!("{}: {}", self.title, escaped(one_line(state)));
        match (&self.ticker, self.line.lock()) {
            (Some(_), Ok(mut line)) => *line = text,
            _ => self.log(text),
        }
    }

    /// Prints `text` as an ordinary line, unless progress is being drawn in place on a terminal.
    fn log(&self, text: String) {
        if self.ticker.is_some() {
            return;
        }
        if !self.may_repeat_lines {
            let is_new = LOGGED.lock().unwrap_or_else(PoisonError::into_inner).insert(text.clone());
            if !is_new {
                return;
            }
        }
        status(&text);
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
