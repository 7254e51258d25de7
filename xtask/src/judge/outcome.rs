//! What judging one case yields.

use super::verdict::{Failure, Verdict};
use crate::process::Usage;

#[derive(Clone, Default)]
pub struct Outcome {
    pub failure: Option<Failure>,
    pub usage: Usage,
    pub evidence: Evidence,
}

/// Printable excerpts that explain a failure. Those that do not apply are empty.
#[derive(Clone, Default)]
pub struct Evidence {
    pub input: String,
    pub expected: String,
    pub output: String,
    pub conversation: String,
    pub stderr: String,
}

impl Evidence {
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let names = ["input", "expected", "output", "conversation", "stderr"];
        let texts = [&self.input, &self.expected, &self.output, &self.conversation, &self.stderr];
        names.into_iter().zip(texts.map(String::as_str)).filter(|(_, text)| !text.is_empty())
    }
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}
