//! `run`: run a solution and show what it prints.

mod live;
mod save;
mod under;

use crate::build::Profile;
use crate::cli::options::SolutionOptions;
use crate::judge::{SolutionFiles, Status};
use crate::packages::CaseSet;
use crate::report::terminal::say_verdict;
use crate::settings::{Overrides, Role, Settings};
use crate::support::text::{mebibytes, short_path};
use crate::support::{console, files};
use crate::testing::hints;
use crate::testing::prepare::Needs;
use crate::testing::setup::{Loose, Selection, Setup};
use crate::workspace::Problem;
use anyhow::{Result, bail, ensure};
use clap::Args;
use gridwalk_exec::{CancelToken, Scratch};
use live::Input;
use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Options {
    /// A problem's name, the path to a source, or both
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Read this file in place of stdin
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Read the input of the stored case of this name
    #[arg(long, value_name = "CASE", conflicts_with = "input")]
    only: Option<String>,
    /// Keep the input as a case, with the brute force's answer or else with this output
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Hand the program to a debugger or profiler, such as "gdb --args"
    #[arg(long, value_name = "COMMAND", conflicts_with = "save")]
    under: Option<String>,
    #[command(flatten)]
    which: SolutionOptions,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(options: &mut Options, cancel: &CancelToken) -> Result<Status> {
    console::keep_stdout_clear();
    options.which.take_source_from_one(&mut options.problems)?;
    let (setup, problem) = options.select(cancel)?;
    let stored = match options.only {
        Some(_) => problem.cases(None)?,
        None => CaseSet::default(),
    };
    let (input, settings) = options.input(&problem, &stored)?;
    let new_case = options.save.as_deref().map(|name| save::NewCase::new(&problem, name));
    let new_case = new_case.transpose()?;
    let wrapper = options.under.as_deref().map(under::Wrapper::parse).transpose()?;

    let solution = options.which.solution();
    let needs = Needs {
        solution,
        roles: &[],
        profile: Profile::Checked,
        allows_output_mistakes: true,
        ..Needs::default()
    };
    let prepared = setup.prepare(vec![problem], &needs)?.remove(0);
    let problem = &prepared.problem;
    let warnings = prepared.source.as_ref().and_then(|source| prepared.built.warnings(source));
    warnings.into_iter().for_each(|text| console::status(text.trim_end()));
    let program = match &prepared.solution {
        Ok(program) => hints::with_backtraces(
            program,
            std::env::var_os("RUST_BACKTRACE").unwrap_or("1".into()),
        ),
        Err(failure) => {
            say_verdict(failure.verdict, &problem.name, &failure.message);
            return Ok(failure.verdict.status());
        }
    };

    let files = settings.rules().files();
    if let Some(wrapper) = wrapper {
        let folder = lasting_folder(&setup, problem, &files)?;
        let mut stdin = input.as_deref();
        if files.input.is_some() {
            files.place_input(&folder, &mut &open(stdin.take())?.read_whole(cancel)?[..])?;
        }
        return wrapper.run(&program, settings.limits().memory_bytes, &folder, stdin, cancel);
    }

    let scratch = Scratch::new()?;
    let session = live::Session {
        limits: settings.limits(),
        files,
        folder: &scratch.folder("work")?,
        keeps_texts: new_case.is_some(),
        catches_panics: prepared.jury.as_ref().is_ok_and(|jury| jury.rules.catches_panics),
        cancel,
    };
    let finished = session.run(&program, open(input.as_deref())?)?;
    let status = report(problem, &finished);
    if let Some(new_case) = new_case {
        let output = (status == Status::Passed).then_some(&finished.output[..]);
        new_case.save(&setup, problem, &finished.input, output)?;
    }
    Ok(status)
}

impl Options {
    fn select(&self, cancel: &CancelToken) -> Result<(Setup, Problem)> {
        let uses_cases = self.only.is_some() || self.save.is_some();
        // A run that uses no stored case needs no problem anywhere. The current directory then
        // stands for its cases, so that a package's limits apply in the package's folder.
        let cases = (!uses_cases).then_some(Path::new("."));
        let loose =
            Loose { program: self.which.program.as_deref(), cases, overrides: &self.overrides };
        let (setup, mut problems) =
            if self.problems.is_empty() && loose.program.is_some() && loose.needs_no_problem() {
                Setup::for_loose_cases(loose, None, cancel)?
            } else {
                let names = &self.problems;
                let setup = Setup::find(names, None, cancel)?;
                let selection = Selection { names, ..Selection::default() };
                let problems = setup.select(&selection, &self.overrides)?;
                (setup, problems)
            };
        if let [first, _, ..] = &problems[..] {
            bail!(
                "`run` takes one problem; name one such as `{}`, or go to its folder",
                first.name
            );
        }
        Ok((setup, problems.remove(0)))
    }

    /// The input file that `--input` or `--only` selects, or `None` for stdin. Also returns the
    /// settings to run with, since a stored case may have settings of its own.
    fn input(&self, problem: &Problem, stored: &CaseSet) -> Result<(Option<PathBuf>, Settings)> {
        ensure!(
            problem.helper(Role::Interactor).is_none()
                || self.only.is_none() && self.save.is_none(),
            "{} is interactive, so its cases are for the interactor to read; type the judge's \
             side yourself, or see a conversation with `check --only CASE --show`",
            problem.name
        );
        let Some(name) = &self.only else {
            if let Some(path) = &self.input {
                let shown = short_path(path);
                ensure!(path.exists() && !path.is_dir(), "there is no file {shown}");
            }
            return Ok((self.input.clone(), problem.settings.clone()));
        };
        let case = stored.named(&problem.name, name)?;
        let settings = problem.settings_with(&case.settings, &format!("case {}", case.name))?;
        Ok((Some(case.case.input.clone()), settings))
    }
}

/// The working directory for the tool that `--under` names. It cannot be a temporary folder, since
/// files that the tool writes, such as a profile, must remain after the run.
///
/// It is the current directory, unless the solution reads or writes named files. Those could
/// overwrite the user's files, so a folder under `target/run` is used then.
fn lasting_folder(setup: &Setup, problem: &Problem, files: &SolutionFiles) -> Result<PathBuf> {
    if *files == SolutionFiles::default() {
        return Ok(std::env::current_dir()?);
    }
    let folder = setup.workspace.target.join("run").join(problem.file_name());
    std::fs::create_dir_all(&folder)?;
    console::status(format!("Running in {}", short_path(&folder)));
    Ok(folder)
}

fn open(path: Option<&Path>) -> Result<Input> {
    path.map_or_else(Input::stdin, |path| files::open(path).map(Input::File))
}

/// Prints the time and memory that the run used, and its failure if it failed.
fn report(problem: &Problem, finished: &live::Finished) -> Status {
    if stdout().is_terminal() {
        // Start a new line, since the program's output may not have ended with a line break.
        console::status("");
    }
    let live::Finished { failure, usage, .. } = finished;
    if let Some(failure) = failure {
        say_verdict(failure.verdict, &problem.name, &failure.message);
    }
    console::status(format!("{} ms, {}", usage.cpu.as_millis(), mebibytes(usage.memory_bytes)));
    failure.as_ref().map_or(Status::Passed, |failure| failure.verdict.status())
}
