//! Filling in a template's placeholders, such as `{{title}}`.

use super::manifest::{Libraries, dependency_sections, package_lines};
use crate::scaffold::import::Import;
use crate::scaffold::reading_code;
use crate::scaffold::source::Source;
use crate::settings;
use crate::support::placeholders::Braces;
use crate::support::text::markdown;
use crate::workspace::WorkspaceManifest;
use itertools::Itertools;
use std::path::Path;
use time::OffsetDateTime;

pub const PLACEHOLDERS: [&str; 11] = [
    "name",
    "title",
    "url",
    "contest",
    "letter",
    "date",
    "package",
    "settings",
    "dependencies",
    "examples",
    "input",
];

/// The data from which one problem's placeholders are filled in.
pub struct Values<'a> {
    pub workspace: &'a WorkspaceManifest,
    pub import: &'a Import,
    pub name: &'a str,
    pub folder: &'a Path,
    pub examples: String,
}

impl Values<'_> {
    /// Fills in the placeholders of `template`, which will become the file at `path`. The title and
    /// the link come from an online judge, so they are escaped to suit that kind of file.
    pub fn fill(&self, path: &Path, template: &str) -> String {
        let extension = path.extension().unwrap_or_default();
        let as_text = |text: &str| match extension.to_str() {
            Some("md") => markdown(text),
            Some("toml") => text.replace('\\', "\\\\").replace('"', "\\\""),
            // Java reads `\u000a` as a line break, even in a comment.
            Some("java") => in_a_comment(text).replace('\\', "\\\\"),
            _ => in_a_comment(text),
        };
        let (title, url) = (self.import.label("title"), self.import.label("url"));
        let is_plain_link = url.starts_with("http")
            && url.bytes().all(|b| b.is_ascii_graphic() && !b"<>".contains(&b));
        let link =
            if extension == "md" && is_plain_link { format!("<{url}>") } else { as_text(url) };
        let (contest, letter) = Source::new(title, "", url).contest_and_letter(self.folder);
        let mut settings = self.import.settings.clone();
        settings.insert(settings::TRY_LIMITS.key.into(), true.into());
        let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
        let values: [&str; PLACEHOLDERS.len()] = [
            self.name,
            &as_text(if title.is_empty() { self.name } else { title }),
            &link,
            &contest,
            &letter,
            &now.date().to_string(),
            &package_lines(self.workspace),
            &settings.to_string(),
            &dependency_sections(self.workspace, Libraries::of(self.workspace, self.folder)),
            &self.examples,
            reading_code::stub(path, template),
        ];
        fill(template, &PLACEHOLDERS.into_iter().zip(values).collect_vec())
    }
}

/// Escapes `text` so that it cannot end the code comment that it is put in. A final backslash is
/// dropped, since in C it would make the next line a part of the comment.
fn in_a_comment(text: &str) -> String {
    text.replace("*/", "* /").replace("/*", "/ *").trim_end_matches(['\\', ' ']).into()
}

/// Replaces each `{{name}}` in `template` by its value. A line is dropped if one of its
/// placeholders has an empty value, and no letter or digit remains on the line.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let fill_line = |line: &str| {
        let mut has_blank = false;
        let parts = Braces::Double.fill(line, |name| {
            let (_, value) = values.iter().find(|(key, _)| *key == name)?;
            has_blank |= value.is_empty();
            Some(value.trim_end())
        });
        let filled = parts.concat();
        (!has_blank || filled.contains(char::is_alphanumeric)).then_some(filled)
    };
    let mut lines =
        template.lines().filter_map(fill_line).dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n").trim_end().to_owned() + "\n"
}
