//! Working out what a user's name for a program refers to: an executable, source files, or a
//! command.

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
    pub start: Entrypoint,
    pub arguments: Vec<OsString>,
}

/// What the first word of a program's name refers to.
pub(super) enum Entrypoint {
    /// A file or a folder of the user's.
    Path(PathBuf),
    /// A program on the `PATH`.
    Installed(OsString),
}

/// Returns an error if the program cannot be found. This is for a program that is named on the
/// command line, where a mistyped name should be a usage error and not a verdict.
pub fn require_to_exist(name: &NamedProgram) -> Result<()> {
    locate(name).map(drop)
}

/// Whether building the program with `Profile::Checked` adds any checks, such as sanitizers. It
/// adds none to a ready executable, or in a language with no `checked` flags.
pub fn has_checked_build(workspace: &Workspace, name: &NamedProgram) -> bool {
    let (Ok(languages), Ok(Located { start: Entrypoint::Path(path), .. })) =
        (workspace.languages(), locate(name))
    else {
        return false;
    };
    !is_directly_runnable(&path, &languages)
        && Sources::at(&path, &languages)
            .is_ok_and(|sources| sources.language.is_some_and(|found| !found.checked.is_empty()))
}

/// Whether a file or a folder is an executable, or has sources in a known language.
pub fn is_program(path: &Path, languages: &Languages) -> bool {
    let is_source = path.is_file() && languages.of(path).is_some();
    is_source || is_directly_runnable(path, languages) || Sources::at(path, languages).is_ok()
}

pub(super) fn locate(name: &NamedProgram) -> Result<Located> {
    let (text, folder) = match name {
        NamedProgram::Words { words, folder } => return locate_command(words, folder),
        NamedProgram::Text { text, folder } => (text, folder),
    };
    let path = folder.join(text);
    let found = file_at(&path).or_else(|| path.is_dir().then(|| path.clone()));
    if !text.is_empty()
        && let Some(path) = found
    {
        return Ok(Located { start: Entrypoint::Path(path), arguments: Vec::new() });
    }
    // Only a text of several words is tried as a command. A single word is never looked up on the
    // `PATH`, or a missing checker could be replaced by an unrelated program of the same name.
    let missing = format!("there is no program at {}", short_path(&path));
    match text.to_str().and_then(split).filter(|words| words.len() > 1) {
        Some(words) => locate_command(&words, folder).context(missing + ", and as a command"),
        None => bail!(missing),
    }
}

/// Splits a command line into words as a shell would. On Windows, a backslash is taken as a path
/// separator and not as an escape.
fn split(line: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.into() })
}

/// Finds the program that a command starts. Each argument that names a file in `folder` becomes an
/// absolute path, because the program will run in another, empty folder.
fn locate_command(words: &[String], folder: &Path) -> Result<Located> {
    let (first, rest) = words.split_first().context("the command is empty")?;
    let path = folder.join(first);
    let start = match file_at(&path) {
        Some(file) => Entrypoint::Path(file),
        None if find_installed(first.as_ref()).is_some() => Entrypoint::Installed(first.into()),
        None if path.is_dir() => Entrypoint::Path(path),
        None => bail!("`{}` is neither a file nor installed", one_line(first)),
    };
    let argument = |word: &String| {
        let path = folder.join(word);
        // Report a missing script now. An interpreter exits with status 2 if its script is missing,
        // and from a checker that status would be taken for a rejection.
        let is_script = [".py", ".sh", ".js", ".rb", ".pl"].iter().any(|end| word.ends_with(end));
        ensure!(path.is_file() || !is_script || word.contains(' '), "there is no file `{word}`");
        Ok(if path.is_file() { path.into() } else { word.into() })
    };
    Ok(Located { start, arguments: rest.iter().map(argument).collect::<Result<_>>()? })
}

/// Whether the file can be started directly, with no compiling. On some drives every file is marked
/// executable, so a source file counts only if it also has a `#!` line.
pub(super) fn is_directly_runnable(path: &Path, languages: &Languages) -> bool {
    let is_source = languages.of(path).is_some();
    path.is_file() && is_executable(path) && (!is_source || cfg!(unix) && is_script(path))
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 3];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    // `#![` starts an attribute in Rust, so it does not mark a script.
    read.is_ok() && start.starts_with(b"#!") && start != *b"#!["
}

/// Whether a copy of the executable would work in another folder. A script, a symbolic link, or a
/// binary with shared libraries beside it may look for files in its own folder.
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
