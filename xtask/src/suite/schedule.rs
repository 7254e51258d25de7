//! Running all problems' planned cases from one queue, and gathering the results.

use super::plan::{self, PlannedCase, Source};
use super::{Command, Scope};
use crate::console::Progress;
use crate::helpers::JuryPrograms;
use crate::judge::{Case, Excerpt, Failure, Judge, Outcome, Rules, Verdict};
use crate::prepare::{Prepared, Setup};
use crate::project::cases::{self, CaseSet};
use crate::project::{Problem, WrongSolution};
use crate::report::{CaseResult, ExposedBy, Origin, ProblemReport, Report};
use crate::search::{self, Status, Target, Trial};
use crate::settings::Role;
use crate::text::{count, one_line, short_path, suggestion};
use crate::{failures, files};
use anyhow::Result;
use gridwalk_engine::Recipe;
use gridwalk_exec::Program;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// After this many time-outs, a problem's other generated cases would only cost time.
const ENOUGH_TIME_OUTS: usize = 3;
/// A problem keeps the generated inputs of this many failures.
const KEPT_INPUTS: usize = 10;

/// One problem while it is being judged. The workers share it.
pub struct ProblemRun<'a> {
    pub problem: &'a Problem,
    prepared: &'a Prepared,
    pub solution: &'a Program,
    pub jury: &'a JuryPrograms,
    pub cases: Vec<PlannedCase<'a>>,
    /// What makes and evaluates the generated ones.
    pub target: Option<&'a Target<'a>>,
    /// How many of `cases` have had their turn.
    done: usize,
    /// The names of the cases that `--only` left out.
    left_out: Vec<String>,
    /// Each has the index of the first case on which it got its verdict.
    wrong_solutions: Vec<(&'a WrongSolution, &'a Result<Program, Failure>, AtomicUsize)>,
    has_broken_helper: AtomicBool,
    declined: AtomicUsize,
    skipped: AtomicUsize,
    time_outs: AtomicUsize,
    kept_inputs: AtomicUsize,
    /// It owns the files of cases that were unpacked from an archive.
    pub stored: CaseSet,
}

impl<'a> ProblemRun<'a> {
    /// Plans the stored cases. `None` if the problem cannot be judged, which `report` explains if it is a fault.
    pub fn new(prepared: &'a Prepared, scope: &Scope, report: &mut ProblemReport) -> Option<Self> {
        let problem = &prepared.problem;
        let (solution, jury) = prepared
            .programs()
            .map_err(|failure| report.add_setup_failure("build", failure))
            .ok()?;
        // A contestant seldom writes the judge's side, and must be able to submit all the same.
        if scope.command == Command::Bundle && problem.awaits(Role::Interactor) {
            return None;
        }
        let found = cases::of(problem, scope.cases)
            .and_then(|set| Ok((plan::stored(problem, &set, &jury.rules)?, set)));
        let (planned, stored) = found
            .map_err(|why| report.add_setup_failure("cases", Failure::judge_error(why)))
            .ok()?;
        report.notes.extend(stored.notes_for(problem));
        let wrong_solutions = prepared.wrong_solutions.iter();
        let mut run = Self {
            problem,
            prepared,
            solution,
            jury,
            cases: Vec::new(),
            target: None,
            done: 0,
            left_out: Vec::new(),
            wrong_solutions: wrong_solutions
                .map(|(wrong, program)| (wrong, program, usize::MAX.into()))
                .collect(),
            has_broken_helper: false.into(),
            declined: 0.into(),
            skipped: 0.into(),
            time_outs: 0.into(),
            kept_inputs: 0.into(),
            stored,
        };
        run.plan(planned, scope);
        Some(run)
    }

    pub fn plan(&mut self, cases: Vec<PlannedCase<'a>>, scope: &Scope) {
        for case in cases {
            match scope.only {
                Some(only) if only != case.name => self.left_out.push(case.name),
                _ => self.cases.push(case),
            }
        }
    }

    pub fn why_no_cases(&self, scope: &Scope) -> String {
        if let Some(only) = scope.only.filter(|_| self.cases.is_empty()) {
            let hint = suggestion(only, self.left_out.iter().map(String::as_str));
            return format!("there is no case `{}`{hint}", one_line(only));
        }
        let folder = short_path(scope.cases.unwrap_or(&self.problem.cases_folder()));
        format!("there are no cases in {folder}; add NAME.in and NAME.ans")
    }

