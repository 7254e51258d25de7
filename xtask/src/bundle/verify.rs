//! Verifying bundles by judging them on their problems' cases. If a bundle fails where its
//! solution passes, other ways to bundle the solution are tried.

use super::cargo::BundlePackage;
use super::compile::Compiler;
use super::crates::CrateBundle;
use super::rust_code::{CompiledAs, RustCode};
use super::source::LONE_FILE_EDITION;
use super::{Bundler, Candidate, Refusal};
use crate::judge::{Status, Verdict};
use crate::report::{CaseResult, Origin, ProblemReport, UNSURE, terminal};
use crate::support::console::{self, Progress};
use crate::support::files;
use crate::support::text::{count, one_line, short_path};
use crate::testing::failures;
use crate::testing::prepare::{Needs, Prepared, Solution};
use crate::testing::suite::{self, Command, Scope};
use anyhow::Result;
use std::path::Path;
use std::slice;

/// Compiles and judges each bundle. Returns for each either a remark such as "passed 3 cases", or
/// the reason to refuse it. A bundle that fails may be replaced in `candidates` by another
/// variant that passes.
///
/// `replay_args` are the command-line options that make the same bundles again. `cases` holds the
/// cases to judge on, in place of each problem's own.
pub fn verify(
    bundler: &mut Bundler,
    candidates: &mut [Candidate],
    cases: Option<&Path>,
    replay_args: Vec<String>,
) -> Result<Vec<Result<String, Refusal>>> {
    let setup = bundler.setup;
    let problems = candidates.iter().map(|candidate| candidate.problem().clone()).collect();
    let mut prepared =
        setup.prepare(problems, &Needs { solution: Solution::Later, ..Needs::default() })?;
    let compiler = Compiler::new(bundler)?;
    let progress = Progress::start(format!("Compiling {}", count(candidates.len(), "bundle")));
    for each in &mut prepared {
        each.made_from = bundler.solution.source(&each.problem)?;
    }
    let compile = || setup.pool.map(candidates, |candidate| compiler.compile(candidate));
    let programs = match &prepared[..] {
        [Prepared { problem, made_from: Some(source), profile, .. }] => {
            setup.beside_second_build(problem, source, *profile, compile)
        }
        _ => compile(),
    }?;
    drop(progress);
    for (each, program) in prepared.iter_mut().zip(programs) {
        each.replace_solution(program);
    }

    let scope = Scope {
        command: Command::Bundle,
        replay_args,
        cases,
        insists_on_limits: true,
        ..Scope::default()
    };
    let reports = suite::run(setup, &prepared, &scope, &mut |_| Ok(()))?.problems;
    let mut verifier = Verifier { bundler, compiler, scope };
    let mut outcomes = Vec::new();
    for (candidate, prepared, report) in itertools::izip!(candidates, prepared, reports) {
        let mut outcome = verifier.accept_or_refuse(candidate, prepared, report)?;
        if outcome.is_ok()
            && let CompiledAs::Rust(code) = candidate.compiled_as()
            && let Some(refusal) = check_rust_version(verifier.bundler, &code)?
        {
            outcome = Err(refusal);
        }
        outcomes.push(outcome);
    }
    Ok(outcomes)
}

/// The quick check that is used in place of [`verify`] under `--no-verify`. It refuses only the
/// Rust bundles that rustc cannot parse.
pub fn check_without_judging(
    bundler: &Bundler,
    candidates: &[Candidate],
) -> Result<Vec<Result<String, Refusal>>> {
    let compiler = Compiler::new(bundler)?;
    for candidate in candidates {
        if let Candidate::Crate(bundle) = candidate {
            bundler.crate_differences(bundle).into_iter().for_each(console::warn);
        }
    }
    bundler.setup.pool.map(candidates, |candidate| {
        if let CompiledAs::Rust(code) = candidate.compiled_as()
            && let Err(failure) = compiler.parse(code)?
        {
            let reason = format!("its bundle {}", failure.message);
            return Ok(Err(Refusal::new(Status::SolutionFailed, reason)));
        }
        Ok(Ok("not verified".into()))
    })
}

/// Refuses a bundle that uses a part of std that the judge's Rust does not have yet.
fn check_rust_version(bundler: &Bundler, code: &RustCode) -> Result<Option<Refusal>> {
    let Some(version) = bundler.judge.rust_version else { return Ok(None) };
    // If the judge's toolchain is installed and the bundle uses no external crates, verifying has
    // already compiled it with exactly that version of Rust.
    if bundler.toolchain.is_some() && code.external.is_empty() {
        return Ok(None);
    }
    let package = BundlePackage::new(bundler.setup, bundler.judge, code)?;
    let Some(calls) = package.newer_calls(version)? else {
        console::warn(format!(
            "clippy is missing, so {} may call what Rust {version} lacks; \
             `rustup component add clippy` installs it",
            code.problem.name
        ));
        return Ok(None);
    };
    if calls.is_empty() {
        return Ok(None);
    }
    let need = format!("the solution needs a newer Rust:\n{}", calls.join("\n"));
    Ok(bundler.judge.too_old_for(&need))
}

