//! `bench`: time solutions side by side, or with `--io`, time shared-io against other ways of
//! reading input.

use crate::build::{BuildRequest, Built, Profile};
use crate::cli::options::SolutionOptions;
use crate::judge::Status;
use crate::report::{Destinations, ProblemReport, Report, ReportKind, terminal};
use crate::settings::{NamedProgram, Overrides, Role};
use crate::support::pool::Pool;
use crate::support::text::short_path;
use crate::testing::prepare::Needs;
use crate::testing::setup::{Selection, Setup};
use crate::testing::timing::readers::Peers;
use crate::testing::timing::{self, Candidate};
use crate::workspace::{ProgramSource, Workspace};
use anyhow::{Context, Result, anyhow};
use clap::Args;
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// With --io, these are workloads
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    which: SolutionOptions,
    /// Time this program too, and give the ratio; may be repeated
    #[arg(long, value_name = "PROGRAM")]
    against: Vec<PathBuf>,
    /// Use this input in place of a generated one
    #[arg(long, value_name = "FILE", conflicts_with = "io")]
    input: Option<PathBuf>,
    /// How often to run each program
    #[arg(long, value_name = "N", default_value = "7")]
    runs: NonZeroUsize,
    /// Build with overflow checks and debug assertions, or with sanitizers
    #[arg(long, conflicts_with = "io")]
    checked: bool,
    /// Write the results as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Time shared-io beside other readers, not the solutions
    #[arg(long)]
    io: bool,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let destinations = Destinations { html: options.html.as_deref(), ..Destinations::default() };
    destinations.remove_earlier();
    let mut setup = match options.io {
        true => Setup { workspace: Workspace::find(cancel)?, pool: Pool::new(None, cancel) },
        false => Setup::find(&options.problems, None, cancel)?,
    };
    setup.workspace.may_build_incrementally = false;
    let (rivals, _built) = build_rivals(&setup, options)?;
    let mut report = Report::new(ReportKind::Bench);
    let mut add = |timed: ProblemReport| {
        print(&timed);
        report.problems.push(timed);
    };
    if options.io {
        let peers = Peers::build(&setup)?;
        for workload in peers.workloads(&options.problems)? {
            add(peers.time(&workload, &rivals, options.runs.into())?);
        }
    } else {
        let is_for_one = !rivals.is_empty() || options.input.is_some();
        let only_one = is_for_one.then_some("--against or --input").or(options.which.given());
        let selection = Selection { names: &options.problems, only_one, ..Selection::default() };
        let needs = Needs {
            solution: options.which.solution(),
            roles: &[Role::Generator, Role::Checker, Role::Interactor],
            wrong_solutions: false,
            profile: Profile::checked_if(options.checked),
            ..Needs::default()
        };
        for prepared in
            setup.prepare(setup.select_started(&selection, &Overrides::default())?, &needs)?
        {
            let (input, runs) = (options.input.as_deref(), options.runs.into());
            let timed = timing::time_solution(&setup, &prepared, &rivals, input, runs);
            add(timed.with_context(|| format!("cannot time {}", prepared.problem.name))?);
        }
    }
    destinations.write(&report, &setup.workspace.root)?;
    Ok(report.status())
}

/// Builds the programs that `--against` names. The caller must keep the returned `Built`, since
/// dropping it deletes the executables.
fn build_rivals(setup: &Setup, options: &Options) -> Result<(Vec<Candidate>, Built)> {
    let source = |path| ProgramSource::Named(NamedProgram::here(path));
    let requests = options
        .against
        .iter()
        .map(|path| BuildRequest { source: source(path), limits: timing::ample_limits() });
    let built = setup.build(&requests.collect_vec(), Profile::checked_if(options.checked))?;
    let rival = |path| match built.program(&source(path)) {
        Ok(program) => Ok(Candidate::new(short_path(path), program)),
        Err(failure) => Err(anyhow!("{} {}", short_path(path), failure.message)),
    };
    Ok((options.against.iter().map(rival).try_collect()?, built))
}

fn print(timed: &ProblemReport) {
    timed.timings.iter().for_each(terminal::print_timing);
    for (result, failure) in timed.failures() {
        terminal::say_verdict(
            failure.verdict,
            &format!("{}, {}", timed.name, result.name),
            &failure.message,
        );
    }
    terminal::print_notes(timed);
}
