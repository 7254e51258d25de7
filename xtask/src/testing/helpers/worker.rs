//! One worker thread's generator and brute force, and the temporary files for the input and the answer that they
//! write.

use super::helper::{Files, Helper};
use super::{JuryPrograms, Response};
use crate::judge::Failure;
use crate::settings::Role;
use crate::support::pool::Pool;
use crate::support::text::one_line;
use anyhow::Result;
use gridwalk_choices::protocol::Request;
use gridwalk_choices::{ChoiceSequence, Parameters};
use gridwalk_exec::{Limits, Program, Scratch, ScratchFile};
use itertools::Itertools;
use std::time::Duration;

/// A helper, or the failure of its build. `None` if the problem has no such helper.
type Slot = Option<Result<Helper, Failure>>;

pub struct HelperWorker {
    generator: Slot,
    brute: Slot,
    pub input: ScratchFile,
    pub answer: ScratchFile,
    _scratch: Scratch,
}

/// Calls the helper in `slot`, if there is one.
fn call<T>(
    slot: &mut Slot,
    work: impl FnOnce(&mut Helper) -> Result<Response<T>>,
) -> Result<Response<T>> {
    match slot {
        Some(Ok(helper)) => work(helper),
        Some(Err(failure)) => Ok(Response::Failed(failure.clone())),
        None => Ok(Response::Unwritten),
    }
}

impl HelperWorker {
    pub fn new(jury: &JuryPrograms, pool: &Pool) -> Result<Self> {
        let slot = |role, program: &Option<Result<Program, Failure>>, limits| {
            anyhow::Ok(match program {
                Some(Ok(program)) => Some(Ok(Helper::new(role, program, limits, pool)?
                    .with_solution_files(jury.rules.files()))),
                Some(Err(failure)) => Some(Err(failure.clone())),
                None => None,
            })
        };
        let scratch = Scratch::new()?;
        Ok(Self {
            generator: slot(Role::Generator, &jury.generator, jury.rules.helper_limits)?,
            brute: slot(Role::Brute, &jury.brute, jury.rules.helper_limits)?,
            input: scratch.file("input")?,
            answer: scratch.file("answer")?,
            _scratch: scratch,
        })
    }

    /// Runs the generator once, to see whether it is written with the kit. If it is, the response has the names
    /// of its cases.
    pub fn greet_generator(&mut self) -> Result<Response<Option<Vec<String>>>> {
        let files = Files { read: None, written: &self.input };
        call(&mut self.generator, |generator| {
            generator.run_once(&["1".into()], files)?.and_then(|()| {
                let names = generator.named_cases();
                let Some(name) =
                    names.into_iter().flatten().find(|n| n.is_empty() || n.contains(' '))
                else {
                    return Ok(Response::Done(names.map(Vec::from)));
                };
                let what = format!(
                    "names a case `{}`, but a name is one word, with no space",
                    one_line(name)
                );
                Ok(Response::Failed(Failure::of_helper("generator", what)))
            })
        })
    }

    /// Has the generator write an input to `self.input`. A generator that does not use the kit gets only the seed
    /// from `parameters`.
    pub fn ask_generator(
        &mut self,
        parameters: &Parameters,
        is_recorded: bool,
    ) -> Result<Response<ChoiceSequence>> {
        let request = if is_recorded {
            Request::Record(parameters.clone())
        } else {
            Request::Write(parameters.clone())
        };
        // Keep the seed below 2³¹, since the generator may well read it into a C `int`.
        let seed = parameters.round().map_or(0, |round| round.seed % (1 << 31));
        let files = Files { read: None, written: &self.input };
        call(&mut self.generator, |generator| {
            let mut response = generator.ask(&request, &[seed.to_string()], files)?;
            if let Response::Failed(failure) | Response::TimedOut(failure) = &mut response {
                let asked = match generator.named_cases() {
                    Some(_) => parameters.to_string().split(' ').take(3).join(" "),
                    None => format!("seed {seed}"),
                };
                failure.message += &format!("\n(it was asked for: {asked})");
            }
            Ok(response)
        })
    }

    /// Has the brute force read `self.input` and write its answer to `self.answer`. The response has the CPU time
    /// that it took.
    pub fn ask_brute(&mut self, limits: Limits) -> Result<Response<Duration>> {
        let files = Files { read: Some(&self.input), written: &self.answer };
        call(&mut self.brute, |brute| {
            brute.limits = limits;
            let response = brute.ask(&Request::Answer, &[], files)?;
            response.and_then(|_| Ok(Response::Done(brute.last_cpu)))
        })
    }

    /// Sets whether the brute force may be run by a fork server. A generator never is, because a fork server's
    /// arguments are fixed, and a generator that does not use the kit gets each seed as an argument.
    pub fn allow_forks(&mut self, is_allowed: bool) {
        if let Some(Ok(brute)) = &mut self.brute {
            brute.starter.may_fork = is_allowed;
        }
    }

    pub fn take_has_forked(&mut self) -> bool {
        match &mut self.brute {
            Some(Ok(brute)) => brute.take_has_forked(),
            _ => false,
        }
    }
}
