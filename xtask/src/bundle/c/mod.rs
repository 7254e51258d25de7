//! Putting a C or C++ solution and the user's headers into one text.
//!
//! The compiler preprocesses the solution, and so shows which `#include` lines count and which file
//! each one reads. Each such line that reads a file of the user's is then replaced by that file's
//! own text. All other text stays as it is written, so macros are not expanded, and the judge
//! evaluates every `#if` again.
//!
//! The judge has none of the user's headers, so it skips a branch that the compiler took here
//! because `__has_include` found one. The headers in such a branch are left out. If a later
//! `#include` names one of them again, the header is put in there instead.
//!
//! The headers lose their comments only if the bundle would otherwise be too long for the judge.

mod lines;
mod trace;
mod windows;

pub use trace::Trace;
pub use windows::header_only_for_windows;

use crate::build::alone;
use crate::judge::Failure;
use crate::support::files::{self, LARGEST_TEXT};
use crate::support::text::{one_line, short_path};
use crate::testing::setup::Setup;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use lines::{Kind, Line};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use trace::{Header, Include, Reading};

/// One way to write a bundle of C or C++.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Whether the headers lose their comments, blank lines and indentation.
    pub is_compact: bool,
    /// Whether `__has_include` is made true for the user's headers. That is right for a library,
    /// but wrong for a header of debugging aids that the judge should not see.
    pub forces_has_include: bool,
}

impl Trace {
    /// Has the compiler preprocess `source`. The failure is a compile error, such as a missing header.
    pub fn of(setup: &Setup, source: &Path) -> Result<Result<Self, Failure>> {
        let (workspace, cancel) = (&setup.workspace, &setup.pool.cancel);
        let (output, folders) = setup.pool.meanwhile(
            || alone::preprocess(workspace, source, cancel),
            || alone::system_folders(workspace, source, cancel),
        );
        Ok(match output? {
            Ok(output) => Ok(Self::new(&output, source, &workspace.root, &folders?)),
            Err(failure) => Err(failure),
        })
    }

    /// The text of the bundle.
    pub fn text(&self, style: Style) -> Result<String> {
        let mut writer = Writer {
            trace: self,
            style,
            text: String::new(),
            left_out: HashMap::new(),
            written: HashSet::new(),
        };
        writer.add_file(&self.solution, 0)?;
        Ok(writer.text)
    }
}

struct Writer<'a> {
    trace: &'a Trace,
    style: Style,
    text: String,
    /// The first reading of each header in the branches that the judge skips.
    left_out: HashMap<&'a Path, &'a Reading>,
    /// The readings of headers that are in `text` already, by their addresses.
    written: HashSet<*const Reading>,
}

impl<'a> Writer<'a> {
    /// Adds a file's text, with its headers in place. `depth` is 0 for the solution itself.
    fn add_file(&mut self, reading: &'a Reading, depth: usize) -> Result<()> {
        let source = read_source(&reading.path)?;
        let lines = Line::all_of(&source);
        let headers = headers_by_line(reading, &lines)?;
        let skipped = self.lines_skipped_by_judge(&lines);
        for (index, line) in lines.iter().enumerate() {
            match headers.get(&index).copied() {
                Some(Header::Own(header)) if skipped[index] => {
                    self.leave_out(header);
                    self.add_line(line, depth);
                }
                Some(Header::Own(header)) => self.add_header(header, depth + 1)?,
                Some(Header::Repeated(Some(path))) if !skipped[index] => {
                    if let Some(header) = self.left_out.get(path.as_path()) {
                        self.add_header(header, depth + 1)?;
                    }
                }
                Some(Header::Repeated(_)) => {}
                // The judge gives the file a name of its own choice.
                Some(Header::Solution(_)) => self.text += "#include __FILE__\n",
                Some(Header::System) | None => self.add_line(line, depth),
            }
        }
        let most = LARGEST_TEXT >> 20;
        ensure!(
            self.text.len() as u64 <= LARGEST_TEXT,
            "with its headers, it is larger than {most} MiB"
        );
        Ok(())
    }

    /// Adds a reading of a header, unless it has been added before.
    fn add_header(&mut self, header: &'a Reading, depth: usize) -> Result<()> {
        if self.written.insert(header) {
            self.add_file(header, depth)?;
            self.end_line();
        }
        Ok(())
    }

    /// Notes that a header, and every header that it includes, is not in the bundle so far.
    fn leave_out(&mut self, header: &'a Reading) {
        self.left_out.entry(&header.path).or_insert(header);
        for include in &header.includes {
            if let Header::Own(inner) = &include.header {
                self.leave_out(inner);
            }
        }
    }

