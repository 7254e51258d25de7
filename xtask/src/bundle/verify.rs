//! Verifying bundles by judging them on their problems' cases. If a bundle fails where its crate
//! passes, other ways to bundle the solution are tried.

use super::cargo::BundlePackage;
use super::compile::Compiler;
use super::{Draft, Drafter, Refusal, Variant};
use crate::judge::{Failure, Status, Verdict};
use crate::report::{CaseResult, Origin, ProblemReport, UNSURE, terminal};
use crate::settings::Reader;
use crate::support::console::{self, Progress};
use crate::support::files;
use crate::support::text::{count, one_line, short_path};
use crate::testing::failures;
use crate::testing::prepare::{Needs, Prepared, Solution};
use crate::testing::suite::{self, Command, Scope};
use anyhow::Result;
use std::slice;

/// Compiles and judges each draft. Returns for each either a remark such as "passed 3 cases", or
/// the reason to refuse it. A draft that fails may be replaced in `drafts` by another variant that
/// passes.
///
/// `replay_args` are the command-line options that make the same bundles again.
pub fn verify(
    drafter: &mut Drafter,
    drafts: &mut [Draft],
    replay_args: Vec<String>,
) -> Result<Vec<Result<String, Refusal>>> {
    let setup = drafter.setup;
    let problems = drafts.iter().map(|draft| draft.problem.clone()).collect();
    let mut prepared =
        setup.prepare(problems, &Needs { solution: Solution::Later, ..Needs::default() })?;
    let compiler = Compiler::new(drafter)?;
    let progress = Progress::start(format!("Compiling {}", count(drafts.len(), "bundle")));
    let programs = setup.pool.map(drafts, |draft| compiler.compile(draft))?;
    drop(progress);
    for (each, program) in prepared.iter_mut().zip(programs) {
        each.replace_solution(program);
        each.made_from = drafter.solution.source(&each.problem)?;
    }

    let scope = Scope { command: Command::Bundle, replay_args, ..Scope::default() };
    let reports = suite::run(setup, &prepared, &scope, &mut |_| Ok(()))?.problems;
    let mut verifier = Verifier { drafter, compiler, scope };
    let each = drafts.iter_mut().zip(prepared).zip(reports);
    each.map(|((draft, prepared), report)| verifier.settle(draft, prepared, report)).collect()
}

/// The quick check that is used in place of [`verify`] under `--no-verify`. It refuses only the
/// drafts that rustc cannot parse.
pub fn check_syntax(drafter: &Drafter, drafts: &[Draft]) -> Result<Vec<Result<(), Refusal>>> {
    let compiler = Compiler::new(drafter)?;
    let refusal = |failure: Failure| {
        Refusal::new(Status::SolutionFailed, format!("its bundle {}", failure.message))
    };
    drafter.setup.pool.map(drafts, |draft| Ok(compiler.parse(draft)?.map_err(refusal)))
}

/// Refuses a draft that uses a part of std that the judge's Rust does not have yet.
pub fn check_rust_version(drafter: &Drafter, draft: &Draft) -> Result<Option<Refusal>> {
    let Some(version) = drafter.judge.rust_version else { return Ok(None) };
    // If the judge's toolchain is installed and the bundle uses no external crates, verifying has
    // already compiled it with exactly that version of Rust.
    if drafter.toolchain.is_some() && draft.bundle.external.is_empty() {
        return Ok(None);
    }
    let package = BundlePackage::new(drafter.setup, drafter.judge, draft, &draft.bundle.text)?;
    let Some(calls) = package.newer_calls(version)? else {
        console::warn(format!(
            "clippy is missing, so {} may call what Rust {version} lacks; \
             `rustup component add clippy` installs it",
            draft.problem.name
        ));
        return Ok(None);
    };
    let need = format!("the solution needs a newer Rust:\n{}", calls.join("\n"));
    Ok(drafter.judge.too_old_for(&need).filter(|_| !calls.is_empty()))
}

