//! Finding a problem's format, which is read from its format file or from its solution.

use crate::packages::CaseSet;
use crate::support::files;
use crate::support::text::{one_line, short_path};
use crate::testing::prepare::{Prepared, Setup};
use crate::workspace::cargo::dependencies::{Packages, libraries_of};
use crate::workspace::{CargoTarget, Problem, ProgramSource};
use anyhow::Result;
use gridwalk_format::{Breach, DoubtfulAlphabet, Format, MOST_SIZES, Misfit, Outline};
use gridwalk_reads::Solution;
use itertools::Itertools;
use std::fmt;
use std::path::Path;

/// How many bytes of stored cases a format is held against, the smallest cases first.
const MOST_STUDIED: u64 = 64 << 20;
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
    Slip(String),
    /// Stored cases break it, so it or they are wrong. Each string is a line of the message.
    Misfit(Vec<String>),
    /// It has no format file, and its solution gives none. The outline is what was understood.
    Unread(String, Box<Outline>),
}

impl fmt::Display for NoFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Slip(why) | Self::Unread(why, _) => f.write_str(&one_line(why)),
            Self::Misfit(lines) => f.write_str(&lines.join("\n")),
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
        let (outline, read_from) = match problem.format_file() {
            Some(path) => {
                let text = files::read_text(&path)
                    .map_err(|error| NoFormat::Slip(format!("{error:#}")))?;
                let outline = gridwalk_reads::from_format_file(&short_path(&path), &text);
                (outline.map_err(|slip| NoFormat::Slip(slip.to_string()))?, None)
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
        let (mut studied, mut broken_samples) = (outline.clone().study(&texts), Vec::new());
        // A format file may be narrower than the statement on purpose. A file that is to be shrunk must keep to it.
        if let Err(Misfit::Samples(breaches)) = &studied
            && read_from.is_none()
            && breaches.iter().all(|(index, _)| *index < stored_count)
            && let Ok(format) = outline.study_loosely(&texts)
        {
            broken_samples = explain(breaches, &samples);
            studied = Ok(format);
        }
        match studied {
            Ok(format) => {
                let cancel = setup.pool.cancel.clone();
                let format = format.cancelled_by(move || cancel.is_cancelled());
                Ok(Self { format, read_from, broken_samples })
            }
            Err(Misfit::Samples(breaches)) => Err(NoFormat::Misfit(explain(&breaches, &samples))),
            Err(Misfit::Alphabet(DoubtfulAlphabet { place, message })) => {
                Err(NoFormat::Slip(format!("{place}: {message}")))
            }
            Err(Misfit::TooLarge(gridwalk_format::Rejection { place, message, .. })) => Err(
                NoFormat::Slip(format!("{place}: even the smallest input is too large: {message}")),
            ),
            Err(Misfit::TooManySizes) => {
                Err(NoFormat::Slip(format!("a format may have {MOST_SIZES} sizes")))
            }
        }
    }
}

/// Each breach has the index of its sample.
fn explain(breaches: &[(usize, Breach)], samples: &[(String, String)]) -> Vec<String> {
    let (explained, others) = breaches.split_at(breaches.len().min(MOST_EXPLAINED));
    let name = |index: &usize| &samples[*index].0;
    let explain = |(index, breach): &(_, _)| format!("{} breaks the format: {breach}", name(index));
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
) -> Result<Outline, NoFormat> {
    if problem.helper(crate::settings::Role::Interactor).is_some() {
        return Err(unread(
            "an interactive solution's reads are not the input; describe that in format.txt",
        ));
    }
    let packages = Packages::new(&setup.workspace, &setup.pool.cancel);
    let libraries = problem.package.as_ref().map(|package| libraries_of(package, &packages));
    let libraries = libraries.unwrap_or_default();
    let solution = Solution { root: &target.path, libraries: &libraries, name_of: short_path };
    gridwalk_reads::from_solution(&solution).map_err(|unread| {
        NoFormat::Unread(format!("{}; write format.txt", unread.slip), unread.so_far.into())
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
        total <= MOST_STUDIED
    });
    affordable.filter_map(|path| Some((stored.show(path), files::read_text(path).ok()?))).collect()
}
