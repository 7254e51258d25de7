//! The implementation of `Programs` that runs real processes. Each worker thread has its own, with its own
//! temporary files.

use super::builds::Builds;
use super::input::{Input, Rejection, Rejector};
use super::programs::{BruteRun, Build, Programs, Run, Validity, Wait};
use super::validator_forks::ValidatorForks;
use crate::judge::{self, Answer, Case, Failure, Judge, Outcome, Rules, SolutionFiles, Verdict};
use crate::report::Origin;
use crate::support::pool::Pool;
use crate::support::text::one_line;
use crate::testing::helpers::{HelperWorker, Response};
use anyhow::{Context, Result};
use gridwalk_choices::Parameters;
use gridwalk_exec::{Exit, Limits, Stopwatch};
use gridwalk_format::{REJECTED_STATUS, VALIDATE_VARIABLE};
use std::time::Duration;

/// A build with checks is given this many times the time limit.
const CHECKED_SLOWDOWN: u32 = 5;
/// Only inputs of at most this many bytes are run in forks. A longer input takes so long to read that a fork
/// saves little.
const LONGEST_FORKED: usize = 16 << 10;

pub struct Processes<'a> {
    builds: &'a Builds<'a>,
    pool: Pool,
    helper_worker: HelperWorker,
    judge: Judge,
    checked_rules: Rules,
    /// The fingerprint of the input that is in the input file.
    placed: Option<u64>,
    allows_forks: bool,
    validator_forks: ValidatorForks,
    /// The elapsed time that this worker has spent in the validator so far.
    pub time_validating: Duration,
}

impl<'a> Processes<'a> {
    /// Only validators run in forks, until `allow_forks` allows it for the other programs.
    pub fn new(builds: &'a Builds<'a>, pool: &Pool) -> Result<Self> {
        let rules = &builds.jury.rules;
        let checked_limits = rules.helper_limits.with_time(rules.limits.cpu * CHECKED_SLOWDOWN);
        Ok(Self {
            builds,
            pool: pool.clone(),
            helper_worker: HelperWorker::new(builds.jury, pool)?,
            judge: Judge::new(pool)?,
            checked_rules: Rules { limits: checked_limits, ..rules.clone() },
            placed: None,
            allows_forks: false,
            validator_forks: ValidatorForks::default(),
            time_validating: Duration::ZERO,
        })
    }

    /// Puts the input, and the answer if there is one, into files.
    pub fn case_of(&mut self, input: &Input, answer: Option<&[u8]>) -> Result<Case> {
        self.place(input)?;
        let answer = match answer {
            Some(answer) => {
                self.helper_worker.answer.overwrite(answer)?;
                Answer::File(self.helper_worker.answer.path.clone())
            }
            None => Answer::LeftToChecker,
        };
        Ok(Case { input: self.helper_worker.input.path.clone(), answer })
    }

    fn place(&mut self, input: &Input) -> Result<()> {
        let may_fork = self.allows_forks && input.text.len() <= LONGEST_FORKED;
        self.judge.starter.may_fork = may_fork;
        self.helper_worker.allow_forks(may_fork);
        if self.placed != Some(input.fingerprint) {
            self.helper_worker.input.overwrite(&input.text)?;
            self.placed = Some(input.fingerprint);
        }
        Ok(())
    }

    /// Puts the input into a file, and returns a case with no answer. A run on that case can fail only by a crash
    /// or a broken limit.
    fn unjudged_case_of(&mut self, input: &Input) -> Result<Case> {
        self.place(input)?;
        Ok(Case { input: self.helper_worker.input.path.clone(), answer: Answer::Unknown })
    }
}

