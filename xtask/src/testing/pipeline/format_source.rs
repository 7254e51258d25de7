//! Finding a problem's format, which is read from its format file or from its solution.

use crate::packages::CaseSet;
use crate::support::files;
use crate::support::text::{one_line, short_path};
use crate::testing::prepare::{Prepared, Setup};
use crate::workspace::cargo::dependencies::{Packages, libraries_of};
use crate::workspace::{CargoTarget, Problem, ProgramSource};
use anyhow::Result;
use gridwalk_analysis::Solution;
use gridwalk_format::{DoubtfulAlphabet, Format, MOST_SIZES, Mismatch, SyntaxTree, Violation};
use itertools::Itertools;
use std::fmt;
use std::path::Path;

/// How many bytes of stored cases a format is held against, the smallest cases first.
const MOST_SAMPLE_BYTES: u64 = 64 << 20;
/// Further cases that break the format are only named.
const MOST_EXPLAINED: usize = 5;

pub struct FormatSource {
    pub format: Format,
    /// The solution whose reads it was taken from, unless it is from a file.
    pub read_from: Option<CargoTarget>,
    /// A sentence for each stored case that breaks it.
    pub broken_samples: Vec<String>,
}

/// Why a problem has no format.
pub enum NoFormat {
    /// The format file has a mistake, which its author must mend.
    SyntaxError(String),
    /// Some stored cases do not fit the format, so either those or the format is wrong. Each string is a line of the message.
    Mismatch(Vec<String>),
    /// It has no format file, and its solution gives none. The syntax tree is what was understood.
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
    /// Whether it is a format file that all the stored cases keep to, so that it says what is valid.
    pub fn is_trusted_file(&self) -> bool {
        self.read_from.is_none() && self.broken_samples.is_empty()
    }

    /// The reads are those of `src/main.rs`, or else of the solution that is judged. `also` is a named text that is
    /// studied beside the stored cases.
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
        let (tree, read_from) = match problem.format_file() {
            Some(path) => {
                let text = files::read_text(&path)
                    .map_err(|error| NoFormat::SyntaxError(format!("{error:#}")))?;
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
        let mut samples = samples(stored);
        let stored_count = samples.len();
        samples.extend(also.map(|(name, text)| (name.into(), text.into())));
        let texts = samples.iter().map(|(_, text)| text.as_str()).collect_vec();
        let (mut inferred, mut broken_samples) = (tree.clone().infer(&texts), Vec::new());
        // A format file may be narrower than the statement on purpose. A file that is to be shrunk must keep to it.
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
                Ok(Self { format, read_from, broken_samples })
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

/// Each violation has the index of its sample.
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
        return Err(unread(
            "there is no format.txt, and src/main.rs is still as the template left it",
        ));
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

/// Each stored input, with what messages call it. One that is not text is left for the judge to report.
fn samples(stored: &CaseSet) -> Vec<(String, String)> {
    let len = |path: &Path| path.metadata().map_or(0, |found| found.len());
    let paths = stored
        .cases
        .iter()
        .map(|stored| &*stored.case.input)
        .sorted_by_cached_key(|path| len(path));
    let mut total = 0;
    let affordable = paths.take_while(|path| {
        total += len(path);
        total <= MOST_SAMPLE_BYTES
    });
    affordable.filter_map(|path| Some((stored.show(path), files::read_text(path).ok()?))).collect()
}
