//! Running all problems' cases from one queue, and gathering the results.

use super::plan::{Obstacle, Plan, PlannedCase, Scope, Source, Suspect};
use super::results::{CaseResult, Catch, Report};
use crate::console::Progress;
use crate::helpers::{Fault, Recipe, Workshop};
use crate::judge::{Case, Failure, Judge, Outcome, Verdict, excerpt};
use crate::process::Program;
use crate::text::{count, shell_command};
use crate::workspace::build::Built;
use crate::workspace::{Problem, Workspace};
use crate::{cli, workers};
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// After this many time-outs, a problem's other generated cases would only cost time.
const ENOUGH_TIME_OUTS: usize = 3;
/// A problem keeps the generated inputs of this many failures.
const KEPT_INPUTS: usize = 10;

/// A problem, and the program to judge for it.
pub type Entry<'a> = (&'a Problem<'a>, Result<Program, Failure>);

/// What the workers share about one problem.
struct Trial<'a> {
    problem: &'a Problem<'a>,
    plan: Plan,
    unwritten: OnceLock<String>,
    has_broken_helper: OnceLock<()>,
    time_outs: AtomicUsize,
    kept_inputs: AtomicUsize,
    /// For each suspect, the first case on which it got its verdict.
    caught_at: Vec<AtomicUsize>,
}

struct Worker<'a> {
    workspace: &'a Workspace,
    judge: Judge,
    workshop: Option<(&'a str, Workshop)>,
}

pub fn judge_all(
    workspace: &Workspace,
    built: &Built,
    entries: &[Entry],
    scope: &Scope,
) -> Result<Vec<Report>> {
    let trials = workers::map(
        scope.jobs,
        entries,
        || Ok(()),
        |(), (problem, solution)| {
            Ok(scope.plan(problem, solution, built)?.map(|plan| Trial::new(problem, plan)))
        },
    )?;
    let tasks =
        trials.iter().flatten().flat_map(|t| (0..t.plan.cases.len()).map(move |index| (t, index)));
    let (tasks, done) = (tasks.collect_vec(), AtomicUsize::new(0));
    let progress = Progress::start(format!("Judging {}", count(entries.len(), "problem")));
    let new_worker = || Ok(Worker { workspace, judge: Judge::new()?, workshop: None });
    let results = workers::map(scope.jobs, &tasks, new_worker, |worker, &(trial, index)| {
        let result = worker.run(trial, index);
        let done = done.fetch_add(1, Relaxed) + 1;
        progress.update(|| format!("{done} of {} cases, {}", tasks.len(), trial.problem.name()));
        result
    })?;

    let mut results = results.into_iter();
    let report = |((problem, _), trial): (&Entry, &Result<Trial, Obstacle>)| {
        let mut report = Report::new(problem);
        match trial {
            Ok(trial) => {
                trial.conclude(results.by_ref().take(trial.plan.cases.len()).flatten(), &mut report)
            }
            Err(obstacle) => report.add_obstacle(obstacle.clone()),
        }
        if report.results.is_empty() {
            report.add_obstacle(scope.no_cases(problem));
        }
        for result in report.results.iter_mut().filter(|result| result.outcome.failure.is_some()) {
            let mut words =
                [workspace.command(), vec!["check".into(), problem.name().into()]].concat();
            words.extend(scope.words.iter().cloned());
            words.extend(
                result.is_case.then(|| cli::option("only", &result.name)).into_iter().flatten(),
            );
            result.repeat = shell_command(&words);
        }
        report
    };
    Ok(entries.iter().zip(&trials).map(report).collect())
}

impl<'a> Trial<'a> {
    fn new(problem: &'a Problem, plan: Plan) -> Self {
        Self {
            problem,
            caught_at: plan.suspects.iter().map(|_| usize::MAX.into()).collect(),
            plan,
            unwritten: OnceLock::new(),
            has_broken_helper: OnceLock::new(),
            time_outs: 0.into(),
            kept_inputs: 0.into(),
        }
    }

    fn is_generating(&self) -> bool {
        self.unwritten.get().is_none()
            && self.has_broken_helper.get().is_none()
            && self.time_outs.load(Relaxed) < ENOUGH_TIME_OUTS
    }

