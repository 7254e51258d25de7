//! Judging the stored cases of all problems from one queue, and then each problem's generated cases.

use super::Scope;
use super::problem_run::ProblemRun;
use crate::judge::{Evidence, Judge, Validity, Verdict};
use crate::report::{CaseResult, Doubt, DoubtKind, Origin, ProblemReport, Report};
use crate::support::console::Progress;
use crate::support::files;
use crate::support::text::{count, one_line, short_path, words};
use crate::testing::pipeline::{GeneratedCase, GeneratedCases, Pipeline, Processes};
use crate::testing::setup::Setup;
use anyhow::Result;
use itertools::Itertools;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub fn judge_stored(
    setup: &Setup,
    scope: &Scope,
    runs: &[Option<ProblemRun>],
    report: &mut Report,
) -> Result<()> {
    let mut tasks = Vec::new();
    for (number, run) in runs.iter().enumerate() {
        let Some(run) = run else { continue };
        tasks.extend((0..run.cases.len()).map(|index| (number, run, index)));
    }
    if tasks.is_empty() {
        return Ok(());
    }
    let (done, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let progress = Progress::quiet(format!("Judging {}", count(tasks.len(), "stored case")));
    let new_judge = || Judge::new(&setup.pool);
    let results = setup.pool.map_with(&tasks, new_judge, |judge, &(number, run, index)| {
        if scope.fail_fast && has_failed.load(Relaxed) {
            return Ok(None);
        }
        let (result, doubt) = judge_stored_case(setup, scope, run, index, judge)?;
        has_failed.fetch_or(result.outcome.failure.is_some(), Relaxed);
        let done = done.fetch_add(1, Relaxed) + 1;
        progress.update(|| format!("{done} done, at {}", run.prepared.problem.name));
        Ok(Some((number, result, doubt)))
    })?;
    for (number, result, doubt) in results.into_iter().flatten() {
        let is_last = scope.fail_fast && result.outcome.failure.is_some();
        report.problems[number].results.push(result);
        report.problems[number].doubts.extend(doubt);
        if is_last {
            break;
        }
    }
    Ok(())
}

fn judge_stored_case(
    setup: &Setup,
    scope: &Scope,
    run: &ProblemRun,
    index: usize,
    judge: &mut Judge,
) -> Result<(CaseResult, Option<Doubt>)> {
    let (stored, rules) = run.stored_case(index);
    let (name, case) = (&stored.name, &stored.case);
    let mut outcome = run.prepared.judge(setup, judge, rules, run.solution, case)?;
    let mut doubt = None;
    if stored.is_unconfirmed {
        outcome.is_uncompared = true;
        // This case's answer is only an earlier output of the solution, so a WA for a changed output is just a
        // doubt. If the output has not changed, the WA must come from a checker, and it stands.
        let saved = case.answer.file().map(files::read_bytes).transpose()?.unwrap_or_default();
        let has_changed = !words(&judge.output.contents()?).eq(words(&saved));
        let mismatch = outcome
            .failure
            .take_if(|failure| failure.verdict == Verdict::WrongAnswer && has_changed);
        doubt = mismatch.map(|failure| changed_output(&one_line(name), &failure.message));
    }
    if scope.show && outcome.failure.is_none() {
        judge.add_texts(case, &mut outcome.evidence)?;
    }
    if !stored.is_unconfirmed {
        run.try_wrong_solutions(judge, index, name, case, rules)?;
    }
    // A case from a zip file is unpacked only temporarily, so a failing input has to be saved elsewhere.
    let is_unpacked = run.stored.show(&case.input) != short_path(&case.input);
    let input_file = match is_unpacked {
        true if outcome.failure.is_some() => run.keep_input(setup, name, &case.input)?,
        true => None,
        false => Some(case.input.clone()),
    };
    Ok((CaseResult { input_file, ..CaseResult::new(name, Origin::Stored, outcome) }, doubt))
}

fn changed_output(case: &str, difference: &str) -> Doubt {
    let difference = difference.lines().next().unwrap_or("");
    let message = format!(
        "the output on {case} differs from the answer that the solution itself gave when the case was saved \
         ({difference}); write the right one into {case}.ans, or delete {case}.unconfirmed if that is it"
    );
    Doubt::new(DoubtKind::UnconfirmedAnswer, message)
}

/// Runs the validator on the stored cases. An invalid case is still judged, and only gets a note, since it may
/// explain a failure.
pub fn validate_stored(setup: &Setup, run: &ProblemRun, report: &mut ProblemReport) -> Result<()> {
    let cases = (0..run.cases.len()).map(|index| run.stored_case(index));
    let cases = cases.filter(|(_, rules)| rules.validator.is_some()).collect_vec();
    let validities = setup.pool.map_with(
        &cases,
        || Judge::new(&setup.pool),
        |judge, (stored, rules)| judge.validate(rules, &stored.case.input),
    )?;
    let mut invalid = Vec::new();
    for ((stored, _), validity) in cases.iter().zip(validities) {
        match validity {
            Validity::Valid => {}
            Validity::Invalid(why) => invalid.push(format!("{}: {why}", one_line(&stored.name))),
            Validity::Broken(failure) | Validity::TooSlow(failure) => {
                report.add_setup_failure("validator", failure);
                return Ok(());
            }
        }
    }
    if let Some(first) = invalid.first() {
        let cases = count(invalid.len(), "stored case");
        report.notes.push(format!("the validator rejects {cases}, first {first}"));
    }
    Ok(())
}

/// What became of one generated case.
enum Generated {
    Judged(Box<CaseResult>),
    Declined,
    /// The case was not judged, because another case's failure had already stopped the judging.
    Skipped,
    /// The case repeats an earlier input, or `--only` names another case.
    LeftOut,
}

/// Judges the generator's cases. Returns the names of all of them, including any that were not judged.
pub fn judge_generated(
    scope: &Scope,
    run: &ProblemRun,
    pipeline: &Pipeline,
    report: &mut ProblemReport,
) -> Result<Vec<String>> {
    let (setup, cases) = (pipeline.builds.setup, GeneratedCases::new(pipeline));
    let names = cases.names();
    let wanted = match scope.only {
        Some(only) => names.iter().position(|name| name == only).map_or(0, |index| index + 1),
        None => names.len(),
    };
    // After a time-out or a JE, the remaining cases would only cost time. A separate cancel token lets them be
    // stopped without cancelling the whole command.
    let pool = setup.pool.with_own_token();
    let has_timed_out = report.results.iter().any(|r| r.outcome.verdict() == Verdict::TimeLimit);
    let has_stopped = AtomicBool::new(has_timed_out);
    let progress = Progress::quiet(format!("Judging {}", count(wanted, "generated case")));
    let judge_one = |programs: &mut Processes, judge: &mut Judge, index: usize| {
        let name = &names[index];
        if has_stopped.load(Relaxed) {
            cases.skip(index);
            return Ok(Generated::Skipped);
        }
        if scope.only.is_some_and(|only| only != name) {
            return cases.make_only(index, programs).map(|()| Generated::LeftOut);
        }
        let mut generated = cases.judge(index, programs)?;
        if matches!(generated, GeneratedCase::Repeat) && scope.only.is_some() {
            generated = cases.judge_though_repeated(index, programs)?;
        }
        let (outcome, case) = match generated {
            GeneratedCase::Judged { outcome, case } => (*outcome, case),
            GeneratedCase::Declined => return Ok(Generated::Declined),
            GeneratedCase::Repeat => return Ok(Generated::LeftOut),
        };
        let mut result = CaseResult::new(name, Origin::Generated, outcome);
        let (verdict, has_failed) = (result.outcome.verdict(), result.outcome.failure.is_some());
        if verdict == Verdict::TimeLimit {
            pool.cancel.cancel();
        }
        if matches!(verdict, Verdict::TimeLimit | Verdict::JudgeError)
            || scope.fail_fast && has_failed
        {
            has_stopped.store(true, Relaxed);
        } else if let Some(case) = &case {
            run.try_wrong_solutions(judge, run.cases.len() + index, name, case, &run.jury.rules)?;
        }
        match &case {
            Some(case) if has_failed => {
                result.input_file = run.keep_input(setup, name, &case.input)?
            }
            _ if !has_failed && !scope.show => result.outcome.evidence = Evidence::default(),
            _ => {}
        }
        progress.update(|| format!("at {} of {}", name, report.name));
        anyhow::Ok(Generated::Judged(result.into()))
    };
    let new_worker = || Ok((Processes::new(&pipeline.builds, &pool)?, Judge::new(&pool)?));
    let all = setup.pool.map_with(
        &(0..wanted).collect_vec(),
        new_worker,
        |(programs, judge), &index| match judge_one(programs, judge, index) {
            Err(_) if pool.cancel.is_cancelled() => Ok(Generated::Skipped),
            generated => generated,
        },
    )?;
    setup.pool.cancel.check()?;
    add_generated(all, scope, report);
    report.notes.extend(cases.note_on_repeats());
    Ok(names)
}

fn add_generated(all: Vec<Generated>, scope: &Scope, report: &mut ProblemReport) {
    let (mut skipped, mut declined, mut has_stopped) = (0, 0, false);
    for generated in all {
        match generated {
            // Other workers may have judged later cases before they saw the signal to stop. Count those cases as
            // skipped, so that only the first such failure is reported.
            Generated::Judged(_) if has_stopped => skipped += 1,
            Generated::Judged(result) => {
                let is_fault = result.outcome.verdict() == Verdict::JudgeError;
                has_stopped = is_fault || scope.fail_fast && result.outcome.failure.is_some();
                report.results.push(*result);
            }
            Generated::Skipped => skipped += 1,
            Generated::Declined => declined += 1,
            Generated::LeftOut => {}
        }
    }
    if skipped > 0 && !scope.fail_fast {
        report
            .notes
            .push(format!("skipped {} after these failures", count(skipped, "generated case")));
    } else if declined > 0 {
        report
            .notes
            .push(format!("the brute force declined {}", count(declined, "generated case")));
    }
}
