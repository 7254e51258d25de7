//! Making an input by a format.
//!
//! `sizes.rs` first plans how large each size may be, so that sums, products and the limit on an
//! input's bytes all hold, in the room that `start.rs` gives parameters. `writer.rs` then walks the format,
//! with `values.rs` to plan each value, `lists.rs` to begin and end lists, `echo.rs` to repeat earlier ones,
//! `keeping.rs` and `spelling.rs` to keep promises, and `retrying.rs` and `solving.rs` to meet each `where`.

mod echo;
mod estimate;
mod keeping;
mod lists;
mod retrying;
mod sizes;
mod solving;
mod spelling;
mod start;
mod text;
mod values;
mod writer;

pub use sizes::Assumed;

use crate::facts::{Role, Sized};
use crate::fault::{Fault, FaultKind};
use crate::parse::Notes;
use crate::walk::Walk;
use crate::*;
use gridwalk_choices::{Balance, ChoiceSequence, Content, Parameters, Round, Shape};
use sizes::Room;
use writer::Writer;

/// An input, and what a report needs to know of it.
pub struct Generated {
    pub text: Vec<u8>,
    /// Empty unless it was asked for.
    pub sequence: ChoiceSequence,
    /// The sizes that it really has, as in "t = 10, n up to 20000 (200000 in all)".
    pub sizes: String,
    /// Whether it has a value with no bounds, which only the samples vouch for.
    pub has_guesses: bool,
    /// Whether a loop with no bound goes round more often than in any sample.
    pub has_many_rounds: bool,
    /// Whether it has several large tests, and the format states no sum.
    pub has_many_tests: bool,
}

/// Why parameters gave no input.
#[derive(Clone, Debug)]
pub struct NoInput {
    pub place: Place,
    pub message: String,
    /// Whether other values would fare no better.
    pub is_final: bool,
}

impl From<Fault> for NoInput {
    fn from(Fault { place, message, kind }: Fault) -> Self {
        Self { place, message, is_final: !matches!(kind, FaultKind::Broken(_)) }
    }
}