/// For a bundle that did not fail, prints any doubts, and returns a remark on how far the bundle
/// was verified.
fn conclude(report: &ProblemReport) -> String {
    terminal::print_doubts(report);
    match report.results.len() {
        cases if report.is_unsure() => format!("ran {}, but is {UNSURE}", count(cases, "case")),
        0 => "compiles, but was not run: the interactor is not written yet".into(),
        cases if report.is_uncompared() => {
            format!("ran {}, but no output was compared", count(cases, "case"))
        }
        cases => format!("passed {}", count(cases, "case")),
    }
}

struct Verifier<'a, 'b> {
    drafter: &'a mut Drafter<'b>,
    compiler: Compiler<'b>,
    scope: Scope<'a>,
}

impl Verifier<'_, '_> {
    /// Decides whether a draft is accepted, replaced or refused, given the `report` from judging
    /// it. If the bundle failed but the crate itself passes, other variants of the bundle are
    /// tried.
    fn settle(
        &mut self,
        draft: &mut Draft,
        mut prepared: Prepared,
        report: ProblemReport,
    ) -> Result<Result<String, Refusal>> {
        let Some(failed) = first_failure(&report) else { return Ok(Ok(conclude(&report))) };
        let verdict = failed.outcome.verdict();
        if verdict == Verdict::JudgeError {
            return Ok(Err(self.refuse(draft, &report, false)));
        }
        let of_crate = self.judge_crate(draft, failed)?;
        if of_crate.verdict() != Verdict::Accepted {
            // If neither the bundle nor the crate compiles, show the crate's errors, since they
            // name the files that the user edits.
            let is_same_error = verdict == Verdict::CompileError && of_crate.verdict() == verdict;
            let shown = if is_same_error { &of_crate } else { &report };
            return Ok(Err(self.refuse(draft, shown, false)));
        }
        Ok(match self.first_to_pass(draft, &fallbacks(draft.variant), &mut prepared)? {
            Some((other, again)) => {
                replace(draft, other, failed);
                Ok(conclude(&again))
            }
            None => Err(self.refuse(draft, &report, true)),
        })
    }

    /// Compiles and judges each of `variants` in turn, and returns the first that passes. A variant
    /// is skipped if its text is the same as one that has already failed.
    fn first_to_pass(
        &mut self,
        failed: &Draft,
        variants: &[Variant],
        prepared: &mut Prepared,
    ) -> Result<Option<(Draft, ProblemReport)>> {
        let mut tried = vec![failed.bundle.text.clone()];
        for &variant in variants {
            let other = self.drafter.draft(&failed.problem, variant);
            let Some(other) = other.filter(|other| !tried.contains(&other.bundle.text)) else {
                continue;
            };
            tried.push(other.bundle.text.clone());
            prepared.replace_solution(self.compiler.compile(&other)?);
            let report = self.judge(prepared, &self.scope)?;
            if report.verdict() == Verdict::Accepted {
                return Ok(Some((other, report)));
            }
        }
        Ok(None)
    }

    fn judge(&self, prepared: &Prepared, scope: &Scope) -> Result<ProblemReport> {
        let report =
            suite::run(self.drafter.setup, slice::from_ref(prepared), scope, &mut |_| Ok(()))?;
        let mut problems = report.problems.into_iter();
        Ok(problems.next().unwrap_or_else(|| prepared.empty_report()))
    }

    /// Judges the original crate, as Cargo builds it, on the case that its bundle failed. This
    /// shows whether the solution or the bundling is at fault.
    fn judge_crate(&self, draft: &Draft, failed: &CaseResult) -> Result<ProblemReport> {
        let needs = Needs { solution: self.drafter.solution.clone(), ..Needs::default() };
        let prepared = self.drafter.setup.prepare(vec![draft.problem.clone()], &needs)?.remove(0);
        if failed.origin == Origin::Setup && prepared.solution.is_ok() {
            return Ok(prepared.empty_report());
        }
        let replay_args = self.scope.replay_args.clone();
        // Only a stored case can always be selected by its name. After any other failure, all cases
        // are run.
        let only = (failed.origin == Origin::Stored).then_some(failed.name.as_str());
        self.judge(
            &prepared,
            &Scope { only, command: Command::Bundle, replay_args, ..Scope::default() },
        )
    }