impl Programs for Processes<'_> {
    fn generate(
        &mut self,
        parameters: &Parameters,
        is_recorded: bool,
    ) -> Result<Result<Input, Failure>> {
        self.placed = None;
        let choices = match self.helper_worker.ask_generator(parameters, is_recorded)?.into_input()
        {
            Ok(choices) => choices,
            Err(failure) => return Ok(Err(failure)),
        };
        let input = Input {
            choices,
            ..Input::new(self.helper_worker.input.contents()?, Origin::Generated)
        };
        self.placed = Some(input.fingerprint);
        Ok(Ok(input))
    }

    fn check_own_rules(&mut self, input: &Input) -> Result<Option<Rejection>> {
        let Some((_, program)) = &self.builds.own_rules else { return Ok(None) };
        let program = program.clone().with_variable(VALIDATE_VARIABLE, "1");
        self.place(input)?;
        let rules = &self.builds.jury.rules;
        let limits = rules.helper_limits.with_time(rules.limits.cpu);
        let stdin = self.helper_worker.input.rewound()?;
        let (run, _) =
            self.pool.beside_others(|| self.judge.run_on_file(&program, limits, &stdin))?;
        if run.exit != Exit::Status(REJECTED_STATUS) {
            return Ok(None);
        }
        let stderr = self.judge.stderr.tail(4096)?;
        let last_line = stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        let complaint = one_line(last_line.unwrap_or_default());
        let (line, why) = complaint.split_once(": ").unwrap_or(("the solution", &complaint));
        Ok(Some(Rejection { by: Rejector::Solution(line.into()), why: why.into() }))
    }

    fn validate(&mut self, input: &Input) -> Result<Validity> {
        self.place(input)?;
        let stopwatch = Stopwatch::start();
        let (rules, input) = (&self.builds.jury.rules, &self.helper_worker.input.path);
        let ask = || self.validator_forks.validate(&mut self.judge, rules, input);
        let said = self.pool.beside_others(ask)?;
        self.time_validating += stopwatch.elapsed();
        Ok(match said {
            judge::Validity::Valid => Validity::Valid,
            judge::Validity::Invalid(why) => {
                Validity::Invalid(Rejection { by: Rejector::Validator, why })
            }
            judge::Validity::TooSlow(failure) => Validity::TooSlow(failure),
            judge::Validity::Broken(failure) => Validity::Broken(failure),
        })
    }

    fn run(&mut self, build: Build, input: &Input) -> Result<Run> {
        let Builds { setup, prepared, jury, plain, checked, .. } = self.builds;
        // An interactor judges while the solution runs, so it needs the answer file now. Other outputs are judged
        // later.
        let case = match (build, &jury.rules.interactor) {
            (Build::Plain, Some(_)) => self.case_of(input, input.answer.as_deref())?,
            _ => self.unjudged_case_of(input)?,
        };
        let mut outcome = match build {
            Build::Plain => {
                let plain = plain.as_ref().context("no solution was built")?;
                prepared.judge(setup, &mut self.judge, &jury.rules, plain, &case)?
            }
            Build::Checked => {
                let checked = checked.as_ref().context("no solution was built with checks")?;
                self.judge.judge_once(&self.checked_rules, checked, &case)?
            }
        };
        outcome.evidence.stderr = judge::Excerpt::of_stderr(&self.judge.stderr)?;
        Ok(Run { outcome, output: self.judge.output.contents()? })
    }

    fn brute_force(&mut self, input: &Input, wait: Wait) -> Result<BruteRun> {
        self.place(input)?;
        let Rules { limits, helper_limits, .. } = self.builds.jury.rules;
        let usual = limits.cpu.max(Duration::from_secs(1));
        let limits = match wait {
            Wait::Full => helper_limits,
            Wait::Usual => helper_limits.with_time(usual.min(helper_limits.cpu)),
            Wait::AtMost(time) => Limits { cpu: time, wall: time, ..helper_limits },
        };
        Ok(match self.helper_worker.ask_brute(limits)? {
            Response::Done(took) => {
                BruteRun::Answered { answer: self.helper_worker.answer.contents()?, took }
            }
            Response::Declined | Response::Unwritten => BruteRun::Declined,
            Response::TimedOut(failure) => BruteRun::TimedOut(failure),
            Response::Failed(failure) => BruteRun::Crashed(failure),
        })
    }

    fn does_brute_force_overflow(&mut self, input: &Input) -> Result<bool> {
        // Skip this check if the problem has named input and output files. A brute force may use either those
        // files or stdin and stdout, and this run would not know which.
        if self.checked_rules.files() != SolutionFiles::default() {
            return Ok(false);
        }
        let Some(brute) = self.builds.checked_brute() else { return Ok(false) };
        let case = self.unjudged_case_of(input)?;
        let outcome = self.judge.judge_once(&self.checked_rules, &brute, &case)?;
        Ok(outcome.verdict() == Verdict::RuntimeError)
    }

    fn judge_output(
        &mut self,
        input: &Input,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Outcome>> {
        let rules = &self.builds.jury.rules;
        if rules.checker.is_none() && answer == Some(output) {
            return Ok(None);
        }
        let case = self.case_of(input, answer)?;
        self.judge.output.overwrite(output)?;
        let outcome = self.pool.beside_others(|| self.judge.judge_last_output(rules, &case))?;
        Ok(outcome.failure.is_some().then_some(outcome))
    }

    fn allow_forks(&mut self, is_allowed: bool) {
        self.allows_forks = is_allowed;
    }

    fn take_has_forked(&mut self) -> bool {
        let has_brute_forked = self.helper_worker.take_has_forked();
        self.judge.starter.take_has_forked() || has_brute_forked
    }
}
