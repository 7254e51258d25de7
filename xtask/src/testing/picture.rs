//! Running a problem's *drawing*, which is a program that makes a picture of an input.
//!
//! A drawing reads the input on stdin and prints an SVG. If the input is too large to draw, it prints its size
//! limit on stderr and exits with [`DECLINED`]. When it draws a failure, an environment variable tells it which
//! line of the output was wrong.

use crate::build::{BuildRequest, Built, Profile};
use crate::judge::{Evidence, Excerpt, Verdict, failed_run};
use crate::report::{CaseResult, Origin, ProblemReport};
use crate::support::files;
use crate::support::text::one_line;
use crate::testing::failures;
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use crate::workspace::{Problem, ProgramSource};
use anyhow::Result;
use gridwalk_choices::protocol::{DECLINED, WRONG_LINE_VARIABLE};
use gridwalk_exec::{CancelToken, Exit, Limits, Scratch};
use itertools::Itertools;
use std::fmt;
use std::path::{Path, PathBuf};

const LARGEST_PICTURE: u64 = 16 << 20;
/// How many of a problem's failures are drawn.
const DRAWN_FAILURES: usize = 5;

/// A problem's drawing program, after it has been built.
pub struct Drawing {
    source: ProgramSource,
    built: Built,
    limits: Limits,
    cancel: CancelToken,
}

/// Why an input has no picture.
pub enum NotDrawn {
    /// The input is too large to draw. The string is what the drawing program said about its limit.
    TooLarge(String),
    /// The drawing program failed. The string says how, as in "exited with status 1".
    Failed(String),
}

impl Drawing {
    /// `None` if the problem has no drawing.
    pub fn build(setup: &Setup, problem: &Problem) -> Result<Option<Self>> {
        let Some(source) = source_of(problem) else { return Ok(None) };
        let limits = Limits { output_bytes: LARGEST_PICTURE, ..problem.settings.helper_limits() };
        let built =
            setup.build(&[BuildRequest { source: source.clone(), limits }], Profile::Release)?;
        Ok(Some(Self { source, built, limits, cancel: setup.pool.cancel.clone() }))
    }

    /// Returns the SVG for an input. Given the `evidence` of a failure, the program is told which output line was
    /// wrong, so that it can draw the query that failed.
    pub fn draw(
        &self,
        input: &Path,
        evidence: Option<&Evidence>,
    ) -> Result<Result<Vec<u8>, NotDrawn>> {
        let mut program = match self.built.program(&self.source) {
            Ok(program) => program,
            Err(failure) => return Ok(Err(NotDrawn::Failed(failure.message))),
        };
        if let Some(evidence) = evidence {
            program = program.with_variable(WRONG_LINE_VARIABLE, wrong_line(evidence));
        }
        let scratch = Scratch::new()?;
        let (stdout, stderr) = (scratch.file("picture")?, scratch.file("stderr")?);
        let streams = [files::open(input)?.into(), stdout.emptied()?, stderr.emptied()?];
        let running = program.start(self.limits, &scratch.folder("work")?, streams)?;
        let run = running.wait(&self.cancel)?;
        let said = Excerpt::of_stderr(&stderr)?.to_string();
        if run.exit == Exit::Status(DECLINED) {
            return Ok(Err(NotDrawn::TooLarge(said.trim().into())));
        }
        if let Some(failure) = failed_run(&run, &self.limits, &said) {
            let message = format!("{}\n{said}", failure.message);
            return Ok(Err(NotDrawn::Failed(message.trim_end().into())));
        }
        let svg = stdout.contents()?;
        Ok(require_svg(&svg).map(|()| svg))
    }
}

/// Returns the number, from 1, of the first line on which the output differs from the answer, or else "unknown".
fn wrong_line(evidence: &Evidence) -> String {
    match &evidence.expected {
        Excerpt::Window(around) if around.focus().is_some() => (around.place.line + 1).to_string(),
        _ => "unknown".into(),
    }
}

fn source_of(problem: &Problem) -> Option<ProgramSource> {
    let named = problem.settings.drawing.clone().map(ProgramSource::Named);
    named.or_else(|| problem.example("draw"))
}

