//! Judging problems on all their cases: the stored ones first, then the generated ones, then the largest.

mod judging;
mod problem_run;

use crate::build::Built;
use crate::judge::{Failure, Verdict};
use crate::report::{Origin, ProblemReport, Report, ReportKind};
use crate::settings::INPUT_FORMAT;
use crate::support::text::{option, short_path};
use crate::testing::pipeline::{self, NoFormat, Pipeline, Purpose, Request};
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use anyhow::Result;
use itertools::Itertools;
use problem_run::ProblemRun;
use std::path::Path;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Command {
    #[default]
    Check,
    Bundle,
}

#[derive(Default)]
pub struct Scope<'a> {
    /// Run the cases in this folder, and no generated ones.
    pub cases: Option<&'a Path>,
    pub only: Option<&'a str>,
    /// Stop at the first failure.
    pub fail_fast: bool,
    /// Keep the input and output of passing cases too, so that they can be printed.
    pub show: bool,
    /// The command to suggest for reproducing a failure. `replay_args` are its options.
    pub command: Command,
    pub replay_args: Vec<String>,
    /// Whether the largest inputs are tried even if `cases` is set, as they are with `--try-limits`.
    pub insists_on_limits: bool,
}

/// Judges the problems, and returns the report. If more tests may follow the stored cases, `on_stored` is called
/// with the report so far as soon as the stored cases are judged.
pub fn run(
    setup: &Setup,
    problems: &[Prepared],
    scope: &Scope,
    on_stored: &mut dyn FnMut(&mut Report) -> Result<()>,
) -> Result<Report> {
    let mut report = Report::new(ReportKind::Check);
    let mut runs = Vec::new();
    for prepared in problems {
        let mut problem = prepared.empty_report();
        problem.is_whole_check = scope.is_whole();
        let warnings = prepared.source.as_ref().and_then(|source| prepared.built.warnings(source));
        problem.compiler_warnings = warnings.map(String::from);
        runs.push(ProblemRun::new(prepared, scope, &mut problem));
        report.problems.push(problem);
    }

    let mut judge_stored = || {
        judging::judge_stored(setup, scope, &runs, &mut report)?;
        if !has_stopped(scope, &report) && (scope.cases.is_none() || scope.insists_on_limits) {
            add_commands_to_reproduce(setup, problems, scope, &mut report);
            on_stored(&mut report)?;
        }
        anyhow::Ok(())
    };
    let needs_other_build = |p: &&Prepared| p.programs().is_ok() && scope.wants_largest(p);
    let wanted = problems.iter().filter(needs_other_build).collect_vec();
    let mut other_build = None;
    if wanted.is_empty() {
        judge_stored()?;
    } else {
        let (judged, built) =
            setup.pool.meanwhile(judge_stored, || pipeline::build_other_profile(setup, &wanted));
        judged?;
        other_build = Some(built?);
    }

    for (index, run) in runs.iter().enumerate() {
        if let Some(run) = run.as_ref().filter(|_| !has_stopped(scope, &report)) {
            test_further(setup, scope, run, other_build.as_ref(), &mut report.problems[index])?;
        }
    }
    add_commands_to_reproduce(setup, problems, scope, &mut report);
    Ok(report)
}

impl Scope<'_> {
    /// Whether this is a full check, in which the user may expect large inputs to be tried, and not a check of
    /// selected cases.
    pub fn is_whole(&self) -> bool {
        self.only.is_none() && (self.cases.is_none() || self.insists_on_limits)
    }

    fn wants_largest(&self, prepared: &Prepared) -> bool {
        self.is_whole() && prepared.problem.tries_limits()
    }
}

/// Does the rest of one problem's check, after its stored cases are judged: it validates them, judges the
/// generated cases, and tries the largest inputs.
fn test_further(
    setup: &Setup,
    scope: &Scope,
    run: &ProblemRun,
    other_build: Option<&Built>,
    report: &mut ProblemReport,
) -> Result<()> {
    judging::validate_stored(setup, run, report)?;
    if scope.only.is_some() && !run.cases.is_empty() {
        run.conclude(scope, &[], report);
        return Ok(());
    }
    let wants_largest = scope.wants_largest(run.prepared) && report.verdict() == Verdict::Accepted;
    let request = match wants_largest {
        true => Request { stored: &run.stored, purpose: Purpose::Largest, other_build },
        false => Request { stored: &run.stored, purpose: Purpose::Cases, other_build: None },
    };
    let pipeline = match Pipeline::new(setup, run.prepared, request)? {
        Ok(pipeline) => pipeline,
        Err(failure) => {
            report.add_setup_failure("generated", failure);
            run.conclude(scope, &[], report);
            return Ok(());
        }
    };
    report_gaps(&pipeline, scope, wants_largest, report);
    let mut generated_names = Vec::new();
    if scope.cases.is_none() {
        generated_names = judging::judge_generated(scope, run, &pipeline, report)?;
    }
    if scope.fail_fast && !report.failures().is_empty() {
        return Ok(());
    }
    run.conclude(scope, &generated_names, report);
    let sources = &pipeline.plan.sources;
    let has_largest = sources.has_kit_generator() || sources.format.is_some();
    if wants_largest && has_largest && report.verdict() == Verdict::Accepted {
        pipeline::try_largest(&pipeline, report)?;
    }
    Ok(())
}

fn report_gaps(
    pipeline: &Pipeline,
    scope: &Scope,
    wants_largest: bool,
    report: &mut ProblemReport,
) {
    let Pipeline { plan, gaps, builds } = pipeline;
    let is_generator_named = builds.jury.generator.is_some()
        && scope.cases.is_none()
        && !builds.prepared.problem.overrides.has(&INPUT_FORMAT);
    if is_generator_named
        && let Some(lack) = gaps.no_generator.as_ref().or(gaps.no_brute_force.as_ref())
    {
        report.notes.push(format!("no cases were generated: {lack}"));
    }
    // Note each stored case that does not fit the format, since that may explain a failure.
    report
        .notes
        .extend(plan.sources.format.iter().flat_map(|source| source.broken_samples.clone()));
    match &gaps.no_format {
        Some(why @ NoFormat::SyntaxError(_)) => {
            report.add_setup_failure("format", Failure::judge_error(why))
        }
        Some(why) if wants_largest && !plan.sources.has_kit_generator() => {
            report.notes.push(format!("the largest inputs were not tried: {why}"))
        }
        Some(why) => report.notes.push(why.to_string()),
        None => {}
    }
}

fn has_stopped(scope: &Scope, report: &Report) -> bool {
    scope.fail_fast && report.problems.iter().any(|problem| !problem.failures().is_empty())
}

fn add_commands_to_reproduce(
    setup: &Setup,
    problems: &[Prepared],
    scope: &Scope,
    report: &mut Report,
) {
    for (prepared, problem) in problems.iter().zip(&mut report.problems) {
        for result in problem
            .results
            .iter_mut()
            .filter(|r| r.outcome.failure.is_some() && r.repeat.is_empty())
        {
            let mut words = setup.workspace.command();
            words.push(if scope.command == Command::Check { "check" } else { "bundle" }.into());
            words.extend(prepared.problem.name_to_type());
            words.extend(scope.replay_args.iter().cloned());
            words.extend(scope.cases.iter().flat_map(|folder| option("cases", short_path(folder))));
            if scope.command == Command::Check
                && result.origin != Origin::Setup
                && result.stage.is_none()
            {
                words.extend(option("only", &result.name));
            }
            result.repeat = words;
        }
    }
}
