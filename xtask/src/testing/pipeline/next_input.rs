//! The one way to the next valid input: make it, pass over repeats, validate it, and replace what is rejected.

use super::input::{Input, Rejection, Rejector};
use super::ledger::{Claim, Ticket};
use super::plan::Plan;
use super::programs::{Programs, Validity};
use super::spec::{InputSpec, Source};
use crate::judge::Failure;
use crate::report::Origin;
use anyhow::Result;
use gridwalk_choices::{Parameters, Random, mutate};

/// After this many repeats in a row, a stage is taken to have no more inputs. A generator's cost a process each.
const MOST_REPEATS: u64 = 2000;
const MOST_GENERATED_REPEATS: u64 = 200;
/// A rejected input is replaced this often, or until the rejected ones add up to this size.
const MOST_REJECTIONS: usize = 200;
const MOST_REJECTED_BYTES: usize = 8 << 20;
/// A format has already retried each input that it rejects.
const MOST_REJECTIONS_BY_FORMAT: usize = 3;

#[derive(Clone, Copy)]
pub struct Policy {
    /// If not, the validator is asked only about an input on which the solution fails.
    pub validates_first: bool,
    /// If not, a rejection ends the round, and the next round has its own try.
    pub replaces_rejected: bool,
}

impl Policy {
    /// For an input that is wanted by name, such as a largest one.
    pub const INSIST: Self = Self { validates_first: true, replaces_rejected: true };
}

pub struct Next {
    pub found: Found,
    pub discarded: Discarded,
}

pub enum Found {
    Input(Box<TestInput>),
    /// The generator or the validator is at fault, perhaps on this input.
    Broken(Failure, Option<Box<Input>>),
    /// Each try was rejected, or was a repeat that has no replacement.
    Nothing,
    /// The stage gives only repeats.
    StageIsSpent,
}

/// An input that is ready to be evaluated.
#[derive(Clone)]
pub struct TestInput {
    /// What it was made from. After a replacement, that is not the spec that was asked for.
    pub spec: InputSpec,
    pub input: Input,
    pub validity: Validity,
}

/// The inputs that were passed over on the way.
#[derive(Default)]
pub struct Discarded {
    pub repeats: u64,
    pub rejections: Vec<Rejection>,
    /// The length of each rejected input that was made.
    pub rejected_lengths: Vec<usize>,
}

pub enum Made {
    Input(Input),
    /// The format found no values that keep its rules. If it `is_final`, no others would do either.
    Rejected {
        rejection: Rejection,
        is_final: bool,
    },
    /// The generator is at fault.
    Broken(Failure),
}

/// With no `ticket`, repeats are allowed.
pub fn next_input(
    plan: &Plan,
    programs: &mut dyn Programs,
    mut spec: InputSpec,
    policy: Policy,
    mut ticket: Option<&mut Ticket>,
) -> Result<Next> {
    let mut discarded = Discarded::default();
    let found = loop {
        let (rejection, is_final) = match make(plan, programs, &spec.source, false)? {
            Made::Broken(failure) => break Found::Broken(failure, None),
            Made::Rejected { rejection, is_final } => (rejection, is_final),
            Made::Input(input) => {
                if let Some(ticket) = &mut ticket {
                    match ticket.claim(spec.stage, input.fingerprint) {
                        Claim::New => {}
                        _ if spec.is_handwritten() => drop(ticket.take_number()),
                        Claim::StageIsSpent => break Found::StageIsSpent,
                        Claim::Repeat => {
                            discarded.repeats += 1;
                            match spec.after_repeat(plan.sources.max_size) {
                                Some(_) if discarded.repeats >= most_repeats(&spec) => {
                                    ticket.declare_spent(spec.stage);
                                    break Found::StageIsSpent;
                                }
                                Some(replacement) => spec = replacement,
                                None => break Found::Nothing,
                            }
                            continue;
                        }
                    }
                }
                match validate(plan, programs, &input, policy.validates_first)? {
                    Validity::Broken(failure) => break Found::Broken(failure, Some(input.into())),
                    Validity::Invalid(rejection) => {
                        discarded.rejected_lengths.push(input.text.len());
                        (rejection, false)
                    }
                    validity => break Found::Input(TestInput { spec, input, validity }.into()),
                }
            }
        };
        discarded.rejections.push(rejection);
        let may_go_on = policy.replaces_rejected && !is_final && discarded.allow_another_try();
        match spec.after_rejection() {
            Some(replacement) if may_go_on => spec = replacement,
            _ => break Found::Nothing,
        }
    };
    Ok(Next { found, discarded })
}

