//! Precompiling `bits/stdc++.h`, which takes three quarters of the time to compile a C++ solution.
//!
//! GCC is never forced to use the precompiled header. The header is only put in an include folder
//! that is searched after the user's own folders. GCC uses it if the `#include` comes before any
//! code, and before any macro that would affect the header. Otherwise GCC reads the header as
//! usual, so no source changes its meaning.

use super::cache::Entry;
use super::compile::Compiler;
use crate::settings::languages::Language;
use crate::support::build_tools;
use crate::support::fingerprint::prerequisites;
use crate::workspace::FOLDER_VARIABLES;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::PoisonError;

const HEADER: &str = "bits/stdc++.h";
/// How many precompiled headers the cache keeps. Each takes about 130 MB.
const MOST_KEPT: usize = 4;
/// The options that make precompiling useless. With each of them, either another header is included
/// first, or the compiler reads no precompiled headers.
const CONFLICTING_OPTIONS: [&str; 4] =
    ["-include", "-imacros", "-no-integrated-cpp", "-save-temps"];
/// The prefixes of options that hold no path, and so mean the same in any working directory. The
/// exception is `-Wp,`, which passes on other options.
const OPTIONS_WITHOUT_PATHS: [&str; 10] =
    ["-O", "-std=", "-D", "-U", "-W", "-f", "-g", "-m", "-l", "-p"];

/// The options with which to precompile the header, or `None` if precompiling cannot help these
/// sources. They are the options of the language's compile command, without those that name one
/// program's files.
pub fn options<'a>(
    language: &Language,
    is_checked: bool,
    root: &Path,
    mut sources: impl Iterator<Item = &'a Vec<u8>>,
) -> Option<Vec<OsString>> {
    let Language { compile, flags, checked, list_includes, .. } = language;
    let parts = [compile].into_iter().chain(is_checked.then_some(checked)).chain([flags]);
    let mut words = parts.flat_map(|part| part.words());
    let tool = Path::new(words.next()?).file_name()?.to_str()?;
    let is_gcc = tool.contains("g++") && !tool.contains("clang") && !list_includes.is_empty();
    if !is_gcc || !sources.any(|source| String::from_utf8_lossy(source).contains(HEADER)) {
        return None;
    }
    let mut options = Vec::new();
    while let Some(word) = words.next() {
        match word.as_str() {
            "{sources}" | "{main}" => {}
            // Drop these options with their values. `-idirafter` names a folder that is searched
            // last, so that folder cannot hide any of the compiler's headers.
            "-o" | "-idirafter" => {
                words.next();
            }
            _ if CONFLICTING_OPTIONS.iter().any(|option| word.starts_with(option)) => return None,
            _ if word.replace("{root}", "").contains('{') || word.starts_with('@') => return None,
            _ => options.push(word.replace("{root}", root.to_str()?).into()),
        }
    }
    Some(options)
}

/// Whether GCC's working directory may decide which headers it finds, as it does with a relative
/// path such as `-Ilib`.
fn depends_on_folder(options: &[OsString], variables: &[Option<OsString>]) -> bool {
    let has_no_path = |option: &str| {
        OPTIONS_WITHOUT_PATHS.iter().any(|start| option.starts_with(start))
            && !option.starts_with("-Wp,")
    };
    let mut folders = variables.iter().flatten().flat_map(std::env::split_paths);
    !options.iter().all(|option| has_no_path(&option.to_string_lossy()))
        || folders.any(|folder| folder.is_relative())
}

impl Compiler<'_> {
    /// Puts the precompiled header in `folder`, which the caller then gives to GCC as an include
    /// folder. Returns the files that the header was made from.
    pub fn precompile(
        &self,
        gcc: &Path,
        version: impl Hash,
        options: &[OsString],
        folder: &Path,
    ) -> Result<Vec<PathBuf>> {
        // Programs are compiled in parallel. This lock makes the others wait while the first
        // precompiles the header, and they then find it in the cache.
        let _lock = self.precompiling.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = self.workspace.target.join("gridwalk/headers");
        // All folders outside a workspace use the same cache. So that they can share one
        // precompiled header, the root is part of the key only if it can affect the result.
        let variables = FOLDER_VARIABLES.map(std::env::var_os);
        let root = depends_on_folder(options, &variables).then_some(&self.workspace.root);
        let key = (version, options, variables, root);
        let mut entry = Entry::new(&cache, key, gcc).with_most_entries(MOST_KEPT);
        if let Ok(record) = entry.restore(folder) {
            return Ok(record.fingerprint.paths().cloned().collect());
        }
        self.progress().announce(&format!("{HEADER}, once for these flags"));
        let (header, source) = (folder.join(HEADER), folder.with_extension("h"));
        fs::create_dir_all(header.parent().unwrap_or(folder))?;
        // GCC reads this small header whenever it does not use the precompiled one, as at a second
        // `#include`. It only passes on to the real header.
        fs::write(&header, format!("#include_next <{HEADER}>\n"))?;
        fs::write(&source, format!("#include <{HEADER}>\n"))?;
        let mut command = Command::new(gcc);
        command.args(options).args(["-c", "-MD", "-MF", "-", "-x", "c++-header"]).arg(&source);
        command.arg("-o").arg(header.with_added_extension("gch")).current_dir(&self.workspace.root);
        let output = build_tools::compile(&command, self.workspace.build_limits()?, self.cancel)?;
        ensure!(output.is_success, "{HEADER} does not compile");
        let listed = prerequisites(&String::from_utf8_lossy(&output.stdout));
        let listed = listed.iter().map(|path| self.workspace.root.join(path));
        let read: Vec<_> = listed.filter(|path| *path != source).collect();
        let _ = entry.store(folder, &read, "");
        Ok(read)
    }
}
