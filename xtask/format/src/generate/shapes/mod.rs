//! Planning what an input holds, by its shape or by chance. This module does not look at rules: its caller passes
//! in the values that are allowed.
//!
//! `values.rs` plans one value, `sizes.rs` one size, and `lists.rs` a promised list as a whole. `reuse.rs`
//! repeats earlier values.

mod lists;
mod reuse;
mod sizes;
mod values;

pub use lists::Numbers;

use crate::MANY_ROUNDS;
use crate::limits::{Limits, Plan, Room};
use crate::model::{Model, Role};
use crate::syntax::*;
use gridwalk_choices::{
    Balance, ChoiceSource, ListPosition, MANY_TESTS, Parameters, Pattern, Random, Style,
};
use reuse::Reuse;
use std::sync::Arc;

/// A random input is smaller than a largest one, so that rounds stay quick.
const MOST_RANDOM_BYTES: usize = 16 << 20;
const MOST_REDUCED_BYTES: usize = 400 << 10;
/// A random input may get the spread [`Spread::Extremes`] only if its `size` parameter is at most this.
const SHORT: u64 = 20;
/// With that spread, a count or a length exceeds its lower bound by at most this.
const SIZE_OF_EXTREMES: u64 = 2;

pub struct Shaper<'f> {
    model: &'f Model,
    plan: Arc<Plan>,
    spread: Spread,
    /// Whether a field with the role [`Role::Scale`] may be large even though the input is short.
    has_free_scales: bool,
    /// A position for the whole input, and then one for each list, loop or word that is open.
    positions: Vec<ListPosition>,
    reuse: Reuse,
    /// The member of a set that was picked last. If it is a tuple, the next fields take their values from its other
    /// parts.
    member: Option<Value>,
    /// For each field, how often its value has been rejected in the rounds that are open.
    rejections: Vec<u64>,
}

/// Where within their bounds an input's numbers lie.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    Anywhere,
    /// Each number is within `reach` of the allowed value that is nearest to zero. The numbers of the field `large`
    /// are instead within `reach` of their upper bound.
    Small {
        reach: i128,
        large: Option<FieldId>,
    },
    /// Each number is at one of its bounds, or now and then next to zero. Such inputs are very short, so a search
    /// soon tries every combination.
    Extremes,
}

/// A part of an input that can have a shape of its own, in an input that mixes shapes.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Reuse,
    Size(FieldId),
    Word(FieldId),
    List(RepeatId),
}

/// A point to which a [`Shaper`] can go back.
#[derive(Clone, Copy)]
pub struct Mark {
    depth: usize,
    reuse: usize,
}

impl Part {
    fn key(self) -> u64 {
        let (kind, number) = match self {
            Self::Whole => (0, 0),
            Self::Reuse => (1, 0),
            Self::Size(field) => (2, field.0),
            Self::Word(field) => (3, field.0),
            Self::List(list) => (4, list.0),
        };
        8 * number as u64 + kind
    }
}

impl<'f> Shaper<'f> {
    /// A shaper that plans nothing, for an input whose values are all given.
    pub fn plain(model: &'f Model) -> Self {
        Self {
            model,
            plan: Arc::default(),
            spread: Spread::Anywhere,
            has_free_scales: false,
            positions: vec![ListPosition {
                len: 1,
                index: 0,
                pattern: Pattern::Uniform,
                seed: None,
                vertices: None,
            }],
            reuse: Reuse::default(),
            member: None,
            rejections: vec![0; model.tree.fields.len()],
        }
    }

