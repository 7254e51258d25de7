//! Saying which input to make, and which to make in its place if that one will not do.

use super::brute_budget::BruteDuty;
use super::stages::{SMALL, Stage};
use crate::support::text::file_size;
use gridwalk_engine::{Mix, Random, Recipe, Round};

/// The same spec always gives the same input, unless a generator ignores its seed.
#[derive(Clone)]
pub struct InputSpec {
    pub stage: Stage,
    pub source: Source,
}

#[derive(Clone)]
pub enum Source {
    Generator(Recipe),
    Format(Recipe),
    /// The corpus's input of this index.
    Corpus(usize),
    /// The corpus's choice sequence of this index, changed as the seed decides.
    Mutation {
        of: usize,
        seed: u64,
    },
    /// The input of this index, among all that the format allows.
    Enumeration(usize),
}

impl InputSpec {
    pub fn recipe(&self) -> Option<&Recipe> {
        match &self.source {
            Source::Generator(recipe) | Source::Format(recipe) => Some(recipe),
            _ => None,
        }
    }

    /// A spec for the same source. A spec with no recipe stays as it is.
    pub fn with_recipe(&self, recipe: Recipe) -> Self {
        let source = match &self.source {
            Source::Generator(_) => Source::Generator(recipe),
            Source::Format(_) => Source::Format(recipe),
            other => other.clone(),
        };
        Self { stage: self.stage, source }
    }

    /// What reports and files call it. The slash keeps it apart from the names of stored cases.
    pub fn name(&self) -> String {
        match self.recipe() {
            Some(Recipe::Largest { shape, .. }) => format!("largest/{}", shape.name),
            Some(Recipe::Named(name)) => format!("generated/{name}"),
            recipe => {
                let seed = recipe.and_then(Recipe::round).map_or(0, |round| round.seed);
                format!("generated/random-{seed}")
            }
        }
    }

    /// A large input in a few words.
    pub fn describe(&self, sizes: &str, bytes: usize) -> String {
        let shape = match self.recipe() {
            Some(Recipe::Largest { shape, .. }) => shape.description,
            Some(Recipe::Mixed(Mix { plain: Some(shape), variation: 0, .. })) => shape.description,
            Some(Recipe::Mixed(_)) => "a mix of shapes",
            _ => return sizes.into(),
        };
        match sizes {
            "" if bytes < 1000 => shape.into(),
            "" => format!("{} of {shape}", file_size(bytes as u64)),
            sizes => format!("{sizes}, {shape}"),
        }
    }

    /// Whether the user wrote this very input. It is then run even if it repeats another, and never replaced.
    pub fn is_handwritten(&self) -> bool {
        matches!(self.source, Source::Corpus(_) | Source::Generator(Recipe::Named(_)))
    }

    pub fn brute_duty(&self) -> BruteDuty {
        match &self.source {
            Source::Generator(Recipe::Random(_) | Recipe::Named(_)) => BruteDuty::MustAnswer,
            Source::Format(Recipe::Small(round)) if round.size <= SMALL => BruteDuty::MayTimeOut,
            Source::Format(Recipe::ManyTests(_)) => BruteDuty::MayFailOnSmallValues,
            _ => BruteDuty::MayFail,
        }
    }

    /// What to try if the brute force has declined this input.
    pub fn smaller(&self) -> Option<Self> {
        Some(self.with_recipe(self.recipe()?.smaller()?))
    }

    /// What to try if this input was rejected.
    pub fn after_rejection(&self) -> Option<Self> {
        let recipe = match self.source {
            Source::Format(Recipe::Largest { shape, attempt }) => {
                Recipe::Largest { shape, attempt: attempt + 1 }
            }
            // The kit has only one input of each shape, but any number of mixes.
            Source::Generator(Recipe::Largest { shape, .. }) => {
                let seed = gridwalk_format::fingerprint(shape.name.as_bytes());
                Recipe::Mixed(Mix { seed, plain: None, variation: 0, is_reduced: false })
            }
            _ => return self.reseeded(|size| size),
        };
        Some(self.with_recipe(recipe))
    }

    /// What to try if this input has been tried before. The shortest inputs run out first, so it may be longer.
    pub fn after_repeat(&self, max_size: u64) -> Option<Self> {
        if self.stage.is_large() {
            return None;
        }
        self.reseeded(|size| if size < SMALL.min(max_size) { size + 1 } else { size })
    }

    fn reseeded(&self, resize: impl Fn(u64) -> u64) -> Option<Self> {
        let next = |seed| Random::new(seed).any();
        if let Source::Mutation { of, seed } = self.source {
            return Some(Self { source: Source::Mutation { of, seed: next(seed) }, ..*self });
        }
        let other = |round: Round| Round { seed: next(round.seed), size: resize(round.size) };
        Some(self.with_recipe(match *self.recipe()? {
            Recipe::Random(round) => Recipe::Random(other(round)),
            Recipe::Small(round) => Recipe::Small(other(round)),
            Recipe::ManyTests(round) => Recipe::ManyTests(other(round)),
            Recipe::Near(round, number) => Recipe::Near(other(round), number),
            Recipe::Mixed(mix) => Recipe::Mixed(Mix { seed: next(mix.seed), ..mix }),
            _ => return None,
        }))
    }
}
