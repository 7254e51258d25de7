//! `submit`: bundle and verify a solution, and hand it to the user's tool or to the browser.

use crate::bundle::destination::Destination;
use crate::bundle::{Link, OnlineJudge, SubmitCommand, clipboard};
use crate::cli::bundling::{BundleOptions, Finished};
use crate::judge::Status;
use crate::scaffold;
use crate::support::text::{one_line, short_path};
use crate::support::{console, files};
use crate::testing::prepare::Solution;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result, ensure};
use clap::Args;
use gridwalk_exec::CancelToken;

#[derive(Args)]
pub struct Options {
    /// The problem's page [default: the setting `url`, or the link that the downloading tool recorded]
    #[arg(long, value_name = "LINK")]
    url: Option<String>,
    #[command(flatten)]
    bundling: BundleOptions,
}

pub fn run(options: &mut Options, cancel: &CancelToken) -> Result<Status> {
    let (setup, problems) = options.bundling.select(Some("`submit`"), cancel)?;
    let (workspace, problem) = (&setup.workspace, &problems[0]);
    let solution = options.bundling.which.solution();
    ensure!(
        !is_unedited_template(problem, &solution),
        "the solution of {} is still as the template left it",
        problem.name
    );
    // Check the settings first, so that the user does not wait for a bundle that cannot be sent.
    let command = SubmitCommand::of(workspace)?;
    let link = options.url.clone().or_else(|| problem.link()).map(Link::new).transpose()?;
    ensure!(
        link.is_some() || !command.as_ref().is_some_and(SubmitCommand::needs_a_link),
        "{} has no link; give it with --url, or with the setting `url`",
        problem.name
    );
    let judge = options.judge(workspace, link.as_ref())?;

    let destination = Destination::clear(workspace, problem, &solution, None)?;
    let Finished { text, summary } =
        match options.bundling.bundle(&setup, &judge, &problems)?.remove(0) {
            Ok(bundle) => bundle,
            Err(refusal) => {
                refusal.print(problem);
                console::status("Nothing was submitted or copied.");
                return Ok(refusal.status);
            }
        };
    destination.write(&text)?;
    console::say(format!("{}: {summary}", short_path(&destination.path)));

    cancel.check()?;
    let language =
        problem.languages.of(&destination.path).map_or("", |found| found.name_at_judges());
    match command {
        Some(command) => command.run(link.as_ref(), &destination.path, language)?,
        None => copy_and_open(&text, language, link.as_ref())?,
    }
    Ok(Status::Passed)
}

impl Options {
    /// The online judge that `--judge` names, or else the one that the link leads to.
    fn judge(&self, workspace: &Workspace, link: Option<&Link>) -> Result<OnlineJudge> {
        let (None, Some(link)) = (&self.bundling.judge, link) else {
            return OnlineJudge::find(workspace, self.bundling.judge.as_deref());
        };
        let judge = OnlineJudge::at_host(workspace, &link.host())?;
        if judge.is_none() {
            let host = one_line(link.host());
            console::status(format!(
                "note: no judge is known at {host}, so no judge's limits apply; `--judge` names one"
            ));
        }
        Ok(judge.unwrap_or_default())
    }
}

/// Whether the user has not yet written anything in the solution.
fn is_unedited_template(problem: &Problem, solution: &Solution) -> bool {
    if *solution == Solution::Main && problem.is_unwritten() {
        return true;
    }
    // A plain folder keeps no record of its templates, so the text itself is compared. If the
    // solution cannot be found or read, bundling reports that later.
    let Ok(Some(source)) = solution.source(problem) else { return false };
    let Some(file) = source.main_file() else { return false };
    let Ok(text) = files::read_text(&file) else { return false };
    scaffold::is_built_in_template(&file, &text)
}

fn copy_and_open(text: &str, language: &str, link: Option<&Link>) -> Result<()> {
    let page = link.map_or("the judge's page", Link::as_str);
    clipboard::copy(text)
        .with_context(|| format!("the bundle was not copied, so upload its file at {page}"))?;
    console::say(format!("It is on the clipboard. Paste it at {page}, as {language}."));
    if let Some(link) = link
        && let Err(error) = open::that_detached(link.as_str())
    {
        console::warn(format!("the page was not opened: {error}"));
    }
    Ok(())
}
