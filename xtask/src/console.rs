//! Everything that reaches the terminal goes through here.

use crate::text::printable;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

static IS_STDOUT_CLEAR: AtomicBool = AtomicBool::new(false);

/// Sends all that is said to stderr, for a command whose stdout is a file's contents.
pub fn keep_stdout_clear() {
    IS_STDOUT_CLEAR.store(true, Ordering::Relaxed);
}

pub fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// GitHub's runner obeys a log line that starts with `::`, and `##[` anywhere in one.
fn inert(text: impl Display) -> String {
    let text = printable(text.to_string());
    if !is_github_actions() {
        return text;
    }
    let defuse = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen(':', "\\x3a", 1),
        false => line.into(),
    };
    text.split('\n').map(defuse).join("\n").replace("##[", "#\\x23[")
}

/// Prints a line on stdout. A closed pipe only means that nobody is reading.
pub fn say(text: impl Display) {
    say_marked("", Style::new(), "", text);
}

/// Prints a line with one word of ours in colour.
pub fn say_marked(before: impl Display, style: Style, word: impl Display, after: impl Display) {
    let (before, after) = (inert(before), inert(after));
    let line = format!("{before}{style}{word}{style:#}{after}\n");
    let _ = match IS_STDOUT_CLEAR.load(Ordering::Relaxed) {
        true => anstream::stderr().write_all(line.as_bytes()),
        false => anstream::stdout().write_all(line.as_bytes()),
    };
}

pub fn error(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", inert(text));
}

pub fn warn(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{DOUBTFUL}warning:{DOUBTFUL:#} {}", inert(text));
}

pub fn status(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", inert(text));
}

/// A live line on a terminal. Elsewhere it is a plain line at the start and now and then.
pub struct Progress {
    title: String,
    bar: Option<ProgressBar>,
    last_shown: Mutex<Instant>,
}

impl Progress {
    pub fn start(title: impl Display) -> Self {
        let title = inert(title);
        let is_dumb = std::env::var_os("TERM").is_none_or(|term| term == "dumb") && cfg!(unix);
        let bar = (std::io::stderr().is_terminal() && !is_dumb).then(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            let style = style.expect("the template is valid");
            let bar = ProgressBar::new_spinner().with_style(style).with_message(title.clone());
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        if bar.is_none() {
            status(&title);
        }
        let last_shown = Mutex::new(Instant::now());
        Self { title, bar, last_shown }
    }

    pub fn update(&self, state: impl FnOnce() -> String) {
        let pause = Duration::from_millis(if self.bar.is_some() { 50 } else { 3000 });
        let Ok(mut last_shown) = self.last_shown.try_lock() else {
            return;
        };
        if last_shown.elapsed() >= pause {
            *last_shown = Instant::now();
            let line = format!("{}: {}", self.title, inert(state()));
            match &self.bar {
                Some(bar) => bar.set_message(line),
                None => status(line),
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
