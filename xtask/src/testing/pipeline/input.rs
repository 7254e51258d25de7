//! A test input, and the ways in which one can be invalid.

use crate::report::Origin;
use gridwalk_choices::ChoiceSequence;
use gridwalk_format::{Generated, Measures};
use std::fmt;

#[derive(Clone)]
pub struct Input {
    pub text: Vec<u8>,
    /// A hash of the text, which tells one input from another.
    pub fingerprint: u64,
    pub origin: Origin,
    /// The right output, if that is known already, as it is for a stored case.
    pub answer: Option<Vec<u8>>,
    /// The choices from which the input was made. Empty unless recording them was asked for.
    pub choices: ChoiceSequence,
    /// The input's sizes as text, as in "n = 200000". Empty unless a format made the input.
    pub sizes: String,
    pub measures: Option<Box<Measures>>,
    /// For a large input from a format, a few words on its shape, or on the limit that it was made to reach.
    pub shape: Option<String>,
    pub assumptions: Assumptions,
}

/// What was assumed in making an input from a format, beyond what the format declares. Each assumption may make
/// the input invalid.
#[derive(Clone, Copy, Default)]
pub struct Assumptions {
    /// The input has a value with no declared bounds, so its range was guessed from the samples.
    pub has_guesses: bool,
    /// The format is a draft, and some sentences of the statement are not in it.
    pub has_unread_sentences: bool,
    /// A loop with no declared bound has more iterations than in any sample.
    pub has_many_rounds: bool,
    /// The input's tests together are larger than one test may be, and the format does not bound their sum,
    /// though the statement may.
    pub has_many_tests: bool,
}

impl Assumptions {
    /// Whether the input's values may be ones that the statement rules out.
    pub fn doubt_the_values(self) -> bool {
        self.has_guesses || self.has_unread_sentences
    }
}

impl Input {
    pub fn new(text: Vec<u8>, origin: Origin) -> Self {
        Self {
            fingerprint: gridwalk_format::fingerprint(&text),
            text,
            origin,
            answer: None,
            choices: ChoiceSequence::default(),
            sizes: String::new(),
            measures: None,
            shape: None,
            assumptions: Assumptions::default(),
        }
    }

    /// Whether this is a stored case with a known answer. Such a case is judged whatever a validator would say
    /// about it.
    pub fn is_stored_case(&self) -> bool {
        self.origin == Origin::Stored && self.answer.is_some()
    }
}

impl From<Generated> for Input {
    fn from(made: Generated) -> Self {
        let Generated {
            text,
            sequence,
            measures,
            shape,
            sizes,
            has_guesses,
            has_many_rounds,
            has_many_tests,
        } = made;
        let assumptions =
            Assumptions { has_guesses, has_many_rounds, has_many_tests, ..Assumptions::default() };
        Self {
            choices: sequence,
            sizes,
            measures: Some(measures.into()),
            shape,
            assumptions,
            ..Self::new(text, Origin::Derived)
        }
    }
}

/// Why an input is not valid.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub by: Rejector,
    pub why: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rejector {
    /// A rule of the format could not be satisfied, so no input was made. The string is the rule's file and line.
    Format(String),
    /// The input breaks a rule in the solution's source that only running the solution can check. The string is
    /// the rule's file and line.
    Solution(String),
    Validator,
    /// The checker accepts no output for this input, not even the brute force's answer.
    Checker,
}

impl fmt::Display for Rejector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Format(line) | Self::Solution(line) => line,
            Self::Validator => "the validator",
            Self::Checker => "the checker",
        })
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.by, self.why)
    }
}
