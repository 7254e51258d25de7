//! Making the bundle of a solution that is a source file rather than a crate. In C and C++ the
//! user's headers are inlined, and any other source is taken unchanged.

use super::c::{self, Style, Trace};
use super::{Bundler, Refusal, imports};
use crate::build::alone;
use crate::judge::Status;
use crate::settings::languages::{Language, Languages};
use crate::support::text::{one_line, short_path};
use crate::support::{console, files};
use crate::workspace::Problem;
use gridwalk_bundler::requirements_of_file;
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
    /// The edition to use, if this is a Rust file that is compiled as a named judge would compile
    /// it. With `None`, the command from the settings compiles the source.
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
        let rust = problem.languages.of(source).filter(|language| language.name == "rust");
        if rust.is_some() {
            self.check_rust_syntax(source)?;
        }
        let uses_judges_rustc = self.judge.name.is_some() && rust.is_some_and(is_plain_rustc);
        let rust_edition = uses_judges_rustc.then(|| self.judge.edition(LONE_FILE_EDITION));
        let (problem, source) = (problem.clone(), source.into());
        Ok(SourceBundle { problem, source, text, rust_edition, headers })
    }

    /// Refuses a Rust file whose syntax is too new for the judge, or that needs another system.
    fn check_rust_syntax(&mut self, source: &Path) -> Result<(), Refusal> {
        // If the file cannot even be split into tokens, rustc will give the better message.
        let requirements = requirements_of_file(source, &mut self.sources).unwrap_or_default();
        self.judge.objection_to_code(&requirements).map_or(Ok(()), Err)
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

/// Whether the user compiles Rust with the built-in command, and names no crate in its flags. If
/// not, the file's edition or crates are unknown, and only the user's own command can compile it.
fn is_plain_rustc(rust: &Language) -> bool {
    let has_built_in_command =
        Languages::default().named("rust").is_ok_and(|built_in| built_in.compile == rust.compile);
    let names_a_crate = rust.flags.words().iter().any(|flag| flag.starts_with("--extern"));
    has_built_in_command && !names_a_crate
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn the_edition_of_a_lone_file_is_that_of_the_built_in_command() {
        let languages = Languages::default();
        let words = languages.named("rust").unwrap().compile.words();
        assert!(words.contains(&format!("--edition={LONE_FILE_EDITION}")));
    }

    #[test]
    fn only_a_command_or_a_crate_of_the_users_keeps_the_judges_rustc_away() {
        for (rust, is_plain) in [
            (json!({}), true),
            (json!({ "flags": "--cfg local" }), true),
            (json!({ "flags": "--extern proconio=libproconio.rlib" }), false),
            (json!({ "compile": "rustc --edition=2018 -o {executable} {main}" }), false),
        ] {
            let languages = Languages::with(&json!({ "rust": rust })).unwrap();
            assert_eq!(is_plain_rustc(languages.named("rust").unwrap()), is_plain, "{rust}");
        }
    }
}
