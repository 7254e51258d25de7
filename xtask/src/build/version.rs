//! Asking a compiler for its version, so that cached builds are not reused after the compiler
//! changes.
//!
//! Looking at the compiler's file is not enough. That file may be a wrapper, such as rustup's,
//! ccache or a version manager's shim, which stays the same when the real compiler changes.

use super::compile::Compiler;
use crate::support::build_tools::{self, Output};
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::PoisonError;

impl Compiler<'_> {
    /// Runs the command `words`, which prints a compiler's version, and remembers the output for
    /// the other programs of this build. The command runs in `folder`, since the working directory
    /// may decide which toolchain is used.
    pub fn ask_version(&self, words: Vec<OsString>, folder: &Path) -> Result<Option<Output>> {
        let Some((tool, arguments)) = words.split_first() else { return Ok(None) };
        let mut versions = self.versions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = versions.get(&words) {
            return Ok(Some(known.clone()));
        }
        let mut command = Command::new(tool);
        command.args(arguments).current_dir(folder);
        let output = build_tools::compile(&command, self.workspace.build_limits()?, self.cancel)?;
        versions.insert(words, output.clone());
        Ok(Some(output))
    }
}
