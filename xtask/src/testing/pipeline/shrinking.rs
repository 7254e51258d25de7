//! Shrinking a failing input. The shrinker in `gridwalk_choices` edits the choices that made the input, and this
//! module makes and tests each new input.

use super::brute_budget::BruteBudget;
use super::conclude::Conclusion;
use super::evaluate;
use super::facts::FailedCheck;
use super::input::Input;
use super::next_input::{Made, TestInput, make, validate};
use super::plan::{Oracle, Plan};
use super::planning::Pipeline;
use super::processes::Processes;
use super::programs::{Programs, Validity, Wait};
use super::spec::{InputSpec, Source};
use super::tally::FailedRound;
use crate::judge::{Outcome, Verdict};
use crate::report::{DoubtKind, Origin, Shrinking};
use crate::support::console::Progress;
use crate::support::text::count;
use anyhow::Result;
use gridwalk_choices::shrink::{self, Stopped};
use gridwalk_choices::{ChoiceSequence, Parameters};
use gridwalk_exec::Stopwatch;
use std::collections::HashSet;
use std::time::Duration;

const UNREPEATABLE: &str =
    "the generator gave another input for the same seed, so the replay will differ";
/// The shrunk input is run again this many times, for at most `RERUN_TIME`, to see whether it fails every time.
const RERUNS: usize = 20;
const RERUN_TIME: Duration = Duration::from_secs(3);
/// `Effort::Brief` is limited by the number of choices that it replays, and not by time, so that it ends at the
/// same input on every machine. Each attempt counts as its own choices plus `CHOICES_FOR_AN_ATTEMPT`.
/// `BRIEF_TIME` is only a backstop for a slow solution.
const BRIEF_CHOICES: usize = 24_000_000;
const CHOICES_FOR_AN_ATTEMPT: usize = 30_000;
const BRIEF_TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Copy)]
pub enum Effort {
    Brief,
    /// Shrink until the input gets no simpler, but for at most this long.
    Full(Duration),
}

pub struct Shrunk {
    pub how: Shrinking,
    /// Whether the solution did not always fail in the same way when it was run on the shrunk input again.
    pub is_flaky: bool,
}

/// Shrinks the failure in `best`. It is updated in place, so it holds the smallest failure so far even if
/// shrinking is interrupted.
pub fn shrink(
    pipeline: &Pipeline,
    best: &mut FailedRound,
    effort: Effort,
    notes: &mut Vec<String>,
) -> Result<Shrunk> {
    let (plan, pool) = (&pipeline.plan, &pipeline.builds.setup.pool);
    let stopped = |why: &str| Ok(Shrunk { how: Shrinking::Stopped(why.into()), is_flaky: false });
    if matches!(effort, Effort::Brief) && is_time_or_memory_limit(&best.finding.outcome) {
        // Shrinking a TLE or an MLE is not worth it here. Each attempt could take the whole time limit, and the
        // result would be an input that only just breaks the limit.
        return stopped("`stress --from` shrinks it");
    }
    if best.finding.failed_check == Some(FailedCheck::Ruling) && plan.oracle == Oracle::None {
        return stopped("there is no brute force to answer smaller inputs");
    }
    let Some(first) = best.test.clone() else { return stopped("there is no input") };
    let programs = &mut Processes::new(&pipeline.builds, pool)?;
    programs.allow_forks(true);
    let unshrunk = best.clone();
    let how = match choices_of(pipeline, programs, &first, notes)? {
        Err(why) => Shrinking::Stopped(why),
        Ok((source, choices)) => {
            // The shrinker may join two lists into one that is longer than the original round's size allowed, so
            // allow a greater size.
            let joined = plan.sources.max_size.min(choices.choices.len() as u64);
            let round = first.spec.parameters().and_then(Parameters::round);
            // The brute force is needed to shrink a wrong answer, or for a checker to confirm that an input has an answer.
            let needs_answers = best.finding.failed_check == Some(FailedCheck::Ruling)
                || plan.oracle == Oracle::BruteForce { has_checker: true };
            let mut attempts = Attempts {
                plan,
                programs,
                spec: InputSpec { source, ..first.spec.clone() },
                judged_as: first.spec,
                size: round.map_or(u64::MAX, |round| round.size.max(joined)),
                budget: if needs_answers { BruteBudget::patient() } else { BruteBudget::none() },
                best,
                last: None,
                tested: HashSet::new(),
                count: 0,
                choices: 0,
                effort,
                stopwatch: Stopwatch::start(),
                progress: Progress::start("Shrinking"),
                why_stopped: String::new(),
            };
            match shrink::shrink(choices, &mut attempts) {
                Ok(_) => Shrinking::Finished { attempts: attempts.count },
                Err(Stopped) => Shrinking::Stopped(attempts.why_stopped),
            }
        }
    };
    pool.cancel.check()?;
    programs.allow_forks(false);
    let is_shrunk =
        input_of(best).map(|i| i.fingerprint) != input_of(&unshrunk).map(|i| i.fingerprint);
    if is_shrunk && best.finding.failed_check == Some(FailedCheck::CheckedRun) {
        reconsider_overflow(plan, programs, best, unshrunk)?;
    }
    let mut is_flaky = false;
    if let Effort::Full(_) = effort {
        add_answer(plan, programs, best)?;
        is_flaky = passes_now_and_then(plan, programs, best)?;
    }
    Ok(Shrunk { how, is_flaky })
}

