//! Talking to a generator or a brute force. One made with the kit stays alive between requests,
//! and any other program is run afresh for each. `docs/architecture.md` describes the protocol.

use crate::judge::{Failure, Verdict, excerpt, failed_run};
use crate::process::{Exit, Limits, Program, Run, Running, Scratch, ScratchFile, Stream};
use crate::workspace::settings::Role;
use crate::{interrupt, workers};
use anyhow::Result;
use std::fmt;
use std::io::{BufRead, BufReader, PipeWriter, Read, Write, pipe};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const GREETING: &str = "gridwalk-kit 1";
const DECLINED: i32 = 75;
const UNWRITTEN: i32 = 78;
const LONGEST_REPLY: u64 = 256 << 20;

/// Why a helper is of no further use. It travels as an error, for the command to report.
#[derive(Debug)]
pub enum Fault {
    Unwritten(Role),
    Broken(Failure),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unwritten(role) => write!(f, "the {} is not written yet", role.name()),
            Self::Broken(failure) => f.write_str(&failure.message),
        }
    }
}

impl std::error::Error for Fault {}

pub enum Reply {
    /// With whatever the helper said after "done".
    Done(String),
    Declined,
}

/// One piece of work, in both of the forms that a helper may take it.
pub struct Request<'a> {
    pub line: &'a str,
    /// What a served helper reads and writes. The last is the one that it writes.
    pub files: &'a [&'a ScratchFile],
    pub plain_arguments: &'a [String],
}

enum Kind {
    Unknown,
    Plain,
    Served(Option<Server>),
}

struct Server {
    running: Running,
    requests: PipeWriter,
    replies: Receiver<String>,
}

pub struct Helper {
    kind: Kind,
    role: Role,
    program: Program,
    limits: Limits,
    /// What a kit helper listed after its greeting.
    pub offers: Vec<String>,
    nothing: ScratchFile,
    stderr: ScratchFile,
    scratch: Scratch,
}

impl Helper {
    pub fn new(role: Role, program: &Program, limits: Limits) -> Result<Self> {
        let scratch = Scratch::new()?;
        let (nothing, stderr) = (scratch.file("nothing")?, scratch.file("stderr")?);
        let (kind, program) = (Kind::Unknown, program.clone());
        Ok(Self { kind, role, program, limits, offers: Vec::new(), nothing, stderr, scratch })
    }

    /// Known once it has been asked something.
    pub fn is_served(&self) -> bool {
        matches!(self.kind, Kind::Served(_))
    }

    pub fn ask(&mut self, request: &Request) -> Result<Reply> {
        workers::in_company(|| {
            if !self.is_served() {
                let reply = self.run_plainly(request)?;
                if !self.is_served() {
                    return Ok(reply);
                }
            }
            self.ask_server(request)
        })
    }

    /// The first call asks for a greeting too. A plain program ignores that, and does the work.
    pub fn run_plainly(&mut self, request: &Request) -> Result<Reply> {
        let (written, read) = request.files.split_last().expect("a request has a file to write");
        let mut program = self.program.with_arguments(request.plain_arguments);
        let is_first = matches!(self.kind, Kind::Unknown);
        if is_first {
            program = program.with_variable("GRIDWALK_GREET", "1");
        }
        let stdin = read.first().unwrap_or(&&self.nothing).rewound()?.into();
        let run = self.start(&program, self.limits, [stdin, written.emptied()?])?.wait()?;
        if run.exit == Exit::Status(DECLINED) && self.role == Role::Brute {
            return Ok(Reply::Declined);
        }
        self.refuse_failure(&run)?;
        if is_first {
            let mut lines =
                BufReader::new(written.rewound()?.take(1 << 24)).lines().map_while(Result::ok);
            self.kind = Kind::Plain;
            if lines.next().is_some_and(|first| first == GREETING) {
                (self.kind, self.offers) = (Kind::Served(None), lines.collect());
            }
        }
        Ok(Reply::Done(String::new()))
    }

    fn start(
        &self,
        program: &Program,
        limits: Limits,
        [stdin, stdout]: [Stream; 2],
    ) -> Result<Running> {
        let streams = [stdin, stdout, self.stderr.emptied()?];
        match program.start(limits, &self.scratch.folder("work")?, streams) {
            Err(error) if !error.is::<interrupt::Interrupted>() => {
                Err(self.broken(format!("{error:#}")))
            }
            running => running,
        }
    }

    fn serve(&self, files: &[&ScratchFile]) -> Result<Server> {
        let ((stdin, requests), (from_helper, stdout)) = (pipe()?, pipe()?);
        let paths = files.iter().map(|file| file.path.as_path());
        let program = self.program.with_arguments([Path::new("--serve")].into_iter().chain(paths));
        // Its time is limited request by request instead.
        let lifetime = Duration::from_secs(1 << 30);
        let limits = Limits { cpu: lifetime, wall: lifetime, ..self.limits };
        let running = self.start(&program, limits, [stdin.into(), stdout.into()])?;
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

    fn ask_server(&mut self, request: &Request) -> Result<Reply> {
        let mut server = match std::mem::replace(&mut self.kind, Kind::Served(None)) {
            Kind::Served(Some(server)) => server,
            _ => self.serve(request.files)?,
        };
        if self.stderr.len()? > 0 {
            self.stderr.emptied()?;
        }
        // If this fails the helper has died, and its end tells more than this error would.
        let _ = server.requests.write_all(format!("{}\n", request.line).as_bytes());
        let started = Instant::now();
        let line = loop {
            match server.replies.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Timeout) if started.elapsed() < self.limits.wall => {
                    interrupt::check()?
                }
                Err(RecvTimeoutError::Timeout) => {
                    let waited = self.limits.wall.as_millis();
                    return Err(self.timed_out(format!("gave no answer within {waited} ms")));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let mut run = server.running.wait()?;
                    run.usage.cpu = Duration::ZERO;
                    self.refuse_failure(&run)?;
                    return Err(self.broken("exited instead of returning".into()));
                }
            }
        };
        self.kind = Kind::Served(Some(server));
        match line.trim_end().strip_prefix("done") {
            Some(rest) => Ok(Reply::Done(rest.into())),
            None if line.trim_end() == "declined" => Ok(Reply::Declined),
            None => {
                Err(self
                    .broken("printed to stdout by itself; write through its `Gen` or `Io`".into()))
            }
        }
    }

    fn refuse_failure(&self, run: &Run) -> Result<()> {
        match failed_run(run, &self.limits, &excerpt::of_stderr(&self.stderr)?) {
            _ if run.exit == Exit::Status(UNWRITTEN) => Err(Fault::Unwritten(self.role).into()),
            Some(failure) if failure.verdict == Verdict::TimeLimit => {
                Err(self.timed_out(failure.message))
            }
            Some(failure) => Err(self.broken(failure.message)),
            None => Ok(()),
        }
    }

    fn timed_out(&self, what: String) -> anyhow::Error {
        let advice = match self.role {
            Role::Brute => "; if the input is too large for it, have it decline, or set `max-size`",
            _ => "",
        };
        self.broken(format!("timed out: it {what}{advice}"))
    }

    pub fn broken(&self, what: String) -> anyhow::Error {
        let stderr = excerpt::of_stderr(&self.stderr).unwrap_or_default();
        let what = format!("{what}\n{}", stderr.trim());
        Fault::Broken(Failure::of_helper(self.role.name(), what.trim_end())).into()
    }
}
