//! What a user's name for a program stands for: an executable, sources, or a command.

use super::sources::Sources;
use crate::settings::NamedProgram;
use crate::settings::languages::Languages;
use crate::support::build_tools::{file_at, find_installed};
use crate::support::text::{one_line, short_path};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use gridwalk_exec::is_executable;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A program that has been found, and the arguments that were named with it.
pub(super) struct Located {
    pub start: Start,
    pub arguments: Vec<OsString>,
}

pub(super) enum Start {
    /// A file or a folder of the user's.
    Path(PathBuf),
    /// A program on the `PATH`.
    Installed(OsString),
}

/// For a program on the command line, where a slip is a usage error and not a verdict.
pub fn require_to_exist(name: &NamedProgram) -> Result<()> {
    locate(name).map(drop)
}

/// Whether building it as `Profile::Checked` gives a program that checks more.
pub fn has_checked_build(workspace: &Workspace, name: &NamedProgram) -> bool {
    let (Ok(languages), Ok(Located { start: Start::Path(path), .. })) =
        (workspace.languages(), locate(name))
    else {
        return false;
    };
    !runs_as_it_is(&path, &languages)
        && Sources::at(&path, &languages)
            .is_ok_and(|sources| sources.language.is_some_and(|found| !found.checked.is_empty()))
}

/// Whether a file or a folder is an executable, or has sources in a known language.
pub fn is_program(path: &Path, languages: &Languages) -> bool {
    let is_source = path.is_file() && languages.of(path).is_some();
    is_source || runs_as_it_is(path, languages) || Sources::at(path, languages).is_ok()
}

pub(super) fn locate(name: &NamedProgram) -> Result<Located> {
    let (text, folder) = match name {
        NamedProgram::Words { words, folder } => return locate_command(words, folder),
        NamedProgram::Text { text, folder } => (text, folder),
    };
    let path = folder.join(text);
    let found = file_at(&path).or_else(|| path.is_dir().then(|| path.clone()));
    if let Some(path) = found.filter(|_| !text.is_empty()) {
        return Ok(Located { start: Start::Path(path), arguments: Vec::new() });
    }
    // A lone word is never looked up on the `PATH`, where a missing checker could find a namesake.
    let missing = format!("there is no program at {}", short_path(&path));
    match text.to_str().and_then(split).filter(|words| words.len() > 1) {
        Some(words) => locate_command(&words, folder).context(missing + ", and as a command"),
        None => bail!(missing),
    }
}

/// As a shell would, except that a backslash in a Windows path stays.
fn split(line: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.into() })
}

/// Programs run in an empty folder, so each word that names a file becomes a whole path.
fn locate_command(words: &[String], folder: &Path) -> Result<Located> {
    let (first, rest) = words.split_first().context("the command is empty")?;
    let path = folder.join(first);
    let start = match file_at(&path) {
        Some(file) => Start::Path(file),
        None if find_installed(first.as_ref()).is_some() => Start::Installed(first.into()),
        None if path.is_dir() => Start::Path(path),
        None => bail!("`{}` is neither a file nor installed", one_line(first)),
    };
    let argument = |word: &String| {
        let path = folder.join(word);
        // An interpreter exits with 2 on a missing script, which would read as a rejection.
        let is_script = [".py", ".sh", ".js", ".rb", ".pl"].iter().any(|end| word.ends_with(end));
        ensure!(path.is_file() || !is_script || word.contains(' '), "there is no file `{word}`");
        Ok(if path.is_file() { path.into() } else { word.into() })
    };
    Ok(Located { start, arguments: rest.iter().map(argument).collect::<Result<_>>()? })
}

/// On some drives every file is executable, so a source must also have a `#!` line.
pub(super) fn runs_as_it_is(path: &Path, languages: &Languages) -> bool {
    let is_source = languages.of(path).is_some();
    path.is_file() && is_executable(path) && (!is_source || cfg!(unix) && is_script(path))
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 3];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    // `#![` starts an attribute in Rust.
    read.is_ok() && start.starts_with(b"#!") && start != *b"#!["
}

/// A script, or a binary beside its libraries, may look for files in its own folder.
pub(super) fn can_run_anywhere(executable: &Path) -> bool {
    let mut beside =
        executable.parent().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let is_library = |name: &str| {
        name.contains(".so.") || [".so", ".dll", ".dylib"].iter().any(|end| name.ends_with(end))
    };
    !is_script(executable)
        && !executable.is_symlink()
        && !beside.any(|entry| is_library(&entry.file_name().to_string_lossy()))
}
