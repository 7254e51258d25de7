//! One model of a command's results, and the formats that render it.
//!
//! A new format is a module here, a field of [`Destinations`], and an option that fills that field.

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

/// The files that a report goes to, beside the terminal.
#[derive(Default)]
pub struct Destinations<'a> {
    pub json: Option<&'a Path>,
    pub junit: Option<&'a Path>,
    pub html: Option<&'a Path>,
}

impl Destinations<'_> {
    /// Done first, so that a run that ends early leaves no report looking current.
    pub fn remove_earlier(&self) {
        [self.json, self.junit, self.html].into_iter().for_each(files::remove_report);
    }

    /// `root` is the workspace's.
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
