//! Letting one command at a time add to a workspace, and clearing up after one that was killed.

use crate::support::files;
use crate::support::text::short_path;
use anyhow::{Context, Result};
use gridwalk_exec::CancelToken;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

/// The folder in which new problems are put together. It is in the workspace's root, on the same
/// file system, so that one rename moves a finished problem to its place.
const STAGING: &str = ".new-gridwalk";

/// The exclusive right to add to a workspace. The lock is released when this value is dropped, or
/// when the process ends in any way.
pub struct WorkspaceLock {
    staging: PathBuf,
    _file: File,
}

impl WorkspaceLock {
    /// Waits until no other command holds the lock, and takes it. Anything that a killed command
    /// left in the staging folder is removed.
    pub fn acquire(root: &Path, cancel: &CancelToken) -> Result<Self> {
        let file = lockable(root).with_context(|| format!("cannot lock {}", short_path(root)))?;
        files::lock(&file, cancel, || {})?;
        let staging = root.join(STAGING);
        let _ = fs::remove_dir_all(&staging);
        Ok(Self { staging, _file: file })
    }

    /// A folder to make a problem in, where neither Cargo nor git sees it half-made.
    pub fn staging_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.staging.join(name);
        fs::create_dir_all(&folder)?;
        fs::write(self.staging.join(".gitignore"), "*\n")?;
        Ok(folder)
    }
}

impl Drop for WorkspaceLock {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.staging);
    }
}

/// Opens the file to lock. That is the workspace's root folder itself, so that no lock file is left
/// in the workspace. Windows cannot lock a folder, so there a file in the temporary folder is used.
fn lockable(root: &Path) -> std::io::Result<File> {
    if cfg!(windows) {
        let hash = xxh3_64(root.canonicalize()?.as_os_str().as_encoded_bytes());
        return File::create(std::env::temp_dir().join(format!("gridwalk-{hash:016x}.lock")));
    }
    File::open(root)
}
