//! This side of the conversation with the runner. [`gridwalk_choices::protocol`] describes it.

use gridwalk_choices::protocol::{Reply, Request, GREETING};
use gridwalk_choices::protocol::{FAULT, GREET_VARIABLE, SERVE_FLAG, UNWRITTEN};
use std::fs::File;
use std::io::{self, BufRead, Seek, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt, process};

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
    if env::var_os(GREET_VARIABLE).is_some() {
        Call::Greet
    } else if arguments.next().is_some_and(|first| first == SERVE_FLAG) {
        Call::Serve(arguments.map(PathBuf::from).collect())
    } else {
        Call::Plain
    }
}

pub fn greet<'a>(cases: impl IntoIterator<Item = &'a str>) {
    for line in [GREETING].into_iter().chain(cases) {
        or_fail(writeln!(io::stdout(), "{line}"));
    }
}

pub fn serve(mut reply_to: impl FnMut(Request) -> Reply) {
    for line in io::stdin().lock().lines() {
        let request = or_fail(Request::parse(&or_fail(line)).ok_or("the request is unknown"));
        let reply = format!("{}\n", reply_to(request));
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
