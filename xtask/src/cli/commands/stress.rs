//! `stress`: search for a failing input, shrink it, and report it.

use crate::cli::options::JudgeOptions;
use crate::judge::{Status, Verdict};
use crate::packages::{self, CaseSet};
use crate::report::{CaseResult, Counterexample, ProblemReport, Report, ReportKind, terminal};
use crate::settings::Role;
use crate::support::console;
use crate::support::text::{option, short_path};
use crate::testing::pipeline::{self, Budget, Stage, StressRequest, Stressed};
use crate::testing::prepare::Needs;
use crate::testing::setup::{Loose, Selection, Setup};
use crate::testing::{failures, hints, picture};
use crate::workspace::Problem;
use anyhow::{Result, bail, ensure};
use clap::Args;
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_DURATION: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Options {
    /// A problem's name, the path to a source, or both
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Repeat an earlier search [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Stop after this long [default: 10, unless --runs is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "N", value_parser = seconds, default_value = "30")]
    shrink_seconds: Duration,
    /// Shrink the input in this file, in place of searching for one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "runs", "seconds"])]
    from: Option<PathBuf>,
    /// Play only these stages of the search
    #[arg(long, value_name = "STAGE,..", value_delimiter = ',', conflicts_with = "from")]
    stages: Vec<Stage>,
    /// Take the cases in this folder or zip for the samples
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Add the shrunk failure to the problem's cases
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    judging: JudgeOptions,
}

pub fn run(options: &mut Options, cancel: &CancelToken) -> Result<Status> {
    options.judging.destinations().remove_earlier();
    options.judging.which.take_source_from_one(&mut options.problems)?;
    let judging = &options.judging;
    let (setup, problems) = options.select(cancel)?;
    let needs = Needs {
        solution: judging.which.solution(),
        profile: judging.profile(),
        second_build: true,
        ..Needs::default()
    };
    let problems = setup.prepare(problems, &needs)?;
    let budget = options.budget();

    let mut report = Report::new(ReportKind::Stress { seed: budget.seed });
    for prepared in &problems {
        let cannot = |why| format!("cannot stress {}: {why}", prepared.problem.name);
        let stored = prepared.problem.cases(options.cases.as_deref())?;
        match pipeline::stress(
            &setup,
            prepared,
            &options.request(budget, &prepared.problem, &stored),
        )? {
            Stressed::Unready(why) if problems.len() == 1 => bail!(cannot(why)),
            Stressed::Unready(why) => console::warn(format!("{}; skipped", cannot(why))),
            Stressed::Done(mut found) => {
                keep_failure(&setup, &prepared.problem, options, budget.seed, &mut found);
                if !cancel.is_cancelled() {
                    // If Ctrl-C interrupts these steps, only the hints and the picture are lost.
                    // The failure that was found is still reported.
                    let explained = hints::add_hints(&setup, prepared, &mut found.results)
                        .and_then(|()| picture::add_to_failures(&setup, prepared, &mut found, 0));
                    explained
                        .or_else(|error| if cancel.is_cancelled() { Ok(()) } else { Err(error) })?;
                }
                terminal::print_search(&found, options.from.is_none().then_some(budget.seed));
                report.problems.push(*found);
            }
        }
        if report.status() != Status::Passed || cancel.is_cancelled() {
            break;
        }
    }
    judging.destinations().write(&report, &setup.workspace.root)?;
    if report.status() == Status::Passed {
        cancel.check()?;
        let mut searches = report.problems.iter().flat_map(|problem| &problem.search);
        let is_unsure = report.problems.iter().any(ProblemReport::is_unsure);
        ensure!(is_unsure || searches.any(|search| search.runs > 0), "no input was judged");
    }
    Ok(report.status())
}

impl Options {
    fn select(&self, cancel: &CancelToken) -> Result<(Setup, Vec<Problem>)> {
        let JudgeOptions { which, jobs, overrides, .. } = &self.judging;
        let loose =
            Loose { program: which.program.as_deref(), cases: self.cases.as_deref(), overrides };
        if self.problems.is_empty() && which.program.is_some() && loose.needs_no_problem() {
            return Setup::for_loose_cases(loose, *jobs, cancel);
        }
        let setup = Setup::find(&self.problems, *jobs, cancel)?;
        let (from, cases) =
            (self.from.as_ref().map(|_| "--from"), self.cases.as_ref().map(|_| "--cases"));
        let only_one = which.given().or(from).or(cases);
        let selection = Selection { names: &self.problems, only_one, ..Selection::default() };
        let problems = setup.select_started(&selection, overrides)?;
        Ok((setup, problems))
    }

