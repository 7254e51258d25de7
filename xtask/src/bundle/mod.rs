//! `bundle`: make one file of each solution, prove it, and write it.

mod assemble;
mod cfg;
mod compact;
mod graph;
mod inline;
mod judges;
mod proof;
mod prune;
mod relocate;
mod syntax;

use crate::cli::Bundle;
use crate::judge::{Status, Verdict};
use crate::text::{count, short_path};
use crate::workspace::{Problem, Workspace};
use crate::{console, files, interrupt};
use anyhow::{Context, Result, ensure};
use assemble::{Assembly, SIGNATURE, registry_packages};
use graph::Crate;
use judges::OnlineJudge;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

struct Draft<'a> {
    problem: &'a Problem<'a>,
    crates: Vec<Crate>,
    text: String,
    /// What it needs of the judge's crates.
    packages: BTreeSet<String>,
}

pub fn run(options: &Bundle) -> Result<Status> {
    let workspace = Workspace::find()?;
    let packages = workspace.select(&options.problems)?;
    ensure!(packages.len() == 1 || !options.stdout, "with --stdout, name one problem");
    let folder = options.out.clone().unwrap_or_else(|| workspace.target().join("submissions"));
    let destination = |name: &str| folder.join(format!("{name}.rs"));
    if options.stdout {
        console::keep_stdout_clear();
    } else {
        packages.iter().try_for_each(|package| remove_earlier(&destination(&package.name)))?;
    }
    let judge = OnlineJudge::find(&workspace, options.judge.as_deref())?;
    let problems = workspace.problems(&packages, &serde_json::Value::Null)?;

    let (mut status, mut drafts) = (Status::Passed, Vec::new());
    for problem in &problems {
        let draft = Draft::new(&workspace, problem, &judge, Assembly::pruned);
        interrupt::check()?;
        match draft {
            Ok(draft) => drafts.push(draft),
            Err(error) => {
                console::error(format!("cannot bundle {}: {error:#}", problem.name()));
                status = status.max(if error.is::<syn::Error>() {
                    Status::SolutionFailed
                } else {
                    Status::CouldNotJudge
                });
            }
        }
    }
    let reports = if options.no_proof || drafts.is_empty() {
        Vec::new()
    } else {
        proof::prove(&workspace, &mut drafts, &judge)?
    };
    for (index, draft) in drafts.iter().enumerate() {
        let proof = match reports.get(index) {
            None => "not proved".into(),
            Some(report) if report.verdict() == Verdict::Accepted => {
                format!("passed {}", count(report.results.len(), "case"))
            }
            Some(report) => {
                proof::explain_failure(&workspace, draft, report, &judge)?;
                status = status.max(report.verdict().status());
                continue;
            }
        };
        let mut name = draft.problem.name().to_owned();
        if options.stdout {
            std::io::stdout()
                .write_all(draft.text.as_bytes())
                .context("cannot print the bundle")?;
        } else {
            files::write_whole(&destination(&name), draft.text.as_bytes())?;
            name = short_path(&destination(&name));
        }
        console::say(format!("{name}: {}, {proof}", count(draft.text.len(), "byte")));
    }
    Ok(status)
}

/// Done first, so that no failure or interruption leaves an earlier bundle looking current.
fn remove_earlier(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        let is_ours = files::read_text(path).is_ok_and(|text| text.ends_with(SIGNATURE));
        ensure!(is_ours, "{} is not a bundle, so it will not be overwritten", short_path(path));
        std::fs::remove_file(path)
            .with_context(|| format!("cannot remove {}", short_path(path)))?;
    }
    Ok(())
}

impl<'a> Draft<'a> {
    fn new(
        workspace: &Workspace,
        problem: &'a Problem,
        judge: &OnlineJudge,
        render: fn(&Assembly) -> Result<String>,
    ) -> Result<Self> {
        let crates = graph::crates_of(workspace, problem)?;
        let text = render(&Assembly::new(&crates)?)?;
        let packages = registry_packages(&crates, &text)?;
        judge.admit(&text, &packages)?;
        Ok(Self { problem, crates, text, packages })
    }
}
