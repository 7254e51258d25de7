//! Bounded, printable views of files of any size. Each says what it leaves out.

use super::compare::Place;
use crate::files;
use crate::process::ScratchFile;
use crate::text::{count, one_line, printable};
use anyhow::Result;
use std::fmt::Write;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

const MOST_BYTES: u64 = 2000;
const MOST_LINES: usize = 30;
const LINES_AROUND: u64 = 2;
const WIDTH: u64 = 90;

/// The start of a text of `len` bytes. A short one is whole, and can be pasted.
fn head(text: impl Read, len: u64) -> Result<String> {
    let mut bytes = Vec::new();
    text.take(MOST_BYTES).read_to_end(&mut bytes)?;
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let kept: usize = lines.take(MOST_LINES).map(<[u8]>::len).sum();
    let shown = printable(&bytes[..kept]);
    Ok(match len.saturating_sub(kept as u64) {
        0 => shown,
        more => format!("{}\n[{} left out]\n", shown.trim_end(), count(more, "more byte")),
    })
}

/// The end of a text of `len` bytes, given at most its last `MOST_BYTES`.
fn tail(end: &[u8], len: u64) -> String {
    let lines = end.split_inclusive(|&byte| byte == b'\n').rev();
    let kept: usize = lines.take(MOST_LINES).map(<[u8]>::len).sum();
    let shown = printable(&end[end.len() - kept..]);
    match len.saturating_sub(kept as u64) {
        0 => shown,
        more => format!("[{} left out]\n{shown}", count(more, "earlier byte")),
    }
}

/// The numbered lines around a place.
pub struct Window {
    pub text: String,
    /// The line at the place, or `None` if the file ends before it.
    pub focus: Option<String>,
}

pub fn window(text: impl Read, place: Place) -> Result<Window> {
    let mut text = BufReader::with_capacity(1 << 16, text);
    let mut window = Window { text: String::new(), focus: None };
    let first = place.line.saturating_sub(LINES_AROUND);
    if skip_lines(&mut text, first)? > 0 {
        writeln!(window.text, "  [{} left out]", count(first, "earlier line"))?;
    }
    for line in first..=place.line + LINES_AROUND {
        let is_focus = line == place.line;
        let from = if is_focus && place.column > WIDTH - 10 { place.column - WIDTH / 2 } else { 0 };
        let Some(shown) = clipped_line(&mut text, from)? else {
            if line <= place.line {
                writeln!(window.text, "> [the end]")?;
            }
            return Ok(window);
        };
        writeln!(window.text, "{} {:>4} | {shown}", if is_focus { '>' } else { ' ' }, line + 1)?;
        window.focus = window.focus.or(is_focus.then_some(shown));
    }
    if let later @ 1.. = skip_lines(&mut text, u64::MAX)? {
        writeln!(window.text, "  [{} left out]", count(later, "later line"))?;
    }
    Ok(window)
}

fn skip_lines(text: &mut impl BufRead, most: u64) -> Result<u64> {
    let mut skipped = 0;
    while skipped < most && text.skip_until(b'\n')? > 0 {
        skipped += 1;
    }
    Ok(skipped)
}

/// Takes a line, and shows `WIDTH` bytes of it.
fn clipped_line(text: &mut impl BufRead, from: u64) -> Result<Option<String>> {
    if text.fill_buf()?.is_empty() {
        return Ok(None);
    }
    std::io::copy(&mut text.take(from), &mut std::io::sink())?;
    let mut bytes = Vec::new();
    text.take(WIDTH).read_until(b'\n', &mut bytes)?;
    let after = match bytes.pop_if(|last| *last == b'\n') {
        Some(_) => 0,
        None => text.skip_until(b'\n')?,
    };
    let gap = |len: u64, least| {
        if len > least { format!("[{}]", count(len, "byte")) } else { String::new() }
    };
    Ok(Some(gap(from, 0) + &one_line(bytes) + &gap(after as u64, 1)))
}

pub fn of_stderr(stderr: &ScratchFile) -> Result<String> {
    Ok(tail(&stderr.tail(MOST_BYTES)?, stderr.len()?))
}

pub fn of_file(path: &Path) -> Result<String> {
    let file = files::open(path)?;
    head(&file, file.metadata()?.len())
}

pub fn of_bytes(bytes: &[u8]) -> String {
    head(bytes, bytes.len() as u64).unwrap_or_default()
}
