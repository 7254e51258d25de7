//! Finding the crates that a solution uses. Their sources are read to bundle the solution, to work
//! out its input format, and to check whether it loses buffered output.

mod graph;
mod libraries;
mod packages;

pub use graph::{CrateGraph, year_of};
pub use libraries::libraries_of;
pub use packages::{Packages, is_from_registry, rustc};

use crate::support::files;
use crate::support::text::short_path;
use gridwalk_bundler::Files;
use std::path::Path;

pub const SHARED_IO: &str = "shared-io";

/// Gives the bundler access to the real file system.
pub struct Disk;

impl Files for Disk {
    fn read_text(&self, path: &Path) -> Result<String, String> {
        files::read_text(path).map_err(|error| format!("{error:#}"))
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, String> {
        files::read_bytes(path).map_err(|error| format!("{error:#}"))
    }

    fn exists(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn describe(&self, path: &Path) -> String {
        short_path(&files::normalize(path))
    }
}
