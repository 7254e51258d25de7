//! This side of the conversation with the runner. `docs/architecture.md` describes it.

use std::fs::File;
use std::io::{self, BufRead, Seek, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt, process};

const GREETING: &str = "gridwalk-kit 1";
pub const DECLINED: i32 = 75;
const UNWRITTEN: i32 = 78;
pub const FAULT: i32 = 3;

pub enum Call {
    /// The runner wants to know whether this program can stay alive, and what cases it has.
    Greet,
    /// Answer requests about these files until stdin closes.
    Serve(Vec<PathBuf>),
    /// Run once, as a plain program.
    Plain,
}

pub fn call() -> Call {
    let mut arguments = env::args_os().skip(1);
    if env::var_os("GRIDWALK_GREET").is_some() {
        Call::Greet
    } else if arguments.next().is_some_and(|first| first == "--serve") {
        Call::Serve(arguments.map(PathBuf::from).collect())
    } else {
        Call::Plain
    }
}

pub fn greet<'a>(cases: impl Iterator<Item = &'a str>) {
    for line in [GREETING].into_iter().chain(cases) {
        or_fail(writeln!(io::stdout(), "{line}"));
    }
}

pub fn serve(mut reply_to: impl FnMut(&str) -> String) {
    for request in io::stdin().lock().lines() {
        let reply = reply_to(&or_fail(request)) + "\n";
        or_fail(io::stdout().write_all(reply.as_bytes()));
    }
}

/// Replaces a file's contents. Emptying it first would make some file systems go to the disk.
pub fn rewrite<T>(path: &Path, write: impl FnOnce(&File) -> T) -> T {
    let mut options = File::options();
    let mut file = or_fail(options.write(true).create(true).truncate(false).open(path));
    let result = write(&file);
    or_fail(file.stream_position().and_then(|end| file.set_len(end)));
    result
}

pub fn or_fail<T>(result: Result<T, impl fmt::Display>) -> T {
    result.unwrap_or_else(|error| exit(FAULT, format_args!("error: {error}")))
}

pub fn exit(status: i32, message: impl fmt::Display) -> ! {
    let _ = writeln!(io::stderr(), "{message}");
    process::exit(status)
}

/// Marks a helper that is still to be filled in. `check` then judges the stored cases alone.
pub fn unwritten() -> ! {
    exit(UNWRITTEN, "this program is not written yet")
}
