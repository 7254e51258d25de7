//! Collecting the results of all the rounds of a search, and drawing the conclusions that depend on all of them.

use super::conclude::{Conclusion, Finding};
use super::evaluate::Evaluation;
use super::facts::{Facts, Ruling};
use super::input::{Input, Rejection, Rejector};
use super::next_input::{Discarded, Policy, TestInput};
use super::programs::{BruteRun, Validity};
use super::spec::{InputSpec, Source};
use super::stages::Stage;
use crate::judge::{Failure, Verdict};
use crate::report::{Doubt, DoubtKind, InputSizes, LargestRun, Rejected};
use crate::support::text::count;
use gridwalk_format::Measures;
use std::collections::BTreeMap;
use std::time::Duration;

/// Once largest inputs of this many bytes have been rejected, and none has been valid, further ones are not
/// expected to be valid either.
const MOST_BYTES_IN_VAIN: usize = 16 << 20;

#[derive(Default)]
pub struct Tally {
    /// How many rounds were played.
    pub rounds: u64,
    /// The numbers of the rounds in which the solution was not run on a valid input.
    rounds_without_valid_input: Vec<u64>,
    pub compared: InputSizes,
    pub uncompared: InputSizes,
    /// How many short inputs the brute force declined.
    pub declined: u64,
    /// On how many inputs, not counting stored cases, the output was found to be right.
    judged: u64,
    /// Whether the brute force has answered any input. `brute_crash` is its first crash on an input of the stage
    /// `small`.
    has_brute_answered: bool,
    brute_crash: Option<Failure>,
    pub validator: ValidatorTally,
    /// How many inputs were made, not counting repeats.
    made: u64,
    /// How many new inputs a generator wrote, valid or not. `generated_repeats` is how many times it repeated an
    /// earlier input.
    pub generated: u64,
    pub generated_repeats: u64,
    /// For each rule or program that has rejected inputs: how many it rejected, the earliest round in which it
    /// did, and its reason in that round.
    rejections: BTreeMap<Rejector, (u64, u64, String)>,
    /// The runs on the largest inputs that were valid and broke no limit, keyed by the number of their round.
    pub largest: BTreeMap<u64, LargestRun>,
    /// The sizes and values that the format's valid inputs reached. `has_dealt_all_largest` is whether every one
    /// of the largest inputs was given a round.
    pub measures: Measures,
    pub has_dealt_all_largest: bool,
    /// If some shape gave no input that was both valid and large, the first reason for which its inputs were
    /// rejected.
    pub missed_largest: Option<Rejection>,
    /// The total length of the largest inputs that were made and then rejected.
    rejected_largest_bytes: usize,
    /// The slowest run in a fresh process, and the slowest in a fork. They are kept apart because their times are
    /// not comparable.
    pub slowest_fresh: Option<(Duration, TestInput)>,
    pub slowest_forked: Option<(Duration, TestInput)>,
    pub failure: Option<FailedRound>,
    pub doubtful: Option<FailedRound>,
    /// Whether the build with checks failed to finish on some input, so that an overflow may have gone unseen.
    pub has_gone_unchecked: bool,
    /// An input that failed in a fork, and passed in a fresh process.
    pub unrepeated_failure: Option<Input>,
    /// Whether the solution has broken a limit on an input with very many iterations of a loop that has no
    /// declared bound.
    pub has_doubt_of_many_rounds: bool,
    pub has_brute_overflowed: bool,
    /// Whether the solution or the brute force has used up a time limit on an input that turned out to be invalid.
    has_timed_out_on_invalid: bool,
    /// Whether every input that the format allows was tried.
    pub has_tried_all: bool,
    pub has_stage_sat_out: bool,
    pub has_brute_timed_out: bool,
    pub elapsed: Duration,
}

/// How many inputs the validator program has accepted and rejected, and whether it has run out of time.
#[derive(Default)]
pub struct ValidatorTally {
    pub accepted: u64,
    pub rejected: u64,
    pub too_slow: Option<Failure>,
    /// Whether it rejected all the short inputs that it was probed with. Its rejection of a reduced input then says
    /// nothing about the input at full size.
    pub rejects_short_inputs: bool,
}

#[derive(Clone)]
pub struct Round {
    /// The round's number in the whole search. `in_stage` is its number within its stage. Both count from 0.
    pub number: u64,
    pub in_stage: u64,
    /// The spec that the scheduler handed out, before any repeated or rejected input was replaced.
    pub spec: InputSpec,
}

