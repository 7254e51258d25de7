//! The fingerprint of a build: the path of each file that the build read, with a hash of that
//! file's contents.
//!
//! A build is reused only while the files on disk still match its fingerprint, and `--watch`
//! watches the same files. An unchanged modification time alone is never taken to mean that a
//! file's contents are unchanged.

use crate::support::files;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xxhash_rust::xxh3::Xxh3Default;

/// A file larger than this, such as a precompiled header, is not read. Its [`stamp`] is used in
/// place of a hash of its contents.
const LARGEST_READ_BYTES: u64 = 4 << 20;

pub fn digest(value: impl Hash) -> String {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    format!("{:032x}", hasher.digest128())
}

/// A hash of a file's size and timestamps, which needs no reading of the file. It changes after
/// every write to the file, and on Unix after every move too.
pub fn stamp(path: &Path) -> Option<String> {
    let found = path.metadata().ok()?;
    Some(digest((found.len(), found.modified().ok(), files::last_change(path))))
}

/// A hash of each file that a build depends on. The hash is `None` for a path that had no file, but
/// where the compiler would have read a file if there had been one.
#[derive(Serialize, Deserialize)]
pub struct Fingerprint(BTreeMap<PathBuf, Option<String>>);

impl Fingerprint {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }
}

/// The current hashes of files on disk. Each file is read only once, however many fingerprints list
/// it.
#[derive(Default)]
pub struct FileHashes {
    /// The folders of the compiler's own headers and libraries. They hold too many files to read,
    /// so those files are compared by size and timestamps in place of their contents.
    installed: Vec<PathBuf>,
    digests: HashMap<PathBuf, Option<String>>,
}

impl FileHashes {
    pub fn with_installed(installed: Vec<PathBuf>) -> Self {
        Self { installed, digests: HashMap::new() }
    }

    pub fn is_installed(&self, path: &Path) -> bool {
        self.installed.iter().any(|folder| path.starts_with(folder))
    }

    /// Takes the fingerprint of `paths`, for a build that began at `started`. Returns `None` if one
    /// of the files has been saved since then, because the compiler may have read either the old or
    /// the new version.
    pub fn fingerprint(&mut self, paths: &[PathBuf], started: SystemTime) -> Option<Fingerprint> {
        let digests = paths.iter().map(|path| (path.clone(), self.digest_of(path))).collect();
        let is_saved = |file: PathBuf| files::last_change(&file).is_some_and(|at| at >= started);
        if paths.iter().flat_map(|path| files_in(path)).any(is_saved) {
            return None;
        }
        Some(Fingerprint(digests))
    }

    pub fn matches(&mut self, fingerprint: &Fingerprint) -> bool {
        fingerprint.0.iter().all(|(path, then)| self.digest_of(path) == *then)
    }

    fn digest_of(&mut self, path: &Path) -> Option<String> {
        if let Some(known) = self.digests.get(path) {
            return known.clone();
        }
        let found = path.metadata().ok().and_then(|found| {
            if found.is_dir() {
                let inside = files_in(path).into_iter().map(|file| (self.digest_of(&file), file));
                Some(digest(inside.collect::<Vec<_>>()))
            } else if !found.is_file()
                || found.len() > LARGEST_READ_BYTES
                || self.is_installed(path)
            {
                stamp(path)
            } else {
                fs::read(path).ok().map(digest)
            }
        });
        self.digests.insert(path.into(), found.clone());
        found
    }
}

/// If `path` is a folder, the files under it, apart from hidden ones and `target`. Otherwise, just
/// `path`.
fn files_in(path: &Path) -> Vec<PathBuf> {
    match path.is_dir() {
        true => {
            files::list(path, |name| name.starts_with('.') || name == "target").unwrap_or_default()
        }
        false => vec![path.into()],
    }
}

/// The files that are listed after the colons in Makefile rules such as `a.o: a.c a.h`. Compilers
/// use this format to report which files they have read.
pub fn prerequisites(rules: &str) -> Vec<String> {
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ");
    // Replace each escaped space by a NUL, so that splitting at spaces leaves such a path whole. No
    // path holds a NUL, so each can safely be turned back into a space afterwards.
    let rules = rules.replace("\\ ", "\0");
    let lists =
        rules.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(": "));
    let words = lists.flat_map(|(_, list)| list.split_ascii_whitespace());
    words.map(|word| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn makefile_rules_give_each_file_unescaped() {
        let rules = "a\\ b: a.c my\\ lib/x.h \\\r\n C:\\y$$\\#.h\r\na.c:\n# env-dep: X=1\n";
        assert_eq!(prerequisites(rules), ["a.c", "my lib/x.h", "C:\\y$#.h"]);
    }

    #[test]
    fn a_build_has_no_fingerprint_if_a_file_was_saved_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.h"), "").unwrap();
        let (now, margin) = (SystemTime::now(), Duration::from_secs(60));
        for path in [folder.path().join("a.h"), folder.path().into()] {
            let paths = [path];
            assert!(FileHashes::default().fingerprint(&paths, now - margin).is_none());
            assert!(FileHashes::default().fingerprint(&paths, now + margin).is_some());
        }
    }
}
