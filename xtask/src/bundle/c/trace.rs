//! Learning from the preprocessor's output which `#include` lines were obeyed, and which file each
//! one read.
//!
//! The output has a copy of each `#include` that was obeyed. It also has *line markers*, such as
//! `# 12 "a.h" 1`, which give the file and the line that the following text comes from. A marker's
//! flag 1 means that a file starts, and its flag 2 that the file before has ended.

use super::lines::Line;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The compiler searches this folder by default, but it holds libraries that the user installed,
/// which a judge does not have.
const LOCAL_FOLDER: &str = "local/include";
/// The folder of the AtCoder Library, which users often copy among the compiler's own headers. It
/// is bundled even there.
const COPIED_LIBRARY: &str = "atcoder";

/// One reading of one of the user's files by the preprocessor. A header may be read several times,
/// with different results.
pub struct Reading {
    pub path: PathBuf,
    pub includes: Vec<Include>,
    /// Whether the file gave any code or defined any macro.
    has_effect: bool,
}

pub struct Include {
    pub line: usize,
    /// The header's name as it is written, with its quotes or angle brackets.
    pub name: String,
    pub header: Header,
}

pub enum Header {
    /// A header that the judge has too.
    System,
    Own(Reading),
    /// One of the user's headers that was read before, and adds nothing this time. The path is
    /// `None` if it is not known which header the name leads to.
    Repeated(Option<PathBuf>),
    /// The solution includes its own file, usually to put its template below its `main`.
    Solution(Reading),
}

/// What the preprocessor did with a solution: the tree of the user's files that it read.
pub struct Trace {
    pub solution: Reading,
    /// The names by which the user's headers were included, each with the file that it last led to.
    pub own_names: HashMap<String, PathBuf>,
    /// The file and the line of each use of the type `long`.
    pub plain_longs: Vec<(PathBuf, usize)>,
}

impl Trace {
    /// Reads the preprocessor's `output` for `solution`. The paths in the output are relative to
    /// `root`. `system_folders` must be canonical paths.
    pub fn new(output: &str, solution: &Path, root: &Path, system_folders: &[PathBuf]) -> Self {
        let solution = &with_canonical_folder(solution).unwrap_or(solution.into());
        let mut reader = Reader {
            rest: output,
            line: 1,
            root,
            solution,
            system_folders,
            seen: HashSet::new(),
            own_names: HashMap::new(),
            plain_longs: Vec::new(),
        };
        let solution = reader.read_own_file(solution.into());
        Self { solution, own_names: reader.own_names, plain_longs: reader.plain_longs }
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// The line of the current file that `rest` starts with.
    line: usize,
    root: &'a Path,
    solution: &'a Path,
    system_folders: &'a [PathBuf],
    seen: HashSet<PathBuf>,
    own_names: HashMap<String, PathBuf>,
    plain_longs: Vec<(PathBuf, usize)>,
}

impl Reader<'_> {
    /// Reads the output up to the end of the current file.
    fn read_own_file(&mut self, path: PathBuf) -> Reading {
        let mut reading = Reading { path, includes: Vec::new(), has_effect: false };
        while !self.rest.is_empty() {
            let line = Line::first_of(self.rest);
            self.rest = &self.rest[line.text.len()..];
            if let Some(marker) = Marker::parse(line.text) {
                self.line = marker.line;
                match marker.change {
                    FileChange::Enter => self.enter(&marker, &mut reading),
                    FileChange::Leave => break,
                    FileChange::Stay => {}
                }
                continue;
            }
            if let Some(name) = included_name(&line) {
                let header = self.header_if_not_opened(&name, &reading.path);
                reading.includes.push(Include { line: self.line, name, header });
            } else if !line.text.trim().is_empty() {
                reading.has_effect = true;
                if !line.text.starts_with('#') && line.has_plain_long() {
                    self.plain_longs.push((reading.path.clone(), self.line));
                }
            }
            self.line += line.line_count();
        }
        reading
    }