    /// Adds what can only be said once all cases have had their turn.
    pub fn conclude(&self, report: &mut ProblemReport) {
        let cases = |number: &AtomicUsize| count(number.load(Relaxed), "generated case");
        if self.skipped.load(Relaxed) > 0 {
            report.notes.push(format!("skipped {} after these failures", cases(&self.skipped)));
        } else if self.declined.load(Relaxed) > 0 {
            report.notes.push(format!("the brute force declined {}", cases(&self.declined)));
        }
        let has_run_every_case =
            report.verdict() == Verdict::Accepted && !report.results.is_empty();
        for (WrongSolution { name, verdict, .. }, program, exposed_at) in &self.wrong_solutions {
            let stand_in = format!("wrong/{name}");
            if let Err(failure) = program {
                report.add_setup_failure(&stand_in, failure.clone());
            } else if let Some(case) = self.cases.get(exposed_at.load(Relaxed)) {
                let (name, case) = (name.clone(), case.name.clone());
                report.exposed.push(ExposedBy { name, verdict: *verdict, case });
            } else if has_run_every_case
                && (*verdict != Verdict::WrongAnswer || !report.is_uncompared())
            {
                let what = format!("gets {verdict} on no case; add a case that exposes it");
                let failure = Failure::of_helper(&format!("wrong solution `{name}`"), what);
                report.add_setup_failure(&stand_in, failure);
            }
        }
    }

    fn is_generating(&self) -> bool {
        !self.has_broken_helper.load(Relaxed) && self.time_outs.load(Relaxed) < ENOUGH_TIME_OUTS
    }
}

/// Judges the cases that were planned since the last call. `noun` names them in the progress line.
pub fn judge_planned(
    setup: &Setup,
    scope: &Scope,
    runs: &mut [Option<ProblemRun>],
    report: &mut Report,
    noun: &str,
) -> Result<()> {
    let numbered =
        runs.iter().enumerate().filter_map(|(number, run)| Some((number, run.as_ref()?)));
    let tasks = numbered
        .flat_map(|(number, run)| {
            (run.done..run.cases.len()).map(move |index| (number, run, index))
        })
        .collect_vec();
    if tasks.is_empty() {
        return Ok(());
    }
    let (done, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let progress = Progress::quiet(format!("Judging {}", count(tasks.len(), noun)));
    let new_worker =
        || Ok(Worker { setup, scope, judge: Judge::new(&setup.pool)?, generating: None });
    let results = setup.pool.map_with(&tasks, new_worker, |worker, &(number, run, index)| {
        if scope.fail_fast && has_failed.load(Relaxed) {
            return Ok(None);
        }
        let result = worker.run(run, index)?;
        has_failed.fetch_or(result.as_ref().is_some_and(|r| r.outcome.failure.is_some()), Relaxed);
        let done = done.fetch_add(1, Relaxed) + 1;
        progress.update(|| format!("{done} done, at {}", run.problem.name));
        Ok(result.map(|result| (number, result)))
    })?;
    for (number, result) in results.into_iter().flatten() {
        let is_last = scope.fail_fast && result.outcome.failure.is_some();
        report.problems[number].results.push(result);
        if is_last {
            break;
        }
    }
    runs.iter_mut().flatten().for_each(|run| run.done = run.cases.len());
    Ok(())
}

struct Worker<'a> {
    setup: &'a Setup,
    scope: &'a Scope<'a>,
    judge: Judge,
    /// For the problem whose cases it last generated.
    generating: Option<search::Worker<'a>>,
}

