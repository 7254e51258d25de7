//! One model of a command's results, and the formats that render it.
//!
//! To add a report format, add a module here, a field to [`Destinations`], and a command-line option that fills
//! that field.

mod github;
mod html;
mod json;
mod junit;
mod model;
pub mod terminal;

pub use model::*;

use crate::support::{console, files};
use anyhow::Result;
use std::path::Path;

/// The files that a report is written to, in addition to being printed on the terminal.
#[derive(Default)]
pub struct Destinations<'a> {
    pub json: Option<&'a Path>,
    pub junit: Option<&'a Path>,
    pub html: Option<&'a Path>,
}

impl Destinations<'_> {
    /// Deletes the report files of an earlier run. Call this first, so that a run that ends early does not leave
    /// an old report that looks current.
    pub fn remove_earlier(&self) {
        [self.json, self.junit, self.html].into_iter().for_each(files::remove_report);
    }

    /// Writes the report to each file that was asked for. `root` is the workspace's root folder.
    pub fn write(&self, report: &Report, root: &Path) -> Result<()> {
        if let Some(path) = self.json {
            files::write_json(path, &json::render(report))?;
        }
        if let Some(path) = self.junit {
            files::write_whole(path, &junit::render(report)?[..])?;
        }
        if let Some(path) = self.html {
            files::write_whole(path, html::render(report)?.as_bytes())?;
        }
        if console::is_github_actions() && report.kind == ReportKind::Check {
            github::publish(report, root)?;
        }
        Ok(())
    }
}
