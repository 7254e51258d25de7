//! `InputSpec`, which says what input to make. It also says what to make instead if that input is rejected, is a
//! repeat, or is too large for the brute force.

use super::brute_budget::BruteDuty;
use super::input::Input;
use super::stages::{SMALL, Stage};
use crate::support::text::file_size;
use gridwalk_choices::{Mix, Parameters, Random, Round};

/// Says which input to make. The same spec always gives the same input, unless a generator ignores its seed.
#[derive(Clone)]
pub struct InputSpec {
    pub stage: Stage,
    pub source: Source,
}

#[derive(Clone)]
pub enum Source {
    Generator(Parameters),
    Format(Parameters),
    /// The input at this index in `Corpus::inputs`, which is a stored case or a file from the user.
    Corpus(usize),
    /// A mutation of the stored case whose choices are at the index `of` in `Corpus::choices`. The seed decides
    /// the edits.
    Mutation {
        of: usize,
        seed: u64,
    },
    /// The input at this index in the list of all the inputs that the format allows.
    Enumeration(usize),
}

impl InputSpec {
    pub fn parameters(&self) -> Option<&Parameters> {
        match &self.source {
            Source::Generator(parameters) | Source::Format(parameters) => Some(parameters),
            _ => None,
        }
    }

    /// Returns a spec with the same stage and source, but with these parameters. A source that takes no
    /// parameters is unchanged.
    pub fn with_parameters(&self, parameters: Parameters) -> Self {
        let source = match &self.source {
            Source::Generator(_) => Source::Generator(parameters),
            Source::Format(_) => Source::Format(parameters),
            other => other.clone(),
        };
        Self { stage: self.stage, source }
    }

    /// The input's name in reports and file names, as in "largest/rising". The slash keeps it apart from the
    /// names of stored cases.
    pub fn name(&self) -> String {
        match self.parameters() {
            Some(Parameters::Largest { shape, .. }) => format!("largest/{}", shape.name),
            Some(Parameters::Aimed { aim, .. }) => format!("largest/aimed-{}", aim + 1),
            Some(Parameters::Named(name)) => format!("generated/{name}"),
            parameters => {
                let seed = parameters.and_then(Parameters::round).map_or(0, |round| round.seed);
                format!("generated/random-{seed}")
            }
        }
    }

    /// Describes a large input in a few words, as in "n = 200000, greatest values".
    pub fn describe(&self, input: &Input) -> String {
        let (sizes, bytes) = (input.sizes.as_str(), input.text.len());
        let shape = match (
            &input.shape,
            self.parameters().and_then(Parameters::shape),
            self.parameters(),
        ) {
            (Some(described), ..) => described.as_str(),
            (_, Some(shape), _) => shape.description,
            (.., Some(Parameters::Mixed(_))) => "a mix of shapes",
            _ => return sizes.into(),
        };
        match sizes {
            "" if bytes < 1000 => shape.into(),
            "" => format!("{} of {shape}", file_size(bytes as u64)),
            sizes => format!("{sizes}, {shape}"),
        }
    }

    /// Whether the user wrote this particular input: it is a stored case, or a generator's named case. Such an
    /// input is run even if it repeats another, and is never replaced.
    pub fn is_handwritten(&self) -> bool {
        matches!(self.source, Source::Corpus(_) | Source::Generator(Parameters::Named(_)))
    }

    pub fn brute_duty(&self) -> BruteDuty {
        match &self.source {
            Source::Generator(Parameters::Random(_) | Parameters::Named(_)) => {
                BruteDuty::MustAnswer
            }
            Source::Format(Parameters::Small(round)) if round.size <= SMALL => {
                BruteDuty::MayTimeOut
            }
            Source::Format(Parameters::ManyTests(_)) => BruteDuty::MayFailOnSmallValues,
            _ => BruteDuty::MayFail,
        }
    }

    /// Returns the spec of a smaller input, to try if the brute force has declined this one.
    pub fn smaller(&self) -> Option<Self> {
        Some(self.with_parameters(self.parameters()?.smaller()?))
    }

    /// Returns the spec to try next if this input was rejected as invalid.
    pub fn after_rejection(&self) -> Option<Self> {
        let parameters = match self.source {
            Source::Format(Parameters::Largest { shape, attempt }) => {
                Parameters::Largest { shape, attempt: attempt + 1 }
            }
            Source::Format(Parameters::Aimed { aim, attempt }) => {
                Parameters::Aimed { aim, attempt: attempt + 1 }
            }
            // A kit generator has only one input of each shape, so a second attempt would be the same. Ask for a
            // mix of shapes instead.
            Source::Generator(Parameters::Largest { shape, .. }) => {
                let seed = gridwalk_format::fingerprint(shape.name.as_bytes());
                Parameters::Mixed(Mix { seed, plain: None, variation: 0, is_reduced: false })
            }
            _ => return self.reseeded(|size| size),
        };
        Some(self.with_parameters(parameters))
    }

    /// Returns the spec to try next if this input has been tried before. It has a new seed, and if its size is
    /// small that grows by one, because the shortest inputs run out first.
    pub fn after_repeat(&self, max_size: u64) -> Option<Self> {
        if self.stage.is_large() {
            return None;
        }
        self.reseeded(|size| if size < SMALL.min(max_size) { size + 1 } else { size })
    }

    /// The spec of a largest input's shape at a reduced size. Any other input has none.
    pub fn reduced(&self) -> Option<Self> {
        let Parameters::Largest { shape, .. } = self.parameters()? else { return None };
        let mix = Mix { seed: 0, plain: Some(shape), variation: 0, is_reduced: true };
        Some(self.with_parameters(Parameters::Mixed(mix)))
    }

    fn reseeded(&self, resize: impl Fn(u64) -> u64) -> Option<Self> {
        let next = |seed| Random::new(seed).any();
        if let Source::Mutation { of, seed } = self.source {
            return Some(Self { source: Source::Mutation { of, seed: next(seed) }, ..*self });
        }
        let other = |round: Round| Round { seed: next(round.seed), size: resize(round.size) };
        Some(self.with_parameters(match *self.parameters()? {
            Parameters::Random(round) => Parameters::Random(other(round)),
            Parameters::Small(round) => Parameters::Small(other(round)),
            Parameters::ManyTests(round) => Parameters::ManyTests(other(round)),
            Parameters::Near(round, number) => Parameters::Near(other(round), number),
            Parameters::Mixed(mix) => Parameters::Mixed(Mix { seed: next(mix.seed), ..mix }),
            _ => return None,
        }))
    }
}
