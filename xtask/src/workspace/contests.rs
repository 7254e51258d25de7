//! Records the order in which contests last got a new problem, because a short name such as `c`
//! means the problem in the latest contest. File timestamps cannot give that order, since a git
//! clone does not keep them.

use super::CONTESTS;
use crate::support::files;
use anyhow::Result;
use itertools::Itertools;
use std::path::{Path, PathBuf};

const HEADING: &str =
    "# The contests, by when a problem was last added. Short names mean the last.";

/// The path of the record. It lies as deep as a problem's folder, so that the pattern
/// `contests/*/*` in `members` still matches something once every contest is deleted. Cargo refuses
/// a pattern that matches nothing.
pub(super) fn path(root: &Path) -> PathBuf {
    root.join(CONTESTS).join(".record/order.txt")
}

/// The names of the recorded contests, oldest first. Some of the contests may have been deleted
/// since.
pub fn recorded(root: &Path) -> Vec<String> {
    let text = files::read_text(&path(root)).unwrap_or_default();
    let lines = text.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect()
}

pub fn record_as_last(root: &Path, contest: &str) -> Result<()> {
    let earlier = recorded(root);
    let others = earlier.iter().map(String::as_str).filter(|name| *name != contest);
    let text = [HEADING].into_iter().chain(others).chain([contest, ""]).join("\n");
    files::write_whole(&path(root), text.as_bytes())
}
