//! The helper's side of its protocol with the runner. [`gridwalk_choices::protocol`] describes the
//! protocol.

use gridwalk_choices::protocol::{Reply, Request, GREETING};
use gridwalk_choices::protocol::{FAULT, GREET_VARIABLE, SERVE_FLAG, UNWRITTEN};
use std::fs::File;
use std::io::{self, BufRead, Seek, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt, process};

/// What this process was started to do.
pub enum Invocation {
    /// Tell the runner that this program can serve many requests in one process, and list its named
    /// cases.
    Greet,
    /// Answer requests about these files until stdin closes.
    Serve(Vec<PathBuf>),
    /// Run once, as a plain program.
    Plain,
}

pub fn invocation() -> Invocation {
    let mut arguments = env::args_os().skip(1);
    if env::var_os(GREET_VARIABLE).is_some() {
        Invocation::Greet
    } else if arguments.next().is_some_and(|first| first == SERVE_FLAG) {
        Invocation::Serve(arguments.map(PathBuf::from).collect())
    } else {
        Invocation::Plain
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

/// Replaces a file's contents. The file is overwritten and then truncated, since truncating it
/// first makes some file systems flush it to the disk, which is slow.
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