/// A failure, and the input that it happened on.
#[derive(Clone)]
pub struct FailedRound {
    pub round: Round,
    /// The failing input. `None` if the generator failed, so that there is no input.
    pub test: Option<TestInput>,
    pub finding: Finding,
    pub doubt: Option<DoubtKind>,
    pub output: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    /// Whether this input replaced a repeated input. If so, which input it is depends on the earlier rounds.
    pub follows_repeat: bool,
}

impl FailedRound {
    pub fn of_broken_helper(round: Round, failure: Failure, input: Option<Box<Input>>) -> Self {
        let spec = round.spec.clone();
        Self {
            round,
            test: input.map(|input| TestInput {
                spec,
                input: *input,
                validity: Validity::NotAsked,
            }),
            finding: Finding { outcome: failure.into(), failed_check: None },
            doubt: None,
            output: Vec::new(),
            expected: None,
            follows_repeat: false,
        }
    }

    /// Makes a `FailedRound` of an evaluation that found a failure, whether certain or doubtful. Returns `None`
    /// for any other evaluation.
    pub fn of(round: Round, test: TestInput, evaluation: Evaluation) -> Option<Self> {
        let (finding, doubt) = match evaluation.conclusion {
            Conclusion::Failed(finding) => (*finding, None),
            Conclusion::Unsure(finding, kind) => (*finding, Some(kind)),
            _ => return None,
        };
        let Facts { plain, brute, validity, .. } = evaluation.facts;
        let expected = test.input.answer.as_deref().or(brute.answer()).map(Vec::from);
        let test = Some(TestInput { validity, ..test });
        Some(Self {
            round,
            test,
            finding,
            doubt,
            output: plain.output,
            expected,
            follows_repeat: false,
        })
    }
}

impl Tally {
    /// Whether a stage's inputs must be validated before any program runs on them, however slow the validator is.
    pub fn needs_validator_first(&self, stage: Stage) -> bool {
        // If single tests are sometimes invalid, then hundreds of them together nearly always are, and programs
        // often hang on an invalid input.
        let is_likely_invalid = stage == Stage::ManyTests && self.validator.rejected > 0;
        stage == Stage::Largest
            || is_likely_invalid
            || self.validator.accepted == 0
            || self.has_timed_out_on_invalid
    }

    /// How hard to try for the next largest input. If the format lacks some promise, the validator may reject
    /// nearly all of them, and each takes seconds to make and to validate. Every shape is still tried then, since
    /// one may happen to keep the promise, but first at a reduced size, and with no replacements.
    pub fn policy_for_largest(&self) -> Policy {
        let is_in_vain =
            self.largest.is_empty() && self.rejected_largest_bytes >= MOST_BYTES_IN_VAIN;
        let tries_reduced_first = is_in_vain && !self.validator.rejects_short_inputs;
        Policy { replaces_rejected: !is_in_vain, tries_reduced_first, ..Policy::INSIST }
    }

    pub fn add_repeats(&mut self, spec: &InputSpec, discarded: &Discarded) {
        if let Source::Generator(_) = spec.source {
            self.generated_repeats += discarded.repeats;
        }
    }

    /// Records a round in which no input was evaluated.
    pub fn add_round_without_input(&mut self, round: &Round, discarded: &Discarded) {
        self.add_discarded(round, discarded);
        self.rounds_without_valid_input.push(round.number);
        if round.spec.stage == Stage::Largest {
            self.missed_largest =
                self.missed_largest.take().or(discarded.rejections.first().cloned());
        }
    }

    pub fn add(
        &mut self,
        round: Round,
        discarded: &Discarded,
        test: TestInput,
        evaluation: Evaluation,
    ) {
        self.add_discarded(&round, discarded);
        self.add_facts(&test, &evaluation.facts);
        if evaluation.has_unrepeated_failure {
            self.unrepeated_failure.get_or_insert_with(|| test.input.clone());
        }
        match &evaluation.conclusion {
            Conclusion::Invalid(rejection) => {
                self.add_rejection(round.number, rejection);
                self.rounds_without_valid_input.push(round.number);
                self.has_timed_out_on_invalid |= evaluation.facts.plain.outcome.verdict()
                    == Verdict::TimeLimit
                    || matches!(evaluation.facts.brute, BruteRun::TimedOut(_));
            }
            Conclusion::Right | Conclusion::Survived => {
                if round.spec.stage == Stage::Largest {
                    self.add_largest(&round, discarded, &test, &evaluation.facts);
                }
                self.add_pass(test, &evaluation);
            }
            Conclusion::Failed(_) | Conclusion::Unsure(..) => {
                let follows_repeat = discarded.repeats > 0;
                if let Some(failed) = FailedRound::of(round, test, evaluation) {
                    self.add_failure(FailedRound { follows_repeat, ..failed });
                }
            }
        }
    }

