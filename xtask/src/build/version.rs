//! Asking a compiler for its version.
//!
//! The file that a command names may be a wrapper, such as rustup's, ccache or a version manager's
//! shim. That file stays the same when the compiler behind it changes.

use super::compile::Compiler;
use crate::support::build_tools;
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::PoisonError;

impl Compiler<'_> {
    /// Runs the command once for all the programs of a build. `folder` may decide the toolchain.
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