    pub fn new(
        model: &'f Model,
        limits: &Limits,
        parameters: &Parameters,
        size: u64,
        source: &mut ChoiceSource,
    ) -> Self {
        let spread = Spread::of(model, parameters, size, &mut source.random);
        let size = if spread == Spread::Extremes { size.min(SIZE_OF_EXTREMES) } else { size };
        let rejected = match parameters {
            Parameters::Largest { attempt, .. } | Parameters::Aimed { attempt, .. } => *attempt,
            _ => 0,
        };
        Self {
            plan: plan(limits, parameters, size, source),
            spread,
            has_free_scales: matches!(parameters, Parameters::Random(_)) && source.random.one_in(2),
            positions: vec![source.begin_list(1, Part::Whole.key())],
            reuse: if spread == Spread::Extremes {
                Reuse::default()
            } else {
                Reuse::new(model, source)
            },
            rejections: vec![rejected; model.tree.fields.len()],
            ..Self::plain(model)
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn begin_list(&mut self, id: RepeatId, len: u64, source: &mut ChoiceSource) {
        self.positions.push(source.begin_list(len, Part::List(id).key()));
    }

    pub fn begin_word(&mut self, field: FieldId, len: u64, source: &mut ChoiceSource) {
        self.positions.push(source.begin_list(len, Part::Word(field).key()));
    }

    #[inline]
    pub fn go_to_item(&mut self, index: u64) {
        self.innermost().index = index;
    }

    pub fn end_list(&mut self) {
        self.positions.pop();
    }

    /// The list, loop or word that is being drawn, or else the whole input.
    #[inline]
    fn innermost(&mut self) -> &mut ListPosition {
        let last = self.positions.len() - 1;
        &mut self.positions[last]
    }

    pub fn rejections(&self) -> &[u64] {
        &self.rejections
    }

    /// Counts a rejection for each of these fields. The more rejections a field has, the further its values move
    /// from the shape, until [`Shaper::forgive`] takes them back.
    pub fn reject(&mut self, fields: &[FieldId]) {
        fields.iter().for_each(|field| self.rejections[field.0] += 1);
    }

    pub fn forgive(&mut self, fields: &[FieldId]) {
        fields.iter().for_each(|field| self.rejections[field.0] -= 1);
    }

    pub fn mark(&self) -> Mark {
        Mark { depth: self.positions.len(), reuse: self.reuse.mark() }
    }

    pub fn go_back(&mut self, to: Mark) {
        self.positions.truncate(to.depth);
        self.reuse.go_back(to.reuse);
    }
}

impl Spread {
    fn of(model: &Model, parameters: &Parameters, size: u64, random: &mut Random) -> Self {
        let reach = i128::from(size) + 1;
        match parameters {
            Parameters::Small(_) | Parameters::ManyTests(_) => Self::Small { reach, large: None },
            // Some inputs are hard because one number is large while the others are small, as with many days and
            // little money. Chance alone seldom gives that.
            Parameters::Random(_) if random.one_in(3) => {
                let is_value = |&field: &FieldId| {
                    model.facts(field).role == Role::Value
                        && !matches!(model.tree[field].kind, Kind::Literal(_))
                };
                match &Vec::from_iter(model.fields().filter(is_value))[..] {
                    [] | [_] => Self::Anywhere,
                    values => Self::Small { reach, large: Some(*random.pick(values)) },
                }
            }
            Parameters::Random(_) if size <= SHORT && random.one_in(3) => Self::Extremes,
            _ => Self::Anywhere,
        }
    }
}

fn plan(
    limits: &Limits,
    parameters: &Parameters,
    size: u64,
    source: &mut ChoiceSource,
) -> Arc<Plan> {
    let within = |room, bytes| limits.plan(Room { size, tests: size, bytes, ..room });
    if let Parameters::Aimed { aim, .. } = parameters
        && let Some(plan) = limits.aims().get(*aim)
        && size == u64::MAX
    {
        return plan.clone();
    }
    match (source.style, parameters) {
        (Style::Replay, _) => Arc::default(),
        (Style::Largest(shape), Parameters::Mixed(mix)) if mix.is_reduced => {
            within(Room::whole(shape.balance), MOST_REDUCED_BYTES)
        }
        (Style::Largest(shape), _) => within(Room::whole(shape.balance), crate::MOST_BYTES),
        (Style::Benchmark, _) => {
            within(Room { rounds: MANY_ROUNDS, ..Room::whole(Balance::Even) }, crate::MOST_BYTES)
        }
        (_, Parameters::ManyTests(_)) => limits.plan(Room {
            size,
            tests: MANY_TESTS,
            is_exact: false,
            ..Room::whole(Balance::ManyRounds)
        }),
        (Style::Random, _) => {
            use Balance::*;
            let balance = *source.random.pick(&[Even, Even, ManyTests, Tall, Wide]);
            within(
                Room { rounds: MANY_ROUNDS, is_exact: false, ..Room::whole(balance) },
                MOST_RANDOM_BYTES,
            )
        }
    }
}