    pub fn add_failure(&mut self, failed: FailedRound) {
        self.rounds = self.rounds.max(failed.round.number + 1);
        self.has_doubt_of_many_rounds |= failed.doubt == Some(DoubtKind::ManyRounds);
        let kept = if failed.doubt.is_some() { &mut self.doubtful } else { &mut self.failure };
        if kept.as_ref().is_none_or(|kept| failed.round.number < kept.round.number) {
            *kept = Some(failed);
        }
    }

    /// Records the validity of an input that was made outside the rounds, only to see whether the validator
    /// accepts any input.
    pub fn add_probe(&mut self, validity: &Validity) {
        self.made += 1;
        match validity {
            Validity::Valid => self.validator.accepted += 1,
            Validity::Invalid(rejection) => self.add_rejection(u64::MAX, rejection),
            _ => {}
        }
    }

    fn add_discarded(&mut self, round: &Round, discarded: &Discarded) {
        self.rounds = self.rounds.max(round.number + 1);
        self.add_repeats(&round.spec, discarded);
        if let Source::Generator(_) = round.spec.source {
            self.generated += discarded.rejected_lengths.len() as u64;
        }
        if round.spec.stage == Stage::Largest {
            self.rejected_largest_bytes += discarded.rejected_lengths.iter().sum::<usize>();
        }
        // Mutating a stored case often breaks a rule of the format. That is expected, so such rejections are not
        // counted.
        let is_mutated = round.spec.stage == Stage::Mutated;
        for rejection in &discarded.rejections {
            if !(is_mutated && matches!(rejection.by, Rejector::Format(_))) {
                self.made += 1;
                self.add_rejection(round.number, rejection);
            }
        }
    }

    fn add_rejection(&mut self, round: u64, rejection: &Rejection) {
        self.validator.rejected += u64::from(rejection.by == Rejector::Validator);
        let first = || (0, round, rejection.why.clone());
        let (count, earliest, why) =
            self.rejections.entry(rejection.by.clone()).or_insert_with(first);
        *count += 1;
        if round < *earliest {
            (*earliest, *why) = (round, rejection.why.clone());
        }
    }

    fn add_facts(&mut self, test: &TestInput, facts: &Facts) {
        self.made += 1;
        self.generated += u64::from(matches!(test.spec.source, Source::Generator(_)));
        match &facts.validity {
            Validity::Valid => self.validator.accepted += 1,
            Validity::TooSlow(failure) => self.validator.too_slow = Some(failure.clone()),
            _ => {}
        }
        let is_short = matches!(test.spec.stage, Stage::Small | Stage::Random);
        self.declined += u64::from(is_short && facts.brute == BruteRun::Declined);
        self.has_brute_answered |= facts.brute.answer().is_some();
        if let (BruteRun::Crashed(failure), Stage::Small) = (&facts.brute, test.spec.stage) {
            self.brute_crash.get_or_insert_with(|| failure.clone());
        }
        self.has_brute_overflowed |= facts.brute == BruteRun::Overflowed;
        self.has_gone_unchecked |= facts.checked.as_ref().is_some_and(|run| {
            !matches!(
                run.outcome.verdict(),
                Verdict::Accepted | Verdict::RuntimeError | Verdict::WrongAnswer
            )
        });
    }

    /// Records a passing run on one of the largest inputs. Each replacement of a rejected input follows its shape
    /// less closely, and may be much smaller. An input of less than a quarter of the first attempt's length does
    /// not count as large.
    fn add_largest(
        &mut self,
        round: &Round,
        discarded: &Discarded,
        test: &TestInput,
        facts: &Facts,
    ) {
        let bytes = test.input.text.len();
        if discarded.rejected_lengths.first().is_some_and(|&first| bytes < first / 4) {
            self.missed_largest =
                self.missed_largest.take().or(discarded.rejections.first().cloned());
            return;
        }
        let description = test.spec.describe(&test.input);
        let usage = facts.plain.outcome.usage;
        let is_judged = matches!(facts.ruling, Ruling::Right);
        let run = LargestRun { name: round.spec.name(), description, usage, is_judged };
        self.largest.insert(round.number, run);
    }