fn input_of(failed: &FailedRound) -> Option<&Input> {
    failed.test.as_ref().map(|test| &test.input)
}

/// Whether the failure is a TLE or an MLE. Those depend on measurements that vary from run to run, even for a
/// deterministic solution.
fn is_time_or_memory_limit(outcome: &Outcome) -> bool {
    matches!(outcome.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// Returns the choices that make the failing input, and the source that can replay them. If the input was not
/// made from choices, as for a stored case, the format parses it to recover them. The inner `Err` says why the
/// input cannot be shrunk.
fn choices_of(
    pipeline: &Pipeline,
    programs: &mut dyn Programs,
    test: &TestInput,
    notes: &mut Vec<String>,
) -> Result<Result<(Source, ChoiceSequence), String>> {
    let (plan, source) = (&pipeline.plan, &test.spec.source);
    let again = match make(plan, programs, source, true)? {
        Made::Input(again) if again.text == test.input.text => Some(again.choices),
        _ => None,
    };
    let replay = Parameters::Replay { size: 0, choices: Vec::new() };
    let own_source = match source {
        Source::Generator(_) if plan.sources.has_kit_generator() => {
            Some(Source::Generator(replay.clone()))
        }
        Source::Format(_) | Source::Mutation { .. } => Some(Source::Format(replay.clone())),
        _ => None,
    };
    if let Some(source) = own_source {
        return Ok(again.map(|choices| (source, choices)).ok_or(UNREPEATABLE.into()));
    }
    notes.extend(again.is_none().then(|| UNREPEATABLE.into()));
    let Some(format) = plan.sources.format() else {
        let why = pipeline
            .gaps
            .no_format
            .as_ref()
            .map_or("there is no format".into(), ToString::to_string);
        return Ok(Err(match test.input.origin {
            Origin::Generated => format!("the generator is not made with the kit, and {why}"),
            _ => why,
        }));
    };
    Ok(match format.choices_of(&String::from_utf8_lossy(&test.input.text)) {
        Ok(Ok(recorded)) => Ok((Source::Format(replay), recorded.sequence)),
        Ok(Err(rejection)) => Err(format!("{}: {}", rejection.place, rejection.message)),
        Err(violation) => Err(format!("it does not fit the format: {violation}")),
    })
}

struct Attempts<'a> {
    plan: &'a Plan,
    programs: &'a mut dyn Programs,
    /// Says whether the generator or the format replays the choices. `size` is the limit on sizes in each replay.
    spec: InputSpec,
    size: u64,
    /// The spec of the original failing input. Each attempt is tested under this spec, which decides how far the
    /// brute force is trusted.
    judged_as: InputSpec,
    budget: BruteBudget,
    best: &'a mut FailedRound,
    /// The input that the last replay made. `None` if the format could not make an input from those choices.
    last: Option<Input>,
    /// The fingerprints of the inputs that have been tested. Many choice sequences give the same input, which is
    /// tested only once.
    tested: HashSet<u64>,
    count: u64,
    choices: usize,
    effort: Effort,
    stopwatch: Stopwatch,
    progress: Progress,
    why_stopped: String,
}

impl Attempts<'_> {
    fn or_stop<T>(&mut self, result: Result<T>) -> shrink::Result<T> {
        result.map_err(|why| {
            self.why_stopped = format!("{why:#}");
            Stopped
        })
    }

    fn replay(&mut self, choices: &[u64]) -> Result<ChoiceSequence> {
        self.count += 1;
        self.choices += choices.len() + CHOICES_FOR_AN_ATTEMPT;
        let is_spent = match self.effort {
            Effort::Brief => self.choices > BRIEF_CHOICES || self.stopwatch.elapsed() > BRIEF_TIME,
            Effort::Full(time) => self.stopwatch.elapsed() > time,
        };
        anyhow::ensure!(!is_spent, "the time ran out; --shrink-seconds allows more");
        let len = input_of(self.best).map_or(0, |input| input.text.len());
        self.progress
            .update(|| format!("{} after {}", count(len, "byte"), count(self.count, "attempt")));
        let spec = self
            .spec
            .with_parameters(Parameters::Replay { size: self.size, choices: choices.into() });
        self.last = match make(self.plan, self.programs, &spec.source, true)? {
            Made::Input(input) => Some(input),
            Made::Rejected { .. } => None,
            Made::Broken(failure) => anyhow::bail!(failure.message),
        };
        Ok(self.last.as_mut().map(|input| std::mem::take(&mut input.choices)).unwrap_or_default())
    }

    fn still_fails(&mut self) -> Result<bool> {
        let Some(input) = self.last.take() else { return Ok(false) };
        let is_best = input_of(self.best).is_some_and(|best| best.text == input.text);
        if is_best || !self.tested.insert(input.fingerprint) {
            return Ok(is_best);
        }
        // When shrinking a TLE or an MLE, validate first. An invalid input could make the solution hang, which
        // would cost a whole time limit.
        let validates_first = is_time_or_memory_limit(&self.best.finding.outcome);
        let validity = validate(self.plan, self.programs, &input, validates_first)?;
        if !matches!(validity, Validity::NotAsked | Validity::Valid) {
            return Ok(false);
        }
        let test = TestInput { spec: self.judged_as.clone(), input, validity };
        let focus = self.best.finding.failed_check;
        let evaluation = evaluate::test(self.plan, self.programs, &test, &self.budget, focus)?;
        let Some(failed) = FailedRound::of(self.best.round.clone(), test, evaluation) else {
            return Ok(false);
        };
        // The original failure may be an overflow in the build with checks. On an input whose output can be
        // judged, that same bug shows as a wrong answer, so count this as the same failure.
        let is_effect = focus == Some(FailedCheck::CheckedRun)
            && failed.finding.failed_check == Some(FailedCheck::Ruling);
        let has_new_doubt =
            failed.doubt == Some(DoubtKind::ManyRounds) && self.best.doubt != failed.doubt;
        let is_alike = (is_effect || fail_alike(&failed, self.best)) && !has_new_doubt;
        if is_alike {
            replace(self.best, failed);
        }
        Ok(is_alike)
    }
}

