//! Helpers for the paths and the file names within a folder of cases.

use crate::support::text::{one_line, verbatim};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// `path` relative to `folder`, as text with `/` between its parts.
pub fn relative_text(path: &Path, folder: &Path) -> String {
    let inner = path.strip_prefix(folder).unwrap_or(path).as_os_str().as_encoded_bytes();
    inner.split(|&byte| char::from(byte) == MAIN_SEPARATOR).map(verbatim).join("/")
}

/// Parses a relative path that is written in an archive or a package. A path that could lead out of
/// the archive or package, such as `../a` or `/a`, is an error.
pub fn parse_relative_path(text: &str) -> Result<PathBuf> {
    let parts = text.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect_vec();
    let has_drive = |part: &str| part.ends_with(':') || cfg!(windows) && part.contains(':');
    let leads_out = parts.iter().any(|part| *part == ".." || has_drive(part));
    ensure!(
        !leads_out && !parts.is_empty() && !text.starts_with(['/', '\\']),
        "the path `{}` leads out of its folder",
        one_line(text)
    );
    Ok(parts.into_iter().collect())
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// The files and folders directly in `folder`, in natural order and without the hidden ones. The
/// list is empty if `folder` is not a folder.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = all.filter(|entry| !is_hidden_file(&entry.file_name().to_string_lossy()));
    shown
        .map(|entry| entry.path())
        .sorted_by(|a, b| alphanumeric_sort::compare_path(a, b))
        .collect()
}

/// Whether this is the name of a hidden file, or of the folder that macOS adds to an archive.
pub fn is_hidden_file(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
