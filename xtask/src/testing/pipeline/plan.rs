//! What a problem is tested with. `planning.rs` works it out once, and nothing changes it afterwards.

use super::corpus::Corpus;
use super::format_source::FormatSource;
use crate::testing::helpers::Generator;
use gridwalk_format::Format;

#[derive(Default)]
pub struct Plan {
    pub sources: Sources,
    pub validators: Validators,
    pub oracle: Oracle,
    /// Whether the checker can reject an output that the brute force has no answer to.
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
    /// False where rounds are held to a size, or a generator is not meant for large ones.
    pub allows_large: bool,
}

/// What can say that an input is invalid, once it is made.
#[derive(Default)]
pub struct Validators {
    /// The problem has a validator.
    pub has_program: bool,
    /// The solution has rules that its format could not work out, so its own build checks inputs from that format.
    pub asks_solution: bool,
    /// A generator's inputs must keep to the format file.
    pub holds_generator_to_format: bool,
}

/// What says whether an output is right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Oracle {
    /// Only stored answers do, and the self-checks.
    #[default]
    None,
    /// Its answer is compared with the output, or given to the checker.
    BruteForce {
        has_checker: bool,
    },
    /// A checker that needs no answer.
    Checker,
    Interactor,
    /// Under `compare = "none"`, not even a stored answer does.
    AnyOutputWillDo,
}

/// Where an output has only one right form, a solution that disagrees with itself is wrong.
#[derive(Clone, Copy, Default)]
pub struct SelfChecks {
    /// The plain build and the build with checks must print the same.
    pub compares_builds: bool,
    /// The last test of an input must get the same output when it is the only test.
    pub compares_tests_alone: bool,
    /// The source draws random numbers. It may be choosing among right answers that nobody has declared.
    pub is_randomised: bool,
}

/// When the build with overflow checks or sanitizers is run.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CheckedBuild {
    /// The language has none.
    #[default]
    Never,
    /// An overflow is no failure if the output is known to be right.
    WhenUnjudged,
    /// Under `--checked`, it is one all the same.
    Always,
}

impl Sources {
    pub fn format(&self) -> Option<&Format> {
        self.format.as_ref().map(|source| &source.format)
    }

    pub fn has_kit_generator(&self) -> bool {
        matches!(self.generator, Some(Generator::Kit(_)))
    }

    /// The format, if it is what makes the largest inputs. A plain generator cannot be asked for those.
    pub fn format_of_largest(&self) -> Option<&Format> {
        self.format().filter(|_| !self.has_kit_generator())
    }
}
