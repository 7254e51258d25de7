//! Tests of the pipeline, with fake programs in place of real processes.

use super::brute_budget::BruteBudget;
use super::conclude::Conclusion;
use super::evaluate::test;
use super::input::{Assumptions, Input, Rejection, Rejector};
use super::ledger::Ledger;
use super::next_input::{Found, Policy, TestInput, next_input};
use super::plan::{CheckedBuild, Oracle, Plan, SelfChecks};
use super::programs::{BruteRun, Build, Programs, Run, Validity, Wait};
use super::spec::{InputSpec, Source};
use super::stages::Stage;
use super::tally::{Round, Tally};
use crate::judge::{Failure, Outcome, Verdict};
use crate::report::Origin;
use anyhow::Result;
use gridwalk_choices::{Mix, Parameters, Shape};
use std::time::Duration;

/// Fake programs, whose behaviour is described in a few words, such as "plain=RE validator=rejects". Whatever the
/// words do not mention goes well.
///
/// | Word | Values |
/// |---|---|
/// | `plain`, `checked`, `fork` | The run's verdict, or `other` for another output than the right one |
/// | `brute` | `answers`, `slow`, `declines`, `hangs`, `crashes` or `overflows`. With none, there is no brute force |
/// | `validator` | `accepts`, `rejects`, `odd` to reject even seeds, `slow` or `broken` |
/// | `checker` | `works`, `rejects` or `broken` |
/// | `input` | `guessed`, `unread`, `rounds`, `large`, `generated` |
/// | `seeds` | How many different inputs the generator has |
struct Pretend<'a> {
    words: &'a str,
    is_forking: bool,
    has_forked: bool,
    calls: Vec<&'static str>,
}

impl<'a> Pretend<'a> {
    fn new(words: &'a str) -> Self {
        Self { words, is_forking: words.contains("fork="), has_forked: false, calls: Vec::new() }
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.words.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    fn plan(&self) -> Plan {
        let has_checker = self.get("checker").is_some();
        let mut plan = Plan::default();
        plan.sources.max_size = 1000;
        plan.validators.has_program = self.get("validator").is_some();
        plan.oracle = match self.get("brute") {
            Some(_) => Oracle::BruteForce { has_checker },
            None if has_checker => Oracle::Checker,
            None => Oracle::None,
        };
        plan.checked_build = match self.words.contains("--checked") {
            true => CheckedBuild::Always,
            false => CheckedBuild::WhenUnjudged,
        };
        let is_randomised = self.words.contains("randomised");
        plan.self_checks =
            SelfChecks { compares_builds: !has_checker, is_randomised, ..SelfChecks::default() };
        plan
    }

    fn input(&self) -> TestInput {
        let (kind, round) = (self.get("input"), gridwalk_choices::Round { seed: 1, size: 1 });
        let (source, origin) = match kind {
            Some("generated") => (Source::Generator(Parameters::Random(round)), Origin::Generated),
            Some("large") => (Source::Format(Parameters::Random(round)), Origin::Derived),
            _ => (Source::Format(Parameters::Small(round)), Origin::Derived),
        };
        let assumptions = Assumptions {
            has_guesses: kind == Some("guessed"),
            has_unread_sentences: kind == Some("unread"),
            has_many_rounds: kind == Some("rounds"),
            has_many_tests: false,
        };
        let input = Input { assumptions, ..Input::new(b"1".into(), origin) };
        TestInput {
            spec: InputSpec { stage: Stage::Random, source },
            input,
            validity: Validity::NotAsked,
        }
    }
}

fn fault(verdict: Verdict) -> Failure {
    Failure::new(verdict, "as told")
}

impl Programs for Pretend<'_> {
    fn generate(&mut self, parameters: &Parameters, _: bool) -> Result<Result<Input, Failure>> {
        if let Parameters::Largest { .. } | Parameters::Mixed(_) = parameters {
            let is_reduced = matches!(parameters, Parameters::Mixed(Mix { is_reduced: true, .. }));
            self.calls.push(if is_reduced { "reduced" } else { "full" });
            // Only rising values end in an odd digit.
            let digit = if parameters.shape() == Shape::named("rising") { b'1' } else { b'0' };
            let text = vec![digit; if is_reduced { 100 } else { 5 << 20 }];
            return Ok(Ok(Input::new(text, Origin::Generated)));
        }
        self.calls.push("generate");
        let seeds = self.get("seeds").map_or(u64::MAX, |count| count.parse().unwrap());
        let number = parameters.round().unwrap().seed % seeds;
        Ok(Ok(Input::new(number.to_string().into(), Origin::Generated)))
    }

    fn check_own_rules(&mut self, _: &Input) -> Result<Option<Rejection>> {
        Ok(None)
    }

