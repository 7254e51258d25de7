//! Getting the next valid input: make an input, skip it if it is a repeat, validate it, and replace it if it is
//! rejected.

use super::input::{Input, Rejection, Rejector};
use super::ledger::{Claim, Ticket};
use super::plan::Plan;
use super::programs::{Programs, Validity};
use super::spec::{InputSpec, Source};
use crate::judge::Failure;
use crate::report::Origin;
use anyhow::Result;
use gridwalk_choices::{Parameters, Random, mutate};
use gridwalk_exec::Stopwatch;
use std::time::Duration;

/// After this many repeated inputs in a row, a stage is taken to have run out of inputs. The limit for a
/// generator is lower, because each of its inputs may cost a process.
const MOST_REPEATS: u64 = 2000;
const MOST_GENERATED_REPEATS: u64 = 200;
/// Rejected inputs are replaced until there have been this many rejections, or until the rejected inputs add up
/// to `MOST_REJECTED_BYTES`.
const MOST_REJECTIONS: usize = 200;
const MOST_REJECTED_BYTES: usize = 8 << 20;
/// Fewer rejections are allowed when the format itself fails to make an input, since it has already retried
/// before it gives up.
const MOST_REJECTIONS_BY_FORMAT: usize = 3;

#[derive(Clone, Copy)]
pub struct Policy {
    /// Whether the validator program sees an input before the solution does. If not, it is run only after a
    /// failure.
    pub validates_first: bool,
    /// Whether a rejected input is replaced by another. If not, a rejection ends the round.
    pub replaces_rejected: bool,
    /// The time that finding an input may take, if that is limited. The first attempt is always made, but a
    /// rejected input is replaced only if another attempt is likely to end within this time.
    pub time_allowed: Option<Duration>,
    /// Whether the validator is first shown a largest input's shape at a reduced size. If it rejects that, the
    /// input is not made at full size.
    pub tries_reduced_first: bool,
}

impl Policy {
    /// Validates first, and replaces rejected inputs. This is for a particular input that must be made, such as
    /// one of the largest.
    pub const INSIST: Self = Self {
        validates_first: true,
        replaces_rejected: true,
        time_allowed: None,
        tries_reduced_first: false,
    };
}

pub struct Next {
    pub found: Found,
    pub discarded: Discarded,
}

pub enum Found {
    Input(Box<TestInput>),
    /// The generator or the validator has failed. The second field is the input, if one was made.
    Broken(Failure, Option<Box<Input>>),
    /// No input was found: every attempt was rejected, or was a repeat that cannot be replaced.
    Nothing,
    /// The stage has run out of new inputs, and gives only repeats.
    StageIsSpent,
}

/// An input that is ready to be evaluated.
#[derive(Clone)]
pub struct TestInput {
    /// What the input was made from. If the input replaces a rejected or repeated one, this is not the spec that
    /// was asked for.
    pub spec: InputSpec,
    pub input: Input,
    pub validity: Validity,
}

/// The repeated and rejected inputs that were skipped before an input was found.
#[derive(Default)]
pub struct Discarded {
    pub repeats: u64,
    pub rejections: Vec<Rejection>,
    /// The length in bytes of each rejected input. A rejection by the format has no entry, since no input was
    /// made.
    pub rejected_lengths: Vec<usize>,
}

pub enum Made {
    Input(Input),
    /// The format found no values that satisfy its rules. `is_final` means that trying other values would not
    /// help.
    Rejected {
        rejection: Rejection,
        is_final: bool,
    },
    /// The generator is at fault.
    Broken(Failure),
}

/// Makes a valid input from `spec`, or from a replacement for it. `ticket` is used to skip inputs that have been
/// tried already. Without a ticket, repeats are allowed.
pub fn next_input(
    plan: &Plan,
    programs: &mut dyn Programs,
    mut spec: InputSpec,
    policy: Policy,
    mut ticket: Option<&mut Ticket>,
) -> Result<Next> {
    let mut discarded = Discarded::default();
    if policy.tries_reduced_first
        && let Some(reduced) = spec.reduced()
        && let Made::Input(input) = make(plan, programs, &reduced.source, false)?
        && let Validity::Invalid(rejection) =
            validate(plan, programs, &input, policy.validates_first)?
    {
        discarded.rejections.push(rejection);
        discarded.rejected_lengths.push(input.text.len());
        return Ok(Next { found: Found::Nothing, discarded });
    }
    let stopwatch = Stopwatch::start();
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
        let elapsed = stopwatch.elapsed();
        let after_another_try = elapsed + elapsed / discarded.rejections.len() as u32;
        let has_time = policy.time_allowed.is_none_or(|allowed| after_another_try < allowed);
        let may_go_on =
            policy.replaces_rejected && !is_final && has_time && discarded.allow_another_try();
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

/// Makes one input from `source`, without validating it. The input's choices are kept only if `is_recorded` is
/// set.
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
    let mut made = match source {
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
    };
    if let (Made::Input(input), Some(format)) = (&mut made, &sources.format) {
        input.assumptions.has_unread_sentences =
            input.origin == Origin::Derived && !format.unread_sentences.is_empty();
    }
    Ok(made)
}

/// Checks an input in each way that the plan provides. The problem's validator program is run only if
/// `asks_program` is set.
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
    // The solution's bug may be in the very way that it reads its input. So its own rules may reject only inputs
    // that were made from its format, and never a generator's or a user's input.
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
