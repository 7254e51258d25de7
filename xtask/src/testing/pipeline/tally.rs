//! Adding up the rounds of a search, and what follows from them all.

use super::conclude::{Conclusion, Finding};
use super::evaluate::Evaluation;
use super::facts::Facts;
use super::input::{Input, Rejection, Rejector};
use super::next_input::{Discarded, TestInput};
use super::programs::{BruteRun, Validity};
use super::spec::{InputSpec, Source};
use super::stages::Stage;
use crate::judge::{Failure, Verdict};
use crate::report::{Doubt, DoubtKind, InputSizes, LargestRun, Rejected};
use crate::support::text::count;
use gridwalk_format::Measures;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Default)]
pub struct Tally {
    /// How many rounds were played, and those of them in which the solution met no valid input.
    pub rounds: u64,
    void_rounds: Vec<u64>,
    pub compared: InputSizes,
    pub uncompared: InputSizes,
    /// How many short inputs the brute force declined.
    pub declined: u64,
    /// How many made inputs an oracle has judged.
    judged: u64,
    /// Whether the brute force has answered any input, and its first crash on a short one.
    has_brute_answered: bool,
    brute_crash: Option<Failure>,
    pub validator: ValidatorTally,
    /// How many inputs were made, not counting repeats.
    made: u64,
    /// How many inputs a generator wrote that were new, and how many that were not.
    pub generated: u64,
    pub generated_repeats: u64,
    /// For each rejector, how many inputs it has rejected, and why it did in the earliest round.
    rejections: BTreeMap<Rejector, (u64, u64, String)>,
    /// The largest inputs that were valid and broke no limit, by round.
    pub largest: BTreeMap<u64, LargestRun>,
    /// What the valid inputs from a format held, and whether all its largest ones had their round.
    pub measures: Measures,
    pub has_dealt_all_largest: bool,
    /// Why some shape had no such input.
    pub missed_largest: Option<Rejection>,
    /// The slowest runs. A fork's time is not comparable with a fresh process's.
    pub slowest_fresh: Option<(Duration, TestInput)>,
    pub slowest_forked: Option<(Duration, TestInput)>,
    pub failure: Option<Hit>,
    pub doubtful: Option<Hit>,
    /// Whether the build with checks did not finish some input.
    pub has_gone_unchecked: bool,
    /// An input that failed in a fork, and passed in a fresh process.
    pub unrepeated_failure: Option<Input>,
    /// Whether an input in which a loop with no bound went round very often has broken a limit.
    pub has_doubt_of_many_rounds: bool,
    pub has_brute_overflowed: bool,
    pub has_timed_out_on_invalid: bool,
    /// Whether every input that the format allows was tried.
    pub has_tried_all: bool,
    pub has_stage_sat_out: bool,
    pub has_brute_timed_out: bool,
    pub elapsed: Duration,
}

/// What the validator program has said of made inputs.
#[derive(Default)]
pub struct ValidatorTally {
    pub accepted: u64,
    pub rejected: u64,
    pub too_slow: Option<Failure>,
}

#[derive(Clone)]
pub struct Round {
    /// In the search, and in its stage. Both count from 0.
    pub number: u64,
    pub in_stage: u64,
    /// As it was dealt, before any replacement.
    pub spec: InputSpec,
}

/// A failure, and the input that it happened on.
#[derive(Clone)]
pub struct Hit {
    pub round: Round,
    /// `None` if the generator failed.
    pub test: Option<TestInput>,
    pub finding: Finding,
    pub doubt: Option<DoubtKind>,
    pub output: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    /// Whether its input took the place of a repeat, so that it depends on the rounds before it.
    pub follows_repeat: bool,
}

impl Hit {
    pub fn of_broken_helper(round: Round, failure: Failure, input: Option<Box<Input>>) -> Self {
        let spec = round.spec.clone();
        Self {
            round,
            test: input.map(|input| TestInput {
                spec,
                input: *input,
                validity: Validity::NotAsked,
            }),
            finding: Finding { outcome: failure.into(), charge: None },
            doubt: None,
            output: Vec::new(),
            expected: None,
            follows_repeat: false,
        }
    }