impl shrink::Oracle for Attempts<'_> {
    fn replay(&mut self, choices: &[u64]) -> shrink::Result<ChoiceSequence> {
        let sequence = Attempts::replay(self, choices);
        self.or_stop(sequence)
    }

    fn still_fails(&mut self) -> shrink::Result<bool> {
        let fails = Attempts::still_fails(self);
        self.or_stop(fails)
    }
}

/// Replaces `best` by a smaller failure, but keeps its `doubt`. The original input has settled whether the
/// failure is certain, and a smaller input only illustrates it.
fn replace(best: &mut FailedRound, better: FailedRound) {
    *best = FailedRound { doubt: best.doubt, follows_repeat: best.follows_repeat, ..better };
}

fn fail_alike(first: &FailedRound, second: &FailedRound) -> bool {
    let failures =
        first.finding.outcome.failure.as_ref().zip(second.finding.outcome.failure.as_ref());
    failures.is_some_and(|(first, second)| first.is_like(second))
}

/// Tests a shrunk overflow against the brute force, since the input may now be small enough for it. If the output
/// is wrong, that is reported instead, because it says more than the overflow. If the output is right, the shrunk
/// input shows no bug, so the original input is reported.
fn reconsider_overflow(
    plan: &Plan,
    programs: &mut dyn Programs,
    best: &mut FailedRound,
    unshrunk: FailedRound,
) -> Result<()> {
    let (Oracle::BruteForce { .. }, Some(test)) = (plan.oracle, best.test.clone()) else {
        return Ok(());
    };
    let evaluation = evaluate::test(plan, programs, &test, &BruteBudget::brief(), None)?;
    if let Conclusion::Right = evaluation.conclusion {
        *best = unshrunk;
    } else if let Some(failed) = FailedRound::of(best.round.clone(), test, evaluation)
        && failed.finding.failed_check.is_some()
    {
        replace(best, failed);
    }
    Ok(())
}

/// If the failure has no expected output yet, asks the brute force for one. The brute force may decline.
fn add_answer(plan: &Plan, programs: &mut dyn Programs, failed: &mut FailedRound) -> Result<()> {
    if let (Oracle::BruteForce { .. }, None, Some(input)) =
        (plan.oracle, &failed.expected, input_of(failed))
    {
        failed.expected = programs.brute_force(input, Wait::Usual)?.answer().map(Vec::from);
    }
    Ok(())
}

fn passes_now_and_then(
    plan: &Plan,
    programs: &mut dyn Programs,
    failed: &FailedRound,
) -> Result<bool> {
    if is_time_or_memory_limit(&failed.finding.outcome) {
        return Ok(false);
    }
    let Some(mut test) = failed.test.clone() else {
        return Ok(false);
    };
    if failed.finding.failed_check == Some(FailedCheck::Ruling) {
        test.input.answer.clone_from(&failed.expected);
    }
    let stopwatch = Stopwatch::start();
    for _ in (0..RERUNS).take_while(|_| stopwatch.elapsed() < RERUN_TIME) {
        let evaluation = evaluate::test(
            plan,
            programs,
            &test,
            &BruteBudget::none(),
            failed.finding.failed_check,
        )?;
        let again = FailedRound::of(failed.round.clone(), test.clone(), evaluation);
        if !again.is_some_and(|again| fail_alike(&again, failed)) {
            return Ok(true);
        }
    }
    Ok(false)
}
