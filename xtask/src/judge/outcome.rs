//! What judging one case yields.

use super::excerpt::Excerpt;
use super::verdict::{Failure, Verdict};
use gridwalk_exec::Usage;

#[derive(Clone, Default)]
pub struct Outcome {
    pub failure: Option<Failure>,
    /// Whether nothing judged the output, as under `compare = "none"`.
    pub is_uncompared: bool,
    pub usage: Usage,
    pub evidence: Evidence,
}

/// The excerpts that a report shows to explain a verdict. An excerpt that does not apply is empty.
#[derive(Clone, Default)]
pub struct Evidence {
    pub input: Excerpt,
    pub expected: Excerpt,
    pub output: Excerpt,
    pub conversation: Excerpt,
    pub stderr: Excerpt,
    /// False if the solution printed nothing at all.
    pub has_output: bool,
}

impl Evidence {
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &Excerpt)> {
        let names = ["input", "expected", "output", "conversation", "stderr"];
        let texts = [&self.input, &self.expected, &self.output, &self.conversation, &self.stderr];
        names.into_iter().zip(texts).filter(|(_, text)| !text.is_empty())
    }
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }

    /// Whether the verdict is shown as `RAN`: the run did not fail, but nothing judged its output.
    pub fn has_only_run(&self) -> bool {
        self.is_uncompared && self.failure.is_none()
    }

    pub fn label(&self) -> String {
        self.verdict().label(self.is_uncompared)
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}
