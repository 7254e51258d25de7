//! `new`: make problems from a template, and with `--from`, import an online judge's cases and
//! settings.

use crate::judge::Status;
use crate::scaffold::Scaffolder;
use crate::scaffold::import::Import;
use anyhow::{Result, ensure};
use clap::Args;
use gridwalk_exec::CancelToken;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// NAME, or CONTEST/NAME for a problem in that contest's folder
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// A Competitive Companion payload, a folder or zip of cases, or a problem package
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// Take the files in .templates-NAME
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Start in this language, such as cpp or python [default: the setting `language`, or rust]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    ensure!(options.from.is_none() || options.names.len() == 1, "with --from, name one problem");
    let mut scaffolder =
        Scaffolder::new(options.template.as_deref(), options.language.as_deref(), cancel)?;
    let import = options.from.as_deref().map_or(Ok(Import::default()), Import::from_path)?;
    scaffolder.create_all(&options.names, &import)?;
    Ok(Status::Passed)
}
