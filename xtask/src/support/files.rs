//! Reading users' text files, and writing files atomically.

use crate::support::text::short_path;
use anyhow::{Context, Result, bail};
use gridwalk_exec::CancelToken;
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::NamedTempFile;

/// The most bytes that are read of a text file, such as a Competitive Companion payload, a
/// template, a source file or a package's description.
pub const LARGEST_TEXT: u64 = 32 << 20;

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", short_path(path)))
}

/// Returns an error if `start`, the first bytes of the file at `path`, looks like UTF-16. The signs
/// are a byte-order mark, or a zero in every second byte.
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
    open(path)?
        .take(most + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    if bytes.len() as u64 > most {
        bail!("{name} is larger than {} MiB", most >> 20);
    }
    Ok(bytes)
}

/// Reads a UTF-8 file. Any byte-order mark is removed, and each CRLF becomes LF.
pub fn read_text(path: &Path) -> Result<String> {
    text_of(path, &read_bytes(path)?)
}

/// Like [`read_text`], for a file whose `bytes` have already been read.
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

/// Writes `contents` to a hidden temporary file in `folder`, ready to be renamed to its final name.
fn stage(folder: &Path, contents: &mut dyn Read) -> Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Create the file with `File::create_new`, so that it gets the usual permissions. By default,
    // only its owner could read a temporary file.
    let mut staged = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    std::io::copy(contents, &mut staged)?;
    Ok(staged)
}

/// Creates a file with all of its contents in one step, unless something exists at `path` already.
/// Returns whether the file was created.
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

/// Replaces the file in one step, so that nobody sees it half-written. If `path` is a link, a
/// device or a pipe, such as `/dev/stdout`, it is written to and not replaced.
pub fn write_whole(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut write = || -> Result<()> {
        if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            let mut bytes = Vec::new();
            contents.read_to_end(&mut bytes)?;
            // `/dev/stdout` may lead to a log file that the shell opened for appending, so such a
            // path must not be truncated.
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

/// Removes the report of an earlier run, if `path` is a plain file. Otherwise, if this run ended
/// before writing its own report, the old report could be mistaken for the new one.
pub fn remove_report(path: Option<&Path>) {
    if let Some(path) = path
        && fs::symlink_metadata(path).is_ok_and(|found| found.is_file())
    {
        let _ = fs::remove_file(path);
    }
}

pub fn write_json(path: &Path, value: &serde_json::Value) -> Result<()> {
    write_whole(path, format!("{value:#}\n").as_bytes())
}

/// Waits until no other process has the file locked, and keeps the lock until the file is closed.
pub fn lock(file: &File, cancel: &CancelToken, on_waiting: impl FnOnce()) -> Result<()> {
    // Only `WouldBlock` means that another process has the lock. Any other error comes from a file
    // system that does not support locks, and then the work goes on without one.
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

/// When a file last changed. On Unix this is its ctime, which a move updates too and which, unlike
/// the modification time, cannot be set back. Elsewhere it is the modification time.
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

/// Resolves `.` and `..` in a path without looking at the file system, so `a/b/../c` becomes `a/c`.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if normal.file_name().is_some() || normal.has_root() => {
                normal.pop();
            }
            Component::CurDir => {}
            other => normal.push(other),
        }
    }
    normal
}

/// Lists every file under `folder`, at any depth, in natural order (`2.in` before `10.in`). A file
/// or folder is left out if `skips` returns true for its name.
pub fn list(folder: &Path, skips: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).min_depth(1);
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|e| !skips(&e.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // A broken symbolic link is listed like a file, so that it causes an error only if
            // something has to read it.
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) => files.push(link.into()),
                None => bail!("cannot read {}: {error}", short_path(folder)),
            },
        }
    }
    // Compare the paths without their extensions first, so that `a.in` comes before `a-b.in`.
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