/// For a bundle that did not fail, prints any doubts, and returns a remark on how far the bundle
/// was verified.
fn remark_on_success(report: &ProblemReport) -> String {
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
    bundler: &'a mut Bundler<'b>,
    compiler: Compiler<'b>,
    scope: Scope<'a>,
}

impl Verifier<'_, '_> {
    /// Decides whether a bundle is accepted, replaced or refused, given the `report` from judging
    /// it. If the bundle failed but the solution itself passes, other variants of the bundle are
    /// tried.
    fn accept_or_refuse(
        &mut self,
        candidate: &mut Candidate,
        mut prepared: Prepared,
        report: ProblemReport,
    ) -> Result<Result<String, Refusal>> {
        let Some(failed) = first_failure(&report) else {
            return Ok(Ok(remark_on_success(&report)));
        };
        let verdict = failed.outcome.verdict();
        if verdict == Verdict::JudgeError {
            return Ok(Err(self.refuse(candidate, &report, false)));
        }
        let of_solution = self.judge_solution(candidate, failed)?;
        if of_solution.verdict() != Verdict::Accepted {
            // If neither the bundle nor the solution compiles, show the solution's errors, since they
            // name the files that the user edits.
            let is_same_error =
                verdict == Verdict::CompileError && of_solution.verdict() == verdict;
            let shown = if is_same_error { &of_solution } else { &report };
            return Ok(Err(self.refuse(candidate, shown, false)));
        }
        Ok(match self.first_to_pass(candidate, &mut prepared)? {
            Some((other, again)) => {
                warn_of_fallback(candidate, &other, failed);
                *candidate = other;
                Ok(remark_on_success(&again))
            }
            None => Err(self.refuse(candidate, &report, true)),
        })
    }

