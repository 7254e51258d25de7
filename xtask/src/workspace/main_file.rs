//! The file that a program starts in, for the few things that are told from its text.

use super::ProgramSource;
use crate::settings::NamedProgram;
use crate::support::files;
use std::io::Read;
use std::path::PathBuf;

const LONGEST_SOURCE: u64 = 4 << 20;

impl ProgramSource {
    pub fn main_file(&self) -> Option<PathBuf> {
        match self {
            Self::Target(target) => Some(target.path.clone()),
            Self::Named(NamedProgram::Text { text, folder }) => Some(folder.join(text)),
            Self::Named(NamedProgram::Words { .. }) => None,
        }
    }

    /// Whether its code calls `catch_unwind`. A program whose source is not at hand may.
    pub fn may_catch_panics(&self) -> bool {
        let calls_it =
            |line: &str| line.split("//").next().is_some_and(|code| code.contains("catch_unwind"));
        self.main_text().is_none_or(|text| text.lines().any(calls_it))
    }

    /// `None` for a folder, a command or a compiled program.
    pub fn main_text(&self) -> Option<String> {
        let mut bytes = Vec::new();
        files::open(&self.main_file()?).ok()?.take(LONGEST_SOURCE).read_to_end(&mut bytes).ok()?;
        (!bytes.contains(&0)).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}