    /// For each line, whether it is in a branch that depends on finding one of the user's headers.
    /// If the compiler read such a line here, then the judge, which finds none, skips it.
    fn lines_skipped_by_judge(&self, lines: &[Line]) -> Vec<bool> {
        // For each open `#if`, whether one of its conditions so far asks for such a header.
        let mut open_conditions = Vec::new();
        let mut skipped = Vec::new();
        for line in lines {
            let directive = line.directive().unwrap_or_default();
            if directive.starts_with("if") {
                open_conditions.push(self.depends_on_own_header(&directive));
            } else if directive.starts_with("elif")
                && let Some(innermost) = open_conditions.last_mut()
            {
                *innermost |= self.depends_on_own_header(&directive);
            } else if directive.starts_with("endif") {
                open_conditions.pop();
            }
            skipped.push(open_conditions.contains(&true));
        }
        skipped
    }

    /// Whether the condition has another value at the judge, which lacks the user's headers. With
    /// `||` in it, it may have the same value for another reason.
    fn depends_on_own_header(&self, condition: &str) -> bool {
        !self.style.forces_has_include
            && !condition.contains("||")
            && self.with_own_headers_present(condition) != condition
    }

    /// Ends a header's last line, so that it cannot join the line that follows.
    fn end_line(&mut self) {
        while !self.text.is_empty() && (!self.text.ends_with('\n') || self.text.ends_with("\\\n")) {
            self.text.push('\n');
        }
    }

    fn add_line(&mut self, line: &Line, depth: usize) {
        let (directive, is_header) = (line.directive().unwrap_or_default(), depth > 0);
        if is_header && directive.split_whitespace().eq(["pragma", "once"]) {
            return;
        }
        let is_condition = directive.starts_with("if") || directive.starts_with("elif");
        let mut changed = directive.clone();
        if is_condition && is_header {
            changed = changed.replace("__INCLUDE_LEVEL__", &depth.to_string());
        }
        if is_condition && self.style.forces_has_include {
            changed = self.with_own_headers_present(&changed);
        }
        if changed != directive {
            self.text += &format!("#{changed}\n");
        } else if is_header && self.style.is_compact {
            self.text += line.without_comments().trim();
            self.end_line();
        } else {
            self.text += line.text;
        }
    }

    /// Puts 1 in place of each `__has_include` in `condition` that asks for a header in the bundle.
    fn with_own_headers_present(&self, condition: &str) -> String {
        const OPERATOR: &str = "__has_include";
        let mut parts = condition.split(OPERATOR);
        let mut changed = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let call = part.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
            changed += &match call {
                Some((name, rest)) if self.trace.own_names.contains_key(name.trim()) => {
                    format!("1{rest}")
                }
                _ => format!("{OPERATOR}{part}"),
            };
        }
        changed
    }
}

/// Reads a source as a compiler does, with any kind of line break. Comments may be in any encoding,
/// since they do not change the program.
fn read_source(path: &Path) -> Result<String> {
    let bytes = files::read_bytes(path)?;
    let lossy = String::from_utf8_lossy(&bytes);
    let text = lossy.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    if std::str::from_utf8(&bytes).is_err() {
        let mut number = 1;
        for line in Line::all_of(&text) {
            let mut code = line.pieces.iter().filter(|(kind, _)| *kind != Kind::Comment);
            ensure!(
                code.all(|(_, piece)| !piece.contains(char::REPLACEMENT_CHARACTER)),
                "{}, line {number}: this is not UTF-8; save the file as UTF-8",
                short_path(path)
            );
            number += line.line_count();
        }
    }
    Ok(text)
}

/// The user's headers that a file includes, each by the index of its directive in `lines`.
fn headers_by_line<'a>(reading: &'a Reading, lines: &[Line]) -> Result<HashMap<usize, &'a Header>> {
    let (mut directives, mut number) = (Vec::new(), 1);
    for (index, line) in lines.iter().enumerate() {
        if let Some(text) = line.directive().filter(|text| text.starts_with("include")) {
            directives.push((index, number..number + line.line_count().max(1), text));
        }
        number += line.line_count();
    }
    let is_renumbered = lines
        .iter()
        .filter_map(Line::directive)
        .any(|text| text.starts_with("line") || text.starts_with(|c: char| c.is_ascii_digit()));

    let mut headers = HashMap::new();
    for include in includes_in(reading) {
        if matches!(include.header, Header::System) {
            continue;
        }
        // After a `#line`, the compiler's numbers are not those of the file. The directive is then
        // found by the header's name.
        let found = directives.iter().filter(|(_, numbers, text)| match is_renumbered {
            true => text.ends_with(&include.name),
            false => numbers.contains(&include.line),
        });
        let (index, ..) = found.exactly_one().ok().with_context(|| {
            format!(
                "{}: it is not clear which line includes {}; remove any `#line`",
                short_path(&reading.path),
                one_line(&include.name)
            )
        })?;
        headers.entry(*index).or_insert(&include.header);
    }
    Ok(headers)
}

/// The `#include` lines that were obeyed in a file. If the solution includes itself, those of its
/// second reading are lines of the same file, and so count too.
fn includes_in(reading: &Reading) -> Vec<&Include> {
    let mut all = Vec::new();
    for include in &reading.includes {
        all.push(include);
        if let Header::Solution(again) = &include.header
            && again.path == reading.path
        {
            all.extend(includes_in(again));
        }
    }
    all
}
