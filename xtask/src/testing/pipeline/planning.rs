//! Working out a problem's plan. `check`, `stress`, `bundle` and `generate` all start here.

use super::builds::{Builds, checkable_solution};
use super::corpus::Corpus;
use super::format_source::{FormatSource, NoFormat};
use super::input::Input;
use super::plan::{CheckedBuild, Oracle, Plan, SelfChecks, Sources, Validators};
use super::processes::Processes;
use super::programs::Programs;
use super::randomness::seems_randomised;
use super::self_checks;
use crate::build::{BuildRequest, Built, Profile};
use crate::judge::Failure;
use crate::packages::CaseSet;
use crate::settings::{INPUT_FORMAT, Role, Settings};
use crate::support::files;
use crate::testing::helpers::{self, Generator, HelperWorker, JuryPrograms, Response};
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use crate::workspace::ProgramSource;
use anyhow::Result;

/// If a format allows at most this many inputs, a search tries them all.
const MOST_ENUMERATED: usize = 10_000;
/// A solution whose source has one of these words can tell that it was built with checks, and may then print
/// something else on purpose. So the outputs of its two builds are not compared.
const SIGNS_OF_CHECKS: [&str; 3] = ["debug_assertions", "__SANITIZE_", "_GLIBCXX_ASSERTIONS"];
/// What the template of a helper prints, in every language but Rust.
const SIGN_OF_A_TEMPLATE: &str = "this program is not written yet";

/// A plan, and the executables that carry it out.
pub struct Pipeline<'a> {
    pub plan: Plan,
    pub builds: Builds<'a>,
    pub gaps: Gaps,
}

