//! Running a solution against an interactor, and deciding which of them to blame.
//!
//! When one side fails, the other soon fails too, because its input ends. To find out which side failed first,
//! the interactor's input is held open for a moment after the solution has crashed. An interactor that rejects
//! within that moment cannot be reacting to the end of its input. It has rejected what the solution wrote, so the
//! verdict is WA, not RE.
//!
//! Each side has its own limit on CPU time. Neither has a limit on elapsed time, since each spends time waiting
//! for the other. Instead, there is a limit on the time for which both are idle at once.

use super::Judge;
use super::conversation::{Conversation, Speaker, Transcript};
use super::jury::{CheckerFiles, JuryProgram};
use super::verdict::{Failure, Verdict};
use anyhow::Result;
use gridwalk_exec::{
    Activity, ActivityMeter, CancelToken, Exit, Limits, Program, Run, Running, Stopwatch,
};
use std::io::pipe;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

/// After the solution crashes, the interactor may be idle for this long before the crash becomes the verdict. If
/// the interactor rejects within that time, its rejection is the verdict.
const GRACE: Duration = Duration::from_millis(500);
const POLLING_INTERVAL: Duration = Duration::from_millis(1);
const DEADLOCK_ADVICE: &str = "; did it flush its output, and was it its turn to read? \
                               If so, the interactor may not have flushed its own";

pub struct Interaction {
    pub run: Run,
    pub failure: Option<Failure>,
    pub ending: Transcript,
}

impl Judge {
    pub(super) fn interact(
        &self,
        solution: &Program,
        limits: Limits,
        mut interactor: JuryProgram,
        files: &CheckerFiles,
    ) -> Result<Interaction> {
        let jury_limits = interactor.limits;
        interactor.limits = jury_limits.without_deadline();
        let ((solution_in, to_solution), (from_solution, solution_out)) = (pipe()?, pipe()?);
        let ((interactor_in, to_interactor), (from_interactor, interactor_out)) =
            (pipe()?, pipe()?);
        let conversation = &Conversation::new();

        let (ending, bytes_said) = thread::scope(|scope| -> Result<_> {
            let (hold_open, held) = mpsc::channel();
            let speaking = scope.spawn(move || {
                let most = limits.output_bytes;
                let said =
                    conversation.relay(Speaker::Solution, from_solution, &to_interactor, most);
                let _ = held.recv();
                said
            });
            scope.spawn(move || {
                let most = jury_limits.output_bytes;
                conversation.relay(Speaker::Interactor, from_interactor, &to_solution, most)
            });
            let streams = [solution_in.into(), solution_out.into(), self.stderr.emptied()?];
            let folder = self.scratch.folder("work")?;
            let pair = Pair {
                interactor: interactor.start(files, interactor_in.into(), interactor_out.into())?,
                solution: solution.start(limits.without_deadline(), &folder, streams)?,
                jury: &interactor,
                conversation,
                cancel: &self.pool.cancel,
                meter: ActivityMeter::start(),
                bytes_heard: 0,
                idle_when_heard: Duration::ZERO,
            };
            let ending = pair.play(Patience::new(&limits, &jury_limits), hold_open)?;
            Ok((ending, speaking.join().unwrap_or(0)))
        })?;

        let Ending { mut run, ruling, is_ruling_first, was_deadlocked } = ending;
        run.usage.output_bytes += bytes_said;
        let mut own_failure = self.failure_of(&run, &limits)?;
        if let Some(failure) = own_failure.as_mut().filter(|_| was_deadlocked) {
            failure.message += DEADLOCK_ADVICE;
        }
        let has_flooded = own_failure.as_ref().is_some_and(|f| f.verdict == Verdict::OutputLimit);
        let failure = match is_ruling_first && !has_flooded {
            true => ruling.or(own_failure),
            false => own_failure.or(ruling),
        };
        Ok(Interaction { run, failure, ending: conversation.ending() })
    }
}

/// Limits on the time for which the solution and the interactor are both idle.
struct Patience {
    /// The limit for one stretch in which neither side writes anything. `in_all` is the limit for the whole run.
    in_one_silence: Duration,
    in_all: Duration,
    /// The limit while waiting for the interactor's verdict, after its input has been closed.
    for_ruling: Duration,
}

