//! A format that is ready for use, and what a report needs to know of it.

use crate::generate::{Generator, NoInput, RuleBook, Written};
use crate::infer::Mismatch;
use crate::limits::{Limits, Reach, Room};
use crate::model::{Model, Role, Sized};
use crate::parse::{Measures, Notes, Tally, Violation};
use crate::syntax::*;
use crate::{MANY_ROUNDS, MOST_BYTES, MOST_SIZES};
use gridwalk_choices::{Balance, ChoiceSequence, Parameters, Round, Shape};
use std::fmt;
use std::sync::Arc;

/// A test counts as large from this size on. Statements seldom bound the sum of smaller sizes.
const LARGE_TEST: i128 = 1000;

/// A syntax tree that has been checked against the samples, and is ready to generate and validate inputs.
pub struct Format {
    pub(crate) model: Arc<Model>,
    limits: Limits,
    rules: RuleBook,
    /// Whether there is no valid sample, and no short input could be made either.
    seems_impossible: bool,
    pub(crate) is_cancelled: Box<dyn Fn() -> bool + Send + Sync>,
}

/// An input, and what a report needs to know of it.
pub struct Generated {
    pub text: Vec<u8>,
    /// The choices that give this input again. It is empty unless the caller asked for them to be recorded.
    pub sequence: ChoiceSequence,
    pub measures: Measures,
    /// A few words for the input's shape or its aim. It is `None` for a random input, or a mix of shapes.
    pub shape: Option<String>,
    /// The sizes that the input really has, as in "t = 10, n up to 20000 (200000 in all)".
    pub sizes: String,
    /// Whether the input has a value with no bounds, which was guessed from the samples.
    pub has_guesses: bool,
    /// Whether a loop with no bound goes round more often than in any sample.
    pub has_many_rounds: bool,
    /// Whether the input has several large tests, while the format states no bound on their sum.
    pub has_many_tests: bool,
}

impl SyntaxTree {
    /// Makes a format of this tree, if every sample fits it.
    pub fn infer(self, samples: &[&str]) -> Result<Format, Mismatch> {
        Format::new(self, Self::clone, samples, !samples.is_empty())
    }

    /// As [`SyntaxTree::infer`], for a tree that allows only some of the problem's inputs. The samples must have
    /// its structure, but may break its bounds and rules.
    pub fn infer_loosely(self, samples: &[&str]) -> Result<Format, Mismatch> {
        Format::new(self, Self::loosened, samples, false)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.model.tree.fmt(f)
    }
}

impl Format {
    /// Unless it `has_valid_sample`, which proves that the format is possible, this also tries to show that no
    /// input can be made.
    fn new(
        mut tree: SyntaxTree,
        reader: fn(&SyntaxTree) -> SyntaxTree,
        samples: &[&str],
        has_valid_sample: bool,
    ) -> Result<Self, Mismatch> {
        let seen = tree.learn_from(samples, reader)?;
        let model = Arc::new(Model::new(tree, seen));
        if model.structure.sizes.len() > MOST_SIZES {
            return Err(Mismatch::TooManySizes);
        }
        let (limits, rules) = (Limits::of(model.clone()), RuleBook::of(&model));
        let format = Self {
            model,
            limits,
            rules,
            seems_impossible: false,
            is_cancelled: Box::new(|| false),
        };
        if has_valid_sample {
            return Ok(format);
        }
        if let Some(place) = format.limits.impossibility() {
            return Err(Mismatch::Impossible(
                place.clone(),
                "no input can keep this together with what comes before it".into(),
            ));
        }
        match format.generate(&Parameters::Small(Round { seed: 0, size: 0 }), false) {
            Err(NoInput { place, message, is_too_large: true, .. }) => Err(Mismatch::Impossible(
                place,
                format!("even the smallest input is too large: {message}"),
            )),
            Err(_) => {
                let short = Parameters::Random(Round { seed: 0, size: 20 });
                let seems_impossible = format.generate(&short, false).is_err();
                Ok(Self { seems_impossible, ..format })
            }
            Ok(_) => Ok(format),
        }
    }

