//! The state of one problem while it is being judged: its stored cases, and which of its deliberately wrong
//! solutions have been caught so far.

use super::{Command, Scope};
use crate::judge::{Case, Failure, Judge, Rules, Verdict};
use crate::packages::{CaseSet, StoredCase};
use crate::report::{ExposedBy, ProblemReport};
use crate::settings::Role;
use crate::support::files;
use crate::support::text::{one_line, short_path, suggestion};
use crate::testing::failures;
use crate::testing::helpers::JuryPrograms;
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use crate::workspace::WrongSolution;
use anyhow::Result;
use gridwalk_exec::Program;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// For each problem, at most this many failing inputs are copied from temporary files to `target/failures`.
const KEPT_INPUTS: usize = 10;

/// One problem while it is being judged. All the worker threads share this value.
pub struct ProblemRun<'a> {
    pub prepared: &'a Prepared,
    pub solution: &'a Program,
    pub jury: &'a JuryPrograms,
    /// All the stored cases. If they were unpacked from an archive, their files last as long as this value.
    pub stored: CaseSet,
    /// The stored cases that are to be judged.
    pub cases: Vec<PlannedCase>,
    /// For each wrong solution, the number and the name of the first case on which it got its expected verdict.
    exposed_at: Vec<Mutex<Option<(usize, String)>>>,
    kept_inputs: AtomicUsize,
}

pub struct PlannedCase {
    /// The case's index in `ProblemRun::stored`.
    index: usize,
    /// `None` unless the case has settings of its own.
    own_rules: Option<Box<Rules>>,
}

impl<'a> ProblemRun<'a> {
    /// Returns `None` if the problem cannot be judged. If that is due to a fault, such as a failed build, the
    /// failure is added to `report`.
    pub fn new(prepared: &'a Prepared, scope: &Scope, report: &mut ProblemReport) -> Option<Self> {
        let problem = &prepared.problem;
        let (solution, jury) = prepared
            .programs()
            .map_err(|failure| report.add_setup_failure("build", failure))
            .ok()?;
        // A contestant seldom writes an interactor, and must be able to bundle the solution all the same. So
        // `bundle` skips judging while the interactor is still the template.
        if scope.command == Command::Bundle && problem.has_unwritten(Role::Interactor) {
            return None;
        }
        let found = problem
            .cases(scope.cases)
            .and_then(|set| Ok((plan_cases(prepared, &set, &jury.rules, scope)?, set)));
        let (cases, stored) = found
            .map_err(|why| report.add_setup_failure("cases", Failure::judge_error(why)))
            .ok()?;
        report.notes.extend(stored.notes_for(|role| problem.helper(role).is_some()));
        let exposed_at = prepared.wrong_solutions.iter().map(|_| Mutex::default()).collect();
        Some(Self { prepared, solution, jury, stored, cases, exposed_at, kept_inputs: 0.into() })
    }

    /// Returns a stored case and the rules for judging it. `index` is an index into `self.cases`.
    pub fn stored_case(&self, index: usize) -> (&StoredCase, &Rules) {
        let planned = &self.cases[index];
        (
            &self.stored.cases[planned.index],
            planned.own_rules.as_deref().unwrap_or(&self.jury.rules),
        )
    }

    /// Runs on this case each deliberately wrong solution that no earlier case has caught. `number` is the case's
    /// position among all cases, which decides what counts as earlier.
    pub fn try_wrong_solutions(
        &self,
        judge: &mut Judge,
        number: usize,
        name: &str,
        case: &Case,
        rules: &Rules,
    ) -> Result<()> {
        for ((wrong, program), exposed_at) in
            self.prepared.wrong_solutions.iter().zip(&self.exposed_at)
        {
            let is_earliest = |first: &Option<(usize, String)>| {
                first.as_ref().is_none_or(|first| number < first.0)
            };
            let is_worth_trying = is_earliest(&lock(exposed_at));
            if let (Ok(program), true) = (program, is_worth_trying)
                && judge.judge(rules, program, case)?.verdict() == wrong.verdict
            {
                let mut first = lock(exposed_at);
                if is_earliest(&first) {
                    *first = Some((number, name.into()));
                }
            }
        }
        Ok(())
    }

    /// Copies a failing input from a temporary file to `target/failures`, and returns the copy's path. Returns
    /// `None` once `KEPT_INPUTS` inputs have been kept.
    pub fn keep_input(&self, setup: &Setup, name: &str, input: &Path) -> Result<Option<PathBuf>> {
        if self.kept_inputs.fetch_add(1, Relaxed) >= KEPT_INPUTS {
            return Ok(None);
        }
        Ok(failures::keep_input(
            &setup.workspace,
            &self.prepared.problem,
            name,
            files::open(input)?,
        ))
    }

    /// Adds the results that are known only after all cases have run: which wrong solutions were caught, and a JE
    /// if there was no case at all.
    pub fn conclude(&self, scope: &Scope, generated_names: &[String], report: &mut ProblemReport) {
        let has_run_every_case =
            report.verdict() == Verdict::Accepted && !report.results.is_empty();
        for ((wrong, program), exposed_at) in
            self.prepared.wrong_solutions.iter().zip(&self.exposed_at)
        {
            let WrongSolution { name, verdict, .. } = wrong;
            let stand_in = format!("wrong/{name}");
            if let Err(failure) = program {
                report.add_setup_failure(&stand_in, failure.clone());
            } else if let Some((_, case)) = lock(exposed_at).take() {
                report.exposed.push(ExposedBy { name: name.clone(), verdict: *verdict, case });
            } else if has_run_every_case
                && (*verdict != Verdict::WrongAnswer || !report.is_uncompared())
            {
                let what = format!("gets {verdict} on no case; add a case that exposes it");
                let failure = Failure::of_helper(&format!("wrong solution `{name}`"), what);
                report.add_setup_failure(&stand_in, failure);
            }
        }
        if report.results.is_empty() {
            let why = self.why_no_cases(scope, generated_names);
            report.add_setup_failure("cases", Failure::judge_error(why));
        }
    }

    fn why_no_cases(&self, scope: &Scope, generated_names: &[String]) -> String {
        let stored_names = self.stored.cases.iter().map(|stored| &stored.name);
        let names = Vec::from_iter(stored_names.chain(generated_names).map(String::as_str));
        if let Some(only) = scope.only.filter(|only| !names.contains(only)) {
            return format!("there is no case `{}`{}", one_line(only), suggestion(only, names));
        }
        let problem = &self.prepared.problem;
        let folder = short_path(scope.cases.unwrap_or(&problem.cases_path()));
        let why = format!("there are no cases in {folder}; add NAME.in and NAME.ans");
        match &problem.plain {
            Some(plain) if scope.cases.is_none() => format!("{why}, {}", plain.advice_on_samples()),
            _ => why,
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn plan_cases(
    prepared: &Prepared,
    set: &CaseSet,
    rules: &Rules,
    scope: &Scope,
) -> Result<Vec<PlannedCase>> {
    let mut planned = Vec::new();
    for (index, stored) in set.cases.iter().enumerate() {
        let mut own_rules = None;
        if !stored.settings.is_null() {
            let origin = format!("case {}", stored.name);
            let settings = prepared.problem.settings_with(&stored.settings, &origin)?;
            let Rules { checker, interactor, validator, catches_panics, .. } = rules.clone();
            let rules =
                Rules { checker, interactor, validator, catches_panics, ..settings.rules() };
            own_rules = Some(Box::new(rules));
        }
        if scope.only.is_none_or(|only| only == stored.name) {
            planned.push(PlannedCase { index, own_rules });
        }
    }
    Ok(planned)
}
