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
    /// The choices that made it. Empty unless they were asked for.
    pub choices: ChoiceSequence,
    /// As in "n = 200000". Only a format knows them.
    pub sizes: String,
    pub measures: Option<Box<Measures>>,
    /// For a large input from a format, its shape or its aim in a few words.
    pub shape: Option<String>,
    pub assumptions: Assumptions,
}

/// What an input from a format rests on, beyond what the format declares.
#[derive(Clone, Copy, Default)]
pub struct Assumptions {
    /// It has a value with no bounds, so only the samples suggest that it is valid.
    pub has_guesses: bool,
    /// A loop with no bound goes round more often than in any sample.
    pub has_many_rounds: bool,
    /// Its tests together are larger than one test may be, and the format states no sum.
    pub has_many_tests: bool,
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

    /// A stored case is judged whatever a validator would say.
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
        let assumptions = Assumptions { has_guesses, has_many_rounds, has_many_tests };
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
    /// The rule on this line of the format. No input was made.
    Format(String),
    /// The rule on this line of the solution, which only the solution's own build can check.
    Solution(String),
    Validator,
    /// It accepts no answer, not even the brute force's.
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