    fn add_pass(&mut self, test: TestInput, evaluation: &Evaluation) {
        let is_compared = matches!(evaluation.conclusion, Conclusion::Right);
        let sizes = if is_compared { &mut self.compared } else { &mut self.uncompared };
        sizes.count += 1;
        self.judged += u64::from(is_compared && !test.input.is_stored_case());
        let bytes = test.input.text.len() as u64;
        sizes.most_bytes = sizes.most_bytes.max(bytes);
        // A token and the space after it take two bytes, so a short input cannot beat the record.
        if bytes.div_ceil(2) > sizes.most_tokens {
            sizes.most_tokens =
                sizes.most_tokens.max(gridwalk_format::count_tokens(&test.input.text));
        }
        let cpu = evaluation.facts.plain.outcome.usage.cpu;
        let slowest =
            if evaluation.is_forked { &mut self.slowest_forked } else { &mut self.slowest_fresh };
        if slowest.as_ref().is_none_or(|(most, _)| cpu > *most) {
            *slowest = Some((cpu, test));
        }
    }

    /// Returns the number of rounds up to and including the failure, and how many of those rounds had a valid
    /// input.
    pub fn rounds_and_runs(&self) -> (u64, u64) {
        let rounds = self.failure.as_ref().map_or(self.rounds, |failed| failed.round.number + 1);
        let mut void =
            Vec::from_iter(self.rounds_without_valid_input.iter().filter(|&&round| round < rounds));
        void.sort();
        void.dedup();
        (rounds, rounds - void.len() as u64)
    }

    /// Reports on the rule or program that rejected the greatest share of inputs. The validator may not have seen
    /// every input, so its share is taken of the inputs that it saw.
    pub fn rejected(&self) -> Option<Rejected> {
        let asked = |by: &Rejector| match by {
            Rejector::Validator => self.validator.accepted + self.validator.rejected,
            _ => self.made,
        };
        let (by, (count, _, why)) = self
            .rejections
            .iter()
            .max_by_key(|(by, (count, ..))| count * 1000 / asked(by).max(1))?;
        Some(Rejected {
            count: *count,
            of: asked(by).max(*count),
            by: by.to_string(),
            why: why.clone(),
        })
    }

    /// Returns a JE if the validator has rejected every input that it saw. Then either the validator or the
    /// source of the inputs is wrong.
    pub fn fault_of_validator(&self) -> Option<Failure> {
        let (rejected, _, why) = self.rejections.get(&Rejector::Validator)?;
        let what = format!(
            "rejected every input that was made, {} in all: {why}",
            count(*rejected, "input")
        );
        (self.validator.accepted == 0).then(|| Failure::of_helper("validator", what))
    }

    /// Returns a JE if the brute force has crashed on a short input and has answered no input at all. A single
    /// crash may have been excused, since the input's values could be too large, but a brute force that never
    /// answers is broken.
    pub fn fault_of_brute_force(&self) -> Option<Failure> {
        if self.has_brute_answered { None } else { self.brute_crash.clone() }
    }

    /// Returns the reasons for `UNSURE` that concern the whole search. A doubtful failure on one input is
    /// reported separately.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        if let Some(rejection) = &self.missed_largest
            && self.has_dealt_all_largest
            && self.largest.is_empty()
        {
            let message =
                format!("no valid large input was made, so the limits were not tried: {rejection}");
            doubts.push(Doubt::new(DoubtKind::LimitNotReached, message));
        }
        if let Some(failure) = &self.validator.too_slow {
            let message = format!(
                "some inputs may be invalid, since {}; raise `helper-time-limit-ms`",
                failure.message
            );
            doubts.push(Doubt::new(DoubtKind::SlowValidator, message));
        }
        if let Some((_, _, why)) = self.rejections.get(&Rejector::Checker)
            && self.judged == 0
        {
            let message = format!("the checker accepted no output on a made input: {why}");
            doubts.push(Doubt::new(DoubtKind::NoAnswer, message));
        }
        doubts
    }
}