impl Format {
    /// Those of the shapes that give different largest inputs for this format.
    pub fn shapes(&self, among: &'static [Shape]) -> Vec<&'static Shape> {
        let (mut made, mut shapes) = (Vec::new(), Vec::new());
        for shape in
            among.iter().filter(|shape| shape.pattern.needs().is_none_or(|part| self.has(part)))
        {
            let input = (shape.pattern, self.plan_sizes(Room::whole(shape.balance)));
            if !made.contains(&input) {
                made.push(input);
                shapes.push(shape);
            }
        }
        shapes
    }

    fn has(&self, part: Content) -> bool {
        let reads = self.tree.fields.iter().zip(&self.facts.fields).enumerate();
        let reads = reads.filter(|(_, (_, facts))| facts.is_read);
        let are_all_lone = reads.clone().all(|(_, (field, facts))| {
            facts.within.is_empty() && matches!(field.kind, Kind::Integer(_) | Kind::Float)
        });
        reads.clone().any(|(read, (field, facts))| {
            let (is_repeated, high) = (!facts.within.is_empty(), field.bounds.high.as_ref());
            match part {
                Content::Pairs => is_repeated && facts.column.count > 1,
                Content::LargeNumbers => {
                    is_repeated && high.and_then(|high| high.constant()?.int()) > Some(10_000)
                }
                Content::Letters => facts.alphabet.len() > 1 && facts.options.is_empty(),
                Content::AlikeReads => self.facts.ends_of_family(FieldId(read)).is_some(),
                Content::AlikeReadsByTurns => {
                    self.facts.ends_of_family(FieldId(read)).is_some_and(|ends| {
                        let [first, last] = ends.map(|end| &self.facts.fields[end.0].within);
                        first.starts_with(last)
                    })
                }
                Content::Walls => is_repeated && facts.wall_and_floor().is_some(),
                Content::OnlyLoneNumbers => are_all_lone && field.kind != Kind::Float,
            }
        })
    }

    /// Makes the input of parameters. A named case is taken for a random one.
    pub fn generate(
        &self,
        parameters: &Parameters,
        is_recorded: bool,
    ) -> Result<Generated, NoInput> {
        self.write(parameters, parameters.size(), is_recorded, Vec::new())
    }

    /// As [`Format::generate`], but no size is more than `size` above its least.
    pub fn generate_within(
        &self,
        parameters: &Parameters,
        size: u64,
    ) -> Result<Generated, NoInput> {
        self.write(parameters, size, false, Vec::new())
    }

    /// Writes these values down, in the order of reading.
    pub(crate) fn write_script(
        &self,
        script: Vec<Value>,
        is_recorded: bool,
    ) -> Result<Generated, NoInput> {
        self.write(&Parameters::Random(Round { seed: 0, size: 0 }), 0, is_recorded, script)
    }

    /// The choice sequence that gives a valid text again, as nearly as the format can write it.
    pub fn choices_of(&self, text: &str) -> Result<Result<Generated, NoInput>, Violation> {
        let mut script = Vec::new();
        self.tree.parse(text, Notes { script: Some(&mut script), ..Notes::default() })?;
        Ok(self.write_script(script, true))
    }

    fn write(
        &self,
        parameters: &Parameters,
        mut size: u64,
        is_recorded: bool,
        mut script: Vec<Value>,
    ) -> Result<Generated, NoInput> {
        loop {
            let writer =
                Writer::new(self, parameters, is_recorded, size, std::mem::take(&mut script));
            let mut walk = Walk::new(&self.tree, writer, &*self.is_cancelled);
            match walk.run() {
                Ok(()) => return Ok(walk.side.finish()),
                // The plan is only an estimate where a loop ends by a condition of its own.
                Err(fault) => match walk.side.targets.iter().max() {
                    Some(&greatest)
                        if fault.kind == FaultKind::TooLarge && greatest.min(size) > 1000 =>
                    {
                        size = greatest.min(size) / 8
                    }
                    _ => return Err((*fault).into()),
                },
            }
        }
    }

    /// The limit that even the smallest input passes, if there is one.
    pub(crate) fn least_overrun(&self) -> Option<NoInput> {
        let writer =
            Writer::new(self, &Parameters::Small(Round { seed: 0, size: 0 }), false, 0, Vec::new());
        let fault = Walk::new(&self.tree, writer, &|| false).run().err()?;
        (fault.kind == FaultKind::TooLarge).then(|| (*fault).into())
    }

    /// Whether the largest inputs are large: no size rests on the samples alone.
    pub fn has_bounded_sizes(&self) -> bool {
        let mut fields = self.tree.fields.iter().zip(&self.facts.fields);
        !fields.any(|(field, facts)| {
            facts.size.is_some() && facts.role == Role::Size && field.bounds.high.is_none()
        })
    }

    /// What inputs rest on, beyond what the format states. Each is a sentence.
    pub fn assumptions(&self) -> Vec<String> {
        let mut assumptions = Vec::new();
        let mut unbounded =
            (0..self.tree.fields.len()).map(FieldId).filter(|&field| self.is_guessed(field));
        if let Some(first) = unbounded.next() {
            let Field { name, place, .. } = &self.tree[first];
            let others = match unbounded.count() {
                0 => String::new(),
                count => format!(" So do {count} more."),
            };
            assumptions.push(format!(
                "`{name}` at {place} has no bounds, so it keeps to what the samples show.{others} State \
                 them, as in `n: usize in 1..=100` or `s: Bytes(1..=100) of \"a-z\"`"
            ));
        }
        for size in &self.facts.sizes {
            if let Sized::Rounds(id) = size.of {
                assumptions.push(format!(
                    "the loop at {} has no bound, so it is tried with one round at full size, and with up \
                     to {MANY_ROUNDS} rounds, on which a broken limit only warns",
                    self.tree[id].place
                ));
            }
        }
        if let Some(field) = self.assumed.summed {
            let Field { name, place, .. } = &self.tree[field];
            assumptions.push(format!(
                "the bounds multiply to over {} MiB, so a bound on the sum of `{name}` at {place} is assumed: \
                 all together are no larger than one may be. State it, as in `where sum(n) <= 200_000`",
                MOST_BYTES >> 20
            ));
        }
        let [fitting, whole] = [MOST_BYTES, usize::MAX]
            .map(|bytes| self.plan_sizes(Room { bytes, ..Room::whole(Balance::Even) }));
        if fitting != whole {
            assumptions.push(format!(
                "the sizes are lowered so that an input fits in {} MiB",
                MOST_BYTES >> 20
            ));
        }
        assumptions
    }

    /// Whether only the samples say what a read may hold.
    pub(crate) fn is_guessed(&self, id: FieldId) -> bool {
        let (Field { kind, bounds, words, promise, .. }, facts) =
            (&self.tree[id], &self.facts.fields[id.0]);
        facts.is_read
            && match kind {
                Kind::Char(alphabet) => alphabet.is_none(),
                _ if !words.is_empty() => false,
                Kind::Word(None) | Kind::Line(None) if *promise != Some(Promise::Numeral) => true,
                _ if bounds.is_unchecked || facts.is_numbered => false,
                Kind::Word(_) | Kind::Line(_) => bounds.high.is_none(),
                _ => bounds.ends().count() < 2,
            }
    }
}
