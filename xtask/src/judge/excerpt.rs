//! Short excerpts of files of any size, for reports. An excerpt records how much of its file is left out, and is
//! displayed as printable text.

use super::conversation::Transcript;
use super::window::Window;
use crate::support::files;
use crate::support::text::{count, printable};
use anyhow::Result;
use gridwalk_exec::ScratchFile;
use std::fmt;
use std::io::Read;
use std::path::Path;

const MOST_BYTES: u64 = 2000;
const MOST_LINES: usize = 30;

#[derive(Clone, Default)]
pub enum Excerpt {
    #[default]
    Empty,
    /// The start of a text. A short text is kept whole, so that the user can copy it from the report.
    Head {
        bytes: Vec<u8>,
        left_out: u64,
    },
    Tail {
        bytes: Vec<u8>,
        left_out: u64,
    },
    /// The lines around a difference.
    Window(Window),
    Conversation(Transcript),
}

impl Excerpt {
    pub fn of_file(path: &Path) -> Result<Self> {
        let (file, mut start) = (files::open(path)?, Vec::new());
        (&file).take(MOST_BYTES).read_to_end(&mut start)?;
        Ok(Self::head(&start, file.metadata()?.len()))
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::head(&bytes[..bytes.len().min(MOST_BYTES as usize)], bytes.len() as u64)
    }

    /// Takes the end of a program's stderr, since that is where a crash is reported.
    pub fn of_stderr(stderr: &ScratchFile) -> Result<Self> {
        let mut bytes = stderr.tail(MOST_BYTES)?;
        let lines = bytes.split_inclusive(|&byte| byte == b'\n').rev();
        let kept: usize = lines.take(MOST_LINES).map(<[u8]>::len).sum();
        bytes.drain(..bytes.len() - kept);
        Ok(Self::Tail { bytes, left_out: stderr.len()?.saturating_sub(kept as u64) })
    }

    fn head(start: &[u8], whole_len: u64) -> Self {
        let lines = start.split_inclusive(|&byte| byte == b'\n');
        let kept: usize = lines.take(MOST_LINES).map(<[u8]>::len).sum();
        Self::Head { bytes: start[..kept].into(), left_out: whole_len.saturating_sub(kept as u64) }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Head { bytes, .. } | Self::Tail { bytes, .. } => bytes.is_empty(),
            Self::Window(_) | Self::Conversation(_) => false,
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Head { bytes, left_out: 0 } | Self::Tail { bytes, left_out: 0 } => {
                f.write_str(&printable(bytes))
            }
            Self::Head { bytes, left_out } => {
                let more = count(*left_out, "more byte");
                writeln!(f, "{}\n[{more} left out]", printable(bytes).trim_end())
            }
            Self::Tail { bytes, left_out } => {
                write!(f, "[{} left out]\n{}", count(*left_out, "earlier byte"), printable(bytes))
            }
            Self::Window(window) => window.fmt(f),
            Self::Conversation(transcript) => transcript.fmt(f),
        }
    }
}
