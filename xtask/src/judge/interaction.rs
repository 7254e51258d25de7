//! Running a solution against an interactor, and deciding which of them to blame.
//!
//! One side's failure soon makes the other fail too, and their order in time is a race. So the
//! interactor is not told that a failed solution has gone until it has had time to rule on what it
//! heard: a ruling made before that owes nothing to the failure.

use super::conversation::{Conversation, Speaker};
use super::referee::{Papers, Referee};
use super::verdict::{Failure, Verdict, failed_run};
use super::{Judge, excerpt};
use crate::interrupt;
use crate::process::{Exit, Limits, Program, Run, Running};
use anyhow::Result;
use std::io::pipe;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

const GRACE: Duration = Duration::from_millis(500);
const TURN: Duration = Duration::from_millis(1);

pub struct Interaction {
    pub run: Run,
    pub failure: Option<Failure>,
    pub ending: String,
}

impl Judge {
    pub(super) fn interact(
        &self,
        solution: &Program,
        limits: Limits,
        mut referee: Referee,
        papers: &Papers,
    ) -> Result<Interaction> {
        // The solution also waits for the interactor, so it is a long silence that counts as idle.
        let patient = Limits { wall: limits.wall + referee.limits.cpu, ..limits };
        referee.limits.wall += patient.wall;
        let ((solution_in, to_solution), (from_solution, solution_out)) = (pipe()?, pipe()?);
        let ((referee_in, to_referee), (from_referee, referee_out)) = (pipe()?, pipe()?);
        let (conversation, most_from_referee) = (&Conversation::new(), referee.limits.output_bytes);

        let (mut run, ruling, is_unprompted, [said, _]) = thread::scope(|scope| -> Result<_> {
            let (hold_open, held) = mpsc::channel::<()>();
            let speaking = scope.spawn(move || {
                let said = conversation.relay(
                    Speaker::Solution,
                    from_solution,
                    &to_referee,
                    limits.output_bytes,
                );
                let _ = held.recv();
                said
            });
            let replying = scope.spawn(move || {
                conversation.relay(
                    Speaker::Interactor,
                    from_referee,
                    &to_solution,
                    most_from_referee,
                )
            });
            let mut refereeing = referee.start(papers, referee_in.into(), referee_out.into())?;
            let streams = [solution_in.into(), solution_out.into(), self.stderr.emptied()?];
            let mut solving = solution.start(patient, &self.scratch.folder("work")?, streams)?;

            let (run, mut early_end) = loop {
                if let Some(ended) = refereeing.wait_for(TURN)? {
                    if referee.ruling(&ended)?.is_some() {
                        solving.stop();
                    }
                    break (solving.wait()?, Some(ended));
                }
                if let Some(run) = solving.wait_for(TURN)? {
                    break (run, None);
                }
                if conversation.silence() > limits.wall {
                    solving.stop();
                }
                interrupt::check()?;
            };
            if early_end.is_none() && run.exit != Exit::Status(0) {
                early_end = wait_out_grace(&mut refereeing)?;
            }
            drop(hold_open);
            let is_unprompted = early_end.is_some();
            let ended = early_end.map_or_else(|| refereeing.wait(), Ok)?;
            let was_thinking = run.exit == Exit::Stopped && ended.usage.cpu > limits.wall / 2;
            let ruling = match referee.ruling(&ended)? {
                _ if was_thinking && !is_unprompted => Some(too_slow(&referee, &ended)),
                ruling => ruling,
            };
            let is_own_doing = is_unprompted || was_thinking || ended.exit == Exit::Stopped;
            Ok((
                run,
                ruling,
                is_own_doing,
                [speaking, replying].map(|relay| relay.join().unwrap_or(0)),
            ))
        })?;

        run.usage.output_bytes += said;
        let mut own_failure = failed_run(&run, &limits, &excerpt::of_stderr(&self.stderr)?);
        if let Some(idle) = own_failure
            .as_mut()
            .filter(|_| conversation.silence() > limits.wall && run.usage.cpu < limits.cpu)
        {
            idle.message += "; did it flush its output, and was it its turn to read?";
        }
        let has_flooded = own_failure.as_ref().is_some_and(|f| f.verdict == Verdict::OutputLimit);
        let failure = match is_unprompted && !has_flooded {
            true => ruling.or(own_failure),
            false => own_failure.or(ruling),
        };
        Ok(Interaction { run, failure, ending: conversation.ending() })
    }
}

fn wait_out_grace(refereeing: &mut Running) -> Result<Option<Run>> {
    let started = Instant::now();
    loop {
        let ended = refereeing.wait_for(GRACE / 10)?;
        if ended.is_some() || started.elapsed() > GRACE {
            return Ok(ended);
        }
    }
}

fn too_slow(referee: &Referee, run: &Run) -> Failure {
    let used = run.usage.cpu.as_millis();
    Failure::of_helper(
        referee.role,
        format!("kept the solution waiting, for {used} ms of CPU time"),
    )
}