    /// Reads the output for the file that `marker` starts, which the last `#include` in `parent`
    /// has named.
    fn enter(&mut self, marker: &Marker, parent: &mut Reading) {
        let path = with_canonical_folder(&self.root.join(unescape(marker.file)));
        let own = path.filter(|path| !self.is_system(path));
        let Some((path, include)) = own.zip(parent.includes.last_mut()) else {
            if let Some(include) = parent.includes.last_mut() {
                include.header = Header::System;
            }
            parent.has_effect = true;
            return self.skip_system_file();
        };
        let is_first = self.seen.insert(path.clone());
        self.own_names.insert(include.name.clone(), path.clone());
        let reading = self.read_own_file(path);
        parent.has_effect |= reading.has_effect;
        include.header = if reading.path == self.solution {
            Header::Solution(reading)
        } else if is_first || reading.has_effect {
            Header::Own(reading)
        } else {
            Header::Repeated(Some(reading.path))
        };
    }

    /// Passes over the output for a system header, and for all that it includes. That is most of
    /// the output, so only the markers are looked at.
    fn skip_system_file(&mut self) {
        let mut depth = 1;
        while depth > 0 && !self.rest.is_empty() {
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            self.rest = rest;
            let Some(marker) = Marker::parse(line) else { continue };
            self.line = marker.line;
            match marker.change {
                FileChange::Enter => depth += 1,
                FileChange::Leave => depth -= 1,
                FileChange::Stay => {}
            }
        }
    }

    /// Works out which header `name` refers to, for the case that the compiler does not open it.
    /// The compiler skips a header that it knows to have an include guard, and then does not say
    /// which file the name leads to.
    fn header_if_not_opened(&self, name: &str, includer: &Path) -> Header {
        let inner = name.trim_matches(['"', '<', '>']);
        let beside = if name.starts_with('"') { includer.parent() } else { None };
        let folders = beside.into_iter().chain(self.system_folders.iter().map(PathBuf::as_path));
        let found = folders
            .filter_map(|folder| with_canonical_folder(&folder.join(inner)))
            .find(|path| path.is_file());
        match found {
            Some(path) if self.seen.contains(&path) => Header::Repeated(Some(path)),
            _ if self.own_names.contains_key(name) => {
                Header::Repeated(self.own_names.get(name).cloned())
            }
            Some(path) if self.is_system(&path) => Header::System,
            // The header is in a folder of the user's include path, and had another name before.
            _ => {
                let candidates = self.seen.iter().filter(|path| path.ends_with(inner));
                Header::Repeated(candidates.min().cloned())
            }
        }
    }

    fn is_system(&self, path: &Path) -> bool {
        let contains_path = |folder: &PathBuf| {
            let inner = path.strip_prefix(folder);
            inner.is_ok_and(|inner| {
                !inner.starts_with(COPIED_LIBRARY) && !folder.ends_with(LOCAL_FOLDER)
            })
        };
        path != self.solution && self.system_folders.iter().any(contains_path)
    }
}

/// The path with its folder made canonical. A link to a file is not followed, since the compiler
/// looks for that file's headers beside the link.
fn with_canonical_folder(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

fn included_name(line: &Line) -> Option<String> {
    if !line.text.starts_with("#include") {
        return None;
    }
    let directive = line.directive()?;
    Some(directive[directive.find(['"', '<'])?..].into())
}

struct Marker<'a> {
    line: usize,
    file: &'a str,
    change: FileChange,
}

enum FileChange {
    Enter,
    Leave,
    Stay,
}

impl<'a> Marker<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let [b'#', b' ', ..] = text.as_bytes() else { return None };
        let (line, rest) = text[2..].split_once(' ')?;
        let (file, flags) = rest.strip_prefix('"')?.rsplit_once('"')?;
        let change = match flags.as_bytes() {
            [b' ', b'1', ..] => FileChange::Enter,
            [b' ', b'2', ..] => FileChange::Leave,
            _ => FileChange::Stay,
        };
        Some(Self { line: line.parse().ok()?, file, change })
    }
}

/// Decodes a marker's path, in which a byte may be written as a backslash and three octal digits.
fn unescape(file: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), file.as_bytes());
    loop {
        let (byte, len) = match *rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), 4)
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', escaped, ..] => (escaped, 2),
            [byte, ..] => (byte, 1),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = &rest[len..];
    }
}
