//! `init`: start a repository of one's own.

use crate::judge::Status;
use crate::scaffold;
use anyhow::Result;
use clap::Args;
use gridwalk_exec::CancelToken;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// The folder, which is made if need be
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Gridwalk's repository, for shared-io and the kit: its git address, or a clone's folder
    #[arg(long, value_name = "URL|PATH")]
    source: String,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    scaffold::start_repository(&options.folder, &options.source, cancel)?;
    Ok(Status::Passed)
}
