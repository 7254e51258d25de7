//! Running a generator or a brute force. A *kit program*, which is written with `gridwalk-kit`, stays alive
//! between requests. Any other program is called *plain*, and is started afresh for each request.
//! `gridwalk_choices::protocol` describes the protocol of kit programs.

use super::Response;
use crate::judge::{Excerpt, Failure, SolutionFiles, Starter, Verdict, crash_report, failed_run};
use crate::settings::Role;
use crate::support::pool::Pool;
use anyhow::Result;
use gridwalk_choices::ChoiceSequence;
use gridwalk_choices::protocol::{
    DECLINED, GREET_VARIABLE, Greeting, Reply, Request, SERVE_FLAG, UNWRITTEN,
};
use gridwalk_exec::{ActivityMeter, Exit, Limits, Program, Run, Running, Scratch, ScratchFile};
use std::io::{BufRead, BufReader, PipeWriter, Read, Write, pipe};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const LONGEST_GREETING: u64 = 16 << 20;
const LONGEST_REPLY: u64 = 256 << 20;

/// The files of one request: the file that the helper reads, if any, and the file that it writes.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub read: Option<&'a ScratchFile>,
    pub written: &'a ScratchFile,
}

enum Kind {
    /// The program has not been run yet, so its kind is not known.
    Unknown,
    Plain,
    /// A program that is written with the kit. The strings are the names of the cases that it defines.
    Kit(Vec<String>),
}

/// A kit program that is waiting for requests.
struct Server {
    running: Running,
    requests: PipeWriter,
    replies: Receiver<String>,
}

pub struct Helper {
    role: Role,
    program: Program,
    pub limits: Limits,
    pub starter: Starter,
    /// The CPU time of the last request. For a kit program it is sampled, and so is accurate only to a few
    /// hundredths of a second.
    pub last_cpu: Duration,
    solution_files: SolutionFiles,
    kind: Kind,
    server: Option<Server>,
    /// Whether a brute force has answered from a process that had served an earlier request.
    has_reused_process: bool,
    empty: ScratchFile,
    stderr: ScratchFile,
    scratch: Scratch,
    pool: Pool,
}

