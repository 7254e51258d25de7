//! Finding the headers that a judge on Windows would read, though the compiler here does not.

use crate::build::alone;
use crate::testing::setup::Setup;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The options that make a source's tests for the system come out as they do on Windows.
const AS_ON_WINDOWS: [&str; 8] = [
    "-D_WIN32",
    "-D_WIN64",
    "-DWIN32",
    "-U__linux__",
    "-U__linux",
    "-U__unix__",
    "-U__unix",
    "-U__APPLE__",
];

/// The first header of the user's that `source` includes only on Windows. Its bundle lacks that header.
pub fn header_only_for_windows(setup: &Setup, source: &Path) -> Result<Option<PathBuf>> {
    let headers = |macros| alone::own_headers(&setup.workspace, source, macros, &setup.pool.cancel);
    let (here, on_windows) = (headers(&[])?, headers(&AS_ON_WINDOWS)?);
    let Some((here, on_windows)) = here.zip(on_windows) else { return Ok(None) };
    Ok(on_windows.into_iter().find(|header| !here.contains(header)))
}
