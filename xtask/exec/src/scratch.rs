//! A worker thread's temporary files. They are reused from case to case, and deleted when the worker is dropped.

use crate::Stream;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tempfile::TempDir;

const PREFIX: &str = "gridwalk-";
/// The name of a file in each scratch folder, which the process that owns the folder keeps locked. The system
/// unlocks the file if that process is killed, so an unlocked file marks an abandoned folder.
const LOCK: &str = "gridwalk.lock";
/// A file system with less room than this is taken to be full.
pub(crate) const LEAST_ROOM: usize = 32 << 10;

pub struct Scratch {
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Makes a scratch folder in the system's temporary folder.
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    pub fn inside(parent: &Path) -> Result<Self> {
        remove_abandoned(parent);
        let make = || -> Result<Self> {
            let folder = TempDir::with_prefix_in(PREFIX, parent)?;
            // Lock the file first, and only then rename it to `LOCK`. Otherwise another Gridwalk process could
            // find it unlocked, and delete the folder as abandoned.
            let unlocked = folder.path().join("unlocked");
            let lock = File::create(&unlocked)?;
            if lock.try_lock().is_ok() {
                fs::rename(unlocked, folder.path().join(LOCK))?;
            }
            Ok(Self { _lock: lock, folder })
        };
        make().with_context(|| cannot_write_in(parent))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn file(&self, name: &str) -> Result<ScratchFile> {
        let path = self.path().join(name);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| format!("cannot make {}", path.display()))?;
        // On Windows, keep the file open only for reading. While it is open for writing, Windows refuses to open
        // it for a program that shares its files only with readers.
        let file = if cfg!(windows) { File::open(&path)? } else { file };
        Ok(ScratchFile { path, file })
    }

    /// Returns an error if the disk that holds this folder is full. A program that has failed is then not to
    /// blame.
    pub fn require_room(&self) -> Result<()> {
        probe(self.path(), LEAST_ROOM)
    }

    pub fn require_room_for(&self, bytes: usize) -> Result<()> {
        require_room_in(self.path(), bytes)
    }

    /// Returns the path of an empty subfolder with this name. Whatever an earlier program left there is deleted.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.path().join(name);
        let made = match fs::read_dir(&path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => Ok(()),
            Ok(false) => fs::remove_dir_all(&path).and_then(|()| fs::create_dir(&path)),
            Err(_) => fs::create_dir(&path),
        };
        made.with_context(|| format!("cannot make {}", path.display()))?;
        Ok(path)
    }
}

/// Returns an error unless `bytes` more bytes can be written in `folder`. This is quick enough to call after
/// every run, since it writes a test file only if the system does not report enough free space.
pub(crate) fn require_room_in(folder: &Path, bytes: usize) -> Result<()> {
    let has_room = crate::system::free_bytes(folder).is_some_and(|free| free >= bytes as u64);
    // A program may have removed the folder that it ran in.
    if has_room || !folder.is_dir() { Ok(()) } else { probe(folder, bytes) }
}

fn probe(folder: &Path, bytes: usize) -> Result<()> {
    let probe = folder.join("gridwalk.probe");
    let written = fs::write(&probe, vec![1; bytes]);
    let _ = fs::remove_file(probe);
    let scratch = folder.ancestors().find(|folder| has_our_prefix(folder));
    written.with_context(|| cannot_write_in(scratch.and_then(Path::parent).unwrap_or(folder)))
}

fn cannot_write_in(parent: &Path) -> String {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    let advice = match parent == std::env::temp_dir() {
        true => format!(" (set {variable} to use another)"),
        false => String::new(),
    };
    format!("cannot write to the temporary folder {}{advice}", parent.display())
}

/// Whether a file lies in a `Scratch` folder, at any depth.
pub(crate) fn is_in_scratch_folder(path: &Path) -> bool {
    path.ancestors().skip(1).any(|folder| has_our_prefix(folder) && folder.join(LOCK).is_file())
}

