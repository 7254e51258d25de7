//! `bundle`: make one file of each solution, verify it, and write it.

use crate::bundle::destination::Destination;
use crate::bundle::{OnlineJudge, clipboard};
use crate::cli::bundling::{BundleOptions, Finished};
use crate::judge::Status;
use crate::support::console;
use crate::support::text::{one_line, short_path};
use crate::workspace::Problem;
use anyhow::{Context, Result};
use clap::Args;
use gridwalk_exec::CancelToken;
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// Write to this folder [default: target/submissions in a workspace, else your cache folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the one file instead of writing it
    #[arg(long, conflicts_with = "out")]
    stdout: bool,
    /// Also put the one file on the clipboard, and print the problem's link
    #[arg(long)]
    copy: bool,
    #[command(flatten)]
    bundling: BundleOptions,
}

pub fn run(options: &mut Options, cancel: &CancelToken) -> Result<Status> {
    if options.stdout {
        console::keep_stdout_clear();
    }
    let only_one = options.stdout.then_some("--stdout").or(options.copy.then_some("--copy"));
    let (setup, problems) = options.bundling.select(only_one, cancel)?;
    let (solution, mut destinations) = (options.bundling.which.solution(), Vec::new());
    for problem in &problems {
        destinations.push(match options.stdout {
            true => None,
            false => Some(Destination::clear(
                &setup.workspace,
                problem,
                &solution,
                options.out.as_deref(),
            )?),
        });
    }
    let judge = OnlineJudge::find(&setup.workspace, options.bundling.judge.as_deref())?;
    let outcomes = options.bundling.bundle(&setup, &judge, &problems)?;

    let mut status = Status::Passed;
    for (problem, destination, outcome) in itertools::izip!(&problems, destinations, outcomes) {
        match outcome {
            Ok(bundle) => options.deliver(problem, &bundle, destination)?,
            Err(refusal) => {
                refusal.print(problem);
                if options.copy {
                    console::warn("the clipboard still holds what it did");
                }
                status = status.max(refusal.status);
            }
        }
    }
    Ok(status)
}

impl Options {
    /// Writes the bundle to `destination`, or prints it if there is none.
    fn deliver(
        &self,
        problem: &Problem,
        bundle: &Finished,
        destination: Option<Destination>,
    ) -> Result<()> {
        let Finished { text, summary } = bundle;
        let name = match destination {
            Some(destination) => {
                destination.write(text)?;
                short_path(&destination.path)
            }
            None => {
                std::io::stdout().write_all(text.as_bytes()).context("cannot print the bundle")?;
                problem.name.clone()
            }
        };
        console::say(format!("{name}: {summary}"));
        if self.copy {
            clipboard::copy(text).context("the bundle was not copied")?;
            let link = problem.link().map(|url| format!(" Submit it at {}", one_line(url)));
            console::say(format!("It is on the clipboard.{}", link.unwrap_or_default()));
        }
        Ok(())
    }
}
