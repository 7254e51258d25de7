//! Making an input by a format.
//!
//! `writer.rs` walks the format, and makes each value in three steps:
//!
//! 1. `rules/` says which values the bounds, rules and promises that follow still allow.
//! 2. `shapes/` plans one of those, by the input's shape or by chance.
//! 3. `rules/` mends that value if it must, which also serves for a value from an edited choice sequence.
//!
//! If a rule breaks all the same, `retrying.rs` has that item or round drawn again.

mod lists;
mod retrying;
mod rules;
mod shapes;
mod text;
mod words;
mod writer;

pub use rules::RuleBook;

use crate::limits::{Limits, Plan};
use crate::model::Model;
use crate::parse::{Measures, Violation};
use crate::syntax::{Place, Value};
use crate::walk::{Fault, FaultKind, Walk};
use gridwalk_choices::{ChoiceSequence, ChoiceSource, Parameters, Style};
use shapes::Shaper;
use writer::Writer;

/// How many steps may be undone in making one input. A few more are allowed for each step that is kept.
const SPARE_STEPS: u64 = 1_000_000;
/// Each smaller attempt at the same input may undo fewer steps, down to this many.
const FEWEST_SPARE_STEPS: u64 = 10_000;
/// A large input that cannot be made is tried again with its sizes this many times smaller.
const LOWERED_BY: u64 = 4;

/// A valid input.
pub struct Written {
    pub text: Vec<u8>,
    pub choices: ChoiceSequence,
    pub measures: Measures,
}

/// Why no input was made.
#[derive(Clone, Debug)]
pub struct NoInput {
    pub place: Place,
    pub message: String,
    /// Whether another try with other values would fail too.
    pub is_final: bool,
    /// Whether the input went over the limit on bytes or on steps.
    pub(crate) is_too_large: bool,
}

impl From<Fault> for NoInput {
    fn from(Fault { place, message, kind }: Fault) -> Self {
        let is_final = !matches!(kind, FaultKind::Broken(_));
        Self { place, message, is_final, is_too_large: kind == FaultKind::TooLarge }
    }
}

/// The parts of a format that make its inputs.
pub struct Generator<'f> {
    pub model: &'f Model,
    pub limits: &'f Limits,
    pub rules: &'f RuleBook,
    /// Whether no valid input is known, not even a short one.
    pub seems_impossible: bool,
    pub is_cancelled: &'f dyn Fn() -> bool,
}

impl Generator<'_> {
    /// Makes an input in which no size is more than `size` above its least value. If a large input cannot be made,
    /// it is tried again with smaller sizes.
    pub fn generate(
        &self,
        parameters: &Parameters,
        mut size: u64,
        is_recorded: bool,
    ) -> Result<Written, NoInput> {
        // If short inputs fail after hundreds of tries, a few more tries at a large one are unlikely to help.
        let is_hopeless = self.seems_impossible && size == u64::MAX;
        let mut spare_steps = if is_hopeless { FEWEST_SPARE_STEPS } else { SPARE_STEPS };
        let mut first_failure = None;
        loop {
            let mut source = ChoiceSource::new(parameters, is_recorded);
            let shaper = Shaper::new(self.model, self.limits, parameters, size, &mut source);
            let greatest = greatest_size(shaper.plan()).min(size);
            let is_large = matches!(source.style, Style::Largest(_));
            let failure = match self.write(Writer::new(self, source, shaper, spare_steps)) {
                Ok(written) => return Ok(written),
                Err(failure) => failure,
            };
            let may_be_lowered = if failure.is_too_large {
                greatest > 1000
            } else {
                is_large && !failure.is_final && greatest > 0
            };
            let failure = first_failure.take().unwrap_or(failure);
            if !may_be_lowered {
                return Err(NoInput { is_final: failure.is_final || is_large, ..failure });
            }
            first_failure = Some(failure);
            size = greatest / LOWERED_BY;
            spare_steps = (spare_steps / LOWERED_BY).max(FEWEST_SPARE_STEPS);
        }
    }

    /// Writes an input that has exactly these values, which are in the order of reading.
    pub fn write_script(&self, script: Vec<Value>, is_recorded: bool) -> Result<Written, NoInput> {
        let parameters = Parameters::Random(gridwalk_choices::Round { seed: 0, size: 0 });
        let source = ChoiceSource::new(&parameters, is_recorded);
        self.write(Writer::new(self, source, Shaper::plain(self.model), 0).following(script))
    }

    /// Runs the writer, and then parses the finished text. That measures the input, and makes sure that an invalid
    /// one is never returned.
    fn write(&self, writer: Writer) -> Result<Written, NoInput> {
        let tree = &self.model.tree;
        let mut walk = Walk::new(tree, writer, self.is_cancelled);
        walk.run().map_err(|fault| NoInput::from(*fault))?;
        let (text, choices) = walk.into_side().finish();
        match tree.measure(str::from_utf8(&text).unwrap_or_default(), self.limits.comparisons()) {
            Ok(measures) => Ok(Written { text, choices, measures }),
            Err(Violation { rule, message, .. }) => {
                let place = rule.unwrap_or_else(|| tree.body[tree.body.len() - 1].place.clone());
                Err(NoInput { place, message, is_final: false, is_too_large: false })
            }
        }
    }
}

fn greatest_size(plan: &Plan) -> u64 {
    let planned = plan.sizes.iter().filter(|&&size| size < i128::MAX).max();
    planned.map_or(0, |&size| size.clamp(0, u64::MAX.into()) as u64)
}
