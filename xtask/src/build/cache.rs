//! A cache of compiled programs. An entry is reused for as long as every file that the compiler
//! read stays the same.
//!
//! Each run links the cached files into a folder of its own, so an entry may be replaced or removed
//! at any time. A failure of the cache is never reported as an error, since it only causes another
//! build.

use crate::support::files;
use crate::support::fingerprint::{FileHashes, Fingerprint, digest, stamp};
use anyhow::{Context, Result, ensure};
use gridwalk_exec::Scratch;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When the cache has more entries than this, the oldest are removed.
const MOST_ENTRIES: usize = 256;
const RECORD: &str = "record.json";
/// The folders of a compiler's own headers and libraries, relative to the folder that holds its
/// `bin`, such as `/usr`.
const SYSTEM_FOLDERS: [&str; 3] = ["include", "local/include", "lib"];

/// The cache's entry for one build. The entry may not exist on disk yet.
pub struct Entry {
    folder: PathBuf,
    pub hashes: FileHashes,
    opened: SystemTime,
    most_entries: usize,
}

/// What the cache stores about a build, beside the built files.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub fingerprint: Fingerprint,
    /// The built files, relative to the entry's folder `out`.
    made: Vec<PathBuf>,
    pub warnings: String,
}

impl Entry {
    /// The entry for a build with `compiler`. `key` must cover everything else that decides the
    /// result, such as the sources and the commands.
    pub fn new(cache: &Path, key: impl Hash, compiler: &Path) -> Self {
        let compiler = compiler.canonicalize().unwrap_or(compiler.into());
        let installation = compiler.ancestors().nth(2).unwrap_or(&compiler);
        let installed = SYSTEM_FOLDERS.map(|folder| installation.join(folder));
        // The timestamps of the system's include folders are part of the key, because a header that
        // is installed there later may be found before one of the user's.
        let stamps = [&compiler, &installed[0], &installed[1]].map(|path| stamp(path));
        Self {
            folder: cache.join(digest((key, &compiler, stamps))),
            hashes: FileHashes::with_installed(installed.into()),
            opened: SystemTime::now(),
            most_entries: MOST_ENTRIES,
        }
    }

    /// Sets how many entries the cache keeps. A cache whose entries are large should keep fewer
    /// than the default.
    pub fn with_most_entries(self, most_entries: usize) -> Self {
        Self { most_entries, ..self }
    }

    /// Puts the cached build's files in `out`. Fails if there is no cached build, or if a file that
    /// it was made from has changed.
    pub fn restore(&mut self, out: &Path) -> Result<Record> {
        let record: Record = serde_json::from_slice(&fs::read(self.folder.join(RECORD))?)?;
        ensure!(self.hashes.matches(&record.fingerprint), "a file has changed");
        link_all(&record.made, &self.folder.join("out"), out).inspect_err(|_| {
            // Remove the links that were made before the failure. The compiler runs next, and would
            // otherwise write through them into the cache's files.
            for file in &record.made {
                let _ = fs::remove_file(out.join(file));
            }
        })?;
        Ok(record)
    }

    /// Stores the files in `out` as this entry's build. `read` lists the files that the compiler
    /// read.
    pub fn store(&mut self, out: &Path, read: &[PathBuf], warnings: &str) -> Result<()> {
        let fingerprint =
            self.hashes.fingerprint(read, self.opened).context("a file was saved meanwhile")?;
        let mut record = Record { fingerprint, made: Vec::new(), warnings: warnings.into() };
        for path in files::list(out, |_| false)? {
            record.made.push(path.strip_prefix(out)?.into());
        }
        let cache = self.folder.parent().context("the cache has no folder")?;
        fs::create_dir_all(cache)?;
        let scratch = Scratch::inside(cache)?;
        let staged = scratch.folder("new")?;
        link_all(&record.made, out, &staged.join("out"))?;
        fs::write(staged.join(RECORD), serde_json::to_vec(&record)?)?;
        let _ = fs::rename(&self.folder, scratch.path().join("old"));
        fs::rename(staged, &self.folder)?;
        remove_oldest(cache, self.most_entries)
    }
}

fn link_all(files: &[PathBuf], from: &Path, to: &Path) -> Result<()> {
    for file in files {
        let (original, link) = (from.join(file), to.join(file));
        fs::create_dir_all(link.parent().unwrap_or(to))?;
        fs::hard_link(&original, &link).or_else(|_| fs::copy(&original, &link).map(drop))?;
    }
    Ok(())
}

fn remove_oldest(cache: &Path, most_entries: usize) -> Result<()> {
    let dated = fs::read_dir(cache)?
        .flatten()
        .filter_map(|entry| Some((files::last_change(&entry.path().join(RECORD))?, entry.path())));
    for (_, path) in dated.sorted().rev().skip(most_entries) {
        fs::remove_dir_all(path)?;
    }
    Ok(())
}
