//! `add`: give a problem a brute force, a checker or the like to fill in.

use crate::cli::options::SolutionOptions;
use crate::judge::Status;
use crate::scaffold::{self, Part};
use crate::settings::Overrides;
use crate::testing::setup::{Loose, Setup};
use anyhow::Result;
use clap::Args;
use gridwalk_exec::CancelToken;

#[derive(Args)]
pub struct Options {
    part: Part,
    /// A problem's name, or the path to its solution
    problem: Option<String>,
    /// Write the file in this language, such as cpp or python [default: the solution's]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Take the file from .templates-NAME, if that has it
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let (mut names, mut which) =
        (Vec::from_iter(options.problem.clone()), SolutionOptions::default());
    // A folder that is about to get its solution has none to look for.
    if options.part != Part::Solution {
        which.take_source_from(&mut names)?;
    }
    let overrides = &Overrides::default();
    let loose = Loose { program: which.program.as_deref(), cases: None, overrides };
    let (_, mut problem) = Setup::for_one_problem("`add`", &names, loose, cancel)?;
    which.solution().lend_name_to(&mut problem);
    let of_source = which.program.as_deref().and_then(|source| problem.languages.of(source));
    let language = options.language.as_deref().or(of_source.map(|found| found.name.as_str()));
    scaffold::add(options.part, &problem, language, options.template.as_deref(), cancel)?;
    Ok(Status::Passed)
}
