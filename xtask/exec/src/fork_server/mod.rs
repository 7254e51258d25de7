//! Running a program on many short inputs without starting it each time.
//!
//! Starting a process takes far longer than solving a short input does. A *fork server* is the program,
//! stopped just before its own code would run. It forks a copy of itself for each input.
//!
//! A server handles only runs that end quickly and cleanly. If a run takes long, leaves a process running or
//! comes near a limit, the server is dropped, and the caller starts a fresh process on the same input. So limits
//! are judged in only one place: the launcher, which is the process that starts and watches fresh processes.

#[cfg(has_fork_server)]
mod protocol;
#[cfg_attr(has_fork_server, path = "server.rs")]
#[cfg_attr(not(has_fork_server), path = "unsupported.rs")]
#[allow(unsafe_code)]
mod server;

use crate::{Limits, Program, Run, Stream, scratch};
use anyhow::Result;
use server::Server;
use std::path::Path;

/// Starting a server costs one extra start of the program, so a program gets a server only after this many runs.
const RUNS_BEFORE_SERVING: u64 = 2;
/// A server is *lost* when it has to be dropped after a run. Forking is given up for a program once it has lost
/// this many servers. One more loss is allowed for every `RUNS_PER_EXTRA_LOSS` runs of the program.
const MOST_LOSSES: u64 = 3;
const RUNS_PER_EXTRA_LOSS: u64 = 200;

/// The fork servers of one worker thread: one server for each program that the worker runs.
#[derive(Default)]
pub struct ForkServers(Vec<Served>);

struct Served {
    program: Program,
    server: Option<Server>,
    runs: u64,
    losses: u64,
    has_given_up: bool,
}

impl ForkServers {
    /// Runs the program in a fork. `streams` gives its stdin, stdout and stderr, which must be files.
    ///
    /// `None` means that no fork gave a result: the caller must then empty the output files and start a fresh
    /// process. The folder, and the limits on memory and output, must be the same at every call for one program.
    pub fn run(
        &mut self,
        program: &Program,
        limits: Limits,
        folder: &Path,
        streams: &dyn Fn() -> Result<[Stream; 3]>,
    ) -> Result<Option<Run>> {
        let served = self.entry_of(program);
        served.runs += 1;
        if served.has_given_up || served.runs <= RUNS_BEFORE_SERVING {
            return Ok(None);
        }
        if served.server.is_none() {
            served.server = Server::start(program, limits, folder)?;
        }
        let Some(server) = &mut served.server else {
            served.has_given_up = true;
            return Ok(None);
        };
        let run = server.run(streams()?);
        if run.is_none() {
            served.server = None;
            served.losses += 1;
            served.has_given_up = served.losses >= MOST_LOSSES + served.runs / RUNS_PER_EXTRA_LOSS;
        }
        // If the disk is full, a program may ignore a failed write and exit normally. Report the full disk as an
        // error, so that the truncated output is not judged.
        scratch::require_room_in(folder, scratch::LEAST_ROOM)?;
        Ok(run)
    }

    fn entry_of(&mut self, program: &Program) -> &mut Served {
        let known = self.0.iter().position(|served| served.program == *program);
        let index = known.unwrap_or_else(|| {
            let program = program.clone();
            self.0.push(Served { program, server: None, runs: 0, losses: 0, has_given_up: false });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}
