//! Making the bundle of a solution that is a source file rather than a crate. In C and C++ the
//! user's headers are inlined, and any other source is taken unchanged.

use super::c::{self, Style, Trace};
use super::{Bundler, Refusal, imports};
use crate::build::alone;
use crate::judge::Status;
use crate::settings::languages::Languages;
use crate::support::text::{one_line, short_path};
use crate::support::{console, files};
use crate::workspace::Problem;
use gridwalk_bundler::{Crate, Options};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The warning about `long` names at most this many places.
const MOST_PLACES: usize = 5;
/// The edition in the built-in command that compiles a Rust file outside a crate.
pub const LONE_FILE_EDITION: u16 = 2021;

#[derive(Clone)]
pub struct SourceBundle {
    pub problem: Problem,
    /// The solution's file.
    pub source: PathBuf,
    pub text: String,
    /// For a Rust file that is held to the online judge's compiler, the edition that it gets there.
    pub rust_edition: Option<u16>,
    /// The headers in the bundle. It is `None` for any language but C and C++.
    headers: Option<Headers>,
}

/// The headers that a solution reads, and the way that they are written in its bundle.
#[derive(Clone)]
struct Headers {
    trace: Arc<Trace>,
    style: Style,
}

impl Bundler<'_> {
    pub(super) fn source_bundle(
        &mut self,
        problem: &Problem,
        source: &Path,
    ) -> Result<SourceBundle, Refusal> {
        let shown = short_path(source);
        if !source.is_file() || problem.languages.of(source).is_none() {
            let reason = format!("{shown} is not a source file in a known language");
            return Err(Refusal::new(Status::CouldNotJudge, reason));
        }
        let (text, headers) = match alone::is_c_or_cpp(source) {
            true => self.text_with_headers(source)?,
            false => (self.unchanged_text(problem, source)?, None),
        };
        if let Some(reason) = self.judge.objection_to_size(text.len()) {
            let remedies = vec![self.judge.advice_on_size()];
            return Err(Refusal { status: Status::CouldNotJudge, reason, remedies });
        }
        let rust_edition = self.judges_edition_for(problem, source);
        if let Some(edition) = rust_edition
            && let Some(refusal) = self.objection_to_rust_file(source, edition)
        {
            return Err(refusal);
        }
        let (problem, source) = (problem.clone(), source.into());
        Ok(SourceBundle { problem, source, text, rust_edition, headers })
    }

    /// The edition that a named online judge compiles `source` as, if that is a Rust file. With a
    /// command of the user's own for Rust, the file's edition and crates are unknown, so only that
    /// command can compile it.
    fn judges_edition_for(&self, problem: &Problem, source: &Path) -> Option<u16> {
        let defaults = Languages::default();
        let built_in = defaults.of(source).filter(|language| language.name == "rust")?;
        let has_built_in_command = problem.languages.of(source)?.compile == built_in.compile;
        let is_judge_named = self.judge.name.is_some();
        (has_built_in_command && is_judge_named).then(|| self.judge.edition(LONE_FILE_EDITION))
    }

    /// Bundles the file as a crate without libraries, only to learn what it needs of the compiler.
    /// If that fails, compiling the file will give the better message.
    fn objection_to_rust_file(&mut self, source: &Path, edition: u16) -> Option<Refusal> {
        let file = Crate { root: source.into(), edition: LONE_FILE_EDITION, ..Crate::default() };
        let options = Options { prunes: false, edition };
        let bundle = gridwalk_bundler::bundle(&[file], options, &mut self.sources).ok()?;
        self.judge.objection_to_code(&bundle)
    }

    fn text_with_headers(&self, source: &Path) -> Result<(String, Option<Headers>), Refusal> {
        let trace = Trace::of(self.setup, source)?.map_err(|failure| {
            Refusal::new(
                Status::SolutionFailed,
                format!("{} {}", short_path(source), failure.message),
            )
        })?;
        let mut style = Style::default();
        let mut text = trace.text(style)?;
        if self.judge.objection_to_size(text.len()).is_some() {
            style.is_compact = true;
            text = trace.text(style)?;
        }
        if self.judge.windows
            && let Some(header) = c::header_only_for_windows(self.setup, source)?
        {
            return Err(Refusal {
                status: Status::CouldNotJudge,
                reason: format!(
                    "{} includes {} only on Windows, which the judge runs",
                    short_path(source),
                    short_path(&header)
                ),
                remedies: vec![
                    "include it on every system, or put it behind `#ifdef LOCAL`".into(),
                ],
            });
        }
        Ok((text, Some(Headers { trace: Arc::new(trace), style })))
    }

    fn unchanged_text(&self, problem: &Problem, source: &Path) -> Result<String, Refusal> {
        let text = files::read_text(source)?;
        let own = imports::own_imports(source, &text, problem, &self.setup.workspace.root);
        let shown = short_path(source);
        if let Some(import) = own.iter().find(|import| !import.is_guarded) {
            let (line, name) = (import.line, one_line(import.name));
            return Err(Refusal {
                status: Status::CouldNotJudge,
                reason: format!(
                    "{shown}:{line} imports `{name}`, a file of yours that the judge lacks"
                ),
                remedies: vec![format!("copy what the solution needs of `{name}` into {shown}")],
            });
        }
        for import in own {
            let (line, name) = (import.line, one_line(import.name));
            console::warn(format!(
                "{shown}:{line} may import `{name}`, a file of yours that the judge lacks"
            ));
        }
        Ok(text)
    }

    /// For C and C++, the bundle in which `__has_include` finds the headers that were put in.
    pub(super) fn with_headers_present(&self, failed: &SourceBundle) -> Option<SourceBundle> {
        let Headers { trace, style } = failed.headers.clone()?;
        let style = Style { forces_has_include: true, ..style };
        let text = trace.text(style).ok()?;
        Some(SourceBundle { text, headers: Some(Headers { trace, style }), ..failed.clone() })
    }

    /// Names the uses of `long` if the judge runs on Windows. There that type has 32 bits, so a
    /// bundle can pass here and overflow at the judge.
    pub(super) fn warn_of_plain_longs(&self, bundle: &SourceBundle) {
        let (Some(Headers { trace, .. }), Some(judge)) = (&bundle.headers, &self.judge.name) else {
            return;
        };
        if !self.judge.windows || trace.plain_longs.is_empty() {
            return;
        }
        // The solution's own lines come first, since a library may have many.
        let places = trace
            .plain_longs
            .iter()
            .unique()
            .sorted_by_key(|(file, _)| *file != trace.solution.path);
        let others = places.len().saturating_sub(MOST_PLACES);
        let mut named = places
            .take(MOST_PLACES)
            .map(|(file, line)| format!("{}:{line}", short_path(file)))
            .join(", ");
        if others > 0 {
            named += &format!(" and {others} more");
        }
        console::warn(format!(
            "{named}: plain `long` has only 32 bits at {judge}, which runs on Windows; write `long long`"
        ));
    }
}
