//! `check`: choose the problems, build them, judge them, report.

use crate::cli::options::JudgeOptions;
use crate::cli::watch;
use crate::judge::Status;
use crate::report::terminal::{self, CheckPrinter};
use crate::report::{Destinations, ProblemReport, Report};
use crate::settings::{NamedProgram, Role, TRY_LIMITS, VALIDATOR};
use crate::support::pool::Pool;
use crate::testing::prepare::{Needs, Prepared};
use crate::testing::setup::{Loose, Selection, Setup, Shard};
use crate::testing::suite::{self, Scope};
use crate::testing::{hints, picture, submissions};
use crate::workspace::{self, CONTESTS, CRATES, Problem, Workspace, WorkspaceManifest};
use anyhow::Result;
use clap::Args;
use gridwalk_exec::CancelToken;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// A problem's name, or the path to a source
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run just the cases in this folder or zip
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run just the case of this name
    #[arg(long, value_name = "CASE")]
    only: Option<String>,
    /// Judge again whenever the solution, a library, a case or a setting is saved
    #[arg(long)]
    watch: bool,
    /// Print each case's input, output and stderr, passing or not
    #[arg(long)]
    show: bool,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Judge each program under DIR/accepted, DIR/wrong_answer and the like, and compare verdicts
    #[arg(long, value_name = "DIR", conflicts_with_all = ["program", "bin"])]
    submissions: Option<PathBuf>,
    /// Run just the problems that changes since this git revision can affect
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Run the I-th of N shares of the problems, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    judging: JudgeOptions,
}

pub fn run(options: &mut Options, cancel: &CancelToken) -> Result<Status> {
    if options.submissions.is_none() {
        let taken = options.judging.which.take_source_from(&mut options.problems);
        taken.inspect_err(|_| options.destinations().remove_earlier())?;
    }
    if options.watch {
        return judge_on_each_save(options, cancel);
    }
    options.destinations().remove_earlier();
    let (setup, problems) = options.select(None, cancel)?;
    judge(options, &setup, problems)
}

fn judge_on_each_save(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let (mut loaded, mut inputs) = (None::<Workspace>, Vec::new());
    watch::on_each_save(cancel, |round| {
        options.destinations().remove_earlier();
        // Reuse the loaded workspace if possible. Asking Cargo for it takes time, and most saves
        // change nothing in Cargo's answer.
        let kept = loaded.take().filter(|workspace| workspace.is_current_after(&round.saved));
        let is_kept = kept.is_some();
        let (mut setup, problems) = match options.select(kept, &round.cancel) {
            Ok(selected) => selected,
            Err(error) => {
                // The user may fix this error in any problem or manifest, so watch them all.
                round.watch(&[options.named_paths(), all_problems(), inputs.clone()].concat())?;
                return Err(error);
            }
        };
        loaded = Some(setup.workspace.clone());
        if !is_kept {
            inputs = [options.named_paths(), setup.workspace.inputs_of(&problems)].concat();
            let is_loose = problems.iter().any(|problem| problem.plain.is_some());
            if !is_loose && !setup.workspace.names_one_problem(&options.problems) {
                inputs.extend(all_problems());
            }
            round.watch(&inputs)?;
        }
        setup.workspace.observer = Some(round.observer());
        judge(options, &setup, problems)
    })
}

/// The paths to watch for a change to any problem: the root manifest, and the folders `crates` and
/// `contests`. This works even if the manifest is broken or the folders are missing.
fn all_problems() -> Vec<PathBuf> {
    let here = std::env::current_dir().unwrap_or_default();
    let outermost = here.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()).last();
    let root =
        WorkspaceManifest::find().map(|found| found.root).ok().or(outermost.map(PathBuf::from));
    root.iter()
        .flat_map(|root| ["Cargo.toml", CRATES, CONTESTS].map(|path| root.join(path)))
        .collect()
}

fn judge(options: &Options, setup: &Setup, mut problems: Vec<Problem>) -> Result<Status> {
    let destinations = options.destinations();
    if let Some(folder) = &options.submissions
        && let Some(problem) = problems.pop()
    {
        return submissions::judge(
            setup,
            problem,
            folder,
            options.needs(),
            &options.scope(),
            &destinations,
        );
    }
    let not_started = match options.narrowed_by() {
        None => setup.workspace.remove_not_started(&options.problems, &mut problems),
        Some(_) => Vec::new(),
    };
    let mut needs = options.needs();
    // A plain folder has only the helper programs that the user has added or named, or that its
    // package names. All of those are wanted, so ask for every role.
    if problems.iter().all(|problem| problem.plain.is_some()) {
        needs.roles = &Role::ALL;
    }
    let prepared = setup.prepare(problems, &needs)?;

    let mut printer = CheckPrinter::new(options.show);
    let mut print_new_results = |report: &mut Report| {
        printer.announce(report);
        for (index, (prepared, problem)) in prepared.iter().zip(&mut report.problems).enumerate() {
            explain(options, setup, prepared, problem, printer.first_new(index))?;
        }
        printer.print_new_results(report);
        anyhow::Ok(())
    };
    let mut report = suite::run(setup, &prepared, &options.scope(), &mut |so_far| {
        print_new_results(so_far)?;
        let has_more =
            |p: &Prepared| p.problem.tries_limits() || p.problem.helper(Role::Generator).is_some();
        if options.only.is_none() && prepared.iter().any(has_more) {
            terminal::print_stored_pass(so_far);
        }
        Ok(())
    })?;
    print_new_results(&mut report)?;
    report.not_started = not_started;
    for (prepared, problem) in prepared.iter().zip(&mut report.problems) {
        let is_main = prepared.source == prepared.problem.main_source().ok();
        let is_unwritten_crate = prepared.is_own_solution() && !prepared.problem.is_started();
        if is_unwritten_crate || is_main && prepared.problem.is_unwritten() {
            problem.notes.push("its solution is still as the template left it".into());
        }
    }
    terminal::print_summary(&report);
    destinations.write(&report, &setup.workspace.root)?;
    Ok(report.status())
}