fn has_our_prefix(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// Deletes the scratch folders that killed Gridwalk processes have left in `parent`. Only the first call for each
/// `parent` does anything.
fn remove_abandoned(parent: &Path) {
    static SEARCHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut searched = SEARCHED.lock().unwrap_or_else(PoisonError::into_inner);
    if searched.iter().any(|known| known == parent) {
        return;
    }
    searched.push(parent.into());
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let (is_ours, lock) = (has_our_prefix(&entry.path()), entry.path().join(LOCK));
        if is_ours && lock.is_file() && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// A temporary file that is rewritten many times. It is kept open between uses, because ext4 writes a file to the
/// disk when the file is closed after being emptied and rewritten, which is slow.
pub struct ScratchFile {
    pub path: PathBuf,
    file: File,
}

impl ScratchFile {
    /// Empties the file, for a program to write to.
    pub fn emptied(&self) -> Result<Stream> {
        let empty = || -> Result<File> {
            if cfg!(windows) {
                return Ok(File::options().write(true).truncate(true).open(&self.path)?);
            }
            if !self.is_empty()? {
                self.file.set_len(0)?;
            }
            self.rewound()
        };
        Ok(empty().with_context(|| self.cannot_write())?.into())
    }

    /// Replaces the contents.
    pub fn fill(&self, text: &mut dyn Read) -> Result<()> {
        let copied = std::io::copy(text, &mut File::from(self.emptied()?));
        copied.map(drop).with_context(|| self.cannot_write())
    }

    /// Replaces the contents, as [`Self::fill`] does, but more quickly. It writes over the old bytes, because
    /// emptying the file first would make some file systems write to the disk.
    pub fn overwrite(&self, bytes: &[u8]) -> Result<()> {
        if cfg!(windows) {
            return self.fill(&mut &*bytes);
        }
        let mut file = &self.file;
        let written = file.rewind().and_then(|()| file.write_all(bytes));
        written.and_then(|()| file.set_len(bytes.len() as u64)).with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write the temporary file {}", self.path.display())
    }

    /// Returns a handle for reading the file from its start.
    pub fn rewound(&self) -> Result<File> {
        (&self.file).rewind()?;
        Ok(self.file.try_clone()?)
    }

    pub fn len(&self) -> Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    pub fn is_empty(&self) -> Result<bool> {
        Ok(self.len()? == 0)
    }

    pub fn contents(&self) -> Result<Vec<u8>> {
        self.tail(u64::MAX)
    }

    /// Returns the file's text from the earliest occurrence of any of `marks` to the end. The result is empty if
    /// no mark occurs.
    pub fn text_from_first(&self, marks: &[&str]) -> Result<String> {
        if self.is_empty()? {
            return Ok(String::new());
        }
        let bytes = self.contents()?;
        let text = String::from_utf8_lossy(&bytes);
        let start = marks.iter().filter_map(|mark| text.find(mark)).min();
        Ok(start.map_or(String::new(), |start| text[start..].into()))
    }

    /// The last `most` bytes.
    pub fn tail(&self, most: u64) -> Result<Vec<u8>> {
        (&self.file).seek(SeekFrom::Start(self.len()?.saturating_sub(most)))?;
        let mut bytes = Vec::new();
        (&self.file).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_holds_only_what_was_written_last() {
        let scratch = Scratch::new().unwrap();
        let file = scratch.file("output").unwrap();
        file.fill(&mut &b"a longer text"[..]).unwrap();
        file.fill(&mut &b"short"[..]).unwrap();
        assert_eq!([file.contents().unwrap(), file.tail(3).unwrap()], [&b"short"[..], b"ort"]);
    }

    #[test]
    fn only_folders_whose_owner_has_gone_are_removed() {
        let parent = TempDir::new().unwrap();
        let folders = ["gridwalk-abandoned", "gridwalk-in-use", "other"].map(|name| {
            let folder = parent.path().join(name);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join(LOCK), "").unwrap();
            folder
        });
        let in_use = File::open(folders[1].join(LOCK)).unwrap();
        in_use.lock().unwrap();
        let scratch = Scratch::inside(parent.path()).unwrap();
        assert_eq!(folders.each_ref().map(|folder| folder.exists()), [false, true, true]);
        assert!(
            is_in_scratch_folder(&scratch.path().join("0/a.exe"))
                && !is_in_scratch_folder(&folders[2].join("a.exe"))
        );
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_lack_of_room_names_the_folder() {
        let parent = TempDir::new().unwrap();
        let scratch = Scratch::inside(parent.path()).unwrap();
        scratch.require_room().unwrap();
        std::os::unix::fs::symlink("/dev/full", scratch.path().join("gridwalk.probe")).unwrap();
        let error = format!("{:#}", scratch.require_room().unwrap_err());
        assert!(error.contains(&format!("{}: No space left", parent.path().display())), "{error}");
    }
}