impl Helper {
    pub fn new(role: Role, program: &Program, limits: Limits, pool: &Pool) -> Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self {
            role,
            program: program.clone(),
            limits,
            starter: Starter::new(&pool.cancel),
            last_cpu: Duration::ZERO,
            solution_files: SolutionFiles::default(),
            kind: Kind::Unknown,
            server: None,
            has_reused_process: false,
            empty: scratch.file("empty")?,
            stderr: scratch.file("stderr")?,
            scratch,
            pool: pool.clone(),
        })
    }

    /// For a problem with named input and output files, lets a brute force that does not use the kit open those
    /// files as a solution does. It may still use stdin and stdout instead.
    pub fn with_solution_files(self, solution_files: SolutionFiles) -> Self {
        if self.role == Role::Brute { Self { solution_files, ..self } } else { self }
    }

    /// Returns the names of the cases that a kit program defines. Returns `None` for any other program, and
    /// before the program's first run.
    pub fn named_cases(&self) -> Option<&[String]> {
        if let Kind::Kit(names) = &self.kind { Some(names) } else { None }
    }

    /// Has the helper do one piece of work. A kit program is sent `request`, and any other program is run with
    /// `arguments`.
    pub fn ask(
        &mut self,
        request: &Request,
        arguments: &[String],
        files: Files,
    ) -> Result<Response<ChoiceSequence>> {
        self.pool.clone().beside_others(|| {
            if self.named_cases().is_some() {
                return self.ask_server(request, files);
            }
            self.run_once(arguments, files)?.and_then(|()| match self.named_cases() {
                Some(_) => self.ask_server(request, files),
                None => Ok(Response::Done(ChoiceSequence::default())),
            })
        })
    }

    /// Runs the program to its end. The first run also sets the environment variable that asks a kit program to
    /// identify itself. Any other program ignores that variable, and does its usual work.
    pub fn run_once(&mut self, arguments: &[String], files: Files) -> Result<Response<()>> {
        let mut program = self.program.with_arguments(arguments);
        let is_first = matches!(self.kind, Kind::Unknown);
        if is_first {
            program = program.with_variable(GREET_VARIABLE, "1");
        }
        let run = self.run(&program, files)?;
        self.last_cpu = run.usage.cpu;
        if run.exit == Exit::Status(DECLINED) && self.role == Role::Brute {
            return Ok(Response::Declined);
        }
        let ending = self.ending(&run)?;
        if is_first && matches!(ending, Response::Done(())) {
            let mut start = Vec::new();
            files.written.rewound()?.take(LONGEST_GREETING).read_to_end(&mut start)?;
            self.kind = match std::str::from_utf8(&start).ok().and_then(Greeting::parse) {
                Some(Greeting::Ready(names)) => Kind::Kit(names),
                Some(Greeting::OtherRelease) => {
                    return Ok(
                        self.failed("is built with another release's kit; run `cargo update`")
                    );
                }
                None => Kind::Plain,
            };
        }
        Ok(ending)
    }

    /// Whether any answer since the last call came from a fork or from a reused process.
    pub fn take_has_forked(&mut self) -> bool {
        let has_reused_process = std::mem::take(&mut self.has_reused_process);
        self.starter.take_has_forked() || has_reused_process
    }

    fn run(&self, program: &Program, files: Files) -> Result<Run> {
        let input = files.read.unwrap_or(&self.empty);
        let streams =
            || Ok([input.rewound()?.into(), files.written.emptied()?, self.stderr.emptied()?]);
        if self.solution_files == SolutionFiles::default() {
            return self.starter.run(program, self.limits, &self.scratch, "work", &streams);
        }
        let folder = self.scratch.folder("work")?;
        self.solution_files.place_input(&folder, &mut input.rewound()?)?;
        let run = program.start(self.limits, &folder, streams()?)?.wait(&self.pool.cancel)?;
        if let Some(mut output) = self.solution_files.open_output(&folder)? {
            files.written.fill(&mut output)?;
        }
        Ok(run)
    }

    fn start_server(&self, files: Files) -> Result<Server> {
        let ((stdin, requests), (from_helper, stdout)) = (pipe()?, pipe()?);
        let paths = files.read.into_iter().chain([files.written]).map(|file| file.path.as_path());
        let program = self.program.with_arguments([Path::new(SERVE_FLAG)].into_iter().chain(paths));
        // The process serves many requests, so it gets no overall time limit. `ask_server` limits the time of
        // each request.
        let limits = self.limits.with_time(Limits::FOREVER);
        let streams = [stdin.into(), stdout.into(), self.stderr.emptied()?];
        let running = program.start(limits, &self.scratch.folder("work")?, streams)?;
        let (sender, replies) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            let (mut from_helper, mut line) = (BufReader::new(from_helper), String::new());
            while from_helper
                .by_ref()
                .take(LONGEST_REPLY)
                .read_line(&mut line)
                .is_ok_and(|len| len > 0)
                && sender.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        Ok(Server { running, requests, replies })
    }

    fn ask_server(&mut self, request: &Request, files: Files) -> Result<Response<ChoiceSequence>> {
        // A brute force may keep state from one input to the next. So its process is reused only where a fork
        // would do, and a failure is then confirmed as after a fork.
        if self.role == Role::Brute {
            if !self.starter.may_fork {
                self.server = None;
            }
            self.has_reused_process |= self.server.is_some();
        }
        let mut server = self.server.take().map_or_else(|| self.start_server(files), Ok)?;
        if !self.stderr.is_empty()? {
            self.stderr.emptied()?;
        }
        // A failed write means that the helper has died. The loop below then reports how it died, which is more
        // useful than this error.
        let _ = server.requests.write_all(format!("{request}\n").as_bytes());
        let mut meter = ActivityMeter::start();
        let line = loop {
            self.pool.cancel.check()?;
            match server.replies.recv_timeout(Duration::from_millis(20)) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Timeout) if meter.is_sample_due() => {
                    meter.add(server.running.activity()?);
                    if let Some(what) = self.overrun(&meter) {
                        return Ok(self.timed_out(&what));
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let mut run = server.running.wait(&self.pool.cancel)?;
                    // This is the CPU time of all the helper's requests together, so it must not be compared with
                    // the limit for one request.
                    run.usage.cpu = Duration::ZERO;
                    return self
                        .ending(&run)?
                        .and_then(|()| Ok(self.failed("exited instead of returning")));
                }
            }
        };
        self.server = Some(server);
        self.last_cpu = meter.cpu;
        Ok(match Reply::parse(&line) {
            Some(Reply::Done(sequence)) => Response::Done(sequence),
            Some(Reply::Declined) => Response::Declined,
            None => self.failed("printed to stdout by itself; write through its `Gen` or `Io`"),
        })
    }

    /// If a kit program has taken too long over the current request, returns a message that says so.
    fn overrun(&self, meter: &ActivityMeter) -> Option<String> {
        let (used, limit) = (meter.cpu.as_millis(), self.limits.cpu.as_millis());
        if meter.cpu > self.limits.cpu {
            Some(format!("reached {used} ms of CPU time; the limit is {limit} ms"))
        } else if meter.cpu + meter.idle > self.limits.wall {
            Some(format!("gave no answer within {} ms", self.limits.wall.as_millis()))
        } else {
            None
        }
    }

    fn ending(&mut self, run: &Run) -> Result<Response<()>> {
        if run.exit != Exit::Status(0) {
            self.scratch.require_room()?;
        }
        Ok(match failed_run(run, &self.limits, &crash_report(run, &self.stderr)?) {
            _ if run.exit == Exit::Status(UNWRITTEN) => Response::Unwritten,
            Some(failure) if failure.verdict == Verdict::TimeLimit => {
                self.timed_out(&failure.message)
            }
            Some(failure) => self.failed(&failure.message),
            None => Response::Done(()),
        })
    }

    fn timed_out<T>(&self, what: &str) -> Response<T> {
        let advice = match self.role {
            Role::Brute => "; if the input is too large for it, have it decline, or set `max-size`",
            _ => "",
        };
        Response::TimedOut(self.failure(&format!("timed out: it {what}{advice}")))
    }

    fn failed<T>(&self, what: &str) -> Response<T> {
        Response::Failed(self.failure(what))
    }

    fn failure(&self, what: &str) -> Failure {
        let stderr = Excerpt::of_stderr(&self.stderr).unwrap_or_default().to_string();
        let what = format!("{what}\n{}", stderr.trim());
        Failure::of_helper(self.role.name(), what.trim_end())
    }
}
