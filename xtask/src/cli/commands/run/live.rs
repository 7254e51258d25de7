//! Running a program with the runner's own stdout and stderr, so that the user sees its output at
//! once.
//!
//! The program is in a process group of its own, so it may write to the terminal but cannot read
//! from it. The runner therefore reads what the user types and passes it on. For the same reason,
//! Ctrl-C reaches only the runner.

use crate::judge::{Failure, SolutionFiles, Verdict, failed_run};
use crate::support::console;
use crate::support::text::one_line;
use anyhow::{Context, Result, ensure};
use gridwalk_exec::{CancelToken, Exit, Limits, Program, Stream, Usage};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A program is stopped only after this many times its time limit, so that the user can see how
/// slow it is.
const TIME_LIMITS_ALLOWED: u32 = 10;
/// Extra memory that a program gets above its limit. Printing a backtrace takes about 40 MiB, and
/// must not be cut short by the memory limit.
const BACKTRACE_BYTES: u64 = 96 << 20;
/// What a Rust program exits with after a panic.
const PANICKED: Exit = Exit::Status(101);
/// The most bytes of input that are accepted when the whole input has to be held in memory.
const LARGEST_INPUT: u64 = 256 << 20;
/// Linux's terminals drop the rest of a line once it has this many bytes.
const LONGEST_TYPED_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { usize::MAX };

pub enum Input {
    Terminal,
    /// An open file, or a pipe that is the runner's stdin.
    File(File),
}

pub struct Session<'a> {
    pub limits: Limits,
    pub files: SolutionFiles,
    /// An empty folder, which is the program's working directory.
    pub folder: &'a Path,
    /// Whether to keep copies of the input and the output, as `--save` needs.
    pub keeps_texts: bool,
    /// Whether the program uses `catch_unwind`, so that a panic need not be a crash.
    pub catches_panics: bool,
    pub cancel: &'a CancelToken,
}

pub struct Finished {
    pub usage: Usage,
    pub failure: Option<Failure>,
    /// The program's input and output. They are sure to be complete only if the session's
    /// `keeps_texts` was set.
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

impl Input {
    pub fn stdin() -> Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::File(duplicate(io::stdin())?));
        }
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console::status(format!("Type or paste the input; {keys} ends it"));
        Ok(Self::Terminal)
    }

    pub fn read_whole(self, cancel: &CancelToken) -> Result<Vec<u8>> {
        let is_typed = matches!(self, Self::Terminal);
        let source: Box<dyn Read + Send> = match self {
            Self::Terminal => Box::new(io::stdin()),
            Self::File(file) => Box::new(file),
        };
        // Ctrl-C does not interrupt a blocked read. So the reading is done by another thread, which
        // can be abandoned if the run is cancelled.
        let reader = thread::spawn(move || {
            let mut bytes = Vec::new();
            source.take(LARGEST_INPUT + 1).read_to_end(&mut bytes).map(|_| bytes)
        });
        while !reader.is_finished() {
            cancel.check()?;
            thread::sleep(Duration::from_millis(5));
        }
        let bytes = join(reader).context("cannot read the input")?;
        ensure!(
            bytes.len() as u64 <= LARGEST_INPUT,
            "the input is over {} MiB",
            LARGEST_INPUT >> 20
        );
        if is_typed {
            refuse_cut_line(&bytes)?;
        }
        Ok(bytes)
    }
}

