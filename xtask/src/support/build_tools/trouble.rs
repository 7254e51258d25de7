//! Telling whether a build failed because of the machine, as with a full disk, or because the
//! source does not compile.
//!
//! The cause is read from the compiler's messages. Inspecting the machine afterwards finds little:
//! for example, a compiler that fills the disk removes its files as it fails.

use crate::support::text::one_line;
use cargo_metadata::Message;
use gridwalk_exec::Exit;
use itertools::Itertools;
use std::fmt;

const LONGEST_EVIDENCE: usize = 300;

/// A build failure that is blamed on the machine and not on the source. It is reported as an error
/// of the tool, and never as a verdict on the solution.
#[derive(Debug)]
pub struct MachineTrouble {
    cause: Cause,
    /// The line of the compiler's output, or the error message, that shows the cause.
    evidence: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    FullDisk,
    BadDisk,
    LargeFile,
    NoMemory,
    NoResources,
    NoCompiler,
    Signal,
}

/// For each cause, the phrases that the operating system, GCC, Clang, rustc, Cargo or Java print
/// for it. If phrases of several causes appear, the cause that is listed first is taken.
const PHRASES: [(Cause, &[&str]); 7] = [
    (
        Cause::FullDisk,
        &[
            "No space left on device",
            "quota exceeded",
            "not enough space on the disk",
            // A linker that maps its output into memory gets this signal when the disk fills.
            "[Bus error]",
        ],
    ),
    (Cause::BadDisk, &["Read-only file system", "Input/output error"]),
    (Cause::LargeFile, &["File size limit exceeded", "File too large", "SIGXFSZ"]),
    (
        Cause::NoMemory,
        &[
            "Cannot allocate memory",
            "memory exhausted",
            "out of memory allocating",
            "LLVM ERROR: out of memory",
            "memory allocation of ",
            "failed to map segment",
            "PCH allocation failure",
            "Could not reserve enough space",
            "Could not allocate compressed class space",
            "insufficient memory for the Java",
        ],
    ),
    (Cause::NoResources, &["Too many open files", "Resource temporarily unavailable"]),
    (
        Cause::NoCompiler,
        &["error: linker `", "error: cannot execute", "during initialization of VM"],
    ),
    (
        Cause::Signal,
        &[
            "signal terminated program",
            "terminated with signal",
            "due to signal",
            "(signal: ",
            "failed: signal: ",
        ],
    ),
];

impl MachineTrouble {
    /// Looks for signs of machine trouble in a failed compiler's output and exit status. The
    /// compiler must have failed by itself, and not have been stopped by the runner.
    pub(super) fn find(exit: &Exit, stdout: &[u8], stderr: &[u8]) -> Option<Self> {
        let text = plain_text(stdout) + &String::from_utf8_lossy(stderr);
        let lines = text.lines().collect_vec();
        let quoted = quoted_source(&lines);
        for (cause, phrases) in PHRASES {
            // Ignore a phrase that appears in the source lines that the compiler quotes. A program
            // may simply contain text such as "No space left on device".
            let phrases =
                phrases.iter().filter(|&sign| !quoted.iter().any(|line| line.contains(sign)));
            let phrases = phrases.collect_vec();
            if let Some(line) = lines.iter().find(|line| phrases.iter().any(|&s| line.contains(s)))
            {
                return Some(Self::new(cause, line));
            }
        }
        let last_line = lines.last().unwrap_or(&"");
        match exit {
            Exit::Crashed(_) => Some(Self::new(Cause::Signal, last_line)),
            // The compiler may be wrapped in a shell script. A shell exits with 126 or 127 if it
            // cannot start a command, and with 128 + N if signal N ends the command.
            Exit::Status(126 | 127) => Some(Self::new(Cause::NoCompiler, last_line)),
            Exit::Status(129..=159) => Some(Self::new(Cause::Signal, last_line)),
            _ => None,
        }
    }

    /// `line` is the message that shows the cause. If it is too long, its end is kept, because
    /// Cargo prints the compiler's long command first and the cause last.
    pub fn new(cause: Cause, line: &str) -> Self {
        let line = one_line(line.trim());
        let skipped = line.chars().count().saturating_sub(LONGEST_EVIDENCE);
        Self { cause, evidence: line.chars().skip(skipped).collect() }
    }
}

impl fmt::Display for MachineTrouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.cause {
            Cause::FullDisk => "the disk is full",
            Cause::BadDisk => "the disk cannot be written or read",
            Cause::LargeFile => "the compiler wrote a file larger than 2 GiB, or than `ulimit -f`",
            Cause::NoMemory => "the system refused the compiler memory; see `ulimit -v`",
            Cause::NoResources => "the compiler ran out of files or processes; see `ulimit -a`",
            Cause::NoCompiler => "the compiler, or a part of it, cannot start",
            Cause::Signal => "the compiler was ended by a signal, perhaps for lack of memory",
        };
        f.write_str(format!("cannot build: {cause}\n{}", self.evidence).trim_end())
    }
}

impl std::error::Error for MachineTrouble {}

/// Turns a compiler's stdout into plain text. Cargo wraps the compiler's messages in JSON, so those
/// are unwrapped.
fn plain_text(stdout: &[u8]) -> String {
    let text = |message| match message {
        Message::CompilerMessage(found) => found.message.rendered,
        Message::TextLine(line) => Some(line + "\n"),
        _ => None,
    };
    let stdout = String::from_utf8_lossy(stdout);
    Message::parse_stream(stdout.as_bytes()).map_while(Result::ok).filter_map(text).collect()
}

/// Picks out the lines in which a compiler quotes the source code. A quoted line either starts with
/// a line number and a bar, as in `12 | int x;`, or has a line with a caret (`^`) below it.
fn quoted_source<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_numbered = |line: &str| {
        line.split_once('|').is_some_and(|(number, _)| number.trim().parse::<u32>().is_ok())
    };
    let is_caret = |line: &str| line.trim_start().trim_start_matches('~').starts_with('^');
    let is_quoted = |&at: &usize| {
        is_numbered(lines[at]) || lines.get(at + 1).is_some_and(|next| is_caret(next))
    };
    (0..lines.len()).filter(is_quoted).map(|at| lines[at]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_read_from_the_messages_but_not_from_the_source_in_them() {
        for (status, stderr, expected) in [
            (1, "a.c:1:1: error: expected `;`", None),
            (1, "A.java:1: error: while writing A: No space left on device", Some(Cause::FullDisk)),
            (1, "A.java:1: error: ';' expected\n  f(\"No space left on device\")\n  ^", None),
            (1, "a.c:1:2: error: #error File too large\n  1 | #error File too large", None),
            (
                1,
                "  1 | int idle;\ncc1: out of memory allocating 65536 bytes",
                Some(Cause::NoMemory),
            ),
            (1, "collect2: fatal error: ld terminated with signal 9 [Killed]", Some(Cause::Signal)),
            (
                1,
                "collect2: fatal error: ld terminated with signal 7 [Bus error]",
                Some(Cause::FullDisk),
            ),
            (1, "a.cpp:1: sorry, unimplemented: PCH allocation failure", Some(Cause::NoMemory)),
            (1, "gcc: fatal error: cannot execute 'cc1plus'", Some(Cause::NoCompiler)),
            (127, "shim: g++: command not found", Some(Cause::NoCompiler)),
            (143, "", Some(Cause::Signal)),
        ] {
            let found = MachineTrouble::find(&Exit::Status(status), b"", stderr.as_bytes());
            assert_eq!(found.map(|trouble| trouble.cause), expected, "{stderr}");
        }
    }
}
