//! Keeping what a compiler made, for as long as all that it read stays the same.
//!
//! A run links the files into a folder of its own, so an entry may be replaced or removed at any
//! time. Trouble here is never an error: it only costs another build.

use crate::support::files;
use crate::support::fingerprint::{Disk, Fingerprint, digest, stamp};
use anyhow::{Context, Result, ensure};
use gridwalk_exec::Scratch;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Past this many, the oldest go.
const MOST_ENTRIES: usize = 256;
const RECORD: &str = "record.json";
/// Where a compiler's own headers and libraries are, within the folder that holds its `bin`.
const INSTALLED: [&str; 3] = ["include", "local/include", "lib"];

/// The place of one build in the cache.
pub struct Entry {
    folder: PathBuf,
    pub disk: Disk,
    opened: SystemTime,
    most_entries: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub fingerprint: Fingerprint,
    made: Vec<PathBuf>,
    pub warnings: String,
}

impl Entry {
    /// `key` holds the sources and the commands.
    pub fn new(cache: &Path, key: impl Hash, compiler: &Path) -> Self {
        let compiler = compiler.canonicalize().unwrap_or(compiler.into());
        let installation = compiler.ancestors().nth(2).unwrap_or(&compiler);
        let installed = INSTALLED.map(|folder| installation.join(folder));
        // A header that is installed later may hide one of the user's.
        let stamps = [&compiler, &installed[0], &installed[1]].map(|path| stamp(path));
        Self {
            folder: cache.join(digest((key, &compiler, stamps))),
            disk: Disk::with_installed(installed.into()),
            opened: SystemTime::now(),
            most_entries: MOST_ENTRIES,
        }
    }

    /// For a cache whose entries are large.
    pub fn among(self, most_entries: usize) -> Self {
        Self { most_entries, ..self }
    }

    /// Puts an earlier build's files in `out`.
    pub fn restore(&mut self, out: &Path) -> Result<Record> {
        let record: Record = serde_json::from_slice(&fs::read(self.folder.join(RECORD))?)?;
        ensure!(self.disk.agrees_with(&record.fingerprint), "a file has changed");
        link_all(&record.made, &self.folder.join("out"), out).inspect_err(|_| {
            // The compiler would write through these links, into the cache.
            record.made.iter().for_each(|file| drop(fs::remove_file(out.join(file))));
        })?;
        Ok(record)
    }

    pub fn store(&mut self, out: &Path, read: &[PathBuf], warnings: &str) -> Result<()> {
        let fingerprint =
            self.disk.fingerprint(read, self.opened).context("a file was saved meanwhile")?;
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
    dated.sorted().rev().skip(most_entries).try_for_each(|(_, path)| Ok(fs::remove_dir_all(path)?))
}