    fn stack_advice(&self, draft: &Draft, verdict: Verdict) -> Option<String> {
        let mebibytes = self.drafter.judge.stack_for(&draft.problem)?;
        (verdict == Verdict::RuntimeError).then(|| {
            format!(
                "the judge gives a stack of {mebibytes} MiB; for deep recursion, \
                 start with `shared_io::run_with_stack`"
            )
        })
    }

    fn refuse(&self, draft: &Draft, report: &ProblemReport, crate_passes: bool) -> Refusal {
        terminal::print_failures(report);
        let attempt =
            failures::folder(&self.drafter.setup.workspace, &draft.problem).join("main.rs");
        let verdict = report.verdict();
        let mut reason = format!("its bundle got {verdict}, and was not written");
        match files::write_whole(&attempt, draft.bundle.text.as_bytes()) {
            Ok(()) => reason += &format!("; the attempt is {}", short_path(&attempt)),
            Err(error) => console::warn(format!("{error:#}")),
        }
        let mut ways_on = Vec::new();
        if crate_passes {
            reason += "\nThe crate does not fail there, so look for what differs in one file.";
            let cfgs = self.drafter.judge.cfg.iter();
            ways_on.extend(
                cfgs.map(|name| {
                    format!("look at the code under `cfg({name})`, which the judge sets")
                }),
            );
            ways_on.extend(self.drafter.toolchain_advice());
            ways_on.extend(edition_advice(draft));
            ways_on.extend(self.drafter.crate_differences(draft));
            ways_on.extend(self.stack_advice(draft, verdict));
        }
        ways_on.extend(advice_on(verdict).map(String::from));
        if crate_passes || verdict != Verdict::CompileError {
            ways_on.push("`--no-verify` writes the file without judging it".into());
        }
        Refusal { status: verdict.status(), reason, ways_on }
    }
}

/// The variants to try after the variant `failed` has failed, with the smallest bundle first.
fn fallbacks(failed: Variant) -> [Variant; 3] {
    let tuned = Variant { reader: Reader::Tuned, ..failed };
    [tuned, Variant { prunes: false, ..failed }, Variant { prunes: false, ..tuned }]
}

/// Replaces `draft` by the variant `chosen`, and warns the user. `result` is the case that the
/// replaced draft failed.
fn replace(draft: &mut Draft, chosen: Draft, result: &CaseResult) {
    let (old, new) = (draft.variant, chosen.variant);
    let (has, otherwise) = match (new.reader != old.reader, new.prunes != old.prunes) {
        (true, true) => ("the tuned reader and its libraries whole", "otherwise"),
        (true, false) => ("the tuned reader", "with the lean one"),
        (false, _) => ("its libraries whole", "pruned"),
    };
    let case = match result.origin {
        Origin::Setup => String::new(),
        _ => format!(" on {}", one_line(&result.name)),
    };
    let (name, verdict) = (&draft.problem.name, result.outcome.verdict());
    console::warn(format!(
        "the bundle of {name} has {has}, since {otherwise} it got {verdict}{case}"
    ));
    *draft = chosen;
}

fn first_failure(report: &ProblemReport) -> Option<&CaseResult> {
    report.failures().first().map(|(result, _)| *result)
}

fn edition_advice(draft: &Draft) -> Vec<String> {
    let included = [0].into_iter().chain(draft.bundle.inlined.iter().copied());
    let editions =
        included.map(|at| (&draft.graph.packages[at].name, draft.graph.crates[at].edition));
    let advise = |(name, own)| {
        let edition = draft.edition;
        format!(
            "it was compiled as edition {edition}, but `{name}` is written for {own}; mend what depends on that"
        )
    };
    editions.filter(|(_, own)| *own != draft.edition).map(advise).collect()
}

fn advice_on(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::WrongAnswer => {
            Some("if that answer is right too, give a tolerance, a checker or `--compare none`")
        }
        Verdict::TimeLimit => {
            Some("if the judge is faster or allows more, raise `--time-limit-ms`")
        }
        Verdict::MemoryLimit => Some("if the judge allows more, raise `--memory-limit-mib`"),
        Verdict::OutputLimit => Some("if the judge allows more, raise `--output-limit-mib`"),
        _ => None,
    }
}
