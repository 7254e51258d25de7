//! The part of the page that shows one failure in full: its message, hints, input, outputs and picture.

use super::evidence::{TextView, clipped};
use super::page::PageBudget;
use super::tables::Badge;
use crate::judge::Excerpt;
use crate::report::{CaseResult, Counterexample};
use crate::support::text::{one_line, shell_command, short_path};
use serde::Serialize;
use std::fmt::Write;
use std::path::Path;

#[derive(Serialize)]
pub struct FailureView {
    name: String,
    verdict: Badge,
    message: String,
    hints: Vec<String>,
    input: Option<TextView>,
    picture: Option<PictureView>,
    /// The expected output and the program's output, which are shown side by side.
    outputs: Vec<TextView>,
    /// The conversation with the interactor, and the program's stderr.
    logs: Vec<TextView>,
    repeat: String,
}

#[derive(Serialize)]
struct PictureView {
    file: String,
    /// The picture as a `data:` URL. `None` if embedding the picture would make the page too large.
    url: Option<String>,
    /// Whether the output's first line is right. The picture may then show a query that was answered correctly,
    /// while the wrong answer belongs to a later query.
    may_miss_the_fault: bool,
}

impl FailureView {
    /// Returns `None` for a result that passed. If `stress` found the failure, `texts` has its whole input and
    /// outputs.
    pub fn new(
        result: &CaseResult,
        texts: Option<&Counterexample>,
        budget: &mut PageBudget,
    ) -> Option<Self> {
        let failure = result.outcome.failure.as_ref()?;
        let mut evidence = result.outcome.evidence.clone();
        if let Some(texts) = texts {
            evidence.input = Excerpt::of_bytes(&texts.input);
            if let Some(expected) = texts.expected.as_ref().filter(|_| evidence.expected.is_empty())
            {
                evidence.expected = Excerpt::of_bytes(expected);
            }
        }
        let unless_empty =
            |title, text: &Excerpt| (!text.is_empty()).then(|| TextView::new(title, text));

        let input = (result.input_file.is_some() || !evidence.input.is_empty())
            .then(|| TextView::new("Input", &evidence.input).of_file(result.input_file.as_deref()));
        let outputs = match unless_empty("Expected", &evidence.expected) {
            Some(expected) => vec![expected, TextView::new("Output", &evidence.output)],
            None => unless_empty("Output", &evidence.output).into_iter().collect(),
        };
        let logs = [("Conversation", &evidence.conversation), ("stderr", &evidence.stderr)];
        Some(Self {
            name: one_line(&result.name),
            verdict: Badge::new(failure.verdict),
            message: clipped(&failure.message),
            hints: failure.hints.iter().map(|hint| clipped(hint)).collect(),
            input,
            picture: result
                .picture
                .as_deref()
                .map(|path| PictureView::new(path, &evidence.output, budget)),
            outputs,
            logs: logs.into_iter().filter_map(|(title, text)| unless_empty(title, text)).collect(),
            repeat: shell_command(&result.repeat),
        })
    }
}

impl PictureView {
    fn new(path: &Path, output: &Excerpt, budget: &mut PageBudget) -> Self {
        let fits = path.metadata().is_ok_and(|found| found.len() <= budget.picture_bytes);
        let svg = fits.then(|| std::fs::read(path).ok()).flatten();
        let url = svg.map(|svg| data_url(&svg));
        let used = url.as_ref().map_or(0, String::len) as u64;
        budget.picture_bytes = budget.picture_bytes.saturating_sub(used);
        let may_miss_the_fault = matches!(output, Excerpt::Window(lines) if lines.place.line > 0);
        Self { file: one_line(short_path(path)), url, may_miss_the_fault }
    }
}

/// Makes a `data:` URL of an SVG. Every byte that is special in a URL or in an HTML attribute is percent-encoded.
fn data_url(svg: &[u8]) -> String {
    let mut url = String::from("data:image/svg+xml,");
    for &byte in svg {
        if byte.is_ascii_alphanumeric() || b" -_.,:;=/()".contains(&byte) {
            url.push(byte.into());
        } else {
            let _ = write!(url, "%{byte:02X}");
        }
    }
    url
}
