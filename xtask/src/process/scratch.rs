//! A worker's temporary files. They are reused from case to case, and go when it does.

use super::Stream;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = TempDir::with_prefix("gridwalk-");
        Ok(Self(folder.context("cannot make a temporary folder")?))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> Result<ScratchFile> {
        let path = self.path().join(name);
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        Ok(ScratchFile { path, file })
    }

    /// An empty folder, whatever the last program left in it.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.path().join(name);
        match fs::read_dir(&path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => return Ok(path),
            Ok(false) => fs::remove_dir_all(&path)?,
            Err(_) => {}
        }
        fs::create_dir(&path)?;
        Ok(path)
    }
}

/// It stays open, because on ext4 closing a file that was emptied and rewritten goes to the disk.
pub struct ScratchFile {
    pub path: PathBuf,
    file: File,
}

impl ScratchFile {
    /// Empties the file, for a program to write to.
    pub fn emptied(&self) -> Result<Stream> {
        if self.len()? > 0 {
            self.file.set_len(0)?;
        }
        Ok(self.rewound()?.into())
    }

    pub fn rewound(&self) -> Result<File> {
        (&self.file).rewind()?;
        Ok(self.file.try_clone()?)
    }

    pub fn len(&self) -> Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// The last `most` bytes.
    pub fn tail(&self, most: u64) -> Result<Vec<u8>> {
        (&self.file).seek(SeekFrom::Start(self.len()?.saturating_sub(most)))?;
        let mut bytes = Vec::new();
        (&self.file).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