/// What the problem lacks for a full plan. Each command reports the gaps that matter to it.
#[derive(Default)]
pub struct Gaps {
    /// Why there is no generator, as a sentence such as "the generator is not written yet". `no_brute_force` is
    /// the same for the brute force.
    pub no_generator: Option<String>,
    pub no_brute_force: Option<String>,
    /// Why there is no format. `None` if there is a format, or if none was needed.
    pub no_format: Option<NoFormat>,
    /// The checker cannot judge an output without an answer.
    pub checker_needs_answer: bool,
    /// The solution's language has a build with checks, but that build failed.
    pub no_checked_build: bool,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub stored: &'a CaseSet,
    pub purpose: Purpose<'a>,
    /// The solution's second build, from [`super::build_other_profile`]. `None` if only its first build is to be
    /// run.
    pub other_build: Option<&'a Built>,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// Only a generator's cases are wanted.
    Cases,
    /// A generator's cases and the largest inputs are wanted.
    Largest,
    /// Every stage of a search is wanted. If there is neither a generator nor a format file, a format is read
    /// from the solution only if `may_read_solution` is set.
    Search { may_read_solution: bool },
    /// One input from a file is to be judged and shrunk. `name` is the file's name.
    Shrink { name: &'a str, text: &'a str, input: &'a Input },
}

impl<'a> Pipeline<'a> {
    /// Works out the plan. The inner `Err` is the failure of a helper program that did not build, or of a
    /// generator that does not work.
    pub fn new(
        setup: &'a Setup,
        prepared: &'a Prepared,
        request: Request<'a>,
    ) -> Result<Result<Self, Failure>> {
        let jury = match &prepared.jury {
            Ok(jury) => jury,
            Err(failure) => return Ok(Err(failure.clone())),
        };
        if let Some(failure) = jury.unbuilt() {
            return Ok(Err(failure));
        }
        let (problem, mut helper_worker) =
            (&prepared.problem, HelperWorker::new(jury, &setup.pool)?);
        // If a format file is named on the command line, inputs are made from it, and the generator is not used.
        let wants_generator = !problem.overrides.has(&INPUT_FORMAT)
            && !matches!(request.purpose, Purpose::Shrink { .. });
        let generator =
            match wants_generator.then(|| Generator::detect(&mut helper_worker)).transpose()? {
                Some(Err(failure)) => return Ok(Err(failure)),
                Some(Ok(generator)) => generator,
                None => None,
            };

        let mut gaps = Gaps::default();
        if generator.is_none() {
            gaps.no_generator =
                Some(helpers::why_unusable(Role::Generator, jury.generator.as_ref()));
        }
        let sources = find_sources(setup, prepared, request, generator, &mut gaps);
        let mut builds = Builds::new(setup, prepared, jury, request.other_build);
        builds.own_rules = build_for_own_rules(setup, &sources, jury)?;
        gaps.no_checked_build = request.other_build.is_some()
            && builds.checked.is_none()
            && checkable_solution(setup, prepared).is_some();

        let is_format_trusted = sources.format.as_ref().is_some_and(FormatSource::is_trusted_file);
        let mut plan = Plan {
            validators: Validators {
                has_program: jury.rules.validator.is_some(),
                asks_solution: builds.own_rules.is_some(),
                holds_generator_to_format: is_format_trusted,
            },
            oracle: choose_oracle(prepared, jury, &mut helper_worker, &mut gaps)?,
            checker_judges_alone: false,
            self_checks: SelfChecks::default(),
            checked_build: match (&builds.checked, prepared.profile) {
                (None, _) => CheckedBuild::Never,
                (Some(_), Profile::Checked) => CheckedBuild::Always,
                (Some(_), _) => CheckedBuild::WhenUnjudged,
            },
            sources,
        };
        if builds.plain.is_some() && !matches!(request.purpose, Purpose::Cases) {
            let samples = Corpus::samples(request.stored);
            let programs = &mut Processes::new(&builds, &setup.pool)?;
            if matches!(plan.oracle, Oracle::Checker | Oracle::BruteForce { has_checker: true }) {
                let needs_answer = checker_needs_answer(programs, &samples)?;
                plan.checker_judges_alone = needs_answer == Some(false);
                if plan.oracle == Oracle::Checker && needs_answer == Some(true) {
                    (plan.oracle, gaps.checker_needs_answer) = (Oracle::None, true);
                }
            }
            plan.self_checks = choose_self_checks(&builds, &plan.sources, programs, &samples)?;
        }
        Ok(Ok(Self { plan, builds, gaps }))
    }
}

fn find_sources(
    setup: &Setup,
    prepared: &Prepared,
    request: Request,
    generator: Option<Generator>,
    gaps: &mut Gaps,
) -> Sources {
    let problem = &prepared.problem;
    let mut sources = Sources {
        max_size: problem.settings.max_size,
        allows_large: problem.settings.max_size >= Settings::default().max_size
            && (generator.is_none() || problem.tries_limits()),
        generator,
        ..Sources::default()
    };
    let may_read_solution = match request.purpose {
        Purpose::Cases => false,
        Purpose::Largest | Purpose::Shrink { .. } => true,
        Purpose::Search { may_read_solution } => may_read_solution || sources.generator.is_some(),
    };
    // A kit generator can make every kind of input, so with one there is no need to read a format from the
    // solution. A format file is still read, because it says which inputs are valid.
    if problem.format_file().is_some() || may_read_solution && !sources.has_kit_generator() {
        let also = match request.purpose {
            Purpose::Shrink { name, text, .. } => Some((name, text)),
            _ => None,
        };
        match FormatSource::find(setup, prepared, request.stored, also) {
            Ok(format) => sources.format = Some(format),
            Err(why) => gaps.no_format = Some(why),
        }
    }
    match request.purpose {
        Purpose::Cases | Purpose::Largest => {}
        Purpose::Shrink { input, .. } => sources.corpus.inputs.push(input.clone()),
        Purpose::Search { .. } => {
            sources.corpus = Corpus::gather(prepared, request.stored, sources.format());
            if sources.generator.is_none() && sources.allows_large {
                sources.all_inputs =
                    sources.format().and_then(|format| format.all_inputs(MOST_ENUMERATED));
            }
        }
    }
    sources
}

fn build_for_own_rules(
    setup: &Setup,
    sources: &Sources,
    jury: &JuryPrograms,
) -> Result<Option<(Built, gridwalk_exec::Program)>> {
    let unchecked = sources.format.as_ref().filter(|source| !source.format.unchecked().is_empty());
    let Some(target) = unchecked.and_then(|source| source.read_from.clone()) else {
        return Ok(None);
    };
    let source = ProgramSource::Target(target);
    let order = BuildRequest { source: source.clone(), limits: jury.rules.limits };
    let built = setup.build(&[order], Profile::Release)?;
    Ok(built.program(&source).ok().map(|program| (built, program)))
}

fn choose_oracle(
    prepared: &Prepared,
    jury: &JuryPrograms,
    helper_worker: &mut HelperWorker,
    gaps: &mut Gaps,
) -> Result<Oracle> {
    let rules = &jury.rules;
    if rules.interactor.is_some() {
        return Ok(Oracle::Interactor);
    }
    if rules.take_any_output() {
        return Ok(Oracle::AnyOutputWillDo);
    }
    // Run the brute force on an empty input, to see whether it is still the unedited template. Do that only if it
    // may be one, since any other program might hang on an empty input.
    let mut is_written = jury.brute.is_some();
    if is_written
        && prepared.problem.helper(Role::Brute).is_some_and(|brute| may_be_a_template(&brute))
    {
        helper_worker.input.overwrite(&[])?;
        is_written = !matches!(helper_worker.ask_brute(rules.helper_limits)?, Response::Unwritten);
    }
    let has_checker = rules.checker.is_some();
    if is_written {
        return Ok(Oracle::BruteForce { has_checker });
    }
    gaps.no_brute_force = Some(helpers::why_unusable(Role::Brute, jury.brute.as_ref()));
    Ok(if has_checker { Oracle::Checker } else { Oracle::None })
}

fn may_be_a_template(helper: &ProgramSource) -> bool {
    if let ProgramSource::Target(_) = helper {
        return true;
    }
    let source = helper.main_file().and_then(|file| files::read_text(&file).ok());
    source.is_some_and(|source| source.contains(SIGN_OF_A_TEMPLATE))
}

/// Finds out whether the checker needs the answer file, by having it judge a sample's right output against an
/// empty answer. Returns `None` if no sample has an answer, or if the checker rejects that output even with the
/// answer.
fn checker_needs_answer(programs: &mut dyn Programs, samples: &[Input]) -> Result<Option<bool>> {
    let Some((sample, answer)) = samples.iter().find_map(|s| Some((s, s.answer.as_deref()?)))
    else {
        return Ok(None);
    };
    if programs.judge_output(sample, answer, Some(answer))?.is_some() {
        return Ok(None);
    }
    Ok(Some(programs.judge_output(sample, answer, None)?.is_some()))
}

fn choose_self_checks(
    builds: &Builds,
    sources: &Sources,
    programs: &mut dyn Programs,
    samples: &[Input],
) -> Result<SelfChecks> {
    let rules = &builds.jury.rules;
    let has_one_right_output = rules.need_an_answer() && rules.checker.is_none();
    if !has_one_right_output {
        return Ok(SelfChecks::default());
    }
    let source = builds.prepared.made_from.as_ref().and_then(ProgramSource::main_text);
    let source = source.unwrap_or_default();
    let compares_tests_alone = match sources.format() {
        Some(format) if format.has_separate_tests() => {
            self_checks::are_tests_independent(format, programs, samples)?
        }
        _ => false,
    };
    Ok(SelfChecks {
        compares_builds: !SIGNS_OF_CHECKS.iter().any(|sign| source.contains(sign)),
        compares_tests_alone,
        is_randomised: seems_randomised(&source),
    })
}
