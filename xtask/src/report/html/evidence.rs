//! The input, outputs and logs that the page shows for a failure, with the first difference highlighted.

use crate::judge::{Excerpt, Line, Speaker, Transcript, Window};
use crate::support::text::{count, one_line, printable, short_path};
use serde::Serialize;
use std::ops::Range;
use std::path::Path;

/// The most characters that are shown of a message or of a compiler's warnings.
const LONGEST_MESSAGE: usize = 4000;

/// A text with a title. It is shown either as `plain`, which can be copied as it stands, or as a table of `rows`.
#[derive(Serialize)]
pub struct TextView {
    title: &'static str,
    file: Option<String>,
    plain: String,
    rows: Vec<Row>,
}

#[derive(Default, Serialize)]
struct Row {
    class: &'static str,
    /// The line's number, or in a conversation the name of the program that wrote the line.
    label: String,
    start: String,
    marked: String,
    end: String,
}

impl TextView {
    pub fn new(title: &'static str, text: &Excerpt) -> Self {
        let (plain, rows) = match text {
            _ if text.is_empty() => (String::new(), vec![Row::remark("empty")]),
            Excerpt::Window(window) => (String::new(), window_rows(window)),
            Excerpt::Conversation(transcript) => (String::new(), conversation_rows(transcript)),
            _ => (text.to_string(), Vec::new()),
        };
        Self { title, file: None, plain, rows }
    }

    pub fn of_file(self, path: Option<&Path>) -> Self {
        Self { file: path.map(|path| one_line(short_path(path))), ..self }
    }
}

impl Row {
    fn remark(text: &str) -> Self {
        Self { class: "remark", start: format!("[{text}]"), ..Self::default() }
    }

    /// Makes the row for one line. `column` is the position of the difference, if the difference is on this line.
    fn of_line(line: &Line, column: Option<u64>) -> Self {
        let label = (line.index + 1).to_string();
        let Some(column) = column else {
            return Self { label, start: line.to_string(), ..Self::default() };
        };
        let word = word_at(&line.bytes, column.saturating_sub(line.before) as usize);
        let part = |range: Range<usize>, before, after| {
            Line { bytes: line.bytes[range].to_vec(), before, after, ..*line }.to_string()
        };
        Self {
            class: "differs",
            label,
            start: part(0..word.start, line.before, 0),
            marked: if word.is_empty() { "↵".into() } else { part(word.clone(), 0, 0) },
            end: part(word.end..line.bytes.len(), 0, line.after),
        }
    }
}

/// Returns the range of the word, or of the run of blanks, that contains the byte at `at`. The range is empty if
/// `at` is past the end of the line.
fn word_at(line: &[u8], at: usize) -> Range<usize> {
    let Some(byte) = line.get(at) else { return line.len()..line.len() };
    let is_alike = |other: &&u8| other.is_ascii_whitespace() == byte.is_ascii_whitespace();
    let before = line[..at].iter().rev().take_while(is_alike).count();
    at - before..at + line[at..].iter().take_while(is_alike).count()
}

fn window_rows(window: &Window) -> Vec<Row> {
    let left_out = |lines, noun| (lines > 0).then(|| Row::remark(&count(lines, noun)));
    let mut rows = Vec::from_iter(left_out(window.earlier, "earlier line"));
    for line in &window.lines {
        let column = (line.index == window.place.line).then_some(window.place.column);
        rows.push(Row::of_line(line, column));
    }
    if window.focus().is_none() {
        rows.push(Row { class: "differs", marked: "[the end]".into(), ..Row::default() });
    }
    rows.extend(left_out(window.later, "later line"));
    rows
}

fn conversation_rows(transcript: &Transcript) -> Vec<Row> {
    if transcript.lines.is_empty() {
        return vec![Row::remark("nothing was said")];
    }
    let said = transcript.lines.iter().map(|(speaker, line)| Row {
        class: if *speaker == Speaker::Solution { "solution" } else { "" },
        label: speaker.to_string(),
        start: line.clone(),
        ..Row::default()
    });
    transcript.is_cut.then(|| Row::remark("earlier lines")).into_iter().chain(said).collect()
}

/// A message as printable text of a bounded length.
pub fn clipped(message: &str) -> String {
    match message.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => printable(&message[..end]) + "\n[the rest is left out]",
        None => printable(message),
    }
}
