//! Reading users' text files, and writing files whole or not at all.

use crate::support::text::short_path;
use anyhow::{Context, Result, bail};
use gridwalk_exec::CancelToken;
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::NamedTempFile;

/// For a payload, a template, a source file or a package's description.
pub const LARGEST_TEXT: u64 = 32 << 20;

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", short_path(path)))
}

/// Goes by how the file starts, with a byte-order mark or without.
pub fn refuse_utf16(path: &Path, start: &[u8]) -> Result<()> {
    let has_mark = matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    if has_mark || matches!(start, [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..]) {
        bail!("{} looks like UTF-16; save it as UTF-8", short_path(path));
    }
    Ok(())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, LARGEST_TEXT)
}

pub fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>> {
    let (name, mut bytes) = (short_path(path), Vec::new());
    let read = open(path)?.take(most + 1).read_to_end(&mut bytes);
    if read.with_context(|| format!("cannot read {name}"))? as u64 > most {
        bail!("{name} is larger than {} MiB", most >> 20);
    }
    Ok(bytes)
}

/// A UTF-8 file without its byte-order mark, and with LF for CRLF.
pub fn read_text(path: &Path) -> Result<String> {
    text_of(path, &read_bytes(path)?)
}

/// As [`read_text`], for a file that has been read.
pub fn text_of(path: &Path, bytes: &[u8]) -> Result<String> {
    let name = short_path(path);
    refuse_utf16(path, bytes)?;
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n")),
        Err(error) => {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            bail!("{name}, line {line}: this is not UTF-8; save the file as UTF-8")
        }
    }
}

/// A hidden file in `folder` that holds `contents`, ready to be renamed into place.
fn stage(folder: &Path, contents: &mut dyn Read) -> Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file's would be private.
    let mut staged = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    std::io::copy(contents, &mut staged)?;
    Ok(staged)
}

/// Writes a file whole, unless its name is taken. Returns whether it did.
pub fn write_new(path: &Path, mut contents: &[u8]) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let mut write =
        || match stage(path.parent().unwrap_or(path), &mut contents)?.persist_noclobber(path) {
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            written => anyhow::Ok(written.map(|_| true)?),
        };
    write().with_context(|| format!("cannot write {}", short_path(path)))
}

/// Replaces the file in one step. A device or a pipe, such as `/dev/stdout`, is written to.
pub fn write_whole(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut write = || -> Result<()> {
        if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            let mut bytes = Vec::new();
            contents.read_to_end(&mut bytes)?;
            // Behind `/dev/stdout` may be a log that the shell opened for appending.
            let is_stream = path.starts_with("/dev") || path.starts_with("/proc");
            let mut options = File::options();
            options.create(true).write(true).append(is_stream).truncate(!is_stream);
            return Ok(options.open(path)?.write_all(&bytes)?);
        }
        let path = std::path::absolute(path)?;
        let staged = stage(path.parent().unwrap_or(&path), &mut contents)?;
        if let Ok(replaced) = path.metadata() {
            staged.as_file().set_permissions(replaced.permissions())?;
        }
        staged.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", short_path(path)))
}

/// For a report that is about to be replaced, so that a run that ends early leaves none looking current.
pub fn remove_report(path: Option<&Path>) {
    if let Some(path) =
        path.filter(|path| fs::symlink_metadata(path).is_ok_and(|found| found.is_file()))
    {
        let _ = fs::remove_file(path);
    }
}

pub fn write_json(path: &Path, value: &serde_json::Value) -> Result<()> {
    write_whole(path, format!("{value:#}\n").as_bytes())
}

/// Waits until no other process has the file locked, and keeps the lock until the file is closed.
pub fn lock(file: &File, cancel: &CancelToken, on_waiting: impl FnOnce()) -> Result<()> {
    // Any other error comes from a file system that has no locks, which must not stop all work.
    let is_taken = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken() {
        on_waiting();
        while is_taken() {
            cancel.check()?;
            std::thread::sleep(Duration::from_millis(20));
        }
    }
    Ok(())
}

/// When a file was last written, or on Unix moved. There, unlike its date, this cannot be set back.
pub fn last_change(path: &Path) -> Option<SystemTime> {
    let found = path.metadata().ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let (seconds, nanoseconds) = (found.ctime().try_into().ok()?, found.ctime_nsec() as u32);
        Some(SystemTime::UNIX_EPOCH + Duration::new(seconds, nanoseconds))
    }
    #[cfg(not(unix))]
    found.modified().ok()
}

/// Resolves `.` and `..` by the path's text alone.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if normal.file_name().is_some() || normal.has_root() => {
                _ = normal.pop()
            }
            Component::CurDir => {}
            other => normal.push(other),
        }
    }
    normal
}

/// Every file under `folder` in natural order, leaving out the files and folders that `skips` names.
pub fn list(folder: &Path, skips: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).min_depth(1);
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|e| !skips(&e.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            // A link to nothing is listed, so that it is an error only if it has to be read.
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) => files.push(link.into()),
                None => bail!("cannot read {}: {error}", short_path(folder)),
            },
        }
    }
    // Without its extension, `a.in` comes before `a-b.in`.
    let key = |path: &Path| path.with_extension("");
    files.sort_by(|a, b| alphanumeric_sort::compare_path(key(a), key(b)).then(a.cmp(b)));
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_normalized_path_keeps_the_steps_up_that_it_starts_with() {
        for (path, normal) in [("a/./b/../c", "a/c"), ("../../a", "../../a"), ("/a/../../b", "/b")]
        {
            assert_eq!(normalize(path.as_ref()), Path::new(normal));
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_replaced_file_keeps_its_permissions() {
        use std::os::unix::fs::PermissionsExt;
        let file = NamedTempFile::new().unwrap();
        file.as_file().set_permissions(PermissionsExt::from_mode(0o640)).unwrap();
        write_whole(file.path(), &b"new"[..]).unwrap();
        assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn the_wait_for_a_lock_can_be_cancelled() {
        let (file, cancel) = (NamedTempFile::new().unwrap(), CancelToken::default());
        lock(file.as_file(), &cancel, || panic!("nobody has it")).unwrap();
        assert!(lock(&file.reopen().unwrap(), &cancel, || cancel.cancel()).is_err());
    }
}
