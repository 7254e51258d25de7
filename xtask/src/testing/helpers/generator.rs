//! Finding out what kind of generator a problem has.

use super::{HelperWorker, Response};
use crate::judge::Failure;
use anyhow::Result;
use gridwalk_choices::{Parameters, Round};

/// A generator that does not use the kit is taken to be broken if it prints nothing for this many seeds.
const MOST_EMPTY_INPUTS: u64 = 8;

pub enum Generator {
    /// A generator that is written with `gridwalk-kit`. The strings are the names of the cases that it defines.
    Kit(Vec<String>),
    /// Any other program. It gets a seed as its only argument, and prints an input.
    Plain,
}

impl Generator {
    /// Runs the generator, to learn which kind it is. Gives `None` if the problem has no generator, or if the
    /// generator is still the unedited template.
    pub fn detect(helper_worker: &mut HelperWorker) -> Result<Result<Option<Self>, Failure>> {
        let generator = match helper_worker.greet_generator()? {
            Response::Done(None) => {
                return Ok(require_output(helper_worker)?.map(|()| Some(Self::Plain)));
            }
            Response::Done(Some(names)) => Self::Kit(names),
            Response::Failed(failure) | Response::TimedOut(failure) => return Ok(Err(failure)),
            Response::Unwritten | Response::Declined => return Ok(Ok(None)),
        };
        let smallest =
            helper_worker.ask_generator(&Parameters::Random(Round { seed: 1, size: 1 }), false)?;
        Ok(Ok((!matches!(smallest, Response::Unwritten)).then_some(generator)))
    }

    pub fn named_cases(&self) -> &[String] {
        if let Self::Kit(names) = self { names } else { &[] }
    }
}

/// Fails if the generator prints nothing for every seed that is tried. Several seeds are tried, because an empty
/// input can be valid.
fn require_output(helper_worker: &mut HelperWorker) -> Result<Result<(), Failure>> {
    for seed in 2..=MOST_EMPTY_INPUTS {
        if !helper_worker.input.is_empty()? {
            return Ok(Ok(()));
        }
        let response =
            helper_worker.ask_generator(&Parameters::Random(Round { seed, size: 1 }), false)?;
        if let Err(failure) = response.into_input() {
            return Ok(Err(failure));
        }
    }
    let what = "printed nothing; it must print the input to stdout, and not write a file";
    Ok(if helper_worker.input.is_empty()? {
        Err(Failure::of_helper("generator", what))
    } else {
        Ok(())
    })
}
