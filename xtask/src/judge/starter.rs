//! Running a program to its end: through a fork server where that is allowed and possible, and otherwise as a
//! fresh process.

use anyhow::Result;
use gridwalk_exec::{CancelToken, ForkServers, Limits, Program, Run, Scratch, Stream};
use std::cell::{Cell, RefCell};

/// Starts programs for one worker thread, and owns that worker's fork servers.
pub struct Starter {
    pub may_fork: bool,
    has_forked: Cell<bool>,
    servers: RefCell<ForkServers>,
    cancel: CancelToken,
}

impl Starter {
    pub fn new(cancel: &CancelToken) -> Self {
        let (has_forked, servers) = Default::default();
        Self { may_fork: false, has_forked, servers, cancel: cancel.clone() }
    }

    /// Runs the program in the subfolder `folder` of `scratch`, which is emptied first. `streams` must return
    /// stdin rewound, and stdout and stderr emptied. It is called again if a forked run has to be repeated.
    pub fn run(
        &self,
        program: &Program,
        limits: Limits,
        scratch: &Scratch,
        folder: &str,
        streams: &dyn Fn() -> Result<[Stream; 3]>,
    ) -> Result<Run> {
        if self.may_fork
            && let Some(run) =
                self.servers.borrow_mut().run(program, limits, &scratch.folder(folder)?, streams)?
        {
            self.has_forked.set(true);
            return Ok(run);
        }
        program.start(limits, &scratch.folder(folder)?, streams()?)?.wait(&self.cancel)
    }

    /// Whether any run since the last call was a fork.
    pub fn take_has_forked(&self) -> bool {
        self.has_forked.take()
    }
}