impl Patience {
    fn new(solution: &Limits, interactor: &Limits) -> Self {
        let in_all = solution.wall + interactor.cpu;
        // On a system that does not report activity, an interactor that is busy computing looks idle. So there a
        // silence may last for the interactor's CPU limit too.
        let in_one_silence = if Activity::IS_KNOWN { solution.wall } else { in_all };
        Self { in_one_silence, in_all, for_ruling: interactor.wall }
    }
}

struct Ending {
    /// The solution's run.
    run: Run,
    /// The interactor's rejection, or its own fault. `None` if it accepted, or if its end was not waited for.
    ruling: Option<Failure>,
    /// Whether `ruling` is the verdict even if the solution crashed or broke a limit too.
    is_ruling_first: bool,
    /// Whether the solution was stopped because both sides were waiting.
    was_deadlocked: bool,
}

/// A solution and its interactor while they run. Dropping this value ends both programs.
struct Pair<'a> {
    solution: Running,
    interactor: Running,
    jury: &'a JuryProgram<'a>,
    conversation: &'a Conversation,
    cancel: &'a CancelToken,
    /// Measures the CPU time and idle time of both programs together.
    meter: ActivityMeter,
    bytes_heard: u64,
    idle_when_heard: Duration,
}

impl Pair<'_> {
    /// Watches both programs until the interaction is over. The interactor's input stays open until `hold_open`
    /// is dropped.
    fn play(mut self, patience: Patience, hold_open: Sender<()>) -> Result<Ending> {
        let stopwatch = Stopwatch::start();
        let (mut early_end, mut was_idle) = (None, false);
        let mut run = loop {
            if early_end.is_none() {
                early_end = self.interactor.wait_for(POLLING_INTERVAL)?;
                if self.ruling(early_end.as_ref())?.is_some() {
                    self.solution.stop();
                }
            }
            if let Some(run) = self.solution.wait_for(POLLING_INTERVAL)? {
                break run;
            }
            self.sample()?;
            let silence = self.meter.idle - self.idle_when_heard;
            if silence > patience.in_one_silence || self.meter.idle > patience.in_all {
                was_idle = true;
                self.solution.stop();
            }
        };
        run.usage.wall = run.usage.wall.min(stopwatch.elapsed());

        let was_deadlocked = was_idle && run.exit == Exit::Stopped && early_end.is_none();
        let has_failed_alone = run.exit != Exit::Status(0) && !was_deadlocked;
        if early_end.is_none() && has_failed_alone {
            early_end = self.wait_for_interactor(GRACE)?;
        }
        if early_end.is_some() || has_failed_alone {
            let ruling = self.ruling(early_end.as_ref())?;
            return Ok(Ending { run, ruling, is_ruling_first: true, was_deadlocked });
        }

        drop(hold_open);
        if self.wait_for_interactor(patience.for_ruling)?.is_none() {
            self.interactor.stop();
        }
        let ended = self.interactor.wait(self.cancel)?;
        // If the interactor had to be stopped, it was what kept the solution waiting. Then its fault is reported,
        // and not the solution's time-out.
        let is_ruling_first = ended.exit == Exit::Stopped;
        let ruling = self.jury.ruling_after_solution(&ended)?;
        Ok(Ending { run, ruling, is_ruling_first, was_deadlocked })
    }

    fn ruling(&self, ended: Option<&Run>) -> Result<Option<Failure>> {
        ended.map_or(Ok(None), |ended| self.jury.ruling(ended))
    }

    /// Waits for the interactor to end, and returns its run. Returns `None` if it is idle for longer than
    /// `patience` without ending.
    fn wait_for_interactor(&mut self, patience: Duration) -> Result<Option<Run>> {
        let deadline = self.meter.idle + patience;
        loop {
            let ended = self.interactor.wait_for(10 * POLLING_INTERVAL)?;
            if ended.is_some() || self.meter.idle > deadline {
                return Ok(ended);
            }
            self.sample()?;
        }
    }

    fn sample(&mut self) -> Result<()> {
        self.cancel.check()?;
        if self.meter.is_sample_due() {
            self.meter.add(self.solution.activity()? + self.interactor.activity()?);
            let total_bytes = self.conversation.total_bytes();
            if total_bytes > self.bytes_heard {
                (self.bytes_heard, self.idle_when_heard) = (total_bytes, self.meter.idle);
            }
        }
        Ok(())
    }
}
