//! `--watch`: running a command's work again whenever a file that it depends on is saved.

mod paths;

use crate::judge::Status;
use crate::support::console;
use crate::workspace::Observer;
use anyhow::Result;
use gridwalk_exec::CancelToken;
use paths::WatchedPaths;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

/// A save is taken to be complete once no file has changed for this long. An editor may save in
/// several quick steps, such as a rename and a write.
const QUIET: Duration = Duration::from_millis(10);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_secs(1);
const CANCEL_CHECK: Duration = Duration::from_millis(50);

/// One run of the watched work. A save or the Enter key ends the round and starts the next.
pub struct Round {
    /// This token is cancelled as soon as a new save makes the round's results out of date.
    pub cancel: CancelToken,
    /// The files that were saved since the previous round began. An empty list means that this is
    /// not known, so any file may have changed.
    pub saved: Vec<PathBuf>,
    paths: Arc<Mutex<WatchedPaths>>,
    started: SystemTime,
}

impl Round {
    /// Sets the files and folders whose changes start the next round.
    pub fn watch(&mut self, paths: &[PathBuf]) -> Result<()> {
        locked(&self.paths).replace(paths)
    }

    /// Makes the callback through which this round's builds report the files that they read. Those
    /// files are then watched too.
    pub fn observer(&self) -> Observer {
        let (paths, started) = (Arc::clone(&self.paths), self.started);
        Arc::new(move |read| {
            if let Err(error) = locked(&paths).add_read(read, started) {
                console::warn(format!("{error:#}"));
            }
        })
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Event {
    Saved(PathBuf),
    /// Run again, without knowing which files have changed. Either Enter was pressed, or the file
    /// watcher may have missed some changes.
    Again,
    /// Ctrl-D was pressed.
    Quit,
}

/// Runs `work`, and runs it again after each save, until the user quits. If `work` returns an
/// error, the error is printed and the watching goes on. Returns the last round's status.
pub fn on_each_save(
    cancel: &CancelToken,
    mut work: impl FnMut(&mut Round) -> Result<Status> + Send,
) -> Result<Status> {
    let (sender, events) = mpsc::channel();
    let paths = Arc::new(Mutex::new(WatchedPaths::new(sender.clone())?));
    let has_keyboard = io::stdin().is_terminal();
    if has_keyboard {
        thread::spawn(move || read_keys(&sender));
    }
    let mut saved = Vec::new();
    loop {
        let stale = cancel.child();
        let (paths, started) = (Arc::clone(&paths), SystemTime::now());
        let mut round = Round { cancel: stale.clone(), saved, paths, started };
        let (status, event) = thread::scope(|scope| {
            let worker = scope.spawn(|| show_round(&mut work, &mut round, has_keyboard));
            let event = next_event(&events, cancel);
            stale.cancel();
            (worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), event)
        });
        match saved_files(event?, &events) {
            Some(files) => saved = files,
            None => return Ok(status),
        }
    }
}

fn show_round(
    work: &mut impl FnMut(&mut Round) -> Result<Status>,
    round: &mut Round,
    has_keyboard: bool,
) -> Status {
    if io::stdout().is_terminal() && anstyle_query::term_supports_color() {
        anstyle_query::windows::enable_ansi_colors();
        // Clear the screen, so that the previous round's verdicts cannot be mistaken for new ones.
        let _ = io::stdout().write_all(b"\x1B[H\x1B[2J").and_then(|()| io::stdout().flush());
    }
    console::Progress::forget_logged_lines();
    locked(&round.paths).begin_round();
    let result = work(round);
    locked(&round.paths).end_round();
    let status = match result {
        Ok(status) => status,
        Err(_) if round.cancel.is_cancelled() => return Status::CouldNotJudge,
        Err(error) => {
            console::error(format!("{error:#}"));
            Status::CouldNotJudge
        }
    };
    let keys = if has_keyboard { "Enter runs again, and Ctrl-C stops" } else { "Ctrl-C stops" };
    console::status(format!("Waiting for a save; {keys}\n"));
    status
}

fn read_keys(sender: &Sender<Event>) {
    for _ in io::stdin().lines() {
        if sender.send(Event::Again).is_err() {
            return;
        }
    }
    let _ = sender.send(Event::Quit);
}

fn next_event(events: &Receiver<Event>, cancel: &CancelToken) -> Result<Event> {
    loop {
        cancel.check()?;
        if let Ok(event) = events.recv_timeout(CANCEL_CHECK) {
            return Ok(event);
        }
    }
}

/// Collects the event `first` and the events that quickly follow it, and returns the list of files
/// for [`Round::saved`]. Returns `None` if the user asked to quit.
fn saved_files(first: Event, events: &Receiver<Event>) -> Option<Vec<PathBuf>> {
    let started = Instant::now();
    let following = std::iter::from_fn(|| {
        (started.elapsed() < LONGEST_WAIT_FOR_QUIET).then(|| events.recv_timeout(QUIET).ok())?
    });
    let (mut files, mut is_complete) = (Vec::new(), true);
    for event in [first].into_iter().chain(following) {
        match event {
            Event::Saved(path) => files.push(path),
            Event::Again => is_complete = false,
            Event::Quit => return None,
        }
    }
    Some(if is_complete { files } else { Vec::new() })
}