    /// Compiles and judges each other way to bundle the solution, and returns the first that passes.
    /// A bundle is skipped if its text is the same as one that has already failed.
    fn first_to_pass(
        &mut self,
        failed: &Candidate,
        prepared: &mut Prepared,
    ) -> Result<Option<(Candidate, ProblemReport)>> {
        let mut tried = vec![failed.text().to_owned()];
        for other in self.bundler.fallbacks(failed) {
            if tried.iter().any(|text| text == other.text()) {
                continue;
            }
            tried.push(other.text().into());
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
            suite::run(self.bundler.setup, slice::from_ref(prepared), scope, &mut |_| Ok(()))?;
        let mut problems = report.problems.into_iter();
        Ok(problems.next().unwrap_or_else(|| prepared.empty_report()))
    }

    /// Judges the original solution, as `check` builds it, on the case that its bundle failed. This
    /// shows whether the solution or the bundling is at fault.
    fn judge_solution(&self, candidate: &Candidate, failed: &CaseResult) -> Result<ProblemReport> {
        let needs = Needs { solution: self.bundler.solution.clone(), ..Needs::default() };
        let prepared =
            self.bundler.setup.prepare(vec![candidate.problem().clone()], &needs)?.remove(0);
        if failed.origin == Origin::Setup && prepared.solution.is_ok() {
            return Ok(prepared.empty_report());
        }
        // Only a stored case can always be selected by its name. After any other failure, all cases
        // are run.
        let only = (failed.origin == Origin::Stored).then_some(failed.name.as_str());
        self.judge(
            &prepared,
            &Scope { only, replay_args: self.scope.replay_args.clone(), ..self.scope },
        )
    }

    fn stack_advice(&self, candidate: &Candidate, verdict: Verdict) -> Option<String> {
        let mebibytes = self.bundler.judge.stack_for(candidate.problem())?;
        let advice = match candidate {
            Candidate::Crate(_) => "start with `shared_io::run_with_stack`",
            Candidate::Source(_) => "use a loop, or a thread with a larger stack",
        };
        (verdict == Verdict::RuntimeError).then(|| {
            format!("the judge gives a stack of {mebibytes} MiB; for deep recursion, {advice}")
        })
    }

    /// Advice on each difference that may make a bundle fail although its solution passes.
    fn differences(&self, candidate: &Candidate) -> Vec<String> {
        let own_differences = match candidate {
            Candidate::Crate(bundle) => {
                [edition_advice(bundle), self.bundler.crate_differences(bundle)].concat()
            }
            Candidate::Source(bundle) => {
                let Some(edition) = bundle.rust_edition else {
                    let advice = "look for what needs your own files, or a macro such as `-DLOCAL`";
                    return vec![advice.into()];
                };
                let name = short_path(&bundle.source);
                let advice = "look for what needs your own files or flags, which the judge lacks";
                let of_edition = edition_difference(&name, LONE_FILE_EDITION, edition);
                of_edition.into_iter().chain([advice.into()]).collect()
            }
        };
        let cfgs = self.bundler.judge.cfg.iter();
        let cfgs =
            cfgs.map(|name| format!("look at the code under `cfg({name})`, which the judge sets"));
        cfgs.chain(self.bundler.toolchain_advice()).chain(own_differences).collect()
    }

    fn refuse(
        &self,
        candidate: &Candidate,
        report: &ProblemReport,
        solution_passes: bool,
    ) -> Refusal {
        terminal::print_failures(report);
        let (what, extension) = match candidate {
            Candidate::Crate(_) => ("crate", "rs".as_ref()),
            Candidate::Source(bundle) => {
                ("solution", bundle.source.extension().unwrap_or_default())
            }
        };
        let folder = failures::folder(&self.bundler.setup.workspace, candidate.problem());
        let attempt = folder.join("main").with_extension(extension);
        let verdict = report.verdict();
        let mut reason = format!("its bundle got {verdict}, and was not written");
        match files::write_whole(&attempt, candidate.text().as_bytes()) {
            Ok(()) => reason += &format!("; the attempt is {}", short_path(&attempt)),
            Err(error) => console::warn(format!("{error:#}")),
        }
        let mut remedies = Vec::new();
        if solution_passes {
            reason +=
                &format!("\nThe {what} does not fail there, so look for what differs in one file.");
            remedies.extend(self.stack_advice(candidate, verdict));
            remedies.extend(self.differences(candidate));
        }
        remedies.extend(advice_on(verdict).map(String::from));
        if solution_passes || verdict != Verdict::CompileError {
            remedies.push("`--no-verify` writes the file without judging it".into());
        }
        Refusal { status: verdict.status(), reason, remedies }
    }
}

/// Tells the user that the bundle `chosen` takes the place of `failed`. `result` is the case on
/// which that one failed.
fn warn_of_fallback(failed: &Candidate, chosen: &Candidate, result: &CaseResult) {
    let (has, otherwise) = match (failed, chosen) {
        (Candidate::Crate(failed), Candidate::Crate(chosen)) => {
            let (old, new) = (failed.variant, chosen.variant);
            match (new.reader != old.reader, new.prunes != old.prunes) {
                (true, true) => ("the tuned reader and its libraries whole", "otherwise"),
                (true, false) => ("the tuned reader", "with the lean one"),
                (false, _) => ("its libraries whole", "pruned"),
            }
        }
        _ => ("1 in place of each `__has_include` of your headers", "otherwise"),
    };
    let case = match result.origin {
        Origin::Setup => String::new(),
        _ => format!(" on {}", one_line(&result.name)),
    };
    let (name, verdict) = (&failed.problem().name, result.outcome.verdict());
    console::warn(format!(
        "the bundle of {name} has {has}, since {otherwise} it got {verdict}{case}"
    ));
}

fn first_failure(report: &ProblemReport) -> Option<&CaseResult> {
    report.failures().first().map(|(result, _)| *result)
}

fn edition_advice(candidate: &CrateBundle) -> Vec<String> {
    let included = [0].into_iter().chain(candidate.bundle.inlined.iter().copied());
    let (packages, crates) = (&candidate.graph.packages, &candidate.graph.crates);
    included
        .filter_map(|at| {
            edition_difference(&packages[at].name, crates[at].edition, candidate.edition)
        })
        .collect()
}

/// Advice for a crate or a file whose bundle was compiled as another edition than its own.
fn edition_difference(name: &str, own: u16, used: u16) -> Option<String> {
    (own != used).then(|| {
        format!(
            "it was compiled as edition {used}, but `{name}` is written for {own}; mend what depends on that"
        )
    })
}

fn advice_on(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::WrongAnswer => Some(
            "if that answer is right too, give `--absolute-tolerance`, a checker or `--compare none`",
        ),
        Verdict::TimeLimit => {
            Some("if the judge is faster or allows more, raise `--time-limit-ms`")
        }
        Verdict::MemoryLimit => Some("if the judge allows more, raise `--memory-limit-mib`"),
        Verdict::OutputLimit => Some("if the judge allows more, raise `--output-limit-mib`"),
        _ => None,
    }
}