    fn validate(&mut self, input: &Input) -> Result<Validity> {
        self.calls.push("validate");
        let is_odd = input.text.last().is_some_and(|digit| digit % 2 == 1);
        Ok(match self.get("validator").unwrap() {
            "accepts" => Validity::Valid,
            "odd" if is_odd => Validity::Valid,
            "slow" => Validity::TooSlow(fault(Verdict::JudgeError)),
            "broken" => Validity::Broken(fault(Verdict::JudgeError)),
            _ => Validity::Invalid(Rejection { by: Rejector::Validator, why: "as told".into() }),
        })
    }

    fn run(&mut self, build: Build, _: &Input) -> Result<Run> {
        let name = if build == Build::Plain { "plain" } else { "checked" };
        self.calls.push(name);
        self.has_forked |= self.is_forking;
        Ok(match self.get(if self.is_forking { "fork" } else { name }) {
            None => Run { output: b"right".into(), ..Run::default() },
            Some("other") => Run { output: b"other".into(), ..Run::default() },
            Some(verdict) => Run { outcome: fault(verdict.parse()?).into(), ..Run::default() },
        })
    }

    fn brute_force(&mut self, _: &Input, _: Wait) -> Result<BruteRun> {
        self.calls.push("brute");
        Ok(match self.get("brute").unwrap() {
            "answers" => BruteRun::Answered { answer: b"right".into(), took: Duration::ZERO },
            "overflows" => BruteRun::Answered { answer: b"junk".into(), took: Duration::ZERO },
            "slow" => BruteRun::Answered { answer: b"right".into(), took: Duration::from_secs(1) },
            "declines" => BruteRun::Declined,
            "hangs" => BruteRun::TimedOut(fault(Verdict::JudgeError)),
            _ => BruteRun::Crashed(fault(Verdict::JudgeError)),
        })
    }

    fn does_brute_force_overflow(&mut self, _: &Input) -> Result<bool> {
        Ok(self.get("brute") == Some("overflows"))
    }

