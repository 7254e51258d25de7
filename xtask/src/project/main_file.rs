//! The file that a program starts in, for the few things that are told from its text.

use super::ProgramSource;
use crate::files;
use crate::settings::NamedProgram;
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

    /// `None` for a folder, a command or a compiled program.
    pub fn main_text(&self) -> Option<String> {
        let mut bytes = Vec::new();
        files::open(&self.main_file()?).ok()?.take(LONGEST_SOURCE).read_to_end(&mut bytes).ok()?;
        (!bytes.contains(&0)).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}
