//! Running a problem's generator and brute force.

mod generator;
mod helper;
mod worker;

pub use generator::Generator;
pub use worker::HelperWorker;

use crate::judge::{Failure, Rules, Validator};
use crate::settings::Role;
use anyhow::Result;
use gridwalk_exec::Program;

/// What came of asking a generator or a brute force for something.
pub enum Response<T> {
    Done(T),
    /// The input is too large for the brute force.
    Declined,
    /// There is no such program, or it is still as the template left it.
    Unwritten,
    /// These two are always JE.
    TimedOut(Failure),
    Failed(Failure),
}

impl<T> Response<T> {
    /// For a generator, which has no right to decline.
    pub fn into_input(self) -> Result<T, Failure> {
        match self {
            Self::Done(done) => Ok(done),
            Self::Failed(failure) | Self::TimedOut(failure) => Err(failure),
            Self::Unwritten | Self::Declined => {
                Err(Failure::of_helper("generator", "is not written for this input"))
            }
        }
    }

    /// Takes the next step if this one is done.
    fn and_then<U>(self, next: impl FnOnce(T) -> Result<Response<U>>) -> Result<Response<U>> {
        Ok(match self {
            Self::Done(done) => next(done)?,
            Self::Declined => Response::Declined,
            Self::Unwritten => Response::Unwritten,
            Self::TimedOut(failure) => Response::TimedOut(failure),
            Self::Failed(failure) => Response::Failed(failure),
        })
    }
}

/// The programs of a problem's judging side.
#[derive(Clone)]
pub struct JuryPrograms {
    pub rules: Rules,
    /// These two may have failed to build, which must not keep the stored cases from being judged.
    pub generator: Option<Result<Program, Failure>>,
    pub brute: Option<Result<Program, Failure>>,
}

impl JuryPrograms {
    pub fn new(
        mut rules: Rules,
        programs: impl Fn(Role) -> Vec<Result<Program, Failure>>,
    ) -> Result<Self, Failure> {
        let program = |role| programs(role).pop();
        rules.validator =
            Some(programs(Role::Validator)).filter(|all| !all.is_empty()).map(Validator);
        rules.checker = program(Role::Checker).transpose()?;
        rules.interactor = program(Role::Interactor).transpose()?;
        // An interactive problem's brute force is a player, not a source of answers.
        let brute = program(Role::Brute).filter(|_| rules.need_an_answer());
        Ok(Self { rules, generator: program(Role::Generator), brute })
    }

    /// Why the generator or the brute force could not be built, if one could not.
    pub fn unbuilt(&self) -> Option<Failure> {
        self.generator.iter().chain(&self.brute).find_map(|program| program.clone().err())
    }
}

/// Why a helper cannot be used: it is unwritten if its `program` exists, and otherwise missing.
pub fn lacking<T>(role: Role, program: Option<T>) -> String {
    match program {
        Some(_) => format!("the {} is not written yet", role.name()),
        None => format!(
            "there is no {} (`add {key}` makes one, and --{key} names one)",
            role.name(),
            key = role.key()
        ),
    }
}