/// Checks that the output looks like an SVG. This catches the usual mistakes, after which a browser would show
/// only a broken image.
fn require_svg(output: &[u8]) -> Result<(), NotDrawn> {
    const NAMESPACE: &str = "http://www.w3.org/2000/svg";
    let text = String::from_utf8_lossy(output);
    let text = text.trim_start_matches('\u{FEFF}').trim();
    let fault = if !(text.starts_with('<') && text.contains("<svg") && text.ends_with('>')) {
        let start: String = text.chars().take(40).collect();
        format!("did not print just an SVG; its output starts with \"{}\"", one_line(start))
    } else if !text.contains(NAMESPACE) {
        format!("printed an <svg> without xmlns=\"{NAMESPACE}\"")
    } else {
        return Ok(());
    };
    Err(NotDrawn::Failed(fault))
}

impl fmt::Display for NotDrawn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge(limit) if limit.is_empty() => {
                write!(f, "the input is too large to draw")
            }
            Self::TooLarge(limit) => write!(f, "the input is too large to draw: {limit}"),
            Self::Failed(what) => write!(f, "the drawing {what}"),
        }
    }
}

/// Draws the first few failures among the report's results from the index `start` on, and sets their `picture`.
/// Whatever the drawing program does, no verdict changes.
pub fn add_to_failures(
    setup: &Setup,
    prepared: &Prepared,
    report: &mut ProblemReport,
    start: usize,
) -> Result<()> {
    let problem = &prepared.problem;
    let (earlier, new) = report.results.split_at_mut(start);
    let earlier_failures = earlier.iter().filter(|result| result.outcome.failure.is_some()).count();
    let failed = new.iter_mut().filter(|result| {
        ![Verdict::Accepted, Verdict::JudgeError].contains(&result.outcome.verdict())
    });
    let with_inputs = failed
        .filter_map(|result| Some((result.input_file.clone().filter(|f| f.is_file())?, result)))
        .collect_vec();
    if with_inputs.is_empty() {
        return Ok(());
    }
    // Delete any pictures from an earlier run, which could otherwise stay beside a new input that they do not
    // show.
    let folder = failures::folder(&setup.workspace, problem);
    for (input, result) in &with_inputs {
        files::remove_report(Some(&path_for(&folder, input, result)));
    }
    let Some(drawing) = Drawing::build(setup, problem)? else { return Ok(()) };

    let (mut is_any_drawn, mut first_reason) = (false, None);
    for (input, result) in
        with_inputs.into_iter().take(DRAWN_FAILURES.saturating_sub(earlier_failures))
    {
        let path = path_for(&folder, &input, result);
        let saved = match drawing.draw(&input, Some(&result.outcome.evidence))? {
            Ok(svg) => files::write_whole(&path, &svg[..]).map_err(|error| format!("{error:#}")),
            Err(reason) => Err(reason.to_string()),
        };
        match saved {
            Ok(()) => (result.picture, is_any_drawn) = (Some(path), true),
            Err(reason) => first_reason = first_reason.or(Some(reason)),
        }
    }
    if let Some(reason) = first_reason.filter(|_| !is_any_drawn && earlier_failures == 0) {
        report.notes.push(format!("the first failure has no picture, because {reason}"));
    }
    Ok(())
}

/// Returns the path for a failure's picture, which is always in `folder`. If the input was saved there, the
/// picture goes beside it. It never goes beside a stored case, because that folder belongs to the user.
fn path_for(folder: &Path, input: &Path, result: &CaseResult) -> PathBuf {
    if input.parent() == Some(folder) && result.origin != Origin::Stored {
        return input.with_extension("svg");
    }
    folder.join(failures::file_stem(&format!("case/{}", result.name)) + ".svg")
}

#[cfg(test)]
mod tests {
    use super::require_svg;

    #[test]
    fn only_an_svg_that_a_browser_would_show_is_taken() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"></svg>"#;
        let fault = |text: &str| require_svg(text.as_bytes()).err().map(|why| why.to_string());
        assert_eq!(fault(&format!("\u{FEFF}<?xml version='1.0'?>\r\n{svg}\r\n")), None);
        for text in ["", "5\n", &format!("n = 3\n{svg}"), &format!("{svg}\ndone"), "<html>"] {
            assert!(fault(text).unwrap().contains("did not print just an SVG"), "{text}");
        }
        assert!(fault("<svg></svg>").unwrap().contains("without xmlns="));
    }
}