    fn conclude(&self, results: impl Iterator<Item = CaseResult>, report: &mut Report) {
        report.results.extend(results);
        report.notes.clone_from(&self.plan.notes);
        let skipped = count(self.plan.cases.len() - report.results.len(), "generated case");
        match (&self.plan.generator_fault, self.unwritten.get()) {
            (Some(Fault::Broken(failure)), _) => {
                report.add_obstacle(("generated", failure.clone()))
            }
            (Some(unwritten), _) => {
                report.notes.push(format!("no cases were generated: {unwritten}"))
            }
            (_, Some(unwritten)) => {
                report.notes.push(format!("no cases were generated: {unwritten}"))
            }
            _ if report.results.len() == self.plan.cases.len() => {}
            _ if self.is_generating() => {
                report.notes.push(format!("the brute force declined {skipped}"))
            }
            _ => report.notes.push(format!("skipped {skipped} after these failures")),
        }
        let is_whole = report.verdict() == Verdict::Accepted;
        for (suspect, caught_at) in self.plan.suspects.iter().zip(&self.caught_at) {
            let Suspect { name, verdict, .. } = suspect;
            if let Some(case) = self.plan.cases.get(caught_at.load(Relaxed)) {
                report.catches.push(Catch {
                    name: name.clone(),
                    verdict: *verdict,
                    case: case.name.clone(),
                });
            } else if is_whole {
                let what = format!("gets {verdict} on no case; add a case that exposes it");
                let failure = Failure::of_helper(&format!("wrong solution `{name}`"), what);
                report.add_obstacle((&format!("wrong/{name}"), failure));
            }
        }
    }
}

impl<'a> Worker<'a> {
    /// `None` for a generated case that was not made.
    fn run(&mut self, trial: &'a Trial, index: usize) -> Result<Option<CaseResult>> {
        let (plan, planned) = (&trial.plan, &trial.plan.cases[index]);
        let (case, outcome) = match self.prepare(trial, planned) {
            Ok(None) => return Ok(None),
            Ok(Some(case)) => {
                let outcome = self.judge.judge(&plan.toolkit.rules, &plan.solution, &case)?;
                self.try_suspects(trial, index, &case)?;
                (case, outcome)
            }
            Err(error) => match error.downcast()? {
                Fault::Broken(failure) if trial.has_broken_helper.set(()).is_ok() => {
                    let (case, mut outcome) =
                        (self.workshop(trial)?.case(), Outcome::from(failure));
                    outcome.evidence.input = excerpt::of_file(&case.input)?;
                    (case, outcome)
                }
                Fault::Broken(_) => return Ok(None),
                unwritten => {
                    trial.unwritten.get_or_init(|| unwritten.to_string());
                    return Ok(None);
                }
            },
        };
        trial.time_outs.fetch_add((outcome.verdict() == Verdict::TimeLimit).into(), Relaxed);
        let input_file = match planned.source {
            Source::Stored(_) => Some(case.input),
            _ if outcome.failure.is_some() => self.keep(trial, planned, &case)?,
            _ => None,
        };
        Ok(Some(CaseResult {
            name: planned.name.clone(),
            is_case: true,
            outcome,
            input_file,
            repeat: String::new(),
        }))
    }

    fn try_suspects(&mut self, trial: &Trial, index: usize, case: &Case) -> Result<()> {
        for (suspect, caught_at) in trial.plan.suspects.iter().zip(&trial.caught_at) {
            if caught_at.load(Relaxed) > index
                && self.judge.judge(&trial.plan.toolkit.rules, &suspect.program, case)?.verdict()
                    == suspect.verdict
            {
                caught_at.fetch_min(index, Relaxed);
            }
        }
        Ok(())
    }

    fn prepare(&mut self, trial: &'a Trial, planned: &PlannedCase) -> Result<Option<Case>> {
        match &planned.source {
            Source::Stored(case) => Ok(Some(case.clone())),
            _ if !trial.is_generating() => Ok(None),
            Source::Random(draw) => {
                let workshop = self.workshop(trial)?;
                Ok(workshop.make_random(*draw)?.map(|_| workshop.case()))
            }
            Source::Named(name) => {
                let workshop = self.workshop(trial)?;
                workshop.write_input(Recipe::Named(name))?;
                let declined =
                    || Fault::Broken(Failure::of_helper("brute force", "declined a named case"));
                Ok(Some(workshop.write_answer()?.then(|| workshop.case()).ok_or_else(declined)?))
            }
        }
    }

    fn workshop(&mut self, trial: &'a Trial) -> Result<&mut Workshop> {
        let name = trial.problem.name();
        let workshop = match self.workshop.take() {
            Some((owner, workshop)) if owner == name => workshop,
            _ => Workshop::new(&trial.plan.toolkit)?,
        };
        Ok(&mut self.workshop.insert((name, workshop)).1)
    }

    fn keep(&self, trial: &Trial, planned: &PlannedCase, case: &Case) -> Result<Option<PathBuf>> {
        (trial.kept_inputs.fetch_add(1, Relaxed) < KEPT_INPUTS)
            .then(|| {
                self.workspace.keep_input(
                    trial.problem,
                    &planned.name,
                    crate::files::open(&case.input)?,
                )
            })
            .transpose()
    }
}