    /// `None` unless the evaluation has a finding.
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
    pub fn add_repeats(&mut self, spec: &InputSpec, discarded: &Discarded) {
        if let Source::Generator(_) = spec.source {
            self.generated_repeats += discarded.repeats;
        }
    }

    /// For a round in which no input was evaluated.
    pub fn add_void(&mut self, round: &Round, discarded: &Discarded) {
        self.add_discarded(round, discarded);
        self.void_rounds.push(round.number);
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
                self.void_rounds.push(round.number);
                self.has_timed_out_on_invalid |=
                    evaluation.facts.plain.outcome.verdict() == Verdict::TimeLimit;
            }
            Conclusion::Right | Conclusion::Survived => {
                if round.spec.stage == Stage::Largest {
                    self.add_largest(&round, discarded, &test, &evaluation.facts);
                }
                self.add_pass(test, &evaluation);
            }
            Conclusion::Failed(_) | Conclusion::Unsure(..) => {
                let follows_repeat = discarded.repeats > 0;
                if let Some(hit) = Hit::of(round, test, evaluation) {
                    self.add_hit(Hit { follows_repeat, ..hit });
                }
            }
        }
    }

    pub fn add_hit(&mut self, hit: Hit) {
        self.rounds = self.rounds.max(hit.round.number + 1);
        self.has_doubt_of_many_rounds |= hit.doubt == Some(DoubtKind::ManyRounds);
        let kept = if hit.doubt.is_some() { &mut self.doubtful } else { &mut self.failure };
        if kept.as_ref().is_none_or(|kept| hit.round.number < kept.round.number) {
            *kept = Some(hit);
        }
    }

    /// For inputs that were made outside the rounds, only to see whether the validator accepts any.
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
        // A change to a case often breaks its format, which says nothing about the format.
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

    /// Each replacement of a rejected input strays further from its shape, and in the end it is no longer large.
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
        self.largest
            .insert(round.number, LargestRun { name: round.spec.name(), description, usage });
    }

    fn add_pass(&mut self, test: TestInput, evaluation: &Evaluation) {
        let is_compared = matches!(evaluation.conclusion, Conclusion::Right);
        let sizes = if is_compared { &mut self.compared } else { &mut self.uncompared };
        sizes.count += 1;
        self.judged += u64::from(is_compared && !test.input.is_stored_case());
        if test.input.text.len() as u64 > sizes.most_bytes {
            sizes.most_bytes = test.input.text.len() as u64;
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

    /// The rounds up to and including the failure, and how many of those had a valid input.
    pub fn rounds_and_runs(&self) -> (u64, u64) {
        let rounds = self.failure.as_ref().map_or(self.rounds, |hit| hit.round.number + 1);
        let mut void = Vec::from_iter(self.void_rounds.iter().filter(|&&round| round < rounds));
        void.sort();
        void.dedup();
        (rounds, rounds - void.len() as u64)
    }

    /// Whoever rejected the greatest share. The validator may not have seen every input, so its share is of those that it saw.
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

    /// JE, if the validator has rejected all that it saw. Either it or the source of the inputs is wrong.
    pub fn fault_of_validator(&self) -> Option<Failure> {
        let (rejected, _, why) = self.rejections.get(&Rejector::Validator)?;
        let what = format!(
            "rejected every input that was made, {} in all: {why}",
            count(*rejected, "input")
        );
        (self.validator.accepted == 0).then(|| Failure::of_helper("validator", what))
    }

    /// JE, if the brute force has crashed on short inputs and answered none. One crash is excused if values are large.
    pub fn fault_of_brute_force(&self) -> Option<Failure> {
        self.brute_crash.clone().filter(|_| !self.has_brute_answered)
    }

    /// What keeps a search with no failure from being a pass, beside a failure that is in doubt.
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
