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
    /// There is no such program, or it is still the unedited template.
    Unwritten,
    /// The program ran out of time. Here and in `Failed`, the failure's verdict is always JE.
    TimedOut(Failure),
    Failed(Failure),
}

impl<T> Response<T> {
    /// Converts a generator's response to a `Result`. Only a brute force may decline, so from a generator that is
    /// a failure too.
    pub fn into_input(self) -> Result<T, Failure> {
        match self {
            Self::Done(done) => Ok(done),
            Self::Failed(failure) | Self::TimedOut(failure) => Err(failure),
            Self::Unwritten | Self::Declined => {
                Err(Failure::of_helper("generator", "is not written for this input"))
            }
        }
    }

    /// Calls `next` if this response is `Done`. Any other response is passed on unchanged.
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

/// A problem's programs other than its solutions: the generator, the brute force, and in `rules` the checker,
/// interactor and validator.
#[derive(Clone)]
pub struct JuryPrograms {
    pub rules: Rules,
    /// The generator and the brute force each hold an `Err` if they failed to build. That must not keep the
    /// stored cases from being judged.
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
        // Use the brute force only if outputs need an answer. In an interactive problem it would talk to the
        // interactor as a solution does, so it gives no answer to compare with.
        let brute = program(Role::Brute).filter(|_| rules.need_an_answer());
        Ok(Self { rules, generator: program(Role::Generator), brute })
    }

    /// Returns the build failure of the generator or of the brute force, if either has one.
    pub fn unbuilt(&self) -> Option<Failure> {
        self.generator.iter().chain(&self.brute).find_map(|program| program.clone().err())
    }
}

/// Returns a sentence on why a helper cannot be used. If `program` is `Some`, the helper is still the unedited
/// template. Otherwise the problem has no such helper.
pub fn why_unusable<T>(role: Role, program: Option<T>) -> String {
    match program {
        Some(_) => format!("the {} is not written yet", role.name()),
        None => format!(
            "there is no {} (`add {key}` makes one, and --{key} names one)",
            role.name(),
            key = role.key()
        ),
    }
}