    fn request<'a>(
        &'a self,
        budget: Budget,
        problem: &Problem,
        stored: &'a CaseSet,
    ) -> StressRequest<'a> {
        let from = self.from.as_deref();
        let may_use_format = !self.problems.is_empty()
            || problem.plain.is_some()
            || from.is_some()
            || problem.tries_limits();
        StressRequest {
            budget,
            shrinking: self.shrink_seconds,
            from,
            may_use_format,
            stored,
            stages: &self.stages,
        }
    }

    fn budget(&self) -> Budget {
        Budget {
            // A new seed is below a billion, so that it is short enough to type, and any JSON
            // parser reads it exactly.
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000),
            rounds: self.runs.map_or(u64::MAX, u64::from),
            time: self.seconds.or(self.runs.is_none().then_some(DEFAULT_DURATION)),
        }
    }
}

/// If the search found a failure, writes its input to a file, and adds to the report the command
/// that repeats the failure.
fn keep_failure(
    setup: &Setup,
    problem: &Problem,
    options: &Options,
    seed: u64,
    found: &mut ProblemReport,
) {
    let Some(result) = found.results.first_mut() else { return };
    if let Some(texts) = found.search.as_mut().and_then(|search| search.counterexample.as_mut()) {
        keep_input(setup, problem, options, result, texts);
    }
    let asked_for = options.stages.iter().map(|stage| stage.name()).join(",");
    let (stages, rounds) =
        match found.search.as_ref().map(|search| (search.rounds_of_stage, search.rounds)) {
            Some((Some(rounds), _)) => (result.stage.clone().unwrap_or_default(), rounds),
            other => (asked_for, other.map_or(0, |(_, rounds)| rounds)),
        };
    let stages = (!stages.is_empty()).then(|| option("stages", stages));
    // The same seed repeats a search only if none of the search's decisions depended on timing.
    // Otherwise the command must name the failing input's file.
    let is_steered = found.search.as_ref().is_some_and(|search| search.is_steered_by_the_clock);
    let from = options.from.as_ref().or(result.input_file.as_ref().filter(|_| is_steered));
    let mut repeat = setup.workspace.command();
    repeat.push("stress".into());
    repeat.extend(problem.name_to_type());
    repeat.extend(options.judging.replay_args());
    repeat.extend(options.cases.iter().flat_map(|folder| option("cases", short_path(folder))));
    repeat.extend(match from {
        Some(path) => option("from", short_path(path)),
        None => [option("seed", seed), option("runs", rounds.max(1)), stages.unwrap_or_default()]
            .concat(),
    });
    result.repeat = repeat;
}

/// Writes the failing input to a file. Under `--save` it becomes one of the problem's cases if
/// possible, and otherwise it goes under `target/failures`.
fn keep_input(
    setup: &Setup,
    problem: &Problem,
    options: &Options,
    result: &mut CaseResult,
    texts: &mut Counterexample,
) {
    let can_be_a_case = texts.expected.is_some() || problem.helper(Role::Interactor).is_some();
    let wants_saving = options.save && result.outcome.verdict() != Verdict::JudgeError;
    // With a checker and no brute force, there is no answer to save. The checker then needs none,
    // so the case gets an empty answer file.
    let answer = texts.expected.as_deref().or(problem
        .helper(Role::Checker)
        .map(|_| &[][..])
        .filter(|_| problem.helper(Role::Brute).is_none()));
    if wants_saving && texts.is_guessed {
        console::warn(
            "the input was not saved as a case, since its bounds were guessed or are not all declared; state them",
        );
    } else if wants_saving && !can_be_a_case && answer.is_none() {
        console::warn("the input was not saved as a case, since no brute force has answered it");
    } else if wants_saving {
        let saved = packages::add(&problem.cases_folder(), "stress", &texts.input, answer);
        result.input_file = saved.inspect_err(|error| console::warn(format!("{error:#}"))).ok();
        texts.is_saved = result.input_file.is_some();
    }
    if !texts.is_saved {
        result.input_file =
            failures::keep_input(&setup.workspace, problem, "stress", &texts.input[..]);
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 1e9);
    number.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0")
}