impl<'a> Worker<'a> {
    /// `None` for a generated case that was not made.
    fn run(&mut self, run: &'a ProblemRun, index: usize) -> Result<Option<CaseResult>> {
        let planned = &run.cases[index];
        match &planned.source {
            Source::Stored(case, own_rules) => {
                let rules = own_rules.as_deref().unwrap_or(&run.jury.rules);
                let mut outcome =
                    run.prepared.judge(self.setup, &mut self.judge, rules, run.solution, case)?;
                let is_unconfirmed =
                    run.stored.cases.iter().any(|s| s.is_unconfirmed && s.name == planned.name);
                let mut has_changed = false;
                if is_unconfirmed {
                    has_changed =
                        outcome.failure.take_if(|f| f.verdict == Verdict::WrongAnswer).is_some();
                    outcome.is_uncompared = true;
                }
                if self.scope.show && outcome.failure.is_none() {
                    self.judge.add_texts(case, &mut outcome.evidence)?;
                }
                self.follow_up(run, index, &outcome, case, rules)?;
                let result = CaseResult::new(&planned.name, Origin::Stored, outcome);
                // A case from a zip is only there while it is judged.
                let input_file = match run.stored.show(&case.input) != short_path(&case.input) {
                    true if result.outcome.failure.is_some() => {
                        self.keep_input(run, planned, &case.input)?
                    }
                    true => None,
                    false => Some(case.input.clone()),
                };
                Ok(Some(CaseResult { input_file, has_changed, ..result }))
            }
            Source::Generated(trial) => match run.target.filter(|_| run.is_generating()) {
                Some(target) => self.run_generated(run, index, target, trial.clone()),
                None => Ok((run.skipped.fetch_add(1, Relaxed), None).1),
            },
        }
    }

    fn run_generated(
        &mut self,
        run: &ProblemRun,
        index: usize,
        target: &'a Target,
        mut trial: Trial,
    ) -> Result<Option<CaseResult>> {
        let kept = self.generating.take().filter(|worker| std::ptr::eq(worker.target, target));
        let worker = self.generating.insert(kept.map_or_else(|| search::Worker::new(target), Ok)?);
        let mut outcome = loop {
            match (worker.play(&trial)?, trial.smaller()) {
                (Status::Accepted(outcome), _) => break outcome,
                (Status::Survived(outcome), _) if outcome.is_uncompared => break outcome,
                (Status::Failed(finding), _) => break finding.outcome,
                (Status::Survived(_), Some(smaller)) => trial = smaller,
                (Status::Survived(_), None) if matches!(trial.recipe, Recipe::Named(_)) => {
                    break Failure::of_helper("brute force", "declined a named case").into();
                }
                (Status::Survived(_), None) => {
                    return Ok((run.declined.fetch_add(1, Relaxed), None).1);
                }
                (Status::Rejected(by), _) => {
                    break Failure::of_helper(
                        "generator",
                        format!("wrote an input that {} rejects: {}", by.by, by.why),
                    )
                    .into();
                }
            }
        };
        let (case, has_input, planned) = (worker.case.clone(), worker.has_input, &run.cases[index]);
        if self.scope.show && outcome.failure.is_none() {
            worker.judge.add_texts(&case, &mut outcome.evidence)?;
        }
        if outcome.verdict() != Verdict::JudgeError {
            self.follow_up(run, index, &outcome, &case, &run.jury.rules)?;
        } else if run.has_broken_helper.swap(true, Relaxed) {
            return Ok(None);
        }
        let mut result = CaseResult::new(&planned.name, Origin::Generated, outcome);
        if result.outcome.failure.is_some() && has_input {
            result.outcome.evidence.input = Excerpt::of_file(&case.input)?;
            result.input_file = self.keep_input(run, planned, &case.input)?;
        }
        Ok(Some(result))
    }

    /// For a failing input in a temporary file.
    fn keep_input(
        &self,
        run: &ProblemRun,
        planned: &PlannedCase,
        input: &Path,
    ) -> Result<Option<PathBuf>> {
        if run.kept_inputs.fetch_add(1, Relaxed) >= KEPT_INPUTS {
            return Ok(None);
        }
        Ok(failures::keep_input(
            &self.setup.workspace,
            run.problem,
            &planned.name,
            files::open(input)?,
        ))
    }

    /// Counts a time-out, and judges the wrong solutions that no earlier case has exposed.
    fn follow_up(
        &mut self,
        run: &ProblemRun,
        index: usize,
        outcome: &Outcome,
        case: &Case,
        rules: &Rules,
    ) -> Result<()> {
        run.time_outs.fetch_add((outcome.verdict() == Verdict::TimeLimit).into(), Relaxed);
        for (wrong, program, exposed_at) in &run.wrong_solutions {
            if let Ok(program) = program
                && exposed_at.load(Relaxed) > index
                && self.judge.judge(rules, program, case)?.verdict() == wrong.verdict
            {
                exposed_at.fetch_min(index, Relaxed);
            }
        }
        Ok(())
    }
}
