//! Finding a problem's input format. It is read from the format file, or else from the code with which the
//! solution reads its input.

use crate::packages::CaseSet;
use crate::support::files;
use crate::support::text::{one_line, short_path};
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use crate::workspace::cargo::dependencies::{Packages, libraries_of};
use crate::workspace::{CargoTarget, Problem, ProgramSource};
use anyhow::Result;
use gridwalk_analysis::Solution;
use gridwalk_format::{DoubtfulAlphabet, Format, MOST_SIZES, Mismatch, SyntaxTree, Violation};
use itertools::Itertools;
use std::fmt;

/// At most this many bytes of stored cases are checked against a format. The smallest cases are taken first.
const MOST_SAMPLE_BYTES: u64 = 64 << 20;
/// For at most this many cases, the message says how they break the format. Further such cases are only named.
const MOST_EXPLAINED: usize = 5;

pub struct FormatSource {
    pub format: Format,
    /// The solution from whose source the format was read. `None` if the format is from a format file.
    pub read_from: Option<CargoTarget>,
    /// A sentence for each stored case that does not fit the format.
    pub broken_samples: Vec<String>,
    /// What a drafted format file quotes as not understood. Each may promise what made inputs do not keep.
    pub unread_sentences: Vec<String>,
}

/// Why a problem has no format.
pub enum NoFormat {
    /// The format has a mistake, which its author must fix.
    SyntaxError(String),
    /// Some stored cases do not fit the format, so either the cases or the format are wrong. Each string is a
    /// line of the message.
    Mismatch(Vec<String>),
    /// The problem has no format file, and no format could be read from its solution. The string says why, and
    /// the syntax tree is the part that was understood.
    Unread(String, Box<SyntaxTree>),
}

impl fmt::Display for NoFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::SyntaxError(why) | Self::Unread(why, _) => f.write_str(&one_line(why)),
            Self::Mismatch(lines) => f.write_str(&lines.join("\n")),
        }
    }
}

impl FormatSource {
    /// Whether the format is from a format file that all the stored cases fit. Only such a format is trusted to
    /// say whether a generator's input is valid.
    pub fn is_trusted_file(&self) -> bool {
        self.read_from.is_none() && self.broken_samples.is_empty()
    }

    /// Reads the problem's format file. Without one, it reads the format from `src/main.rs`, or failing that from
    /// the solution that is being judged. `also` is the name and text of one more input, which is used as a
    /// sample along with the stored cases.
    pub fn find(
        setup: &Setup,
        prepared: &Prepared,
        stored: &CaseSet,
        also: Option<(&str, &str)>,
    ) -> Result<Self, NoFormat> {
        let problem = &prepared.problem;
        let alternative = match &prepared.made_from {
            Some(ProgramSource::Target(target)) => Some(target),
            _ => None,
        };
        let mut unread_sentences = Vec::new();
        let (tree, read_from) = match problem.format_file() {
            Some(path) => {
                let text = files::read_text(&path)
                    .map_err(|error| NoFormat::SyntaxError(format!("{error:#}")))?;
                unread_sentences.extend(gridwalk_draft::unread_in(&text).into_iter().map(one_line));
                let tree = gridwalk_analysis::from_format_file(&short_path(&path), &text);
                (
                    tree.map_err(|syntax_error| NoFormat::SyntaxError(syntax_error.to_string()))?,
                    None,
                )
            }
            None => {
                let of = |target: &CargoTarget| {
                    Ok((read_solution(setup, problem, target)?, Some(target.clone())))
                };
                let main = main_solution(problem).and_then(|main| of(&main));
                main.or_else(|why| alternative.and_then(|other| of(other).ok()).ok_or(why))?
            }
        };
        let mut samples = stored.smallest_inputs(MOST_SAMPLE_BYTES);
        let stored_count = samples.len();
        samples.extend(also.map(|(name, text)| (name.into(), text.into())));
        let texts = samples.iter().map(|(_, text)| text.as_str()).collect_vec();
        let (mut inferred, mut broken_samples) = (tree.clone().infer(&texts), Vec::new());
        // A format file may be narrower than the statement on purpose, so stored cases that break it only get a
        // note. The input in `also`, which is to be shrunk, must fit the format.
        if let Err(Mismatch::Samples(violations)) = &inferred
            && read_from.is_none()
            && violations.iter().all(|(index, _)| *index < stored_count)
            && let Ok(format) = tree.infer_loosely(&texts)
        {
            broken_samples = explain(violations, &samples);
            inferred = Ok(format);
        }
        match inferred {
            Ok(format) => {
                let cancel = setup.pool.cancel.clone();
                let format = format.cancelled_by(move || cancel.is_cancelled());
                Ok(Self { format, read_from, broken_samples, unread_sentences })
            }
            Err(Mismatch::Samples(violations)) => {
                Err(NoFormat::Mismatch(explain(&violations, &samples)))
            }
            Err(Mismatch::Alphabet(DoubtfulAlphabet { place, message })) => {
                Err(NoFormat::SyntaxError(format!("{place}: {message}")))
            }
            Err(Mismatch::Impossible(place, why)) => {
                Err(NoFormat::SyntaxError(format!("{place}: {why}")))
            }
            Err(Mismatch::TooManySizes) => {
                Err(NoFormat::SyntaxError(format!("a format may have {MOST_SIZES} sizes")))
            }
        }
    }
}

/// Returns the lines of a message on the samples that break the format. Each violation comes with its sample's
/// index in `samples`.
fn explain(violations: &[(usize, Violation)], samples: &[(String, String)]) -> Vec<String> {
    let (explained, others) = violations.split_at(violations.len().min(MOST_EXPLAINED));
    let name = |index: &usize| &samples[*index].0;
    let explain =
        |(index, violation): &(_, _)| format!("{} breaks the format: {violation}", name(index));
    let mut lines = explained.iter().map(explain).collect_vec();
    if !others.is_empty() {
        let names = others.iter().map(|(index, _)| name(index)).join(", ");
        lines.push(format!("it is also broken by {names}"));
    }
    lines.iter().map(one_line).collect()
}

fn unread(why: impl Into<String>) -> NoFormat {
    NoFormat::Unread(why.into(), Box::default())
}

fn main_solution(problem: &Problem) -> Result<CargoTarget, NoFormat> {
    if problem.package.is_some() && !problem.is_started() {
        return Err(unread("no format.txt has been written; `draft` or `add format` makes one"));
    }
    problem.solution().map_err(|_| {
        unread("there is no format file; write format.txt, or name one with --input-format")
    })
}

fn read_solution(
    setup: &Setup,
    problem: &Problem,
    target: &CargoTarget,
) -> Result<SyntaxTree, NoFormat> {
    if problem.helper(crate::settings::Role::Interactor).is_some() {
        return Err(unread(
            "an interactive solution's reads are not the input; describe that in format.txt",
        ));
    }
    let packages = Packages::new(&setup.workspace, &setup.pool.cancel);
    let libraries = problem.package.as_ref().map(|package| libraries_of(package, &packages));
    let libraries = libraries.unwrap_or_default();
    let solution = Solution { root: &target.path, libraries: &libraries, name_of: short_path };
    gridwalk_analysis::from_solution(&solution).map_err(|unread| {
        NoFormat::Unread(format!("{}; write format.txt", unread.syntax_error), unread.so_far.into())
    })
}
