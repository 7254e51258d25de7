//! The cases that `check` gets from a generator: first the cases that the generator defines by name, and then
//! random ones.

use super::brute_budget::BruteBudget;
use super::conclude::Conclusion;
use super::evaluate::{self, Evaluation};
use super::input::{Input, Rejection};
use super::ledger::{Ledger, Ticket};
use super::next_input::{Found, Policy, TestInput, next_input};
use super::plan::Oracle;
use super::planning::Pipeline;
use super::processes::Processes;
use super::spec::InputSpec;
use crate::judge::{Case, Evidence, Excerpt, Failure, Outcome};
use anyhow::Result;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One problem's generated cases. All the worker threads share this value.
pub struct GeneratedCases<'a> {
    pipeline: &'a Pipeline<'a>,
    specs: Vec<InputSpec>,
    ledger: Ledger,
    budget: BruteBudget,
    new_inputs: AtomicU64,
    repeats: AtomicU64,
}

pub enum GeneratedCase {
    Judged {
        outcome: Box<Outcome>,
        /// The case's files, which are overwritten by this worker's next case. `None` if the generator wrote no
        /// input.
        case: Option<Case>,
    },
    /// The brute force declined even the smallest input of this seed.
    Declined,
    /// The case's seed gave only inputs that earlier cases have had already.
    Repeat,
}

impl<'a> GeneratedCases<'a> {
    pub fn new(pipeline: &'a Pipeline<'a>) -> Self {
        let sources = &pipeline.plan.sources;
        let mut specs = Vec::new();
        if sources.generator.is_some() && pipeline.gaps.no_brute_force.is_none() {
            let count = pipeline.builds.prepared.problem.settings.random_cases;
            specs = [sources.named_specs(), sources.random_specs(1..1 + count)].concat();
        }
        let (new_inputs, repeats) = Default::default();
        Self {
            pipeline,
            specs,
            ledger: Ledger::default(),
            budget: BruteBudget::patient(),
            new_inputs,
            repeats,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.specs.iter().map(InputSpec::name).collect()
    }

    /// Gives up a case without making it. Each case waits for the cases before it, so for every case, in order,
    /// the caller must call this method, [`Self::judge`] or [`Self::make_only`].
    pub fn skip(&self, index: usize) {
        drop(self.ledger.ticket(index as u64));
    }

    /// Makes a case's input without judging it, for a case that `--only` leaves out. Repeated inputs are
    /// replaced, so a later case gets the same input as in a full run only if the earlier inputs have been made
    /// too.
    pub fn make_only(&self, index: usize, programs: &mut Processes) -> Result<()> {
        let policy = Policy { validates_first: false, replaces_rejected: false, ..Policy::INSIST };
        let (spec, mut ticket) = (self.specs[index].clone(), self.ledger.ticket(index as u64));
        next_input(&self.pipeline.plan, programs, spec, policy, Some(&mut ticket)).map(drop)
    }

    pub fn judge(&self, index: usize, programs: &mut Processes) -> Result<GeneratedCase> {
        self.judge_with(Some(self.ledger.ticket(index as u64)), index, programs)
    }

    /// Judges a case even if its input repeats an earlier case's. This is for a case that the user has asked for
    /// by name.
    pub fn judge_though_repeated(
        &self,
        index: usize,
        programs: &mut Processes,
    ) -> Result<GeneratedCase> {
        self.judge_with(None, index, programs)
    }

    fn judge_with(
        &self,
        mut ticket: Option<Ticket>,
        index: usize,
        programs: &mut Processes,
    ) -> Result<GeneratedCase> {
        let (plan, mut spec) = (&self.pipeline.plan, self.specs[index].clone());
        loop {
            let test = match self.find_input(spec, ticket.take(), programs)? {
                Ok(test) => test,
                Err(ending) => return Ok(ending),
            };
            let Evaluation { facts, conclusion, .. } =
                evaluate::test(plan, programs, &test, &self.budget, None)?;
            let mut outcome = match conclusion {
                Conclusion::Failed(finding) | Conclusion::Unsure(finding, _) => finding.outcome,
                Conclusion::Invalid(rejection) => rejected(&rejection).into(),
                Conclusion::Survived if plan.oracle != Oracle::AnyOutputWillDo => {
                    match test.spec.smaller() {
                        Some(smaller) if plan.sources.has_kit_generator() => {
                            spec = smaller;
                            continue;
                        }
                        _ if test.spec.is_handwritten() => {
                            Failure::of_helper("brute force", "declined a named case").into()
                        }
                        _ => return Ok(GeneratedCase::Declined),
                    }
                }
                Conclusion::Right | Conclusion::Survived => facts.plain.outcome.clone(),
            };
            add_texts(&mut outcome.evidence, &test.input, &facts.plain.output);
            let case = Some(programs.case_of(&test.input, facts.brute.answer())?);
            return Ok(GeneratedCase::Judged { outcome: outcome.into(), case });
        }
    }

    /// Makes and validates a case's input. If there is no input to run, the inner `Err` is the case's final
    /// result.
    fn find_input(
        &self,
        spec: InputSpec,
        mut ticket: Option<Ticket>,
        programs: &mut Processes,
    ) -> Result<Result<TestInput, GeneratedCase>> {
        let next =
            next_input(&self.pipeline.plan, programs, spec, Policy::INSIST, ticket.as_mut())?;
        self.repeats.fetch_add(next.discarded.repeats, Relaxed);
        self.new_inputs.fetch_add(next.discarded.rejected_lengths.len() as u64, Relaxed);
        let (failure, input) = match (next.found, next.discarded.rejections.first()) {
            (Found::Input(test), _) => {
                self.new_inputs.fetch_add(1, Relaxed);
                return Ok(Ok(*test));
            }
            (Found::Broken(failure, input), _) => (failure, input),
            (Found::Nothing | Found::StageIsSpent, Some(rejection)) => (rejected(rejection), None),
            (Found::Nothing | Found::StageIsSpent, None) => return Ok(Err(GeneratedCase::Repeat)),
        };
        let mut outcome = Outcome::from(failure);
        if let Some(input) = &input {
            add_texts(&mut outcome.evidence, input, &[]);
        }
        let case = input.map(|input| programs.case_of(&input, None)).transpose()?;
        Ok(Err(GeneratedCase::Judged { outcome: outcome.into(), case }))
    }

    pub fn note_on_repeats(&self) -> Option<String> {
        if self.pipeline.plan.sources.has_kit_generator() {
            return None;
        }
        super::findings::note_on_repeats(self.new_inputs.load(Relaxed), self.repeats.load(Relaxed))
    }
}

fn rejected(rejection: &Rejection) -> Failure {
    let Rejection { by, why } = rejection;
    Failure::of_helper("generator", format!("wrote an input that {by} rejects: {why}"))
}

fn add_texts(evidence: &mut Evidence, input: &Input, output: &[u8]) {
    evidence.input = Excerpt::of_bytes(&input.text);
    if evidence.output.is_empty() {
        evidence.output = Excerpt::of_bytes(output);
    }
}
