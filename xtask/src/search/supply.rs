//! The first half of an input's evaluation, which needs no solution: validate it, and answer it.

use crate::build::Built;
use crate::files;
use crate::helpers::{self, Desk, JuryPrograms, Response};
use crate::inputs::{FormatInputs, Generator, Input, Inputs, NoFormat, Rejection};
use crate::judge::{Answer, Failure, Judge, Validity};
use crate::prepare::{Prepared, Setup};
use crate::project::cases::CaseSet;
use crate::project::{Problem, ProgramSource};
use crate::report::Origin;
use crate::settings::{INPUT_FORMAT, Role};
use crate::text::one_line;
use anyhow::Result;
use gridwalk_exec::{Exit, Program};
use gridwalk_format::{Format, REJECTED_STATUS, VALIDATE_VARIABLE};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What a rejection calls it.
pub const VALIDATOR: &str = "the validator";

/// A problem's sources of inputs, and what validates and answers those. The workers share it.
pub struct Supply<'a> {
    pub setup: &'a Setup,
    pub prepared: &'a Prepared,
    pub jury: JuryPrograms,
    pub generator: Option<Generator>,
    pub format: Option<FormatInputs>,
    pub why_no_format: String,
    /// The solution's own build, which checks the rules that its format cannot.
    pub own_build: Option<Program>,
    /// Whether a checker or an interactor can judge an output with no answer to go by.
    pub needs_no_answer: bool,
    /// The builds that programs here and in the target come from.
    pub builds: Vec<Arc<Built>>,
    /// For small and for other values, the size in bytes from which the brute force is too slow.
    too_slow_from: [AtomicU64; 2],
}

/// What is expected of the brute force on an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Brute {
    Unasked,
    /// It answers or declines. Anything else is its fault.
    Trusted,
    /// The input has small values, but nobody has told it which to decline, so it may time out.
    MayBeSlow,
    /// The values are small but many, so it may crash too.
    MayFailOnMany,
    /// The values are large, so it may time out or crash, as by running out of memory.
    MayFail,
}

/// How much of an evaluation to do. While a failure is shrunk, only its own kind is of interest.
#[derive(Clone, Copy)]
pub struct Depth {
    pub is_validated: bool,
    pub brute: Brute,
    /// Whether the build with overflow checks is run too.
    pub checks: bool,
}

/// An input once it has been validated and answered.
pub enum Completed {
    Case(Answer),
    Rejected(Rejection),
    /// A helper is at fault.
    Failed(Failure),
}

impl<'a> Supply<'a> {
    pub fn new(setup: &'a Setup, prepared: &'a Prepared) -> Result<Self, Failure> {
        let jury = prepared.jury.clone()?;
        Ok(Self {
            setup,
            prepared,
            needs_no_answer: jury.rules.interactor.is_some()
                || jury.rules.checker.is_some() && jury.brute.is_none(),
            jury,
            generator: None,
            format: None,
            why_no_format: "there is no format".into(),
            own_build: None,
            builds: Vec::new(),
            too_slow_from: [u64::MAX; 2].map(AtomicU64::new),
        })
    }

