//! One worker's generator and brute force, and the files of the case that they are making.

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

/// A helper, or why it could not be built.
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

    /// Runs the generator once, to see whether it is made with the kit. Then it names its cases.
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

    /// A plain generator gets only the seed.
    pub fn ask_generator(
        &mut self,
        parameters: &Parameters,
        is_recorded: bool,
    ) -> Result<Response<ChoiceSequence>> {
        let request =
            if is_recorded { Request::Record } else { Request::Write }(parameters.clone());
        // It may well read its seed into a C `int`.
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

    /// Has the brute force answer the input. Gives how long it took.
    pub fn ask_brute(&mut self, limits: Limits) -> Result<Response<Duration>> {
        let files = Files { read: Some(&self.input), written: &self.answer };
        call(&mut self.brute, |brute| {
            brute.limits = limits;
            let response = brute.ask(&Request::Answer, &[], files)?;
            response.and_then(|_| Ok(Response::Done(brute.last_cpu)))
        })
    }

    /// Only the brute force can be served by forks, since a plain generator's arguments vary.
    pub fn allow_forks(&mut self, is_allowed: bool) {
        if let Some(Ok(brute)) = &mut self.brute {
            brute.starter.may_fork = is_allowed;
        }
    }

    pub fn take_has_forked(&mut self) -> bool {
        matches!(&self.brute, Some(Ok(brute)) if brute.starter.take_has_forked())
    }
}
