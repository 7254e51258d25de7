//! `add`: give a problem a brute force, a checker or the like to fill in.

use crate::judge::Status;
use crate::scaffold::{Part, Scaffolder};
use crate::settings::Overrides;
use crate::testing::prepare::{Selection, Setup};
use anyhow::Result;
use clap::Args;
use gridwalk_exec::CancelToken;

#[derive(Args)]
pub struct Options {
    part: Part,
    problem: Option<String>,
    /// Take the file from .templates-NAME, if that has it
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let setup = Setup::find(options.problem.as_slice(), None, cancel)?;
    let selection = Selection {
        names: options.problem.as_slice(),
        only_one: Some("`add`"),
        ..Selection::default()
    };
    let problem = setup.select(&selection, &Overrides::default())?.remove(0);
    Scaffolder::new(options.template.as_deref(), cancel)?.add(options.part, &problem)?;
    Ok(Status::Passed)
}