    fn judge_output(
        &mut self,
        _: &Input,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Outcome>> {
        let is_right = match self.get("checker") {
            None => answer == Some(output),
            Some("works") => output == b"right",
            Some("rejects") => false,
            Some(_) => return Ok(Some(fault(Verdict::JudgeError).into())),
        };
        Ok((!is_right).then(|| fault(Verdict::WrongAnswer).into()))
    }

    fn allow_forks(&mut self, is_allowed: bool) {
        self.is_forking = is_allowed;
    }

    fn take_has_forked(&mut self) -> bool {
        std::mem::take(&mut self.has_forked)
    }
}

fn in_words(conclusion: &Conclusion) -> String {
    match conclusion {
        Conclusion::Right => "right".into(),
        Conclusion::Survived => "survived".into(),
        Conclusion::Invalid(rejection) => format!("invalid by {}", rejection.by),
        Conclusion::Failed(finding) => finding.outcome.verdict().to_string(),
        Conclusion::Unsure(finding, kind) => {
            format!("{}? {}", finding.outcome.verdict(), kind.name())
        }
    }
}

#[test]
fn each_combination_of_facts_has_its_conclusion() {
    for (problem, expected) in [
        ("", "survived"),
        ("brute=answers", "right"),
        ("brute=answers plain=other", "WA"),
        ("checker=works", "right"),
        ("checker=works plain=other", "WA"),
        ("checker=broken", "JE"),
        ("plain=TLE brute=answers", "TLE"),
        // An overflow is a failure unless the output is known to be right.
        ("checked=RE", "RE"),
        ("checked=RE brute=declines", "RE"),
        ("checked=RE brute=answers", "right"),
        ("checked=RE brute=answers --checked", "RE"),
        ("checked=TLE", "survived"),
        // The solution is compared with itself only if nothing else can judge its output.
        ("checked=other", "WA"),
        ("checked=other randomised", "WA? randomised"),
        ("checked=other brute=answers", "right"),
        // The brute force is trusted less on inputs that it was not written for.
        ("brute=hangs input=generated", "JE"),
        ("brute=hangs", "survived"),
        ("brute=crashes", "JE"),
        ("brute=crashes input=large", "survived"),
        ("brute=crashes input=guessed", "survived"),
        ("brute=crashes validator=rejects", "invalid by the validator"),
        ("brute=overflows input=large", "survived"),
        // If the validator rejects an input, a failure on it does not count. If it accepts, guessed values raise
        // no doubt.
        ("plain=RE validator=rejects", "invalid by the validator"),
        ("plain=RE validator=broken", "JE"),
        ("plain=RE validator=slow", "JE"),
        ("plain=RE validator=accepts input=guessed", "RE"),
        ("plain=RE input=guessed", "RE? guessed-values"),
        ("plain=RE input=unread", "RE? unread-sentences"),
        ("plain=RE validator=accepts input=unread", "RE"),
        ("brute=crashes input=unread", "survived"),
        ("plain=other brute=answers input=guessed", "WA? guessed-values"),
        ("plain=TLE input=rounds", "TLE? many-rounds"),
        ("plain=RE input=rounds", "RE"),
        ("brute=answers checker=rejects", "invalid by the checker"),
        ("brute=answers checker=rejects plain=RE", "RE"),
        ("brute=answers checker=rejects input=generated", "WA"),
        // A failure in a fork counts only if a fresh process fails too.
        ("fork=RE brute=answers", "right"),
        ("fork=RE plain=MLE", "MLE"),
    ] {
        let programs = &mut Pretend::new(problem);
        let (plan, input) = (programs.plan(), programs.input());
        let evaluation = test(&plan, programs, &input, &BruteBudget::patient(), None).unwrap();
        assert_eq!(in_words(&evaluation.conclusion), expected, "{problem}");
    }
}

#[test]
fn no_program_is_run_in_vain() {
    for (problem, expected) in [
        ("brute=answers validator=accepts", "plain brute plain brute"),
        ("plain=TLE brute=answers", "plain plain"),
        ("brute=hangs input=large", "plain brute checked plain checked"),
    ] {
        let programs = &mut Pretend::new(problem);
        let (plan, input, budget) = (programs.plan(), programs.input(), BruteBudget::brief());
        for _ in 0..2 {
            test(&plan, programs, &input, &budget, None).unwrap();
        }
        assert_eq!(programs.calls.join(" "), expected, "{problem}");
    }
}

/// Plays some rounds on a generator's inputs. Returns a character for each round: `i` if it had an input, `-` if
/// it had none, `!` if a helper failed, and `.` if the stage had run out of inputs.
fn play(problem: &str, policy: Policy, rounds: u64) -> (String, Tally) {
    let programs = &mut Pretend::new(problem);
    let (plan, ledger, mut tally) = (programs.plan(), Ledger::default(), Tally::default());
    let mut fates = String::new();
    for number in 0..rounds {
        let parameters = Parameters::Random(gridwalk_choices::Round { seed: number, size: 1 });
        let spec = InputSpec { stage: Stage::Random, source: Source::Generator(parameters) };
        let next =
            next_input(&plan, programs, spec.clone(), policy, Some(&mut ledger.ticket(number)))
                .unwrap();
        let (round, discarded) = (Round { number, in_stage: number, spec }, next.discarded);
        fates.push(match next.found {
            Found::Input(input) => {
                let evaluation =
                    test(&plan, programs, &input, &BruteBudget::patient(), None).unwrap();
                tally.add(round, &discarded, *input, evaluation);
                'i'
            }
            Found::Nothing => {
                tally.add_round_without_input(&round, &discarded);
                '-'
            }
            Found::Broken(..) => '!',
            Found::StageIsSpent => '.',
        });
    }
    (fates, tally)
}

#[test]
fn repeats_and_rejections_have_one_policy() {
    let once = Policy { validates_first: true, replaces_rejected: false, ..Policy::INSIST };
    let lazily = Policy { validates_first: false, replaces_rejected: false, ..Policy::INSIST };
    for (problem, policy, expected) in [
        ("", once, "iiiii"),
        ("seeds=3", once, "iii.."),
        ("validator=odd", once, "-i-i-"),
        ("validator=odd", lazily, "iiiii"),
        ("validator=odd", Policy::INSIST, "iiiii"),
        ("validator=rejects", Policy::INSIST, "-----"),
        ("validator=broken", once, "!!!!!"),
    ] {
        assert_eq!(play(problem, policy, 5).0, expected, "{problem}");
    }
}

#[test]
fn a_search_with_no_failure_is_not_always_a_pass() {
    for (problem, expected) in [
        ("validator=odd", "pass after 2"),
        ("validator=rejects", "JE"),
        ("validator=slow", "slow-validator"),
    ] {
        let (_, tally) = play(
            problem,
            Policy { validates_first: true, replaces_rejected: false, ..Policy::INSIST },
            5,
        );
        let found = match (tally.fault_of_validator(), tally.doubts().first()) {
            (Some(failure), _) => failure.verdict.to_string(),
            (None, Some(doubt)) => doubt.kind.name().into(),
            (None, None) => format!("pass after {}", tally.rounds_and_runs().1),
        };
        assert_eq!(found, expected, "{problem}");
    }
}

/// Plays a round for each of some shapes, with a validator that accepts only rising values. Returns the sizes of
/// the inputs that were made, and how many largest inputs passed.
fn play_largest(shapes: &[&str], time_allowed: Option<Duration>) -> (String, usize) {
    let programs = &mut Pretend::new("validator=odd");
    let (plan, mut tally) = (programs.plan(), Tally::default());
    for (name, number) in shapes.iter().zip(0..) {
        let parameters = Parameters::Largest { shape: Shape::named(name).unwrap(), attempt: 0 };
        let spec = InputSpec { stage: Stage::Largest, source: Source::Generator(parameters) };
        let policy = Policy { time_allowed, ..tally.policy_for_largest() };
        let next = next_input(&plan, programs, spec.clone(), policy, None).unwrap();
        let round = Round { number, in_stage: number, spec };
        if let Found::Input(input) = next.found {
            let evaluation = test(&plan, programs, &input, &BruteBudget::none(), None).unwrap();
            tally.add(round, &next.discarded, *input, evaluation);
        } else {
            tally.add_round_without_input(&round, &next.discarded);
        }
    }
    programs.calls.retain(|call| ["reduced", "full"].contains(call));
    (programs.calls.join(" "), tally.largest.len())
}

#[test]
fn a_rejected_input_is_not_replaced_once_its_time_is_up() {
    assert_eq!(play_largest(&["least"], Some(Duration::MAX)).0, "full full");
    assert_eq!(play_largest(&["least"], Some(Duration::ZERO)).0, "full");
}

#[test]
fn while_all_the_largest_inputs_are_rejected_further_shapes_are_first_tried_at_a_reduced_size() {
    let shapes = ["greatest", "random", "least", "equal", "rising", "falling"];
    let made = ["full full", "full full", "reduced", "reduced", "reduced full", "full full"];
    assert_eq!(play_largest(&shapes, None), (made.join(" "), 1));
}

#[test]
fn a_slow_validator_still_goes_first_where_an_invalid_input_would_cost_more() {
    for (problem, validates_first, expected) in [
        ("validator=accepts", true, [false, false]),
        ("validator=odd", true, [false, true]),
        ("validator=odd plain=TLE", false, [true, true]),
        ("validator=odd brute=hangs", false, [true, true]),
    ] {
        let policy = Policy { validates_first, replaces_rejected: false, ..Policy::INSIST };
        let (_, tally) = play(problem, policy, 2);
        let stages = [Stage::Random, Stage::ManyTests];
        assert_eq!(stages.map(|stage| tally.needs_validator_first(stage)), expected, "{problem}");
    }
}

#[test]
fn a_generators_rejected_inputs_count_as_new_ones() {
    let once = Policy { replaces_rejected: false, ..Policy::INSIST };
    assert_eq!(play("validator=odd", once, 5).1.generated, 5);
}

#[test]
fn the_most_tokens_need_not_be_in_the_longest_input() {
    let programs = &mut Pretend::new("");
    let (plan, mut tally) = (programs.plan(), Tally::default());
    for (text, number) in ["1000000000", "1 2 3"].into_iter().zip(0..) {
        let mut input = programs.input();
        input.input.text = text.into();
        let evaluation = test(&plan, programs, &input, &BruteBudget::none(), None).unwrap();
        let round = Round { number, in_stage: number, spec: input.spec.clone() };
        tally.add(round, &Default::default(), input, evaluation);
    }
    assert_eq!((tally.uncompared.most_bytes, tally.uncompared.most_tokens), (10, 3));
}

#[test]
fn a_largest_input_is_recorded_as_judged_only_if_its_output_was() {
    for (problem, is_judged) in [("", false), ("checker=works", true)] {
        let programs = &mut Pretend::new(problem);
        let (plan, mut input, mut tally) = (programs.plan(), programs.input(), Tally::default());
        input.spec.stage = Stage::Largest;
        let evaluation = test(&plan, programs, &input, &BruteBudget::none(), None).unwrap();
        let round = Round { number: 0, in_stage: 0, spec: input.spec.clone() };
        tally.add(round, &Default::default(), input, evaluation);
        assert_eq!(tally.largest[&0].is_judged, is_judged, "{problem}");
    }
}

#[test]
fn a_smaller_input_asks_no_more_of_the_brute_force() {
    let round = gridwalk_choices::Round { seed: 1, size: 9 };
    for parameters in [Parameters::ManyTests(round), Parameters::Near(round, 64)] {
        let spec = InputSpec { stage: Stage::Random, source: Source::Generator(parameters) };
        assert!(spec.smaller().unwrap().brute_duty() == spec.brute_duty());
    }
}

#[test]
fn a_wrong_answer_in_a_fork_is_confirmed_though_the_brute_forces_budget_has_run_out() {
    let programs = &mut Pretend::new("fork=other plain=other checked=other brute=slow");
    let (plan, input) = (programs.plan(), programs.input());
    let evaluation = test(&plan, programs, &input, &BruteBudget::brief(), None).unwrap();
    assert_eq!(in_words(&evaluation.conclusion), "WA");
}
