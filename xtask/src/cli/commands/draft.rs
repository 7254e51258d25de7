//! `draft`: turn a problem's statement into a format file.

use crate::cli::options::SolutionOptions;
use crate::judge::Status;
use crate::scaffold;
use crate::settings::Overrides;
use crate::support::text::short_path;
use crate::support::{console, files};
use crate::testing::setup::{Loose, Setup};
use crate::workspace::Problem;
use anyhow::{Context, Result};
use clap::Args;
use gridwalk_draft::{MOST_BYTES, Page};
use gridwalk_exec::CancelToken;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Options {
    /// A problem's name, or the path to its solution
    problem: Option<String>,
    /// A saved page, Markdown, or text with TeX; `-` reads it from stdin
    #[arg(long, value_name = "FILE")]
    statement: PathBuf,
    /// Take the cases in this folder or zip for the samples
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Print the format, and write no file
    #[arg(long)]
    stdout: bool,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let (name, text) = read_statement(&options.statement)?;
    let constants =
        if text.contains("@{param.") { constants_beside(&options.statement)? } else { Vec::new() };
    let problem = find_problem(options, cancel)?;
    let cases = problem.cases(options.cases.as_deref())?;
    let draft = scaffold::make_draft(&Page { text: &text, constants: &constants }, &cases)
        .with_context(|| format!("there is no draft of {name}"))?;
    if options.stdout {
        console::say(draft.format.trim_end());
        scaffold::say_what_is_left(&problem, &draft);
    } else {
        scaffold::install_draft(&problem, &draft, cancel)?;
    }
    Ok(Status::Passed)
}

/// What messages call the statement, and its text.
fn read_statement(path: &Path) -> Result<(String, String)> {
    if path != "-" {
        let bytes = files::read_at_most(path, MOST_BYTES as u64)?;
        return Ok((short_path(path), files::text_of(path, &bytes)?));
    }
    // One byte more than the limit is enough for the statement to be refused.
    let mut bytes = Vec::new();
    std::io::stdin().take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(("the statement".into(), files::text_of(Path::new("stdin"), &bytes)?))
}

/// Library Checker keeps the constants of a statement in the table `params` of `info.toml`.
fn constants_beside(statement: &Path) -> Result<Vec<(String, String)>> {
    let path = statement.with_file_name("info.toml");
    let info: toml::Table = files::read_text(&path)?.parse().with_context(|| short_path(&path))?;
    let params = info.get("params").and_then(toml::Value::as_table).into_iter().flatten();
    let as_text =
        |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    Ok(params.map(|(name, value)| (name.clone(), as_text(value))).collect())
}

fn find_problem(options: &Options, cancel: &CancelToken) -> Result<Problem> {
    let mut names = Vec::from_iter(options.problem.clone());
    let which = SolutionOptions::named_in(&mut names)?;
    let (program, cases) = (which.program.as_deref(), options.cases.as_deref());
    let loose = Loose { program, cases, overrides: &Overrides::default() };
    // To print a draft, no problem is needed.
    if names.is_empty() && options.stdout {
        return Ok(Setup::for_loose_cases(loose, None, cancel)?.1.remove(0));
    }
    Ok(Setup::for_one_problem("`draft`", &names, loose, cancel)?.1)
}