impl Session<'_> {
    pub fn run(&self, program: &Program, input: Input) -> Result<Finished> {
        let is_typed = matches!(input, Input::Terminal);
        let (stdin, given) = self.stdin(input)?;
        let (mut stdout, mut stderr) = (duplicate(io::stdout())?, duplicate(io::stderr())?);
        let time = self.limits.cpu * TIME_LIMITS_ALLOWED;
        let mut limits = self.limits.with_time(time).without_deadline();
        limits.memory_bytes += BACKTRACE_BYTES;

        let mut copier = None;
        if self.keeps_texts && self.files.output.is_none() {
            let (from_program, to_runner) = io::pipe()?;
            stdout = Stream::from(to_runner).into();
            let from_program = from_program.take(self.limits.output_bytes + 1);
            copier = Some(thread::spawn(move || show(from_program, io::stdout())));
        }
        // Capture stderr, since it is the only sign that one of the program's threads has crashed.
        // The exception is a terminal, unless the texts are kept: the user sees the crash there
        // anyway, and copying stderr would put debugging lines out of order with the output.
        let mut stderr_copier = None;
        if self.keeps_texts || !stderr.is_terminal() {
            let (from_program, to_runner) = io::pipe()?;
            stderr = Stream::from(to_runner).into();
            let from_program = from_program.take(self.limits.output_bytes + 1);
            stderr_copier = Some(thread::spawn(move || show(from_program, io::stderr())));
        }
        // stdout or stderr may be a log file that is being appended to. The bytes that it already
        // holds must not count toward the program's output limit.
        let length = |file: &File| file.metadata().map_or(0, |found| found.len());
        let earlier_bytes = length(&stdout) + length(&stderr);
        limits.output_bytes += earlier_bytes;
        let streams = [stdin, stdout.into(), stderr.into()];
        let mut run = program.start(limits, self.folder, streams)?.wait(self.cancel)?;

        let (mut output, mut no_output) = (copier.map(join).unwrap_or_default(), None);
        match (&self.files.output, self.files.open_output(self.folder)?) {
            (_, Some(file)) => output = show(file.take(self.limits.output_bytes + 1), io::stdout()),
            (Some(name), None) => {
                let message = format!("did not write the file `{}`", one_line(name));
                no_output = Some(Failure::new(Verdict::WrongAnswer, message));
            }
            (None, None) => {}
        }
        let written = run.usage.output_bytes.saturating_sub(earlier_bytes);
        let said = stderr_copier.map(join).unwrap_or_default();
        run.usage.output_bytes = written.max(output.len() as u64) + said.len() as u64;
        // After a panic, judge by the relaxed limits, because printing the backtrace used much of
        // the time and memory.
        let held_to = if run.exit == PANICKED { limits } else { self.limits };
        let held_to = Limits { output_bytes: self.limits.output_bytes, ..held_to };
        let mut failure = failed_run(&run, &held_to, &String::from_utf8_lossy(&said));
        if self.catches_panics && run.exit == Exit::Status(0) {
            failure.take_if(|failure| failure.has_panicked());
        }
        let failure = failure.or(no_output);
        let input: Vec<_> = given.try_iter().flatten().collect();
        if is_typed {
            refuse_cut_line(&input)?;
        }
        Ok(Finished { usage: run.usage, failure, input, output })
    }

    /// Sets up the program's stdin. Also returns a channel that receives a copy of each piece of
    /// input that the runner passes to the program.
    fn stdin(&self, input: Input) -> Result<(Stream, Receiver<Vec<u8>>)> {
        let (record, given) = mpsc::channel();
        let (from_runner, mut to_program) = io::pipe()?;
        match input {
            _ if self.files.input.is_some() => {
                let bytes = input.read_whole(self.cancel)?;
                self.files.place_input(self.folder, &mut &bytes[..])?;
                record.send(bytes)?;
            }
            Input::File(file) if !self.keeps_texts => return Ok((file.into(), given)),
            // Read the whole input first. The saved case must hold all of it, however little the
            // program reads.
            Input::File(_) => {
                let bytes = input.read_whole(self.cancel)?;
                record.send(bytes.clone())?;
                thread::spawn(move || to_program.write_all(&bytes));
            }
            Input::Terminal => drop(thread::spawn(move || {
                for piece in pieces(io::stdin()) {
                    if record.send(piece.clone()).is_err()
                        || refuse_cut_line(&piece).is_err()
                        || to_program.write_all(&piece).is_err()
                    {
                        break;
                    }
                }
            })),
        }
        Ok((from_runner.into(), given))
    }
}

fn refuse_cut_line(typed: &[u8]) -> Result<()> {
    ensure!(
        typed.split(|&byte| byte == b'\n').all(|line| line.len() < LONGEST_TYPED_LINE),
        "the terminal cut a line short at {LONGEST_TYPED_LINE} bytes; put the input in a file, and use --input"
    );
    Ok(())
}

/// The chunks of bytes that successive reads of `source` return, until the end of the stream or an
/// error.
fn pieces(mut source: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut buffer = vec![0; 1 << 16];
    std::iter::from_fn(move || match source.read(&mut buffer) {
        Ok(len @ 1..) => Some(buffer[..len].to_vec()),
        _ => None,
    })
}

/// Copies `source` to `screen` as it arrives, and returns everything that was read. Write errors
/// are ignored, since a closed pipe only means that nobody is reading.
fn show(source: impl Read, mut screen: impl Write) -> Vec<u8> {
    let mut all = Vec::new();
    for piece in pieces(source) {
        let _ = screen.write_all(&piece).and_then(|()| screen.flush());
        all.extend_from_slice(&piece);
    }
    all
}

fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
