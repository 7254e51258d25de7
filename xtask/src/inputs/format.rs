//! Inputs from a problem's format, which is read from its format file or from its solution.

use super::{Input, Inputs, Rejection, Written};
use crate::crates::{Packages, libraries_of};
use crate::files;
use crate::helpers::Desk;
use crate::prepare::Setup;
use crate::project::cases::CaseSet;
use crate::project::{CargoTarget, Problem};
use crate::report::Origin;
use crate::text::{one_line, short_path};
use anyhow::Result;
use gridwalk_engine::{Recipe, Shape};
use gridwalk_format::{Breach, DoubtfulAlphabet, Format, MOST_SIZES, Misfit, Outline};
use gridwalk_reads::Solution;
use itertools::Itertools;
use std::fmt;
use std::path::Path;

/// How many bytes of stored cases a format is held against, the smallest cases first.
const MOST_STUDIED: u64 = 64 << 20;
/// Further cases that break the format are only named.
const MOST_EXPLAINED: usize = 5;

pub struct FormatInputs {
    pub format: Format,
    /// The solution whose reads it was taken from, unless it is from a file.
    pub read_from: Option<CargoTarget>,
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
            Self::Misfit(lines) => f.write_str(&lines.iter().map(one_line).join("\n")),
        }
    }
}

impl FormatInputs {
    /// The reads are those of `src/main.rs`, or else of `alternative`. `also` is a named text that is
    /// studied beside the stored cases.
    pub fn find(
        setup: &Setup,
        problem: &Problem,
        alternative: Option<&CargoTarget>,
        stored: &CaseSet,
        also: Option<(&str, &str)>,
    ) -> Result<Self, NoFormat> {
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
        samples.extend(also.map(|(name, text)| (name.into(), text.into())));
        match outline.study(&samples.iter().map(|(_, text)| text.as_str()).collect_vec()) {
            Ok(format) => {
                let cancel = setup.pool.cancel.clone();
                Ok(Self { format: format.cancelled_by(move || cancel.is_cancelled()), read_from })
            }
            Err(Misfit::Samples(breaches)) => Err(misfit(&breaches, &samples)),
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
fn misfit(breaches: &[(usize, Breach)], samples: &[(String, String)]) -> NoFormat {
    let (explained, others) = breaches.split_at(breaches.len().min(MOST_EXPLAINED));
    let name = |index: &usize| &samples[*index].0;
    let explain = |(index, breach): &(_, _)| format!("{} breaks the format: {breach}", name(index));
    let mut lines = explained.iter().map(explain).collect_vec();
    if !others.is_empty() {
        let names = others.iter().map(|(index, _)| name(index)).join(", ");
        lines.push(format!("it is also broken by {names}"));
    }
    NoFormat::Misfit(lines)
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

impl Inputs for FormatInputs {
    fn write(&self, recipe: &Recipe, is_recorded: bool, desk: &mut Desk) -> Result<Written> {
        Ok(match self.format.generate(recipe, is_recorded) {
            Ok(made) => {
                desk.set_input(&made.text)?;
                Written::Input(Input {
                    origin: Origin::Derived,
                    answer: None,
                    record: made.record,
                    sizes: made.sizes,
                    has_guesses: made.has_guesses,
                    has_many_rounds: made.has_many_rounds,
                    has_many_tests: made.has_many_tests,
                })
            }
            Err(rejection) => Written::Rejected(Rejection {
                by: rejection.place.to_string(),
                why: rejection.message,
                is_final: rejection.is_final,
            }),
        })
    }

    fn has_records(&self) -> bool {
        true
    }

    fn shapes(&self, among: &'static [Shape]) -> Vec<&'static Shape> {
        self.format.shapes(among)
    }
}