/// Adds hints and pictures to the failures among the report's results, beginning with the result at
/// index `start`.
fn explain(
    options: &Options,
    setup: &Setup,
    prepared: &Prepared,
    report: &mut ProblemReport,
    start: usize,
) -> Result<()> {
    hints::add_hints(setup, prepared, &mut report.results[start..])?;
    if report.results[..start].iter().all(|result| result.outcome.failure.is_none()) {
        let solution_args = options.judging.which.replay_args();
        hints::add_next_steps(setup, prepared, &mut report.results[start..], &solution_args);
    }
    picture::add_to_failures(setup, prepared, report, start)
}

impl Options {
    /// The name of a given option, such as `--only` or `--program`, that makes this run something
    /// other than a full check of each problem's own solution.
    fn narrowed_by(&self) -> Option<&'static str> {
        let (cases, only) =
            (self.cases.as_ref().map(|_| "--cases"), self.only.as_ref().map(|_| "--only"));
        self.judging
            .which
            .given()
            .or(cases)
            .or(only)
            .or(self.submissions.as_ref().map(|_| "--submissions"))
    }

    fn destinations(&self) -> Destinations<'_> {
        Destinations { junit: self.junit.as_deref(), ..self.judging.destinations() }
    }

    /// The files and folders that the options name.
    fn named_paths(&self) -> Vec<PathBuf> {
        let folders = self.cases.iter().chain(&self.submissions).flat_map(std::path::absolute);
        let program = self.judging.which.program.iter().map(NamedProgram::here);
        let settings = self.judging.overrides.replay_args().into_iter().map(NamedProgram::here);
        let files = program.chain(settings).flat_map(|program| workspace::files_of(&program));
        folders.chain(files).flat_map(|path| workspace::links::with_links(&path)).collect()
    }

    /// Sets up the workspace, and selects the problems to judge. `loaded` is the workspace from an
    /// earlier round of `--watch`, if it can be reused.
    fn select(
        &self,
        loaded: Option<Workspace>,
        cancel: &CancelToken,
    ) -> Result<(Setup, Vec<Problem>)> {
        let JudgeOptions { which, jobs, overrides, .. } = &self.judging;
        let has_own_programs = which.program.is_some() || self.submissions.is_some();
        let loose =
            Loose { program: which.program.as_deref(), cases: self.cases.as_deref(), overrides };
        if has_own_programs && self.problems.is_empty() && loose.needs_no_problem() {
            return Setup::for_loose_cases(loose, *jobs, cancel);
        }
        let workspace = loaded.map_or_else(|| Workspace::find_for(&self.problems, cancel), Ok)?;
        let setup = Setup { workspace, pool: Pool::new(*jobs, cancel) };
        let (only_one, since) = (self.narrowed_by(), self.since.as_deref());
        let (names, named_paths) = (&self.problems, &self.named_paths());
        let selection = Selection { names, only_one, shard: self.shard, since, named_paths };
        let problems = setup.select(&selection, overrides)?;
        Ok((setup, problems))
    }

    fn insists_on_limits(&self) -> bool {
        self.judging.overrides.has(&TRY_LIMITS)
    }

    fn needs(&self) -> Needs {
        Needs {
            solution: self.judging.which.solution(),
            roles: if self.cases.is_some()
                && !self.insists_on_limits()
                && !self.judging.overrides.has(&VALIDATOR)
            {
                &Role::JUDGING
            } else {
                &Role::ALL
            },
            wrong_solutions: self.narrowed_by().is_none() && !self.judging.checked,
            profile: self.judging.profile(),
            second_build: self.scope().is_whole(),
            ..Needs::default()
        }
    }

    fn scope(&self) -> Scope<'_> {
        Scope {
            cases: self.cases.as_deref(),
            only: self.only.as_deref(),
            fail_fast: self.fail_fast,
            show: self.show,
            replay_args: self.judging.replay_args(),
            insists_on_limits: self.insists_on_limits(),
            ..Scope::default()
        }
    }
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    match numbers {
        Some((number @ 1.., count)) if number <= count => Ok(Shard { index: number - 1, count }),
        _ => Err("expected I/N with I from 1 to N, such as 2/4"),
    }
}
