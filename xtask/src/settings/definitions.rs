//! The definition of every setting. To add a setting, add an entry to the table in this file, and a
//! row to `docs/settings.md`.

use super::kinds::{
    FileName, FilePath, Flag, FlagOrUnset, Kind, OneOf, Points, ProgramName, ProgramNames, Text,
    Tolerance, Verdicts, Whole, WordLists, Words,
};
use super::{AllowedIn, NamedProgram, Setting};
use crate::judge::{Protocol, ValidatorProtocol, Verdict};
use gridwalk_exec::Mode;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Which version of `shared-io` goes into a bundle: the lean one, whose source is short, or the
/// tuned one, which is faster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reader {
    Lean,
    Tuned,
}

/// Defines the struct [`Settings`], and a constant for each setting, from a table of entries.
///
/// An entry gives, in this order: the help text, the name of the constant, the key that users
/// write, the struct's field with its type and default, the kind of value that is accepted, and
/// where the setting may be given. Code that imports a problem refers to a setting by its constant.
macro_rules! settings {
    ($(
        #[doc = $help:literal]
        $NAME:ident $key:literal, $field:ident: $Type:ty = $default:expr, $kind:expr, $allowed_in:ident;
    )*) => {
        #[derive(Clone)]
        pub struct Settings {
            $(#[doc = $help] pub $field: $Type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        $(pub const $NAME: Setting = Setting {
            key: $key,
            help: $help,
            allowed_in: AllowedIn::$allowed_in,
            syntax: || $kind.syntax(),
            set: |settings, value, folder| $kind.set(&mut settings.$field, value, folder),
        };)*

        pub const ALL: &[Setting] = &[$($NAME),*];
    };
}

const MILLISECONDS: Whole = Whole(10..=3_600_000);
const MODES: OneOf<Option<Mode>> = OneOf(&[
    ("lines", Some(Mode::Lines)),
    ("tokens", Some(Mode::Tokens)),
    ("exact", Some(Mode::Exact)),
    ("strict", Some(Mode::Strict)),
    ("line-tokens", Some(Mode::LineTokens)),
    ("none", None),
]);
const PROTOCOLS: OneOf<Protocol> =
    OneOf(&[("testlib", Protocol::Testlib), ("icpc", Protocol::Icpc), ("hydro", Protocol::Hydro)]);
const VALIDATOR_PROTOCOLS: OneOf<ValidatorProtocol> =
    OneOf(&[("any", ValidatorProtocol::Any), ("icpc", ValidatorProtocol::Icpc)]);
const READERS: OneOf<Reader> = OneOf(&[("lean", Reader::Lean), ("tuned", Reader::Tuned)]);

settings! {
    /// The CPU time allowed for one case
    TIME_LIMIT "time-limit-ms", time_limit_ms: u64 = 2000, MILLISECONDS, Anywhere;
    /// The memory allowed, which the stack may fill too
    MEMORY_LIMIT "memory-limit-mib", memory_limit_mib: u64 = 256, Whole(4..=65_536), Anywhere;
    /// The most that stdout and stderr may hold together
    OUTPUT_LIMIT "output-limit-mib", output_limit_mib: u64 = 64, Whole(1..=65_536), Anywhere;
    /// How much spacing counts when an output is compared, or `none` to take any output
    COMPARE "compare", compare: Option<Mode> = Some(Mode::Lines), MODES, Anywhere;
    /// Take upper and lower case for the same
    IGNORE_CASE "ignore-case", ignore_case: bool = false, Flag, Anywhere;
    /// Accept a number that is this near the answer
    ABSOLUTE_TOLERANCE "absolute-tolerance", absolute_tolerance: Option<f64> = None, Tolerance, Anywhere;
    /// Accept a number that is off by this share of the answer
    RELATIVE_TOLERANCE "relative-tolerance", relative_tolerance: Option<f64> = None, Tolerance, Anywhere;
    /// The file that the solution reads in place of stdin
    INPUT_FILE "input-file", input_file: Option<String> = None, FileName, Anywhere;
    /// The file that the solution writes in place of stdout
    OUTPUT_FILE "output-file", output_file: Option<String> = None, FileName, Anywhere;
    /// The file that declares the input
    INPUT_FORMAT "input-format", input_format: Option<PathBuf> = None, FilePath, Anywhere;
    /// The program that writes inputs
    GENERATOR "generator", generator: Option<NamedProgram> = None, ProgramName, Anywhere;
    /// The slow but correct solution that answers generated inputs
    BRUTE "brute", brute: Option<NamedProgram> = None, ProgramName, Anywhere;
    /// The program that accepts or rejects an output
    CHECKER "checker", checker: Option<NamedProgram> = None, ProgramName, Anywhere;
    /// The program that an interactive solution talks to
    INTERACTOR "interactor", interactor: Option<NamedProgram> = None, ProgramName, Anywhere;
    /// The program that accepts or rejects an input
    VALIDATOR "validator", validator: Vec<NamedProgram> = Vec::new(), ProgramNames, Anywhere;
    /// Arguments for the validator
    VALIDATOR_ARGUMENTS "validator-arguments", validator_arguments: Vec<Vec<String>> = Vec::new(), WordLists, Manifest;
    /// Whether a validator accepts an input with 0 or 42, or only with 42
    VALIDATOR_PROTOCOL "validator-protocol", validator_protocol: ValidatorProtocol = ValidatorProtocol::Any, VALIDATOR_PROTOCOLS, Anywhere;
    /// The program that draws an input as SVG
    DRAWING "drawing", drawing: Option<NamedProgram> = None, ProgramName, Anywhere;
    /// How the checker and the interactor are called
    PROTOCOL "protocol", protocol: Protocol = Protocol::Testlib, PROTOCOLS, Anywhere;
    /// The points that a checker gives for full marks, or 0 if points do not count
    FULL_SCORE "full-score", full_score: Option<f64> = None, Points, Anywhere;
    /// More arguments for the checker and the interactor
    CHECKER_ARGUMENTS "checker-arguments", checker_arguments: Vec<String> = Vec::new(), Words, Manifest;
    /// The time allowed for each call of a generator, brute force, checker, interactor or validator
    HELPER_TIME_LIMIT "helper-time-limit-ms", helper_time_limit_ms: u64 = 5000, MILLISECONDS, Anywhere;
    /// How many random cases `check` generates
    RANDOM_CASES "random-cases", random_cases: u64 = 20, Whole(0..=100_000), Manifest;
    /// The greatest size that a generator is asked for
    MAX_SIZE "max-size", max_size: u64 = 1_000_000, Whole(1..=1_000_000_000), Anywhere;
    /// Also run the largest inputs, for time-outs, overflows and crashes
    TRY_LIMITS "try-limits", try_limits: Option<bool> = None, FlagOrUnset, Anywhere;
    /// Solutions with a known mistake, and the verdict that each must get
    WRONG "wrong", wrong: BTreeMap<String, Verdict> = BTreeMap::new(), Verdicts, Manifest;
    /// Which shared-io goes into a bundle
    READER "reader", reader: Reader = Reader::Tuned, READERS, Manifest;
    /// The language that `new` and `listen` start a problem in
    LANGUAGE "language", language: Option<String> = None, Text, Manifest;
    /// Where `listen` puts a problem
    IMPORT_AS "import-as", import_as: Option<String> = None, Text, Manifest;
    /// The problem's name at its judge
    TITLE "title", title: Option<String> = None, Text, Manifest;
    /// The problem's page
    URL "url", url: Option<String> = None, Text, Manifest;
}