    /// Sets a function that says whether to give up. An input can take seconds to make, so the function is called
    /// now and then while that goes on.
    pub fn cancelled_by(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_cancelled: Box::new(is_cancelled), ..self }
    }

    /// The rules and bounds that could not be evaluated. Only the solution's own build can check them.
    pub fn unchecked(&self) -> &[Place] {
        &self.model.tree.unchecked
    }

    /// The name and the place of each field with a bound that could not be evaluated.
    pub fn unknown_bounds(&self) -> Vec<(String, &Place)> {
        let unknown =
            self.model.fields().filter(|&field| self.model.tree[field].bounds.is_unchecked);
        unknown.map(|field| (self.model.name_of(field), &self.model.tree[field].place)).collect()
    }

    /// Whether `text` is a valid input.
    pub fn validate(&self, text: &str) -> Result<(), Violation> {
        self.model.tree.parse(text, Notes::default())
    }

    /// Measures the sizes, totals and extreme values of a valid input.
    pub fn measure(&self, text: &str) -> Result<Measures, Violation> {
        self.model.tree.measure(text, self.limits.comparisons())
    }

    /// How near the inputs with these measures come to each of the format's limits. Sizes come first.
    pub fn reach(&self, measures: &Measures) -> Vec<Reach> {
        self.limits.reach(measures)
    }

    /// Those of the shapes that give different largest inputs for this format.
    pub fn shapes(&self, among: &'static [Shape]) -> Vec<&'static Shape> {
        let (mut made, mut shapes) = (Vec::new(), Vec::new());
        let has = |content| self.model.has(content, |field| self.limits.greatest(field));
        for shape in among.iter().filter(|shape| shape.pattern.needs().is_none_or(has)) {
            let input = (shape.pattern, self.limits.plan(Room::whole(shape.balance)));
            if !made.contains(&input) {
                made.push(input);
                shapes.push(shape);
            }
        }
        shapes
    }

    /// How many further inputs are needed for the limits that no shape reaches. [`Parameters::Aimed`] makes each of
    /// them.
    pub fn count_aims(&self) -> usize {
        self.limits.aims().len()
    }

    fn shape_of(&self, parameters: &Parameters) -> Option<String> {
        let shape = match parameters {
            Parameters::Aimed { aim, .. } => return self.limits.aims().get(*aim)?.aim.clone(),
            _ => parameters.shape()?,
        };
        let is_misnamed = shape.pattern.is_about_graphs() && !self.model.has_graph();
        Some(if is_misnamed { "pairs that share their ends" } else { shape.description }.into())
    }

    /// Makes an input. If it `is_recorded`, its choice sequence is kept. [`Parameters::Named`] gives a random
    /// input, since only a generator has named cases.
    pub fn generate(
        &self,
        parameters: &Parameters,
        is_recorded: bool,
    ) -> Result<Generated, NoInput> {
        let written = self.generator().generate(parameters, parameters.size(), is_recorded)?;
        Ok(Generated { shape: self.shape_of(parameters), ..self.described(written) })
    }

    /// As [`Format::generate`], but no size is more than `size` above its least.
    pub fn generate_within(
        &self,
        parameters: &Parameters,
        size: u64,
    ) -> Result<Generated, NoInput> {
        Ok(self.described(self.generator().generate(parameters, size, false)?))
    }

    /// Writes a valid text again, as exactly as the format allows, and records the choice sequence that gives it.
    pub fn choices_of(&self, text: &str) -> Result<Result<Generated, NoInput>, Violation> {
        let mut script = Vec::new();
        self.model.tree.parse(text, Notes { script: Some(&mut script), ..Notes::default() })?;
        Ok(self.generator().write_script(script, true).map(|written| self.described(written)))
    }

    pub(crate) fn generator(&self) -> Generator<'_> {
        Generator {
            model: &self.model,
            limits: &self.limits,
            rules: &self.rules,
            seems_impossible: self.seems_impossible,
            is_cancelled: &*self.is_cancelled,
        }
    }

    fn described(&self, Written { text, choices, measures }: Written) -> Generated {
        let Model { tree, seen, structure } = &*self.model;
        let (mut sizes, mut has_many_rounds, mut has_large_tests) = (Vec::new(), false, false);
        for size in &structure.sizes {
            // A terminator takes a round of its own, which is not counted.
            let (name, tally, terminators): (_, Tally, _) = match size.of {
                Sized::Field(field) => (self.model.name_of(field), measures.fields[field.0], 0),
                Sized::Rounds(id) => (
                    "rounds".into(),
                    measures.repeats[id.0],
                    i128::from(!structure.repeats[id.0].enders.is_empty()),
                ),
            };
            let Some(span) = tally.span() else { continue };
            let (greatest, total) =
                (span.high - terminators, tally.total - terminators * i128::from(tally.count));
            sizes.push(match tally.count {
                1 => format!("{name} = {greatest}"),
                _ => format!("{name} up to {greatest} ({total} in all)"),
            });
            has_many_rounds |=
                matches!(size.of, Sized::Rounds(id) if greatest > seen.rounds[id.0].max(1).into());
            has_large_tests |= greatest >= LARGE_TEST && total / 2 >= greatest;
        }
        Generated {
            text,
            sequence: choices,
            shape: None,
            sizes: sizes.join(", "),
            has_guesses: self
                .model
                .fields()
                .any(|field| measures.fields[field.0].count > 0 && self.model.is_guessed(field)),
            has_many_rounds,
            has_many_tests: has_large_tests
                && !any_step(&tree.body, |action| matches!(action, Action::Sum { .. })),
            measures,
        }
    }

    /// Whether every size has an upper bound. If one has none, the largest inputs are only as large as the samples.
    pub fn has_bounded_sizes(&self) -> bool {
        !self.model.fields().any(|field| {
            let facts = self.model.facts(field);
            facts.size.is_some()
                && facts.role == Role::Size
                && self.model.tree[field].bounds.high.is_none()
        })
    }

    /// What generated inputs assume beyond what the format states. Each assumption is a sentence for the report.
    pub fn assumptions(&self) -> Vec<String> {
        let (tree, mut assumptions) = (&self.model.tree, Vec::new());
        let mut unbounded = self.model.fields().filter(|&field| self.model.is_guessed(field));
        if let Some(first) = unbounded.next() {
            let Field { name, place, .. } = &tree[first];
            let others = match unbounded.count() {
                0 => String::new(),
                count => format!(" So do {count} more."),
            };
            assumptions.push(format!(
                "`{name}` at {place} has no bounds, so it keeps to what the samples show.{others} State \
                 them, as in `n: usize in 1..=100` or `s: Bytes(1..=100) of \"a-z\"`"
            ));
        }
        for size in &self.model.structure.sizes {
            if let Sized::Rounds(id) = size.of {
                assumptions.push(format!(
                    "the loop at {} has no bound, so it is tried with one round at full size, and with up \
                     to {MANY_ROUNDS} rounds, on which a broken limit is only UNSURE",
                    tree[id].place
                ));
            }
        }
        if let Some(field) = self.limits.assumed.summed {
            let Field { name, place, .. } = &tree[field];
            assumptions.push(format!(
                "the bounds multiply to over {} MiB, so a bound on the sum of `{name}` at {place} is assumed: \
                 all together are no larger than one may be. State it, as in `where sum(n) <= 200_000`",
                MOST_BYTES >> 20
            ));
        }
        let [fitting, whole] = [MOST_BYTES, usize::MAX]
            .map(|bytes| self.limits.plan(Room { bytes, ..Room::whole(Balance::Even) }));
        if fitting != whole {
            assumptions.push(format!(
                "the sizes are lowered so that an input fits in {} MiB",
                MOST_BYTES >> 20
            ));
        }
        assumptions
    }
}
