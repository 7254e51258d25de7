//! The plan for testing a problem: where inputs come from, what validates them, and what judges outputs.
//! `planning.rs` works the plan out once, and nothing changes it afterwards.

use super::corpus::Corpus;
use super::format_source::FormatSource;
use crate::testing::helpers::Generator;
use gridwalk_format::Format;

#[derive(Default)]
pub struct Plan {
    pub sources: Sources,
    pub validators: Validators,
    pub oracle: Oracle,
    /// Whether the checker works without an answer file. It can then reject an output even on an input that the
    /// brute force has not answered.
    pub checker_judges_alone: bool,
    pub self_checks: SelfChecks,
    pub checked_build: CheckedBuild,
}

/// Where inputs come from.
#[derive(Default)]
pub struct Sources {
    pub generator: Option<Generator>,
    pub format: Option<FormatSource>,
    pub corpus: Corpus,
    /// Every input that the format allows, if there are only a few thousand. The shortest come first.
    pub all_inputs: Option<Vec<Vec<u8>>>,
    /// The setting `max-size`.
    pub max_size: u64,
    /// Whether a search may try large inputs. False if the user has lowered `max-size`, or if there is a
    /// generator and `try-limits` is off.
    pub allows_large: bool,
}

/// The checks that can reject an input after it has been made.
#[derive(Default)]
pub struct Validators {
    /// The problem has a validator.
    pub has_program: bool,
    /// The solution has rules on its input that its format cannot evaluate. So the solution itself is run to
    /// check the inputs that the format makes.
    pub asks_solution: bool,
    /// A generator's inputs are checked against the format file, and an input that breaks it is the generator's
    /// fault.
    pub holds_generator_to_format: bool,
}

/// What decides whether an output is right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Oracle {
    /// Outputs can be judged only by stored answers, and by comparing the solution with itself (see
    /// `SelfChecks`).
    #[default]
    None,
    /// The brute force's answer is compared with the output, or is given to the checker.
    BruteForce {
        has_checker: bool,
    },
    /// A checker that needs no answer.
    Checker,
    Interactor,
    /// Outputs are never judged, not even by a stored answer. This is the setting `compare = "none"`.
    AnyOutputWillDo,
}

/// Which comparisons of the solution with itself are made. If each input has only one right output, a solution
/// that gives two different outputs is wrong.
#[derive(Clone, Copy, Default)]
pub struct SelfChecks {
    /// The plain build and the build with checks must print the same.
    pub compares_builds: bool,
    /// The last test of an input must get the same output when it is the only test.
    pub compares_tests_alone: bool,
    /// The solution seems to use random numbers. It may then be choosing among several right answers, in a
    /// problem whose checker has not been set up.
    pub is_randomised: bool,
}

/// When the build with overflow checks or sanitizers is run.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CheckedBuild {
    /// There is no such build, as in a language that has none.
    #[default]
    Never,
    /// Only when nothing can judge the output. An overflow is not a failure if the output is known to be right.
    WhenUnjudged,
    /// On every input, as `--checked` asks. An overflow is then a failure even if the output is right.
    Always,
}

impl Sources {
    pub fn format(&self) -> Option<&Format> {
        self.format.as_ref().map(|source| &source.format)
    }

    pub fn has_kit_generator(&self) -> bool {
        matches!(self.generator, Some(Generator::Kit(_)))
    }

    /// Returns the format, if the largest inputs are made from it. They are unless there is a kit generator,
    /// which makes them itself. Any other generator takes only a seed, so it cannot be asked for them.
    pub fn format_of_largest(&self) -> Option<&Format> {
        if self.has_kit_generator() { None } else { self.format() }
    }
}
