//! Printing the runner's messages. Every message for the terminal goes through this module.

mod progress;

pub use progress::Progress;

use crate::support::text::printable;
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

static IS_STDOUT_RESERVED: AtomicBool = AtomicBool::new(false);

/// From now on, sends all of the runner's messages to stderr. This is for commands such as
/// `bundle --stdout`, whose stdout must hold only their result.
pub fn keep_stdout_clear() {
    IS_STDOUT_RESERVED.store(true, Ordering::Relaxed);
}

pub fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Escapes text so that printing it can trigger no action. Control characters are always escaped.
/// On GitHub Actions, so are `::` at the start of a line and `##[` anywhere, because GitHub takes
/// those in a log for workflow commands.
fn escaped(text: impl Display) -> String {
    let text = printable(text.to_string());
    if !is_github_actions() {
        return text;
    }
    let escape_command = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen(':', "\\x3a", 1),
        false => line.into(),
    };
    text.split('\n').map(escape_command).join("\n").replace("##[", "#\\x23[")
}

/// Prints a line on stdout. Write errors are ignored, since a closed pipe only means that nobody is
/// reading.
pub fn say(text: impl Display) {
    say_marked("", Style::new(), "", text);
}

/// Prints a line made of `before`, `word` in colour, and `after`. `word` is not escaped, so it must
/// be the runner's own text and never a user's.
pub fn say_marked(before: impl Display, style: Style, word: impl Display, after: impl Display) {
    let (before, after) = (escaped(before), escaped(after));
    let line = format!("{before}{style}{word}{style:#}{after}\n");
    let _stderr_lock = progress::erase();
    let _ = match IS_STDOUT_RESERVED.load(Ordering::Relaxed) {
        true => anstream::stderr().write_all(line.as_bytes()),
        false => anstream::stdout().write_all(line.as_bytes()),
    };
}

pub fn error(text: impl Display) {
    let _stderr_lock = progress::erase();
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", escaped(text));
}

pub fn warn(text: impl Display) {
    let _stderr_lock = progress::erase();
    let _ = writeln!(anstream::stderr(), "{DOUBTFUL}warning:{DOUBTFUL:#} {}", escaped(text));
}

pub fn status(text: impl Display) {
    let _stderr_lock = progress::erase();
    let _ = writeln!(anstream::stderr(), "{}", escaped(text));
}
