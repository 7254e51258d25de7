//! Reading a program's main source file, for the few facts that the runner learns from its text.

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

    /// Whether the program's main source calls `catch_unwind`. If the source cannot be read, the
    /// answer is true, since the program may do so.
    pub fn may_catch_panics(&self) -> bool {
        let calls_it =
            |line: &str| line.split("//").next().is_some_and(|code| code.contains("catch_unwind"));
        self.main_text().is_none_or(|text| text.lines().any(calls_it))
    }

    /// The text of the program's main source file. It is `None` if the program is a folder, a
    /// command or a compiled executable.
    pub fn main_text(&self) -> Option<String> {
        let mut bytes = Vec::new();
        files::open(&self.main_file()?).ok()?.take(LONGEST_SOURCE).read_to_end(&mut bytes).ok()?;
        (!bytes.contains(&0)).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}
