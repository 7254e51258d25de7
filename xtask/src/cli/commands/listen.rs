//! `listen`: make each problem that the Competitive Companion browser extension sends, and draft its
//! format from the page that the userscript sends.

use crate::judge::Status;
use crate::scaffold::Scaffolder;
use crate::scaffold::import::{self, Message};
use anyhow::Result;
use clap::Args;
use gridwalk_exec::CancelToken;

#[derive(Args)]
pub struct Options {
    /// The port, or 0 for any [default: a free one of those that the extension sends to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Take the files in .templates-NAME [default: the one named after the judge, if there is one]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Start in this language, such as cpp or python [default: the setting `language`, or rust]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let mut scaffolder =
        Scaffolder::new(options.template.as_deref(), options.language.as_deref(), cancel)?;
    scaffolder.check_import_as()?;
    import::listen(options.port, cancel, |message| match message {
        Message::Click(click) => {
            scaffolder.receive(&click)?;
            scaffolder.draft_waiting_pages()
        }
        Message::Page(page) => scaffolder.receive_page(page),
    })?;
    Ok(Status::Passed)
}
