//! Coping with the ways in which editors save case files: byte-order marks, UTF-16, and unusual line endings.

use crate::support::files;
use crate::support::text::short_path;
use anyhow::{Result, ensure};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Take};
use std::path::Path;

const MARK: &[u8] = "\u{FEFF}".as_bytes();
const DOS_END: u8 = 0x1A;

/// Opens an answer file for reading, leaving out a byte-order mark at its start and a DOS end-of-file mark at its
/// end.
pub fn open_answer(path: &Path) -> Result<Take<File>> {
    let mut file = files::open(path)?;
    let len = file.metadata()?.len();
    let head = read_from(&mut file, 0, 4096)?;
    files::refuse_utf16(path, &head)?;
    let is_old_mac = !head.contains(&b'\n') && head.trim_ascii_end().contains(&b'\r');
    ensure!(
        !is_old_mac,
        "{} ends its lines with CR alone; save it with LF or CRLF",
        short_path(path)
    );

    let tail = match head.len() as u64 == len {
        true => head.clone(),
        false => read_from(&mut file, len.saturating_sub(128), 128)?,
    };
    let ending = tail.iter().rev().take_while(|byte| [DOS_END, b'\r', b'\n'].contains(byte));
    let marks = ending.zip(1..).filter(|&(&byte, _)| byte == DOS_END);
    let cut = marks.last().map_or(0, |(_, from_end)| from_end);
    let start = if head.starts_with(MARK) { MARK.len() as u64 } else { 0 };
    file.seek(SeekFrom::Start(start))?;
    Ok(file.take(len.saturating_sub(start + cut)))
}

/// Returns a remark to add to a failure's message if the input starts with a byte-order mark, and an error if it
/// is UTF-16. The program gets the input's bytes unchanged, so either may be why it failed.
pub fn remark_on_input(path: &Path) -> Result<&'static str> {
    let head = read_from(&mut files::open(path)?, 0, 4)?;
    files::refuse_utf16(path, &head)?;
    Ok(if head.starts_with(MARK) { " (the input starts with a byte-order mark)" } else { "" })
}

/// Returns a remark to add to a validator's rejection, on how the input file was saved. A validator is strict
/// about every byte, so CRLF line endings are worth a remark too.
pub fn remark_for_validator(path: &Path) -> Result<&'static str> {
    let head = read_from(&mut files::open(path)?, 0, 4096)?;
    match remark_on_input(path) {
        Ok("") if head.contains(&b'\r') => Ok(" (the input's lines end with CRLF)"),
        remark => Ok(remark.unwrap_or(" (the input is saved as UTF-16)")),
    }
}

fn read_from(file: &mut File, start: u64, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most as usize);
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