fn most_repeats(spec: &InputSpec) -> u64 {
    if let Source::Generator(_) = spec.source { MOST_GENERATED_REPEATS } else { MOST_REPEATS }
}

impl Discarded {
    fn allow_another_try(&self) -> bool {
        let by_format = self.rejections.len() - self.rejected_lengths.len();
        self.rejections.len() < MOST_REJECTIONS
            && by_format < MOST_REJECTIONS_BY_FORMAT
            && self.rejected_lengths.iter().sum::<usize>() < MOST_REJECTED_BYTES
    }
}

/// The input's choices are kept only if it `is_recorded`.
pub fn make(
    plan: &Plan,
    programs: &mut dyn Programs,
    source: &Source,
    is_recorded: bool,
) -> Result<Made> {
    let sources = &plan.sources;
    let by_format = |parameters: &Parameters| {
        let Some(format) = sources.format() else {
            return Made::Broken(Failure::judge_error("there is no format"));
        };
        match format.generate(parameters, is_recorded) {
            Ok(generated) => Made::Input(generated.into()),
            Err(gridwalk_format::NoInput { place, message, is_final, .. }) => {
                let rejection = Rejection { by: Rejector::Format(place.to_string()), why: message };
                Made::Rejected { rejection, is_final }
            }
        }
    };
    Ok(match source {
        Source::Generator(parameters) => {
            programs.generate(parameters, is_recorded)?.map_or_else(Made::Broken, Made::Input)
        }
        Source::Format(parameters) => by_format(parameters),
        Source::Mutation { of, seed } => {
            let choices = mutate(&sources.corpus.choices[*of], &mut Random::new(*seed));
            by_format(&Parameters::Replay { size: u64::MAX, choices })
        }
        Source::Corpus(index) => Made::Input(sources.corpus.inputs[*index].clone()),
        Source::Enumeration(index) => {
            let text = sources.all_inputs.as_ref().map(|all| all[*index].clone());
            Made::Input(Input::new(text.unwrap_or_default(), Origin::Derived))
        }
    })
}

/// Asks whichever of the plan's validators apply. The validator program is left out unless it `asks_program`.
pub fn validate(
    plan: &Plan,
    programs: &mut dyn Programs,
    input: &Input,
    asks_program: bool,
) -> Result<Validity> {
    let validators = &plan.validators;
    if input.is_stored_case() {
        return Ok(Validity::NotAsked);
    }
    if input.origin == Origin::Generated
        && validators.holds_generator_to_format
        && let Some(format) = plan.sources.format()
        && let Err(violation) = format.validate(&String::from_utf8_lossy(&input.text))
    {
        let what = format!("wrote an input that breaks the format: {violation}");
        return Ok(Validity::Broken(Failure::of_helper("generator", what)));
    }
    // The solution's reads may be its very mistake, so they never reject an input from elsewhere.
    if input.origin == Origin::Derived
        && validators.asks_solution
        && let Some(rejection) = programs.check_own_rules(input)?
    {
        return Ok(Validity::Invalid(rejection));
    }
    if validators.has_program && asks_program {
        programs.validate(input)
    } else {
        Ok(Validity::NotAsked)
    }
}