    pub fn problem(&self) -> &'a Problem {
        &self.prepared.problem
    }

    pub fn desk(&self) -> Result<Desk> {
        Desk::new(&self.jury, &self.setup.pool)
    }

    /// A format file on the command line takes the generator's place.
    pub fn meet_generator(&mut self) -> Result<Result<(), Failure>> {
        if self.jury.generator.is_none() || self.problem().overrides.has(&INPUT_FORMAT) {
            return Ok(Ok(()));
        }
        Ok(Generator::meet(&mut self.desk()?)?.map(|generator| self.generator = generator))
    }

    pub fn has_kit_generator(&self) -> bool {
        self.generator.as_ref().is_some_and(Generator::has_records)
    }

    pub fn why_no_generator(&self) -> String {
        helpers::lacking(Role::Generator, self.jury.generator.as_ref())
    }

    pub fn read_format(
        &mut self,
        stored: &CaseSet,
        also: Option<(&str, &str)>,
    ) -> Result<(), NoFormat> {
        let alternative = match &self.prepared.made_from {
            Some(ProgramSource::Target(target)) => Some(target),
            _ => None,
        };
        self.format =
            Some(FormatInputs::find(self.setup, self.problem(), alternative, stored, also)?);
        if self.generator.is_none() && also.is_none() {
            // The brute force was not written with these inputs in mind, so it is given up on sooner.
            let JuryPrograms { rules, brute_limits, .. } = &mut self.jury;
            *brute_limits = brute_limits
                .with_time(rules.limits.cpu.max(Duration::from_secs(1)).min(brute_limits.cpu));
        }
        Ok(())
    }

    /// Random inputs come from the generator, if there is one.
    pub fn random_inputs(&self) -> Option<&dyn Inputs> {
        let generator = self.generator.as_ref().map(|generator| generator as &dyn Inputs);
        generator.or(self.format.as_ref().map(|format| format as _))
    }

    /// A plain generator cannot be asked for the largest inputs.
    pub fn largest_inputs(&self) -> Option<&dyn Inputs> {
        self.random_inputs()
            .filter(|inputs| inputs.has_records())
            .or(self.format.as_ref().map(|format| format as _))
    }

    pub fn largest_format(&self) -> Option<&Format> {
        self.format.as_ref().map(|inputs| &inputs.format).filter(|_| !self.has_kit_generator())
    }

    /// A brute force that is not written yet is as good as none. Returns a note if there is none.
    pub fn settle_answers(&mut self) -> Result<Option<String>> {
        // Only a template leaves one unwritten, and another program might hang on the empty input that asks.
        let is_example =
            matches!(self.problem().helper(Role::Brute), Some(ProgramSource::Target(_)));
        let is_written = self.jury.brute.is_some()
            && !(is_example && matches!(self.desk()?.ask_brute()?, Response::Unwritten));
        if is_written || !self.jury.rules.need_an_answer() {
            return Ok(None);
        }
        let lack = helpers::lacking(Role::Brute, self.jury.brute.take());
        self.needs_no_answer = self.jury.rules.checker.is_some();
        Ok(Some(match self.needs_no_answer {
            true => format!("{lack}, so the checker alone judged outputs"),
            false => format!("{lack}, so outputs were not judged"),
        }))
    }

    /// Whether the brute force has timed out. Which inputs it was asked about then depends on the clock.
    pub fn has_brute_timed_out(&self) -> bool {
        self.too_slow_from.iter().any(|bytes| bytes.load(Relaxed) < u64::MAX)
    }

    /// Validates and answers the input on the desk. A validator can take far longer than a solution, so
    /// unless `is_validated` it is left for a failure to ask.
    pub fn complete(
        &self,
        input: &Input,
        depth: Depth,
        desk: &mut Desk,
        judge: &Judge,
    ) -> Result<Completed> {
        if let Some(answer) = &input.answer {
            let Answer::File(path) = answer else { return Ok(Completed::Case(answer.clone())) };
            desk.answer.fill(&mut files::open(path)?)?;
            return Ok(Completed::Case(Answer::File(desk.answer.path.clone())));
        }
        if let Some(rejection) = self.ask_own_build(input, desk, judge)? {
            return Ok(Completed::Rejected(rejection));
        }
        match depth.is_validated.then(|| self.ask_validator(desk, judge)).transpose()?.flatten() {
            Some(objection) => Ok(objection),
            None => self.answer(input, depth.brute, desk, judge),
        }
    }

    /// `None` if the input on the desk is valid, or there is no validator.
    pub fn ask_validator(&self, desk: &Desk, judge: &Judge) -> Result<Option<Completed>> {
        if self.jury.rules.validator.is_none() {
            return Ok(None);
        }
        Ok(
            match self
                .setup
                .pool
                .beside_others(|| judge.validate(&self.jury.rules, &desk.input.path))?
            {
                Validity::Valid => None,
                Validity::Invalid(why) => Some(Completed::Rejected(Rejection::new(VALIDATOR, why))),
                Validity::Broken(failure) => Some(Completed::Failed(failure)),
            },
        )
    }

    /// A format that was read from a solution never rejects an input from elsewhere.
    fn ask_own_build(
        &self,
        input: &Input,
        desk: &Desk,
        judge: &Judge,
    ) -> Result<Option<Rejection>> {
        let Some(program) = self.own_build.clone().filter(|_| input.origin == Origin::Derived)
        else {
            return Ok(None);
        };
        let (program, stdin) =
            (program.with_variable(VALIDATE_VARIABLE, "1"), desk.input.rewound()?.into());
        let limits = self.jury.rules.helper_limits.with_time(self.jury.rules.limits.cpu);
        let (run, _) = self.setup.pool.beside_others(|| judge.run(&program, limits, stdin))?;
        let stderr = judge.stderr.tail(4096)?;
        let complaint = one_line(
            stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default(),
        );
        Ok(match (run.exit, complaint.split_once(": ")) {
            (Exit::Status(REJECTED_STATUS), Some((line, why))) => Some(Rejection::new(line, why)),
            // An older shared-io cannot say that it was a rule that the input broke.
            (Exit::Status(1), _) => Some(Rejection::new(
                "the solution",
                format!("{complaint}; `cargo update` may tell the line"),
            )),
            _ => None,
        })
    }

    pub fn answer(
        &self,
        input: &Input,
        brute: Brute,
        desk: &mut Desk,
        judge: &Judge,
    ) -> Result<Completed> {
        let (too_slow_from, bytes) =
            (&self.too_slow_from[usize::from(brute == Brute::MayFail)], desk.input.len()?);
        if brute == Brute::Unasked
            || brute != Brute::Trusted && bytes >= too_slow_from.load(Relaxed)
        {
            return Ok(Completed::Case(Answer::Unknown));
        }
        let may_crash = matches!(brute, Brute::MayFailOnMany | Brute::MayFail);
        Ok(Completed::Case(match desk.ask_brute()? {
            Response::Done(()) => Answer::File(desk.answer.path.clone()),
            Response::Unwritten if self.needs_no_answer => Answer::LeftToChecker,
            Response::TimedOut(_) if brute != Brute::Trusted => {
                if let Some(objection) = self.ask_validator(desk, judge)? {
                    return Ok(objection);
                }
                too_slow_from.fetch_min(bytes / 2, Relaxed);
                Answer::Unknown
            }
            Response::Failed(_) if may_crash || input.has_guesses => Answer::Unknown,
            Response::Failed(failure) | Response::TimedOut(failure) => {
                return Ok(Completed::Failed(failure));
            }
            Response::Unwritten | Response::Declined => Answer::Unknown,
        }))
    }
}
